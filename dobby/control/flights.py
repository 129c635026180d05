"""One device's commands in flight, and the rules by which each ends. No I/O and no clock."""

from collections.abc import Iterable, Set
from dataclasses import replace
from datetime import datetime
from typing import Any
from uuid import UUID

from dobby.control import reasons
from dobby.control.flight import Flight
from dobby.house.sections import Device
from dobby.readings.reading import Asked
from dobby.record.entries import Clearing, Ending, Entry
from dobby.thread.wording import described, outcome_line
from dobby.values.locale import Moment
from dobby.values.plans import Expectation
from dobby.values.reports import State, as_number
from dobby.values.requests import Outcome
from dobby.values.roundings import Rounding, Roundings

_LOUD = (Outcome.HELD, Outcome.NOT_KNOWN)
_SETTLING = 1.5  # Seconds. A value near the wanted one may only be passing, as in a fade.


class Flights:
    """Each method appends what must be recorded to `entries`."""

    def __init__(self, key: str, device: Device, flights: Iterable[Flight] = ()) -> None:
        self.entries: list[Entry] = []
        self.roundings = Roundings()
        self._key = key
        self._device = device
        # Oldest first. An inherited one has lost its waiting call, and the reading it rested at.
        self._flights = {it.id: replace(it, waits_for=None, settles=None) for it in flights}

    @property
    def all(self) -> tuple[Flight, ...]:
        return tuple(self._flights.values())

    @property
    def asked(self) -> tuple[Asked, ...]:
        is_silence_usual = self._device.often_offline and not self._device.kind.secures
        return tuple(
            Asked(
                flight.id, flight.says, flight.outcome, flight.on_card or "", flight.expect.targets
            )
            for flight in self.all
            if flight.outcome is None or flight.on_card
            if not (flight.outcome is Outcome.NOT_KNOWN and is_silence_usual)
        )

    @property
    def next_deadline(self) -> float | None:
        return min((flight.next_deadline for flight in self.all if flight.listening), default=None)

    def doubted(self, state: State) -> frozenset[str]:
        return frozenset(name for flight in self.all for name in flight.doubts(state))

    def is_open(self, command: UUID) -> bool:
        return command in self._flights and self._flights[command].outcome is None

    def add(self, flight: Flight) -> None:
        """One that is cleared a second time carries on from where it was."""
        self._flights.setdefault(flight.id, flight)

    def is_answered(self, command: UUID) -> bool:
        return self._flights[command].is_answered

    def expect_afresh(self, command: UUID, expect: Expectation) -> None:
        self._change(self._flights[command], expect=expect)

    def supersede(self, command: UUID, now: Moment) -> None:
        why = f"a newer request for {self._device.called} took this one's place."
        self._end(self._flights[command], Outcome.SUPERSEDED, why, now)

    def sent(self, command: UUID, state: State, now: Moment, *, is_last: bool) -> None:
        if not (flight := self._flights.get(command)):
            return
        is_met = is_last and self._is_surely_met(flight, state)
        self._change(
            flight,
            sent=True,
            since=now.steady,
            replaced=tuple(it.expect for it in self._older(flight) if it.listening),
            succeeded=False,
            timeout=None,
            waits_for=None if is_last else flight.waits_for,
            needs_no_echo=is_met and not self._rivals(flight, state, now),
        )
        for older in self._older(flight):
            if older.outcome is None and flight.replaces(older):
                self.supersede(older.id, now)

    def not_sent(self, command: UUID, why: str, now: Moment) -> None:
        if not ((flight := self._flights.get(command)) and flight.undecided):
            return
        if flight.sent and flight.waits_for:
            self._end(flight, Outcome.HELD, f"only the first step was sent: {why}", now)
        else:
            self._end(flight, Outcome.REFUSED, why, now)

    def give_up_waiting(self, command: UUID, now: Moment) -> None:
        why = f"{self._device.called} did not confirm the step that had to come first."
        self.not_sent(command, why, now)

    def only_watched(self, command: UUID, state: State, seen: datetime | None, now: Moment) -> None:
        """The decision was to send nothing, so what the device already reads may settle it."""
        flight = self._change(self._flights[command], sent=True, waits_for=None)
        if self._is_surely_met(flight, state):
            self._confirm(flight, state, seen, now)

    def answered(
        self, command: UUID, error: str | None, state: State, seen: datetime | None, now: Moment
    ) -> None:
        if not (flight := self._flights.get(command)):
            return
        name = self._device.called
        if error is not None and flight.undecided:
            why = f"Home Assistant would not change {name}. It said: {error.rstrip('.')}."
            self._end(flight, Outcome.HELD, why, now)
        elif error is not None:
            self._change(flight, listening=False)
        elif flight.waits_for:
            self._change(flight, succeeded=True)
        elif not flight.expect.verifiable and flight.undecided:
            why = f"Home Assistant took the request, but {name} cannot report whether it worked."
            self._end(flight, Outcome.UNVERIFIABLE, why, now)
        elif flight.needs_no_echo and flight.undecided and flight.expect.met_by(state):
            self._arrive(flight, state, seen, now)
        else:
            self._change(flight, succeeded=True)

    def timed_out(self, command: UUID, error: str, now: Moment) -> None:
        """The device may have obeyed all the same, so its report or its deadline decides."""
        if not (flight := self._flights.get(command)):
            return
        flight = self._change(flight, timeout=error, needs_no_echo=False)
        if flight.undecided and not (flight.expect.verifiable or flight.waits_for):
            why = f"{self._device.called} cannot report whether it worked, and Home Assistant said:"
            self._end(flight, Outcome.UNVERIFIABLE, f"{why} {error.rstrip('.')}.", now)

    def silenced(self) -> None:
        for flight in self.all:
            self._change(flight, needs_no_echo=False, settles=None)

    def explain(self, state: State, changed: Set[str], now: Moment) -> Flight | None:
        """The command that accounts for a report: the newest that it fulfils, or else follows."""
        listening = [f for f in reversed(self.all) if f.listening and f.concerned_by(changed)]
        for flight in listening:
            if not flight.expect.met_by(state):
                continue
            # If nothing that it asked for has moved, an older command may still be on its way.
            rivals = [
                r for r in self._rivals(flight, state, now) if r.expect.overlaps(flight.expect)
            ]
            if changed & flight.expect.values.keys() or not rivals:
                return flight
        return next(
            (
                flight
                for flight in listening
                if changed & flight.expect.values.keys()
                and (
                    flight.expect.under_way_in(state)
                    or flight.expect.failed_in(state)
                    or (flight.waits_for and flight.waits_for.met_by(state))
                )
            ),
            None,
        )

    def reported(self, state: State, changed: Set[str], seen: datetime, now: Moment) -> None:
        if self.roundings.seen:
            self.roundings = self.roundings.borne_out_by(state)
        echoed = self.explain(state, changed, now)
        for command in reversed(list(self._flights)):
            if (flight := self._flights.get(command)) and flight.concerned_by(changed):
                has_moved = not changed.isdisjoint(flight.expect.values)
                settles = None if has_moved else flight.settles
                flight = self._change(flight, needs_no_echo=False, settles=settles)
                self._weigh(flight, echoed, state, changed, seen, now)

    def _weigh(
        self,
        flight: Flight,
        echoed: Flight | None,
        state: State,
        changed: Set[str],
        seen: datetime,
        now: Moment,
    ) -> None:
        expect, moved = flight.expect, bool(changed & flight.expect.values.keys())
        if flight.waits_for and flight.outcome is None:
            return  # Its own call has yet to go.
        if expect.met_by(state):
            # One report may fulfil several commands. Only the newest that is late gets the credit.
            its_own = echoed is not None and (
                echoed.id == flight.id
                or (flight.outcome is None and (moved or not self._rivals(flight, state, now)))
                or not echoed.expect.overlaps(expect)
            )
            late_and_doubtful = flight.outcome is not None and flight.contradicted
            if its_own and flight.undecided and expect.verifiable and not late_and_doubtful:
                self._arrive(flight, state, seen, now)
            elif flight.outcome is not None:
                self._change(self._clear(flight, now), listening=False)
        elif moved and expect.failed_in(state) and flight.undecided:
            why = (
                f"{self._device.called} {self._device.verb}"
                f" {described(self._device, state, *expect.values)}."
            )
            self._end(flight, Outcome.HELD, why, now, seen)
        elif moved and not expect.under_way_in(state):
            by_an_older_command = echoed is not None and echoed.since < flight.since
            if not by_an_older_command:
                self._change(self._clear(flight, now), contradicted=True)

    def expire(self, state: State, seen: datetime | None, now: Moment) -> None:
        for command in list(self._flights):
            flight = self._flights.get(command)
            if flight and flight.listening and now.steady >= flight.next_deadline:
                self._pass_deadline(flight, state, seen, now)
            flight = self._flights.get(command)
            if flight and flight.listening and now.steady >= flight.forgotten:
                self._change(flight, listening=False)

    def _pass_deadline(
        self, flight: Flight, state: State, seen: datetime | None, now: Moment
    ) -> None:
        if flight.settles is not None:
            self._confirm(flight, state, seen, now)
        elif flight.outcome is not None:
            return
        elif flight.waits_for and not flight.sent:
            self.give_up_waiting(flight.id, now)
        elif why := reasons.no_echo_to_expect(self._device, flight, state, self._older(flight)):
            self._note_rounding(flight, state, is_certain=False)
            self._end(flight, Outcome.UNVERIFIABLE, why, now)
        else:
            self._end(
                flight, Outcome.NOT_KNOWN, reasons.not_known(self._device, flight, state), now
            )

    def abandon(self, now: Moment) -> None:
        """No later report will be from the entity that these were sent to."""
        for flight in self.all:
            if flight.outcome is None:
                why = f"the house file changed before {self._device.called} reported."
                self._end(flight, Outcome.NOT_KNOWN, why, now)
        for flight in self.all:
            self._change(self._clear(flight, now), listening=False)

    def dismiss(self, person: str, now: Moment) -> None:
        for flight in self.all:
            self._clear(flight, now, person)

    def _older(self, flight: Flight) -> list[Flight]:
        earlier = self.all[: list(self._flights).index(flight.id)]
        return [
            other
            for other in earlier
            if other.expect.overlaps(flight.expect) or flight.expect.replaces(other.expect)
        ]

    def _rivals(self, flight: Flight, state: State, now: Moment) -> list[Flight]:
        """Other commands that are out, and may yet change the device."""
        return [
            other
            for other in self.all
            if other.id != flight.id
            and other.sent
            and other.listening
            and now.steady < other.due
            and other.expect.values
            and not other.expect.met_by(state)
        ]

    def _is_surely_met(self, flight: Flight, state: State) -> bool:
        """Whether it reads as asked, and no unanswered command has put that reading in doubt."""
        doubted = {name for it in self.all if it.is_unanswered for name in it.doubts(state)}
        return flight.expect.met_by(state) and doubted.isdisjoint(flight.expect.values)

    def _arrive(self, flight: Flight, state: State, seen: datetime | None, now: Moment) -> None:
        if not flight.expect.rounded_in(state):
            self._confirm(flight, state, seen, now)
        elif flight.settles is None and not flight.reads_as_an_older_echo(state):
            self._change(flight, settles=now.steady + _SETTLING)

    def _confirm(self, flight: Flight, state: State, seen: datetime | None, now: Moment) -> None:
        self._note_rounding(flight, state, is_certain=True)
        why = reasons.confirmed(self._device, flight, state)
        self._end(flight, Outcome.CONFIRMED, why, now, seen)

    def _note_rounding(self, flight: Flight, state: State, *, is_certain: bool) -> None:
        for name, farthest in flight.expect.rounding.items():
            asked, took = as_number(flight.expect.values.get(name)), as_number(state.get(name))
            if asked is not None and took is not None and abs(asked - took) <= farthest:
                self.roundings = self.roundings.including(Rounding(name, asked, took, is_certain))

    def _end(
        self, flight: Flight, outcome: Outcome, why: str, now: Moment, seen: datetime | None = None
    ) -> Flight:
        ending = Ending(flight.id, outcome, now.at, why, observed_at=seen)
        self.entries += [ending, outcome_line(ending, self._key, flight.person)]
        if outcome not in (Outcome.REFUSED, Outcome.SUPERSEDED):  # This is the later word.
            for older in self._older(flight):
                self._clear(older, now)
        return self._change(
            flight,
            outcome=outcome,
            settles=None,
            on_card=why if outcome in _LOUD else None,
            listening=outcome in (Outcome.NOT_KNOWN, Outcome.SUPERSEDED, Outcome.UNVERIFIABLE),
        )

    def _clear(self, flight: Flight, now: Moment, person: str | None = None) -> Flight:
        if not (flight.on_card and flight.outcome):
            return flight
        self.entries.append(Clearing(flight.id, flight.outcome, now.at, person))
        return self._change(flight, on_card=None)

    def _change(self, flight: Flight, **changes: Any) -> Flight:
        flight = replace(flight, **changes)
        if flight.outcome is None or flight.listening or flight.on_card:
            self._flights[flight.id] = flight
        else:
            self._flights.pop(flight.id, None)
        return flight
