"""A device's card, made from its type's declaration and its reading. No type is named here."""

import hashlib
from dataclasses import dataclass

from dobby.devices import declaration
from dobby.devices.declaration import Action, Choice, Dial, Span
from dobby.house.sections import Device
from dobby.readings.latest import View
from dobby.readings.reading import Asked, Countdown, Reading
from dobby.values.reports import Unknown, as_number
from dobby.values.text import capital


@dataclass(frozen=True)
class Control:
    action: str
    declared: declaration.Control
    minor: bool
    span: Span | None = None
    value: float | None = None
    options: tuple[str, ...] = ()

    @property
    def shape(self) -> str:
        return type(self.declared).__name__.lower()


@dataclass(frozen=True, kw_only=True)
class Card:
    key: str
    device: Device
    headline: str | None  # None while nothing is known.
    detail: str
    resting: bool  # Offline, and that is usual for it.
    assumed: bool
    reachable: bool
    asked: tuple[Asked, ...]
    controls: list[Control]
    countdown: Countdown | None
    ends: str


def card(key: str, view: View) -> Card:
    device, reading = view.house.devices[key], view[key]
    kind, headline = device.kind, None
    details = [reading.unknown.why(device.entity)] if reading.unknown else []
    if first := next((field for field in kind.fields if field.name in reading.state), None):
        headline = capital(
            first.show(reading.state[first.name], reading.units.get(first.name), view.locale)
        )
        rest = {name: value for name, value in reading.state.items() if name != first.name}
        details = kind.describe(rest, reading.units, view.locale)
    resting = device.often_offline and reading.unknown is Unknown.UNAVAILABLE
    if reading.report and (why := kind.forbids(reading.report)):
        details = [f"Dobby will not move it: {why}"]
    return Card(
        key=key,
        device=device,
        headline="Offline" if resting else headline,
        detail="As it often is" if resting else capital(", ".join(details)),
        resting=resting,
        assumed=reading.assumed and reading.reachable,
        reachable=reading.reachable,
        asked=reading.asked,
        countdown=(countdown := view.countdown(key)),
        ends=view.locale.time(countdown.at) if countdown else "",
        controls=[it for action in _theirs(key, view) for it in _controls(action, device, reading)],
    )


def _theirs(key: str, view: View) -> list[Action]:
    """The checkpoint decides. This only spares a person controls that it would always refuse."""
    device, person = view.house.devices[key], view.house.people[view.person]
    if device.kind.for_adults and not person.grown:
        return []
    return [
        it for it in view[key].offered(device) if not (it.escapes_limits and key in person.limits)
    ]


def _controls(action: Action, device: Device, reading: Reading) -> list[Control]:
    situation, controls = reading.situation(device), []
    for each in action.controls:
        span, value, options = None, None, tuple[str, ...]()
        if isinstance(each, Dial):
            if situation is None or (span := each.span(situation)) is None:
                continue
            value = as_number(situation.state.get(each.follows.name))
        if isinstance(each, Choice) and not (
            situation and (options := tuple(each.options(situation.report)))
        ):
            continue
        controls.append(Control(action.name, each, action.minor, span, value, options))
    return controls


def rooms(view: View) -> dict[str, list[str]]:
    """Devices by room, in the house file's order."""
    house, found = view.house, dict[str | None, list[str]]()
    for key, device in house.devices.items():
        found.setdefault(house.room_key(device.room), []).append(key)
    nowhere = found.pop(None, None)
    named = {capital(house.room_of(house.devices[keys[0]]) or ""): keys for keys in found.values()}
    if nowhere:
        named.setdefault("Elsewhere", []).extend(nowhere)
    return named


def layout(view: View) -> str:
    """Changes when the board does, as opposed to a card on it."""
    return _digest(rooms(view), [(key, scene.name) for key, scene in view.house.scenes.items()])


def outlook(view: View) -> str:
    """Changes when the page as a whole does: its header, or which lines it may show."""
    house = view.house
    return _digest(
        house.name,
        view.reader,
        house.people.get(view.person),
        list(house.people),
        list(house.rooms),
    )


def _digest(*values: object) -> str:
    return hashlib.sha256(repr(values).encode()).hexdigest()[:12]
