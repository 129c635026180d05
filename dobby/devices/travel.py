"""Opening, closing and stopping, for shades and valves. Never for a way into the house."""

from collections.abc import Callable, Mapping
from typing import Any

from dobby.devices.actions import press
from dobby.devices.declaration import Action, Arguments, Button, Situation, having
from dobby.devices.fields import Field
from dobby.devices.levels import percent, percentage
from dobby.values.plans import Call, Expectation, Plan
from dobby.values.reports import Report, Value
from dobby.values.units import Scale

_MOVING = ("opening", "closing")
OPENNESS = Field(
    "openness",
    claims={
        **dict.fromkeys(("open", "up"), ("open", *_MOVING)),
        **dict.fromkeys(("closed", "shut", "down"), ("closed",)),
    },
)
POSITION = Field(
    "position",
    says="at {}",
    unit="%",
    asks=("how (open|far open) (is|are) <device>", "what is the position of <device>"),
)
_OPEN, _CLOSE, _SET_POSITION, _STOP = 1, 2, 4, 8


def read(report: Report, _scale: Scale) -> dict[str, Value | None]:
    if report.state not in ("open", "closed", *_MOVING):
        return {}
    return {OPENNESS.name: report.state, POSITION.name: report.number("current_position")}


def _arrival(situation: Situation[Any], position: int) -> Expectation:
    values: dict[str, Value] = {OPENNESS.name: "open" if position else "closed"}
    if POSITION.name in situation.state:  # Or a half-open shade would count as opened.
        values[POSITION.name] = position
    return Expectation(values, tolerance=2, on_the_way={OPENNESS.name: _MOVING})


def _all_the_way(
    service: str, says: str, position: int
) -> Callable[[Situation[Any], Arguments], Plan]:
    return lambda situation, _: Plan(
        f"{says} {situation.name}.", Call(service), _arrival(situation, position)
    )


def travelling(domain: str, phrases: Mapping[str, tuple[str, ...]]) -> tuple[Action, ...]:
    def set_position(situation: Situation[Any], position: int) -> Plan:
        call = Call(f"set_{domain}_position", {"position": position})
        return Plan(
            f"Setting {situation.name} to {position}% open.", call, _arrival(situation, position)
        )

    fully = "[fully|completely|all the way]"
    return (
        Action(
            name="open",
            does="Open it",
            decide=_all_the_way(f"open_{domain}", "Opening", 100),
            offered=having(_OPEN),
            controls=(Button("Open"),),
            phrases=(f"{fully} open [up] <thing> {fully}", *phrases["open"]),
            example="open {}",
        ),
        Action(
            name="close",
            does="Close it",
            decide=_all_the_way(f"close_{domain}", "Closing", 0),
            offered=having(_CLOSE),
            controls=(Button("Close"),),
            phrases=(f"{fully} (close|shut) <thing> {fully}", *phrases["close"]),
            example="close {}",
        ),
        percentage(
            POSITION,
            set_position,
            does="Set how far open it is",
            offered=having(_SET_POSITION),
            step=25,
            phrases=(
                f"(open|raise|lower|close) <thing> to {percent('position')}",
                f"open <thing> {percent('position')}",
                f"[set] <thing> to {percent('position')} open",
                "(close|lower|raise) <thing> (halfway|half way) <position=50>",
            ),
            example="open {} halfway",
        ),
        press(
            "stop",
            "Stop",
            "Stopping {}.",
            Call(f"stop_{domain}"),
            Expectation({}, interrupts=(OPENNESS.name,)),
            does="Stop it where it is",
            offered=having(_STOP),
            phrases=phrases["stop"],
            example="stop {} where it is",
            minor=True,
        ),
    )
