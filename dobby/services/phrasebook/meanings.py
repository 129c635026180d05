"""What a phrase means, as it is stored: an intent without its speaker's room or its date.

These field names are the record's format.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal, TypeAlias
from uuid import UUID

from pydantic import Field

from dobby.readings.energy import EnergyTopic
from dobby.readings.history_request import HistoryKind, Subject
from dobby.understanding.english.time_phrases import When
from dobby.understanding.intents import (
    FieldQuestion,
    QuestionForm,
    SimpleIntent,
    StandingAction,
    StandingKind,
)
from dobby.watches.condition import Condition


@dataclass(frozen=True)
class Selection:
    """Devices by their ids. Which of them are meant may depend on the speaker's room."""

    named: tuple[str, ...] = ()  # Meant from anywhere.
    local: tuple[str, ...] = ()  # Each is meant from the room that it is in.
    otherwise: tuple[str, ...] = ()  # Meant from a room that has none of `local`.
    options: tuple[str, ...] = ()  # To ask about, if that leaves none.

    @property
    def devices(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys((*self.named, *self.local, *self.otherwise, *self.options)))


@dataclass(frozen=True)
class Step:
    """One action, for the devices of a selection."""

    action: str
    arguments: Mapping[str, Any]
    selection: Selection


@dataclass(frozen=True, kw_only=True)
class Commands:
    """Commands for now."""

    kind: Literal["commands"] = "commands"
    steps: tuple[Step, ...]
    unmarked: tuple[str, ...] = ()  # These three are as in `RunCommands`.
    unable: tuple[str, ...] = ()
    unlike: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Scene:
    """One of the house file's scenes."""

    kind: Literal["scene"] = "scene"
    scene: str


@dataclass(frozen=True)
class Moment:
    """A time whose day is counted from the day on which the phrase is said."""

    when: When = field(default_factory=When)  # With no `day` and no `until`.
    days_ahead: int | None = None
    weekday: int | None = None
    until: "Moment | None" = None


@dataclass(frozen=True, kw_only=True)
class Later:
    """Commands or a scene, for a time to come or for a length of time."""

    kind: Literal["later"] = "later"
    what: Annotated[Commands | Scene, Field(discriminator="kind")]
    moment: Moment
    then: "Later | None" = None


@dataclass(frozen=True, kw_only=True)
class StateQuestion:
    """A question about how devices read now."""

    kind: Literal["state"] = "state"
    selection: Selection
    looks: tuple[FieldQuestion, ...]
    form: QuestionForm
    yes_if: QuestionForm | None = None
    lacks_a_lock: bool = False
    passed_by: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class HistoryQuestion:
    """A question about the past. Its period is kept in words, which are read again each time."""

    kind: Literal["history"] = "history"
    selection: Selection
    asks: HistoryKind
    subjects: tuple[Subject, ...]
    period: str = ""


@dataclass(frozen=True, kw_only=True)
class OutlookQuestion:
    """A question for a forecast or a calendar."""

    kind: Literal["outlook"] = "outlook"
    selection: Selection
    period: str = ""


@dataclass(frozen=True, kw_only=True)
class EnergyQuestion:
    """A question about electricity. With an empty selection, it is about the whole house."""

    kind: Literal["energy"] = "energy"
    selection: Selection
    topic: EnergyTopic
    period: str = ""


@dataclass(frozen=True, kw_only=True)
class Pictures:
    """A look through some cameras."""

    kind: Literal["pictures"] = "pictures"
    selection: Selection


@dataclass(frozen=True, kw_only=True)
class NewWatch:
    """A watch to propose. "me" in `tell` is whoever says the phrase."""

    kind: Literal["watch"] = "watch"
    selection: Selection
    conditions: tuple[Condition, ...]
    tell: tuple[str, ...]
    urgent: bool = False
    news: bool | None = None


@dataclass(frozen=True, kw_only=True)
class Managing:
    """Listing schedules or watches, or pausing, resuming or skipping one."""

    kind: Literal["manage"] = "manage"
    action: StandingAction
    noun: StandingKind | None = None
    item: UUID | None = None  # None lists all of its noun.
    selection: Selection = field(default_factory=Selection)  # That item's devices.


@dataclass(frozen=True, kw_only=True)
class NewKitchenTimer:
    """A countdown of so many seconds, or an alarm at a moment."""

    kind: Literal["kitchen timer"] = "kitchen timer"
    seconds: float | None = None
    moment: Moment | None = None
    name: str = ""


@dataclass(frozen=True, kw_only=True)
class Simple:
    """An intent that takes no arguments."""

    kind: Literal["simple"] = "simple"
    intent: SimpleIntent


Meaning: TypeAlias = Annotated[
    Commands
    | Scene
    | Later
    | StateQuestion
    | HistoryQuestion
    | OutlookQuestion
    | EnergyQuestion
    | Pictures
    | NewWatch
    | Managing
    | NewKitchenTimer
    | Simple,
    Field(discriminator="kind"),
]


def selections_in(meaning: Meaning | None) -> list[Selection]:
    match meaning:
        case None | Scene() | Simple() | NewKitchenTimer():
            return []
        case Commands():
            return [step.selection for step in meaning.steps]
        case Later():
            return selections_in(meaning.what) + selections_in(meaning.then)
        case _:
            return [meaning.selection]


def scenes_in(meaning: Meaning | None) -> list[str]:
    if isinstance(meaning, Later):
        return scenes_in(meaning.what) + scenes_in(meaning.then)
    return [meaning.scene] if isinstance(meaning, Scene) else []
