"""Reading an utterance with the language model, where the grammar could not."""

import asyncio
import re
from dataclasses import dataclass, replace

from dobby.ai import english
from dobby.ai.gateway import ModelGateway
from dobby.ai.open_turns import OpenTurn, OpenTurns, marked_for_the_model
from dobby.ai.parser import ModelParser
from dobby.ai.questions import UtteranceKind, what_it_asks
from dobby.ai.quoting import Topic
from dobby.ai.tool_selection import ToolSelector, ToolSession
from dobby.ai.turn import ModelProse, Turn
from dobby.conversation.exchange import Exchange
from dobby.conversation.policy import ONE_AT_A_TIME, Understood, preset_of
from dobby.house.sections import Preset
from dobby.readings.latest import Readings
from dobby.services.plans.steps import Secrecy
from dobby.thread.wording import NOTHING_CHANGED
from dobby.understanding import device_search
from dobby.understanding.english.words import words_of
from dobby.understanding.frames import Source
from dobby.understanding.intents import (
    CallTool,
    FixedReply,
    Intent,
    ModelQuestion,
    NotUnderstood,
    QuoteModel,
    RunCommands,
    RunLater,
    SearchThread,
    StartBrief,
    WhichDevice,
    devices_in,
)
from dobby.values.decisions import Refusal
from dobby.values.requests import Channel
from dobby.wording import say, sentences, verbatim

_PRONOUN = re.compile(r"(?i)\b(it|that|them)\b")
_REFERS_BACK = re.compile(r"(?i)\b(it|its|that|them|they|those|again|same|too)\b")


@dataclass(frozen=True, kw_only=True)
class ModelReader:
    """Gives the model one turn, and notes on the exchange what that turn has seen."""

    parser: ModelParser
    gateway: ModelGateway
    tool_selector: ToolSelector
    open_turns: OpenTurns
    readings: Readings

    def is_needed(self, exchange: Exchange, understood: Understood) -> bool:
        """If it is needed and cannot be used, the reply gains a postscript that says why."""
        if self.readings.house.model is None or not _is_beyond_the_grammar(exchange, understood):
            return False
        exchange.postscript = self.gateway.off or self.gateway.news_of_a_cap(exchange.asker)
        return not (self.gateway.off or self.gateway.budget.reached(exchange.asker.people))

    async def read(self, exchange: Exchange) -> Understood:
        times_called_off, session = exchange.dialogue.times_called_off, exchange.tool_session
        await asyncio.to_thread(english.everyday_words)  # Its first reading would stall the loop.
        request, is_a_question = _whole_request(exchange)
        open_turn = await _written_for_the_model(exchange, request)
        with self.open_turns.showing(open_turn):
            turn = await self._prepare(exchange, request, is_a_question=is_a_question)
            result: ModelProse | list[Intent] | Refusal = (
                Refusal(open_turn.stopped)
                if open_turn.stopped
                else await self.parser.parse(open_turn, turn)
            )
        self._note_what_it_saw(exchange, turn, result)
        if open_turn.stopped:  # Perhaps just as the model ended.
            result = Refusal(open_turn.stopped)
        elif exchange.dialogue.times_called_off != times_called_off:
            result = Refusal(say("You called that off."))
        intents = _intents(result, request, turn, session)
        exchange.explanation.asked_the_model(intents)
        return Understood(
            intents,
            Source.MODEL,
            request,
            has_read_text=any(found.holds_text(exchange.view) for found in turn.read),
            has_outside_words=exchange.is_outward,
            are_routine_calls=all(
                isinstance(intent, CallTool) and session.is_routine(intent) for intent in intents
            ),
        )

    async def _prepare(self, exchange: Exchange, request: str, *, is_a_question: bool) -> Turn:
        is_advisory = preset_of(exchange.asker, self.readings.house) is Preset.ADVISE
        await self.tool_selector.gather(exchange.tool_session)
        return await self.parser.turn_for(
            exchange.asker,
            replace(exchange.utterance, text=verbatim(exchange.text)),
            exchange.context.room,
            may_write=not (is_advisory or is_a_question),
            is_a_question=is_a_question,
            tool_session=exchange.tool_session,
            topic=_topic_of(request, exchange),
        )

    def _note_what_it_saw(
        self, exchange: Exchange, turn: Turn, result: ModelProse | list[Intent] | Refusal
    ) -> None:
        """Whatever the model writes may repeat anything that it has seen."""
        session = exchange.tool_session
        exchange.postscript = sentences(*dict.fromkeys(session.troubles))
        exchange.is_outward |= any(found.quotes_outside for found in turn.read)
        exchange.secrecy = Secrecy.of(
            (*turn.devices, *exchange.private_devices),
            exchange.view,
            is_private=turn.private,
            servers=session.servers,
        )
        answer = "(You asked for a change.)" if isinstance(result, list) else "(You gave none.)"
        if isinstance(result, ModelProse):
            answer = result.text
        self.tool_selector.remember(exchange.asker, session, turn, exchange.text, answer)


