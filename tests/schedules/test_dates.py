"""Schedules that repeat with gaps, or between a first and a last day."""

from dataclasses import replace
from datetime import UTC, date, datetime, time, timedelta
from itertools import islice
from zoneinfo import ZoneInfo

import pytest

from dobby.schedules.dates import Dates
from dobby.schedules.task import End, Task
from dobby.schedules.timing import Timing
from dobby.understanding.english.time_phrases import when_in
from dobby.understanding.resolve import schedule_timing
from dobby.understanding.resolve.periods import Calendar
from dobby.values.hours import EVERY_DAY
from dobby.values.locale import Locale
from tests.schedules.test_timing import schedule

CHICAGO = Locale(zone=ZoneInfo("America/Chicago"))
WEDNESDAY_NOON = Calendar(CHICAGO.at(date(2026, 12, 16), time(12)), CHICAGO)


def days_of(text, most=4):
    timing = schedule_timing.settled(when_in(text, WEDNESDAY_NOON.today), WEDNESDAY_NOON)
    firings = timing.firings(WEDNESDAY_NOON.now, None, CHICAGO)
    return " ".join(f"{it.day:%-d/%-m}" for it in islice(firings, most))


@pytest.mark.parametrize(
    ("text", "days"),
    [
        ("every other day at 9am", "17/12 19/12 21/12 23/12"),
        ("every other day at 9am starting today", "18/12 20/12 22/12 24/12"),
        ("every third evening at 7", "16/12 19/12 22/12 25/12"),
        ("on alternate Saturdays at 10am", "19/12 2/1 16/1 30/1"),
        ("every 3 weeks on Monday and Thursday at 8am", "17/12 4/1 7/1 25/1"),
        ("fortnightly at 8pm", "16/12 30/12 13/1 27/1"),
        ("every day at 7pm until Friday", "16/12 17/12 18/12"),
        ("every day until Friday at 7pm", "16/12 17/12 18/12"),
        ("weekends at 7pm until Wednesday", "19/12 20/12"),
        ("at 6am for the next 2 mornings", "17/12 18/12"),
        ("from 30 December to 1 January at 5pm", "30/12 31/12 1/1"),
        ("from 20 to 22 December at 5pm", "20/12 21/12 22/12"),
        ("from 1 December to 17 December at 5pm", "16/12 17/12"),
        ("Tuesdays and Fridays at 7am starting Monday until Friday", "22/12 25/12"),
        ("Sundays at 9am in February", "7/2 14/2 21/2 28/2"),
        ("every night at 1 through Thursday", "17/12 18/12"),
        ("every 365 days at 9am", "17/12 17/12 16/12 16/12"),
        ("every day at 9am starting 1 March 2029", "1/3 2/3 3/3 4/3"),
    ],
)
def test_it_fires_on_just_the_days_that_were_said(text, days):
    assert days_of(text) == days


def test_a_day_without_a_repeat_is_still_the_end_of_one_stretch():
    when = when_in("at 7pm until Friday", WEDNESDAY_NOON.today)
    assert (when.days, when.until.day) == ((), date(2026, 12, 18))
    assert when_in("for 2 days", WEDNESDAY_NOON.today).lasts == 2 * 86400


def test_gaps_are_in_days_of_the_house_whatever_the_clocks_do():
    dates = Dates(first=date(2027, 3, 12), every_days=2)
    timing = Timing(days=EVERY_DAY, at=time(2, 30), dates=dates)
    firings = islice(timing.firings(WEDNESDAY_NOON.now, None, CHICAGO), 3)
    assert [f"{it.at.astimezone(CHICAGO.zone):%d %H:%M}" for it in firings] == [
        "12 02:30",
        "14 03:30",
        "16 02:30",
    ]


def test_the_last_days_end_runs_after_midnight_and_then_the_schedule_is_over():
    made = datetime(2027, 1, 1, 12, tzinfo=UTC)
    timing = Timing(days=EVERY_DAY, at=time(22), dates=Dates(last=made.date()))
    own = schedule(timing, made)
    own = replace(own, task=Task(timing=timing, end=End(timing=Timing(at=time(1)))))
    start, end = own.firings(Locale())
    assert end.at - start.at == timedelta(hours=3)
    assert (own.past(start).live, own.past(start).past(end).live) == (True, False)
