"""Remembering the guesses that people accept, and reading those sentences afterwards."""

import re
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field, replace
from typing import NamedTuple
from uuid import UUID

from dobby.conversation.exchange import Exchange
from dobby.record.writer import Record
from dobby.services.phrasebook.capture import ByRoom, NotRepeatable, captured, readings_by_room
from dobby.services.phrasebook.meanings import Meaning, selections_in
from dobby.services.phrasebook.phrases import LONGEST, NO_ROOM, Phrase, Phrasebook
from dobby.services.phrasebook.recall import recalled
from dobby.services.phrasebook.spelling import spelling
from dobby.services.phrasebook.teaching import PhraseTeacher, is_a_miss
from dobby.understanding import own_language
from dobby.understanding.english.words import Sentence, words_of
from dobby.understanding.frames import Frame, FrameKind, Interpretation, Lexicon, PartKind, Source
from dobby.understanding.intents import (
    Confirm,
    FixedReply,
    ForgetFact,
    ForgetPhrase,
    Intent,
    NotUnderstood,
    SimpleIntent,
    SpeakerContext,
    WhichDevice,
    devices_in,
)
from dobby.understanding.interpreter import Interpreter
from dobby.understanding.parsers import grammar
from dobby.understanding.resolve.request import Surroundings
from dobby.understanding.resolve.resolver import Resolver
from dobby.values.clock import Clock
from dobby.values.requests import Asker
from dobby.wording import say

REMEMBERED = say("Next time I'll know what you mean.")
FORGOTTEN = say("I have forgotten that wording again.")
_FROM_THE_PHRASEBOOK = Frame(FrameKind.PHRASEBOOK, source=Source.PHRASEBOOK)
_REGRETTED_WITHIN = 600  # Seconds.
_HERE = re.compile(r"(?i)\b(here|this room)\b")
_PRONOUNS = frozenset({"it", "them", "that", "those", "they", "again"})


class _Learnt(NamedTuple):
    message: UUID
    at: float  # On the steady clock.


@dataclass(frozen=True, kw_only=True)
class Learner:
    """The phrasebook's part in a conversation."""

    phrasebook: Phrasebook
    teacher: PhraseTeacher
    record: Record
    clock: Clock
    _just_learnt: dict[Asker, _Learnt] = field(default_factory=dict)

    def recall(
        self, exchange: Exchange, read: Interpretation, interpreter: Interpreter
    ) -> Interpretation | None:
        """What the sentence is known to mean, or None to keep `read`, the grammar's reading."""
        if self._just_learnt:
            self._forget_if_regretted(exchange, read.intent)
        if isinstance(read.intent, ForgetFact) and self._is_a_phrase(read.intent.words, exchange):
            return replace(read, intent=ForgetPhrase(read.intent.words))
        if not (is_a_miss(read) or isinstance(read.intent, FixedReply)):
            return None
        room = exchange.context.room
        if not (phrase := self.phrasebook.said(exchange.text, exchange.asker, room)):
            words = own_language.words_to_forget(exchange.text, exchange.context.language)
            if words and self._is_a_phrase(words, exchange):
                return Interpretation(ForgetPhrase(words), Frame(FrameKind.PHRASEBOOK))
            return None
        exchange.private_devices = [*exchange.private_devices, *phrase.private]
        intent = recalled(phrase.meaning, interpreter.surroundings(), room)
        return Interpretation(intent, _FROM_THE_PHRASEBOOK)

    @asynccontextmanager
    async def learning(
        self, exchange: Exchange, sentence: str, choice: Interpretation, interpreter: Interpreter
    ) -> AsyncIterator[None]:
        """Carry the accepted guess out inside the block. If that raises, nothing is learnt."""
        phrase = self._phrase_for(exchange, sentence, choice, interpreter.surroundings())
        if phrase is None:
            yield
            return
        exchange.closing = REMEMBERED
        with self.phrasebook.store.staged(phrase) as entry:
            yield
            self.record.enqueue(entry)
        self._just_learnt[exchange.asker] = _Learnt(exchange.key, self.clock.steady())

    def _is_a_phrase(self, text: str, exchange: Exchange) -> bool:
        return self.phrasebook.said(text, exchange.asker, exchange.context.room) is not None

    def _forget_if_regretted(self, exchange: Exchange, intent: Intent) -> None:
        learnt = self._just_learnt.pop(exchange.asker, None)
        is_fresh = learnt and self.clock.steady() - learnt.at < _REGRETTED_WITHIN
        is_regret = intent in (SimpleIntent.UNDO, SimpleIntent.NEVER_MIND)
        if (
            learnt
            and is_fresh
            and is_regret
            and self.phrasebook.regret(exchange.asker, learnt.message)
        ):
            exchange.closing = FORGOTTEN

    def _phrase_for(
        self, exchange: Exchange, sentence: str, choice: Interpretation, house: Surroundings
    ) -> Phrase | None:
        text, room = " ".join(sentence.split()), exchange.context.room
        languages = house.view.house.languages
        if not spelling(text) or len(text) > LONGEST or own_language.is_reserved(text, languages):
            return None
        try:
            meaning, only_in = _meaning_and_room(choice, text, house, room)
        except NotRepeatable:
            return None
        phrase = self.teacher.drafted(exchange.asker, text, meaning, only_in)
        phrase = replace(phrase, accepted_in=exchange.key)
        return phrase if self.phrasebook.has_room_for(phrase) else None


