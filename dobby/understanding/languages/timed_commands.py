"""A stock sentence with a time in it. Without its time, the rest must be a whole command."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import TypeAlias

from dobby.understanding import stock_reader
from dobby.understanding.english.time_phrases import When, when_in
from dobby.understanding.english.words import words_of
from dobby.understanding.frames import Frame, FrameKind, Interpretation, Source
from dobby.understanding.intents import (
    AskOutlook,
    AskState,
    Confirm,
    FixedReply,
    RunCommands,
    RunLater,
    RunScene,
    SpeakerContext,
    WhichDevice,
)
from dobby.understanding.languages import time_pieces
from dobby.understanding.languages.language import Language, Said
from dobby.understanding.languages.passage import Passage
from dobby.understanding.languages.patterns import has
from dobby.understanding.languages.time_pieces import Piece
from dobby.understanding.resolve.request import Surroundings

_Runnable: TypeAlias = RunCommands | RunScene | WhichDevice | Confirm
_MOST_CUTS = 3
_THEN_OFF = "then off"  # The gloss for "and off again at nine".
_COULD_BE_A_CLOCK = 5 * 3600  # "Pour 7 h" is for seven hours, or ready for seven o'clock.


def timed_command(
    said: Said, language: Language, house: Surroundings, context: SpeakerContext
) -> Interpretation | None:
    """Raises `NoSuchDate` for a time that cannot be."""
    pieces = time_pieces.pieces_in(said.plain, language, language.command_times)
    if not pieces or has(language.negation, time_pieces.without(said.plain, pieces).text):
        return None
    for taken in islice(_cuts(pieces), _MOST_CUTS):
        rest = time_pieces.without(said.plain, taken)
        english = time_pieces.in_english(taken, house.calendar)
        when = when_in(english.replace(_THEN_OFF, "until"), house.calendar.today)
        if not (when and rest.tokens) or _may_be_an_amount(taken, rest, language):
            continue
        if not (command := _command(rest, when, language, house, context)):
            continue
        if isinstance(what := command.intent, FixedReply):
            return command
        if forecast := _as_a_forecast(command, english, house):
            return forecast
        is_first = taken[-1].tokens[0].starts < rest.tokens[0].starts
        if not isinstance(what, _Runnable) or (
            command.frame.kind is FrameKind.ANNOUNCE and not is_first
        ):
            return None  # The time in "announce that dinner is at 7" belongs to the message.
        if _quotes(what, rest) and not (is_first or when.has_a_time or when.is_now):
            return None  # "Add milk for tomorrow to the list".
        if _THEN_OFF in english and not _switches_on(what):
            return None
        # The time may be the last clause's alone, or part of a title.
        is_loose = command.frame.kind is FrameKind.CLAUSES or _quotes(what, rest)
        unsure = (
            said.only_asks or (is_loose and not is_first) or _may_be_a_clock(taken, when, language)
        )
        frame = Frame(FrameKind.TIMED_COMMAND, {"when": words_of(english)}, source=Source.STOCK)
        return Interpretation(RunLater(what, when, unsure=unsure), frame, command.frames)
    return None


def _cuts(pieces: list[Piece]) -> Iterator[list[Piece]]:
    """All of them, or all but a word that may be part of a name, as in "Guten Morgen"."""
    yield pieces
    for piece in pieces if len(pieces) > 1 else ():
        if not any(it.plain.isdigit() for it in piece.tokens):
            yield [it for it in pieces if it is not piece]


def _command(
    rest: Passage, when: When, language: Language, house: Surroundings, context: SpeakerContext
) -> Interpretation | None:
    """The first wording that is read whole, or else the first that is guessed."""
    guessed = None
    for text in _wordings(rest, when, language):
        found = stock_reader.read(text, house, replace(context, asked=None))
        if found and not any(frame.unread for frame in found.frames):
            return found
        guessed = guessed or found
    return guessed


def _wordings(rest: Passage, when: When, language: Language) -> Iterator[str]:
    yield from language.wordings_of(rest)
    if when.lasts:
        yield language.phrasing.switch_on.format(text=rest.as_typed())


def _as_a_forecast(
    found: Interpretation, period: str, house: Surroundings
) -> Interpretation | None:
    """The stock sentences only ask what the weather is now."""
    devices = found.intent.devices if isinstance(found.intent, AskState | AskOutlook) else ()
    if {house.view.house.devices[key].type for key in devices} != {"weather"}:
        return None
    ahead = house.calendar.period(words_of(period), ahead=True)
    return replace(found, intent=AskOutlook(devices, ahead)) if ahead else None


def _switches_on(what: _Runnable) -> bool:
    commands = what.options if isinstance(what, WhichDevice) else getattr(what, "commands", ())
    return {it.tool.action.name for it in commands} == {"turn_on"}


def _quotes(what: _Runnable, rest: Passage) -> bool:
    commands = what.commands if isinstance(what, RunCommands) else ()
    values = (value for it in commands for value in it.arguments.values())
    return any(isinstance(it, str) and it in rest.as_typed() for it in values)


def _may_be_an_amount(taken: Sequence[Piece], rest: Passage, language: Language) -> bool:
    """In German, "louder at 10" is also "louder by 10"."""
    is_bare = len(taken) == 1 and len(taken[0].tokens) == 2 and taken[0].tokens[1].plain.isdigit()
    return is_bare and has(language.by_so_much, rest.text)


def _may_be_a_clock(taken: Sequence[Piece], when: When, language: Language) -> bool:
    texts = (Passage("", it.tokens).text for it in taken if it.english.startswith("for "))
    return (when.lasts or 0) >= _COULD_BE_A_CLOCK and any(
        pattern.fullmatch(text) and gloss.startswith("at ")
        for text in texts
        for pattern, gloss in language.alarm_times
    )
