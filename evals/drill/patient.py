"""`dobby run`, with a date that the drill can step, and perhaps with one guard taken out."""

import os
from collections.abc import Callable
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any
from unittest.mock import patch
from uuid import uuid4

from dobby.cli import main
from dobby.control.flights import Flights
from dobby.record.entries import Entry, Gap
from dobby.record.writer import Record
from dobby.values.clock import Clock

_keep = Record.keep


class SteppedClock(Clock):
    def now(self) -> datetime:
        seconds = float(Path(os.environ["DRILL_OFFSET"]).read_text())
        return super().now() + timedelta(seconds=seconds)


async def _commit_later(record: Record, *entries: Entry, **_: object) -> None:
    record.keep(*entries)


async def _recover_nothing(*_: object) -> dict[str, Any]:
    return {}


def _believe_success(flights: Flights, command: Any, error: Any, *report: Any) -> None:
    if error is None and (flight := flights._flights.get(command)) and flight.undecided:
        flights._confirm(flight, *report)


def _keep_no_gaps(record: Record, *entries: Entry) -> None:
    _keep(record, *(it for it in entries if not isinstance(it, Gap)))


GUARDS: dict[str, tuple[str, Callable[..., object]]] = {
    "idempotency": ("dobby.values.requests.Asker.identify", lambda *_: uuid4()),
    "commit-first": ("dobby.record.writer.Record.commit", _commit_later),
    "recovery": ("dobby.control.supervisor.recover", _recover_nothing),
    "observation": ("dobby.control.flights.Flights.answered", _believe_success),
    "gaps": ("dobby.record.writer.Record.keep", _keep_no_gaps),
}

if __name__ == "__main__":
    patch("dobby.cli.serve.Clock", SteppedClock).start()
    if guard := os.environ.get("DRILL_WITHOUT"):
        patch(*GUARDS[guard]).start()
    main()
