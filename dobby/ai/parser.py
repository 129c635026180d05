"""A message that the phrase path could not read, put to the house's model."""

import asyncio
import re
from dataclasses import replace

from dobby.ai import device_tools, english, prompt, standing_tools
from dobby.ai.briefs import PROPOSING
from dobby.ai.gateway import ModelGateway, Stopped
from dobby.ai.open_turns import OpenTurn, OpenTurns, marked_for_the_model
from dobby.ai.questions import UtteranceKind, what_it_asks
from dobby.ai.quoting import Topic, quotable_lines
from dobby.ai.runs import Purpose, Status
from dobby.ai.tool_selection import ToolSelector, ToolSession, boundary
from dobby.ai.turn import ModelProse, Turn
from dobby.conversation.exchange import NOTHING_CHANGED, Exchange
from dobby.conversation.policy import Heeder
from dobby.house.sections import Preset
from dobby.house.voice_and_tools import VOICE
from dobby.proposals.facts import Facts
from dobby.readings.latest import View
from dobby.record import lines
from dobby.record.entries import Line
from dobby.services.lookups import Lookups
from dobby.services.standing import StandingItems
from dobby.thread import ai_words
from dobby.understanding import device_search
from dobby.understanding.intents import (
    FixedReply,
    ManageStanding,
    ModelQuestion,
    RunLater,
    StartWatch,
    devices_in,
)
from dobby.values.requests import Asker, Channel

_WINDOW = 12
_REFERS_BACK = re.compile(r"(?i)\b(it|its|that|them|they|those|again|same|too)\b")


