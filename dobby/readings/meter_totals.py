"""How much a running total counted in a period, despite its resets, glitches and gaps."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import pairwise
from typing import NamedTuple

from dobby.record.meters import Total
from dobby.values.locale import Locale
from dobby.values.periods import Period, merged

_MOST_KW = 100  # No house draws more, so a total that moves faster has been replaced or misread.
_BRIEFLY = timedelta(minutes=15)


@dataclass(frozen=True)
class Metered:
    """The kWh that went each way through a meter, and when it was not being read."""

    forward: float = 0
    backward: float = 0
    unobserved: tuple[Period, ...] = ()
    is_estimate: bool = False

    def __add__(self, other: "Metered") -> "Metered":
        return Metered(
            self.forward + other.forward,
            self.backward + other.backward,
            tuple(merged([*self.unobserved, *other.unobserved])),
            self.is_estimate or other.is_estimate,
        )


class _Point(NamedTuple):
    at: datetime
    kwh: float


def counted(
    totals: Sequence[Total],
    period: Period,
    unobserved: Sequence[Period],
    locale: Locale,
    *,
    is_net: bool | None = False,
) -> Metered | None:
    """None if it was never read. A net total falls as it exports; with None, the samples decide.

    A total goes on counting while nobody looks, so a gap with a reading on each side loses
    nothing, unless the total may have started again meanwhile.
    """
    points = [_Point(it.at, it.kwh) for it in totals if it.kwh is not None]
    if is_net is None:
        is_net = _runs_backwards(points)
    points = _without_glitches(points, is_net)
    gaps = merged([*unobserved, *_unread(totals, period)])
    if not points or gaps == [period]:
        return None
    resets = any(_starts_again(*step, is_net) for step in pairwise(points))
    forward, backward, missed = 0.0, 0.0, set(gaps)
    for before, after in pairwise(points):
        crossed = [it for it in gaps if it.start < after.at and it.end > before.at]
        if after.at < period.start or any(it.start <= period.start for it in crossed):
            continue
        if (change := _change(before, after, is_net)) is None:
            missed.add(Period(max(before.at, period.start), after.at))
            continue
        forward, backward = forward + max(change, 0), backward + max(-change, 0)
        if not _starts_again(before, after, is_net):
            missed -= {
                gap
                for gap in crossed
                if gap.end < period.end
                and not (resets and locale.date(gap.start) != locale.date(gap.end))
            }
    splits_an_hour = any(
        it.folded_until and it.at < end < it.folded_until for it in totals for end in period
    )
    return Metered(forward, backward, tuple(merged(missed)), splits_an_hour)


def _unread(totals: Sequence[Total], period: Period) -> list[Period]:
    """The time before the first sample, and after each that was no number."""
    times = [*(max(it.at, period.start) for it in totals), period.end]
    blank = (Period(*times[at : at + 2]) for at, it in enumerate(totals) if it.kwh is None)
    return [Period(period.start, times[0]), *blank]


def _runs_backwards(points: Sequence[_Point]) -> bool:
    """A reset or a glitch is one fall. Export is one after another."""
    falls = [after.kwh < before.kwh for before, after in pairwise(points)]
    return any(it.kwh < 0 for it in points) or any(a and b for a, b in pairwise(falls))


def _most_between(before: _Point, after: _Point, at_least: timedelta) -> float:
    return _MOST_KW * (max(after.at - before.at, at_least) / timedelta(hours=1))


def _is_a_leap(before: _Point, after: _Point) -> bool:
    return abs(after.kwh - before.kwh) > _most_between(before, after, timedelta(hours=1))


def _starts_again(before: _Point, after: _Point, is_net: bool) -> bool:
    if not is_net:
        return after.kwh < before.kwh * 0.9  # Home Assistant's own rule.
    is_near_zero = abs(after.kwh) < abs(before.kwh) / 10
    return is_near_zero and (after.kwh == 0 or abs(before.kwh) > 1)


def _change(before: _Point, after: _Point, is_net: bool) -> float | None:
    """None if no real meter could have moved so."""
    if _starts_again(before, after, is_net):
        return after.kwh if abs(after.kwh) <= _most_between(before, after, _BRIEFLY) else None
    if _is_a_leap(before, after):
        return None
    return after.kwh - before.kwh if is_net else max(after.kwh - before.kwh, 0)


def _without_glitches(points: Sequence[_Point], is_net: bool) -> list[_Point]:
    """Drop each reading that left the count, where the next one took it up again."""
    kept: list[_Point] = []
    for at, point in enumerate(points):
        later = (points[it] for it in range(at + 1, len(points)))
        after = next((it for it in later if it.kwh != point.kwh), None)
        if not (kept and after and _is_a_glitch(kept[-1], point, after, is_net)):
            kept.append(point)
    return kept


def _is_a_glitch(before: _Point, odd: _Point, after: _Point, is_net: bool) -> bool:
    if _is_a_leap(before, odd):
        return not _is_a_leap(before, after) and _is_a_leap(odd, after)
    is_close = abs(after.kwh - before.kwh) <= abs(after.kwh) / 20
    if is_net:
        return _starts_again(before, odd, is_net) and is_close
    return odd.kwh < before.kwh <= after.kwh and (is_close or after.at - odd.at <= _BRIEFLY)
