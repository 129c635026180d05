"""Which units and time zone the house keeps."""

from collections.abc import Mapping
from contextlib import suppress
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from dobby.house.model import House
from dobby.values.locale import Locale
from dobby.values.units import Scale


def pinned_locale(
    house: House, pins: Mapping[str, str], its_scale: Scale | None = None, its_zone: str = ""
) -> tuple[Locale, dict[str, str]]:
    """The locale and what to remember of it, given Home Assistant's own if they are known.

    Units never follow Home Assistant once they are pinned: [60, 78] must not turn into °C.
    The time zone does follow, and is remembered for a start without Home Assistant.
    """
    scale = house.units or Scale.named(pins.get("units", "")) or its_scale
    zone = house.timezone or its_zone or pins.get("timezone")
    locale = Locale(scale)
    with suppress(ZoneInfoNotFoundError, ValueError):
        locale = Locale(scale, ZoneInfo(zone or "UTC"))
    return locale, {
        name: str(value) for name, value in (("units", scale), ("timezone", zone)) if value
    }
