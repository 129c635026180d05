"""Reading a sentence in German, French, Spanish or Dutch, where no stock sentence covers it."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from dobby.understanding.english.time_words import NoSuchDate
from dobby.understanding.english.words import Sentence
from dobby.understanding.frames import Frame, FrameKind, Interpretation
from dobby.understanding.intents import (
    ChangeKitchenTimers,
    FixedReply,
    Guess,
    ManageReminders,
    ManageStanding,
    NotUnderstood,
    RunLater,
    SetReminder,
    SpeakerContext,
    TellPeople,
    WhichDevice,
)
from dobby.understanding.resolve.request import Surroundings
from dobby.understanding.resolve.resolver import Resolver
from dobby.wording import say, sentences

if TYPE_CHECKING:
    from dobby.understanding.languages.language import Language

LANGUAGES = ("de", "es", "fr", "nl")
_LONGEST = 300
_A_CHOICE = (WhichDevice, Guess, RunLater, ManageStanding, ManageReminders, ChangeKitchenTimers)
_CHOSEN = (FrameKind.ANSWER, FrameKind.KITCHEN_TIMER_ANSWER)


def load(code: str) -> "Language | None":
    """The first call for each language is slow. Nothing is imported for any other."""
    if (base := code.partition("-")[0]) not in LANGUAGES:
        return None
    from dobby.understanding.languages.language import language_for

    return language_for(base)


def glossed(
    text: str,
    house: Surroundings,
    context: SpeakerContext,
    read_english: Callable[[Sentence], Interpretation],
) -> tuple[Interpretation, Sentence] | None:
    """An answer, or a sentence about timers or reminders, with the English that it was read as."""
    if len(text) > _LONGEST or not (language := load(context.language)):
        return None
    from dobby.understanding.languages.glosses import glosses_of, name_in

    said, asked = language.said(text), context.asked
    waits_for_words = isinstance(asked, SetReminder | TellPeople) and not asked.text
    # Words that Dobby is waiting for are kept as they were typed, and never as their gloss.
    unfit = (NotUnderstood, SetReminder, TellPeople) if waits_for_words else NotUnderstood
    for gloss in map(Sentence.of, glosses_of(said, language, house.calendar, context)):
        found = read_english(gloss)
        is_a_stray_yes = not asked and gloss.words == ("yes",)  # English has a reply for it.
        if is_a_stray_yes or not isinstance(found.intent, unfit):
            return found, gloss
    if (
        isinstance(asked, _A_CHOICE)
        and (name := Sentence.of(name_in(said, language, context))).words
    ):
        found = read_english(name)
        return (found, name) if found.frame.kind in _CHOSEN else None
    return None


def read(text: str, house: Surroundings, context: SpeakerContext) -> Interpretation | None:
    """A new reminder, or a command with a time."""
    if len(text) > _LONGEST or not (language := load(context.language)):
        return None
    from dobby.understanding.languages.reminders import reminder_in
    from dobby.understanding.languages.timed_commands import timed_command

    said = language.said(text)
    try:
        if frame := reminder_in(said, language, house.calendar):
            return _resolved(frame, Sentence.of(text), house, context)
        return timed_command(said, language, house, context)
    except NoSuchDate as impossible:
        reply = FixedReply(sentences(impossible.message, say("I did nothing.")))
        return Interpretation(reply, Frame(FrameKind.TIMED_COMMAND))


def _resolved(
    frame: Frame, sentence: Sentence, house: Surroundings, context: SpeakerContext
) -> Interpretation | None:
    def parser(kind: object, sentence: Sentence, lexicon: object) -> list[Frame]:
        return [frame] if kind is frame.kind else []

    return Resolver(parser, house, sentence, context).read(FrameKind.REMIND)
