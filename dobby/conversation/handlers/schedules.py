"""Commands for later, and commands for a while."""

from dataclasses import dataclass, replace
from uuid import uuid4

from dobby.conversation.exchange import Exchange
from dobby.conversation.handlers import replies
from dobby.conversation.handlers.commands import CommandHandler
from dobby.readings.latest import Readings
from dobby.record.entries import Line
from dobby.schedules.service import Schedules
from dobby.schedules.timers import Timers
from dobby.schedules.validation import NOTHING_SCHEDULED
from dobby.services.command_lists import command_list_for, remarks_on
from dobby.services.schedule_tasks import (
    as_one_clause,
    seconds_until_its_end,
    tasks_for,
    untimed_task,
)
from dobby.standing.edits import Edit
from dobby.thread.wording import NOTHING_CHANGED
from dobby.understanding.intents import (
    Confirm,
    RecentItems,
    RunCommands,
    RunLater,
    RunScene,
    WhichDevice,
)
from dobby.understanding.resolve.periods import Calendar
from dobby.understanding.resolve.schedule_timing import Unclear
from dobby.values.clock import Clock
from dobby.values.decisions import Refusal
from dobby.wording import Message, say, sentences
from dobby.wording.structure import parts_of

_MOST_CARDS = 4


@dataclass(frozen=True, kw_only=True)
class ScheduleHandler:
    """Makes a schedule, or sends a command whose ending is one."""

    commands: CommandHandler
    schedules: Schedules
    timers: Timers
    readings: Readings
    clock: Clock

    async def run_later(self, exchange: Exchange, later: RunLater) -> Line:
        what = later.what
        if isinstance(what, WhichDevice | Confirm):
            return await replies.ask(exchange, what, within=later)
        if isinstance(what, RunCommands) and not what.commands:
            return await self.commands.run(exchange, what)
        calendar = Calendar(self.clock.now(), self.readings.locale)
        if later.when.is_now:
            return await self._for_a_while(exchange, later, what, calendar)
        return await self._schedule(exchange, later, what, calendar)

    async def _schedule(
        self, exchange: Exchange, later: RunLater, what: RunCommands | RunScene, calendar: Calendar
    ) -> Line:
        tasks = tasks_for(later, what, exchange.text, self.readings.house, calendar)
        if isinstance(tasks, Unclear):
            return await replies.ask_about(exchange, tasks.question, tasks.answers, later)
        if later.unsure:
            return await _confirm(exchange, later, as_one_clause(map(self.schedules.worded, tasks)))
        await self.schedules.study(tasks[0])
        edit = self.schedules.make_together(exchange.editor, tasks, later.name)
        if isinstance(edit, Refusal):
            return await _refuse(exchange, later, edit)
        remarks = remarks_on(what, exchange.view) if isinstance(what, RunCommands) else []
        if later.when.sun and not (later.when.days or later.when.day):
            remarks.append(say("That is just the once: say “every day” to have it repeat."))
        return await exchange.commit(edit + Edit(sentences(*remarks)))

    async def _for_a_while(
        self, exchange: Exchange, later: RunLater, what: RunCommands | RunScene, calendar: Calendar
    ) -> Line:
        house, seconds = self.readings.house, seconds_until_its_end(later.when, calendar)
        if later.unsure:
            task = replace(untimed_task(what, exchange.text, house), lasts=round(seconds))
            return await _confirm(exchange, later, self.schedules.does(task))
        commands = command_list_for(what, exchange.view, house)
        for verdict in self.schedules.rehearsed(exchange.editor, commands.commands):
            if isinstance(verdict, Refusal) and verdict.answers:
                return await _refuse(exchange, later, verdict)
        timer = uuid4()
        timed = self.timers.timed(exchange.editor, commands, seconds, later.name, timer)
        if isinstance(timed, Refusal):
            return await _refuse(exchange, later, timed)
        decisions, reply = await exchange.send(timed)
        if any(decision.refusal is None for decision in decisions):
            exchange.close_question(recent=RecentItems((timer,), later.devices, sent=True))
        return reply


async def _confirm(exchange: Exchange, later: RunLater, exactly: Message) -> Line:
    question = say("Do you mean this: {request}?", request=exactly)
    confirm = Confirm(question, replace(later, unsure=False))
    return await replies.ask(exchange, confirm, NOTHING_CHANGED)


async def _refuse(exchange: Exchange, later: RunLater, refusal: Refusal) -> Line:
    if refusal.answers:
        question = sentences(*(it for it in parts_of(refusal.reason) if it != NOTHING_SCHEDULED))
        waiting = replace(later, answers=refusal.answers)
        return await replies.ask_about(exchange, question, refusal.choices, waiting)
    exchange.close_question()
    cards = []
    if refusal.rule == "hands_only":
        cards = [key for key in later.devices if exchange.view.house.devices[key].hands_only]
    return await exchange.tell(
        refusal.reason, later.devices, refused=refusal.rule, cards=cards[:_MOST_CARDS]
    )
