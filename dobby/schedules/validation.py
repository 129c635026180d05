"""Whether a task could run, tried on the checkpoint and the devices' own rules as they stand."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from itertools import islice
from uuid import uuid4

from dobby.control.dispatcher import Batch, CommandList, Dispatcher
from dobby.readings.latest import Readings
from dobby.record.documents import DocumentStore
from dobby.schedules import spans
from dobby.schedules.endings import endless, way_back
from dobby.schedules.schedule import Schedule, Task
from dobby.schedules.timing import NO_LOCATION
from dobby.schedules.wording import asks
from dobby.standing.items import Editor
from dobby.values.decisions import UNREACHABLE, Expectation, Instruction, Refusal
from dobby.values.locale import short_date
from dobby.values.requests import Channel, Command
from dobby.values.text import counted
from dobby.wording import rough_duration

LONGEST_TIMED, FURTHEST = timedelta(days=30), timedelta(days=5 * 366)
NOTHING_SCHEDULED = "Nothing was scheduled."
NO_RESEARCH = (
    "I have no tool for that: a brief needs an outside tool of yours that reads the web. An owner"
    " can add one to the house file."
)
_NEARLY_A_DAY = timedelta(hours=18)  # So long a run may be an end that was meant to be sooner.
_PASSING = ("device", UNREACHABLE)  # Rules about how a device is now, which need not hold later.


class TaskValidator:
    def __init__(
        self, dispatcher: Dispatcher, readings: Readings, store: DocumentStore[Schedule]
    ) -> None:
        self._dispatcher = dispatcher
        self._readings = readings
        self._store = store

    def rehearsed(self, editor: Editor, commands: Sequence[Command]) -> list[Instruction | Refusal]:
        batch = Batch(
            id=uuid4(),
            asker=editor.asker,
            channel=Channel.SCHEDULE,
            command_list=CommandList(commands),
            made_by_hand=editor.by_hand,
        )
        return self._dispatcher.rehearse(batch)

    def vetted(
        self, editor: Editor, task: Task, now: datetime, *, has_started: bool = False
    ) -> list[str] | Refusal:
        """Remarks, if it may be kept. A scene is, while any of its steps could run."""
        if task.brief:
            if not self._readings.house.researchers(editor.asker.people):
                return Refusal(NO_RESEARCH, "role")
            return self._untimely(task, now) or []
        if not (commands := task.all_commands(self._readings.house)):
            return Refusal("That leaves nothing to do. Name a device, a group or a scene.")
        refusals = [it for it in self.rehearsed(editor, commands) if isinstance(it, Refusal)]
        lasting = [it for it in refusals if it.rule not in _PASSING]
        if lasting and (not task.scene or len(lasting) == len(commands)):
            return replace(lasting[0], reason=f"{lasting[0].reason} {NOTHING_SCHEDULED}")
        if not has_started and (refusal := self._untimely(task, now)):
            return refusal
        if isinstance(remarks := self._span(task, now), Refusal):
            return remarks
        if task.timing.days and (task.lasts or 0) >= timedelta(days=1).total_seconds():
            why = "A schedule has no last day, and each of its firings must last less than one."
            return Refusal(f"{why} {NOTHING_SCHEDULED}", "range")
        is_timed = task.lasts is not None or task.until
        if is_timed and (refusal := self.unending(editor, commands, task.lasts)):
            return refusal
        reasons = dict.fromkeys(it.reason.partition(" Nothing was sent")[0] for it in refusals)
        return remarks + [
            f"As things stand, it would be refused: {it}" for it in islice(reasons, 2)
        ]

    def unending(
        self, editor: Editor, commands: Sequence[Command], seconds: float | None
    ) -> Refusal | None:
        """Why these must not be started for a time, if Dobby or the author could not end them."""
        if seconds is not None and not 1 <= seconds <= LONGEST_TIMED.total_seconds():
            return Refusal("A timed command can last from a second to 30 days.", "range")
        house = self._readings.view(editor.asker.person).house
        for command, instruction in zip(commands, self.rehearsed(editor, commands), strict=True):
            if (device := house.devices.get(command.device)) and device.kind.secures:
                return endless(device)
            if device is None or isinstance(instruction, Refusal):
                continue
            older = [
                it.guards[command.device]
                for it in self.replaced_by(command.device, instruction.expect)
            ]
            state = self._readings[command.device].state
            if not (back := way_back(device, [command], state, instruction.expect.values, older)):
                return endless(device)
            for verdict in self.rehearsed(editor, back):
                if isinstance(verdict, Refusal) and verdict.rule not in _PASSING:
                    why = f"I couldn't {asks(house, back)} afterwards, so I did nothing."
                    return Refusal(f"{why} {verdict.reason}", verdict.rule)
        return None

    def replaced_by(self, device: str, expect: Expectation) -> list[Schedule]:
        timers = (it for it in self._store.live.values() if device in it.guards)
        return [it for it in timers if it.guards[device].is_replaced_by(expect)]

    def _span(self, task: Task, now: datetime) -> list[str] | Refusal:
        """Remarks on how its end follows its start, if it does."""
        locale, start, end = self._readings.locale, task.timing, task.end_time
        if end is None:
            return []
        if end.sun and locale.place is None:
            return Refusal(NO_LOCATION)
        if end.once and start.days:
            return Refusal("A schedule that repeats ends at a time of day, not on a date.", "range")
        if end.once and end.once < now:
            return Refusal("The time for its end has passed. Give one still to come.", "range")
        runs = ((it, task.end_of(it, locale)) for it in start.firings(now, None, locale))
        first = next((at - it.at for it, at in islice(runs, 366) if at), None)
        if first is None or (start.days and start.time_of_day == end.time_of_day):
            return Refusal(f"Its end must come after its start. {NOTHING_SCHEDULED}", "range")
        if start.days and (start.sun or end.sun):
            crossed = list(spans.crossed_days(start, end, now, locale))
            if crossed:
                return [
                    f"On {counted(len(crossed), 'day')} of the coming year, first on"
                    f" {short_date(crossed[0])}, {end.time_of_day} does not come after"
                    f" {start.time_of_day}. I'll do nothing on those days."
                ]
        if _NEARLY_A_DAY < first < timedelta(days=1):
            return [f"It ends the next day, after {rough_duration(first.total_seconds())}."]
        return []

    def _untimely(self, task: Task, now: datetime) -> Refusal | None:
        locale = self._readings.locale
        if task.timing.sun and locale.place is None:
            return Refusal(NO_LOCATION)
        if (first := next(task.timing.firings(now, None, locale), None)) is None:
            return Refusal(f"There is no {task.timing.sun} here on those days.", "range")
        if first.at < now - timedelta(seconds=1):
            return Refusal("That time has passed. Give one that is still to come.", "range")
        if first.at > now + FURTHEST:
            return Refusal("I can keep a schedule for up to five years ahead.", "range")
        return None
