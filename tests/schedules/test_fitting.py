"""Conditions, dates and time away on a whole Dobby: the API, an outage and a crash."""

import pytest

from tests.rig.house import eventually
from tests.schedules.test_firing import killed, only, services

PORCH = {"device": "porch_light", "action": "turn_on"}


async def test_the_api_sets_changes_and_clears_dates_and_a_condition(rig):
    draft = {"when": "every other day at 07:00", "last_day": "2027-01-03", "only_if": "it is off"}
    status, made = await rig.send("POST", "/api/schedules", PORCH | draft)
    assert (status, made["every_days"], made["first_day"]) == (201, 2, "2026-12-17")
    path = f"/api/schedules/{made['id']}"
    _, moved = await rig.send("PATCH", path, {"when": "weekdays at 08:00"})
    assert (moved["every_days"], moved["last_day"]) == (1, "2027-01-03")
    assert moved["only_if"] == made["only_if"] is not None
    _, cleared = await rig.send("PATCH", path, {"last_day": "", "only_if": ""})
    assert (cleared["last_day"], cleared["only_if"]) == (None, None)
    for wrong, why in (
        ({"last_day": "2020-01-01"}, "has passed"),
        ({"first_day": "soonish"}, "Write the day"),
        ({"only_if": "pigs fly high"}, "no reading"),
        ({"when": "every 400 days at 07:00"}, "365 days"),
        ({"when": "tomorrow at 07:00", "last_day": "friday"}, "that repeats"),
    ):
        status, answer = await rig.send("PATCH", path, wrong)
        assert 400 <= status < 500
        assert why in answer["error"]


async def test_a_condition_waits_for_home_assistant_and_a_stopped_firing_is_on_record(rig):
    await rig.say("turn on the porch light in 5 minutes if the patio door is open")
    (key,) = rig.services.schedules.store.live
    rig.link.cut(for_good=True)
    await rig.unknown("patio_door")
    await rig.advance(400)
    assert (await only(rig))["history"][0]["what"] in ("made", "held up")
    rig.link.open = True
    await rig.advance(60)
    await rig.hears("was stopped by its condition")
    stopped = (await rig.get(f"/api/schedules/{key}"))["history"][0]
    assert (stopped["what"], services(rig)) == ("stopped", [])
    assert stopped["text"].endswith("the patio door is open, and that was not so.")


async def test_a_firing_is_skipped_while_everybody_is_away_and_runs_on_their_return(rig):
    await rig.say("turn on the porch light every day at 1pm")
    status, away = await rig.send("POST", "/api/away", {"until": "tomorrow"})
    assert (status, away["away"], away["on_hold"]) == (200, True, [(await only(rig))["id"]])
    await rig.advance(2 * 3600)
    assert "everybody was away" in (await only(rig))["history"][0]["text"]
    await rig.advance(23 * 3600)
    await eventually(lambda: services(rig) == ["turn_on"])
    assert await rig.get("/api/away") == {"away": False, "from": None, "until": None, "on_hold": []}


@pytest.mark.real_date
async def test_time_away_outlives_a_crash(idle, tmp_path):
    rig = await killed(idle, tmp_path, "we're away for 3 days", "Everybody is away")
    assert (await rig.get("/api/away"))["away"]
    assert (await rig.send("DELETE", "/api/away"))[1]["away"] is False
