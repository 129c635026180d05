"""Taking a line's words out of the thread, along with the AI's transcripts that quote them."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from uuid import UUID, uuid5

from dobby.ai.briefs import Briefs
from dobby.ai.gateway import ModelGateway
from dobby.ai.open_turns import OpenTurns
from dobby.ai.runs import Run
from dobby.ai.tool_selection import ToolSelector
from dobby.kitchen_timers.service import KitchenTimers
from dobby.proposals.facts import Facts
from dobby.proposals.service import Proposals
from dobby.readings.latest import Readings
from dobby.record import announcements, lines, proposals
from dobby.record.connections import Queries
from dobby.record.entries import Line, LineKind
from dobby.record.writer import Record
from dobby.reminders.service import Reminders
from dobby.schedules.wording import brief_name
from dobby.services.phrasebook.phrases import Phrasebook
from dobby.services.plans import approval
from dobby.services.plans.steps import PLANS, own_words_in
from dobby.standing.outbox import Outbox
from dobby.thread import ai_words
from dobby.thread.wording import NOTHING_CHANGED
from dobby.values.clock import Clock
from dobby.values.failures import Failure
from dobby.values.requests import Asker
from dobby.values.text import capital, has_phrase
from dobby.wording import NOTHING, Message, say, speaker_label

_LEFT = {"role": "system", "content": "This transcript held a line that has been redacted."}
_OPENING = 80  # Characters. A quotation may be cut short, but never to less.
_QUOTED, _LONGEST_QUOTED = 40, 200  # The same, in the thread.
_SHORTEST_DISTINCT = 12  # A text with fewer could be anybody's.
_LONGEST_RUN = timedelta(hours=1)  # One that began this long before may have written the line.
_ONE_DIALOGUE = timedelta(minutes=5)  # A message is sent this soon after it is asked for.
_ONE_EXCHANGE = timedelta(seconds=10)  # What a reply tells of was made just before it.


@dataclass(frozen=True, kw_only=True)
class Redactor:
    """Takes a line's words out of the thread, and out of every copy that the AI could be sent."""

    gateway: ModelGateway
    open_turns: OpenTurns
    tool_selector: ToolSelector
    facts: Facts
    phrasebook: Phrasebook
    reminders: Reminders
    kitchen_timers: KitchenTimers
    briefs: Briefs
    outbox: Outbox
    proposals: Proposals
    readings: Readings
    record: Record
    clock: Clock

    async def with_its_reply(self, line: Line, reader: lines.Reader) -> list[Line]:
        """The line and its reply, which may quote it. A reply that tells of commands is left."""
        queries = self.record.queries
        reply = await lines.keyed(queries, uuid5(line.key, "reply"))
        if reply and not reply.commands and await lines.numbered(queries, reader, reply.id):
            return [line, reply]
        return [line]

    async def redact(self, chosen: Sequence[Line], owner: Asker) -> None:
        first = chosen[0]
        if "redacts" in first.detail:
            raise Failure(say("That line only says who redacted another, and it stays."))
        for line in chosen:
            if "redacted" not in line.detail:
                await self._redact_one(line, owner, first.at - _ONE_EXCHANGE)
        when = self.readings.locale.when(first.at)
        # It has the line's own readers, and tells their open pages.
        notice = Line(
            key=uuid5(first.key, "redacted"),
            at=self.clock.now(),
            kind=LineKind.NOTICE,
            text=say(
                "{owner} redacted a line from {date}.",
                owner=speaker_label(owner.speaker),
                date=when,
            ),
            author=first.author,
            audience=first.audience,
            devices=first.devices,
            detail={"redacts": [line.id for line in chosen]},
        )
        self.record.enqueue(notice)
        await self.record.flush()

    async def _redact_one(self, line: Line, owner: Asker, since: datetime) -> None:
        """The line goes after its copies, so that a broken attempt can be made again.

        Whatever it gave Dobby to keep was made no earlier than `since`.
        """
        runs, queries = self.gateway.runs, self.record.queries
        left = say("Redacted by {owner}.", owner=speaker_label(owner.speaker))
        english = str(line.text)
        prose = ai_words.split(line).words  # A transcript has these without Dobby's own.
        text = prose or english.removesuffix(str(NOTHING_CHANGED)).strip() or english
        topics = await self.briefs.topics_in(english, since)
        suspects = {words: await self._suspects(words, line) for words in (text, *topics)}
        if runs.live or self.open_turns.any_open:
            raise Failure(
                say("The AI is at work, and may have that line. Try again when it is done.")
            )
        for topic in topics:
            await _redact_briefs(topic, line, owner, left, self.record)
        self.tool_selector.forget()
        await self.facts.forget_quoted_in(english, since)
        await self._forget_phrases(line, since)
        await self._redact_personal_messages(line, owner, left)
        await self._erase_announcements(line)
        await self._erase_proposals(line, left)
        await self._erase_reminders(line, since, left)
        await self._unname_timers(line, since)
        await self.briefs.stop(topics)
        self.record.enqueue(*map(runs.put, _without(suspects, line.speaker)))
        await self.record.flush()
        await _unquote(line, queries)
        await lines.redact(queries, line.id, owner.person, left)

    async def _redact_personal_messages(self, line: Line, owner: Asker, left: Message) -> None:
        """One whose words the line holds goes from its readers' threads, and from the outbox."""
        queries = self.record.queries
        for copy in await lines.told_near(queries, line, _ONE_DIALOGUE):
            words = str(copy.text).partition("“")[2].removesuffix("”")
            if words not in " ".join(str(line.text).split()) and words not in str(line.text):
                continue
            (await self.outbox.redaction(UUID(copy.detail["told"]), left)).enqueue(self.record)
            await self.record.flush()
            if copy.id != line.id:
                await lines.redact(queries, copy.id, owner.person, left)
            await _unquote_after(line, words, queries)

    async def _erase_announcements(self, line: Line) -> None:
        """Blank the words of those that the line holds, or that its reply tells of."""
        queries = self.record.queries
        await self.record.flush()
        reply = await lines.keyed(queries, uuid5(line.key, "reply"))
        own = (*line.commands, *(reply.commands if reply else ()))
        found = await announcements.near(queries, line, _ONE_DIALOGUE)
        meant = {it for key, it in found.items() if key in own or has_phrase(str(line.text), it)}
        for words in meant:
            await _unquote_after(line, words, queries)
            await announcements.erase(queries, [k for k in found if found[k] == words], words)

    async def _erase_proposals(self, line: Line, left: Message) -> None:
        """Withdraw and erase each plan that would pass on words which the line holds."""
        queries = self.record.queries
        for proposal in await proposals.near(queries, approval.KIND, line, _ONE_DIALOGUE):
            said = map(own_words_in, PLANS.validate_python(proposal.payload).steps)
            if meant := {it for it in said if has_phrase(str(line.text), it)}:
                await self.proposals.withdraw([proposal.id])
                for words in meant:
                    await _unquote_after(line, words, queries)
                await proposals.erase(queries, proposal.id, left)

    async def _forget_phrases(self, line: Line, since: datetime) -> None:
        """Forget the phrases that the line gave, and take their words out of later lists."""
        queries = self.record.queries
        phrases = self.phrasebook.quoted_in(str(line.text), since)
        await self.record.flush()
        for phrase in phrases:
            await _unquote_after(line, phrase.text, queries)
        self.phrasebook.forget(phrases)

    async def _erase_reminders(self, line: Line, since: datetime, left: Message) -> None:
        """Cancel the reminders that the line set, and take their words out of later lines."""
        queries = self.record.queries
        for reminder in await self.reminders.set_by(line, since):
            await self.record.flush()
            await _unquote_after(line, reminder.text, queries)
            (await self.reminders.erasure(reminder, left)).enqueue(self.record)

    async def _unname_timers(self, line: Line, since: datetime) -> None:
        """Take the names that the line gave off their timers, and out of later lines."""
        queries = self.record.queries
        timers = await self.kitchen_timers.named_in(str(line.text), since)
        for name in {it.name for it in timers}:
            await _unquote_after(line, name, queries)
        await self.kitchen_timers.unname(timers)

    async def _suspects(self, text: str, line: Line) -> list[Run]:
        word = max(re.findall(r"\w+", text[:_OPENING]), key=len, default="")
        return await self.gateway.runs.holding(word, line.at - _LONGEST_RUN)


