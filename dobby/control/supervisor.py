"""Every device's actor, and the news from Home Assistant that each must hear."""

import asyncio
from collections.abc import AsyncIterator, Iterable
from contextlib import AsyncExitStack, asynccontextmanager
from datetime import timedelta
from functools import partial

from dobby.control import events
from dobby.control.bridge import Bridge
from dobby.control.herald import Herald
from dobby.control.keeper import Keeper, Surroundings
from dobby.control.recovery import recover
from dobby.control.tracker import Memory
from dobby.hass.link import Link
from dobby.hass.wire import Config
from dobby.house.model import House
from dobby.readings.latest import Readings
from dobby.readings.pinning import pinned_locale
from dobby.record import runs
from dobby.record.entries import Gap, Pin
from dobby.record.writer import Record
from dobby.values.clock import Clock
from dobby.values.loops import Loops
from dobby.values.reports import Report, Unknown
from dobby.values.tasks import Tasks


class Supervisor:
    def __init__(self, around: Surroundings, pins: dict[str, str]) -> None:
        self.keepers: dict[str, Keeper] = {}
        self.herald = around.herald
        self.tasks = around.tasks
        self._around = around
        self._pins = pins
        self._config: Config | None = None
        self._owners: dict[str, tuple[Keeper, str | None]] = {}  # By entity, with its role.
        self._latest: dict[str, Report | Unknown] = {}
        self._departed: dict[str, Keeper] = {}  # Each has a gap open, to end if it comes back.

    def configured(self, config: Config) -> None:
        self._config = config
        self._settle_locale()
        self._tell_scales(self.keepers.values())
        self._around.readings.changed.give(None)

    def reported(self, entity: str, report: Report | Unknown) -> None:
        self._latest[entity] = report
        if entity in self._owners:
            keeper, role = self._owners[entity]
            keeper.tell(events.Heard(report, role))

    def went_unheard(self, seconds: float) -> None:
        now = self._around.clock.now()
        self.herald.keep(Gap(None, now - timedelta(seconds=seconds), Unknown.UNREACHABLE, now))

    def linked(self, trouble: Unknown | None) -> None:
        self._around.readings.home_assistant = trouble
        self._around.readings.changed.give(None)
        if trouble:
            self._latest.clear()
            for entity in self._owners:
                self.reported(entity, trouble)

    async def caught_up(self) -> None:
        await asyncio.gather(*(keeper.caught_up() for keeper in self.keepers.values()))

    @asynccontextmanager
    async def turns(self, keys: Iterable[str]) -> AsyncIterator[dict[str, Keeper]]:
        """These devices' keepers, with nothing else deciding on them. Always taken in one order."""
        keepers = {key: self.keepers[key] for key in sorted(set(keys) & self.keepers.keys())}
        async with AsyncExitStack() as stack:
            for keeper in keepers.values():
                await stack.enter_async_context(keeper.turn)
            yield keepers

    def forget(self, keys: Iterable[str]) -> None:
        """These removed devices will not come back, since their ids now stand for others."""
        for key in keys:
            self._departed.pop(key, None)

    async def move_into(self, house: House) -> None:
        """Restart the actors of the devices that have changed. The others are told nothing."""
        readings = self._around.readings
        rescaled = house.units not in (None, readings.locale.scale)
        changed = [
            k for k, it in self.keepers.items() if rescaled or it.device != house.devices.get(k)
        ]
        async with self.turns(changed) as stopping:
            for key, keeper in stopping.items():
                new, old = house.devices.get(key), keeper.device
                if rescaled or new is None or (new.type, new.entity) != (old.type, old.entity):
                    keeper.tell(events.Unbound())
            await Bridge.stop(keeper.retire() for keeper in stopping.values())
            self._departed |= {key: self.keepers.pop(key) for key in stopping}
            readings.move_into(house)
            self._settle_locale()
            started = self._start_the_rest()
        await asyncio.gather(*(keeper.caught_up() for keeper in started))

    def _start_the_rest(self, memories: dict[str, Memory] | None = None) -> list[Keeper]:
        devices, started = self._around.readings.house.devices, []
        waiting = self._around.readings.home_assistant or Unknown.CONNECTING
        for key in [key for key in devices if key not in self.keepers]:
            memory = (memories or {}).get(key, Memory())
            keeper = self._departed.pop(key, None) or Keeper(
                key, devices[key], memory, self._around
            )
            self.keepers[key] = keeper
            self._tell_scales([keeper])
            for role, entity in devices[key].bound.items():
                keeper.tell(events.Heard(self._latest.get(entity, waiting), role))
            keeper.revive(devices[key])
            started.append(keeper)
        self._owners = {
            entity: (keeper, role)
            for keeper in self.keepers.values()
            for role, entity in keeper.device.bound.items()
        }
        self._latest = {entity: it for entity, it in self._latest.items() if entity in self._owners}
        self._around.link.follow(self._owners)
        return started

    def _settle_locale(self) -> None:
        readings, config = self._around.readings, self._config
        theirs = (config.scale, config.time_zone, config.place) if config else (None, "", None)
        readings.locale, pins = pinned_locale(readings.house, self._pins, *theirs)
        self.herald.keep(*(Pin(*pin) for pin in pins.items() - self._pins.items()))
        self._pins = pins

    def _tell_scales(self, keepers: Iterable[Keeper]) -> None:
        if config := self._config:
            scales = events.Scales(self._around.readings.locale.scale or config.scale, config.scale)
            for keeper in keepers:
                keeper.tell(scales)

    @classmethod
    @asynccontextmanager
    async def running(
        cls, readings: Readings, record: Record, link: Link, clock: Clock, loops: Loops
    ) -> AsyncIterator["Supervisor"]:
        herald, tasks = Herald(record, readings), Tasks()
        supervisor = cls(
            Surroundings(clock, link, herald, readings, tasks), await runs.pins(record.queries)
        )
        supervisor._settle_locale()
        flights = await recover(record, herald, readings.house, clock.moment())
        # Each device's first gap begins where the downtime ends, however long the start takes.
        since = record.away.end if record.away else clock.now()
        gaps = {key: Gap(key, since, Unknown.CONNECTING) for key in readings.house.devices}
        herald.keep(*gaps.values())
        try:
            supervisor._start_the_rest(
                {key: Memory(tuple(flights.get(key, ())), gap) for key, gap in gaps.items()}
            )
            await supervisor.caught_up()
            tasks.start(loops.supervise("home_assistant_link", partial(link.run, supervisor)))
            yield supervisor
        finally:
            await tasks.cancel()
            await Bridge.stop(keeper.retire() for keeper in supervisor.keepers.values())
            await tasks.cancel()
