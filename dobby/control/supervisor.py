"""Every device's actor, and the news from Home Assistant that each must hear."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from dobby.control import events
from dobby.control.bridge import Bridge
from dobby.control.keeper import Keeper, Surroundings
from dobby.control.recovery import recover
from dobby.control.tracker import Memory
from dobby.hass.link import Link
from dobby.hass.wire import Config
from dobby.readings.latest import Readings
from dobby.readings.pinning import pinned_locale
from dobby.record import runs
from dobby.record.entries import Pin
from dobby.record.writer import Record
from dobby.values.clock import Clock
from dobby.values.reports import Report, Unknown
from dobby.values.tasks import Tasks


class Supervisor:
    def __init__(self, around: Surroundings, pins: dict[str, str]) -> None:
        self.keepers: dict[str, Keeper] = {}
        self._around = around
        self._pins = pins
        self._by_entity: dict[str, Keeper] = {}

    def configured(self, config: Config) -> None:
        readings = self._around.readings
        readings.locale, pins = pinned_locale(
            readings.house, self._pins, config.scale, config.time_zone
        )
        self._around.record.keep(*(Pin(*pin) for pin in pins.items() - self._pins.items()))
        self._pins = pins
        for keeper in self.keepers.values():
            keeper.tell(events.Scales(readings.locale.scale or config.scale, config.scale))

    def reported(self, entity: str, report: Report | Unknown) -> None:
        if keeper := self._by_entity.get(entity):
            keeper.hear(report)

    def linked(self, trouble: Unknown | None) -> None:
        self._around.readings.home_assistant = trouble
        self._around.readings.changed.give(None)
        if trouble:
            for keeper in self.keepers.values():
                keeper.hear(trouble)

    async def caught_up(self) -> None:
        await asyncio.gather(*(keeper.caught_up() for keeper in self.keepers.values()))

    @classmethod
    @asynccontextmanager
    async def running(
        cls, readings: Readings, record: Record, link: Link, clock: Clock
    ) -> AsyncIterator["Supervisor"]:
        house, tasks, pins = readings.house, Tasks(), await runs.pins(record.queries)
        around = Surroundings(clock, link, record, readings, tasks)
        supervisor = cls(around, pins)
        readings.locale, _ = pinned_locale(house, pins)
        flights = await recover(record, house, clock.moment())
        try:
            for key, device in house.devices.items():
                keeper = Keeper(key, device, Memory(tuple(flights.get(key, ()))), around)
                supervisor.keepers[key] = supervisor._by_entity[device.entity] = keeper
                keeper.hear(Unknown.CONNECTING)
                keeper.start()
            await supervisor.caught_up()
            tasks.start(link.run(supervisor._by_entity.keys(), supervisor))
            yield supervisor
        finally:
            await tasks.cancel()
            for keeper in supervisor.keepers.values():
                keeper.retire()
            await Bridge.stop(k.bridge for k in supervisor.keepers.values() if k.bridge)
            await tasks.cancel()
