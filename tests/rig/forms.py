"""Reading a page's forms and posting them, as a browser with no scripts would."""

from dataclasses import dataclass, field
from html.parser import HTMLParser
from typing import NamedTuple


@dataclass
class Form:
    actions: list[str]  # Its own, and those of its buttons.
    fields: list[tuple[str, str]] = field(default_factory=list)
    typed_into: set[str] = field(default_factory=set)  # Its text inputs.
    errors: dict[str, str] = field(default_factory=dict)  # By input, the sentence that follows it.

    @property
    def hidden(self):
        return [(name, value) for name, value in self.fields if name in ("once", "was")]

    def filled(self, typed):
        return [(name, value) for name, value in self.fields if name not in typed] + [
            *typed.items()
        ]


class Page(HTMLParser):
    def __init__(self, path, html):
        super().__init__()
        self.path, self.forms = path, []
        self._form = self._select = self._invalid = None
        self._in_error = False
        self.feed(html)

    def form(self, action):
        return next(it for it in self.forms if action in it.actions)

    def handle_starttag(self, tag, attrs):
        it = dict(attrs)
        if tag == "form" and it.get("method") == "post":
            self._form = Form([it.get("action", self.path)])
            self.forms.append(self._form)
        if not (form := self._form):
            return
        self._in_error = it.get("class") == "error"
        if "aria-invalid" in it:
            self._invalid = it["name"]
        if "formaction" in it:
            form.actions.append(it["formaction"])
        if tag == "select":
            self._select = (it["name"], len(form.fields))
        if tag == "option" and self._select:
            name, at = self._select
            if "selected" in it or len(form.fields) == at:
                form.fields[at:] = [(name, it.get("value", ""))]
        if tag == "input" and "name" in it:
            kind = it.get("type", "text")
            if kind not in ("checkbox", "radio") or "checked" in it:
                form.fields.append((it["name"], it.get("value") or ""))
            if kind == "text":
                form.typed_into.add(it["name"])

    def handle_data(self, data):
        if self._in_error:
            self._form.errors[self._invalid], self._in_error = data, False

    def handle_endtag(self, tag):
        if tag == "select":
            self._select = None
        if tag == "form":
            self._form = None


class Answer(NamedTuple):
    status: int
    location: str | None
    cookies: dict[str, str]
    text: str


class Visitor:
    """Somebody at a browser. With a `speaker`, they have chosen that name on a shared screen."""

    def __init__(self, rig, token, speaker=None):
        self._rig = rig
        cookies = {f"dobby_{rig.port}": token, rig.services.access.speaker_cookie: speaker}
        self._headers = {"Cookie": "; ".join(f"{k}={it}" for k, it in cookies.items() if it)}

    async def send(self, method, path, fields=None):
        async with self._rig.http.request(
            method,
            self._rig.running.url + path,
            data=fields,
            headers=self._headers,
            allow_redirects=False,
        ) as answer:
            cookies = {name: it.value for name, it in answer.cookies.items()}
            return Answer(
                answer.status, answer.headers.get("Location"), cookies, await answer.text()
            )

    async def open(self, path):
        return Page(path, (await self.send("GET", path)).text)

    async def post(self, path, fields):
        return await self.send("POST", path, fields)

    async def submit(self, path, **typed):
        """Open a page, and post its own form with these changes."""
        return await self.post(path, (await self.open(path)).form(path).filled(typed))
