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
from dobby.values.text import capital
from dobby.wording.figures import figure

_MOST_LANES = 6


@dataclass(frozen=True)
class Stroke:
    label: str
    path: str
    remark: str = ""
    word: str = ""  # A lane's, as it was recorded.


@dataclass(frozen=True)
class Chart:
    title: str
    strokes: list[Stroke]
    readouts: list[str]  # What it read at even steps across, for a finger or a pointer.
    spikes: list[Spike]
    levels: Sequence[tuple[float, str]] = ()  # With none, the strokes are lanes.
    left_out: int = 0


def lines(together: Sequence[Series], axis: Axis) -> Chart:
    numbers = [number for series in together for number in series.numbers]
    levels = _round_levels(min(numbers), max(numbers), _finest_step(numbers))

    def y(number: float) -> float:
        return round(100 * (levels[-1] - number) / (levels[-1] - levels[0]), 1)

    strokes = []
    for series in together:
        path, is_drawing = "", False
        for start, end, value in series.spells(axis):
            if isinstance(value, int | float):
                path += f"{'V' if is_drawing else f'M{start:g} '}{y(value):g}H{end:g}"
            is_drawing = isinstance(value, int | float)
        low, high = (
            series.field.show(it(series.numbers), series.unit, axis.locale) for it in (min, max)
        )
        strokes.append(Stroke(series.label, path, low if low == high else f"{low} to {high}"))
    marked = [(y(it), _short(it, levels[1] - levels[0])) for it in levels]
    spikes = readouts.peaks(together, axis, levels[-1] - levels[0])
    return Chart(together[0].label, strokes, readouts.at_even_steps(together, axis), spikes, marked)


def lanes(series: Series, axis: Axis) -> Chart:
    """The words that it read longest. Each lane is one unit high."""
    paths, widths = dict[str, str](), Counter[str]()
    for start, end, value in series.spells(axis):
        if isinstance(value, str):
            paths[value] = paths.get(value, "") + f"M{start:g} 0H{end:g}V1H{start:g}z"
            widths[value] += round(100 * (end - start))
    notable = (*series.field.heed, *series.field.lively)
    words = sorted(widths, key=lambda it: (it not in notable, -widths[it]))
    strokes = [
        Stroke(capital(series.field.show(word, None, axis.locale)), paths[word], word=word)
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
    if not any(number % 1 for number in numbers):
        return 1
    return min(0.01, max(*map(abs, numbers), 1e-6) / 100)


def _round_levels(low: float, high: float, finest: float) -> list[float]:
    spread = max(high - low, abs(high) / 50, 4 * finest)
    size = 10.0 ** math.floor(math.log10(spread / 3))
    step = next(it * size for it in (1, 2, 5, 10) if it * size >= spread / 4)
    first, last = math.floor(low / step), math.ceil(high / step)
    return [it * step for it in range(first - (first == last), last + 1 + (first == last))]


def _short(level: float, step: float) -> str:
    for size, mark in ((1e9, "G"), (1e6, "M"), (1e3, "k")):
        if abs(level) >= 10 * size and step >= size / 100:
            return figure(level / size) + mark
    if 0 < abs(level) < 1 and step < 1e-4:  # The margin has room for four decimal places.
        return f"{figure(level * 1000)}m"
    return figure(level)
