"""Several commands in one sentence. Unless every clause is understood, none runs."""

from dataclasses import replace

from dobby.readings.latest import View
from dobby.talk.phrases import asides
from dobby.talk.phrases.direction import checked
from dobby.talk.phrases.meanings import (
    NO_ORDER,
    Confirm,
    Declined,
    Meaning,
    NotUnderstood,
    Order,
    Setting,
    Which,
)
from dobby.talk.phrases.names import Names
from dobby.talk.phrases.orders import Orders
from dobby.talk.phrases.targets import Targets
from dobby.talk.phrases.words import Sentence, Words, pauses_after

_JOINS = ("and", "then", "also", "plus")
_CORRECTIONS = ("oops", "actually")
_AS_WELL = ("as", "well")
_STARTS = ("turn", "switch", "set", "close", "open", "lock", "dim")
_MOST_PIECES, _MOST_IN_A_CLAUSE = 12, 4


def several(sentence: Sentence, setting: Setting, view: View, names: Names) -> Meaning | None:
    words, pieces = sentence.words, _pieces(sentence.words)
    if not 1 < len(pieces) <= _MOST_PIECES:
        return None
    if taken_back := [word for word in words if word in _CORRECTIONS]:
        return NotUnderstood((sentence.quote(tuple(taken_back[:1])),))
    setting = _after_complaints(words, pieces, setting, names)
    rulings: list[Order | Which | Confirm] = []
    first = 0
    while first < len(pieces):
        start, ruling = pieces[first].start, None
        reach = range(first + 1, min(len(pieces), first + _MOST_IN_A_CLAUSE))
        stop = next((at for at in reach if _begins(words, pieces[at].start)), reach.stop)
        for last in range(stop - 1, first - 1, -1):
            clause = replace(sentence, words=words[start : pieces[last].stop]).plain()
            ruling = (
                _clause(clause, setting, view, names) if last - first + 1 < len(pieces) else None
            )
            if ruling and (last == first or not isinstance(ruling, Declined)):
                break
        if isinstance(ruling, Declined):
            return replace(ruling, answer=f"{ruling.answer} I did none of the rest.")
        if ruling is None:
            return _unread(
                sentence, pieces, first, setting, view, names, some_were_read=bool(rulings)
            )
        rulings.append(ruling)
        if isinstance(ruling, Order) and ruling.commands:
            setting = replace(setting, recent=ruling)
        elif not isinstance(ruling, Order):
            setting = replace(setting, recent=None)
        first = last + 1
    return _joined(rulings)


def _after_complaints(words: Words, pieces: list[range], setting: Setting, names: Names) -> Setting:
    for piece in pieces if "it" in words else ():
        if asides.is_one(aside := words[piece.start : piece.stop]):
            rest = (*words[: piece.start], *words[piece.stop :])
            setting = asides.after_complaint(aside, rest, setting, names)
    return setting


def placed(words: Words, setting: Setting, names: Names) -> Setting:
    """In "lights off and close the blinds in the den", the den may or may not be meant for both."""
    spans = (words[at:end] for at in range(len(words)) for end in (at + 1, at + 2))
    is_several = not set(_JOINS).isdisjoint(words) or any(map(pauses_after, words[:-1]))
    if setting.room and is_several and any(names.place(it, None) for it in spans):
        return replace(setting, room=None)
    return setting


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
    clause: Sentence, setting: Setting, view: View, names: Names
) -> Order | Which | Confirm | Declined | None:
    if not clause.words or asides.is_one(clause.words):
        return NO_ORDER
    words = clause.words
    words = words[:-1] if words[-1] == "too" else words[:-2] if words[-2:] == _AS_WELL else words
    ruling = Orders(view, Targets(names, setting), clause).read(words)
    return checked(ruling, words, view, names) if isinstance(ruling, Order) else ruling


def _unread(
    sentence: Sentence,
    pieces: list[range],
    at: int,
    setting: Setting,
    view: View,
    names: Names,
    *,
    some_were_read: bool,
) -> NotUnderstood | None:
    """The clause at fault, if any other is a command. Otherwise its words are better named."""
    parts = [replace(sentence, words=sentence.words[it.start : it.stop]).plain() for it in pieces]
    if some_were_read or any(
        _clause(part, setting, view, names) for part in parts[at + 1 : at + 3]
    ):
        return NotUnderstood((sentence.quote(parts[at].words),))
    return None


def _joined(rulings: list[Order | Which | Confirm]) -> Meaning | None:
    open_at = [at for at, ruling in enumerate(rulings) if not isinstance(ruling, Order)]
    if len(open_at) > 1:
        return Declined(
            "More than one part of that is unclear, so I did nothing. Ask one at a time."
        )
    at = open_at[0] if open_at else len(rulings)
    before, after = (
        sum((it for it in part if isinstance(it, Order)), NO_ORDER)
        for part in (rulings[:at], rulings[at:])
    )
    match rulings[at : at + 1]:
        case [Which() as which]:
            return replace(which, before=before + which.before, after=which.after + after)
        case [Confirm(question, Order() as order)]:
            return Confirm(question, before + order + after)
    return before if before != NO_ORDER else None
