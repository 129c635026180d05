"""The whole house, and what follows from its sections together."""

from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from typing import Annotated, Any, NamedTuple

from pydantic import (
    BeforeValidator,
    Field,
    ModelWrapValidatorHandler,
    PrivateAttr,
    SerializeAsAny,
    field_validator,
    model_validator,
)

from dobby.house import scalars
from dobby.house.announcements import Announcements
from dobby.house.device import Device, typed_device
from dobby.house.energy import Energy
from dobby.house.scalars import Id, Name, Reference, as_key
from dobby.house.sections import (
    Backups,
    Encoder,
    Floor,
    Group,
    Heartbeat,
    HomeAssistant,
    Model,
    Person,
    Role,
    Room,
    Scene,
    Section,
    Web,
)
from dobby.house.voice_and_tools import VOICE, Server, Voice
from dobby.values.audience import Audience
from dobby.values.text import capital, folded
from dobby.wording import Message, say

BARE_LISTS = {"groups": "devices", "scenes": "steps"}


def _named_entries(
    *, spelling: Callable[[str], str] = str, list_key: str | None = None
) -> BeforeValidator:
    """Entries are named after their ids by default. A bare list is the value of `list_key`."""

    def name(raw: object) -> object:
        if not isinstance(raw, dict):
            return raw
        named = {}
        for key, entry in raw.items():
            whole = {list_key: entry} if list_key and not isinstance(entry, dict) else entry
            default = spelling(key.replace("_", " ")[:100].strip() or key)
            named[key] = {"name": default, **whole} if isinstance(whole, dict) else whole
        return named

    return BeforeValidator(name)


class Withheld(NamedTuple):
    """What Home Assistant has put in people's rooms, and no owner has agreed to."""

    devices: frozenset[tuple[str, str]] = frozenset()  # A person and a main entity.
    rooms: frozenset[tuple[str, str]] = frozenset()  # A person and a folded name of theirs.


