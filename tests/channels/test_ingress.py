"""Dobby inside Home Assistant: who is signed in, who is not, and how they are let in."""

import re
from dataclasses import replace
from functools import partial

import aiohttp
import pytest
from playwright.async_api import expect

from dobby.channels.web.ingress import Ingress
from dobby.channels.web.server import listen_for_ingress
from dobby.channels.web.static_files import RELEASE
from dobby.cli import set_up
from dobby.cli.locations import Locations
from dobby.hass.session import HassEndpoint
from dobby.host.folders import DataFolder
from dobby.house.parsing import BadHouse, load_house
from dobby.services.join_requests import MOST_WAITING
from tests.channels.test_access import requests
from tests.rig.forms import Page, Visitor
from tests.rig.house import bare_house, demo_house, eventually, parsed
from tests.rig.ingress import PREFIX, as_supervisor
from tests.rig.process import dobby
from tests.rig.pseudo_language import escaped_english, pseudo_language

LOOPBACK = Ingress(0, "127.0.0.1")
KIM = {"X-Remote-User-Name": "kim", "X-Remote-User-Display-Name": "Kim <b>"}


async def started(idle, ingress=LOOPBACK, **changes):
    """The rig, and a way to send it what the Supervisor would. Alex and Sam have users."""
    people, idle.ingress = demo_house()["people"], ingress
    for key in ("alex", "sam"):
        people[key]["ha_user"] = f"u-{key}"
    rig = await idle.start(people=people, **changes)
    return rig, partial(as_supervisor, rig.http, rig.ingress.port)


async def test_a_forged_header_on_the_ordinary_port_signs_nobody_in(idle):
    rig, send = await started(idle)
    assert (await send("u-alex", "GET", "/admin")).status == 200
    forged = {"X-Remote-User-Id": "u-alex", "X-Ingress-Path": PREFIX}
    async with rig.http.get(f"{rig.url}/admin", headers=forged) as answer:
        assert (answer.status, PREFIX in await answer.text()) == (401, False)
        assert "frame-ancestors 'none'" in answer.headers["Content-Security-Policy"]
    async with rig.http.post(f"{rig.url}/ask-to-join", headers=forged | KIM) as answer:
        assert answer.status == 401
    assert await rig.proposals() == []


async def test_any_other_peer_gets_nothing_from_the_ingress_port(idle):
    rig, send = await started(idle, Ingress(0, "127.0.0.2"))
    claims = {"X-Forwarded-For": "127.0.0.2", "Authorization": f"Bearer {rig.token}"}
    for path in ("/", "/api/devices", "/healthz", "/static/dobby.css"):
        answer = await send("u-alex", "GET", path, headers=claims)
        assert (answer.status, PREFIX in answer.text) == (403, False)


async def test_ingress_takes_only_a_plain_prefix_one_user_and_its_own_origin(idle):
    rig, send = await started(idle)
    for prefix in ("//evil.example", '/a"><script>', "https://evil.example", "/a/../b", "/a/"):
        answer = await send("u-alex", "GET", "/", prefix=prefix)
        assert (answer.status, prefix in answer.text) == (400, False)
    for user, headers in (
        ("u-sam", {"X-Remote-User-Id": "u-alex"}),
        (None, {"Authorization": f"Bearer {rig.token}"}),
        (None, {"Cookie": f"dobby_{rig.port}={rig.token}"}),
    ):
        assert (await send(user, "GET", "/api/devices", headers=headers)).status == 401
    for origin, status in (
        ("http://ha.example:8123", 202),
        ("http://ha.example", 403),
        ("null", 403),
    ):
        tap = "/api/devices/kitchen_light/turn_on"
        assert (await send("u-alex", "POST", tap, headers={"Origin": origin})).status == status
    for path in ("/static/offline.js", "/static/app.webmanifest", "/static/wall.webmanifest"):
        assert (await send("u-alex", "GET", path)).status == 404
    assert (await send("u-sam", "GET", "/admin")).status == 403


async def test_a_user_header_that_the_supervisor_did_not_spell_is_the_browsers(idle):
    rig, send = await started(idle)
    for spelling in ("x-remote-user-id", "X-Remote-User-ID"):
        assert (await send(None, "GET", "/admin", headers={spelling: "u-alex"})).status == 401
    claims = {"x-remote-user-name": "robin", "x-remote-user-display-name": "Robin"}
    await send("u-kim", "POST", "/ask-to-join", headers=claims)
    (proposal,) = await rig.proposals()
    assert proposal["title"] == "Who is u-kim, who signs in to Home Assistant as “u-kim”?"


