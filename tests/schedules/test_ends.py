"""A schedule with a start and an end is one thing, on the API and in what is stored."""

import json
from datetime import UTC, datetime
from pathlib import Path

from tests.rig.house import eventually
from tests.rig.replay_stage import SceneClock

# Rows that version 5d2431c wrote, up to 20:00 on the day below. Its fan had come on at 19:00.
STORED = json.loads((Path(__file__).parent / "stored/pairs.json").read_text(encoding="utf-8"))
NOON = datetime(2025, 3, 18, 17, tzinfo=UTC)  # A Tuesday, in Chicago.
HOUR = 3600


def sent(rig):
    return [f"{call['service']} {call['target']['entity_id']}" for call in rig.link.calls]


async def started(idle, hours_on=0):
    idle.clock = SceneClock(NOON)
    idle.clock.skip(hours_on * HOUR)
    return await idle.start()


async def listed(rig):
    return {it["name"]: it for it in (await rig.get("/api/schedules"))["schedules"]}


async def saved(rig, item=None, **draft):
    method, path = ("PATCH", f"/{item['id']}") if item else ("POST", "")
    status, answer = await rig.send(method, f"/api/schedules{path}", draft)
    assert status == (200 if item else 201), answer
    return answer


async def test_an_edit_moves_both_halves_and_still_ends_what_is_under_way(idle):
    rig = await started(idle)
    fan = {"when": "every day at 19:00", "device": "ceiling_fan", "action": "turn_on"}
    plain, made = await saved(rig, **fan), await saved(rig, **fan, until="23:00")
    assert (made["id"], made["end"]["at"]) == (plain["id"], "23:00")
    await rig.advance(7 * HOUR)
    await rig.reads("ceiling_fan", power="on")

    moved = await saved(rig, made, when="wednesdays at 18:00", device="kitchen_light")
    assert moved["description"] == "On Wednesdays at 18:00, turn on the kitchen light until 23:00."
    assert moved["reply"].endswith("I'll still turn off the ceiling fan today at 23:00.")
    for hours, calls in ((4, 2), (19, 3), (5, 4), (24, 4)):
        await rig.advance(hours * HOUR)
        await eventually(lambda calls=calls: len(sent(rig)) >= calls)
    assert sent(rig) == [
        "turn_on fan.ceiling",
        "turn_off fan.ceiling",
        "turn_on light.kitchen",
        "turn_off light.kitchen",
    ]
    assert (await saved(rig, made, until=""))["end"] is None


async def test_a_program_that_sends_no_until_gets_a_schedule_of_its_own_with_a_timer(idle):
    rig = await started(idle)
    fan = {"when": "every day at 19:00", "device": "ceiling_fan", "action": "turn_on"}
    old = await saved(rig, **fan, **{"for": "10m"})
    for change in ({"for": "20m"}, {}, {"when": "every day at 19:00 until 23:00"}):
        new = await saved(rig, **fan | change)
        assert (await rig.send("POST", "/api/schedules", fan | change))[0] == 409
        await rig.send("DELETE", f"/api/schedules/{old['id']}")
        assert [it["id"] for it in (await listed(rig)).values()] == [new["id"]]
        old = new
    assert old["end"]["steps"] == []  # A timer puts it back, unless it has been changed by hand.
    once = await saved(rig, **fan | {"when": "tomorrow at 13:00 until 14:00"})
    assert once["lasts"] == HOUR


async def test_one_that_runs_once_keeps_its_end_when_moved_and_after_it_has_started(idle):
    rig = await started(idle)
    draft = {"when": "tomorrow at 13:00", "device": "ceiling_fan", "action": "turn_on"}
    status, refused = await rig.send("POST", "/api/schedules", {**draft, "until": "x"})
    assert (status, "as a time" in refused["error"]) == (400, True)
    made = await saved(rig, **draft, until="14:00")
    moved = await saved(rig, made, when="today at 12:30")
    assert moved["description"] == "Today at 12:30, turn on the ceiling fan until 14:00."
    await rig.advance(HOUR / 2)
    await rig.reads("ceiling_fan", power="on")
    assert (await rig.device("ceiling_fan"))["countdown"]["does"] == "turn off"
    assert (await saved(rig, made, until="15:00"))["status"] == "It ends today at 15:00."
    assert "until 15:30" in (await rig.say("give the fan another half an hour"))["reply"]
    _, removed = await rig.send("DELETE", f"/api/schedules/{made['id']}")
    assert removed["reply"].endswith("So I won't turn off the ceiling fan at 15:30.")
    await rig.advance(4 * HOUR)
    assert sent(rig) == ["turn_on fan.ceiling"]


