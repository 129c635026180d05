"""The one way to a model. Each request passes the switch and the caps, and can be stopped."""

import asyncio
import logging
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import replace
from typing import TYPE_CHECKING
from uuid import UUID, uuid4

from dobby.ai.budget import Budget
from dobby.ai.completion import Completion, ModelFailed, ServerBusy, guessed_tokens
from dobby.ai.runs import Purpose, Run, Status
from dobby.ai.turn import ModelProse, Turn
from dobby.host.secrets import model_key
from dobby.house.ai_limits import SWITCHED_OFF, preset_for, why_no_ai
from dobby.house.sections import Model
from dobby.readings.latest import Readings
from dobby.record import runs
from dobby.record.documents import DocumentStore
from dobby.record.entries import Line, LineKind, Pin
from dobby.record.writer import Record
from dobby.understanding.intents import Intent
from dobby.values.audience import Audience
from dobby.values.clock import Clock
from dobby.values.failures import Failure
from dobby.values.requests import Asker
from dobby.values.tasks import imported
from dobby.values.text import scrub
from dobby.wording import NOTHING, Message, duration, say, sentences
from dobby.wording.messages import Verbatim

if TYPE_CHECKING:
    from dobby.ai.client import Client

STILL_WORKING = say("Everyday sentences, cards, schedules and watches still work.")
_MOST_WAITS, _MOST_GUESSED_WAITS = 5, 2  # For one request, to a server that is busy.
_SHORTEST_WAIT, _TELLS_AGAIN_AFTER = 0.1, 3600  # Seconds.

log = logging.getLogger(__name__)


class Stopped(Failure):
    """A run was stopped, or not allowed to begin: by a person, the switch or a cap."""


@asynccontextmanager
async def client_for(model: Model) -> AsyncIterator["Client"]:
    """A client for a trial, which is no run. The caller has seen that the AI is on."""
    module = await imported("dobby.ai.client")
    client: Client = module.Client(model, model_key())
    try:
        yield client
    finally:
        await client.close()


