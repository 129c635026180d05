"""From a stored meaning to an intent, for one speaker in one room at one moment."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta
from typing import assert_never

from dobby.services.phrasebook import meanings
from dobby.services.phrasebook.meanings import Meaning, Moment, Selection, Step
from dobby.understanding import intents
from dobby.understanding.english.time_phrases import When
from dobby.understanding.english.words import words_of
from dobby.understanding.intents import BoundCommand, FixedReply, Intent, RunCommands, WhichDevice
from dobby.understanding.resolve.request import Surroundings
from dobby.understanding.timer_intents import WantedTimer
from dobby.understanding.tools import TOOLS
from dobby.values.periods import Period
from dobby.watches.condition import ANY_DEVICE
from dobby.wording import Message, say

GONE = say(
    "That phrase was for something that is no longer in the house, so I did nothing."
    " Change it or forget it on the Phrasebook page."
)
_NOTHING_HERE = say(
    "That phrase is for the room that you are in, and I know of nothing there for it."
    " I did nothing."
)
_ONE_ROOM = say("I can't tell which room that phrase is for here, so I did nothing.")


class _Unusable(Exception):
    def __init__(self, reason: Message) -> None:
        self.reason = reason


def recalled(meaning: Meaning | None, house: Surroundings, room: str | None) -> Intent:
    """What the meaning comes to now, or a reply that says why it comes to nothing."""
    try:
        return _Recall(house, room).intent(meaning) if meaning else FixedReply(GONE)
    except _Unusable as unusable:
        return FixedReply(unusable.reason)


class _Recall:
    def __init__(self, house: Surroundings, room: str | None) -> None:
        self._house = house
        self._devices = house.view.house.devices
        self._room = room

    def intent(self, meaning: Meaning) -> Intent:
        match meaning:
            case meanings.Commands() | meanings.Scene():
                return self._runnable(meaning)
            case meanings.Later():
                return self._later(meaning)
            case meanings.StateQuestion():
                keys = self._some(meaning.selection)
                return intents.AskState(
                    tuple(it for it in meaning.looks if it.device in keys),
                    meaning.form,
                    passed_by=self._present(meaning.passed_by),
                    lacks_a_lock=meaning.lacks_a_lock,
                    yes_if=meaning.yes_if,
                )
            case meanings.HistoryQuestion():
                keys = self._some(meaning.selection)
                subjects = tuple(it for it in meaning.subjects if it.device in keys)
                return intents.AskHistory(meaning.asks, subjects, self._period(meaning.period))
            case meanings.OutlookQuestion():
                period = self._period(meaning.period, ahead=True)
                return intents.AskOutlook(self._some(meaning.selection), period)
            case meanings.EnergyQuestion():
                keys = self._some(meaning.selection) if meaning.selection.devices else ()
                return intents.AskEnergy(meaning.topic, self._period(meaning.period), keys)
            case meanings.Pictures():
                return intents.ShowPicture(self._some(meaning.selection))
            case meanings.NewWatch():
                keys = (
                    ANY_DEVICE,
                    *(self._some(meaning.selection) if meaning.selection.devices else ()),
                )
                conditions = tuple(it for it in meaning.conditions if it.device in keys)
                return intents.StartWatch(
                    conditions, meaning.tell, meaning.urgent, news=meaning.news
                )
            case meanings.Managing():
                return self._managing(meaning)
            case meanings.NewKitchenTimer():
                when = self._when(meaning.moment) if meaning.moment else None
                wanted = WantedTimer(when is not None, meaning.seconds, when, meaning.name)
                return intents.SetKitchenTimers((wanted,))
            case meanings.Simple():
                return meaning.intent
            case _:
                assert_never(meaning)

    def _present(self, keys: Sequence[str]) -> tuple[str, ...]:
        return tuple(key for key in keys if key in self._devices)

    def _here(self, keys: Sequence[str]) -> tuple[str, ...]:
        room_key = self._house.view.house.room_key
        present = self._present(keys) if self._room else ()
        return tuple(key for key in present if room_key(self._devices[key].room) == self._room)

    def _chosen(self, selection: Selection) -> tuple[str, ...]:
        if self._present(selection.named) != selection.named:
            raise _Unusable(GONE)
        nearby = self._here(selection.local)
        # A choice that was made from no room is no answer for somebody who is in one.
        is_in_doubt = self._room and not set(selection.otherwise).isdisjoint(selection.options)
        if not (nearby or is_in_doubt or self._here(selection.options)):
            nearby = self._present(selection.otherwise)
        return (*selection.named, *nearby)

    def _some(self, selection: Selection) -> tuple[str, ...]:
        if chosen := self._chosen(selection):
            return chosen
        raise _Unusable(_NOTHING_HERE)

    def _runnable(
        self, meaning: meanings.Commands | meanings.Scene
    ) -> RunCommands | WhichDevice | intents.RunScene:
        if isinstance(meaning, meanings.Scene):
            if meaning.scene not in self._house.view.house.scenes:
                raise _Unusable(GONE)
            return intents.RunScene(meaning.scene)
        commands: list[BoundCommand] = []
        questions: list[tuple[BoundCommand, ...]] = []
        for step in meaning.steps:
            selection = step.selection
            chosen = self._chosen(selection)
            commands += self._bound(step, chosen)
            if chosen == selection.named and (options := self._present(selection.options)):
                questions.append(self._bound(step, self._here(options) or options))
        settled = RunCommands(
            tuple(commands),
            unmarked=self._left_out(meaning.unmarked, commands),
            unable=self._left_out(meaning.unable, commands),
            unlike=self._left_out(meaning.unlike, commands),
        )
        if questions[1:]:
            raise _Unusable(_ONE_ROOM)
        if questions:
            is_of_rooms = not self._here([it.device for it in questions[0]])
            return WhichDevice(questions[0], many=is_of_rooms, before=settled)
        if not commands:
            raise _Unusable(_NOTHING_HERE)
        return settled

    def _left_out(self, keys: Sequence[str], commands: list[BoundCommand]) -> tuple[str, ...]:
        return tuple(key for key in self._present(keys) if all(it.device != key for it in commands))

    def _bound(self, step: Step, keys: Sequence[str]) -> tuple[BoundCommand, ...]:
        names = {key: f"{self._devices[key].type}_{step.action}" for key in keys}
        if not TOOLS.keys() >= set(names.values()):  # A device has been given another type.
            raise _Unusable(GONE)
        return tuple(BoundCommand(key, TOOLS[name], step.arguments) for key, name in names.items())

    def _later(self, meaning: meanings.Later) -> intents.RunLater:
        then = self._later(meaning.then) if meaning.then else None
        return intents.RunLater(self._runnable(meaning.what), self._when(meaning.moment), then=then)

    def _when(self, moment: Moment) -> When:
        today, ahead = self._house.calendar.today, moment.days_ahead
        if moment.weekday is not None:
            ahead = (moment.weekday - today.weekday()) % 7
        return replace(
            moment.when,
            day=None if ahead is None else today + timedelta(ahead),
            until=self._when(moment.until) if moment.until else None,
        )

    def _period(self, words: str, *, ahead: bool = False) -> Period | None:
        return self._house.calendar.period(words_of(words), ahead=ahead) if words else None

    def _managing(self, meaning: meanings.Managing) -> intents.ManageStanding:
        listed = self._house.listed()
        if meaning.item is None:
            items = tuple(it for it in listed if meaning.noun in (None, it.noun))
            return intents.ManageStanding(meaning.action, items, every=True, noun=meaning.noun)
        if not (items := tuple(it for it in listed if it.id == meaning.item)):
            raise _Unusable(GONE)
        return intents.ManageStanding(meaning.action, items, noun=meaning.noun)
