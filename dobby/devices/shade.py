"""A blind, a curtain, a shutter, an awning or a window that a motor opens."""

import re
from collections.abc import Callable, Collection
from dataclasses import replace
from typing import Any

from dobby.devices import garage_door, tilt, travel
from dobby.devices.actions import adjusted
from dobby.devices.declaration import Action, DeviceType, Situation, Step, Utterance
from dobby.devices.fields import Meaning, by_english
from dobby.devices.levels import percent
from dobby.devices.tilt import CLOSE_SLATS, OPEN_SLATS, SET_TILT, TILT, only_tilts
from dobby.devices.travel import (
    FURTHER,
    LESS_FAR,
    MOVING,
    OPENNESS,
    POSITION,
    is_a_group,
    travelling,
)
from dobby.values.decisions import Instruction, Refusal
from dobby.values.reports import Report, State, Value
from dobby.values.units import Scale
from dobby.wording import Message, say, say_in

_PULL = "(pull|roll|put|bring|get|wind)"
_LETS_AIR_IN = ("window", "damper")
_WAYS_IN = {"garage": say("a garage"), "gate": say("a gate"), "door": say("a door")}
_REVERSED = {"up": "down", "down": "up"}
_AS_GOOD_AS_CLOSED = 2  # Points.
_AWNING_MEANING = Meaning(
    {
        **dict.fromkeys(("open", "down", "out", "extended", "rolled out"), ("open", *MOVING)),
        **dict.fromkeys(("closed", "shut", "up", "in", "retracted", "rolled up"), ("closed",)),
    }
)
_AWNING_WORDS = by_english(
    say_in("state of an awning", "out"),
    say_in("state of an awning", "extended"),
    say_in("state of an awning", "rolled out"),
    say_in("state of an awning", "in"),
    say_in("state of an awning", "retracted"),
    say_in("state of an awning", "rolled up"),
)


def _is_an_awning(report: Report) -> bool:
    """By its class, or by its name if it has none."""
    return "awning" in (report.device_class or report.word("friendly_name") or "").casefold()


def _by_class(report: Report) -> Meaning | None:
    return _AWNING_MEANING if _is_an_awning(report) else None


def read(report: Report, scale: Scale) -> dict[str, Value | None]:
    state, slats = travel.read(report, scale), report.number("current_tilt_position")
    if only_tilts(report):  # Its position, if it gives one, never changes.
        state[POSITION.name] = None
        if slats is not None and report.state not in MOVING:
            is_shut = min(abs(slats - it) for it in tilt.closed_at(report)) <= _AS_GOOD_AS_CLOSED
            state[OPENNESS.name] = "closed" if is_shut else "open"
    elif report.state == "open" and report.device_class not in _LETS_AIR_IN:
        position = report.number("current_position")
        if position and position <= _AS_GOOD_AS_CLOSED:
            state[OPENNESS.name] = "closed"
    return {**state, TILT.name: slats if state.get(OPENNESS.name) else None}


def forbids(report: Report) -> Message | None:
    """Why it may be a way in. Asked at every decision, since a class can be changed at any time."""
    if report.device_class in _WAYS_IN:
        return say(
            "Home Assistant says that it is {way_in}, and a shade can be opened."
            " Give it the type garage_door or gate",
            way_in=_WAYS_IN[report.device_class],
        )
    name = (report.word("friendly_name") or "").casefold()
    if report.device_class is None and any(re.search(it.named, name) for it in garage_door.TYPES):
        return say(
            "by its name it may be a garage or a gate, and a shade can be opened. If it is not,"
            " set “Show as” for it in Home Assistant"
        )
    if is_a_group(report):
        return say(
            "it is a group in Home Assistant, which could hold a door. Use a group of Dobby's own"
        )
    return None


def restore(state: State, fields: Collection[str]) -> list[Step]:
    steps: list[Step] = []
    is_only_slats = TILT.name in fields and TILT.name in state and POSITION.name not in state
    if OPENNESS.name in fields and not is_only_slats:
        match state.get(OPENNESS.name), state.get(POSITION.name):
            case "closed", _:
                steps = [("close", {})]
            case "open", None | 100:
                steps = [("open", {})]
            case "open", position:
                steps = [("set_position", {"position": position})]
    if TILT.name in fields and TILT.name in state:
        steps.append((SET_TILT.name, {TILT.name: state[TILT.name]}))
    return steps


def _goes_the_other_way(said: Utterance, along: str | None) -> bool:
    """Phrases are written so that up opens and out opens. `along` is which of those was said.

    An awning opens downward, and so does a window that winds. A blind that is out is closed.
    """
    is_a_window = said.report.device_class == "window"
    if along == "height":
        return _is_an_awning(said.report) or (is_a_window and said.has("roll", "wind"))
    return along == "reach" and not (_is_an_awning(said.report) or is_a_window)


