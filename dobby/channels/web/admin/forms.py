"""Which inputs each part of the house file has."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

from dobby.channels.web.admin import entry_wording
from dobby.channels.web.admin.entry_wording import EntryWording
from dobby.channels.web.admin.inputs import Applies, Input, Shape
from dobby.channels.web.labels import ROLES, device_label, device_labels
from dobby.channels.web.language_menu import language_choices
from dobby.devices.declaration import Limits, Part
from dobby.devices.parts import roles_of
from dobby.devices.registry import TYPES
from dobby.host.secrets import is_add_on
from dobby.house.device import Device
from dobby.house.energy import is_metered
from dobby.house.model import House
from dobby.house.scalars import as_key
from dobby.house.sections import Model, Person, Role
from dobby.wording import Message, capitalised, say, say_in, verbatim

_NAME = Input(("name",), say("Name"))
_ALIASES = Input(("aliases",), say("Other names"), Shape.NAMES, say("With commas between them"))


@dataclass(frozen=True)
class Section:
    """One part of the house file. A part that holds many entries has `entries` and `wording`."""

    title: Message
    inputs: Callable[[House, Any], list[Input]]
    entries: Callable[[House], Mapping[str, Any]] | None = None
    wording: EntryWording | None = None


def _rooms(house: House) -> dict[str, Message]:
    return {room.name: capitalised(room.name) for room in house.all_rooms.values()}


def _parts(device: Device) -> list[Part]:
    """Return one role for each reading that it may bind. Where two give it, the one in use."""
    parts: dict[str, Part] = {}
    for role, part in roles_of(TYPES[device.type]).items():
        if part.field.name not in parts or role in device.entities:
            parts[part.field.name] = part
    return list(parts.values())


def _settings(device: Device) -> list[Input]:
    """Return the inputs for the keys that a device's type declares."""
    settings, inputs = device.kind.settings, []
    for key, field in settings.model_fields.items():
        caption = settings.caption(key)
        shape = Shape.SWITCH if field.annotation is bool else Shape.TEXT
        inputs.append(Input((key,), caption.label, shape, caption.hint))
    return inputs


def _starts_on(key: str, device: Device | None) -> bool:
    """Whether a switch is on if its key is left out, as a script's `hands_only` is."""
    return device is not None and type(device).model_fields[key].default is True


def _own_limits(house: House) -> Iterator[Input]:
    """Yield the inputs for a person's stricter copy of each device's limits."""
    for key, device in house.devices.items():
        if not isinstance(device, Limits):
            continue
        name = device_label(device, house)
        for limit in _settings(device):
            label = say("{device}, for them: {limit}", device=name, limit=limit.label)
            yield replace(limit, path=("limits", key, *limit.path), label=label)


def _house(house: House, _entry: object) -> list[Input]:
    inputs = _house_inputs(house)
    if is_add_on():  # The Supervisor decides how Home Assistant is reached, and the port too.
        return [it for it in inputs if it.applies is not Applies.RESTART]
    return inputs


