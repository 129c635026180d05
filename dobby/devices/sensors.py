"""Sensors. They declare no action, so nothing can write to them."""

from dobby.devices.declaration import DEGREES, DeviceType, Field
from dobby.values.reports import Report, Value, as_number
from dobby.values.units import Scale, convert

CONTACT = Field("contact", claims={"open": ("open",), "closed": ("closed",), "shut": ("closed",)})
TEMPERATURE = Field(
    "temperature",
    says="at {}",
    unit=DEGREES,
    measured=True,
    asks=(
        "[what is|tell me] [the] [current] (temperature|temp) [[in|of|at|on] <device>]",
        "[what is|tell me] <device> (temperature|temp)",
        "what (temperature|temp) is (it [[in] <device>]|<device>)",
        "how (warm|hot|cold|cool) is (it [[in] <device>]|<device>)",
    ),
)


def read_contact(report: Report, _scale: Scale) -> dict[str, Value | None]:
    return {CONTACT.name: {"on": "open", "off": "closed"}.get(report.state)}


def read_temperature(report: Report, scale: Scale) -> dict[str, Value | None]:
    # A sensor may keep a unit of its own, whatever Home Assistant's unit system is.
    degrees, unit = as_number(report.state), report.word("unit_of_measurement")
    if degrees is not None and unit == "K":
        degrees, unit = degrees - 273.15, "C"
    source = Scale.named(unit) if unit else report.scale
    if degrees is None or source is None:
        return {}
    return {TEMPERATURE.name: round(convert(degrees, source, scale), 1)}


TYPES = [
    DeviceType(
        name="contact",
        domains=("binary_sensor",),
        nouns=("sensor", "contact"),
        fields=(CONTACT,),
        read=read_contact,
    ),
    DeviceType(
        name="temperature",
        domains=("sensor",),
        nouns=("sensor", "temperature", "thermometer"),
        fields=(TEMPERATURE,),
        read=read_temperature,
        stands_for_room=True,
    ),
]
