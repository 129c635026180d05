"""How like each meaning's examples a text is."""

from collections.abc import Sequence
from itertools import accumulate

from dobby.understanding.parsers.encoder.meanings import Meaning
from dobby.understanding.parsers.encoder.other_talk import SOMETHING_ELSE
from dobby.understanding.parsers.encoder.sentence_encoder import STEPS_TO_EMBED, SentenceEncoder
from dobby.understanding.work_limit import spend

_NEAREST = 3
_SHARE_OF_THE_NEAREST = 0.7  # The rest is the mean of a few, so that one odd example decides less.


class Classifier:
    """Meanings with their examples embedded. Making one loads the encoder, and blocks."""

    def __init__(self, encoder: SentenceEncoder, meanings: Sequence[Meaning]) -> None:
        self.encoder = encoder
        self._meanings = meanings
        texts = sorted({text for it in meanings for text in it.examples})
        self._vectors = encoder.embed_examples(texts)
        rows = {text: row for row, text in enumerate(texts)}
        self._rows = [rows[text] for it in meanings for text in it.examples]
        self._starts = [0, *accumulate(len(it.examples) for it in meanings)]
        self.vocabulary = frozenset(word for text in texts for word in text.split())
        requests = (text for it in meanings if it is not SOMETHING_ELSE for text in it.examples)
        self.words_of_other_talk = self.vocabulary.difference(*map(str.split, requests))

    def likenesses(self, text: str) -> dict[Meaning, float]:
        """For each meaning, a cosine: 1 for one of its examples, and near 0 for other talk."""
        spend(STEPS_TO_EMBED)
        cosines = (self._vectors @ self.encoder.embed([text])[0])[self._rows].tolist()
        found = {}
        for meaning, start, stop in zip(
            self._meanings, self._starts, self._starts[1:], strict=False
        ):
            nearest = sorted(cosines[start:stop])[-_NEAREST:]
            mean = sum(nearest) / len(nearest)
            found[meaning] = mean + _SHARE_OF_THE_NEAREST * (nearest[-1] - mean)
        return found
