"""A sentence that corrects itself: "on, no, off", or "the lamp, I mean the fan"."""

import re

from dobby.devices import colours
from dobby.understanding.english.caveats import VERBS
from dobby.understanding.english.words import Sentence, Words, words_of
from dobby.understanding.frames import AREA, EXCEPT, FrameKind
from dobby.understanding.intents import AskState, Confirm, RunCommands, WhichDevice
from dobby.understanding.parsers.templates import target_in
from dobby.understanding.resolve.request import Group, Request
from dobby.understanding.resolve.targets import closest

# A "no" needs its pause, since "no fan" and "no the fan" may be leaving the fan out.
_MARK = (
    r"(?:,? (?:no,|no wait,?|i meant?,?|make that|or rather,?)|, (?:no )?(?:sorry|oops|wait"
    r"|actually),?)+ "
)
_WAY = r"\b(?:on|off|up|down)\b"
_CORRECTED = re.compile(rf"(?P<first>.+?)(?P<mark>{_MARK})(?P<then>[^,]+)")
_TURNED_ROUND = re.compile(rf"^(turn|switch|put) {_WAY}{_MARK}({_WAY} )(?!.*{_WAY})")
# A value takes the place of the one of its own sort.
_VALUES = [
    re.compile(it)
    for it in (
        _WAY,
        r"(?<= to )\d+\b(?: %| percent| degrees)?",
        rf"\b(?:{'|'.join(colours.NAMES)})$",
    )
]
# After "wait" or "actually", a second command may be meant as well as the first.
_RETRACTS = re.compile(r"\b(no|meant?|rather)\b")
_UNIT = re.compile(r" (%|percent|degrees)$")
_NOT_ONE_THING = frozenset({"and", "it", "them", "that", "those", "one", "other"})


def corrected(said: str, request: Request) -> str:
    """The one command or question that is left standing, or else `said` as it is."""
    if (turned := _TURNED_ROUND.sub(r"\1 \2", said)) != said:
        return turned
    if not (parts := _CORRECTED.fullmatch(said)):
        return said
    first, then = parts["first"], parts["then"].removesuffix(" instead")
    part = request.part(Sentence.of(first))
    found = part.read(Group.FOR_NOW) if part.sentence.words else None
    if not (
        found
        and found.frame.kind in (FrameKind.COMMAND, FrameKind.QUESTION)
        and isinstance(found.intent, RunCommands | WhichDevice | Confirm | AskState)
    ):
        return said
    if changed := _with_another_value(first, then.removeprefix("to ")):
        return changed
    old, new = target_in(found.frame.slots)[1], words_of(then)
    if not {AREA, EXCEPT}.isdisjoint(found.frame.slots):
        return said
    if new and new[0] in VERBS:
        is_retracted = _RETRACTS.search(parts["mark"]) or then != parts["then"]
        return (_in_place_of_a_command(old, new, request) if is_retracted else None) or said
    if _takes_the_place_of(old, new, request):
        return re.sub(rf"\b{re.escape(' '.join(old))}\b", lambda _: then, first, count=1)
    return said


def _with_another_value(first: str, then: str) -> str | None:
    for sort in _VALUES:
        given = list(sort.finditer(first))
        if len(given) == 1 and sort.fullmatch(f" to {then}", len(" to ")):
            unit = _UNIT.search(given[0][0])
            value = then + unit[0] if unit and then.isdigit() else then
            return first[: given[0].start()] + value + first[given[0].end() :]
    return None


def _in_place_of_a_command(old: Words, command: Words, request: Request) -> str | None:
    """The second command of "open the blind, no, close it", with the name for its "it"."""
    if old and command[1:2] in (("it",), ("them",)) and _NOT_ONE_THING.isdisjoint(old):
        return " ".join((command[0], *old, *command[2:]))
    found = request.part(Sentence.of(" ".join(command))).read(Group.FOR_NOW)
    if not found or found.frame.kind is not FrameKind.COMMAND:
        return None
    new = target_in(found.frame.slots)[1]
    return " ".join(command) if new == old or _takes_the_place_of(old, new, request) else None


def _takes_the_place_of(old: Words, new: Words, request: Request) -> bool:
    """After "the hall lamp", "the fan" may or may not be the hall's, and "the den" is no device."""
    names = request.house.names
    if not old or not _NOT_ONE_THING.isdisjoint((*old, *new)) or names.place(new, None):
        return False
    fits = [it for it in closest(names.fits(new, None)) if it.headed]
    is_placed = "in" in old or names.place_within(old) or names.place(old, None)
    return bool(fits) and (len(fits) == 1 or not is_placed or bool(names.place_within(new)))
