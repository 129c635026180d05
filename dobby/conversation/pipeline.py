"""One message's way: parse and resolve, apply the policy, call a service, and reply."""

from contextlib import nullcontext
from dataclasses import dataclass, field
from typing import assert_never
from uuid import UUID

from dobby.ai.open_turns import OpenTurns
from dobby.conversation.exchange import Exchange, Exchanges
from dobby.conversation.explanation import Explanation
from dobby.conversation.grammar_reader import GrammarReader
from dobby.conversation.guess_reader import GuessReader
from dobby.conversation.handlers.dispatch import Handlers
from dobby.conversation.model_reader import ModelReader
from dobby.conversation.policy import Act, ActOnTrust, Ask, Decision, Policy, Propose, Refuse
from dobby.record.entries import Line
from dobby.record.writer import Repeat
from dobby.thread.wording import NOTHING_CHANGED
from dobby.understanding.english.time_words import NoSuchDate
from dobby.values.failures import Failure
from dobby.values.requests import Asker
from dobby.values.tasks import Once
from dobby.wording import say, sentences

_CUT_OFF = say("I was cut off before I could answer that.")


@dataclass(frozen=True, kw_only=True)
class Pipeline:
    """Answers what somebody types or says."""

    exchanges: Exchanges
    grammar: GrammarReader
    guesses: GuessReader
    model: ModelReader
    policy: Policy
    handlers: Handlers
    open_turns: OpenTurns
    _under_way: Once[Line] = field(default_factory=Once)

    async def hear(
        self,
        asker: Asker,
        text: str,
        room: str | None = None,
        key: str | None = None,
        answering: UUID | None = None,
        explanation: Explanation | None = None,
    ) -> Line:
        """Return the reply. Text that is sent again under the same `key` gets the first reply.

        With `answering`, the text counts only as the answer to the question in that line.
        """
        exchange = self.exchanges.begin(asker, text, room, key, explanation)
        return await self._under_way.do(exchange.key, lambda: self._reply_once(exchange, answering))

    async def _reply_once(self, exchange: Exchange, answering: UUID | None) -> Line:
        if answering and not exchange.claim_question(answering):
            if reply := await exchange.earlier_reply():
                return reply
            raise Failure(say("That question is no longer open, so this did nothing."))
        try:
            return await self._reply(exchange)
        except NoSuchDate as impossible:
            exchange.close_question()
            return await exchange.tell(sentences(impossible.message, say("I did nothing.")))
        except Repeat:
            reply = await exchange.earlier_reply()
            return reply or await exchange.tell(sentences(_CUT_OFF, NOTHING_CHANGED))

    async def _reply(self, exchange: Exchange) -> Line:
        understood = self.grammar.read(exchange)
        if self.model.is_needed(exchange, understood):
            understood = await self.model.read(exchange)
        decision = self.policy.decide(understood, exchange.asker, exchange.context)
        exchange.explanation.decided(decision)
        turns = self.open_turns.asked_by(exchange.asker) if understood.interrupts else []
        with self.open_turns.stopping(exchange.asker, turns) if turns else nullcontext():
            return await self._carry_out(exchange, decision)

    async def _carry_out(self, exchange: Exchange, decision: Decision) -> Line:
        match decision:
            case Act(intent):
                return await self.handlers.handle(exchange, intent)
            case ActOnTrust(calls):
                return await self.handlers.proposals.run_on_trust(exchange, calls)
            case Ask(question):
                return await self.handlers.ask_first(exchange, question)
            case Propose(intents):
                return await self.handlers.proposals.propose(exchange, intents)
            case Refuse(reason):
                exchange.close_question()
                return await exchange.tell(sentences(reason, NOTHING_CHANGED))
            case _:
                assert_never(decision)
