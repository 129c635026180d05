"""Which day an end falls on, and that each start and end is accounted for once."""

from datetime import UTC, date, datetime, time, timedelta
from itertools import islice
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dobby.schedules.schedule import Schedule, reckoned
from dobby.schedules.spans import end_of
from dobby.schedules.task import End, Task
from dobby.schedules.timing import Firing, Sun, Timing
from dobby.values.hours import EVERY_DAY
from dobby.values.locale import Locale
from dobby.values.requests import Asker

LOCALE = Locale(zone=ZoneInfo("America/Chicago"), place=(40, -90))
WINTER, SUMMER = date(2025, 12, 20), date(2025, 6, 20)


def timing(moment, days=()):
    return (
        Timing(days=days, sun=moment) if isinstance(moment, Sun) else Timing(days=days, at=moment)
    )


@pytest.mark.parametrize(
    ("start", "end", "days_later"),
    [
        (time(23), time(1), [1, 1]),
        (Sun.SUNSET, time(23), [0, 0]),
        (Sun.SUNSET, time(20), [0, None]),
        (time(6), Sun.SUNRISE, [0, None]),
        (Sun.SUNSET, time(6), [1, 1]),
        (time(23), Sun.SUNRISE, [1, 1]),
        (Sun.SUNSET, Sun.SUNRISE, [1, 1]),
    ],
)
def test_an_end_keeps_to_its_day_all_year(start, end, days_later):
    start, end = timing(start, EVERY_DAY), timing(end)
    for day, later in zip((WINTER, SUMMER), days_later, strict=True):
        at = end_of(Firing(start.on(day, LOCALE), day), start, end, LOCALE)
        assert (at and (LOCALE.date(at) - day).days) == later


@settings(max_examples=30, deadline=None)
@given(
    hours=st.lists(st.integers(0, 23), min_size=2, max_size=2, unique=True),
    gaps=st.lists(st.integers(1, 60), max_size=8),
)
def test_however_long_dobby_is_away_each_start_and_end_is_accounted_for_once(hours, gaps):
    now = datetime(2025, 3, 7, tzinfo=UTC)  # The clocks go forward on the 9th.
    task = Task(timing=timing(time(hours[0]), EVERY_DAY), end=End(timing=timing(time(hours[1]))))
    schedule = Schedule(
        name="lamp", author=Asker("alex", "Alex"), made=now, task=task, by_hand=True, cursor=now
    )
    expected, accounted = list(islice(schedule.firings(LOCALE), 50)), []
    for gap in gaps:
        now += timedelta(hours=gap)
        schedule, passed = reckoned(schedule, now, LOCALE)
        accounted += [firing for firing, _ in passed]
        if (due := next(schedule.firings(LOCALE))).at <= now:
            schedule = schedule.past(due)
            accounted.append(due)
    assert accounted == [it for it in expected if it.at <= now]
