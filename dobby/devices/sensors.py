"""Sensors, as tables. They declare no action, so nothing can write to them."""

from dataclasses import dataclass, replace

from dobby.devices.declaration import DeviceType, Read, Worry
from dobby.devices.fields import DEGREES, OWN, TIME, Field, as_time, own_options, own_unit
from dobby.values.reports import Report, Value, as_number
from dobby.values.units import Scale, convert


@dataclass(frozen=True)
class Sense:
    """Something that is one way or the other. Any other state is no reading at all."""

    classes: tuple[str, ...]
    on: tuple[str, ...]  # What it reads, and then other words for asking whether it does.
    off: tuple[str, ...]
    nouns: tuple[str, ...] = ()
    asks: tuple[str, ...] = ()
    lively: tuple[str, ...] = ()
    heed: tuple[str, ...] = ()

    def field(self, name: str) -> Field:
        claims = {word: words[:1] for words in (self.on, self.off) for word in words}
        return Field(name, claims=claims, asks=self.asks, lively=self.lively, heed=self.heed)

    def read(self, name: str) -> Read:
        return lambda report, _: {name: {"on": self.on[0], "off": self.off[0]}.get(report.state)}


SENSES = {
    "contact": Sense(
        ("door", "window", "opening", "garage_door"), ("open",), ("closed", "shut"), heed=("open",)
    ),
    "occupancy": Sense(
        ("occupancy", "motion", "presence"),
        ("occupied", "detecting motion"),
        ("clear", "empty"),
        ("motion",),
        ("is ([there] (anyone|anybody|someone)|there [any] (motion|movement)) in <device>",),
        lively=("occupied",),
    ),
    "leak": Sense(
        ("moisture",), ("wet", "leaking"), ("dry",), asks=("(is there a leak|are there any leaks)",)
    ),
    "smoke": Sense(
        ("smoke",),
        ("detecting smoke",),
        ("clear",),
        ("detector", "alarm"),
        ("is there [any] smoke",),
    ),
    "carbon_monoxide": Sense(
        ("carbon_monoxide",),
        ("detecting carbon monoxide",),
        ("clear",),
        ("co", "detector", "alarm"),
    ),
    "gas": Sense(("gas",), ("detecting gas",), ("clear",), ("detector", "alarm")),
    "network": Sense(
        ("connectivity",),
        ("online", "connected", "up"),
        ("offline", "down"),
        ("internet", "wifi", "connection"),
        heed=("offline",),
    ),
    "indicator": Sense((), ("on",), ("off",), lively=("on",)),
}


_DANGERS = ("leak", "smoke", "carbon_monoxide", "gas")
_ICONS = {
    "contact": "M6 21V3h12v18M3 21h18M14.5 12v.1",
    "occupancy": "M12 12v.1M8.5 8a5.5 5.5 0 0 0 0 8m7-8a5.5 5.5 0 0 1 0 8M5 5a10 10 0 0 0 0 14"
    "M19 5a10 10 0 0 1 0 14",
    "network": "M3 9c5-5 13-5 18 0M7 13.5c3-3 7-3 10 0M12 18v.1",
    "indicator": "M3 12a9 9 0 1 0 18 0 9 9 0 1 0-18 0M12 12v.1",
    "air_quality": "M3 9h11a3 3 0 1 0-3-3M3 13h15a3 3 0 1 1-3 3M3 17h7",
    "light_level": "M8 12a4 4 0 1 0 8 0 4 4 0 1 0-8 0M12 2v2M12 20v2M2 12h2M20 12h2M5 5l1 1"
    "M18 18l1 1M5 19l1-1M18 6l1-1",
    **dict.fromkeys(("leak", "humidity"), "M12 3c4 5 6 8 6 12a6 6 0 0 1-12 0c0-4 2-7 6-12z"),
    **dict.fromkeys(_DANGERS[1:], "M3 5h18l-2 6H5zM8 15l-1 4M12 15v5M16 15l1 4"),
    **dict.fromkeys(("power", "energy"), "M13 3 5 14h6l-1 7 9-11h-6z"),
}


def _asks(what: str, *more: str) -> tuple[str, ...]:
    return (
        f"[what is|how is|tell me] [the] [current] ({what}) [like] [[in|of|at|on] <device>]",
        f"[what is|how is|tell me] <device> ({what}) [at|like]",
        *more,
    )


def _gauge(name: str, *asks: str, unit: str = OWN, says: str = "at {}") -> Field:
    return Field(name, says=says, unit=unit, measured=True, asks=asks)


