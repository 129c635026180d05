"""A watch that was asked for in words is only proposed. Whoever asked must then agree to it."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from uuid import UUID, uuid4

from pydantic import TypeAdapter

from dobby.house import rights
from dobby.proposals.service import ProposalKind, Proposals
from dobby.readings.latest import Readings
from dobby.record.proposals import Proposal
from dobby.standing.edits import Edit
from dobby.standing.items import Editor
from dobby.standing.service import as_a_sentence, in_quotes, quoted
from dobby.standing.state_check import Check
from dobby.thread.batch_wording import some
from dobby.values.clock import Clock
from dobby.values.decisions import Refusal
from dobby.values.failures import Failure
from dobby.values.requests import Asker
from dobby.watches.any_device import meeting_it_now
from dobby.watches.backtest import LOOKS_BACK, Backtest
from dobby.watches.service import Watches
from dobby.watches.watch import WatchTerms, devices_of
from dobby.watches.wording import how_it_is_judged
from dobby.wording import NOTHING, Message, duration, say, say_plural, sentences

KIND = "watch"
EXPIRES_AFTER, YES_WITHIN = timedelta(hours=24), timedelta(hours=1)


@dataclass(frozen=True)
class WatchProposal:
    """A proposal's payload: the watches that somebody asked for."""

    asker: Asker
    terms: tuple[WatchTerms, ...]
    is_a_change: bool


_PAYLOAD = TypeAdapter(WatchProposal)


class WatchProposals(ProposalKind):
    """Proposes watches, and starts them once whoever asked has agreed."""

    only = say("Only the person who asked for that watch can answer, and not through an agent.")

    def __init__(
        self, *, watches: Watches, proposals: Proposals, readings: Readings, clock: Clock
    ) -> None:
        self._watches = watches
        self._proposals = proposals
        self._readings = readings
        self._clock = clock
        proposals.handlers[KIND] = self

    def is_for(self, asker: Asker, proposal: Proposal) -> bool:
        return rights.may_agree(asker) and self._is_theirs(asker, proposal)

    def expires(self, proposal: Proposal) -> datetime:
        return proposal.at + EXPIRES_AFTER

    async def carry_out(self, asker: Asker, proposal: Proposal) -> Edit:
        offer = _PAYLOAD.validate_python(proposal.payload)
        if offer.is_a_change and offer.terms[0].id not in self._watches.store.live:
            raise Failure(say("That watch has been removed since, so there is nothing to change."))
        started = await self._watches.start(Editor(asker, by_hand=False), offer.terms)
        if isinstance(started, Refusal):
            raise Failure(started.reason)
        return started

    def latest(self, asker: Asker) -> UUID | None:
        """The proposal that a bare “yes” is about. The asker's own comes before their agent's."""
        recent = [it for it in self._own(asker) if self._clock.now() < it.at + YES_WITHIN]
        return min(recent, key=_is_an_agents).id if recent else None

    async def propose(
        self, asker: Asker, wanted: Sequence[WatchTerms]
    ) -> tuple[Proposal, Edit] | Refusal:
        """Propose watches in place of the asker's earlier proposal, so “yes” has one meaning."""
        watches = self._watches
        twins = [watches.twin_of(asker.person, it) for it in wanted]
        if all(twins) and twins[0]:
            reason = say(
                "There is such a watch already, {name}: {description}.",
                name=quoted(twins[0]),
                description=watches.description(twins[0]),
            )
            return Refusal(sentences(reason, watches.status(twins[0])), "name")
        new = [it for it, twin in zip(wanted, twins, strict=True) if not twin]
        if isinstance(terms := watches.vetted(Editor(asker, by_hand=False), new), Refusal):
            return terms
        terms = [await watches.fitted(it) for it in terms]
        backtests = [await watches.backtest(it) for it in terms]
        offer = WatchProposal(asker, tuple(terms), is_a_change=terms[0].id in watches.store.live)
        exactly = watches.worded(*terms)
        proposal = Proposal(
            at=self._clock.now(),
            kind=KIND,
            subject=str(uuid4()),
            title=as_a_sentence(exactly),
            payload=_PAYLOAD.dump_python(offer, mode="json"),
        )
        older = [it.id for it in self._own(asker) if _is_an_agents(it) == asker.agent]
        await self._proposals.add([proposal], older)
        view, first = self._readings.view(asker.person), terms[0].condition
        met = meeting_it_now(first, view) if first.is_of_any_device and not first.proviso else []
        text = sentences(
            _opening(offer, exactly),
            *dict.fromkeys(how_it_is_judged(it.condition, self._readings) for it in terms),
            self._what_the_record_shows(terms, backtests),
            say("It is so right now of {devices}.", devices=some(view.house, met)) if met else None,
            watches.caveats(terms[0]),
            self._question(asker),
        )
        return proposal, Edit(text, (*devices_of(terms), *met))

    def _what_the_record_shows(
        self, terms: Sequence[WatchTerms], backtests: Sequence[Backtest]
    ) -> Message:
        first, latest = terms[0].condition, backtests[0].latest
        if first.is_of_any_device or (first.at and first.at.day):
            return NOTHING
        said = [_backtests_in_words(backtests)]
        if first.check is Check.FINISHED and latest and not terms[1:]:
            when = self._readings.locale.near(latest, self._clock.now())
            said.append(say("The last would have been {when}.", when=when))
        if so_now := [
            it for it, tried in zip(terms, backtests, strict=True) if _holds_now(it, tried)
        ]:
            if not so_now[0].waits_for_a_change:
                said.append(say("It is so right now, which counts."))
            elif backtests[terms.index(so_now[0])].watch_state.breached:
                said.append(say("It is so right now, so I would wait for the next time."))
        return sentences(*said)

    def _question(self, asker: Asker) -> Message:
        if asker.agent:
            person = self._readings.house.people[asker.person].name
            return say("Nothing starts until {person} agrees.", person=person)
        return say("Shall I? Nothing starts until you say yes.")

    def _own(self, asker: Asker) -> list[Proposal]:
        return [it for it in self._proposals.of_kind(KIND) if self._is_theirs(asker, it)]

    def _is_theirs(self, asker: Asker, proposal: Proposal) -> bool:
        asked = proposal.payload["asker"]
        return (asked["person"], asked["named"]) == (asker.person, asker.named)


