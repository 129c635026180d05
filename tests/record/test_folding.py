import random
from dataclasses import astuple
from datetime import UTC, datetime, timedelta

import asyncpg
import pytest

from dobby.host.folders import DataFolder
from dobby.readings.history import HistoryAnswers
from dobby.readings.history_request import AskHistory, HistoryKind, Subject
from dobby.record import folding, history
from dobby.record.connections import OwnServer
from dobby.record.figures import figures_over
from dobby.record.series import sketch
from dobby.values.periods import Period, without
from tests.rig.house import eventually

START = datetime(2020, 1, 31, 20, tzinfo=UTC)  # The samples cross a partition's edge.
LATER = START + timedelta(days=32)


def minute(number):
    return START + timedelta(minutes=number)


async def store(sql, device, samples, start=START, **special):
    """`special` gives a column's value by minute, where it is not the usual one."""
    for at in (start, start + timedelta(1)):
        await sql.execute("SELECT make_observed_month($1, $2)", at.year, at.month)
    usual = {"field": "it", "unit": "W", "cause": "outside", "origin": None, "command": None}
    await sql.executemany(
        f"""INSERT INTO observed (at, device, number, assumed, {", ".join(usual)})
            VALUES ($1, $2, $3, false, $4, $5, $6, $7, $8)""",
        [
            (
                start + timedelta(minutes=at),
                device,
                number,
                *(special.get(name, {}).get(at, it) for name, it in usual.items()),
            )
            for at, number in samples.items()
        ],
    )
    await sql.execute(
        "INSERT INTO gaps VALUES (gen_random_uuid(), $1, $2, $2, 'connecting')", device, start
    )


async def fold(rig, now=LATER):
    await folding.fold(OwnServer(rig.database.url), now)


