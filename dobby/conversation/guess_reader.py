"""Guessing at an utterance that neither the grammar nor the phrasebook could read whole."""

import asyncio
import logging
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from dobby.conversation.effects import effect_of, only_reads
from dobby.conversation.exchange import Exchange
from dobby.conversation.offers import Offers
from dobby.conversation.policy import Understood, understood_as
from dobby.understanding.frames import FrameKind, Interpretation, Source
from dobby.understanding.guesses import CLOSE, CONFIDENT, Candidate, Guesser
from dobby.understanding.intents import (
    AskKitchenTimers,
    ChangeKitchenTimers,
    Confirm,
    FixedReply,
    Guess,
    Inquiry,
    ManageStanding,
    ModelQuestion,
    NotUnderstood,
    RunLater,
    StartWatch,
    devices_in,
)
from dobby.understanding.interpreter import Interpreter
from dobby.values.decisions import UNSEEN, Refusal
from dobby.wording import NOTHING, say, sentences

log = logging.getLogger(__name__)

_EASILY_MISREAD = (FrameKind.WATCH, FrameKind.AUTOMATION, FrameKind.MANAGE, FrameKind.QUESTION)
_ABOUT_LATER = (RunLater, StartWatch, ManageStanding, AskKitchenTimers, ChangeKitchenTimers)


@dataclass(frozen=True, kw_only=True)
class GuessReader:
    """Asks the guesser, and turns its candidates or the grammar's near miss into a question."""

    guesser: Guesser
    offers: Offers
    _one_at_a_time: asyncio.Lock = field(default_factory=asyncio.Lock)

    def as_read(self, exchange: Exchange, found: Interpretation) -> Understood:
        """The grammar's reading. A near miss, or a change with words unread, becomes a guess."""
        understood, intent = understood_as(found, exchange.text), found.intent
        if isinstance(intent, Confirm) and intent.is_a_guess:
            meaning, question = replace(found, intent=intent.intent), intent.question
            if found.frame.kind is FrameKind.UNREAD and found.parts:
                meaning = Interpretation(intent.intent, found.parts[0], found.parts[1:])
        elif understood.is_partial and effect_of(intent):
            meaning, question = found, NOTHING
        else:
            return understood
        offer = self.offers.of([meaning], exchange, question)
        return replace(understood, intents=(_as_an_intent(offer, meaning) or NotUnderstood(),))

    def put(self, exchange: Exchange, meaning: Interpretation, *, is_for_once: bool) -> Understood:
        """One meaning as a question, or else why it is not offered."""
        intent = _as_an_intent(self.offers.of([meaning], exchange), meaning)
        if isinstance(intent, Guess):
            intent = replace(intent, is_for_once=is_for_once)
        return Understood((intent or NotUnderstood(),), Source.ENCODER, exchange.text)

    async def candidates(
        self, exchange: Exchange, found: Interpretation, interpreter: Interpreter
    ) -> Sequence[Candidate]:
        """None unless the sentence was missed, and is not plainly meant for the model."""
        miss, context = found.intent, exchange.context
        is_missed = isinstance(miss, NotUnderstood) and not (miss.instead or miss.too_long)
        if not (is_missed or _may_be_misread(found)):
            return ()
        is_for_a_tool = context.names_a_tool or exchange.tool_session.earlier
        if is_for_a_tool or isinstance(context.asked, ModelQuestion):
            return ()
        house = interpreter.surroundings()
        listed = house.listed()  # Only the event loop may read the live schedules and watches.
        house, afresh = replace(house, listed=lambda: listed), replace(context, asked=None)
        open_before = exchange.dialogue.asked
        try:
            async with self._one_at_a_time:
                candidates = await asyncio.to_thread(self.guesser, exchange.text, house, afresh)
        except Exception:
            log.exception("The guesser failed, so the sentence is answered without a guess")
            return ()
        if not is_missed:
            candidates = [it for it in candidates if isinstance(it.meaning.intent, _ABOUT_LATER)]
        exchange.explanation.guessed(candidates)
        if (open_now := exchange.dialogue.asked) and open_now is not open_before:
            return candidates if isinstance(open_now, Guess) else ()  # A yes may be on its way.
        may_be_an_answer = context.asked and not isinstance(context.asked, Guess)
        return () if may_be_an_answer and not is_confident(candidates) else candidates

    def read(self, exchange: Exchange, candidates: Sequence[Candidate]) -> Understood | None:
        """A question to put, or an intent that only reads. None if neither comes of them."""
        if not candidates:
            return None
        best = candidates[0].meaning
        if only_reads(best.intent):
            if not all(key in exchange.view.house.devices for key in devices_in(best.intent)):
                return None
            if isinstance(best.intent, Inquiry):
                exchange.subject = devices_in(best.intent)
            return Understood((best.intent,), Source.ENCODER, exchange.text)
        least = candidates[0].confidence - CLOSE
        offer = self.offers.of(
            [it.meaning for it in candidates if it.confidence >= least], exchange
        )
        intent = _as_an_intent(offer, best)
        return Understood((intent,), Source.ENCODER, exchange.text) if intent else None


def _may_be_misread(found: Interpretation) -> bool:
    """Whether the grammar said "I can't" to what may be a schedule or a watch in other words."""
    is_declined = isinstance(found.intent, FixedReply | NotUnderstood)
    return is_declined and found.frame.kind in _EASILY_MISREAD


def is_confident(candidates: Sequence[Candidate]) -> bool:
    return bool(candidates) and candidates[0].confidence >= CONFIDENT


def _as_an_intent(
    offer: Guess | Refusal | None, meaning: Interpretation
) -> Guess | FixedReply | None:
    if not isinstance(offer, Refusal):
        return offer
    if offer.rule == UNSEEN:
        return None
    text = sentences(say("I'm not sure that I followed, and I did nothing."), offer.reason)
    # A reason may name a scene's device or a schedule that others cannot see.
    return FixedReply(text, devices_in(meaning.intent), private=True)
