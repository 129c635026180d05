"""Answering a sentence about the schedules, watches and breaches that there are already."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import Any
from uuid import UUID

from dobby.conversation.exchange import Exchange
from dobby.conversation.handlers import replies, revisions, standing_wording
from dobby.conversation.handlers.away import away_or_back
from dobby.conversation.handlers.watches import WatchHandler
from dobby.record.entries import Line
from dobby.schedules.away import Away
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
    StandingItem,
    StandingKind,
)
from dobby.understanding.resolve.schedule_timing import Unclear
from dobby.values.decisions import Refusal
from dobby.watches.breaches import Breaches
from dobby.watches.service import MOST_AT_ONCE, Watches
from dobby.watches.watch import WatchTerms
from dobby.wording import Message, all_of, lines, one_of, say, say_in

_MOST_READ_OUT, _MOST_NAMED = 10, 6
_ONE_AT_A_TIME = (
    StandingAction.RENAME,
    StandingAction.MOVE,
    StandingAction.EXTEND,
    StandingAction.CHANGE,
)
_GONE = Refusal(say("That has ended or been removed meanwhile."))


@dataclass(frozen=True, kw_only=True)
class StandingHandler:
    """Lists and changes the schedules, watches and breaches that there are already."""

    standing: StandingItems
    schedules: Schedules
    watches: Watches
    breaches: Breaches
    watch_handler: WatchHandler
    away: Away

    async def manage(self, exchange: Exchange, asked: ManageStanding) -> Line:
        if asked.is_about_an_absence:
            return await away_or_back(self.away, exchange, asked)
        if asked.action is StandingAction.SUGGEST:
            if terms := self.watches.suggested(exchange.asker.person)[:MOST_AT_ONCE]:
                return await self.watch_handler.propose(exchange, terms)
            return await exchange.tell(
                say("I have none to suggest: no leak, smoke, gas or battery sensor lacks one.")
            )
        asked = self.narrowed(asked)
        exchange.audience &= self.standing.audience(asked.items)
        if asked.action is StandingAction.LIST or not asked.items:
            return await self._list(exchange, asked)
        # Breaches of one watch are answered together.
        distinct = {it.name if it.noun is StandingKind.BREACH else it.id: it for it in asked.items}
        names = [say("“{name}”", name=item.name) for item in distinct.values()]
        if len(names) > 1 and (not asked.every or asked.action in _ONE_AT_A_TIME):
            return await _ask_which(exchange, asked, names)
        if asked.unsure:
            which = all_of(names)
            if len(names) > _MOST_NAMED:
                which = say("all {count} of them", count=len(names))
            agreed = replace(asked, unsure=False, agreed=True)
            question = Confirm(standing_wording.shall_i(asked.action, which), agreed)
            return await replies.ask(exchange, question, NOTHING_CHANGED)
        if asked.action is StandingAction.REMOVE and len(names) > 2 and not asked.agreed:
            return await self.manage(exchange, replace(asked, unsure=True))
        match done := self.change(exchange, asked):
            case Unclear():
                return await replies.ask_about(exchange, done.question, done.answers, asked)
            case WatchTerms():
                return await self.watch_handler.propose(exchange, [done], agreed=asked.agreed)
            case Refusal():
                return await exchange.tell(done.reason, asked.devices, refused=done.rule)
        return await exchange.commit(done)

    async def take_back(self, exchange: Exchange, recent: RecentItems) -> Line:
        """For "undo" or "never mind", straight after a schedule or a watch was spoken of."""
        items = [it for it in self.standing.listed(exchange.asker.person) if it.id in recent.items]
        absence = self.away.planned(exchange.asker.person)
        if absence and absence.id in recent.items:
            return await self.manage(exchange, ManageStanding(StandingAction.BACK))
        if recent.new and items:
            return await self.manage(
                exchange,
                ManageStanding(StandingAction.REMOVE, tuple(items), every=True, agreed=True),
            )
        return await exchange.tell(
            say("I can't take that back by itself. Say what you would like instead.")
        )

    def narrowed(self, asked: ManageStanding) -> ManageStanding:
        """The request, with only the items that its action could be about."""
        items, is_a_listing = asked.items, asked.action is StandingAction.LIST
        schedules = {it.id: it for it in self.schedules.store.among(item.id for item in items)}

        def among(keys: Collection[UUID]) -> tuple[StandingItem, ...]:
            return tuple(item for item in items if item.id in keys)

        def without(keys: Collection[UUID]) -> tuple[StandingItem, ...]:
            return tuple(item for item in items if item.id not in keys)

        if asked.when and (is_a_listing or asked.action is StandingAction.SKIP):
            days = days_in(asked.when, self.standing.calendar.today)
            due = among({key for key, it in schedules.items() if self.schedules.days_due(it, days)})
            items = due if due or is_a_listing else items
            asked = replace(asked, every=asked.every or not due)
        if not is_a_listing:  # A second command goes with its first.
            items = without({key for key, it in schedules.items() if it.follows in schedules})
        if asked.action is StandingAction.RESUME:
            now = self.standing.calendar.now
            candidates = (*schedules.values(), *self.watches.store.live.values())
            items = among({it.id for it in candidates if it.paused or it.is_paused(now)}) or items
        if asked.every and asked.noun is StandingKind.SCHEDULE and not is_a_listing:
            # A fan that is on for 20 minutes should still stop.
            items = without({key for key, it in schedules.items() if it.guards})
        return replace(asked, items=items)

    async def _list(self, exchange: Exchange, asked: ManageStanding) -> Line:
        shown = replace(asked, items=asked.items[:_MOST_READ_OUT])
        text = lines(*self.standing.summaries(shown.items))
        if more := len(asked.items) - len(shown.items):
            text = lines(text, say("Their page has {count} more.", count=more))
        if not text:
            is_for_a_day = bool(asked.when and asked.when.day)
            text = standing_wording.none_of(asked.noun, is_for_a_day=is_for_a_day)
        reply = await exchange.tell(
            text,
            shown.devices,
            private=not set(shown.devices) <= exchange.view.house.devices.keys(),
        )
        exchange.close_question(recent=RecentItems(tuple(it.id for it in asked.items)))
        return reply

    def change(
        self, exchange: Exchange, asked: ManageStanding
    ) -> Edit | WatchTerms | Refusal | Unclear:
        """What the request would come to. Nothing is committed."""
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
        done = [self._change_in(service, own, exchange, asked) for service, own in pairs if own]
        edits = [it for it in done if isinstance(it, Edit)]
        return sum(edits, Edit()) if edits else next(iter(done), _GONE)

    def _change_in(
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


async def _ask_which(exchange: Exchange, asked: ManageStanding, names: Sequence[Message]) -> Line:
    named = names[:_MOST_NAMED]
    choices = list(named)
    if len(names) > len(named):
        choices.append(say_in("a schedule or a watch that was not named", "another"))
    if asked.action not in _ONE_AT_A_TIME:
        choices.append(say("all of them"))
    question = say("Which one: {choices}?", choices=one_of(choices))
    return await replies.ask_about(exchange, question, named, replace(asked, every=False))
