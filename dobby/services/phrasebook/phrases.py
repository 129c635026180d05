"""The phrases that Dobby keeps: whom each serves, and who may change it."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Any
from uuid import UUID, uuid4

from pydantic import TypeAdapter

from dobby.house import rights
from dobby.readings.latest import Readings
from dobby.record.documents import DocumentStore
from dobby.record.entries import Entry
from dobby.record.writer import Record
from dobby.services.phrasebook.meanings import Meaning, scenes_in, selections_in
from dobby.services.phrasebook.spelling import has_a_question_mark, spelling
from dobby.understanding.english.words import Sentence
from dobby.values.requests import Asker

LONGEST = 200  # Characters.
MOST_SHARED, MOST_OWN = 500, 50
NO_ROOM = ""  # Where a speaker is whose room is not known.
_LISTS_OF_IDS = frozenset(
    {"named", "local", "otherwise", "options", "unmarked", "unable", "unlike", "passed_by"}
)


@dataclass(frozen=True, kw_only=True)
class Phrase:
    """Some words of the household's, and what they mean."""

    text: str
    meaning: Meaning | None  # None once a device that it named has been replaced.
    people: tuple[str, ...]  # Who taught it: a person, or a shared screen and who was at it.
    speaker: str
    at: datetime  # When its words were given.
    is_shared: bool  # It serves the household, and not just `people`.
    private: tuple[str, ...] = ()  # Private devices that its words name.
    room: str | None = None  # If set, it is known to mean this only in that room, or `NO_ROOM`.
    accepted_in: UUID | None = None  # The message that accepted the guess that it came from.
    id: UUID = field(default_factory=uuid4)
    live: bool = True

    @property
    def named(self) -> tuple[str, ...]:
        """The devices that somebody must be able to see, to know of this phrase."""
        named = (key for selection in selections_in(self.meaning) for key in selection.named)
        return tuple(dict.fromkeys((*named, *self.private)))

    def is_by(self, asker: Asker) -> bool:
        return set(self.people) <= set(asker.people)

    def forgotten(self) -> "Phrase":
        return replace(self, text="", meaning=None, private=(), live=False)


_STORED = TypeAdapter(Phrase)


