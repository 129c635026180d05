"""Telling the owners, in the thread and the log, of what only they can mend."""

import logging
from dataclasses import dataclass

from dobby.readings.latest import Readings
from dobby.record.entries import Line, LineKind
from dobby.record.writer import Record
from dobby.values.clock import Clock
from dobby.values.loops import in_words
from dobby.wording import Message, say

log = logging.getLogger(__name__)


@dataclass(frozen=True, kw_only=True)
class OwnerNotices:
    """Writes notices that only the owners can read."""

    readings: Readings
    record: Record
    clock: Clock

    def tell(self, text: Message) -> None:
        log.warning("%s", text)
        owners = self.readings.house.owners_only
        self.record.enqueue(
            Line(at=self.clock.now(), kind=LineKind.NOTICE, text=text, audience=owners)
        )

    def loop_failed(self, name: str) -> None:
        self.tell(
            say(
                "{loop} hit a fault, so I am restarting it."
                " Admin → Doctor says whether it is running again.",
                loop=in_words(name),
            )
        )
