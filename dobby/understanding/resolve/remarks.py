"""A command with a remark beside it. It acts if the remark is plainly idle, and else is offered."""

from collections.abc import Iterator
from dataclasses import replace

from dobby.understanding.english.words import ARTICLES, Word, Words
from dobby.understanding.frames import Interpretation, PartKind
from dobby.understanding.intents import (
    Confirm,
    RunCommands,
    RunScene,
    SpeakerContext,
    WhichDevice,
    devices_in,
)
from dobby.understanding.resolve.asides import is_somebody
from dobby.understanding.resolve.names import Closeness, Names
from dobby.understanding.resolve.request import Group, Request
from dobby.wording import say

_MOST_TRIED = 3
_OF_THE_AIR = ("make", "warm", "cool")  # After these, "it" stands for nothing.
_SOMEWHERE = frozenset({"in", "into", "to", "on", "at", "up", "down", "out"})


def despite_a_remark(request: Request) -> Interpretation | None:
    """The command that is left without its remark, or a question that puts it in exact words."""
    names = request.house.names
    # "It" may be something in the remark, so it is never what was spoken of before.
    context = SpeakerContext(request.context.room)
    for frame in list(request.frames(PartKind.REMARK))[:_MOST_TRIED]:
        remark, rest = (
            frame.slots["remark"],
            request.sentence.with_words(frame.slots["rest"]).plain(),
        )
        if not rest.words or rest.doubtful:
            continue
        named = _with_its_subject(rest.words, remark)
        if named and (meant := _command(request.part(rest.with_words(named), context))):
            return _offered(named, meant, request)
        if not (found := _command(request.part(rest, context))):
            continue
        is_pinned = _says_which(rest.words, found, names)
        if not is_pinned and (place := next(_places(remark, names), None)):
            there = rest.with_words((*rest.words, "in", "the", *place))
            if meant := _command(request.part(there, context)):
                return _offered(there.words, meant, request)
        is_idle = frame.slots["is_plain"] and not _names_another_device(remark, found, names)
        # With no comma, "the lamp I'm using" says which lamp.
        may_choose = not frame.slots["is_marked"] or _points_away(remark, names)
        if is_idle and _stands_alone(rest.words) and (is_pinned or not may_choose):
            return found
        return _offered(_with_their_names(rest.words, found, request), found, request)
    return None


def remedy(request: Request) -> Interpretation | None:
    """For "it's too dark in here": a command that would help, offered."""
    for frame in () if request.sentence.doubtful else request.frames(PartKind.REMEDY):
        command, room = frame.slots["command"], frame.slots["room"]
        where = request.house.names.place(room, request.context.room)
        if where and len(where.rooms) == 1:
            words, context = (*command, "in", *room), SpeakerContext(min(where.rooms))
            for said in (words, command) if "it" in command else (words,):
                if found := _command(request.part(request.sentence.with_words(said), context)):
                    return _offered(words, found, request)
    return None


def _with_its_subject(command: Words, remark: Words) -> Words:
    """After "Noor's music is loud", "turn it down" is about that. Otherwise, no words."""
    verb = next((at for at, word in enumerate(remark) if word in ("is", "are")), 0)
    if not _has_an_object_pronoun(command) or verb < 2:
        return ()
    return (command[0], *remark[:verb], *command[2:])


def _with_their_names(command: Words, found: Interpretation, request: Request) -> Words:
    """The words with the devices' names for "it" or "them", so that a yes is not given blind."""
    if not (_has_an_object_pronoun(command) and isinstance(found.intent, RunCommands)):
        return command
    devices = request.house.view.house.devices
    called = " and ".join(str(devices[key].called) for key in found.intent.devices)
    return (command[0], called or command[1], *command[2:])


def _has_an_object_pronoun(command: Words) -> bool:
    return command[1:2] in (("it",), ("them",)) and command[0] not in _OF_THE_AIR


def _command(request: Request) -> Interpretation | None:
    found = request.read(Group.FOR_NOW)
    is_one = found and isinstance(found.intent, RunCommands | RunScene | WhichDevice | Confirm)
    return found if is_one else None


def _offered(words: Words, found: Interpretation, request: Request) -> Interpretation | None:
    """None in a house with an AI, which can read the whole sentence."""
    if request.house.view.house.model:
        return None
    if isinstance(found.intent, WhichDevice) and _has_an_object_pronoun(words):
        return found
    typed = (
        it.typed if isinstance(it, Word) and it.typed[:-2].casefold() == it[:-1] else it
        for it in words
    )
    question = say("Did you mean “{sentence}”?", sentence=" ".join(typed).replace(" %", "%"))
    return replace(found, intent=Confirm(question, found.intent, is_a_guess=True))


def _spans(words: Words) -> Iterator[Words]:
    return (words[at : at + size] for size in (3, 2, 1) for at in range(len(words) - size + 1))


def _places(words: Words, names: Names) -> Iterator[Words]:
    spans = (span for span in _spans(words) if ARTICLES.isdisjoint(span))
    return (span for span in spans if (where := names.place(span, None)) and where.rooms)


def _stands_alone(command: Words) -> bool:
    """Whether it is more than a name, and has no pronoun that the remark could explain."""
    has_a_pronoun = not {"it", "them", "her", "his", "their"}.isdisjoint(command)
    is_a_name = len(command) == 1 or (command[0] in ARTICLES and command[-1] not in ("on", "off"))
    return not is_a_name and (not has_a_pronoun or command[0] in _OF_THE_AIR)


def _says_which(command: Words, found: Interpretation, names: Names) -> bool:
    """Whether the command means the same devices, wherever the remark is about."""
    if any(_places(command, names)) or not {"all", "everything", "here"}.isdisjoint(command):
        return True
    return all(names.means_it_itself(key, command) for key in devices_in(found.intent))


def _points_away(remark: Words, names: Names) -> bool:
    """Whether it may speak of another room: "in the attic", or somebody who has their own."""
    return any(_places(remark, names)) or any(
        is_somebody((word,), names)
        or (
            word in _SOMEWHERE
            and not ARTICLES.isdisjoint(remark[at + 1 : at + 2])
            and remark[-1] != "phone"
        )
        for at, word in enumerate(remark)
    )


def _names_another_device(remark: Words, found: Interpretation, names: Names) -> bool:
    meant = set(devices_in(found.intent))
    for span in _spans(remark):
        fits = [
            it.key
            for it in names.fits(span, None)
            if it.headed and it.closeness >= Closeness.PART
            if it.device.kind.actions and not it.device.kind.runs_by_name
        ]
        # With no article, as in "I'm watching TV", it is a pastime.
        if fits and meant.isdisjoint(fits) and span[0] in ARTICLES:
            return True
    return False
