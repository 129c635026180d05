"""Waking for each schedule when it needs attention, and waiting for devices that are away."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from uuid import UUID

from dobby.control.dispatcher import Dispatcher
from dobby.schedules.countdowns import Countdowns
from dobby.schedules.firing import DueFiring, FiringRunner
from dobby.schedules.manual_override import ManualOverride
from dobby.schedules.missed_firings import account_for, patience
from dobby.schedules.schedule import Schedule
from dobby.schedules.service import Schedules
from dobby.schedules.setpoints import Setpoints
from dobby.schedules.task import Task
from dobby.schedules.timers import Timers
from dobby.schedules.timing import Firing
from dobby.schedules.warming import LONGEST_LEAD
from dobby.standing.service import quoted
from dobby.values.due_queue import DueQueue

_QUIET_WAIT = timedelta(seconds=15)  # A blip is not worth a line.
_LOOK_AT_THE_ROOM = timedelta(minutes=5)


@dataclass(frozen=True)
class _HoldUp:
    firing: Firing
    devices: tuple[str, ...]
    since: datetime


class Scheduler:
    def __init__(self, schedules: Schedules, dispatcher: Dispatcher) -> None:
        self.schedules = schedules
        self.timers = Timers(schedules)
        self.setpoints = Setpoints(schedules)
        self.due_queue = DueQueue(schedules.clock)
        self._firer = FiringRunner(schedules, dispatcher, self.timers, self.setpoints)
        self._yielding, self._countdowns = ManualOverride(schedules), Countdowns(schedules)
        self._readings = schedules.readings
        self._held_up: dict[UUID, _HoldUp] = {}
        self._outlook: tuple[object, ...] = ()

    async def load(self) -> None:
        await self.schedules.store.load()
        await self.setpoints.store.load()

    async def run(self) -> None:
        self._outlook = ()  # After a restart of this loop, every schedule is noted afresh.
        with (
            self.schedules.store.changed.subscribe(self._note),
            self._readings.changed.subscribe(self._hear),
        ):
            for device in (None, *self._readings.house.devices):
                self._hear(device)
            await self.due_queue.serve(self._attend)

    def _hear(self, device: str | None) -> None:
        for key, held in self._held_up.items():
            if device is None or device in held.devices:
                self.due_queue.note(key, held.firing.at)
        if device:
            self._yielding.hear(device)
            self.setpoints.hear(device)
        elif self._outlook != (self._readings.house, self._readings.locale):
            self._outlook = self._readings.house, self._readings.locale
            self.schedules.join_pairs()
            self.schedules.review()
            for schedule in list(self.schedules.store.live.values()):
                self._note(schedule)

    def _note(self, schedule: Schedule) -> None:
        schedule = self.schedules.store.live.get(schedule.id) or replace(schedule, live=False)
        self._yielding.note(schedule)
        self._countdowns.note(schedule)
        if not schedule.live:
            self._held_up.pop(schedule.id, None)
        self.due_queue.note(schedule.id, self._first_look(schedule) if schedule.live else None)

    def _first_look(self, schedule: Schedule) -> datetime | None:
        if schedule.cursor > (now := self.schedules.clock.now()) + LONGEST_LEAD:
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
        schedules = self.schedules
        if (schedule := schedules.store.live.get(key)) and (
            task := self._next_task(schedule)
        ).ahead:
            await schedules.preheat.study(task)
        if (schedule := schedules.store.live.get(key)) is None or not schedules.store.is_settled(
            key
        ):
            return  # It is noted again when its change has been committed.
        if schedules.record.trouble:
            raise schedules.record.trouble
        held = self._held_up.pop(key, None)
        schedule = schedules.resume_if_due(
            account_for(schedules, schedule, held.devices if held else ())
        )
        firing = next(schedule.firings(self._readings.locale), None)
        if firing is None:
            self.due_queue.note(key, schedule.until if schedule.live else None)
        elif later := self._not_before(schedule, firing):
            self.due_queue.note(key, later)
        elif (shot := self._shot(schedule, firing)).commands or not shot.away:
            await self._firer.fire(shot)
        else:
            self._wait(
                shot, held.since if held and held.firing == firing else schedules.clock.now()
            )

    def _not_before(self, schedule: Schedule, firing: Firing) -> datetime | None:
        """When to look again, unless it is time."""
        now, start, look = self.schedules.clock.now(), firing.at, firing.at
        locale, task = self._readings.locale, schedule.task.half(firing, self._readings.house)
        is_excused = schedule.is_excused(firing, locale)
        if task.ahead and not (schedule.paused or is_excused):
            start -= self.schedules.preheat.lead(task)
            look = max(now + _LOOK_AT_THE_ROOM, firing.at - LONGEST_LEAD)
        if now < start:
            return min(start, look, schedule.until or start)
        is_past = is_excused or now >= schedule.deadline(firing, locale)
        return now if is_past else None  # More were missed than one reckoning takes.

    def _shot(self, schedule: Schedule, firing: Firing) -> DueFiring:
        task = schedule.task.half(firing, self._readings.house)
        commands = task.commands(self._readings.house)
        commands = [it for it in commands if it.device in schedule.owed or not schedule.owed]
        away = tuple(
            dict.fromkeys(it.device for it in commands if self._is_away(it.device, schedule))
        )
        return DueFiring(
            schedule, firing, task, [it for it in commands if it.device not in away], away
        )

    def _is_away(self, key: str, schedule: Schedule) -> bool:
        """A bulb behind a wall switch is not waited for: it is back when somebody wants it on."""
        device = self._readings.view(schedule.author.person).house.devices.get(key)
        if device is None or self._readings[key].reachable:
            return False
        return bool(self._readings.home_assistant) or not device.often_offline

    def _wait(self, shot: DueFiring, since: datetime) -> None:
        schedules, schedule, firing = self.schedules, shot.schedule, shot.firing
        self._held_up[schedule.id] = _HoldUp(firing, shot.away, since)
        is_told = schedule.waiting_for == firing.at
        if not is_told and (is_told := schedules.clock.now() >= since + _QUIET_WAIT):
            text = (
                f"{quoted(schedule)} is held up: {patience(schedules, schedule, firing, shot.away)}"
            )
            edit = schedules.changed(
                replace(schedule, waiting_for=firing.at), "held up", text, line=text
            )
            edit.enqueue(schedules.record)
        deadline = schedule.deadline(firing, self._readings.locale)
        self.due_queue.note(schedule.id, deadline if is_told else since + _QUIET_WAIT)
