"""Pretend hardware behind Home Assistant's real entity classes.

So the checks, the rounding and the unit conversion are Home Assistant's own.
"""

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
from homeassistant.util import color

from pretend_entity import Pretend, to_step

_GAMUT = color.GamutType(
    color.XYPoint(0.6915, 0.3083), color.XYPoint(0.17, 0.7), color.XYPoint(0.1532, 0.0475)
)


def _in_whole_celsius(fahrenheit: float) -> float:
    return round((fahrenheit - 32) / 1.8) * 1.8 + 32


class Powered(Pretend):
    """Hardware that is on or off."""

    usual: ClassVar[dict[str, Any]] = {"is_on": False}

    async def async_turn_on(self, **_: Any) -> None:
        self.obey(is_on=True)

    async def async_turn_off(self, **_: Any) -> None:
        self.obey(is_on=False)


class Switch(Powered, switch.SwitchEntity):
    """A plug or a relay."""


class Bulb(Pretend, light.LightEntity):
    """A light that is only on or off."""

    usual: ClassVar[dict[str, Any]] = {"is_on": False}
    _attr_color_mode = light.ColorMode.ONOFF
    _attr_supported_color_modes = frozenset({light.ColorMode.ONOFF})

    async def async_turn_on(self, **settings: Any) -> None:
        self.obey(is_on=True, **settings)

    async def async_turn_off(self, **_: Any) -> None:
        self.obey(is_on=False)

    def rounded(self, name: str, value: Any) -> Any:
        """It counts brightness to 99 and warmth in mireds, and has a Hue bulb's gamut."""
        if name == "hs_color":
            xy = color.color_hs_to_xy(*value, _GAMUT)
            return color.color_xy_to_hs(*xy)
        if name == "color_temp_kelvin":
            return int(1e6 / int(1e6 / value))
        return round(to_step(value, 255 / 99)) if name == "brightness" else value

    def one_off(self, name: str, value: Any) -> Any:
        return max(1, value - 3) if name == "brightness" else value


class Dimmer(Bulb):
    """A light with a brightness."""

    usual: ClassVar = {"is_on": False, "brightness": 204}
    _attr_color_mode = light.ColorMode.BRIGHTNESS
    _attr_supported_color_modes = frozenset({light.ColorMode.BRIGHTNESS})


class ColourBulb(Bulb):
    """A light with a brightness and a colour."""

    usual: ClassVar = {
        **Dimmer.usual,
        "color_mode": "color_temp",
        "color_temp_kelvin": 2700,
        "hs_color": None,
        "effect": None,
        "effect_list": ["off", "candle", "sparkle"],
    }
    _attr_supported_features = light.LightEntityFeature.EFFECT
    # Not frozen, since Home Assistant adds to a copy of it while an effect runs.
    _attr_supported_color_modes: Any = {light.ColorMode.COLOR_TEMP, light.ColorMode.HS}  # noqa: RUF012
    _attr_min_color_temp_kelvin, _attr_max_color_temp_kelvin = 2200, 6500

    async def async_turn_on(self, **settings: Any) -> None:
        for setting, mode in (("hs_color", "hs"), ("color_temp_kelvin", "color_temp")):
            settings |= {"color_mode": mode} if setting in settings else {}
        if settings.get("effect") == "off":
            settings["effect"] = None
        self.obey(is_on=True, **settings)


class Fan(Pretend, fan.FanEntity):
    """A fan with speeds."""

    usual: ClassVar = {
        "running": False,
        "percentage": 0,
        "preset_mode": None,
        "preset_modes": ["breeze", "sleep"],
        "speed_count": 3,
    }
    _attr_supported_features = fan.FanEntityFeature(1 | 8 | 16 | 32)

    @property
    def is_on(self) -> bool:
        if self.has("one_thing_a_call"):
            return bool(self.shown["running"])
        return bool(self.shown["percentage"] or self.shown["preset_mode"])

    def _at(self, percentage: int) -> dict[str, Any]:
        speeds = self.now["speed_count"]
        nearest = math.ceil(percentage * speeds / 100) * 100 // speeds
        return {"percentage": nearest, "preset_mode": None}

    def _running(self) -> bool:
        return bool(self.now["running"] or not self.has("one_thing_a_call"))

    async def async_set_percentage(self, percentage: int) -> None:
        self.obey(running=bool(percentage) and self._running(), **self._at(percentage))

    async def async_set_preset_mode(self, preset_mode: str) -> None:
        self.obey(running=self._running(), preset_mode=preset_mode)

    async def async_turn_on(
        self, percentage: int | None = None, preset_mode: str | None = None, **_: Any
    ) -> None:
        speed = self._at(percentage or self.now["percentage"] or 66)
        self.obey(running=True, **({"preset_mode": preset_mode} if preset_mode else speed))

    async def async_turn_off(self, **_: Any) -> None:
        await self.async_set_percentage(0)

    def one_off(self, name: str, value: Any) -> Any:
        return value + 1 if name == "percentage" and 0 < value < 100 else value


class Thermostat(Pretend, climate.ClimateEntity):
    """A thermostat with a target temperature."""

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
        self.obey(native_target_temperature=settings["temperature"], **self._mode_in(settings))

    def _mode_in(self, settings: dict[str, Any]) -> dict[str, Any]:
        is_heeded = "hvac_mode" in settings and not self.has("one_thing_a_call")
        return {"hvac_mode": settings["hvac_mode"]} if is_heeded else {}

    def rounded(self, name: str, value: Any) -> Any:
        return _in_whole_celsius(value) if name.startswith("native_target_temperature") else value

    async def async_set_hvac_mode(self, hvac_mode: str) -> None:
        self.obey(hvac_mode=hvac_mode)


