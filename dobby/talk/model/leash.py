"""The one way to a model. Every request passes the switch and the caps, and any run can be cut."""

import asyncio
import importlib
from dataclasses import replace
from typing import TYPE_CHECKING
from uuid import UUID

from dobby.host.secrets import model_key
from dobby.house.leash import preset_for, why_no_ai
from dobby.house.sections import Model
from dobby.readings.latest import Readings
from dobby.record import runs
from dobby.record.entries import Pin
from dobby.record.shelves import Shelf
from dobby.record.writer import Record
from dobby.talk.model.completion import Completion, ModelFailed
from dobby.talk.model.meter import Meter
from dobby.talk.model.runs import Purpose, Run, Status
from dobby.talk.model.turn import Said, Turn
from dobby.values.clock import Clock
from dobby.values.failures import Failure
from dobby.values.requests import Asker
from dobby.values.text import scrub
from dobby.values.units import spoken_duration

if TYPE_CHECKING:
    from dobby.talk.model.client import Client

STILL_WORKING = "Everyday sentences, cards, schedules and watches still work."
_SWITCHED_OFF = "The AI is switched off."


class Stopped(Failure):
    """A run was not let go on."""


class Leash:
    def __init__(self, readings: Readings, record: Record, clock: Clock) -> None:
        self.runs = Shelf(record, "transcripts", Run)
        self.meter = Meter(self.runs, readings, record, clock)
        self.halted = False  # Switched off, though the house file could not be made to say so.
        self._readings = readings
        self._record = record
        self._clock = clock
        self._clients: list[tuple[Model, Client]] = []  # A run may outlive a change of model.
        self._stops: dict[UUID, asyncio.Future[str]] = {}
        self._told: dict[str, str] = {}

    async def load(self) -> list[Run]:
        """Returns the runs that the last stop cut off, which it marks as failed."""
        await self.runs.load()
        await self.meter.load()
        self._told = await runs.pins(self._record.queries)
        why = "Dobby stopped before it had finished."
        return [self._end(it, Status.FAILED, why) for it in list(self.runs.live.values())]

    async def close(self) -> None:
        for _, client in self._clients:
            await client.close()

    @property
    def off(self) -> str | None:
        return why_no_ai(self._readings.house) or (_SWITCHED_OFF if self.halted else None)

    def news_of_a_cap(self, asker: Asker) -> str:
        """Each person is told once a day of the cap that stands in their way."""
        reached, name = self.meter.reached(asker.people), f"cap told to {asker.person}"
        news = f"{self._readings.locale.date(self._clock.now())} {reached}"
        if not reached or self._told.get(name) == news:
            return ""
        self._told[name] = news
        self._record.keep(Pin(name, news))
        return f"{reached} {STILL_WORKING}"

    def begin(self, purpose: Purpose, asker: Asker | None, about: str, turn: Turn) -> Run:
        """It is counted at once, so `finish` must follow."""
        house, people = self._readings.house, asker.people if asker else ()
        if why := self.off or self.meter.reached(people):
            raise Stopped(why)
        assert house.model
        run = Run(
            at=self._clock.now(),
            purpose=purpose,
            people=people,
            speaker=asker.speaker if asker else "Dobby",
            about=scrub(about, 1000),
            model=house.model.name,
            preset=preset_for(house, people),
            tools=tuple(it["function"]["name"] for it in turn.tools),
        )
        self._stops[run.id] = asyncio.get_running_loop().create_future()
        return self._note(run, turn)

    async def finish(self, run: Run, turn: Turn) -> tuple[Run, Said | list[object]]:
        """If it was stopped or failed, what it "said" is the reason."""
        stop, began = self._stops[run.id], self._clock.steady()
        steps, seconds = self._bounds(run)
        # The client's own timeout is for each read, so a dripping answer would outlast it.
        timer = self._clock.after(seconds, lambda: self.stop(run.id, ""))
        work = asyncio.create_task(turn.take(lambda: self._complete(run.id, turn), steps))
        try:
            await asyncio.wait((work, stop), return_when=asyncio.FIRST_COMPLETED)
        finally:
            timer.cancel()
            work.cancel()
            await asyncio.gather(work, return_exceptions=True)
            del self._stops[run.id]
        run = self._note(
            replace(self.runs.live[run.id], seconds=self._clock.steady() - began), turn
        )
        error = None if stop.done() else work.exception()
        if stop.done() and stop.result():
            run = self._end(run, Status.STOPPED, stop.result())
        elif stop.done() or isinstance(error, TimeoutError):
            late = f"The model did not answer within {spoken_duration(seconds)}."
            run = self._end(run, Status.FAILED, late)
        elif isinstance(error, Stopped | ModelFailed):
            status = Status.STOPPED if isinstance(error, Stopped) else Status.FAILED
            run = self._end(run, status, str(error))
        elif error:
            self._end(run, Status.FAILED, "Dobby hit a fault of its own.")
            raise error
        else:
            return self._end(run, Status.DONE), work.result()
        return run, Said(run.why)

    def abandon(self, run: Run, why: str) -> None:
        """In place of `finish`."""
        del self._stops[run.id]
        self._end(run, Status.FAILED, why)

    def stop(self, run: UUID, why: str) -> bool:
        """Whether it was under way. With no reason, it has run out of time."""
        if is_running := run in self._stops and not self._stops[run].done():
            self._stops[run].set_result(why)
        return is_running

    def review(self) -> None:
        """Stop whatever may no longer run."""
        house = self._readings.house
        for run in list(self.runs.live.values()):
            is_gone = not all(it in house.people for it in run.people)
            if why := self.off or "Whoever began it has left the house." * is_gone:
                self.stop(run.id, why)

    def _bounds(self, run: Run) -> tuple[int, float]:
        if (model := self._readings.house.model) is None:
            return 1, 1  # It has been stopped already.
        is_a_review = run.purpose is Purpose.REVIEW
        return (
            (model.review_steps, model.review_timeout)
            if is_a_review
            else (model.steps, model.timeout)
        )

    async def _complete(self, key: UUID, turn: Turn) -> Completion:
        # A house with no model never loads openai, and loading it must not stall the others.
        module = await asyncio.to_thread(importlib.import_module, "dobby.talk.model.client")
        run, model = self.runs.live[key], self._readings.house.model
        if why := self.off or (self._stops[key].done() and self._stops[key].result()):
            raise Stopped(why)
        if reached := self.meter.reached(run.people, begun=True):
            raise Stopped(reached)
        assert model
        if not self._clients or self._clients[-1][0] != model:
            self._clients.append((model, module.Client(model, model_key())))
        run = self._note(replace(run, steps=run.steps + 1), turn)
        completion = await self._clients[-1][1].complete(turn.messages, turn.tools)
        self._note(
            replace(
                run,
                prompt_tokens=run.prompt_tokens + completion.usage.prompt_tokens,
                completion_tokens=run.completion_tokens + completion.usage.completion_tokens,
            ),
            turn,
        )
        return completion

    def _note(self, run: Run, turn: Turn) -> Run:
        run = replace(
            run, messages=tuple(turn.messages), devices=turn.devices, private=turn.private
        )
        self._record.keep(self.runs.put(run))
        return run

    def _end(self, run: Run, status: Status, why: str = "") -> Run:
        run = replace(run, status=status, why=why)
        self._record.keep(self.runs.put(run), self.meter.charge(run))
        return run
