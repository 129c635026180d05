"""Pretend hardware behind Home Assistant's real entity classes.

So the checks, the rounding and the unit conversion are Home Assistant's own. An administrator's
`pretend.change` stands in for the physical world, and `pretend.reset` starts it afresh.
"""

import asyncio
import json
from pathlib import Path
from typing import Any, ClassVar

from homeassistant import core
from homeassistant.components import binary_sensor, climate, cover, light, lock, sensor, switch
from homeassistant.exceptions import HomeAssistantError
from homeassistant.helpers import entity, service


class Pretend(entity.Entity):
    """`fault` is silent, late or refuses. `takes` is how long anything that moves is moving."""

    _attr_should_poll = False
    usual: ClassVar[dict[str, Any]] = {}

    def __init__(self, entity_id: str, **own: Any) -> None:
        self.entity_id = entity_id
        self._attr_unique_id = entity_id
        self._attr_name = entity_id.partition(".")[2].replace("_", " ").capitalize()
        self.at_first = {"available": True, "assumed_state": False, "fault": None, "takes": 0}
        self.at_first |= {"late_by": 6, **self.usual, **own}
        self.now: dict[str, Any] = {}
        self.later: list[asyncio.TimerHandle] = []
        self.take(self.at_first)

    def take(self, changes: dict[str, Any]) -> None:
        self.now |= changes
        for name, value in changes.items():
            setattr(self, f"_attr_{name}", value)

    def show(self, changes: dict[str, Any]) -> None:
        self.take(changes)
        self.async_write_ha_state()

    def obey(self, meanwhile: dict[str, Any] | None = None, **changes: Any) -> None:
        fault = self.now["fault"]
        if fault == "refuses":
            raise HomeAssistantError("The device is busy and turned the command down")
        if fault == "silent":
            return
        if meanwhile:
            self.show(meanwhile)
        if wait := self.now["late_by" if fault == "late" else "takes"]:
            self.later = [*self.later[-20:], self.hass.loop.call_later(wait, self.show, changes)]
        else:
            self.show(changes)


class Switch(Pretend, switch.SwitchEntity):
    usual: ClassVar = {"is_on": False}

    async def async_turn_on(self, **_: Any) -> None:
        self.obey(is_on=True)

    async def async_turn_off(self, **_: Any) -> None:
        self.obey(is_on=False)


class Bulb(Pretend, light.LightEntity):
    usual: ClassVar = {"is_on": False}
    _attr_color_mode = light.ColorMode.ONOFF
    _attr_supported_color_modes = frozenset({light.ColorMode.ONOFF})

    async def async_turn_on(self, **settings: Any) -> None:
        self.obey(is_on=True, **settings)

    async def async_turn_off(self, **_: Any) -> None:
        self.obey(is_on=False)


class Dimmer(Bulb):
    usual: ClassVar = {"is_on": False, "brightness": 204}
    _attr_color_mode = light.ColorMode.BRIGHTNESS
    _attr_supported_color_modes = frozenset({light.ColorMode.BRIGHTNESS})


class Thermostat(Pretend, climate.ClimateEntity):
    usual: ClassVar = {
        "hvac_mode": "heat",
        "hvac_modes": ["off", "heat", "cool"],
        "native_temperature_unit": "°F",
        "native_current_temperature": 67,
        "native_target_temperature": 68,
        "min_temp": 45,
        "max_temp": 90,
    }
    _attr_supported_features = climate.ClimateEntityFeature.TARGET_TEMPERATURE

    async def async_set_temperature(self, **settings: Any) -> None:
        self.obey(native_target_temperature=settings["temperature"])

    async def async_set_hvac_mode(self, hvac_mode: str) -> None:
        self.obey(hvac_mode=hvac_mode)


class Lock(Pretend, lock.LockEntity):
    usual: ClassVar = {"is_locked": False, "is_locking": False, "is_jammed": False, "jams": False}

    async def async_lock(self, **_: Any) -> None:
        jams = self.now["jams"]
        turning = {"is_locking": True, "is_jammed": False}
        self.obey(turning, is_locking=False, is_locked=not jams, is_jammed=jams)

    async def async_unlock(self, **_: Any) -> None:
        self.obey(is_locked=False)


class ToggledDoor(Pretend, cover.CoverEntity):
    """One relay, as on many real openers: any command sends the door the other way."""

    usual: ClassVar = {"is_closed": False, "is_closing": False, "is_opening": False}
    _attr_device_class = cover.CoverDeviceClass.GARAGE
    _attr_supported_features = cover.CoverEntityFeature.OPEN | cover.CoverEntityFeature.CLOSE

    async def async_close_cover(self, **_: Any) -> None:
        up = self.now["is_closed"] or self.now["is_closing"]
        moving = {"is_opening": up, "is_closing": not up, "is_closed": False}
        self.obey(moving, is_opening=False, is_closing=False, is_closed=not up)

    async_open_cover = async_close_cover


class Contact(Pretend, binary_sensor.BinarySensorEntity):
    usual: ClassVar = {"is_on": False}
    _attr_device_class = binary_sensor.BinarySensorDeviceClass.DOOR


class Thermometer(Pretend, sensor.SensorEntity):
    _attr_device_class = sensor.SensorDeviceClass.TEMPERATURE
    _attr_native_unit_of_measurement = "°F"


DOMAINS = ("binary_sensor", "climate", "cover", "light", "lock", "sensor", "switch")


def devices() -> list[Pretend]:
    return [
        Thermostat("climate.downstairs"),
        Lock("lock.front_door", takes=1.5),
        Dimmer("light.reading_lamp"),
        Dimmer("light.floor_lamp", is_on=True, brightness=102),
        Switch("switch.space_heater"),
        Dimmer("light.kitchen"),
        Contact("binary_sensor.patio_door"),
        ToggledDoor("cover.garage", takes=5),
        Thermometer("sensor.outside", native_value=41.5),
        Bulb("light.porch", fault="silent"),
        Switch("switch.fountain", fault="late"),
        Switch("switch.coffee_maker", fault="refuses"),
    ]


class Household:
    def __init__(self, memory: Path) -> None:
        self.memory = memory
        self.devices = {device.entity_id: device for device in devices()}
        for name, kept in (json.loads(memory.read_text()) if memory.exists() else {}).items():
            if name in self.devices:
                self.devices[name].take(kept)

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

    async def reset(self, _call: core.ServiceCall) -> None:
        for device in self.devices.values():
            for timer in device.later:
                timer.cancel()
            device.async_set_context(core.Context())
            device.show(device.at_first)


async def move_in(hass: core.HomeAssistant, memory: Path) -> Household:
    household = Household(memory)
    for domain in DOMAINS:
        own = [it for name, it in household.devices.items() if name.startswith(f"{domain}.")]
        await hass.data[domain].async_add_entities(own)
    for action in (household.change, household.reset):
        service.async_register_admin_service(hass, "pretend", action.__name__, action, dict)
    return household
