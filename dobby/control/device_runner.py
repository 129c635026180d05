"""One device's actor, kept alive, and its effects carried out on the event loop."""

import asyncio
import logging
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import datetime
from uuid import UUID

from dobby.control import events
from dobby.control.bridge import Bridge, Mailbox, SampleRate
from dobby.control.decision import out_of_reach
from dobby.control.events import Decided, Event, Send
from dobby.control.outcome_writer import OutcomeWriter
from dobby.control.pending_command import PendingCommand
from dobby.control.speech_engine import voiced
from dobby.control.tracker import Tracker, TrackerState, TrackerStep
from dobby.hass.link import Link
from dobby.hass.session import Unreachable
from dobby.hass.timeouts import may_have_worked
from dobby.house.device import Device
from dobby.readings.latest import Readings
from dobby.record.entries import Acceptance, Ending, Entry, Gap
from dobby.thread.wording import outcome_line
from dobby.values.clock import Clock, Timer, back_off
from dobby.values.decisions import Call, Instruction, Refusal
from dobby.values.failures import Failure
from dobby.values.reports import Report, Unknown, as_number
from dobby.values.requests import Outcome, Request
from dobby.values.right_of_way import RightOfWay
from dobby.values.tasks import Tasks
from dobby.wording import Message, full_stop, say

_ASK_PATIENCE = 5
_SEARCH_PATIENCE = 8
_LONGEST_CALL = 6 * 3600
_STEADY_AFTER = 60  # An actor that has lived this long starts its back-off afresh.

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class RunnerDependencies:
    """What every device's runner shares."""

    clock: Clock
    link: Link
    outcome_writer: OutcomeWriter
    readings: Readings
    tasks: Tasks
    right_of_way: RightOfWay
    mailbox: Mailbox = field(default_factory=Mailbox)
    sample_rate: SampleRate = field(default_factory=SampleRate)


