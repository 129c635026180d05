"""Checks the record against Home Assistant's own log and against what Dobby answered.

Each check gives how many things it looked at, and those that were wrong.
"""

import json
import time
from collections import Counter
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from functools import cached_property
from itertools import groupby
from typing import Any, TypeAlias

from dobby.record.connections import Queries
from evals.drill.relay import METER
from evals.drill.testbed import Testbed
from evals.drill.traffic import Traffic

Finding: TypeAlias = tuple[int, list[str]]
_STILL_OPEN = "SELECT FROM gaps WHERE ended IS NULL"
_NEAR = 10  # Seconds. One end of a hole's own gap is as near as this.
_SLACK = 0.5  # Seconds, for a report on its way as a gap begins or ends.
_BORROWED = 1.5  # Seconds by which a time may be out, if it came from Home Assistant's Date header.


@dataclass
class Audit:
    """Checks the record against Home Assistant's log of calls and against Dobby's answers."""

    testbed: Testbed
    traffic: Traffic
    queries: Queries

    async def findings(self) -> dict[str, Finding]:
        return {
            "No write is sent twice, or without its acceptance": await self._writes(),
            "No acknowledged message or tap is lost": await self._acknowledged(),
            "No command lacks an outcome, or its line": await self._outcomes(),
            "No confirmation lacks its observation": await self._confirmations(),
            "Every reading is recorded, or lies in a gap": await self._gaps(),
            "Every schedule is accounted for, once": await self._schedules(),
            "Every breach that was recorded is told, once": await self._breaches(),
            "A boot with the wrong date dates nothing wrongly": await self._dates(),
            **{
                check: (len(seen), [it for it in seen if it])
                for check, seen in sorted(self.testbed.seen.items())
            },
        }

    @cached_property
    def _diary(self) -> list[dict[str, Any]]:
        return [json.loads(it) for it in (self.testbed.folder / "diary").read_text().splitlines()]

    @cached_property
    def _calls(self) -> Counter[tuple[str, int]]:
        sent = (it["service_data"] for it in self._diary if it.get("domain") == "light")
        return Counter(("".join(it["entity_id"]), it["brightness_pct"]) for it in sent)

    async def _writes(self) -> Finding:
        rows = await self.queries.rows(
            """SELECT call ->> 'entity', (call #>> '{data,brightness_pct}')::int FROM accepted a
               WHERE NOT EXISTS (SELECT FROM outcomes
                                 WHERE command = a.command AND outcome = 'refused')"""
        )
        cleared = {(it[0], it[1]) for it in rows}
        return self._calls.total(), [
            f"{call} was sent {times} times{'' if call in cleared else ', though not cleared'}"
            for call, times in self._calls.items()
            if times > 1 or call not in cleared
        ]

    async def _acknowledged(self) -> Finding:
        rows = await self.queries.rows("SELECT kind, text FROM thread")
        lines, messages = Counter((it[0], it[1]) for it in rows), self.traffic.messages
        accepted = {it[0] for it in await self.queries.rows("SELECT command::text FROM accepted")}
        return len(messages) + len(self.traffic.taps), [
            *(
                f"“{text}” is there {lines['message', text]} times, or lacks its reply"
                for text, reply in messages.items()
                if lines["message", text] != 1 or not lines["reply", reply]
            ),
            *(f"the tap {it} is not there" for it in self.traffic.taps if it not in accepted),
        ]

    async def _outcomes(self) -> Finding:
        rows = await self.queries.rows(
            """SELECT id, bool_or(outcome IS NOT NULL) AND bool_or(is_told OR outcome = 'refused')
               FROM intended LEFT JOIN outcomes ON command = id
               LEFT JOIN (SELECT DISTINCT unnest(commands) AS id, true AS is_told FROM thread
                          WHERE kind = 'outcome') told USING (id) GROUP BY id"""
        )
        return len(rows), [f"the command {it[0]} never ended in sight" for it in rows if not it[1]]

    async def _confirmations(self) -> Finding:
        rows = await self.queries.rows(
            """SELECT call ->> 'entity', (call #>> '{data,brightness_pct}')::int, (
                   SELECT number FROM observed
                   WHERE device = i.device AND field = 'brightness' AND at <= o.observed_at
                   ORDER BY at DESC LIMIT 1)
               FROM outcomes o JOIN accepted USING (command) JOIN intended i ON id = command
               WHERE outcome = 'confirmed'"""
        )
        shown = {
            (it["entity"], round(it["brightness"] / 2.55))
            for it in self._diary
            if it.get("brightness")
        }
        return len(rows), [
            f"{entity} was confirmed at {asked}, citing {seen}"
            for entity, asked, seen in rows
            if seen is None or abs(seen - asked) > 1 or (entity, seen) not in shown
        ]

    async def _gaps(self) -> Finding:
        """No one can tell that a frame went missing from a live socket, so those are left out.

        So is a hole during which the date was stepped, since no span of dates says what it held.
        """
        rows = await self.queries.rows("SELECT number FROM observed WHERE device = 'meter'")
        known = {it[0] for it in rows}
        gaps = await self.queries.rows(
            """SELECT date_part('epoch', started), date_part('epoch', coalesce(ended, started))
               FROM gaps WHERE device = 'meter' OR device IS NULL"""
        )
        readings = [it for it in self._diary if it.get("entity") == METER and it["state"].isdigit()]
        checked, wrong = 0, ["a gap is still open"] * bool(await self.queries.rows(_STILL_OPEN))
        for is_known, group in groupby(readings, key=lambda it: int(it["state"]) in known):
            run = list(group)
            lost = [it for it in run if int(it["state"]) not in self.testbed.relay.dropped]
            if is_known:
                checked += len(run)
            elif (offset := self._offset(run[0]["at"])) == self._offset(run[-1]["at"] + _SLACK):
                checked += len(lost)
                slack = _SLACK + (
                    _BORROWED if self._in_a_wrong_boot(run[0]["at"], run[-1]["at"]) else 0
                )
                times = [it["at"] + offset for it in run]
                # The date goes to and fro, so a long gap from another time could lie over this.
                own = [it for it in gaps if any(abs(to - at) < _NEAR for to in it for at in times)]
                spans = [[round(to - times[0], 1) for to in it] for it in own]
                wrong += [
                    f"the meter's {it['state']}, at {time.ctime(it['at'])}, is in none of {spans}"
                    for it in lost
                    if not any(a - slack <= it["at"] + offset <= z + slack for a, z in own)
                ]
        return checked, wrong

    def _in_a_wrong_boot(self, start: float, end: float) -> bool:
        return any(start <= until and since <= end for since, until in self.testbed.wrong_boots)

    async def _dates(self) -> Finding:
        """Each message of those boots has the house's true time, and no gap claims days."""
        rows = await self.queries.rows(
            "SELECT text, date_part('epoch', at) FROM thread WHERE kind = 'message'"
        )
        checked, wrong = 0, []
        for text, at in rows:
            sent, answered = self.traffic.times[text]
            if self._in_a_wrong_boot(answered, answered):
                checked += 1
                real = (at - self._offset(it) for it in (sent, answered))
                if not any(sent - _BORROWED <= it <= answered + _BORROWED for it in real):
                    wrong.append(f"“{text}” is dated {time.ctime(at)}")
        # Two steps of the date on end come to less than this.
        gaps = await self.queries.rows(
            "SELECT reason, ended - started FROM gaps WHERE ended - started > interval '4 days'"
        )
        return checked, wrong + [f"a gap ({reason}) lasts {lasts}" for reason, lasts in gaps]

    def _offset(self, at: float) -> float:
        return next(offset for since, offset in reversed(self.testbed.offsets) if since <= at)

    async def _schedules(self) -> Finding:
        """A firing whose commit was cut off sends nothing, and is made again."""
        rows = await self.queries.rows(
            """SELECT s.id, s.live, count(due), (body ->> 'cursor')::timestamptz FROM schedules s
               LEFT JOIN happenings ON item = s.id AND NOT EXISTS (
                   SELECT FROM outcomes WHERE command = commands[1] AND rule = 'record')
               WHERE s.live OR EXISTS (SELECT FROM happenings WHERE item = s.id AND due IS NOT NULL)
               GROUP BY s.id"""
        )
        promised = sum(it.startswith("Scheduled") for it in self.traffic.messages.values())
        now = datetime.now(UTC) + timedelta(seconds=self.testbed.offsets[-1][1])
        wrong = [  # One that was made before the date was set back has yet to come.
            f"the schedule {key} fired {times} times, and is {'live' if is_live else 'over'}"
            for key, is_live, times, made in rows
            if times != (not (is_live and made > now))
        ]
        return promised, wrong + [f"{promised} were promised, and {len(rows)} kept"] * (
            len(rows) != promised
        )

    async def _breaches(self) -> Finding:
        rows = await self.queries.rows(
            """SELECT b.id, count(t.id) FROM breaches b LEFT JOIN thread t
                   ON t.kind = 'breach' AND t.detail ->> 'breach' = b.id::text GROUP BY b.id"""
        )
        return len(rows), [f"the breach {it[0]} has {it[1]} lines" for it in rows if it[1] != 1]
