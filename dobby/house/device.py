"""A device's entry in the house file: its keys, and how it is named in a sentence."""

import functools
import re
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, PrivateAttr, ValidationInfo, field_validator

from dobby.devices.declaration import DeviceType, Settings
from dobby.devices.parts import COMMON_PARTS, fitted, roles_of
from dobby.devices.registry import TYPES
from dobby.house.scalars import (
    Duration,
    Entity,
    Name,
    Names,
    References,
    ValueErrorWithHint,
    as_word,
    choice_of,
    did_you_mean,
)
from dobby.wording import Message, one_of, say, the, verbatim

# A robot's name such as "Dusty" or "Rosie". Other single words may be its make or its place.
_PET_NAME = re.compile(
    r"(?!Eufy|Pantry|Entry|Library|Nursery|Laundry|Utility|Study|Lobby)[A-Z][a-z]+([^aeo]y|ie)"
)
_ALSO = {other: kind.name for kind in TYPES.values() for other in kind.also}


def _type_name(raw: object) -> str:
    name = as_word(raw).removesuffix("_sensor")
    return _ALSO.get(name, name)


def _is_a_relay(entity: str, kind: DeviceType) -> bool:
    return kind.takes_a_relay and entity.startswith("switch.")


def _wrong_domain(entity: str, kind: DeviceType, suited_types: list[str]) -> Message:
    if 0 < len(suited_types) < 5:
        return say(
            "{entity} cannot be a {type}. Use a {domain}.… entity, or the type {others}",
            entity=entity,
            type=kind.label,
            domain=kind.domains[0],
            others=one_of(suited_types),
        )
    return say(
        "{entity} cannot be a {type}. Use a {domain}.… entity",
        entity=entity,
        type=kind.label,
        domain=kind.domains[0],
    )


