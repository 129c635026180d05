"""A sentence that could not be read: a guess at it, put as a question, or else what is wrong."""

import re
from collections.abc import Iterable
from dataclasses import replace
from difflib import get_close_matches
from itertools import islice, product

from dobby.devices.registry import TYPES
from dobby.devices.sensors import TEMPERATURE
from dobby.house.visibility import rooms_of
from dobby.reminders.validation import cannot_see
from dobby.understanding.english.caveats import VERBS
from dobby.understanding.english.slips import may_be_its_opposite
from dobby.understanding.english.time_words import WEEKDAYS, is_of_time
from dobby.understanding.english.words import ARTICLES, Sentence, Words, numbers_at, stem
from dobby.understanding.frames import Frame, Interpretation
from dobby.understanding.intents import (
    Confirm,
    FixedReply,
    Inquiry,
    Intent,
    NotUnderstood,
    RunCommands,
    RunLater,
    RunScene,
    WhichDevice,
)
from dobby.understanding.parsers import grammar
from dobby.understanding.parsers.grammar import history_phrases, watch_phrases
from dobby.understanding.parsers.grammar.answer_phrases import YES
from dobby.understanding.parsers.templates import Template
from dobby.understanding.resolve import loose_questions
from dobby.understanding.resolve.missing_readings import missing_reading
from dobby.understanding.resolve.names import Closeness
from dobby.understanding.resolve.reminder_requests import person_called
from dobby.understanding.resolve.request import Group, Request
from dobby.understanding.resolve.targets import closest
from dobby.wording import NOTHING, Message, all_of, one_of, say, sentences, the

_OF_STANDING = (
    *("each", "every", "until", "till", "past", "sunset", "sunrise", "weekdays", "weekends"),
    *("tomorrow", "tonight", "minutes", "schedule", "timer", "watch", "notify", "alert", *WEEKDAYS),
)
_VOCABULARY = grammar.VOCABULARY | history_phrases.VOCABULARY | {*_OF_STANDING, "other"}
_NEAR_ENOUGH, _MOST_MISSPELT, _MOST_GUESSES, _LONGEST_GUESSED = 0.75, 2, 3, 16
_COMING_OR_GOING = Template(
    "<asking:any> (when|whenever|if|once|time) <name:any>"
    " ((gets|comes|is|arrives) [back] (home|back|in)|arrives|leaves|goes out) [<rest:any>]"
)
_ASKS_FOR_A_WATCH = re.compile(r"(tell|let|alert|notify|warn) \w+ (know )?(if|when) |watch ")
_GREETING = Template("[good] (morning|afternoon|evening|night)|goodnight")
_GREETINGS = {
    "morning": say("Good morning."),
    "afternoon": say("Good afternoon."),
    "evening": say("Good evening."),
    "night": say("Good night. I changed nothing: I have no scene of that name."),
}
_OF_WARMTH = frozenset({"temperature", "temp", "warm", "cold"})
_DESCRIPTIONS = frozenset({
    "big", "large", "little", "small", "tall", "old", "new", "main", "double", "nice", "noisy",
    "stupid", "damn", "bloody", "darn", "smart", "electric",
})  # fmt: skip
_A_LEVEL = re.compile(r"[1-9]\d|100")
_CHANGING = Template("(change|set|switch) <name>")
_MOST_OPTIONS = 12
_POINTING = re.compile(r"\b(it|them|(that|this|those)( one)?( on| off| up| down|$))\b")
_FORBIDDING = Template("(dont|do not|never) <rest:text>")


def unread(frames: Iterable[Frame], request: Request) -> Interpretation:
    """A guess to put as a question, or else what is wrong and the nearest reading."""
    frame, sentence, misses = next(iter(frames)), request.sentence, _NearMisses(request)
    if guess := misses.guess(sentence):
        return Interpretation(guess.intent, frame, guess.frames)
    found = request.read(Group.HOUSE)
    if not found and (missing := missing_reading(request)):
        return Interpretation(NotUnderstood(instead=missing), frame)
    near = loose_questions.nearest(sentence, request.targets, request.house.calendar)
    miss = replace(misses.explained(sentence, found.intent if found else None), near=near)
    miss = replace(miss, about=loose_questions.spoken_of(sentence.words, request.targets))
    return replace(found, intent=miss) if found else Interpretation(miss, frame)


def _spellings(word: str, known: Iterable[str]) -> list[str]:
    """The nearest known words. Most share too few letters to be worth comparing."""
    others = dict.fromkeys(map(ord, word))
    likely = [
        it
        for it in known
        if 2 * (len(it) - len(it.translate(others))) >= _NEAR_ENOUGH * (len(it) + len(word))
    ]
    return get_close_matches(word, likely, _MOST_GUESSES, _NEAR_ENOUGH)


