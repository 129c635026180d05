"""Appliances: several entities, read as one device. Dobby starts none of them."""

from dataclasses import replace

from dobby.devices.declaration import NO_NAME, DeviceType, Part
from dobby.devices.fields import OWN, Field, own_options
from dobby.devices.sensors import (
    POWER_DRAW,
    SENSES,
    TEMPERATURE,
    anything,
    number,
    read_temperature,
)
from dobby.values.reports import Report, Value, as_number
from dobby.values.units import Scale

_BY_SWITCH = {"on": "running", "off": "idle"}
_ENDED = ("finished", "finish", "done", "complete", "completed", "end", "ended")
_AT_REST = ("idle", "stop", "stopped", "off")


def _statuses(report: Report) -> dict[str, tuple[str, ...]]:
    """Makers have words of their own. Where one lists none, any of the usual ones will do."""
    if report.state in _BY_SWITCH:
        return {"running": ("running",), **dict.fromkeys(("idle", "done", "finished"), ("idle",))}
    own = own_options(report)
    usual = tuple(form for word in (*_ENDED, *_AT_REST) for form in (word, word.title()))
    listed = next((own[word] for word in (*_ENDED, *_AT_REST) if word in own), ())
    done = listed if report.words("options") else usual * (as_number(report.state) is None)
    return own | (dict.fromkeys(("done", "finished"), done) if done else {})


STATUS = Field(
    "status",
    unit=OWN,
    lively=("running",),
    values=_statuses,
    asks=("(is|has) <device> (done|finished|running)",),
)
REMAINING = Field(
    "remaining",
    says="time left: {}",
    unit=OWN,
    measured=True,
    sums_up=True,
    asks=(
        "how (long|much (time|longer)) [is] [left] (on|for) <device>",
        "how (long|much (time|longer)) (has|does) <device> (got|have) [left|to go]",
        "when (will|does|is) <device> [going to] (finish|[be] (done|finished))",
    ),
)
DOOR = Field("door", says="with its door {}", claims=SENSES["contact"].field("door").claims)

PARTS = (
    Part(
        Field("program", says="on {}"),
        ("sensor", "select"),
        anything("program"),
        named=r"program|cycle|course",
    ),
    Part(
        REMAINING,
        ("sensor",),
        anything(REMAINING.name),
        named=r"remaining|left|completion|finish|end time",
    ),
    Part(replace(TEMPERATURE, incidental=True), ("sensor",), read_temperature, ("temperature",)),
    Part(DOOR, ("binary_sensor",), SENSES["contact"].read(DOOR.name), ("door", "opening")),
    Part(POWER_DRAW, ("sensor",), number(POWER_DRAW.name), ("power",)),
)


def read(report: Report, scale: Scale) -> dict[str, Value | None]:
    """Its main entity is its status, unless it has none, like a fridge with only a thermometer."""
    if part := next((part for part in PARTS if report.device_class in part.classes), None):
        return dict(part.read(report, scale))
    if running := _BY_SWITCH.get(report.state):
        return {STATUS.name: running}
    return dict(anything(STATUS.name)(report, scale))


# For each: what people call it, and what its hardware is called in Home Assistant.
_KINDS = {
    "washer": (("washer", "washing", "machine", "laundry"), r"\bwasher\b|washing machine"),
    "dryer": (("dryer", "tumble"), r"\bdryer\b"),
    "dishwasher": (("dishwasher", "dishes"), r"dishwasher"),
    "oven": (("oven", "stove", "cooker"), r"\b(oven|stove|cooker|microwave)\b"),
    "fridge": (("fridge", "refrigerator"), r"fridge|refrigerator"),
    "freezer": (("freezer",), r"freezer"),
    "appliance": (("appliance",), NO_NAME),
}
_BOX = "M5 3h14v18H5z"
_ICONS = {
    **dict.fromkeys(("washer", "dryer"), f"{_BOX}M8.5 13.5a3.5 3.5 0 1 0 7 0 3.5 3.5 0 1 0-7 0"),
    **dict.fromkeys(("fridge", "freezer"), f"{_BOX}M5 10h14M9 6v1M9 13v3"),
}

TYPES = [
    DeviceType(
        name=name,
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
