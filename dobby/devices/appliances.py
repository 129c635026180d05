"""Appliances: several entities, read as one device. Dobby starts none of them."""

from dataclasses import replace

from dobby.devices.appliance_status import STATUS, Phase, phase, switch_wording
from dobby.devices.binary_sensors import BY_CLASS, CONTACT, WORDS, is_same_state
from dobby.devices.declaration import NO_NAME, DeviceType, Part
from dobby.devices.fields import OWN, Field, Meaning
from dobby.devices.sensors import (
    POWER_DRAW,
    TEMPERATURE,
    read_anything,
    read_number,
    read_temperature,
)
from dobby.values.reports import Report, Value
from dobby.values.units import Scale
from dobby.wording import say, say_in

REMAINING = Field(
    "remaining",
    say_in("reading", "remaining"),
    says=lambda value: say("time left: {time}", time=value),
    unit=OWN,
    measured=True,
    sums_up=True,
    is_a_wait=True,
    asks=(
        "how (long|much (time|longer)|many (minutes|more minutes)) [is|are] [there] [left|to go]"
        " (on|for|in) <device>",
        "how (long|much (time|longer)) (until|till|before) <device> (is (done|finished|ready)"
        "|finishes)",
        "[what is] [the] time (left|remaining) (on|for) <device>",
        "how (long|much (time|longer)) (has|does) <device> (got|have) [left|to go]",
        "(when|what time) (will|does|is) <device> [going to] (finish|[be] (done|finished))",
    ),
)
_SHUT = ("closed", "locked")
# A door that is unlocked may be open or shut.
_DOOR_MEANING = Meaning(
    claims={"open": ("open",), "closed": _SHUT, "shut": _SHUT},
    denials={"open": _SHUT, "closed": ("open",), "shut": ("open",)},
)
DOOR = Field(
    "door",
    say_in("reading", "door"),
    says=lambda value: say_in("after “It is”", "with its door {value}", value=value),
    is_a_piece=True,
    words=WORDS,
    claims=_DOOR_MEANING.claims,
    by_entity=lambda _report: _DOOR_MEANING,
    matches=is_same_state,
)


def read_door(report: Report, _scale: Scale) -> dict[str, Value | None]:
    """From a contact, a lock sensor, or a sensor that reads "open", "closed" or "locked"."""
    if (word := report.state.casefold()) in ("open", "closed", "locked"):
        return {DOOR.name: word}
    wording = BY_CLASS["lock"] if report.device_class == "lock" else CONTACT
    return {DOOR.name: wording.read(report.state)}


PARTS = (
    Part(
        Field(
            "program",
            say_in("reading", "program"),
            says=lambda value: say_in("running a program", "on {program}", program=value),
        ),
        ("sensor", "select"),
        read_anything("program"),
        named=r"(program(me)?|cycle|course)( name)?$",
    ),
    Part(
        REMAINING,
        ("sensor",),
        read_anything(REMAINING.name),
        named=r"(?<!filter )\b(remaining|completion|finish|end time|time left)\b",
    ),
    Part(replace(TEMPERATURE, incidental=True), ("sensor",), read_temperature, ("temperature",)),
    Part(DOOR, ("binary_sensor", "sensor"), read_door, ("door", "opening"), named=r"\bdoor$"),
    Part(POWER_DRAW, ("sensor",), read_number(POWER_DRAW.name), ("power",)),
)


def read(report: Report, scale: Scale) -> dict[str, Value | None]:
    """Its main entity is its status, unless it has none, like a fridge with only a thermometer."""
    if part := next((part for part in PARTS if report.device_class in part.classes), None):
        return dict(part.read(report, scale))
    if wording := switch_wording(report):
        return {STATUS.name: wording.read(report.state)}
    if phase(report.state) is Phase.UNREACHABLE:  # The maker's cloud is up, and has lost it.
        return {}
    return dict(read_anything(STATUS.name)(report, scale))


_OVEN = r"\b(oven|stove|cooker|cooktop|microwave)\b|^((kitchen|gas|electric|induction) )?range$"
# For each: what people call it, and what its hardware is called in Home Assistant.
_KINDS = {
    "washer": (("washer", "washing", "machine", "laundry"), r"\bwasher\b|washing machine"),
    "dryer": (("dryer", "tumble"), r"\bdryer\b"),
    "dishwasher": (("dishwasher", "dishes"), r"dishwasher"),
    "oven": (("oven", "stove", "cooker"), _OVEN),
    "fridge": (("fridge", "refrigerator"), r"fridge|refrigerator"),
    "freezer": (("freezer",), r"freezer"),
    "appliance": (("appliance",), NO_NAME),
}
_LABELS = {
    "washer": (say_in("type of device", "washer"), say_in("type of device", "washers")),
    "dryer": (say_in("type of device", "dryer"), say_in("type of device", "dryers")),
    "dishwasher": (say_in("type of device", "dishwasher"), say_in("type of device", "dishwashers")),
    "oven": (say_in("type of device", "oven"), say_in("type of device", "ovens")),
    "fridge": (say_in("type of device", "fridge"), say_in("type of device", "fridges")),
    "freezer": (say_in("type of device", "freezer"), say_in("type of device", "freezers")),
    "appliance": (say_in("type of device", "appliance"), say_in("type of device", "appliances")),
}
_BOX = "M5 3h14v18H5z"
_ICONS = {
    **dict.fromkeys(("washer", "dryer"), f"{_BOX}M8.5 13.5a3.5 3.5 0 1 0 7 0 3.5 3.5 0 1 0-7 0"),
    **dict.fromkeys(("fridge", "freezer"), f"{_BOX}M5 10h14M9 6v1M9 13v3"),
}

TYPES = [
    DeviceType(
        name=name,
        label=_LABELS[name][0],
        plural=_LABELS[name][1],
        icon=_ICONS.get(name, f"{_BOX}M5 8h14M9 12h6"),
        domains=("sensor", "binary_sensor"),
        named=named,
        nouns=nouns,
        fields=(STATUS, *(part.field for part in PARTS)),
        parts=PARTS,
        read=read,
    )
    for name, (nouns, named) in _KINDS.items()
]
