"""One field's samples over a chart's stretch of time."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import pairwise

from dobby.channels.web.device.axis import Axis
from dobby.devices.fields import Field
from dobby.record.series import Sample
from dobby.values.reports import Value
from dobby.wording import Message, capitalised


@dataclass(frozen=True)
class Series:
    """One field's samples, oldest first. A value of None starts a gap."""

    field: Field
    unit: str
    samples: Sequence[Sample]

    @property
    def label(self) -> Message:
        return capitalised(self.field.label)

    @property
    def numbers(self) -> list[float]:
        return [it for _, it in self.samples if isinstance(it, int | float)]

    def stretches(self, axis: Axis) -> Iterator[tuple[float, float, Value | None]]:
        """Yield each value with where it starts and ends on the axis."""
        for (start, value), (end, _) in pairwise([*self.samples, (axis.period.end, None)]):
            yield axis.x(start), axis.x(end), value

    def value_at(self, at: datetime) -> Value | None:
        index = bisect_right(self.samples, at, key=lambda it: it[0])
        return self.samples[index - 1][1] if index else None
