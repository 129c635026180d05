"""The warming rate that is learned from a room's record."""

from datetime import UTC, datetime, timedelta

import pytest

from dobby.schedules.warming import WarmingRate, warming_rate
from dobby.values.units import Scale

START = datetime(2027, 1, 1, tzinfo=UTC)


def mornings(minutes_a_degree, way=1):
    """Each day the setpoint goes four degrees past the room, which follows it."""
    room, setpoint = [], []
    for day, minutes in enumerate(minutes_a_degree):
        night, morning = START + timedelta(day), START + timedelta(day, hours=6)
        setpoint += [(night, 66 - way), (morning, 66 + 4 * way)]
        room += [
            (night, 66),
            *((morning + timedelta(minutes=minutes * it), 66 + it * way) for it in range(1, 5)),
        ]
    return room, [setpoint]


@pytest.mark.parametrize("way", [1, -1])
def test_the_rate_is_the_median_run_in_that_direction_only(way):
    history = mornings([15, 20, 60], way)
    assert warming_rate(*history, way, Scale.F) == WarmingRate(3, 3)
    assert warming_rate(*history, -way, Scale.F) == WarmingRate(2, 0)


def test_two_runs_are_too_few():
    assert warming_rate(*mornings([15, 15]), 1, Scale.C) == WarmingRate(1, 0)


def test_warming_that_nobody_saw_is_no_run():
    room, setpoints = mornings([15, 15, 15])
    room[-4] = (room[-4][0], None)
    assert warming_rate(room, setpoints, 1, Scale.F).runs == 0


def test_no_lead_is_longer_than_four_hours():
    assert (WarmingRate(3, 3).lead(-4), WarmingRate(1, 3).lead(9)) == (
        timedelta(minutes=80),
        timedelta(hours=4),
    )