class DeviceRunner:
    """Feeds one device's actor, sends its calls, and restarts it after a crash."""

    def __init__(
        self, key: str, device: Device, tracker_state: TrackerState, shared: RunnerDependencies
    ) -> None:
        self.device = device
        self.bridge: Bridge | None = None
        self.lock = asyncio.Lock()  # Held from a decision to its clearance, to keep them in order.
        self.last_asked: datetime | None = None  # The latest request that was accepted.
        self._key = key
        self._shared = shared
        self._tracker_state = tracker_state
        # What a new actor must be told again.
        self._scales: events.Scales | None = None
        self._heard: dict[str | None, events.Heard] = {}
        self._missed: list[Event] = []  # Told while there was no actor.
        self._deciding: dict[UUID, asyncio.Future[Acceptance | Refusal]] = {}
        self._cleared: dict[UUID, events.Cleared] = {}  # Not yet taken up by the actor.
        self._last_event: Event | None = None
        self._unhandled = 0  # Events that this actor has been told, and has yet to answer.
        self._pings: deque[tuple[Event, asyncio.Event]] = deque()
        self._timer: Timer | None = None
        self._wake_at: float | None = None
        self._crashes = 0
        self._started = 0.0
        self._retired = False

    def start(self) -> None:
        self._started, self._unhandled = self._shared.clock.steady(), 0
        tracker = Tracker(self._key, self.device, self._tracker_state)
        try:
            self.bridge = Bridge(tracker, self, self._shared.mailbox, self._shared.right_of_way)
        except RuntimeError as error:  # The machine has no thread to spare.
            log.warning("The actor of %s cannot start: %s.", self._key, error)
            self.crashed()
            return
        # The main entity comes last, so that the device is first seen whole.
        heard = sorted(self._heard.values(), key=lambda it: it.role is None)
        missed, self._missed = self._missed, []
        for event in (*missed, events.Tick(), self._scales, *heard):
            if event:
                self.tell(event)

    def retire(self) -> Bridge | None:
        """Give up the actor for the caller to stop. After that, `revive` can start another."""
        self._retired = True
        self._set_timer(None)
        bridge, self.bridge = self.bridge, None
        return bridge

    def revive(self, device: Device) -> None:
        self.device, self._retired, self._wake_at = device, False, None
        self._heard = {role: it for role, it in self._heard.items() if role in device.bound}
        self.start()

    def relabel(self, device: Device) -> None:
        """Take another name or room, which needs no new actor."""
        if device != self.device:
            self.device = device
            self.tell(events.Relabelled(device))

    def tell(self, event: Event, *, is_before_a_call: bool = False) -> None:
        """Waking a thread is slow, so with `is_before_a_call` that waits until the call is out."""
        now, can_wait = self._shared.clock.moment(), False
        is_of_a_part = isinstance(event, events.Heard) and event.role is not None
        if not is_of_a_part:  # A part's news is no reason to decide a command again.
            self._last_event = event
        if isinstance(event, events.Scales):
            self._scales = event
        elif isinstance(event, events.Heard):
            previous = self._heard.get(event.role)
            is_old = previous and previous.report is event.report
            self._heard[event.role] = previous if previous and is_old else event
            is_unawaited = is_of_a_part or not self._tracker_state.pending_commands
            if previous and is_unawaited and _is_a_sample(previous, event):
                can_wait = self._shared.sample_rate.is_high_after(now.steady)
        elif isinstance(event, events.Sent):
            self._heard = {role: replace(it, stale=True) for role, it in self._heard.items()}
        if self.bridge:
            self._unhandled += 1
            if is_before_a_call:
                self.bridge.tell_next_turn(event, now)
            else:
                self.bridge.tell(event, now, can_wait=can_wait)
        elif isinstance(event, events.Sent | events.NotSent | events.Answered | events.Unbound):
            self._missed.append(event)

    @property
    def is_idle(self) -> bool:
        """Whether its actor has handled every event, and waits for no deadline."""
        return self._unhandled == 0 and self._wake_at is None

    async def caught_up(self, last: Event | None = None) -> None:
        """Wait until the actor has handled its events and then `last`, or has crashed."""
        if self.bridge:
            ping, done = last or events.Tick(), asyncio.Event()
            self._pings.append((ping, done))
            self.tell(ping)
            with suppress(TimeoutError):
                async with asyncio.timeout(_ASK_PATIENCE):
                    await done.wait()

    async def decide(self, request: Request) -> Acceptance | Refusal:
        if self.bridge is None:
            return out_of_reach(self.device, Unknown.RESTARTING)
        answer = self._deciding[request.id] = asyncio.Future[Acceptance | Refusal]()
        self.tell(events.Decide(request))
        try:
            async with asyncio.timeout(_ASK_PATIENCE):
                return await answer
        except TimeoutError:
            return out_of_reach(self.device, Unknown.RESTARTING)
        finally:
            del self._deciding[request.id]

    async def clear(self, request: Request, instruction: Instruction) -> None:
        """Send an accepted command. Return once it is on its way, so no reply can delay it."""
        self.last_asked, last, report = request.at, self._last_event, self._heard[None].report
        is_as_decided = isinstance(last, events.Decide) and last.request is request
        if (
            self.bridge
            and is_as_decided
            and instruction.call
            and not (instruction.call.needs_a_look_up or instruction.first)
        ):
            cleared = self._cleared[request.id] = events.Cleared(
                request, instruction, is_being_sent=True
            )
            send = Send(
                request,
                instruction,
                instruction.call,
                report if isinstance(report, Report) else None,
            )
            self._shared.tasks.start(self._send(send, cleared))
            await asyncio.sleep(0)  # Waking the actor before that would hold the call up.
            await self.caught_up()
            return
        cleared = self._cleared[request.id] = events.Cleared(request, instruction)
        if self.bridge is None:
            self._drop_cleared()
        await self.caught_up(cleared)

    def stepped(self, event: Event, step: TrackerStep) -> None:
        self._unhandled -= 1
        if isinstance(event, events.Cleared) and self._cleared.get(event.request.id) is event:
            del self._cleared[event.request.id]
        entries: list[Entry] = []
        for effect in step.effects:
            if isinstance(effect, Decided):
                self._answer(effect.command, effect.decision)
            elif isinstance(effect, Send):
                self._shared.tasks.start(self._send(effect))
            else:
                entries.append(effect)
        if self._pings and self._pings[0][0] is event:
            self._pings.popleft()[1].set()
        self._tracker_state = step.tracker_state
        self._shared.outcome_writer.enqueue(*entries)
        # A new actor is about to be told what the last one knew, so the card need not blink.
        is_catching_up = step.reading.unknown is Unknown.CONNECTING and (
            self._heard[None].report is not Unknown.CONNECTING
        )
        if step.reading != self._shared.readings[self._key] and not is_catching_up:
            self._shared.readings.publish(self._key, step.reading)
        if step.wake_at != self._wake_at or isinstance(event, events.Tick):
            self._wake_at = step.wake_at
            wait = None if step.wake_at is None else step.wake_at - self._shared.clock.steady()
            self._set_timer(wait, lambda: self.tell(events.Tick()))

    def crashed(self) -> None:
        clock, readings = self._shared.clock, self._shared.readings
        self.bridge = None
        self._crashes = 0 if clock.steady() - self._started > _STEADY_AFTER else self._crashes + 1
        wait = back_off(self._crashes, longest=30)
        log.error("The actor of %s crashed. It restarts in %g s.", self._key, wait)
        for command in self._deciding:
            self._answer(command, out_of_reach(self.device, Unknown.RESTARTING))
        while self._pings:
            self._pings.popleft()[1].set()
        being_sent = [it for it in self._cleared.values() if it.is_being_sent]
        known = (
            *self._tracker_state.pending_commands,
            *(PendingCommand.of(it.request, it.instruction, clock.steady()) for it in being_sent),
        )
        self._drop_cleared()
        # The news that a call went out may have died with the actor, so each counts as sent.
        pending_commands = [replace(it, sent=True, needs_no_echo=False) for it in known]
        gap = self._tracker_state.gap or Gap(self._key, clock.now(), Unknown.RESTARTING)
        self._tracker_state = TrackerState(tuple(pending_commands), gap)
        self._shared.outcome_writer.enqueue(gap)
        readings.publish(
            self._key, replace(readings[self._key], unknown=Unknown.RESTARTING, state={})
        )
        self._set_timer(wait, self.start)

    def _answer(self, command: UUID, decision: Acceptance | Refusal) -> None:
        if (answer := self._deciding.get(command)) and not answer.done():
            answer.set_result(decision)

    def _drop_cleared(self) -> None:
        why = out_of_reach(self.device, Unknown.RESTARTING)
        for request in (it.request for it in self._cleared.values() if not it.is_being_sent):
            ending = Ending(
                request.id, Outcome.REFUSED, self._shared.clock.now(), why.reason, why.rule
            )
            self._shared.outcome_writer.enqueue(
                ending, outcome_line(ending, self._key, request.asker.person)
            )
        self._cleared.clear()

    def _set_timer(self, seconds: float | None, then: Callable[[], None] = lambda: None) -> None:
        if self._timer:
            self._timer.cancel()
        wanted = seconds is not None and not self._retired
        self._timer = self._shared.clock.after(seconds or 0, then) if wanted else None

    async def _send(self, send: Send, cleared: events.Cleared | None = None) -> None:
        if cleared:
            self.tell(cleared, is_before_a_call=True)
        command, link, device = send.request.id, self._shared.link, self.device
        call = await self._found(send.call, device) if send.call.needs_a_look_up else send.call
        if isinstance(call, Message):
            self.tell(events.NotSent(command, call))
        elif self._shared.clock.now() > send.request.deadline:
            why = say("it took too long to clear for {device}. Ask again.", device=device.called)
            self.tell(events.NotSent(command, why))
        elif not link.up:
            why = say("Home Assistant went away before {device} was told.", device=device.called)
            self.tell(events.NotSent(command, why))
        elif _state(self._heard[None].report) != _state(send.checked):
            # The device has moved since the actor last looked.
            await self.clear(send.request, send.instruction)
        else:
            # Nothing is awaited between this and the write, so the actor's inbox shows exactly
            # which reports came after the send.
            self.tell(events.Sent(command, send.is_last), is_before_a_call=True)
            with suppress(Unreachable, TimeoutError):  # Unknown, not failed: the deadline says so.
                async with asyncio.timeout(_LONGEST_CALL):
                    rejection = await link.call(device.entity, call)
                if rejection:
                    error = rejection.message or rejection.code
                    self.tell(events.Answered(command, error, may_have_worked(rejection)))
                else:
                    self.tell(events.Answered(command, None))

    async def _found(self, call: Call, device: Device) -> Call | Message:
        """The call that a search or a voice leads to, or why there is none."""
        if call.search is None:
            settings = self._shared.readings.house.announcements
            return await voiced(call, device.entity, self._shared.link, settings)
        try:
            async with asyncio.timeout(_SEARCH_PATIENCE):
                found = await self._shared.link.search(device.entity, call, call.search)
        except (Failure, TimeoutError):
            return say("the search on {device} failed. Ask again.", device=device.called)
        return found or full_stop(say("{device} found nothing by that name", device=device.called))


def _state(report: Report | Unknown | None) -> str | None:
    return report.state if isinstance(report, Report) else None


def _is_a_sample(before: events.Heard, after: events.Heard) -> bool:
    return None not in (as_number(_state(before.report)), as_number(_state(after.report)))
