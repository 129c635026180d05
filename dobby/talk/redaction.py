"""Taking a line's words out of the thread, and out of the AI's transcripts that quote them."""

import json
import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from typing import Any
from uuid import uuid5

from dobby.record import lines
from dobby.record.connections import Queries
from dobby.record.entries import Kind, Line
from dobby.record.shelves import Shelf
from dobby.record.writer import Record
from dobby.talk.model.runs import Run
from dobby.values.failures import Failure
from dobby.values.locale import Locale
from dobby.values.requests import Asker

_LEFT = "[redacted]"
_OPENING = 40  # Characters. A quotation may be cut short, but never to less.
_LONGEST_RUN = timedelta(hours=1)  # One that began this long before may have written the line.


async def with_its_reply(line: Line, queries: Queries, reader: lines.Reader) -> list[Line]:
    """A reply is apt to quote its message, unless it tells of commands."""
    reply = await lines.keyed(queries, uuid5(line.key, "reply"))
    is_in_reach = reply and not reply.commands and await lines.numbered(queries, reader, reply.id)
    return [line, reply] if reply and is_in_reach else [line]


async def redact(
    doomed: Sequence[Line],
    owner: Asker,
    record: Record,
    runs: Shelf[Run],
    locale: Locale,
    now: datetime,
) -> None:
    """Each line goes after its copies, so that an attempt which was cut off can be made again."""
    for line in (it for it in doomed if "redacted" not in it.detail):
        word = max(re.findall(r"\w+", line.text[:_OPENING]), key=len, default="")
        quoting = await runs.holding(word, line.at - _LONGEST_RUN) if line.text else []
        if runs.live:
            raise Failure("The AI is at work, and may have that line. Try again when it is done.")
        record.keep(*(runs.put(new) for it in quoting if (new := _scrubbed(it, line.text)) != it))
        await record.flush()
        await lines.redact(record.queries, line.id, owner.person, f"Redacted by {owner.speaker}.")
    line = doomed[0]
    # It has the line's own readers, and tells their open pages.
    notice = Line(
        key=uuid5(line.key, "redacted"),
        at=now,
        kind=Kind.NOTICE,
        text=f"{owner.speaker} redacted a line from {locale.when(line.at)}.",
        author=line.author,
        audience=line.audience,
        devices=line.devices,
        detail={"redacts": [it.id for it in doomed]},
    )
    record.keep(notice)
    await record.flush()


def _scrubbed(run: Run, text: str) -> Run:
    """A transcript holds words as they were said, as JSON, and as JSON within JSON."""
    once = json.dumps(text, ensure_ascii=False)[1:-1]
    forms = dict.fromkeys((json.dumps(once, ensure_ascii=False)[1:-1], once, text))

    def within(value: Any) -> Any:
        if isinstance(value, dict):
            return {name: it if name == "role" else within(it) for name, it in value.items()}
        if isinstance(value, list | tuple):
            return type(value)(map(within, value))
        for form in forms if isinstance(value, str) else ():
            value = _without(value, form)
        return value

    return replace(run, about=within(run.about), messages=within(run.messages))


def _without(whole: str, text: str) -> str:
    """Each quotation of `text` goes, as far as it runs. Part of a longer word is none."""
    opening = r"(?<!\w)" * text[0].isalnum() + re.escape(text[:_OPENING])
    pattern = re.compile(opening + r"(?!\w)" * (len(text) <= _OPENING and text[-1].isalnum()))
    kept, at = [], 0
    while found := pattern.search(whole, at):
        kept.append(whole[at : found.start()])
        at = found.start()
        for letter in text:
            if not whole.startswith(letter, at):
                break
            at += 1
    return _LEFT.join([*kept, whole[at:]])
