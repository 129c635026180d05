"""The model's typed tools, as an outside agent has them."""

import asyncio
import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any
from uuid import UUID

from dobby.ai import device_tools, message_tool, reminder_tools, standing_tools, timer_tools
from dobby.ai.dialects import LONGEST_CALL
from dobby.ai.turn import ModelProse, ModelTool
from dobby.control.dispatcher import Batch, CommandList, Dispatcher
from dobby.conversation.exchange import Exchanges
from dobby.conversation.handlers.kitchen_timers import KitchenTimerHandler
from dobby.conversation.handlers.proposals import ProposalHandler
from dobby.conversation.handlers.reminders import ReminderHandler
from dobby.conversation.policy import Act, Policy, Understood
from dobby.devices.declaration import Arguments
from dobby.house import rights
from dobby.kitchen_timers.service import KitchenTimers
from dobby.readings.latest import Readings, View
from dobby.record import commands
from dobby.record.connections import RecordDown
from dobby.record.writer import Record
from dobby.reminders.service import Reminders
from dobby.services.command_lists import command_list_for
from dobby.services.help import public_scenes
from dobby.services.lookups import READERS, LookupResult, Lookups
from dobby.services.plans.endings import endings_of
from dobby.services.standing import StandingItems
from dobby.standing.edits import Edit
from dobby.understanding import device_search
from dobby.understanding.frames import Source
from dobby.understanding.intents import RunCommands, RunScene, SpeakerContext
from dobby.understanding.reminder_intents import ManageReminders, SetReminder
from dobby.understanding.timer_intents import ChangeKitchenTimers, SetKitchenTimers
from dobby.understanding.tools import TOOLS, schema_of
from dobby.values.audience import AUTHOR_ONLY
from dobby.values.clock import Clock
from dobby.values.failures import BadInput
from dobby.values.requests import Asker, Channel
from dobby.values.text import listing, scrub
from dobby.wording import ENGLISH, Message, say, with_messages_rendered

_PATIENCE = 2  # Seconds that a call waits for its devices to report.
_MOST_LISTED = 1000
_LONGEST_SHOWN = 280  # Characters of a call's arguments, in the thread.
_INSTRUCTIONS = """\
A household's devices, within one person's limits. Start with device_list or device_find.
A command's `accepted` is only what was asked of Home Assistant. `observed` is what the device then
reported: say that something happened only if that is there. command_read follows a pending one.
A proposal does nothing until a person presses Proceed in Dobby, which you cannot do."""
_DESCRIPTIONS = {
    "schedule_add": (
        "Propose a command for later. `when` is in words: weekdays at 7am, or every other day at"
        " 6am through 3 June. So is `only_if`: it is open, or somebody is home."
    ),
    "watch_propose": (
        "Propose a watch. `condition` is in words: open for 10 minutes; open while nobody is home;"
        " unlocked at 10 pm; between 2 and 8; offline; done; next time it opens. `device` may be *"
        " for: battery low; offline."
    ),
    "standing_change": (
        "Propose a change to the schedule or watch with this name. `away` (`when`: until Sunday)"
        " and `back` are about the whole household, and take no name."
    ),
    "person_tell": "Propose a message to one person's phone and thread",
    "standing_list": "The schedules and watches in force",
    "device_list": "Every device as [id, type, name, room, state]",
    "command_read": "What has come of a command: accepted, observed, and its outcome",
}
_READING = (*READERS, "standing_list", "reminder_list", "timer_list", "device_list", "command_read")


class CommandId(Arguments):
    """The arguments of `command_read`."""

    command: UUID


@dataclass(frozen=True)
class ToolListing:
    """A tool, as an agent is told of it."""

    description: str
    schema: dict[str, Any]
    only_reads: bool


