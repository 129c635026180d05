"""Messages that the model is still working on: who is shown one, and who may stop it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from uuid import UUID, uuid4, uuid5

from dobby.ai.gateway import ModelGateway
from dobby.house import rights
from dobby.readings.latest import Readings
from dobby.record import lines
from dobby.record.entries import Line, LineKind
from dobby.record.writer import Record
from dobby.thread.wording import NOTHING_CHANGED
from dobby.values.clock import Clock
from dobby.values.requests import Asker, Channel
from dobby.values.signals import Signal
from dobby.wording import NOTHING, Message, say, sentences, speaker_label

_FOR_THE_MODEL = "for_model"
_LINES_LOOKED_AT = 1000  # For a message with no reply, after a restart.


@dataclass
class OpenTurn:
    """A message that waits for the model."""

    asker: Asker
    message: Line
    is_private: bool  # Not everybody may read its message.
    id: UUID = field(default_factory=uuid4)  # Its run has the same.
    stopped: Message = NOTHING  # Why it was stopped, if it was.


def marked_for_the_model(message: Line) -> Line:
    """The mark is committed with the message, so a crash at any later point is noticed."""
    return replace(message, detail={**message.detail, _FOR_THE_MODEL: True})


class OpenTurns:
    """The turns that are under way."""

    def __init__(
        self, gateway: ModelGateway, readings: Readings, record: Record, clock: Clock
    ) -> None:
        self.changed: Signal[OpenTurn] = Signal()
        self._gateway = gateway
        self._readings = readings
        self._record = record
        self._clock = clock
        self._open: dict[UUID, OpenTurn] = {}

    @contextmanager
    def showing(self, turn: OpenTurn) -> Iterator[None]:
        self._open[turn.id] = turn
        self.changed.emit(turn)
        try:
            yield
        finally:
            self._open.pop(turn.id, None)
            self.changed.emit(turn)

    @property
    def any_open(self) -> bool:
        return bool(self._open)

    def seen_by(self, person: str) -> list[OpenTurn]:
        return [turn for turn in self._open.values() if self.is_seen_by(person, turn)]

    def is_seen_by(self, person: str, turn: OpenTurn) -> bool:
        if person == turn.asker.person:
            return True
        return not (turn.is_private or self._readings.view(person).reader.own_only)

    def asked_by(self, asker: Asker) -> list[OpenTurn]:
        return [turn for turn in self._open.values() if turn.asker == asker]

    def may_stop(self, asker: Asker, turn: OpenTurn) -> bool:
        is_their_own = asker == turn.asker
        return is_their_own or rights.may_stop(asker, turn.asker.person, self._readings.house)

    def stop(self, asker: Asker, turn: OpenTurn) -> None:
        turn.stopped = _stopped_by(asker)
        self._gateway.stop(turn.id, turn.stopped)
        self._open.pop(turn.id, None)
        self.changed.emit(turn)

    @contextmanager
    def stopping(self, asker: Asker, turns: list[OpenTurn]) -> Iterator[None]:
        """Mark the turns as stopped now, and end them after the block so their replies follow."""
        for turn in turns:
            turn.stopped = _stopped_by(asker)
        try:
            yield
        finally:  # With the record down too.
            for turn in turns:
                self.stop(asker, turn)

    async def close_those_cut_off(self) -> None:
        """Reply to each message that the last stop left waiting.

        A command is committed with its reply, so a message with no reply has sent none.
        """
        latest = await lines.latest(self._record.queries, _LINES_LOOKED_AT)
        written = {line.key for line in latest}
        for message in latest:
            reply = uuid5(message.key, "reply")
            if message.detail.get(_FOR_THE_MODEL) and reply not in written:
                text = say(
                    "I was stopped before the AI had answered {person}.",
                    person=speaker_label(message.speaker),
                )
                self._record.enqueue(
                    Line(
                        key=reply,
                        at=self._clock.now(),
                        kind=LineKind.REPLY,
                        author=message.author,
                        text=sentences(text, NOTHING_CHANGED),
                        audience=message.audience,
                        devices=message.devices,
                        detail={"via": Channel.MODEL},
                    )
                )
        await self._record.flush()


def _stopped_by(asker: Asker) -> Message:
    return say("{person} stopped the AI.", person=speaker_label(asker.speaker))
