"""What a device has been seen to make of the numbers that it was sent."""

from dataclasses import dataclass
from typing import Self

from dobby.values.reports import State

_MOST_KEPT = 40


@dataclass(frozen=True, slots=True)
class Rounding:
    """A number that a device was sent, and the one that it took."""

    field: str
    asked: float
    took: float
    is_certain: bool  # It moved there. If it only stayed there, it may not have heard.


@dataclass(frozen=True, slots=True)
class Roundings:
    """A device's latest roundings. Home Assistant seldom says how coarse its steps are."""

    seen: tuple[Rounding, ...] = ()

    def including(self, new: Rounding) -> Self:
        others = [it for it in self.seen if (it.field, it.asked) != (new.field, new.asked)]
        kept = others if new.asked == new.took else [*others, new]
        return type(self)(tuple(kept[-_MOST_KEPT:]))

    def borne_out_by(self, state: State) -> Self:
        """Without those that this state disproves, by reading the very number that was asked."""
        kept = tuple(it for it in self.seen if state.get(it.field) != it.asked)
        return self if len(kept) == len(self.seen) else type(self)(kept)

    def rounds_to(self, field: str, asked: float, took: float) -> bool:
        return Rounding(field, asked, took, is_certain=True) in self.seen

    def change_that_moves(self, field: str, now: float, change: float) -> float:
        """`change`, or a larger one if the device would round that back to where it is."""
        gaps = [
            abs(it.asked - it.took)
            for it in self.seen
            if it.field == field and (it.is_certain or (it.asked, it.took) == (now + change, now))
        ]
        size = max(abs(change), 2 * max(gaps, default=0)) if change else 0
        return size if change > 0 else -size
