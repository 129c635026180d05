"""An urgent message through Home Assistant's own two kinds of notify group."""

import pytest

from tests.rig.house import eventually


async def alarm(idle, bridge, target):
    """Breach an urgent watch. Gives the breach's id, once Home Assistant has taken its message."""
    idle.house["people"] = {"owner": {"role": "owner", "notify": target}}
    rig = await idle.start()
    watch = {"device": "kettle", "condition": "on", "urgent": True}
    assert (await rig.send("POST", "/api/watches", watch))[0] == 201
    bridge["kettle"].change(state="ON")
    await eventually(lambda: rig.rows("SELECT FROM happenings WHERE what = 'sent'"))
    return (await rig.get("/api/breaches"))["breaches"][0]["id"]


async def sounded(world):
    data = (await world.state("pretend.phone"))["attributes"]["data"]
    return data["tag"], data["channel"], data["push"]["sound"]["critical"]


async def test_a_group_of_actions_passes_the_alarm_on(idle, bridge):
    breach = await alarm(idle, bridge, "notify.family")
    assert await sounded(idle.world) == (breach, "alarm_stream", 1)
    assert len(idle.link.calls) == 1


async def test_a_group_of_entities_sounds_on_its_phones_and_reaches_the_rest(idle, bridge):
    breach = await alarm(idle, bridge, "notify.everyone")
    assert await sounded(idle.world) == (breach, "alarm_stream", 1)
    assert breach in (await idle.world.state("pretend.pager"))["attributes"]["message"]
    findings = (await idle.get("/api/doctor"))["findings"]
    (note,) = [it for it in findings if (it["subject"], it["verdict"]) == ("Phones", "note")]
    assert "notify.pretend_pager will not sound" in note["text"]


@pytest.mark.parametrize(
    ("loaded", "with_data"),
    [(["pushover.notify"], [False]), (["pushover.notify", "mobile_app.notify"], [False, True])],
)
async def test_a_service_that_would_reject_the_alarm_gets_a_plain_message(
    idle, bridge, loaded, with_data
):
    def load(message):
        if "components" in (message.get("result") or {}):
            message["result"]["components"] += loaded
        return message

    idle.link.on_hear = load
    await alarm(idle, bridge, "notify.family")
    assert ["data" in call["service_data"] for call in idle.link.calls] == with_data


async def test_an_action_that_rejects_the_alarm_is_sent_the_plain_message(idle, bridge):
    def reject(message):
        has_data = "data" in message.get("service_data", {})
        return message | {"service_data": {}} if has_data else message

    idle.link.on_send = reject
    breach = await alarm(idle, bridge, "notify.family")
    assert breach in (await idle.world.state("pretend.phone"))["attributes"]["message"]
