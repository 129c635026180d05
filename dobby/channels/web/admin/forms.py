"""Which inputs each part of the house file has."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from dobby.channels.web.admin.inputs import Applies, Input, Shape
from dobby.devices.declaration import Limits, Settings
from dobby.devices.registry import TYPES
from dobby.house.model import House
from dobby.house.scalars import as_key
from dobby.house.sections import Device, Model, Person, Role
from dobby.values.text import capital

_NAME = Input(("name",), "Name")
_ALIASES = Input(("aliases",), "Other names", Shape.NAMES, "With commas between them")
_HOURS = "Such as 22:00 to 07:00"
_A_DURATION = "Such as 20s or 2m"


@dataclass(frozen=True)
class Section:
    title: str
    inputs: Callable[[House, Any], list[Input]]
    entries: Callable[[House], Mapping[str, Any]] | None = None  # None where there is only one.
    one: str = ""


def _same(names: Iterable[str]) -> dict[str, str]:
    return {name: name for name in names}


def _rooms(house: House) -> dict[str, str]:
    return {room.name: capital(room.name) for room in house.all_rooms.values()}


def device_labels(house: House) -> dict[str, str]:
    return {
        key: capital(device.name) + (f" ({room})" if (room := house.room_of(device)) else "")
        for key, device in house.devices.items()
    }


def _settings(settings: type[Settings], path: tuple[str, ...] = (), whose: str = "") -> list[Input]:
    """A type's own keys, from its declaration."""
    return [
        Input(
            (*path, key),
            capital(f"{whose}{key.replace('_', ' ')}") if whose else settings.caption(key).label,
            Shape.SWITCH if field.annotation is bool else Shape.TEXT,
            settings.caption(key).hint,
        )
        for key, field in settings.model_fields.items()
    ]


def _house(_house: House, _entry: object) -> list[Input]:
    theirs = "Left empty, it is Home Assistant's"
    return [
        _NAME,
        Input(("timezone",), "Time zone", hint=f"Such as Europe/London. {theirs}"),
        Input(
            ("units",),
            "Units",
            Shape.SELECT,
            "Ranges and scenes keep their numbers, so change those too",
            {"": "As at first contact", "F": "°F", "C": "°C"},
        ),
        Input(("home_assistant", "url"), "Home Assistant's address", applies=Applies.RESTART),
        Input(
            ("home_assistant", "ca_file"),
            "Its certificate authority",
            hint="A PEM file, if it has one of its own",
            applies=Applies.RESTART,
        ),
        Input(
            ("web", "listen"),
            "Listen on",
            hint="0.0.0.0 lets phones connect",
            applies=Applies.RESTART,
        ),
        Input(
            ("web", "public_url"),
            "The address that people use",
            hint="Invitations and links to breaches start with it",
        ),
        Input(
            ("quiet_hours",), "Quiet hours", hint=f"Only urgent watches reach phones then. {_HOURS}"
        ),
        Input(
            ("heartbeat", "webhook"),
            "Heartbeat webhook",
            hint="Its id, so that Home Assistant can tell when Dobby stops",
        ),
        Input(
            ("weekly_report",),
            "Weekly report",
            Shape.SWITCH,
            "In the thread, on Mondays",
            usually_on=True,
        ),
        Input(("heartbeat", "every"), "Time between heartbeats", hint="A minute, if left empty"),
    ]


def _presets(chosen: str | None) -> dict[str, str]:
    """With a word that is no preset, if the file has one, so that saving shows and mends it."""
    known = {
        "advise": "Advise: it reads and suggests",
        "propose": "Propose: its commands wait for Proceed",
        "act": "Act: it commands, within limits",
    }
    return known | ({chosen: f"{chosen} (not a preset)"} if chosen and chosen not in known else {})


def _caps(key: str, whose: str, hint: str) -> list[Input]:
    return [Input((key, it), f"AI {it} a day{whose}", hint=hint) for it in ("turns", "tokens")]


def _model(_house: House, model: Model | None) -> list[Input]:
    later = Applies.NEXT_REPLY
    return [
        Input(
            ("base_url",),
            "Server",
            hint=(
                "OpenAI-compatible, such as http://localhost:11434/v1."
                " Its key comes from DOBBY_MODEL_KEY. Saving tries it with one small request"
            ),
            applies=later,
        ),
        Input(("name",), "Model", applies=later),
        Input(
            ("preset",),
            "Preset",
            Shape.SELECT,
            options=_presets(model.preset if model else None),
            applies=later,
        ),
        Input(
            ("personality",),
            "Personality",
            hint="Its tone. No rule can be changed here",
            applies=later,
        ),
        Input(("timeout",), "Time for a turn", hint=_A_DURATION, applies=later),
        Input(("steps",), "Steps in a turn", applies=later),
        Input(("review_timeout",), "Time for a review", applies=later),
        Input(("review_steps",), "Steps in a review", applies=later),
        *_caps("caps", ", for the house", "Left empty, it is the default"),
        *_caps("caps_each", ", for each person", "Left empty, only the house's cap holds"),
        Input(("proposals_last",), "A proposal waits for", hint="Up to an hour", applies=later),
        Input(("trust",), "Offer “Proceed and trust”", Shape.SWITCH, usually_on=True),
        Input(("trust_lasts",), "Trust lasts", hint="Up to an hour"),
        Input(
            ("nightly_facts",),
            "Suggest facts each night",
            Shape.SWITCH,
            "It sends the day's open messages to the model",
        ),
    ]


