"""Outcomes on their way to the record. Commands that were made together share one line."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from uuid import UUID, uuid5

from dobby.readings.latest import Readings
from dobby.record.entries import Ending, Entry, Line, LineKind, Observation
from dobby.record.writer import Record
from dobby.thread.batch_wording import summary
from dobby.values.decisions import UNSEEN
from dobby.values.signals import Signal


@dataclass
class _OpenBatch:
    """The outcomes that a batch's commands have had so far."""

    id: UUID
    person: str
    devices: Mapping[UUID, str]
    endings: dict[UUID, Ending] = field(default_factory=dict)


class OutcomeWriter:
    """Queues devices' entries for the record, with one outcome line for a whole batch."""

    def __init__(self, record: Record, readings: Readings) -> None:
        self.ended: Signal[Ending] = Signal()
        self._record = record
        self._readings = readings
        self._open_batches: dict[UUID, _OpenBatch] = {}  # By each of its commands.

    def expect(
        self, batch: UUID, person: str, devices: Mapping[UUID, str], ended: Iterable[Ending] = ()
    ) -> None:
        """Open a batch. `devices` is by command, and `ended` are outcomes already recorded."""
        endings = {ending.command: ending for ending in ended}
        for command in [it.command for it in endings.values() if it.rule == UNSEEN]:
            devices = {key: device for key, device in devices.items() if key != command}
            del endings[command]
        if len(endings) < len(devices) and len(devices) > 1:
            self._open_batches |= dict.fromkeys(
                devices, _OpenBatch(batch, person, devices, endings)
            )

    def enqueue(self, *entries: Entry) -> None:
        """A batch's line goes with its last outcome. An outcome after that gets its own line."""
        if all(isinstance(entry, Observation) for entry in entries):  # As for every sample.
            self._record.enqueue(*entries)
            return
        kept = [entry for entry in entries if not self._is_line_of_an_open_batch(entry)]
        for entry in entries:
            if isinstance(entry, Ending) and (batch := self._open_batches.get(entry.command)):
                batch.endings[entry.command] = entry
        for entry in entries:
            batch = self._open_batches.get(entry.command) if isinstance(entry, Ending) else None
            if batch and len(batch.endings) == len(batch.devices):
                kept.append(self._close(batch))
        self._record.enqueue(*kept)
        for entry in entries:
            if isinstance(entry, Ending):
                self.ended.emit(entry)

    def _is_line_of_an_open_batch(self, entry: Entry) -> bool:
        return isinstance(entry, Line) and any(it in self._open_batches for it in entry.commands)

    def _close(self, batch: _OpenBatch) -> Line:
        endings = [batch.endings[command] for command in batch.devices]
        for command in batch.devices:
            del self._open_batches[command]
        worst, text = summary(self._readings.house, batch.devices, endings)
        return Line(
            key=uuid5(batch.id, "outcome"),
            at=max(ending.at for ending in endings),
            kind=LineKind.OUTCOME,
            author=batch.person,
            text=text,
            devices=tuple(dict.fromkeys(batch.devices.values())),
            commands=tuple(batch.devices),
            detail={"outcome": worst},
        )
