"""Setting a house up in a browser."""

import asyncio
import os
import re
import signal
import socket
import ssl
from contextlib import asynccontextmanager, suppress
from datetime import timedelta

import aiohttp
import pytest
import yaml
from aiohttp import web
from aiohttp.test_utils import TestServer
from playwright.async_api import expect

from dobby.channels.reader import READER_LANGUAGE
from dobby.channels.setup.server import application
from dobby.channels.web.server import listen, served
from dobby.cli.locations import Locations
from dobby.hass.session import HassEndpoint, Unreachable
from dobby.host.folders import DataFolder
from dobby.house.adoption import FoundDevice
from dobby.house.sections import Role
from dobby.setup.connection import address_in, explained, token_in
from dobby.setup.draft import Draft
from dobby.setup.fields import WrongField
from dobby.setup.links import SetUpLinks
from dobby.setup.people import SuggestedPerson
from dobby.setup.people_step import PeopleStep
from dobby.setup.phone_address import web_section
from dobby.setup.rooms_step import MOST_ON_A_PAGE, RoomsStep
from dobby.setup.suggestion import SuggestedDevice, Suggestion
from dobby.setup.wizard import Wizard
from dobby.values.clock import Clock
from dobby.values.units import Scale
from dobby.wording import NOTHING
from tests.channels.test_accessibility import judge
from tests.rig.forms import Page
from tests.rig.house import eventually
from tests.rig.process import dobby, spawn
from tests.rig.pseudo_language import escaped_english, pseudo_language

THIS_MACHINE_ONLY = {"phones": "no"}


class Browser:
    """One browser with no scripts. `page` is what it last showed."""

    def __init__(self, site):
        self.site, self.cookies = site, {}

    async def send(self, method, path, fields=None, **headers):
        jar = aiohttp.CookieJar(unsafe=True)
        async with (
            aiohttp.ClientSession(cookie_jar=jar, cookies=self.cookies) as http,
            http.request(
                method, f"{self.site.url}/set-up/{path}", data=fields, headers=headers
            ) as answer,
        ):
            self.cookies = {it.key: it.value for it in jar}
            self.status, self.at, self.text = answer.status, answer.url.name, await answer.text()
            self.page = Page(path, self.text)
        return self

    async def open(self, path):
        return await self.send("GET", path)

    async def submit(self, path, **typed):
        await self.open(path)
        return await self.send("POST", path, self.page.forms[0].filled(typed))


class Site:
    """The set-up pages on loopback, which can be stopped and started on one port."""

    def __init__(self, folder):
        self.data, self.port = DataFolder(folder), 0

    @asynccontextmanager
    async def running(self, known=None):
        with listen("127.0.0.1", self.port) as listener:
            self.port = listener.getsockname()[1]
            self.url = f"http://127.0.0.1:{self.port}"
            write = Locations(self.data.house, self.data).write_house
            wizard = Wizard(
                data=self.data, write_house=write, port=self.port, clock=Clock(), known=known
            )
            async with served(application(wizard, Clock()), [listener]):
                yield

    def link(self, age=timedelta()):
        return SetUpLinks(self.data).make(Clock().now() - age)

    async def owner(self):
        return await Browser(self).submit(self.link())


@pytest.fixture
def site(tmp_path, monkeypatch):
    monkeypatch.delenv("DOBBY_HA_TOKEN", raising=False)
    return Site(tmp_path)


@pytest.fixture
async def refuser():
    """A Home Assistant that refuses every token: its address, and the tokens that it was sent."""
    heard = []

    async def refuse(request):
        await (connection := web.WebSocketResponse()).prepare(request)
        await connection.send_json({"type": "auth_required"})
        heard.append((await connection.receive_json())["access_token"])
        await connection.send_json({"type": "auth_invalid"})
        return connection

    app = web.Application()
    app.router.add_get("/api/websocket", refuse)
    with listen("127.0.0.1", 0) as listener:
        async with served(app, [listener]):
            yield f"http://127.0.0.1:{listener.getsockname()[1]}", heard


