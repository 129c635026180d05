"""Kitchen timers and alarms, in words."""

from dataclasses import dataclass, replace

from dobby.control.loudspeakers import Loudspeakers
from dobby.conversation.exchange import NEVER_MIND, Exchange
from dobby.conversation.handlers import replies
from dobby.kitchen_timers import wording
from dobby.kitchen_timers.service import KitchenTimers, NewTimer, TimerEdit
from dobby.kitchen_timers.timer import KitchenTimer, Place, TimerAction, TimerChange
from dobby.record.entries import Line
from dobby.schedules.timing import Timing
from dobby.services.standing import StandingItems
from dobby.standing.service import in_quotes
from dobby.thread.wording import NOTHING_CHANGED
from dobby.understanding.english.time_words import times_of_day
from dobby.understanding.intents import Confirm, Intent, RecentItems, StandingItem, StandingKind
from dobby.understanding.resolve import alarm_times
from dobby.understanding.resolve.schedule_timing import Unclear
from dobby.understanding.timer_intents import (
    AskKitchenTimers,
    ChangeKitchenTimers,
    SetKitchenTimers,
    WantedTimer,
)
from dobby.values.decisions import Refusal
from dobby.wording import NOTHING, Message, all_of, capitalised, duration, one_of, say, sentences

MOST_OFFERED = 6
_USUAL_LENGTHS = tuple(duration(minutes * 60) for minutes in (5, 10, 30))
_HOW_LONG = Unclear(say("For how long?"), _USUAL_LENGTHS)


