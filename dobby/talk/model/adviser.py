"""A message that the phrase path could not read, put to the house's model."""

from dataclasses import replace

from dobby.house.reach import VOICE
from dobby.house.sections import Preset
from dobby.proposals.facts import Memory
from dobby.readings.latest import View
from dobby.record import lines
from dobby.record.entries import Line
from dobby.talk.exchange import NOTHING_CHANGED, Exchange
from dobby.talk.model import handles, prompt, standing
from dobby.talk.model.briefs import PROPOSING
from dobby.talk.model.heeding import Heeder
from dobby.talk.model.leash import Leash, Stopped
from dobby.talk.model.outreach import Outing, Outreach, boundary
from dobby.talk.model.runs import Purpose, Status
from dobby.talk.model.turn import Said, Turn
from dobby.talk.phrases.glances import is_a_state_question
from dobby.talk.phrases.meanings import (
    Declined,
    Later,
    Manage,
    Watching,
    Wondered,
)
from dobby.talk.phrases.words import Sentence
from dobby.talk.registers import Registers
from dobby.talk.tools import roster
from dobby.talk.tools.library import Library, is_from_outside
from dobby.values.requests import Asker, Channel

_WINDOW = 12


class Adviser:
    def __init__(
        self,
        leash: Leash,
        library: Library,
        registers: Registers,
        heeder: Heeder,
        memory: Memory,
        outreach: Outreach,
    ) -> None:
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
            earlier = await self._earlier(view, message)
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

    async def _earlier(self, view: View, message: Line) -> list[Line]:
        """Without what outside servers said, which would bring their words into every turn."""
        queries = self._registers.book.record.queries
        return [
            it
            for it in await lines.before(queries, view.reader, None, _WINDOW)
            if it.audience is None or it.author == view.person
            if it.key != message.key and not is_from_outside(it)
        ]

    async def consult(
        self, exchange: Exchange, outing: Outing
    ) -> Line | Later | Watching | Manage | Declined:
        """The reply, or what is to be put to the person by the same code as a phrase would be."""
        means, view, asked = exchange.means, exchange.view, exchange.setting.asked
        text, called_off = exchange.message.text, means.contexts.called_off[exchange.asker]
        is_a_question = is_a_state_question(Sentence.of(text))
        if isinstance(asked, Wondered) and not is_a_question:
            text = f"{asked.message}, {text}"
            is_a_question = is_a_state_question(Sentence.of(asked.message))
        may_write = self._heeder.preset(exchange) is not Preset.ADVISE and not is_a_question
        secret = (
            key for key in roster.likeliest(view, text)[:3] if view.house.devices[key].visible_to
        )
        exchange.via = Channel.MODEL
        if outing.servers:
            exchange.circle, exchange.is_outward = view.house.circle(outing.servers), True
        await exchange.write(tuple(secret))
        means.contexts.hold(exchange.asker)
        await self.outreach.gather(outing)
        turn = await self.turn_for(
            exchange.asker,
            exchange.message,
            exchange.setting.room,
            may_write=may_write,
            is_a_question=is_a_question,
            outing=outing,
        )
        result = await self._run(exchange, turn)
        exchange.postscript = " ".join(dict.fromkeys(outing.troubles))
        exchange.is_outward |= any(it.quotes_outside for it in turn.read)
        heard = result.text if isinstance(result, Said) else "(You asked for a change.)"
        self.outreach.remember(exchange.asker, outing, turn, exchange.message.text, heard)
        if means.contexts.called_off[exchange.asker] != called_off:
            result = Said("You called that off.")
        if not isinstance(result, Said):
            return await self._heeder.heed(result, text, exchange, turn, outing)
        # Whatever it claims, no command came of it. And it may speak of anything that it saw.
        said = (
            result.text
            if is_a_question
            else f"{result.text.removesuffix(NOTHING_CHANGED).strip()} {NOTHING_CHANGED}".lstrip()
        )
        asks = {"answers": ["Never mind"]} if result.is_a_question else {}
        reply = await exchange.tell(said, turn.devices, private=turn.private, **asks)
        if result.is_a_question:
            means.contexts.hold(exchange.asker, asked=Wondered(text[-1000:]), line=reply.key)
        return reply

    async def _run(self, exchange: Exchange, turn: Turn) -> Said | list[object]:
        leash, asker = self.leash, exchange.asker
        try:
            run = leash.begin(Purpose.TURN, asker, exchange.message.text, turn)
        except Stopped:
            return Said(leash.off or leash.news_of_a_cap(asker) or "I didn't understand that.")
        run, result = await leash.finish(run, turn)
        is_capped = run.status is Status.STOPPED and not leash.off
        return Said(leash.news_of_a_cap(asker) or run.why) if is_capped else result