class House(Section):
    """The whole house file, checked and typed."""

    name: Name = "Home"
    language: scalars.LanguageCode = "en"
    timezone: scalars.Zone | None = None
    units: scalars.Units | None = None
    clock: scalars.ClockStyle | None = None
    home_assistant: HomeAssistant
    follow_home_assistant: bool = False
    web: Web = Web()
    people: Annotated[dict[Id, Person], _named_entries(spelling=str.title)]
    floors: Annotated[dict[Reference, Floor], _named_entries()] = Field(default_factory=dict)
    rooms: Annotated[dict[Reference, Room], _named_entries()] = Field(default_factory=dict)
    devices: Annotated[
        dict[Id, Annotated[SerializeAsAny[Device], BeforeValidator(typed_device)]], _named_entries()
    ] = Field(default_factory=dict)
    groups: Annotated[dict[Id, Group], _named_entries(list_key=BARE_LISTS["groups"])] = Field(
        default_factory=dict
    )
    scenes: Annotated[dict[Reference, Scene], _named_entries(list_key=BARE_LISTS["scenes"])] = (
        Field(default_factory=dict)
    )
    energy: Energy = Energy()
    encoder: Encoder = Encoder()
    model: Model | None = None
    quiet_hours: scalars.QuietHours | None = None
    announcements: Announcements = Announcements()
    heartbeat: Heartbeat | None = None
    weekly_report: bool = True
    backups: Backups = Backups()
    mcp: bool = False
    voice: Voice | None = None
    outside: Annotated[dict[Id, Server], _named_entries(spelling=capital)] = Field(
        default_factory=dict
    )

    # No file can set these, so they are not fields.
    _named: frozenset[tuple[str, str]] = PrivateAttr(frozenset())
    _withheld: Withheld = PrivateAttr(Withheld())
    _left_out: tuple[Message, ...] = PrivateAttr(())

    @model_validator(mode="wrap")
    @classmethod
    def _note_own_names(cls, raw: Any, validate: ModelWrapValidatorHandler["House"]) -> "House":
        """Once it is validated, every entry has a name, if only from its id."""
        house = validate(raw)
        if house.follow_home_assistant and isinstance(raw, dict):
            house._named = frozenset(
                (part, as_key(key))
                for part in ("devices", "rooms", "floors")
                for key, entry in raw.get(part, {}).items()
                if "name" in entry
            )
        return house

    @field_validator("people")
    @classmethod
    def _has_an_owner(cls, people: dict[str, Person]) -> dict[str, Person]:
        if not any(person.role is Role.OWNER for person in people.values()):
            raise ValueError(say("a house needs an owner. Give someone role: owner"))
        return people

    def gives_name(self, part: str, key: str) -> bool:
        """Whether a file that follows Home Assistant has a `name` of its own for this entry."""
        return (part, key) in self._named

    @property
    def left_out(self) -> tuple[Message, ...]:
        """A sentence for each thing in the file that was not read."""
        return self._left_out

    def note_left_out(self, *reasons: Message) -> None:
        self._left_out = reasons

    @cached_property
    def withheld(self) -> Withheld:
        return self._withheld

    def with_parts(self, withheld: Withheld | None = None, /, **parts: Any) -> "House":
        """A copy with other sections, which are not checked. `model_copy` would keep the caches."""
        house = House.model_construct(
            **{it: getattr(self, it) for it in House.model_fields} | parts
        )
        house._named, house._withheld = self._named, withheld or self._withheld
        house._left_out = self._left_out
        return house

    @property
    def owners(self) -> list[str]:
        return [key for key, person in self.people.items() if person.role is Role.OWNER]

    def language_of(self, *people: str) -> str:
        """The code of the last of these people to have a language, or else the house's."""
        own = (self.people[key].language for key in reversed(people) if key in self.people)
        return next(filter(None, own), self.language)

    @property
    def languages(self) -> set[str]:
        return {self.language, *map(self.language_of, self.people)}

    def who_names_phone(self, target: str) -> list[str]:
        """The people who have this among their `notify` targets."""
        return [key for key, person in self.people.items() if target in person.notify]

    def person_with(self, ha_user: str) -> str | None:
        """The person whom this user of Home Assistant signs in as."""
        return next((key for key, it in self.people.items() if it.ha_user == ha_user), None)

    @property
    def owners_only(self) -> Audience:
        return Audience.only(self.owners)

    @cached_property
    def askers(self) -> dict[str, Person]:
        """Everyone who has rights: the people, and whoever speaks aloud."""
        return self.people | ({VOICE: self.voice.person} if self.voice else {})

    def researchers(self, people: tuple[str, ...]) -> dict[str, Server]:
        """The web servers that these people's briefs may read."""
        servers = self.outside.items()
        return {key: it for key, it in servers if it.web and it.read and it.is_for(people)}

    def users_of(self, servers: Iterable[str]) -> Audience:
        """The people who may use all of these servers, and so may read their results."""
        known = [self.outside.get(key) for key in servers]
        return Audience.only(
            key for key in self.people if all(it and key in it.people for it in known)
        )

    @cached_property
    def all_rooms(self) -> dict[str, Room]:
        """The rooms under `rooms`, and then the rooms that only a device names."""
        rooms, known = dict(self.rooms), by_any_name(self.rooms)
        for name in dict.fromkeys(device.room for device in self.devices.values() if device.room):
            key = known.setdefault(folded(name), as_key(name))
            if key not in rooms:
                rooms[key] = Room(name=name)
            elif (
                key in self.rooms and rooms[key].name == name.casefold()
            ):  # A key has lost its case.
                rooms[key] = rooms[key].model_copy(update={"name": name})
        return rooms

    @cached_property
    def _room_keys(self) -> dict[str, str]:
        return by_any_name(self.all_rooms)

    def room_key(self, name: str | None) -> str | None:
        """The room with this id, name or alias, however it is spelled."""
        return self._room_keys.get(folded(name)) if name else None

    def room_of(self, device: Device) -> str | None:
        """The room's name as the device spells it, unless that is an alias or an earlier name."""
        if (key := self.room_key(device.room)) is None or device.room is None:
            return None
        name = self.all_rooms[key].name
        return device.room if folded(device.room) == folded(name) else name

    def floor_of(self, room: str | None) -> Floor | None:
        if not (room and (name := self.all_rooms[room].floor)):
            return None
        return self.floors.get(by_any_name(self.floors).get(folded(name), "")) or Floor(name=name)

    def members(self, key: str) -> tuple[str, ...]:
        """The devices that a scene's step is for."""
        return self.groups[key].devices if key in self.groups else (key,)


def by_any_name(places: Mapping[str, Floor]) -> dict[str, str]:
    """Each place's key, by its folded id, name and aliases."""
    aliases = {folded(alias): key for key, place in places.items() for alias in place.aliases}
    names = {folded(place.name): key for key, place in places.items()}
    return aliases | names | {folded(key): key for key in places}
