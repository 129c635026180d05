"""Sensors that are on or off, read in the words of their device class.

On does not always mean the same thing: a `lock` that is on is unlocked. The class comes with each
report, so it decides the words whichever type the house file gives.
"""

from dataclasses import dataclass, replace
from functools import cache

from dobby.devices.declaration import DeviceType, Read, Worry
from dobby.devices.fields import Field, Meaning, by_english
from dobby.values.reports import Report, Value
from dobby.wording import Message, say_in


@dataclass(frozen=True)
class Wording:
    """The words for on and for off. The first of each is the reading, and the rest are synonyms."""

    on: tuple[str, ...]
    off: tuple[str, ...]
    lively: bool = False  # Its card lights up while it is on.
    heed: str = ""  # The state, "on" or "off", that needs attention.
    is_a_danger: bool = False
    nouns: tuple[str, ...] = ()
    answers_for: str = ""

    def read(self, state: str) -> str | None:
        """Any other state is no reading at all: a leak sensor that has gone quiet is not dry."""
        return {"on": self.on[0], "off": self.off[0]}.get(state)

    def claims(self, reading_as: "Wording | None" = None) -> dict[str, tuple[str, ...]]:
        """Each of its words, with the reading that makes it so."""
        own = reading_as or self
        return dict.fromkeys(self.on, own.on[:1]) | dict.fromkeys(self.off, own.off[:1])


def _danger(name: str, on: tuple[str, ...], off: str = "clear") -> Wording:
    return Wording(on, (off,), heed="on", is_a_danger=True, answers_for=name)


PLAIN = Wording(("on",), ("off",), lively=True)
CONTACT = Wording(("open",), ("closed", "shut"), heed="on", answers_for="contact")
_OCCUPANCY = Wording(
    ("occupied", "detecting motion"), ("clear", "empty"), lively=True, answers_for="occupancy"
)