def _house_inputs(house: House) -> list[Input]:
    languages = {code: it for code, it in language_choices(house.language, "en").items() if code}
    return [
        _NAME,
        Input(
            ("language",),
            say("Language"),
            Shape.SELECT,
            say("For everyone who has not chosen their own"),
            languages,
        ),
        Input(
            ("timezone",),
            say("Time zone"),
            hint=say("Such as Europe/London. Left empty, it is Home Assistant's"),
        ),
        Input(
            ("units",),
            say("Units"),
            Shape.SELECT,
            say("Ranges and scenes keep their numbers, so change those too"),
            {"": say("As at first contact"), "F": verbatim("°F"), "C": verbatim("°C")},
        ),
        Input(
            ("clock",),
            say_in("how times are written", "Clock"),
            Shape.SELECT,
            options={
                "": say("As is usual in this country"),
                "12h": say("12 hours, such as 7:00 PM"),
                "24h": say("24 hours, such as 19:00"),
            },
        ),
        Input(("home_assistant", "url"), say("Home Assistant's address"), applies=Applies.RESTART),
        Input(
            ("follow_home_assistant",),
            say("Follow Home Assistant"),
            Shape.SWITCH,
            say("Its names, aliases, rooms and batteries are used, unless this file has its own"),
        ),
        Input(
            ("home_assistant", "ca_file"),
            say("Its certificate authority"),
            hint=say("A PEM file, if it has one of its own"),
            applies=Applies.RESTART,
        ),
        Input(
            ("web", "listen"),
            say("Listen on"),
            hint=say("0.0.0.0 lets phones connect"),
            applies=Applies.RESTART,
        ),
        Input(
            ("web", "public_url"),
            say("The address that people use"),
            hint=say("Invitations and links to breaches start with it"),
        ),
        Input(
            ("quiet_hours",),
            say("Quiet hours"),
            hint=say("Only urgent watches reach phones then. Such as 10 PM to 7 AM"),
        ),
        Input(
            ("announcements", "quiet_hours"),
            say("Hours with no announcements"),
            hint=say("The quiet hours, if left empty"),
        ),
        Input(
            ("announcements", "engine"),
            say("The speakers' voice"),
            hint=say("A text-to-speech entity, such as tts.piper. Left empty, Dobby finds one"),
        ),
        Input(
            ("announcements", "language"),
            say("That voice's language"),
            hint=say("Such as en_GB. Left empty, it is the voice's own"),
        ),
        Input(
            ("heartbeat", "webhook"),
            say("Heartbeat webhook"),
            hint=say("Its id, so that Home Assistant can tell when Dobby stops"),
        ),
        Input(
            ("weekly_report",),
            say("Weekly report"),
            Shape.SWITCH,
            say("In the thread, on Mondays"),
            usually_on=True,
        ),
        Input(
            ("heartbeat", "every"),
            say("Time between heartbeats"),
            hint=say("A minute, if left empty"),
        ),
        Input(
            ("encoder", "enabled"),
            say("Guess with the encoder"),
            Shape.SWITCH,
            say("It runs on this machine, and Dobby asks before it acts on a guess"),
            usually_on=True,
        ),
        Input(
            ("encoder", "folder"),
            say("The encoder's folder"),
            hint=say("Only for a copy of your own. Left empty, Dobby uses the one that it fetched"),
        ),
    ]


def _presets(chosen: str | None) -> dict[str, Message]:
    """Return the presets, and any other word that the file has, so that it can be mended."""
    known = {
        "advise": say("Advise: it reads and suggests"),
        "propose": say("Propose: its commands wait for Proceed"),
        "act": say("Act: it commands, within limits"),
    }
    if chosen and chosen not in known:
        known[chosen] = say("{word} (not a preset)", word=chosen)
    return known


def _caps(key: str, turns: Message, tokens: Message, hint: Message) -> list[Input]:
    return [Input((key, "turns"), turns, hint=hint), Input((key, "tokens"), tokens, hint=hint)]


def _server_hint() -> Message:
    if is_add_on():  # There, localhost is the add-on's own container.
        return say(
            "OpenAI-compatible, such as http://192.168.1.20:11434/v1. Its key comes from the"
            " add-on's Configuration tab. Saving tries it with one small request"
        )
    return say(
        "OpenAI-compatible, such as http://localhost:11434/v1."
        " Its key comes from DOBBY_MODEL_KEY. Saving tries it with one small request"
    )


