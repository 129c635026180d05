import pytest

from dobby.hass import session
from dobby.hass.session import BadToken
from tests.rig.house import bare_house, eventually


def tries(rig):
    return sum(message["type"] == "auth" for message in rig.link.sent)


async def test_only_managed_entities_are_subscribed_to(rig):
    (asked,) = [message for message in rig.link.sent if message["type"] == "subscribe_entities"]
    devices = rig.services.readings.house.devices.values()
    assert set(asked["entity_ids"]) == {it for device in devices for it in device.bound.values()}


async def test_a_house_with_no_devices_does_not_subscribe_to_everything(idle):
    idle.house = bare_house()
    rig = await idle.start()
    assert await rig.get("/healthz") == {"down": []}
    assert "subscribe_entities" not in [message["type"] for message in rig.link.sent]


async def test_a_socket_that_dies_without_closing_is_noticed_within_30_seconds(rig):
    rig.link.freeze()
    for _ in range(5):
        await rig.advance(5)
    await rig.unknown("kitchen_light")
    assert "ping" in [message["type"] for message in rig.link.sent]
    ((unheard,),) = await rig.rows("SELECT ended - started FROM gaps WHERE device IS NULL")
    assert unheard.total_seconds() >= 20  # From its last word, and not from when Dobby noticed.
    rig.link.mend()
    rig.link.cut()
    await rig.reads("kitchen_light")


async def test_a_quiet_link_that_answers_pings_is_kept(rig):
    pongs = []
    rig.link.on_hear = lambda message: pongs.append(message["type"]) or message
    for _ in range(12):
        await rig.advance(5)
        await eventually(
            lambda: pongs.count("pong") == sum(m["type"] == "ping" for m in rig.link.sent)
        )
    assert pongs
    assert tries(rig) == 1


async def test_while_home_assistant_is_away_nothing_is_known_and_nothing_is_queued(rig):
    rig.link.cut(for_good=True)
    assert (await rig.unknown("floor_lamp"))["state"] == {}
    status, health = await rig.send("GET", "/healthz")
    assert (status, health["down"]) == (503, ["home_assistant"])
    status, body = await rig.try_tap("kitchen_light", "turn_on")
    assert (status, "Home Assistant is unreachable" in body["error"]) == (409, True)
    assert "NOT KNOWN" in (await rig.say("is the front door locked?"))["reply"]

    await rig.world.change("light.floor_lamp", is_on=False)
    rig.link.mend()
    await rig.reads("floor_lamp", power="off")
    assert rig.link.calls == []
    gaps = "SELECT reason, ended > started FROM gaps WHERE device = 'floor_lamp' ORDER BY started"
    assert await rig.rows(gaps) == [("connecting", True), ("home_assistant_unreachable", True)]


async def test_a_write_lost_with_the_link_is_not_known_and_is_not_sent_again(rig):
    rig.link.on_send = lambda m: rig.link.cut() if m["type"] == "call_service" else m
    command = await rig.tap("kitchen_light", "turn_on")
    await eventually(lambda: tries(rig) == 2 and rig.running.link.up)
    await rig.advance(600)
    assert await rig.outcomes(command) == ["not_known"]
    assert len(rig.link.calls) == 1


async def test_dobby_starts_without_home_assistant_and_joins_it_later(idle, caplog):
    idle.link.open = False
    rig = await idle.start()
    assert "is unreachable: it answered HTTP 502." in caplog.text
    rig.link.mend()
    await rig.reads("kitchen_light")


def spoil_the_token(message):
    return {**message, "access_token": "wrong"} if message["type"] == "auth" else message


async def test_a_wrong_token_stops_the_start(idle):
    idle.link.on_send = spoil_the_token
    with pytest.raises(BadToken):
        await idle.start()
    assert tries(idle) == 1


async def test_a_revoked_token_is_tried_once_and_then_named_on_the_cards(rig):
    rig.link.on_send = spoil_the_token
    rig.link.cut()
    await eventually(lambda: isinstance(rig.running.link.trouble, BadToken))
    for _ in range(5):
        await rig.advance(600)
    assert "token" in (await rig.device("garage"))["why_unknown"]
    assert tries(rig) == 2


async def test_an_administrators_token_gets_a_warning(idle, caplog):
    admin = {"access_token": idle.world.booted.admin_token}
    idle.link.on_send = lambda message: message | admin if message["type"] == "auth" else message
    await idle.start()
    assert "administrator" in caplog.text


