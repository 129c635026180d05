import asyncio
import itertools
import random
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import asyncpg
import pytest

from dobby.record import writer
from dobby.record.connections import OwnServer, RecordDown
from dobby.record.entries import Line, LineKind, Observation
from dobby.record.writer import Record
from dobby.values.clock import Clock
from dobby.values.failures import Failure
from dobby.wording import verbatim
from tests.rig.clock import SkippingClock
from tests.rig.house import eventually


def opened(database):
    return Record.open(OwnServer(database.url), Clock())


def sample(value, at):
    return Observation(device="meter", field="watts", at=at, value=value)


async def outage(record, database):
    database.cut(for_good=True)
    await eventually(lambda: record.trouble)


async def recovery(record, database):
    database.open = True
    await eventually(lambda: not record.trouble)


async def test_with_no_record_there_is_no_command_but_the_board_stays_live(rig):
    await rig.device("garage")
    await outage(rig.services.record, rig.database)
    status, body = await rig.try_tap("kitchen_light", "turn_on")
    assert (status, "PostgreSQL" in body["error"]) == (503, True)
    assert (await rig.send("POST", "/api/messages", {"text": "kitchen light on"}))[0] == 503
    assert (await rig.send("GET", "/healthz"))[1]["down"] == ["record"]
    await rig.world.change("binary_sensor.patio_door", is_on=True)
    await rig.reads("patio_door", contact="open")
    assert "Open" in await rig.get("/")

    await recovery(rig.services.record, rig.database)
    words = "SELECT word FROM observed WHERE device = 'patio_door' ORDER BY at"
    assert await rig.rows(words) == [("closed",), ("open",)]
    assert (rig.link.calls, await rig.thread()) == ([], [])
    await rig.ends(await rig.tap("kitchen_light", "turn_on"), "confirmed")


async def test_a_commit_whose_fate_is_unknown_sends_nothing_and_says_so(rig):
    rig.database.after_commit_of("Turning on the kitchen light", rig.database.cut)
    assert (await rig.send("POST", "/api/messages", {"text": "turn on the kitchen light"}))[
        0
    ] == 503
    await recovery(rig.services.record, rig.database)
    assert await eventually(lambda: rig.rows("SELECT outcome FROM outcomes")) == [("refused",)]
    assert (await rig.thread())[-1].startswith("Not sent: the record failed")
    assert rig.link.calls == []


async def test_a_repeat_that_is_cut_off_does_not_disown_the_first_attempt(rig):
    again = {"headers": {"Idempotency-Key": "once"}}
    await rig.world.change("lock.front_door", fault="silent")
    _, first = await rig.try_tap("front_door", "secure", **again)
    await rig.settle()
    rig.database.after_commit_of("front_door", rig.database.cut)
    assert (await rig.try_tap("front_door", "secure", **again))[0] == 503
    await recovery(rig.services.record, rig.database)
    await rig.world.change("lock.front_door", is_locked=True)
    await rig.ends(first["command"], "confirmed")
    assert not [it for it in await rig.thread() if "Not sent" in it]


async def test_an_outcome_whose_commit_was_not_acknowledged_is_written_once(rig):
    rig.database.after_commit_of("Confirmed", rig.database.cut)
    await rig.tap("kitchen_light", "turn_on")
    await eventually(lambda: rig.database.trap is None)
    await eventually(
        lambda: rig.services.record.trouble is None and not rig.services.record._backlog
    )
    assert await rig.sql.fetchval("SELECT count(*) FROM thread WHERE kind = 'outcome'") == 1


async def test_what_overflows_the_buffer_is_recorded_as_a_gap(database, sql, monkeypatch):
    monkeypatch.setattr(writer, "BACKLOG", 3)
    times = [datetime(2026, 1, 1, tzinfo=UTC) + timedelta(seconds=n) for n in range(10)]
    async with opened(database) as record:
        await outage(record, database)
        record.enqueue(Line(at=times[0], kind=LineKind.NOTICE, text=verbatim("never shed")))
        for number, at in enumerate(times):
            record.enqueue(sample(number, at))
        await recovery(record, database)
    assert [row[0] for row in await sql.fetch("SELECT number FROM observed ORDER BY at")] == [
        6,
        7,
        8,
        9,
    ]
    gap = await sql.fetchrow("SELECT device, started, ended, reason FROM gaps")
    assert tuple(gap) == ("meter", times[0], times[6], "record_down")
    assert await sql.fetchval("SELECT text FROM thread") == "never shed"


