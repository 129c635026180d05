"""Sentences about the AI itself: remembering, forgetting, reviews, trust and the report.

Their free text is somebody's own, so it is taken as it was typed and never parsed.
"""

import re
from uuid import UUID

from dobby.ai.reviews import Problem
from dobby.conversation.exchange import Exchange
from dobby.conversation.handlers.voice import TYPE_IT
from dobby.conversation.mind import Mind
from dobby.proposals.facts import Fact
from dobby.record.entries import Line
from dobby.standing.edits import Edit
from dobby.understanding.english.words import words_of
from dobby.understanding.intents import (
    Intent,
    NotUnderstood,
    RunCommands,
    SaveScene,
    SimpleIntent,
    WhichFactToDrop,
)
from dobby.understanding.resolve.quotations import QUOTES
from dobby.values.decisions import Refusal
from dobby.values.requests import Channel
from dobby.values.text import folded


def said(pattern: str) -> re.Pattern[str]:
    polite = (
        r"(?:(?:hey|ok|okay|oh|dobby|please|pls|just|(?:can|could|would|will) you"
        r"|i(?:['’]d| would) like you to|i (?:want|need) you to)[,:]? ){0,4}"
    )
    thanks = r"(?:,? (?:please|pls|dobby|thanks|thank you)){0,2}"
    return re.compile(rf"{polite}(?:{pattern}){thanks}[.!?]*", re.IGNORECASE)


_REMEMBER = said(
    r"(?:remember|(?:keep|bear) in mind|(?:don['’]?t forget|note|make a note|for future"
    r" reference)(?=[:,]| that))"
    r"(?:[:,]| this:)?(?: that)?(?: (?P<text>.+?))?"
)
_REMEMBER_LAST = said(r"(?P<text>.+?)[,.;:] (?:please |so )?(?:remember|note) (?:that|this|it)")
_NO_FACT = re.compile(r"(?i)(to|when|what|where|if|whether|who|how|why|which)\b")
_FORGET = said(r"forget(?::| that| about| the (?:one|fact) (?:about|that))? (?P<text>.+?)")
_DROP = said(r"(?:(?:drop|forget) )?(?:number |fact )?(?P<text>\d{1,2})|drop (?P<words>.+?)")
_RECALL = said(
    r"what (?:do|can) you (?:remember|know)(?: about (?:us|this house|the house|our family))?"
    r"|(?:list|show|tell)(?: me)?(?: your| the| our)? (?:facts|memory|(?:what|everything) you"
    r" remember)"
)
_LOOK = said(
    r"(?:look into|investigate|diagnose|troubleshoot|dig into|get to the bottom of"
    r"|(?:find|figure|work) out(?= why| what['’]?s wrong))"
    r"(?:[:,]| this:)?(?: (?P<text>.+?))?"
)
_LOOK_LAST = said(
    r"(?P<text>.+?)[,.;:] (?:(?:please|can you|could you) )?(?:look into"
    r" (?:it|this|that)|investigate|find out why)"
)
_STOP = said(
    r"(?:stop|cancel|end) (?:(?:the|my|that) (?:review|investigation)|investigating|looking(?:"
    r" into (?:it|this|that))?)"
)
_STOP_THE_AI = said(
    r"(?:stop|cancel|abort) (?:the ai|thinking|working(?: on (?:it|that))?|answering"
    r"|(?:my|that) (?:question|request|message))"
)
_JUST_STOP = said(r"(?:stop|abort|halt)(?:,? stop)*(?: it| that| now)?")
_HALT = said(r"(?:stop|cancel|abort) (?:the|my|that) plan")
_DISTRUST = said(
    r"(?:end|stop|cancel|close|revoke|turn off|no more)(?: the| my)? trust(?:ing)?"
    r"(?: window| the ai)?(?: now)?"
    r"|don['’]?t trust the ai(?: any ?more)?"
)
_REPORT = said(r"(?:(?:show|give)(?: me)? )?(?:the |a |this week['’]?s )?weekly report")
_VAGUE = ("", "this", "that", "it")


