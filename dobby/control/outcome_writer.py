"""Outcomes on their way to the record. Commands that were made together share one line."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from uuid import UUID, uuid5

from dobby.readings.latest import Readings
from dobby.record.entries import Ending, Entry, Line, LineKind
from dobby.record.writer import Record
from dobby.thread.batch_wording import summary
from dobby.values.decisions import UNSEEN
from dobby.values.signals import Signal


@dataclass
class _Tally:
    batch: UUID
    person: str
    devices: Mapping[UUID, str]
    endings: dict[UUID, Ending] = field(default_factory=dict)


class OutcomeWriter:
    def __init__(self, record: Record, readings: Readings) -> None:
        self.ended: Signal[Ending] = Signal()
        self._record = record
        self._readings = readings
        self._tallies: dict[UUID, _Tally] = {}  # By command, until its whole batch has ended.

    def expect(
        self, batch: UUID, person: str, devices: Mapping[UUID, str], ended: Iterable[Ending] = ()
    ) -> None:
        """`devices` is by command, and `ended` are outcomes that the record has already."""
        endings = {ending.command: ending for ending in ended}
        for command in [it.command for it in endings.values() if it.rule == UNSEEN]:
            devices = {key: device for key, device in devices.items() if key != command}
            del endings[command]
        if len(endings) < len(devices) and len(devices) > 1:
            self._tallies |= dict.fromkeys(devices, _Tally(batch, person, devices, endings))

    def enqueue(self, *entries: Entry) -> None:
        """The shared line is committed with the last outcome. A later word gets its own."""
        kept = [entry for entry in entries if not self._is_spoken_for(entry)]
        for entry in entries:
            if isinstance(entry, Ending) and (tally := self._tallies.get(entry.command)):
                tally.endings[entry.command] = entry
        for entry in entries:
            tally = self._tallies.get(entry.command) if isinstance(entry, Ending) else None
            if tally and len(tally.endings) == len(tally.devices):
                kept.append(self._close(tally))
        self._record.enqueue(*kept)
        for entry in entries:
            if isinstance(entry, Ending):
                self.ended.emit(entry)

    def _is_spoken_for(self, entry: Entry) -> bool:
        return isinstance(entry, Line) and any(it in self._tallies for it in entry.commands)

    def _close(self, tally: _Tally) -> Line:
        endings = [tally.endings[command] for command in tally.devices]
        for command in tally.devices:
            del self._tallies[command]
        worst, text = summary(self._readings.house, tally.devices, endings)
        return Line(
            key=uuid5(tally.batch, "outcome"),
            at=max(ending.at for ending in endings),
            kind=LineKind.OUTCOME,
            author=tally.person,
            text=text,
            devices=tuple(dict.fromkeys(tally.devices.values())),
            commands=tuple(tally.devices),
            detail={"outcome": worst},
        )
