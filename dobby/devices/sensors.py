"""Sensors that measure, as tables. They declare no action, so nothing can write to them."""

from dataclasses import replace

from dobby.devices.binary_sensors import BY_CLASS, DROP, WORDS, meaning_of
from dobby.devices.declaration import DeviceType, Read, Worry
from dobby.devices.fields import (
    DEGREES,
    OWN,
    TIME,
    Clause,
    Field,
    Meaning,
    Verdict,
    as_it_is,
    as_time,
    at_level,
    by_english,
    own_options,
    own_unit,
)
from dobby.values.quantities import converted
from dobby.values.reports import Report, Value, as_number
from dobby.values.units import Scale
from dobby.wording import Message, say_in

_ABSOLUTE_ZERO = {Scale.C: -273.15, Scale.F: -459.67}
_MOST_PERCENT = 105  # Hygrometers overshoot a little. 255 is a code for "no reading".
_NO_WORD = ("unknown", "", "None", "nan", "NaN", "inf", "-inf")  # What a failed template leaves.
_ICONS = {
    "air_quality": "M3 9h11a3 3 0 1 0-3-3M3 13h15a3 3 0 1 1-3 3M3 17h7",
    "light_level": "M8 12a4 4 0 1 0 8 0 4 4 0 1 0-8 0M12 2v2M12 20v2M2 12h2M20 12h2M5 5l1 1"
    "M18 18l1 1M5 19l1-1M18 6l1-1",
    "humidity": DROP,
    **dict.fromkeys(("power", "energy"), "M13 3 5 14h6l-1 7 9-11h-6z"),
}


def _asks(what: str, *more: str) -> tuple[str, ...]:
    return (
        f"[what is|how is|tell me] [the] [current] ({what}) [like] [[in|of|at|on] <device>]",
        f"[what is|how is|tell me] <device> ({what}) [at|like]",
        *more,
    )


def _gauge(
    name: str, label: Message, *asks: str, unit: str = OWN, says: Clause = at_level
) -> Field:
    return Field(name, label, says=says, unit=unit, measured=True, asks=asks)


TEMPERATURE = _gauge(
    "temperature",
    say_in("reading", "temperature"),
    *_asks(
        "temperature|temp",
        "what (temperature|temp) is (it [[in] <device>]|<device> [at|showing|reading])",
        "how (warm|hot|cold|cool|chilly) is (it [[in] <device>]|<device>)",
        "is it [too|still] (warm|hot|cold|cool|chilly|freezing) [enough] [[in] <device>]",
        "how many degrees is (it [[in] <device>]|<device>)",
        "([what is] [the] (temperature|temp)|how (warm|hot|cold) is it) (inside|indoors)",
        "is <device> [too] (warm|cold|chilly) [enough]",
        "[what is] [the] (inside|indoor) (temperature|temp)",
    ),
    unit=DEGREES,
)
HUMIDITY = _gauge(
    "humidity",
    say_in("reading", "humidity"),
    *_asks(
        "humidity [level]",
        "how (humid|damp|muggy) is (it [[in] <device>]|<device>)",
        "is it [too|still] (humid|damp|muggy) [[in] <device>]",
    ),
    unit="%",
    says=lambda value: say_in("after “It is”", "at {value} humidity", value=value),
)
POWER_DRAW = _gauge(
    "draw",
    say_in("the power that it uses", "draw"),
    *_asks(
        "power [usage|use]",
        "how (much (power|electricity)|many watts) (is <device>|are we|am i)"
        " (using|drawing|pulling)",
        "how (much power|many watts) does <device> (use|draw|pull)",
    ),
    says=lambda value: say_in("using power", "drawing {power}", power=value),
)
PRESSURE = _gauge(
    "pressure", say_in("reading", "pressure"), *_asks("[air|atmospheric|barometric] pressure")
)

# For each: its field, and Home Assistant's classes for it.
GAUGES: dict[str, tuple[Field, tuple[str, ...]]] = {
    "humidity": (HUMIDITY, ("humidity", "moisture")),
    "air_quality": (
        _gauge(
            "air_quality",
            say_in("reading", "air quality"),
            *_asks("air quality", "how is the air [in <device>]"),
        ),
        (
            "aqi",
            "pm1",
            "pm25",
            "pm4",
            "pm10",
            "carbon_dioxide",
            "carbon_monoxide",
            "ozone",
            "nitrogen_dioxide",
            "nitrogen_monoxide",
            "sulphur_dioxide",
            "radon",
            "volatile_organic_compounds",
            "volatile_organic_compounds_parts",
        ),
    ),
    "light_level": (
        _gauge(
            "light_level",
            say_in("reading", "light level"),
            *_asks(
                "light level", "(how (bright|dark|light) is it|is it (dark|light)) [[in] <device>]"
            ),
        ),
        ("illuminance",),
    ),
    "power": (POWER_DRAW, ("power",)),
    "energy": (
        _gauge(
            "energy",
            say_in("reading", "energy"),
            *_asks("energy [usage|use]", "how much energy has <device> used"),
        ),
        ("energy",),
    ),
}
_LABELS = {
    "humidity": (
        say_in("type of device", "humidity"),
        say_in("type of device", "humidity sensors"),
    ),
    "air_quality": (
        say_in("type of device", "air quality"),
        say_in("type of device", "air quality sensors"),
    ),
    "light_level": (
        say_in("type of device", "light level"),
        say_in("type of device", "light level sensors"),
    ),
    "power": (say_in("type of device", "power"), say_in("type of device", "power sensors")),
    "energy": (say_in("type of device", "energy"), say_in("type of device", "energy sensors")),
}
LOW, GOOD = "a low level", "a good level"
LOW_BELOW, LOW_FOR = 15, 3600  # Percent, and the seconds that a suggested watch waits.
_LEVELS = {"on": LOW, "off": GOOD}
_CHARGING = BY_CLASS["battery_charging"]
_LOW_OR_GOOD = Meaning(claims={"low": (LOW,), "ok": (GOOD,)})


