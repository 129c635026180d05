import asyncio
import json
import re

import pytest

from dobby.channels.web.proposals import payload_as_text
from dobby.channels.web.server import application
from dobby.wording import say, to_stored

SETPOINT = "/api/devices/downstairs/set_temperature"


@pytest.mark.parametrize(
    ("path", "body", "status", "cause"),
    [
        ("/api/messages", b'{"text": ', 400, "not valid JSON"),
        ("/api/messages", b"\xff\xfe", 400, "not valid JSON"),
        ("/api/messages", b"[" * 5000, 400, "not valid JSON"),
        ("/api/messages", b"[]", 400, "JSON object"),
        ("/api/messages", b"{}", 400, "“text” is missing"),
        ("/api/messages", b'{"text": 7}', 400, "string"),
        ("/api/messages", b'{"text": " "}', 400, "empty"),
        ("/api/messages", rb'{"text": "lamp\u0000 on"}', 400, "NUL"),
        ("/api/messages", rb'{"text": "\ud800"}', 400, "not valid JSON"),
        ("/api/messages", json.dumps({"text": "a" * 4001}).encode(), 400, "4,000"),
        ("/api/messages", b" " * 1_000_001, 413, "1 MB"),
        (SETPOINT, b'{"temperature": NaN}', 400, "finite"),
        (SETPOINT, b'{"temperature": 1e999}', 400, "finite"),
        (SETPOINT, b'{"temperature": true}', 400, "number"),
        (SETPOINT, b'{"temperature": 70, "entity_id": "x"}', 400, "entity_id"),
        ("/api/devices/attic/turn_on", b"{}", 404, "attic"),
        ("/api/devices/%00/turn_on", b"{}", 404, "no device"),
        ("/api/devices/patio_door/turn_on", b"{}", 404, "no such action"),
    ],
    ids=lambda value: repr(value)[:30],
)
async def test_bad_input_gets_one_sentence_and_nothing_is_recorded(rig, path, body, status, cause):
    got, answer = await rig.send("POST", path, data=body)
    assert (got, cause in answer["error"]) == (status, True), answer
    assert await rig.rows("SELECT id FROM intended UNION ALL SELECT key FROM thread") == []


async def test_a_body_with_no_stated_length_meets_the_same_limit(rig):
    async def endless():
        for _ in range(11):
            yield b" " * 100_000

    assert (await rig.send("POST", "/api/messages", data=endless()))[0] == 413


async def test_an_absurd_number_is_refused_like_any_other(rig):
    for body in ({"temperature": 1e308, "unit": "C"}, {"temperature": -1e308}):
        assert (await rig.send("POST", SETPOINT, body))[0] == 422


@pytest.mark.parametrize(
    "path", ["/api/thread?limit=0", "/api/thread?before=x", "/api/thread?before=" + "9" * 30]
)
async def test_a_bad_cursor_is_refused(rig, path):
    assert (await rig.send("GET", path))[0] == 400


async def test_the_thread_pages_backwards_with_each_page_oldest_first(rig):
    for number in range(3):
        await rig.say(f"note {number}")
    newest = (await rig.get("/api/thread?limit=4"))["lines"]
    older = (await rig.get(f"/api/thread?limit=4&before={newest[0]['id']}"))["lines"]
    assert [line["text"] for line in older + newest][::2] == ["note 0", "note 1", "note 2"]
    assert [line["speaker"] for line in older] == ["Alex", "Dobby"]


@pytest.mark.parametrize(
    ("path", "body"),
    [("/api/messages", {"text": "kitchen light on"}), ("/api/devices/kitchen_light/turn_on", {})],
)
async def test_a_request_repeated_under_one_key_acts_once_and_answers_alike(rig, path, body):
    def send():
        return rig.send("POST", path, body, headers={"Idempotency-Key": "k"})

    answers = [*await asyncio.gather(send(), send()), await send()]
    await rig.reads("kitchen_light", power="on")
    assert answers[0] == answers[1] == answers[2]
    assert len(rig.link.calls) == 1


async def test_every_route_but_the_open_ones_needs_a_sign_in(rig):
    open_routes = set()
    for route in application(rig.services).router.routes():
        path = re.sub(r"\{\w+\}", "x", route.resource.canonical)
        async with rig.http.request(
            route.method, rig.url + path, headers={"Authorization": "Bearer no"}
        ) as r:
            if r.status != 401:
                open_routes.add(path)
    assert open_routes == {
        *("/healthz", "/livez", "/sign-in", "/sign-in/x", "/static/v-x/x"),
        *("/static/offline.html", "/static/app.webmanifest", "/static/wall.webmanifest"),
    }


async def test_a_read_only_token_can_look_and_cannot_write(rig):
    token = await rig.mint("robin", read_only=True)
    assert (await rig.say("is the fountain on", token=token))["reply"].startswith("No.")
    assert "read-only" in (await rig.say("fountain on", token=token))["reply"]
    assert (await rig.try_tap("fountain", "turn_on", token=token))[0] == 403
    assert (await rig.send("DELETE", "/api/devices/fountain/asked", token=token))[0] == 403
    assert rig.link.calls == []


