"""Every route that is served, tried by each kind of person and by nobody."""

import re
from uuid import uuid4

import pytest

from dobby.channels import rate_limiter
from dobby.channels.web.openapi import operations
from dobby.channels.web.server import application

OPEN = ("/healthz", "/livez", "/sign-in", "/static/")
FOR_OWNERS = ("/admin", "/api/doctor", "/api/thread/", "/set-up/")


def requests(rig, **known):
    """Each route, with something real in its path where there is one."""
    fillers = {"device": "kitchen_light", "action": "turn_on", "part": "people", **known}
    for method, path in operations(application(rig.services)):
        yield method, re.sub(r"{(\w+)}", lambda it: fillers.get(it[1], str(uuid4())), path)


async def status(rig, method, path, token):
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    async with rig.http.request(
        method, rig.url + path, headers=headers, allow_redirects=False
    ) as answer:
        return answer.status


async def test_a_request_with_no_sign_in_is_turned_away(idle):
    rig = await idle.start(mcp=True)
    walked = {it: await status(rig, *it, None) for it in requests(rig)}
    assert len(walked) > 80
    assert {
        it: got for it, got in walked.items() if got != 401 and not it[1].startswith(OPEN)
    } == {}


@pytest.mark.parametrize(
    ("person", "kind"),
    [
        *((it, {}) for it in ("alex", "robin", "maya", "sam")),
        ("alex", {"agent": True}),
        ("alex", {"read_only": True}),
    ],
)
async def test_each_role_meets_no_fault_and_only_its_own_rights(idle, person, kind):
    rig = await idle.start(mcp=True)
    await rig.done("turn on the kitchen light")
    ((command,),) = await rig.rows("SELECT id FROM intended")
    await rig.say("turn on the kitchen light every day at 7am")
    before = (await rig.get("/api/schedules"))["schedules"]
    token, known = await rig.mint(person, **kind), {"command": str(command)}
    walk = sorted(requests(rig, item=before[0]["id"], **known), key=lambda it: "sign-out" in it[1])
    walked = {it: await status(rig, *it, token) for it in walk}
    assert max(walked.values()) < 500
    owners_own = {got for (_, path), got in walked.items() if path.startswith(FOR_OWNERS)}
    if person == "alex" and not kind:
        assert 200 in owners_own
        assert 403 not in owners_own
    else:
        assert owners_own == {403}
    if person in ("maya", "sam") or "read_only" in kind:
        assert (await rig.get("/api/schedules"))["schedules"] == before
    if person == "sam" or "read_only" in kind:
        assert len(rig.link.calls) == 1


async def test_a_flood_of_messages_slows_only_whoever_sent_it(rig, monkeypatch):
    monkeypatch.setattr(rate_limiter, "OTHERS", (0.01, 3))
    agent, robin = await rig.mint("robin", agent=True), await rig.mint("robin")
    sent = [
        await rig.send("POST", "/api/messages", {"text": "help"}, token=agent) for _ in range(5)
    ]
    assert [got for got, _ in sent] == [200, 200, 200, 429, 429]
    await rig.say("help", token=robin)
    await rig.advance(101)
    await rig.say("help", token=agent)
