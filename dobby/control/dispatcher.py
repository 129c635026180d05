"""The one way from a request to Home Assistant: intended, checked, accepted, and only then sent."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import AsyncExitStack
from dataclasses import dataclass, replace
from typing import Any
from uuid import UUID, uuid5

from dobby.control import events
from dobby.control.checkpoint import check
from dobby.control.supervisor import Supervisor
from dobby.readings.latest import Readings
from dobby.record.connections import RecordDown
from dobby.record.entries import Acceptance, Ending, Entry, Line
from dobby.record.writer import FateUnknown, Record
from dobby.thread.wording import outcome_line
from dobby.values.clock import Clock
from dobby.values.plans import Refusal
from dobby.values.requests import FRESH_FOR, Asker, Cause, Channel, Outcome, Request


@dataclass(frozen=True, slots=True)
class Wish:
    device: str
    action: str
    arguments: Mapping[str, Any]


@dataclass(frozen=True, slots=True)
class Decision:
    request: Request
    verdict: Acceptance | Refusal

    @property
    def says(self) -> str:
        return self.verdict.reason if isinstance(self.verdict, Refusal) else self.verdict.plan.says


@dataclass(frozen=True, slots=True, kw_only=True)
class Batch:
    """Wishes that were made together, and get one reply."""

    id: UUID
    asker: Asker
    channel: Channel
    wishes: Sequence[Wish]
    cause: Cause | None = None

    def command(self, index: int) -> UUID:
        return uuid5(self.id, str(index))

    @property
    def as_words(self) -> bool:
        return self.asker.agent or self.channel not in (Channel.CARD, Channel.API)


class Dispatcher:
    def __init__(
        self, supervisor: Supervisor, readings: Readings, record: Record, clock: Clock
    ) -> None:
        self._supervisor = supervisor
        self._readings = readings
        self._record = record
        self._clock = clock

    async def dispatch(
        self, batch: Batch, reply: Callable[[list[Decision]], Line], *prompted_by: Line
    ) -> tuple[list[Decision], Line]:
        """Two commits, then the calls. The reply is in the second, so no outcome can precede it."""
        requests = self._requests(batch)
        try:
            await self._record.commit(*prompted_by, *requests)
        except FateUnknown:
            self._abandon(requests)
            raise
        async with AsyncExitStack() as turns:
            keepers = self._supervisor.keepers
            for key in sorted({request.device for request in requests} & keepers.keys()):
                await turns.enter_async_context(keepers[key].turn)
            decisions = [await self._decide(request) for request in requests]
            line = _about(reply(decisions), decisions)
            try:
                await self._record.commit(*map(self._entry, decisions), line)
            except RecordDown:
                self._abandon(requests)
                raise
            for decision in decisions:
                if isinstance(decision.verdict, Acceptance):
                    await keepers[decision.request.device].clear(
                        decision.request, decision.verdict.plan
                    )
        return decisions, line

    def dismiss(self, device: str, asker: Asker) -> None:
        """Take a standing HELD or NOT KNOWN off a card."""
        self._supervisor.keepers[device].tell(events.Dismissed(asker.person))

    def _requests(self, batch: Batch) -> list[Request]:
        now = self._clock.now()
        return [
            Request(
                id=batch.command(index),
                at=now,
                deadline=now + FRESH_FOR,
                asker=batch.asker,
                channel=batch.channel,
                as_words=batch.as_words,
                cause=batch.cause,
                batch=batch.id,
                device=wish.device,
                action=wish.action,
                arguments=wish.arguments,
            )
            for index, wish in enumerate(batch.wishes)
        ]

    async def _decide(self, request: Request) -> Decision:
        if refusal := check(request, self._readings.house):
            return Decision(request, refusal)
        return Decision(request, await self._supervisor.keepers[request.device].decide(request))

    def _entry(self, decision: Decision) -> Entry:
        if isinstance(verdict := decision.verdict, Acceptance):
            return verdict
        now = self._clock.now()
        return Ending(decision.request.id, Outcome.REFUSED, now, verdict.reason, verdict.rule)

    def _abandon(self, requests: list[Request]) -> None:
        """The record may hold these or not. If it does, it must also say that they went nowhere."""
        for request in requests:
            device = self._readings.house.devices.get(request.device)
            name = device.called if device else request.device
            why = f"the record failed during the request for {name}. Ask again."
            ending = Ending(request.id, Outcome.REFUSED, self._clock.now(), why, "record")
            self._record.keep(ending, outcome_line(ending, request.device, request.asker.person))


def _about(line: Line, decisions: list[Decision]) -> Line:
    refused = [d for d in decisions if isinstance(d.verdict, Refusal)]
    cards = [d.request.device for d in refused if getattr(d.verdict, "rule", "") == "hands_only"]
    return replace(
        line,
        devices=tuple(dict.fromkeys(d.request.device for d in decisions)),
        commands=tuple(d.request.id for d in decisions),
        detail={**line.detail, "refused": len(refused) == len(decisions), "cards": cards},
    )
