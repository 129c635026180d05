"""The one mechanism for proposals. Each kind says who may agree, and what agreeing does."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from typing import Protocol
from uuid import UUID

from dobby.record import proposals
from dobby.record.entries import Line
from dobby.record.proposals import Proposal
from dobby.record.writer import Record
from dobby.standing.edits import Edit
from dobby.values.clock import Clock
from dobby.values.plans import Refusal
from dobby.values.requests import Asker
from dobby.values.signals import Signal

_ENDED = {
    "proceeded": "That has been agreed to already.",
    "declined": "That has been declined.",
    "withdrawn": "That proposal no longer stands.",
    None: "There is no proposal with that id.",
}


class Handler(Protocol):
    only: str  # Who may answer, for anyone else who tries.

    def is_for(self, asker: Asker, proposal: Proposal) -> bool:
        """Whether they may see it and answer it."""

    def stands(self, proposal: Proposal) -> bool: ...

    async def carry_out(self, asker: Asker, proposal: Proposal) -> Edit:
        """What to commit and tell the thread. After a `Failure`, the proposal still waits."""


class Desk:
    def __init__(self, record: Record, clock: Clock) -> None:
        self.handlers: dict[str, Handler] = {}
        self.changed: Signal[None] = Signal()
        self.open: dict[UUID, Proposal] = {}
        self._record = record
        self._clock = clock
        self._turn = asyncio.Lock()

    async def load(self) -> None:
        self.open = {it.id: it for it in await proposals.waiting(self._record.queries)}
        self.changed.give(None)

    def waiting_for(self, asker: Asker) -> list[Proposal]:
        standing = (it for it in self.open.values() if self.handlers[it.kind].stands(it))
        return [it for it in standing if self.handlers[it.kind].is_for(asker, it)]

    async def add(self, proposal: Proposal, instead_of: list[UUID]) -> None:
        async with self._turn:
            await self._answer(instead_of, "withdrawn", None)
            await proposals.make(self._record.queries, [proposal])
            await self.load()

    async def offer(self, kind: str, wanted: Sequence[Proposal]) -> list[Proposal]:
        """Make these the proposals of their kind that wait. Returns those that are new."""
        async with self._turn:
            payloads = {proposal.subject: proposal.payload for proposal in wanted}
            stale = [
                it.id
                for it in self.open.values()
                if it.kind == kind and payloads.get(it.subject) != it.payload
            ]
            await self._answer(stale, "withdrawn", None)
            new = await proposals.make(self._record.queries, wanted)
            await self.load()
            return new

    async def answer(
        self,
        asker: Asker,
        key: UUID,
        *,
        agree: bool,
        commit: Callable[[Edit], Awaitable[Line]] | None = None,
    ) -> Line | Refusal:
        """`commit` is for an answer in words, whose line is a reply."""
        async with self._turn:  # So that two presses at once run it once.
            if (proposal := self.open.get(key)) is None:
                how = await proposals.answer_of(self._record.queries, key)
                return Refusal(_ENDED[how], "answered" if how else "no_proposal")
            handler = self.handlers[proposal.kind]
            if not handler.is_for(asker, proposal):
                return Refusal(handler.only, "role")
            if not handler.stands(proposal):
                return Refusal(_ENDED["withdrawn"], "answered")
            declined = Edit(f"Declined: {proposal.title}", audience=())
            edit = await handler.carry_out(asker, proposal) if agree else declined
            if commit:
                line = await commit(edit)
            else:
                await edit.commit(self._record, line := edit.by(asker, self._clock.now()))
            await self._answer([key], "proceeded" if agree else "declined", asker.person)
            await self.load()
            return line

    async def _answer(self, keys: list[UUID], how: str, person: str | None) -> None:
        await proposals.answer(self._record.queries, keys, how, person, self._clock.now())