async def test_a_token_dies_with_its_persons_place_in_the_house_file(rig):
    token = await rig.mint("sam")
    await rig.restart(people={"alex": {"role": "owner"}, "robin": {"role": "adult"}})
    assert (await rig.send("GET", "/api/devices", token=token))[0] == 401


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "evil.example"}, 403),
        ({"Origin": "http://evil.example"}, 403),
        ({"Origin": "http://127.0.0.1:1"}, 403),
        ({"Origin": "null"}, 403),
        ({"Host": "dobby.example", "Origin": "https://dobby.example"}, 202),
        ({"Host": "localhost:4000"}, 202),
    ],
)
async def test_host_and_origin_are_checked(idle, headers, status):
    rig = await idle.start(web={"public_url": "https://dobby.example"})
    assert (await rig.try_tap("kitchen_light", "turn_on", headers=headers))[0] == status


async def post(rig, path, **form):
    async with rig.http.post(rig.url + path, data=form, allow_redirects=False) as response:
        return response


async def test_a_link_is_spent_by_one_press_and_never_by_opening_it(rig):
    path = f"/sign-in/{(await rig.invite()).link}"
    for _ in range(2):
        async with rig.http.get(rig.url + path) as looked:
            assert (looked.status, dict(looked.cookies)) == (200, {})
    first, second = sorted(
        await asyncio.gather(post(rig, path), post(rig, path)), key=lambda r: r.status
    )
    assert (first.status, second.status) == (303, 410)
    (cookie,) = first.cookies.values()
    assert (cookie["httponly"], cookie["samesite"]) == (True, "Lax")


async def test_the_code_works_apart_from_its_link_however_it_is_typed(rig):
    invitation = await rig.invite()
    await post(rig, f"/sign-in/{invitation.link}")
    assert (
        await post(rig, "/sign-in", code=f" {invitation.code.lower().replace('-', ' ')}")
    ).status == 303
    assert (await post(rig, "/sign-in", code=invitation.code)).status == 401


async def test_an_invitation_runs_out_and_a_sign_in_does_not(rig):
    invitation = await rig.invite()
    (cookie,) = (await post(rig, f"/sign-in/{invitation.link}")).cookies.values()
    rig.clock.stepped += 3 * 365 * 86400
    assert (await post(rig, "/sign-in", code=invitation.code)).status == 401
    async with rig.http.get(rig.url, headers={"Cookie": f"{cookie.key}={cookie.value}"}) as home:
        assert (home.status, home.cookies[cookie.key].value) == (200, cookie.value)


async def test_guessing_codes_is_slowed(rig):
    tries = await asyncio.gather(*(post(rig, "/sign-in", code="AAAAAAAA") for _ in range(14)))
    assert sorted(response.status for response in tries) == [401] * 10 + [429] * 4
    await rig.advance(61)
    assert (await post(rig, "/sign-in", code=(await rig.invite()).code)).status == 303


async def test_no_secret_is_stored_as_it_is_and_an_invitation_is_no_token(rig):
    invitation = await rig.invite()
    stored = str(await rig.rows("SELECT p::text, encode(hash, 'escape') FROM passes p"))
    assert not [
        s for s in (rig.token, invitation.link, invitation.code.replace("-", "")) if s in stored
    ]
    assert (await rig.send("GET", "/api/devices", token=invitation.link))[0] == 401


async def test_a_tap_sent_twice_at_once_under_one_key_acts_once_and_is_answered_alike(rig):
    key = {"Idempotency-Key": "one"}
    first, second = await asyncio.gather(
        *(rig.try_tap("kitchen_light", "turn_on", headers=key) for _ in range(2))
    )
    await rig.ends(first[1]["command"], "confirmed")
    assert (first, len(rig.link.calls)) == (second, 1)


async def test_a_short_code_cannot_be_tried_as_a_link_where_guesses_are_not_counted(rig):
    code = (await rig.invite()).code.replace("-", "")
    assert (await rig.send("GET", f"/sign-in/{code}", token="none"))[0] == 410


async def test_a_static_name_too_long_for_the_disk_is_not_found(rig):
    assert (await rig.send("GET", f"/static/{'a' * 300}"))[0] == 404


def test_a_proposals_payload_gives_its_messages_as_text_and_the_rest_as_it_is():
    says = to_stored(say("Lock {device}", device="the door"))
    arguments = {"kind": "template", "text": "{missing}", "arguments": {}}
    payload = {"steps": [{"says": says, "arguments": arguments}], "by_ai": True}
    assert payload_as_text(payload) == {
        "steps": [{"says": "Lock the door", "arguments": arguments}],
        "by_ai": True,
    }