def _is_beyond_the_grammar(exchange: Exchange, understood: Understood) -> bool:
    (intent,), session = understood.intents, exchange.tool_session
    if session.earlier and isinstance(intent, RunCommands | WhichDevice):
        # Straight after a note has been read, "make it 70" is not about the thermostat.
        names_a_device = device_search.likeliest(exchange.view, exchange.text)
        return bool(_PRONOUN.search(exchange.text)) and not names_a_device
    is_for_a_tool = session.is_named and isinstance(intent, SearchThread | FixedReply)
    return is_for_a_tool or isinstance(intent, NotUnderstood)


def _whole_request(exchange: Exchange) -> tuple[str, bool]:
    """The text, after the request that it completes if any, and whether that only asks."""
    asked, view = exchange.context.asked, exchange.view
    if what_it_asks(exchange.text, view) is UtteranceKind.TO_KNOW:
        return exchange.text, True
    if not isinstance(asked, ModelQuestion):
        return exchange.text, False
    is_a_question = what_it_asks(asked.message, view) is UtteranceKind.TO_KNOW
    return f"{asked.message}, {exchange.text}", is_a_question


async def _written_for_the_model(exchange: Exchange, request: str) -> OpenTurn:
    """Commit the utterance before the model is asked, with its readers already settled."""
    house, servers = exchange.view.house, exchange.tool_session.servers
    likeliest = device_search.likeliest(exchange.view, request)[:3]
    private = tuple(key for key in likeliest if house.devices[key].visible_to)
    exchange.via, exchange.utterance = Channel.MODEL, marked_for_the_model(exchange.utterance)
    if servers:
        exchange.audience, exchange.is_outward = house.users_of(servers), True
    await exchange.write_utterance(private)
    exchange.close_question()
    is_private = bool(private or exchange.private_devices or servers)
    return OpenTurn(exchange.asker, exchange.utterance, is_private)


def _topic_of(request: str, exchange: Exchange) -> Topic:
    context = exchange.context
    recent = devices_in(context.recent) if _REFERS_BACK.search(request) else ()
    named = device_search.likeliest(exchange.view, request)[: device_search.MOST]
    devices = {*named, *recent, *devices_in(context.asked)}
    return Topic(devices, isinstance(context.asked, ModelQuestion))


def _intents(
    result: ModelProse | list[Intent] | Refusal, request: str, turn: Turn, session: ToolSession
) -> tuple[Intent, ...]:
    if isinstance(result, Refusal):
        return (FixedReply(sentences(result.reason, NOTHING_CHANGED), turn.devices, turn.private),)
    if isinstance(result, ModelProse):
        about = request[-1000:] if result.is_a_question else None
        return (QuoteModel(result.text, about, turn.devices, turn.private),)
    if brief := next((intent for intent in result if isinstance(intent, StartBrief)), None):
        if len(result) > 1 or not all(server.web for server in session.servers.values()):
            return (FixedReply(sentences(ONE_AT_A_TIME, NOTHING_CHANGED)),)
        return (replace(brief, devices=turn.devices, private=turn.private),)
    return tuple(_without_a_made_up_name(intent, request) for intent in result)


def _without_a_made_up_name(intent: Intent, request: str) -> Intent:
    """A schedule's name stands in Dobby's lines from then on, so it is never the model's prose."""
    if isinstance(intent, RunLater) and intent.name:
        is_the_speakers = set(words_of(intent.name)) <= set(words_of(request))
        return intent if is_the_speakers else replace(intent, name=None)
    return intent
