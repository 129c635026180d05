"""What comes of a temperature that a schedule set. This only reports: Dobby never fights back."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from uuid import UUID, uuid4

from dobby.control.dispatcher import Decision
from dobby.devices.setpoints import PRECISION
from dobby.record import history
from dobby.record.documents import DocumentStore
from dobby.record.entries import Happening, Line, LineKind
from dobby.schedules.guards import Guard, Overridden
from dobby.schedules.preheat import goal_of
from dobby.schedules.schedule import Schedule
from dobby.schedules.service import Schedules
from dobby.schedules.task import Task
from dobby.schedules.timers import accepted_by_device, guards_over
from dobby.standing.edits import Edit
from dobby.standing.service import quoted
from dobby.thread.wording import described
from dobby.values.audience import AUTHOR_ONLY, EVERYONE
from dobby.values.due_queue import DueQueue
from dobby.values.periods import Period
from dobby.values.reports import as_number
from dobby.values.text import capital
from dobby.values.units import Scale
from dobby.wording.figures import figure

FOLLOWED_FOR = timedelta(hours=3)


@dataclass(frozen=True, kw_only=True)
class Setpoint:
    schedule: UUID
    called: str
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
    def __init__(self, schedules: Schedules) -> None:
        self.store = DocumentStore(schedules.record, "setpoints", Setpoint)
        self.due_queue = DueQueue(schedules.clock)
        self._schedules = schedules
        self._readings = schedules.readings

    def following(
        self, schedule: Schedule, task: Task, due: datetime, decisions: Sequence[Decision]
    ) -> Edit:
        now, found = self._schedules.clock.now(), []
        guards = guards_over(decisions, self._readings)
        for key, own in accepted_by_device(decisions).items():
            if not (goal := goal_of(own[-1][0], self._readings)):
                continue
            found.append(
                Setpoint(
                    schedule=schedule.id,
                    called=quoted(schedule),
                    person=schedule.author.person,
                    device=key,
                    follows=goal.field.name,
                    degrees=goal.degrees,
                    scale=own[-1][1].scale,
                    way=goal.way,
                    by=due if task.ahead and due > now else None,
                    guard=guards[key],
                    until=max(now, due) + FOLLOWED_FOR,
                    made=now,
                )
            )
        return Edit(documents=tuple((self.store, it) for it in found))

    def hear(self, key: str) -> None:
        device, now = self._readings.house.devices.get(key), self._schedules.clock.now()
        for own in [it for it in self.store.live.values() if it.device == key]:
            if not (own.guard and device and now < own.until):
                continue
            reading = self._readings[own.device]
            if isinstance(verdict := own.guard.after(reading), Guard):
                if verdict != own.guard:
                    self._keep(replace(own, guard=verdict))
            elif verdict is Overridden.CHANGED and reading.scale is own.scale:
                self._keep(
                    replace(own, guard=None),
                    "taken back",
                    "Something outside Dobby, perhaps its own schedule, has changed"
                    f" {device.called} since {own.called} set it to {figure(own.degrees)}°."
                    f" It is {described(device, reading.state, *own.guard.expect.values) or 'off'}."
                    " I am leaving it so.",
                )
            else:
                self._keep(replace(own, guard=None))

    async def run(self) -> None:
        with self.store.changed.subscribe(self._note):
            for own in self.store.live.values():
                self._note(own)
            await self.due_queue.serve(self._attend)

    def _note(self, own: Setpoint) -> None:
        self.due_queue.note(own.id, (own.by or own.until) if own.id in self.store.live else None)

    async def _attend(self, key: UUID) -> None:
        now, own = self._schedules.clock.now(), self.store.live.get(key)
        if own and own.by and own.by <= now:
            await self._schedules.record.flush()
            moment = Period(own.by - timedelta(seconds=1), own.by)
            seen = await history.series(
                self._schedules.record.queries, own.device, own.follows, moment, own.scale
            )
            text = self._arrival(own, own.by, as_number(seen[-1][1]) if seen else None)
            self._keep(replace(self.store.live.get(key, own), by=None), "arrival", text)
        elif own:
            self._keep(replace(own, live=now < own.until))

    def _arrival(self, own: Setpoint, by: datetime, actual: float | None) -> str:
        device, wanted = self._readings.house.devices.get(own.device), f"{figure(own.degrees)}°"
        name, at = device.called if device else own.device, self._readings.locale.time(by)
        if actual is None:
            return f"I don't know whether {name} reached {wanted} by {at}: I couldn't see it then."
        if (actual - own.degrees) * own.way >= -PRECISION[own.scale]:
            return f"{capital(name)} got there: it read {figure(actual)}° at {at}, for {wanted}."
        return f"{capital(name)} did not reach {wanted} by {at}: it read {figure(actual)}°."

    def _keep(self, own: Setpoint, what: str = "", text: str = "") -> None:
        now, made = self._schedules.clock.now(), own.made or own.until - FOLLOWED_FOR
        if self._readings.identities.is_earlier_device(own.device, made):
            own, text = replace(own, live=False), ""  # What is read now is another device's.
        is_known = own.device in self._readings.house.devices
        told = (
            Happening(own.schedule, now, what, text, (own.device,)),
            Line(
                at=now,
                kind=LineKind.NOTICE,
                text=text,
                author=own.person,
                devices=(own.device,),
                audience=EVERYONE if is_known else AUTHOR_ONLY,
            ),
        )
        own = replace(own, live=own.live and bool(own.by or own.guard))
        Edit(documents=((self.store, own),), entries=told if text else ()).enqueue(
            self._schedules.record
        )
