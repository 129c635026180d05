"""Opening, closing and stopping, for shades and valves. Never for a way into the house."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from dobby.devices.actions import press, stopping
from dobby.devices.declaration import Action, Arguments, Button, Sentence, Situation, having
from dobby.devices.fields import Field, at_level, by_english
from dobby.devices.levels import ROUGHLY, percent, percentage
from dobby.devices.rounding import expect_near
from dobby.values.decisions import Call, Expectation, Instruction
from dobby.values.reports import Report, Value
from dobby.values.units import Scale
from dobby.wording import say, say_in

MOVING = ("opening", "closing")
OPENNESS = Field(
    "openness",
    say_in("reading", "openness"),
    words=by_english(
        say_in("state", "open"),
        say_in("state", "opening"),
        say_in("state", "closed"),
        say_in("state", "closing"),
        say_in("state", "shut"),
        say_in("state of a blind or a door", "up"),
        say_in("state of a blind or a door", "down"),
    ),
    claims={
        **dict.fromkeys(("open", "up"), ("open", *MOVING)),
        **dict.fromkeys(("closed", "shut", "down"), ("closed",)),
    },
)
POSITION = Field(
    "position",
    say_in("reading", "position"),
    says=at_level,
    unit="%",
    asks=("how (open|far open|far out) (is|are) <device>", "what is the position of <device>"),
)
_OPEN, _CLOSE, _SET_POSITION, _STOP = 1, 2, 4, 8
_RESTS_WITHIN = 5  # Points. A motor coasts, and its end stops are seldom set exactly.
SLIGHTLY = "((a (bit|little|little bit|touch|tad|crack)|slightly) [more|further]|more)"
FURTHER = f"({SLIGHTLY} <change=up>|by <change> [%|percent])"
LESS_FAR = f"({SLIGHTLY} <change=down>|by <-change> [%|percent])"


def read(report: Report, _scale: Scale) -> dict[str, Value | None]:
    if report.state not in ("open", "closed", *MOVING):
        return {}
    return {OPENNESS.name: report.state, POSITION.name: report.number("current_position")}


def is_a_group(report: Report) -> bool:
    """Home Assistant's own groups list their members under one name, and MQTT's under another."""
    return bool(report.words("entity_id") or report.words("group_entities"))


def _arrival(situation: Situation[Any], position: int) -> Expectation:
    openness = {OPENNESS.name: "open" if position else "closed"}
    if POSITION.name not in situation.state:
        # One that can stand part of the way open reads the same wherever it stands.
        is_open = situation.state.get(OPENNESS.name) == "open"
        is_unseen = position > 0 and is_open and situation.report.supports(_SET_POSITION)
        expect = Expectation(openness, verifiable=not is_unseen)
    else:  # Or a half-open shade would count as opened.
        expect = expect_near(
            situation,
            POSITION,
            position,
            rounding=_RESTS_WITHIN,
            same_within={0: _RESTS_WITHIN, 100: 2}.get(position, 1),
            beside=openness,
        )
    # Some makers call the last few points closed.
    as_good = {OPENNESS.name: ("closed",)} if 0 < position <= _RESTS_WITHIN else {}
    return replace(
        expect,
        as_good=as_good,
        on_the_way={OPENNESS.name: MOVING},
        # A group reads closed even if a member that it cannot see is open.
        verifiable=expect.verifiable and not is_a_group(situation.report),
    )


def _all_the_way(
    service: str, says: Sentence, position: int
) -> Callable[[Situation[Any], Arguments], Instruction]:
    return lambda situation, _: Instruction(
        says(situation.name), Call(service), _arrival(situation, position)
    )


def travelling(
    domain: str, phrases: Mapping[str, tuple[str, ...]], *, reopens: bool = True
) -> tuple[Action, ...]:
    """The actions that open, close, position and stop it, with these further phrases."""

    def set_position(situation: Situation[Any], position: int) -> Instruction:
        call = Call(f"set_{domain}_position", {"position": position})
        return Instruction(
            say(
                "Setting {device} to {value} open.",
                device=situation.name,
                value=POSITION.show(position),
            ),
            call,
            _arrival(situation, position),
        )

    fully = "[fully|completely|all the way|wide|right]"
    return (
        Action(
            name="open",
            ability=say_in("ability", "open it"),
            decide=_all_the_way(
                f"open_{domain}", lambda device: say("Opening {device}.", device=device), 100
            ),
            offered=having(_OPEN),
            controls=(Button(say_in("button", "Open")),),
            phrases=(
                f"{fully} open [up] <thing> {fully} [up]",
                f"(get <name>|make sure [that] <name> (is|are)) {fully} (open|opened)",
                *(f"({phrase}) {fully}" for phrase in phrases["open"]),
            ),
            example="open {}",
            in_words=lambda device, _: say_in("request", "open {device}", device=device),
            ends_with="close",
        ),
        Action(
            name="close",
            ability=say_in("ability", "close it"),
            decide=_all_the_way(
                f"close_{domain}", lambda device: say("Closing {device}.", device=device), 0
            ),
            offered=having(_CLOSE),
            controls=(Button(say_in("button", "Close")),),
            phrases=(
                f"{fully} (close|shut) [up] <thing> {fully}",
                f"(get <name>|make sure [that] <name> (is|are)) {fully} (closed|shut)",
                *(f"({phrase}) {fully}" for phrase in phrases["close"]),
            ),
            example="close {}",
            in_words=lambda device, _: say_in("request", "close {device}", device=device),
            ends_with="open" if reopens else "",
        ),
        percentage(
            POSITION,
            set_position,
            ability=say_in("ability", "set how far open it is"),
            offered=having(_SET_POSITION),
            step=25,
            travels=True,
            phrases=(
                f"(open|close) <thing> [up] to {percent('position')}",
                f"open <thing> [up] {percent('position')} [of the way]",
                f"[set|put|get|make] <thing> [to|at] {percent('position')} open",
                f"((close|shut|lower|raise) <thing> {ROUGHLY} (halfway|half way)"
                "|half (open|close) <thing>"
                f"|[put|pull|bring] <name> {ROUGHLY} (halfway|half way) (up|down)) <position=50>",
                f"open <name> {FURTHER}|close <name> {LESS_FAR}",
                *phrases["position"],
            ),
            example="open {} halfway",
        ),
        press(
            "stop",
            say_in("button", "Stop"),
            stopping,
            Call(f"stop_{domain}"),
            Expectation({}, interrupts=(OPENNESS.name,)),
            ability=say_in("ability", "stop it where it is"),
            offered=having(_STOP),
            phrases=phrases["stop"],
            example="stop {} where it is",
            in_words=lambda device, _: say_in(
                "request", "stop {device} where it is", device=device
            ),
            minor=True,
        ),
    )
