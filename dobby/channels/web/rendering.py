"""Templates. Autoescaping is what keeps people's text as text."""

import json
from typing import Any

import jinja2
from aiohttp import web

from dobby.channels.web.cards import card
from dobby.readings.latest import Readings
from dobby.record.entries import Line
from dobby.thread.wording import MARKS
from dobby.values.text import capital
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
    "duration": spoken_duration,
    "plain": lambda value: json.dumps(value, ensure_ascii=False),
}


def page(template: str, *, status: int = 200, **values: Any) -> web.Response:
    html = _TEMPLATES.get_template(template).render(values)
    return web.Response(text=html, status=status, content_type="text/html")


def card_html(key: str, readings: Readings) -> str:
    return _TEMPLATES.get_template("card.html").render(card=card(key, readings))


def line_html(line: Line, readings: Readings, person: str) -> str:
    offered = [key for key in line.detail.get("cards", ()) if key in readings.house.devices]
    cards = [card(key, readings) for key in offered]
    template = _TEMPLATES.get_template("line.html")
    return template.render(line=line, cards=cards, locale=readings.locale, person=person)