class ModelParser:
    def __init__(
        self,
        gateway: ModelGateway,
        lookups: Lookups,
        standing: StandingItems,
        heeder: Heeder,
        facts: Facts,
        tool_selector: ToolSelector,
        open_turns: OpenTurns,
    ) -> None:
        self._open_turns = open_turns
        self.tool_selector = tool_selector
        self.gateway = gateway
        self._lookups = lookups
        self._standing = standing
        self._readings = standing.schedules.readings
        self._heeder = heeder
        self._facts = facts

    async def turn_for(
        self,
        asker: Asker,
        message: Line,
        room: str | None = None,
        *,
        may_write: bool,
        is_a_question: bool = False,
        tool_session: ToolSession | None = None,
        topic: Topic | None = None,
    ) -> Turn:
        """All that the model is sent at first."""
        view, tool_session = self._readings.view(asker.person), tool_session or ToolSession({})
        tone = view.house.model.personality if view.house.model else None
        allowed = self.tool_selector.tool_clients.open_to(asker)
        if tool_session.on_the_web:
            allowed, tone = tool_session.servers, None
        outside = boundary(allowed, tool_session.tools) if view.house.outside else []
        system = prompt.rules(view, tone, may_act=may_write, outside=outside)
        if tool_session.on_the_web:
            today = f"Today is {view.locale.day(message.at)}."
            asked = prompt.bare(system, today, *tool_session.recalled, f"They say: {message.text}")
        else:
            facts = [it.told for it in self._facts.seen_by(view.person)]
            earlier = await self._earlier(view, message, topic or Topic())
            asked = prompt.asking(
                view, earlier, message, room, system, facts, tool_session.recalled
            )
            tool_session.knows_secrets = True
        if tool_session.earlier:
            asked = replace(
                asked,
                devices=(*asked.devices, *tool_session.earlier.devices),
                private=asked.private or tool_session.earlier.private,
            )
        tools = (
            device_tools.reading(self._lookups, view)
            | ({} if is_a_question else device_tools.writing(view, offered=may_write))
            | standing_tools.handles(self._standing, view, may_act=may_write)
        )
        if asker.person == VOICE:  # A watch is agreed to by whoever asked for it.
            del tools["watch_propose"]
        if view.house.researchers(asker.people):
            tools["brief_propose"] = PROPOSING
        turn = Turn(
            asked,
            tools,
            circle=view.house.circle(tool_session.servers) if tool_session.servers else None,
        )
        self.tool_selector.equip(turn, asker, tool_session, may_write=may_write)
        return turn

    async def _earlier(self, view: View, message: Line, topic: Topic) -> list[Line]:
        queries = self._standing.schedules.record.queries
        recent = await lines.before(queries, view.reader, None, _WINDOW)
        others = (it for it in recent if it.key != message.key)
        return quotable_lines(others, view, self._readings.public_reader, topic)

    async def consult(
        self, exchange: Exchange, tool_session: ToolSession
    ) -> Line | RunLater | StartWatch | ManageStanding | FixedReply:
        """The reply, or what is to be put to the person by the same code as a phrase would be."""
        means, view, asked = exchange.means, exchange.view, exchange.context.asked
        text, called_off = exchange.message.text, means.contexts.called_off[exchange.asker]
        await asyncio.to_thread(english.everyday_words)  # Its first reading would stall the loop.
        is_a_question = what_it_asks(text, view) is UtteranceKind.TO_KNOW
        if isinstance(asked, ModelQuestion) and not is_a_question:
            text = f"{asked.message}, {text}"
            is_a_question = what_it_asks(asked.message, view) is UtteranceKind.TO_KNOW
        may_write = self._heeder.preset(exchange) is not Preset.ADVISE and not is_a_question
        secret = tuple(
            key
            for key in device_search.likeliest(view, text)[:3]
            if view.house.devices[key].visible_to
        )
        exchange.via, exchange.message = Channel.MODEL, marked_for_the_model(exchange.message)
        if tool_session.servers:
            exchange.circle, exchange.is_outward = view.house.circle(tool_session.servers), True
        await exchange.write(secret)
        means.contexts.hold(exchange.asker)
        is_private = bool(secret or exchange.private or exchange.circle is not None)
        open_turn = OpenTurn(exchange.asker, exchange.message, is_private)
        with self._open_turns.showing(open_turn):
            await self.tool_selector.gather(tool_session)
            turn = await self.turn_for(
                exchange.asker,
                exchange.message,
                exchange.context.room,
                may_write=may_write,
                is_a_question=is_a_question,
                tool_session=tool_session,
                topic=_topic_of(text, exchange),
            )
            result = open_turn.stopped or await self._run(open_turn, turn)
        exchange.postscript = " ".join(dict.fromkeys(tool_session.troubles))
        exchange.is_outward |= any(it.quotes_outside for it in turn.read)
        heard = "(You asked for a change.)" if isinstance(result, list) else "(You gave none.)"
        heard = result.text if isinstance(result, ModelProse) else heard
        self.tool_selector.remember(
            exchange.asker, tool_session, turn, exchange.message.text, heard
        )
        if means.contexts.called_off[exchange.asker] != called_off:
            result = "You called that off."
        result = open_turn.stopped or result  # It may have been stopped just as the model ended.
        if isinstance(result, list):
            return await self._heeder.heed(result, text, exchange, turn, tool_session)
        if isinstance(result, str):
            said = f"{result} {NOTHING_CHANGED}"
            return await exchange.tell(said, turn.devices, private=turn.private)
        return await _pass_on(result, text, exchange, turn)

    async def _run(self, open_turn: OpenTurn, turn: Turn) -> ModelProse | list[object] | str:
        """What the model said or wanted, or else Dobby's own sentence on why there is neither."""
        gateway, asker = self.gateway, open_turn.asker
        try:
            run = gateway.begin(Purpose.TURN, asker, open_turn.message.text, turn, open_turn.id)
        except Stopped:
            return gateway.off or gateway.news_of_a_cap(asker) or "I didn't understand that."
        run, result = await gateway.finish(run, turn)
        if result is not None:
            return result
        may_be_capped = run.status is Status.STOPPED and not (gateway.off or open_turn.stopped)
        return (gateway.news_of_a_cap(asker) if may_be_capped else "") or run.why


def _topic_of(text: str, exchange: Exchange) -> Topic:
    context = exchange.context
    recent = devices_in(context.recent) if _REFERS_BACK.search(text) else ()
    named = device_search.likeliest(exchange.view, text)[: device_search.MOST]
    return Topic(
        {*named, *recent, *devices_in(context.asked)}, isinstance(context.asked, ModelQuestion)
    )


async def _pass_on(said: ModelProse, request: str, exchange: Exchange, turn: Turn) -> Line:
    """Whatever the model claims, no command came of it. It may speak of anything that it saw."""
    words = said.text.removesuffix(NOTHING_CHANGED).strip() or said.text  # Copied from the thread.
    quoted = ai_words.quote(
        ai_words.ASKS if said.is_a_question else ai_words.SAYS, words, NOTHING_CHANGED
    )
    buttons = {"answers": ["Never mind"]} if said.is_a_question else {}
    reply = await exchange.tell(
        quoted.text, turn.devices, private=turn.private, **quoted.detail, **buttons
    )
    if said.is_a_question:
        asked = ModelQuestion(request[-1000:])
        exchange.means.contexts.hold(exchange.asker, asked=asked, line=reply.key)
    return reply
