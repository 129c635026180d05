"""The readings that any device may have beside its own, such as its battery.

A type declares none of these. Each device is given a copy of its type with the parts that it binds,
so a device that has none costs nothing on a card, in the API or in a model's prompt.
"""

from collections.abc import Mapping
from dataclasses import replace

from dobby.devices import sensors
from dobby.devices.binary_sensors import BY_CLASS, WORDS, is_same_state
from dobby.devices.declaration import DeviceType, Part, Read
from dobby.devices.fields import Field, as_it_is
from dobby.devices.sensors import BATTERY, GAUGES, HUMIDITY, POWER_DRAW, TEMPERATURE, read_number
from dobby.values.reports import Report, Value
from dobby.values.units import Scale
from dobby.wording import say_in

_MOTION = BY_CLASS["motion"]
_OCCUPANCY = Field(
    "occupancy",
    say_in("reading", "motion"),
    says_for={
        "occupied": lambda _: say_in("after “It is”", "detecting motion"),
        "clear": lambda _: say_in("after “It is”", "detecting no motion"),
    },
    words=WORDS,
    measured=True,
    claims=_MOTION.claims(),
    matches=is_same_state,
)
# Its meaning cannot follow the report, which is the main entity's: a plug that is on is not low.
_BATTERY = replace(
    BATTERY,
    says=lambda value: say_in("after “It is”", "at {value} battery", value=value),
    says_for={
        **dict.fromkeys(BATTERY.says_for, as_it_is),
        sensors.LOW: lambda _: BATTERY.verdicts["low"].clause,
        sensors.GOOD: lambda _: BATTERY.verdicts["ok"].clause,
    },
    by_entity=None,
)
_POWER = replace(POWER_DRAW, label=say_in("reading", "power use"))
_ENERGY = replace(
    GAUGES["energy"][0], says=lambda value: say_in("after “It is”", "at {value} used", value=value)
)
_AIR_QUALITY = replace(
    GAUGES["air_quality"][0],
    says=lambda value: say_in("after “It is”", "at {value} for air quality", value=value),
)
_LIGHT_LEVEL = GAUGES["light_level"][0]


def _read_motion(report: Report, _scale: Scale) -> dict[str, Value | None]:
    return {_OCCUPANCY.name: _MOTION.read(report.state)}


def _part(
    field: Field,
    classes: tuple[str, ...],
    read: Read | None = None,
    domains: tuple[str, ...] = ("sensor",),
    role: str = "",
) -> Part:
    secondary = replace(field, secondary=True)
    return Part(secondary, domains, read or read_number(field.name), classes, other_role=role)


# In the order in which a card shows them.
COMMON_PARTS: Mapping[str, Part] = {
    part.role: part
    for part in (
        _part(_POWER, GAUGES["power"][1], role="power"),
        _part(TEMPERATURE, ("temperature",), sensors.read_temperature),
        _part(HUMIDITY, GAUGES["humidity"][1], sensors.read_humidity),
        _part(_AIR_QUALITY, GAUGES["air_quality"][1]),
        _part(_OCCUPANCY, ("motion", "occupancy"), _read_motion, ("binary_sensor",), "motion"),
        _part(_ENERGY, GAUGES["energy"][1]),
        _part(_LIGHT_LEVEL, GAUGES["light_level"][1]),
        _part(sensors.PRESSURE, ("pressure", "atmospheric_pressure")),
        _part(_BATTERY, ("battery",), sensors.read_battery, ("sensor", "binary_sensor")),
    )
}
_fitted: dict[tuple[str, frozenset[str], bool], DeviceType] = {}


def roles_of(kind: DeviceType) -> dict[str, Part]:
    """Every role that a device of this type may bind. A thermometer takes no second temperature."""
    own = {part.role: part for part in kind.parts}
    only_field = kind.fields[0].name if len(kind.own_fields) == 1 else None
    return own | {
        role: part
        for role, part in COMMON_PARTS.items()
        if role not in own and part.field.name != only_field
    }


def role_for(kind: DeviceType, entity: str, report: Report) -> str | None:
    """The role in which a device of this type could bind the entity, going by its device class."""
    domain = entity.partition(".")[0]
    for role, part in roles_of(kind).items():
        if domain in part.domains and report.device_class in part.classes:
            return role
    return None


def fitted(kind: DeviceType, roles: frozenset[str], *, is_a_relay: bool) -> DeviceType:
    """The type as one device has it: with the parts that it binds, and only power for a relay."""
    if (key := (kind.name, roles, is_a_relay)) not in _fitted:
        added = [
            part if kind.senses_room else _as_its_own(part)
            for role, part in roles_of(kind).items()
            if role in roles and part not in kind.parts
        ]
        fields = kind.fields[:1] if is_a_relay else kind.fields
        further = [part.field for part in added if not kind.field(part.field.name)]
        _fitted[key] = replace(kind, fields=(*fields, *further), parts=(*kind.parts, *added))
    return _fitted[key]


def _as_its_own(part: Part) -> Part:
    """A plug's temperature is that of its own circuit, and says nothing of the room."""
    if part.field.name != TEMPERATURE.name:
        return part
    return replace(part, field=replace(part.field, incidental=True))
