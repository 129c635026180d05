"""Questions about the past, on ten million observations of 500 devices over two years.

The same house with a tenth of that history is measured beside it.
"""

import time
from collections.abc import Awaitable, Callable, Iterator
from datetime import UTC, datetime, timedelta
from functools import partial
from pathlib import Path

from dobby.channels.web.device.timeline import past_of
from dobby.channels.web.record.filters import ledger_filter
from dobby.readings.history import HistoryAnswers
from dobby.readings.history_request import AskHistory, HistoryKind, Subject
from dobby.readings.latest import View
from dobby.record import commands, folding, history, ledger, lines
from dobby.record.connections import Connection, Queries, connect, migrate, open_queries
from dobby.record.figures import figures_row_by_row
from dobby.record.private import PrivateServer
from dobby.understanding.english.words import words_of
from dobby.understanding.resolve.periods import Calendar
from dobby.values.periods import without
from evals.bench import in_scratch
from evals.houses import mansion, view_of

DEVICES, OBSERVATIONS, LINES, REPEATS = 500, 10_000_000, 100_000, 12
NOW = datetime(2026, 1, 15, 12, tzinfo=UTC)
DAYS = 730
CHATTY = ("house_power", "house_energy", "outside_temperature", "living_room_air")
STEADY = "leak_sensor"  # It never changes, and is only found again after each gap.
PERIODS = ("last night", "last week", "last month")

# In the order of time, as a house writes them, so that no device's rows lie together.
_OBSERVED = """
    INSERT INTO observed (at, device, field, number, word, unit, assumed, cause, command)
    SELECT at, device, field,
           CASE WHEN field = 'energy' THEN n / 100.0 WHEN one IS NULL THEN 40 + n * 7 % 31 END,
           CASE WHEN n % 2 = 0 THEN one ELSE other END, unit, false,
           CASE WHEN commanded THEN 'dobby' ELSE 'outside' END,
           CASE WHEN commanded THEN md5(device || n)::uuid END
    FROM series, generate_series(ceil(($2::int - shift) / step)::int,
                                 ceil(($3::int - shift) / step)::int - 1) n,
         LATERAL (SELECT $1::timestamptz + (shift + n * step) * interval '1 second' AS at,
                         acts AND n % 40 = 0 AS commanded) row
    ORDER BY at"""
_THE_REST = (
    """INSERT INTO intended
       SELECT command, at, at, 'alex', 'Alex', 'card', false, NULL, NULL, command, device,
              'turn_on', '{}' FROM observed WHERE command NOTNULL AND at BETWEEN $1 AND $2
       ON CONFLICT DO NOTHING""",
    """INSERT INTO outcomes (command, outcome, at, reason, observed_at)
       SELECT id, 'confirmed', at, '', at FROM intended WHERE at BETWEEN $1 AND $2""",
    "INSERT INTO runs (id, started, last_seen) VALUES (gen_random_uuid(), $1, $2)",
    # Each weekly restart leaves a gap for the house and one for each device.
    """INSERT INTO gaps SELECT gen_random_uuid(), device, at, at + interval '20 s', 'connecting'
       FROM generate_series($1::timestamptz, $2, '7 days') at,
            (SELECT device FROM series UNION SELECT NULL) devices""",
    # One device in ten drops out every day, and so does each chatty one.
    """INSERT INTO gaps SELECT gen_random_uuid(), device, at, at + interval '9 min', 'unavailable'
       FROM generate_series($1::timestamptz + interval '11 hours', $2, '1 day') at,
            (SELECT DISTINCT device FROM series WHERE step = 60 OR hashtext(device) % 10 = 0) it""",
    f"""INSERT INTO thread (key, at, kind, author, speaker, text, devices, commands, detail)
        SELECT gen_random_uuid(), $1::timestamptz + n * interval '{DAYS} days' / {LINES},
               'message', 'alex', 'Alex', CASE WHEN n = 1 THEN 'The plumber comes on Friday'
               ELSE 'Could you set the lamp in the living room to ' || n % 100 || ' percent?' END,
               '{{floor_lamp}}', '{{}}', '{{}}' FROM generate_series(1, {LINES}) n
        WHERE $1::timestamptz + n * interval '{DAYS} days' / {LINES} <= $2""",
)


def _series(view: View) -> Iterator[tuple[str, str, str | None, str | None, str, bool]]:
    """Each reported field, with the two words that it takes in turn unless it is a number."""
    for key, device in view.house.devices.items():
        for field in device.kind.fields:
            value, unit = view[key].state.get(field.name), view[key].units.get(field.name, "")
            acts = bool(device.kind.actions) and not field.measured
            if isinstance(value, str):
                others = (it for words in field.claims.values() for it in words if it != value)
                other = value if key == STEADY else next(others, "other")
                yield key, field.name, value, other, unit, acts
            elif value is not None:
                yield key, field.name, None, None, unit, acts


