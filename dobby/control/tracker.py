"""All that a device's actor knows and does, as a state machine with no I/O and no clock."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from uuid import UUID

from dobby.control import events
from dobby.control.decision import decide
from dobby.control.events import Decided, Effect, Event, Send
from dobby.control.outcome_rules import PendingCommands
from dobby.control.pending_command import PendingCommand
from dobby.devices.fields import Field
from dobby.house.device import Device
from dobby.readings.reading import Reading
from dobby.record.entries import Acceptance, ChangeSource, Gap, Observation
from dobby.values.decisions import Instruction, Prerequisite, Refusal
from dobby.values.locale import Moment
from dobby.values.reports import Report, State, Unknown
from dobby.values.requests import FRESH_FOR, Request
from dobby.wording import Message, full_stop, say, sentences


@dataclass(frozen=True, slots=True)
class TrackerState:
    """What a new actor needs in order to carry on from the last."""

    pending_commands: tuple[PendingCommand, ...] = ()
    gap: Gap | None = None


@dataclass(frozen=True, slots=True)
class TrackerStep:
    """What came of one event."""

    effects: list[Effect]
    reading: Reading
    tracker_state: TrackerState
    wake_at: float | None


class Tracker:
    """Turns one device's events into its reading, its record entries and its calls."""

    def __init__(self, key: str, device: Device, tracker_state: TrackerState) -> None:
        self._key = key
        self._device = device
        self._pending_commands = PendingCommands(key, device, tracker_state.pending_commands)
        self._gap = tracker_state.gap
        self._reading = Reading(
            asked=self._pending_commands.asked,
            roundings=self._pending_commands.roundings,
            secondary=frozenset(field.name for field in device.kind.secondary_fields),
        )
        self._last_known: State = {}
        self._main: Report | None = None  # While it stands.
        self._is_stale = False
        self._parts: dict[str, Report] = {}
        self._seen: datetime | None = None  # The latest observation from the main entity.
        self._last_row: datetime | None = None  # The latest from any.
        self._effects: list[Effect] = []
        # Commands whose call waits for its prerequisite. No new actor inherits one, so after a
        # crash the call is never sent.
        self._waiting: dict[UUID, tuple[Request, Instruction]] = {}

    def handle(self, event: Event, now: Moment) -> TrackerStep:
        # First, so that a report past the deadline is late even if the timer was later still.
        self._pending_commands.expire(self._reading.state, self._seen, now)
        self._show_asked()
        self._dispatch(event, now)
        if self._waiting:
            self._send_what_is_ready(now)
        self._show_asked()
        effects = [*self._effects, *self._pending_commands.entries]
        self._effects, self._pending_commands.entries = [], []
        tracker_state = TrackerState(self._pending_commands.all, self._gap)
        return TrackerStep(
            effects, self._reading, tracker_state, self._pending_commands.next_deadline
        )

    def _show_asked(self) -> None:
        pending_commands, old = self._pending_commands, self._reading
        if (
            not (pending_commands.all or old.asked or old.doubted)
            and pending_commands.roundings is old.roundings
        ):
            return  # As for every sample of a meter.
        asked, doubted, roundings = (
            pending_commands.asked,
            pending_commands.doubted(old.state),
            pending_commands.roundings,
        )
        if asked != old.asked or doubted != old.doubted or roundings is not old.roundings:
            self._reading = replace(old, asked=asked, doubted=doubted, roundings=roundings)

    def _dispatch(self, event: Event, now: Moment) -> None:  # noqa: C901
        match event:
            case events.Scales(house, calls):
                self._reading = replace(self._reading, scale=house, call_scale=calls)
            case events.Heard(report, role, stale):
                self._is_stale = self._is_stale if role else stale
                self._hear(report, role, now)
            case events.Unbound():
                self._pending_commands.abandon(now)
                self._hear(Unknown.UNBOUND, None, now)
            case events.Decide(request):
                self._decide(request, now)
            case events.Cleared(request, instruction, is_being_sent):
                self._drop_older_waits(request, now)
                self._pending_commands.add(PendingCommand.of(request, instruction, now.steady))
                if not is_being_sent:
                    self._look_again(request, instruction, now)
            case events.Sent(command, is_last):
                self._pending_commands.sent(command, self._reading.state, now, is_last=is_last)
            case events.NotSent(command, why):
                self._pending_commands.not_sent(command, why, now)
            case events.Answered(command, str() as error, may_have_worked=True):
                self._pending_commands.timed_out(command, error, now)
            case events.Answered(command, error):
                self._pending_commands.answered(
                    command, error, self._reading.state, self._seen, now
                )
            case events.Relabelled(device):
                self._device = self._pending_commands.device = device
            case events.Dismissed(person):
                self._pending_commands.dismiss(person, now)

    def _decide(self, request: Request, now: Moment) -> None:
        reading = self._reading
        instruction = decide(self._device, reading, request)
        decision: Acceptance | Refusal = (
            instruction
            if isinstance(instruction, Refusal)
            else Acceptance(
                request.id, now.at, instruction, self._device.entity, reading.state, reading.scale
            )
        )
        self._effects.append(Decided(request.id, decision))

    def _decide_again(
        self, request: Request, settled: Collection[str] = ()
    ) -> Instruction | Refusal:
        """`settled` are fields that have just been reported, whatever doubt there was of them."""
        reading = self._reading
        others = tuple(asked for asked in reading.asked if asked.command != request.id)
        doubted = reading.doubted.difference(settled)
        return decide(self._device, replace(reading, asked=others, doubted=doubted), request)

    def _look_again(self, request: Request, instruction: Instruction, now: Moment) -> None:
        # The commit took time. A garage door that began to close meanwhile must get no call.
        afresh = self._decide_again(request)
        if isinstance(afresh, Refusal):
            self._pending_commands.not_sent(request.id, afresh.reason, now)
        elif not (instruction.call and afresh.call):
            self._pending_commands.only_watched(request.id, self._reading.state, self._seen, now)
        elif instruction.first:
            self._waiting[request.id] = request, instruction
            if instruction.first.call:
                self._effects.append(Send(request, instruction, instruction.first.call, self._main))
        elif afresh.first and afresh.first.call:
            self._pending_commands.not_sent(request.id, self._has_changed, now)
        else:
            self._effects.append(Send(request, instruction, instruction.call, self._main))

    @property
    def _has_changed(self) -> Message:
        changed = say("{device} changed meanwhile", device=self._device.called)
        return sentences(full_stop(changed), say("Ask again."))

    def _drop_older_waits(self, newer: Request, now: Moment) -> None:
        """A call that is still waiting must not go out after a later request's."""
        for command, (request, _) in self._waiting.items():
            if request.batch != newer.batch and self._pending_commands.is_open(command):
                self._pending_commands.supersede(command, now)

    def _send_what_is_ready(self, now: Moment) -> None:
        pending_commands = self._pending_commands
        for command, (request, instruction) in list(self._waiting.items()):
            assert instruction.first
            has_had_its_turn = pending_commands.is_open(command) and (
                instruction.first.call is None or pending_commands.is_answered(command)
            )
            if has_had_its_turn and instruction.first.expect.met_by(self._reading.state):
                self._send_the_rest(request, instruction, instruction.first, now)
            elif instruction.first.command and not pending_commands.is_open(
                instruction.first.command
            ):
                pending_commands.give_up_waiting(command, now)
            elif pending_commands.is_open(command):
                continue
            del self._waiting[command]

    def _send_the_rest(
        self, request: Request, instruction: Instruction, first: Prerequisite, now: Moment
    ) -> None:
        """Decide again before sending, since a new mode brings its own setpoint and limits."""
        request = replace(request, deadline=now.at + FRESH_FOR, earlier={})
        afresh = self._decide_again(request, settled=first.expect.values)
        if isinstance(afresh, Refusal):
            self._pending_commands.not_sent(request.id, afresh.reason, now)
        elif afresh.call is None:
            self._pending_commands.only_watched(request.id, self._reading.state, self._seen, now)
        elif afresh.call != instruction.call:  # Only what the record holds may be sent.
            self._pending_commands.not_sent(request.id, self._has_changed, now)
        else:
            expect = replace(afresh.expect, values=instruction.expect.values)
            self._pending_commands.expect_afresh(request.id, expect)
            self._effects.append(
                Send(request, replace(instruction, first=None), afresh.call, self._main)
            )

    def _hear(self, report: Report | Unknown, role: str | None, now: Moment) -> None:
        if role and isinstance(report, Unknown):
            self._parts.pop(role, None)
        elif role and isinstance(report, Report):
            self._parts[role] = report
        elif isinstance(report, Unknown):
            self._main = None
            self._lose_sight(report, now)
        else:
            self._main = report
        if self._main and not role:
            self._read(self._main, now)
        elif self._main and not self._reading.unknown:
            self._read_parts(self._main, now)

    def _read_parts(self, main: Report, now: Moment) -> None:
        """Take in a part's news. No command hears of it, since it is no echo and no override."""
        kind, old = self._device.kind, self._reading
        state = kind.state_of(main, self._parts, old.scale)
        units = kind.units_of(main, self._parts, old.scale)
        at, changed_at = self._next_time(now), old.changed
        for name in {**old.state, **state}:
            if old.state.get(name) != state.get(name):
                field = self._field(name)
                changed_at = changed_at if field.secondary else at
                self._observe(name, state, units, at, ChangeSource.OUTSIDE, assumed=old.assumed)
        self._last_known = state
        self._reading = replace(old, state=state, units=units, changed=changed_at)

    def _field(self, name: str) -> Field:
        field = self._device.kind.field(name)
        assert field, f"the type {self._device.type} reads {name} and does not declare it"
        return field

    def _next_time(self, now: Moment) -> datetime:
        # Two reports in one microsecond, or a clock set back, must still make two rows in order.
        last = self._last_row
        return max(now.at, last + timedelta(microseconds=1)) if last else now.at

    def _observe(
        self,
        name: str,
        state: State,
        units: Mapping[str, str],
        at: datetime,
        cause: ChangeSource,
        *,
        assumed: bool,
        command: UUID | None = None,
        origin: str | None = None,
    ) -> None:
        field, value, self._last_row = self._field(name), state.get(name), at
        # After a crash, only this row can show that a command was contradicted.
        is_asked_for = any(name in it.expect.values for it in self._pending_commands.all)
        self._effects.append(
            Observation(
                device=self._key,
                field=name,
                at=at,
                value=value,
                unit=units.get(field.name, ""),
                cause=cause,
                command=command,
                origin=origin,
                assumed=assumed and not field.secondary,
                can_wait=not (command or origin or is_asked_for or field.meaning(self._main).heed),
            )
        )

    def _read(self, report: Report, now: Moment) -> None:
        kind, scale = self._device.kind, self._reading.scale
        units = kind.units_of(report, self._parts, scale)
        is_away = report.state == "unavailable"
        if not is_away and (state := kind.state_of(report, self._parts, scale)):
            self._see(report, state, units, now)
        else:
            self._reading = replace(
                self._reading, report=report, units=units, assumed=kind.is_assumed(report)
            )
            self._lose_sight(Unknown.UNAVAILABLE if is_away else Unknown.NO_STATE, now)

    def _lose_sight(self, why: Unknown, now: Moment) -> None:
        self._pending_commands.silenced()
        self._reading = replace(self._reading, unknown=why, state={})
        if self._gap is None or self._gap.reason != why:
            self._end_gap(now)
            self._gap = Gap(self._key, now.at, why)
            self._effects.append(self._gap)

    def _end_gap(self, now: Moment) -> None:
        if self._gap:
            self._effects.append(replace(self._gap, ended=max(now.at, self._gap.started)))
            self._gap = None

    def _see(self, report: Report, state: State, units: dict[str, str], now: Moment) -> None:
        found, before = self._reading.unknown is not None, self._last_known
        assumed = self._device.kind.is_assumed(report)
        changed = {n for n in {*before, *state} if before and before.get(n) != state.get(n)}
        at = self._next_time(now)
        echoed = None if self._is_stale else self._pending_commands.explain(state, changed, now)
        for name in {**before, **state}:
            field = self._field(name)
            echo = echoed if report.origin is None and not field.measured else None
            restated = name in state and (found or (echo and name in echo.expect.values))
            if name not in changed and not restated:
                continue
            self._seen = at
            cause = ChangeSource.DOBBY if echo else ChangeSource.OUTSIDE
            self._observe(
                name,
                state,
                units,
                at,
                ChangeSource.FOUND if found else cause,
                assumed=assumed,
                command=echo.id if echo else None,
                origin=None if found or field.measured else report.origin,
            )
        self._end_gap(now)
        if not self._is_stale:
            self._pending_commands.reported(state, changed, self._seen or at, now)
        self._last_known = state
        changed_at = at if changed or found else self._reading.changed
        self._reading = replace(
            self._reading,
            unknown=None,
            state=state,
            changed=changed_at,
            report=report,
            units=units,
            assumed=assumed,
        )