async def test_an_unknown_user_sees_nothing_of_the_house(idle):
    rig, send = await started(idle, name="Rose Cottage", mcp=True)
    for method, path in requests(rig):
        if not path.startswith("/static/"):
            answer = await send("u-kim", method, path)
            assert answer.status in (401, 404), path
            assert not re.search("(?i)rose cottage|alex|kitchen", answer.text), path
    rig.services.readings.language = pseudo_language()
    page = (await send("u-kim", "GET", "/")).text
    assert "ha_user: u-kim" in page
    assert escaped_english(re.sub(r"<code>.*?</code>|<[^>]+>|&#?\w+;", " | ", page), "") == []


@pytest.mark.parametrize(
    ("choice", "key", "role"), [("person:robin", "robin", "adult"), ("new:child", "kim_b", "child")]
)
async def test_an_owner_lets_a_user_in_by_choosing_who_they_are(idle, choice, key, role):
    rig, send = await started(idle)
    form = Page("/", (await send("u-kim", "GET", "/")).text).form(f"{PREFIX}/ask-to-join")
    for fields in (form.fields, None):
        asked = await send("u-kim", "POST", "/ask-to-join", headers=KIM, data=fields)
        assert asked.location == f"{PREFIX}/"
    assert "You have asked" in (await send("u-kim", "GET", "/")).text
    assert (await rig.thread()).count("Kim <b> asks to be let in.") == 1
    await rig.restart()
    (proposal,), robin = await rig.proposals(), await rig.mint("robin")
    page = await rig.get("/proposals")
    assert ("This is Robin" in page, "This is Alex" in page, "Kim <b>" in page) == (
        True,
        False,
        False,
    )
    assert await rig.proposals(token=robin) == []
    assert await rig.proceed(proposal, {"choice": choice}, token=robin) == 403
    for wrong in (None, "person:alex", "new:owner"):
        assert await rig.proceed(proposal, {"choice": wrong}) == 400
    assert (await send("u-kim", "GET", "/")).status == 401
    assert await rig.proceed(proposal, {"choice": choice}) == 200
    person = load_house(rig.path).people[key]
    assert (person.ha_user, person.role) == ("u-kim", role)
    assert (await send("u-kim", "GET", "/")).status == 200


async def test_asking_is_limited_to_once_a_day_and_to_a_few_at_once(idle):
    rig, send = await started(idle)

    async def ask(user):
        return (await send(user, "POST", "/ask-to-join")).status

    await ask("u-kim")
    (proposal,) = await rig.proposals()
    await rig.send("POST", f"/api/proposals/{proposal['id']}/decline")
    assert await ask("u-kim") == 429
    await rig.advance(25 * 3600)
    assert await ask("u-kim") == 303
    assert [await ask(f"u{it}") for it in range(MOST_WAITING)][-2:] == [303, 429]
    assert len(await rig.proposals()) == MOST_WAITING


async def test_a_user_is_shut_out_when_their_id_is_cleared_or_their_day_has_passed(idle):
    rig, send = await started(idle)
    feed, user = f"http://127.0.0.1:{rig.ingress.port}/feed", {"X-Remote-User-Id": "u-alex"}
    async with rig.http.ws_connect(feed, headers=user) as socket:
        await socket.receive_json()
        people = {"alex": {"ha_user": None}, "sam": {"until": "2001-01-01"}}
        await rig.services.house_file.edit({"people": people})
        async for message in socket:
            assert message.type is aiohttp.WSMsgType.TEXT
    assert (await send("u-alex", "GET", "/")).status == 401
    answer = await send("u-sam", "GET", "/")
    assert (answer.status, "Your last day" in answer.text) == (401, True)


async def test_admin_offers_home_assistants_persons_and_gives_no_user_twice(idle, world):
    rig, send = await started(idle)
    before = await world.state("person.robin")
    state = {"state": "home", "attributes": {"friendly_name": "Robin H", "user_id": "u-robin"}}
    await world.request("POST", "/api/states/person.robin", state)
    try:
        owner, path = Visitor(rig, rig.token), "/admin/edit/people?id=robin"
        assert '<option value="u-robin">Robin H<' in (await owner.send("GET", path)).text
    finally:
        await world.request("POST", "/api/states/person.robin", before)
    refused = await owner.submit(path, ha_user="u-alex")
    assert (refused.status, "the same Home Assistant user" in refused.text) == (422, True)
    assert (await owner.submit(path, ha_user="u-robin")).status == 303
    assert (await send("u-robin", "GET", "/")).status == 200
    invited = await send("u-alex", "POST", "/admin/invitations", data={"person": "tablet"})
    assert ("type the code" in invited.text, "/sign-in/" in invited.text) == (True, False)


