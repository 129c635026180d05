"""Running a plan: one step after another, each once, until the first that fails."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import reduce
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
from dobby.services.plans.steps import CommandStep, Plan, Step, ToolStep
from dobby.thread.wording import MARKS
from dobby.values.audience import Audience
from dobby.values.clock import Clock
from dobby.values.decisions import Refusal
from dobby.values.failures import Failure
from dobby.values.requests import Asker, Outcome
from dobby.values.tasks import Tasks
from dobby.wording import Message, say, say_plural, sentences, speaker_label

_GOOD = (Outcome.CONFIRMED, Outcome.UNVERIFIABLE)


@dataclass(frozen=True, kw_only=True)
class PlanProgress:
    """A plan that has been agreed to, who pressed Proceed, and how far it has got."""

    id: UUID  # Its proposal's.
    presser: Asker
    plan: Plan
    done: int = 0  # Steps that ended well.
    live: bool = True

    def account(self, why: Message | None) -> Message:
        """How the plan ended. `why` is the reason, with its full stop, if it stopped short."""
        steps, done = self.plan.steps, self.done
        if not why or done >= len(steps):
            return say_plural(
                "The plan's one step ran.", "All {count} steps of the plan ran.", len(steps)
            )
        stopped = say(
            "The plan stopped at step {number} of {total} ({step}): {why}",
            number=done + 1,
            total=len(steps),
            step=steps[done].says,
            why=why,
        )
        ran, left = steps[:done], steps[done + 1 :]
        return sentences(
            stopped,
            say("Ran: {steps}.", steps=_listed(ran)) if ran else say("Nothing ran before it."),
            say("Not run: {steps}.", steps=_listed(left)) if left else None,
        )


def _listed(steps: Sequence[Step]) -> Message:
    return reduce(
        lambda earlier, later: say("{first}; {second}", first=earlier, second=later),
        (step.says for step in steps),
    )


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
        self._halted: dict[UUID, Message] = {}

    @property
    def is_at_rest(self) -> bool:
        """Whether every running plan is waiting for a device."""
        return all(it and not it.done() for it in self._awaited.values())

    async def load(self) -> None:
        """End the plans that the last stop cut off. None is taken up again."""
        await self.store.load()
        for progress in list(self.store.live.values()):
            why = say("Dobby stopped meanwhile, and the record shows how far it got.")
            next_step = next(iter(progress.plan.steps[progress.done :]), None)
            if isinstance(next_step, ToolStep):
                why = say("Dobby stopped meanwhile, and it is NOT KNOWN whether it was done.")
            self._end(progress, why)

    def within_reach_of(self, asker: Asker) -> list[PlanProgress]:
        """The running plans that they may stop: their own, and for an adult, any they see."""
        view = self._readings.view(asker.person)
        return [
            progress
            for progress in self.store.among(self._awaited)
            if progress.id not in self._halted and progress.plan.steps[progress.done + 1 :]
            if progress.presser.person == asker.person or progress.plan.is_seen_in(view)
            if rights.may_stop(asker, progress.presser.person, self._readings.house)
        ]

    def halt(self, key: UUID, asker: Asker) -> None:
        """Run no further step. One that has been sent cannot be called back."""
        self._halted[key] = say("{person} stopped it.", person=speaker_label(asker.speaker))
        self.store.changed.emit(self.store.live[key])

    async def start(self, key: UUID) -> Line:
        """Start a plan, and return the first step's line. The rest follow in the thread."""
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

    async def _attempt(
        self, progress: PlanProgress, tell: Callable[[Line], None]
    ) -> Message | None:
        """Run the next step, and return why it failed. Its fixed key bars a second attempt."""
        plan, presser = progress.plan, progress.presser
        step, key = plan.steps[progress.done], uuid5(progress.id, str(progress.done))
        if plan.has_drifted(self._readings):
            return say("the house file has changed what it would mean.")
        try:
            if isinstance(step, CommandStep):
                return await self._command(progress, step, key, tell)
            if isinstance(step, ToolStep):
                return await self._call_tool(progress, step, key, tell)
            if isinstance(edit := self._step_runner.edit(step, presser), Refusal):
                return edit.reason
            edit += plan.saying()
            await edit.commit(self._record, line := edit.by(presser, self._clock.now(), key))
            tell(line)
        except Repeat:
            return say("it had been begun before.")
        except RecordDown:
            return say("the record was out of reach.")
        return None

    async def _command(
        self, progress: PlanProgress, step: CommandStep, key: UUID, tell: Callable[[Line], None]
    ) -> Message | None:
        plan, presser, dispatcher = progress.plan, progress.presser, self._dispatcher
        batch = self._step_runner.batch(step, presser, progress.id, key, plan.secrecy.devices)
        if isinstance(batch, Refusal):
            return batch.reason
        with endings_of(batch, dispatcher) as endings:
            blank = plan.saying().by(presser, self._clock.now(), batch.reply)
            (decision,), line = await dispatcher.dispatch(batch, blank)
            tell(line)
            if decision.refusal:
                return decision.refusal.reason
            ended = self._awaited[progress.id] = endings[decision.request.id]
            ending = await ended
            self._awaited[progress.id] = None
        if ending.outcome in _GOOD:
            return None
        return say("it ended {outcome}.", outcome=MARKS[ending.outcome])

    async def _call_tool(
        self, progress: PlanProgress, step: ToolStep, key: UUID, tell: Callable[[Line], None]
    ) -> Message | None:
        """Record the step before calling the tool."""
        plan, presser, call = progress.plan, progress.presser, step.call
        servers = self._readings.house.outside
        name = servers[call.key].name if call.key in servers else call.key
        text = say("Asking {server} to run {tool}.", server=name, tool=call.tool)
        asked = plan.saying(text).by(presser, self._clock.now(), key)
        await self._record.commit(asked)
        tell(asked)
        try:
            result = await self._tool_clients.use(presser, call)
        except Unanswered as failure:
            return sentences(say("it is NOT KNOWN whether it was done."), failure.message)
        except Failure as failure:
            return sentences(say("nothing was sent."), failure.message)
        answer = result.text or say("(nothing)")
        text = say("{server} answered: {answer}", server=name, answer=answer)
        if result.failed:
            text = say("{server} refused: {answer}", server=name, answer=answer)
        edit = plan.saying(text)
        readers = (
            it for it in edit.audience.people or () if plan.is_seen_in(self._readings.view(it))
        )
        edit = replace(edit, audience=Audience.only(readers))
        self._record.enqueue(edit.to(presser, self._clock.now(), LineKind.NOTICE))
        return say("{server} refused.", server=name) if result.failed else None

    def _end(self, progress: PlanProgress, why: Message | None) -> Line:
        edit = progress.plan.saying(progress.account(why))
        line = edit.to(
            progress.presser, self._clock.now(), LineKind.NOTICE, uuid5(progress.id, "end")
        )
        news = [line] if why or len(progress.plan.steps) > 1 else []
        self._record.enqueue(self.store.put(replace(progress, live=False)), *news)
        return line
