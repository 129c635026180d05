"""Waking for each schedule when it needs attention, and waiting for devices that are away."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from uuid import UUID

from dobby.readings.latest import Readings
from dobby.record.writer import Record
from dobby.schedules.countdowns import Countdowns
from dobby.schedules.firing import DueFiring, FiringRunner
from dobby.schedules.manual_override import ManualOverride
from dobby.schedules.missed_firings import MissedFirings
from dobby.schedules.preheat import Preheat
from dobby.schedules.schedule import Schedule
from dobby.schedules.service import Schedules
from dobby.schedules.setpoints import Setpoints
from dobby.schedules.task import Task
from dobby.schedules.timing import Firing
from dobby.schedules.warming import LONGEST_LEAD
from dobby.standing.proviso import Proviso
from dobby.standing.service import quoted
from dobby.values.clock import Clock
from dobby.values.due_queue import DueQueue
from dobby.values.reports import Unknown
from dobby.wording import say

_QUIET_WAIT = timedelta(seconds=15)  # A blip is not worth a line.
_LOOK_AT_THE_ROOM = timedelta(minutes=5)
# These say nothing of a device, so a condition waits them out.
_NOT_HEARD_YET = (
    Unknown.CONNECTING,
    Unknown.UNREACHABLE,
    Unknown.BAD_TOKEN,
    Unknown.STARTING,
    Unknown.RESTARTING,
)


@dataclass(frozen=True)
class _HoldUp:
    firing: Firing
    devices: tuple[str, ...]
    since: datetime


class Scheduler:
    """The loop that fires every schedule."""

    def __init__(
        self,
        *,
        schedules: Schedules,
        firing_runner: FiringRunner,
        missed_firings: MissedFirings,
        manual_override: ManualOverride,
        countdowns: Countdowns,
        setpoints: Setpoints,
        preheat: Preheat,
        readings: Readings,
        record: Record,
        clock: Clock,
    ) -> None:
        self._schedules = schedules
        self._firing_runner = firing_runner
        self._missed_firings = missed_firings
        self._manual_override = manual_override
        self._countdowns = countdowns
        self._setpoints = setpoints
        self._preheat = preheat
        self._readings = readings
        self._record = record
        self._clock = clock
        self.due_queue = DueQueue(clock)
        self._held_up: dict[UUID, _HoldUp] = {}
        self._house_and_locale: tuple[object, ...] = ()

    async def load(self) -> None:
        await self._schedules.store.load()
        await self._setpoints.store.load()

    async def run(self) -> None:
        self._house_and_locale = ()  # After a restart of this loop, every schedule is noted afresh.
        with (
            self._schedules.store.changed.subscribe(self._note),
            self._readings.changed.subscribe(self._on_reading),
        ):
            for device in (None, *self._readings.house.devices):
                self._on_reading(device)
            await self.due_queue.serve(self._attend)

    def _on_reading(self, device: str | None) -> None:
        for key, held in self._held_up.items():
            if device is None or device in held.devices:
                self.due_queue.note(key, held.firing.at)
        if device:
            self._manual_override.on_reading(device)
            self._setpoints.on_reading(device)
        elif self._house_and_locale != (self._readings.house, self._readings.locale):
            self._house_and_locale = self._readings.house, self._readings.locale
            self._schedules.join_pairs()
            self._schedules.report_faults()
            for schedule in list(self._schedules.store.live.values()):
                self._note(schedule)

    def _note(self, schedule: Schedule) -> None:
        schedule = self._schedules.store.live.get(schedule.id) or replace(schedule, live=False)
        self._manual_override.note(schedule)
        self._countdowns.note(schedule)
        if not schedule.live:
            self._held_up.pop(schedule.id, None)
        self.due_queue.note(schedule.id, self._first_look(schedule) if schedule.live else None)

    def _first_look(self, schedule: Schedule) -> datetime | None:
        if schedule.cursor > (now := self._clock.now()) + LONGEST_LEAD:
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
        store = self._schedules.store
        if (schedule := store.live.get(key)) and (task := self._next_task(schedule)).ahead:
            await self._preheat.study(task)
        if (schedule := store.live.get(key)) is None or not store.is_settled(key):
            return  # It is noted again when its change has been committed.
        if self._record.trouble:
            raise self._record.trouble
        held = self._held_up.pop(key, None)
        schedule = self._missed_firings.account_for(schedule, held.devices if held else ())
        schedule = self._schedules.resume_if_due(schedule)
        firing = next(schedule.firings(self._readings.locale), None)
        if firing is None:
            self.due_queue.note(key, schedule.until if schedule.live else None)
        elif later := self._not_before(schedule, firing):
            self.due_queue.note(key, later)
        elif not self._must_wait(due := self._due_firing(schedule, firing)):
            await self._firing_runner.fire(due)
        else:
            self._wait(due, held.since if held and held.firing == firing else self._clock.now())

    def _must_wait(self, due: DueFiring) -> bool:
        """A firing that its condition stops has no need of its devices."""
        is_stopped = due.condition is not None and due.condition.holds(self._readings) is False
        return bool(due.away) and not (due.commands or is_stopped)

    def _not_before(self, schedule: Schedule, firing: Firing) -> datetime | None:
        """When to look again, unless it is time."""
        now, start, look = self._clock.now(), firing.at, firing.at
        locale, task = self._readings.locale, schedule.task.half(firing, self._readings.house)
        is_excused = schedule.is_excused(firing, locale)
        if task.ahead and not (schedule.paused or is_excused):
            start -= self._preheat.lead(task)
            look = max(now + _LOOK_AT_THE_ROOM, firing.at - LONGEST_LEAD)
        if now < start:
            return min(start, look, schedule.until or start)
        is_past = is_excused or now >= schedule.deadline(firing, locale)
        return now if is_past else None  # More were missed than one reckoning takes.

    def _due_firing(self, schedule: Schedule, firing: Firing) -> DueFiring:
        task = schedule.task.half(firing, self._readings.house)
        commands = task.commands(self._readings.house)
        commands = [it for it in commands if it.device in schedule.owed or not schedule.owed]
        away = tuple(
            dict.fromkeys(it.device for it in commands if self._is_away(it.device, schedule))
        )
        ready = [it for it in commands if it.device not in away]
        due = DueFiring(schedule, firing, task, ready, away)
        if due.condition and (unheard := self._unheard(due.condition)):
            return replace(due, commands=[], away=tuple(dict.fromkeys((*away, *unheard))))
        return due

    def _unheard(self, condition: Proviso) -> list[str]:
        """The condition's devices that Dobby has yet to hear of, if the answer turns on them."""
        if condition.holds(self._readings) is not None:
            return []
        known = (key for key in condition.devices if key in self._readings.house.devices)
        return [key for key in known if self._readings[key].unknown in _NOT_HEARD_YET]

    def _is_away(self, key: str, schedule: Schedule) -> bool:
        """Whether to wait for it. One that is often offline may stay so, and is not waited for."""
        device = self._readings.view(schedule.author.person).house.devices.get(key)
        if device is None or self._readings[key].reachable:
            return False
        return bool(self._readings.home_assistant) or not device.often_offline

    def _wait(self, due: DueFiring, since: datetime) -> None:
        schedule, firing = due.schedule, due.firing
        self._held_up[schedule.id] = _HoldUp(firing, due.away, since)
        if schedule.waiting_for != firing.at:
            if self._clock.now() < since + _QUIET_WAIT:
                self.due_queue.note(schedule.id, since + _QUIET_WAIT)
                return
            why = self._missed_firings.still_trying(schedule, firing, due.away)
            text = say("{name} is held up: {why}", name=quoted(schedule), why=why)
            held_up = replace(schedule, waiting_for=firing.at)
            self._schedules.changed(held_up, "held up", text, line=text).enqueue(self._record)
        self.due_queue.note(schedule.id, schedule.deadline(firing, self._readings.locale))
