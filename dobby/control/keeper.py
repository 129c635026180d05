"""One device's actor, kept alive, and its effects carried out on the event loop."""

import asyncio
import logging
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from uuid import UUID

from dobby.control import events
from dobby.control.bridge import Bridge
from dobby.control.decision import out_of_reach
from dobby.control.events import Decided, Event, Send
from dobby.control.tracker import Memory, Step, Tracker
from dobby.hass.link import Link
from dobby.hass.session import Unreachable
from dobby.house.model import Device
from dobby.readings.latest import Readings
from dobby.record.entries import Acceptance, Ending, Entry, Gap
from dobby.record.writer import Record
from dobby.thread.wording import outcome_line
from dobby.values.clock import Clock, Timer, back_off
from dobby.values.plans import Plan, Refusal
from dobby.values.reports import Report, Unknown
from dobby.values.requests import Outcome, Request
from dobby.values.tasks import Tasks

_ASK_PATIENCE = 5
_LONGEST_CALL = 6 * 3600
_STEADY_AFTER = 60  # An actor that has lived this long starts its back-off afresh.

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Surroundings:
    clock: Clock
    link: Link
    record: Record
    readings: Readings
    tasks: Tasks


class Keeper:
    def __init__(self, key: str, device: Device, memory: Memory, around: Surroundings) -> None:
        self.device = device
        self.bridge: Bridge | None = None
        self.turn = asyncio.Lock()  # Held from a decision to its clearance, to keep them in order.
        self._key = key
        self._around = around
        self._memory = memory
        self._standing: dict[type[Event], Event] = {}  # What a new actor must be told again.
        self._deciding: dict[UUID, asyncio.Future[Acceptance | Refusal]] = {}
        self._cleared: dict[UUID, Request] = {}  # Told to the actor, and not yet taken up.
        self._pings: deque[tuple[Event, asyncio.Event]] = deque()
        self._timer: Timer | None = None
        self._wake_at: float | None = None
        self._crashes = 0
        self._started = 0.0
        self._retired = False

    def start(self) -> None:
        self._started = self._around.clock.steady()
        self.bridge = Bridge(Tracker(self._key, self.device, self._memory), self)
        self.tell(events.Tick())
        for kind in (events.Scales, events.Heard):
            if kind in self._standing:
                self.tell(self._standing[kind])

    def retire(self) -> None:
        self._retired = True
        self._set_timer(None)

    def tell(self, event: Event) -> None:
        if isinstance(event, events.Scales | events.Heard):
            self._standing[type(event)] = event
        if self.bridge:
            self.bridge.tell(event, self._around.clock.moment())

    def hear(self, report: Report | Unknown) -> None:
        self.tell(events.Heard(report))

    async def caught_up(self, last: Event | None = None) -> None:
        """Until the actor has dealt with all it has been told, and then `last`, or has crashed."""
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
            return await asyncio.wait_for(answer, _ASK_PATIENCE)
        except TimeoutError:
            return out_of_reach(self.device, Unknown.RESTARTING)
        finally:
            del self._deciding[request.id]

    async def clear(self, request: Request, plan: Plan) -> None:
        """Returns once the call is on its way, so that writing the reply does not hold it up."""
        self._cleared[request.id] = request
        if self.bridge is None:
            self._drop_cleared()
        await self.caught_up(events.Cleared(request, plan))

    def stepped(self, event: Event, step: Step) -> None:
        if isinstance(event, events.Cleared):
            del self._cleared[event.request.id]
        entries: list[Entry] = []
        for effect in step.effects:
            if isinstance(effect, Decided):
                self._answer(effect.command, effect.decision)
            elif isinstance(effect, Send):
                self._around.tasks.start(self._send(effect))
            else:
                entries.append(effect)
        if self._pings and self._pings[0][0] is event:
            self._pings.popleft()[1].set()
        self._memory = step.memory
        self._around.record.keep(*entries)
        if step.reading != self._around.readings[self._key]:
            self._around.readings.publish(self._key, step.reading)
        if step.wake_at != self._wake_at or isinstance(event, events.Tick):
            self._wake_at = step.wake_at
            wait = None if step.wake_at is None else step.wake_at - self._around.clock.steady()
            self._set_timer(wait, lambda: self.tell(events.Tick()))

    def crashed(self) -> None:
        clock, readings = self._around.clock, self._around.readings
        self.bridge = None
        self._crashes = 0 if clock.steady() - self._started > _STEADY_AFTER else self._crashes + 1
        wait = back_off(self._crashes, longest=30)
        log.error("The actor of %s crashed. It restarts in %g s.", self._key, wait)
        for command in self._deciding:
            self._answer(command, out_of_reach(self.device, Unknown.RESTARTING))
        while self._pings:
            self._pings.popleft()[1].set()
        self._drop_cleared()
        # The news that a call went out may have died with the actor, so each counts as sent.
        flights = [replace(f, sent=True, needs_no_echo=False) for f in self._memory.flights]
        gap = self._memory.gap or Gap(self._key, clock.now(), Unknown.RESTARTING)
        self._memory = Memory(tuple(flights), gap)
        self._around.record.keep(gap)
        readings.publish(
            self._key, replace(readings[self._key], unknown=Unknown.RESTARTING, state={})
        )
        self._set_timer(wait, self.start)

    def _answer(self, command: UUID, decision: Acceptance | Refusal) -> None:
        if (answer := self._deciding.get(command)) and not answer.done():
            answer.set_result(decision)

    def _drop_cleared(self) -> None:
        why = out_of_reach(self.device, Unknown.RESTARTING)
        for request in self._cleared.values():
            ending = Ending(
                request.id, Outcome.REFUSED, self._around.clock.now(), why.reason, why.rule
            )
            self._around.record.keep(ending, outcome_line(ending, self._key, request.asker.person))
        self._cleared.clear()

    def _set_timer(self, seconds: float | None, then: Callable[[], None] = lambda: None) -> None:
        if self._timer:
            self._timer.cancel()
        wanted = seconds is not None and not self._retired
        self._timer = self._around.clock.after(seconds or 0, then) if wanted else None

    async def _send(self, send: Send) -> None:
        command, link, name = send.request.id, self._around.link, self.device.called
        if self._around.clock.now() > send.request.deadline:
            self.tell(events.NotSent(command, f"it took too long to clear for {name}. Ask again."))
        elif not link.up:
            self.tell(events.NotSent(command, f"Home Assistant went away before {name} was told."))
        else:
            # Nothing is awaited between this and the write, so the actor's inbox shows exactly
            # which reports came after the send.
            self.tell(events.Sent(command))
            with suppress(Unreachable, TimeoutError):  # Unknown, not failed: the deadline says so.
                async with asyncio.timeout(_LONGEST_CALL):
                    rejection = await link.call(self.device.entity, send.call)
                error = None if rejection is None else rejection.message or rejection.code
                self.tell(events.Answered(command, error))
