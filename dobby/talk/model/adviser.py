"""A message that the phrase path could not read, put to the house's model."""

import asyncio
import re
from dataclasses import replace

from dobby.house.reach import VOICE
from dobby.house.sections import Preset
from dobby.proposals.facts import Memory
from dobby.readings.latest import View
from dobby.record import lines
from dobby.record.entries import Line
from dobby.talk.exchange import NOTHING_CHANGED, Exchange
from dobby.talk.model import english, handles, prompt, standing
from dobby.talk.model.briefs import PROPOSING
from dobby.talk.model.heeding import Heeder
from dobby.talk.model.leash import Leash, Stopped
from dobby.talk.model.open_turns import OpenTurn, OpenTurns, marked_for_the_model
from dobby.talk.model.outreach import Outing, Outreach, boundary
from dobby.talk.model.questions import Asks, what_it_asks
from dobby.talk.model.quoting import Topic, quotable_lines
from dobby.talk.model.runs import Purpose, Status
from dobby.talk.model.turn import Said, Turn
from dobby.talk.phrases.meanings import (
    Declined,
    Later,
    Manage,
    Watching,
    Wondered,
    devices_in,
)
from dobby.talk.registers import Registers
from dobby.talk.tools import roster
from dobby.talk.tools.library import Library
from dobby.thread import ai_words
from dobby.values.requests import Asker, Channel

_WINDOW = 12
_REFERS_BACK = re.compile(r"(?i)\b(it|its|that|them|they|those|again|same|too)\b")