class _NearMisses:
    def __init__(self, request: Request) -> None:
        self._request = request
        self._view = request.house.view
        self._names = request.house.names
        self._context = request.context

    def guess(self, sentence: Sentence) -> Interpretation | None:
        words, strange = sentence.words, self._strange(sentence.words)
        if len(strange) > _MOST_MISSPELT or len(words) > _LONGEST_GUESSED:
            return None
        if found := self._despite_a_description(sentence) or self._reworded(sentence):
            return found
        if not strange and "of" in words and words[0] in ("turn", "switch", "shut"):
            return self._mended(sentence, {"of": "off"})
        if not strange:
            return self._wrong_number(sentence) or self._which_option(sentence)
        each = map(self._meant_by, strange)
        mendings = (dict(zip(strange, it, strict=True)) for it in product(*each))
        guesses = (self._mended(sentence, it) for it in islice(mendings, _MOST_GUESSES))
        return next(filter(None, guesses), None)

    def _meant_by(self, word: str) -> list[str]:
        """The known words that it may be a slip for: first, those with two letters swapped."""
        swaps = (
            word[:at] + word[at + 1] + word[at] + word[at + 2 :] for at in range(len(word) - 1)
        )
        found = [it for it in swaps if it in _VOCABULARY or self._names.knows(it)]
        if len(word) > 3:
            found += _spellings(word, self._names.vocabulary | _VOCABULARY)
        if len(word) > 4 and word.endswith("s"):  # Names are indexed in the singular.
            found += [f"{it}s" for it in _spellings(word[:-1], self._names.vocabulary)]
        return [it for it in dict.fromkeys(found) if not may_be_its_opposite(word, it)]

    def _despite_a_description(self, sentence: Sentence) -> Interpretation | None:
        """For "the old kettle", where none is called old: a question that names the device."""
        words = sentence.words
        idle = [
            at
            for at in range(1, len(words) - 1)
            if words[at] in _DESCRIPTIONS and words[at - 1] in (*ARTICLES, "that")
        ]
        if len(idle) != 1 or not (found := self._read((*words[: idle[0]], *words[idle[0] + 1 :]))):
            return None
        if isinstance(found.intent, RunCommands) and len(found.intent.commands) == 1:
            return replace(found, intent=WhichDevice(found.intent.commands))
        return found if isinstance(found.intent, WhichDevice) else None

    def _reworded(self, sentence: Sentence) -> Interpretation | None:
        """A command whose words could mean something else, offered in plain ones."""
        words = sentence.words
        if sentence.doubtful:
            return None
        if words[:2] == ("light", "up") and not self._names.place(words[2:], self._context.room):
            return self._offered(("turn", "on", *words[2:]))
        # A low number is more likely part of a name, as in "lamp 3".
        if _A_LEVEL.fullmatch(words[-1]) and self._request.targets.names_devices(words[:-1]):
            return self._offered(("set", *words[:-1], "to", words[-1])) if words[:-1] else None
        return None

    def _which_option(self, sentence: Sentence) -> Interpretation | None:
        """For "change the house mode", which does not say to what."""
        for slots in _CHANGING.matches(sentence.words):
            fits = [it for it in closest(self._names.fits(slots["name"], None)) if it.headed]
            if len(fits) != 1 or fits[0].device.type != "select":
                continue
            report, device = self._view[fits[0].key].report, fits[0].device.called
            if report and (options := report.words("options")):
                question = say(
                    "To what? Say “set {device} to …” with {options}.",
                    device=device,
                    options=one_of(options[:_MOST_OPTIONS]),
                )
                return Interpretation(FixedReply(question, (fits[0].key,)))
        return None

    def _unseen_person(self, words: Words) -> str | None:
        """The name in "when Maya gets home", if no device that the speaker sees has that name."""
        house = self._view.house
        for slots in _COMING_OR_GOING.matches(words):
            name = slots["name"].words
            key = person_called(" ".join(name), house)
            if key and not self._request.targets.names_devices(name):
                return house.people[key].name
        return None

    def explained(self, sentence: Sentence, found: Intent | None) -> NotUnderstood:
        words = sentence.words
        if _GREETING.fits(words):
            return NotUnderstood(instead=_GREETINGS[words[-1].removeprefix("good")])
        if YES.fits(words) and not self._context.asked:
            return NotUnderstood(
                instead=say("I have no question open, so I did nothing. Ask again.")
            )
        for slots in _FORBIDDING.matches(words):
            forbidden = self._read(slots["rest"].words)
            if forbidden and isinstance(forbidden.intent, RunCommands | WhichDevice):
                return NotUnderstood(instead=say("All right. I did nothing."))
        if isinstance(found, NotUnderstood):
            return found
        if _ASKS_FOR_A_WATCH.match(" ".join(words)):
            if name := self._unseen_person(words):
                return NotUnderstood(instead=sentences(cannot_see(name), say("I did nothing.")))
            unknown = [it for it in self._strange(words) if it not in watch_phrases.VOCABULARY]
            hint = say(
                "I set no watch. Name a device and a reading, like “tell me when the door is open"
                " for 10 minutes”."
            )
            return NotUnderstood(
                tuple(dict.fromkeys(sentence.quote((it,)) for it in unknown)), hint=hint
            )
        strange = dict.fromkeys(sentence.quote((word,)) for word in self._strange(words))
        hint = self._hint(words, has_strange=bool(strange))
        return NotUnderstood(tuple(strange), hint=hint)

    def _hint(self, words: Words, *, has_strange: bool) -> Message:
        said, house = " ".join(words), self._view.house
        if self._context.room is None and re.search(r"\b(here|this room)\b", said):
            return say("I don't know which room you are in, so name it.")
        if (
            words[0] in VERBS
            and _POINTING.search(said)
            and not (has_strange or self._context.recent)
        ):
            return say("Which device do you mean?")
        if self._view.person in house.askers and rooms_of(house, self._view.person):
            rooms = all_of(the(room.name) for room in house.all_rooms.values())
            return say("I can help you with {rooms}.", rooms=rooms)
        if re.search(
            r"\b(schedule|timer|every|weekdays?|tomorrow|tonight|minutes)\b", said
        ) and words[0] in (*VERBS, "every", "schedule"):
            return say("Add the time to a plain command, like “… at 7 pm” or “… for 20 minutes”.")
        if not has_strange and (none_there := self._none_there(words)):
            return none_there
        absent = TYPES.keys() - {it.type for it in house.devices.values()}
        wanted = (TYPES[it] for it in sorted(absent) if re.search(TYPES[it].topics, said))
        missing = next((kind for kind in wanted if kind.outlook), None)
        return say("I have no {type} to ask.", type=missing.label) if missing else NOTHING

    def _none_there(self, words: Words) -> Message | None:
        """For "turn on the garden lights", where the garden has none."""
        names, house = self._names, self._view.house
        spans = (words[at : at + size] for size in (3, 2, 1) for at in range(len(words)))
        where = next((it for span in spans if (it := names.place(span, self._context.room))), None)
        if not (where and len(where.rooms) == 1):
            return None
        room = the(house.all_rooms[min(where.rooms)].name)
        there = [fit.device for fit in names.these(None, Closeness.PART, where)]
        stems = {"thermostat" if it in ("heat", "heating") else stem(it) for it in words}
        kinds = [it for it in TYPES.values() if it.actions and stem(it.nouns[0]) in stems]
        if len(kinds) == 1 and all(it.type != kinds[0].name for it in there):
            return say("I know of no {type} in {room}.", type=kinds[0].label, room=room)
        is_measured = any(it.kind.field(TEMPERATURE.name) for it in there)
        if not (kinds or is_measured or _OF_WARMTH.isdisjoint(words)):
            return say("I know of no thermometer in {room}.", room=room)
        return None

    def _strange(self, words: Words) -> list[str]:
        return [
            word
            for at, word in enumerate(words)
            if word not in _VOCABULARY
            and not is_of_time(word.removesuffix("s"))
            and not is_of_time(word)
            and not self._names.knows(word)
            and not any(numbers_at(words, at))
        ]

    def _read(self, words: Words) -> Interpretation | None:
        return self._request.part(self._request.sentence.with_words(words)).read(Group.HOUSE)

    def _mended(self, sentence: Sentence, mending: dict[str, str]) -> Interpretation | None:
        """None if even the mended sentence would leave it in doubt whether its device is meant."""
        mended = tuple(mending.get(word, word) for word in sentence.words)
        found = self._offered(mended)
        meant = found.intent.intent if found and isinstance(found.intent, Confirm) else None
        return None if isinstance(meant, WhichDevice) and len(meant.options) == 1 else found

    def _offered(self, mended: Words) -> Interpretation | None:
        if not (found := self._read(mended)):
            return None
        if isinstance(found.intent, RunCommands | WhichDevice | Confirm | RunScene | RunLater):
            guess = " ".join(mended).replace(" %", "%")
            question = say("Did you mean “{sentence}”?", sentence=guess)
            return replace(found, intent=Confirm(question, found.intent, is_a_guess=True))
        return found if isinstance(found.intent, Inquiry) else None

    def _wrong_number(self, sentence: Sentence) -> Interpretation | None:
        """For "open shade 9", where there are eight."""
        words = sentence.words
        at = next((at for at in range(1, len(words)) if any(numbers_at(words, at))), None)
        if not (at and self._names.fits(words[at - 1 : at], None)):
            return None
        if not (found := self._read((*words[:at], *words[at + 1 :]))):
            return None
        intent = found.intent
        if isinstance(intent, RunCommands) and len(intent.commands) == 1:
            intent = WhichDevice(intent.commands)
        if not isinstance(intent, WhichDevice):
            return None
        preface = say("There is no “{name}”.", name=sentence.quote(words[at - 1 : at + 1]))
        return replace(found, intent=replace(intent, preface=preface))