async def test_a_second_daemon_on_the_same_record_refuses(database):
    async with opened(database):
        with pytest.raises(Failure, match="Another Dobby"):
            await opened(database).__aenter__()


async def test_the_lock_is_taken_again_before_any_write(database, sql):
    async with opened(database) as record:
        await outage(record, database)
        await sql.execute("SELECT pg_advisory_lock($1)", writer._DAEMON)
        record.enqueue(sample(1, Clock().now()))
        database.open = True
        await eventually(lambda: "Another Dobby" in str(record.trouble))
        with pytest.raises(RecordDown):
            await record.commit(Line(at=Clock().now(), kind=LineKind.NOTICE, text=verbatim("no")))
        assert await sql.fetchval("SELECT count(*) FROM observed") == 0
        await sql.execute("SELECT pg_advisory_unlock_all()")
        await recovery(record, database)
        assert await sql.fetchval("SELECT count(*) FROM observed") == 1


async def test_observations_fall_into_months_by_utc(database, sql):
    new_year = datetime(2027, 1, 1, tzinfo=UTC)
    async with opened(database) as record:
        await record.commit(sample(1, new_year - timedelta(microseconds=1)), sample(2, new_year))
    tables = await sql.fetch("SELECT tableoid::regclass::text FROM observed ORDER BY at")
    assert [row[0] for row in tables] == ["observed_2026_12", "observed_2027_01"]


@pytest.mark.parametrize(
    "odd",
    [
        {"value": float("nan")},
        {"value": object()},
        {"field": random.Random(1).randbytes(9000).hex()},
    ],
    ids=["refused by PostgreSQL", "no row at all", "too long for its index"],
)
async def test_an_entry_that_can_never_be_written_stops_no_other(database, sql, odd):
    at = [Clock().now() + timedelta(seconds=it) for it in range(5)]
    async with opened(database) as record:
        record.enqueue(sample(0, at[0]))
        record.enqueue(sample(1, at[1]), replace(sample(2, at[2]), **odd), sample(3, at[3]))
        await record.flush()
        await record.commit(sample(4, at[4]))
    assert await sql.fetchval("SELECT array_agg(number ORDER BY at) FROM observed") == [0, 1, 3, 4]


@pytest.mark.parametrize("odd", ["\0", "\ud800"], ids=["NUL", "surrogate"])
async def test_text_that_postgresql_cannot_hold_is_mended_and_written(database, sql, odd):
    now = Clock().now()
    async with opened(database) as record:
        record.enqueue(sample(f"a{odd}", now))
        await record.commit(
            Line(at=now, kind=LineKind.NOTICE, text=verbatim(f"b{odd}"), detail={odd: [odd]})
        )
    assert await sql.fetchval("SELECT word FROM observed") == "a\ufffd"
    line = await sql.fetchrow("SELECT text, detail -> '\ufffd' ->> 0 FROM thread")
    assert tuple(line) == ("b\ufffd", "\ufffd")


@pytest.mark.parametrize("table", ["intended", "accepted", "observed", "outcomes"])
async def test_the_three_truths_and_their_outcomes_cannot_be_rewritten(rig, table):
    await rig.ends(await rig.tap("kitchen_light", "turn_on"), "confirmed")
    for statement in (f"UPDATE {table} SET at = now()", f"DELETE FROM {table}"):
        with pytest.raises(asyncpg.RaiseError, match="append-only"):
            await rig.sql.execute(statement)


async def test_a_record_from_a_newer_dobby_is_refused(database, sql):
    await sql.execute("INSERT INTO _pogo_migration VALUES ('x', '9999_later', now(), 'public')")
    with pytest.raises(Failure, match="newer Dobby"):
        await opened(database).__aenter__()


