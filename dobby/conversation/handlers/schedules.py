"""Answering a sentence that asks for something later, or for a while."""

from collections.abc import Sequence
from dataclasses import replace
from uuid import uuid4

from dobby.control import scenes
from dobby.conversation.exchange import NOTHING_CHANGED, Exchange
from dobby.conversation.handlers import state_answers
from dobby.record.entries import Line
from dobby.schedules import pairs
from dobby.schedules.task import Task
from dobby.schedules.timing import Timing
from dobby.schedules.validation import NOTHING_SCHEDULED
from dobby.services.standing import StandingItems
from dobby.standing.edits import Edit
from dobby.understanding.intents import (
    Confirm,
    RecentItems,
    RunCommands,
    RunLater,
    RunScene,
    WhichDevice,
)
from dobby.understanding.resolve import schedule_timing
from dobby.understanding.resolve.schedule_timing import Unclear
from dobby.values.decisions import Refusal
from dobby.values.text import folded


class Planner:
    def __init__(self, standing: StandingItems) -> None:
        self._standing = standing
        self._schedules = standing.schedules

    async def later(self, exchange: Exchange, later: RunLater) -> Line:
        what = later.what
        if isinstance(what, WhichDevice | Confirm):
            return await exchange.ask(what, holding=later)
        if isinstance(what, RunCommands) and not what.commands:
            return await exchange.order(what)
        if later.when.is_now:
            return await self._for_a_while(exchange, later, what, self._task(exchange, what))
        if isinstance(tasks := self.tasks_for(exchange, later, what), Unclear):
            return await exchange.wonder(tasks.question, tasks.answers, later)
        if later.unsure:
            return await self._put(
                exchange, later, "; and ".join(map(self._schedules.worded, tasks))
            )
        return await self._schedule(exchange, later, tasks)

    def tasks_for(
        self, exchange: Exchange, later: RunLater, what: RunCommands | RunScene
    ) -> list[Task] | Unclear:
        task = self._task(exchange, what)
        hint = f"{later.name or ''} {task.scene or ''}"
        timing = schedule_timing.settled(later.when, self._standing.calendar, hint)
        if isinstance(timing, Unclear):
            return timing
        return self._tasks(exchange, later, replace(task, timing=timing, ahead=later.when.by))

    def length_of(self, later: RunLater) -> float:
        calendar, when = self._standing.calendar, later.when
        return (
            schedule_timing.following(when.until or when, calendar) - calendar.now
        ).total_seconds()

    async def _schedule(self, exchange: Exchange, later: RunLater, tasks: Sequence[Task]) -> Line:
        await self._schedules.preheat.study(tasks[0])
        edit = self._schedules.make_together(exchange.editor, tasks, later.name)
        if isinstance(edit, Refusal):
            return await self._refuse(exchange, later, edit)
        remarks = (
            state_answers.remarks_on(later.what, exchange.view)
            if isinstance(later.what, RunCommands)
            else []
        )
        if later.when.sun and not (later.when.days or later.when.day):
            remarks.append("That is just the once: say “every day” to have it repeat.")
        return await exchange.make(edit + Edit(" ".join(remarks)))

    def _task(self, exchange: Exchange, what: RunCommands | RunScene) -> Task:
        """A group that was named stays a group, so that it takes in whatever joins it."""
        if isinstance(what, RunScene):
            return Task(timing=Timing(), scene=what.scene)
        steps, said = list(exchange.command_list(what).commands), folded(exchange.message.text)
        for key, group in self._schedules.readings.house.groups.items():
            is_named = any(folded(it) in said for it in (group.name, *group.aliases))
            if is_named and steps == [replace(steps[0], device=it) for it in group.devices]:
                steps = [replace(steps[0], device=key)]
        return Task(timing=Timing(), steps=tuple(steps))

    def _tasks(self, exchange: Exchange, later: RunLater, task: Task) -> list[Task]:
        """One task with its end, unless a second command keeps days of its own."""
        calendar, house, then = self._standing.calendar, self._schedules.readings.house, later.then
        if not (then and isinstance(then.what, RunCommands)):
            return [schedule_timing.timed(task, later.when, calendar).settled(house)]
        timing = schedule_timing.second(task.timing, then.when, calendar)
        second = replace(self._task(exchange, then.what), timing=timing, ahead=then.when.by)
        whole = pairs.joined_task(task, second, house, calendar.locale)
        return [whole] if whole else [task, second]

    async def _for_a_while(
        self, exchange: Exchange, later: RunLater, what: RunCommands | RunScene, task: Task
    ) -> Line:
        house, seconds = self._schedules.readings.house, self.length_of(later)
        if later.unsure:
            return await self._put(
                exchange, later, self._schedules.does(replace(task, lasts=round(seconds)))
            )
        command_list = (
            exchange.command_list(what)
            if isinstance(what, RunCommands)
            else scenes.running(house, what.scene)
        )
        for verdict in self._schedules.validator.rehearsed(exchange.editor, command_list.commands):
            if isinstance(verdict, Refusal) and verdict.answers:
                return await self._refuse(exchange, later, verdict)
        key = uuid4()
        timed = self._standing.timers.timed(exchange.editor, command_list, seconds, later.name, key)
        if isinstance(timed, Refusal):
            return await self._refuse(exchange, later, timed)
        decisions, reply = await exchange.run(timed)
        if any(it.refusal is None for it in decisions):
            begun = RecentItems((key,), later.devices, sent=True)
            exchange.means.contexts.hold(exchange.asker, recent=begun)
        return reply

    async def _put(self, exchange: Exchange, later: RunLater, exactly: str) -> Line:
        question = Confirm(f"Do you mean this: {exactly}?", replace(later, unsure=False))
        return await exchange.ask(question, NOTHING_CHANGED)

    async def _refuse(self, exchange: Exchange, later: RunLater, refusal: Refusal) -> Line:
        if refusal.answers:
            question = refusal.reason.removesuffix(NOTHING_SCHEDULED).strip()
            return await exchange.wonder(
                question, refusal.choices, replace(later, answers=refusal.answers)
            )
        exchange.means.contexts.hold(exchange.asker)
        house = exchange.view.house
        cards = [
            it
            for it in later.devices
            if refusal.rule == "hands_only" and house.devices[it].hands_only
        ]
        return await exchange.tell(
            refusal.reason, later.devices, refused=refusal.rule, cards=cards[:4]
        )
