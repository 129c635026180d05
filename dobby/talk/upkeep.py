"""Answering a sentence about the schedules, watches and breaches that there are already."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date, datetime, timedelta
from typing import Any

from dobby.record.entries import Line
from dobby.schedules.schedule import Schedule
from dobby.standing.edits import Edit
from dobby.standing.register import Register
from dobby.talk import revisions
from dobby.talk.exchange import NOTHING_CHANGED, Exchange
from dobby.talk.phrases import timings
from dobby.talk.phrases.meanings import Chore, Confirm, Kept, Manage, Noun
from dobby.talk.phrases.periods import Calendar
from dobby.talk.phrases.timings import Unclear
from dobby.talk.phrases.whens import When
from dobby.talk.proposing import Proposer
from dobby.talk.registers import Registers
from dobby.values.plans import Refusal
from dobby.values.text import counted, listing
from dobby.watches.roll import MOST_AT_ONCE
from dobby.watches.suggestions import suggested
from dobby.watches.watch import Terms

_MOST_READ_OUT = 10
_ONE_AT_A_TIME = (Chore.RENAME, Chore.MOVE, Chore.EXTEND, Chore.CHANGE)
_GONE = Refusal("That has ended or been removed meanwhile.")


class Upkeep:
    def __init__(self, registers: Registers, proposer: Proposer) -> None:
        self._registers = registers
        self._book, self._roll = registers.book, registers.roll
        self._proposer = proposer

    async def manage(self, exchange: Exchange, asked: Manage) -> Line:
        if asked.chore is Chore.SUGGEST:
            if terms := suggested(self._roll, exchange.asker.person)[:MOST_AT_ONCE]:
                return await self._proposer.propose(exchange, terms)
            return await exchange.tell(
                "I have none to suggest: no leak, smoke, gas or battery sensor lacks one."
            )
        asked = self._narrowed(asked)
        exchange.keep_within(*self._registers.circles(asked.items))
        if asked.chore is Chore.LIST or not asked.items:
            return await self._list(exchange, asked)
        # Breaches of one watch are answered together.
        distinct = {it.name if it.noun is Noun.BREACH else it.id: it for it in asked.items}
        names = [f"“{it.name}”" for it in distinct.values()]
        if len(names) > 1 and (not asked.every or asked.chore in _ONE_AT_A_TIME):
            options = [
                *names[:6],
                *["another"] * (len(names) > 6),
                *["all of them"] * (asked.chore not in _ONE_AT_A_TIME),
            ]
            return await exchange.wonder(
                f"Which one: {listing(options, 'or')}?", names[:6], replace(asked, every=False)
            )
        if asked.unsure:
            which = listing(names) if len(names) <= 6 else f"all {len(names)} of them"
            question = Confirm(
                f"Shall I {asked.chore} {which}?", replace(asked, unsure=False, agreed=True)
            )
            return await exchange.ask(question, NOTHING_CHANGED)
        if asked.chore is Chore.REMOVE and len(names) > 2 and not asked.agreed:
            return await self.manage(exchange, replace(asked, unsure=True))
        match done := self._do(exchange, asked):
            case Unclear():
                return await exchange.wonder(done.question, done.answers, asked)
            case Terms():
                return await self._proposer.propose(exchange, [done])
            case Refusal():
                return await exchange.tell(done.reason, asked.devices, refused=done.rule)
        return await exchange.make(done)

    async def take_back(self, exchange: Exchange, kept: Kept) -> Line:
        """For "undo" or "never mind", straight after a schedule or a watch was spoken of."""
        items = [it for it in self._registers.listed(exchange.asker.person) if it.id in kept.items]
        if kept.new and items:
            return await self.manage(
                exchange, Manage(Chore.REMOVE, tuple(items), every=True, agreed=True)
            )
        return await exchange.tell(
            "I can't take that back by itself. Say what you would like instead."
        )

    def _narrowed(self, asked: Manage) -> Manage:
        """To those that the chore could be about."""
        book, items = self._book, asked.items
        schedules = {it.id: it for it in book.shelf.among(it.id for it in items)}
        if asked.when and asked.chore in (Chore.SKIP, Chore.LIST):
            days = days_in(asked.when, self._registers.calendar.today)
            due = tuple(
                it for it in items if it.id in schedules and book.days_due(schedules[it.id], days)
            )
            items = due if due or asked.chore is Chore.LIST else items
            asked = replace(asked, every=asked.every or not due)
        if asked.chore is not Chore.LIST:  # A second command goes with its first.
            items = tuple(
                it
                for it in items
                if it.id not in schedules or schedules[it.id].follows not in schedules
            )
        if asked.chore is Chore.RESUME:
            paused = {
                it.id for it in (*schedules.values(), *self._roll.shelf.live.values()) if it.paused
            }
            items = tuple(it for it in items if it.id in paused) or items
        if asked.every and asked.noun is Noun.SCHEDULE and asked.chore is not Chore.LIST:
            # A fan that is on for 20 minutes should still stop.
            items = tuple(
                it for it in items if it.id not in schedules or not schedules[it.id].guards
            )
        return replace(asked, items=items)

    async def _list(self, exchange: Exchange, asked: Manage) -> Line:
        told = self._registers.told(asked.items[:_MOST_READ_OUT])
        more = len(asked.items) - _MOST_READ_OUT
        lines = [*told, *[f"Their page has {more} more."] * (more > 0)]
        noun = counted(0, asked.noun or "schedule").removeprefix("0 ")
        text = (
            "\n".join(lines)
            or f"There are no {noun}{' then' * bool(asked.when and asked.when.day)}."
        )
        shown = replace(asked, items=asked.items[:_MOST_READ_OUT])
        reply = await exchange.tell(
            text,
            shown.devices,
            private=not set(shown.devices) <= exchange.view.house.devices.keys(),
        )
        exchange.means.contexts.hold(
            exchange.asker, recent=Kept(tuple(it.id for it in asked.items))
        )
        return reply

    def _do(self, exchange: Exchange, asked: Manage) -> Edit | Terms | Refusal | Unclear:
        breaches, ids = self._registers.breaches, [it.id for it in asked.items]
        if asked.chore in (Chore.ACKNOWLEDGE, Chore.SNOOZE):
            own = breaches.shelf.among(ids)
            if asked.chore is Chore.SNOOZE:
                until = pause_end(asked.when, self._registers.calendar) if asked.when else None
                return breaches.snooze(exchange.asker, own, until)
            return breaches.acknowledge(exchange.asker, own)
        schedules = self._book.shelf.among(ids)
        watches = self._roll.shelf.among(ids)
        if asked.chore in (Chore.MOVE, Chore.EXTEND, Chore.CHANGE):
            if watches:
                reading = self._roll.readings[watches[0].condition.device]
                return revisions.of_a_watch(watches[0], asked, reading)
            task = (
                revisions.of_a_schedule(schedules[0], asked, self._registers.calendar)
                if schedules
                else _GONE
            )
            return (
                task
                if isinstance(task, Refusal | Unclear)
                else self._book.make(exchange.editor, task, key=ids[0])
            )
        pairs: list[tuple[Register[Any], Sequence[Any]]] = [
            (self._book, schedules),
            (self._roll, watches),
        ]
        done = [self._on(register, own, exchange, asked) for register, own in pairs if own]
        edits = [it for it in done if isinstance(it, Edit)]
        return sum(edits, Edit()) if edits else next(iter(done), _GONE)

    def _on(
        self, register: Register[Any], items: Sequence[Any], exchange: Exchange, asked: Manage
    ) -> Edit | Refusal:
        editor, when = exchange.editor, asked.when
        is_once = all(isinstance(it, Schedule) and it.task.timing.once for it in items)
        is_a_day_off = asked.chore is Chore.PAUSE and when and when.day and register is self._book
        if asked.chore is Chore.SKIP or is_a_day_off:
            return self._book.skip(editor, items, days_in(when, self._registers.calendar.today))
        match asked.chore:
            case Chore.RESUME:
                return register.resume(editor, items)
            case Chore.RENAME:
                return register.rename(editor, items[0], asked.text)
            case Chore.REMOVE:
                return register.remove(editor, items)
            case Chore.STOP if is_once and not when:
                return register.remove(editor, items)
        return register.pause(
            editor, items, pause_end(when, self._registers.calendar) if when else None
        )


def days_in(when: When | None, today: date) -> list[date]:
    week = (today + timedelta(it) for it in range(7))
    if when is None:
        return []
    return [when.day] if when.day else [it for it in week if it.weekday() in when.days]


def pause_end(when: When, calendar: Calendar) -> datetime:
    if when.day:  # "Pause it today."
        return calendar.locale.at(when.day + timedelta(1))
    return timings.following(when.until or when, calendar)