async def test_a_first_snapshot_of_20_mb_loads(idle):
    def pad(message):
        if snapshot := message.get("event", {}).get("a"):
            snapshot["light.kitchen"]["a"]["padding"] = "x" * 20_000_000
        return message

    idle.link.on_hear = pad
    await (await idle.start()).reads("kitchen_light", power="off")


async def test_an_entity_absent_from_a_partial_snapshot_is_awaited_and_then_named(idle):
    def starting(message):
        if "unit_system" in (message.get("result") or {}):
            message["result"]["state"] = "STARTING"
        return message

    late = {
        "late": {"type": "switch", "entity": "switch.late"},
        "gone": {"type": "switch", "entity": "switch.gone"},
    }
    idle.link.on_hear = starting
    rig = await idle.start(devices=late)
    assert (await rig.device("gone"))["why_unknown"] == "Home Assistant is still starting"

    await rig.world.request("POST", "/api/states/switch.late", {"state": "on"})
    await rig.reads("late", power="on")
    await rig.world.request("DELETE", "/api/states/switch.late")
    assert "switch.late" in (await rig.unknown("late"))["why_unknown"]

    rig.link.mend()
    await rig.advance(6)
    await eventually(lambda: rig.services.readings["gone"].unknown == "entity_missing")
    assert "Home Assistant does not have switch.gone" in await rig.get("/")


async def test_a_frame_that_makes_no_sense_leads_to_a_fresh_start(rig):
    def garble(message):
        rig.link.mend()
        return {**message, "event": {"c": 7}}

    rig.link.on_hear = lambda message: garble(message) if "event" in message else message
    await rig.world.change("light.kitchen", is_on=True)
    await rig.reads("kitchen_light", power="on")
    assert tries(rig) == 2


@pytest.fixture
async def restore_units(world):
    yield
    await world.set_units("us_customary")


@pytest.mark.usefixtures("restore_units")
async def test_pinned_units_outlive_a_change_of_home_assistants(idle):
    rig = await idle.start(units=None)
    await rig.world.set_units("metric")
    await eventually(lambda: rig.services.readings["downstairs"].call_scale == "C")
    await rig.ends(await rig.tap("downstairs", "set_temperature", temperature=72), "confirmed")
    assert rig.link.calls[-1]["service_data"] == {"temperature": 22.2}

    await rig.restart()
    assert (await rig.reads("downstairs", setpoint=72))["units"]["setpoint"] == "°F"
    assert (await rig.try_tap("downstairs", "set_temperature", {"temperature": 22}))[0] == 422


async def test_a_house_in_celsius_converts_once_for_a_home_assistant_in_fahrenheit(idle):
    rig = await idle.start_whole(units="C")
    answer = await rig.say("set downstairs to 22")
    assert answer["reply"] == "Setting the downstairs thermostat to 22°."
    await rig.ends(answer["commands"][0], "confirmed")
    assert rig.link.calls[0]["service_data"] == {"temperature": 72}
    await rig.reads("outside_temperature", temperature=5.3)


async def test_the_house_clock_is_home_assistants_unless_the_file_says(idle):
    assert str((await idle.start()).services.readings.locale.zone) == "America/Chicago"
    assert (
        str((await idle.restart(timezone="Asia/Tokyo")).services.readings.locale.zone)
        == "Asia/Tokyo"
    )


async def test_a_connection_whose_configuration_cannot_be_read_again_is_made_afresh(rig):
    def spoil(message):
        return {**message, "type": "no_such"} if message["type"] == "get_config" else message

    rig.link.on_send = spoil
    await rig.world.set_units("us_customary")
    await rig.unknown("kitchen_light")
    rig.link.mend()
    await rig.advance(10)
    await rig.reads("kitchen_light")


@pytest.mark.parametrize(
    "lost", ["supported_features", "auth/current_user", "subscribe_events", "get_config"]
)
async def test_a_greeting_that_is_never_answered_does_not_hang_the_link(rig, monkeypatch, lost):
    monkeypatch.setattr(session, "_LONGEST_ANSWER", 0.5)

    def lose_it_once(message):
        if message["type"] != lost:
            return message
        rig.link.mend()
        return None

    rig.link.on_send, before = lose_it_once, tries(rig)
    rig.link.cut()

    def is_back():
        rig.clock.skip(0.2)  # Through the waits between attempts.
        return tries(rig) >= before + 2 and rig.running.link.up

    await eventually(is_back)
