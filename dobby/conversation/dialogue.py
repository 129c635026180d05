"""What each speaker was last asked, and last spoke of. Both expire."""

from collections import Counter
from dataclasses import dataclass
from uuid import UUID

from dobby.understanding.intents import (
    Inquiry,
    OpenQuestion,
    RecentItems,
    RunCommands,
    SpeakerContext,
)
from dobby.values.clock import Clock
from dobby.values.requests import Asker

STANDS_FOR = 120


@dataclass
class _Held:
    asked: OpenQuestion | None
    line: UUID | None  # The one that asked it, or the plan that was put to them.
    recent: RunCommands | Inquiry | RecentItems | None
    until: float


class Contexts:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self.called_off: Counter[Asker] = Counter()  # So that a slow turn can tell.
        self._held: dict[Asker, _Held] = {}

    def context(self, asker: Asker, room: str | None) -> SpeakerContext:
        held = self._standing(asker)
        return SpeakerContext(room, held.asked, held.recent) if held else SpeakerContext(room)

    def hold(
        self,
        asker: Asker,
        *,
        asked: OpenQuestion | None = None,
        line: UUID | None = None,
        recent: RunCommands | Inquiry | RecentItems | None = None,
    ) -> None:
        self._held[asker] = _Held(asked, line, recent, self._clock.steady() + STANDS_FOR)

    def claim(self, asker: Asker, line: UUID) -> bool:
        """Whether the open question is the one in that line. Of two presses, only one gets it."""
        held = self._standing(asker)
        if not (held and held.asked and held.line == line):
            return False
        held.line = None
        return True

    def last_put(self, asker: Asker) -> UUID | None:
        held = self._standing(asker)
        return held.line if held else None

    def call_off(self, asker: Asker) -> None:
        self.called_off[asker] += 1

    def forget(self) -> None:
        self._held.clear()

    def _standing(self, asker: Asker) -> _Held | None:
        held = self._held.get(asker)
        return held if held and self._clock.steady() < held.until else None
