"""Dobby on the LAN, behind an HTTPS proxy, and against a Home Assistant with its own authority."""

import asyncio
import ssl
from contextlib import asynccontextmanager, suppress

import pytest
import trustme
from playwright.async_api import expect
from yarl import URL

from dobby.hass.session import Door
from dobby.values.failures import Failure

AUTHORITY = trustme.CA()


@asynccontextmanager
async def https_in_front_of(port):
    """Ends TLS and passes the bytes on, Host and upgrades included. It gives its own address."""
    context, writers = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH), []
    AUTHORITY.issue_cert("127.0.0.1").configure_cert(context)

    async def pump(reader, writer):
        writers.append(writer)
        with suppress(OSError):
            while data := await reader.read(2**16):
                writer.write(data)
        writer.transport.abort()

    async def serve(reader, writer):
        theirs, ours = await asyncio.open_connection("127.0.0.1", port())
        await asyncio.gather(pump(reader, ours), pump(theirs, writer))

    async with await asyncio.start_server(serve, "127.0.0.1", 0, ssl=context) as server:
        yield f"https://127.0.0.1:{server.sockets[0].getsockname()[1]}"
        for writer in writers:
            writer.transport.abort()


async def test_behind_https_the_cookie_is_secure_and_the_board_is_live(idle, browser):
    async with (
        https_in_front_of(lambda: idle.port) as public,
        await browser.new_context(ignore_https_errors=True) as context,
    ):
        rig, page = await idle.start(web={"public_url": public}), await context.new_page()
        await page.goto(f"{public}/sign-in/{(await rig.invite()).link}")
        async with page.expect_websocket():
            await page.get_by_role("button", name="Sign in as").click()
        card = page.get_by_role("article", name="kitchen light")
        await card.get_by_role("button", name="Turn on").click()
        await expect(card.locator(".headline")).to_have_text("On", timeout=20_000)
        assert [cookie["secure"] for cookie in await context.cookies()] == [True]


@pytest.mark.parametrize(
    ("host", "origin", "status"),
    [
        ("192.168.1.20:4000", "http://192.168.1.20:4000", 202),
        ("dobby.example", "https://dobby.example", 202),
        ("127.0.0.1:4000", "https://dobby.example", 202),  # A proxy that rewrites Host.
        ("elsewhere.example", "http://elsewhere.example", 403),
    ],
)
async def test_it_answers_to_addresses_and_to_its_public_name(idle, host, origin, status):
    rig = await idle.start(web={"public_url": "https://dobby.example"})
    headers = {"Host": host, "Origin": origin}
    assert (await rig.try_tap("kitchen_light", "turn_on", headers=headers))[0] == status


async def test_home_assistants_own_authority_is_trusted_only_if_named(idle, world, tmp_path):
    AUTHORITY.cert_pem.write_to_path(pem := tmp_path / "ca.pem")
    async with https_in_front_of(lambda: URL(world.booted.url).port) as url:
        rig = await idle.start(door=Door(url, world.booted.token))
        assert "home_assistant.ca_file" in str(rig.running.link.trouble)
        await rig.restart(door=Door(url, world.booted.token, pem))
        await rig.reads("kitchen_light", power="off")
        await rig.stop()


def test_an_authority_file_that_holds_no_certificate_is_named(tmp_path):
    (tmp_path / "ca.pem").write_text("nothing")
    with pytest.raises(Failure, match="no PEM certificate"):
        Door("https://127.0.0.1", "token", tmp_path / "ca.pem").trust()
