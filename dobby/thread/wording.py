"""How the thread words what a device reads and how a command ended."""

from collections import Counter
from collections.abc import Iterable, Mapping
from uuid import uuid5

from dobby.devices.declaration import Action
from dobby.house.model import House
from dobby.house.sections import Device
from dobby.readings.reading import Reading
from dobby.record.entries import Ending, Line, LineKind
from dobby.values.locale import Locale
from dobby.values.reports import Value
from dobby.values.requests import Channel, Outcome
from dobby.values.text import capital, listing
from dobby.wording import say, the

NOTHING_CHANGED = say("Nothing was changed.")
MARKS = {
    Outcome.REFUSED: "Not sent",
    Outcome.CONFIRMED: "Confirmed",
    Outcome.HELD: "HELD",
    Outcome.NOT_KNOWN: "NOT KNOWN",
    Outcome.SUPERSEDED: "Replaced",
    Outcome.UNVERIFIABLE: "Sent",
}
CHANNELS: Mapping[str, str] = {
    Channel.CARD: "Card",
    Channel.PHRASES: "Thread",
    Channel.MODEL: "AI",
    Channel.PROPOSAL: "Proposal",
    Channel.SCHEDULE: "Schedule",
    Channel.API: "API",
    Channel.MCP: "MCP",
}


def described(device: Device, state: Mapping[str, Value | None], *fields: str) -> str:
    """Completes "It is ...", for the given fields."""
    given = {name: value for name in fields if (value := state.get(name)) is not None}
    return ", ".join(device.kind.describe(given, whole=True))


def reads(device: Device, reading: Reading, locale: Locale, *fields: str | None) -> str:
    """A sentence that says what a device reads, and no more than is known.

    With no field named, it gives all that is worth saying.
    """
    name, kind, field = capital(device.called), device.kind, fields[0] if fields else None
    if reading.unknown and device.often_offline:
        return f"{name} is offline, as it often is."
    if reading.unknown:
        return f"{name} is NOT KNOWN: {reading.unknown.why()}."
    asked = {key: it for key, it in reading.state.items() if key.partition(":")[0] in fields}
    said = ", ".join(
        kind.describe(asked or reading.state, reading.units, locale, whole=bool(asked))
    )
    if field and not asked:
        return f"{name} reports no {field.replace('_', ' ')}. It {kind.verb} {said}."
    if reading.assumed:
        return f"{name} is ASSUMED to be {said}; it cannot report."
    if not reading.doubted.isdisjoint(asked or reading.doubted):
        last = "being" if kind.verb == "is" else "having"
        return f"{name} last reported {last} {said}, but has not answered a request since."
    return f"{name} {device.verb} {said}."


def told_apart(house: House, keys: Iterable[str]) -> list[str]:
    """Their names, with the room where two would otherwise sound the same."""
    devices = [house.devices[key] for key in keys]
    names = Counter(device.name.casefold() for device in devices)
    return [
        f"{device.called} in {the(device.room)}"
        if device.room and names[device.name.casefold()] > 1
        else device.called
        for device in devices
    ]


def abilities(actions: Iterable[Action]) -> str:
    can = [action.does.lower().partition(",")[0] for action in actions]
    return f"I can only {listing(can, 'or') or 'read it'}."


def outcome_line(ending: Ending, device: str, person: str) -> Line:
    return Line(
        key=uuid5(ending.command, ending.outcome),
        at=ending.at,
        kind=LineKind.OUTCOME,
        author=person,
        text=f"{MARKS[ending.outcome]}: {ending.reason}",
        devices=(device,),
        commands=(ending.command,),
        detail={"outcome": ending.outcome},
    )
