"""Answering a sentence about the schedules, watches and breaches that there are already."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from dobby.conversation.exchange import Exchange
from dobby.conversation.handlers import replies, revisions
from dobby.conversation.handlers.watches import WatchHandler
from dobby.record.entries import Line
from dobby.schedules.schedule import Schedule
from dobby.schedules.service import Schedules
from dobby.services.schedule_tasks import days_in, pause_end
from dobby.services.standing import StandingItems
from dobby.standing.edits import Edit
from dobby.standing.service import StandingService
from dobby.thread.wording import NOTHING_CHANGED
from dobby.understanding.intents import (
    Confirm,
    ManageStanding,
    RecentItems,
    StandingAction,
    StandingKind,
)
from dobby.understanding.resolve.schedule_timing import Unclear
from dobby.values.decisions import Refusal
from dobby.values.text import counted, listing
from dobby.watches.breaches import Breaches
from dobby.watches.service import MOST_AT_ONCE, Watches
from dobby.watches.watch import WatchTerms

_MOST_READ_OUT = 10
_ONE_AT_A_TIME = (
    StandingAction.RENAME,
    StandingAction.MOVE,
    StandingAction.EXTEND,
    StandingAction.CHANGE,
)
_GONE = Refusal("That has ended or been removed meanwhile.")


@dataclass(frozen=True, kw_only=True)
class StandingHandler:
    """Lists and changes the schedules, watches and breaches that there are already."""

    standing: StandingItems
    schedules: Schedules
    watches: Watches
    breaches: Breaches
    watch_handler: WatchHandler

    async def manage(self, exchange: Exchange, asked: ManageStanding) -> Line:
        if asked.action is StandingAction.SUGGEST:
            if terms := self.watches.suggested(exchange.asker.person)[:MOST_AT_ONCE]:
                return await self.watch_handler.propose(exchange, terms)
            return await exchange.tell(
                "I have none to suggest: no leak, smoke, gas or battery sensor lacks one."
            )
        asked = self._narrowed(asked)
        exchange.audience &= self.standing.audience(asked.items)
        if asked.action is StandingAction.LIST or not asked.items:
            return await self._list(exchange, asked)
        # Breaches of one watch are answered together.
        distinct = {it.name if it.noun is StandingKind.BREACH else it.id: it for it in asked.items}
        names = [f"“{it.name}”" for it in distinct.values()]
        if len(names) > 1 and (not asked.every or asked.action in _ONE_AT_A_TIME):
            options = [
                *names[:6],
                *["another"] * (len(names) > 6),
                *["all of them"] * (asked.action not in _ONE_AT_A_TIME),
            ]
            return await replies.ask_about(
                exchange,
                f"Which one: {listing(options, 'or')}?",
                names[:6],
                replace(asked, every=False),
            )
        if asked.unsure:
            which = listing(names) if len(names) <= 6 else f"all {len(names)} of them"
            question = Confirm(
                f"Shall I {asked.action} {which}?", replace(asked, unsure=False, agreed=True)
            )
            return await replies.ask(exchange, question, NOTHING_CHANGED)
        if asked.action is StandingAction.REMOVE and len(names) > 2 and not asked.agreed:
            return await self.manage(exchange, replace(asked, unsure=True))
        match done := self._do(exchange, asked):
            case Unclear():
                return await replies.ask_about(exchange, done.question, done.answers, asked)
            case WatchTerms():
                return await self.watch_handler.propose(exchange, [done])
            case Refusal():
                return await exchange.tell(done.reason, asked.devices, refused=done.rule)
        return await exchange.commit(done)

    async def take_back(self, exchange: Exchange, kept: RecentItems) -> Line:
        """For "undo" or "never mind", straight after a schedule or a watch was spoken of."""
        items = [it for it in self.standing.listed(exchange.asker.person) if it.id in kept.items]
        if kept.new and items:
            return await self.manage(
                exchange,
                ManageStanding(StandingAction.REMOVE, tuple(items), every=True, agreed=True),
            )
        return await exchange.tell(
            "I can't take that back by itself. Say what you would like instead."
        )

    def _narrowed(self, asked: ManageStanding) -> ManageStanding:
        """To those that the chore could be about."""
        schedule_service, items = self.schedules, asked.items
        schedules = {it.id: it for it in schedule_service.store.among(it.id for it in items)}
        if asked.when and asked.action in (StandingAction.SKIP, StandingAction.LIST):
            days = days_in(asked.when, self.standing.calendar.today)
            due = tuple(
                it
                for it in items
                if it.id in schedules and schedule_service.days_due(schedules[it.id], days)
            )
            items = due if due or asked.action is StandingAction.LIST else items
            asked = replace(asked, every=asked.every or not due)
        if asked.action is not StandingAction.LIST:  # A second command goes with its first.
            items = tuple(
                it
                for it in items
                if it.id not in schedules or schedules[it.id].follows not in schedules
            )
        if asked.action is StandingAction.RESUME:
            paused = {
                it.id
                for it in (*schedules.values(), *self.watches.store.live.values())
                if it.paused
            }
            items = tuple(it for it in items if it.id in paused) or items
        if (
            asked.every
            and asked.noun is StandingKind.SCHEDULE
            and asked.action is not StandingAction.LIST
        ):
            # A fan that is on for 20 minutes should still stop.
            items = tuple(
                it for it in items if it.id not in schedules or not schedules[it.id].guards
            )
        return replace(asked, items=items)

    async def _list(self, exchange: Exchange, asked: ManageStanding) -> Line:
        told = self.standing.told(asked.items[:_MOST_READ_OUT])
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
        exchange.close_question(recent=RecentItems(tuple(it.id for it in asked.items)))
        return reply

    def _do(
        self, exchange: Exchange, asked: ManageStanding
    ) -> Edit | WatchTerms | Refusal | Unclear:
        breaches, ids = self.breaches, [it.id for it in asked.items]
        if asked.action in (StandingAction.ACKNOWLEDGE, StandingAction.SNOOZE):
            own = breaches.store.among(ids)
            if asked.action is StandingAction.SNOOZE:
                until = pause_end(asked.when, self.standing.calendar) if asked.when else None
                return breaches.snooze(exchange.asker, own, until)
            return breaches.acknowledge(exchange.asker, own)
        schedules = self.schedules.store.among(ids)
        watches = self.watches.store.among(ids)
        if asked.action in (StandingAction.MOVE, StandingAction.EXTEND, StandingAction.CHANGE):
            if watches:
                reading = exchange.view[watches[0].condition.device]
                return revisions.of_a_watch(watches[0], asked, reading)
            task = (
                revisions.of_a_schedule(schedules[0], asked, self.standing.calendar)
                if schedules
                else _GONE
            )
            return (
                task
                if isinstance(task, Refusal | Unclear)
                else self.schedules.make(exchange.editor, task, key=ids[0])
            )
        pairs: list[tuple[StandingService[Any], Sequence[Any]]] = [
            (self.schedules, schedules),
            (self.watches, watches),
        ]
        done = [self._on(service, own, exchange, asked) for service, own in pairs if own]
        edits = [it for it in done if isinstance(it, Edit)]
        return sum(edits, Edit()) if edits else next(iter(done), _GONE)

    def _on(
        self,
        service: StandingService[Any],
        items: Sequence[Any],
        exchange: Exchange,
        asked: ManageStanding,
    ) -> Edit | Refusal:
        editor, when = exchange.editor, asked.when
        is_once = all(isinstance(it, Schedule) and it.task.timing.once for it in items)
        is_a_day_off = (
            asked.action is StandingAction.PAUSE and when and when.day and service is self.schedules
        )
        if asked.action is StandingAction.SKIP or is_a_day_off:
            return self.schedules.skip(editor, items, days_in(when, self.standing.calendar.today))
        match asked.action:
            case StandingAction.RESUME:
                return service.resume(editor, items)
            case StandingAction.RENAME:
                return service.rename(editor, items[0], asked.text)
            case StandingAction.REMOVE:
                return service.remove(editor, items)
            case StandingAction.STOP if is_once and not when:
                return service.remove(editor, items)
        return service.pause(
            editor, items, pause_end(when, self.standing.calendar) if when else None
        )
