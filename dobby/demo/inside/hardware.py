"""Pretend hardware behind Home Assistant's real entity classes.

So the checks, the rounding and the unit conversion are Home Assistant's own.
"""

import asyncio
import math
from typing import Any, ClassVar

from homeassistant.components import (
    alarm_control_panel,
    climate,
    cover,
    fan,
    humidifier,
    lawn_mower,
    light,
    lock,
    switch,
    vacuum,
    valve,
    water_heater,
)
from homeassistant.exceptions import HomeAssistantError
from homeassistant.helpers import entity


class Pretend(entity.Entity):
    """`fault` is silent, late or refuses. `takes` is how long anything that moves is moving."""

    _attr_should_poll = False
    usual: ClassVar[dict[str, Any]] = {}

    def __init__(self, entity_id: str, name: str = "", *, part_of: str = "", **own: Any) -> None:
        self.entity_id = entity_id
        self.part_of = part_of  # The name of its hardware, if it shares that with others.
        self._attr_unique_id = entity_id
        self._attr_name = name or entity_id.partition(".")[2].replace("_", " ").capitalize()
        self.at_first = {"available": True, "assumed_state": False, "fault": None, "takes": 0}
        self.at_first |= {"late_by": 6, **self.usual, **own}
        self.now: dict[str, Any] = {}
        self.later: list[asyncio.TimerHandle] = []
        self.take(self.at_first)

    def take(self, changes: dict[str, Any]) -> None:
        self.now |= changes
        for name, value in changes.items():
            if name == "features":  # By their names in Home Assistant's own flags.
                flags = type(self.supported_features)
                self._attr_supported_features = flags(sum(flags[it] for it in value))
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


class Powered(Pretend):
    usual: ClassVar = {"is_on": False}

    async def async_turn_on(self, **_: Any) -> None:
        self.obey(is_on=True)

    async def async_turn_off(self, **_: Any) -> None:
        self.obey(is_on=False)


class Switch(Powered, switch.SwitchEntity):
    pass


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


class ColourBulb(Bulb):
    usual: ClassVar = {
        **Dimmer.usual,
        "color_mode": "color_temp",
        "color_temp_kelvin": 2700,
        "hs_color": None,
    }
    _attr_supported_color_modes = frozenset({light.ColorMode.COLOR_TEMP, light.ColorMode.HS})
    _attr_min_color_temp_kelvin, _attr_max_color_temp_kelvin = 2200, 6500

    async def async_turn_on(self, **settings: Any) -> None:
        for setting, mode in (("hs_color", "hs"), ("color_temp_kelvin", "color_temp")):
            settings |= {"color_mode": mode} if setting in settings else {}
        self.obey(is_on=True, **settings)


