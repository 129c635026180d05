"""A plan that has been agreed to: one step after another, each once, until the first that fails."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, replace
from uuid import UUID, uuid5

from dobby.control.dispatcher import Dispatcher
from dobby.house import rights
from dobby.outside.clients import ToolClients
from dobby.outside.tools import Unanswered
from dobby.readings.latest import Readings
from dobby.record.connections import RecordDown
from dobby.record.documents import DocumentStore
from dobby.record.entries import Ending, Line, LineKind
from dobby.record.writer import Record, Repeat
from dobby.services.plans.endings import endings_of
from dobby.services.plans.step_runner import StepRunner
from dobby.services.plans.steps import CommandStep, Plan, ToolStep
from dobby.thread.wording import MARKS
from dobby.values.audience import Audience
from dobby.values.clock import Clock
from dobby.values.decisions import Refusal
from dobby.values.failures import Failure
from dobby.values.requests import Asker, Outcome
from dobby.values.tasks import Tasks

_GOOD = (Outcome.CONFIRMED, Outcome.UNVERIFIABLE)


@dataclass(frozen=True, kw_only=True)
class PlanProgress:
    id: UUID  # Its proposal's.
    presser: Asker
    plan: Plan
    done: int = 0  # Steps that ended well.
    live: bool = True

    def account(self, why: str | None) -> str:
        """How it ended. `why` is the reason if it stopped short."""
        says, done = [it.says for it in self.plan.steps], self.done
        if not why or done >= len(says):
            return f"All {len(says)} steps of the plan ran."
        parts = (
            f"The plan stopped at step {done + 1} of {len(says)} ({says[done]}):",
            f"{why.rstrip('.')}.",
            f"Ran: {'; '.join(says[:done])}." if done else "Nothing ran before it.",
            f"Not run: {'; '.join(says[done + 1 :])}." if says[done + 1 :] else "",
        )
        return " ".join(filter(None, parts))


class PlanRunner:
    """Runs the plans that have been agreed to."""

    def __init__(
        self,
        *,
        step_runner: StepRunner,
        dispatcher: Dispatcher,
        tool_clients: ToolClients,
        readings: Readings,
        record: Record,
        clock: Clock,
    ) -> None:
        self.store = DocumentStore(record, "plans", PlanProgress)
        self.tasks = Tasks()
        self._step_runner = step_runner
        self._dispatcher = dispatcher
        self._tool_clients = tool_clients
        self._readings = readings
        self._record = record
        self._clock = clock
        self._awaited: dict[UUID, asyncio.Future[Ending] | None] = {}  # By plan.
        self._halted: dict[UUID, str] = {}

    @property
    def is_at_rest(self) -> bool:
        """Each plan is waiting for a device."""
        return all(it and not it.done() for it in self._awaited.values())

    async def load(self) -> None:
        """One that was cut off is never taken up again."""
        await self.store.load()
        for progress in list(self.store.live.values()):
            is_outside = any(
                isinstance(it, ToolStep) for it in progress.plan.steps[progress.done :][:1]
            )
            fate = (
                "it is NOT KNOWN whether it was done"
                if is_outside
                else "the record shows how far it got"
            )
            self._end(progress, f"Dobby stopped meanwhile, and {fate}")

    def within_reach_of(self, asker: Asker) -> list[PlanProgress]:
        """The running plans that they may stop: their own, and for an adult, any they see."""
        view = self._readings.view(asker.person)
        return [
            it
            for it in self.store.live.values()
            if it.id in self._awaited and it.id not in self._halted and it.plan.steps[it.done + 1 :]
            if it.presser.person == asker.person or it.plan.is_seen_in(view)
            if rights.may_stop(asker, it.presser.person, self._readings.house)
        ]

    def halt(self, key: UUID, asker: Asker) -> None:
        """The step that has been sent cannot be called back."""
        self._halted[key] = f"{asker.speaker} stopped it"
        self.store.changed.emit(self.store.live[key])

    async def start(self, key: UUID) -> Line:
        """Returns the first step's line. The rest follow in the thread."""
        first: asyncio.Future[Line] = asyncio.get_running_loop().create_future()
        self._awaited[key] = None
        task = self.tasks.start(self._run(self.store.live[key], first))
        task.add_done_callback(lambda _: first.cancel())
        return await asyncio.shield(first)

    async def _run(self, progress: PlanProgress, first: asyncio.Future[Line]) -> None:
        def tell(line: Line) -> None:
            if not first.done():
                first.set_result(line)

        why = None
        try:
            while progress.done < len(progress.plan.steps):
                if why := self._halted.get(progress.id) or await self._attempt(progress, tell):
                    break
                progress = replace(progress, done=progress.done + 1)
                self._record.enqueue(self.store.put(progress))
            tell(self._end(progress, why))
        finally:
            del self._awaited[progress.id]
            self._halted.pop(progress.id, None)

    async def _attempt(self, progress: PlanProgress, tell: Callable[[Line], None]) -> str | None:
        """Why it failed, if it did. Its key is fixed, so that the record refuses a second go."""
        plan, presser = progress.plan, progress.presser
        step, key = plan.steps[progress.done], uuid5(progress.id, str(progress.done))
        if plan.has_drifted(self._readings):
            return "the house file has changed what it would mean"
        try:
            if isinstance(step, CommandStep):
                return await self._command(progress, step, key, tell)
            if isinstance(step, ToolStep):
                return await self._use(progress, step, key, tell)
            if isinstance(edit := self._step_runner.edit(step, presser), Refusal):
                return edit.reason
            edit += plan.told("")
            await edit.commit(self._record, line := edit.by(presser, self._clock.now(), key))
            tell(line)
        except Repeat:
            return "it had been begun before"
        except RecordDown:
            return "the record was out of reach"
        return None

    async def _command(
        self, progress: PlanProgress, step: CommandStep, key: UUID, tell: Callable[[Line], None]
    ) -> str | None:
        plan, presser, dispatcher = progress.plan, progress.presser, self._dispatcher
        batch = self._step_runner.batch(step, presser, progress.id, key, plan.secrecy.devices)
        if isinstance(batch, Refusal):
            return batch.reason
        with endings_of(batch, dispatcher) as endings:
            blank = plan.told("").by(presser, self._clock.now(), batch.reply)
            (decision,), line = await dispatcher.dispatch(batch, blank)
            tell(line)
            if decision.refusal:
                return decision.refusal.reason
            ended = self._awaited[progress.id] = endings[decision.request.id]
            ending = await ended
            self._awaited[progress.id] = None
        return None if ending.outcome in _GOOD else f"it ended {MARKS[ending.outcome]}"

    async def _use(
        self, progress: PlanProgress, step: ToolStep, key: UUID, tell: Callable[[Line], None]
    ) -> str | None:
        """That it is about to be sent is on record before it is."""
        plan, presser, call = progress.plan, progress.presser, step.call
        servers = self._readings.house.outside
        name = servers[call.key].name if call.key in servers else call.key
        asked = plan.told(f"Asking {name} to run {call.tool}.").by(presser, self._clock.now(), key)
        await self._record.commit(asked)
        tell(asked)
        try:
            result = await self._tool_clients.use(presser, call)
        except Unanswered as failure:
            return f"it is NOT KNOWN whether it was done. {failure}"
        except Failure as failure:
            return f"nothing was sent. {failure}"
        verb = "refused" if result.failed else "answered"
        edit = plan.told(f"{name} {verb}: {result.text or '(nothing)'}")
        readers = (
            it for it in edit.audience.people or () if plan.is_seen_in(self._readings.view(it))
        )
        edit = replace(edit, audience=Audience.only(readers))
        self._record.enqueue(edit.to(presser, self._clock.now(), LineKind.NOTICE))
        return f"{name} refused" if result.failed else None

    def _end(self, progress: PlanProgress, why: str | None) -> Line:
        edit = progress.plan.told(progress.account(why))
        line = edit.to(
            progress.presser, self._clock.now(), LineKind.NOTICE, uuid5(progress.id, "end")
        )
        is_news = len(progress.plan.steps) > 1 or why
        self._record.enqueue(self.store.put(replace(progress, live=False)), *[line] * bool(is_news))
        return line
