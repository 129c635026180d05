"""Sentences about the AI itself: remembering, forgetting, reviews, trust and the report.

Their free text is somebody's own, so it is taken as it was typed and never parsed.
"""

import re
from uuid import UUID

from dobby.house.sight import rooms_of
from dobby.proposals.facts import NOT_PRIVATE, Fact
from dobby.record.entries import Line
from dobby.standing.edits import Edit
from dobby.talk.exchange import Exchange
from dobby.talk.mind import Mind
from dobby.talk.model.reviews import Problem
from dobby.talk.phrases.meanings import Crowded, Meaning, NotUnderstood, SaveScene
from dobby.talk.phrases.quotations import QUOTES
from dobby.talk.phrases.words import words_of
from dobby.talk.tools.roster import names_in
from dobby.values.plans import Refusal
from dobby.values.requests import Channel
from dobby.values.text import folded


def _said(pattern: str) -> re.Pattern[str]:
    polite = r"(?:(?:hey|dobby|please|can you|could you|would you)[,:]? ){0,3}"
    return re.compile(rf"{polite}(?:{pattern})(?:,? please)?[.!?]*", re.IGNORECASE)


_REMEMBER = _said(
    r"(?:remember|keep in mind|don['’]?t forget)(?:[:,]| that| this:)?(?: (?P<text>.+?))?"
)
_FORGET = _said(
    r"(?:forget|drop)(?::| that| about| the (?:one|fact) (?:about|that)| fact| number)?"
    r" (?P<text>.+?)"
)
_RECALL = _said(
    r"what (?:do|can) you (?:remember|know about us)"
    r"|(?:list|show)(?: me)?(?: your| the| our)? (?:facts|memory)"
)
_LOOK = _said(
    r"(?:look into|investigate|diagnose|troubleshoot|find out why)(?:[:,]| this:)?(?:"
    r" (?P<text>.+?))?"
)
_STOP = _said(
    r"(?:stop|cancel|end) (?:(?:the|my|that) (?:review|investigation)|looking(?:"
    r" into (?:it|this|that))?)"
)
_DISTRUST = _said(r"(?:end|stop|cancel|close)(?: the| my)? trust(?:ing)?(?: window| the ai)?")
_REPORT = _said(r"(?:(?:show|give)(?: me)? )?(?:the |a |this week['’]?s )?weekly report")
_VAGUE = ("", "this", "that", "it")