def _device(house: House, device: Device | None) -> list[Input]:
    kinds = {"": "Choose…"} | {name: capital(kind.label) for name, kind in TYPES.items()}
    parts = device.kind.parts if device else ()
    return [
        _NAME,
        Input(("type",), "Type", Shape.SELECT, options=kinds),
        Input(("entity",), "Entity", hint="Home Assistant's id for it, such as light.kitchen"),
        *(Input(("entities", it.field.name), f"Entity for its {it.field.name}") for it in parts),
        Input(("room",), "Room", options=_rooms(house)),
        _ALIASES,
        *(_settings(device.kind.settings) if device else ()),
        Input(("hands_only",), "Hands only", Shape.SWITCH, "Its card works, and words do not"),
        Input(
            ("destructive",),
            "Destructive",
            Shape.SWITCH,
            "The AI never commands it without a Proceed",
        ),
        Input(
            ("often_offline",),
            "Often offline",
            Shape.SWITCH,
            "Like a bulb behind a wall switch, so it raises no alarm",
        ),
        Input(
            ("visible_to",),
            "Visible only to",
            Shape.TICKS,
            "With nobody ticked, everyone sees it",
            {k: it.name for k, it in house.people.items()},
        ),
        Input(
            ("confirm_within",),
            "Wait for its report",
            hint=f"Before saying NOT KNOWN. {_A_DURATION}",
        ),
    ]


def _person(house: House, person: Person | None) -> list[Input]:
    roles = {"": "Choose…"} | {str(role): capital(role) for role in Role}
    labels = device_labels(house)
    return [
        _NAME,
        Input(
            ("role",),
            "Role",
            Shape.SELECT,
            "Only owners see these pages. A guest sees only their own lines",
            roles,
        ),
        Input(
            ("room",), "Usual room", hint="Where “the lights” are, for them", options=_rooms(house)
        ),
        Input(
            ("rooms",),
            "Only these rooms",
            Shape.TICKS,
            "With none ticked, a guest has no room and anyone else has all",
            _rooms(house),
        ),
        Input(("until",), "Last day", Shape.DATE),
        Input(
            ("notify",), "Phones", Shape.NAMES, "For their watches, such as notify.mobile_app_pixel"
        ),
        Input(("quiet_hours",), "Their quiet hours", hint=f"In place of the house's. {_HOURS}"),
        Input(
            ("shared",),
            "A shared screen",
            Shape.SWITCH,
            "People can say who is speaking. That never adds to its rights",
        ),
        Input(
            ("preset",),
            "Their AI preset",
            Shape.SELECT,
            "It counts where it is stricter than the house's",
            {"": "The house's"} | _presets(person.preset if person else None),
        ),
        *_caps("caps", "", "Left empty, it is as for everyone"),
        *(
            each
            for key, device in house.devices.items()
            if isinstance(device, Limits)
            for each in _settings(device.kind.settings, ("limits", key), f"{labels[key]}: their ")
        ),
    ]


def _room(house: House, _entry: object) -> list[Input]:
    floors = _same(room.floor for room in house.rooms.values() if room.floor)
    return [_NAME, Input(("floor",), "Floor", options=floors), _ALIASES]


def _floors(house: House) -> Mapping[str, Any]:
    used = filter(None, map(house.floor_of, house.rooms))
    return {
        as_key(floor.name): floor for floor in used if floor not in house.floors.values()
    } | house.floors


def _group(house: House, _entry: object) -> list[Input]:
    return [
        _NAME,
        _ALIASES,
        Input(("devices",), "Devices", Shape.TICKS, options=device_labels(house)),
    ]


def _scene(_house: House, _entry: object) -> list[Input]:
    hint = "They run from the top, each as whoever asks"
    return [_NAME, _ALIASES, Input(("steps",), "Steps", Shape.STEPS, hint)]


SECTIONS = {
    "house": Section("The house", _house),
    "people": Section("People", _person, lambda house: house.people, "person"),
    "devices": Section("Devices", _device, lambda house: house.devices, "device"),
    "rooms": Section("Rooms", _room, lambda house: house.all_rooms, "room"),
    "floors": Section("Floors", lambda _house, _entry: [_NAME, _ALIASES], _floors, "floor"),
    "groups": Section("Groups", _group, lambda house: house.groups, "group"),
    "scenes": Section("Scenes", _scene, lambda house: house.scenes, "scene"),
    "model": Section("The model", _model),
}
