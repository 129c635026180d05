"""Answering a sentence that asks for a watch, or that agrees to one."""

from collections.abc import Sequence

from dobby.conversation.exchange import Exchange
from dobby.house.visibility import adults_who_see
from dobby.record.connections import RecordDown
from dobby.record.entries import Line
from dobby.services.standing import StandingItems
from dobby.understanding.intents import AnswerProposal, StartWatch
from dobby.understanding.resolve.watch_requests import NO_AUTOMATIONS
from dobby.values.decisions import Refusal
from dobby.values.failures import Failure
from dobby.watches.suggestions import is_a_danger
from dobby.watches.watch import WatchTerms


class Proposer:
    def __init__(self, standing: StandingItems) -> None:
        self._standing = standing

    async def watch(self, exchange: Exchange, asked: StartWatch) -> Line:
        preface = f"{NO_AUTOMATIONS} I can watch and tell you instead." if asked.instead else ""
        return await self.propose(exchange, self.terms_for(exchange, asked), preface)

    def terms_for(self, exchange: Exchange, asked: StartWatch) -> list[WatchTerms]:
        asker, house = exchange.asker, self._standing.watches.readings.house
        devices = [house.devices[key] for key in asked.devices if key in house.devices]
        me = asker.named or asker.person
        groups = {"me": [me], "everyone": [me, *adults_who_see(house, *devices)]}
        tell = tuple(dict.fromkeys(key for it in asked.tell for key in groups.get(it, [it])))
        return [
            WatchTerms(
                condition=it,
                tell=tell,
                urgent=asked.urgent or is_a_danger(it, exchange.view),
                name=f"{asked.name} {number}" if asked.name and number > 1 else asked.name,
            )
            for number, it in enumerate(asked.conditions, 1)
        ]

    async def propose(
        self, exchange: Exchange, wanted: Sequence[WatchTerms], preface: str = ""
    ) -> Line:
        devices = tuple(it.condition.device for it in wanted)
        await exchange.write(devices)
        offered = await self._standing.offers.propose(exchange.asker, wanted)
        exchange.means.contexts.hold(exchange.asker)
        if isinstance(offered, Refusal):
            return await exchange.tell(f"{preface} {offered.reason}".strip(), devices)
        proposal, edit = offered
        return await exchange.tell(
            f"{preface} {edit.text}".strip(), devices, proposals=[proposal.id]
        )

    async def agree(self, exchange: Exchange, answer: AnswerProposal) -> Line:
        try:
            done = await self._standing.proposals.answer(
                exchange.asker,
                answer.proposal,
                agree=answer.agree,
                commit=exchange.make,
            )
        except RecordDown:
            raise
        except Failure as failure:
            done = Refusal(str(failure))
        return await exchange.tell(done.reason, private=True) if isinstance(done, Refusal) else done
