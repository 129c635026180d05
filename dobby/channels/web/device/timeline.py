"""A stretch of one device's record, read and ready to draw."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from dobby.channels.web.device import charts
from dobby.channels.web.device.axis import SPANS, Axis
from dobby.channels.web.device.series import Series
from dobby.channels.web.record.rows import Row, row
from dobby.devices.fields import DEGREES, TIME
from dobby.readings.history_wording import WORTH_SAYING, as_one
from dobby.readings.latest import View
from dobby.record import history, ledger
from dobby.record.connections import Queries
from dobby.record.series import sketch
from dobby.values.periods import Period, without
from dobby.wording import rough_duration

_MOST_MARKS = 1000
_SHORTEST = timedelta(minutes=2)


@dataclass(frozen=True)
class Timeline:
    """A device's charts, gaps and commands over one stretch of time."""

    span: str | None  # None is all that there is so far.
    is_new: bool
    axis: Axis
    charts: list[charts.Chart]
    gaps: list[Period]
    commands: list[Row]  # Newest first.
    has_more_commands: bool
    began: datetime | None  # When the device was first seen.


async def past_of(
    queries: Queries, key: str, view: View, now: datetime, span: str | None, back: int
) -> Timeline:
    began = await history.first_seen(queries, key)
    is_new = began is not None and now - began < SPANS["day"]
    if span is None and began and is_new:  # A day's chart would be nearly all gap.
        period = Period(min(began, now - _SHORTEST), now)
    else:
        length = SPANS[span := span or "day"]
        period = Period(now - (back + 1) * length, now - back * length)
    axis = Axis(period, view.locale)
    blind = as_one(await history.unobserved(queries, key, axis.period))
    person = view.person if view.reader.own_only else None
    wanted = ledger.LedgerFilter(period=axis.period, commands_of=[key], person=person)
    commands = await ledger.newest(queries, wanted, _MOST_MARKS + 1)
    return Timeline(
        span=span,
        is_new=is_new,
        axis=axis,
        charts=await _charts(queries, key, view, axis, blind),
        gaps=[it for it in blind if it.seconds >= WORTH_SAYING],
        commands=[row(it, view) for it in commands[:_MOST_MARKS]],
        has_more_commands=len(commands) > _MOST_MARKS,
        began=began,
    )


async def _charts(
    queries: Queries, key: str, view: View, axis: Axis, blind: list[Period]
) -> list[charts.Chart]:
    """One for each field that was reported, except that its own temperatures share one."""
    drawn, temperatures, seen = [], [], without(axis.period, blind)
    for field in view.house.devices[key].kind.fields:
        unit = await history.last_unit(queries, key, field.name, axis.period)
        if field.hidden or unit in (None, TIME):
            continue
        if field.unit == DEGREES and view.locale.scale:
            unit = field.unit_in(view.locale.scale)
        samples = await sketch(queries, key, field.name, axis.period, seen, unit or "")
        meaning = field.meaning(view[key].report)
        if meaning.renamed:
            samples = [(at, meaning.renamed.get(str(value), value)) for at, value in samples]
        toned = replace(field, heed=meaning.heed, lively=meaning.lively)
        series = Series(toned, unit or "", samples)
        if series.numbers and field.unit == DEGREES and not field.secondary:
            temperatures.append(series)
        elif series.numbers:
            drawn.append(charts.lines([series], axis))
        elif (chart := charts.lanes(series, axis)).strokes:
            for index, lane in enumerate(chart.strokes):
                found = await history.tally(
                    queries, key, field.name, axis.period, meaning.recorded_as((lane.word,)), blind
                )
                chart.strokes[index] = replace(lane, remark=rough_duration(found.seconds))
            drawn.append(chart)
    return [charts.lines(temperatures, axis), *drawn] if temperatures else drawn
