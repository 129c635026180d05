"""From "announce lunch upstairs" to a command for each device that speaks there."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from dobby.devices.speech import ANNOUNCE, LONGEST_ANNOUNCEMENT
from dobby.readings.speakers import NO_SPEAKER, able_to_speak, speakers_for
from dobby.thread.batch_wording import imperatives
from dobby.understanding.english import announcement_words as english
from dobby.understanding.english.time_phrases import when_of
from dobby.understanding.english.time_words import NoSuchDate
from dobby.understanding.english.words import Sentence, Words, bare, is_plural, words_of
from dobby.understanding.frames import Frame, FrameKind, Interpretation
from dobby.understanding.intents import (
    NO_COMMANDS,
    BoundCommand,
    Confirm,
    FixedReply,
    Intent,
    RunCommands,
    RunLater,
    RunScene,
    TellPeople,
    WhichDevice,
)
from dobby.understanding.resolve.request import Group, Request, first_bound
from dobby.understanding.resolve.targets import closest
from dobby.understanding.tools import TOOLS
from dobby.understanding.work_limit import TooTangled, bounded
from dobby.wording import NOTHING, Message, all_of, say, sentences

_NO_MESSAGE = frozenset({"", "it", "that", "this", "something", "a message"})
# "Shout in ten minutes" asks for a timer, and "shout when it is done" for a watch.
_CALL_ME = re.compile(r"(shout|yell|holler) (out )?(at (me|us) )?(in|after|when|if|once) ")
_WHAT_TO_SAY = FixedReply(say("Give me the words too, as in “announce that lunch is ready”."))
_NOT_ON_AN_EVENT = FixedReply(
    say(
        "I announce things now or at a time, and not when something happens. To be told on your"
        " phone, begin with “tell me when”."
    )
)


class _Speakers(NamedTuple):
    """The devices that some words name, and what the words took in that has none."""

    keys: Sequence[str] = ()
    unmarked: Sequence[str] = ()  # Those of a place that "all" may not reach.
    silent: Sequence[str] = ()  # As they were typed.
    is_one_of_them: bool = False


def announce(frames: Iterable[Frame], request: Request) -> Interpretation | None:
    return first_bound(frames, lambda frame: _intent(frame, request))


def _intent(frame: Frame, request: Request) -> Intent | None:
    text, words = frame.slots["text"], frame.slots["words"]
    if (first := _command_before(frame, request)) is None:
        return None
    if text.casefold() in _NO_MESSAGE:  # It may answer "Shall I announce it anyway?"
        return None if request.context.asked else _WHAT_TO_SAY
    if len(text) > LONGEST_ANNOUNCEMENT:
        why = say(
            "An announcement can have up to {most} characters, so I said nothing.",
            most=LONGEST_ANNOUNCEMENT,
        )
        return FixedReply(why)
    if _is_about_something_else(frame, request):
        return None
    if english.A_CONDITION.match(" ".join(words)):
        return _NOT_ON_AN_EVENT
    speakers = _speakers(frame.slots.get("where", ()), request)
    if "except" in frame.slots:
        spared = _speakers(frame.slots["except"], request).keys
        speakers = speakers._replace(keys=[key for key in speakers.keys if key not in spared])
    if not speakers.keys and not speakers.unmarked:
        return FixedReply(_nowhere_to_speak(speakers, request))
    message, also = _without_a_command(text, words, request)
    now = _commands(message, frame, speakers, request)
    if isinstance(now, WhichDevice):
        return _timed(replace(now, before=first, after=also or now.after), frame, request)
    now = first + now + (also or NO_COMMANDS)
    is_sure = not (also or speakers.silent or _may_be_no_message(words, request))
    return _timed(now if is_sure else _asking(now, speakers, request), frame, request)


def _is_about_something_else(frame: Frame, request: Request) -> bool:
    """ "Broadcast the news" asks for a programme, and "tell the house to lock up" is a command."""
    if "audience" in frame.slots and not able_to_speak(request.house.view):
        return True  # With nothing to speak on, "tell everyone" is a message for their phones.
    if frame.slots["verb"] == "say" and _is_said_to_a_person(frame, request):
        return True
    words = frame.slots["words"]
    said = " ".join(words)
    if _CALL_ME.match(" ".join(request.sentence.words)) and not {"when", "where"} & {*frame.slots}:
        return True
    if english.A_PROGRAMME.search(said) and not english.A_CLAUSE.search(said.removesuffix("time")):
        return frame.slots["verb"] in ("announce", "say") or len(words) < 3
    is_to_a_place = "is_an_order" in frame.slots and "audience" not in frame.slots
    meant = _for_now(frame.slots["text"], request) if is_to_a_place else None
    return isinstance(meant, RunCommands | RunScene | WhichDevice | Confirm | FixedReply)


def _is_said_to_a_person(frame: Frame, request: Request) -> bool:
    """In "say to Robin that tea is ready", what could be a place is whom a message is for."""
    told = request.read(FrameKind.TELL)
    if not (told and isinstance(told.intent, TellPeople)) or told.intent.unsure:
        return False
    return not set(bare(frame.slots["where"])).isdisjoint(words_of(told.frame.slots["who"]))


def _command_before(frame: Frame, request: Request) -> RunCommands | None:
    """The command in "pause the TV and announce…". None if those words are not one for now."""
    if "command" not in frame.slots:
        return NO_COMMANDS
    meant = _for_now(request.sentence.quote(frame.slots["command"]), request)
    return meant if isinstance(meant, RunCommands) and "when" not in frame.slots else None


def _may_be_no_message(words: Words, request: Request) -> bool:
    """ "The winner" may only describe what to say, and "if the door opens" may be a condition."""
    if 0 < len(words) <= 2 and words[0] in ("the", "my", "our", "a", "an"):
        return True
    condition = english.A_CONDITION.search(" ".join(words))
    after = condition.string[condition.end() :].split() if condition else ()
    return any(len(it) > 2 and request.targets.names_devices((it,)) for it in after)


def _for_now(text: str, request: Request) -> Intent | None:
    """What some of the sentence's words would mean by themselves."""
    if not (sentence := Sentence.of(text)).words or len(text) > LONGEST_ANNOUNCEMENT:
        return None
    part = request.part(sentence, replace(request.context, asked=None, recent=None))
    with (
        suppress(TooTangled, NoSuchDate),
        bounded(len(request.house.view.house.devices), lambda: False),
    ):
        found = part.read(Group.FOR_NOW)
        return found.intent if found else None
    return None


