"""Remembering, forgetting and listing the household's facts."""

from collections.abc import Sequence
from dataclasses import dataclass

from dobby.conversation.exchange import NEVER_MIND, Exchange
from dobby.house import rights
from dobby.proposals.facts import Fact, Facts
from dobby.record.entries import Line
from dobby.standing.edits import Edit
from dobby.understanding.english.words import QUOTES, words_of
from dobby.understanding.intents import ForgetFact, RememberFact, WhichFactToDrop
from dobby.values.decisions import Refusal
from dobby.values.text import folded
from dobby.wording import Message, lines, say, sentences, verbatim


@dataclass(frozen=True, kw_only=True)
class FactHandler:
    """Changes and reads out the facts that the AI is told."""

    facts: Facts

    async def remember(
        self, exchange: Exchange, intent: RememberFact, dropping: Fact | None = None
    ) -> Line:
        asker = exchange.asker
        exchange.close_question()
        if exchange.view.reader.own_only or not rights.may_change_things(asker):
            return await exchange.tell(self.facts.only)
        if isinstance(text := self.facts.vetted(asker.person, intent.text), Refusal):
            return await exchange.tell(text.reason)
        if not self.facts.may_change(asker):
            return await self._suggest(exchange, text)
        edit = self.facts.remember(asker, text, dropping=dropping)
        if isinstance(edit, Refusal):
            return await self._ask_which_to_drop(exchange, text, edit.reason)
        return await _commit(exchange, edit)

    async def forget(self, exchange: Exchange, intent: ForgetFact) -> Line:
        asked = exchange.context.asked
        waiting = asked if isinstance(asked, WhichFactToDrop) else None
        fits = facts_meant(intent.words, self.facts.seen_by(exchange.asker.person), waiting)
        if len(fits) != 1:
            exchange.close_question(asked=waiting)
            text = say("I remember nothing like that.")
            if fits:
                text = lines(say("Which one? Say “forget” and its words."), _numbered(fits))
            return await exchange.tell(text, understood=bool(fits))
        if waiting:
            return await self.remember(exchange, RememberFact(waiting.text), dropping=fits[0])
        if isinstance(edit := self.facts.forget(exchange.asker, fits[0]), Refusal):
            return await exchange.tell(edit.reason)
        return await _commit(exchange, edit)

    async def list_all(self, exchange: Exchange) -> Line:
        exchange.close_question()
        if facts := self.facts.seen_by(exchange.asker.person):
            return await exchange.tell(lines(say("I remember:"), _numbered(facts)))
        hint = None if exchange.is_spoken else say("Say “remember that …”.")
        return await exchange.tell(sentences(say("I have no facts to tell you."), hint))

    async def _suggest(self, exchange: Exchange, text: str) -> Line:
        await exchange.write_utterance()
        proposals = await self.facts.suggest([text], exchange.asker)
        reply = say("That has been proposed before, or too many facts are waiting. Ask an adult.")
        if proposals:
            reply = say("An adult has to agree to that, so I have proposed it.")
        return await exchange.tell(reply, proposals=[proposal.id for proposal in proposals])

    async def _ask_which_to_drop(self, exchange: Exchange, text: str, why: Message) -> Line:
        facts = self.facts.seen_by(exchange.asker.person)
        question = lines(sentences(why, say("Which should I drop for it?")), _numbered(facts))
        answers = [say("Drop {number}", number=place + 1) for place in range(len(facts))]
        asked = WhichFactToDrop(text, tuple(fact.id for fact in facts))
        return await exchange.ask(question, [*answers, NEVER_MIND], asked)


def facts_meant(words: str, facts: Sequence[Fact], waiting: WhichFactToDrop | None) -> list[Fact]:
    """By its number in the list that was read out, by its whole text, or by some of its words."""
    if waiting and words.isdecimal():
        number = int(words[:3])
        return [fact for fact in facts if fact.id in waiting.facts[number - 1 : number]]
    if exact := [fact for fact in facts if folded(fact.text) == folded(words.strip(QUOTES))]:
        return exact
    wanted = set(words_of(words)) - {"the", "our", "my"}
    return [fact for fact in facts if wanted and wanted <= set(words_of(fact.text))]


async def _commit(exchange: Exchange, edit: Edit) -> Line:
    reply = await exchange.commit(edit)
    exchange.close_question()  # A fact is no schedule, for "it" to mean.
    return reply


def _numbered(facts: Sequence[Fact]) -> Message:
    numbered = enumerate(facts, 1)
    return lines(*(verbatim(f"{number}. {fact.text}") for number, fact in numbered))
