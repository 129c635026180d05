"""From intents that must wait for Proceed to the proposals that are put in the thread."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from uuid import UUID

from dobby.house.model import House
from dobby.readings.latest import Readings, View
from dobby.schedules.schedule import Schedule
from dobby.schedules.service import Schedules
from dobby.schedules.wording import dates
from dobby.services.command_lists import commands_in, remarks_on
from dobby.services.personal_messages import in_exact_words
from dobby.services.plans.approval import MOST_STEPS, Plans
from dobby.services.plans.step_runner import StepRunner, fingerprint
from dobby.services.plans.steps import (
    AwayStep,
    ChangeStep,
    CommandStep,
    MessageStep,
    ScheduleStep,
    Secrecy,
    Step,
    ToolStep,
)
from dobby.services.schedule_tasks import (
    as_one_clause,
    days_in,
    pause_end,
    seconds_until_its_end,
    tasks_for,
)
from dobby.services.watch_terms import terms_for
from dobby.thread.batch_wording import imperatives
from dobby.understanding.intents import (
    CallTool,
    Intent,
    ManageStanding,
    RunCommands,
    RunLater,
    RunScene,
    StandingAction,
    StandingKind,
    StartWatch,
    TellPeople,
    devices_in,
)
from dobby.understanding.resolve.periods import Calendar
from dobby.understanding.resolve.schedule_timing import Unclear
from dobby.values.clock import Clock
from dobby.values.decisions import Refusal
from dobby.values.requests import Asker, Command
from dobby.watches.proposals import WatchProposals
from dobby.watches.service import Watches
from dobby.wording import Message, duration, say, say_plural, sentences, the

_MOST_PLANS, _MOST_REASONS = 5, 4
_CHANGES: Mapping[StandingAction, Callable[[Message], Message]] = {
    StandingAction.PAUSE: lambda item: say("pause {item}", item=item),
    StandingAction.RESUME: lambda item: say("resume {item}", item=item),
    StandingAction.SKIP: lambda item: say("skip {item}", item=item),
    StandingAction.REMOVE: lambda item: say("remove {item}", item=item),
}


@dataclass(frozen=True, kw_only=True)
class DraftRequest:
    """Intents to propose, and what is known of how they were asked for."""

    intents: Sequence[Intent]
    asker: Asker
    view: View
    said: str
    secrecy: Secrecy
    by_ai: bool
    may_name: bool  # Whether a schedule may take the name that was given. Everyone reads that.
    without: Sequence[Command] = ()  # These are sent at once, with the intent's remarks.


@dataclass(frozen=True)
class Drafted:
    """The proposals that were made, and the words that tell of them and of what was left out."""

    text: Message
    devices: tuple[str, ...]
    plans: list[UUID]
    watch: UUID | None

    @property
    def proposals(self) -> list[UUID]:
        return [*self.plans, self.watch] if self.watch else self.plans


@dataclass(frozen=True)
class UnclearIntent:
    """An intent whose time has to be asked about before anything is proposed."""

    intent: Intent
    unclear: Unclear


@dataclass(frozen=True, kw_only=True)
class PlanDrafter:
    """What is for now becomes one plan. Each schedule, change and watch is proposed apart."""

    plans: Plans
    step_runner: StepRunner
    schedules: Schedules
    watches: Watches
    watch_proposals: WatchProposals
    readings: Readings
    clock: Clock

    async def propose(self, request: DraftRequest) -> Drafted | UnclearIntent | Refusal:
        for_now, for_later = list[Step](), list[list[Step]]()
        for intent in request.intents:
            if isinstance(steps := self._steps(intent, request), Unclear):
                return UnclearIntent(intent, steps)
            if all(isinstance(step, CommandStep | ToolStep) for step in steps):
                for_now += steps
            else:
                for_later.append(steps)
        if len(for_now) > MOST_STEPS or len(for_later) > _MOST_PLANS:
            return Refusal(say("That is too much to propose at once."))

        kept, reasons = self._without_the_refused([for_now, *for_later], request.asker)
        plans = []
        if kept:
            plans = await self.plans.offer(
                request.asker, kept, request.secrecy, by_ai=request.by_ai
            )
        remarks = [
            remark
            for intent in request.intents
            if isinstance(intent, RunCommands) and not request.without
            for remark in remarks_on(intent, request.view)
        ]
        watch, about_the_watch = await self._propose_watches(request)
        offers = (say("I propose: {plan}", plan=plan.title) for plan in plans)
        text = sentences(*offers, *reasons, *remarks, about_the_watch)
        return Drafted(text, self._devices_named(request), [plan.id for plan in plans], watch)

    async def _propose_watches(self, request: DraftRequest) -> tuple[UUID | None, Message | None]:
        wanted = (intent for intent in request.intents if isinstance(intent, StartWatch))
        conditions = tuple(condition for intent in wanted for condition in intent.conditions)
        if not conditions:
            return None, None
        terms = terms_for(StartWatch(conditions), request.asker, request.view, self.readings.house)
        offered = await self.watch_proposals.propose(request.asker, terms)
        if isinstance(offered, Refusal):
            return None, offered.reason
        proposal, _ = offered
        return proposal.id, say("I propose a watch: {watch}", watch=proposal.title)

    def _devices_named(self, request: DraftRequest) -> tuple[str, ...]:
        house, intents = self.readings.house, request.intents
        named = [command.device for intent in intents for command in commands_in(intent, house)]
        named += (key for intent in intents for key in devices_in(intent))
        return tuple(key for key in dict.fromkeys(named) if key in request.view.house.devices)

    def _without_the_refused(
        self, drafts: list[list[Step]], asker: Asker
    ) -> tuple[list[list[Step]], list[Message]]:
        """The steps that could run as things stand, and why the others could not."""
        kept, reasons = [], dict[Message, None]()
        for steps in drafts:
            objections = self.step_runner.objections(steps, asker)
            reasons |= dict.fromkeys(refusal.reason for refusal in objections if refusal)
            pairs = zip(steps, objections, strict=True)
            if fit := [step for step, refusal in pairs if not refusal]:
                kept.append(fit)
        shown = [*reasons][:_MOST_REASONS]
        if more := len(reasons) - len(shown):
            shown.append(
                say_plural("I left out {count} more step.", "I left out {count} more steps.", more)
            )
        return kept, shown

    def _steps(self, intent: Intent, request: DraftRequest) -> list[Step] | Unclear:
        house, calendar = self.readings.house, Calendar(self.clock.now(), self.readings.locale)
        match intent:
            case CallTool(says, call):
                return [ToolStep(says=says, call=call)]
            case TellPeople():
                return [MessageStep(says=in_exact_words(intent, house), message=intent)]
            case ManageStanding() if intent.is_about_an_absence:
                return self._away_steps(intent)
            case ManageStanding():
                return self._change_steps(intent, calendar)
            case RunLater(when=when) if when.is_now:
                seconds = round(seconds_until_its_end(when, calendar))
                return [command_step(each, house, seconds) for each in commands_in(intent, house)]
            case RunLater(what=RunCommands() | RunScene() as what):
                tasks = tasks_for(intent, what, request.said, house, calendar)
                if isinstance(tasks, Unclear):
                    return tasks
                does = as_one_clause(map(self.schedules.worded, tasks))
                name = intent.name if request.may_name else None
                says = say("make a schedule: {does}", does=does)
                if name:
                    says = say("make a schedule called “{name}”: {does}", name=name, does=does)
                return [ScheduleStep(says=says, tasks=tuple(tasks), name=name)]
        waiting = (it for it in commands_in(intent, house) if it not in request.without)
        return [command_step(command, house) for command in waiting]

    def _away_steps(self, asked: ManageStanding) -> list[Step] | Unclear:
        if asked.action is StandingAction.BACK:
            return [
                AwayStep(says=say("end the time away, and resume the usual schedules"), period=None)
            ]
        if asked.period is None:
            return Unclear(say("Say until when, as in “we're away until Sunday”."))
        when = self.readings.locale.span(asked.period)
        says = say(
            "pause the usual schedules and repeating alarms, as everybody is away {when}", when=when
        )
        if asked.every:
            says = say(
                "pause every schedule and repeating alarm, as everybody is away {when}", when=when
            )
        return [AwayStep(says=says, period=asked.period, every=asked.every)]

    def _change_steps(self, asked: ManageStanding, calendar: Calendar) -> list[Step] | Unclear:
        key = asked.items[0].id
        if not (item := self.schedules.store.live.get(key) or self.watches.store.live.get(key)):
            return []
        step = ChangeStep(
            says=_CHANGES[asked.action](_named(asked.items[0].noun, item.name)),
            item=key,
            was=fingerprint(item),
            action=asked.action,
        )
        if asked.action is StandingAction.PAUSE and asked.when:
            until = pause_end(asked.when, calendar)
            says = say("{change} until {date}", change=step.says, date=calendar.locale.when(until))
            return [replace(step, until=until, says=says)]
        if asked.action is not StandingAction.SKIP:
            return [step]
        if not isinstance(item, Schedule):
            return Unclear(say("A watch can be paused, but not skipped. Until when?"))
        days = tuple(self.schedules.days_due(item, days_in(asked.when, calendar.today)))
        if not days:
            return Unclear(
                say("“{name}” does not run then. Which day do you mean?", name=item.name)
            )
        says = say("{change} on {dates}", change=step.says, dates=dates(days))
        return [replace(step, days=days, says=says)]


def _named(kind: StandingKind, name: str) -> Message:
    if kind is StandingKind.WATCH:
        return say("the watch “{name}”", name=name)
    if kind is StandingKind.TIMER:
        return say("the timer “{name}”", name=name)
    return say("the schedule “{name}”", name=name)


def command_step(command: Command, house: House, lasts: float | None = None) -> CommandStep:
    """The step for one command. It names the room if another device has the same name."""
    says = imperatives(house, [(command.device, command.action, command.arguments)])
    device = house.devices.get(command.device)
    names = [other.name.casefold() for other in house.devices.values()]
    if device and device.room and names.count(device.name.casefold()) > 1:
        says = say("{command} (in {room})", command=says, room=the(device.room))
    if lasts:
        says = say("{command} for {length}", command=says, length=duration(lasts))
    return CommandStep(says=says, command=command, lasts=lasts)
