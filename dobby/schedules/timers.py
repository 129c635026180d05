"""Timed commands. The ending is a schedule, committed with the command's acceptance."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from datetime import timedelta
from uuid import UUID

from dobby.control.dispatcher import CommandList, CommitExtras, Decision
from dobby.readings.latest import Readings
from dobby.record.entries import Acceptance
from dobby.schedules.endings import at_first, way_back, with_unit
from dobby.schedules.guards import Guard
from dobby.schedules.schedule import Schedule, Task
from dobby.schedules.service import Schedules
from dobby.schedules.timing import Timing
from dobby.schedules.validation import TaskValidator
from dobby.schedules.wording import timer_name
from dobby.standing.edits import Edit
from dobby.standing.items import Editor
from dobby.standing.service import signed
from dobby.thread.batch_wording import some
from dobby.values.clock import Clock
from dobby.values.decisions import Refusal
from dobby.values.requests import Command
from dobby.wording import rough_duration, say


def accepted_by_device(
    decisions: Sequence[Decision],
) -> dict[str, list[tuple[Command, Acceptance]]]:
    found = defaultdict(list)
    for decision in decisions:
        if isinstance(decision.verdict, Acceptance):
            asked = decision.request
            command = Command(asked.device, asked.action, asked.arguments)
            found[asked.device].append((command, decision.verdict))
    return found


def guards_over(decisions: Sequence[Decision], readings: Readings) -> dict[str, Guard]:
    accepted = accepted_by_device(decisions).items()
    return {key: Guard.over([it for _, it in own], readings[key]) for key, own in accepted}


class Timers:
    """Makes the schedule that ends a timed command."""

    def __init__(
        self, *, schedules: Schedules, validator: TaskValidator, readings: Readings, clock: Clock
    ) -> None:
        self._schedules = schedules
        self._validator = validator
        self._readings = readings
        self._clock = clock

    def timed(
        self, editor: Editor, command_list: CommandList, seconds: float, name: str | None, key: UUID
    ) -> CommandList | Refusal:
        """The commands, set to end after so many seconds. `key` will be the timer's id."""
        if refusal := self._validator.unending(editor, command_list.commands, seconds):
            return refusal
        if isinstance(taken := self._schedules.name_for(editor.asker, name, "timer", key), Refusal):
            return taken

        @contextmanager
        def commit_hook(decisions: Sequence[Decision]) -> Iterator[CommitExtras]:
            edit = self.ending(editor, decisions, seconds, name, key)
            with edit.staged() as entries:
                yield CommitExtras([edit.text], entries)

        return replace(command_list, commit_hook=commit_hook)

    def ending(
        self,
        editor: Editor,
        decisions: Sequence[Decision],
        seconds: float,
        name: str | None,
        key: UUID,
    ) -> Edit:
        """An edit that stores the timer for the commands that were accepted."""
        schedules, house, now = self._schedules, self._readings.house, self._clock.now()
        guards, steps = self._ways_back(decisions)
        stuck = [it for it in accepted_by_device(decisions) if it not in guards]
        edit = self.making_room(guards, replacing=True)
        if stuck:
            edit += Edit(say("I have no way to put {devices} back.", devices=some(house, stuck)))
        if not steps:
            return edit
        due = now + timedelta(seconds=seconds)
        usual = schedules.as_a_name(editor.asker, timer_name(house.devices[steps[0].device].name))
        freed = next((it.id for _, it in edit.documents if not it.live), key)
        called = schedules.name_for(editor.asker, name, usual, freed)
        timer = Schedule(
            id=key,
            name=usual if isinstance(called, Refusal) else called,
            author=editor.asker,
            made=now,
            task=Task(timing=Timing(once=due), steps=tuple(steps)),
            by_hand=editor.by_hand,
            cursor=now,
            guards=guards,
        )
        text = say(
            "I'll {action} in {length}, {when}.",
            action=schedules.asks(steps),
            length=rough_duration(seconds),
            when=self._readings.locale.soon(due, now),
        )
        return Edit(text) + edit + schedules.changed(timer, "made", signed(editor.asker, text))

    def making_room(
        self, guards: Mapping[str, Guard], *, replacing: bool, but: UUID | None = None
    ) -> Edit:
        """An edit to the other timers on these devices. Those about other fields go on."""
        edit = Edit()
        for before in [
            it for it in self._schedules.store.live.values() if it.guards and it.id != but
        ]:
            timer, replaced = before, False
            for key in guards.keys() & before.guards.keys():
                if not before.guards[key].is_replaced_by(guards[key].expect):
                    beside = before.guards[key].beside(guards[key])
                    timer = replace(timer, guards={**timer.guards, key: beside})
                elif replacing:
                    timer, replaced = timer.without(key), True
            if timer is not before:
                account = say("A newer timed command took its place.")
                edit += self._schedules.changed(timer, "replaced" if replaced else "", account)
        return edit

    def _ways_back(self, decisions: Sequence[Decision]) -> tuple[dict[str, Guard], list[Command]]:
        house, scale = self._readings.house, self._readings.locale.scale
        accepted, guards, steps = accepted_by_device(decisions), {}, list[Command]()
        for key, guard in guards_over(decisions, self._readings).items():
            older = [it.guards[key] for it in self._validator.replaced_by(key, guard.expect)]
            commands = [command for command, _ in accepted[key]]
            if back := way_back(
                house.devices[key], commands, guard.before, guard.expect.values, older
            ):
                guards[key] = replace(guard, before=at_first(guard.before, older))
                steps += (with_unit(it, house, scale) for it in back)
        return guards, steps
