"""What each speaker was last asked and last spoke of, as a state machine with no I/O."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import TypeAlias, assert_never
from uuid import UUID

from dobby.understanding.intents import Inquiry, OpenQuestion, RecentItems, RunCommands
from dobby.values.clock import Clock
from dobby.values.requests import Asker

REMEMBERED_FOR = 120  # Seconds.

Subject: TypeAlias = RunCommands | Inquiry | RecentItems


@dataclass(frozen=True)
class Dialogue:
    """What one speaker's next sentence may lean on."""

    asked: OpenQuestion | None = None
    put: UUID | None = None  # The line that asked it, or the proposal that was put to them.
    recent: Subject | None = None  # What "it" and "them" mean.
    expires: float = 0  # On the steady clock.
    times_called_off: int = 0  # A slow model turn compares this before and after.


@dataclass(frozen=True)
class Replied:
    """Dobby has replied. Whatever was open before is closed."""

    asked: OpenQuestion | None = None
    put: UUID | None = None
    recent: Subject | None = None


@dataclass(frozen=True)
class AnswerPressed:
    """A button of the open question was pressed, so no second press can answer it."""


@dataclass(frozen=True)
class CalledOff:
    """The speaker has said "never mind" or "no"."""


@dataclass(frozen=True)
class Forgotten:
    """It has expired, or may be about something that is gone or hidden now."""


Event: TypeAlias = Replied | AnswerPressed | CalledOff | Forgotten


def after(dialogue: Dialogue, event: Event, now: float) -> Dialogue:
    match event:
        case Replied(asked, put, recent):
            return Dialogue(asked, put, recent, now + REMEMBERED_FOR, dialogue.times_called_off)
        case AnswerPressed():
            return replace(dialogue, put=None)
        case CalledOff():
            return replace(dialogue, times_called_off=dialogue.times_called_off + 1)
        case Forgotten():
            return Dialogue(times_called_off=dialogue.times_called_off)
        case _:
            assert_never(event)


def as_of(dialogue: Dialogue, now: float) -> Dialogue:
    return dialogue if now < dialogue.expires else after(dialogue, Forgotten(), now)


class Dialogues:
    """Every speaker's dialogue, in memory."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._by_speaker: dict[Asker, Dialogue] = {}

    def of(self, asker: Asker) -> Dialogue:
        return as_of(self._by_speaker.get(asker, Dialogue()), self._clock.steady())

    def note(self, asker: Asker, event: Event) -> None:
        self._by_speaker[asker] = after(self.of(asker), event, self._clock.steady())

    @contextmanager
    def answering(self, asker: Asker) -> Iterator[None]:
        """Hide the open question from a second answer, while the first is carried out.

        If that leaves the dialogue as it was, as when the record is down, it is open again.
        """
        before = self.of(asker)
        hidden = self._by_speaker[asker] = replace(before, asked=None, put=None)
        try:
            yield
        finally:
            if self._by_speaker[asker] is hidden:
                self._by_speaker[asker] = before

    def forget_all(self) -> None:
        for asker in self._by_speaker:
            self.note(asker, Forgotten())
