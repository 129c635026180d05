"""What comes of a temperature that a schedule set. This only reports: Dobby never fights back."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from uuid import UUID, uuid4

from dobby.control.dispatcher import Decision
from dobby.devices.setpoints import PRECISION
from dobby.readings.latest import Readings
from dobby.record.documents import DocumentStore
from dobby.record.entries import Happening, Line, LineKind
from dobby.record.series import recorded_series
from dobby.record.writer import Record
from dobby.schedules.guards import Guard, Overridden
from dobby.schedules.preheat import goal_of
from dobby.schedules.schedule import Schedule
from dobby.schedules.task import Task
from dobby.schedules.timers import accepted_by_device, guards_over
from dobby.standing.edits import Edit
from dobby.standing.service import quoted
from dobby.thread.wording import described
from dobby.values.audience import AUTHOR_ONLY, EVERYONE
from dobby.values.clock import Clock
from dobby.values.due_queue import DueQueue
from dobby.values.periods import Period
from dobby.values.reports import as_number
from dobby.values.units import Scale
from dobby.wording import NOTHING, Message, say, say_in
from dobby.wording.messages import Argument

FOLLOWED_FOR = timedelta(hours=3)


@dataclass(frozen=True, kw_only=True)
class Setpoint:
    """A temperature that a schedule set, which is followed for a few hours."""

    schedule: UUID
    called: Message  # The schedule's name, in quotes.
    person: str
    device: str
    follows: str  # The field.
    degrees: float
    scale: Scale
    way: int
    by: datetime | None  # Until it has been said whether the room got there.
    guard: Guard | None  # Until the setpoint is changed.
    until: datetime
    made: datetime | None = None  # None if an earlier version stored it.
    id: UUID = field(default_factory=uuid4)
    live: bool = True


class Setpoints:
    """Reports whether a room got there in time, and whether its setpoint was taken back."""

    def __init__(self, *, readings: Readings, record: Record, clock: Clock) -> None:
        self._readings = readings
        self._record = record
        self._clock = clock
        self.store = DocumentStore(record, "setpoints", Setpoint)
        self.due_queue = DueQueue(clock)

    def following(
        self, schedule: Schedule, task: Task, due: datetime, decisions: Sequence[Decision]
    ) -> Edit:
        """An edit that starts to follow each temperature that this firing set."""
        now, found = self._clock.now(), []
        guards = guards_over(decisions, self._readings)
        for key, accepted in accepted_by_device(decisions).items():
            command, acceptance = accepted[-1]
            if not (goal := goal_of(command, self._readings)):
                continue
            found.append(
                Setpoint(
                    schedule=schedule.id,
                    called=quoted(schedule),
                    person=schedule.author.person,
                    device=key,
                    follows=goal.field.name,
                    degrees=goal.degrees,
                    scale=acceptance.scale,
                    way=goal.way,
                    by=due if task.ahead and due > now else None,
                    guard=guards[key],
                    until=max(now, due) + FOLLOWED_FOR,
                    made=now,
                )
            )
        return Edit(documents=tuple((self.store, it) for it in found))

    def on_reading(self, key: str) -> None:
        if not self.store.live:
            return
        device, now = self._readings.house.devices.get(key), self._clock.now()
        for setpoint in [it for it in self.store.live.values() if it.device == key]:
            if not (setpoint.guard and device and now < setpoint.until):
                continue
            reading = self._readings[setpoint.device]
            if isinstance(verdict := setpoint.guard.after(reading), Guard):
                if verdict != setpoint.guard:
                    self._save(replace(setpoint, guard=verdict))
            elif verdict is Overridden.CHANGED and reading.scale is setpoint.scale:
                state = described(device, reading.state, *setpoint.guard.expect.values)
                text = say(
                    "Something outside Dobby, perhaps its own schedule, has changed {device} since"
                    " {schedule} set it to {degrees}°. It is {state}. I am leaving it so.",
                    device=device.called,
                    schedule=setpoint.called,
                    degrees=setpoint.degrees,
                    state=state or say_in("a device's state", "off"),
                )
                self._save(replace(setpoint, guard=None), "taken back", text)
            else:
                self._save(replace(setpoint, guard=None))

    async def run(self) -> None:
        with self.store.changed.subscribe(self._note):
            for setpoint in self.store.live.values():
                self._note(setpoint)
            await self.due_queue.serve(self._attend)

    def _note(self, setpoint: Setpoint) -> None:
        self.due_queue.note(
            setpoint.id, (setpoint.by or setpoint.until) if setpoint.id in self.store.live else None
        )

    async def _attend(self, key: UUID) -> None:
        now, setpoint = self._clock.now(), self.store.live.get(key)
        if setpoint and setpoint.by and setpoint.by <= now:
            await self._record.flush()
            moment = Period(setpoint.by - timedelta(seconds=1), setpoint.by)
            seen = await recorded_series(
                self._record.queries, setpoint.device, setpoint.follows, moment, setpoint.scale
            )
            text = self._arrival(setpoint, setpoint.by, as_number(seen[-1][1]) if seen else None)
            self._save(replace(self.store.live.get(key, setpoint), by=None), "arrival", text)
        elif setpoint:
            self._save(replace(setpoint, live=now < setpoint.until))

    def _arrival(self, setpoint: Setpoint, by: datetime, actual: float | None) -> Message:
        device = self._readings.house.devices.get(setpoint.device)
        parts: dict[str, Argument] = {
            "device": device.called if device else setpoint.device,
            "wanted": setpoint.degrees,
            "time": self._readings.locale.time(by),
        }
        if actual is None:
            return say(
                "I don't know whether {device} reached {wanted}° by {time}:"
                " I couldn't see it then.",
                **parts,
            )
        parts["actual"] = actual
        if (actual - setpoint.degrees) * setpoint.way >= -PRECISION[setpoint.scale]:
            return say("{device} got there: it read {actual}° at {time}, for {wanted}°.", **parts)
        return say("{device} did not reach {wanted}° by {time}: it read {actual}°.", **parts)

    def _save(self, setpoint: Setpoint, what: str = "", text: Message = NOTHING) -> None:
        now, made = self._clock.now(), setpoint.made or setpoint.until - FOLLOWED_FOR
        if self._readings.identities.is_earlier_device(setpoint.device, made):
            setpoint, text = (
                replace(setpoint, live=False),
                NOTHING,
            )  # What is read now is another device's.
        is_known = setpoint.device in self._readings.house.devices
        entries = (
            Happening(setpoint.schedule, now, what, text, (setpoint.device,)),
            Line(
                at=now,
                kind=LineKind.NOTICE,
                text=text,
                author=setpoint.person,
                devices=(setpoint.device,),
                audience=EVERYONE if is_known else AUTHOR_ONLY,
            ),
        )
        setpoint = replace(setpoint, live=setpoint.live and bool(setpoint.by or setpoint.guard))
        Edit(documents=((self.store, setpoint),), entries=entries if text else ()).enqueue(
            self._record
        )