async def fill(connection: Connection, view: View, days: int) -> int:
    start = NOW - timedelta(days)
    await migrate(connection)
    await connection.execute(
        """CREATE TEMPORARY TABLE series (device text, field text, one text, other text, unit text,
                                          acts boolean, step float, shift float)"""
    )
    series, seconds = list(_series(view)), DAYS * 86400
    left = OBSERVATIONS - len(CHATTY) * seconds // 60
    usual = seconds * (len(series) - len(CHATTY) - 1) / left
    steps = {**dict.fromkeys(CHATTY, 60), STEADY: 7 * 86400}
    rows = [(*it, steps.get(it[0], usual), at / len(series) * 60) for at, it in enumerate(series)]
    await connection.copy_records_to_table("series", records=rows)
    for year in range(start.year, NOW.year + 1):
        await connection.execute(
            """SELECT make_observed_month($1, month) FROM generate_series(1, 12) month
               WHERE make_date($1, month, 1) BETWEEN $2::timestamptz - interval '1 month'
                 AND $3::timestamptz + interval '1 month'""",
            year,
            start,
            NOW,
        )
    for second in range(0, days * 86400, 86400):
        await connection.execute(_OBSERVED, start, second, second + 86400)
    for statement in _THE_REST:
        await connection.execute(statement, start, NOW)
    await connection.execute("ANALYZE")
    await folding.summarise(connection, NOW)  # As each night would have.
    await connection.execute("VACUUM ANALYZE")  # As autovacuum would have, over the years.
    return int(await connection.fetchval("SELECT count(*) FROM observed"))


def questions(view: View) -> dict[str, tuple[HistoryKind, tuple[Subject, ...]]]:
    lamp, power = (Subject("floor_lamp", claim="on"),), (Subject("house_power"),)
    devices = view.house.devices
    lights = tuple(Subject(key, claim="on") for key in devices if devices[key].type == "light")
    return {
        "Who turned a lamp on": (HistoryKind.WHO, lamp),
        "When a lamp changed": (HistoryKind.WHEN, (Subject("floor_lamp"),)),
        "When a dry sensor was wet": (HistoryKind.WHEN, (Subject(STEADY, claim="wet"),)),
        "How often a lamp came on": (HistoryKind.COUNT, lamp),
        "How long a lamp was on": (HistoryKind.DURATION, lamp),
        "How long the lights were on": (HistoryKind.DURATION, lights),
        "Lowest, one a minute": (HistoryKind.LOWEST, power),
        "Highest, one a minute": (HistoryKind.HIGHEST, power),
        "Mean, one a minute": (HistoryKind.MEAN, power),
        "Energy used, one a minute": (HistoryKind.USED, (Subject("house_energy"),)),
        "What happened to a lamp": (HistoryKind.HAPPENED, lamp),
        "What happened in the house": (HistoryKind.HAPPENED, tuple(map(Subject, devices))),
    }


async def timed(ask: Callable[[], Awaitable[object]]) -> str:
    """Run often enough for PostgreSQL to use a generic plan, as it may from the sixth run."""
    times = []
    for _ in range(REPEATS):
        began = time.perf_counter()
        await ask()
        times.append((time.perf_counter() - began) * 1000)
    return f"{sorted(times)[REPEATS // 2]:.0f} / {max(times):.0f}"


async def measure(queries: Queries, view: View) -> None:
    historian, calendar = HistoryAnswers(queries, view, NOW), Calendar(NOW, view.locale)
    periods = [None, *(calendar.period(words_of(it)) for it in PERIODS)]
    print(f"| p50 / worst ms | no period | {' | '.join(PERIODS)} |\n{'|---' * (len(periods) + 1)}|")
    for name, asked in questions(view).items():
        cells = [await timed(partial(historian.answer, AskHistory(*asked, it))) for it in periods]
        print(f"| {name} | {' | '.join(cells)} |")
    last_year = calendar.period(words_of("last year"))
    assert last_year
    year = AskHistory(HistoryKind.MEAN, (Subject("house_power"),), last_year)
    seen = without(last_year, await history.unobserved(queries, "house_power", last_year))
    search = partial(lines.before, queries, view.reader, None, 5)
    others: dict[str, Callable[[], Awaitable[object]]] = {
        "Thread search, common words": partial(search, "living room"),
        "Thread search, only in the oldest line": partial(search, "plumber"),
        "Thread search, common words and one in no line": partial(search, "the lamp broke"),
        "Mean of a whole year, one a minute": partial(historian.answer, year),
        "Its figures alone, from every reading": partial(
            figures_row_by_row, queries, "house_power", "draw", seen
        ),
        "The open commands, at a start": partial(commands.unfinished, queries, NOW),
        "The record's first page": partial(
            ledger.newest, queries, ledger_filter({}, view, NOW), 51
        ),
        "The record, where nothing matches": partial(
            ledger.newest, queries, ledger_filter({"outcome": "held"}, view, NOW), 51
        ),
        "A month's chart, one a minute": partial(
            past_of, queries, "house_power", view, NOW, "month", 0
        ),
        "A month's charts of a lamp": partial(
            past_of, queries, "floor_lamp", view, NOW, "month", 0
        ),
    }
    print("\n| | p50 / worst ms |\n|---|---|")
    for name, ask in others.items():
        print(f"| {name} | {await timed(ask)} |")


async def main(folder: Path) -> None:
    view = await view_of(mansion(DEVICES), folder)
    for days in (DAYS // 10, DAYS):
        async with PrivateServer(folder / f"postgres-{days}").in_use() as server:
            connection = await connect(server)
            try:
                print(f"\n{await fill(connection, view, days):,} observations in {days} days\n")
            finally:
                await connection.close()
            async with open_queries(server) as queries:
                await measure(queries, view)


if __name__ == "__main__":
    in_scratch(main)
