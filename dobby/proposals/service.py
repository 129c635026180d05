"""The one mechanism for proposals. Each kind says who may agree, and what agreeing does."""

import asyncio
from collections.abc import Awaitable, Callable, Collection, Mapping, Sequence
from dataclasses import replace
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
from dobby.wording import NOTHING, Message, say

_ENDED = {
    "proceeded": say("That has been agreed to already."),
    "declined": say("That has been declined."),
    "withdrawn": say(
        "That proposal was replaced by a newer one, or no longer applies."
        " Ask again if you still want it."
    ),
    "expired": say("That proposal has expired. Ask again if you still want it."),
    None: say("There is no proposal with that id."),
}
_MOST_REMEMBERED = 1000  # Proposals that ended unanswered, for the thread to say so.


class ProposalKind:
    """The rules for one kind of proposal: who may answer it, and what agreeing does."""

    only: Message  # Who may answer. It is said to anyone else who tries.

    def is_for(self, asker: Asker, proposal: Proposal) -> bool:
        """Whether the asker may see the proposal and answer it."""
        raise NotImplementedError

    def why_not_for(self, asker: Asker, proposal: Proposal) -> Message:
        """Why the asker cannot answer the proposal, and what they can do instead."""
        return self.only

    def expires(self, proposal: Proposal) -> datetime | None:
        return None

    def steps(self, proposal: Proposal) -> Sequence[Message]:
        """Exactly what agreeing would do, where the title does not say it all."""
        return ()

    def choices(self, proposal: Proposal) -> Mapping[str, Message]:
        """The ways to agree, if there are several. `carry_out` finds `choice` in the payload."""
        return {}

    async def carry_out(self, asker: Asker, proposal: Proposal) -> Edit:
        """What to commit and tell the thread. After a `Failure`, the proposal still waits."""
        raise NotImplementedError

    def declined(self, proposal: Proposal) -> Edit:
        return Edit(say("Declined: {proposal}", proposal=proposal.title), audience=AUTHOR_ONLY)

    async def follow_through(self, asker: Asker, proposal: Proposal, line: Line) -> Line:
        """Start whatever must never happen twice. This runs once the answer is on record."""
        return line


class Proposals:
    """The proposals of every kind that wait for an answer."""

    def __init__(self, record: Record, clock: Clock) -> None:
        self.handlers: dict[str, ProposalKind] = {}
        self.changed: Signal[None] = Signal()
        self.open: dict[UUID, Proposal] = {}
        self._unanswered: dict[UUID, str] = {}
        self._voided: set[UUID] = set()  # The record may not have these as withdrawn yet.
        self._record = record
        self._clock = clock
        self._lock = asyncio.Lock()

    async def load(self) -> None:
        self._unanswered = await proposals.lately_unanswered(self._record.queries, _MOST_REMEMBERED)
        waiting = await proposals.waiting(self._record.queries)
        self.open = {it.id: it for it in waiting if it.id not in self._voided}
        self.changed.emit(None)

    def of_kind(self, kind: str) -> list[Proposal]:
        """The open proposals of one kind. Some may have expired."""
        return [it for it in self.open.values() if it.kind == kind]

    def is_current(self, proposal: Proposal) -> bool:
        """Whether the proposal has yet to expire."""
        expires = self.handlers[proposal.kind].expires(proposal)
        return expires is None or self._clock.now() < expires

    def how_it_lapsed(self, key: UUID) -> str | None:
        """“expired” or “withdrawn”, if a recent proposal ended with nobody's answer."""
        if proposal := self.open.get(key):
            return None if self.is_current(proposal) else "expired"
        return self._unanswered.get(key)

    def waiting_for(self, asker: Asker, among: Collection[str] | None = None) -> list[Proposal]:
        wanted = (it for it in self.open.values() if among is None or str(it.id) in among)
        current = filter(self.is_current, wanted)
        return [it for it in current if self.handlers[it.kind].is_for(asker, it)]

    async def add(self, new: Sequence[Proposal], instead_of: Sequence[UUID] = ()) -> list[Proposal]:
        """Add proposals, and return those that were neither waiting already nor ever declined."""
        async with self._lock:
            await self._answer(
                [k for k, it in self.open.items() if not self.is_current(it)], "expired"
            )
            return await self._replace(instead_of, new)

    async def withdraw(self, keys: Sequence[UUID]) -> None:
        async with self._lock:
            await self._answer(keys, "withdrawn")

    async def void(self, keys: Sequence[UUID]) -> None:
        """Withdraw proposals without taking the lock, as a change to the house file must.

        An answer that edits the house file holds the lock until that change has been applied.
        """
        self._voided.update(keys)
        self._close(keys)
        await self._answer(keys, "withdrawn")
        self._unanswered |= dict.fromkeys(keys, "withdrawn")

    async def offer(self, kind: str, wanted: Sequence[Proposal]) -> list[Proposal]:
        """Make these the only open proposals of their kind, and return those that are new."""
        async with self._lock:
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
        remark: Message = NOTHING,
        choice: str | None = None,
    ) -> Line | Refusal:
        """Agree or decline. An answer in words gives `commit`, so that its line is a reply."""
        async with self._lock:  # So that two presses at once run it once.
            if (proposal := self.open.get(key)) is None:
                ended = await proposals.answer_of(self._record.queries, key)
                return Refusal(_ENDED[ended], "answered" if ended else "no_proposal")
            handler = self.handlers[proposal.kind]
            if not self.is_current(proposal):
                await self._answer([key], "expired")  # For good, whatever the clock does next.
                return Refusal(_ENDED["expired"], "answered")
            if not handler.is_for(asker, proposal):
                return Refusal(handler.why_not_for(asker, proposal), "role")
            if choice and handler.choices(proposal):
                proposal = replace(proposal, payload=proposal.payload | {"choice": choice})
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
