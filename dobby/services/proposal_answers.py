"""Answering a proposal by one of its buttons: Proceed, Proceed and trust, or Decline."""

from dataclasses import dataclass
from uuid import UUID

from dobby.control.trust import Trust
from dobby.proposals.service import Proposals
from dobby.readings.latest import Readings
from dobby.record.entries import Line
from dobby.services.plans.approval import Plans
from dobby.values.decisions import Refusal
from dobby.values.requests import Asker
from dobby.wording import NOTHING, duration, say


@dataclass(frozen=True, kw_only=True)
class ProposalAnswers:
    """Answers a proposal, and grants the trust that may go with a Proceed."""

    proposals: Proposals
    plans: Plans
    trust: Trust
    readings: Readings

    async def answer(
        self, asker: Asker, key: UUID, *, agree: bool, with_trust: bool, choice: str | None = None
    ) -> Line | Refusal:
        if not (agree and with_trust):
            return await self.proposals.answer(asker, key, agree=agree, choice=choice)
        proposal = self.proposals.open.get(key)
        if proposal and not self.plans.may_trust(asker, proposal):
            reason = say("Trust goes only with a proposal of your own, in a house that allows it.")
            return Refusal(reason, rule="person")
        remark = NOTHING
        if model := self.readings.house.model:
            remark = say(
                "Trust the AI with routine commands for {duration}.",
                duration=duration(model.trust_lasts),
            )
        answered = await self.proposals.answer(asker, key, agree=True, remark=remark)
        if not isinstance(answered, Refusal) and self.trust.may_have(asker):
            self.trust.grant(asker)
        return answered
