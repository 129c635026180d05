"""Answering a sentence that asks for a watch, or that agrees to one."""

from collections.abc import Sequence

from dobby.house.sight import adults_who_see
from dobby.record.connections import RecordDown
from dobby.record.entries import Line
from dobby.talk.exchange import Exchange
from dobby.talk.phrases.meanings import (
    Agreement,
    Watching,
)
from dobby.talk.phrases.watching import NO_AUTOMATIONS
from dobby.talk.registers import Registers
from dobby.values.failures import Failure
from dobby.values.plans import Refusal
from dobby.watches.suggestions import is_a_danger
from dobby.watches.watch import Terms


class Proposer:
    def __init__(self, registers: Registers) -> None:
        self._registers = registers

    async def watch(self, exchange: Exchange, asked: Watching) -> Line:
        preface = f"{NO_AUTOMATIONS} I can watch and tell you instead." if asked.instead else ""
        return await self.propose(exchange, self.terms_for(exchange, asked), preface)

    def terms_for(self, exchange: Exchange, asked: Watching) -> list[Terms]:
        asker, house = exchange.asker, self._registers.roll.readings.house
        devices = [house.devices[key] for key in asked.devices if key in house.devices]
        me = asker.named or asker.person
        groups = {"me": [me], "everyone": [me, *adults_who_see(house, *devices)]}
        tell = tuple(dict.fromkeys(key for it in asked.tell for key in groups.get(it, [it])))
        return [
            Terms(
                condition=it,
                tell=tell,
                urgent=asked.urgent or is_a_danger(it, exchange.view),
                name=f"{asked.name} {number}" if asked.name and number > 1 else asked.name,
            )
            for number, it in enumerate(asked.conditions, 1)
        ]

    async def propose(self, exchange: Exchange, wanted: Sequence[Terms], preface: str = "") -> Line:
        devices = tuple(it.condition.device for it in wanted)
        await exchange.write(devices)
        offered = await self._registers.offers.propose(exchange.asker, wanted)
        exchange.means.contexts.hold(exchange.asker)
        if isinstance(offered, Refusal):
            return await exchange.tell(f"{preface} {offered.reason}".strip(), devices)
        proposal, edit = offered
        return await exchange.tell(
            f"{preface} {edit.text}".strip(), devices, proposals=[proposal.id]
        )

    async def agree(self, exchange: Exchange, answer: Agreement) -> Line:
        try:
            done = await self._registers.desk.answer(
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
