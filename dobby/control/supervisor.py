"""Every device's actor, and the news from Home Assistant that each must hear."""

import asyncio
from collections.abc import AsyncIterator, Iterable
from contextlib import AsyncExitStack, asynccontextmanager
from datetime import timedelta
from functools import partial

from dobby.control import events
from dobby.control.bridge import Bridge
from dobby.control.device_runner import DeviceRunner, RunnerDependencies
from dobby.control.outcome_writer import OutcomeWriter
from dobby.control.recovery import recover
from dobby.control.tracker import TrackerState
from dobby.hass.link import Link
from dobby.hass.wire import Config
from dobby.house.model import House
from dobby.readings.latest import Readings
from dobby.readings.pinning import HassLocale, pinned_locale
from dobby.record import runs
from dobby.record.entries import Gap, Pin
from dobby.record.writer import Record
from dobby.values.clock import Clock
from dobby.values.loops import Loops
from dobby.values.reports import Report, Unknown
from dobby.values.right_of_way import RightOfWay
from dobby.values.tasks import Tasks


class Supervisor:
    """Keeps a runner for each device in the house file, and passes it its entities' reports."""

    def __init__(self, shared: RunnerDependencies, pins: dict[str, str]) -> None:
        self.runners: dict[str, DeviceRunner] = {}
        self._outcome_writer = shared.outcome_writer
        self.tasks = shared.tasks
        self._shared = shared
        self._pins = pins
        self._config: Config | None = None
        self._by_entity: dict[str, tuple[DeviceRunner, str | None]] = {}  # With the entity's role.
        self._latest: dict[str, Report | Unknown] = {}
        # Each has a gap open, to end if the device comes back.
        self._departed: dict[str, DeviceRunner] = {}

    def configured(self, config: Config) -> None:
        self._config = config
        self._settle_locale()
        self._tell_scales(self.runners.values())
        self._shared.readings.changed.emit(None)

    def reported(self, entity: str, report: Report | Unknown) -> None:
        self._latest[entity] = report
        if entity in self._by_entity:
            runner, role = self._by_entity[entity]
            runner.tell(events.Heard(report, role))

    def went_unheard(self, seconds: float) -> None:
        now = self._shared.clock.now()
        self._outcome_writer.enqueue(
            Gap(None, now - timedelta(seconds=seconds), Unknown.UNREACHABLE, now)
        )

    def linked(self, trouble: Unknown | None) -> None:
        self._shared.readings.home_assistant = trouble
        self._shared.readings.changed.emit(None)
        if trouble:
            self._latest.clear()
            for entity in self._by_entity:
                self.reported(entity, trouble)

    async def caught_up(self) -> None:
        busy = [runner for runner in self.runners.values() if not runner.is_idle]
        await asyncio.gather(*(runner.caught_up() for runner in busy))

    @asynccontextmanager
    async def locked(self, keys: Iterable[str]) -> AsyncIterator[dict[str, DeviceRunner]]:
        """These devices' runners, locked against other decisions. Locks are taken in one order."""
        runners = {key: self.runners[key] for key in sorted(set(keys) & self.runners.keys())}
        async with AsyncExitStack() as stack:
            stack.enter_context(self._shared.right_of_way.taken())
            for runner in runners.values():
                await stack.enter_async_context(runner.lock)
            yield runners

    def forget(self, keys: Iterable[str]) -> None:
        """Drop removed devices whose ids have been given to others."""
        for key in keys:
            self._departed.pop(key, None)

    async def apply_house(self, house: House) -> None:
        """Restart the actors of the devices that have changed in more than their labels."""
        readings = self._shared.readings
        rescaled = house.units not in (None, readings.locale.scale)
        changed = [
            k
            for k, it in self.runners.items()
            if rescaled or not it.device.works_as(house.devices.get(k))
        ]
        async with self.locked(changed) as stopping:
            for key, runner in stopping.items():
                new, old = house.devices.get(key), runner.device
                if rescaled or new is None or (new.type, new.entity) != (old.type, old.entity):
                    runner.tell(events.Unbound())
            await Bridge.stop(runner.retire() for runner in stopping.values())
            self._departed |= {key: self.runners.pop(key) for key in stopping}
            for key, runner in self.runners.items():
                runner.relabel(house.devices[key])
            readings.apply_house(house)
            self._settle_locale()
            started = self._start_the_rest()
        await asyncio.gather(*(runner.caught_up() for runner in started))

    def _start_the_rest(
        self, inherited: dict[str, TrackerState] | None = None
    ) -> list[DeviceRunner]:
        devices, started = self._shared.readings.house.devices, []
        waiting = self._shared.readings.home_assistant or Unknown.CONNECTING
        for key in [key for key in devices if key not in self.runners]:
            tracker_state = (inherited or {}).get(key, TrackerState())
            runner = self._departed.pop(key, None) or DeviceRunner(
                key, devices[key], tracker_state, self._shared
            )
            self.runners[key] = runner
            self._tell_scales([runner])
            for role, entity in devices[key].bound.items():
                runner.tell(events.Heard(self._latest.get(entity, waiting), role))
            runner.revive(devices[key])
            started.append(runner)
        self._by_entity = {
            entity: (runner, role)
            for runner in self.runners.values()
            for role, entity in runner.device.bound.items()
        }
        self._latest = {
            entity: it for entity, it in self._latest.items() if entity in self._by_entity
        }
        self._shared.link.follow(self._by_entity)
        return started

    def _settle_locale(self) -> None:
        readings, config = self._shared.readings, self._config
        hass = None
        if config:
            hass = HassLocale(config.scale, config.time_zone, config.place, config.country)
        readings.locale, pins = pinned_locale(readings.house, self._pins, hass)
        self._outcome_writer.enqueue(*(Pin(*pin) for pin in pins.items() - self._pins.items()))
        self._pins = pins

    def _tell_scales(self, runners: Iterable[DeviceRunner]) -> None:
        if config := self._config:
            scales = events.Scales(self._shared.readings.locale.scale or config.scale, config.scale)
            for runner in runners:
                runner.tell(scales)

    @classmethod
    @asynccontextmanager
    async def running(
        cls,
        *,
        readings: Readings,
        record: Record,
        outcome_writer: OutcomeWriter,
        link: Link,
        clock: Clock,
        loops: Loops,
        right_of_way: RightOfWay,
    ) -> AsyncIterator["Supervisor"]:
        tasks = Tasks()
        supervisor = cls(
            RunnerDependencies(clock, link, outcome_writer, readings, tasks, right_of_way),
            await runs.pins(record.queries),
        )
        supervisor._settle_locale()
        pending_commands = await recover(record, outcome_writer, readings.house, clock.moment())
        # Each device's first gap begins where the downtime ends, however long the start takes.
        since = record.away.end if record.away else clock.now()
        gaps = {key: Gap(key, since, Unknown.CONNECTING) for key in readings.house.devices}
        outcome_writer.enqueue(*gaps.values())
        try:
            supervisor._start_the_rest(
                {
                    key: TrackerState(tuple(pending_commands.get(key, ())), gap)
                    for key, gap in gaps.items()
                }
            )
            await supervisor.caught_up()
            tasks.start(loops.supervise("home_assistant_link", partial(link.run, supervisor)))
            yield supervisor
        finally:
            await tasks.cancel()
            await Bridge.stop(runner.retire() for runner in supervisor.runners.values())
            await tasks.cancel()
