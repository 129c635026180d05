"""What a running total counted, from samples such as real meters give."""

from datetime import UTC, datetime, timedelta

import pytest

from dobby.readings.meter_totals import counted
from dobby.record.meters import Total
from dobby.values.locale import Locale
from dobby.values.periods import Period

MIDNIGHT = datetime(2026, 3, 2, tzinfo=UTC)


def hour(number):
    return MIDNIGHT + timedelta(hours=number)


def hours(*pairs):
    return tuple(Period(hour(start), hour(end)) for start, end in pairs)


def count(samples, gaps=(), until=48, **options):
    totals = [Total(hour(at), kwh) for at, kwh in samples.items()]
    return counted(totals, *hours((0, until)), hours(*gaps), Locale(), **options)


@pytest.mark.parametrize(
    ("samples", "kwh"),
    [
        pytest.param({-1: 100, 5: 103, 40: 110}, 10, id="steady"),
        pytest.param({-1: 9, 0.01: 0, 23: 12, 24: 0, 25: 0.4, 47: 7}, 19, id="daily reset"),
        pytest.param({-1: 50, 5: 52, 6: 0.1, 9: 3}, 5, id="power cut"),
        pytest.param({-1: 9000, 5: 9002, 5.1: 0, 5.2: 9002.5, 9: 9003}, 3, id="glitch"),
        pytest.param({-1: 40, 18: 46, 20: 0, 31: 46.1, 40: 50}, 10, id="zero all night"),
        pytest.param({-9: 60, -4: 0, 7: 60.5, 12: 64}, 4, id="opens in a glitch"),
        pytest.param({-1: 60, 7: 62, 20: 0}, 2, id="ends in a glitch"),
        pytest.param({-1: 60, 1: 65535, 1.1: 61, 2: 62}, 2, id="spike"),
        pytest.param({-1: 60, 1: 60.5, 1.1: 60.49, 1.2: 60.5, 2: 61}, 1, id="jitter"),
    ],
)
def test_resets_and_glitches_neither_add_nor_lose_energy(samples, kwh):
    found = count(samples)
    assert (found.forward, found.backward, found.unobserved) == (pytest.approx(kwh), 0, ())


def test_a_replaced_meter_counts_nothing_for_its_leap_and_says_so():
    found = count({-1: 10, 4: 12, 5: 7000, 9: 7001})
    assert (found.forward, found.unobserved) == (3, hours((4, 5)))


@pytest.mark.parametrize("is_net", [True, None])
def test_a_net_total_falls_as_the_house_exports(is_net):
    found = count({-1: 3, 8: 5, 10: 3.5, 12: -1, 20: 2}, is_net=is_net)
    assert (found.forward, found.backward) == (5, 6)


@pytest.mark.parametrize(
    ("samples", "gap", "kwh", "missed"),
    [
        pytest.param({-1: 10, 9: 14, 12: 15}, (3, 9), 5, [], id="it counted meanwhile"),
        pytest.param({-30: 10, 9: 40, 12: 41}, (0, 9), 1, [(0, 9)], id="at the start"),
        pytest.param({-1: 10, 12: 11}, (20, 48), 1, [(20, 48)], id="at the end"),
        pytest.param({-1: 10, 2: 12, 9: 1}, (3, 9), 3, [(3, 9)], id="reset meanwhile"),
        pytest.param({-1: 9, 0.1: 0, 9: 2, 40: 5}, (10, 40), 5, [(10, 40)], id="hidden reset"),
    ],
)
def test_a_gap_is_said_unless_the_total_makes_it_good(samples, gap, kwh, missed):
    found = count(samples, [gap])
    assert (found.forward, found.unobserved) == (kwh, hours(*missed))


def test_time_before_the_first_reading_is_never_counted_as_zero():
    assert count({30: 500, 40: 502}).unobserved == hours((0, 30))
    assert count({}) is None
    assert count({-5: 10, -1: None}) is None
