"""One device's pending commands, and the rules by which each ends. No I/O and no clock."""

from collections.abc import Iterable, Set
from dataclasses import replace
from datetime import datetime
from typing import Any
from uuid import UUID

from dobby.control import reasons
from dobby.control.pending_command import PendingCommand
from dobby.house.device import Device
from dobby.readings.reading import Asked
from dobby.record.entries import Clearing, Ending, Entry
from dobby.thread.wording import outcome_line
from dobby.values.decisions import Expectation
from dobby.values.locale import Moment
from dobby.values.reports import State, as_number
from dobby.values.requests import Outcome
from dobby.values.roundings import Rounding, Roundings
from dobby.wording import NOTHING, Message, full_stop, say

_SHOWN_ON_CARD = (Outcome.HELD, Outcome.NOT_KNOWN)
_SETTLING = 1.5  # Seconds. A value near the wanted one may only be passing, as in a fade.


class PendingCommands:
    """One device's pending commands. Each method appends what must be recorded to `entries`."""

    def __init__(
        self, key: str, device: Device, pending_commands: Iterable[PendingCommand] = ()
    ) -> None:
        self.entries: list[Entry] = []
        self.roundings = Roundings()
        self._key = key
        self.device = device
        # Oldest first. An inherited one has lost its waiting call, and the reading it rested at.
        self._pending_commands = {
            it.id: replace(it, waits_for=None, settles=None) for it in pending_commands
        }

    @property
    def all(self) -> tuple[PendingCommand, ...]:
        return tuple(self._pending_commands.values())

    @property
    def asked(self) -> tuple[Asked, ...]:
        is_silence_usual = self.device.often_offline and not self.device.kind.secures
        return tuple(
            Asked(
                pending.id,
                pending.says,
                pending.outcome,
                pending.on_card or NOTHING,
                pending.expect.targets,
            )
            for pending in self.all
            if pending.outcome is None or pending.on_card
            if not (pending.outcome is Outcome.NOT_KNOWN and is_silence_usual)
        )

    @property
    def next_deadline(self) -> float | None:
        if not self._pending_commands:
            return None
        return min(
            (pending.next_deadline for pending in self.all if pending.listening), default=None
        )

    def doubted(self, state: State) -> frozenset[str]:
        return frozenset(name for pending in self.all for name in pending.doubts(state))

    def is_open(self, command: UUID) -> bool:
        return command in self._pending_commands and self._pending_commands[command].outcome is None

    def add(self, pending: PendingCommand) -> None:
        """Add a command. One that is cleared a second time keeps its progress."""
        self._pending_commands.setdefault(pending.id, pending)

    def is_answered(self, command: UUID) -> bool:
        return self._pending_commands[command].is_answered

    def expect_afresh(self, command: UUID, expect: Expectation) -> None:
        self._change(self._pending_commands[command], expect=expect)

    def supersede(self, command: UUID, now: Moment) -> None:
        why = say("a newer request for {device} took this one's place.", device=self.device.called)
        self._end(self._pending_commands[command], Outcome.SUPERSEDED, why, now)

    def sent(self, command: UUID, state: State, now: Moment, *, is_last: bool) -> None:
        if not (pending := self._pending_commands.get(command)):
            return
        is_met = is_last and self._is_surely_met(pending, state)
        self._change(
            pending,
            sent=True,
            since=now.steady,
            replaced=tuple(it.expect for it in self._older(pending) if it.listening),
            succeeded=False,
            timeout=None,
            waits_for=None if is_last else pending.waits_for,
            needs_no_echo=is_met and not self._rivals(pending, state, now),
        )
        for older in self._older(pending):
            if older.outcome is None and pending.replaces(older):
                self.supersede(older.id, now)

    def not_sent(self, command: UUID, why: Message, now: Moment) -> None:
        if not ((pending := self._pending_commands.get(command)) and pending.undecided):
            return
        if pending.sent and pending.waits_for:
            self._end(
                pending, Outcome.HELD, say("only the first step was sent: {why}", why=why), now
            )
        else:
            self._end(pending, Outcome.REFUSED, why, now)

    def give_up_waiting(self, command: UUID, now: Moment) -> None:
        why = say(
            "{device} did not confirm the step that had to come first", device=self.device.called
        )
        self.not_sent(command, full_stop(why), now)

    def only_watched(self, command: UUID, state: State, seen: datetime | None, now: Moment) -> None:
        """For a command that sends nothing: what the device already reads may settle it."""
        pending = self._change(self._pending_commands[command], sent=True, waits_for=None)
        if self._is_surely_met(pending, state):
            self._confirm(pending, state, seen, now)

    def answered(
        self, command: UUID, error: str | None, state: State, seen: datetime | None, now: Moment
    ) -> None:
        if not (pending := self._pending_commands.get(command)):
            return
        name = self.device.called
        if error is not None and pending.undecided:
            why = say(
                "Home Assistant would not change {device}. It said: {error}.",
                device=name,
                error=error.rstrip("."),
            )
            self._end(pending, Outcome.HELD, why, now)
        elif error is not None:
            self._change(pending, listening=False)
        elif pending.waits_for:
            self._change(pending, succeeded=True)
        elif not pending.expect.verifiable and pending.undecided:
            why = say(
                "Home Assistant took the request, but {device} cannot report whether it worked.",
                device=name,
            )
            self._end(pending, Outcome.UNVERIFIABLE, why, now)
        elif pending.needs_no_echo and pending.undecided and pending.expect.met_by(state):
            self._arrive(pending, state, seen, now)
        else:
            self._change(pending, succeeded=True)

    def timed_out(self, command: UUID, error: str, now: Moment) -> None:
        """Note a timeout. The device may have obeyed, so its report or its deadline decides."""
        if not (pending := self._pending_commands.get(command)):
            return
        pending = self._change(pending, timeout=error, needs_no_echo=False)
        if pending.undecided and not (pending.expect.verifiable or pending.waits_for):
            why = say(
                "{device} cannot report whether it worked, and Home Assistant said: {error}",
                device=self.device.called,
                error=error.rstrip("."),
            )
            self._end(pending, Outcome.UNVERIFIABLE, full_stop(why), now)

    def silenced(self) -> None:
        """Note a gap. After it, a value near the wanted one could be anybody's doing."""
        for pending in self.all:
            expect = replace(pending.expect, rounding={}) if pending.sent else pending.expect
            self._change(pending, expect=expect, needs_no_echo=False, settles=None)

    def explain(self, state: State, changed: Set[str], now: Moment) -> PendingCommand | None:
        """The command that accounts for a report: the newest that it fulfils, or else follows."""
        if not self._pending_commands:
            return None
        listening = [it for it in reversed(self.all) if it.listening and it.concerned_by(changed)]
        for pending in listening:
            if not pending.expect.met_by(state):
                continue
            # If nothing that it asked for has moved, an older command may still be on its way.
            rivals = [
                r for r in self._rivals(pending, state, now) if r.expect.overlaps(pending.expect)
            ]
            if changed & pending.expect.values.keys() or not rivals:
                return pending
        return next(
            (
                pending
                for pending in listening
                if changed & pending.expect.values.keys()
                and (
                    pending.expect.under_way_in(state)
                    or pending.expect.failed_in(state)
                    or (pending.waits_for and pending.waits_for.met_by(state))
                )
            ),
            None,
        )

    def reported(self, state: State, changed: Set[str], seen: datetime, now: Moment) -> None:
        if self.roundings.seen:
            self.roundings = self.roundings.borne_out_by(state)
        if not self._pending_commands:
            return
        echoed = self.explain(state, changed, now)
        for command in reversed(list(self._pending_commands)):
            if (pending := self._pending_commands.get(command)) and pending.concerned_by(changed):
                has_moved = not changed.isdisjoint(pending.expect.values)
                settles = None if has_moved else pending.settles
                pending = self._change(pending, needs_no_echo=False, settles=settles)
                self._weigh(pending, echoed, state, changed, seen, now)

    def _weigh(
        self,
        pending: PendingCommand,
        echoed: PendingCommand | None,
        state: State,
        changed: Set[str],
        seen: datetime,
        now: Moment,
    ) -> None:
        expect, moved = pending.expect, bool(changed & pending.expect.values.keys())
        if pending.waits_for and pending.outcome is None:
            return  # Its own call has yet to go.
        if expect.met_by(state):
            # One report may fulfil several commands. Only the newest that is late gets the credit.
            its_own = echoed is not None and (
                echoed.id == pending.id
                or (pending.outcome is None and (moved or not self._rivals(pending, state, now)))
                or not echoed.expect.overlaps(expect)
            )
            late_and_doubtful = pending.outcome is not None and pending.contradicted
            if its_own and pending.undecided and expect.verifiable and not late_and_doubtful:
                self._arrive(pending, state, seen, now)
            elif pending.outcome is not None:
                self._change(self._clear(pending, now), listening=False)
        elif moved and expect.failed_in(state) and pending.undecided:
            why = reasons.failed(self.device, pending, state)
            self._end(pending, Outcome.HELD, why, now, seen)
        elif moved and not expect.under_way_in(state):
            by_an_older_command = echoed is not None and echoed.since < pending.since
            if not by_an_older_command:
                self._change(self._clear(pending, now), contradicted=True)

    def expire(self, state: State, seen: datetime | None, now: Moment) -> None:
        for command in list(self._pending_commands):
            pending = self._pending_commands.get(command)
            if pending and pending.listening and now.steady >= pending.next_deadline:
                self._pass_deadline(pending, state, seen, now)
            pending = self._pending_commands.get(command)
            if pending and pending.listening and now.steady >= pending.forgotten:
                self._change(pending, listening=False)

    def _pass_deadline(
        self, pending: PendingCommand, state: State, seen: datetime | None, now: Moment
    ) -> None:
        if pending.settles is not None:
            self._confirm(pending, state, seen, now)
        elif pending.outcome is not None:
            return
        elif pending.waits_for and not pending.sent:
            self.give_up_waiting(pending.id, now)
        elif why := reasons.no_echo_to_expect(self.device, pending, state, self._older(pending)):
            self._note_rounding(pending, state, is_certain=False)
            self._end(pending, Outcome.UNVERIFIABLE, why, now)
        else:
            self._end(
                pending, Outcome.NOT_KNOWN, reasons.not_known(self.device, pending, state), now
            )

    def abandon(self, now: Moment) -> None:
        """End every command, since no later report will be from the entity that it went to."""
        for pending in self.all:
            if pending.outcome is None:
                why = reasons.house_file_changed(self.device.called)
                self._end(pending, Outcome.NOT_KNOWN, why, now)
        for pending in self.all:
            self._change(self._clear(pending, now), listening=False)

    def dismiss(self, person: str, now: Moment) -> None:
        for pending in self.all:
            self._clear(pending, now, person)

    def _older(self, pending: PendingCommand) -> list[PendingCommand]:
        earlier = self.all[: list(self._pending_commands).index(pending.id)]
        return [
            other
            for other in earlier
            if other.expect.overlaps(pending.expect) or pending.expect.replaces(other.expect)
        ]

    def _rivals(self, pending: PendingCommand, state: State, now: Moment) -> list[PendingCommand]:
        """Other commands that are out, and may yet change the device."""
        return [
            other
            for other in self.all
            if other.id != pending.id
            and other.sent
            and other.listening
            and now.steady < other.due
            and other.expect.values
            and not other.expect.met_by(state)
        ]

    def _is_surely_met(self, pending: PendingCommand, state: State) -> bool:
        """Whether it reads as asked, and no unanswered command has put that reading in doubt."""
        doubted = {name for it in self.all if it.is_unanswered for name in it.doubts(state)}
        return pending.expect.met_by(state) and doubted.isdisjoint(pending.expect.values)

    def _arrive(
        self, pending: PendingCommand, state: State, seen: datetime | None, now: Moment
    ) -> None:
        if not pending.expect.rounded_in(state):
            self._confirm(pending, state, seen, now)
        elif pending.settles is None and not pending.reads_as_an_older_echo(state):
            self._change(pending, settles=now.steady + _SETTLING)

    def _confirm(
        self, pending: PendingCommand, state: State, seen: datetime | None, now: Moment
    ) -> None:
        self._note_rounding(pending, state, is_certain=True)
        why = reasons.confirmed(self.device, pending, state)
        self._end(pending, Outcome.CONFIRMED, why, now, seen)

    def _note_rounding(self, pending: PendingCommand, state: State, *, is_certain: bool) -> None:
        for name, farthest in pending.expect.rounding.items():
            asked, took = as_number(pending.expect.values.get(name)), as_number(state.get(name))
            if asked is not None and took is not None and abs(asked - took) <= farthest:
                self.roundings = self.roundings.including(Rounding(name, asked, took, is_certain))

    def _end(
        self,
        pending: PendingCommand,
        outcome: Outcome,
        why: Message,
        now: Moment,
        seen: datetime | None = None,
    ) -> PendingCommand:
        ending = Ending(pending.id, outcome, now.at, why, observed_at=seen)
        self.entries += [ending, outcome_line(ending, self._key, pending.person)]
        if outcome not in (Outcome.REFUSED, Outcome.SUPERSEDED):  # It outdates older ones.
            for older in self._older(pending):
                self._clear(older, now)
        return self._change(
            pending,
            outcome=outcome,
            settles=None,
            on_card=why if outcome in _SHOWN_ON_CARD else None,
            listening=outcome in (Outcome.NOT_KNOWN, Outcome.SUPERSEDED, Outcome.UNVERIFIABLE),
        )

    def _clear(
        self, pending: PendingCommand, now: Moment, person: str | None = None
    ) -> PendingCommand:
        if not (pending.on_card and pending.outcome):
            return pending
        self.entries.append(Clearing(pending.id, pending.outcome, now.at, person))
        return self._change(pending, on_card=None)

    def _change(self, pending: PendingCommand, **changes: Any) -> PendingCommand:
        pending = replace(pending, **changes)
        if pending.outcome is None or pending.listening or pending.on_card:
            self._pending_commands[pending.id] = pending
        else:
            self._pending_commands.pop(pending.id, None)
        return pending
