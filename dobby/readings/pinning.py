"""Which units, time zone and clock the house keeps."""

import json
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from dobby.house.model import House
from dobby.values.clock_custom import reads_12_hours
from dobby.values.locale import Locale
from dobby.values.units import Scale


@dataclass(frozen=True)
class HassLocale:
    """Home Assistant's own settings."""

    scale: Scale
    zone: str
    place: tuple[float, float] | None = None
    country: str | None = None


def pinned_locale(
    house: House, pins: Mapping[str, str], hass: HassLocale | None = None
) -> tuple[Locale, dict[str, str]]:
    """The locale and what to remember of it, given Home Assistant's own if that is known.

    Units never follow Home Assistant once they are pinned: [60, 78] must not turn into °C.
    The time zone, the place and the clock do follow, and are remembered for a start without it.
    """
    scale = house.units or Scale.named(pins.get("units", "")) or (hass.scale if hass else None)
    zone = house.timezone or (hass.zone if hass else None) or pins.get("timezone")
    place = json.dumps(hass.place) if hass and hass.place else pins.get("place")
    usual_clock = _usual_clock(hass.country, zone) if hass else pins.get("clock")
    locale = Locale(
        scale,
        place=tuple(json.loads(place)) if place else None,
        is_12_hour=(house.clock or usual_clock or _usual_clock(None, zone)) == "12h",
    )
    with suppress(ZoneInfoNotFoundError, ValueError):
        locale = replace(locale, zone=ZoneInfo(zone or "UTC"))
    kept = {"units": scale, "timezone": zone, "place": place, "clock": usual_clock}
    return locale, {name: str(value) for name, value in kept.items() if value}


def _usual_clock(country: str | None, zone: str | None) -> str:
    return "12h" if reads_12_hours(country, zone or "UTC") else "24h"
