"""The house file's sections, as frozen values. A key is here only if the code enforces it."""

import functools
import re
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated, Any

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    StringConstraints,
    ValidationInfo,
    field_validator,
    model_validator,
)

from dobby.devices.declaration import DeviceType, Limits, Settings
from dobby.devices.registry import TYPES
from dobby.house import scalars
from dobby.house.scalars import (
    Duration,
    Entity,
    Name,
    Names,
    Reference,
    References,
    as_word,
    did_you_mean,
    one_of,
)
from dobby.values.text import Text, listing
from dobby.wording import the

PROPOSALS_LAST = 3600


class Section(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Role(StrEnum):
    OWNER = "owner"
    ADULT = "adult"
    CHILD = "child"
    GUEST = "guest"


class Preset(StrEnum):
    """From the strictest."""

    ADVISE = "advise"
    PROPOSE = "propose"
    ACT = "act"


class HomeAssistant(Section):
    url: scalars.Address
    ca_file: Text | None = None


class Web(Section):
    listen: scalars.Interface = "127.0.0.1"
    public_url: scalars.Origin | None = None


class Heartbeat(Section):
    webhook: scalars.Webhook
    every: Duration = 60


class Backups(Section):
    keep: Annotated[scalars.Count, Field(le=1000)] = 7  # Nightly ones. With 0, none is made.
    folder: Text | None = None


# A word that is no preset is kept, since it must stop the AI and not the house: see leash.py.
PresetName = Annotated[Name, BeforeValidator(as_word)]
Steps = Annotated[scalars.Count, Field(ge=1, le=30)]


class Caps(Section):
    """For one day on the house's clock."""

    turns: scalars.Count | None = None
    tokens: scalars.Count | None = None


class HouseCaps(Section):
    turns: scalars.Count = 500
    tokens: scalars.Count = 2_000_000


class Model(Section):
    base_url: scalars.Address
    name: Name
    enabled: bool = True
    preset: PresetName = Preset.ADVISE
    steps: Steps = 4
    timeout: Duration = 60
    review_steps: Steps = 10
    review_timeout: Duration = 300
    caps: HouseCaps = HouseCaps()
    caps_each: Caps = Caps()  # For anyone who has none of their own.
    proposals_last: Duration = PROPOSALS_LAST
    trust: bool = True
    trust_lasts: Duration = 1800
    nightly_facts: bool = False
    personality: Annotated[Text, StringConstraints(max_length=300)] | None = None
    extra_body: Annotated[dict[str, Any], BeforeValidator(scalars.as_json)] = Field(
        default_factory=dict
    )


if TYPE_CHECKING:
    OwnLimits = Limits
else:  # Every key that some type lets a person have a stricter copy of.
    _LIMITS = dict.fromkeys(k.settings for k in TYPES.values() if issubclass(k.settings, Limits))
    OwnLimits = type("OwnLimits", tuple(_LIMITS), {"__module__": __name__})


class Person(Section):
    role: Annotated[Role, one_of(list(Role))]
    name: Name
    room: Name | None = None  # Where they usually are.
    rooms: Names | None = None  # The only ones that they may see.
    until: scalars.Day | None = None
    limits: dict[Reference, OwnLimits] = Field(default_factory=dict)
    shared: bool = False  # A screen that several people use.
    notify: scalars.Notifiers = ()
    quiet_hours: scalars.QuietHours | None = None  # In place of the house's.
    preset: PresetName | None = None  # It counts where it is stricter than the house's.
    caps: Caps = Caps()

    @property
    def grown(self) -> bool:
        return self.role in (Role.OWNER, Role.ADULT)


class Floor(Section):
    name: Name
    aliases: Names = ()


class Room(Floor):
    floor: Name | None = None


class Group(Section):
    name: Name
    aliases: Names = ()
    devices: References


class SceneStep(BaseModel):
    """Its other keys are the action's arguments."""

    model_config = ConfigDict(frozen=True, extra="allow")

    device: Reference  # Or a group.
    action: Annotated[Name, BeforeValidator(as_word)]

    @property
    def arguments(self) -> dict[str, Any]:
        return self.model_extra or {}


class Scene(Section):
    name: Name
    aliases: Names = ()
    steps: tuple[SceneStep, ...]

    @model_validator(mode="after")
    def _does_something(self) -> "Scene":
        if not self.steps:
            raise ValueError("a scene needs at least one step")
        return self


_ALSO = {other: kind.name for kind in TYPES.values() for other in kind.also}


def _type_name(raw: object) -> str:
    name = as_word(raw).removesuffix("_sensor")
    return _ALSO.get(name, name)


class Device(Settings):
    """The keys that every device has. Its type's own are added by `device_model`."""

    type: Annotated[str, one_of(TYPES), BeforeValidator(_type_name)]
    entity: Entity
    entities: dict[str, Entity] = Field(default_factory=dict)  # Further ones, by role.
    name: Name
    room: Name | None = None
    aliases: Names = ()
    hands_only: bool = False
    destructive: bool = False  # The AI never commands it without a Proceed.
    often_offline: bool = False
    visible_to: References | None = None
    confirm_within: Duration | None = None

    @field_validator("entity")
    @classmethod
    def _suits_the_type(cls, entity: str, info: ValidationInfo) -> str:
        kind, domain = TYPES.get(info.data.get("type", "")), entity.partition(".")[0]
        if kind and domain not in kind.domains:
            suited = [other.name for other in TYPES.values() if domain in other.domains]
            mend = f", or the type {listing(suited, 'or')}" if 0 < len(suited) < 5 else ""
            raise ValueError(
                f"{entity} cannot be a {kind.label}. Use a {kind.domains[0]}.… entity{mend}"
            )
        return entity

    @field_validator("entities")
    @classmethod
    def _suit_their_roles(cls, entities: dict[str, str], info: ValidationInfo) -> dict[str, str]:
        if kind := TYPES.get(info.data.get("type", "")):
            parts = {part.field.name: part for part in kind.parts}
            for role, entity in entities.items():
                if not parts:
                    raise ValueError(
                        f"a {kind.label} has just one entity. For several, use a group"
                    )
                if role not in parts:
                    raise ValueError(f"there is no role “{role[:60]}”. {did_you_mean(role, parts)}")
                if entity.partition(".")[0] not in (domains := parts[role].domains):
                    raise ValueError(f"{entity} cannot be its {role}. Use a {domains[0]}.… entity")
        return entities

    @property
    def kind(self) -> DeviceType:
        return TYPES[self.type]

    @property
    def called(self) -> str:
        return self.name if self.kind.is_somebody else the(self.name)

    @property
    def verb(self) -> str:
        is_plural = (
            re.search(r"(?i)[^\W\dsuia](?<!stair)s$", self.name) and not self.kind.is_somebody
        )
        return {"is": "are", "has": "have"}[self.kind.verb] if is_plural else self.kind.verb

    @property
    def bound(self) -> dict[str | None, str]:
        """Every entity by its role. The main one has none."""
        return {None: self.entity, **dict(self.entities.items())}


@functools.cache
def _with_settings(settings: type[Settings]) -> type[Device]:
    if settings is Settings:
        return Device
    return type("Device", (settings, Device), {"__module__": __name__})


def device_model(raw: dict[str, Any]) -> type[Device] | None:
    kind = TYPES.get(_type_name(raw.get("type")))
    return _with_settings(kind.settings) if kind else None


def typed_device(raw: object) -> object:
    if not isinstance(raw, dict):
        return raw
    if model := device_model(raw):
        return model.model_validate(raw)
    # With no type there is no telling which of a type's own keys belong, so they wait their turn.
    own = {key for kind in TYPES.values() for key in kind.settings.model_fields}
    return {key: value for key, value in raw.items() if key not in own}
