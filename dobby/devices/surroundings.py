"""What else a household looks at: who is home, the doorbell and the cameras. All read-only."""

import re
from typing import Annotated

from pydantic import AfterValidator

from dobby.devices.declaration import Caption, DeviceType, Settings
from dobby.devices.fields import TIME, Field, Meaning, as_time, by_english
from dobby.values.reports import Report, Value
from dobby.values.units import Scale
from dobby.wording import Message, say, say_in

_HOME, _AWAY = ("home", "at home", "in", "back"), ("away", "out")
_ANYBODY = "(anyone|anybody|someone|somebody|everyone|everybody)"
_ZONE = "[the] (work|school|college|university|gym|shops|store)"
_PLACES = {"home": "home", "on": "home", "not_home": "away", "off": "away", "unknown": None}


def _place(report: Report) -> str | None:
    if "zone.home" in report.words("in_zones"):  # The state names the smallest zone: the garden.
        return "home"
    return _PLACES.get(report.state, f"at {report.state}")


def _place_claims(*zones: str) -> dict[str, tuple[str, ...]]:
    return dict.fromkeys(_HOME, ("home",)) | dict.fromkeys(_AWAY, ("away", *zones))


def _place_meaning(report: Report) -> Meaning | None:
    """Somebody who is at work is away too."""
    place = _place(report) or ""
    is_a_zone = place.startswith("at ") and report.state != "unavailable"
    return Meaning(_place_claims(place)) if is_a_zone else None


_PLACE_WORDS = by_english(
    say_in("where somebody is", "home"),
    say_in("where somebody is", "at home"),
    say_in("where somebody is", "in"),
    say_in("where somebody is", "back"),
    say_in("where somebody is", "away"),
    say_in("where somebody is", "out"),
)


def _place_in_words(place: str) -> Message | None:
    """A zone is stored as "at" and its name."""
    if place.startswith("at "):
        return say_in("where somebody is", "at {zone}", zone=place.removeprefix("at "))
    return _PLACE_WORDS.get(place)


PLACE = Field(
    "place",
    say_in("reading", "place"),
    words=_PLACE_WORDS,
    rephrase=_place_in_words,
    verbatim=True,
    claims=_place_claims(),
    by_entity=_place_meaning,
    matches=lambda word, place: word in _AWAY and place != "home",
    asks=(
        "(where is|where can i find) <device>",
        f"(who is|is {_ANYBODY}|how many (people|of us) are) [still] ([at] home|in [the house]"
        f"|out|away|(at|in) {_ZONE})",
        f"is <device> ([still] (at|in)|back from|home from) {_ZONE}",
        f"where is {_ANYBODY}",
    ),
)
BELL = Field(
    "bell",
    say_in("reading", "bell"),
    claims=dict.fromkeys(("ringing", "rung"), ("ringing",)),
    lively=("ringing",),
    words=by_english(
        say_in("state", "ringing"),
        say_in("state", "rung"),
        say_in("state", "quiet"),
        say_in("state", "ready"),
    ),
    stamped_by="rang",
)
RANG = Field(
    "rang",
    say_in("reading", "rang"),
    says=lambda value: say_in("after “It is”", "last rung on {date}", date=value),
    words=BELL.words,
    unit=TIME,
    measured=True,
    claims={"rung": ()},  # Every change of it is one.
    asks=("when did <device> [last] ring [last]", "when was <device> [last] rung [last]"),
)


def _a_picture(entity: str) -> str:
    if not re.fullmatch(r"(camera|image)\.[a-z0-9_]{1,200}", entity):
        raise ValueError(say("it should be a camera.… or an image.… entity"))
    return entity


class DoorbellSettings(Settings):
    """Where a doorbell's still picture comes from."""

    picture: Annotated[
        Annotated[str, AfterValidator(_a_picture)] | None,
        Caption(say_in("setting", "Picture"), say("The entity of its camera or its last image")),
    ] = None


def read_camera(report: Report, _scale: Scale) -> dict[str, Value | None]:
    # An image entity's state is the time of its last picture.
    if as_time(report.state, report.zone):
        return {"status": "idle"}
    return {"status": report.state if report.state in ("idle", "recording", "streaming") else None}


def read_place(report: Report, _scale: Scale) -> dict[str, Value | None]:
    return {PLACE.name: _place(report)}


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


TYPES = [
    DeviceType(
        name="presence",
        label=say_in("type of device", "presence"),
        plural=say_in("type of device", "people"),
        icon="M8 8a4 4 0 1 0 8 0 4 4 0 1 0-8 0M4 21c1-8 15-8 16 0",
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
        label=say_in("type of device", "doorbell"),
        plural=say_in("type of device", "doorbells"),
        icon="M4 17c3-3 0-13 8-13s5 10 8 13zM10 21h4",
        domains=("event", "binary_sensor"),
        classes=("doorbell",),
        named=r"\b(doorbell|ding)$",
        nouns=("doorbell", "bell"),
        fields=(BELL, RANG),
        read=read_bell,
        settings=DoorbellSettings,
    ),
    DeviceType(
        name="camera",
        label=say_in("type of device", "camera"),
        plural=say_in("type of device", "cameras"),
        icon="M3 7h12v10H3zM15 11l6-3v8l-6-3",
        domains=("camera", "image"),
        takes_the_rest=True,
        nouns=("camera",),
        fields=(
            Field(
                "status",
                say_in("reading", "status"),
                words=by_english(
                    say_in("state", "idle"),
                    say_in("state", "recording"),
                    say_in("state", "streaming"),
                ),
                claims={"recording": ("recording",)},
            ),
        ),
        read=read_camera,
        has_picture=True,
    ),
]