@dataclass(frozen=True, kw_only=True)
class AgentTools:
    """Lists the tools that an agent may call, and runs its calls through the policy."""

    policy: Policy
    exchanges: Exchanges
    proposal_handler: ProposalHandler
    dispatcher: Dispatcher
    standing: StandingItems
    reminders: Reminders
    reminder_handler: ReminderHandler
    kitchen_timers: KitchenTimers
    kitchen_timer_handler: KitchenTimerHandler
    lookups: Lookups
    readings: Readings
    record: Record
    clock: Clock

    def instructions(self, asker: Asker) -> str:
        kinds = (it.kind for it in self.readings.view(asker.person).house.devices.values())
        never = dict.fromkeys(str(it.never.answer) for it in kinds if it.never)
        return "\n".join([_INSTRUCTIONS, *never])

    def tools(self, asker: Asker) -> dict[str, ToolListing]:
        view, listings = self.readings.view(asker.person), {}
        for name, model_tool in self._model_tools(asker, view).items():
            does, schema = _DESCRIPTIONS.get(name, model_tool.description), model_tool.schema
            if tool := TOOLS.get(name):
                does, schema = tool.description, tool.schema()
            elif name == "scene_run":
                does = f"Run a scene, such as {listing(public_scenes(view.house), 'or')}"
            if model_tool.offered and (name in _READING or rights.may_change_things(asker)):
                listings[name] = ToolListing(does, schema, name in _READING)
        return listings

    async def call(self, asker: Asker, name: str, given: dict[str, Any]) -> str | dict[str, Any]:
        """Run a tool. One that reads gives text. A forbidden command is refused on record."""
        view, arguments = self.readings.view(asker.person), json.dumps(given, ensure_ascii=False)
        if len(arguments) > LONGEST_CALL:
            raise BadInput(f"The arguments were over {LONGEST_CALL} characters.")
        said = say(
            "Called {tool} with {arguments}",
            tool=scrub(name, 64),
            arguments=scrub(arguments, _LONGEST_SHOWN),
        )
        model_tool = self._model_tools(asker, view).get(name)
        try:
            if model_tool is None or not (name in self.tools(asker) or name in TOOLS):
                why = "" if rights.may_change_things(asker) else " This token is read-only."
                raise BadInput(f"There is no such tool.{why}")
            result = await model_tool.run({key: it for key, it in given.items() if it is not None})
        except BadInput as error:
            await self._record_call(asker, say("{call}. {why}", call=said, why=error.message))
            raise
        if isinstance(result, LookupResult | ModelProse):
            await self._record_call(asker, said)
            return str(result.text)
        decision = self.policy.decide(
            Understood((result,), Source.AGENT, str(said)), asker, SpeakerContext()
        )
        if isinstance(decision, Act) and isinstance(result, RunCommands | RunScene):
            return await self._command(asker, command_list_for(result, view, self.readings.house))
        exchange = self.exchanges.begin(asker, str(said))
        exchange.via = Channel.MCP
        exchange.utterance = Edit(said, audience=AUTHOR_ONLY).by(asker, self.clock.now())
        await exchange.write_utterance()
        if isinstance(decision, Act) and isinstance(result, SetReminder | ManageReminders):
            reply = await self.reminder_handler.handle(exchange, result)
            is_undone = reply.detail.get("refused") or reply.detail.get("answers")
            return {"reply": reply.text, "refused": bool(is_undone)}
        if isinstance(decision, Act) and isinstance(result, SetKitchenTimers | ChangeKitchenTimers):
            line = await self.kitchen_timer_handler.change(exchange, result)
            return {"reply": line.text, "refused": bool(line.detail.get("refused"))}
        reply = await self.proposal_handler.propose(exchange, [result])
        proposals = reply.detail.get("proposals", [])
        return {"reply": reply.text, "refused": not proposals, "proposals": proposals}

    def _model_tools(self, asker: Asker, view: View) -> dict[str, ModelTool]:
        async def list_devices(_arguments: dict[str, Any]) -> LookupResult:
            rows = [device_search.row(view, key) for key in list(view.house.devices)[:_MOST_LISTED]]
            if len(view.house.devices) > len(rows):
                rows.append("There are more: use device_find.")
            return LookupResult("\n".join(rows))

        async def follow(arguments: dict[str, Any]) -> LookupResult:
            found = await self._stories(view, [device_tools.parsed(CommandId, arguments).command])
            if not found:
                raise BadInput("There is no command with that id.")
            story = with_messages_rendered(found[0], ENGLISH)
            return LookupResult(json.dumps(story, default=str, ensure_ascii=False))

        reading = device_tools.reading(self.lookups, view)
        return {
            "device_list": ModelTool("", schema_of(Arguments), list_devices),
            **{name: reading[name] for name in READERS},
            "command_read": ModelTool("", schema_of(CommandId), follow),
            **device_tools.writing(view, offered=True),
            **standing_tools.tools(self.standing, view, may_act=True),
            **message_tool.tools(view),
            **reminder_tools.tools(
                self.reminders, asker, view, self.standing.calendar, may_act=True
            ),
            **timer_tools.tools(
                self.kitchen_timers, self.standing.calendar, view, may_act=True, asks_first=False
            ),
        }

    async def _record_call(self, asker: Asker, text: Message) -> None:
        line = Edit(text, audience=AUTHOR_ONLY).by(asker, self.clock.now())
        await self.record.commit(replace(line, detail={"call": True}))

    async def _command(self, asker: Asker, command_list: CommandList) -> dict[str, Any]:
        dispatcher, key = self.dispatcher, asker.identify("call", None)
        batch = Batch(id=key, asker=asker, channel=Channel.MCP, command_list=command_list)
        with endings_of(batch, dispatcher) as endings:
            blank = Edit().by(asker, self.clock.now(), batch.reply)
            decisions, line = await dispatcher.dispatch(batch, blank)
            if pending := [endings[it.request.id] for it in decisions if not it.refusal]:
                await asyncio.wait(pending, timeout=_PATIENCE)
        answer = {"reply": line.text, "refused": bool(line.detail["refused"])}
        try:
            stories = await self._stories(self.readings.view(asker.person), line.commands)
        except RecordDown:  # They have been sent, so this must not read as a failure.
            stories = [{"command": it, "outcome": "pending"} for it in line.commands]
        return answer | (stories[0] if len(stories) == 1 else {}) | {"commands": stories}

    async def _stories(self, view: View, keys: Sequence[UUID]) -> list[dict[str, Any]]:
        await self.record.flush()
        found = [await commands.story(self.record.queries, view.reader, it) for it in keys]
        return [
            {
                "command": story.id,
                "device": story.intended.device,
                "accepted": story.accepted
                and {"at": story.accepted.at, "says": story.accepted.says},
                "observed": story.observed
                and {"at": story.observed.at, "state": story.observed.state},
                "outcome": story.outcome,
                "reason": story.outcomes[-1].reason if story.outcomes else None,
            }
            for story in found
            if story
        ]