async def test_only_the_first_browser_to_press_the_link_gets_in(site, refuser):
    url, heard = refuser
    async with site.running():
        link, spare, stranger = site.link(), site.link(), Browser(site)
        assert (await stranger.open(site.link(age=timedelta(hours=25)))).status == 403
        assert (await stranger.open(link)).status == 200  # As a chat app's preview does.
        owner = await Browser(site).open(link)
        press = owner.page.forms[0].fields
        first, second = Browser(site), Browser(site)
        await asyncio.gather(first.send("POST", link, press), second.send("POST", link, press))
        assert (first.at, first.status, first.cookies) == ("connect", 200, second.cookies)

        for path in (link, spare, "connect", "people", "rooms", "start", "done", "else", "../"):
            assert (await stranger.open(path)).status == 403
            assert (await stranger.send("POST", path, {"url": url, "token": "t"})).status == 403
        for header in ({"Origin": "http://other.example"}, {"Host": "other.example"}):
            await first.send("POST", "connect", {"url": url, "token": "t"}, **header)
            assert first.status == 403
        assert heard == []

        assert (await site.owner()).status == 200
        assert (await first.open("connect")).status == 403


async def test_a_refused_token_is_explained_and_is_neither_retried_nor_kept(site, refuser):
    url, heard = refuser
    async with site.running():
        owner = await site.owner()
        typed = owner.page.forms[0].filled({"url": f"{url}/lovelace/0?a=b", "token": "wrong-one"})
        for _ in range(2):
            await owner.send("POST", "connect", typed)
        assert "refused that token" in owner.page.forms[0].errors["token"]
        assert "wrong-one" not in owner.text
        assert (await owner.open("people")).at == "connect"
        assert "Paste a token" in (await owner.submit("connect")).page.forms[0].errors["token"]
    assert heard == ["wrong-one"]
    assert not any(b"wrong-one" in it.read_bytes() for it in site.data.path.rglob("*.json"))
    assert not site.data.token.exists()


async def test_a_kept_token_that_is_refused_is_not_retried_after_a_restart(site, refuser):
    url, heard = refuser
    Draft(url=url).save(site.data)
    site.data.token.write_text("revoked")
    for _ in range(2):
        async with site.running():
            owner = await site.owner()
            assert (await owner.open("rooms")).at == "connect"
            assert "refused" in owner.page.forms[0].errors["token"]
    assert heard == ["revoked"]


async def test_a_kept_token_is_not_sent_to_another_address(site, refuser, home_assistant):
    async with site.running():
        owner = await site.owner()
        await owner.submit("connect", url=home_assistant.url, token=home_assistant.admin_token)
        assert (owner.at, "an administrator" in owner.text) == ("connect", True)
        await owner.submit("connect", url=refuser[0])
    assert "paste the token again" in owner.page.forms[0].errors["token"]
    assert refuser[1] == []


async def test_a_private_certificate_is_explained_and_can_be_trusted(site, tmp_path):
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    making = await asyncio.create_subprocess_exec(
        *("openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=home"),
        *("-addext", "subjectAltName=IP:127.0.0.1", "-keyout", key, "-out", certificate),
    )
    assert await making.wait() == 0
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    context.load_cert_chain(certificate, key)
    async with TestServer(web.Application()) as plain, site.running():
        secure = TestServer(web.Application())
        await secure.start_server(ssl=context)
        owner, url = await site.owner(), str(secure.make_url("/"))
        tries = (
            ({"url": f"https://127.0.0.1:{plain.port}"}, "url", "Try it with http://"),
            ({"url": f"127.0.0.1:{secure.port}"}, "url", "starts with https://"),
            ({"url": url}, "ca_file", "does not trust"),
            ({"ca_file": str(key)}, "ca_file", "no PEM certificate"),
            ({"ca_file": str(certificate)}, "url", "HTTP 404"),  # Past the certificate.
        )
        for typed, field, words in tries:
            await owner.submit("connect", token="t", **typed)
            assert words in owner.page.forms[0].errors[field]
        await secure.close()


