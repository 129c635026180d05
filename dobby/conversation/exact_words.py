"""What a guessed intent would do, in words that its speaker can say yes to."""

from dataclasses import dataclass, replace

from dobby.conversation.exchange import Exchange
from dobby.conversation.handlers import revisions, standing_wording
from dobby.conversation.handlers.facts import facts_meant
from dobby.conversation.handlers.kitchen_timers import KitchenTimerHandler
from dobby.conversation.handlers.standing import StandingHandler
from dobby.house import rights
from dobby.proposals.facts import Facts
from dobby.readings.latest import Readings
from dobby.schedules.service import Schedules
from dobby.schedules.task import Task
from dobby.schedules.validation import PASSING
from dobby.schedules.wording import dates
from dobby.services.command_lists import commands_in
from dobby.services.schedule_tasks import (
    as_one_clause,
    days_in,
    pause_end,
    seconds_until_its_end,
    tasks_for,
    untimed_task,
)
from dobby.services.standing import StandingItems
from dobby.services.watch_terms import terms_for
from dobby.standing.service import in_quotes
from dobby.thread.batch_wording import imperatives, some
from dobby.understanding.english.words import words_of
from dobby.understanding.intents import (
    ChangeKitchenTimers,
    ForgetFact,
    Intent,
    ManageStanding,
    RememberFact,
    RunCommands,
    RunLater,
    RunScene,
    SetKitchenTimers,
    SimpleIntent,
    StandingAction,
    StartWatch,
)
from dobby.understanding.resolve import schedule_timing
from dobby.understanding.resolve.schedule_timing import Unclear
from dobby.understanding.resolve.watch_requests import NO_AUTOMATIONS
from dobby.values.decisions import Refusal
from dobby.watches.service import Watches
from dobby.watches.watch import WatchTerms
from dobby.wording import NOTHING, Message, all_of, say

_REVISIONS = (StandingAction.MOVE, StandingAction.EXTEND, StandingAction.CHANGE)


@dataclass(frozen=True)
class Worded:
    """An intent that leaves nothing open, and what it would do."""

    intent: Intent
    action: Message  # As an imperative: "turn on the lamp".
    remark: Message = NOTHING  # What it leaves out.


