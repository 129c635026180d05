"""The encoder as a parser: it ranks the meanings of a sentence, and each gives its frames."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from dobby.understanding.english.words import ARTICLES, Sentence, Words, pauses_after, stem
from dobby.understanding.frames import Frame, FrameKind, Lexicon, PartKind
from dobby.understanding.parsers import grammar
from dobby.understanding.parsers.encoder.classifier import Classifier
from dobby.understanding.parsers.encoder.command_checks import is_one_clause
from dobby.understanding.parsers.encoder.directions import direction_of
from dobby.understanding.parsers.encoder.meanings import Meaning
from dobby.understanding.parsers.encoder.mentions import GuessLexicon, Mentions, mentions_in
from dobby.understanding.parsers.encoder.other_talk import SOMETHING_ELSE
from dobby.understanding.work_limit import spend

_BEHIND_THE_BEST = 0.3  # Further than this behind a meaning that was ruled out, none is tried.
_BEHIND_THE_FIRST = 0.12  # Nor this far behind the first that its words allow.
_STEPS_TO_CHECK_A_MEANING = 60
_LONG = 7  # Words. A longer sentence may have more to say than its request.
_MOST_ANDS = 3  # With more, it is surely not one request.
_BREAKS = frozenset({"so", "because", "since", "as", "and", "but"})
# A clause that starts so gives a reason or coaxes, and asks for nothing of its own.
_NOT_A_REQUEST = frozenset({
    "i", "im", "we", "it", "its", "my", "our", "the", "there", "they", "he", "she", "this", "that",
    "go", "be", "try", "come", "hurry", "thank", "thanks",
})  # fmt: skip
_CHORES = frozenset({
    "fix", "mend", "repair", "service", "descale", "clean", "wash", "wipe", "dust", "polish", "oil",
    "empty", "refill", "install", "uninstall", "mount", "move", "replace", "rewire", "calibrate",
    "update", "inspect", "sell", "buy", "order", "recycle", "paint",
})  # fmt: skip

_COMPOUNDS = frozenset({
    "table", "shop", "place", "stain", "filter", "bean", "pod", "capsule", "ground", "cake", "bag",
    "morning", "date", "voucher", "subscription", "recipe", "price", "cable", "manual", "warranty",
})  # fmt: skip


class Ranked(NamedTuple):
    """A meaning that a sentence may have, with its frames."""

    meaning: Meaning
    likeness: float
    frames: tuple[Frame, ...]


class EncoderParser:
    """A `Parser` for one speaker's one message. It remembers each stretch that it has ranked."""

    def __init__(self, classifier: Classifier, lexicon: GuessLexicon) -> None:
        self._classifier = classifier
        self._lexicon = lexicon
        self._ranked: dict[Words, list[Ranked]] = {}

    def __call__(
        self, kind: FrameKind | PartKind, sentence: Sentence, lexicon: Lexicon
    ) -> Iterator[Frame]:
        ranked = self.ranked(sentence) if isinstance(kind, FrameKind) else []
        if ranked and any(frame.kind is kind for frame in ranked[0].frames):
            yield from (frame for it in ranked for frame in it.frames if frame.kind is kind)

    def ranked(self, sentence: Sentence) -> list[Ranked]:
        """The meanings that are more like the sentence than other talk is, the likeliest first."""
        if sentence.words not in self._ranked:
            said = mentions_in(sentence, self._lexicon)
            is_strange = any(map(self._is_strange, said.rest)) or self._opens_as_other_talk(said)
            said = replace(said, has_a_strange_word=is_strange)
            is_worth_ranking = sentence.words and not (
                _is_a_chore(said)
                or _is_of_another_thing(said)
                or self._also_asks_for_something_else(said)
            )
            self._ranked[sentence.words] = list(self._rank(said)) if is_worth_ranking else []
        return self._ranked[sentence.words]

    def _is_strange(self, word: str) -> bool:
        is_known = word in self._classifier.vocabulary or word in grammar.VOCABULARY
        return word.isalpha() and not is_known and not self._lexicon.knows(word)

    def _opens_as_other_talk(self, said: Mentions) -> bool:
        """As "replace the lamp" does, with a verb that only the examples of other talk have."""
        verbs = self._classifier.words_of_other_talk.intersection(said.rest[:1])
        return len(said.words) > 1 and said.words[0] in verbs and said.words[1] in ARTICLES

    def _also_asks_for_something_else(self, said: Mentions) -> bool:
        """As "… and email the landlord" does. A guess at the rest would drop that in silence."""
        if not (ands := said.words.count("and")) or ands > _MOST_ANDS:
            return ands > 0
        for is_and, run in groupby(said.words, lambda word: word == "and"):
            clause = tuple(run)
            if not is_and and len(clause) > 1 and clause[0] not in _NOT_A_REQUEST:
                found = self._classifier.likenesses(" ".join(clause))
                if found[SOMETHING_ELSE] == max(found.values()):
                    return True
        return False

    def _rank(self, said: Mentions) -> Iterator[Ranked]:
        likenesses: dict[Meaning, float] = {}
        other_talk = 0.0
        for text in _wordings(said):
            found = self._classifier.likenesses(text)
            other_talk = max(other_talk, found.pop(SOMETHING_ELSE))
            likenesses = {it: max(own, likenesses.get(it, 0)) for it, own in found.items()}
        least = max(likenesses.values()) - _BEHIND_THE_BEST
        likely = {meaning: it for meaning, it in likenesses.items() if it >= least}
        spend(_STEPS_TO_CHECK_A_MEANING * len(likely))
        allowed = [
            Ranked(meaning, likeness + meaning.bonus(said), frames)
            for meaning, likeness in likely.items()
            if (frames := tuple(meaning.frames(said)))
        ]
        allowed.sort(key=lambda it: -it.likeness)
        for it in allowed:
            if it.likeness >= max(
                it.meaning.least, other_talk, allowed[0].likeness - _BEHIND_THE_FIRST
            ):
                yield it


def _is_a_chore(said: Mentions) -> bool:
    """As "mend the heater" is. It is done to a device by hand, and no command does it."""
    start = 1 + bool(ARTICLES.intersection(said.words[1:2]))
    is_its_object = any(it.is_firm and it.start == start for it in said.devices)
    if not (is_its_object and said.words[0] in _CHORES and is_one_clause(said.words)):
        return False
    return not direction_of(said.rest[1:]).is_given and not any(map(str.isdigit, said.rest))


def _is_of_another_thing(said: Mentions) -> bool:
    """Whether all that it names is the "coffee" of "coffee table"."""
    after = (said.words[it.stop : it.stop + 1] for it in said.devices)
    return bool(said.devices) and all(it and stem(it[0]) in _COMPOUNDS for it in after)


def _wordings(said: Mentions) -> list[str]:
    """The sentence as it was said, with nouns for its names, and its clause about a device."""
    wordings = [" ".join(said.words), said.masked()]
    named = next((it for it in said.devices if it.is_firm), None)
    if named and len(said.words) >= _LONG:
        breaks = [
            at
            for at, word in enumerate(said.words)
            if at and (word in _BREAKS or pauses_after(said.words[at - 1]))
        ]
        start = max((at for at in breaks if at <= named.start), default=0)
        stop = min((at for at in breaks if at >= named.stop), default=None)
        wordings.append(said.masked(start, stop))
    return list(dict.fromkeys(wordings))
