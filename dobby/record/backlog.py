"""What waits to be written, within a bound."""

from collections import deque
from collections.abc import Sequence
from datetime import datetime

from dobby.record.entries import Ending, Entry, Gap, Observation


class Backlog:
    """The queue of entries to write. When it is full, a gap replaces the oldest samples.

    Outcomes and the observations that they cite are never dropped. There cannot be many of
    those, since no command is accepted while the record is down.
    """

    def __init__(self, most: int) -> None:
        self.added = 0  # Groups, ever.
        self._most = most
        self._groups: deque[Sequence[Entry]] = deque()  # Each is written in one commit.
        self._spared: deque[Sequence[Entry]] = deque()
        self._size = 0
        self._lost: dict[str, tuple[datetime, datetime]] = {}
        self._last_shed: dict[tuple[str, str], Observation] = {}

    def __bool__(self) -> bool:
        return bool(self._groups or self._spared or self._lost)

    def __len__(self) -> int:
        return self._size

    @property
    def taken(self) -> int:
        """At least so many of the first groups are no longer here."""
        return 0 if self._spared or self._lost else self.added - len(self._groups)

    def add(self, group: Sequence[Entry]) -> None:
        self.added += 1
        self._groups.append(group)
        self._size += len(group)
        self._trim()

    def _trim(self) -> None:
        while self._size > self._most:
            oldest = self._groups.popleft()
            self._size -= len(oldest)
            cited = any(isinstance(entry, Ending) for entry in oldest)
            kept: list[Entry] = []
            for entry in oldest:
                if isinstance(entry, Observation) and entry.command is None and not cited:
                    self._shed(entry)
                else:
                    kept.append(entry)
            if kept:
                self._spared.append(kept)

    def take(self, about: int) -> list[Sequence[Entry]]:
        """The oldest groups. If writing them fails, hand them to `put_back`."""
        if self._lost:
            gaps = [
                Gap(name, start, "record_down", end) for name, (start, end) in self._lost.items()
            ]
            self._spared.append([*gaps, *self._last_shed.values()])
            self._lost, self._last_shed = {}, {}
        taken = []
        while self._spared and about > 0:
            taken.append(group := self._spared.popleft())
            about -= len(group)
        while self._groups and about > 0:
            taken.append(group := self._groups.popleft())
            self._size -= len(group)
            about -= len(group)
        return taken

    def put_back(self, groups: Sequence[Sequence[Entry]]) -> None:
        older = [*groups, *self._spared]
        self._spared.clear()
        self._groups.extendleft(reversed(older))
        self._size += sum(map(len, older))
        self._trim()

    def _shed(self, sample: Observation) -> None:
        # Each field's newest is kept after all, or its value at the end of the gap would be lost.
        start, end = self._lost.get(sample.device, (sample.at, sample.at))
        self._lost[sample.device] = min(start, sample.at), max(end, sample.at)
        last = self._last_shed.get((sample.device, sample.field), sample)
        self._last_shed[sample.device, sample.field] = max(last, sample, key=lambda it: it.at)
