"""Answering "we're away until Sunday", "we're back" and "are we away?"."""

from dataclasses import replace

from dobby.conversation.exchange import Exchange
from dobby.conversation.handlers import replies
from dobby.record.entries import Line
from dobby.schedules.away import Away
from dobby.thread.wording import NOTHING_CHANGED
from dobby.understanding.intents import Confirm, ManageStanding, StandingAction
from dobby.values.decisions import Refusal
from dobby.wording import say


async def away_or_back(away: Away, exchange: Exchange, asked: ManageStanding) -> Line:
    editor, period = exchange.editor, asked.period
    if asked.asks_if_away:
        absence = away.planned(exchange.asker.person)
        exchange.close_question()
        return await exchange.tell(
            away.status(absence) if absence else say("I have no time away to tell you of.")
        )
    if asked.action is StandingAction.BACK:
        edit = away.come_back(editor)
    elif period:
        edit = away.leave(editor, period, every=asked.every)
    elif refusal := away.barred(editor):
        edit = refusal
    else:
        return await replies.ask_about(exchange, say("Until when?"), (), asked)
    if isinstance(edit, Refusal):
        exchange.close_question()
        return await exchange.tell(edit.reason, refused=edit.rule)
    if not asked.unsure:
        return await exchange.commit(edit)
    question = say("Shall I end the time away, and resume the usual schedules?")
    if period and asked.every:
        question = say(
            "Is everybody away {when}? If so, I'll pause every schedule and repeating alarm.",
            when=away.in_words(period),
        )
    elif period:
        question = say(
            "Is everybody away {when}? If so, I'll pause the usual schedules and repeating alarms.",
            when=away.in_words(period),
        )
    confirm = Confirm(question, replace(asked, unsure=False))
    return await replies.ask(exchange, confirm, NOTHING_CHANGED)
