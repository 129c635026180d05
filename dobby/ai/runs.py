"""One run of the model, as it is kept."""

from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum
from typing import Any
from uuid import UUID, uuid4

from dobby.house import rights
from dobby.readings.latest import View
from dobby.record.entries import Spending
from dobby.values.audience import Audience
from dobby.wording import NOTHING, Message, say, verbatim


class Purpose(StrEnum):
    """What a run is for."""

    TURN = "turn"
    REVIEW = "review"
    BRIEF = "brief"
    NIGHTLY = "nightly pass"


class Status(StrEnum):
    """Whether a run is under way, or how it ended."""

    RUNNING = "running"
    DONE = "done"
    STOPPED = "stopped"
    FAILED = "failed"


@dataclass(frozen=True, kw_only=True)
class Run:
    """One use of the model, with its transcript and its cost. It is stored."""

    at: datetime
    purpose: Purpose
    people: tuple[str, ...]  # A person, or a screen and who is at it. Dobby's own has nobody.
    speaker: str
    about: str
    subject: Message = NOTHING  # `about` for any language, where the words are Dobby's.
    model: str
    preset: str
    status: Status = Status.RUNNING
    why: Message = NOTHING  # Why it stopped or failed.
    cause: Message = NOTHING  # What its server said of that, which only owners are shown.
    steps: int = 0
    prompt_tokens: int = 0
    completion_tokens: int = 0
    seconds: float = 0
    tools: tuple[str, ...] = ()
    messages: tuple[dict[str, Any], ...] = ()
    devices: tuple[str, ...] = ()  # Those that it may speak of,
    readers: tuple[str, ...] = ()  # and who could see all that it holds when it ran.
    id: UUID = field(default_factory=uuid4)

    @property
    def live(self) -> bool:
        return self.status is Status.RUNNING

    @property
    def title(self) -> Message:
        """What the run is about, for a page."""
        is_nightly = self.purpose is Purpose.NIGHTLY
        return say("The last day's thread") if is_nightly else self.subject or verbatim(self.about)

    @property
    def person(self) -> str:
        return self.people[0] if self.people else ""

    @property
    def named(self) -> str | None:
        return self.people[1] if self.people[1:] else None

    @property
    def spending(self) -> Spending:
        names = Spending.__dataclass_fields__.keys() - {"failure"}
        return Spending(**{it: getattr(self, it) for it in names}, failure=str(self.why) or None)

    @property
    def audience(self) -> Audience:
        return Audience.only(self.readers)

    def is_open_to(self, view: View) -> bool:
        """Whether this reader may see the run. It can hold what even an owner may not see."""
        reader = view.reader
        if reader.was(self.person, self.at):
            return True
        is_theirs_to_read = self.purpose is Purpose.REVIEW or rights.is_an_owner(
            view.person, view.house
        )
        was_a_reader = any(reader.was(it, self.at) for it in self.readers)
        is_hidden = any(reader.hides(it, self.at) for it in self.devices)
        return is_theirs_to_read and was_a_reader and not (is_hidden or reader.own_only)
