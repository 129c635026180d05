"""One run of the model, as it is kept."""

from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum
from typing import Any
from uuid import UUID, uuid4

from dobby.readings.latest import View
from dobby.record.entries import Spending


class Purpose(StrEnum):
    TURN = "turn"
    REVIEW = "review"
    NIGHTLY = "nightly pass"


class Status(StrEnum):
    RUNNING = "running"
    DONE = "done"
    STOPPED = "stopped"
    FAILED = "failed"


@dataclass(frozen=True, kw_only=True)
class Run:
    at: datetime
    purpose: Purpose
    people: tuple[str, ...]  # The first pays for it. Dobby's own has nobody.
    speaker: str
    about: str
    model: str
    preset: str
    status: Status = Status.RUNNING
    why: str = ""  # It stopped or failed.
    steps: int = 0
    prompt_tokens: int = 0
    completion_tokens: int = 0
    seconds: float = 0
    tools: tuple[str, ...] = ()
    messages: tuple[dict[str, Any], ...] = ()
    devices: tuple[str, ...] = ()  # These two say who may read it.
    private: bool = False
    id: UUID = field(default_factory=uuid4)

    @property
    def live(self) -> bool:
        return self.status is Status.RUNNING

    @property
    def person(self) -> str:
        return self.people[0] if self.people else ""

    @property
    def spending(self) -> Spending:
        names = Spending.__dataclass_fields__.keys() - {"failure"}
        return Spending(**{it: getattr(self, it) for it in names}, failure=self.why or None)

    def is_open_to(self, view: View) -> bool:
        """It holds what its person could see, which even an owner may not."""
        if view.person == self.person:
            return True
        is_theirs_to_read = self.purpose is Purpose.REVIEW or view.person in view.house.owners
        is_seen = all(key in view.house.devices for key in self.devices)
        return is_theirs_to_read and is_seen and not (self.private or view.reader.own_only)