class Adviser:
    def __init__(
        self,
        leash: Leash,
        library: Library,
        registers: Registers,
        heeder: Heeder,
        memory: Memory,
        outreach: Outreach,
        open_turns: OpenTurns,
    ) -> None:
        self._open_turns = open_turns
        self.outreach = outreach
        self.leash = leash
        self._library = library
        self._registers = registers
        self._readings = registers.book.readings
        self._heeder = heeder
        self._memory = memory

    async def turn_for(
        self,
        asker: Asker,
        message: Line,
        room: str | None = None,
        *,
        may_write: bool,
        is_a_question: bool = False,
        outing: Outing | None = None,
        topic: Topic | None = None,
    ) -> Turn:
        """All that the model is sent at first."""
        view, outing = self._readings.view(asker.person), outing or Outing({})
        tone = view.house.model.personality if view.house.model else None
        allowed = self.outreach.hands.open_to(asker)
        if outing.on_the_web:
            allowed, tone = outing.servers, None
        outside = boundary(allowed, outing.tools) if view.house.outside else []
        system = prompt.rules(view, tone, may_act=may_write, outside=outside)
        if outing.on_the_web:
            today = f"Today is {view.locale.day(message.at)}."
            asked = prompt.bare(system, today, *outing.recalled, f"They say: {message.text}")
        else:
            facts = [it.told for it in self._memory.seen_by(view.person)]
            earlier = await self._earlier(view, message, topic or Topic())
            asked = prompt.asking(view, earlier, message, room, system, facts, outing.recalled)
            outing.knows_secrets = True
        if outing.earlier:
            asked = replace(
                asked,
                devices=(*asked.devices, *outing.earlier.devices),
                private=asked.private or outing.earlier.private,
            )
        tools = (
            handles.reading(self._library, view)
            | ({} if is_a_question else handles.writing(view, offered=may_write))
            | standing.handles(self._registers, view, may_act=may_write)
        )
        if asker.person == VOICE:  # A watch is agreed to by whoever asked for it.
            del tools["watch_propose"]
        if view.house.researchers(asker.people):
            tools["brief_propose"] = PROPOSING
        turn = Turn(
            asked, tools, circle=view.house.circle(outing.servers) if outing.servers else None
        )
        self.outreach.equip(turn, asker, outing, may_write=may_write)
        return turn

    async def _earlier(self, view: View, message: Line, topic: Topic) -> list[Line]:
        queries = self._registers.book.record.queries
        recent = await lines.before(queries, view.reader, None, _WINDOW)
        others = (it for it in recent if it.key != message.key)
        return quotable_lines(others, view, self._readings.public_reader, topic)

    async def consult(
        self, exchange: Exchange, outing: Outing
    ) -> Line | Later | Watching | Manage | Declined:
        """The reply, or what is to be put to the person by the same code as a phrase would be."""
        means, view, asked = exchange.means, exchange.view, exchange.setting.asked
        text, called_off = exchange.message.text, means.contexts.called_off[exchange.asker]
        await asyncio.to_thread(english.everyday_words)  # Its first reading would stall the loop.
        is_a_question = what_it_asks(text, view) is Asks.TO_KNOW
        if isinstance(asked, Wondered) and not is_a_question:
            text = f"{asked.message}, {text}"
            is_a_question = what_it_asks(asked.message, view) is Asks.TO_KNOW
        may_write = self._heeder.preset(exchange) is not Preset.ADVISE and not is_a_question
        secret = tuple(
            key for key in roster.likeliest(view, text)[:3] if view.house.devices[key].visible_to
        )
        exchange.via, exchange.message = Channel.MODEL, marked_for_the_model(exchange.message)
        if outing.servers:
            exchange.circle, exchange.is_outward = view.house.circle(outing.servers), True
        await exchange.write(secret)
        means.contexts.hold(exchange.asker)
        is_private = bool(secret or exchange.private or exchange.circle is not None)
        open_turn = OpenTurn(exchange.asker, exchange.message, is_private)
        with self._open_turns.showing(open_turn):
            await self.outreach.gather(outing)
            turn = await self.turn_for(
                exchange.asker,
                exchange.message,
                exchange.setting.room,
                may_write=may_write,
                is_a_question=is_a_question,
                outing=outing,
                topic=_topic_of(text, exchange),
            )
            result = open_turn.stopped or await self._run(open_turn, turn)
        exchange.postscript = " ".join(dict.fromkeys(outing.troubles))
        exchange.is_outward |= any(it.quotes_outside for it in turn.read)
        heard = "(You asked for a change.)" if isinstance(result, list) else "(You gave none.)"
        heard = result.text if isinstance(result, Said) else heard
        self.outreach.remember(exchange.asker, outing, turn, exchange.message.text, heard)
        if means.contexts.called_off[exchange.asker] != called_off:
            result = "You called that off."
        result = open_turn.stopped or result  # It may have been stopped just as the model ended.
        if isinstance(result, list):
            return await self._heeder.heed(result, text, exchange, turn, outing)
        if isinstance(result, str):
            said = f"{result} {NOTHING_CHANGED}"
            return await exchange.tell(said, turn.devices, private=turn.private)
        return await _pass_on(result, text, exchange, turn)

    async def _run(self, open_turn: OpenTurn, turn: Turn) -> Said | list[object] | str:
        """What the model said or wanted, or else Dobby's own sentence on why there is neither."""
        leash, asker = self.leash, open_turn.asker
        try:
            run = leash.begin(Purpose.TURN, asker, open_turn.message.text, turn, open_turn.id)
        except Stopped:
            return leash.off or leash.news_of_a_cap(asker) or "I didn't understand that."
        run, result = await leash.finish(run, turn)
        if result is not None:
            return result
        may_be_capped = run.status is Status.STOPPED and not (leash.off or open_turn.stopped)
        return (leash.news_of_a_cap(asker) if may_be_capped else "") or run.why


def _topic_of(text: str, exchange: Exchange) -> Topic:
    setting = exchange.setting
    recent = devices_in(setting.recent) if _REFERS_BACK.search(text) else ()
    named = roster.likeliest(exchange.view, text)[: roster.MOST]
    return Topic({*named, *recent, *devices_in(setting.asked)}, isinstance(setting.asked, Wondered))


async def _pass_on(said: Said, request: str, exchange: Exchange, turn: Turn) -> Line:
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
        asked = Wondered(request[-1000:])
        exchange.means.contexts.hold(exchange.asker, asked=asked, line=reply.key)
    return reply