@dataclass(frozen=True, kw_only=True)
class ExactWords:
    """Words an intent, and tries it against the speaker's rights. It changes nothing."""

    schedules: Schedules
    watches: Watches
    standing: StandingItems
    standing_handler: StandingHandler
    kitchen_timer_handler: KitchenTimerHandler
    facts: Facts
    readings: Readings

    def of(self, intent: Intent, exchange: Exchange) -> list[Worded] | Refusal:
        """Each thing that it could come to, or none if it cannot be put exactly."""
        if exchange.is_spoken:  # A voice's steps are tried against its role, as a plan's are.
            exchange = replace(exchange, asker=replace(exchange.asker, read_only=False))
        match intent:
            case RunCommands() | RunScene():
                now = self._for_now(intent, exchange)
                return [now] if isinstance(now, Worded) else now or []
            case RunLater():
                return self._for_later(replace(intent, unsure=False), exchange)
            case StartWatch():
                return self._watch(intent, exchange)
            case ManageStanding():
                return self._managing(replace(intent, unsure=False), exchange)
            case SetKitchenTimers() | ChangeKitchenTimers():
                choices = self.kitchen_timer_handler.choices(exchange, intent)
                return choices if isinstance(choices, Refusal) else [Worded(*it) for it in choices]
            case RememberFact():
                return self._remembering(intent, exchange)
            case ForgetFact():
                return self._forgetting(intent, exchange)
            case SimpleIntent.UNDO if rights.may_change_things(exchange.asker):
                return [Worded(intent, say("undo your last command"))]
        return []

    def _for_now(self, what: RunCommands | RunScene, exchange: Exchange) -> Worded | Refusal | None:
        view = exchange.view
        if isinstance(what, RunScene) and what.scene not in view.house.scenes:
            return None
        if not (commands := commands_in(what, self.readings.house)):
            return None
        refused = {
            at: verdict
            for at, verdict in enumerate(self.schedules.rehearsed(exchange.editor, commands))
            if isinstance(verdict, Refusal) and verdict.rule not in PASSING and not verdict.answers
        }
        if len(refused) == len(commands):
            return refused[0]
        if isinstance(what, RunScene):
            return Worded(what, say("run {scene}", scene=view.house.scenes[what.scene].name))
        kept = tuple(it for at, it in enumerate(what.commands) if at not in refused)
        steps = [(it.device, it.tool.action.name, it.arguments) for it in kept]
        barred = tuple(commands[at].device for at in refused)
        allowed = replace(what, commands=kept, unlike=(*what.unlike, *barred))
        left = (*allowed.unmarked, *allowed.unable, *allowed.unlike)
        remark = (
            say("That leaves out {devices}.", devices=some(view.house, left)) if left else NOTHING
        )
        return Worded(allowed, imperatives(view.house, steps), remark)

    def _for_later(self, later: RunLater, exchange: Exchange) -> list[Worded] | Refusal:
        if not isinstance(later.what, RunCommands | RunScene):
            return []
        if not isinstance(now := self._for_now(later.what, exchange), Worded):
            return now or []
        what = now.intent if isinstance(now.intent, RunCommands) else later.what
        later = replace(later, what=what)
        house, calendar = self.readings.house, self.standing.calendar
        if later.when.is_now:
            seconds = round(seconds_until_its_end(later.when, calendar))
            task = replace(untimed_task(what, exchange.text, house), lasts=seconds)
            return [Worded(later, self.schedules.does(task), now.remark)]
        tasks = tasks_for(later, what, exchange.text, house, calendar)
        if isinstance(tasks, Unclear):
            return self._at_each_time(later, tasks, exchange)
        made = self.schedules.make_together(exchange.editor, tasks, later.name)
        if isinstance(made, Refusal) and not made.answers:
            return made
        does = as_one_clause(map(self.schedules.worded, tasks))
        return [Worded(later, say("make a schedule: {does}", does=does), now.remark)]

    def _at_each_time(self, later: RunLater, unclear: Unclear, exchange: Exchange) -> list[Worded]:
        """For "at seven": the morning's and the evening's. With no day, the sooner is first."""
        worded, calendar = [], self.standing.calendar
        answered = (
            schedule_timing.answered(later.when, words_of(str(it)), calendar.today)
            for it in unclear.answers
        )
        times = [it for it in answered if it and it != later.when]
        if not (later.when.day or later.when.days):
            times.sort(key=lambda it: schedule_timing.following(replace(it, lasts=None), calendar))
        for when in times:
            found = self._for_later(replace(later, when=when), exchange)
            worded += [] if isinstance(found, Refusal) else found
        return worded

    def _watch(self, asked: StartWatch, exchange: Exchange) -> list[Worded] | Refusal:
        wanted = terms_for(asked, exchange.asker, exchange.view, self.readings.house)
        if isinstance(terms := self.watches.vetted(exchange.editor, wanted), Refusal):
            return terms
        if not terms:
            return []
        by_urgency = ([it for it in terms if it.urgent is urgent] for urgent in (True, False))
        action = as_one_clause(self.watches.worded(*alike) for alike in by_urgency if alike)
        return [Worded(asked, action, NO_AUTOMATIONS if asked.instead else NOTHING)]

    def _managing(self, asked: ManageStanding, exchange: Exchange) -> list[Worded] | Refusal:
        if asked.action is StandingAction.SUGGEST:
            return [Worded(asked, say("suggest some watches"))]
        if asked.is_about_an_absence:
            return []
        asked = self.standing_handler.narrowed(asked)
        is_of_all = asked.every and asked.action not in (*_REVISIONS, StandingAction.RENAME)
        each = [asked] if is_of_all else [replace(asked, items=(it,)) for it in asked.items[:2]]
        worded, refusals = [], []
        for one in (it for it in each if it.items):
            done = self.standing_handler.change(exchange, one)
            if isinstance(done, Refusal):
                refusals.append(done)
            elif isinstance(done, WatchTerms):
                worded.append(Worded(one, _revising(one, self.watches.worded(done))))
            elif not isinstance(done, Unclear) and (action := self._change(one)):
                worded.append(Worded(one, action))
        return refusals[0] if refusals and not worded else worded

    def _change(self, asked: ManageStanding) -> Message | None:
        calendar, action, when = self.standing.calendar, asked.action, asked.when
        items = all_of(dict.fromkeys(in_quotes(item.name) for item in asked.items))
        schedules = self.schedules.store.among(item.id for item in asked.items)
        if action in _REVISIONS:
            task = revisions.of_a_schedule(schedules[0], asked, calendar)
            return _revising(asked, self.schedules.worded(task)) if isinstance(task, Task) else None
        if action is StandingAction.RENAME:
            return say("rename {item} to “{name}”", item=items, name=asked.text)
        is_a_day_off = action is StandingAction.PAUSE and when and when.day and schedules
        if action is StandingAction.SKIP or is_a_day_off:
            named = days_in(when, calendar.today)
            days = sorted({day for it in schedules for day in self.schedules.days_due(it, named)})
            return say("skip {items} on {dates}", items=items, dates=dates(days))
        change = standing_wording.imperative(action, items)
        if when and action in (StandingAction.PAUSE, StandingAction.STOP, StandingAction.SNOOZE):
            until = calendar.locale.when(pause_end(when, calendar))
            return say("{change} until {date}", change=change, date=until)
        return change

    def _remembering(self, asked: RememberFact, exchange: Exchange) -> list[Worded] | Refusal:
        if exchange.view.reader.own_only or not rights.may_change_things(exchange.asker):
            return Refusal(self.facts.only)
        if isinstance(text := self.facts.vetted(exchange.asker.person, asked.text), Refusal):
            return text
        return [Worded(asked, say("remember “{fact}”", fact=text))]

    def _forgetting(self, asked: ForgetFact, exchange: Exchange) -> list[Worded] | Refusal:
        fits = facts_meant(asked.words, self.facts.seen_by(exchange.asker.person), None)[:2]
        if fits and isinstance(edit := self.facts.forget(exchange.asker, fits[0]), Refusal):
            return edit
        return [Worded(ForgetFact(it.text), say("forget “{fact}”", fact=it.text)) for it in fits]


def _revising(asked: ManageStanding, terms: Message) -> Message:
    return say("change {item} to this: {terms}", item=in_quotes(asked.items[0].name), terms=terms)