async def test_the_suggestions_give_inits_file_across_a_restart(site, home_assistant, tmp_path):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        async with site.running():
            owner, nowhere = await site.owner(), f"127.0.0.1:{closed.getsockname()[1]}"
            await owner.submit("connect", url=nowhere, token=home_assistant.token)
            assert "nothing is listening" in owner.page.forms[0].errors["url"]
            assert (await owner.submit("connect", url=home_assistant.url)).at == "people"
            await owner.submit("people", **{"me": "added-1", "name.added-1": "Owner"})
    async with site.running():
        assert (await owner.submit("rooms")).at == "start"
        assert (await owner.submit("start", **THIS_MACHINE_ONLY)).status == 202
        assert (await owner.open("people")).at == "done"
    arguments = ("--suggested", "--data", tmp_path / "init", "--url", home_assistant.url)
    done = await dobby("init", *arguments, DOBBY_HA_TOKEN=home_assistant.token)
    assert done.code == 0, done
    assert site.data.house.read_text() == (tmp_path / "init/house.yaml").read_text()
    assert site.data.token.read_text().strip() == home_assistant.token


async def test_with_a_known_address_no_step_asks_and_all_is_relative_and_translated(
    site, home_assistant, http
):
    headers = {"Authorization": f"Bearer {home_assistant.token}"}
    async with http.get(f"{home_assistant.url}/api/states", headers=headers) as answer:
        theirs = await answer.json()
    READER_LANGUAGE.set(pseudo_language())
    async with site.running(known=HassEndpoint(home_assistant.url, home_assistant.token)):
        owner = await site.owner()
        assert (await owner.open("connect")).at == "people"
        await owner.submit("people", **{"me": "added-1", "name.added-1": "Kim"})
        pages = [(await owner.open(it)).text for it in ("people", "rooms", "start")]
        pages += [(await Browser(site).open(it)).text for it in (site.link(), "people")]
        await owner.submit("start", **THIS_MACHINE_ONLY)
    assert site.data.house.exists()
    assert not site.data.token.exists()
    for html in pages:
        assert not re.findall(r'(?:href|src|action)="/', html)
        # Rooms' names are not among the states.
        text = re.sub(r"(?s)<h2>.*?</h2>|<code>.*?</code>|<[^>]+>|&#?\w+;", " | ", html)
        assert escaped_english(text, f"{theirs} | Kim | Pretend Ph ne") == []


async def test_set_up_is_in_the_browsers_language_until_home_assistant_gives_its_own(
    site, home_assistant
):
    async with site.running():
        owner, german = await site.owner(), {"Accept-Language": "de-AT,de;q=0.9,en;q=0.8"}
        assert "Zugriffstoken" in (await owner.send("GET", "connect", **german)).text
        await owner.submit("connect", url=home_assistant.url, token=home_assistant.token)
        assert "Who lives here?" in (await owner.send("GET", "people", **german)).text


@pytest.mark.parametrize(
    ("pasted", "address"),
    [
        ("ha.example:8123", "http://ha.example:8123"),
        ("https://ha.example/config/person?edit=1#top", "https://ha.example"),
        ("http://me:secret@[fd00::2]:8123/lovelace", "http://[fd00::2]:8123"),
        ("HTTP://HA.example:8123?auth_callback=1", "http://ha.example:8123"),
    ],
)
def test_any_pages_address_will_do(pasted, address):
    assert address_in(pasted) == address


@pytest.mark.parametrize("pasted", ["", "ftp://ha.example", "ha.example:port", "eyJa.eyJb.c"])
def test_what_is_no_address_is_refused(pasted):
    with pytest.raises(WrongField):
        address_in(pasted)


