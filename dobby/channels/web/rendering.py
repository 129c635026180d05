"""Templates. Autoescaping is what keeps people's text as text."""

import hashlib
import json
import re
from typing import Any
from urllib.parse import quote

import jinja2
import jinja2.ext
from aiohttp import web
from markupsafe import Markup

from dobby.channels.web.forms.hidden import hidden_fields
from dobby.thread.wording import MARKS
from dobby.values.text import capital, counted
from dobby.values.units import figure, rough_duration, spoken_duration


class _Unindented(jinja2.ext.Extension):
    """Indentation is for whoever reads the template, and would be a tenth of each page."""

    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        return re.sub(r"(?m)^ +", "", source)


_TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader("dobby.channels.web"),
    extensions=[_Unindented],
    autoescape=True,
    auto_reload=False,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
)
_TEMPLATES.globals["MARKS"] = MARKS
_TEMPLATES.globals["hidden_fields"] = hidden_fields
_TEMPLATES.filters |= {
    "figure": figure,
    "capital": capital,
    "counted": counted,
    "duration": spoken_duration,
    "roughly": rough_duration,
    "plain": lambda value: json.dumps(value, ensure_ascii=False),
    "in_path": lambda key: quote(key, safe=""),
}


def page(template: str, *, status: int = 200, **values: Any) -> web.Response:
    return web.Response(text=fragment(template, **values), status=status, content_type="text/html")


def fragment(template: str, **values: Any) -> Markup:
    return Markup(_TEMPLATES.get_template(template).render(values))


def digest(*values: object) -> str:
    return hashlib.sha256(repr(values).encode()).hexdigest()[:12]
