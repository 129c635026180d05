"""A device's card, made from its type's declaration and its reading. No type is named here."""

from dataclasses import dataclass
from typing import Any

from dobby.devices.declaration import Action, Button, Dial, Situation, Span
from dobby.house.model import Device
from dobby.readings.latest import Readings
from dobby.readings.reading import Asked
from dobby.values.reports import as_number
from dobby.values.text import capital


@dataclass(frozen=True)
class Control:
    action: str
    label: str
    dial: Dial | None = None
    span: Span | None = None
    value: float | None = None


@dataclass(frozen=True, kw_only=True)
class Card:
    key: str
    device: Device
    headline: str | None  # None while nothing is known.
    detail: str
    assumed: bool
    reachable: bool
    asked: tuple[Asked, ...]
    controls: list[Control]


def card(key: str, readings: Readings) -> Card:
    device, reading = readings.house.devices[key], readings[key]
    headline, detail = None, reading.unknown.why(device.entity) if reading.unknown else ""
    if first := next((field for field in device.kind.fields if field.name in reading.state), None):
        headline = capital(first.show(reading.state[first.name]))
        detail = ", ".join(device.kind.describe(reading.state)[1:])
    situation = reading.situation(device)
    controls = (_control(action, situation) for action in reading.offered(device))
    return Card(
        key=key,
        device=device,
        headline=headline,
        detail=capital(detail),
        assumed=reading.assumed and reading.reachable,
        reachable=reading.reachable,
        asked=reading.asked,
        controls=[control for control in controls if control],
    )


def _control(action: Action, situation: Situation[Any] | None) -> Control | None:
    control = action.control
    if isinstance(control, Button):
        return Control(action.name, control.label)
    if situation is None or (span := control.span(situation)) is None:
        return None
    value = as_number(situation.state.get(control.follows.name))
    return Control(action.name, control.label, control, span, value)


def board(readings: Readings) -> dict[str, list[Card]]:
    """Cards by room, in the house file's order."""
    rooms: dict[str, list[Card]] = {}
    spelled: dict[str, str] = {}
    for key, device in readings.house.devices.items():
        room = capital(device.room or "elsewhere")
        rooms.setdefault(spelled.setdefault(room.casefold(), room), []).append(card(key, readings))
    return rooms
