"""What every kind of guess is given, and the searches that they share."""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import TypeVar

from dobby.understanding.english.words import ARTICLES, Words
from dobby.understanding.frames import Frame, Interpretation, Source
from dobby.understanding.guesses import Candidate
from dobby.understanding.intents import Intent
from dobby.understanding.parsers import grammar
from dobby.understanding.parsers.encoder.mentions import VAGUE
from dobby.understanding.parsers.encoder.sentence_encoder import (
    STEPS_TO_EMBED,
    SentenceEncoder,
    Vectors,
)
from dobby.understanding.resolve.request import Request
from dobby.understanding.work_limit import spend

Meaning = TypeVar("Meaning", bound=Hashable)

READ_IN_PART = 0.85  # The confidence when the grammar read all but a remark or a slip.
_LONGEST_NAME = 6
_STEPS_TO_NAME, _STEPS_TO_READ_A_WORD = 150, 25
_NO_PART_OF_A_NAME = frozenset({
    "it", "its", "that", "this", "them", "they", "those", "these", "all", "both", "everything",
    "anything", "on", "off", "in", "of", "at", "for", "to", "and", "up", "down", "one", "is", "a",
    "an", "here", "home", "house", "left", "right", "back", "over", "under", "above", "by", "some",
    "i", "me", "open", "time", "which", "what", "do", "have", "any", *ARTICLES,
})  # fmt: skip


@dataclass(frozen=True)
class Attempt:
    """One sentence that the grammar missed, and the means to guess at it."""

    request: Request
    encoder: SentenceEncoder
    guess_command: Callable[[str], Sequence[Candidate]]
    _names: dict[Words, list[range]] = field(default_factory=dict)

    def part(self, words: Words) -> Request:
        """A request to the grammar for some of the words, or for others in their place."""
        spend(_STEPS_TO_READ_A_WORD * len(words))
        return self.request.part(
            replace(self.request.sentence, words=words, doubtful=False).plain()
        )

    def ranked(self, words: Words, examples: Mapping[Meaning, str]) -> list[tuple[Meaning, float]]:
        """Each meaning with its nearest example's cosine, best first. A bar parts the examples."""
        spend(STEPS_TO_EMBED)
        pairs = [(meaning, it) for meaning, texts in examples.items() for it in texts.split("|")]
        rows = _embedded(self.encoder, tuple(text for _, text in pairs))
        cosines = (rows @ self.encoder.embed([" ".join(words)])[0]).tolist()
        best: dict[Meaning, float] = {}
        for (meaning, _), cosine in sorted(zip(pairs, cosines, strict=True), key=lambda it: -it[1]):
            best.setdefault(meaning, cosine)
        return list(best.items())

    def names_in(self, words: Words) -> list[range]:
        """The spans that name devices or places, the longest first."""
        if words not in self._names:
            self._names[words] = self._find_names(words)
        return self._names[words]

    def _find_names(self, words: Words) -> list[range]:
        targets = self.request.targets
        strays = targets.strays(words)
        return [
            span
            for span in spans_of(words, _LONGEST_NAME)
            if strays.isdisjoint(said := taken(words, span))
            and said[-1] not in _NO_PART_OF_A_NAME
            and (said[0] not in _NO_PART_OF_A_NAME or said[0] in ("left", "right", "back", "house"))
            and not self._is_another_thing(words, span)
            and self._names_devices(said)
            and not self._is_qualified(words, span.start)
        ]

    def _names_devices(self, words: Words) -> bool:
        spend(_STEPS_TO_NAME)
        return bool(self.request.targets.names_devices(words))

    def _is_another_thing(self, words: Words, span: range) -> bool:
        """Whether a strange word comes before a vague one: "local media" is no media player."""
        before = words[: span.start][-1:]
        is_vague = VAGUE.issuperset(taken(words, span))
        return is_vague and not grammar.VOCABULARY.issuperset(self.request.targets.strays(before))

    def _is_qualified(self, words: Words, start: int) -> bool:
        """Whether a strange word comes between "the" and the name: a shed door is not any door."""
        return (
            start > 1
            and words[start - 2] in ARTICLES
            and not self.request.house.names.may_use(words[start - 1])
        )


@lru_cache(maxsize=16)
def _embedded(encoder: SentenceEncoder, texts: tuple[str, ...]) -> Vectors:
    return encoder.embed_examples(texts)


def spans_of(words: Words, longest: int) -> Iterator[range]:
    """Every span up to that length, the longest first."""
    for size in range(min(longest, len(words)), 0, -1):
        for start in range(len(words) - size + 1):
            yield range(start, start + size)


def apart(spans: Sequence[range]) -> list[range]:
    """The longest of the spans that do not overlap, in the sentence's order."""
    kept: list[range] = []
    for span in sorted(spans, key=len, reverse=True):
        if all(span.stop <= it.start or it.stop <= span.start for it in kept):
            kept.append(span)
    return sorted(kept, key=lambda it: it.start)


def taken(words: Words, *spans: range) -> Words:
    return sum((words[span.start : span.stop] for span in spans), ())


def without(words: Words, *spans: range) -> Words:
    return tuple(word for at, word in enumerate(words) if not any(at in it for it in spans))


def guessed(intent: Intent, frame: Frame, confidence: float, *parts: Frame) -> Candidate:
    return Candidate(
        Interpretation(intent, frame._replace(source=Source.ENCODER), parts), confidence
    )
