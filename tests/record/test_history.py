"""The history queries, against the same sums done minute by minute."""

import random
from datetime import UTC, datetime, timedelta
from itertools import pairwise
from statistics import mean

import pytest

from dobby.record import history
from dobby.record.figures import figures_over
from dobby.values.periods import Period, without

START = datetime(2020, 1, 31, 22, tzinfo=UTC)  # The samples cross a partition's edge.


def minute(number):
    return START + timedelta(minutes=number)


async def store(sql, device, samples, gaps):
    for month in (1, 2):
        await sql.execute("SELECT make_observed_month(2020, $1)", month)
    await sql.executemany(
        """INSERT INTO observed (at, device, field, number, word, unit, cause, assumed)
           VALUES ($1, $2, 'it', $3, $4, '', 'outside', false)""",
        [(minute(at), device, n, "open" if n > 5 else "closed") for at, n in samples.items()],
    )
    await sql.executemany(
        "INSERT INTO gaps VALUES (gen_random_uuid(), $1, $2, $3, 'unavailable')",
        [(device, minute(start), minute(end)) for start, end in [(-1, 0), *gaps]],
    )


async def test_a_tally_counts_only_the_time_that_was_observed(rig):
    queries = rig.services.record.queries
    for seed in range(20):
        dice, device = random.Random(seed), f"d{seed}"
        samples = {at: dice.randrange(10) for at in [0, *sorted(dice.sample(range(1, 240), 30))]}
        gaps = [(at, at + dice.randrange(1, 20)) for at in dice.sample(range(240), 3)]
        first, last = dice.randrange(1, 60), dice.randrange(180, 260)
        await store(rig.sql, device, samples, gaps)
        seen = [
            samples[max(it for it in samples if it <= at)]
            for at in range(first, last)
            if not any(start <= at < end for start, end in gaps)
        ]
        openings = sum(
            first <= at < last and before <= 5 < after
            for (_, before), (at, after) in pairwise(samples.items())
        )

        period = Period(minute(first), minute(last))
        blind = await history.unobserved(queries, device, period)
        found = await history.tally(queries, device, "it", period, ["open"], blind)
        assert sum(gap.seconds for gap in blind) == (last - first - len(seen)) * 60
        figures = await figures_over(queries, device, "it", without(period, blind))
        assert (figures.low, figures.high, found.times) == (min(seen), max(seen), openings)
        assert figures.mean == pytest.approx(mean(seen))
        assert found.seconds == 60 * sum(it > 5 for it in seen)


async def test_a_meter_that_starts_again_loses_nothing(rig):
    await store(rig.sql, "meter", {0: 100, 10: 103, 20: 1, 30: 5}, [])
    period = Period(minute(5), minute(60))
    found = await figures_over(rig.services.record.queries, "meter", "it", [period])
    assert found.rise == 8


async def test_the_last_change_is_when_it_began_and_not_when_it_was_restated(rig):
    await store(rig.sql, "door", {0: 1, 10: 7, 20: 8, 30: 2}, [])
    found = await history.last_change(
        rig.services.record.queries, "door", "it", ["open"], minute(99)
    )
    assert found.at == minute(10)
