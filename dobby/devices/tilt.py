"""A blind's slats. On a blind that has nothing else, opening and closing mean these."""

from dataclasses import replace
from typing import Any

from dobby.devices.actions import stopping
from dobby.devices.declaration import Action, Arguments, Button, Situation
from dobby.devices.fields import Field
from dobby.devices.levels import SET, level, percentage
from dobby.devices.rounding import expect_near
from dobby.devices.travel import MOVING, OPENNESS, SLIGHTLY
from dobby.values.decisions import Call, Expectation, Instruction
from dobby.values.reports import Report, as_number
from dobby.wording import Message, say, say_in

TILT = Field(
    "tilt",
    say_in("reading", "tilt"),
    says=lambda value: say_in("after “It is”", "tilted to {value}", value=value),
    unit="%",
    asks=(
        "how (is|are) <device> tilted",
        "are ([the] slats [(of|on) <device>]|<device> slats) (open|closed|shut)",
        "(what is the tilt|how are the slats) (of|on) <device>",
    ),
)
# CoverEntityFeature
_TRAVELS, _OPEN, _CLOSE, _STOP, _SET = 1 | 2 | 4, 16, 32, 64, 128
_SLATS = "([the|its] (slats|louvres|louvers|vanes) [(of|on) <device>]|<device> (slats|tilt))"


def only_tilts(report: Report) -> bool:
    return report.supports(_OPEN | _CLOSE | _SET) and not report.supports(_TRAVELS)


def can_stop(report: Report) -> bool:
    return report.supports(_STOP)


def open_at(report: Report) -> float:
    """The tilt at which the slats are open. Some are level at 50, and shut at both ends."""
    own = report.number("open_tilt_position")
    return 100 if own is None else own


def closed_at(report: Report) -> list[float]:
    listed = report.attributes.get("closed_tilt_positions")
    numbers = map(as_number, listed if isinstance(listed, list) else ())
    return [it for it in numbers if it is not None] or [0]


def _arrival(situation: Situation[Any], tilt: float) -> Expectation:
    expect = expect_near(situation, TILT, tilt, rounding=3, same_within=1)
    return replace(expect, on_the_way={OPENNESS.name: MOVING}, optional=(TILT.name,))


def _all_the_way(
    situation: Situation[Any], says: Message, way: str, ends: list[float]
) -> Instruction:
    report, now = situation.report, as_number(situation.state.get(TILT.name))
    tilt = min(ends, key=lambda end: abs(end - (now or 0)))
    has_its_own_call = report.supports(_OPEN if way == "open" else _CLOSE)
    expect = _arrival(situation, tilt)
    others = tuple(end for end in ends if end != tilt)
    return Instruction(
        says,
        Call(f"{way}_cover_tilt") if has_its_own_call else _call_for(tilt),
        replace(expect, nearest={TILT.name: (*expect.nearest.get(TILT.name, ()), *others)}),
    )


def _call_for(tilt: float) -> Call:
    return Call("set_cover_tilt_position", {"tilt_position": round(tilt)})


def open_slats(situation: Situation[Any], _arguments: Arguments) -> Instruction:
    says = say("Opening the slats of {device}.", device=situation.name)
    return _all_the_way(situation, says, "open", [open_at(situation.report)])


def close_slats(situation: Situation[Any], _arguments: Arguments) -> Instruction:
    says = say("Closing the slats of {device}.", device=situation.name)
    return _all_the_way(situation, says, "close", closed_at(situation.report))


def stop_slats(situation: Situation[Any], _arguments: Arguments) -> Instruction:
    cuts_short = Expectation({}, interrupts=(TILT.name,))
    return Instruction(stopping(situation.name), Call("stop_cover_tilt"), cuts_short)


def _set_tilt(situation: Situation[Any], tilt: int) -> Instruction:
    return Instruction(
        say("Tilting {device} to {value}.", device=situation.name, value=TILT.show(tilt)),
        _call_for(tilt),
        _arrival(situation, tilt),
    )


def _slats(
    way: str, opposite: str, feature: int, phrase: str, label: Message, **rest: Any
) -> Action:
    return Action(
        name=f"{way}_slats",
        decide=open_slats if way == "open" else close_slats,
        offered=lambda report: report.supports(feature | _SET),
        # Where it only tilts, its plain Open and Close do this.
        controls=(Button(label, shown=lambda report: not only_tilts(report)),),
        phrases=(phrase,),
        example=f"{way} the slats of {{}}",
        ends_with=f"{opposite}_slats",
        minor=True,
        **rest,
    )


_OPENING = f"(open [up] {_SLATS}|tilt (<device>|{_SLATS}) open)"
_CLOSING = f"((close|shut) {_SLATS}|tilt (<device>|{_SLATS}) (closed|shut))"
OPEN_SLATS = _slats(
    "open",
    "close",
    _OPEN,
    _OPENING,
    say_in("button", "Open slats"),
    ability=say_in("ability", "open its slats"),
    in_words=lambda device, _: say_in("request", "open the slats of {device}", device=device),
)
CLOSE_SLATS = _slats(
    "close",
    "open",
    _CLOSE,
    _CLOSING,
    say_in("button", "Close slats"),
    ability=say_in("ability", "close its slats"),
    in_words=lambda device, _: say_in("request", "close the slats of {device}", device=device),
)
SET_TILT = percentage(
    TILT,
    _set_tilt,
    ability=say_in("ability", "set how far its slats are tilted"),
    offered=lambda report: report.supports(_SET),
    step=25,
    usual_phrases=False,
    phrases=(
        f"(tilt|angle) (<device>|{_SLATS}) [to|at] {level('tilt')}",
        f"[{SET}|open|close] ({_SLATS}|[the|its] tilt [(of|on) <device>]) (to|at) {level('tilt')}",
        f"({_OPENING}|{_CLOSING}) (halfway|half way) <tilt=50>",
        f"{_OPENING} {SLIGHTLY} <change=up>",
        f"{_CLOSING} {SLIGHTLY} <change=down>",
    ),
    example="tilt {} to 50%",
    minor=True,
)
