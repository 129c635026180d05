import asyncio
import json
import random
from dataclasses import asdict
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from dobby.record import backups, folding, history
from dobby.record.connections import OwnServer, connect, open_queries
from dobby.record.figures import figures_over, figures_row_by_row
from dobby.values.periods import Period, without
from tests.rig.house import eventually

START = datetime(2020, 2, 26, tzinfo=UTC)  # The days cross a partition's edge.
DAYS, DAY = 7, 1440
UNITS = [["W"], ["W"], ["W"], ["W", "kW"], ["°C", "°F"], ["W", "%"]]


def minute(number):
    return START + timedelta(minutes=number)


async def observe(sql, device, rows):
    """Each row is a minute, a number and a unit."""
    for month in (2, 3):
        await sql.execute("SELECT make_observed_month(2020, $1)", month)
    await sql.execute(
        """INSERT INTO observed (at, number, unit, device, field, cause, assumed)
           SELECT *, $4, 'it', 'outside', false
           FROM unnest($1::timestamptz[], $2::float8[], $3::text[]) ON CONFLICT DO NOTHING""",
        *zip(*((minute(at), number, unit) for at, number, unit in rows), strict=True),
        device,
    )


async def lose_sight(sql, device, start, end):
    gap = "INSERT INTO gaps VALUES (gen_random_uuid(), $1, $2, $3, 'unavailable')"
    await sql.execute(gap, device, minute(start), minute(end))


async def reuse(sql, device, at):
    await sql.execute(
        "INSERT INTO pins VALUES ($1, $2) ON CONFLICT (name) DO UPDATE SET value = $2",
        f"device:{device}",
        json.dumps({"since": minute(at).isoformat()}),
    )
    await lose_sight(sql, device, at, at)


async def steady_meter(sql):
    await observe(sql, "meter", [(at, 10, "W") for at in range(0, DAYS * DAY, 5)])
    await lose_sight(sql, "meter", 0, 0)


async def mean(queries):
    return (await figures_over(queries, "meter", "it", [Period(START, minute(5000))])).mean


@pytest.fixture
def server(database):
    return OwnServer(database.url)


@pytest.fixture
async def queries(server):
    async with open_queries(server) as queries:
        yield queries


def some_time(dice):
    midnight = dice.randrange(DAYS + 1) * DAY
    return dice.choice([midnight, midnight + dice.uniform(-9, 9), dice.uniform(0, DAYS * DAY)])


def some_readings(dice, units):
    times = {some_time(dice) for _ in range(20)}
    for day in dice.sample(range(DAYS), DAYS - 1):
        times |= {day * DAY + it for it in dice.sample(range(DAY), dice.choice([9, 300, 300]))}
    change = some_time(dice)
    for at in sorted(times):
        (number,) = dice.choices([at, dice.uniform(-50, 9000), None], [30, 10, 1])
        yield at, number, units[-1] if at > change else units[0]


async def agree(queries, dice, device):
    zone = dice.choice([UTC, ZoneInfo("Asia/Kolkata")])
    for ends in ([-DAY, (DAYS + 1) * DAY], *([some_time(dice), some_time(dice)] for _ in range(2))):
        period = Period(*(minute(it).astimezone(zone) for it in sorted(ends)))
        seen = without(period, await history.unobserved(queries, device, period))
        plain = await figures_row_by_row(queries, device, "it", seen)
        quick = await figures_over(queries, device, "it", seen)
        assert (quick is None) == (plain is None)
        for name, wanted in asdict(plain).items() if plain else ():
            is_a_sum = name in ("mean", "rise", "net", "seconds")  # Added up in another order.
            assert getattr(quick, name) == (pytest.approx(wanted, rel=1e-9) if is_a_sum else wanted)


@pytest.mark.parametrize("seed", range(4))
async def test_summaries_never_change_an_answer(server, queries, sql, seed):
    dice = random.Random(seed)

    for device, units in enumerate(UNITS):
        await observe(sql, str(device), some_readings(dice, units))
        await lose_sight(sql, str(device), 0, 0)

    for night in sorted([*dice.sample(range(1, 8), 2), *dice.sample(range(31, 39), 2)]):
        for device in map(str, range(len(UNITS))):
            start = some_time(dice)
            await lose_sight(sql, dice.choice([device, None]), start, start + dice.uniform(0, 90))
        await folding.fold(server, minute(night * DAY + 180))
        for device in range(len(UNITS)):
            await agree(queries, dice, str(device))
        for device, units in dice.sample(list(enumerate(UNITS)), 3):
            match dice.choice(["a late reading", "a late gap", "a new holder"]):
                case "a late reading":
                    await observe(sql, str(device), [(some_time(dice), 20_000 + night, units[0])])
                case "a late gap":
                    await lose_sight(sql, str(device), start := some_time(dice), start + 30)
                case "a new holder":
                    await reuse(sql, str(device), some_time(dice) / 2)
            await agree(queries, dice, str(device))
    assert await sql.fetchval("SELECT count(*) FROM summaries") > 20
    assert await sql.fetchval("SELECT count(*) FROM folded") > 20


@pytest.mark.parametrize("night", [8, 40], ids=["whole", "folded"])
async def test_a_past_day_is_read_from_its_summary(server, queries, sql, night):
    await steady_meter(sql)
    for each in (8, night):
        await folding.fold(server, minute(each * DAY))
    await sql.execute("UPDATE summaries SET total = 2 * total")
    assert await mean(queries) == pytest.approx(10 + 10 * 3 * DAY / 5000)


async def test_a_reading_at_midnight_counts_to_the_rise_of_a_summarised_day(server, queries, sql):
    await observe(sql, "meter", [(at + 1, 10, "W") for at in range(0, 3 * DAY, 5)])
    await lose_sight(sql, "meter", 0, 0)
    await folding.fold(server, minute(DAY + 180))
    await observe(sql, "meter", [(DAY, 10.5, "W")])
    found = await figures_over(queries, "meter", "it", [Period(START, minute(2 * DAY))])
    assert found.rise == 0.5


async def test_a_write_that_is_under_way_is_not_left_out(server, queries, sql):
    await steady_meter(sql)
    writer = await connect(server)
    async with writer.transaction():
        await observe(writer, "meter", [(101, 5010, "W")])
        night = asyncio.create_task(folding.fold(server, minute(8 * DAY)))
        await eventually(lambda: sql.fetchval("SELECT true FROM pg_locks WHERE NOT granted"))
    await night
    await writer.close()
    assert await mean(queries) == pytest.approx(14)


async def test_summaries_come_back_from_a_nightly_backup(server, queries, sql, tmp_path):
    await steady_meter(sql)
    await folding.fold(server, minute(8 * DAY))
    stored = await sql.fetch("SELECT * FROM summaries ORDER BY since")
    await backups.make(server, tmp_path / "none", tmp_path / "backup.zip", is_small=True)
    await sql.execute("DROP SCHEMA public CASCADE; CREATE SCHEMA public")
    await backups.load(server, backups.read(tmp_path / "backup.zip"))
    assert await sql.fetch("SELECT * FROM summaries ORDER BY since") == stored != []
    assert await mean(queries) == 10
    await observe(sql, "meter", [(101, 5010, "W")])
    assert await mean(queries) == pytest.approx(14)