BY_CLASS = {
    "battery": Wording(("low",), ("normal", "ok"), heed="on"),
    "battery_charging": Wording(("charging",), ("not charging",), lively=True),
    "carbon_monoxide": _danger("carbon_monoxide", ("detecting carbon monoxide",)),
    "cold": Wording(("cold", "too cold"), ("normal", "ok"), heed="on"),
    "connectivity": Wording(
        ("online", "connected", "up"), ("offline", "down", "disconnected"), heed="off"
    ),
    **dict.fromkeys(("door", "window", "opening", "garage_door"), CONTACT),
    "gas": _danger("gas", ("detecting gas",)),
    "glass_break": _danger("", ("detecting breaking glass", "broken")),
    "heat": Wording(("hot", "too hot", "overheating"), ("normal", "ok"), heed="on"),
    "light": Wording(("detecting light", "lit", "bright"), ("dark",), lively=True),
    "lock": Wording(
        ("unlocked",), ("locked", "secure"), heed="on", nouns=("door", "lock"), answers_for="bolt"
    ),
    "moisture": _danger("leak", ("wet", "leaking"), "dry"),
    **dict.fromkeys(("occupancy", "motion"), _OCCUPANCY),
    "moving": Wording(("moving",), ("not moving", "stopped", "stationary"), lively=True),
    "plug": Wording(("plugged in", "connected"), ("unplugged", "disconnected"), lively=True),
    "power": Wording(("powered", "on"), ("without power", "off"), lively=True),
    "presence": Wording(
        ("present", "home", "at home"), ("away",), lively=True, answers_for="occupancy"
    ),
    "problem": Wording(("reporting a problem", "faulty"), ("OK", "ok", "fine"), heed="on"),
    "running": Wording(("running",), ("not running", "stopped", "idle", "finished"), lively=True),
    "safety": Wording(("unsafe",), ("safe",), heed="on"),
    "smoke": _danger("smoke", ("detecting smoke",)),
    "sound": Wording(("detecting sound", "noisy"), ("quiet", "silent"), lively=True),
    "tamper": Wording(("tampered with", "tampered"), ("intact",), heed="on"),
    "update": Wording(("due an update", "out of date"), ("up to date",)),
    "vibration": Wording(("vibrating", "shaking"), ("not vibrating",), lively=True),
}
WORDS = by_english(
    say_in("state", "on"),
    say_in("state", "off"),
    say_in("state", "open"),
    say_in("state", "closed"),
    say_in("state", "shut"),
    say_in("state", "occupied"),
    say_in("state", "detecting motion"),
    say_in("state", "empty"),
    say_in("state", "low"),
    say_in("state", "normal"),
    say_in("state", "ok"),
    say_in("state", "OK"),
    say_in("state", "fine"),
    say_in("state", "charging"),
    say_in("state", "not charging"),
    say_in("state", "cold"),
    say_in("state", "too cold"),
    say_in("state", "hot"),
    say_in("state", "too hot"),
    say_in("state", "overheating"),
    say_in("state", "online"),
    say_in("state", "offline"),
    say_in("state", "connected"),
    say_in("state", "disconnected"),
    say_in("state of a connection", "up"),
    say_in("state of a connection", "down"),
    say_in("detecting nothing", "clear"),
    say_in("state", "detecting carbon monoxide"),
    say_in("state", "detecting gas"),
    say_in("state", "detecting smoke"),
    say_in("state", "detecting breaking glass"),
    say_in("state", "broken"),
    say_in("state", "detecting light"),
    say_in("state", "lit"),
    say_in("state", "bright"),
    say_in("state", "dark"),
    say_in("state", "locked"),
    say_in("state", "unlocked"),
    say_in("state", "secure"),
    say_in("state", "wet"),
    say_in("state", "leaking"),
    say_in("state", "dry"),
    say_in("state", "moving"),
    say_in("state", "not moving"),
    say_in("state", "stopped"),
    say_in("state", "stationary"),
    say_in("state", "plugged in"),
    say_in("state", "unplugged"),
    say_in("state", "powered"),
    say_in("state", "without power"),
    say_in("where somebody is", "present"),
    say_in("where somebody is", "home"),
    say_in("where somebody is", "at home"),
    say_in("where somebody is", "away"),
    say_in("state", "reporting a problem"),
    say_in("state", "faulty"),
    say_in("state", "running"),
    say_in("state", "not running"),
    say_in("state", "idle"),
    say_in("state", "finished"),
    say_in("state", "safe"),
    say_in("state", "unsafe"),
    say_in("state", "detecting sound"),
    say_in("state", "noisy"),
    say_in("state", "quiet"),
    say_in("state", "silent"),
    say_in("state", "tampered with"),
    say_in("state", "tampered"),
    say_in("state", "intact"),
    say_in("state", "due an update"),
    say_in("state", "out of date"),
    say_in("state", "up to date"),
    say_in("state", "vibrating"),
    say_in("state", "shaking"),
    say_in("state", "not vibrating"),
)
_WORDINGS = (PLAIN, *BY_CLASS.values())
_STATES = {
    word: state
    for wording in _WORDINGS
    for state, words in (("on", wording.on), ("off", wording.off))
    for word in words
}
CLAIMS = frozenset(_STATES)
CLASS_NOUNS = frozenset(noun for wording in _WORDINGS for noun in wording.nouns)


def is_same_state(word: str, value: Value) -> bool:
    """Whether both are words for on, or both for off. A watch for "on" is met by "unlocked"."""
    return word in _STATES and _STATES[word] == _STATES.get(str(value))


def _wording(usual: Wording, device_class: str | None) -> Wording:
    own = BY_CLASS.get(device_class or "", usual)
    if own is not usual and own.answers_for and own.answers_for == usual.answers_for:
        # Scripts know a `presence` sensor as "occupied", so its own words are only synonyms.
        return replace(usual, on=usual.on + own.on, off=usual.off + own.off)
    # A contact with two wires is a common leak sensor, and then only the house file knows it.
    return usual if usual.is_a_danger and not own.is_a_danger else own


@cache
def meaning_of(own: Wording, usual: Wording = PLAIN) -> Meaning:
    """For an entity that reads as `own`, bound to a type that usually reads as `usual`."""
    claims = own.claims()
    is_contrary = {own.heed, usual.heed} == {"on", "off"}  # A problem is not "online".
    if usual is not PLAIN and not is_contrary:
        claims |= usual.claims(own)
    readings = {word for wording in _WORDINGS for word in (wording.on[0], wording.off[0])}
    return Meaning(
        claims=claims,
        lively=own.on[:1] if own.lively else (),
        heed={"on": own.on[:1], "off": own.off[:1]}.get(own.heed, ()),
        renamed={word: own.read(_STATES[word]) or word for word in readings},
        nouns=own.nouns,
        answers_for=own.answers_for,
    )


