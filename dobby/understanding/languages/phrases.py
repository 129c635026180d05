"""Glosses for teaching and forgetting a phrase. Its words stay as they were typed."""

import re
from collections.abc import Callable, Iterator
from typing import TypeAlias

from dobby.understanding.intents import AskState, Intent
from dobby.understanding.languages.language import Language, Said
from dobby.understanding.languages.passage import Passage
from dobby.understanding.languages.patterns import filled, has
from dobby.understanding.parsers.grammar.phrasebook_phrases import QUOTED, unquoted

Reader: TypeAlias = Callable[[str], Intent | None]  # None for a text that is not read whole.

_QUOTED = re.compile(QUOTED)
_A_BREAK = re.compile(r"[,:;](?!\d)| [-–—] ")
_LOOSE_ENDS = " ,:;-–—"
_LONGEST_UNMARKED = 5  # Words of a phrase that neither a comma nor a quotation mark ends.


def gloss_about_a_phrase(said: Said, language: Language, read: Reader) -> str | None:
    """The same request in English, if it is one to teach or to forget a phrase."""
    passage = said.whole.without_any(language.preamble)
    for pattern, gloss in language.phrases:
        if not (found := pattern.fullmatch(passage.text)):
            continue
        slots = {slot: _between(passage, words) for slot, words in filled(found).items()}
        if "lesson" in slots:
            slots["phrase"], slots["means"] = _parted(slots["lesson"], language, read)
        elif "quoted" in slots:
            slots["phrase"] = slots["quoted"]
            if not _QUOTED.fullmatch(slots["quoted"]):
                continue
        elif said.only_asks and not slots.get("means", "").endswith("?"):
            continue  # "Does the light go off when I say good night?"
        means = _meaning(slots.get("means", ""), language, read)
        return gloss.format(phrase=_phrase(slots["phrase"]), means=means).rstrip(", ")
    return None


def words_to_forget(said: Said, language: Language) -> str | None:
    """What follows a "forget" that does not say what kind of thing is meant."""
    passage = said.whole.without_any(language.preamble)
    found = None if said.only_asks else language.bare_forget.fullmatch(passage.text)
    return _phrase(_between(passage, filled(found)["phrase"])) if found else None


def _phrase(typed: str) -> str:
    return unquoted(typed.rstrip(" .!?"))


def _between(passage: Passage, words: range) -> str:
    """All that was typed between the words on either side, which takes in quotation marks."""
    before = (*passage.taken, *passage.tokens[: words.start])
    after = passage.tokens[words.stop :]
    starts = max((it.ends for it in before), default=0)
    return passage.typed[starts : after[0].starts if after else None].strip(_LOOSE_ENDS)


def _parted(lesson: str, language: Language, read: Reader) -> tuple[str, str]:
    """A phrase and then its meaning, which must be a whole command if no mark parts them."""
    if quoted := _QUOTED.match(lesson):
        return quoted["phrase"].strip(), lesson[quoted.end() :]
    if mark := _A_BREAK.search(lesson):
        return lesson[: mark.start()], lesson[mark.end() :]
    words = lesson.split()
    for count in range(1, min(len(words), _LONGEST_UNMARKED + 1)):
        phrase, means = " ".join(words[:count]), " ".join(words[count:])
        own, next_word = (language.said(it).whole.text for it in (phrase, words[count]))
        if has(language.joiner, own + next_word) or has(language.negation, own):
            break  # It may be a part of the meaning, which would be another without it.
        found = read(_meaning(means, language, read))
        if found and not isinstance(found, AskState):  # A name by itself is a question.
            return phrase, means
    return lesson, ""


def _meaning(typed: str, language: Language, read: Reader) -> str:
    """The first wording that is read whole, or else the first."""
    wordings = list(dict.fromkeys(_wordings(typed.strip(_LOOSE_ENDS), language)))
    return next(filter(read, wordings), wordings[0])


def _wordings(typed: str, language: Language) -> Iterator[str]:
    rest = language.said(typed).whole.without_any(language.before_a_meaning)
    yield (text := _between(rest, range(len(rest.tokens))))
    if not (said := language.said(text)).only_asks:
        yield from language.wordings_of(said.plain)
