"""A form's inputs: what each shows, and what it makes of what was typed."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, StrEnum, auto
from typing import Any

from multidict import MultiDict

from dobby.channels.reader import READER_LANGUAGE, for_the_reader
from dobby.channels.web.forms.decimal_comma import as_the_reader_writes, with_plain_numbers
from dobby.house.document import Place
from dobby.house.model import House
from dobby.house.sections import SceneStep
from dobby.values.hours import Hours
from dobby.values.locale import Locale
from dobby.wording import ENGLISH, NOTHING, Message, say
from dobby.wording.figures import figure

_DURATIONS = (
    "confirm_within",
    "timeout",
    "every",
    "review_timeout",
    "proposals_last",
    "trust_lasts",
)
_NUMBERS = (*_DURATIONS, "range", "max_volume", "price", "export_price", "turns", "tokens")


class Applies(Enum):
    """When a change takes effect."""

    NOW = auto()
    NEXT_REPLY = auto()
    RESTART = auto()

    @property
    def sentence(self) -> Message:
        return {
            Applies.NOW: say("Applies now."),
            Applies.NEXT_REPLY: say("Applies on the next reply."),
            Applies.RESTART: say("Applies after a restart."),
        }[self]


class Shape(StrEnum):
    """The kind of control that an input is drawn as."""

    TEXT = "text"
    DATE = "date"
    NAMES = "names"  # Typed, with commas between.
    SWITCH = "switch"
    SELECT = "select"
    TICKS = "ticks"
    STEPS = "steps"


@dataclass(frozen=True)
class Input:
    """One field of a form for the house file."""

    path: tuple[str, ...]  # From the form's own place in the house file.
    label: Message
    shape: Shape = Shape.TEXT
    hint: Message = NOTHING
    options: Mapping[str, Message] = field(default_factory=dict)  # For text, only suggestions.
    applies: Applies = Applies.NOW
    usually_on: bool = False  # For a switch whose key is true if it is left out.

    @property
    def name(self) -> str:
        return ".".join(self.path)

    def holds(self, place: Place) -> bool:
        """Return whether a place within the entry is this input's, or lies inside or around it."""
        return bool(place) and place[: len(self.path)] == self.path[: len(place)]

    def shown(self, entry: object, house: House, locale: Locale) -> Any:
        """Return the entry's value as the form holds it."""
        value = entry
        for step in self.path:
            value = value.get(step) if isinstance(value, dict) else getattr(value, step, None)
        items = value if isinstance(value, tuple) else ()
        match self.shape:
            case Shape.SWITCH:
                return self.usually_on if value is None else bool(value)
            case Shape.TICKS if self.name == "rooms":  # One may be written by any of its names.
                return [
                    it for it in self.options if house.room_key(it) in map(house.room_key, items)
                ]
            case Shape.TICKS:
                return [it for it in self.options if it in items]
            case Shape.STEPS:
                return [step_row(step, house) for step in items]
        if isinstance(value, Hours):
            ends = (for_the_reader(locale.clock(it)) for it in (value.start, value.end))
            return _between().join(ends)
        text = as_typed(value, self.path[-1])
        if self.path[-1] in _NUMBERS:
            return as_the_reader_writes(text).replace(" to ", _between())
        return text

    def typed(self, fields: MultiDict[str]) -> Any:
        """Return what was posted, in the same form as `shown` gives."""
        match self.shape:
            case Shape.SWITCH:
                return self.name in fields
            case Shape.TICKS:
                return fields.getall(self.name, [])
            case Shape.STEPS:
                columns = (
                    fields.getall(f"{self.name}.{part}", [])
                    for part in ("device", "action", "value")
                )
                return [list(row) for row in zip(*columns, strict=False) if row[0]]
        return fields.get(self.name, "")

    def written(self, typed: Any, house: House) -> object:
        """Return the value to write in the house file. None leaves the key out."""
        if self.path[-1] in _NUMBERS:
            typed = with_plain_numbers(typed)
        if self.shape is Shape.NAMES:
            typed = [name.strip() for name in typed.split(",") if name.strip()]
        if self.shape is Shape.STEPS:
            return [
                {"device": key, "action": action, **_arguments(key, action, value, house)}
                for key, action, value in typed
            ]
        if self.usually_on:
            return None if typed else False
        return typed or None


def _between() -> str:
    """Return what stands between a range's ends. The house file reads either."""
    return " to " if READER_LANGUAGE.get().code == ENGLISH.code else "–"


def as_typed(value: object, key: str = "") -> str:
    """Return a value in the house file's own syntax, which is the same in every language."""
    match value:
        case None:
            return ""
        case (float() | int() as low, float() | int() as high):
            return f"{figure(low)} to {figure(high)}"
        case tuple():
            return ", ".join(value)
        case float() | int() if key in _DURATIONS:
            return (
                f"{figure(value / 60)}m" if value > 60 and not value % 60 else f"{figure(value)}s"
            )
        case int():
            return str(value)
        case float():
            return figure(value)
    return str(value)


def _parameters(key: str, name: str, house: House) -> list[str]:
    """Return the action's arguments, with the one that a lone value stands for first."""
    devices = (house.devices[member] for member in house.members(key) if member in house.devices)
    if not (action := next(filter(None, (device.kind.action(name) for device in devices)), None)):
        return []
    main = [argument for it in action.controls if (argument := getattr(it, "argument", None))]
    return [*main, *action.arguments.model_fields]


def step_row(step: SceneStep, house: House) -> list[str]:
    if list(step.arguments) == _parameters(step.device, step.action, house)[:1]:
        return [step.device, step.action, "".join(map(as_typed, step.arguments.values()))]
    return [
        step.device,
        step.action,
        ", ".join(f"{name}: {as_typed(it)}" for name, it in step.arguments.items()),
    ]


def _arguments(key: str, action: str, text: str, house: House) -> dict[str, str]:
    names = _parameters(key, action, house) or ["value"]
    first, *pairs = re.split(rf"(?:^|,)\s*({'|'.join(names)})\s*[:=]\s*", text)
    given = {names[0]: first} if first else {}
    return given | dict(zip(pairs[::2], pairs[1::2], strict=True))
