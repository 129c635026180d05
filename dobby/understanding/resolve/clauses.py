"""Several commands in one sentence. Unless every clause is understood, none runs."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from dobby.understanding.english.words import Words, pauses_after
from dobby.understanding.frames import Frame, FrameKind, Interpretation, PartKind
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
from dobby.understanding.parsers.grammar.clause_phrases import JOINS, Piece
from dobby.understanding.resolve.asides import after_complaint
from dobby.understanding.resolve.request import Request
from dobby.wording import say, sentences

_MOST_IN_A_CLAUSE = 4  # Pieces.


def several(frames: Iterable[Frame], request: Request) -> Interpretation | None:
    frame, sentence = next(iter(frames)), request.sentence
    if frame.unread:  # Some of it was taken back.
        return Interpretation(NotUnderstood((sentence.quote(frame.unread),)), frame)
    pieces: Sequence[Piece] = frame.slots["pieces"]
    context, first = _after_complaints(pieces, request), 0
    clauses: list[Interpretation] = []
    while first < len(pieces):
        clause, last = _longest_clause(pieces, first, request, context)
        if clause is None:
            # The clause is blamed only if another is a command. Otherwise single words are.
            others = pieces[first + 1 : first + 3]
            if not (clauses or any(_clause(it.words, request, context) for it in others)):
                return None
            blamed = sentence.with_words(pieces[first].words).plain().words
            return Interpretation(NotUnderstood((sentence.quote(blamed),), is_a_clause=True), frame)
        if isinstance(intent := clause.intent, FixedReply):
            answer = sentences(intent.answer, say("I did none of the rest."))
            return Interpretation(replace(intent, answer=answer), frame, clause.frames)
        clauses.append(clause)
        if not isinstance(intent, RunCommands):
            context = replace(context, recent=None)
        elif intent.commands:
            context = replace(context, recent=intent)
        first = last + 1
    whole = _joined([clause.intent for clause in clauses])
    return Interpretation(whole, frame, tuple(it.frame for it in clauses)) if whole else None


def with_a_sure_room(request: Request) -> SpeakerContext:
    """The context, less the speaker's room if one of several clauses names a place.

    In "lights off and close the blinds in the den", the den may or may not be meant for both.
    """
    words, context = request.sentence.words, request.context
    if not context.room:
        return context
    spans = (words[at:end] for at in range(len(words)) for end in (at + 1, at + 2))
    is_several = not set(JOINS).isdisjoint(words) or any(map(pauses_after, words[:-1]))
    if is_several and any(request.house.names.place(span, None) for span in spans):
        return replace(context, room=None)
    return context


def _after_complaints(pieces: Sequence[Piece], request: Request) -> SpeakerContext:
    words, context = request.sentence.words, request.context
    for piece in pieces if "it" in words else ():
        if any("aside" in it.slots for it in request.frames(PartKind.CLAUSE, piece.words)):
            rest = (*words[: piece.start], *words[piece.stop :])
            context = after_complaint(piece.words, rest, context, request.house.names)
    return context


def _longest_clause(
    pieces: Sequence[Piece], first: int, request: Request, context: SpeakerContext
) -> tuple[Interpretation | None, int]:
    """The longest clause that starts at this piece and is not the whole, and its last piece."""
    reach = range(first + 1, min(len(pieces), first + _MOST_IN_A_CLAUSE))
    stop = next((at for at in reach if pieces[at].opens_a_clause), reach.stop)
    for last in range(min(stop, first + len(pieces) - 1) - 1, first, -1):
        words = request.sentence.words[pieces[first].start : pieces[last].stop]
        clause = _clause(words, request, context)
        if clause and not isinstance(clause.intent, FixedReply):
            return clause, last
    return _clause(pieces[first].words, request, context), first


def _clause(words: Words, request: Request, context: SpeakerContext) -> Interpretation | None:
    clause = request.sentence.with_words(words).plain()
    for frame in request.frames(PartKind.CLAUSE, clause.words):
        if "aside" in frame.slots:
            return Interpretation(NO_COMMANDS, frame)
        command = request.part(clause.with_words(frame.slots["command"]), context)
        if found := command.read(FrameKind.COMMAND):
            return found
    return None


def _joined(intents: list[Intent]) -> Intent | None:
    open_at = [at for at, intent in enumerate(intents) if not isinstance(intent, RunCommands)]
    if len(open_at) > 1:
        return FixedReply(
            say("More than one part of that is unclear, so I did nothing. Ask one at a time.")
        )
    at = open_at[0] if open_at else len(intents)
    before, after = (
        sum((it for it in part if isinstance(it, RunCommands)), NO_COMMANDS)
        for part in (intents[:at], intents[at:])
    )
    match intents[at : at + 1]:
        case [WhichDevice() as which]:
            return replace(which, before=before + which.before, after=which.after + after)
        case [Confirm(question, RunCommands() as run)]:
            return Confirm(question, before + run + after)
    return before if before != NO_COMMANDS else None
