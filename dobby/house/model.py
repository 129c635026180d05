"""The house, as frozen values. A key is here only if the code enforces it."""

import functools
from enum import StrEnum
from typing import Annotated, Any

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    SerializeAsAny,
    ValidationInfo,
    field_validator,
)

from dobby.devices.declaration import DeviceType, Settings
from dobby.devices.registry import TYPES
from dobby.house import scalars
from dobby.house.scalars import Duration, Entity, Id, Name, Names, as_key, one_of
from dobby.values.text import listing, the


class Section(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Role(StrEnum):
    OWNER = "owner"
    ADULT = "adult"


class Preset(StrEnum):
    ADVISE = "advise"
    ACT = "act"


class HomeAssistant(Section):
    url: scalars.Address


class Web(Section):
    listen: scalars.Interface = "127.0.0.1"
    public_url: scalars.Origin | None = None


class Model(Section):
    base_url: scalars.Address
    name: Name
    preset: Annotated[Preset, one_of(list(Preset))] = Preset.ADVISE
    timeout: Duration = 60


class Person(Section):
    role: Annotated[Role, one_of(list(Role))]
    name: Name


def _type_name(raw: object) -> str:
    return as_key(str(raw)).replace("-", "_").removesuffix("_sensor")


class Device(Settings):
    """The keys that every device has. Its type's own are added by `device_model`."""

    type: Annotated[str, one_of(TYPES), BeforeValidator(_type_name)]
    entity: Entity
    name: Name
    room: Name | None = None
    aliases: Names = ()
    hands_only: bool = False
    confirm_within: Duration | None = None

    @field_validator("entity")
    @classmethod
    def _suits_the_type(cls, entity: str, info: ValidationInfo) -> str:
        kind, domain = TYPES.get(info.data.get("type", "")), entity.partition(".")[0]
        if kind and domain not in kind.domains:
            suited = [other.name for other in TYPES.values() if domain in other.domains]
            mend = f", or the type {listing(suited, 'or')}" if suited else ""
            raise ValueError(
                f"{entity} cannot be a {kind.label}. Use a {kind.domains[0]}.… entity{mend}"
            )
        return entity

    @property
    def kind(self) -> DeviceType:
        return TYPES[self.type]

    @property
    def called(self) -> str:
        return the(self.name)


@functools.cache
def _with_settings(settings: type[Settings]) -> type[Device]:
    if settings is Settings:
        return Device
    return type("Device", (settings, Device), {"__module__": __name__})


def device_model(raw: dict[str, Any]) -> type[Device] | None:
    kind = TYPES.get(_type_name(raw.get("type")))
    return _with_settings(kind.settings) if kind else None


def _typed(raw: object) -> object:
    if not isinstance(raw, dict):
        return raw
    if model := device_model(raw):
        return model.model_validate(raw)
    # With no type there is no telling which of a type's own keys belong, so they wait their turn.
    own = {key for kind in TYPES.values() for key in kind.settings.model_fields}
    return {key: value for key, value in raw.items() if key not in own}


def _named_after_ids(*, title: bool) -> BeforeValidator:
    def name(raw: object) -> object:
        if not isinstance(raw, dict):
            return raw
        names = {key: key.replace("_", " ")[:100].strip() or key for key in raw}
        return {
            key: {"name": names[key].title() if title else names[key], **entry}
            if isinstance(entry, dict)
            else entry
            for key, entry in raw.items()
        }

    return BeforeValidator(name)


class House(Section):
    name: Name = "Home"
    timezone: scalars.Zone | None = None
    units: scalars.Units | None = None
    home_assistant: HomeAssistant
    web: Web = Web()
    people: Annotated[dict[Id, Person], _named_after_ids(title=True)]
    devices: Annotated[
        dict[Id, Annotated[SerializeAsAny[Device], BeforeValidator(_typed)]],
        _named_after_ids(title=False),
    ] = Field(default_factory=dict)
    model: Model | None = None

    @field_validator("people")
    @classmethod
    def _has_an_owner(cls, people: dict[str, Person]) -> dict[str, Person]:
        if not any(person.role is Role.OWNER for person in people.values()):
            raise ValueError("a house needs an owner. Give someone role: owner")
        return people

    @property
    def owners(self) -> list[str]:
        return [key for key, person in self.people.items() if person.role is Role.OWNER]
