"""A plan's steps. Each is fixed when it is proposed, and stored with the words shown."""

from dataclasses import dataclass
from datetime import date, datetime
from typing import Annotated, Literal, TypeAlias
from uuid import UUID

from pydantic import Discriminator, TypeAdapter

from dobby.control.dispatcher import Wish
from dobby.house.model import House
from dobby.schedules.schedule import Task
from dobby.talk.phrases.meanings import Chore
from dobby.values.requests import Asker
from dobby.values.units import Scale


@dataclass(frozen=True, kw_only=True)
class Do:
    says: str
    wish: Wish
    lasts: float | None = None  # Seconds, after which Dobby ends it.
    kind: Literal["do"] = "do"


@dataclass(frozen=True, kw_only=True)
class Keep:
    """A schedule. With a second task, the two are a pair such as on and off."""

    says: str
    tasks: tuple[Task, ...]
    name: str | None
    kind: Literal["keep"] = "keep"


@dataclass(frozen=True, kw_only=True)
class Alter:
    says: str
    item: UUID
    was: str  # What the item was, so that one edited since is left alone.
    chore: Chore
    until: datetime | None = None
    days: tuple[date, ...] = ()
    kind: Literal["alter"] = "alter"


Step: TypeAlias = Annotated[Do | Keep | Alter, Discriminator("kind")]


@dataclass(frozen=True, kw_only=True)
class Plan:
    asker: Asker
    steps: tuple[Step, ...]
    bound: dict[str, str]  # What each of its devices was, in `binding`'s words.
    scale: Scale | None
    expires: datetime
    for_owners: bool = False  # It came of a review.


PLANS = TypeAdapter(Plan)


def binding(key: str, house: House) -> str:
    device = house.devices.get(key)
    return f"{device.type} {device.entity}" if device else ""
