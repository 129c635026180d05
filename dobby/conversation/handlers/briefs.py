"""Sentences that ask for a brief, or for no more of one. The topic is taken as it was typed."""

import re

from dobby.conversation.exchange import Exchange
from dobby.conversation.handlers.facts import said
from dobby.conversation.handlers.voice import TYPE_IT
from dobby.conversation.mind import Mind
from dobby.record.entries import Line
from dobby.schedules.service import Schedules
from dobby.standing.service import quoted
from dobby.understanding.device_search import names_in
from dobby.understanding.english.words import stem, words_of
from dobby.understanding.intents import Intent, StartWatch
from dobby.understanding.resolve.quotations import QUOTES
from dobby.values.decisions import Refusal
from dobby.values.text import listing

_ON = r"(?:on|about|of|with|regarding|re)"
_POSTED = r"(?:me|us) (?:posted|updated|informed|up[- ]to[- ]date|in the loop)"
_UPDATES = r"(?:brief(?:ing)?|update|digest|summary|round-?up)s?"
_WEEKLY = r"(?:every week|each week|weekly|once a week)"
_START = said(
    rf"(?:keep {_POSTED}|(?:(?:give|send|get) (?:me|us)|i(?:['’]d)? (?:want|like)) (?:an? )?"
    rf"(?:weekly|regular) {_UPDATES}|(?:brief|update) (?:me|us) {_WEEKLY})"
    rf" {_ON} (?P<topic>.+?)(?:,? {_WEEKLY})?"
)
_STOP = said(
    rf"(?:(?:stop keeping|don['’]?t keep|no need to keep) {_POSTED}|stop (?:updating|briefing)"
    rf" (?:me|us)|(?:no more|stop(?: sending)?(?: me| us)?(?: the)?) {_UPDATES})"
    rf" {_ON} (?P<topic>.+?)(?: any ?more)?"
)
_NO_TOPIC = re.compile(r"(?i)(whether|if|when)\b|(it|this|that|them)$")
_TIMED = re.compile(r"(?i)\b(daily|monthly|(every|each) \w+( at .+)?|on \w+days)$")


class Briefing:
    def __init__(self, mind: Mind, schedules: Schedules) -> None:
        self._briefs = mind.briefs
        self._schedules = schedules

    async def take(self, exchange: Exchange, intent: Intent) -> Line | None:
        text = " ".join(exchange.message.text.split())
        found = _START.fullmatch(text) or _STOP.fullmatch(text)
        if not found or isinstance(intent, StartWatch):
            return None
        topic = found["topic"].strip(QUOTES)
        words = tuple(it for it in words_of(topic) if it not in ("the", "my", "our"))
        if (
            not words
            or _NO_TOPIC.match(topic)
            or any(it.headed for it in names_in(exchange.view).fits(words, None))
        ):
            return None  # A device is for a watch.
        exchange.means.contexts.hold(exchange.asker)
        if exchange.is_spoken:
            return await exchange.tell(TYPE_IT)
        if found.re is _STOP:
            return await self._stop(exchange, set(map(stem, words)))
        if _TIMED.search(topic):
            return await exchange.tell(
                "A brief starts out weekly. Ask for it with no time, and then say, for one,"
                " “move the brief to every day at 7am”."
            )
        return await self._briefs.propose(exchange, topic)

    async def _stop(self, exchange: Exchange, stems: set[str]) -> Line:
        kept = self._briefs.kept_for(exchange.asker.person)
        exchange.circle = (exchange.asker.person,)
        fits = [it for it in kept if stems <= set(map(stem, words_of(it.task.brief or "")))]
        own = [it for it in fits if it.author.people == exchange.asker.people]
        if fits and not own:
            return await exchange.tell(
                f"{quoted(fits[0])} is {fits[0].author.speaker}'s. To end it for everyone, say"
                " “remove” and its name."
            )
        if len(own) != 1:
            which = f"That fits {listing(map(quoted, own))}. Say “remove” and its name."
            return await exchange.tell(which if own else "There is no brief on that.", private=True)
        if isinstance(edit := self._schedules.remove(exchange.editor, own), Refusal):
            return await exchange.tell(edit.reason)
        return await exchange.make(edit)