class Minding:
    def __init__(self, mind: Mind) -> None:
        self._mind = mind
        self._memory = mind.memory

    async def take(self, exchange: Exchange, meaning: Meaning) -> Line | None:
        """None unless it is one of these. `meaning` is what the phrase path made of it."""
        text, asked = " ".join(exchange.message.text.split()), exchange.setting.asked
        if (found := _REMEMBER.fullmatch(text)) and not isinstance(meaning, SaveScene):
            fact = (found["text"] or "").strip(QUOTES)
            if not fact.casefold().startswith("to "):
                return await self._remember(exchange, fact)
            if isinstance(meaning, NotUnderstood):
                return await exchange.tell(
                    "I keep facts, and no reminders. For a device, give a command and a time."
                )
        is_an_answer = isinstance(asked, Crowded) and text.isdecimal()
        if is_an_answer or (found := _FORGET.fullmatch(text)):
            words = found["text"] if found else text
            if reply := await self._forget(exchange, words, meaning):
                return reply
        if found := _LOOK.fullmatch(text):
            return await self._look_into(exchange, found["text"] or "")
        for pattern, answer in (
            (_RECALL, self._recall),
            (_STOP, self._stop),
            (_DISTRUST, self._distrust),
            (_REPORT, self._report),
        ):
            if pattern.fullmatch(text):
                exchange.means.contexts.hold(exchange.asker)
                return await answer(exchange)
        return None

    async def _remember(self, exchange: Exchange, text: str, dropping: Fact | None = None) -> Line:
        asker, view = exchange.asker, exchange.view
        exchange.means.contexts.hold(asker)
        if view.reader.own_only or asker.read_only:
            return await exchange.tell(self._memory.only)
        if names_in(view).private_in(words_of(text)):
            return await exchange.tell(NOT_PRIVATE.reason)
        if isinstance(vetted := self._memory.vetted(text), Refusal):
            return await exchange.tell(vetted.reason)
        if not self._memory.may_change(asker):
            await exchange.write()
            proposals = await self._memory.suggest([vetted], asker.speaker)
            said = (
                "An adult has to agree to that, so I have proposed it."
                if proposals
                else "That has been proposed before, or too many facts are waiting. Ask an adult."
            )
            return await exchange.tell(said, proposals=[it.id for it in proposals])
        if not isinstance(edit := self._memory.remember(asker, vetted, dropping=dropping), Refusal):
            return await self._made(exchange, edit)
        facts = self._memory.seen_by(asker.person)
        reply = await exchange.tell(
            f"{edit.reason} Which should I drop for it?\n{_numbered(facts)}",
            answers=[*(f"Drop {it + 1}" for it in range(len(facts))), "Never mind"],
        )
        crowded = Crowded(vetted, tuple(it.id for it in facts))
        exchange.means.contexts.hold(asker, asked=crowded, line=reply.key)
        return reply

    async def _forget(self, exchange: Exchange, words: str, meaning: Meaning) -> Line | None:
        asked, facts = exchange.setting.asked, self._memory.seen_by(exchange.asker.person)
        if isinstance(asked, Crowded) and words.isdecimal():
            chosen = asked.facts[int(words[:3]) - 1 : int(words[:3])]
            fits = [it for it in facts if it.id in chosen]
        elif not (fits := [it for it in facts if folded(it.text) == folded(words.strip(QUOTES))]):
            if not isinstance(meaning, NotUnderstood):  # Such as "forget it".
                return None
            wanted = set(words_of(words)) - {"the", "our", "my"}
            fits = [it for it in facts if wanted and wanted <= set(words_of(it.text))]
            if not fits and not exchange.message.text.casefold().lstrip().startswith("forget"):
                return None
        if len(fits) != 1:
            which = f"Which one? Say “forget” and its words.\n{_numbered(fits)}"
            return await exchange.tell(
                which if fits else "I remember nothing like that.", understood=bool(fits)
            )
        if isinstance(asked, Crowded):
            return await self._remember(exchange, asked.text, dropping=fits[0])
        edit = self._memory.forget(exchange.asker, fits[0])
        return await (
            exchange.tell(edit.reason) if isinstance(edit, Refusal) else self._made(exchange, edit)
        )

    async def _made(self, exchange: Exchange, edit: Edit) -> Line:
        reply = await exchange.make(edit)
        exchange.means.contexts.hold(exchange.asker)  # It is no schedule, for "it" to mean.
        return reply

    async def _recall(self, exchange: Exchange) -> Line:
        facts = self._memory.seen_by(exchange.asker.person)
        return await exchange.tell(
            f"I remember:\n{_numbered(facts)}"
            if facts
            else "I have no facts to tell you. Say “remember that …”."
        )

    async def _look_into(self, exchange: Exchange, text: str) -> Line:
        exchange.means.contexts.hold(exchange.asker)
        if text.casefold() in _VAGUE:
            return await exchange.tell(
                "Say what is wrong, such as “look into why the hall is cold”."
            )

        async def announce(said: str, devices: tuple[str, ...], run: UUID) -> Line:
            return await exchange.tell(said, devices, run=run, via=Channel.MODEL)

        started = await self._mind.reviews.start(exchange.asker, Problem(text), announce)
        return await exchange.tell(started.reason) if isinstance(started, Refusal) else started

    async def _stop(self, exchange: Exchange) -> Line:
        asker, reviews = exchange.asker, self._mind.reviews
        running = [it for it in reviews.running_for(asker.person) if reviews.may_stop(asker, it)]
        if not (runs := [it for it in running if it.person == asker.person] or running):
            return await exchange.tell("No review of yours is under way.")
        reply = await exchange.tell("Stopping the review.")
        for run in runs:
            reviews.stop(asker, run)
        return reply

    async def _distrust(self, exchange: Exchange) -> Line:
        trust = self._mind.trust
        windows = [] if exchange.asker.read_only else trust.within_reach_of(exchange.asker)
        own = [it for it in windows if it.asker.person == exchange.asker.person]
        trust.end(own)
        return await exchange.tell(
            "Trust has ended. The AI's commands wait for Proceed again."
            if own
            else "You have no trust window open."
        )

    async def _report(self, exchange: Exchange) -> Line:
        view = exchange.view
        if rooms_of(view.house, view.person) is not None:
            return await exchange.tell("The report is about the whole house. Ask an owner for it.")
        return await exchange.tell((await self._mind.last_week())[1], private=True)


def _numbered(facts: list[Fact]) -> str:
    return "\n".join(f"{number}. {it.text}" for number, it in enumerate(facts, 1))
