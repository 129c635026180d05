"""Samples as shapes. Numbers are a line, and words are a lane each. Nothing crosses a gap.

A line moves in steps, since all that is known is that a value stood until the next report. Both
coordinates are in percent, so the page can stretch a chart to any size.
"""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from dobby.channels.web.device import readouts
from dobby.channels.web.device.axis import Axis
from dobby.channels.web.device.readouts import Spike
from dobby.channels.web.device.series import Series
from dobby.wording import NOTHING, Message, capitalised, number, say, say_in

_MOST_LANES = 6


@dataclass(frozen=True)
class Stroke:
    """One line or lane of a chart, as an SVG path."""

    label: Message
    path: str
    remark: Message = NOTHING
    word: str = ""  # A lane's value, as it was recorded.


@dataclass(frozen=True)
class Chart:
    """All that the template needs to draw one chart."""

    title: Message
    strokes: list[Stroke]
    readouts: list[Message]  # The values at even steps across, for a finger or a pointer.
    spikes: list[Spike]
    levels: Sequence[tuple[float, Message]] = ()  # With none, the strokes are lanes.
    left_out: int = 0


def lines(together: Sequence[Series], axis: Axis) -> Chart:
    numbers = [value for series in together for value in series.numbers]
    levels = _round_levels(min(numbers), max(numbers), _finest_step(numbers))

    def y(value: float) -> float:
        return round(100 * (levels[-1] - value) / (levels[-1] - levels[0]), 1)

    strokes = []
    for series in together:
        path, is_drawing = "", False
        for start, end, value in series.stretches(axis):
            if isinstance(value, int | float):
                path += f"{'V' if is_drawing else f'M{start:g} '}{y(value):g}H{end:g}"
            is_drawing = isinstance(value, int | float)
        low, high = (
            series.field.show(pick(series.numbers), series.unit, axis.locale) for pick in (min, max)
        )
        extent = low if str(low) == str(high) else say("{low} to {high}", low=low, high=high)
        strokes.append(Stroke(series.label, path, extent))
    marked = [(y(it), _short(it, levels[1] - levels[0])) for it in levels]
    spikes = readouts.peaks(together, axis, levels[-1] - levels[0])
    return Chart(together[0].label, strokes, readouts.at_even_steps(together, axis), spikes, marked)


def lanes(series: Series, axis: Axis) -> Chart:
    """Return a lane, one unit high, for each of the words that the field held longest."""
    paths, widths = dict[str, str](), Counter[str]()
    for start, end, value in series.stretches(axis):
        if isinstance(value, str):
            paths[value] = paths.get(value, "") + f"M{start:g} 0H{end:g}V1H{start:g}z"
            widths[value] += round(100 * (end - start))
    notable = (*series.field.heed, *series.field.lively)
    words = sorted(widths, key=lambda word: (word not in notable, -widths[word]))
    strokes = [
        Stroke(capitalised(series.field.show(word, None, axis.locale)), paths[word], word=word)
        for word in words[:_MOST_LANES]
    ]
    return Chart(
        series.label,
        strokes,
        readouts.at_even_steps([series], axis),
        readouts.brief_words(series, axis),
        left_out=len(words[_MOST_LANES:]),
    )


def _finest_step(numbers: Sequence[float]) -> float:
    """The least that levels may be apart, so that a price of 0.0042 is not drawn flat at zero."""
    if not any(value % 1 for value in numbers):
        return 1
    return min(0.01, max(*map(abs, numbers), 1e-6) / 100)


def _round_levels(low: float, high: float, finest: float) -> list[float]:
    spread = max(high - low, abs(high) / 50, 4 * finest)
    size = 10.0 ** math.floor(math.log10(spread / 3))
    step = next(it * size for it in (1, 2, 5, 10) if it * size >= spread / 4)
    first, last = math.floor(low / step), math.ceil(high / step)
    return [it * step for it in range(first - (first == last), last + 1 + (first == last))]


def _short(level: float, step: float) -> Message:
    for size, mark in ((1e9, "G"), (1e6, "M"), (1e3, "k")):
        if abs(level) >= 10 * size and step >= size / 100:
            return _with_prefix(level / size, mark)
    if 0 < abs(level) < 1 and step < 1e-4:  # The margin has room for four decimal places.
        return _with_prefix(level * 1000, "m")
    return number(level)


def _with_prefix(amount: float, prefix: str) -> Message:
    return say_in("an amount and a metric prefix", "{amount}{prefix}", amount=amount, prefix=prefix)
