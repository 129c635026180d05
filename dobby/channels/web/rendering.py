"""Rendering templates. Autoescaping keeps people's text as text."""

import hashlib
import json
import re
from collections.abc import Mapping
from typing import Any
from urllib.parse import quote

import jinja2
import jinja2.ext
from aiohttp import web
from markupsafe import Markup, escape

from dobby import wording
from dobby.channels.reader import READER_LANGUAGE, for_the_reader
from dobby.channels.web.forms.decimal_comma import uses_a_decimal_comma
from dobby.channels.web.forms.hidden import hidden_fields
from dobby.channels.web.script_sentences import script_sentences
from dobby.channels.web.static_files import static
from dobby.channels.web.urls import root, under_ingress
from dobby.host.secrets import is_add_on
from dobby.thread.wording import MARKS
from dobby.wording import Message, duration, rough_duration, with_messages_rendered
from dobby.wording.figures import figure

OUTCOMES: Mapping[str, Message] = {
    **{str(outcome): mark for outcome, mark in MARKS.items()},
    "pending": wording.say_in("a command that has not ended", "Waiting"),
}


class _Unindented(jinja2.ext.Extension):
    """Strips the templates' indentation, which would be a tenth of each page."""

    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        return re.sub(r"(?m)^ +", "", source)


def _shown(value: object) -> object:
    """Turn a message into the reader's text, ready for escaping. Leave anything else as it is."""
    return for_the_reader(value) if isinstance(value, Message) else value


def _say_html(text: str, /, **arguments: Any) -> Markup:
    """As `say`, for a sentence that holds a link or other markup as one of its arguments."""
    placeholders = {name: f"{{{name}}}" for name in arguments}
    sentence = escape(for_the_reader(wording.say(text, **placeholders)))
    return sentence.format(**{name: _shown(value) for name, value in arguments.items()})


def _as_json(value: object) -> str:
    return json.dumps(with_messages_rendered(value, READER_LANGUAGE.get()), ensure_ascii=False)


_TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader("dobby.channels.web"),
    extensions=[_Unindented],
    autoescape=True,
    auto_reload=False,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    finalize=jinja2.pass_context(lambda _context, value: _shown(value)),
)
_TEMPLATES.globals |= {
    "MARKS": MARKS,
    "OUTCOMES": OUTCOMES,
    "language_tag": lambda: READER_LANGUAGE.get().code.replace("_", "-"),
    "numbers_tag": lambda: READER_LANGUAGE.get().numbers_like.replace("_", "-"),
    "hidden_fields": hidden_fields,
    "is_add_on": is_add_on,
    "root": root,
    "static": static,
    "uses_a_decimal_comma": uses_a_decimal_comma,
    "under_ingress": under_ingress,
    "say": wording.say,
    "say_in": wording.say_in,
    "say_plural": wording.say_plural,
    "say_html": _say_html,
    "script_sentences": script_sentences,
}
_TEMPLATES.filters |= {
    "figure": figure,
    "number": wording.number,
    "capitalised": wording.capitalised,
    "all_of": wording.all_of,
    "one_of": wording.one_of,
    "comma_list": wording.comma_list,
    "rendered": _shown,
    "speaker_label": wording.speaker_label,
    "duration": duration,
    "roughly": rough_duration,
    "plain": _as_json,
    "in_path": lambda key: quote(key, safe=""),
}


def page(template: str, *, status: int = 200, **values: Any) -> web.Response:
    return web.Response(text=fragment(template, **values), status=status, content_type="text/html")


def fragment(template: str, **values: Any) -> Markup:
    return Markup(_TEMPLATES.get_template(template).render(values))


def digest(*values: object) -> str:
    return hashlib.sha256(repr(values).encode()).hexdigest()[:12]
