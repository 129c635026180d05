"""The pretend home, moved into Home Assistant's registries.

An administrator's `pretend.change` stands in for the physical world, `pretend.reset` starts it
afresh, and `pretend.chatter` puts it under load. `pretend.inspect` tells what a device really
holds, and `pretend.poll` has it report that.
"""

import asyncio
import json
from pathlib import Path
from types import MappingProxyType
from typing import Any

from homeassistant import config_entries, core
from homeassistant.helpers import (
    area_registry,
    device_registry,
    entity_registry,
    floor_registry,
    service,
)

import controls
import floor_plan

_ENTRY = "pretend"


class Household:
    """All the pretend hardware of one home."""

    def __init__(self, memory: Path, extra_lights: int, plan: Path | None) -> None:
        self.memory = memory
        planned = json.loads(plan.read_text()) if plan else None
        self.rooms = (
            floor_plan.drawn(planned["rooms"]) if planned else floor_plan.rooms(extra_lights)
        )
        self.floors = planned["floors"] if planned else floor_plan.FLOORS
        self.is_the_usual_home = not planned
        self.bare_states = {} if planned else floor_plan.BARE_STATES
        self.devices = {device.entity_id: device for own in self.rooms.values() for device in own}
        self.domains = sorted({name.partition(".")[0] for name in self.devices})
        for name, kept in (json.loads(memory.read_text()) if memory.exists() else {}).items():
            if name in self.devices:
                self.devices[name].take({k: it for k, it in kept.items() if k != "entity_category"})

    def save(self) -> None:
        for device in self.devices.values():
            for timer in device.later:  # Or a door would be left closing for ever.
                if timer.when() > device.hass.loop.time() and not timer.cancelled():
                    timer._run()
        self.memory.write_text(json.dumps({name: it.now for name, it in self.devices.items()}))

    async def change(self, call: core.ServiceCall) -> None:
        device = self.devices[call.data["entity"]]
        if call.data.get("by_hand"):  # Shake off the last caller's context, as five seconds would.
            device.async_set_context(core.Context())
        device.show(dict(call.data["to"]))

    async def reset(self, call: core.ServiceCall) -> None:
        for device in self.devices.values():
            for timer in device.later:
                timer.cancel()
            device.async_set_context(core.Context())
            device.now.clear()
            device.show(device.at_first | dict(call.data))

    async def poll(self, call: core.ServiceCall) -> None:
        self.devices[call.data["entity"]].show({})

    async def inspect(self, call: core.ServiceCall) -> dict[str, Any]:
        return dict(self.devices[call.data["entity"]].now)

    async def chatter(self, call: core.ServiceCall) -> None:
        """The `entities` take turns to read each number from `first` to `last`, `rate` a second."""
        hass, entities, first = call.hass, call.data["entities"], call.data["first"]
        began = hass.loop.time()
        for number in range(first, call.data["last"] + 1):
            if (early := began + (number - first) / call.data["rate"] - hass.loop.time()) > 0:
                await asyncio.sleep(early)
            elif number % 100 == 0:
                await asyncio.sleep(0)
            entity = entities[number % len(entities)]
            hass.states.async_set(entity, str(number), hass.states.get(entity).attributes)

    async def move_in(self, hass: core.HomeAssistant) -> None:
        for domain in self.domains:
            own = [it for name, it in self.devices.items() if name.startswith(f"{domain}.")]
            await hass.data[domain].async_add_entities(own)
        for name, (state, attributes) in self.bare_states.items():
            hass.states.async_set(name, state, attributes)
        self._register(hass)
        if self.is_the_usual_home:
            await controls.install(hass)
        for action in (self.change, self.reset, self.poll, self.chatter):
            service.async_register_admin_service(hass, "pretend", action.__name__, action, dict)
        service.async_register_admin_service(
            hass, "pretend", "inspect", self.inspect, dict, core.SupportsResponse.ONLY
        )

    def _register(self, hass: core.HomeAssistant) -> None:
        floors, areas = floor_registry.async_get(hass), area_registry.async_get(hass)
        hardware, entities = device_registry.async_get(hass), entity_registry.async_get(hass)
        _own_an_entry(hass)
        for name, rooms in self.floors.items():
            floor = floors.async_get_floor_by_name(name) or floors.async_create(name)
            for room in rooms:
                aliases = floor_plan.ALIASES.get(room, set())
                areas.async_update(
                    areas.async_get_or_create(room).id, floor_id=floor.floor_id, aliases=aliases
                )
        for room, own in self.rooms.items():
            area = areas.async_get_or_create(room).id if room else None
            for device in own:
                if not device.part_of:
                    entities.async_update_entity(device.entity_id, area_id=area)
                    continue
                whole = hardware.async_get_or_create(
                    config_entry_id=_ENTRY,
                    identifiers={(_ENTRY, device.part_of)},
                    name=device.part_of,
                )
                hardware.async_update_device(whole.id, area_id=area)
                entities.async_update_entity(
                    device.entity_id, config_entry_id=_ENTRY, device_id=whole.id
                )


def _own_an_entry(hass: core.HomeAssistant) -> None:
    """Hardware must belong to a config entry. This one has no integration, and is never set up."""
    hass.config_entries._entries[_ENTRY] = config_entries.ConfigEntry(
        entry_id=_ENTRY,
        domain=_ENTRY,
        title="Pretend devices",
        source="user",
        data={},
        options={},
        subentries_data=None,
        discovery_keys=MappingProxyType({}),
        unique_id=None,
        version=1,
        minor_version=1,
    )
