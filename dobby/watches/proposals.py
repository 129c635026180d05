"""A watch that was asked for in words is only proposed. Whoever asked must then agree to it."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import groupby
from uuid import UUID, uuid4

from pydantic import TypeAdapter

from dobby.house import rights
from dobby.proposals.service import ProposalKind, Proposals
from dobby.record.proposals import Proposal
from dobby.standing.edits import Edit
from dobby.standing.items import Editor
from dobby.values.decisions import Refusal
from dobby.values.failures import Failure
from dobby.values.requests import Asker
from dobby.values.text import capital, counted
from dobby.watches.condition import Check
from dobby.watches.service import LOOKS_BACK, Watches
from dobby.watches.watch import WatchTerms
from dobby.watches.watch_state import Backtest
from dobby.wording import duration

KIND = "watch"
STANDS_FOR, YES_WITHIN = timedelta(hours=24), timedelta(hours=1)


@dataclass(frozen=True)
class WatchProposal:
    asker: Asker
    terms: tuple[WatchTerms, ...]
    is_a_change: bool


_OFFERS = TypeAdapter(WatchProposal)


class WatchProposals(ProposalKind):
    only = "Only the person who asked for that watch can answer, and not through an agent."

    def __init__(self, watches: Watches, proposals: Proposals) -> None:
        self._watches = watches
        self._proposals = proposals
        proposals.handlers[KIND] = self

    def is_for(self, asker: Asker, proposal: Proposal) -> bool:
        return rights.may_agree(asker) and self._is_theirs(asker, proposal)

    def expires(self, proposal: Proposal) -> datetime:
        return proposal.at + STANDS_FOR

    async def carry_out(self, asker: Asker, proposal: Proposal) -> Edit:
        offer = _OFFERS.validate_python(proposal.payload)
        if offer.is_a_change and offer.terms[0].id not in self._watches.store.live:
            raise Failure("That watch has been removed since, so there is nothing to change.")
        started = await self._watches.start(Editor(asker, by_hand=False), offer.terms)
        if isinstance(started, Refusal):
            raise Failure(started.reason)
        return started

    def latest(self, asker: Asker) -> UUID | None:
        """The one that a bare "yes" would be about. Their own comes before their agent's."""
        recent = [it for it in self._own(asker) if self._watches.clock.now() < it.at + YES_WITHIN]
        return min(recent, key=_is_an_agents).id if recent else None

    async def propose(
        self, asker: Asker, wanted: Sequence[WatchTerms]
    ) -> tuple[Proposal, Edit] | Refusal:
        """It takes the place of any earlier one of theirs, so that "yes" has one meaning."""
        watches = self._watches
        twins = [watches.twin_of(asker.person, it) for it in wanted]
        if all(twins) and twins[0]:
            return Refusal(f"There is such a watch already, {watches.summary(twins[0])}", "name")
        new = [it for it, twin in zip(wanted, twins, strict=True) if not twin]
        if isinstance(terms := watches.vetted(Editor(asker, by_hand=False), new), Refusal):
            return terms
        pasts = [await watches.hindsight(it.condition) for it in terms]
        offer = WatchProposal(asker, tuple(terms), is_a_change=terms[0].id in watches.store.live)
        alike = groupby(terms, key=lambda it: (it.tell, it.urgent))
        exactly = "; ".join(watches.worded(*own) for _, own in alike)
        proposal = Proposal(
            at=watches.clock.now(),
            kind=KIND,
            subject=str(uuid4()),
            title=f"{capital(exactly)}.",
            payload=_OFFERS.dump_python(offer, mode="json"),
        )
        older = [it.id for it in self._own(asker) if _is_an_agents(it) == asker.agent]
        await self._proposals.add([proposal], older)
        said = (
            f"I propose {_what(offer)}: {exactly}.",
            looking_back(pasts),
            "It is so right now, which counts." if any(map(_holds_now, terms, pasts)) else "",
            watches.caveats(terms[0]),
            self._question(asker),
        )
        devices = tuple(it.condition.device for it in terms)
        return proposal, Edit(" ".join(filter(None, said)), devices)

    def _question(self, asker: Asker) -> str:
        if asker.agent:
            return (
                f"Nothing starts until {self._watches.readings.house.people[asker.person].name}"
                " agrees."
            )
        return "Shall I? Nothing starts until you say yes."

    def _own(self, asker: Asker) -> list[Proposal]:
        return [it for it in self._proposals.of_kind(KIND) if self._is_theirs(asker, it)]

    def _is_theirs(self, asker: Asker, proposal: Proposal) -> bool:
        asked = proposal.payload["asker"]
        return (asked["person"], asked["named"]) == (asker.person, asker.named)


def _is_an_agents(proposal: Proposal) -> bool:
    return bool(proposal.payload["asker"]["agent"])


def _holds_now(terms: WatchTerms, past: Backtest) -> bool:
    watch_state = past.watch_state
    is_a_state = terms.condition.check is not Check.UNCHANGED and not watch_state.momentary
    return bool(watch_state.since) and not watch_state.blind_since and is_a_state


def _what(offer: WatchProposal) -> str:
    if len(offer.terms) > 1:
        return f"{len(offer.terms)} watches"
    return f"{'a change to the' if offer.is_a_change else 'a'} watch, “{offer.terms[0].name}”"


def looking_back(pasts: Sequence[Backtest]) -> str:
    firings, observed = sum(it.firings for it in pasts), sum(it.observed for it in pasts)
    seen = min(it.seconds_seen for it in pasts)
    covered = duration(seen, units=1) if seen else "none"
    covered = "all" if seen >= LOOKS_BACK.total_seconds() - 60 else covered
    times = counted(firings, "time") + (
        f", {observed} of them observed throughout" if firings else ""
    )
    return (
        f"In the last 30 days it would have fired {times}. I observed {covered} of those 30 days."
    )
