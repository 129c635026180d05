"""The route, and the reading of the record that it needs."""

from dataclasses import dataclass, replace
from datetime import datetime

from aiohttp import web

from dobby.channels.web.api import find_device
from dobby.channels.web.board import card_html
from dobby.channels.web.bodies import whole_number
from dobby.channels.web.context import CONTEXT
from dobby.channels.web.device import charts
from dobby.channels.web.device.axis import SPANS, Axis
from dobby.channels.web.device.limits import limits
from dobby.channels.web.frame import framed
from dobby.channels.web.guard import view_of
from dobby.channels.web.record.rows import Row, row
from dobby.devices.fields import DEGREES, TIME
from dobby.readings.latest import View
from dobby.readings.recounting import WORTH_SAYING
from dobby.record import history, ledger
from dobby.record.connections import Queries, RecordDown
from dobby.values.failures import BadInput
from dobby.values.periods import Period, without
from dobby.values.text import listing
from dobby.values.units import rough_duration

_MOST_MARKS, _MOST_BACK = 1000, 1000

routes = web.RouteTableDef()


@dataclass(frozen=True)
class Past:
    axis: Axis
    charts: list[charts.Chart]
    gaps: list[Period]
    commands: list[Row]  # Newest first.
    has_more_commands: bool
    began: datetime | None  # When the device was first seen.


@routes.get("/devices/{device}")
async def show_device(request: web.Request) -> web.Response:
    context, (key, _) = request.app[CONTEXT], find_device(request)
    span, back = request.query.get("span"), whole_number(request, "back", 0) or 0
    if span not in (None, *SPANS) or back > _MOST_BACK:
        raise BadInput(f"“span” is {listing(SPANS, 'or')}, and “back” is at most {_MOST_BACK}.")
    try:
        await context.record.flush()
        past = await _past(
            context.record.queries, key, view_of(request), context.clock.now(), span, back
        )
    except RecordDown:
        past = None  # The card is live all the same.
    (_, device), view, registers = find_device(request), view_of(request), context.registers
    house = context.readings.house
    standing = {
        kind: (register, [it for it in register.seen_by(view.person) if key in it.devices(house)])
        for kind, register in (("schedules", registers.book), ("watches", registers.roll))
    }
    return framed(
        request,
        "device.html",
        key=key,
        device=device,
        card=card_html(key, view, whole=True),
        favourite=key in context.favourites.of(view.person),
        past=past,
        spans=SPANS,
        back=back,
        standing=standing,
        limits=limits(key, house, view.person),
        now=context.clock.now(),
    )


async def _past(
    queries: Queries, key: str, view: View, now: datetime, span: str | None, back: int
) -> Past:
    began = await history.first_seen(queries, key)
    span = span or ("hour" if began and now - began < SPANS["hour"] else "day")
    end = now - back * SPANS[span]
    axis = Axis(span, Period(end - SPANS[span], end), view.locale)
    blind = await history.unobserved(queries, key, axis.period)
    person = view.person if view.reader.own_only else None
    sieve = ledger.Sieve(period=axis.period, commands_of=[key], person=person)
    commands = await ledger.newest(queries, sieve, _MOST_MARKS + 1)
    return Past(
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
    """One for each field that was reported, except that temperatures share one."""
    drawn, temperatures, seen = [], [], without(axis.period, blind)
    for field in view.house.devices[key].kind.fields:
        unit = await history.last_unit(queries, key, field.name, axis.period)
        if field.hidden or unit in (None, TIME):
            continue
        if (is_a_temperature := field.unit == DEGREES) and view.locale.scale:
            unit = field.unit_in(view.locale.scale)
        samples = await history.sketch(queries, key, field.name, axis.period, seen, unit or "")
        series = charts.Series(field, unit or "", samples)
        if series.numbers and is_a_temperature:
            temperatures.append(series)
        elif series.numbers:
            drawn.append(charts.lines([series], axis))
        elif (chart := charts.lanes(series, axis)).strokes:
            for index, lane in enumerate(chart.strokes):
                found = await history.tally(
                    queries, key, field.name, axis.period, [lane.word], blind
                )
                chart.strokes[index] = replace(lane, remark=rough_duration(found.seconds))
            drawn.append(chart)
    return [charts.lines(temperatures, axis), *drawn] if temperatures else drawn
