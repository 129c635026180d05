"""Rehearsing one step of a plan, and turning it into a batch or an edit."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any
from uuid import UUID, uuid4

from dobby.control.dispatcher import Batch, CommandList, Dispatcher
from dobby.outside.clients import ToolClients
from dobby.record.documents import adapter_for
from dobby.schedules.away import Away
from dobby.schedules.schedule import Schedule
from dobby.schedules.service import Schedules
from dobby.schedules.timers import Timers
from dobby.services.personal_messages import PersonalMessages
from dobby.services.plans.steps import (
    AwayStep,
    ChangeStep,
    CommandStep,
    MessageStep,
    ScheduleStep,
    Step,
    ToolStep,
)
from dobby.standing.edits import Edit
from dobby.standing.items import Editor
from dobby.standing.service import StandingService
from dobby.understanding.intents import StandingAction
from dobby.values.decisions import UNSEEN, Refusal
from dobby.values.requests import Asker, Cause, Channel
from dobby.watches.service import Watches
from dobby.watches.watch import Watch
from dobby.wording import say

# Rules about who asks, as opposed to how a device happens to be.
RIGHTS = ("person", "role", "narrowed", "range", "read_only", "hands_only", UNSEEN)


@dataclass(frozen=True, kw_only=True)
class StepRunner:
    """Turns a plan's step into the batch or the edit that any other channel would make."""

    dispatcher: Dispatcher
    schedules: Schedules
    away: Away
    timers: Timers
    watches: Watches
    tool_clients: ToolClients
    personal_messages: PersonalMessages

    def objections(self, steps: Sequence[Step], asker: Asker) -> list[Refusal | None]:
        """Why each step would be refused after those before it. Nothing is recorded or sent."""
        return [self._objection(step, steps[:at], asker) for at, step in enumerate(steps)]

    def _objection(self, step: Step, earlier: Sequence[Step], asker: Asker) -> Refusal | None:
        if isinstance(step, ToolStep):
            return self.tool_clients.objection(asker, step.call.key, step.call.tool)
        if isinstance(step, MessageStep):
            return self.personal_messages.objection(asker, step.message)
        if not isinstance(step, CommandStep):
            asker = replace(asker, agent=False)  # A person will make it, even if an agent asked.
            return edit if isinstance(edit := self.edit(step, asker), Refusal) else None
        if isinstance(batch := self.batch(step, asker, uuid4(), uuid4()), Refusal):
            return batch
        commands = [
            other.command
            for other in earlier
            if isinstance(other, CommandStep) and other.command.device == step.command.device
        ]
        verdict = self.dispatcher.rehearse(
            replace(batch, command_list=CommandList([*commands, step.command]))
        )[-1]
        return verdict if isinstance(verdict, Refusal) else None

    def batch(
        self, step: CommandStep, asker: Asker, proposal: UUID, key: UUID, about: Sequence[str] = ()
    ) -> Batch | Refusal:
        command_list = CommandList([step.command], cause=Cause("proposal", proposal), about=about)
        if step.lasts:
            editor = Editor(asker, by_hand=False)
            timed = self.timers.timed(editor, command_list, step.lasts, None, uuid4())
            if isinstance(timed, Refusal):
                return timed
            command_list = timed
        return Batch(id=key, asker=asker, channel=Channel.PROPOSAL, command_list=command_list)

    def edit(
        self, step: ScheduleStep | ChangeStep | MessageStep | AwayStep, asker: Asker
    ) -> Edit | Refusal:
        if isinstance(step, MessageStep):
            return self.personal_messages.send(asker, step.message)
        editor, schedules = Editor(asker, by_hand=False), self.schedules
        if isinstance(step, ScheduleStep):
            return schedules.make_together(editor, step.tasks, step.name)
        if isinstance(step, AwayStep):
            if step.period is None:
                return self.away.come_back(editor)
            return self.away.leave(editor, step.period, every=step.every)
        service: StandingService[Any] = (
            schedules if step.item in schedules.store.live else self.watches
        )
        item = service.store.live.get(step.item)
        if item and not service.sees(asker.person, item):
            if isinstance(item, Schedule):
                return Refusal(say("That schedule is not one of yours."), UNSEEN)
            return Refusal(say("That watch is not one of yours."), UNSEEN)
        if item is None or fingerprint(item) != step.was:
            return Refusal(say("It has been changed or removed since that was proposed."))
        match step.action:
            case StandingAction.PAUSE:
                return service.pause(editor, [item], step.until)
            case StandingAction.RESUME:
                return service.resume(editor, [item])
            case StandingAction.SKIP:
                return schedules.skip(editor, [item], step.days)
        return service.remove(editor, [item])


def fingerprint(item: Schedule | Watch) -> str:
    """Text that changes whenever what the item does is edited.

    It is stored with a plan, so neither a restart nor a release's new field may change it.
    """
    work = item.task if isinstance(item, Schedule) else item.terms
    kind: type = type(work)
    stored = adapter_for(kind).dump_json(work, by_alias=True, exclude_defaults=True)
    return json.dumps(json.loads(stored), sort_keys=True)  # PostgreSQL reorders keys.
