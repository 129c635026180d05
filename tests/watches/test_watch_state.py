"""When a watch breaches and clears, run over made-up readings."""

from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

from hypothesis import given
from hypothesis import strategies as st

from dobby.standing.state_check import Check
from dobby.values.hours import Hours
from dobby.values.locale import Locale
from dobby.watches.backtest import replayed
from dobby.watches.condition import Condition

START = datetime(2027, 3, 13, tzinfo=UTC)


def door(minutes, **more):
    return Condition(
        device="door",
        field="contact",
        check=Check.IS,
        word="open",
        values=("open",),
        lasts=60 * minutes,
        **more,
    )


def backtest(condition, *samples, minutes=3000, locale=Locale()):  # noqa: B008
    series = [(START + timedelta(minutes=at), value) for at, value in samples]
    return replayed(condition, series, START, START + timedelta(minutes=minutes), locale)


def test_a_backtest_tells_firings_that_were_seen_from_those_that_span_a_gap():
    past = backtest(
        door(10),
        *((0, "closed"), (10, "open"), (19, "closed")),  # Too short.
        *((30, "open"), (45, "closed")),
        *((60, "open"), (62, None), (80, "open"), (85, "closed")),
        *((100, "open"), (102, None), (200, "closed")),  # Nobody knows.
    )
    assert (past.firings, past.observed, past.seconds_seen / 60) == (2, 1, 3000 - 18 - 98)


@given(st.lists(st.floats(8.1, 12), max_size=40))
def test_a_reading_that_flutters_within_the_band_is_one_breach(flutter):
    freezer = Condition(device="it", field="temperature", check=Check.ABOVE, number=10, unit="°F")
    samples = [(0, 11), *((5 * at, value) for at, value in enumerate(flutter, 1))]
    assert backtest(freezer, *samples).firings == 1
    assert backtest(freezer, *samples, (500, 7), (510, 11)).firings == 2


@given(st.lists(st.sampled_from(["closed", None]), max_size=20))
def test_unknown_never_counts_as_true_or_as_fine(values):
    samples = [(50 * at, value) for at, value in enumerate(values)]
    assert backtest(door(1), *samples).firings == 0
    assert backtest(door(1), (0, "open"), (5, None)).watch_state.breached


@given(st.timezone_keys(allow_prefix=False), st.integers(0, 23), st.integers(3, 20))
def test_a_door_that_stays_open_breaches_once_and_within_its_hours_in_any_zone(zone, first, length):
    hours, locale = Hours(time(first), time((first + length) % 24)), Locale(zone=ZoneInfo(zone))
    condition = door(30, hours=hours)
    due = backtest(condition, (0, "open"), minutes=1, locale=locale).watch_state.due(
        condition, locale
    )
    assert hours.end_of(due.at - timedelta(minutes=30), locale) >= due.at
    assert backtest(condition, (0, "open"), minutes=9000, locale=locale).firings == 1


def test_nothing_recorded_counts_from_the_last_change_and_not_from_a_restatement():
    still = Condition(device="it", field="value", check=Check.UNCHANGED, lasts=3600)
    assert backtest(still, (0, 1), (50, 2), (100, 3), minutes=150).firings == 0
    assert backtest(still, (0, 1), (20, None), (30, 1), minutes=61).firings == 1


def test_a_percentage_at_the_end_of_its_scale_can_clear():
    ajar = Condition(device="it", field="position", check=Check.ABOVE, number=0, unit="%")
    assert backtest(ajar, (0, 50), (5, 0), (10, 50)).firings == 2
