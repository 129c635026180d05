"""How the thread words what a device reads and how a command ended."""

from collections import Counter
from collections.abc import Iterable, Mapping
from uuid import uuid5

from dobby.devices.declaration import Action
from dobby.house.device import Device
from dobby.house.model import House
from dobby.readings.reading import Reading, field_label
from dobby.record.entries import Ending, Line, LineKind
from dobby.values.locale import Locale
from dobby.values.reports import Value
from dobby.values.requests import Channel, Outcome
from dobby.wording import (
    Message,
    capitalised,
    comma_list,
    full_stop,
    one_of,
    say,
    say_in,
    sentences,
    the,
)

_UTC = Locale()  # Good enough for the fields that a command sets, since none is a time.

NOTHING_CHANGED = say("Nothing was changed.")
MARKS = {
    Outcome.REFUSED: say_in("how a command ended", "Not sent"),
    Outcome.CONFIRMED: say_in("how a command ended", "Confirmed"),
    Outcome.HELD: say_in("how a command ended: the device refused or failed", "HELD"),
    Outcome.NOT_KNOWN: say_in("how a command ended", "NOT KNOWN"),
    Outcome.SUPERSEDED: say_in("how a command ended", "Replaced"),
    Outcome.UNVERIFIABLE: say_in("how a command ended", "Sent"),
}
CHANNELS: Mapping[str, Message] = {
    Channel.CARD: say_in("where a command came from", "Card"),
    Channel.PHRASES: say_in("where a command came from", "Thread"),
    Channel.MODEL: say_in("where a command came from", "AI"),
    Channel.PROPOSAL: say_in("where a command came from", "Proposal"),
    Channel.SCHEDULE: say_in("where a command came from", "Schedule"),
    Channel.API: say_in("where a command came from", "API"),
    Channel.MCP: say_in("where a command came from", "MCP"),
}


def described(
    device: Device, state: Mapping[str, Value | None], *fields: str, locale: Locale = _UTC
) -> Message:
    """The given fields as a phrase, such as "on, at 40%". Empty if none is reported."""
    given = {name: value for name in fields if (value := state.get(name)) is not None}
    return comma_list(device.kind.describe(given, locale=locale, whole=True))


def state_clause(device: Device, state: Message) -> Message:
    """Such as "the lamp is on", with no capital and no full stop."""
    match device.verb:
        case "is":
            return say("{device} is {state}", device=device.called, state=state)
        case "are":
            return say("{device} are {state}", device=device.called, state=state)
        case "has":
            return say("{device} has {state}", device=device.called, state=state)
    return say("{device} have {state}", device=device.called, state=state)


def reads(
    device: Device, reading: Reading, locale: Locale, *fields: str | None, with_parts: bool = False
) -> Message:
    """A sentence that says what a device reads, and no more than is known.

    With no field named, it gives all that is worth saying. That takes in a room sensor's parts,
    and `with_parts`, any device's.
    """
    name, kind, field = device.called, device.kind, fields[0] if fields else None
    if reading.unknown and device.often_offline:
        return say("{device} is offline, as it often is.", device=name)
    if reading.unknown:
        return say("{device} is NOT KNOWN: {why}.", device=name, why=reading.unknown.why())
    asked = {key: it for key, it in reading.state.items() if key.partition(":")[0] in fields}
    with_parts = with_parts or (kind.senses_room and not (kind.actions or field))
    state = comma_list(
        kind.describe(
            asked or reading.state, reading.units, locale, whole=bool(asked), with_parts=with_parts
        )
    )
    holds_items = kind.verb == "has"
    if field in reading.secondary and not asked:
        label = field_label(device, field)
        return say(
            "The {field} of {device} is NOT KNOWN.", device=device.called_for_a_part, field=label
        )
    if field in reading.secondary and not device.is_plural:
        clause = say("{device} is {state}", device=device.called_for_a_part, state=state)
        return capitalised(full_stop(clause))
    if piece := _lone_piece(device, reading, asked or reading.state):
        lacking = None
        if field and not asked:
            lacking = say(
                "{device} reports no {field}.", device=name, field=field_label(device, field)
            )
        return sentences(lacking, piece)
    if field and not asked:
        return sentences(
            say("{device} reports no {field}.", device=name, field=field_label(device, field)),
            say("It has {state}.", state=state)
            if holds_items
            else say("It is {state}.", state=state),
        )
    if reading.is_guessed(field):
        return say("{device} is ASSUMED to be {state}; it cannot report.", device=name, state=state)
    if reading.doubted.isdisjoint(asked or reading.doubted):
        return capitalised(full_stop(state_clause(device, state)))
    if holds_items:
        return say(
            "{device} last reported having {state}, but has not answered a request since.",
            device=name,
            state=state,
        )
    return say(
        "{device} last reported being {state}, but has not answered a request since.",
        device=name,
        state=state,
    )


def _lone_piece(device: Device, reading: Reading, state: Mapping[str, Value]) -> Message | None:
    """Such as "The door of the oven is open.", if that is all there is to say, and it is sure."""
    field = device.kind.field(next(iter(state))) if len(state) == 1 else None
    if not (field and field.is_a_piece) or reading.doubted or reading.is_guessed(field.name):
        return None
    return say(
        "The {field} of {device} is {state}.",
        field=field.label,
        device=device.called,
        state=field.show(state[field.name]),
    )


def told_apart(house: House, keys: Iterable[str]) -> list[Message]:
    """The devices' names, with the room where two would otherwise sound the same."""
    devices = [house.devices[key] for key in keys]
    names = Counter(device.name.casefold() for device in devices)
    return [
        say("{device} in {room}", device=device.called, room=the(device.room))
        if device.room and names[device.name.casefold()] > 1
        else device.called
        for device in devices
    ]


def abilities(actions: Iterable[Action]) -> Message:
    """A sentence that lists all that Dobby can do with a device."""
    if can := one_of(action.ability for action in actions):
        return say("I can only {actions}.", actions=can)
    return say("I can only read it.")


def marked(outcome: Outcome, reason: Message) -> Message:
    """Such as "Confirmed: the lamp is on."."""
    return say("{mark}: {reason}", mark=MARKS[outcome], reason=reason)


def outcome_line(ending: Ending, device: str, person: str) -> Line:
    return Line(
        key=uuid5(ending.command, ending.outcome),
        at=ending.at,
        kind=LineKind.OUTCOME,
        author=person,
        text=marked(ending.outcome, ending.reason),
        devices=(device,),
        commands=(ending.command,),
        detail={"outcome": ending.outcome},
    )