def test_a_token_loses_what_was_copied_with_it():
    assert token_in('"Bearer eyJa.\n eyJb.c"') == "eyJa.eyJb.c"


@pytest.mark.parametrize(
    ("code", "field", "words"),
    [(18, "ca_file", "does not trust"), (62, "url", "not for ha.example"), (10, "url", "date")],
)
def test_each_fault_of_a_certificate_has_its_own_advice(code, field, words):
    endpoint = HassEndpoint("https://ha.example", "token")
    failure = Unreachable(endpoint.url, NOTHING)
    failure.__cause__ = ssl.SSLCertVerificationError()
    failure.__cause__.verify_code = code
    wrong = explained(failure, endpoint)
    assert (wrong.field, words in str(wrong)) == (field, True)


def test_the_address_for_phones_is_one_that_they_can_reach():
    assert web_section("192.0.2.7/set-up", 4000) == {
        "listen": "0.0.0.0",
        "public_url": "http://192.0.2.7:4000",
    }
    for typed in ("https://example.org/dobby/", "https://example.org/dobby/set-up/start?check"):
        assert web_section(typed, 4000)["public_url"] == "https://example.org/dobby"
    assert web_section("192.0.2.7/dobby", 4000)["public_url"] == "http://192.0.2.7:4000"
    for address in ("", "localhost", "http://127.0.0.1:4000", "0.0.0.0", "a b"):
        with pytest.raises(WrongField):
            web_section(address, 4000)


def suggestion(devices=()):
    people = (
        SuggestedPerson(id="owner", name="Owner", role=Role.OWNER),
        SuggestedPerson(
            id="ana", name="Ana", role=Role.ADULT, entity="person.ana", phones=("notify.a",)
        ),
        SuggestedPerson(id="ben", name="Ben", role=Role.ADULT, entity="person.ben"),
    )
    return Suggestion(name="Home", units=Scale.named("C"), people=people, devices=tuple(devices))


def lamps(count, room):
    for n in range(count):
        found = FoundDevice(type="light", entity=f"light.{room}_{n}", name=f"lamp {n}", room=room)
        yield SuggestedDevice(found, is_ticked=n % 2 == 0)


def test_the_owner_says_who_they_are_and_who_else_lives_there():
    step = PeopleStep(suggestion(), {"notify.a": "A", "notify.b": "B"}, Draft())
    assert step.errors.keys() == {"me"}
    step.take(step.values | {"me": "person.ana", "name.added-1": "ana", "role.added-1": "child"})
    assert step.errors.keys() == {"name.added-1"}
    step.take(
        step.values | {"name.added-1": "Cy", "role.person.ben": "", "phone.notify.b": "added-1"}
    )
    assert step.errors == {}
    assert [(it.id, it.name, it.role, it.phones) for it in step.people()] == [
        ("owner", "Ana", Role.OWNER, ("notify.a",)),
        ("cy", "Cy", Role.CHILD, ("notify.b",)),
    ]


def test_a_typed_name_must_be_its_own_and_a_cleared_one_follows_again():
    step = RoomsStep(suggestion(lamps(3, "den")), Draft())
    step.take(step.values(0) | {"name.light.den_0": "Lamp 2"})
    assert step.errors.keys() == {"name.light.den_0"}
    step.take(step.values(0) | {"name.light.den_0": ""})
    assert [it.is_renamed for it in step.chosen()] == [False, False]


def test_a_big_house_is_shown_a_page_at_a_time_with_no_device_missing():
    devices = [*lamps(250, "den"), *lamps(100, "hall"), *lamps(2650, "loft")]
    step = RoomsStep(suggestion(devices), Draft())
    shown = [[it for part in page for it in part.devices] for page in step.pages]
    assert max(map(len, shown)) == MOST_ON_A_PAGE
    assert sorted(it.found.entity for page in shown for it in page) == sorted(
        it.found.entity for it in devices
    )


