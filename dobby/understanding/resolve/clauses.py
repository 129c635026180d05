"""Several commands in one sentence. Unless every clause is understood, none runs."""

from dataclasses import replace

from dobby.readings.latest import View
from dobby.understanding.english.words import Sentence, Words, pauses_after
from dobby.understanding.intents import (
    NO_COMMANDS,
    Confirm,
    FixedReply,
    Intent,
    NotUnderstood,
    RunCommands,
    SpeakerContext,
    WhichDevice,
)
from dobby.understanding.resolve import asides
from dobby.understanding.resolve.device_commands import CommandResolver
from dobby.understanding.resolve.direction import checked
from dobby.understanding.resolve.names import Names
from dobby.understanding.resolve.targets import Targets
from dobby.wording import say, sentences

_JOINS = ("and", "then", "also", "plus")
_CORRECTIONS = ("oops", "actually")
_AS_WELL = ("as", "well")
_STARTS = ("turn", "switch", "set", "close", "open", "lock", "dim")
_MOST_PIECES, _MOST_IN_A_CLAUSE = 12, 4


def several(sentence: Sentence, context: SpeakerContext, view: View, names: Names) -> Intent | None:
    words, pieces = sentence.words, _pieces(sentence.words)
    if not 1 < len(pieces) <= _MOST_PIECES:
        return None
    if taken_back := [word for word in words if word in _CORRECTIONS]:
        return NotUnderstood((sentence.quote(tuple(taken_back[:1])),))
    context = _after_complaints(words, pieces, context, names)
    rulings: list[RunCommands | WhichDevice | Confirm] = []
    first = 0
    while first < len(pieces):
        start, ruling = pieces[first].start, None
        reach = range(first + 1, min(len(pieces), first + _MOST_IN_A_CLAUSE))
        stop = next((at for at in reach if _begins(words, pieces[at].start)), reach.stop)
        for last in range(stop - 1, first - 1, -1):
            clause = replace(sentence, words=words[start : pieces[last].stop]).plain()
            ruling = (
                _clause(clause, context, view, names) if last - first + 1 < len(pieces) else None
            )
            if ruling and (last == first or not isinstance(ruling, FixedReply)):
                break
        if isinstance(ruling, FixedReply):
            return replace(ruling, answer=sentences(ruling.answer, say("I did none of the rest.")))
        if ruling is None:
            return _unread(
                sentence, pieces, first, context, view, names, some_were_read=bool(rulings)
            )
        rulings.append(ruling)
        if isinstance(ruling, RunCommands) and ruling.commands:
            context = replace(context, recent=ruling)
        elif not isinstance(ruling, RunCommands):
            context = replace(context, recent=None)
        first = last + 1
    return _joined(rulings)


def _after_complaints(
    words: Words, pieces: list[range], context: SpeakerContext, names: Names
) -> SpeakerContext:
    for piece in pieces if "it" in words else ():
        if asides.is_one(aside := words[piece.start : piece.stop]):
            rest = (*words[: piece.start], *words[piece.stop :])
            context = asides.after_complaint(aside, rest, context, names)
    return context


def placed(words: Words, context: SpeakerContext, names: Names) -> SpeakerContext:
    """In "lights off and close the blinds in the den", the den may or may not be meant for both."""
    spans = (words[at:end] for at in range(len(words)) for end in (at + 1, at + 2))
    is_several = not set(_JOINS).isdisjoint(words) or any(map(pauses_after, words[:-1]))
    if context.room and is_several and any(names.place(it, None) for it in spans):
        return replace(context, room=None)
    return context


def is_a_run(words: Words) -> bool:
    """Plainly several commands, so that reading it as one would be wasted work."""
    return _begins(words, 0) and any(_begins(words, it.start) for it in _pieces(words)[1:])


def _pieces(words: Words) -> list[range]:
    pieces, start = [], 0
    for at, word in enumerate(words):
        if word in _JOINS or pauses_after(word) or at == len(words) - 1 or _runs_on(words, at):
            pieces.append(range(start, at + (word not in _JOINS)))
            start = at + 1
    return [piece for piece in pieces if piece]


def _runs_on(words: Words, at: int) -> bool:
    """Dictation has no commas: "lights off fan on"."""
    if not 0 < at < len(words) - 2:
        return False
    is_terse = words[0] not in _STARTS and {words[at], words[-1]} <= {"on", "off"}
    return is_terse or _begins(words, at + 1)


def _begins(words: Words, at: int) -> bool:
    return words[at] in _STARTS and words[at + 1 : at + 2] in (("the",), ("on",), ("off",))


def _clause(
    clause: Sentence, context: SpeakerContext, view: View, names: Names
) -> RunCommands | WhichDevice | Confirm | FixedReply | None:
    if not clause.words or asides.is_one(clause.words):
        return NO_COMMANDS
    words = clause.words
    words = words[:-1] if words[-1] == "too" else words[:-2] if words[-2:] == _AS_WELL else words
    ruling = CommandResolver(view, Targets(names, context), clause).read(words)
    return checked(ruling, words, view, names) if isinstance(ruling, RunCommands) else ruling


def _unread(
    sentence: Sentence,
    pieces: list[range],
    at: int,
    context: SpeakerContext,
    view: View,
    names: Names,
    *,
    some_were_read: bool,
) -> NotUnderstood | None:
    """The clause at fault, if any other is a command. Otherwise its words are better named."""
    parts = [replace(sentence, words=sentence.words[it.start : it.stop]).plain() for it in pieces]
    if some_were_read or any(
        _clause(part, context, view, names) for part in parts[at + 1 : at + 3]
    ):
        return NotUnderstood((sentence.quote(parts[at].words),))
    return None


def _joined(rulings: list[RunCommands | WhichDevice | Confirm]) -> Intent | None:
    open_at = [at for at, ruling in enumerate(rulings) if not isinstance(ruling, RunCommands)]
    if len(open_at) > 1:
        return FixedReply(
            say("More than one part of that is unclear, so I did nothing. Ask one at a time.")
        )
    at = open_at[0] if open_at else len(rulings)
    before, after = (
        sum((it for it in part if isinstance(it, RunCommands)), NO_COMMANDS)
        for part in (rulings[:at], rulings[at:])
    )
    match rulings[at : at + 1]:
        case [WhichDevice() as which]:
            return replace(which, before=before + which.before, after=which.after + after)
        case [Confirm(question, RunCommands() as order)]:
            return Confirm(question, before + order + after)
    return before if before != NO_COMMANDS else None