def _model(_house: House, model: Model | None) -> list[Input]:
    later = Applies.NEXT_REPLY
    return [
        Input(("base_url",), say("Server"), hint=_server_hint(), applies=later),
        Input(("name",), say("Model"), applies=later),
        Input(
            ("preset",),
            say("Preset"),
            Shape.SELECT,
            options=_presets(model.preset if model else None),
            applies=later,
        ),
        Input(
            ("personality",),
            say("Personality"),
            hint=say("Its tone. No rule can be changed here"),
            applies=later,
        ),
        Input(("timeout",), say("Time for a turn"), hint=say("Such as 20s or 2m"), applies=later),
        Input(("steps",), say("Steps in a turn"), applies=later),
        Input(("review_timeout",), say("Time for a review"), applies=later),
        Input(("review_steps",), say("Steps in a review"), applies=later),
        *_caps(
            "caps",
            say("AI turns a day, for the house"),
            say("AI tokens a day, for the house"),
            say("Left empty, it is the default"),
        ),
        *_caps(
            "caps_each",
            say("AI turns a day, for each person"),
            say("AI tokens a day, for each person"),
            say("Left empty, only the house's cap holds"),
        ),
        Input(
            ("proposals_last",),
            say("A proposal waits for"),
            hint=say("Up to an hour"),
            applies=later,
        ),
        Input(("trust",), say("Offer “Proceed and trust”"), Shape.SWITCH, usually_on=True),
        Input(("trust_lasts",), say("Trust lasts"), hint=say("Up to an hour")),
        Input(
            ("nightly_facts",),
            say("Suggest facts each night"),
            Shape.SWITCH,
            say("It sends the day's open messages to the model"),
        ),
    ]


def _device(house: House, device: Device | None) -> list[Input]:
    kinds = {"": say("Choose…")} | {name: capitalised(kind.label) for name, kind in TYPES.items()}
    parts = _parts(device) if device else ()
    return [
        _NAME,
        Input(("type",), say("Type"), Shape.SELECT, options=kinds),
        Input(
            ("entity",),
            say("Entity"),
            hint=say("Home Assistant's id for it, such as light.kitchen"),
        ),
        *(
            Input(("entities", it.role), say("Entity for its {reading}", reading=it.field.label))
            for it in parts
        ),
        Input(("room",), say("Room"), options=_rooms(house)),
        _ALIASES,
        *(_settings(device) if device else ()),
        Input(
            ("hands_only",),
            say("Hands only"),
            Shape.SWITCH,
            say("Its card works, and words do not"),
            usually_on=_starts_on("hands_only", device),
        ),
        Input(
            ("for_adults",),
            say("For adults"),
            Shape.SWITCH,
            say("Children and guests cannot command it"),
            usually_on=_starts_on("for_adults", device),
        ),
        Input(
            ("destructive",),
            say("Destructive"),
            Shape.SWITCH,
            say("The AI never commands it without a Proceed"),
            usually_on=_starts_on("destructive", device),
        ),
        Input(
            ("hidden",),
            say("Hidden"),
            Shape.SWITCH,
            say("Off the board and out of “all”. It still answers to its name"),
        ),
        Input(
            ("often_offline",),
            say("Often offline"),
            Shape.SWITCH,
            say("Like a bulb behind a wall switch, so it raises no alarm"),
        ),
        Input(
            ("visible_to",),
            say("Visible only to"),
            Shape.TICKS,
            say("With nobody ticked, everyone sees it"),
            {key: verbatim(person.name) for key, person in house.people.items()},
        ),
        Input(
            ("confirm_within",),
            say("Wait for its report"),
            hint=say("Before saying NOT KNOWN. Such as 20s or 2m"),
        ),
    ]


