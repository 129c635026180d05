"""Every firing is accounted for once, in any time zone and whatever the clock does."""

from datetime import UTC, date, datetime, time, timedelta
from itertools import islice
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dobby.schedules.schedule import GRACE, FiringResult, Schedule, Task, reckoned
from dobby.schedules.timing import Sun, Timing
from dobby.values.hours import EVERY_DAY
from dobby.values.locale import Locale
from dobby.values.requests import Asker

# Each with a day on which its clocks change: by an hour, by half of one, by two, or at midnight.
CHANGES = [
    ("America/New_York", date(2027, 3, 14)),
    ("America/New_York", date(2027, 11, 7)),
    ("Europe/London", date(2027, 10, 31)),
    ("Australia/Lord_Howe", date(2027, 4, 4)),
    ("Australia/Lord_Howe", date(2027, 10, 3)),
    ("America/Santiago", date(2027, 9, 5)),
    ("America/Havana", date(2027, 11, 7)),
    ("Antarctica/Troll", date(2027, 3, 28)),
    ("Asia/Kathmandu", date(2027, 1, 1)),
]
changes = st.sampled_from(CHANGES) | st.tuples(
    st.timezone_keys(allow_prefix=False), st.dates(date(2026, 1, 1), date(2030, 1, 1))
)
times = st.builds(time, st.sampled_from([0, 1, 2, 3, 12, 23]), st.sampled_from([0, 15, 30, 59]))
days = st.sets(st.integers(0, 6), min_size=1).map(lambda it: tuple(sorted(it)))


def schedule(timing, made):
    task, author = Task(timing=timing), Asker("alex", "Alex")
    return Schedule(name="test", author=author, made=made, task=task, by_hand=False, cursor=made)


def lived_through(own, moments, locale):
    """What the scheduler does at each reading of the clock, with every device in reach."""
    fates = []
    for now in moments:
        own, passed = reckoned(own, now, locale)
        fates += passed
        if (firing := next(own.firings(locale), None)) and firing.at <= now:
            assert now < firing.at + GRACE
            own = own.past(firing)
            fates.append((firing, "fired"))
    return fates


@settings(max_examples=150)
@given(changes, times, days, st.lists(st.integers(-180, 2000), max_size=30))
def test_each_day_fires_or_is_missed_once_through_outages_and_clock_steps(change, at, days, steps):
    locale, first = Locale(zone=ZoneInfo(change[0])), change[1] - timedelta(3)
    start, end = locale.at(first) - timedelta(seconds=1), locale.at(first + timedelta(45))
    moments = [now := start]
    moments += [now := now + timedelta(minutes=it) for it in steps]
    fates = lived_through(schedule(Timing(days=days, at=at), start), [*moments, end], locale)
    wanted = [day for it in range(44) if (day := first + timedelta(it)).weekday() in days]
    assert [it.day for it, _ in fates if first <= it.day < first + timedelta(44)] == wanted


@settings(max_examples=60)
@given(changes, times)
def test_a_clock_that_is_watched_misses_nothing_on_the_night_it_changes(change, at):
    locale = Locale(zone=ZoneInfo(change[0]))
    start = locale.at(change[1] - timedelta(1), time(18))
    moments = [start + timedelta(minutes=10 * it) for it in range(6 * 36)]
    fates = lived_through(schedule(Timing(days=EVERY_DAY, at=at), start), moments, locale)
    ((firing, fate),) = [it for it in fates if it[0].day == change[1]]
    shown = firing.at.astimezone(locale.zone).replace(tzinfo=None)
    assert fate == "fired"
    assert timedelta() <= shown - datetime.combine(change[1], at) <= timedelta(hours=2)


def test_a_date_that_was_years_out_and_is_put_right_does_not_silence_a_schedule():
    start = datetime(2027, 1, 1, tzinfo=UTC)
    moments = [start + timedelta(days=300), start, start + timedelta(hours=7)]
    fates = lived_through(schedule(Timing(days=EVERY_DAY, at=time(7)), start), moments, Locale())
    assert [fate for _, fate in fates] == [FiringResult.MISSED] * 300 + ["fired"]


@pytest.mark.parametrize(
    ("zone", "place", "day", "sunset"),
    [
        ("Europe/London", (51.51, -0.13), date(2027, 6, 21), time(21, 21)),
        ("Australia/Sydney", (-33.87, 151.21), date(2027, 6, 21), time(16, 54)),
    ],
)
def test_sunset_is_within_two_minutes_of_the_almanac(zone, place, day, sunset):
    locale = Locale(zone=ZoneInfo(zone), place=place)
    assert abs(Sun.SUNSET.on(day, locale) - locale.at(day, sunset)) <= timedelta(minutes=2)


def test_under_the_midnight_sun_the_next_sunset_is_weeks_away():
    locale = Locale(zone=ZoneInfo("Europe/Oslo"), place=(69.65, 18.96))
    firings = Timing(days=EVERY_DAY, sun=Sun.SUNSET).firings(
        locale.at(date(2027, 6, 1)), None, locale
    )
    assert {it.day.month for it in islice(firings, 3)} == {7}
