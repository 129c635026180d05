"""A notification, its delivery to one phone, and a press of one of its buttons."""

from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum
from typing import Annotated
from uuid import UUID, uuid4

from pydantic import Field

from dobby.values.requests import Asker
from dobby.wording import Message, say_in


class Button(StrEnum):
    """A button on a notification. Android shows at most three."""

    ACKNOWLEDGE = "acknowledge"
    DONE = "done"
    SNOOZE = "snooze"
    STOP = "stop"

    @property
    def label(self) -> Message:
        return {
            Button.ACKNOWLEDGE: say_in("button", "Acknowledge"),
            Button.DONE: say_in("button", "Done"),
            Button.SNOOZE: say_in("button", "Snooze"),
            Button.STOP: say_in("button", "Stop"),
        }[self]


class Progress(StrEnum):
    """How far a delivery has got. Dobby never learns whether a person saw it."""

    WAITING = "waiting"
    SENT = "sent"  # Home Assistant took it.
    NOT_SENT = "not sent"


@dataclass(frozen=True, kw_only=True)
class Notification:
    """Something to tell on phones. The stored names date from when each was of a breach."""

    kind: str = "breach"  # Chooses who is given the presses of its buttons.
    item: Annotated[UUID, Field(alias="watch")]  # Its history says whether this was sent.
    # Such as one breach of a watch. On a phone, a notification replaces any of the same occasion.
    occasion: Annotated[UUID, Field(alias="breach")]
    title: Message
    message: Message
    route: str = ""  # The page that it opens. Empty for the occasion's, if that is a breach.
    buttons: tuple[Button, ...] = ()
    device: str = ""  # If it is about one, only those who may see the device are told.
    with_picture: bool = False  # The device's, for those who may see that too.
    urgent: bool = False  # It breaks quiet hours, and sounds on a muted phone.
    breaks_quiet_hours: bool = False  # Without sounding on a muted phone.
    stale_at: datetime | None = None  # It is not worth sending after this.
    sender: str = ""  # A person to tell if it cannot be sent.

    @property
    def page(self) -> str:
        return self.route or (f"/breaches/{self.occasion}" if self.kind == "breach" else "/")

    @property
    def devices(self) -> tuple[str, ...]:
        return (self.device,) if self.device else ()


@dataclass(frozen=True, kw_only=True)
class Delivery(Notification):
    """One notification for one phone. It is live while it waits, or its buttons can be pressed."""

    person: str
    target: str
    made: datetime
    progress: Progress = Progress.WAITING
    withdrawn: bool = False
    pressed: Button | None = None
    tries: int = 0
    not_before: datetime | None = None
    id: UUID = field(default_factory=uuid4)
    live: bool = True


@dataclass(frozen=True)
class Press:
    """A button that the person to whom it was sent has pressed, for the first time."""

    asker: Asker
    button: Button
    item: UUID
    occasion: UUID
