"""The one mechanism for proposals. Each kind says who may agree, and what agreeing does."""

import asyncio
from collections.abc import Awaitable, Callable, Collection, Sequence
from datetime import datetime
from uuid import UUID

from dobby.record import proposals
from dobby.record.entries import Answer, Line
from dobby.record.proposals import Proposal
from dobby.record.writer import Record
from dobby.standing.edits import Edit
from dobby.values.audience import AUTHOR_ONLY
from dobby.values.clock import Clock
from dobby.values.decisions import Refusal
from dobby.values.requests import Asker
from dobby.values.signals import Signal

_ENDED = {
    "proceeded": "That has been agreed to already.",
    "declined": "That has been declined.",
    "withdrawn": (
        "That proposal was replaced by a newer one, or no longer applies."
        " Ask again if you still want it."
    ),
    "expired": "That proposal has expired. Ask again if you still want it.",
    None: "There is no proposal with that id.",
}
_MOST_REMEMBERED = 1000  # Proposals that ended unanswered, for the thread to say so.


class ProposalKind:
    only: str  # Who may answer, for anyone else who tries.

    def is_for(self, asker: Asker, proposal: Proposal) -> bool:
        """Whether they may see it and answer it."""
        raise NotImplementedError

    def why_not_for(self, asker: Asker, proposal: Proposal) -> str:
        """Why somebody that it is not for cannot answer it, and what they can do."""
        return self.only

    def expires(self, proposal: Proposal) -> datetime | None:
        return None

    def steps(self, proposal: Proposal) -> Sequence[str]:
        """In exact words, if its title does not say it all."""
        return ()

    async def carry_out(self, asker: Asker, proposal: Proposal) -> Edit:
        """What to commit and tell the thread. After a `Failure`, the proposal still waits."""
        raise NotImplementedError

    def declined(self, proposal: Proposal) -> Edit:
        return Edit(f"Declined: {proposal.title}", audience=AUTHOR_ONLY)

    async def follow_through(self, asker: Asker, proposal: Proposal, line: Line) -> Line:
        """For what must never happen twice: it begins only once the answer is on record."""
        return line


class Proposals:
    def __init__(self, record: Record, clock: Clock) -> None:
        self.handlers: dict[str, ProposalKind] = {}
        self.changed: Signal[None] = Signal()
        self.open: dict[UUID, Proposal] = {}
        self._unanswered: dict[UUID, str] = {}
        self._voided: set[UUID] = set()  # The record may not have these as withdrawn yet.
        self._record = record
        self._clock = clock
        self._turn = asyncio.Lock()

    async def load(self) -> None:
        self._unanswered = await proposals.lately_unanswered(self._record.queries, _MOST_REMEMBERED)
        waiting = await proposals.waiting(self._record.queries)
        self.open = {it.id: it for it in waiting if it.id not in self._voided}
        self.changed.emit(None)

    def of_kind(self, kind: str) -> list[Proposal]:
        """Some may have expired."""
        return [it for it in self.open.values() if it.kind == kind]

    def stands(self, proposal: Proposal) -> bool:
        expires = self.handlers[proposal.kind].expires(proposal)
        return expires is None or self._clock.now() < expires

    def how_it_lapsed(self, key: UUID) -> str | None:
        """“expired” or “withdrawn”, if a recent proposal ended with nobody's answer."""
        if proposal := self.open.get(key):
            return None if self.stands(proposal) else "expired"
        return self._unanswered.get(key)

    def waiting_for(self, asker: Asker, among: Collection[str] | None = None) -> list[Proposal]:
        wanted = (it for it in self.open.values() if among is None or str(it.id) in among)
        standing = filter(self.stands, wanted)
        return [it for it in standing if self.handlers[it.kind].is_for(asker, it)]

    async def add(self, new: Sequence[Proposal], instead_of: Sequence[UUID] = ()) -> list[Proposal]:
        """Returns those that were taken: not waiting already, and never declined."""
        async with self._turn:
            await self._answer([k for k, it in self.open.items() if not self.stands(it)], "expired")
            return await self._replace(instead_of, new)

    async def withdraw(self, keys: Sequence[UUID]) -> None:
        async with self._turn:
            await self._answer(keys, "withdrawn")

    async def void(self, keys: Sequence[UUID]) -> None:
        """Withdraw them without waiting for a turn, as a change to the house file must.

        An answer that edits the house file holds the turn until that change has been applied.
        """
        self._voided.update(keys)
        self._close(keys)
        await self._answer(keys, "withdrawn")
        self._unanswered |= dict.fromkeys(keys, "withdrawn")

    async def offer(self, kind: str, wanted: Sequence[Proposal]) -> list[Proposal]:
        """Make these the proposals of their kind that wait. Returns those that are new."""
        async with self._turn:
            payloads = {proposal.subject: proposal.payload for proposal in wanted}
            stale = [it.id for it in self.of_kind(kind) if payloads.get(it.subject) != it.payload]
            return await self._replace(stale, wanted)

    async def answer(
        self,
        asker: Asker,
        key: UUID,
        *,
        agree: bool,
        commit: Callable[[Edit], Awaitable[Line]] | None = None,
        remark: str = "",
    ) -> Line | Refusal:
        """`commit` is for an answer in words, whose line is a reply."""
        async with self._turn:  # So that two presses at once run it once.
            if (proposal := self.open.get(key)) is None:
                ended = await proposals.answer_of(self._record.queries, key)
                return Refusal(_ENDED[ended], "answered" if ended else "no_proposal")
            handler = self.handlers[proposal.kind]
            if not self.stands(proposal):
                await self._answer([key], "expired")  # For good, whatever the clock does next.
                return Refusal(_ENDED["expired"], "answered")
            if not handler.is_for(asker, proposal):
                return Refusal(handler.why_not_for(asker, proposal), "role")
            declined = handler.declined(proposal)
            edit = await handler.carry_out(asker, proposal) + Edit(remark) if agree else declined
            how = "proceeded" if agree else "declined"
            edit += Edit(entries=(Answer(proposal.as_row(), how, asker.person, self._clock.now()),))
            if commit:
                line = await commit(edit)
            else:
                await edit.commit(self._record, line := edit.by(asker, self._clock.now()))
            self._close([key])
        return await handler.follow_through(asker, proposal, line) if agree else line

    async def _replace(self, old: Sequence[UUID], new: Sequence[Proposal]) -> list[Proposal]:
        await self._answer(old, "withdrawn")
        taken = await proposals.make(self._record.queries, new)
        await self.load()
        return taken

    async def _answer(self, keys: Sequence[UUID], how: str) -> None:
        if keys:
            await proposals.answer(self._record.queries, keys, how, self._clock.now())
            self._unanswered |= {key: how for key in keys if key in self.open}
            self._close(keys)

    def _close(self, keys: Sequence[UUID]) -> None:
        self.open = {key: it for key, it in self.open.items() if key not in keys}
        self.changed.emit(None)