async def test_a_database_that_stops_answering_does_not_hang_a_command(rig, monkeypatch):
    monkeypatch.setattr(writer, "PATIENCE", 0.3)
    await rig.device("garage")
    async with rig.sql.transaction():
        await rig.sql.execute("LOCK TABLE intended")
        status, _ = await asyncio.wait_for(rig.try_tap("kitchen_light", "turn_on"), 20)
    assert (status, rig.link.calls) == (503, [])


async def test_samples_are_written_together_and_a_flush_ends_in_a_flood(database, sql):
    now = datetime(2026, 1, 1, tzinfo=UTC)
    times = (now + timedelta(seconds=n) for n in itertools.count())

    def sample():
        return Observation(device="meter", field="draw", at=next(times), value=1, can_wait=True)

    async def flood():
        while True:
            record.enqueue(sample())
            await asyncio.sleep(0)

    async with opened(database) as record:
        for _ in range(5):
            record.enqueue(sample())
            await asyncio.sleep(0.01)
        await record.flush()
        assert await sql.fetchval("SELECT count(DISTINCT xmin::text) FROM observed") <= 2
        flooding = asyncio.create_task(flood())
        await asyncio.sleep(0)
        await record.flush()
        flooding.cancel()
        assert await sql.fetchval("SELECT count(*) FROM observed") > 5


async def skip_to_the_writers_next_sleep(clock, seconds):
    asleep = set(await eventually(lambda: clock.alarms))
    clock.skip(seconds)
    await eventually(lambda: clock.alarms - asleep)


async def test_what_can_wait_shares_the_commit_of_the_minutes_stamp(database, sql):
    async with Record.open(OwnServer(database.url), clock := SkippingClock()) as record:
        for number in range(3):
            assert await sql.fetchval("SELECT count(*) FROM observed") == 0
            record.enqueue(replace(sample(number, clock.now()), can_wait=True))
            await skip_to_the_writers_next_sleep(clock, 21)
        together = "SELECT count(*) FROM observed o JOIN runs r ON o.xmin = r.xmin"
        assert await sql.fetchval(together) == 3


async def test_a_crash_loses_no_waiting_reading_outside_a_gap(database, sql, monkeypatch):
    monkeypatch.setattr(writer, "_BATCH", 7)
    dice, clock, times = random.Random(1), SkippingClock(), []
    async with Record.open(OwnServer(database.url), clock) as record:
        for _ in range(20):
            for _ in range(dice.choice([1, 1, 2, 20])):
                times.append(clock.now() + timedelta(microseconds=len(times)))
                record.enqueue(replace(sample(1, times[-1]), can_wait=True))
            await skip_to_the_writers_next_sleep(clock, dice.uniform(5, 25))
            # What a crash at this instant would leave.
            kept, stamp = await sql.fetchrow(
                "SELECT ARRAY(SELECT at FROM observed), last_seen FROM runs"
            )
            assert {at for at in times if at < stamp} <= set(kept)
        times.append(clock.now())
        record.enqueue(replace(sample(1, times[-1]), can_wait=True))
        await outage(record, database)
    database.open = True
    async with Record.open(OwnServer(database.url), clock) as record:
        lost = set(times) - {row["at"] for row in await sql.fetch("SELECT at FROM observed")}
        assert times[0] < record.away.start <= min(lost) <= max(lost) <= record.away.end


async def test_an_observation_that_is_written_again_is_kept_once(database, sql, caplog):
    async with opened(database) as record:
        first = sample(1, Clock().now())
        await record.commit(first)
        record.enqueue(first, sample(2, first.at + timedelta(seconds=1)))
        await record.flush()
    assert await sql.fetchval("SELECT array_agg(number ORDER BY at) FROM observed") == [1, 2]
    assert "dropped" not in caplog.text


async def test_a_door_is_written_without_waiting_for_the_stamp(rig):
    await rig.settle()
    await rig.world.change("binary_sensor.patio_door", is_on=True)
    opened = "SELECT xmin::text FROM observed WHERE device = 'patio_door' AND word = 'open'"
    commit = await eventually(lambda: rig.sql.fetchval(opened))
    assert commit != await rig.sql.fetchval("SELECT xmin::text FROM runs")