def _field(name: str, label: Message, usual: Wording, asks: tuple[str, ...]) -> Field:
    def on_and_off(report: Report) -> dict[str, tuple[str, ...]]:
        return PLAIN.claims(_wording(usual, report.device_class)) if usual is PLAIN else {}

    plain = meaning_of(usual, usual)
    return Field(
        name,
        label,
        words=WORDS,
        claims=plain.claims,
        lively=plain.lively,
        heed=plain.heed,
        asks=asks,
        values=on_and_off,
        by_entity=lambda report: meaning_of(_wording(usual, report.device_class), usual),
        entity_claims=CLAIMS,
        matches=is_same_state,
    )


def _reader(name: str, usual: Wording) -> Read:
    return lambda report, _scale: {name: _wording(usual, report.device_class).read(report.state)}


def _sensor_type(
    name: str,
    label: Message,
    plural: Message,
    classes: tuple[str, ...],
    icon: str,
    *,
    nouns: tuple[str, ...] = (),
    asks: tuple[str, ...] = (),
    also: tuple[str, ...] = (),
) -> DeviceType:
    """A type that discovery gives to these classes. With none, it takes all the rest."""
    usual = BY_CLASS[classes[0]] if classes else PLAIN
    # Only a worry whose word is in the entity's vocabulary applies, and its class comes first.
    worrying = [wording for wording in BY_CLASS.values() if wording.is_a_danger]
    worrying.sort(key=lambda wording: wording is usual)
    if not classes:
        worrying += [it for it in BY_CLASS.values() if it.heed == "on" and not it.answers_for]
    return DeviceType(
        name=name,
        label=label,
        plural=plural,
        icon=icon,
        also=also,
        domains=("binary_sensor",),
        classes=classes,
        takes_the_rest=not classes,
        nouns=("sensor", *name.split("_"), *nouns),
        fields=(_field(name, label, usual, asks),),
        read=_reader(name, usual),
        senses_room=usual is _OCCUPANCY,
        worries=tuple(Worry(it.on[0], urgent=it.is_a_danger) for it in dict.fromkeys(worrying)),
    )


DROP = "M12 3c4 5 6 8 6 12a6 6 0 0 1-12 0c0-4 2-7 6-12z"
_DETECTOR = "M3 5h18l-2 6H5zM8 15l-1 4M12 15v5M16 15l1 4"

TYPES = [
    _sensor_type(
        "contact",
        say_in("type of device", "contact"),
        say_in("type of device", "contacts"),
        ("door", "window", "opening", "garage_door"),
        "M6 21V3h12v18M3 21h18M14.5 12v.1",
    ),
    _sensor_type(
        "occupancy",
        say_in("type of device", "occupancy"),
        say_in("type of device", "occupancy sensors"),
        ("occupancy", "motion", "presence"),
        "M12 12v.1M8.5 8a5.5 5.5 0 0 0 0 8m7-8a5.5 5.5 0 0 1 0 8M5 5a10 10 0 0 0 0 14"
        "M19 5a10 10 0 0 1 0 14",
        nouns=("motion",),
        asks=("is ([there] (anyone|anybody|someone)|there [any] (motion|movement)) in <device>",),
        also=("motion",),
    ),
    _sensor_type(
        "leak",
        say_in("type of device", "leak"),
        say_in("type of device", "leak sensors"),
        ("moisture",),
        DROP,
        asks=("(is there a leak|are there any leaks)",),
    ),
    _sensor_type(
        "smoke",
        say_in("type of device", "smoke"),
        say_in("type of device", "smoke detectors"),
        ("smoke",),
        _DETECTOR,
        nouns=("detector", "alarm"),
        asks=("is there [any] smoke",),
    ),
    _sensor_type(
        "carbon_monoxide",
        say_in("type of device", "carbon monoxide"),
        say_in("type of device", "carbon monoxide detectors"),
        ("carbon_monoxide",),
        _DETECTOR,
        nouns=("co", "detector", "alarm"),
        also=("co",),
    ),
    _sensor_type(
        "gas",
        say_in("type of device", "gas"),
        say_in("type of device", "gas detectors"),
        ("gas",),
        _DETECTOR,
        nouns=("detector", "alarm"),
    ),
    _sensor_type(
        "network",
        say_in("type of device", "network"),
        say_in("type of device", "networks"),
        ("connectivity",),
        "M3 9c5-5 13-5 18 0M7 13.5c3-3 7-3 10 0M12 18v.1",
        nouns=("internet", "wifi", "connection"),
    ),
    _sensor_type(
        "indicator",
        say_in("type of device", "indicator"),
        say_in("type of device", "indicators"),
        (),
        "M3 12a9 9 0 1 0 18 0 9 9 0 1 0-18 0M12 12v.1",
        also=("binary",),
    ),
]