class HeatPump(Thermostat):
    """A thermostat that also cools."""

    usual: ClassVar = {
        **Thermostat.usual,
        "hvac_mode": "heat_cool",
        "hvac_modes": ["off", "heat", "cool", "heat_cool"],
        "native_target_temperature": None,
        "native_target_temperature_low": 66,
        "native_target_temperature_high": 76,
        "preset_mode": "none",
        "preset_modes": ["none", "eco"],
        "hvac_action": "idle",
        "fan_mode": "auto",
        "fan_modes": ["auto", "low", "high"],
        "current_humidity": 44,
        "target_humidity": 40,
    }
    _attr_supported_features = climate.ClimateEntityFeature(2 | 4 | 8 | 16)

    async def async_set_temperature(self, **settings: Any) -> None:
        self.obey(
            **self._mode_in(settings),
            native_target_temperature_low=settings["target_temp_low"],
            native_target_temperature_high=settings["target_temp_high"],
        )

    async def async_set_preset_mode(self, preset_mode: str) -> None:
        self.obey(preset_mode=preset_mode)

    async def async_set_fan_mode(self, fan_mode: str) -> None:
        self.obey(fan_mode=fan_mode)

    async def async_set_humidity(self, humidity: int) -> None:
        self.obey(target_humidity=humidity)

    def rounded(self, name: str, value: Any) -> Any:
        return to_step(value, 5) if name == "target_humidity" else super().rounded(name, value)


class Humidifier(Powered, humidifier.HumidifierEntity):
    """A humidifier with a target humidity."""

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

    def rounded(self, name: str, value: Any) -> Any:
        return to_step(value, 5) if name == "target_humidity" else value


class WaterHeater(Pretend, water_heater.WaterHeaterEntity):
    """A water heater with a target temperature."""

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

    def rounded(self, name: str, value: Any) -> Any:
        return _in_whole_celsius(value) if name == "native_target_temperature" else value


class Lock(Pretend, lock.LockEntity):
    """A lock, which can be made to jam."""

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
    """A blind that moves to a position."""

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
        self.obey(is_opening=False, is_closing=False, at_once=True)

    def rounded(self, name: str, value: Any) -> Any:
        return to_step(value, 4) if name.startswith("current_cover") else value

    def one_off(self, name: str, value: Any) -> Any:
        if name == "is_closed":
            return False  # It never gets to 0.
        return (value - 1 if value else 1) if name.startswith("current_cover") else value

    def as_on_or_off(self, name: str, value: Any) -> Any:
        return None if name.startswith("current_cover") else value


class Slats(Shade):
    """A venetian blind. With `features`, it can be made one that only tilts."""

    usual: ClassVar = {
        **Shade.usual,
        "current_cover_tilt_position": 100,
        "features": [it.name for it in cover.CoverEntityFeature(255)],
    }

    async def async_set_cover_tilt_position(self, tilt_position: int, **_: Any) -> None:
        self.obey(current_cover_tilt_position=tilt_position)

    async def async_open_cover_tilt(self, **_: Any) -> None:
        await self.async_set_cover_tilt_position(100)

    async def async_close_cover_tilt(self, **_: Any) -> None:
        await self.async_set_cover_tilt_position(0)

    async_stop_cover_tilt = Shade.async_stop_cover


class Valve(Pretend, valve.ValveEntity):
    """A valve that reports its position."""

    usual: ClassVar = {"current_valve_position": 0, "reports_position": True}
    _attr_supported_features = valve.ValveEntityFeature(1 | 2 | 4 | 8)

    async def async_set_valve_position(self, position: int) -> None:
        self.obey(current_valve_position=position)

    async def async_stop_valve(self) -> None:
        self.obey()

    def one_off(self, name: str, value: Any) -> Any:
        return value - 1 if name == "current_valve_position" and value else value


class Alarm(Pretend, alarm_control_panel.AlarmControlPanelEntity):
    """An alarm panel."""

    usual: ClassVar = {"alarm_state": "disarmed", "code_arm_required": False}
    _attr_supported_features = alarm_control_panel.AlarmControlPanelEntityFeature(1 | 2)

    async def async_alarm_arm_home(self, _code: str | None = None) -> None:
        self.obey(alarm_state="armed_home")

    async def async_alarm_arm_away(self, _code: str | None = None) -> None:
        self.obey({"alarm_state": "arming"}, alarm_state="armed_away")


class Mower(Pretend, lawn_mower.LawnMowerEntity):
    """A robot lawn mower."""

    usual: ClassVar = {"activity": "docked"}
    _attr_supported_features = lawn_mower.LawnMowerEntityFeature(1 | 2 | 4)

    async def async_start_mowing(self) -> None:
        self.obey(activity="mowing")

    async def async_pause(self) -> None:
        self.obey(activity="paused")

    async def async_dock(self) -> None:
        self.obey({"activity": "returning"}, activity="docked")


class Vacuum(Pretend, vacuum.StateVacuumEntity):
    """A robot vacuum."""

    usual: ClassVar = {"activity": "docked", "segments": []}
    _attr_supported_features = vacuum.VacuumEntityFeature(4 | 8 | 16 | 4096 | 8192 | 16384)

    async def async_clean_segments(self, segment_ids: list[str], **_: Any) -> None:
        self.obey(activity="cleaning", segments=segment_ids)

    async def async_start(self) -> None:
        self.obey(activity="cleaning")

    async def async_pause(self) -> None:
        self.obey(activity="paused")

    async def async_stop(self, **_: Any) -> None:
        self.obey(activity="idle")

    async def async_return_to_base(self, **_: Any) -> None:
        self.obey({"activity": "returning"}, activity="docked")
