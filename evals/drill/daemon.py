"""`dobby run` as the drill starts it: its date and loops can be upset, and guards removed."""

import os
import pkgutil
from collections.abc import Callable
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any
from unittest.mock import patch
from uuid import uuid4

from dobby.cli import main
from dobby.control.outcome_rules import PendingCommands
from dobby.record.entries import Entry, Gap
from dobby.record.writer import Record
from dobby.values.clock import Clock

_keep = Record.enqueue


# A step that each of these loops takes often.
LOOP_STEPS = {
    "record_writer": "dobby.record.writer._is_time_to_stamp",
    "home_assistant_link": "dobby.hass.session.Session._route",
    "house_file": "dobby.house.saves.Saves.look",
    "schedules": "dobby.values.due_queue.DueQueue.due",
    "clock": "dobby.maintenance.clock_monitor.ClockMonitor._tell_if_behind",
}


class PlantedBug(Exception):
    """The error that the drill raises inside a background loop."""


def _told(name: str) -> str:
    return Path(os.environ["DRILL_FOLDER"], name).read_text()


def _plant_bug(loop: str, target: str) -> None:
    step = pkgutil.resolve_name(target)

    def sabotaged(*arguments: object) -> object:
        if _told("sabotage") == loop:
            raise PlantedBug
        return step(*arguments)

    patch(target, sabotaged).start()


class SteppedClock(Clock):
    """A clock that is wrong by an offset which the drill sets."""

    def now(self) -> datetime:
        return super().now() + timedelta(seconds=float(_told("offset")))


async def _commit_later(record: Record, *entries: Entry, **_: object) -> None:
    record.enqueue(*entries)


async def _recover_nothing(*_: object) -> dict[str, Any]:
    return {}


def _believe_success(
    pending_commands: PendingCommands, command: Any, error: Any, *report: Any
) -> None:
    if (
        error is None
        and (pending := pending_commands._pending_commands.get(command))
        and pending.undecided
    ):
        pending_commands._confirm(pending, *report)


def _keep_no_gaps(record: Record, *entries: Entry) -> None:
    _keep(record, *(it for it in entries if not isinstance(it, Gap)))


GUARDS: dict[str, tuple[str, Callable[..., object]]] = {
    "idempotency": ("dobby.values.requests.Asker.identify", lambda *_: uuid4()),
    "commit-first": ("dobby.record.writer.Record.commit", _commit_later),
    "recovery": ("dobby.control.supervisor.recover", _recover_nothing),
    "observation": ("dobby.control.outcome_rules.PendingCommands.answered", _believe_success),
    "gaps": ("dobby.record.writer.Record.enqueue", _keep_no_gaps),
    "whole-file": ("dobby.house.house_file.why_cut_off", lambda *_: None),
    "clock": ("dobby.cli.serve.CheckedClock", lambda machine: machine),
    "supervision": ("dobby.values.loops.Loops._failed", lambda *_: None),
    "resync": ("dobby.hass.subscriptions.Subscriptions._resync", lambda *_: None),
}

if __name__ == "__main__":
    patch("dobby.cli.serve.Clock", SteppedClock).start()
    for loop, target in LOOP_STEPS.items():
        _plant_bug(loop, target)
    for guard in os.environ["DRILL_WITHOUT"].split():
        patch(*GUARDS[guard]).start()
    main()