class Fan(Pretend, fan.FanEntity):
    usual: ClassVar = {"percentage": 0, "preset_mode": None, "preset_modes": ["breeze", "sleep"]}
    _attr_speed_count = 3
    _attr_supported_features = fan.FanEntityFeature(1 | 8 | 16 | 32)

    async def async_set_percentage(self, percentage: int) -> None:
        self.obey(percentage=math.ceil(percentage * 3 / 100) * 100 // 3, preset_mode=None)

    async def async_set_preset_mode(self, preset_mode: str) -> None:
        self.obey(preset_mode=preset_mode)

    async def async_turn_on(self, *_: Any, **__: Any) -> None:
        self.obey(percentage=self.now["percentage"] or 66)

    async def async_turn_off(self, **_: Any) -> None:
        await self.async_set_percentage(0)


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
        mode = settings.get("hvac_mode", self.now["hvac_mode"])
        self.obey(native_target_temperature=settings["temperature"], hvac_mode=mode)

    async def async_set_hvac_mode(self, hvac_mode: str) -> None:
        self.obey(hvac_mode=hvac_mode)


class HeatPump(Thermostat):
    usual: ClassVar = {
        **Thermostat.usual,
        "hvac_mode": "heat_cool",
        "hvac_modes": ["off", "heat", "cool", "heat_cool"],
        "native_target_temperature": None,
        "native_target_temperature_low": 66,
        "native_target_temperature_high": 76,
        "preset_mode": "none",
        "preset_modes": ["none", "eco"],
    }
    _attr_supported_features = climate.ClimateEntityFeature(2 | 16)

    async def async_set_temperature(self, **settings: Any) -> None:
        self.obey(
            hvac_mode=settings.get("hvac_mode", self.now["hvac_mode"]),
            native_target_temperature_low=settings["target_temp_low"],
            native_target_temperature_high=settings["target_temp_high"],
        )

    async def async_set_preset_mode(self, preset_mode: str) -> None:
        self.obey(preset_mode=preset_mode)


class Humidifier(Powered, humidifier.HumidifierEntity):
    usual: ClassVar = {
        "is_on": False,
        "target_humidity": 40,
        "current_humidity": 34,
        "mode": "normal",
        "available_modes": ["normal", "boost"],
    }
    _attr_supported_features = humidifier.HumidifierEntityFeature.MODES

    async def async_set_humidity(self, humidity: int) -> None:
        self.obey(target_humidity=humidity)

    async def async_set_mode(self, mode: str) -> None:
        self.obey(mode=mode)


class WaterHeater(Pretend, water_heater.WaterHeaterEntity):
    usual: ClassVar = {
        "current_operation": "eco",
        "operation_list": ["off", "eco", "performance"],
        "native_temperature_unit": "°F",
        "native_current_temperature": 118,
        "native_target_temperature": 125,
    }
    _attr_supported_features = water_heater.WaterHeaterEntityFeature(1 | 2 | 8)

    async def async_set_temperature(self, **settings: Any) -> None:
        self.obey(native_target_temperature=settings["temperature"])

    async def async_set_operation_mode(self, operation_mode: str) -> None:
        self.obey(current_operation=operation_mode)

    async def async_turn_on(self, **_: Any) -> None:
        self.obey(current_operation="eco")

    async def async_turn_off(self, **_: Any) -> None:
        self.obey(current_operation="off")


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

    usual: ClassVar = {
        "is_closed": False,
        "is_closing": False,
        "is_opening": False,
        "device_class": "garage",
    }
    _attr_supported_features = cover.CoverEntityFeature.OPEN | cover.CoverEntityFeature.CLOSE

    async def async_close_cover(self, **_: Any) -> None:
        up = self.now["is_closed"] or self.now["is_closing"]
        moving = {"is_opening": up, "is_closing": not up, "is_closed": False}
        self.obey(moving, is_opening=False, is_closing=False, is_closed=not up)

    async_open_cover = async_close_cover


class Shade(Pretend, cover.CoverEntity):
    usual: ClassVar = {**ToggledDoor.usual, "current_cover_position": 100, "device_class": "blind"}
    _attr_supported_features = cover.CoverEntityFeature(1 | 2 | 4 | 8)

    async def async_set_cover_position(self, position: int, **_: Any) -> None:
        up = position > (self.now["current_cover_position"] or 0)
        still = {"is_opening": False, "is_closing": False, "is_closed": position == 0}
        self.obey(
            {"is_opening": up, "is_closing": not up}, current_cover_position=position, **still
        )

    async def async_open_cover(self, **_: Any) -> None:
        await self.async_set_cover_position(100)

    async def async_close_cover(self, **_: Any) -> None:
        await self.async_set_cover_position(0)

    async def async_stop_cover(self, **_: Any) -> None:
        for timer in self.later:
            timer.cancel()
        self.show({"is_opening": False, "is_closing": False})


class Valve(Pretend, valve.ValveEntity):
    usual: ClassVar = {"current_valve_position": 0, "reports_position": True}
    _attr_supported_features = valve.ValveEntityFeature(1 | 2 | 4 | 8)

    async def async_set_valve_position(self, position: int) -> None:
        self.obey(current_valve_position=position)

    async def async_stop_valve(self) -> None:
        self.obey()


class Alarm(Pretend, alarm_control_panel.AlarmControlPanelEntity):
    usual: ClassVar = {"alarm_state": "disarmed", "code_arm_required": False}
    _attr_supported_features = alarm_control_panel.AlarmControlPanelEntityFeature(1 | 2)

    async def async_alarm_arm_home(self, _code: str | None = None) -> None:
        self.obey(alarm_state="armed_home")

    async def async_alarm_arm_away(self, _code: str | None = None) -> None:
        self.obey({"alarm_state": "arming"}, alarm_state="armed_away")


class Mower(Pretend, lawn_mower.LawnMowerEntity):
    usual: ClassVar = {"activity": "docked"}
    _attr_supported_features = lawn_mower.LawnMowerEntityFeature(1 | 2 | 4)

    async def async_start_mowing(self) -> None:
        self.obey(activity="mowing")

    async def async_pause(self) -> None:
        self.obey(activity="paused")

    async def async_dock(self) -> None:
        self.obey({"activity": "returning"}, activity="docked")


class Vacuum(Pretend, vacuum.StateVacuumEntity):
    usual: ClassVar = {"activity": "docked"}
    _attr_supported_features = vacuum.VacuumEntityFeature(4 | 8 | 16 | 4096 | 8192)

    async def async_start(self) -> None:
        self.obey(activity="cleaning")

    async def async_pause(self) -> None:
        self.obey(activity="paused")

    async def async_stop(self, **_: Any) -> None:
        self.obey(activity="idle")

    async def async_return_to_base(self, **_: Any) -> None:
        self.obey({"activity": "returning"}, activity="docked")