def _meaning_and_room(
    choice: Interpretation, text: str, house: Surroundings, room: str | None
) -> tuple[Meaning, str | None]:
    """What to remember, and the room that it is kept to if it cannot follow its speaker."""
    devices, words = devices_in(choice.intent), words_of(text)
    says_here = bool(devices and _HERE.search(text))
    if by_room := _by_room(choice, text, house, room):
        meaning = captured(choice.intent, by_room, text, house)
        follows = any(selection.local for selection in selections_in(meaning))
        if (follows or not says_here) and _is_alike(recalled(meaning, house, room), choice.intent):
            return meaning, None
    elif not _PRONOUNS.isdisjoint(words[1:]):
        raise NotRepeatable  # Its devices may have come from the sentence before.
    is_local = by_room or says_here or _may_come_from(room, devices, house)
    return captured(choice.intent, {}, text, house), (room or NO_ROOM) if is_local else None


def _is_alike(one: Intent, other: Intent) -> bool:
    return type(one) is type(other) and set(devices_in(one)) == set(devices_in(other))


def _by_room(choice: Interpretation, text: str, house: Surroundings, room: str | None) -> ByRoom:
    """The choice's frames, resolved from each room. Empty if they do not account for the choice."""
    whole, frame = Sentence.of(text), choice.frame

    def parser(kind: FrameKind | PartKind, sentence: Sentence, lexicon: Lexicon) -> Iterable[Frame]:
        if sentence is whole and kind is frame.kind:
            return [frame]
        own = [each for each in choice.parts if each.kind is kind]
        return own if len(own) == 1 else grammar.parse(kind, sentence, lexicon)

    def read(place: str | None) -> Intent:
        request = Resolver(parser, house, whole, SpeakerContext(place))
        found = request.read(frame.kind) if isinstance(frame.kind, FrameKind) else None
        intent = found.intent if found else NotUnderstood()
        return intent.intent if isinstance(intent, Confirm) else intent

    if not devices_in(choice.intent):
        return {room: choice.intent}
    again = read(room)
    is_a_pick = isinstance(again, WhichDevice) and {*devices_in(choice.intent)} <= {*again.devices}
    if not (is_a_pick or _is_alike(again, choice.intent)):
        return {}
    readings = readings_by_room(read, house.view.house)
    if all(reading == again for reading in readings.values()):
        return {None: choice.intent}
    return {**readings, room: choice.intent}


def _may_come_from(room: str | None, devices: tuple[str, ...], house: Surroundings) -> bool:
    """Whether any of these devices is in the speaker's room, and so may be meant only there."""
    seen = house.view.house
    return room is not None and any(
        seen.room_key(seen.devices[key].room) == room for key in devices
    )
