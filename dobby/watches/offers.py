"""A watch that was asked for in words is only proposed. Whoever asked must then agree to it."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from uuid import UUID, uuid4

from pydantic import TypeAdapter

from dobby.proposals.desk import Desk
from dobby.record.proposals import Proposal
from dobby.standing.edits import Edit
from dobby.standing.items import Editor
from dobby.values.failures import Failure
from dobby.values.plans import Refusal
from dobby.values.requests import Asker
from dobby.values.text import capital, counted
from dobby.values.units import spoken_duration
from dobby.watches.roll import LOOKS_BACK, Roll
from dobby.watches.vigil import Hindsight
from dobby.watches.watch import Terms

KIND = "watch"
STANDS_FOR, YES_WITHIN = timedelta(hours=24), timedelta(hours=1)


@dataclass(frozen=True)
class Offer:
    asker: Asker
    terms: tuple[Terms, ...]


_OFFERS = TypeAdapter(Offer)


class Offers:
    only = "Only the person who asked for that watch can answer, and not through an agent."

    def __init__(self, roll: Roll, desk: Desk) -> None:
        self._roll = roll
        self._desk = desk
        desk.handlers[KIND] = self

    def is_for(self, asker: Asker, proposal: Proposal) -> bool:
        return not (asker.agent or asker.read_only) and self._is_theirs(asker, proposal)

    def stands(self, proposal: Proposal) -> bool:
        return self._roll.clock.now() < proposal.at + STANDS_FOR

    async def carry_out(self, asker: Asker, proposal: Proposal) -> Edit:
        offer = _OFFERS.validate_python(proposal.payload)
        started = await self._roll.start(Editor(asker, by_hand=False), offer.terms)
        if isinstance(started, Refusal):
            raise Failure(started.reason)
        return started

    def latest(self, asker: Asker) -> UUID | None:
        """The one that a bare "yes" would be about."""
        now = self._roll.clock.now()
        return next((it.id for it in self._own(asker) if now < it.at + YES_WITHIN), None)

    async def propose(
        self, asker: Asker, wanted: Sequence[Terms]
    ) -> tuple[Proposal, Edit] | Refusal:
        """It takes the place of any earlier one of theirs, so that "yes" has one meaning."""
        roll = self._roll
        twins = [roll.twin_of(asker.person, it) for it in wanted]
        if all(twins):
            return Refusal(f"I am watching for that already, as {twins[0]}.", "name")
        new = [it for it, twin in zip(wanted, twins, strict=True) if not twin]
        if isinstance(terms := roll.vetted(Editor(asker, by_hand=False), new), Refusal):
            return terms
        pasts = [await roll.hindsight(it.condition) for it in terms]
        groups = {
            (it.tell, it.urgent): [t for t in terms if (t.tell, t.urgent) == (it.tell, it.urgent)]
            for it in terms
        }
        title = f"{capital('; '.join(roll.worded(*it) for it in groups.values()))}."
        proposal = Proposal(
            at=roll.clock.now(),
            kind=KIND,
            subject=str(uuid4()),
            title=title,
            payload=_OFFERS.dump_python(Offer(asker, tuple(terms)), mode="json"),
        )
        stale = [it for it in self._desk.open.values() if it.kind == KIND and not self.stands(it)]
        await self._desk.add(proposal, [it.id for it in (*self._own(asker), *stale)])
        called = f", “{terms[0].name}”" if len(terms) == 1 else ""
        is_a_change = terms[0].id in roll.shelf.live
        what = (
            "a change to the watch"
            if is_a_change
            else "a watch"
            if called
            else f"{len(terms)} watches"
        )
        said = (
            f"I propose {what}{called}: {title[0].lower()}{title[1:]}",
            looking_back(pasts),
            roll.unreachable(terms[0]),
            f"Nothing starts until {asker.speaker} agrees."
            if asker.agent
            else "Shall I? Nothing starts until you say yes.",
        )
        return proposal, Edit(
            " ".join(filter(None, said)), tuple(it.condition.device for it in terms)
        )

    def _own(self, asker: Asker) -> list[Proposal]:
        return [
            it for it in self._desk.open.values() if it.kind == KIND and self._is_theirs(asker, it)
        ]

    def _is_theirs(self, asker: Asker, proposal: Proposal) -> bool:
        asked = proposal.payload["asker"]
        return (asked["person"], asked["named"]) == (asker.person, asker.named)


def looking_back(pasts: Sequence[Hindsight]) -> str:
    firings, observed = sum(it.firings for it in pasts), sum(it.observed for it in pasts)
    seen = min(it.seconds_seen for it in pasts)
    whole = seen >= LOOKS_BACK.total_seconds() * 0.99
    covered = (
        f"I observed {'all' if whole else spoken_duration(seen, units=1) if seen else 'none'} of"
        " those 30 days."
    )
    times = (
        f"{counted(firings, 'time')}, {observed} of them observed throughout"
        if firings
        else "0 times"
    )
    return f"In the last 30 days it would have fired {times}. {covered}"
