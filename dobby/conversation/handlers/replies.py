"""Replies that need no service: a question back, a fixed answer, and a model's own words."""

from collections.abc import Sequence

from dobby.conversation.exchange import NEVER_MIND, Exchange
from dobby.readings.latest import View
from dobby.record.entries import Line
from dobby.thread import ai_words
from dobby.thread.batch_wording import some
from dobby.thread.wording import NOTHING_CHANGED, told_apart
from dobby.understanding.intents import (
    Confirm,
    FixedReply,
    ManageStanding,
    ModelQuestion,
    QuoteModel,
    RunLater,
    WhichDevice,
)
from dobby.understanding.resolve.answers import MOST_NAMED, rooms_offered
from dobby.wording import NOTHING, Message, capitalised, one_of, say, sentences, the

_YES_OR_NO = (say("Yes"), say("No"))


async def ask(
    exchange: Exchange,
    question: WhichDevice | Confirm,
    ending: Message = NOTHING,
    *,
    within: RunLater | None = None,
) -> Line:
    """Ask which device is meant, or for a yes. `within` is a timed request that waits on it."""
    view = exchange.view
    text = question.question if isinstance(question, Confirm) else _which(question, view)
    answers = _answers(question, view)
    return await exchange.ask(
        sentences(text, ending), answers, within or question, question.devices
    )


async def ask_about(
    exchange: Exchange, text: Message, answers: Sequence[Message], about: RunLater | ManageStanding
) -> Line:
    """Ask for what a request about time leaves open."""
    return await exchange.ask(text, [*answers, NEVER_MIND], about)


async def fixed(exchange: Exchange, intent: FixedReply) -> Line:
    reply = await exchange.tell(intent.answer, intent.devices, private=intent.private)
    exchange.close_question()
    return reply


async def quote_model(exchange: Exchange, intent: QuoteModel) -> Line:
    """Whatever the model claims, no command came of it."""
    # A model is apt to copy Dobby's closing sentence from the thread.
    words = intent.words.removesuffix(str(NOTHING_CHANGED)).strip() or intent.words
    introduction = ai_words.ASKS if intent.question_about else ai_words.SAYS
    quoted = ai_words.quote(introduction, words, NOTHING_CHANGED)
    buttons = {"answers": [NEVER_MIND]} if intent.question_about else {}
    reply = await exchange.tell(
        quoted.text, intent.devices, private=intent.private, **quoted.detail, **buttons
    )
    if intent.question_about:
        exchange.close_question(asked=ModelQuestion(intent.question_about), put=reply.key)
    return reply


def _which(asked: WhichDevice, view: View) -> Message:
    house, keys = view.house, asked.devices
    if len(keys) == 1:
        question = say("Do you mean {device}?", device=told_apart(house, keys)[0])
    elif rooms := _rooms_to_choose(asked, view):
        everywhere = say("both") if len(keys) == 2 else say("all {count} of them", count=len(keys))
        question = say("Which room: {rooms}?", rooms=one_of([*rooms, everywhere]))
    elif len(keys) > MOST_NAMED:
        question = say(
            "That could be any of {devices}. Which do you mean? Name one, a room, or “all”.",
            devices=some(house, keys),
        )
    else:
        choices = [*told_apart(house, keys), *([say("all of them")] if asked.many else [])]
        question = say("Which one: {choices}?", choices=one_of(choices))
    return sentences(asked.preface, question)


def _rooms_to_choose(asked: WhichDevice, view: View) -> list[Message]:
    return [the(view.house.all_rooms[it].name) for it in rooms_offered(asked, view.house)]


def _answers(asked: WhichDevice | Confirm, view: View) -> Sequence[Message]:
    """Answers that would be understood, for buttons."""
    if isinstance(asked, Confirm) or len(asked.options) == 1:
        return _YES_OR_NO
    named = _rooms_to_choose(asked, view)
    if not named and len(asked.options) <= MOST_NAMED:
        named = told_apart(view.house, asked.devices)
    everything = [say("All of them")] if asked.many else []
    return [*map(capitalised, named), *everything, NEVER_MIND]