async def test_a_missing_house_file_never_starts_a_new_house_over_a_record(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    named = await dobby("run", "--data", tmp_path, "--house", tmp_path / "hose.yaml")
    assert named.code == 1
    assert "in a browser" in named.err
    assert "dobby init" in named.err
    (tmp_path / "postgres").mkdir()
    lost = await dobby("run", "--data", tmp_path, "--port", 0)
    assert (lost.code, "holds a house's record" in lost.err) == (1, True)


@asynccontextmanager
async def journalled_run(folder, log):
    with log.open("wb") as output:
        stream = os.fstat(output.fileno())
        process = await spawn(
            ("run", "--data", folder, "--port", 0),
            {"JOURNAL_STREAM": f"{stream.st_dev}:{stream.st_ino}"},
            stdout=output,
            stderr=output,
            cwd=log.parent,
        )
    try:
        await eventually(lambda: "dobby link" in log.read_text(), patience=120)
        yield
    finally:
        with suppress(ProcessLookupError):
            process.send_signal(signal.SIGTERM)
        await process.wait()


async def test_from_a_link_to_a_partners_phone(world, browser, tmp_path):
    folder, log, faults, booted = tmp_path / "data", tmp_path / "log", [], world.booted
    expect.set_options(timeout=60_000)
    async with (
        journalled_run(folder, log),
        await browser.new_context(viewport={"width": 390, "height": 800}) as owners,
        await browser.new_context() as partners,
    ):
        link = re.search(r"http://127\S+", (await dobby("link", "--data", folder)).out)[0]
        page = await owners.new_page()
        page.on("pageerror", faults.append)

        async def press(button, heading):
            await judge(page, faults)
            await page.get_by_role("button", name=button, exact=True).click()
            await expect(page.locator("h1")).to_contain_text(heading)

        await page.goto(link)
        await press("Begin", "Connect")
        await page.get_by_label("address").fill(f"{booted.url}/lovelace/0")
        await page.get_by_label("Access token").fill(booted.token)
        await press("Connect", "Who lives here?")
        await page.locator("[name='name.added-1']").fill("Kim")
        await page.locator("[name=me][value=added-1]").check()
        await press("Add another", "Who lives here?")
        await page.get_by_label("Add somebody").fill("Lou")
        await page.locator("[name='role.person.robin']").select_option(label="Leave out")
        await press("Next", "Check each room")

        name = page.locator("[name='name.light.kitchen']")
        await name.fill("<b>big</b> light")
        await page.locator("[name='take.light.bedroom']").uncheck()
        await page.reload()
        await page.go_back()
        await page.go_forward()
        await expect(name).to_have_value("<b>big</b> light")
        await press("Next", "Start Dobby")
        await page.get_by_label("No, only this machine").check()
        await press("Start Dobby", "is ready")
        await judge(page, faults)

        invitation = await page.get_by_label("Link", exact=True).first.input_value()
        await page.go_back()
        await expect(page.get_by_label("Link", exact=True).first).to_have_value(invitation)
        await page.get_by_role("link", name="Open the house").click()
        await expect(page.locator("#board")).to_contain_text("big</b> light")
        phone = await partners.new_page()
        await phone.goto(invitation)
        await phone.get_by_role("button", name="Sign in as Lou").click()
        await expect(phone.locator("#own")).to_contain_text("Lou")

    assert faults == []
    devices = yaml.safe_load((folder / "house.yaml").read_text())["devices"]
    names = {it["entity"]: it.get("name") for it in devices.values()}
    assert names["light.kitchen"] == "<b>big</b> light"
    assert names["lock.front_door"] is None
    assert "light.bedroom" not in names
    assert not (folder / "set-up").exists()
    assert not re.search(f"/set-up/|/sign-in/|{booted.token}", log.read_text())