def _without(suspects: Mapping[str, list[Run]], speaker: str) -> list[Run]:
    """Emptied copies of the runs that quote the text that they are listed under."""
    emptied: dict[UUID, Run] = {}
    for text, runs in suspects.items():
        for run in runs:
            if _quotes(run, text, speaker):
                emptied[run.id] = _emptied(emptied.get(run.id, run), text)
    return list(emptied.values())


async def _redact_briefs(
    topic: str, line: Line, owner: Asker, left: Message, record: Record
) -> None:
    """The briefs on a topic that the line gave go whole, and its name goes from other lines."""
    await record.flush()
    queries, name = record.queries, brief_name(topic)
    for brief in await lines.briefs_after(queries, line, f"{capital(topic)}:"):
        await lines.redact(queries, brief, owner.person, left)
    quotation = f"“(?:{re.escape(topic)}|{re.escape(name)}(?: \\d+)?)”"
    for other in await lines.quoting(queries, line, topic[:_QUOTED].strip()):
        await _redact_quotation(quotation, other, queries)


async def _unquote(line: Line, queries: Queries) -> None:
    """Redact the line where a search or a report has quoted it, perhaps cut short."""
    english = str(line.text)
    for text in dict.fromkeys((english, " ".join(english.split()))):
        cuts = [text[:end] for end in range(min(len(text), _LONGEST_QUOTED), _QUOTED - 1, -1)]
        words = "(?:{})…?".format("|".join(map(re.escape, (text, *cuts))))
        quotation = f'“{words}”|"{words}"'  # Within the AI's words, the marks are straight.
        for other in await lines.quoting(queries, line, text[:_QUOTED]):
            await _redact_quotation(quotation, other, queries)


