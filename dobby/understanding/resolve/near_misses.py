"""A sentence that could not be read: a guess at it, put as a question, or else what is wrong."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from difflib import get_close_matches
from itertools import islice, product

from dobby.devices.registry import TYPES
from dobby.house.visibility import rooms_of
from dobby.readings.latest import View
from dobby.understanding.english.caveats import VERBS
from dobby.understanding.english.time_words import WEEKDAYS, is_of_time
from dobby.understanding.english.words import Sentence, Words, numbers_at
from dobby.understanding.intents import (
    Confirm,
    Inquiry,
    Intent,
    NotUnderstood,
    RunCommands,
    RunLater,
    RunScene,
    SpeakerContext,
    WhichDevice,
)
from dobby.understanding.parsers import grammar
from dobby.understanding.parsers.templates import Template
from dobby.understanding.resolve import history_questions
from dobby.understanding.resolve.names import Names
from dobby.understanding.resolve.watch_requests import WATCH_WORDS
from dobby.wording import NOTHING, Message, all_of, say, the

_OF_STANDING = (
    *("each", "every", "until", "till", "past", "sunset", "sunrise", "weekdays", "weekends"),
    *("tomorrow", "tonight", "minutes", "schedule", "timer", "watch", "notify", "alert", *WEEKDAYS),
)
_VOCABULARY = grammar.VOCABULARY | history_questions.VOCABULARY | set(_OF_STANDING)
_NEAR_ENOUGH, _MOST_MISSPELT, _MOST_GUESSES, _LONGEST_GUESSED = 0.75, 2, 3, 16
_ASKS_FOR_A_WATCH = re.compile(r"(tell|let|alert|notify|warn) \w+ (know )?(if|when) |watch ")
_GREETING = Template("[good] (morning|afternoon|evening|night)|goodnight")
_GREETINGS = {
    "morning": say("Good morning."),
    "afternoon": say("Good afternoon."),
    "evening": say("Good evening."),
    "night": say("Good night."),
}
_FORBIDDING = Template("(dont|do not|never) <rest:text>")


@dataclass(frozen=True)
class NearMisses:
    view: View
    names: Names
    context: SpeakerContext
    read: Callable[[Sentence], Intent | None]

    def near_miss(self, sentence: Sentence) -> Intent | None:
        words, strange = sentence.words, self._strange(sentence.words)
        if len(strange) > _MOST_MISSPELT or len(words) > _LONGEST_GUESSED:
            return None
        if not strange and "of" in words and words[0] in ("turn", "switch", "shut"):
            return self._guess(sentence, {"of": "off"})
        if not strange:
            return self._wrong_number(sentence)
        if any(len(word) < 4 for word in strange):
            return None
        known = sorted({*self.names.vocabulary, *_VOCABULARY})
        each = (get_close_matches(it, known, _MOST_GUESSES, _NEAR_ENOUGH) for it in strange)
        mendings = (dict(zip(strange, it, strict=True)) for it in product(*each))
        guesses = (self._guess(sentence, it) for it in islice(mendings, _MOST_GUESSES))
        return next(filter(None, guesses), None)

    def explained(self, sentence: Sentence, found: Intent | None) -> NotUnderstood:
        words = sentence.words
        if _GREETING.fits(words):
            return NotUnderstood(instead=_GREETINGS[words[-1].removeprefix("good")])
        if grammar.YES.fits(words) and not self.context.asked:
            return NotUnderstood(
                instead=say("I have no question open, so I did nothing. Ask again.")
            )
        for slots in _FORBIDDING.matches(words):
            if isinstance(
                self.read(replace(sentence, words=slots["rest"].words)), RunCommands | WhichDevice
            ):
                return NotUnderstood(instead=say("All right. I did nothing."))
        if isinstance(found, NotUnderstood):
            return found
        if _ASKS_FOR_A_WATCH.match(" ".join(words)):
            unknown = [it for it in self._strange(words) if it not in WATCH_WORDS]
            hint = say(
                "Name a device and a reading, like “tell me when the door is open for 10 minutes”."
            )
            return NotUnderstood(
                tuple(dict.fromkeys(sentence.quote((it,)) for it in unknown)), hint=hint
            )
        strange = dict.fromkeys(sentence.quote((word,)) for word in self._strange(words))
        return NotUnderstood(tuple(strange), hint=self._hint(words, has_strange=bool(strange)))

    def _hint(self, words: Words, *, has_strange: bool) -> Message:
        said, house = " ".join(words), self.view.house
        if self.context.room is None and re.search(r"\b(here|this room)\b", said):
            return say("I don't know which room you are in, so name it.")
        if (
            words[0] in VERBS
            and {"it", "them"} & set(words)
            and not (has_strange or self.context.recent)
        ):
            return say("Which device do you mean?")
        if self.view.person in house.askers and rooms_of(house, self.view.person):
            rooms = all_of(the(room.name) for room in house.all_rooms.values())
            return say("I can help you with {rooms}.", rooms=rooms)
        if re.search(
            r"\b(schedule|timer|every|weekdays?|tomorrow|tonight|minutes)\b", said
        ) and words[0] in (*VERBS, "every", "schedule"):
            return say("Add the time to a plain command, like “… at 7 pm” or “… for 20 minutes”.")
        absent = TYPES.keys() - {it.type for it in house.devices.values()}
        wanted = (TYPES[it] for it in sorted(absent) if re.search(TYPES[it].topics, said))
        missing = next((kind for kind in wanted if kind.outlook), None)
        return say("I have no {type} to ask.", type=missing.label) if missing else NOTHING

    def _strange(self, words: Words) -> list[str]:
        return [
            word
            for at, word in enumerate(words)
            if word not in _VOCABULARY
            and not is_of_time(word.removesuffix("s"))
            and not is_of_time(word)
            and not self.names.knows(word)
            and not any(numbers_at(words, at))
        ]

    def _guess(self, sentence: Sentence, mending: dict[str, str]) -> Intent | None:
        mended = tuple(mending.get(word, word) for word in sentence.words)
        intent = self.read(replace(sentence, words=mended))
        if isinstance(intent, RunCommands | WhichDevice | Confirm | RunScene | RunLater):
            guess = " ".join(mended).replace(" %", "%")
            return Confirm(say("Did you mean “{sentence}”?", sentence=guess), intent)
        return intent if isinstance(intent, Inquiry) else None

    def _wrong_number(self, sentence: Sentence) -> WhichDevice | None:
        """For "open shade 9", where there are eight."""
        words = sentence.words
        numbers = [at for at in range(1, len(words)) if any(numbers_at(words, at))]
        if not numbers or not self.names.fits(words[numbers[0] - 1 : numbers[0]], None):
            return None
        at = numbers[0]
        intent = self.read(replace(sentence, words=(*words[:at], *words[at + 1 :])))
        preface = say("There is no “{name}”.", name=sentence.quote(words[at - 1 : at + 1]))
        if isinstance(intent, RunCommands) and len(intent.commands) == 1:
            intent = WhichDevice(intent.commands)
        return replace(intent, preface=preface) if isinstance(intent, WhichDevice) else None