def _is_an_agents(proposal: Proposal) -> bool:
    return bool(proposal.payload["asker"]["agent"])


def _holds_now(terms: WatchTerms, backtest: Backtest) -> bool:
    watch_state = backtest.watch_state
    has_a_past = terms.condition.check in (Check.UNCHANGED, Check.FINISHED)
    is_a_state = not (has_a_past or watch_state.momentary or terms.condition.at)
    return bool(watch_state.since) and not watch_state.blind_since and is_a_state


def _opening(offer: WatchProposal, terms: Message) -> Message:
    if len(offer.terms) > 1:
        return say_plural(
            "I propose {count} watch: {terms}.",
            "I propose {count} watches: {terms}.",
            len(offer.terms),
            terms=terms,
        )
    name = in_quotes(offer.terms[0].name or "")
    if offer.is_a_change:
        return say("I propose a change to the watch, {name}: {terms}.", name=name, terms=terms)
    return say("I propose a watch, {name}: {terms}.", name=name, terms=terms)


def _backtests_in_words(backtests: Sequence[Backtest]) -> Message:
    fired = say("In the last 30 days it would have fired 0 times.")
    if firings := sum(backtest.firings for backtest in backtests):
        fired = say_plural(
            "In the last 30 days it would have fired {count} time,"
            " {observed} of them observed throughout.",
            "In the last 30 days it would have fired {count} times,"
            " {observed} of them observed throughout.",
            firings,
            observed=sum(backtest.observed for backtest in backtests),
        )
    seen = min(backtest.seconds_seen for backtest in backtests)
    if seen >= LOOKS_BACK.total_seconds() - 60:
        covered = say("I observed all of those 30 days.")
    elif seen:
        covered = say("I observed {length} of those 30 days.", length=duration(seen, units=1))
    else:
        covered = say("I observed none of those 30 days.")
    return sentences(fired, covered)