async def _unquote_after(line: Line, words: str, queries: Queries) -> None:
    """Redact these words wherever a later line of Dobby's quotes them whole."""
    for other in await lines.quoting(queries, line, words[:_QUOTED]):
        await _redact_quotation(f"“{re.escape(words)}”", other, queries)


async def _redact_quotation(pattern: str, line: Line, queries: Queries) -> None:
    reworded, count = re.subn(pattern, "[redacted]", str(line.text))
    if count:
        await lines.reword(queries, line.id, reworded)


def _quotes(run: Run, text: str, speaker: str) -> bool:
    if text in (run.about, *(it.get("content") for it in run.messages)):
        return True
    whole, opening = (
        _plain(json.dumps([run.about, run.messages], ensure_ascii=False)),
        _opening(text),
    )
    if len(opening) >= _SHORTEST_DISTINCT:
        return opening in whole
    ways = (f"{speaker} {text}", f"{speaker} says {text}", f"They say {text}")
    return bool(opening) and any(f" {_plain(it)} " in f" {whole} " for it in ways)


def _emptied(run: Run, text: str) -> Run:
    is_about_it = (
        _opening(text) in _plain(run.about)
        if len(text) >= _SHORTEST_DISTINCT
        else run.about == text
    )
    about = "Redacted" if is_about_it else run.about
    return replace(run, about=about, subject=NOTHING, cause=NOTHING, messages=(_LEFT,))


def _opening(text: str) -> str:
    return _plain(text[:_OPENING])


def _plain(text: str) -> str:
    """The text's words alone, however many times it has been encoded as JSON."""
    return " ".join(re.findall(r"\w+", re.sub(r"\\+[bfnrt]?", " ", text)))
