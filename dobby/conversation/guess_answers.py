"""What an utterance makes of the guess that its speaker was just offered."""

from dataclasses import replace

from dobby.conversation.effects import effect_of
from dobby.conversation.policy import Understood
from dobby.house.model import House
from dobby.services.command_lists import commands_in
from dobby.understanding.frames import Answer, FrameKind, Interpretation
from dobby.understanding.intents import (
    FixedReply,
    Guess,
    Intent,
    ManageStanding,
    NotUnderstood,
    RunLater,
    StartWatch,
)
from dobby.wording import say, sentences


def is_an_answer(found: Interpretation) -> bool:
    return found.frame.kind in (FrameKind.ANSWER, FrameKind.COURTESY)


def accepted(guess: Guess, found: Interpretation) -> Interpretation | None:
    """The choice that was taken or said back, with the device that was named if it was in doubt."""
    if any(frame.unread for frame in found.frames):
        return None
    chosen = next((it for it in guess.choices if it.intent == found.intent), None)
    if chosen is None and is_an_answer(found) and effect_of(found.intent):
        return replace(guess.choices[0], intent=found.intent)
    return chosen


def is_declined(found: Interpretation) -> bool:
    """Whether it is a no that leaves the request standing. One that stops the model does not."""
    is_a_no = found.frame.kind is FrameKind.ANSWER and Answer.NOT_THAT in found.frame.means
    return is_a_no and not found.interrupts


def asked_again(guess: Guess, understood: Understood) -> Understood | None:
    """The guess once more, after one word that may be a mistyped answer.

    It is never left open in silence, or the "ok" that follows "I didn't understand" would run it.
    """
    (miss, *_), is_one_word = understood.intents, len(understood.request.split()) == 1
    if guess.is_repeated or not is_one_word or not isinstance(miss, NotUnderstood) or miss.instead:
        return None
    question = sentences(say("I didn't catch that."), guess.question)
    return replace(understood, intents=(replace(guess, question=question, is_repeated=True),))


def agreed(intent: Intent) -> Intent:
    """The intent, marked so that its handler does not ask again."""
    return (
        replace(intent, agreed=True) if isinstance(intent, StartWatch | ManageStanding) else intent
    )


def is_worth_learning(guess: Guess, choice: Interpretation) -> bool:
    """A follow-up means nothing by itself, and nor does a slip for "yes"."""
    return not guess.is_for_once and all(
        frame.kind is not FrameKind.ANSWER for frame in choice.frames
    )


def unless_declined(understood: Understood, guess: Guess, house: House) -> Understood:
    """The model's choice, unless it is one that the speaker has just said no to."""

    def is_alike(one: Intent, other: Intent) -> bool:
        if isinstance(one, RunLater) or isinstance(other, RunLater):
            return False  # The policy never lets a model's schedule through unasked.
        sent = commands_in(one, house)
        return bool(sent) and list(sent) == list(commands_in(other, house))

    if not all(any(is_alike(it, no.intent) for no in guess.choices) for it in understood.intents):
        return understood
    text = say("The AI took it the same way, so I did nothing. Try it in other words.")
    return replace(understood, intents=(FixedReply(text, guess.devices),))
