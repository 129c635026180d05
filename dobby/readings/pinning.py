"""Which units and time zone the house keeps."""

import json
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from dobby.house.model import House
from dobby.values.locale import Locale
from dobby.values.units import Scale


def pinned_locale(
    house: House,
    pins: Mapping[str, str],
    its_scale: Scale | None = None,
    its_zone: str = "",
    its_place: tuple[float, float] | None = None,
) -> tuple[Locale, dict[str, str]]:
    """The locale and what to remember of it, given Home Assistant's own if they are known.

    Units never follow Home Assistant once they are pinned: [60, 78] must not turn into °C.
    The time zone and the place do follow, and are remembered for a start without Home Assistant.
    """
    scale = house.units or Scale.named(pins.get("units", "")) or its_scale
    zone = house.timezone or its_zone or pins.get("timezone")
    place = json.dumps(its_place) if its_place else pins.get("place")
    locale = Locale(scale, place=tuple(json.loads(place)) if place else None)
    with suppress(ZoneInfoNotFoundError, ValueError):
        locale = replace(locale, zone=ZoneInfo(zone or "UTC"))
    kept = {"units": scale, "timezone": zone, "place": place}
    return locale, {name: str(value) for name, value in kept.items() if value}
