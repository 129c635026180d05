"""From a sentence to its meaning. It acts only when it has accounted for every word."""

from dataclasses import replace
from difflib import get_close_matches
from itertools import islice, product

from dobby.readings.latest import View
from dobby.talk.phrases import asides, glances, grammar, past
from dobby.talk.phrases.clauses import several
from dobby.talk.phrases.direction import checked
from dobby.talk.phrases.follow_ups import asked_again, ordered_again
from dobby.talk.phrases.meanings import (
    Confirm,
    Declined,
    Inquiry,
    Meaning,
    NotUnderstood,
    Order,
    RunScene,
    SaveScene,
    Search,
    Setting,
    Which,
)
from dobby.talk.phrases.orders import Orders
from dobby.talk.phrases.past import Recollections
from dobby.talk.phrases.periods import Calendar
from dobby.talk.phrases.questions import Questions
from dobby.talk.phrases.quotations import QUOTES, itemised
from dobby.talk.phrases.replies import answer_to
from dobby.talk.phrases.targets import Targets
from dobby.talk.phrases.times import NoSuchDate
from dobby.talk.phrases.words import Sentence, Words, numbers_at, words_of
from dobby.talk.tools.roster import names_in
from dobby.values.clock import Clock

LONGEST = 300
NO_ROOM = "I don't know which room you are in, so name it."
_NOWHERE = Setting()
_VOCABULARY = grammar.VOCABULARY | past.VOCABULARY
_NEAR_ENOUGH, _MOST_MISSPELT, _MOST_GUESSES, _MOST_ASIDES = 0.75, 2, 3, 3
_LONGEST_GUESSED = 16  # Words.


