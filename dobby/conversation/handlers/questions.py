"""Intents that only read, and sentences that were not understood."""

from dataclasses import dataclass
from typing import assert_never

from dobby.conversation import misses
from dobby.conversation.exchange import Exchange
from dobby.outside.clients import ToolClients
from dobby.readings.latest import View
from dobby.record.entries import Line
from dobby.services import state_answers
from dobby.services.help import ABOUT_THE_DAY, BEYOND_COMMANDS, help_aloud, suggest
from dobby.services.lookups import Answer, Lookups
from dobby.services.reports import Reports
from dobby.understanding.intents import (
    AskEnergy,
    AskHistory,
    AskOutlook,
    AskState,
    Guess,
    Inquiry,
    NotUnderstood,
    SearchThread,
)
from dobby.values.decisions import Refusal
from dobby.wording import one_of, say, sentences


@dataclass(frozen=True, kw_only=True)
class QuestionHandler:
    """Answers from the readings and the record."""

    lookups: Lookups
    reports: Reports
    tool_clients: ToolClients

    async def answer(self, exchange: Exchange, question: Inquiry) -> Line:
        found = await self._look_up(question, exchange.view)
        reply = await exchange.tell(found.text, found.devices, private=found.private)
        if isinstance(question, AskState):
            question = state_answers.answered(question, exchange.view)
        exchange.close_question(recent=question)
        return reply

    async def search(self, exchange: Exchange, search: SearchThread) -> Line:
        found = await self.lookups.search(exchange.view, search.words)
        exchange.close_question()
        return await exchange.tell(found.text, found.devices, private=found.private)

    async def help(self, exchange: Exchange) -> Line:
        if exchange.is_spoken:
            return await exchange.tell(help_aloud(exchange.view.house))
        outside = None
        if servers := self.tool_clients.open_to(exchange.asker).values():
            names = one_of(say("“{name}”", name=server.name) for server in servers)
            outside = say("For an outside tool, name it: {names}.", names=names)
        exchange.close_question()
        text = sentences(suggest(exchange.view), ABOUT_THE_DAY, BEYOND_COMMANDS, outside)
        return await exchange.tell(text)

    async def time(self, exchange: Exchange) -> Line:
        now, locale = exchange.utterance.at, exchange.view.locale
        exchange.close_question()
        return await exchange.tell(
            say("It is {time} on {date}.", time=locale.time(now), date=locale.day(now))
        )

    async def weekly_report(self, exchange: Exchange) -> Line:
        exchange.close_question()
        week = await self.reports.last_week(exchange.asker.person)
        if isinstance(week, Refusal):
            return await exchange.tell(week.reason, private=True)
        report, text = week
        return await exchange.tell(text, private=True, teachable=bool(report.sentences))

    async def not_understood(self, exchange: Exchange, miss: NotUnderstood) -> Line:
        """An open question stays open if this could be a mistyped answer to it."""
        view, room = exchange.view, exchange.context.room
        may_be_an_answer = not (miss.instead or isinstance(exchange.context.asked, Guess))
        if topic := misses.topic_of(exchange.text, miss, view):
            exchange.close_question()
        elif miss.near:
            found = await self._look_up(miss.near, view)
            text = sentences(say("I didn't follow all of that."), found.text, miss.hint)
            return await exchange.tell(text, found.devices, understood=False)
        if exchange.is_spoken:
            # An answer is easily misheard, and a satellite listens on only after a question.
            if may_be_an_answer and (
                again := await exchange.ask_again(say("I didn't catch that."))
            ):
                return again
            if may_be_an_answer and exchange.dialogue.asked:
                exchange.close_question()  # Left open, it would keep the next request from a guess.
            text = misses.reply_aloud(topic, miss)
        elif topic:
            text = misses.reply_about(topic, miss, view, room)
        else:
            text = misses.reply(exchange.text, miss, view, room)
        return await exchange.tell(text, understood=False)

    async def _look_up(self, question: Inquiry, view: View) -> Answer:
        match question:
            case AskState():
                named = (*question.devices, *question.passed_by)
                return Answer(state_answers.answer(question, view), named)
            case AskHistory():
                return await self.lookups.past(view, question)
            case AskOutlook():
                return await self.lookups.ahead(view, question)
            case AskEnergy():
                return await self.lookups.energy(view, question)
            case _:
                assert_never(question)