class Phrasebook:
    """Every phrase, indexed by its spelling."""

    def __init__(self, *, readings: Readings, record: Record) -> None:
        self.store = DocumentStore(record, "phrases", Phrase)
        self._readings = readings
        self._record = record
        self._index: dict[str, list[UUID]] = {}
        self._indexed: list[Phrase] = []

    async def load(self) -> None:
        await self.store.load()

    def spelled(self, text: str, asker: Asker) -> list[Phrase]:
        """Those with these words that serve the asker: their own first, and then the newest."""
        found = self._with_words(text)
        return sorted((it for it in found if self._serves(it, asker)), key=lambda it: it.is_shared)

    def is_taught(self, text: str) -> bool:
        """Whether the sentence is a phrase that anybody may know of."""
        found = self._with_words(text) or self._with_words(_without_politeness(text))
        hidden = self._readings.public_reader.ever_hidden
        return any(it.is_shared and not any(key in hidden for key in it.named) for it in found)

    def said(self, text: str, asker: Asker, room: str | None) -> Phrase | None:
        """The phrase that a sentence is, with or without a "please". A question is no command."""
        if not self.store.live:
            return None
        found = self.spelled(text, asker) or self.spelled(_without_politeness(text), asker)
        here = (phrase for phrase in found if phrase.room in (None, room or NO_ROOM))
        if _asks(text):
            here = (it for it in here if _asks(it.text) or not _changes_something(it))
        return next(here, None)

    def seen_by(self, asker: Asker) -> list[Phrase]:
        """Those that the asker may read, newest first. A guest reads only their own."""
        own_only = rights.reads_only_their_own(asker.person, self._readings.house)
        return [
            phrase
            for phrase in reversed(self.store.live.values())
            if self._serves(phrase, asker) and (phrase.is_by(asker) or not own_only)
        ]

    def may_change(self, asker: Asker, phrase: Phrase) -> bool:
        if phrase.is_shared:
            return rights.may_decide_for_the_family(asker, self._readings.house)
        return rights.may_agree(asker) and phrase.is_by(asker)

    def has_room_for(self, phrase: Phrase) -> bool:
        others = [it for it in self.store.live.values() if it.id != phrase.id]
        if phrase.is_shared:
            return sum(it.is_shared for it in others) < MOST_SHARED
        return sum(not it.is_shared and it.people == phrase.people for it in others) < MOST_OWN

    def forget(self, phrases: Iterable[Phrase]) -> None:
        for phrase in phrases:
            self._record.enqueue(self.store.put(phrase.forgotten()))

    def regret(self, asker: Asker, message: UUID) -> bool:
        """Forget what was learnt when this message accepted a guess. False if there is nothing."""
        learnt = [
            phrase
            for phrase in self.store.live.values()
            if phrase.accepted_in == message and self.may_change(asker, phrase)
        ]
        self.forget(learnt)
        return bool(learnt)

    def quoted_in(self, text: str, since: datetime) -> list[Phrase]:
        """Those that a line is, or gave. One from before `since` was only mentioned by it."""
        whole = spelling(text)
        return [
            phrase
            for phrase in self.store.live.values()
            if (own := spelling(phrase.text)) == whole or (phrase.at >= since and own in whole)
        ]

    def detached(self, devices: Collection[str], people: Collection[str]) -> Iterator[Entry]:
        """Take these ids out of every phrase, as each now stands for another device or person."""
        for old in list(self.store.live.values()):
            new = _without(old, devices)
            if any(key in devices for key in old.named):
                # Who could see the old device is not known, so only its teacher keeps the words.
                new = replace(old, meaning=None, private=(), is_shared=False)
            if any(person in people for person in old.people):
                retired = tuple(f"{person} (removed)" for person in old.people)
                new = replace(new, people=retired) if new.is_shared else new.forgotten()
            if new != old:
                yield self.store.put(new)

    def _with_words(self, text: str) -> list[Phrase]:
        if (live := list(self.store.live.values())) != self._indexed:
            self._indexed, self._index = live, defaultdict(list)
            for phrase in reversed(live):
                self._index[spelling(phrase.text)].append(phrase.id)
        return self.store.among(self._index.get(spelling(text), ()))

    def _serves(self, phrase: Phrase, asker: Asker) -> bool:
        if not phrase.is_shared and not phrase.is_by(asker):
            return False
        view, scenes = self._readings.view(asker.person), self._readings.house.scenes
        is_hidden = any(key in view.reader.hidden for key in phrase.named) or any(
            key in scenes and key not in view.house.scenes for key in scenes_in(phrase.meaning)
        )
        return not is_hidden


def _without_politeness(text: str) -> str:
    sentence = Sentence.of(text)
    return sentence.quote(sentence.words)


def _asks(text: str) -> bool:
    """Whether it is a question. The grammar judges "?", since "movie time, please?" tells."""
    return Sentence.of(text).doubtful or has_a_question_mark(text.replace("?", ""))


def _changes_something(phrase: Phrase) -> bool:
    kinds = ("commands", "scene", "later", "manage", "simple")
    return phrase.meaning is not None and phrase.meaning.kind in kinds


def _without(phrase: Phrase, devices: Collection[str]) -> Phrase:
    """The phrase with these ids taken out of its meaning's lists of devices."""

    def kept(value: Any, name: str = "") -> Any:
        if isinstance(value, dict) and name != "arguments":
            return {key: kept(part, key) for key, part in value.items()}
        if isinstance(value, list) and name in _LISTS_OF_IDS:
            return [key for key in value if key not in devices]
        return [kept(part) for part in value] if isinstance(value, list) else value

    return _STORED.validate_python(kept(_STORED.dump_python(phrase, mode="json")))
