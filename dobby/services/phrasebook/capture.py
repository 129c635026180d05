"""From an intent to a meaning that can be stored.

An intent does not say which of its devices came from the speaker's room. So the sentence is read
once from each room, and the readings are compared.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from datetime import timedelta
from typing import TypeAlias, TypeVar

from dobby.house.model import House
from dobby.services.phrasebook import meanings
from dobby.services.phrasebook.meanings import Meaning, Moment, Selection, Step
from dobby.understanding import intents
from dobby.understanding.english.time_phrases import When, when_of
from dobby.understanding.english.time_words import NoSuchDate, period_spans
from dobby.understanding.english.words import Words, words_of
from dobby.understanding.intents import BoundCommand, Intent, StandingAction, devices_in
from dobby.understanding.resolve.request import Surroundings
from dobby.values.periods import Period

ByRoom: TypeAlias = Mapping[str | None, Intent]  # None is a speaker who is in no room.
_Kind = TypeVar("_Kind")
_REPEATABLE = (StandingAction.PAUSE, StandingAction.RESUME, StandingAction.SKIP)
_LONGEST_DAY = 5  # Words.
_DRIFT = timedelta(minutes=3)  # A rolling period has moved since its question was asked.


class NotRepeatable(Exception):
    """The intent is about one date or one occasion, so no phrase can stand for it."""


def readings_by_room(read: Callable[[str | None], Intent], house: House) -> ByRoom:
    return {room: read(room) for room in (None, *house.all_rooms)}


def captured(intent: Intent, by_room: ByRoom, text: str, house: Surroundings) -> Meaning:
    """The meaning of `text`, which came to `intent`. With no `by_room`, its devices are fixed."""
    capture = _Capture(words_of(text), house)
    return capture.meaning(intent, by_room or {None: intent})


class _Capture:
    def __init__(self, words: Words, house: Surroundings) -> None:
        self._words = words
        self._house = house

    def meaning(self, intent: Intent, by_room: ByRoom) -> Meaning:
        match intent:
            case intents.RunCommands() | intents.WhichDevice() | intents.RunScene():
                return self._runnable(intent, by_room)
            case intents.RunLater():
                return self._later(intent, by_room)
            case intents.AskState():
                asked = _of_kind(by_room, intents.AskState)
                return meanings.StateQuestion(
                    selection=self._selection_of(asked),
                    looks=_each_once(look for it in asked.values() for look in it.looks),
                    form=intent.form,
                    yes_if=intent.yes_if,
                    lacks_a_lock=intent.lacks_a_lock,
                    passed_by=intent.passed_by,
                )
            case intents.AskHistory():
                past = _of_kind(by_room, intents.AskHistory)
                return meanings.HistoryQuestion(
                    selection=self._selection_of(past),
                    asks=intent.asks,
                    subjects=_each_once(each for it in past.values() for each in it.subjects),
                    period=self._period(intent.period, ahead=False),
                )
            case intents.AskOutlook():
                return meanings.OutlookQuestion(
                    selection=Selection(intent.devices),
                    period=self._period(intent.period, ahead=True),
                )
            case intents.AskEnergy():
                return meanings.EnergyQuestion(
                    selection=self._selection_of(_of_kind(by_room, intents.AskEnergy)),
                    topic=intent.topic,
                    period=self._period(intent.period, ahead=False),
                )
            case intents.ShowPicture():
                shown = _of_kind(by_room, intents.ShowPicture)
                return meanings.Pictures(selection=self._selection_of(shown))
            case intents.StartWatch() if not any(it.is_dated for it in intent.conditions):
                watches = _of_kind(by_room, intents.StartWatch)
                return meanings.NewWatch(
                    selection=self._selection_of(watches),
                    conditions=_each_once(
                        each for it in watches.values() for each in it.conditions
                    ),
                    tell=intent.tell,
                    urgent=intent.urgent,
                    news=intent.news,
                )
            case intents.ManageStanding():
                return self._managing(intent)
            case intents.SetKitchenTimers(wanted=(wanted,)) if not (wanted.room or wanted.sleepers):
                moment = self._moment(wanted.when) if wanted.when else None
                return meanings.NewKitchenTimer(
                    seconds=wanted.seconds, moment=moment, name=wanted.name
                )
            case intents.SimpleIntent():
                return meanings.Simple(intent=intent)
        raise NotRepeatable

    def _runnable(self, intent: Intent, by_room: ByRoom) -> meanings.Commands | meanings.Scene:
        if isinstance(intent, intents.RunScene):
            return meanings.Scene(scene=intent.scene)
        steps: list[Step] = []
        for each in (intent, *by_room.values()):
            for command in (*_settled(each), *_open(each)):
                if not any(_is_like(command, step) for step in steps):
                    step = Step(command.tool.action.name, dict(command.arguments), Selection())
                    steps.append(replace(step, selection=self._selection_for(step, by_room)))
        if not steps:
            raise NotRepeatable
        if not isinstance(intent, intents.RunCommands):
            return meanings.Commands(steps=tuple(steps))
        return meanings.Commands(
            steps=tuple(steps), unmarked=intent.unmarked, unable=intent.unable, unlike=intent.unlike
        )

    def _selection_for(self, step: Step, by_room: ByRoom) -> Selection:
        chosen = {
            room: [it.device for it in _settled(intent) if _is_like(it, step)]
            for room, intent in by_room.items()
        }
        options = (it for intent in by_room.values() for it in _open(intent))
        return self._selection(
            chosen, _each_once(it.device for it in options if _is_like(it, step))
        )

    def _selection_of(self, by_room: ByRoom) -> Selection:
        return self._selection({room: devices_in(it) for room, it in by_room.items()})

    def _selection(
        self, chosen: Mapping[str | None, Sequence[str]], options: tuple[str, ...] = ()
    ) -> Selection:
        """`chosen` has the devices that the words took from each room."""
        house = self._house.view.house
        chosen = {room: keys for room, keys in chosen.items() if keys}
        every = _each_once(key for keys in chosen.values() for key in keys)
        home = {key: house.room_key(house.devices[key].room) for key in every}
        named = tuple(
            key
            for key in every
            if key not in options
            and all(key in keys for keys in chosen.values())
            and any(room is None or room != home[key] for room in chosen)
        )
        rest = [key for key in every if key not in named]
        local = tuple(key for key in rest if home[key] and key in chosen.get(home[key], ()))
        otherwise = tuple(key for key in chosen.get(None, ()) if key in rest)
        return Selection(named, local, otherwise, options)

    def _later(self, intent: intents.RunLater, by_room: ByRoom) -> meanings.Later:
        if intent.only_if:
            raise NotRepeatable
        timed = _of_kind(by_room, intents.RunLater)
        following = {room: it.then for room, it in timed.items() if it.then}
        return meanings.Later(
            what=self._runnable(intent.what, {room: it.what for room, it in timed.items()}),
            moment=self._moment(intent.when),
            then=self._later(intent.then, following) if intent.then else None,
        )

    def _moment(self, when: When) -> Moment:
        if when.first or when.last:
            raise NotRepeatable
        until = self._moment(when.until) if when.until else None
        moment = Moment(replace(when, day=None, until=None), until=until)
        if when.day is None:
            return moment
        if when.weekly:
            return replace(moment, weekday=when.day.weekday())
        ahead = when.day - self._house.calendar.today
        if not any(self._counts_from_today(span, ahead) for span in self._spans()):
            raise NotRepeatable
        return replace(moment, days_ahead=ahead.days)

    def _spans(self) -> Iterable[Words]:
        words, sizes = self._words, range(1, _LONGEST_DAY + 1)
        return (words[at : at + size] for at in range(len(words)) for size in sizes)

    def _counts_from_today(self, span: Words, ahead: timedelta) -> bool:
        """Whether the words would mean a day later if they were said a day later."""
        today = self._house.calendar.today
        try:
            days = [(day, when_of(span, day)) for day in (today, today + timedelta(1))]
        except NoSuchDate:
            return False
        return all(when and when.day == day + ahead for day, when in days)

    def _period(self, period: Period | None, *, ahead: bool) -> str:
        if period is None:
            return ""
        for span, _ in period_spans(self._words):
            found = self._house.calendar.period(span, ahead=ahead)
            if found and all(abs(a - b) <= _DRIFT for a, b in zip(found, period, strict=True)):
                return " ".join(span)
        raise NotRepeatable

    def _managing(self, intent: intents.ManageStanding) -> meanings.Managing:
        if intent.action is StandingAction.LIST:
            listed = {it.id for it in self._house.listed() if intent.noun in (None, it.noun)}
            if {it.id for it in intent.items} == listed:
                return meanings.Managing(action=intent.action, noun=intent.noun)
        elif intent.action in _REPEATABLE and len(intent.items) == 1 and not intent.when:
            return meanings.Managing(
                action=intent.action,
                noun=intent.noun,
                item=intent.items[0].id,
                selection=Selection(intent.devices),
            )
        raise NotRepeatable


def _settled(intent: Intent) -> tuple[BoundCommand, ...]:
    if isinstance(intent, intents.WhichDevice):
        return (*intent.before.commands, *intent.after.commands)
    return intent.commands if isinstance(intent, intents.RunCommands) else ()


def _open(intent: Intent) -> tuple[BoundCommand, ...]:
    return intent.options if isinstance(intent, intents.WhichDevice) else ()


def _is_like(command: BoundCommand, step: Step) -> bool:
    return (command.tool.action.name, command.arguments) == (step.action, step.arguments)


def _of_kind(by_room: ByRoom, kind: type[_Kind]) -> dict[str | None, _Kind]:
    return {room: intent for room, intent in by_room.items() if isinstance(intent, kind)}


def _each_once(items: Iterable[_Kind]) -> tuple[_Kind, ...]:
    return tuple(dict.fromkeys(items))