def _battery_meaning(report: Report) -> Meaning | None:
    if report.device_class == "battery_charging":
        return meaning_of(_CHARGING)
    return _LOW_OR_GOOD if report.state in _LEVELS else None


def is_low(charge: Value, unit: str) -> bool | None:
    """Whether a battery needs attention. Volts and "charging" do not say."""
    if isinstance(charge, str):
        return {LOW: True, GOOD: False}.get(charge)
    return charge < LOW_BELOW if unit in ("", "%") else None


def _is_good(charge: Value, unit: str) -> bool | None:
    return None if (low := is_low(charge, unit)) is None else not low


BATTERY = replace(
    _gauge(
        "battery",
        say_in("reading", "battery"),
        *_asks(
            "battery [level|life|percentage]|charge [level]|state of charge",
            "what is <device> (charged (to|at)|battery on)",
            "what (percent|percentage) is <device> [battery] [at|on|charged to]",
            "how much (battery|charge) (does <device> have|has <device> got) [left]",
            "how charged is <device>|is <device> [fully] charged",
            "how much (battery|charge) [is] [there] [left] (in|on) <device>",
            "([what are] [all] [the] battery levels|how are [all] the batteries [doing])",
        ),
    ),
    by_entity=_battery_meaning,
    verdicts={
        "low": Verdict(is_low, say_in("after “It is”", "low on battery")),
        "ok": Verdict(_is_good, say_in("after “It is”", "good on battery")),
    },
    says_for=dict.fromkeys(_CHARGING.claims(), as_it_is),
    words=WORDS
    | by_english(
        say_in("of a battery's charge", "a low level"),
        say_in("of a battery's charge", "a good level"),
    ),
)
VALUE = Field(
    "value",
    say_in("reading", "value"),
    unit=OWN,
    measured=True,
    values=own_options,
    asks=(
        "when (is|are|do|does) [the] [next] <device> [day|collection|collected|pickup|due|go out]",
    ),
)


def percentage(number: float | None) -> float | None:
    """The number, unless no percentage could be that."""
    return number if number is not None and 0 <= number <= _MOST_PERCENT else None


def read_number(name: str) -> Read:
    return lambda report, _scale: {name: as_number(report.state)}


def read_humidity(report: Report, _scale: Scale) -> dict[str, Value | None]:
    # Absolute humidity, in g/m³, is no percentage.
    is_relative = own_unit(report)[:1] in ("", "%")
    return {HUMIDITY.name: percentage(as_number(report.state)) if is_relative else None}


def read_anything(name: str) -> Read:
    def read(report: Report, _scale: Scale) -> dict[str, Value | None]:
        if own_unit(report) == TIME:
            return {name: as_time(report.state, report.zone)}
        figure = as_number(report.state)
        word = None if report.state in _NO_WORD or own_unit(report) else report.state
        return {name: word if figure is None else figure}

    return read


def read_temperature(report: Report, scale: Scale) -> dict[str, Value | None]:
    # A sensor may keep a unit of its own, whatever Home Assistant's unit system is.
    degrees, unit = as_number(report.state), report.word("unit_of_measurement")
    source, target = unit or f"{DEGREES}{report.scale}", f"{DEGREES}{scale}"
    if degrees is not None:
        degrees = converted(degrees, source, target, is_a_difference=report.is_a_difference)
    if degrees is None:
        return {}
    return {TEMPERATURE.name: round(degrees, 1) if degrees > _ABSOLUTE_ZERO[scale] else None}


def read_battery(report: Report, _scale: Scale) -> dict[str, Value | None]:
    if report.device_class == "battery_charging":
        return {BATTERY.name: _CHARGING.read(report.state)}
    level = as_number(report.state)
    if own_unit(report) == "%":
        level = percentage(level)
    return {BATTERY.name: _LEVELS.get(report.state) or level}


TYPES = [
    *(
        DeviceType(
            name=name,
            label=_LABELS[name][0],
            plural=_LABELS[name][1],
            icon=_ICONS[name],
            domains=("sensor",),
            classes=classes,
            nouns=("sensor",),
            fields=(field,),
            read=read_humidity if field is HUMIDITY else read_number(field.name),
            senses_room=name not in ("power", "energy"),
        )
        for name, (field, classes) in GAUGES.items()
    ),
    DeviceType(
        name="temperature",
        label=say_in("type of device", "temperature"),
        plural=say_in("type of device", "thermometers"),
        icon="M10 13.5V5a2 2 0 0 1 4 0v8.5a4 4 0 1 1-4 0zM12 17v.1",
        domains=("sensor",),
        classes=("temperature",),
        nouns=("sensor", "temperature", "thermometer"),
        fields=(TEMPERATURE,),
        read=read_temperature,
        senses_room=True,
    ),
    DeviceType(
        name="battery",
        label=say_in("type of device", "battery"),
        plural=say_in("type of device", "batteries"),
        icon="M3 7h15v10H3zM21 10v4",
        domains=("sensor", "binary_sensor"),
        classes=("battery",),
        nouns=("battery",),
        fields=(BATTERY,),
        read=read_battery,
        worries=(Worry("low", lasts=LOW_FOR), Worry(LOW_BELOW, lasts=LOW_FOR)),
    ),
    DeviceType(
        name="sensor",
        label=say_in("type of device", "sensor"),
        plural=say_in("type of device", "sensors"),
        domains=("sensor",),
        takes_the_rest=True,
        nouns=("sensor",),
        fields=(VALUE,),
        read=read_anything(VALUE.name),
    ),
]