async def left(rig, device):
    rows = await rig.rows("SELECT at FROM observed WHERE device = $1 ORDER BY at", device)
    return [(at - START).total_seconds() // 60 for (at,) in rows]


async def test_whole_hours_give_the_same_answers_once_they_are_folded(rig):
    queries, dice, asked = rig.services.record.queries, random.Random(1), []
    for device in map(str, range(12)):
        times = sorted({0, 600, *dice.sample(range(600), dice.choice([40, 150, 400]))})
        lost, found = times[20] + 0.5, times[21]
        samples = {at: dice.choice([at, at, dice.randrange(600)]) for at in times}
        samples[times[30]] = None
        await store(rig.sql, device, samples, cause={found: "found"})
        await rig.sql.execute(
            "INSERT INTO gaps VALUES (gen_random_uuid(), $1, $2, $3, 'unavailable')",
            *(device, minute(lost), minute(found)),
        )
        asked.append(
            (device, Period(minute(60 * dice.randrange(3)), minute(60 * dice.randrange(6, 11))))
        )

    async def answers():
        for device, period in asked:
            blind = await history.unobserved(queries, device, period)
            seen = without(period, blind)
            drawn = await sketch(queries, device, "it", period, seen, "W")
            numbers = [it for _, it in drawn if it is not None]
            yield (
                *astuple(await figures_over(queries, device, "it", seen))[:4],
                min(numbers),
                max(numbers),
            )

    before, rows = [it async for it in answers()], await rig.rows("SELECT count(*) FROM observed")
    await fold(rig)
    assert [it async for it in answers()] == [pytest.approx(it) for it in before]
    ((kept, samples),) = await rig.rows(
        "SELECT (SELECT count(*) FROM observed), sum(samples) FROM folded"
    )
    assert [(kept + samples,)] == rows
    assert samples > 500


async def test_what_somebody_did_or_an_outcome_cites_is_never_folded(rig):
    command = await rig.tap("kitchen_light", "turn_on")
    await rig.ends(command, "confirmed")
    await rig.sql.execute(
        """INSERT INTO outcomes (command, outcome, at, reason, observed_at)
           VALUES ($1, 'not_known', $2, '', $2)""",
        command,
        minute(9.5),
    )
    await store(
        rig.sql,
        "kitchen_light",
        {at: at for at in range(70)},
        command={20: command},
        origin={30: "user:1", 35: "automation"},
        cause={40: "found"},
        unit=dict.fromkeys(range(50, 70), "kW"),
    )
    await fold(rig)
    assert (await left(rig, "kitchen_light"))[:10] == [9, 19, 20, 29, 30, 39, 40, 49, 59, 69]


async def test_a_quiet_reading_and_the_last_30_days_stay_whole(rig):
    await store(rig.sql, "quiet", {at: at for at in range(0, 120, 10)})
    await store(rig.sql, "busy", {at: at for at in range(180, 300)})  # Midnight is at 240.
    await fold(rig, minute(299) + folding.KEPT_WHOLE)
    assert (len(await left(rig, "quiet")), await left(rig, "busy")) == (12, [*range(239, 300)])
    await fold(rig, LATER + timedelta(days=900))  # A clock that is far ahead, and then put right.
    await store(rig.sql, "next", {at: at for at in range(60)}, START + timedelta(1))
    for _ in range(2):
        await fold(rig)
    assert (await left(rig, "busy"), await left(rig, "next")) == ([239, 299], [1499])


async def test_only_folding_takes_an_observation_away_and_it_frees_the_disk(rig):
    await store(rig.sql, "meter", {at / 50: at for at in range(12_000)})
    for change in ("DELETE FROM observed", "UPDATE observed SET number = 1"):
        with pytest.raises(asyncpg.RaiseError, match="append-only"):
            await rig.sql.execute(change)
    await fold(rig)
    assert await rig.sql.fetchval("SELECT pg_total_relation_size('observed_2020_01')") < 50_000


async def test_a_month_is_rewritten_only_once_it_is_all_folded(rig):
    await store(rig.sql, "meter", {at / 50: at for at in range(12_000)}, START - timedelta(9))
    state = "SELECT relfilenode, reloptions FROM pg_class WHERE relname = 'observed_2020_01'"
    file, _ = await rig.sql.fetchrow(state)
    await fold(rig, START + folding.KEPT_WHOLE)
    assert len(await left(rig, "meter")) == 4
    assert tuple(await rig.sql.fetchrow(state)) == (file, ["autovacuum_enabled=off"])
    await fold(rig)
    rewritten, options = await rig.sql.fetchrow(state)
    assert (rewritten != file, options) == (True, None)


async def test_the_night_folds_and_an_answer_says_when_it_is_rough(idle, tmp_path):
    rig = await idle.start(data=DataFolder(tmp_path))
    day = rig.services.readings.locale.at(rig.clock.now().date() - timedelta(40)).astimezone(UTC)
    samples = {at: 40 + at % 20 for at in range(24 * 60)}
    await store(
        rig.sql,
        "outside",
        samples,
        day,
        field=dict.fromkeys(samples, "temperature"),
        unit=dict.fromkeys(samples, "°F"),
    )
    await rig.advance(901)
    await eventually(lambda: rig.sql.fetchval("SELECT count(*) = 24 FROM folded"))
    part = Period(day + timedelta(minutes=10), day + timedelta(hours=3))
    view = rig.services.readings.view("alex")
    historian = HistoryAnswers(rig.services.record.queries, view, rig.clock.now())
    await rig.sql.execute("DELETE FROM gaps WHERE started > $1", day)
    said = await historian.answer(AskHistory(HistoryKind.HIGHEST, (Subject("outside"),), part))
    assert "was highest at 59°F, going by whole hours" in str(said)
    for asks in (HistoryKind.HAPPENED, HistoryKind.COUNT, HistoryKind.WHEN):
        short = Period(part.start, part.start + timedelta(minutes=20))
        said = await historian.answer(AskHistory(asks, (Subject("outside"),), short))
        assert "too many to be kept one by one" in str(said)


async def test_a_new_month_does_not_wait_for_a_backup(rig):
    other = await asyncpg.connect(rig.database.url)
    async with other.transaction():
        await other.execute("SELECT FROM observed")
        await rig.sql.execute("SELECT make_observed_month(2031, 5)", timeout=5)
    await other.close()
    await store(rig.sql, "late", {0: 1}, datetime(2031, 5, 2, tzinfo=UTC))
    with pytest.raises(asyncpg.RaiseError, match="append-only"):
        await rig.sql.execute("DELETE FROM observed_2031_05")
