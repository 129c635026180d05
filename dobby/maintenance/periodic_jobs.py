"""What Dobby does by the calendar, unasked: the weekly report, fact extraction and pruning."""

from contextlib import suppress
from datetime import date, time, timedelta
from uuid import UUID, uuid5

from dobby.ai.fact_extraction import extract_facts
from dobby.ai.gateway import ModelGateway, Stopped
from dobby.proposals.facts import Facts
from dobby.readings.latest import Readings
from dobby.record import runs, transcripts
from dobby.record.entries import Line, LineKind, Pin
from dobby.record.writer import Record
from dobby.services.phrasebook.phrases import Phrasebook
from dobby.thread.report import family, gathered, worded
from dobby.values.audience import Audience
from dobby.values.clock import Clock
from dobby.values.due_queue import DueQueue
from dobby.values.hours import Hours
from dobby.values.periods import Period

_REPORT_AT, _SMALL_HOURS = time(8), Hours(time(3), time(6))
_EVERY = 900  # Seconds. Every time zone is a multiple of this from UTC.
_KEY = UUID(int=0)
_REPORTED, _FACTS_EXTRACTED = "week reported", "night gleaned"  # The names of stored pins.


class PeriodicJobs:
    """Looks every quarter of an hour for a job that is due, and runs it."""

    def __init__(
        self,
        gateway: ModelGateway,
        facts: Facts,
        phrasebook: Phrasebook,
        readings: Readings,
        record: Record,
        clock: Clock,
    ) -> None:
        self.due_queue = DueQueue(clock)
        self._gateway = gateway
        self._facts = facts
        self._phrasebook = phrasebook
        self._readings = readings
        self._record = record
        self._clock = clock
        self._pruned_on: date | None = None

    async def run(self) -> None:
        self.due_queue.note(_KEY, self._clock.now())
        while await self.due_queue.due():
            now = self._clock.now()
            self.due_queue.note(_KEY, now + timedelta(seconds=_EVERY - now.timestamp() % _EVERY))
            with self.due_queue.attending_to(_KEY):
                await self._run_due_jobs()
                await self._prune()

    async def _prune(self) -> None:
        now = self._clock.now()
        if self._pruned_on != now.date():
            await transcripts.prune(self._record.queries, now)
            self._pruned_on = now.date()

    async def _run_due_jobs(self) -> None:
        house, locale, now = self._readings.house, self._readings.locale, self._clock.now()
        is_night = house.model and house.model.nightly_facts and _SMALL_HOURS.end_of(now, locale)
        if not (house.weekly_report or is_night):
            return
        done, today = await runs.pins(self._record.queries), locale.date(now)
        monday = today - timedelta(today.weekday())
        if (
            house.weekly_report
            and now >= locale.at(monday, _REPORT_AT)
            and done.get(_REPORTED) != str(monday)
        ):
            await self._report(
                Period(locale.at(monday - timedelta(7)), locale.at(monday)), str(monday)
            )
        if is_night and done.get(_FACTS_EXTRACTED) != str(today):
            self._record.enqueue(Pin(_FACTS_EXTRACTED, str(today)))
            await self._record.flush()
            with suppress(Stopped):  # The AI is off, or the house has reached a cap.
                await extract_facts(
                    self._gateway, self._facts, self._readings, self._record, self._clock
                )

    async def _report(self, week: Period, name: str) -> None:
        """Post the week's report, unless nothing was asked and nothing went wrong."""
        house = self._readings.house
        await self._record.flush()
        report = await gathered(
            self._record.queries,
            self._readings,
            week,
            self._readings.public_reader,
            self._phrasebook.is_taught,
        )
        text = worded(report, house, self._readings.locale)
        is_news = report.commands or report.messages or report.unreliable or report.chatty
        line = Line(
            key=uuid5(_KEY, name),
            at=self._clock.now(),
            kind=LineKind.REPORT,
            text=text,
            audience=Audience.only(family(house)),
            detail={"teachable": True} if report.sentences else {},
        )
        self._record.enqueue(Pin(_REPORTED, name), *([line] if is_news else []))