class Device(Settings):
    """The keys that every device has. Its type's own are added by `device_model`."""

    type: Annotated[str, choice_of(TYPES), BeforeValidator(_type_name)]
    entity: Entity
    entities: dict[str, Entity] = Field(default_factory=dict)  # Further ones, by role.
    name: Name
    room: Name | None = None
    aliases: Names = ()
    hands_only: bool = False
    for_adults: bool = False  # Children and guests may look, and not command.
    destructive: bool = False  # The AI never commands it without a Proceed.
    often_offline: bool = False
    hidden: bool = False  # Off the board and out of "all". It still answers to its name.
    in_all: bool = True  # Whether "all" and plurals reach it. A type may have its own default.
    visible_to: References | None = None
    confirm_within: Duration | None = None

    _makes: tuple[str, ...] = PrivateAttr(())  # No file can set it, so it is not a field.

    @field_validator("entity")
    @classmethod
    def _suits_the_type(cls, entity: str, info: ValidationInfo) -> str:
        kind, domain = TYPES.get(info.data.get("type", "")), entity.partition(".")[0]
        if kind and domain not in kind.domains and not _is_a_relay(entity, kind):
            suited = [other.name for other in TYPES.values() if domain in other.domains]
            raise ValueError(_wrong_domain(entity, kind, suited))
        return entity

    @field_validator("entities")
    @classmethod
    def _suit_their_roles(cls, entities: dict[str, str], info: ValidationInfo) -> dict[str, str]:
        if kind := TYPES.get(info.data.get("type", "")):
            parts, filled = roles_of(kind), dict[str, str]()
            for role, entity in entities.items():
                if role not in parts and role in COMMON_PARTS:
                    raise ValueError(
                        say(
                            "its own entity gives its {reading}. Make {entity} another device",
                            reading=COMMON_PARTS[role].field.label,
                            entity=entity,
                        )
                    )
                if role not in parts:
                    why = say("there is no role “{role}”", role=role[:60])
                    raise ValueErrorWithHint(why, did_you_mean(role, parts))
                if (other := filled.setdefault(parts[role].field.name, role)) != role:
                    raise ValueError(
                        say("“{role}” and “{other}” are one role. Keep one", role=role, other=other)
                    )
                if entity.partition(".")[0] not in (domains := parts[role].domains):
                    raise ValueError(
                        say(
                            "{entity} cannot be its {role}. Use a {domain}.… entity",
                            entity=entity,
                            role=role,
                            domain=domains[0],
                        )
                    )
        return entities

    @property
    def kind(self) -> DeviceType:
        """Its type, with its own parts. To compare two devices' types, use `type`."""
        kind = TYPES[self.type]
        if not (self.entities or self.is_a_relay):
            return kind
        return fitted(kind, frozenset(self.entities), is_a_relay=self.is_a_relay)

    @property
    def makes(self) -> tuple[str, ...]:
        """The words for its maker and its brand, in a house that follows Home Assistant."""
        return self._makes

    def made_by(self, makes: tuple[str, ...]) -> Self:
        device = self.model_copy()
        device._makes = makes
        return device

    @property
    def picture_entity(self) -> str | None:
        """The camera or image that gives its still, if it has one."""
        return self.entity if self.kind.has_picture else getattr(self, "picture", None)

    @property
    def is_a_relay(self) -> bool:
        """Whether it is a switch that stands as another type, such as a light."""
        return _is_a_relay(self.entity, TYPES[self.type])

    @property
    def is_reached_by_all(self) -> bool:
        return self.in_all and not self.hidden

    @property
    def stands_apart(self) -> bool:
        """Whether it is kept out of "all", unlike the rest of its type: a car's lock."""
        return self.hidden or (not self.in_all and type(self).model_fields["in_all"].default)

    @property
    def called(self) -> Message:
        """Its name as it stands in a sentence: "the lamp", but "Maya" for a person."""
        if self.kind.runs_by_name:  # Such a name may be any phrase: "Good night".
            return verbatim(self.name)
        is_a_pet = self.type in ("vacuum", "lawn_mower") and _PET_NAME.fullmatch(self.name)
        return verbatim(self.name) if self.kind.is_somebody or is_a_pet else the(self.name)

    @property
    def called_for_a_part(self) -> Message:
        """As `called`, but "the hall temperature" has a battery only as a sensor."""
        reading = self.kind.fields[0].name.replace("_", " ")
        if self.kind.actions or not self.name.casefold().endswith(reading):
            return self.called
        return say("{device} sensor", device=self.called)

    @property
    def is_plural(self) -> bool:
        """Whether its name takes a plural verb, as "the blinds" does."""
        ends_as_a_plural = re.search(r"(?i)[^\W\dsuia](?<!stair)s$", self.name)
        return bool(ends_as_a_plural) and not self.kind.is_somebody

    @property
    def verb(self) -> str:
        return {"is": "are", "has": "have"}[self.kind.verb] if self.is_plural else self.kind.verb

    def works_as(self, other: "Device | None") -> bool:
        """Whether the two differ at most in what they are called and where they are shown."""
        labels = {"name", "aliases", "room", "hidden"}
        return type(other) is type(self) and all(
            getattr(self, key) == getattr(other, key)
            for key in type(self).model_fields.keys() - labels
        )

    @property
    def bound(self) -> dict[str | None, str]:
        """Every entity by its role. The main one's role is None."""
        return {None: self.entity, **dict(self.entities.items())}


class OpaqueDevice(Device):
    """A script or a button. It could do anything, so words reach it only if the file says so."""

    hands_only: bool = True
    destructive: bool = True
    in_all: bool = False


class DeviceWithAPicture(Device):
    """A camera, or a doorbell with one. Only adults see its picture unless the file says so."""

    for_adults: bool = True


@functools.cache
def _with_settings(settings: type[Settings], base: type[Device] = Device) -> type[Device]:
    if settings is Settings:
        return base
    return type("Device", (settings, base), {"__module__": __name__})


def device_model(raw: dict[str, Any]) -> type[Device] | None:
    kind = TYPES.get(_type_name(raw.get("type")))
    if kind and kind.opaque:
        return _with_settings(kind.settings, OpaqueDevice)
    if kind and (kind.has_picture or raw.get("picture")):
        return _with_settings(kind.settings, DeviceWithAPicture)
    return _with_settings(kind.settings) if kind else None


def typed_device(raw: object) -> object:
    if not isinstance(raw, dict):
        return raw
    if model := device_model(raw):
        return model.model_validate(raw)
    # With no type there is no telling which of a type's own keys belong, so none is checked yet.
    own = {key for kind in TYPES.values() for key in kind.settings.model_fields}
    return {key: value for key, value in raw.items() if key not in own}
