"""What an appliance's status means, in whichever words its maker uses."""

import re
from enum import Enum, auto
from functools import lru_cache

from dobby.devices import binary_sensors
from dobby.devices.fields import OWN, Field, Meaning, by_english, own_options
from dobby.values.reports import Report, Value, as_number
from dobby.wording import Message, say, say_in


class Phase(Enum):
    """A part of an appliance's cycle."""

    UNREACHABLE = auto()
    FAULT = auto()
    PAUSED = auto()
    WAITING = auto()
    RUNNING = auto()
    FINISHED = auto()
    IDLE = auto()


# The first that is found decides, since "delay wash" is not washing and the end of a rinse is not
# the end. A status that none of them finds is read out, and settles no question.
_PATTERNS = (
    (Phase.UNREACHABLE, r"^(not connected|disconnected|offline)$"),
    (Phase.IDLE, r"^not (running|started|in use|active)$"),
    (None, r"\b(not?|almost|nearly|free)\b"),  # "Not finished" and "no error" turn a word round.
    (Phase.FAULT, r"error|fail|\bfault|exception|alarm"),
    (Phase.PAUSED, r"pause|\bhold\b|action ?required"),
    (Phase.WAITING, r"delay|reserv|schedul|waiting|programmed"),
    (Phase.RUNNING, r"pre ?(heat|wash)|rins|soak|fill"),
    (Phase.FINISHED, r"\b(finish(ed)?|done|completed?|end(ed)?)\b"),
    (None, r"post ?cycle|wrinkle|crease|fr(eeze|ozen)|charging|abort|interrupt|cancel"),
    (Phase.IDLE, r"\b(idle|stop(ped)?|off|on$|stand ?by|ready|inactive|none|initial|sleep)\b"),
    (
        Phase.RUNNING,
        r"\b(run|in use|in progress|working|active|busy|start|bak|sear|warm|proof)"
        r"|wash|spin|dry|cook|heat|cool|steam|drain|sensing|detecting|clean|refresh"
        r"|soften|sterili|saniti|dehumid|defrost|dispens",
    ),
)
_CLAIMS = {
    "running": Phase.RUNNING,
    "done": Phase.FINISHED,
    "finished": Phase.FINISHED,
    "paused": Phase.PAUSED,
    "idle": Phase.IDLE,
}
_ADJECTIVES: dict[Phase | None, str] = {
    Phase.FAULT: "reporting a fault",
    Phase.PAUSED: "paused",
    Phase.WAITING: "waiting",
    Phase.RUNNING: "running",
    Phase.FINISHED: "finished",
    Phase.IDLE: "idle",
}
_WORDS = binary_sensors.WORDS | by_english(
    say_in("state", "reporting a fault"),
    say_in("state", "paused"),
    say_in("state", "waiting"),
    say_in("state", "done"),
)
_READS_WELL = (
    r"(?i)^([a-z]+(ing|ed)|on|off|done|complete|ready|(in)?active|busy|(in|not) .*|.* to start)$"
)
# A sensor that lists no options may read any of these.
_USUAL = tuple(
    form
    for word in ("running", "finished", "done", "paused", "idle", "stop", "stopped", "off")
    for form in (word, word.title())
)
_SWITCH = binary_sensors.Wording(("running",), ("idle", "done", "finished"), lively=True)
_NOT_RUNNING = ("connectivity", "lock", "plug", "problem", "safety", "tamper", "update")


@lru_cache(maxsize=512)
def phase(status: str) -> Phase | None:
    """Which part of a cycle this is, from words such as `program_ended` or `DelayedStart`."""
    words = re.sub(r"(?<=[a-z])(?=[A-Z])|[_-]", " ", status.rpartition(".")[2]).casefold()
    return next((found for found, pattern in _PATTERNS if re.search(pattern, words)), None)


def _rephrased(status: str) -> Message | None:
    """Such as "paused" for `pause`, and "running (spin)" for `spin`."""
    adjective = _ADJECTIVES.get(phase(status))
    spaced = status.replace("_", " ")
    if adjective is None or re.search(_READS_WELL, spaced):
        return None
    if adjective.startswith(status.casefold()):
        return _WORDS[adjective]
    return say("{state} ({status})", state=_WORDS[adjective], status=spaced)


def switch_wording(report: Report) -> binary_sensors.Wording | None:
    """The words of a status that is only on or off. In a list of statuses, "on" is not running."""
    if report.device_class in _NOT_RUNNING:
        return binary_sensors.BY_CLASS[report.device_class or ""]
    return _SWITCH if report.state in ("on", "off") and not report.words("options") else None


def _meaning(report: Report) -> Meaning | None:
    if wording := switch_wording(report):
        return binary_sensors.meaning_of(wording)
    is_a_gauge = as_number(report.state) is not None or report.word("unit_of_measurement")
    if is_a_gauge or report.device_class in ("door", "opening", "timestamp"):
        return Meaning()
    return _meaning_among(report.words("options"), report.state)


@lru_cache(maxsize=64)
def _meaning_among(options: tuple[str, ...], status: str) -> Meaning:
    statuses = tuple(dict.fromkeys((*(options or _USUAL), status)))

    def during(*phases: Phase) -> tuple[str, ...]:
        return tuple(each for each in statuses if phase(each) in phases)

    claims = {word: during(own) for word, own in _CLAIMS.items()}
    if not (options and claims["done"]):  # Coming to rest may be the only sign of the end.
        claims["done"] = claims["finished"] = during(Phase.FINISHED, Phase.IDLE)
    unfinished = during(Phase.RUNNING, Phase.PAUSED, Phase.WAITING)
    denials = {word: during(*(set(Phase) - {own})) for word, own in _CLAIMS.items()}
    return Meaning(
        claims={word: values for word, values in claims.items() if values},
        lively=during(Phase.RUNNING),
        heed=during(Phase.FAULT),
        denials=denials | {"done": unfinished, "finished": unfinished, "idle": unfinished},
    )


def _matches(word: str, value: Value) -> bool:
    return word in _CLAIMS and phase(str(value)) is _CLAIMS[word]


STATUS = Field(
    "status",
    say_in("reading", "status"),
    unit=OWN,
    lively=("running",),
    claims=_SWITCH.claims(),
    values=lambda report: {} if switch_wording(report) else own_options(report),
    by_entity=_meaning,
    entity_claims=frozenset(_CLAIMS),
    matches=_matches,
    words=_WORDS,
    rephrase=_rephrased,
    asks=("has <device> (finished|stopped) [running]",),
)