@dataclass(frozen=True, kw_only=True)
class KitchenTimerHandler:
    """Sets, changes and reads out timers. It asks for whatever a sentence left open."""

    timers: KitchenTimers
    loudspeakers: Loudspeakers
    standing: StandingItems

    async def change(
        self, exchange: Exchange, asked: SetKitchenTimers | ChangeKitchenTimers
    ) -> Line:
        sure, found = replace(asked, unsure=False), self._rehearsed(exchange, asked)
        devices = self._devices_named(exchange, asked)
        if isinstance(found, Unclear):
            return await exchange.ask(found.question, [*found.answers, NEVER_MIND], asked, devices)
        if isinstance(found, Refusal):
            reply = await exchange.tell(found.reason, devices, refused=True)
            exchange.close_question()
            return reply
        if asked.unsure:
            exchange.private_devices = [*exchange.private_devices, *devices]
            question = Confirm(say("Shall I {commands}?", commands=found.proposal), sure)
            return await replies.ask(exchange, question, NOTHING_CHANGED)
        text = sentences(found.edit.text, self._remark(exchange, asked, found))
        return await exchange.commit(replace(found.edit, text=text, devices=devices))

    async def answer(self, exchange: Exchange, asked: AskKitchenTimers) -> Line:
        timers = self._among(exchange, asked)
        others = self._timers_of_devices(exchange) if asked.is_of_all else []
        exchange.audience &= self.standing.audience(others)
        text = sentences(self.timers.summary(timers), *self.standing.summaries(others))
        reply = await exchange.tell(
            text or _none(asked.of_alarms), self._devices_named(exchange, asked)
        )
        exchange.close_question(recent=RecentItems(tuple(it.id for it in timers)))
        return reply

    def choices(
        self, exchange: Exchange, asked: SetKitchenTimers | ChangeKitchenTimers
    ) -> list[tuple[Intent, Message]] | Refusal:
        """Each thing that a guess could come to, in exact words."""
        choices, refusals = list[tuple[Intent, Message]](), list[Refusal]()
        for each in _settled(asked):
            found = self._rehearsed(exchange, each)
            if isinstance(found, TimerEdit):
                choices.append((each, found.proposal))
            elif isinstance(found, Refusal):
                refusals.append(found)
        named = self._devices_named(exchange, asked)
        exchange.private_devices = [*exchange.private_devices, *named]
        return refusals[0] if refusals and not choices else choices

    def _rehearsed(
        self, exchange: Exchange, asked: SetKitchenTimers | ChangeKitchenTimers
    ) -> TimerEdit | Unclear | Refusal:
        """What the request would come to. It changes nothing."""
        if isinstance(asked, SetKitchenTimers):
            return self._setting(exchange, asked)
        return self._changing(exchange, asked)

    def _setting(
        self, exchange: Exchange, asked: SetKitchenTimers
    ) -> TimerEdit | Unclear | Refusal:
        new = []
        for wanted in asked.wanted:
            if isinstance(when := self._length_or_time(wanted), Unclear):
                return when
            private = tuple(exchange.private_devices) if wanted.name else ()
            own = NewTimer(when, wanted.name, _place(exchange, wanted), private)
            new += [self._to_wake(exchange, it, own, wanted) for it in wanted.sleepers] or [own]
        return self.timers.set(exchange.asker, new)

    def _to_wake(
        self, exchange: Exchange, sleeper: str, own: NewTimer, wanted: WantedTimer
    ) -> NewTimer:
        """Another person's alarm has their name, and rings in their usual room if it can."""
        if sleeper == exchange.asker.person:
            return own
        house = exchange.view.house
        person = house.people[sleeper]
        room = wanted.room or house.room_key(person.room or "")
        is_aloud = room and self.loudspeakers.can_speak(exchange.asker, room=room)
        place = Place(room if is_aloud else None)
        return replace(own, name=own.name or person.name, place=place, sleeper=sleeper)

    def _length_or_time(self, wanted: WantedTimer) -> float | Timing | Unclear:
        if wanted.seconds is not None:
            return wanted.seconds
        if not (wanted.when or wanted.is_an_alarm):
            return _HOW_LONG
        return alarm_times.for_a_new_alarm(wanted.when, wanted.name, self.standing.calendar)

    def _changing(
        self, exchange: Exchange, asked: ChangeKitchenTimers
    ) -> TimerEdit | Unclear | Refusal:
        timers, calendar = self._among(exchange, asked), self.standing.calendar
        if not timers:
            return Refusal(sentences(_none(asked.of_alarms), say("I changed nothing.")))
        if timers[1:] and not asked.every:
            return self._which(exchange, timers)
        change = TimerChange(asked.action, asked.seconds, name=asked.name)
        if asked.when and asked.action is TimerAction.MOVE:
            timing = alarm_times.for_a_moved_alarm(asked.when, timers[0], calendar)
            if isinstance(timing, Unclear):
                return timing
            if timers[0].repeats and timing.once and asked.when.day:
                return self.timers.move_one_day(exchange.asker, timers[0], timing)
            change = replace(change, timing=timing)
        elif asked.when:
            change = replace(change, day=asked.when.day)
        return self.timers.change(exchange.asker, asked.timers, change)

    def _which(self, exchange: Exchange, timers: list[KitchenTimer]) -> Unclear:
        if len(timers) > MOST_OFFERED:
            return Unclear(say("Which one? Say its name, or “all”."))
        names = [wording.called(it, exchange.view.locale) for it in timers]
        if len(set(names)) < len(names):
            text = say("Which one? Say “the first”, “the last” or “all”.")
            statuses = (self.timers.summary([it]) for it in timers)
            return Unclear(sentences(*statuses, text), (say("All of them"),))
        return Unclear(
            say("Which one: {choices}?", choices=one_of(names)),
            (*map(capitalised, names), say("All of them")),
        )

    def _among(
        self, exchange: Exchange, asked: AskKitchenTimers | ChangeKitchenTimers
    ) -> list[KitchenTimer]:
        timers = self.timers.store.among(asked.timers)
        return [it for it in timers if self.timers.sees(exchange.view, it)]

    def _devices_named(
        self, exchange: Exchange, asked: SetKitchenTimers | AskKitchenTimers | ChangeKitchenTimers
    ) -> tuple[str, ...]:
        if isinstance(asked, SetKitchenTimers):
            return ()
        named = [key for it in self._among(exchange, asked) for key in it.devices]
        if asked.is_of_all:
            named += [key for it in self._timers_of_devices(exchange) for key in it.devices]
        return tuple(dict.fromkeys(named))

    def _timers_of_devices(self, exchange: Exchange) -> list[StandingItem]:
        listed = self.standing.listed(exchange.asker.person)
        return [it for it in listed if it.noun is StandingKind.TIMER][:MOST_OFFERED]

    def _remark(
        self, exchange: Exchange, asked: SetKitchenTimers | ChangeKitchenTimers, done: TimerEdit
    ) -> Message:
        """What the speaker might wrongly take to have happened."""
        if isinstance(asked, ChangeKitchenTimers):
            left = self._timers_of_devices(exchange) if asked.is_of_all else []
            exchange.audience &= self.standing.audience(left)
            names = all_of(in_quotes(it.name) for it in left)
            return (
                say("I left what ends a device's command: {names}.", names=names)
                if left
                else NOTHING
            )
        if others := [it for it in done.timers if it.sleeper]:
            return sentences(*(self._how_it_wakes(exchange, it) for it in others))
        room = next((it.room for it in asked.wanted if it.room), None)
        if room and not self.loudspeakers.can_speak(exchange.asker, room=room):
            return say("I can't speak in that room, so it will ring on the open pages.")
        return say("It only rings, and changes no device.") if asked.names_a_device else NOTHING

    def _how_it_wakes(self, exchange: Exchange, alarm: KitchenTimer) -> Message:
        person = exchange.view.house.people[alarm.rings_for].name
        if alarm.place.room or self.timers.has_a_phone(alarm.rings_for):
            return say("It rings for {person}.", person=person)
        return say(
            "I have no phone or speaker for {person}, so it rings only on their open pages.",
            person=person,
        )


def _settled(
    asked: SetKitchenTimers | ChangeKitchenTimers,
) -> list[SetKitchenTimers | ChangeKitchenTimers]:
    """What the answers to "which one?" or "am or pm?" would make of it."""
    if isinstance(asked, ChangeKitchenTimers):
        return [asked] if asked.every else [replace(asked, timers=(it,)) for it in asked.timers[:2]]
    wanted = asked.wanted[0]
    if not (wanted.when and len(times_of_day(wanted.when.clock or "", wanted.when.part)) == 2):
        return [asked]
    halves = (replace(wanted.when, clock=f"{wanted.when.clock} {it}") for it in ("am", "pm"))
    return [SetKitchenTimers((replace(wanted, when=it), *asked.wanted[1:])) for it in halves]


def _place(exchange: Exchange, wanted: WantedTimer) -> Place:
    """A person's usual room is not where they are, but a shared screen's or a voice's is."""
    if wanted.room:
        return Place(wanted.room)
    person = exchange.view.house.people.get(exchange.asker.person)
    is_there = exchange.is_room_given or exchange.is_spoken or (person and person.shared)
    return Place(exchange.context.room if is_there else None, exchange.asker.satellite)


def _none(of_alarms: bool) -> Message:
    return say("No alarm is set.") if of_alarms else say("No timer is running.")
