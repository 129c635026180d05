"""What else a household looks at: who is home, the door, the sky and the diary. All read-only."""

from dobby.devices.declaration import DeviceType, one_of
from dobby.devices.fields import TIME, Field, as_time, text_of
from dobby.devices.sensors import HUMIDITY, TEMPERATURE
from dobby.devices.setpoints import degrees
from dobby.values.reports import Report, Value
from dobby.values.units import Scale

PLACE = Field(
    "place",
    verbatim=True,
    claims={"home": ("home",), "at home": ("home",)},
    asks=("where is <device>", "who is [at] home"),
)
BELL = Field("bell", claims={"ringing": ("ringing",)})
RANG = Field(
    "rang",
    says="last rung on {}",
    unit=TIME,
    measured=True,
    asks=("when did <device> [last] ring",),
)
SKY = Field("sky", measured=True, asks=("(what|how) is the weather [like] [outside|today]",))
DIARY = Field("diary")
EVENT = Field("event", says="with “{}”", verbatim=True, measured=True)
STARTS = Field("starts", says="from {}", unit=TIME, measured=True)
_SKIES = {"partlycloudy": "partly cloudy", "clear-night": "clear", "exceptional": "severe"}


def read_place(report: Report, _scale: Scale) -> dict[str, Value | None]:
    places = {"home": "home", "on": "home", "not_home": "away", "off": "away", "unknown": None}
    return {PLACE.name: places.get(report.state, f"at {report.state}")}


def read_bell(report: Report, _scale: Scale) -> dict[str, Value | None]:
    # An event entity's state is the time of its last ring, and unknown until there has been one.
    rang = as_time(report.state, report.zone)
    is_event = "event_types" in report.attributes
    return {
        BELL.name: {"on": "ringing", "off": "quiet"}.get(
            report.state, "ready" if is_event else None
        ),
        RANG.name: rang,
    }


def read_weather(report: Report, scale: Scale) -> dict[str, Value | None]:
    sky = None if report.state == "unknown" else _SKIES.get(report.state, report.state)
    return {
        SKY.name: sky and sky.replace("-", " and "),
        TEMPERATURE.name: degrees(report, "temperature", scale),
        HUMIDITY.name: report.number("humidity"),
    }


def read_calendar(report: Report, _scale: Scale) -> dict[str, Value | None]:
    if report.state not in ("on", "off"):
        return {}
    return {
        DIARY.name: "busy" if report.state == "on" else "free now",
        EVENT.name: text_of(report, "message"),
        STARTS.name: as_time(report.word("start_time"), report.zone),
    }


TYPES = [
    DeviceType(
        name="presence",
        also=("person",),
        domains=("person", "device_tracker", "binary_sensor"),
        classes=("person", "device_tracker"),
        nouns=("person",),
        is_somebody=True,
        fields=(PLACE,),
        read=read_place,
    ),
    DeviceType(
        name="doorbell",
        domains=("event", "binary_sensor"),
        classes=("doorbell",),
        named=r"\b(doorbell|ding)$",
        nouns=("doorbell", "bell"),
        fields=(BELL, RANG),
        read=read_bell,
    ),
    DeviceType(
        name="camera",
        domains=("camera",),
        takes_the_rest=True,
        nouns=("camera",),
        fields=(Field("status", claims={"recording": ("recording",)}),),
        read=one_of("status", "idle", "recording", "streaming"),
    ),
    DeviceType(
        name="weather",
        domains=("weather",),
        takes_the_rest=True,
        nouns=("weather", "outside", "forecast"),
        fields=(SKY, TEMPERATURE, HUMIDITY),
        read=read_weather,
    ),
    DeviceType(
        name="calendar",
        domains=("calendar",),
        takes_the_rest=True,
        nouns=("calendar",),
        fields=(DIARY, EVENT, STARTS),
        read=read_calendar,
    ),
]