class Minding:
    def __init__(self, mind: Mind) -> None:
        self._mind = mind
        self._facts = mind.facts

    async def take(self, exchange: Exchange, intent: Intent, *, names_a_tool: bool) -> Line | None:
        """None unless it is one of these. `meaning` is what the phrase path made of it."""
        text, asked = " ".join(exchange.message.text.split()), exchange.context.asked
        if reply := await self._stop_turns(exchange, text, intent):
            return reply
        found = _REMEMBER.fullmatch(text) or _REMEMBER_LAST.fullmatch(text)
        # "Make a note" may be meant for a notes server.
        is_for_a_tool = names_a_tool and not re.search(r"(?i)remember(?! in )", text)
        if found and not (is_for_a_tool or isinstance(intent, SaveScene)):
            fact = (found["text"] or "").strip(QUOTES)
            if not _NO_FACT.match(fact):
                return await self._remember(exchange, fact)
            if fact.casefold().startswith("to ") and isinstance(intent, NotUnderstood):
                return await exchange.tell(
                    "I keep facts, and no reminders. For a device, give a command and a time."
                )
        found = (isinstance(asked, WhichFactToDrop) and _DROP.fullmatch(text)) or _FORGET.fullmatch(
            text
        )
        if found and (
            reply := await self._forget(exchange, found["text"] or found["words"], intent)
        ):
            return reply
        if found := _LOOK.fullmatch(text) or _LOOK_LAST.fullmatch(text):
            return await self._look_into(exchange, found["text"] or "")
        for pattern, answer in (
            (_RECALL, self._recall),
            (_STOP, self._stop),
            (_HALT, self._halt),
            (_DISTRUST, self._distrust),
            (_REPORT, self._report),
        ):
            if pattern.fullmatch(text):
                exchange.means.contexts.hold(exchange.asker)
                return await answer(exchange)
        return None

    async def _stop_turns(self, exchange: Exchange, text: str, intent: Intent) -> Line | None:
        """Ends the speaker's open turns. None if the words may mean something else as well."""
        open_turns, is_named = self._mind.open_turns, _STOP_THE_AI.fullmatch(text)
        if not (is_named or _JUST_STOP.fullmatch(text) or intent is SimpleIntent.NEVER_MIND):
            return None
        if not (own := open_turns.asked_by(exchange.asker)):
            if is_named and self._mind.reviews.running_for(exchange.asker.person):
                return await self._stop(exchange)
            idle = "The AI is not working on a message of yours."
            return await exchange.tell(idle) if is_named else None
        # Straight after a command or a question of Dobby's, the words are about that too.
        context = exchange.context
        is_about_more = isinstance(intent, RunCommands) or (
            intent is SimpleIntent.NEVER_MIND and (context.recent or context.asked)
        )
        with open_turns.stopping(exchange.asker, own):
            return None if is_about_more else await exchange.tell("All right.")

    async def _remember(self, exchange: Exchange, text: str, dropping: Fact | None = None) -> Line:
        asker, view = exchange.asker, exchange.view
        exchange.means.contexts.hold(asker)
        if view.reader.own_only or asker.read_only:
            return await exchange.tell(TYPE_IT if exchange.is_spoken else self._facts.only)
        if isinstance(vetted := self._facts.vetted(asker.person, text), Refusal):
            return await exchange.tell(vetted.reason)
        if not self._facts.may_change(asker):
            await exchange.write()
            proposals = await self._facts.suggest([vetted], asker)
            answer = (
                "An adult has to agree to that, so I have proposed it."
                if proposals
                else "That has been proposed before, or too many facts are waiting. Ask an adult."
            )
            return await exchange.tell(answer, proposals=[it.id for it in proposals])
        if not isinstance(edit := self._facts.remember(asker, vetted, dropping=dropping), Refusal):
            return await self._made(exchange, edit)
        facts = self._facts.seen_by(asker.person)
        reply = await exchange.tell(
            f"{edit.reason} Which should I drop for it?\n{_numbered(facts)}",
            answers=[*(f"Drop {it + 1}" for it in range(len(facts))), "Never mind"],
        )
        crowded = WhichFactToDrop(vetted, tuple(it.id for it in facts))
        exchange.means.contexts.hold(asker, asked=crowded, line=reply.key)
        return reply

    async def _forget(self, exchange: Exchange, words: str, intent: Intent) -> Line | None:
        asked, facts = exchange.context.asked, self._facts.seen_by(exchange.asker.person)
        if isinstance(asked, WhichFactToDrop) and words.isdecimal():
            chosen = asked.facts[int(words[:3]) - 1 : int(words[:3])]
            fits = [it for it in facts if it.id in chosen]
        elif not (fits := [it for it in facts if folded(it.text) == folded(words.strip(QUOTES))]):
            if not isinstance(intent, NotUnderstood):  # Such as "forget it".
                return None
            wanted = set(words_of(words)) - {"the", "our", "my"}
            fits = [it for it in facts if wanted and wanted <= set(words_of(it.text))]
        if len(fits) != 1:
            exchange.means.contexts.hold(
                exchange.asker, asked=asked if isinstance(asked, WhichFactToDrop) else None
            )
            which = f"Which one? Say “forget” and its words.\n{_numbered(fits)}"
            return await exchange.tell(
                which if fits else "I remember nothing like that.", understood=bool(fits)
            )
        if isinstance(asked, WhichFactToDrop):
            return await self._remember(exchange, asked.text, dropping=fits[0])
        edit = self._facts.forget(exchange.asker, fits[0])
        return await (
            exchange.tell(edit.reason) if isinstance(edit, Refusal) else self._made(exchange, edit)
        )

    async def _made(self, exchange: Exchange, edit: Edit) -> Line:
        reply = await exchange.make(edit)
        exchange.means.contexts.hold(exchange.asker)  # It is no schedule, for "it" to mean.
        return reply

    async def _recall(self, exchange: Exchange) -> Line:
        facts = self._facts.seen_by(exchange.asker.person)
        return await exchange.tell(
            f"I remember:\n{_numbered(facts)}"
            if facts
            else "I have no facts to tell you."
            + " Say “remember that …”." * (not exchange.is_spoken)
        )

    async def _look_into(self, exchange: Exchange, text: str) -> Line:
        exchange.means.contexts.hold(exchange.asker)
        if exchange.is_spoken:
            return await exchange.tell(TYPE_IT)
        if text.casefold() in _VAGUE:
            return await exchange.tell(
                "Say what is wrong, such as “look into why the hall is cold”."
            )

        async def announce(line: str, devices: tuple[str, ...], run: UUID) -> Line:
            return await exchange.tell(line, devices, run=run, via=Channel.MODEL)

        started = await self._mind.reviews.start(exchange.asker, Problem(text), announce)
        return await exchange.tell(started.reason) if isinstance(started, Refusal) else started

    async def _stop(self, exchange: Exchange) -> Line:
        asker, reviews = exchange.asker, self._mind.reviews
        running = [it for it in reviews.running_for(asker.person) if reviews.may_stop(asker, it)]
        if not (runs := [it for it in running if it.person == asker.person] or running):
            return await exchange.tell("No review of yours is under way.")
        try:
            return await exchange.tell("Stopping the review.")
        finally:  # With the record down too.
            for run in runs:
                reviews.stop(asker, run)

    async def _halt(self, exchange: Exchange) -> Line:
        runner = self._mind.plans.runner
        for progress in (running := runner.within_reach_of(exchange.asker)):
            runner.halt(progress.id, exchange.asker)
        return await exchange.tell(
            "No further step of it will run." if running else "No plan of yours is running."
        )

    async def _distrust(self, exchange: Exchange) -> Line:
        trust = self._mind.trust
        windows = [] if exchange.asker.read_only else trust.within_reach_of(exchange.asker)
        trust.end(windows)
        return await exchange.tell(
            "Trust has ended. The AI's commands wait for Proceed again."
            if windows
            else "You have no trust window open."
        )

    async def _report(self, exchange: Exchange) -> Line:
        week = await self._mind.last_week(exchange.asker.person)
        return await exchange.tell(
            week.reason if isinstance(week, Refusal) else week[1], private=True
        )


def _numbered(facts: list[Fact]) -> str:
    return "\n".join(f"{number}. {it.text}" for number, it in enumerate(facts, 1))
