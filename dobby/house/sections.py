"""The house file's sections, as frozen values. A key is here only if the code enforces it."""

from enum import StrEnum
from typing import TYPE_CHECKING, Annotated, Any, Self

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    PrivateAttr,
    StringConstraints,
    model_validator,
)

from dobby.devices.declaration import Limits
from dobby.devices.registry import TYPES
from dobby.house import scalars
from dobby.house.scalars import Duration, Name, Names, Reference, References, as_word, choice_of
from dobby.values.text import Text
from dobby.wording import say

PROPOSALS_LAST = 3600


class Section(BaseModel):
    """A part of the house file. It is frozen, and an unknown key is an error."""

    model_config = ConfigDict(frozen=True, extra="forbid")


class Role(StrEnum):
    """A person's standing in the house, which decides their rights."""

    OWNER = "owner"
    ADULT = "adult"
    CHILD = "child"
    GUEST = "guest"


class Preset(StrEnum):
    """How much the AI may do by itself, from the strictest."""

    ADVISE = "advise"
    PROPOSE = "propose"
    ACT = "act"


class HomeAssistant(Section):
    """Where Home Assistant is. Its token is never in the house file."""

    url: scalars.Address
    ca_file: Text | None = None


class Web(Section):
    """Where Dobby serves its pages."""

    listen: scalars.Interface = "127.0.0.1"
    public_url: scalars.PublicAddress | None = None


class Heartbeat(Section):
    """A webhook that Dobby calls regularly, so that Home Assistant can tell if Dobby stops."""

    webhook: scalars.Webhook
    every: Duration = 60


class Backups(Section):
    """How many nightly backups are kept, and where."""

    keep: Annotated[scalars.Count, Field(le=1000)] = 7  # Nightly ones. With 0, none is made.
    folder: Text | None = None


class Encoder(Section):
    """Whether the sentence encoder makes guesses, and the owner's own copy of it, if any."""

    enabled: bool = True
    folder: Text | None = None


# A word that is no preset is kept, since it must stop only the AI: see `unknown_preset`.
PresetName = Annotated[Name, BeforeValidator(as_word)]
Steps = Annotated[scalars.Count, Field(ge=1, le=30)]


class Caps(Section):
    """One person's limits on the AI, for one day on the house's clock."""

    turns: scalars.Count | None = None
    tokens: scalars.Count | None = None


class HouseCaps(Section):
    """The whole house's limits on the AI, for one day on the house's clock."""

    turns: scalars.Count = 500
    tokens: scalars.Count = 2_000_000


class Model(Section):
    """The AI's server, and what the AI may do."""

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
    """A member of the household, a guest or a shared screen."""

    role: Annotated[Role, choice_of(list(Role))]
    name: Name
    language: scalars.LanguageCode | None = None  # In place of the house's.
    room: Name | None = None  # Where they usually are.
    rooms: Names | None = None  # The only ones that they may see.
    until: scalars.Day | None = None
    limits: dict[Reference, OwnLimits] = Field(default_factory=dict)
    shared: bool = False  # A screen that several people use.
    ha_user: scalars.HassUserId | None = None  # Signs them in through ingress.
    notify: scalars.Notifiers = ()
    quiet_hours: scalars.QuietHours | None = None  # In place of the house's.
    preset: PresetName | None = None  # It counts where it is stricter than the house's.
    caps: Caps = Caps()

    @property
    def grown(self) -> bool:
        return self.role in (Role.OWNER, Role.ADULT)


class Floor(Section):
    """A floor's name and aliases."""

    name: Name
    aliases: Names = ()

    _level: int | None = PrivateAttr(None)  # No file can set it, so it is not a field.

    @property
    def level(self) -> int | None:
        """Its level in Home Assistant, in a house that follows it."""
        return self._level

    def at_level(self, level: int | None) -> Self:
        floor = self.model_copy()
        floor._level = level
        return floor


class Room(Floor):
    """A room's name and aliases, and the floor that it is on."""

    floor: Name | None = None


class Group(Section):
    """Devices that can be commanded by one name."""

    name: Name
    aliases: Names = ()
    devices: References


class SceneStep(BaseModel):
    """One action of a scene. Its other keys are the action's arguments."""

    model_config = ConfigDict(frozen=True, extra="allow")

    device: Reference  # Or a group.
    action: Annotated[Name, BeforeValidator(as_word)]

    @property
    def arguments(self) -> dict[str, Any]:
        return self.model_extra or {}


class Scene(Section):
    """A named list of steps that run together."""

    name: Name
    aliases: Names = ()
    steps: tuple[SceneStep, ...]

    @model_validator(mode="after")
    def _does_something(self) -> "Scene":
        if not self.steps:
            raise ValueError(say("a scene needs at least one step"))
        return self
