"""“Undo” and “never mind”, whose meaning depends on what came just before."""

from dataclasses import dataclass
from datetime import timedelta
from uuid import UUID

from dobby.control.undo import undoing
from dobby.conversation.dialogue import REMEMBERED_FOR
from dobby.conversation.exchange import Exchange
from dobby.conversation.handlers.proposals import ProposalHandler
from dobby.conversation.handlers.reminders import ReminderHandler
from dobby.conversation.handlers.standing import StandingHandler
from dobby.record import batches
from dobby.record.entries import Line
from dobby.record.writer import Record
from dobby.services.plans.approval import Plans
from dobby.understanding.intents import RecentItems, RunCommands, devices_in
from dobby.values.clock import Clock
from dobby.wording import say


@dataclass(frozen=True, kw_only=True)
class TakingBackHandler:
    """Takes back the speaker's last command, schedule, proposal or request."""

    standing: StandingHandler
    proposals: ProposalHandler
    reminders: ReminderHandler
    plans: Plans
    record: Record
    clock: Clock

    async def undo(self, exchange: Exchange) -> Line:
        if cancel := self.reminders.just_set(exchange):
            return await self.reminders.handle(exchange, cancel)
        recent = exchange.context.recent
        if isinstance(recent, RecentItems) and not recent.sent:
            return await self.standing.take_back(exchange, recent)
        batch = await batches.latest(self.record.queries, exchange.asker)
        _, reply = await exchange.send(
            await undoing(self.record, exchange.view, batch, self.clock.now())
        )
        return reply

    async def never_mind(self, exchange: Exchange) -> Line:
        asked, recent = exchange.context.asked, exchange.context.recent
        if exchange.is_spoken and not asked and (proposal := self._just_proposed(exchange)):
            return await self.proposals.withdraw(exchange, proposal)
        if cancel := self.reminders.just_set(exchange):
            return await self.reminders.handle(exchange, cancel)
        if isinstance(recent, RecentItems) and recent.new:
            return await self.standing.take_back(exchange, recent)
        exchange.call_off()
        text = say("All right. I did nothing.")
        if not asked and _has_been_sent(exchange):
            text = say("All right, but that has been sent. Say “undo” to put it back.")
        reply = await exchange.tell(text)
        exchange.close_question()
        return reply

    def _just_proposed(self, exchange: Exchange) -> UUID | None:
        """The plan that this satellite proposed a moment ago, unless a command followed it."""
        since = exchange.utterance.at - timedelta(seconds=REMEMBERED_FOR)
        own = [
            plan.id
            for plan in self.plans.asked_by(exchange.asker)
            if plan.at > since and plan.payload["asker"]["speaker"] == exchange.asker.speaker
        ]
        is_overtaken = _has_been_sent(exchange) and exchange.dialogue.put not in own
        return own[-1] if own and not is_overtaken else None


def _has_been_sent(exchange: Exchange) -> bool:
    recent = exchange.context.recent
    if isinstance(recent, RecentItems | RunCommands) and recent.sent:
        return True
    commands = (asked for key in devices_in(recent) for asked in exchange.view[key].asked)
    return any(command.outcome is None for command in commands)