def _without_a_command(text: str, words: Words, request: Request) -> tuple[str, RunCommands | None]:
    """The message, and the command in "…and turn off the TV", if it may end with one."""
    joins = [at for at, word in enumerate(words) if at and word in ("and", "then")]
    for at in joins[-2:]:
        also = _for_now(request.sentence.quote(words[at + 1 :]), request)
        if isinstance(also, RunCommands):
            return request.sentence.quote(words[:at]), also
    return text, None


def _speakers(where: Words, request: Request) -> _Speakers:
    if not where:
        return _of_a_place(None, request)
    parts = [tuple(it.split()) for it in " ".join(where).split(" and ")]
    if whole := _named(where, request) if len(parts) == 1 or _is_a_name(where, request) else None:
        return whole
    found = {part: _named(part, request) for part in parts}
    return _Speakers(
        list(dict.fromkeys(key for it in found.values() if it for key in it.keys)),
        [key for it in found.values() if it for key in it.unmarked],
        [" ".join(part) for part, it in found.items() if not it],
    )


def _is_a_name(words: Words, request: Request) -> bool:
    """Such as "kitchen and dining speaker", or "the hall and the study speakers"."""
    return request.house.names.is_a_name(words)


def _named(words: Words, request: Request) -> _Speakers | None:
    names, room = request.house.names, request.context.room
    if place := names.place(words, room):
        found = _of_a_place(place.rooms or None, request)
        return found if found.keys or found.unmarked else None
    able = able_to_speak(request.house.view)
    if members := [key for key in names.group(words) if key in able]:
        return _Speakers(members)
    fits = closest([it for it in names.fits(words, None) if it.key in able])
    if not fits:  # "The study speaker" may be its satellite.
        is_a_speaker = len(words) > 1 and english.A_SPEAKER.search(words[-1])
        return _named(words[:-1], request) if is_a_speaker else None
    if len(fits) > 1 and is_plural(words[-1]):
        return _as_one_of_all([it.key for it in fits], request)
    keys = [it.key for it in fits if room and it.room == room] or [it.key for it in fits]
    return _Speakers(keys, is_one_of_them=len(keys) > 1)


def _of_a_place(rooms: frozenset[str] | None, request: Request) -> _Speakers:
    return _as_one_of_all(speakers_for(request.house.view, rooms), request)


def _as_one_of_all(keys: Sequence[str], request: Request) -> _Speakers:
    devices = request.house.view.house.devices
    unmarked = [key for key in keys if not devices[key].is_reached_by_all]
    return _Speakers([key for key in keys if key not in unmarked], unmarked)


def _none_in(speakers: _Speakers) -> Message:
    places = all_of(say("“{words}”", words=it) for it in speakers.silent)
    return say("I have no speaker for {places}.", places=places) if speakers.silent else NOTHING


def _nowhere_to_speak(speakers: _Speakers, request: Request) -> Message:
    if not able_to_speak(request.house.view):
        return NO_SPEAKER
    advice = say("Name another room, or put the whole message in quotation marks.")
    return sentences(_none_in(speakers), say("Nothing was announced."), advice)


def _commands(
    message: str, frame: Frame, speakers: _Speakers, request: Request
) -> RunCommands | WhichDevice:
    devices = request.house.view.house.devices
    if "is_an_order" in frame.slots:  # "Tell them to wash their hands."
        message = re.sub(r"\btheir\b", "your", message).replace("themselves", "yourselves")
    arguments = {"message": message} | ({"anyway": True} if "anyway" in frame.slots else {})
    commands = tuple(
        BoundCommand(key, TOOLS[f"{devices[key].type}_{ANNOUNCE}"], arguments)
        for key in speakers.keys
    )
    if speakers.is_one_of_them:
        return WhichDevice(commands)
    return RunCommands(commands, tuple(speakers.unmarked))


def _asking(run: RunCommands, speakers: _Speakers, request: Request) -> Confirm | RunCommands:
    steps = [(it.device, it.tool.action.name, it.arguments) for it in run.commands]
    question = say("Shall I {commands}?", commands=imperatives(request.house.view.house, steps))
    return Confirm(sentences(_none_in(speakers), question), run) if steps else run


def _timed(what: RunCommands | WhichDevice | Confirm, frame: Frame, request: Request) -> Intent:
    """A time at the end may have been meant for the listeners, so a single one is put back."""
    if "when" not in frame.slots:
        return what
    try:
        when = when_of(frame.slots["when"], request.house.calendar.today)
    except NoSuchDate as impossible:
        return FixedReply(sentences(impossible.message, say("I did nothing.")))
    if when is None:
        return what
    return RunLater(what, when, unsure="may_be_said" in frame.slots and not when.days)


def read_as_an_announcement(message: str, where: str, request: Request) -> Intent | None:
    """What it would mean to announce these exact words there, or else everywhere."""
    found = request.part(Sentence.of(f"announce “{message}” {where}")).read(FrameKind.ANNOUNCE)
    return found.intent if found else None
