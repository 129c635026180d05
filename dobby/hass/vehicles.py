"""Telling a car from the house, whose locks, windows and climate are of the same domains."""

import re
from collections.abc import Sequence

from dobby.hass.inventory import Inventory, Item
from dobby.hass.name_words import own_words

_PLATFORMS = (
    "audiconnect", "bmw_connected_drive", "fordpass", "kia_uvo", "mazda", "mbapi2020", "myskoda",
    "nissan_leaf", "polestar_api", "renault", "rivian", "smartcar", "starline", "subaru",
    "tesla_custom", "tesla_fleet", "teslemetry", "tessie", "toyota", "volkswagencarnet", "volvo",
    "volvooncall",
)  # fmt: skip
_ONLY_A_CAR_HAS = re.compile(
    r"\b(odometer|mileage|t[iy]re pressure|tpms|frunk|trunk|tailgate|sunroof|steering wheel"
    r"|charge port|kilometerstand|kofferraum)\b"
)
_RANGE = re.compile(r"\b(range|reichweite|autonomie)\b")


def vehicles(inventory: Inventory) -> set[str]:
    """The ids of the hardware that is a car."""
    return {key for key, items in inventory.by_hardware.items() if _is_a_vehicle(items)}


def _is_a_vehicle(items: Sequence[Item]) -> bool:
    if not items[0].hardware:
        return False
    # A car's integration may also bring a home battery or a charger, which has none of these.
    has_a_cabin = any(it.domain in ("lock", "climate", "device_tracker") for it in items)
    if has_a_cabin and any(it.platform in _PLATFORMS for it in items):
        return True
    return len(items) > 2 and any(map(_belongs_to_a_car, items))


def _belongs_to_a_car(item: Item) -> bool:
    words = own_words(item)
    is_far = item.report.word("unit_of_measurement") in ("km", "mi")
    return bool(_ONLY_A_CAR_HAS.search(words) or (is_far and _RANGE.search(words)))
