"""The language model as a parser, for a sentence that the grammar could not read."""

from dataclasses import dataclass, replace

from dobby.ai import device_tools, message_tool, prompt, reminder_tools, standing_tools, timer_tools
from dobby.ai.briefs import BRIEF_TOOL
from dobby.ai.gateway import ModelGateway, Stopped
from dobby.ai.open_turns import OpenTurn
from dobby.ai.quoting import Topic, quotable_lines
from dobby.ai.runs import Purpose, Status
from dobby.ai.tool_selection import ToolSelector, ToolSession, boundary
from dobby.ai.turn import ModelProse, Turn
from dobby.house.voice_and_tools import VOICE
from dobby.kitchen_timers.service import KitchenTimers
from dobby.outside.clients import ToolClients
from dobby.proposals.facts import Facts
from dobby.readings.latest import Readings, View
from dobby.record import lines
from dobby.record.entries import Line
from dobby.record.writer import Record
from dobby.reminders.service import Reminders
from dobby.services.lookups import Lookups
from dobby.services.standing import StandingItems
from dobby.understanding.intents import Intent
from dobby.values.audience import EVERYONE
from dobby.values.decisions import Refusal
from dobby.values.requests import Asker
from dobby.wording import say

_WINDOW = 12  # Earlier lines that a turn may be shown.


@dataclass(frozen=True, kw_only=True)
class ModelParser:
    """Puts a sentence to the model, and collects the intents in its tool calls. It cannot act."""

    gateway: ModelGateway
    tool_selector: ToolSelector
    tool_clients: ToolClients
    lookups: Lookups
    standing: StandingItems
    reminders: Reminders
    kitchen_timers: KitchenTimers
    facts: Facts
    readings: Readings
    record: Record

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
        """A turn with the prompt and the tools for this message."""
        view, tool_session = self.readings.view(asker.person), tool_session or ToolSession({})
        tone = view.house.model.personality if view.house.model else None
        allowed = self.tool_clients.open_to(asker)
        if tool_session.on_the_web:
            allowed, tone = tool_session.servers, None
        outside = boundary(allowed, tool_session.tools) if view.house.outside else []
        system = prompt.rules(view, tone, may_act=may_write, outside=outside)
        language = self.readings.spoken_by(asker)
        if tool_session.on_the_web:
            today = f"Today is {view.locale.day(message.at)}."
            said = f"They say: {message.text}", *prompt.answering_in(language)
            asked = prompt.bare(system, today, *tool_session.recalled, *said)
        else:
            facts = [str(it.attributed) for it in self.facts.seen_by(view.person)]
            earlier = await self._earlier(view, message, topic or Topic())
            newest = prompt.NewestMessage(message.speaker, str(message.text), message.at, language)
            asked = prompt.asking(view, earlier, newest, room, system, facts, tool_session.recalled)
            tool_session.knows_secrets = True
        if tool_session.earlier:
            asked = replace(
                asked,
                devices=(*asked.devices, *tool_session.earlier.devices),
                private=asked.private or tool_session.earlier.private,
            )
        tools = (
            device_tools.reading(self.lookups, view)
            | ({} if is_a_question else device_tools.writing(view, offered=may_write))
            | standing_tools.tools(self.standing, view, may_act=may_write)
            | (message_tool.tools(view) if may_write and not is_a_question else {})
        )
        if timer_tools.may_be_wanted(str(message.text)):
            tools |= timer_tools.tools(
                self.kitchen_timers, self.standing.calendar, view, may_act=may_write
            )
        if asker.person == VOICE:  # A watch is agreed to by whoever asked for it.
            del tools["watch_propose"]
        if asker.person != VOICE and reminder_tools.may_be_wanted(str(message.text)):
            calendar = self.standing.calendar
            tools |= reminder_tools.tools(self.reminders, asker, view, calendar, may_act=may_write)
        if view.house.researchers(asker.people):
            tools["brief_propose"] = BRIEF_TOOL
        turn = Turn(
            asked,
            tools,
            audience=view.house.users_of(tool_session.servers)
            if tool_session.servers
            else EVERYONE,
        )
        self.tool_selector.equip(turn, asker, tool_session, may_write=may_write)
        return turn

    async def _earlier(self, view: View, message: Line, topic: Topic) -> list[Line]:
        queries = self.record.queries
        recent = await lines.before(queries, view.reader, None, _WINDOW)
        others = (it for it in recent if it.key != message.key)
        return quotable_lines(others, view, self.readings.public_reader, topic)

    async def parse(self, open_turn: OpenTurn, turn: Turn) -> ModelProse | list[Intent] | Refusal:
        """What the model said or wanted, or else why there is neither."""
        gateway, asker = self.gateway, open_turn.asker
        try:
            run = gateway.begin(
                Purpose.TURN, asker, str(open_turn.message.text), turn, open_turn.id
            )
        except Stopped:
            why = gateway.off or gateway.news_of_a_cap(asker)
            return Refusal(why or say("I didn't understand that."))
        run, result = await gateway.finish(run, turn)
        if result is not None:
            return result
        may_be_capped = run.status is Status.STOPPED and not (gateway.off or open_turn.stopped)
        cap = gateway.news_of_a_cap(asker) if may_be_capped else None
        return Refusal(cap or run.why)
