"""Entities that tell of one person's body, money or whereabouts."""

import re

from dobby.hass.inventory import Item
from dobby.hass.name_words import lowered

_PERSONAL_PLATFORMS = (
    "dexcom", "eight_sleep", "fitbit", "garmin_connect", "google_fit", "google_mail", "icloud",
    "imap", "life360", "mobile_app", "monzo", "oralb", "oura", "owntracks", "places",
    "private_ble_device", "sleepiq", "starlingbank", "withings",
)  # fmt: skip
_PERSONAL_CLASSES = ("blood_glucose_concentration", "weight")
_PERSONAL = re.compile(r"\b(in bed|bed (occupancy|presence|sensor)|heart rate|geocoded|asleep)\b")


def is_personal(item: Item, *, is_a_control: bool = False) -> bool:
    return (
        item.domain == "device_tracker"
        or item.platform in _PERSONAL_PLATFORMS
        or item.report.device_class in _PERSONAL_CLASSES
        or (not is_a_control and bool(_PERSONAL.search(lowered(item.name))))
    )
