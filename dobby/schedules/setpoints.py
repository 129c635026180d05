"""What comes of a temperature that a schedule set. This only reports: Dobby never fights back."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from uuid import UUID, uuid4

from dobby.control.dispatcher import Decision
from dobby.devices.setpoints import PRECISION
from dobby.record import history
from dobby.record.entries import Happening, Kind, Line
from dobby.record.shelves import Shelf
from dobby.schedules.book import Book
from dobby.schedules.guards import Guard, Yielded
from dobby.schedules.leads import goal_of
from dobby.schedules.schedule import Schedule
from dobby.schedules.task import Task
from dobby.schedules.timers import accepted_by_device, guards_over
from dobby.standing.edits import Edit
from dobby.standing.register import quoted
from dobby.thread.wording import described
from dobby.values.agenda import Agenda
from dobby.values.periods import Period
from dobby.values.reports import as_number
from dobby.values.text import capital
from dobby.values.units import Scale, figure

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
    def __init__(self, book: Book) -> None:
        self.shelf = Shelf(book.record, "setpoints", Setpoint)
        self.agenda = Agenda(book.clock)
        self._book = book
        self._readings = book.readings

    def following(
        self, schedule: Schedule, task: Task, due: datetime, decisions: Sequence[Decision]
    ) -> Edit:
        now, found = self._book.clock.now(), []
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
        return Edit(things=tuple((self.shelf, it) for it in found))

    def hear(self, key: str) -> None:
        device, now = self._readings.house.devices.get(key), self._book.clock.now()
        for own in [it for it in self.shelf.live.values() if it.device == key]:
            if not (own.guard and device and now < own.until):
                continue
            reading = self._readings[own.device]
            if isinstance(verdict := own.guard.after(reading), Guard):
                if verdict != own.guard:
                    self._keep(replace(own, guard=verdict))
            elif verdict is Yielded.CHANGED and reading.scale is own.scale:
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
        with self.shelf.changed.heard_by(self._note):
            for own in self.shelf.live.values():
                self._note(own)
            await self.agenda.serve(self._attend)

    def _note(self, own: Setpoint) -> None:
        self.agenda.note(own.id, (own.by or own.until) if own.id in self.shelf.live else None)

    async def _attend(self, key: UUID) -> None:
        now, own = self._book.clock.now(), self.shelf.live.get(key)
        if own and own.by and own.by <= now:
            await self._book.record.flush()
            moment = Period(own.by - timedelta(seconds=1), own.by)
            seen = await history.series(
                self._book.record.queries, own.device, own.follows, moment, own.scale
            )
            text = self._arrival(own, own.by, as_number(seen[-1][1]) if seen else None)
            self._keep(replace(self.shelf.live.get(key, own), by=None), "arrival", text)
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
        now, made = self._book.clock.now(), own.made or own.until - FOLLOWED_FOR
        if self._readings.identities.is_earlier_device(own.device, made):
            own, text = replace(own, live=False), ""  # What is read now is another device's.
        is_known = own.device in self._readings.house.devices
        told = (
            Happening(own.schedule, now, what, text, (own.device,)),
            Line(
                at=now,
                kind=Kind.NOTICE,
                text=text,
                author=own.person,
                devices=(own.device,),
                audience=None if is_known else (),
            ),
        )
        own = replace(own, live=own.live and bool(own.by or own.guard))
        Edit(things=((self.shelf, own),), entries=told if text else ()).keep(self._book.record)
