"""One message's way: parse and resolve, apply the policy, call a service, and reply."""

from contextlib import nullcontext
from dataclasses import dataclass, field, replace
from typing import assert_never
from uuid import UUID

from dobby.ai.open_turns import OpenTurns
from dobby.conversation import guess_answers, misses
from dobby.conversation.exchange import Exchange, Exchanges
from dobby.conversation.explanation import Explanation
from dobby.conversation.grammar_reader import GrammarReader
from dobby.conversation.guess_amendments import amendment, with_more
from dobby.conversation.guess_reader import GuessReader, is_confident
from dobby.conversation.handlers.dispatch import Handlers
from dobby.conversation.model_reader import ModelReader
from dobby.conversation.policy import (
    Act,
    ActInPart,
    ActOnTrust,
    Ask,
    Decision,
    Policy,
    Propose,
    Refuse,
    Understood,
)
from dobby.house import rights
from dobby.record.entries import Line
from dobby.record.writer import Repeat
from dobby.services.phrasebook.teaching import is_a_miss
from dobby.thread.wording import NOTHING_CHANGED
from dobby.understanding.english.time_words import NoSuchDate
from dobby.understanding.frames import Interpretation, Source
from dobby.understanding.intents import FixedReply, Guess, NotUnderstood, RunLater
from dobby.values.failures import Failure
from dobby.values.requests import Asker
from dobby.values.tasks import Once
from dobby.wording import say, sentences

_CALLED_OFF = sentences(say("You called that off."), NOTHING_CHANGED)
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
        button: int | None = None,
    ) -> Line:
        """Return the reply. Text that is sent again under the same `key` gets the first reply.

        With `answering`, the text counts only as the answer to the question in that line. With
        `button` too, the answer is the one at that place among the line's buttons.
        """
        exchange = self.exchanges.begin(asker, text, room, key, explanation)
        return await self._under_way.do(
            exchange.key, lambda: self._reply_once(exchange, answering, button)
        )

    async def _reply_once(
        self, exchange: Exchange, answering: UUID | None, button: int | None
    ) -> Line:
        if answering and button is not None and exchange.dialogue.put == answering:
            await exchange.press(answering, button)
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
        found, asked = self.grammar.read(exchange), exchange.context.asked
        if isinstance(asked, Guess):
            return await self._after_a_guess(exchange, asked, found)
        is_an_answer = asked and guess_answers.is_an_answer(found)
        with self.exchanges.dialogues.answering(exchange.asker) if is_an_answer else nullcontext():
            return await self._decide(exchange, await self._understand(exchange, found))

    async def _after_a_guess(self, exchange: Exchange, guess: Guess, found: Interpretation) -> Line:
        with self.exchanges.dialogues.answering(exchange.asker):
            reply = await self._answer(exchange, guess, found)
        # Only once replied to: a sentence that is merely sent again must leave its guess open.
        if exchange.dialogue.asked is guess:
            exchange.close_question()
        return reply

    async def _answer(self, exchange: Exchange, guess: Guess, found: Interpretation) -> Line:
        if choice := guess_answers.accepted(guess, found):
            return await self._accept(exchange, guess, choice)
        if commands := with_more(guess, exchange.text, found):
            return await self._decide(exchange, Understood((commands,), Source.GRAMMAR, ""))
        interpreter = self.grammar.interpreter(exchange.view)
        amended = amendment(guess, exchange.text, found, interpreter, exchange.context.room)
        if amended and amended.is_accepted:
            return await self._accept(exchange, guess, amended.meaning)
        if amended:
            exchange.return_to(guess.sentence)
            is_for_once = guess.is_for_once or isinstance(amended.meaning.intent, RunLater)
            put = self.guesses.put(exchange, amended.meaning, is_for_once=is_for_once)
            return await self._decide(exchange, put)
        retried = await self._retry(exchange, guess) if guess_answers.is_declined(found) else None
        understood = retried or await self._understand(exchange, found)
        again = guess_answers.asked_again(guess, understood)
        return await self._decide(exchange, again or understood)

    async def _understand(self, exchange: Exchange, found: Interpretation) -> Understood:
        """A confident guess comes before the model, and any other only in its absence.

        Neither keeps somebody in an emergency from hearing that Dobby cannot call for help.
        """
        if is_a_miss(found) and misses.is_an_emergency(exchange.text):
            return Understood((NotUnderstood(),), Source.GRAMMAR, exchange.text)
        understood = self.guesses.as_read(exchange, found)
        interpreter = self.grammar.interpreter(exchange.view)
        times_called_off = exchange.dialogue.times_called_off
        candidates = await self.guesses.candidates(exchange, found, interpreter)
        if exchange.dialogue.times_called_off != times_called_off:  # The first guess is slow.
            return replace(understood, intents=(FixedReply(_CALLED_OFF),))
        if is_confident(candidates) and (guess := self.guesses.read(exchange, candidates)):
            return misses.admitting_doubt(guess, found.intent)
        if self.model.is_needed(exchange, understood):
            return await self.model.read(exchange)
        guess = self.guesses.read(exchange, candidates)
        return misses.admitting_doubt(guess, found.intent) if guess else understood

    async def _accept(self, exchange: Exchange, guess: Guess, choice: Interpretation) -> Line:
        """The choice counts as if it had been asked for outright, and no more."""
        exchange.return_to(guess.sentence)
        intent = guess_answers.agreed(choice.intent)
        understood = Understood((intent,), Source.GRAMMAR, guess.sentence)
        if not (
            rights.may_agree(exchange.asker) and guess_answers.is_worth_learning(guess, choice)
        ):
            return await self._decide(exchange, understood)
        interpreter = self.grammar.interpreter(exchange.view)
        async with self.grammar.phrasebook.learning(exchange, guess.sentence, choice, interpreter):
            return await self._decide(exchange, understood)

    async def _retry(self, exchange: Exchange, guess: Guess) -> Understood | None:
        """The model's reading of a sentence whose guess was declined, if there is a model."""
        if not self.model.is_needed(exchange, Understood((NotUnderstood(),), Source.GRAMMAR, "")):
            return None
        exchange.return_to(guess.sentence)
        understood = await self.model.read(exchange)
        return guess_answers.unless_declined(understood, guess, exchange.view.house)

    async def _decide(self, exchange: Exchange, understood: Understood) -> Line:
        decision = self.policy.decide(understood, exchange.asker, exchange.context)
        exchange.explanation.decided(decision)
        turns = self.open_turns.asked_by(exchange.asker) if understood.interrupts else []
        with self.open_turns.stopping(exchange.asker, turns) if turns else nullcontext():
            return await self._carry_out(exchange, decision)

    async def _carry_out(self, exchange: Exchange, decision: Decision) -> Line:
        match decision:
            case Act(intent):
                return await self.handlers.handle(exchange, intent)
            case ActInPart(intent, listed):
                await self.handlers.proposals.propose_the_rest(exchange, intent, listed)
                return await self.handlers.commands.run(exchange, intent, only=listed)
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
