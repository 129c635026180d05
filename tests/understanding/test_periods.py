from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest

from dobby.understanding.english.time_words import NoSuchDate
from dobby.understanding.english.words import words_of
from dobby.understanding.resolve.periods import Calendar
from dobby.values.locale import Locale

LOCALE = Locale(zone=ZoneInfo("Europe/London"))


def period(said, now="2027-03-31 15:00", **options):
    at = datetime.fromisoformat(now).replace(tzinfo=LOCALE.zone).astimezone(UTC)
    return Calendar(at, LOCALE).period(words_of(said), **options)


@pytest.mark.parametrize(
    ("said", "span"),
    [
        ("today", "Wed 31 Mar"),
        ("between 9am and 5pm", "Wed 31 Mar, 09:00 to 17:00"),
        ("from Monday to Friday", "Mon 29 Mar, 00:00 to Sat 3 Apr, 00:00"),
        ("at 1pm", "Wed 31 Mar, 13:00 to 13:01"),
        ("last night", "Tue 30 Mar, 20:00 to Wed 31 Mar, 07:00"),
        ("yesterday afternoon", "Tue 30 Mar, 12:00 to 18:00"),
        ("last week", "Mon 22 Mar, 00:00 to Mon 29 Mar, 00:00"),
        ("in the past week", "Wed 24 Mar, 14:00 to Wed 31 Mar, 15:00"),
        ("since Tuesday", "Tue 30 Mar, 00:00 to Wed 31 Mar, 15:00"),
        ("since half past six am", "Wed 31 Mar, 06:30 to 15:00"),
        ("the last quarter of an hour", "Wed 31 Mar, 14:45 to 15:00"),
        ("last Wednesday", "Wed 24 Mar"),
        ("last month", "Mon 1 Feb, 00:00 to Mon 1 Mar, 00:00"),
        ("on the 3rd of April", "Fri 3 Apr"),
    ],
)
def test_a_period_is_resolved_on_the_house_clock(said, span):
    assert str(LOCALE.span(period(said))).partition(" ")[2] == span


def test_the_day_that_the_clocks_go_forward_has_23_hours():
    assert period("on Sunday").seconds == 23 * 3600


def test_a_weekday_is_the_coming_one_when_looking_ahead():
    assert str(LOCALE.when(period("on Sunday", ahead=True).start)) == "Sun 4 Apr, 00:00"


def test_an_impossible_date_is_named():
    with pytest.raises(NoSuchDate, match="no 31 April"):
        period("April 31st")


@pytest.mark.parametrize("said", ["soon", "the last 0 days", "since", "the last 999999999 weeks"])
def test_what_is_no_period_is_none(said):
    assert period(said) is None
