"""Putting proposals in the thread, and answering one in words."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from uuid import UUID

from dobby.conversation.exchange import Exchange
from dobby.conversation.handlers import replies
from dobby.house import rights
from dobby.house.visibility import confidants
from dobby.proposals.bindings import Bindings
from dobby.proposals.service import Proposals
from dobby.record.connections import RecordDown
from dobby.record.entries import Line
from dobby.services.plans import approval
from dobby.services.plans.approval import Plans
from dobby.services.plans.drafting import DraftRequest, PlanDrafter, UnclearIntent
from dobby.services.plans.steps import ToolStep
from dobby.services.standing import StandingItems
from dobby.thread.wording import NOTHING_CHANGED
from dobby.understanding.intents import (
    AnswerProposal,
    CallTool,
    Intent,
    ManageStanding,
    ModelQuestion,
    RunCommands,
    RunLater,
    RunScene,
    TellPeople,
    devices_in,
)
from dobby.values.audience import EVERYONE
from dobby.values.decisions import Refusal
from dobby.values.failures import Failure
from dobby.values.requests import Channel, Command
from dobby.wording import NOTHING, Message, say, say_plural, sentences

_MOST_SHOWN = 6


@dataclass(frozen=True, kw_only=True)
class ProposalHandler:
    """Whatever waits for a person's agreement."""

    drafter: PlanDrafter
    plans: Plans
    proposals: Proposals
    bindings: Bindings
    standing: StandingItems

    async def propose(self, exchange: Exchange, intents: Sequence[Intent]) -> Line:
        asker, secrecy = exchange.asker, exchange.secrecy
        if any(isinstance(it, TellPeople) for it in intents):
            secrecy = replace(secrecy, audience=confidants(exchange.view.house, asker.person))
            exchange.audience &= secrecy.audience
        is_private = secrecy.audience == confidants(exchange.view.house, asker.person)
        managed = [item for it in intents if isinstance(it, ManageStanding) for item in it.items]
        if (audience := self.standing.audience(managed)) != EVERYONE:
            exchange.audience &= audience
            secrecy = secrecy if is_private else replace(secrecy, audience=exchange.audience)
        await exchange.write_utterance(tuple(key for it in intents for key in devices_in(it)))
        drafted = await self.drafter.propose(replace(_request(exchange, intents), secrecy=secrecy))
        if isinstance(drafted, UnclearIntent):
            return await _ask_when(exchange, drafted)
        if isinstance(drafted, Refusal):
            return await exchange.tell(sentences(drafted.reason, NOTHING_CHANGED))
        exchange.close_question(put=drafted.plans[-1] if drafted.plans else None)
        return await exchange.tell(
            sentences(drafted.text, _what_it_waits_for(exchange, drafted.proposals)),
            (*drafted.devices, *secrecy.devices),
            private=is_private,
            proposals=drafted.proposals,
        )

    async def propose_the_rest(
        self, exchange: Exchange, intent: RunCommands | RunScene, sent: Sequence[Command]
    ) -> None:
        """Propose all but the commands that are about to be sent. Their reply will tell of it."""
        await exchange.write_utterance(devices_in(intent))
        drafted = await self.drafter.propose(replace(_request(exchange, [intent]), without=sent))
        assert not isinstance(drafted, UnclearIntent), "a command for now has no time to ask about"
        if isinstance(drafted, Refusal):
            exchange.closing = sentences(say("I left the rest alone."), drafted.reason)
            return
        waits = say("That waits for Proceed in the thread.") if drafted.proposals else NOTHING
        exchange.closing, exchange.proposals = sentences(drafted.text, waits), drafted.proposals
        exchange.proposed_for = drafted.devices

    async def run_on_trust(self, exchange: Exchange, calls: Sequence[CallTool]) -> Line:
        steps = [ToolStep(says=each.says, call=each.call) for each in calls]
        reply = exchange.reply_line(NOTHING)
        return await self.plans.run_on_trust(exchange.asker, steps, exchange.secrecy, reply)

    async def answer(self, exchange: Exchange, answer: AnswerProposal) -> Line:
        waiting = self.proposals.open.get(answer.proposal)
        if answer.agree and waiting and waiting.kind == approval.KIND:
            text = sentences(say("Words cannot run a plan. Press Proceed on it."), NOTHING_CHANGED)
            return await exchange.tell(text, proposals=[answer.proposal])
        if not answer.agree and exchange.is_spoken:
            return await self.withdraw(exchange, answer.proposal)
        if not answer.agree:
            exchange.call_off()
        try:
            done = await self.proposals.answer(
                exchange.asker, answer.proposal, agree=answer.agree, commit=exchange.commit
            )
        except RecordDown:
            raise
        except Failure as failure:
            done = Refusal(failure.message)
        return await exchange.tell(done.reason, private=True) if isinstance(done, Refusal) else done

    async def withdraw(self, exchange: Exchange, proposal: UUID) -> Line:
        """A voice cannot decline a proposal, but it may take back its own."""
        await self.proposals.withdraw([proposal])
        return await exchange.tell(say("All right. I have taken that proposal back."))

    async def find_new_devices(self, exchange: Exchange) -> Line:
        text, shown = await self._new_devices(exchange)
        return await exchange.tell(text, private=True, proposals=shown)

    async def _new_devices(self, exchange: Exchange) -> tuple[Message, list[UUID]]:
        if not rights.may_change_house_file(exchange.asker, exchange.view.house):
            return say("Only an owner can look for new devices. Ask one."), []
        try:
            waiting = await self.bindings.propose()
        except RecordDown:
            raise
        except Failure as failure:
            return failure.message, []
        if not waiting:
            return say("Home Assistant has nothing new that I could look after."), []
        text = say_plural(
            "I have {count} proposal. Nothing is added until you agree.",
            "I have {count} proposals. Nothing is added until you agree.",
            len(waiting),
        )
        if len(waiting) > _MOST_SHOWN:
            more = say("Here are the first {most}; the admin page has the rest.", most=_MOST_SHOWN)
            text = sentences(text, more)
        return text, [proposal.id for proposal in waiting[:_MOST_SHOWN]]


def _request(exchange: Exchange, intents: Sequence[Intent]) -> DraftRequest:
    return DraftRequest(
        intents=intents,
        # A voice's steps are tried against its role. It is whoever presses Proceed that acts.
        asker=replace(exchange.asker, read_only=False) if exchange.is_spoken else exchange.asker,
        view=exchange.view,
        said=exchange.text,
        secrecy=exchange.secrecy,
        by_ai=exchange.via is Channel.MODEL,
        may_name=not exchange.is_outward,
    )


async def _ask_when(exchange: Exchange, stuck: UnclearIntent) -> Line:
    """The answer goes back to whichever parser read the request."""
    intent, unclear = stuck.intent, stuck.unclear
    if exchange.via is Channel.PHRASES and isinstance(intent, RunLater):
        return await replies.ask_about(exchange, unclear.question, unclear.answers, intent)
    reply = await exchange.tell(sentences(unclear.question, NOTHING_CHANGED), devices_in(intent))
    earlier = exchange.context.asked
    request = exchange.text
    if isinstance(earlier, ModelQuestion):
        request = f"{earlier.message}, {request}"
    exchange.close_question(asked=ModelQuestion(request[-1000:]))
    return reply


def _what_it_waits_for(exchange: Exchange, proposals: Sequence[UUID]) -> Message:
    if not proposals:
        return NOTHING_CHANGED
    if exchange.is_spoken:
        return say("Nothing is changed until somebody presses Proceed in the thread.")
    return say("Nothing is changed until somebody presses Proceed.")
