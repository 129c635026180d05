"""The weekly report, when somebody asks for it."""

from datetime import timedelta
from itertools import islice

from dobby.house.visibility import rooms_of
from dobby.readings.latest import Readings
from dobby.record import totals
from dobby.record.writer import Record
from dobby.services.phrasebook.phrases import Phrasebook
from dobby.thread.report import Report, gathered, worded
from dobby.values.clock import Clock
from dobby.values.decisions import Refusal
from dobby.values.periods import Period
from dobby.wording import Message, say

_MOST_OFFERED = 10


class Reports:
    """Gathers the report as one person may read it."""

    def __init__(
        self, *, readings: Readings, record: Record, clock: Clock, phrasebook: Phrasebook
    ) -> None:
        self._readings = readings
        self._record = record
        self._clock = clock
        self._phrasebook = phrasebook

    async def last_week(self, person: str) -> tuple[Report, Message] | Refusal:
        """The report for the seven days up to now, and its words."""
        if rooms_of(self._readings.house, person) is not None:
            return Refusal(say("The report is about the whole house. Ask an owner for it."), "role")
        await self._record.flush()
        house, now = self._readings.house, self._clock.now()
        week, reader = Period(now - timedelta(7), now), self._readings.view(person).reader
        report = await gathered(
            self._record.queries, self._readings, week, reader, self._phrasebook.is_taught
        )
        return report, worded(report, house, self._readings.locale)

    async def not_understood(self, person: str) -> list[str]:
        """The report's missed sentences, commonest first. Empty for one who may not read it."""
        if rooms_of(self._readings.house, person) is not None:
            return []
        await self._record.flush()
        now, private = self._clock.now(), self._readings.public_reader.ever_hidden
        missed = await totals.puzzles(
            self._record.queries, Period(now - timedelta(7), now), private
        )
        untaught = (it for it, _ in missed.most_common() if not self._phrasebook.is_taught(it))
        return list(islice(untaught, _MOST_OFFERED))
