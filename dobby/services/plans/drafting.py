"""From what a model wanted to the proposals that are put in the thread."""

from collections.abc import Sequence
from dataclasses import replace

from dobby.control import scenes
from dobby.control.checkpoint import needs_proceed
from dobby.control.dispatcher import Command
from dobby.conversation.exchange import NOTHING_CHANGED, Exchange
from dobby.conversation.handlers.schedules import Planner
from dobby.conversation.handlers.standing import days_in, pause_end
from dobby.conversation.handlers.state_answers import remarks_on
from dobby.conversation.handlers.watches import Proposer
from dobby.house.model import House
from dobby.house.sections import Preset
from dobby.house.visibility import confidants
from dobby.record.entries import Line
from dobby.schedules.schedule import Schedule
from dobby.schedules.wording import dates
from dobby.services.plans.approval import MOST_STEPS, Plans
from dobby.services.plans.step_runner import substance
from dobby.services.plans.steps import (
    ChangeStep,
    CommandStep,
    ScheduleStep,
    Secrecy,
    Step,
    ToolStep,
)
from dobby.thread.batch_wording import imperatives
from dobby.understanding.intents import (
    BoundCommand,
    ManageStanding,
    ModelQuestion,
    RunCommands,
    RunLater,
    RunScene,
    StandingAction,
    StartWatch,
    devices_in,
)
from dobby.understanding.resolve.schedule_timing import Unclear
from dobby.values.decisions import Refusal
from dobby.values.requests import Asker, Channel
from dobby.values.text import counted, the
from dobby.values.units import spoken_duration

_MOST_PLANS, _MOST_REASONS = 5, 4