def _person(house: House, person: Person | None) -> list[Input]:
    roles = {"": say("Choose…")} | {str(role): capitalised(ROLES[role]) for role in Role}
    own_user = {person.ha_user: verbatim(person.ha_user)} if person and person.ha_user else {}
    return [
        _NAME,
        Input(
            ("role",),
            say("Role"),
            Shape.SELECT,
            say("Only owners see these pages. A guest sees only their own lines"),
            roles,
        ),
        Input(
            ("language",),
            say("Language"),
            Shape.SELECT,
            options=language_choices(person.language if person else None, house.language),
        ),
        Input(
            ("room",),
            say("Usual room"),
            hint=say("Where “the lights” are, for them"),
            options=_rooms(house),
        ),
        Input(
            ("rooms",),
            say("Only these rooms"),
            Shape.TICKS,
            say("With none ticked, a guest has no room and anyone else has all"),
            _rooms(house),
        ),
        Input(
            ("ha_user",),
            say("Home Assistant user"),
            Shape.SELECT,
            say("It signs them in when they open Dobby inside Home Assistant"),
            {"": say_in("no user of Home Assistant", "None")} | own_user,
        ),
        Input(("until",), say("Last day"), Shape.DATE),
        Input(
            ("notify",),
            say("Phones"),
            Shape.NAMES,
            say("For their watches, such as notify.mobile_app_pixel"),
        ),
        Input(
            ("quiet_hours",),
            say("Their quiet hours"),
            hint=say("In place of the house's. Such as 10 PM to 7 AM"),
        ),
        Input(
            ("shared",),
            say("A shared screen"),
            Shape.SWITCH,
            say("People can say who is speaking. That never adds to its rights"),
        ),
        Input(
            ("preset",),
            say("Their AI preset"),
            Shape.SELECT,
            say("It counts where it is stricter than the house's"),
            {"": say("The house's")} | _presets(person.preset if person else None),
        ),
        *_caps(
            "caps",
            say("AI turns a day"),
            say("AI tokens a day"),
            say("Left empty, it is as for everyone"),
        ),
        *_own_limits(house),
    ]


def _room(house: House, _entry: object) -> list[Input]:
    floors = {room.floor: verbatim(room.floor) for room in house.rooms.values() if room.floor}
    return [_NAME, Input(("floor",), say_in("a storey", "Floor"), options=floors), _ALIASES]


def _floors(house: House) -> Mapping[str, Any]:
    used = filter(None, map(house.floor_of, house.rooms))
    return {
        as_key(floor.name): floor for floor in used if floor not in house.floors.values()
    } | house.floors


def _group(house: House, _entry: object) -> list[Input]:
    return [
        _NAME,
        _ALIASES,
        Input(("devices",), say("Devices"), Shape.TICKS, options=device_labels(house)),
    ]


def _scene(_house: House, _entry: object) -> list[Input]:
    hint = say("They run from the top, each as whoever asks")
    return [_NAME, _ALIASES, Input(("steps",), say("Steps"), Shape.STEPS, hint)]


def _energy(house: House, _entry: object) -> list[Input]:
    meters = {key: it for key, it in device_labels(house).items() if is_metered(house.devices[key])}
    flows = [
        ("grid", say("From the grid"), say("Below zero counts as export. Several meters add up")),
        ("export", say("To the grid"), say("Only if export has a meter of its own")),
        ("solar", say("Solar"), say("What the panels make")),
        ("battery", say("From a home battery"), say("Below zero counts as charging")),
        ("charging", say("Into a home battery"), say("Only if charging has a meter of its own")),
        ("use", say("The whole house's use"), say("With none, it is worked out from the others")),
    ]
    if not meters:
        flows = [("grid", say("From the grid"), say("First add a power or an energy sensor"))]
    return [
        Input(("price",), say("Price of a kWh"), hint=say("Such as 0.28")),
        Input(("export_price",), say("Paid for a kWh of export")),
        Input(("currency",), say("Currency"), hint=say("Three letters, such as “EUR” or “USD”")),
        *(Input((key,), label, Shape.TICKS, hint, meters) for key, label, hint in flows),
    ]


SECTIONS = {
    "house": Section(say("The house"), _house),
    "people": Section(say("People"), _person, lambda house: house.people, entry_wording.PERSON),
    "devices": Section(say("Devices"), _device, lambda house: house.devices, entry_wording.DEVICE),
    "rooms": Section(say("Rooms"), _room, lambda house: house.all_rooms, entry_wording.ROOM),
    "floors": Section(
        say("Floors"), lambda _house, _entry: [_NAME, _ALIASES], _floors, entry_wording.FLOOR
    ),
    "groups": Section(say("Groups"), _group, lambda house: house.groups, entry_wording.GROUP),
    "scenes": Section(say("Scenes"), _scene, lambda house: house.scenes, entry_wording.SCENE),
    "energy": Section(say("Energy"), _energy),
    "model": Section(say("The model"), _model),
}
