"""Dobby on the LAN, behind an HTTPS proxy, and against a Home Assistant with its own authority."""

import asyncio
import ssl
from contextlib import asynccontextmanager, suppress

import pytest
import trustme
from playwright.async_api import expect
from yarl import URL

from dobby.cli.locations import Locations
from dobby.cli.serve import hass_endpoint
from dobby.hass.session import HassEndpoint
from dobby.house.parsing import load_house
from dobby.values.failures import Failure
from tests.rig.house import eventually
from tests.rig.pages import lines, say
from tests.rig.relays import HomeAssistantRelay

AUTHORITY = trustme.CA()


@asynccontextmanager
async def https_in_front_of(port, authority=AUTHORITY, own_port=0):
    """Ends TLS and passes the bytes on, Host and upgrades included. It gives its own address."""
    context, writers = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH), []
    authority.issue_cert("127.0.0.1").configure_cert(context)

    async def pump(reader, writer):
        writers.append(writer)
        with suppress(OSError):
            while data := await reader.read(2**16):
                writer.write(data)
        writer.transport.abort()

    async def serve(reader, writer):
        theirs, ours = await asyncio.open_connection("127.0.0.1", port())
        await asyncio.gather(pump(reader, ours), pump(theirs, writer))

    async with await asyncio.start_server(serve, "127.0.0.1", own_port, ssl=context) as server:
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


@pytest.mark.own_port
async def test_an_invitation_made_at_home_signs_a_phone_in_through_the_proxy(idle, visit, browser):
    async with (
        https_in_front_of(lambda: idle.port) as public,
        await browser.new_context(ignore_https_errors=True) as by_link,
        await browser.new_context(ignore_https_errors=True) as by_code,
    ):
        rig = await idle.start(web={"public_url": public})
        owner = await visit(path="/admin/sign-ins")  # By Dobby's own address.
        await owner.get_by_role("button", name="Invite Robin").click()
        link = await owner.get_by_label("Link", exact=True).input_value()
        code = await owner.get_by_text("type the code").locator("b").text_content()
        assert link.startswith(f"{public}/sign-in/")

        phone, app = await by_link.new_page(), await by_code.new_page()
        await phone.goto(link)
        await phone.get_by_role("button", name="Sign in as Robin").click()
        await app.goto(public)
        await app.get_by_label("Short code").fill(code)
        await app.get_by_role("button", name="Sign in").click()
        await say(phone, "turn on the kitchen light")
        await expect(lines(app).last).to_contain_text("the kitchen light is on")
        assert (phone.url, app.url) == (f"{public}/", f"{public}/")
        for context in (by_link, by_code):
            assert [cookie["secure"] for cookie in await context.cookies()] == [True]
        assert (await rig.get("/api/thread"))["lines"][0]["speaker"] == "Robin"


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
        rig = await idle.start(door=HassEndpoint(url, world.booted.token))
        assert "home_assistant.ca_file" in str(rig.running.link.trouble)
        await rig.restart(door=HassEndpoint(url, world.booted.token, pem))
        await rig.reads("kitchen_light", power="off")
        await rig.stop()


async def link_fails_with(rig, words):
    async def says():
        await rig.advance(10)  # The longest that the link waits between tries.
        return words in str(rig.running.link.trouble)

    await eventually(says)


async def test_a_new_certificate_is_refused_until_its_authority_is_put_in_the_file(
    idle, world, tmp_path
):
    AUTHORITY.cert_pem.write_to_path(pem := tmp_path / "ca.pem")
    port, successor = URL(world.booted.url).port, trustme.CA()
    async with https_in_front_of(lambda: port) as url:
        rig = await idle.start(door=HassEndpoint(url, world.booted.token, pem))
        await rig.reads("kitchen_light", power="off")
    async with https_in_front_of(lambda: port, successor, URL(url).port):
        await link_fails_with(rig, "its certificate is not trusted")
        await rig.settle()  # The link knows before the devices do.
        assert not (await rig.device("kitchen_light"))["known"]
        pem.unlink()  # As it is for a moment while somebody replaces it.
        await link_fails_with(rig, "ca.pem, cannot be used")
        successor.cert_pem.write_to_path(pem)
        await rig.advance(10)
        await rig.reads("kitchen_light", power="off")
        await rig.done("turn on the kitchen light")
        await rig.reads("kitchen_light", power="on")
        await rig.stop()


async def test_home_assistants_new_address_is_used_after_a_restart_and_the_house_goes_on(
    rig, world, tmp_path
):
    await rig.say("turn on the fan every day at 7am")
    old = rig.link
    old.cut(for_good=True)
    await link_fails_with(rig, f"{old.url} is unreachable")
    async with HomeAssistantRelay(world.booted.url).running() as rig.link:
        await rig.reload()
        await rig.hears("The change to home_assistant applies after a restart.")
        assert rig.link.sent == []  # The token goes nowhere new until then.
        (tmp_path / "ha-token").write_text(world.booted.token)
        await rig.restart(door=hass_endpoint(Locations.given(None, tmp_path), load_house(rig.path)))
        await rig.ends(await rig.tap("kitchen_light", "turn_on"), "confirmed")
        assert old.calls == []
        assert len((await rig.get("/api/schedules"))["schedules"]) == 1
        await rig.stop()


def test_an_authority_file_that_holds_no_certificate_is_named(tmp_path):
    (tmp_path / "ca.pem").write_text("nothing")
    with pytest.raises(Failure, match="no PEM certificate"):
        HassEndpoint("https://127.0.0.1", "token", tmp_path / "ca.pem").trust()