class Interpreter:
    def __init__(self, view: View, clock: Clock) -> None:
        self.view = view
        self._clock = clock
        self.names = names_in(view)
        self._scenes = {
            "".join(self.names.spell(Sentence.of(name).words or words_of(name))): key
            for key, scene in view.house.scenes.items()
            for name in (scene.name, *scene.aliases)
        }

    def understand(self, text: str, setting: Setting = _NOWHERE) -> Meaning:
        if len(text) > LONGEST:
            return NotUnderstood(too_long=True)
        sentence = Sentence.of(text)
        if not sentence.words:
            return _courtesy(words_of(text), setting)
        try:
            meaning = self._read(sentence, setting)
        except NoSuchDate as impossible:
            return Declined(f"{impossible} I did nothing.")
        return itemised(meaning, text) if isinstance(meaning, Order) else meaning

    def _read(self, sentence: Sentence, setting: Setting) -> Meaning:
        meaning = self._meaning(sentence, setting)
        shorter = islice(asides.without(sentence, setting, self.names), _MOST_ASIDES)
        while not _is_read(meaning) and (less := next(shorter, None)):
            sentence, setting = less
            meaning = self._meaning(sentence, setting)
        if meaning and _is_read(meaning):
            return meaning
        targets = Targets(self.names, setting)
        if found := glances.glance(sentence.words, targets) or self._near_miss(sentence, setting):
            return found
        near = glances.nearest(sentence, targets, self._calendar())
        missed = meaning if isinstance(meaning, NotUnderstood) else self._puzzled(sentence, setting)
        return replace(missed, near=near)

    def _calendar(self) -> Calendar:
        return Calendar(self._clock.now(), self.view.locale)

    def _meaning(self, sentence: Sentence, setting: Setting) -> Meaning | None:
        words, targets = sentence.words, Targets(self.names, setting)
        if plain := next((meant[0] for _, meant in grammar.PLAIN.matches(words)), None):
            return plain
        questions = Questions(targets)
        recollections = Recollections(targets, self._calendar())
        for slots in grammar.SEARCH.matches(words)[:1]:
            return Search(sentence.quote(slots["words"].words).strip(QUOTES)[:100])
        if sentence.doubtful:
            return (
                questions.read(words, doubtful=True)
                or asked_again(words, setting, questions)
                or recollections.read(words)
            )
        orders = Orders(self.view, targets, sentence)
        own = words[1:] if words[0] in ("and", "also", "then") else words
        meaning = (
            (setting.asked and answer_to(setting.asked, words, targets))
            or self._scene(sentence, setting)
            or questions.read(own, doubtful=False)
            or asked_again(words, setting, questions)
            or orders.read(own)
            or ordered_again(sentence, setting, orders)
            or recollections.read(words)
        )
        if isinstance(meaning, Order):
            return checked(meaning, own, self.view, self.names)
        if meaning is None or isinstance(meaning, Declined):
            return several(sentence, setting, self.view, self.names) or meaning
        return meaning

    def _scene(self, sentence: Sentence, setting: Setting) -> Meaning | None:
        for slots in grammar.RUN_SCENE.matches(sentence.words) if self._scenes else ():
            words = slots["scene"].words
            key = self._scenes.get("".join(self.names.spell(words)))
            if key and ("scene" in sentence.words or not self.names.is_a_name(words)):
                return RunScene(key)
        for slots in grammar.SAVE_SCENE.matches(sentence.words)[:1]:
            words = slots["room"].words
            where = self.names.place(("here",) if words == ("this",) else words, setting.room)
            if where and len(where.rooms) == 1:
                name = sentence.quote(slots["title"].words).strip(QUOTES)
                return SaveScene(min(where.rooms), name)
            if where or words[0] in ("this", "here"):
                return Declined("A scene is saved from one room. Say “save the kitchen as …”.")
        return None

    def _strange(self, words: Words) -> list[str]:
        return [
            word
            for at, word in enumerate(words)
            if word not in _VOCABULARY
            and not self.names.knows(word)
            and not any(numbers_at(words, at))
        ]

    def _near_miss(self, sentence: Sentence, setting: Setting) -> Meaning | None:
        """A guess is only ever put as a question."""
        words, strange = sentence.words, self._strange(sentence.words)
        if not strange and "of" in words and words[0] in ("turn", "switch", "shut"):
            mended = tuple("off" if word == "of" else word for word in words)
            return self._guess(sentence, mended, setting)
        if not strange:
            return self._wrong_number(sentence, setting)
        is_too_far = len(strange) > _MOST_MISSPELT or len(words) > _LONGEST_GUESSED
        if is_too_far or any(len(word) < 4 for word in strange):
            return None
        known = sorted({*self.names.vocabulary, *_VOCABULARY})
        each = (get_close_matches(it, known, _MOST_GUESSES, _NEAR_ENOUGH) for it in strange)
        for guesses in islice(product(*each), _MOST_GUESSES):
            mended = tuple(dict(zip(strange, guesses, strict=True)).get(it, it) for it in words)
            if guess := self._guess(sentence, mended, setting):
                return guess
        return None

    def _guess(self, sentence: Sentence, mended: Words, setting: Setting) -> Meaning | None:
        meaning = self._meaning(replace(sentence, words=mended), setting)
        if isinstance(meaning, Order | Which | Confirm | RunScene):
            return Confirm(f"Did you mean “{' '.join(mended).replace(' %', '%')}”?", meaning)
        return meaning if isinstance(meaning, Inquiry) else None

    def _wrong_number(self, sentence: Sentence, setting: Setting) -> Which | None:
        """For "open shade 9", where there are eight."""
        words = sentence.words
        numbers = [at for at in range(1, len(words)) if any(numbers_at(words, at))]
        if not numbers or not self.names.fits(words[numbers[0] - 1 : numbers[0]], None):
            return None
        at = numbers[0]
        meaning = self._meaning(replace(sentence, words=(*words[:at], *words[at + 1 :])), setting)
        preface = f"There is no “{sentence.quote(words[at - 1 : at + 1])}”."
        if isinstance(meaning, Order) and len(meaning.commands) == 1:
            meaning = Which(meaning.commands)
        return replace(meaning, preface=preface) if isinstance(meaning, Which) else None

    def _puzzled(self, sentence: Sentence, setting: Setting) -> NotUnderstood:
        words = sentence.words
        lost = setting.room is None and ("here" in words or "this room" in " ".join(words))
        strange = dict.fromkeys(sentence.quote((word,)) for word in self._strange(words))
        if not (strange or setting.recent or lost or {"it", "them"}.isdisjoint(words)):
            return NotUnderstood(hint="Which device do you mean?")
        return NotUnderstood(tuple(strange), hint=NO_ROOM if lost else "")


def _courtesy(words: Words, setting: Setting) -> Meaning:
    if not {"thanks", "thank", "cheers"}.isdisjoint(words):
        return Declined("You're welcome.")
    if isinstance(setting.asked, Confirm) and not {"ok", "okay", "alright"}.isdisjoint(words):
        return setting.asked.meaning
    if not {"hi", "hello", "hey", "dobby"}.isdisjoint(words):
        return Declined("Hello. Ask “what can you do?” for some ideas.")
    return NotUnderstood()


def _is_read(meaning: Meaning | None) -> bool:
    return meaning is not None and not isinstance(meaning, NotUnderstood)
