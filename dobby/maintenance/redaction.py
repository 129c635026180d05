"""Taking a line's words out of the thread, along with the AI's transcripts that quote them."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from uuid import UUID, uuid5

from dobby.ai.runs import Run
from dobby.conversation.exchange import NOTHING_CHANGED
from dobby.conversation.mind import Mind
from dobby.record import lines
from dobby.record.connections import Queries
from dobby.record.entries import Line, LineKind
from dobby.record.writer import Record
from dobby.schedules.wording import brief_name
from dobby.thread import ai_words
from dobby.values.failures import Failure
from dobby.values.locale import Locale
from dobby.values.requests import Asker
from dobby.values.text import capital

_LEFT = {"role": "system", "content": "This transcript held a line that has been redacted."}
_OPENING = 80  # Characters. A quotation may be cut short, but never to less.
_QUOTED, _LONGEST_QUOTED = 40, 200  # The same, in the thread.
_TELLING = 12  # A text with fewer could be anybody's.
_LONGEST_RUN = timedelta(hours=1)  # One that began this long before may have written the line.
_ONE_EXCHANGE = timedelta(seconds=10)  # What a reply tells of was made just before it.


async def with_its_reply(line: Line, queries: Queries, reader: lines.Reader) -> list[Line]:
    """A reply is apt to quote its message, unless it tells of commands."""
    reply = await lines.keyed(queries, uuid5(line.key, "reply"))
    is_in_reach = reply and not reply.commands and await lines.numbered(queries, reader, reply.id)
    return [line, reply] if reply and is_in_reach else [line]


async def redact(
    doomed: Sequence[Line],
    owner: Asker,
    record: Record,
    mind: Mind,
    locale: Locale,
    now: datetime,
) -> None:
    """Each line goes after its copies, so that an attempt which was cut off can be made again."""
    if "redacts" in doomed[0].detail:
        raise Failure("That line only says who redacted another, and it stays.")
    since, left = doomed[0].at - _ONE_EXCHANGE, f"Redacted by {owner.speaker}."
    for line in (it for it in doomed if "redacted" not in it.detail):
        _, prose, _ = ai_words.split(line)  # A transcript has these without Dobby's own.
        text = prose or line.text.removesuffix(NOTHING_CHANGED).strip() or line.text
        topics = await mind.briefs.topics_in(line.text, since)
        suspects = {it: await _suspects(it, line, mind) for it in (text, *topics)}
        if mind.gateway.runs.live or mind.open_turns.any_open:
            raise Failure("The AI is at work, and may have that line. Try again when it is done.")
        for topic in topics:
            await _redact_briefs(topic, line, owner, left, record)
        await mind.forget_words(line, since)
        record.enqueue(*map(mind.gateway.runs.put, _without(suspects, line.speaker)))
        await record.flush()
        await _unquote(line, record.queries)
        await lines.redact(record.queries, line.id, owner.person, left)
    line = doomed[0]
    # It has the line's own readers, and tells their open pages.
    notice = Line(
        key=uuid5(line.key, "redacted"),
        at=now,
        kind=LineKind.NOTICE,
        text=f"{owner.speaker} redacted a line from {locale.when(line.at)}.",
        author=line.author,
        audience=line.audience,
        devices=line.devices,
        detail={"redacts": [it.id for it in doomed]},
    )
    record.enqueue(notice)
    await record.flush()


async def _suspects(text: str, line: Line, mind: Mind) -> list[Run]:
    word = max(re.findall(r"\w+", text[:_OPENING]), key=len, default="")
    return await mind.gateway.runs.holding(word, line.at - _LONGEST_RUN)


def _without(suspects: Mapping[str, list[Run]], speaker: str) -> list[Run]:
    """The runs that do quote the text that they are suspected of, emptied."""
    emptied: dict[UUID, Run] = {}
    for text, runs in suspects.items():
        for run in (it for it in runs if _quotes(it, text, speaker)):
            emptied[run.id] = _emptied(emptied.get(run.id, run), text)
    return list(emptied.values())


async def _redact_briefs(topic: str, line: Line, owner: Asker, left: str, record: Record) -> None:
    """The briefs on a topic that the line gave go whole, and its name goes from other lines."""
    await record.flush()
    queries, name = record.queries, brief_name(topic)
    for brief in await lines.briefs_after(queries, line, f"{capital(topic)}:"):
        await lines.redact(queries, brief, owner.person, left)
    quotation = f"“(?:{re.escape(topic)}|{re.escape(name)}(?: \\d+)?)”"
    for other in await lines.quoting(queries, line, topic[:_QUOTED].strip()):
        if (new := re.sub(quotation, "[redacted]", other.text)) != other.text:
            await lines.reword(queries, other.id, new)


async def _unquote(line: Line, queries: Queries) -> None:
    """A search or a report gives a line in quotation marks, perhaps cut short."""
    for text in dict.fromkeys((line.text, " ".join(line.text.split()))):
        cuts = [text[:end] for end in range(min(len(text), _LONGEST_QUOTED), _QUOTED - 1, -1)]
        words = "(?:{})…?".format("|".join(map(re.escape, (text, *cuts))))
        quotation = f'“{words}”|"{words}"'  # Within the AI's words, the marks are straight.
        for other in await lines.quoting(queries, line, text[:_QUOTED]):
            if (new := re.sub(quotation, "[redacted]", other.text)) != other.text:
                await lines.reword(queries, other.id, new)


def _quotes(run: Run, text: str, speaker: str) -> bool:
    if text in (run.about, *(it.get("content") for it in run.messages)):
        return True
    whole, opening = (
        _plain(json.dumps([run.about, run.messages], ensure_ascii=False)),
        _opening(text),
    )
    if len(opening) >= _TELLING:
        return opening in whole
    ways = (f"{speaker} {text}", f"{speaker} says {text}", f"They say {text}")
    return bool(opening) and any(f" {_plain(it)} " in f" {whole} " for it in ways)


def _emptied(run: Run, text: str) -> Run:
    is_about_it = (
        _opening(text) in _plain(run.about) if len(text) >= _TELLING else run.about == text
    )
    about = "Redacted" if is_about_it else run.about
    return replace(run, about=about, cause="", messages=(_LEFT,))


def _opening(text: str) -> str:
    return _plain(text[:_OPENING])


def _plain(text: str) -> str:
    """Its words alone, however many times it has been put into JSON."""
    return " ".join(re.findall(r"\w+", re.sub(r"\\+[bfnrt]?", " ", text)))
