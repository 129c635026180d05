"""What each speaker was last asked, and last spoke of. Both expire."""

from collections import Counter
from uuid import UUID

from dobby.talk.phrases.meanings import Inquiry, Kept, Order, Pending, Setting
from dobby.values.clock import Clock
from dobby.values.requests import Asker

STANDS_FOR = 120


class Contexts:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self.called_off: Counter[Asker] = Counter()  # So that a slow turn can tell.
        self._held: dict[Asker, tuple[Setting, float]] = {}
        self._asked_in: dict[Asker, UUID | None] = {}

    def setting(self, asker: Asker, room: str | None) -> Setting:
        held, until = self._held.get(asker, (Setting(), 0))
        return (
            Setting(room, held.asked, held.recent)
            if self._clock.steady() < until
            else Setting(room)
        )

    def hold(
        self,
        asker: Asker,
        *,
        asked: Pending | None = None,
        line: UUID | None = None,  # The one that asked it.
        recent: Order | Inquiry | Kept | None = None,
    ) -> None:
        self._held[asker] = Setting(None, asked, recent), self._clock.steady() + STANDS_FOR
        self._asked_in[asker] = line

    def awaits(self, asker: Asker, line: UUID) -> bool:
        return self._asked_in.get(asker) == line and bool(self.setting(asker, None).asked)

    def call_off(self, asker: Asker) -> None:
        self.called_off[asker] += 1

    def forget(self) -> None:
        self._held.clear()