def test_a_user_id_is_not_a_name():
    with pytest.raises(BadHouse, match="not their name"):
        parsed(bare_house(people={"alex": {"role": "owner", "ha_user": "Alex Smith"}}))


async def test_a_bad_peer_stops_the_start(tmp_path):
    ran = await dobby("run", "--data", tmp_path, "--ingress-port", 0, "--ingress-peer", "hassio")
    assert (ran.code, ran.err) == (1, "--ingress-peer takes one IP address, such as 172.30.32.2.\n")


async def test_set_up_is_for_an_administrator_who_becomes_the_owner(world, http, tmp_path, capsys):
    users = {it["name"]: it for it in await world.command("config/auth/list")}
    admin = (await world.command("auth/current_user"))["id"]
    other = next(it["id"] for it in users.values() if it["group_ids"] == ["system-users"])
    data, known = DataFolder(tmp_path), HassEndpoint(world.booted.url, world.booted.admin_token)
    with listen_for_ingress(LOOPBACK) as listener:
        send = partial(as_supervisor, http, listener.port)

        async def submit(step, **typed):
            page = await send(admin, "GET", f"/set-up/{step}")
            assert f'href="{PREFIX}/static/v-{RELEASE}/setup.css"' in page.text
            fields = Page(step, page.text).forms[0].filled(typed)
            answer = await send(admin, "POST", f"/set-up/{step}", data=fields)
            assert answer.cookies == {}
            return answer.location

        async with set_up.pages(Locations(data.house, data), 0, listener, known):
            for user in (other, "u-nobody", None):
                for method in ("GET", "POST"):
                    assert (await send(user, method, "/set-up/start")).status == 403
            assert (await send(admin, "GET", "/")).location == "set-up/people"
            assert await submit("people", **{"me": "added-1", "name.added-1": "Kim"}) == "rooms"
            assert await submit("start") == "done"
        assert listener.socket.fileno() != -1  # The house goes on with it.
    assert load_house(data.house).people["owner"].ha_user == admin
    assert "/set-up/" not in capsys.readouterr().out


async def test_in_home_assistants_frame_from_a_notification_to_a_download(
    idle, ingress_proxy, browser, monkeypatch
):
    rig, _ = await started(idle, replace(LOOPBACK, slug="a1_dobby"))
    port, alerts, errors = rig.ingress.port, [], []

    async def notify(_target, alert):
        alerts.append(alert.for_the_app)

    monkeypatch.setattr(rig.running.link, "notify", notify)
    await rig.say("alert me if the patio door is open, even at night")
    await rig.say("yes")
    await rig.world.change("binary_sensor.patio_door", is_on=True)
    (alert,) = await eventually(lambda: alerts)
    link = alert["data"]["url"]
    assert re.fullmatch(r"/app/a1_dobby/breaches/[\w-]{36}", link)
    assert (alert["data"]["clickAction"], "http" in alert["message"]) == (link, False)

    expect.set_options(timeout=20_000)
    async with await browser.new_context(viewport={"width": 390, "height": 800}) as context:
        await ingress_proxy.sign_in(context, "u-alex")
        page = await context.new_page()
        page.on("pageerror", errors.append)
        page.on("response", lambda it: it.status >= 400 and errors.append(it.url))
        frame = page.frame_locator("iframe")
        await page.goto(ingress_proxy.panel(port) + link.removeprefix("/app/a1_dobby"))
        await frame.locator("form").get_by_role("button", name="Acknowledge").click()
        await expect(frame.get_by_role("button", name="Acknowledge")).to_have_count(0)
        await frame.get_by_role("link", name="House", exact=True).click()
        card = frame.get_by_role("article", name="kitchen light").last
        await card.get_by_role("button", name="Turn on").click()
        await expect(card.locator(".headline")).to_have_text("On")
        await frame.get_by_role("link", name="Record", exact=True).click()
        async with page.expect_download() as download:
            await frame.get_by_role("link", name="Export CSV").click()
        assert "kitchen_light" in (await (await download.value).path()).read_text()
        assert [it["name"] for it in await context.cookies()] == ["ingress_session"]
        assert await page.evaluate("navigator.serviceWorker.getRegistrations()") == []
    assert errors == []
