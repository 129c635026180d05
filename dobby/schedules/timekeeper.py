"""Waking for each schedule when it needs attention, and waiting for devices that are away."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from uuid import UUID

from dobby.control.dispatcher import Dispatcher
from dobby.schedules.arrears import account_for, patience
from dobby.schedules.book import Book
from dobby.schedules.countdowns import Countdowns
from dobby.schedules.firing import Firer, Shot
from dobby.schedules.schedule import Schedule
from dobby.schedules.setpoints import Setpoints
from dobby.schedules.task import Task
from dobby.schedules.timers import Timers
from dobby.schedules.timing import Firing
from dobby.schedules.warming import LONGEST_LEAD
from dobby.schedules.yielding import Yielding
from dobby.standing.register import quoted
from dobby.values.agenda import Agenda

_QUIET_WAIT = timedelta(seconds=15)  # A blip is not worth a line.
_LOOK_AT_THE_ROOM = timedelta(minutes=5)


@dataclass(frozen=True)
class _HoldUp:
    firing: Firing
    devices: tuple[str, ...]
    since: datetime


class Timekeeper:
    def __init__(self, book: Book, dispatcher: Dispatcher) -> None:
        self.book = book
        self.timers = Timers(book)
        self.setpoints = Setpoints(book)
        self.agenda = Agenda(book.clock)
        self._firer = Firer(book, dispatcher, self.timers, self.setpoints)
        self._yielding, self._countdowns = Yielding(book), Countdowns(book)
        self._readings = book.readings
        self._held_up: dict[UUID, _HoldUp] = {}
        self._outlook: tuple[object, ...] = ()

    async def load(self) -> None:
        await self.book.shelf.load()
        await self.setpoints.shelf.load()

    async def run(self) -> None:
        self._outlook = ()  # After a restart of this loop, every schedule is noted afresh.
        with (
            self.book.shelf.changed.heard_by(self._note),
            self._readings.changed.heard_by(self._hear),
        ):
            for device in (None, *self._readings.house.devices):
                self._hear(device)
            await self.agenda.serve(self._attend)

    def _hear(self, device: str | None) -> None:
        for key, held in self._held_up.items():
            if device is None or device in held.devices:
                self.agenda.note(key, held.firing.at)
        if device:
            self._yielding.hear(device)
            self.setpoints.hear(device)
        elif self._outlook != (self._readings.house, self._readings.locale):
            self._outlook = self._readings.house, self._readings.locale
            self.book.join_pairs()
            self.book.review()
            for schedule in list(self.book.shelf.live.values()):
                self._note(schedule)

    def _note(self, schedule: Schedule) -> None:
        schedule = self.book.shelf.live.get(schedule.id) or replace(schedule, live=False)
        self._yielding.note(schedule)
        self._countdowns.note(schedule)
        if not schedule.live:
            self._held_up.pop(schedule.id, None)
        self.agenda.note(schedule.id, self._first_look(schedule) if schedule.live else None)

    def _first_look(self, schedule: Schedule) -> datetime | None:
        if schedule.cursor > (now := self.book.clock.now()) + LONGEST_LEAD:
            return now  # The date may have been wrong.
        firing = next(schedule.firings(self._readings.locale), None)
        early = LONGEST_LEAD if self._next_task(schedule).ahead else timedelta()
        return min(
            filter(None, (schedule.until, firing.at - early if firing else None)), default=None
        )

    def _next_task(self, schedule: Schedule) -> Task:
        firing = next(schedule.firings(self._readings.locale), None)
        return schedule.task.half(firing, self._readings.house) if firing else schedule.task

    async def _attend(self, key: UUID) -> None:
        book = self.book
        if (schedule := book.shelf.live.get(key)) and (task := self._next_task(schedule)).ahead:
            await book.leads.study(task)
        if (schedule := book.shelf.live.get(key)) is None or not book.shelf.is_settled(key):
            return  # It is noted again when its change has been committed.
        if book.record.trouble:
            raise book.record.trouble
        held = self._held_up.pop(key, None)
        schedule = book.resume_if_due(account_for(book, schedule, held.devices if held else ()))
        firing = next(schedule.firings(self._readings.locale), None)
        if firing is None:
            self.agenda.note(key, schedule.until if schedule.live else None)
        elif later := self._not_before(schedule, firing):
            self.agenda.note(key, later)
        elif (shot := self._shot(schedule, firing)).wishes or not shot.away:
            await self._firer.fire(shot)
        else:
            self._wait(shot, held.since if held and held.firing == firing else book.clock.now())

    def _not_before(self, schedule: Schedule, firing: Firing) -> datetime | None:
        """When to look again, unless it is time."""
        now, start, look = self.book.clock.now(), firing.at, firing.at
        locale, task = self._readings.locale, schedule.task.half(firing, self._readings.house)
        is_excused = schedule.is_excused(firing, locale)
        if task.ahead and not (schedule.paused or is_excused):
            start -= self.book.leads.lead(task)
            look = max(now + _LOOK_AT_THE_ROOM, firing.at - LONGEST_LEAD)
        if now < start:
            return min(start, look, schedule.until or start)
        is_past = is_excused or now >= schedule.deadline(firing, locale)
        return now if is_past else None  # More were missed than one reckoning takes.

    def _shot(self, schedule: Schedule, firing: Firing) -> Shot:
        task = schedule.task.half(firing, self._readings.house)
        wishes = task.wishes(self._readings.house)
        wishes = [it for it in wishes if it.device in schedule.owed or not schedule.owed]
        away = tuple(
            dict.fromkeys(it.device for it in wishes if self._is_away(it.device, schedule))
        )
        return Shot(schedule, firing, task, [it for it in wishes if it.device not in away], away)

    def _is_away(self, key: str, schedule: Schedule) -> bool:
        """A bulb behind a wall switch is not waited for: it is back when somebody wants it on."""
        device = self._readings.view(schedule.author.person).house.devices.get(key)
        if device is None or self._readings[key].reachable:
            return False
        return bool(self._readings.home_assistant) or not device.often_offline

    def _wait(self, shot: Shot, since: datetime) -> None:
        book, schedule, firing = self.book, shot.schedule, shot.firing
        self._held_up[schedule.id] = _HoldUp(firing, shot.away, since)
        is_told = schedule.waiting_for == firing.at
        if not is_told and (is_told := book.clock.now() >= since + _QUIET_WAIT):
            text = f"{quoted(schedule)} is held up: {patience(book, schedule, firing, shot.away)}"
            edit = book.changed(
                replace(schedule, waiting_for=firing.at), "held up", text, line=text
            )
            edit.keep(book.record)
        deadline = schedule.deadline(firing, self._readings.locale)
        self.agenda.note(schedule.id, deadline if is_told else since + _QUIET_WAIT)
