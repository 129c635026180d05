"""The energy page, and its figures as JSON."""

from typing import Any

from aiohttp import web

from dobby.channels.web.bodies import as_json
from dobby.channels.web.layout import framed
from dobby.channels.web.middleware import view_of
from dobby.channels.web.problems import unless_refused
from dobby.channels.web.services import SERVICES
from dobby.readings import energy_wording
from dobby.readings.energy_answers import EnergyFigures
from dobby.record.connections import RecordDown
from dobby.values.locale import Locale
from dobby.wording import say

_PERIODS = {
    "today": say("Today"),
    "yesterday": say("Yesterday"),
    "last 7 days": say("7 days"),
    "last 30 days": say("30 days"),
}

routes = web.RouteTableDef()


def _period_in(request: web.Request) -> str:
    return request.query.get("period", "").strip()[:100] or "today"


async def _figures(request: web.Request, when: str | None) -> EnergyFigures:
    lookups = request.app[SERVICES].lookups
    return unless_refused(await lookups.energy_figures(view_of(request), when))


@routes.get("/energy")
async def show_energy(request: web.Request) -> web.Response:
    when, now = _period_in(request), await _figures(request, None)
    try:
        past = await _figures(request, when)
    except RecordDown:
        past = None  # The power now needs no record.
    return framed(
        request,
        "energy.html",
        now=now,
        past=past,
        chosen=when,
        periods=_PERIODS,
        wording=energy_wording,
    )


@routes.get("/api/energy")
async def get_energy(request: web.Request) -> web.Response:
    now, past = await _figures(request, None), await _figures(request, _period_in(request))
    view = view_of(request)
    return as_json(
        {
            "now": _as_data(now, view.locale),
            "period": _as_data(past, view.locale),
            "price": view.house.energy.price,
            "currency": view.house.energy.currency,
        }
    )


def _as_data(figures: EnergyFigures, locale: Locale) -> dict[str, Any]:
    balance, period = figures.balance, figures.period
    unit = "kwh" if period else "kw"
    data: dict[str, Any] = {
        f"{name}_{unit}": _rounded(getattr(balance, name))
        for name in ("use", "solar", "imported", "exported")
    }
    data["devices"] = [
        {"device": it.device, f"use_{unit}": _rounded(it.use)}
        | ({"is_estimate": it.is_estimate, "is_partial": bool(it.unobserved)} if period else {})
        for it in figures.ranking.consumers
    ]
    data |= {"unread": figures.ranking.unread, "text": figures.text}
    if period is None:
        return data | {"cost_per_hour": _rounded(balance.cost)}
    return data | {
        "start": locale.stamp(period.start),
        "end": locale.stamp(period.end),
        "cost": _rounded(balance.cost),
        "earned": _rounded(balance.earned),
        "is_estimate": balance.is_estimate,
        "unobserved": [[locale.stamp(end) for end in gap] for gap in balance.unobserved],
    }


def _rounded(figure: float | None) -> float | None:
    return None if figure is None else round(figure, 4)
