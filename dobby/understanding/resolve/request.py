"""What a resolver is given: a sentence, the house around it, and a way to read its parts."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Protocol

from dobby.readings.latest import View
from dobby.understanding.english.words import Sentence, Words
from dobby.understanding.frames import Frame, FrameKind, Interpretation, PartKind
from dobby.understanding.intents import Intent, SpeakerContext, StandingItem
from dobby.understanding.resolve.names import Names
from dobby.understanding.resolve.periods import Calendar
from dobby.understanding.resolve.targets import Targets


class Group(StrEnum):
    """Kinds of frame that compete for a sentence, in the order of `precedence.PRECEDENCE`."""

    FREE_TEXT = "free text"
    HOUSE = "about the house"
    FOR_NOW = "for now"
    ONE_CLAUSE = "one clause"
    FOR_LATER = "for later"
    NOW_OR_LATER = "now or later"
    MISS = "miss"
    LAST_RESORT = "last resort"


@dataclass(frozen=True, slots=True)
class Surroundings:
    """The house at one moment, as one person may see it."""

    view: View
    names: Names
    calendar: Calendar
    listed: Callable[[], Sequence[StandingItem]]
    scenes: Mapping[str, str]  # Each scene's key, by its names.
    run_by_name: Mapping[str, Sequence[str]]  # The same for Home Assistant's, with its scripts.


class Request(Protocol):
    """A sentence, or part of one, that one parser is reading."""

    sentence: Sentence
    context: SpeakerContext
    house: Surroundings
    targets: Targets

    def frames(self, kind: FrameKind | PartKind, words: Words | None = None) -> Iterable[Frame]:
        """The parser's frames for these words, or for the whole sentence."""

    def read(self, what: FrameKind | Group) -> Interpretation | None:
        """What the sentence means as this kind of frame, or as the winner of this group."""

    def part(self, sentence: Sentence, context: SpeakerContext | None = None) -> "Request":
        """A request for other words or another context, to the same parser."""


def first_bound(
    frames: Iterable[Frame], bind: Callable[[Frame], Intent | None]
) -> Interpretation | None:
    """The first frame that binds to an intent."""
    for frame in frames:
        if intent := bind(frame):
            return Interpretation(intent, frame)
    return None
