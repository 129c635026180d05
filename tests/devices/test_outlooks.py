"""Forecasts and calendars, as their integrations stamp them."""

from datetime import UTC, date, datetime, time, timedelta, timezone
from zoneinfo import ZoneInfo

import pytest

from dobby.values.locale import Locale
from dobby.values.periods import Period
from dobby.values.units import Scale
from tests.rig.device import Bench

TUESDAY = date(2027, 1, 5)
ZONES = ("America/Los_Angeles", "Europe/London", "Asia/Kolkata", "Pacific/Auckland")
STAMPS = {
    "midnight UTC": lambda day, _: datetime.combine(day, time(0), UTC).isoformat(),
    "midnight": lambda day, zone: datetime.combine(day, time(0), zone).isoformat(),
    "midnight, in UTC": lambda day, zone: in_utc(day, 0, zone),
    "noon, in UTC": lambda day, zone: in_utc(day, 12, zone),
    "morning, in UTC": lambda day, zone: in_utc(day, 7, zone),
    "midnight, by summer time": lambda day, zone: in_utc(
        day, 0, timezone(zone.utcoffset(datetime.combine(day, time(0))) + timedelta(hours=1))
    ),
    "a date": lambda day, _: day.isoformat(),
}


def in_utc(day, hour, zone):
    return datetime.combine(day, time(hour), zone).astimezone(UTC).isoformat()


def described(bench, answer, zone="America/Chicago", days=1):
    locale = Locale(Scale.F, ZoneInfo(zone))
    period = Period(locale.at(TUESDAY), locale.at(TUESDAY + timedelta(days)))
    situation = bench.step.reading.situation(bench.device)
    return str(bench.device.kind.outlook.describe(answer, period, situation, locale))


@pytest.mark.parametrize("zone", ZONES)
@pytest.mark.parametrize("stamp", STAMPS)
def test_a_daily_forecast_lands_on_its_own_day(zone, stamp):
    forecast = [
        {"datetime": STAMPS[stamp](TUESDAY + timedelta(n), ZoneInfo(zone)), "temperature": 50 + n}
        for n in (-1, 0, 1)
    ]
    bench = Bench("weather").hear("sunny", supported_features=1)
    assert described(bench, {"forecast": forecast}, zone) == "Tuesday: 50°F."


def test_an_hourly_forecast_for_midnight_utc_is_an_evening_in_chicago():
    forecast = [{"datetime": "2027-01-06T00:00:00+00:00", "temperature": 41}]
    bench = Bench("weather").hear("sunny", supported_features=2)
    assert described(bench, {"forecast": forecast}) == "Tuesday: 41°F."


def test_one_bad_entry_spoils_no_other_and_an_amount_stands_in_for_a_chance():
    good = {"datetime": "2027-01-05", "condition": "windy-variant", "precipitation": 0.12}
    bench = Bench("weather").hear("sunny", supported_features=1, precipitation_unit="in")
    said = described(bench, {"forecast": [{"temperature": 3}, good]})
    assert said == "Tuesday: windy and cloudy, 0.12 in of rain or snow."


def event(summary, start, end, **rest):
    return {"summary": summary, "start": start, "end": end, **rest}


def test_events_are_listed_in_order_and_one_from_yesterday_by_its_end():
    events = [
        event("", "2027-01-05T15:00:00-06:00", "2027-01-05T16:00:00-06:00", status="tentative"),
        event("Shift", "2027-01-04T22:00:00-06:00", "2027-01-05T06:00:00-06:00"),
    ]
    said = described(Bench("calendar").hear("off"), {"events": events})
    assert said.endswith("has “Shift” until 06:00; an untitled event (tentative) at 15:00.")


def test_an_event_of_several_days_is_listed_with_its_last():
    events = [event("Trip", "2027-01-03", "2027-01-08")]
    said = described(Bench("calendar").hear("off"), {"events": events}, days=7)
    assert said.endswith("“Trip” from Sun 3 Jan to Thu 7 Jan.")