class PlanDrafter:
    def __init__(self, plans: Plans) -> None:
        self.plans = plans
        self._standing = plans.step_runner.standing
        self._readings = self._standing.schedules.readings
        self._planner, self._proposer = Planner(self._standing), Proposer(self._standing)

    def must_wait(self, wanted: Sequence[object], asker: Asker, preset: Preset) -> bool:
        """If any part must, all of it does. The checkpoint holds this too."""
        if preset is Preset.PROPOSE and not all(
            isinstance(it, BoundCommand | RunScene) for it in wanted
        ):
            return True
        house, trusted = self._readings.house, self.plans.step_runner.dispatcher.trust.covers(asker)
        altered = (key for it in wanted if isinstance(it, ManageStanding) for key in it.devices)
        return any(house.devices[it].destructive for it in altered if it in house.devices) or any(
            needs_proceed(house.devices[command.device], command.action, preset, trusted=trusted)
            for it in wanted
            for command in self._commands(it.what if isinstance(it, RunLater) else it)
            if command.device in house.devices
        )

    async def propose(
        self, exchange: Exchange, wanted: Sequence[object], text: str, secrecy: Secrecy
    ) -> Line:
        """What is for now is one plan. Each schedule, change and watch is a proposal of its own."""
        asker, drafts = exchange.asker, list[list[Step]]([[]])
        # A voice's steps are tried against its role. It is whoever presses Proceed that acts.
        entitled = replace(asker, read_only=False) if exchange.is_spoken else asker
        is_private = secrecy.audience == confidants(exchange.view.house, asker.person)
        managed = [item for it in wanted if isinstance(it, ManageStanding) for item in it.items]
        if circles := self._standing.circles(managed):
            exchange.keep_within(*circles)
            secrecy = secrecy if is_private else replace(secrecy, audience=exchange.circle)
        for it in wanted:
            steps = self._steps(exchange, it)
            if isinstance(steps, Unclear):  # The answer goes back to the model, with the request.
                reply = await exchange.tell(f"{steps.question} {NOTHING_CHANGED}", devices_in(it))
                exchange.means.contexts.hold(asker, asked=ModelQuestion(text[-1000:]))
                return reply
            if all(isinstance(step, CommandStep | ToolStep) for step in steps):
                drafts[0] += steps
            else:
                drafts.append(steps)
        if len(drafts[0]) > MOST_STEPS or len(drafts[1:]) > _MOST_PLANS:
            return await exchange.tell(f"That is too much to propose at once. {NOTHING_CHANGED}")
        named = [it.device for each in wanted for it in self._commands(getattr(each, "what", each))]
        named += (key for it in wanted for key in devices_in(it))
        devices = tuple(it for it in dict.fromkeys(named) if it in exchange.view.house.devices)
        kept, refusals = self._sifted(drafts, entitled)
        by_ai = exchange.via is Channel.MODEL
        proposals = await self.plans.offer(entitled, kept, secrecy, by_ai=by_ai) if kept else []
        said = [f"I propose: {it.title}" for it in proposals] + refusals
        said += (
            line
            for it in wanted
            if isinstance(it, RunCommands)
            for line in remarks_on(it, exchange.view)
        )
        ids = [it.id for it in proposals]
        exchange.means.contexts.hold(asker, line=ids[-1] if ids else None)
        if conditions := tuple(
            each for it in wanted if isinstance(it, StartWatch) for each in it.conditions
        ):
            terms = self._proposer.terms_for(exchange, StartWatch(conditions))
            offered = await self._standing.offers.propose(asker, terms)
            if isinstance(offered, Refusal):
                said.append(offered.reason)
            else:
                said.append(f"I propose a watch: {offered[0].title}")
                ids.append(offered[0].id)
        where = " in the thread" * exchange.is_spoken
        said.append(
            f"Nothing is changed until somebody presses Proceed{where}." if ids else NOTHING_CHANGED
        )
        return await exchange.tell(
            " ".join(said),
            (*devices, *secrecy.devices),
            private=is_private,
            proposals=ids,
        )

    def _sifted(self, drafts: list[list[Step]], asker: Asker) -> tuple[list[list[Step]], list[str]]:
        """Without what would be refused as things stand, and why."""
        kept, reasons = [], dict[str, None]()
        for steps in drafts:
            objections = self.plans.step_runner.objections(steps, asker)
            reasons |= dict.fromkeys(it.reason for it in objections if it)
            if fit := [step for step, it in zip(steps, objections, strict=True) if not it]:
                kept.append(fit)
        said = [*reasons][:_MOST_REASONS]
        if more := len(reasons) - len(said):
            said.append(f"I left out {counted(more, 'more step')}.")
        return kept, said

    def _commands(self, what: object) -> Sequence[Command]:
        match what:
            case BoundCommand():
                return [what.command]
            case RunCommands():
                return [command for it in what.commands for command in self._commands(it)]
            case RunScene():
                return scenes.running(self._readings.house, what.scene).commands
        return ()

    def _steps(self, exchange: Exchange, wanted: object) -> list[Step] | Unclear:
        house = self._readings.house
        if isinstance(wanted, ToolStep):
            return [wanted]
        if isinstance(wanted, ManageStanding):
            return self._altering(wanted)
        if not (isinstance(wanted, RunLater) and isinstance(wanted.what, RunCommands | RunScene)):
            return [doing(it, house) for it in self._commands(wanted)]
        if wanted.when.is_now:
            seconds = round(self._planner.length_of(wanted))
            return [doing(it, house, seconds) for it in self._commands(wanted.what)]
        if isinstance(tasks := self._planner.tasks_for(exchange, wanted, wanted.what), Unclear):
            return tasks
        says = "; and ".join(map(self._standing.schedules.worded, tasks))
        name = None if exchange.is_outward else wanted.name  # Everyone reads a schedule's name.
        called = f" called “{name}”" if name else ""
        return [
            ScheduleStep(says=f"make a schedule{called}: {says}", tasks=tuple(tasks), name=name)
        ]

    def _altering(self, asked: ManageStanding) -> list[Step] | Unclear:
        schedules, watches, key = (
            self._standing.schedules,
            self._standing.watches,
            asked.items[0].id,
        )
        if not (item := schedules.store.live.get(key) or watches.store.live.get(key)):
            return []
        step = ChangeStep(
            says=f"{asked.action} the {asked.items[0].noun} “{item.name}”",
            item=key,
            was=substance(item),
            action=asked.action,
        )
        calendar = self._standing.calendar
        if asked.action is StandingAction.PAUSE and asked.when:
            until = pause_end(asked.when, calendar)
            return [
                replace(step, until=until, says=f"{step.says} until {calendar.locale.when(until)}")
            ]
        if asked.action is StandingAction.SKIP:
            if not isinstance(item, Schedule):
                return Unclear("A watch can be paused, but not skipped. Until when?")
            days = tuple(schedules.days_due(item, days_in(asked.when, calendar.today)))
            if not days:
                return Unclear(f"“{item.name}” does not run then. Which day do you mean?")
            return [replace(step, days=days, says=f"{step.says} on {dates(days)}")]
        return [step]


def doing(command: Command, house: House, lasts: float | None = None) -> CommandStep:
    says = imperatives(house, [(command.device, command.action, command.arguments)])
    device = house.devices.get(command.device)
    names = [it.name.casefold() for it in house.devices.values()]
    if device and device.room and names.count(device.name.casefold()) > 1:
        says += f" (in {the(device.room)})"
    return CommandStep(
        says=says + (f" for {spoken_duration(lasts)}" if lasts else ""),
        command=command,
        lasts=lasts,
    )
