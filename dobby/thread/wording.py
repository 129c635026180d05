"""How the thread words what a device reads and how a command ended."""

from collections.abc import Iterable
from uuid import uuid5

from dobby.devices.declaration import Action
from dobby.house.model import Device
from dobby.readings.reading import Reading
from dobby.record.entries import Ending, Kind, Line
from dobby.values.reports import State
from dobby.values.requests import Outcome
from dobby.values.text import capital, listing

MARKS = {
    Outcome.REFUSED: "Not sent",
    Outcome.CONFIRMED: "Confirmed",
    Outcome.HELD: "HELD",
    Outcome.NOT_KNOWN: "NOT KNOWN",
    Outcome.SUPERSEDED: "Replaced",
    Outcome.UNVERIFIABLE: "Sent",
}


def described(device: Device, state: State, *fields: str) -> str:
    """Completes "It is ...", for the given fields."""
    return ", ".join(device.kind.describe({f: state[f] for f in fields if f in state}))


def reads(device: Device, reading: Reading, field: str | None = None) -> str:
    """A sentence that says what a device reads, and no more than is known."""
    name = capital(device.called)
    if reading.unknown:
        return f"{name} is NOT KNOWN: {reading.unknown.why()}."
    if field and field not in reading.state:
        rest = listing(device.kind.describe(reading.state, reading.scale))
        return f"{name} reports no {field.replace('_', ' ')}. It is {rest}."
    state = {field: reading.state[field]} if field else reading.state
    said = ", ".join(device.kind.describe(state, reading.scale))
    if reading.assumed:
        return f"{name} is ASSUMED to be {said}; it cannot report."
    return f"{name} is {said}."


def abilities(actions: Iterable[Action]) -> str:
    can = listing((action.does.lower().partition(",")[0] for action in actions), "or")
    return f"I can only {can or 'read it'}."


def outcome_line(ending: Ending, device: str, person: str) -> Line:
    return Line(
        key=uuid5(ending.command, ending.outcome),
        at=ending.at,
        kind=Kind.OUTCOME,
        author=person,
        text=f"{MARKS[ending.outcome]}: {ending.reason}",
        devices=(device,),
        commands=(ending.command,),
        detail={"outcome": ending.outcome},
    )
