"""Reading a sentence in German, French, Spanish or Dutch, where no stock sentence covers it."""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import chain
from typing import TYPE_CHECKING

from dobby.understanding import stock_reader
from dobby.understanding.english.time_words import NoSuchDate
from dobby.understanding.english.words import Sentence
from dobby.understanding.frames import Frame, FrameKind, Interpretation
from dobby.understanding.intents import (
    ChangeKitchenTimers,
    FixedReply,
    Guess,
    Intent,
    ManageReminders,
    ManageStanding,
    NotUnderstood,
    RunLater,
    SetReminder,
    SpeakerContext,
    TellPeople,
    WhichDevice,
)
from dobby.understanding.parsers.grammar import phrasebook_phrases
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
    """An answer, or a sentence about timers, reminders or phrases, with its English gloss."""
    if len(text) > _LONGEST or not (language := load(context.language)):
        return None
    from dobby.understanding.languages.glosses import glosses_of, name_in
    from dobby.understanding.languages.phrases import gloss_about_a_phrase

    said, asked = language.said(text), context.asked
    waits_for_words = isinstance(asked, SetReminder | TellPeople) and not asked.text
    # Words that Dobby is waiting for are kept as they were typed, and never as their gloss.
    unfit = (NotUnderstood, SetReminder, TellPeople) if waits_for_words else NotUnderstood
    about_a_phrase = gloss_about_a_phrase(said, language, partial(_read_whole, house, context))
    glosses = (
        [about_a_phrase] if about_a_phrase else glosses_of(said, language, house.calendar, context)
    )
    for gloss in map(Sentence.of, glosses):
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


def is_reserved(text: str, codes: Iterable[str]) -> bool:
    """Whether it answers a question or stops something, in English or in any of these languages."""
    glosses = (
        gloss
        for language in filter(None, map(load, codes))
        for gloss in language.glosses_as_an_answer(text)
    )
    return any(map(phrasebook_phrases.is_reserved, chain([text], glosses)))


def words_to_forget(text: str, code: str) -> str | None:
    """The "Kinoabend" of "vergiss Kinoabend", which may or may not be a phrase."""
    if len(text) > _LONGEST or not (language := load(code)):
        return None
    from dobby.understanding.languages import phrases

    return phrases.words_to_forget(language.said(text), language)


def _read_whole(house: Surroundings, context: SpeakerContext, text: str) -> Intent | None:
    alone = SpeakerContext(language=context.language)
    found = read(text, house, alone) or stock_reader.read(text, house, alone)
    return found.intent if found and not found.frame.unread else None


def _resolved(
    frame: Frame, sentence: Sentence, house: Surroundings, context: SpeakerContext
) -> Interpretation | None:
    def parser(kind: object, sentence: Sentence, lexicon: object) -> list[Frame]:
        return [frame] if kind is frame.kind else []

    return Resolver(parser, house, sentence, context).read(FrameKind.REMIND)
