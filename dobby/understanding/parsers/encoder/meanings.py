"""What the encoder chooses among."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TypeAlias

from dobby.understanding.frames import Frame
from dobby.understanding.parsers.encoder.mentions import Mentions

Frames: TypeAlias = Callable[[Mentions], Iterable[Frame]]


def _no_frames(_said: Mentions) -> Iterable[Frame]:
    return ()


@dataclass(frozen=True, eq=False, slots=True)
class Meaning:
    """One thing that a sentence can ask for, with examples of how people put it.

    An example calls a device by its type's first noun, as "the light". `frames` gives the ways to
    read a sentence so, the likeliest first, and none if its words rule this meaning out.
    """

    name: str
    examples: tuple[str, ...]
    frames: Frames = _no_frames
    least: float = 0.5  # The likeness below which it is never guessed.
    # What the sentence's own words add to its likeness, such as a colour for "set its colour".
    bonus: Callable[[Mentions], float] = lambda _said: 0


def split(examples: str) -> tuple[str, ...]:
    """The sentences of a block, which has a bar or a new line between each two."""
    return tuple(filter(None, (it.strip() for it in examples.replace("\n", "|").split("|"))))
