"""What a guesser gives for a sentence that no parser read whole."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from dobby.understanding.frames import Interpretation
from dobby.understanding.intents import SpeakerContext
from dobby.understanding.resolve.request import Surroundings

CONFIDENT = 0.8  # A guess this likely is offered before a language model is asked.
CLOSE = 0.25  # A second choice is offered if its confidence is this near the first's.


@dataclass(frozen=True, slots=True)
class Candidate:
    """One thing that a sentence might mean, and how likely that is, from 0 to 1."""

    meaning: Interpretation
    confidence: float


class Guesser(Protocol):
    """Gives the candidates that are worth offering, the likeliest first, or none.

    It is called in a worker thread, one call at a time, so it may block.
    """

    def __call__(
        self, text: str, house: Surroundings, context: SpeakerContext
    ) -> Sequence[Candidate]: ...