async def test_a_length_given_to_a_running_timer_extends_it(idle):
    rig = await started(idle)
    await rig.done("fan on for 20 minutes")
    await rig.say("turn off the kitchen light in 20 minutes")
    for timer in (await listed(rig)).values():
        for change, ends in [
            ({"for": "10 minutes"}, "12:30"),
            ({"when": "for 10 minutes"}, "12:40"),
            ({"until": "12:35"}, "12:35"),
        ]:
            changed = await saved(rig, timer, **change)
            assert changed["description"].startswith(f"Today at {ends}, turn off")
            assert (changed["lasts"], changed["end"]) == (None, None)
            assert changed["ends_a_timed_command"] == timer["ends_a_timed_command"]
    await rig.advance(35 * 60)
    await rig.reads("ceiling_fan", power="off")
    assert await listed(rig) == {}
    assert sorted(sent(rig)[1:]) == ["turn_off fan.ceiling", "turn_off light.kitchen"]


async def test_pairs_that_were_stored_apart_become_one_and_fire_as_they_would_have(rig):
    await rig.stop()
    for table, rows in STORED.items():
        columns = ", ".join(rows[0])
        await rig.sql.execute(
            f"INSERT INTO {table} ({columns})"
            f" SELECT {columns} FROM jsonb_populate_recordset(NULL::{table}, $1::text::jsonb)",
            json.dumps(rows),
        )
    ids = {row["body"]["name"]: row["id"] for row in STORED["schedules"]}
    await started(rig, hours_on=8.5)
    await rig.restart()
    found = await listed(rig)
    assert {name: it["description"] for name, it in found.items()} == {
        "breeze": "Every day at 19:00, turn on the ceiling fan until 23:00.",
        "late supper": "On Fridays at 23:00, turn on the kitchen light until 01:00.",
        "setback": "Every day at 22:00, set the downstairs thermostat to 64°F, then set the"
        " downstairs thermostat to 68°F at 06:00.",
        "study": "Tomorrow at 09:00, turn on the reading lamp until 10:00.",
        # An edit had parted these two, so joining them would change what they do.
        "drifted": "On Thursdays at 08:00, turn on the floor lamp.",
        "drifted (end)": "On Mondays at 09:00, turn off the floor lamp.",
    }
    assert all(it["id"] == ids[name] for name, it in found.items())
    assert found["breeze"]["status"] == "It ends today at 23:00. Next: tomorrow at 19:00."

    former = f"/api/schedules/{ids['breeze (end)']}"
    whole = await rig.get(former)
    assert whole["id"] == ids["breeze"]
    assert sorted(it["what"] for it in whole["history"]) == ["fired", "joined", "made", "made"]
    for method, body in (("PATCH", {"when": "every day at 22:00"}), ("DELETE", None)):
        status, answer = await rig.send(method, former, body)
        assert (status, ids["breeze"] in answer["error"]) == (409, True)

    for calls, hours in enumerate((1.5, 1, 7, 3, 1), 1):
        await rig.advance(hours * HOUR + 1)
        await eventually(lambda calls=calls: len(sent(rig)) >= calls)
    assert sent(rig) == [
        "set_temperature climate.downstairs",
        "turn_off fan.ceiling",
        "set_temperature climate.downstairs",
        "turn_on light.reading_lamp",
        "turn_off light.reading_lamp",
    ]
    assert [it["service_data"]["temperature"] for it in rig.link.calls[0:3:2]] == [64, 68]


async def test_words_about_one_devices_schedule_never_reach_anothers(idle):
    rig = await started(idle)
    await saved(rig, when="every day at 19:00", device="kitchen_light", action="turn_on")
    for text in ("pause the floor lamp schedule", "make the floor lamp schedule an hour later"):
        assert (await rig.say(text))["reply"].startswith("I have no schedule like")


async def test_a_name_that_dobby_chose_follows_the_device(idle):
    rig = await started(idle)
    light = {"when": "every day at 19:00", "device": "kitchen_light", "action": "turn_on"}
    unnamed, named = await saved(rig, **light), await saved(rig, **light, name="dusk")
    assert (await saved(rig, unnamed, device="floor_lamp"))["name"] == "floor lamp schedule"
    assert (await saved(rig, named, device="reading_lamp"))["name"] == "dusk"


async def test_an_empty_length_clears_any_end_as_it_always_has(idle):
    rig = await started(idle)
    fan = {"when": "every day at 19:00 until 23:00", "device": "ceiling_fan", "action": "turn_on"}
    made = await saved(rig, **fan)
    assert "until" in made["description"]
    assert "until" not in (await saved(rig, made, **{"for": ""}))["description"]