def _reinterpret_as(action: str, opposite: str) -> Callable[[Utterance, dict[str, Any]], Step]:
    return lambda said, given: (
        opposite if _goes_the_other_way(said, given.get("along")) else action,
        {},
    )


def _reinterpret_position(said: Utterance, given: dict[str, Any]) -> Step:
    along, change = given.get("along"), given.get("change")
    is_reversed = _goes_the_other_way(said, along)
    arguments: dict[str, Any]
    if change is None:
        position = float(given[POSITION.name])
        name = TILT.name if only_tilts(said.report) else POSITION.name
        arguments = {name: 100 - position if is_reversed else position}
    elif is_reversed:
        arguments = {"change": _REVERSED[change] if isinstance(change, str) else -change}
    else:
        arguments = {"change": change}
    return SET_TILT.name if only_tilts(said.report) else "set_position", arguments


def _in_an_awnings_words(situation: Situation[Any], instruction: Instruction) -> Instruction:
    if not (_is_an_awning(situation.report) and instruction.call):
        return instruction
    if instruction.call.service == "open_cover":
        return replace(instruction, says=say("Extending {device}.", device=situation.name))
    return replace(instruction, says=say("Retracting {device}.", device=situation.name))


def _or_its_slats(
    action: Action,
    decide: Callable[[Situation[Any], Any], Instruction | Refusal],
    can: Callable[[Report], bool],
) -> Action:
    """The same action, done with the slats on a blind that only tilts."""
    return replace(
        action,
        decide=lambda situation, asked: (decide if only_tilts(situation.report) else action.decide)(
            situation, asked
        ),
        offered=lambda report: (can if only_tilts(report) else action.offered)(report),
    )


_OUT = f"((extend|unroll|{_PULL} out) <name>|[{_PULL}] <name> [all the way] out) <along=reach>"
_IN = (
    f"((retract|({_PULL}|take) in) <name>|[{_PULL}|take] <name> ([back|all the way] in|away))"
    " <along=reach>"
)
_OPEN, _CLOSE, _SET_POSITION, _STOP = travelling(
    "cover",
    {
        "open": (
            f"(raise|lift|{_PULL} up|(pull|draw) back) <name> <along=height>",
            f"([{_PULL}|lift] <name> [all the way] up|(pull|draw) <name> back) <along=height>",
            "(pull|draw) <name> open",
            _OUT,
        ),
        "close": (
            f"(lower|drop|{_PULL} down) <name> <along=height>",
            f"[{_PULL}] <name> [all the way] down <along=height>",
            "draw <name>|(pull|draw) <name> (closed|shut)",
            _IN,
        ),
        "position": (
            f"(raise <name>|[put|pull|bring|move] <name> up) {FURTHER} <along=height>",
            f"(lower <name>|[put|pull|bring|move] <name> down) {LESS_FAR} <along=height>",
            f"{_OUT} ([to] {percent('position')} [of the way]|{FURTHER})",
            f"{_IN} ((halfway|half way) <position=50>|{LESS_FAR})",
        ),
        "stop": ("stop [moving] <name> [moving|where it is]",),
    },
)
ACTIONS = (
    _or_its_slats(
        replace(
            adjusted(_OPEN, _in_an_awnings_words), reinterpret=_reinterpret_as("open", "close")
        ),
        tilt.open_slats,
        OPEN_SLATS.offered,
    ),
    _or_its_slats(
        replace(
            adjusted(_CLOSE, _in_an_awnings_words), reinterpret=_reinterpret_as("close", "open")
        ),
        tilt.close_slats,
        CLOSE_SLATS.offered,
    ),
    replace(_SET_POSITION, reinterpret=_reinterpret_position),
    _or_its_slats(_STOP, tilt.stop_slats, tilt.can_stop),
    OPEN_SLATS,
    CLOSE_SLATS,
    SET_TILT,
)

TYPES = [
    DeviceType(
        name="shade",
        label=say_in("type of device", "shade"),
        plural=say_in("type of device", "shades"),
        icon="M3 4h18M5 4v12h14V4M5 8h14M5 12h14M12 16v5",
        also=("blind", "curtain", "shutter", "awning", "cover"),
        domains=("cover",),
        classes=("shade", "blind", "curtain", "shutter", "awning", "window", "damper"),
        takes_the_rest=True,
        nouns=("shade", "blind", "curtain", "drape", "shutter", "cover"),
        relieves=("dark", "gloomy", "bright", "blinding", "sunny"),
        fields=(
            replace(
                OPENNESS,
                words={**OPENNESS.words, **_AWNING_WORDS},
                by_entity=_by_class,
                entity_claims=frozenset(_AWNING_MEANING.claims),
            ),
            POSITION,
            TILT,
        ),
        read=read,
        forbids=forbids,
        actions=ACTIONS,
        restore=restore,
        confirm_within=60,
        in_everything=True,
        in_scenes=True,
    )
]
