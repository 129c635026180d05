"""What a chart says where it is pointed at: at even steps across, and at each spike."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import groupby, pairwise

from dobby.channels.web.device.axis import Axis
from dobby.channels.web.device.series import Series
from dobby.values.reports import Value
from dobby.wording import Message, all_of, comma_list, say, say_in

_STEPS = 96
_LEAST_SPIKE = 5  # Percent of the chart's height.


@dataclass(frozen=True)
class Spike:
    """A value too brief to be sure of falling on a step."""

    x: float  # In percent, as is its height.
    height: int
    text: Message


def at_even_steps(together: Sequence[Series], axis: Axis) -> list[Message]:
    return [_readout(together, axis, axis.at(100 * it / _STEPS), {}) for it in range(_STEPS + 1)]


def peaks(together: Sequence[Series], axis: Axis, scale: float) -> list[Spike]:
    """Each step's highest and lowest number that stands out. `scale` is the chart's height."""
    found: dict[datetime, list[tuple[float, int, float]]] = {}
    for index, series in enumerate(together):
        for at, number, rise in _extremes(series, axis):
            if (height := 100 * rise / scale) >= _LEAST_SPIKE:
                found.setdefault(at, []).append((height, index, number))
    spikes = []
    for at, extremes in sorted(found.items()):
        # Thinning can give a peak and a trough one time. Both are then shown.
        values: dict[int, list[Value]] = {}
        for _, index, number in extremes:
            values.setdefault(index, []).append(number)
        text = _readout(together, axis, at, values)
        spikes.append(Spike(axis.x(at), round(max(extremes)[0]), text))
    return spikes


def brief_words(series: Series, axis: Axis) -> list[Spike]:
    """In each step, the first word that stood for less than a step."""
    changes = [next(alike) for _, alike in groupby(series.samples, key=lambda it: it[1])]
    step, spikes = _step(axis), dict[int, Spike]()
    for (start, word), (end, _) in pairwise(changes):
        if word is not None and end - start < step:
            spike = Spike(axis.x(start), 100, _readout([series], axis, start, {0: [word]}))
            spikes.setdefault((start - axis.period.start) // step, spike)
    return list(spikes.values())


def _extremes(series: Series, axis: Axis) -> Iterator[tuple[datetime, float, float]]:
    """Each step's extremes, with how far they lie beyond the readings a step to either side."""
    step, by_step = _step(axis), dict[int, list[tuple[datetime, float]]]()
    for at, value in series.samples:
        if isinstance(value, int | float):
            by_step.setdefault((at - axis.period.start) // step, []).append((at, value))
    for samples in by_step.values():
        for pick, sign in ((max, 1), (min, -1)):
            at, number = pick(samples, key=lambda it: it[1])
            beside = (series.value_at(at - step), series.value_at(at + step))
            if rises := [sign * (number - it) for it in beside if isinstance(it, int | float)]:
                yield at, number, min(rises)


def _step(axis: Axis) -> timedelta:
    return timedelta(seconds=axis.period.seconds / _STEPS)


def _readout(
    together: Sequence[Series], axis: Axis, at: datetime, exact: Mapping[int, Sequence[Value]]
) -> Message:
    """`exact` holds, by a series' index, values to show in place of the one standing then."""
    said = []
    for index, series in enumerate(together):
        values = [it for it in exact.get(index, [series.value_at(at)]) if it is not None]
        if not values:
            continue
        shown = all_of(series.field.show(value, series.unit, axis.locale) for value in values)
        if together[1:]:
            shown = say_in("on a chart", "{field} {value}", field=series.field.label, value=shown)
        said.append(shown)
    if not said:
        return say("{time}: no reading", time=axis.time_label(at))
    return say("{time}: {readings}", time=axis.time_label(at), readings=comma_list(said))
