"""Templates. Autoescaping is what keeps people's text as text."""

import json
from typing import Any

import jinja2
from aiohttp import web
from markupsafe import Markup

from dobby.channels.web.cards import card, layout, rooms
from dobby.channels.web.context import Context
from dobby.control.undo import UNDO_WITHIN
from dobby.readings.latest import View
from dobby.record.entries import Line
from dobby.thread.wording import MARKS
from dobby.values.requests import Asker
from dobby.values.text import capital, counted
from dobby.values.units import figure, spoken_duration

_TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader("dobby.channels.web"),
    autoescape=True,
    auto_reload=False,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.globals["MARKS"] = MARKS
_TEMPLATES.filters |= {
    "figure": figure,
    "capital": capital,
    "counted": counted,
    "duration": spoken_duration,
    "plain": lambda value: json.dumps(value, ensure_ascii=False),
}


def page(template: str, *, status: int = 200, **values: Any) -> web.Response:
    return web.Response(text=fragment(template, **values), status=status, content_type="text/html")


def fragment(template: str, **values: Any) -> str:
    return _TEMPLATES.get_template(template).render(values)


def card_html(key: str, view: View) -> str:
    return fragment("card.html", card=card(key, view))


def board_html(view: View) -> Markup:
    cards = {room: [card(key, view) for key in keys] for room, keys in rooms(view).items()}
    return Markup(
        fragment("board.html", rooms=cards, scenes=view.house.scenes, layout=layout(view))
    )


def line_html(line: Line, context: Context, asker: Asker) -> Markup:
    view = context.readings.view(asker.person)
    cards = [card(key, view) for key in line.detail.get("cards", ()) if key in view.house.devices]
    offered = line.detail.get("proposals", ())
    waiting = context.desk.waiting_for(asker) if offered else []
    html = fragment(
        "line.html",
        line=line,
        cards=cards,
        proposals=[proposal for proposal in waiting if str(proposal.id) in offered],
        undoable=line.detail.get("undoable") and context.clock.now() - line.at < UNDO_WITHIN,
        locale=view.locale,
        person=asker.person,
    )
    return Markup(html)


def breaches_html(context: Context, person: str) -> Markup:
    """Those that have not cleared come first."""
    breaches = context.registers.breaches
    standing = sorted(breaches.standing_for(person), key=lambda it: bool(it.cleared))
    if not standing:  # The feed asks at every change of a device.
        return Markup()
    return Markup(fragment("breaches.html", standing=standing, breaches=breaches, most=5).strip())
