"""The small readings on a card: a device's parts, such as its power and its battery."""

from dataclasses import dataclass

from dobby.devices.fields import Field
from dobby.devices.registry import TYPES
from dobby.devices.sensors import BATTERY, GOOD, LOW, is_low
from dobby.readings.latest import View
from dobby.readings.reading import Reading
from dobby.wording import NOTHING, Message, capitalised, say, say_in

_MOST_ON_A_FACE = 4
_WITH_AN_ICON = ("humidity", "battery", "occupancy")  # Any other is known by its unit.
_SHORT_WORDS = {
    LOW: say_in("of a battery's charge", "Low"),
    GOOD: say_in("of a battery's charge", "Good"),
    "occupied": say_in("what a sensor detects", "Motion"),
    "clear": say_in("what a sensor detects", "No motion"),
}


@dataclass(frozen=True)
class SmallReading:
    """One part's value, ready to draw."""

    name: str
    label: Message
    value: Message  # Empty while it is not known.
    icon: str
    is_low: bool
    is_on_the_face: bool  # Otherwise only the device's own page has it.


def small_readings(key: str, view: View) -> list[SmallReading]:
    """Return one for each part, known or not, so that no report changes a card's size."""
    fields, reading = view.house.devices[key].kind.secondary_fields, view[key]
    candidates = sorted(
        (field.name for field in fields if not field.incidental),
        key=lambda name: name != BATTERY.name,
    )
    return [
        SmallReading(
            name=field.name,
            label=capitalised(field.label),
            value=_value(field, view, reading),
            icon=TYPES[field.name].icon if field.name in _WITH_AN_ICON else "",
            is_low=field.name == BATTERY.name and has_a_low_battery(reading),
            is_on_the_face=field.name in candidates[:_MOST_ON_A_FACE],
        )
        for field in fields
    ]


def has_a_low_battery(reading: Reading) -> bool:
    """Return whether a battery that is a part of the device needs attention."""
    charge = reading.state.get(BATTERY.name)
    if charge is None or BATTERY.name not in reading.secondary:
        return False
    return bool(is_low(charge, reading.units.get(BATTERY.name, "")))


def low_battery_words(reading: Reading) -> Message:
    if isinstance(charge := reading.state[BATTERY.name], str):
        return say("Battery low")
    return say("Battery {charge}", charge=BATTERY.show(charge, reading.units.get(BATTERY.name)))


def _value(field: Field, view: View, reading: Reading) -> Message:
    if (value := reading.state.get(field.name)) is None:
        return NOTHING
    shown = field.show(value, reading.units.get(field.name), view.locale)
    return _SHORT_WORDS.get(str(value), shown)
