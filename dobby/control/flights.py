"""One device's commands in flight, and the rules by which each ends. No I/O and no clock."""

from collections.abc import Iterable, Set
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any
from uuid import UUID

from dobby.house.sections import Device
from dobby.readings.reading import Asked
from dobby.record.entries import Clearing, Ending, Entry
from dobby.thread.wording import described, outcome_line
from dobby.values.locale import Moment
from dobby.values.plans import Expectation, Plan
from dobby.values.reports import State
from dobby.values.requests import Outcome, Request
from dobby.values.units import spoken_duration

_LOUD = (Outcome.HELD, Outcome.NOT_KNOWN)


@dataclass(frozen=True, slots=True, kw_only=True)
class Flight:
    id: UUID
    person: str
    says: str
    expect: Expectation
    since: float  # On the steady clock.
    sent: bool = False
    outcome: Outcome | None = None
    listening: bool = True  # A report could still be its echo.
    contradicted: bool = False
    needs_no_echo: bool = False  # The device read as asked at the send, and has not moved since.
    on_card: str | None = None  # The reason for a HELD or NOT KNOWN that still stands.

    @classmethod
    def of(cls, request: Request, plan: Plan, since: float) -> "Flight":
        person = request.asker.person
        return cls(id=request.id, person=person, says=plan.says, expect=plan.expect, since=since)

    @property
    def due(self) -> float:
        return self.since + self.expect.within

    @property
    def forgotten(self) -> float:
        return self.since + max(5 * self.expect.within, 60)

    def concerned_by(self, changed: Set[str]) -> bool:
        """If it read as asked all along, news of its battery must not forestall an error."""
        return self.sent and not (self.needs_no_echo and changed.isdisjoint(self.expect.values))

    @property
    def undecided(self) -> bool:
        return self.outcome is None or (self.outcome is Outcome.NOT_KNOWN and self.listening)


class Flights:
    """Each method appends what must be recorded to `entries`."""

    def __init__(self, key: str, device: Device, flights: Iterable[Flight] = ()) -> None:
        self.entries: list[Entry] = []
        self._key = key
        self._device = device
        self._flights = {flight.id: flight for flight in flights}  # Oldest first.

    @property
    def all(self) -> tuple[Flight, ...]:
        return tuple(self._flights.values())

    @property
    def asked(self) -> tuple[Asked, ...]:
        return tuple(
            Asked(
                flight.id, flight.says, flight.outcome, flight.on_card or "", flight.expect.values
            )
            for flight in self.all
            if flight.outcome is None or flight.on_card
            if not (flight.outcome is Outcome.NOT_KNOWN and self._device.often_offline)
        )

    @property
    def next_deadline(self) -> float | None:
        listening = [flight for flight in self.all if flight.listening]
        return min((f.forgotten if f.outcome else f.due for f in listening), default=None)

    def add(self, flight: Flight) -> None:
        self._flights[flight.id] = flight

    def sent(self, command: UUID, state: State, now: Moment) -> None:
        if not (flight := self._flights.get(command)):
            return
        alone = not self._rivals(flight, state, now)
        self._change(
            flight, sent=True, since=now.steady, needs_no_echo=alone and flight.expect.met_by(state)
        )
        for older in self._older(flight):
            if older.outcome is None and flight.expect.replaces(older.expect):
                why = f"a newer request for {self._device.called} took this one's place."
                self._end(older, Outcome.SUPERSEDED, why, now)

    def not_sent(self, command: UUID, why: str, now: Moment) -> None:
        if (flight := self._flights.get(command)) and flight.undecided:
            self._end(flight, Outcome.REFUSED, why, now)

    def only_watched(self, command: UUID, state: State, seen: datetime | None, now: Moment) -> None:
        """The decision was to send nothing, so what the device already reads may settle it."""
        flight = self._change(self._flights[command], sent=True)
        if flight.expect.met_by(state):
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
        elif not flight.expect.verifiable and flight.undecided:
            why = f"Home Assistant took the request, but {name} cannot report whether it worked."
            self._end(flight, Outcome.UNVERIFIABLE, why, now)
        elif flight.needs_no_echo and flight.undecided and flight.expect.met_by(state):
            self._confirm(flight, state, seen, now)

    def silenced(self) -> None:
        for flight in self.all:
            self._change(flight, needs_no_echo=False)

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
                and (flight.expect.under_way_in(state) or flight.expect.failed_in(state))
            ),
            None,
        )

    def reported(self, state: State, changed: Set[str], seen: datetime, now: Moment) -> None:
        echoed = self.explain(state, changed, now)
        for command in reversed(list(self._flights)):
            if (flight := self._flights.get(command)) and flight.concerned_by(changed):
                flight = self._change(flight, needs_no_echo=False)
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
        if expect.met_by(state):
            # One report may fulfil several commands. Only the newest that is late gets the credit.
            its_own = echoed is not None and (
                echoed.id == flight.id
                or (flight.outcome is None and (moved or not self._rivals(flight, state, now)))
                or not echoed.expect.overlaps(expect)
            )
            late_and_doubtful = flight.outcome is not None and flight.contradicted
            if its_own and flight.undecided and expect.verifiable and not late_and_doubtful:
                self._confirm(flight, state, seen, now)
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

    def expire(self, state: State, now: Moment) -> None:
        for command in list(self._flights):
            flight = self._flights.get(command)
            if flight and flight.outcome is None and now.steady >= flight.due:
                why = f"{self._device.called} did not report the change"
                why += f" within {spoken_duration(flight.expect.within)}."
                still = described(self._device, state, *flight.expect.values)
                if still and not flight.expect.means:
                    why += f" It last reported being {still}."
                flight = self._end(flight, Outcome.NOT_KNOWN, why, now)
            if flight and flight.listening and now.steady >= flight.forgotten:
                self._change(flight, listening=False)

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

    def _confirm(self, flight: Flight, state: State, seen: datetime | None, now: Moment) -> None:
        seen_as = described(self._device, state, *flight.expect.values)
        why = flight.expect.means or f"{self._device.called} {self._device.verb} {seen_as}"
        why += ", later than expected." if flight.outcome else "."
        self._end(flight, Outcome.CONFIRMED, why, now, seen)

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
