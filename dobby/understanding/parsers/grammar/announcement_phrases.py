"""Sentences that ask for something to be said aloud.

The message may hold any words, so it is found by what stands around it. A place or a time before
it says where or when to speak. One after it does so only if the message is whole without it.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

from dobby.understanding.english import announcement_words as english
from dobby.understanding.english.time_words import NoSuchDate
from dobby.understanding.english.words import QUOTES, Sentence, Word, Words, words_of
from dobby.understanding.frames import Frame, FrameKind, Lexicon

_LONGEST_PHRASE = 9  # Words, of a place or a time.
_LONGEST_COMMAND = 20  # Words, before "and announce".
_MOST_ENDINGS = 6  # Such as a place, a time or "please".
_FILLERS = ("please", "just", "kindly", "quickly")
_MARKS = {'"': '"”', "“": '"”', "'": "'’", "‘": "'’"}  # The closing ones, by the opening one.
_VERBS = re.compile(
    "announce|announcement|broadcast|intercom|shout|yell|holler|proclaim|say|speak|call|read"
    "|tell|inform|let|ask|warn|message"
)


def announcements(sentence: Sentence, lexicon: Lexicon) -> Iterator[Frame]:
    if not any(_VERBS.fullmatch(english.SLIPS.get(it, it)) for it in sentence.words):
        return
    words = _to_its_end(sentence)
    joins = [at + 1 for at, word in enumerate(words[:_LONGEST_COMMAND]) if word in ("and", "then")]
    for start in (0, *joins):
        if slots := _Reader(sentence, words[start:], lexicon).slots():
            before = {"command": tuple(words[: start - 1])} if start else {}
            yield Frame(FrameKind.ANNOUNCE, slots | before)
            return


def _to_its_end(sentence: Sentence) -> list[Word]:
    """Its words with nothing dropped, since "now" or "just" may belong to the message.

    A part of a sentence has none, unless it is the last part.
    """
    placed = [it for it in sentence.words if isinstance(it, Word)]
    whole = [it for it in Sentence.of(sentence.text).words if isinstance(it, Word)]
    if not (placed and whole) or placed[-1].starts < whole[-1].starts:
        return []
    return [it for it in words_of(sentence.text) if it.starts >= placed[0].starts]


@dataclass
class _Reader:
    """Takes what is understood off each end of `words`. The message is what is left."""

    sentence: Sentence
    words: list[Word]
    lexicon: Lexicon
    found: dict[str, Any] = field(default_factory=dict)

    def slots(self) -> dict[str, Any] | None:
        self._take_settings(is_before_the_verb=True)
        if not (verb := self._take_verb()):
            return None
        self.found["verb"] = verb
        self._take_settings(is_before_the_verb=False)
        if verb == "let" and not self._take(re.compile("know ")):
            return None
        if verb not in ("announce", "say"):
            self._take_settings(is_before_the_verb=False)
            if not self._has_words_to_pass_on(verb):
                return None
        self._take_unknown_place()
        self._take(english.JOINER)
        text = self._quoted()
        if is_bare := text is None:
            if english.ANOTHER_MEDIUM.search(self._rest):
                return None
            text = self._unquoted()
        if verb == "say" and "where" not in self.found:
            return None
        words = tuple(self.words) if is_bare else ()
        return {**self.found, "text": text, "words": words}

    @property
    def _rest(self) -> str:
        return "".join(f"{english.SLIPS.get(it, it)} " for it in self.words)

    def _take(self, pattern: re.Pattern[str]) -> str:
        found = pattern.match(self._rest)
        taken = found[0] if found else ""
        del self.words[: taken.count(" ")]
        return taken

    def _take_verb(self) -> str | None:
        """It gives "announce", "say", or a verb that is followed by who is to hear."""
        if self._take(english.ANNOUNCING) or self._take_a_speaker_that_says():
            return "announce"
        if self._take(english.SAYING):
            return "say"
        if not (verb := self._take(english.TELLING).strip()):
            return None
        if self._take(english.EVERYONE):
            self.found["audience"] = True
        elif place := self._longest(self.lexicon.is_a_place):
            if self._is_part_of_a_name(place):  # "Tell the kitchen speaker to stop."
                return None
            self.found["where"] = self._pop(place)
        else:
            return None
        return verb

    def _is_part_of_a_name(self, size: int) -> bool:
        after = self.words[size : size + 1]
        if not after or after[0] in ("to", "that", "the") or self.words[size - 1].pause:
            return False
        return "to" in self.words[size : size + 4] and self.lexicon.names_devices(tuple(after))

    def _take_a_speaker_that_says(self) -> bool:
        if not english.HAVING.match(self._rest):
            return False
        for end in range(2, min(_LONGEST_PHRASE, len(self.words))):
            name = tuple(self.words[1:end])
            verb = english.TO_SAY.match("".join(f"{it} " for it in self.words[end : end + 3]))
            if verb and english.A_SPEAKER.search(" ".join(name)):
                self.found["where"] = name
                del self.words[: end + verb[0].count(" ")]
                return True
        return False

    def _has_words_to_pass_on(self, verb: str) -> bool:
        """ "Tell everyone if it leaks" is a watch, and "tell everyone a joke" gives no words."""
        if self._take(re.compile("to ")):
            self.found["is_an_order"] = True
            return True
        if english.A_CONDITION.match(self._rest):
            return False
        if verb == "ask":
            return bool(re.match(r"(who|what|where|which|:|\"|“) ", self._rest))
        is_a_clause = self._rest.startswith(("a ", "an ", "some")) and len(self.words) > 3
        return is_a_clause or not english.NO_WORDS.match(self._rest)

    def _take_settings(self, *, is_before_the_verb: bool) -> None:
        """Where, when and "anyway", in any order."""
        while self.words:
            if self.words[0] in _FILLERS and (is_before_the_verb or self._is_set_off(1)):
                self._pop(1)
            elif self._take(english.ANYWAY):
                self.found["anyway"] = True
            elif size := self._longest(self._is_an_exception):
                self.found["except"] = _excepted(self._pop(size))
            elif "where" not in self.found and self._take(english.EVERYWHERE):
                self.found["where"] = ()
            elif "where" not in self.found and (size := self._longest(self._is_a_place)):
                if english.A_CLAUSE.match(" ".join(self.words[size:])) and size == 1:
                    return  # "Upstairs is flooded."
                self.found["where"] = _without_a_preposition(self._pop(size))
            elif "when" not in self.found and (size := self._longest(self._is_a_time)):
                if not (is_before_the_verb or self._is_set_off(size)):
                    return  # "In five minutes we leave."
                self.found["when"] = self._pop(size)
            else:
                return

    def _is_set_off(self, size: int) -> bool:
        """Whether a pause, a joiner or a place follows so many words."""
        after = self.words[size:]
        is_marked = bool(after) and (after[0] in ("that", ":", "to", "saying", *_MARKS))
        is_placed = any(self._is_a_place(tuple(after[:end])) for end in range(2, 5) if after)
        return self.words[size - 1].pause or is_marked or is_placed

    def _take_unknown_place(self) -> None:
        """As in "announce in the attic that…", where the house has no attic."""
        if "where" in self.found or len(self.words) < 3 or self.words[0] not in ("in", "on", "to"):
            return
        for size in range(3, min(6, len(self.words))):
            if self.words[1] in ("the", "my", "our") and self._is_set_off(size):
                self.found["where"] = self._pop(size)[1:]
                return

    def _quoted(self) -> str | None:
        """The words in quotation marks, if nothing but settings follows them."""
        if not self.words or self.words[0] not in _MARKS:
            return None
        opening, text = self.words[0], self.sentence.text
        closes = max(text.rfind(mark) for mark in _MARKS[opening])
        if closes <= opening.starts:
            return None
        after = [it for it in self.words if it.starts > closes]
        tail = _Reader(self.sentence, after, self.lexicon, dict(self.found))
        tail._take_settings(is_before_the_verb=True)
        if "where" not in tail.found and len(after := tail.words) > 1 and after[0] in ("in", "on"):
            tail.found["where"], tail.words = tuple(after[1:]), []
        if Sentence.of(" ".join(tail.words)).words:
            return None
        self.found = tail.found
        return text[opening.ends : closes].strip()

    def _unquoted(self) -> str:
        for _ in range(_MOST_ENDINGS):
            if not self._take_from_the_end():
                break
        if not self.words:
            return ""
        text = self.sentence.text
        is_a_question = self.sentence.doubtful and text[self.words[-1].ends :].startswith("?")
        said = text[self.words[0].starts : self.words[-1].ends].strip(QUOTES + ":")
        return f"{said}?" if is_a_question else said

    def _take_from_the_end(self) -> bool:
        for at in range(max(1, len(self.words) - _LONGEST_PHRASE), len(self.words)):
            if setting := self._as_a_setting(self.words[:at], tuple(self.words[at:])):
                self.found |= setting
                del self.words[at:]
                return True
        return False

    def _as_a_setting(self, before: list[Word], last: Words) -> dict[str, Any] | None:
        """What the last words say about the announcement, if they are no part of its message."""
        message, said = " ".join(before), "".join(f"{it} " for it in last)
        is_whole = before[-1].pause or not english.UNFINISHED.search(message)
        is_thanks = said in (
            "thanks ",
            "thank you ",
            "cheers ",
            "for me ",
            "will you ",
            "would you ",
        )
        if said in ("please ", "dobby ") or (is_thanks and before[-1].pause):
            return {"is_polite": True}
        if english.ANYWAY.fullmatch(said):
            return {"anyway": True}
        if self._is_an_exception(last) and (last[0] != "not" or before[-1].pause):
            return {"except": _excepted(last)}
        if "where" not in self.found:
            is_by_speaker = bool(english.A_SPEAKER.search(said.strip()))
            says_where = english.SAYS_WHERE.search(message) and not before[-1].pause
            needs_one = self.found["verb"] == "say" or "except" in self.found
            is_free = is_by_speaker or needs_one or (is_whole and not says_where)
            if english.EVERYWHERE.fullmatch(said) and (is_free or said.endswith("loud ")):
                return {"where": ()}
            if is_by_speaker and last[0] in ("on", "over", "through", "via", "using"):
                return {"where": last[1:]} if english.BEFORE_A_PLACE.isdisjoint(last[1:]) else None
            if is_free and "audience" not in self.found and self._is_a_place(last, alone=True):
                return {"where": _without_a_preposition(last)}
        if "when" not in self.found and is_whole and self._is_a_time(last):
            is_a_delay = last[0] == "in" or english.SAYS_WHEN.search(message)
            return None if is_a_delay else {"when": last, "may_be_said": True}
        return None

    def _longest(self, fits: Callable[[Words], bool]) -> int:
        """How many of the first words fit, at the most. None of them is followed by a full stop."""
        sizes = range(min(_LONGEST_PHRASE, len(self.words)), 0, -1)
        spans = (tuple(self.words[:size]) for size in sizes)
        return next((len(it) for it in spans if it[-1] not in ("the", "my") and fits(it)), 0)

    def _pop(self, size: int) -> Words:
        taken, self.words = tuple(self.words[:size]), self.words[size:]
        return taken

    def _is_a_time(self, words: Words) -> bool:
        is_opened = words[0] in english.BEFORE_A_TIME or words[0] in ("weekdays", "weekends")
        try:
            return is_opened and self.lexicon.is_a_time(words)
        except NoSuchDate:  # The resolver says what is wrong with it.
            return True

    def _is_a_place(self, words: Words, *, alone: bool = False) -> bool:
        """A room, a floor or speakers, after a preposition. `alone` leaves speakers out."""
        if words in (("upstairs",), ("downstairs",)):
            return self.lexicon.is_a_place(words)
        if len(words) < 2 or words[0] not in english.BEFORE_A_PLACE:
            return False
        if self.lexicon.is_a_place(words[1:]):
            return True
        return not alone and words[0] != "in" and self._names_devices(words[1:])

    def _is_an_exception(self, words: Words) -> bool:
        place = _excepted(words)
        is_a_speaker = english.A_SPEAKER.search(" ".join(place)) and self._names_devices(place)
        return bool(place) and (bool(is_a_speaker) or self.lexicon.is_a_place(place))

    def _names_devices(self, words: Words) -> bool:
        parts = " ".join(words).split(" and ")
        return all(self.lexicon.names_devices(tuple(it.split())) for it in parts)


def _without_a_preposition(words: Words) -> Words:
    return words[1:] if words[0] in english.BEFORE_A_PLACE else words


def _excepted(words: Words) -> Words:
    """The place in "except in the study", or nothing."""
    opening = english.EXCEPT.match("".join(f"{it} " for it in words))
    rest = words[opening[0].count(" ") :] if opening else ()
    return rest and _without_a_preposition(rest)
