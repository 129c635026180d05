"""Watches that are asked for in words. Each is only proposed, and its asker must agree."""

from collections.abc import Sequence
from dataclasses import dataclass

from dobby.conversation.exchange import Exchange
from dobby.house import rights
from dobby.proposals.service import Proposals
from dobby.readings.latest import Readings
from dobby.record.entries import Line
from dobby.services.watch_terms import terms_for
from dobby.understanding.intents import StartWatch
from dobby.understanding.resolve.watch_requests import NO_AUTOMATIONS
from dobby.values.decisions import Refusal
from dobby.watches.proposals import WatchProposals
from dobby.watches.watch import WatchTerms, devices_of
from dobby.wording import NOTHING, Message, say, sentences


@dataclass(frozen=True, kw_only=True)
class WatchHandler:
    """Proposes new watches, and changes to a watch's terms."""

    watch_proposals: WatchProposals
    proposals: Proposals
    readings: Readings

    async def start(self, exchange: Exchange, intent: StartWatch) -> Line:
        terms = terms_for(intent, exchange.asker, exchange.view, self.readings.house)
        preface = NOTHING
        if intent.instead and not intent.agreed:
            preface = sentences(NO_AUTOMATIONS, say("I can watch and tell you instead."))
        return await self.propose(exchange, terms, preface, agreed=intent.agreed)

    async def propose(
        self,
        exchange: Exchange,
        wanted: Sequence[WatchTerms],
        preface: Message = NOTHING,
        *,
        agreed: bool = False,
    ) -> Line:
        """With `agreed`, the proposal is answered at once, unless that takes somebody else."""
        devices = devices_of(wanted)
        await exchange.write_utterance(devices)
        offered = await self.watch_proposals.propose(exchange.asker, wanted)
        exchange.close_question()
        if isinstance(offered, Refusal):
            return await exchange.tell(sentences(preface, offered.reason), devices)
        proposal, edit = offered
        if agreed and rights.may_agree(exchange.asker):
            done = await self.proposals.answer(
                exchange.asker, proposal.id, agree=True, commit=exchange.commit
            )
            return await exchange.tell(done.reason, devices) if isinstance(done, Refusal) else done
        return await exchange.tell(
            sentences(preface, edit.text), edit.devices, proposals=[proposal.id]
        )