TEMPERATURE = _gauge(
    "temperature",
    *_asks(
        "temperature|temp",
        "what (temperature|temp) is (it [[in] <device>]|<device> [at|showing|reading])",
        "how (warm|hot|cold|cool|chilly) is (it [[in] <device>]|<device>)",
        "is it (warm|hot|cold|cool|chilly|freezing) [[in] <device>]",
    ),
    unit=DEGREES,
)
HUMIDITY = _gauge(
    "humidity",
    *_asks("humidity", "how humid is (it [[in] <device>]|<device>)"),
    unit="%",
    says="at {} humidity",
)
POWER_DRAW = _gauge(
    "draw",
    *_asks(
        "power [usage|use]",
        "how (much (power|electricity)|many watts) (is <device>|are we|am i)"
        " (using|drawing|pulling)",
    ),
    says="drawing {}",
)

# For each: its field, and Home Assistant's classes for it.
GAUGES: dict[str, tuple[Field, tuple[str, ...]]] = {
    "humidity": (HUMIDITY, ("humidity", "moisture")),
    "air_quality": (
        _gauge("air_quality", *_asks("air quality")),
        (
            "aqi",
            "pm1",
            "pm25",
            "pm10",
            "carbon_dioxide",
            "carbon_monoxide",
            "ozone",
            "nitrogen_dioxide",
            "volatile_organic_compounds",
            "volatile_organic_compounds_parts",
        ),
    ),
    "light_level": (
        _gauge(
            "light_level",
            *_asks(
                "light level", "(how (bright|dark|light) is it|is it (dark|light)) [[in] <device>]"
            ),
        ),
        ("illuminance",),
    ),
    "power": (POWER_DRAW, ("power",)),
    "energy": (
        _gauge("energy", *_asks("energy [usage|use]", "how much energy has <device> used")),
        ("energy",),
    ),
}
_LEVELS = {"on": "a low level", "off": "a good level"}
BATTERY = replace(
    _gauge("battery", *_asks("battery [level]", "how much battery does <device> have [left]")),
    values=lambda report: {"low": (_LEVELS["on"],)} if report.state in _LEVELS else {},
)
VALUE = Field("value", unit=OWN, measured=True, values=own_options)


def number(name: str) -> Read:
    return lambda report, _scale: {name: as_number(report.state)}


def anything(name: str) -> Read:
    def read(report: Report, _scale: Scale) -> dict[str, Value | None]:
        if own_unit(report) == TIME:
            return {name: as_time(report.state, report.zone)}
        figure = as_number(report.state)
        word = None if report.state in ("unknown", "") or own_unit(report) else report.state
        return {name: word if figure is None else figure}

    return read


def read_temperature(report: Report, scale: Scale) -> dict[str, Value | None]:
    # A sensor may keep a unit of its own, whatever Home Assistant's unit system is.
    degrees, unit = as_number(report.state), report.word("unit_of_measurement")
    if degrees is not None and unit == "K":
        degrees, unit = degrees - 273.15, "C"
    source = Scale.named(unit) if unit else report.scale
    if degrees is None or source is None:
        return {}
    return {TEMPERATURE.name: round(convert(degrees, source, scale), 1)}


def read_battery(report: Report, _scale: Scale) -> dict[str, Value | None]:
    return {BATTERY.name: _LEVELS.get(report.state) or as_number(report.state)}


TYPES = [
    *(
        DeviceType(
            name=name,
            icon=_ICONS[name],
            also={
                "occupancy": ("motion",),
                "carbon_monoxide": ("co",),
                "indicator": ("binary",),
            }.get(name, ()),
            domains=("binary_sensor",),
            classes=sense.classes,
            takes_the_rest=not sense.classes,
            nouns=("sensor", *name.split("_"), *sense.nouns),
            fields=(sense.field(name),),
            read=sense.read(name),
            worries=(Worry(sense.on[0], urgent=True),) * (name in _DANGERS),
        )
        for name, sense in SENSES.items()
    ),
    *(
        DeviceType(
            name=name,
            icon=_ICONS[name],
            domains=("sensor",),
            classes=classes,
            nouns=("sensor",),
            fields=(field,),
            read=number(field.name),
        )
        for name, (field, classes) in GAUGES.items()
    ),
    DeviceType(
        name="temperature",
        icon="M10 13.5V5a2 2 0 0 1 4 0v8.5a4 4 0 1 1-4 0zM12 17v.1",
        domains=("sensor",),
        classes=("temperature",),
        nouns=("sensor", "temperature", "thermometer"),
        fields=(TEMPERATURE,),
        read=read_temperature,
    ),
    DeviceType(
        name="battery",
        icon="M3 7h15v10H3zM21 10v4",
        domains=("sensor", "binary_sensor"),
        classes=("battery",),
        nouns=("battery",),
        fields=(BATTERY,),
        read=read_battery,
        worries=(Worry("low", lasts=3600), Worry(15, lasts=3600)),
    ),
    DeviceType(
        name="sensor",
        domains=("sensor",),
        takes_the_rest=True,
        nouns=("sensor",),
        fields=(VALUE,),
        read=anything(VALUE.name),
    ),
]
