"""A plan's steps. Each is fixed when it is proposed, and stored with the words shown."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, datetime
from typing import Annotated, Literal, Self, TypeAlias
from uuid import UUID

from pydantic import Discriminator, Field, TypeAdapter

from dobby.devices.speech import ANNOUNCE
from dobby.house.model import House
from dobby.house.visibility import confidants
from dobby.outside.tools import Call
from dobby.readings.latest import Readings, View
from dobby.schedules.schedule import Task
from dobby.standing.edits import Edit
from dobby.understanding.intents import StandingAction, TellPeople
from dobby.values.audience import EVERYONE, Audience
from dobby.values.periods import Period
from dobby.values.requests import Asker, Command
from dobby.values.units import Scale
from dobby.wording import NOTHING, Message


@dataclass(frozen=True, kw_only=True)
class CommandStep:
    """A command for now."""

    says: Message
    command: Annotated[Command, Field(alias="wish")]  # As it is stored.
    lasts: float | None = None  # Seconds, after which Dobby ends it.
    kind: Literal["do"] = "do"


@dataclass(frozen=True, kw_only=True)
class ScheduleStep:
    """A schedule. With a second task, the two are a pair such as on and off."""

    says: Message
    tasks: tuple[Task, ...]
    name: str | None
    kind: Literal["keep"] = "keep"


@dataclass(frozen=True, kw_only=True)
class ChangeStep:
    """Pausing, resuming, skipping or removing a schedule or a watch."""

    says: Message
    item: UUID
    was: str  # What the item was, so that one edited since is left alone.
    action: Annotated[StandingAction, Field(alias="chore")]  # As it is stored.
    until: datetime | None = None
    days: tuple[date, ...] = ()
    kind: Literal["alter"] = "alter"


@dataclass(frozen=True, kw_only=True)
class AwayStep:
    """Saying that everybody is away for a period, or with none, that they are back."""

    says: Message
    period: Period | None
    every: bool = False  # Every schedule is held, and not only the routine ones.
    kind: Literal["away"] = "away"


@dataclass(frozen=True, kw_only=True)
class ToolStep:
    """A write on an outside server."""

    says: Message
    call: Call
    kind: Literal["use"] = "use"


@dataclass(frozen=True, kw_only=True)
class MessageStep:
    """A personal message, which is sent in the name of whoever presses Proceed."""

    says: Message
    message: TellPeople
    kind: Literal["tell"] = "tell"


Step: TypeAlias = Annotated[
    CommandStep | ScheduleStep | ChangeStep | AwayStep | ToolStep | MessageStep,
    Discriminator("kind"),
]


def own_words_in(step: Step) -> str:
    """The words that it would pass on for somebody, if it is a message or an announcement."""
    if isinstance(step, CommandStep) and step.command.action == ANNOUNCE:
        return str(step.command.arguments.get("message", ""))
    return step.message.text if isinstance(step, MessageStep) else ""


@dataclass(frozen=True)
class Secrecy:
    """What keeps a plan from some people, besides the devices of its steps."""

    devices: tuple[str, ...] = ()
    audience: Audience = EVERYONE
    servers: tuple[str, ...] = ()

    @classmethod
    def of(
        cls, seen: Iterable[str], view: View, *, is_private: bool, servers: Iterable[str] = ()
    ) -> Self:
        devices = view.house.devices
        secret = (
            key
            for key in dict.fromkeys(seen)
            if key not in devices or devices[key].visible_to is not None
        )
        users = view.house.users_of(servers) if (servers := tuple(servers)) else EVERYONE
        audience = confidants(view.house, view.person) if is_private else users
        return cls(tuple(secret), audience, servers)

    def admits(self, view: View) -> bool:
        is_meant = self.audience.includes(view.person)
        is_meant &= not self.servers or view.house.users_of(self.servers).includes(view.person)
        return is_meant and all(key in view.house.devices for key in self.devices)


@dataclass(frozen=True, kw_only=True)
class Plan:
    """Steps to run in order, and what the house was like when they were proposed."""

    asker: Asker
    steps: tuple[Step, ...]
    bound: dict[str, str]  # What each of its devices was, in `binding`'s words.
    scale: Scale | None
    expires: datetime
    for_owners: bool = False  # It came of a review.
    secrecy: Secrecy = Secrecy()
    by_ai: bool = True  # Otherwise a voice or an agent asked for exactly this.

    def saying(self, text: Message = NOTHING) -> Edit:
        """An edit with this text, which only those who may see the plan can read."""
        devices = tuple(dict.fromkeys((*self.bound, *self.secrecy.devices)))
        return Edit(
            text, devices, audience=self.secrecy.audience, outside=bool(self.secrecy.servers)
        )

    def is_seen_in(self, view: View) -> bool:
        return self.secrecy.admits(view) and all(key in view.house.devices for key in self.bound)

    def has_drifted(self, readings: Readings) -> bool:
        """Whether the house file has changed what its steps would mean."""
        rebound = (binding(key, readings.house) != it for key, it in self.bound.items())
        return self.scale != readings.locale.scale or any(rebound)


PLANS = TypeAdapter(Plan)


def binding(key: str, house: House) -> str:
    device = house.devices.get(key)
    return f"{device.type} {device.entity}" if device else ""
