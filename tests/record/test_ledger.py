import random
from datetime import UTC, datetime, timedelta

import pytest

from dobby.record import ledger
from dobby.record.connections import OwnServer, open_queries
from dobby.values.periods import Period

START = datetime(2020, 1, 1, tzinfo=UTC)
DEVICES = ("a", "B", "a_b", "é")


@pytest.mark.parametrize("size", [1, 7, 1000])
async def test_paging_skips_and_repeats_nothing_however_many_share_an_instant(sql, database, size):
    chance = random.Random(size)
    times = [START + timedelta(days=chance.choice([0, 1, 2, 45]), seconds=it) for it in range(12)]
    pairs = chance.sample([(at, device) for at in times for device in DEVICES], 30)
    await sql.execute("SELECT make_observed_month(2020, it) FROM generate_series(1, 2) it")
    await sql.execute(
        "INSERT INTO runs (id, started, last_seen) VALUES (gen_random_uuid(), $1, $1)", START
    )
    for statement in (
        """INSERT INTO observed (at, device, field, word, unit, cause, assumed)
           SELECT $1, $2, unnest('{one, other}'::text[]), 'on', '', 'outside', false""",
        """INSERT INTO intended VALUES (gen_random_uuid(), $1, $1, 'alex', 'Alex', 'card', false,
                                        NULL, NULL, gen_random_uuid(), $2, 'turn_on', '{}')""",
        "INSERT INTO gaps VALUES (gen_random_uuid(), $2, $1, NULL, 'unavailable')",
    ):
        await sql.executemany(statement, pairs)
    sieve = ledger.LedgerFilter(
        period=Period(START, START + timedelta(days=900)),
        commands_of=DEVICES,
        changes_of=[(it, field) for it in DEVICES for field in ("one", "other")],
        gaps_of=DEVICES,
    )
    async with open_queries(OwnServer(database.url)) as queries:
        found = [it async for page in ledger.pages(queries, sieve, size) for it in page]
        assert await ledger.newest(queries, sieve, 5, found[9].place) == found[10:15]
    assert [it.place.at for it in found] == sorted((it.place.at for it in found), reverse=True)
    for shape in (ledger.LedgerCommand, ledger.LedgerChange, ledger.LedgerGap):
        own = [it for it in found if isinstance(it, shape)]
        each = [
            (it.place.at, key) for it in own for key in getattr(it, "devices", None) or [it.device]
        ]
        assert sorted(each) == sorted(pairs)
    assert all(len(it.state) == 2 for it in found if isinstance(it, ledger.LedgerChange))
