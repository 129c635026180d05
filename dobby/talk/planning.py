"""Answering a sentence that asks for something later, for a while, or for a watch."""

from collections.abc import Sequence
from dataclasses import replace

from dobby.control import scenes
from dobby.control.dispatcher import Errand, Wish
from dobby.house.sight import sees
from dobby.record.connections import RecordDown
from dobby.record.entries import Line
from dobby.schedules.schedule import Task
from dobby.schedules.timing import Timing
from dobby.standing.edits import Edit
from dobby.talk import answers
from dobby.talk.exchange import NOTHING_CHANGED, Exchange
from dobby.talk.phrases import timings
from dobby.talk.phrases.meanings import (
    Agreement,
    Confirm,
    Kept,
    Later,
    Order,
    RunScene,
    Watching,
    Which,
)
from dobby.talk.phrases.timings import Unclear
from dobby.talk.phrases.watching import NO_AUTOMATIONS
from dobby.talk.registers import Registers
from dobby.values.failures import Failure
from dobby.values.plans import Refusal
from dobby.values.text import folded
from dobby.values.units import spoken_duration
from dobby.watches.watch import Terms


class Planner:
    def __init__(self, registers: Registers) -> None:
        self._registers = registers
        self._book = registers.book

    async def later(self, exchange: Exchange, later: Later) -> Line:
        what = later.what
        if isinstance(what, Which | Confirm):
            return await exchange.ask(what, holding=later)
        task = self._task(exchange, what)
        if isinstance(what, Order) and not what.commands:
            return await exchange.order(what)
        if later.when.is_now:
            return await self._for_a_while(exchange, later, what, task)
        hint = f"{later.name or ''} {task.scene or ''}"
        if isinstance(
            timing := timings.settled(later.when, self._registers.calendar, hint), Unclear
        ):
            return await exchange.wonder(timing.question, timing.answers, later)
        if isinstance(tasks := self._tasks(exchange, later, replace(task, timing=timing)), Refusal):
            return await self._refuse(exchange, later, tasks)
        if later.unsure:
            return await self._put(exchange, later, "; and ".join(map(self._book.worded, tasks)))
        await self._book.leads.study(tasks[0])
        edit = Edit()
        for each, name in zip(
            tasks, (later.name, later.name and f"{later.name[:54]} (end)"), strict=False
        ):
            made = self._book.make(
                exchange.editor, each, name, beside=[it.name for _, it in edit.things]
            )
            if isinstance(made, Refusal):
                return await self._refuse(exchange, later, made)
            edit += made
        remarks = answers.remarks_on(what, exchange.view) if isinstance(what, Order) else []
        if later.when.sun and timing.once and not later.when.day:
            remarks.append("That is just the once: say “every day” to have it repeat.")
        return await exchange.make(edit + Edit(" ".join(remarks)), new=True)

    async def watch(self, exchange: Exchange, asked: Watching) -> Line:
        asker, house = exchange.asker, self._book.readings.house
        devices = [house.devices[key] for key in asked.devices if key in house.devices]
        everyone = [
            key
            for key, it in house.people.items()
            if it.grown and all(sees(house, key, d) for d in devices)
        ]
        me = asker.named or asker.person
        groups = {"me": [me], "everyone": [me, *everyone]}
        tell = tuple(dict.fromkeys(key for it in asked.tell for key in groups.get(it, [it])))
        wanted = [
            Terms(condition=it, tell=tell, urgent=asked.urgent, name=asked.name)
            for it in asked.conditions
        ]
        preface = f"{NO_AUTOMATIONS} I can watch and tell you instead." * asked.instead
        return await self.propose(exchange, wanted, preface)

    async def propose(self, exchange: Exchange, wanted: Sequence[Terms], preface: str = "") -> Line:
        devices = tuple(it.condition.device for it in wanted)
        await exchange.write(devices)
        offered = await self._registers.offers.propose(exchange.asker, wanted)
        exchange.means.contexts.hold(exchange.asker)
        if isinstance(offered, Refusal):
            return await exchange.tell(f"{preface} {offered.reason}".strip(), devices)
        proposal, edit = offered
        return await exchange.tell(
            f"{preface} {edit.text}".strip(), devices, proposals=[proposal.id]
        )

    async def agree(self, exchange: Exchange, answer: Agreement) -> Line:
        try:
            done = await self._registers.desk.answer(
                exchange.asker,
                answer.proposal,
                agree=answer.agree,
                commit=lambda edit: exchange.make(edit, new=answer.agree),
            )
        except RecordDown:
            raise
        except Failure as failure:
            done = Refusal(str(failure))
        return await exchange.tell(done.reason, private=True) if isinstance(done, Refusal) else done

    def _task(self, exchange: Exchange, what: Order | RunScene) -> Task:
        """A group that was named stays a group, so that it takes in whatever joins it."""
        if isinstance(what, RunScene):
            return Task(timing=Timing(), scene=what.scene)
        steps = [Wish(it.device, it.tool.action.name, it.arguments) for it in what.commands]
        said = folded(exchange.message.text)
        for key, group in self._book.readings.house.groups.items():
            is_named = any(folded(it) in said for it in (group.name, *group.aliases))
            if (
                is_named
                and steps
                and steps == [replace(steps[0], device=it) for it in group.devices]
            ):
                steps = [replace(steps[0], device=key)]
        return Task(timing=Timing(), steps=tuple(steps))

    def _tasks(self, exchange: Exchange, later: Later, task: Task) -> list[Task] | Refusal:
        calendar, when, then = self._registers.calendar, later.when, later.then
        task = replace(task, lasts=when.lasts, ahead=when.by)
        if then and isinstance(then.what, Order):
            own = (
                timings.settled(then.when, calendar) if then.when.days or then.when.delay else None
            )
            if isinstance(own, Unclear):
                return Refusal("Say am or pm with the second time. Nothing was scheduled.")
            timing = own or timings.ending(task.timing, then.when, calendar)
            return [
                task,
                replace(self._task(exchange, then.what), timing=timing, ahead=then.when.by),
            ]
        if when.until is None:
            return [task]
        if when.until.delay is not None:
            lasts = when.until.delay - (when.delay or 0)
            return [replace(task, lasts=lasts if lasts > 0 else when.until.delay)]
        end = timings.ending(task.timing, when.until, calendar)
        opposites = (
            [it.tool.action.ends_with for it in later.what.commands]
            if isinstance(later.what, Order)
            else [""]
        )
        if all(opposites):
            steps = tuple(
                Wish(it.device, name, {}) for it, name in zip(task.steps, opposites, strict=False)
            )
            return [task, Task(timing=end, steps=steps)]
        first = next(task.timing.firings(calendar.now, None, calendar.locale), None)
        last = first and next(end.firings(first.at, None, calendar.locale), None)
        if not (first and last) or task.timing.sun or end.sun:
            return Refusal("Say what it should do at each of those times. Nothing was scheduled.")
        return [replace(task, lasts=(last.at - first.at).total_seconds())]

    async def _for_a_while(
        self, exchange: Exchange, later: Later, what: Order | RunScene, task: Task
    ) -> Line:
        calendar, house, when = self._registers.calendar, self._book.readings.house, later.when
        seconds = (
            (timings.following(when.until, calendar) - calendar.now).total_seconds()
            if when.until
            else when.lasts or 0
        )
        if later.unsure:
            return await self._put(
                exchange, later, f"{self._book.does(task)} for {spoken_duration(seconds)}"
            )
        errand = (
            scenes.running(house, what.scene)
            if isinstance(what, RunScene)
            else exchange.errand(what)
        )
        verdicts = self._book.rehearsed(exchange.editor, errand.wishes)
        unclear = (it for it in verdicts if isinstance(it, Refusal) and it.answers)
        timed: Errand | Refusal = next(unclear, None) or self._registers.timers.timed(
            exchange.editor, errand, seconds, later.name
        )
        if isinstance(timed, Refusal):
            return await self._refuse(exchange, later, timed)
        before = set(self._book.shelf.live)
        _, reply = await exchange.run(timed)
        made = tuple(
            key
            for key, it in self._book.shelf.live.items()
            if key not in before and it.author == exchange.asker
        )
        exchange.means.contexts.hold(exchange.asker, recent=Kept(made, later.devices, sent=True))
        return reply

    async def _put(self, exchange: Exchange, later: Later, exactly: str) -> Line:
        question = Confirm(f"Do you mean this: {exactly}?", replace(later, unsure=False))
        return await exchange.ask(question, NOTHING_CHANGED)

    async def _refuse(self, exchange: Exchange, later: Later, refusal: Refusal) -> Line:
        if refusal.answers:
            question = refusal.reason.removesuffix(" Nothing was scheduled.")
            return await exchange.wonder(question, (), replace(later, answers=refusal.answers))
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
