"""Passing a message on to another person."""

from dataclasses import dataclass, replace

from dobby.conversation.exchange import NEVER_MIND, Exchange
from dobby.conversation.handlers import replies
from dobby.record.entries import Line
from dobby.services.personal_messages import PersonalMessages, in_exact_words
from dobby.understanding.intents import Confirm, FixedReply, TellPeople
from dobby.values.audience import AUTHOR_ONLY
from dobby.values.decisions import Refusal
from dobby.wording import all_of, say


@dataclass(frozen=True, kw_only=True)
class PersonalMessageHandler:
    """The whole exchange is private to its speaker."""

    messages: PersonalMessages

    async def tell(self, exchange: Exchange, intent: TellPeople) -> Line:
        exchange.audience &= AUTHOR_ONLY
        house = exchange.view.house
        if not intent.text and self.messages.recipients().keys() >= set(intent.people):
            names = all_of(house.people[it].name for it in intent.people)
            question = say("What shall I tell {people}?", people=names)
            return await exchange.ask(question, [NEVER_MIND], replace(intent, unsure=False))
        if intent.unsure and not self.messages.objection(exchange.asker, intent):
            question = say("Shall I {action} now?", action=in_exact_words(intent, house))
            return await replies.ask(exchange, Confirm(question, replace(intent, unsure=False)))
        if isinstance(edit := self.messages.send(exchange.asker, intent), Refusal):
            return await replies.fixed(exchange, FixedReply(edit.reason))
        reply = await exchange.commit(edit)
        exchange.close_question()  # There is nothing for "it" to mean, or to take back.
        return reply