class ModelGateway:
    """Begins, records, charges and stops the runs of the model."""

    def __init__(self, readings: Readings, record: Record, clock: Clock) -> None:
        self.runs = DocumentStore(record, "transcripts", Run)
        self.budget = Budget(self.runs, readings, record, clock)
        self.halted = False  # Switched off, though the house file could not be made to say so.
        self._readings = readings
        self._record = record
        self._clock = clock
        self._clients: list[tuple[Model, Client]] = []  # A run may outlive a change of model.
        self.switching = asyncio.Lock()
        self._stops: dict[UUID, asyncio.Future[Failure]] = {}
        self._visibility: dict[UUID, object] = {}  # What each run could see when it began.
        self._caps_announced: dict[str, str] = {}
        self._silent_until: dict[tuple[str, str], float] = {}  # By owner and cause.

    async def load(self) -> list[Run]:
        """Return the runs that the last stop cut off, which it marks as failed."""
        await self.runs.load()
        await self.budget.load()
        self._caps_announced = await runs.pins(self._record.queries)
        why = say("Dobby stopped before it had finished.")
        return [self._end(it, Status.FAILED, why) for it in list(self.runs.live.values())]

    async def close(self) -> None:
        for _, client in self._clients:
            await client.close()

    @property
    def off(self) -> Message | None:
        """Why the AI cannot be used at all, if it cannot."""
        return why_no_ai(self._readings.house) or (SWITCHED_OFF if self.halted else None)

    def news_of_a_cap(self, asker: Asker) -> Message:
        """The cap that stands in the asker's way, unless they have been told of it today."""
        reached, name = self.budget.reached(asker.people), f"cap told to {asker.person}"
        news = f"{self._readings.locale.date(self._clock.now())} {reached}"
        if not reached or self._caps_announced.get(name) == news:
            return NOTHING
        self._caps_announced[name] = news
        self._record.enqueue(Pin(name, news))
        return sentences(reached, STILL_WORKING)

    def begin(
        self,
        purpose: Purpose,
        asker: Asker | None,
        about: str,
        turn: Turn,
        key: UUID | None = None,
        *,
        subject: Message = NOTHING,
    ) -> Run:
        """Record a new run. It counts against the caps at once, so `finish` must follow."""
        house, people = self._readings.house, asker.people if asker else ()
        if why := self.off or self.budget.reached(people):
            raise Stopped(why)
        assert house.model
        run = Run(
            id=key or uuid4(),
            at=self._clock.now(),
            purpose=purpose,
            people=people,
            speaker=asker.speaker if asker else "Dobby",
            about=scrub(about, 1000),
            subject=NOTHING if isinstance(subject, Verbatim) else subject,
            model=house.model.name,
            preset=preset_for(house, people),
            tools=tuple(it["function"]["name"] for it in turn.definitions),
        )
        self._stops[run.id] = asyncio.get_running_loop().create_future()
        self._visibility[run.id] = self._visibility_of(run)
        return self._save(run, turn)

    async def finish(self, run: Run, turn: Turn) -> tuple[Run, ModelProse | list[Intent] | None]:
        """The ended run, and what the model said or wanted. None if it was stopped or failed."""
        stop, began = self._stops[run.id], self._clock.steady()
        steps, seconds = self._bounds(run)
        # The client's own timeout is for each read, so a dripping answer would outlast it.
        late = ModelFailed(
            say("The model did not answer within {length}.", length=duration(seconds))
        )
        timer = self._clock.after(seconds, lambda: self._interrupt(run.id, late))
        deadline = began + seconds
        work = asyncio.create_task(
            turn.take(lambda: self._complete_when_free(run.id, turn, deadline), steps)
        )
        try:
            await asyncio.wait((work, stop), return_when=asyncio.FIRST_COMPLETED)
        finally:
            timer.cancel()
            work.cancel()
            await asyncio.gather(work, return_exceptions=True)
            del self._stops[run.id], self._visibility[run.id]
        run = self._save(
            replace(self.runs.live[run.id], seconds=self._clock.steady() - began), turn
        )
        error = stop.result() if stop.done() else work.exception()
        if error is None:
            self._silent_until.clear()
            return self._end(run, Status.DONE), work.result()
        if isinstance(error, TimeoutError):
            error = late
        elif not isinstance(error, Failure):
            log.error("A run of the model failed.", exc_info=error)
            error = Failure(say("Dobby hit a fault of its own."))
        status = Status.STOPPED if isinstance(error, Stopped) else Status.FAILED
        if isinstance(error, ModelFailed) and error.cause:
            run = replace(run, cause=error.cause)
            self._tell_owners(run, error)
        return self._end(run, status, error.message), None

    def stop(self, run: UUID, why: Message) -> bool:
        """Stop a run, and return whether it was under way."""
        return self._interrupt(run, Stopped(why))

    def recheck(self) -> None:
        """Stop whatever may no longer run. A run's tools see the house as it was when it began."""
        for key, visibility in list(self._visibility.items()):
            if self.off or visibility != self._visibility_of(self.runs.live[key]):
                self.stop(key, self.off or say("The house file has changed what it may see."))

    def _interrupt(self, run: UUID, why: Failure) -> bool:
        if is_running := run in self._stops and not self._stops[run].done():
            self._stops[run].set_result(why)
        return is_running

    def _visibility_of(self, run: Run) -> object:
        house = self._readings.house
        return [
            (
                person in house.askers,
                self._readings.view(person).reader,
                {key: it for key, it in house.outside.items() if person in it.people},
            )
            for person in run.people
        ]

    def _bounds(self, run: Run) -> tuple[int, float]:
        if (model := self._readings.house.model) is None:
            return 1, 1  # It has been stopped already.
        is_long = run.purpose in (Purpose.REVIEW, Purpose.BRIEF)
        return (
            (model.review_steps, model.review_timeout) if is_long else (model.steps, model.timeout)
        )

    def _tell_owners(self, run: Run, failure: ModelFailed) -> None:
        """Tell the owners who may read the run, since a server can quote what it was sent."""
        now, view = self._clock.steady(), self._readings.view
        # A server's figures change each time, so they do not make a cause a new one.
        news = re.sub(r"\d", "", str(failure.cause)) + str(failure)
        owners = [
            owner
            for owner in self._readings.house.owners
            if run.is_open_to(view(owner)) and now >= self._silent_until.get((owner, news), 0)
        ]
        for owner in owners:
            self._silent_until[owner, news] = now + _TELLS_AGAIN_AFTER
        if owners:
            self._record.enqueue(
                Line(
                    at=self._clock.now(),
                    kind=LineKind.NOTICE,
                    text=sentences(say("Only owners see this."), failure.message, failure.cause),
                    audience=Audience.only(owners),
                )
            )

    async def _complete_when_free(self, key: UUID, turn: Turn, deadline: float) -> Completion:
        """Wait for a busy server, if the wait ends before the deadline."""
        waits = 0
        while True:
            try:
                return await self._complete(key, turn)
            except ServerBusy as busy:
                most = _MOST_GUESSED_WAITS if busy.wait is None else _MOST_WAITS
                wait = 2.0**waits if busy.wait is None else max(busy.wait, _SHORTEST_WAIT)
                if waits >= most or self._clock.steady() + wait >= deadline:
                    raise
            waits += 1
            await self._clock.sleep(wait)

    async def _complete(self, key: UUID, turn: Turn) -> Completion:
        module = await imported("dobby.ai.client")
        run, model = self.runs.live[key], self._readings.house.model
        if self._stops[key].done():
            raise self._stops[key].result()
        if why := self.off or self.budget.reached(run.people, begun=True):
            raise Stopped(why)
        assert model
        if not self._clients or self._clients[-1][0] != model:
            self._clients.append((model, module.Client(model, model_key())))
        run, tools = replace(run, steps=run.steps + 1), turn.definitions
        # A request that is cut off has been sent all the same.
        self._save(
            replace(run, prompt_tokens=run.prompt_tokens + guessed_tokens([turn.to_send, tools])),
            turn,
        )
        try:
            completion = await self._clients[-1][1].complete(turn.to_send, tools)
        except ServerBusy:  # It did no work, so this was no step.
            self._save(replace(run, steps=run.steps - 1), turn)
            raise
        except ModelFailed:
            self._save(run, turn)
            raise
        self._save(
            replace(
                run,
                prompt_tokens=run.prompt_tokens + completion.usage.prompt_tokens,
                completion_tokens=run.completion_tokens + completion.usage.completion_tokens,
            ),
            turn,
        )
        return completion

    def _save(self, run: Run, turn: Turn) -> Run:
        people = filter(turn.audience.includes, self._readings.house.people)
        views = map(self._readings.view, () if turn.private else people)
        readers = (it.person for it in views if set(it.reader.hidden).isdisjoint(turn.devices))
        run = replace(
            run, messages=tuple(turn.messages), devices=turn.devices, readers=tuple(readers)
        )
        self._record.enqueue(self.runs.put(run))
        return run

    def _end(self, run: Run, status: Status, why: Message = NOTHING) -> Run:
        run = replace(run, status=status, why=why)
        self._record.enqueue(self.runs.put(run), self.budget.charge(run))
        return run
