"""From the frames of a command with a time to what is to run, and when."""

import re
from collections.abc import Iterable
from dataclasses import replace
from typing import TypeAlias

from dobby.understanding.english.caveats import VERBS
from dobby.understanding.english.time_phrases import When, is_corrected, when_of
from dobby.understanding.english.words import Words, numbers_at, words_of
from dobby.understanding.frames import Frame, FrameKind, Interpretation, PartKind
from dobby.understanding.intents import (
    NO_COMMANDS,
    Confirm,
    FixedReply,
    Intent,
    RunCommands,
    RunLater,
    RunScene,
    SpeakerContext,
    WhichDevice,
)
from dobby.understanding.parsers.grammar.timed_phrases import is_timely
from dobby.understanding.resolve.request import Group, Request
from dobby.wording import say

_ONE_AT_A_TIME = FixedReply(
    say("Ask for those one at a time, so that it is clear which is for when. I did nothing.")
)
_NOW = re.compile(
    r"(?<=\w )(?<!from )(?<!from right )(now|right away|straight away|at once|immediately)\b",
    re.IGNORECASE,
)
_JOIN = re.compile(r"[,;]| (?:and|then|but) ", re.IGNORECASE)
_NAMES_NOTHING = frozenset({"it", "them", "that", "the", "all", "on", "off", "back", *VERBS})
_TELLS_HOW_IT_IS = frozenset({"is", "are", "am", "its", "im"})
_Runnable: TypeAlias = RunCommands | RunScene | WhichDevice | Confirm


def one(frames: Iterable[Frame], request: Request) -> Interpretation | None:
    """Without its time, the rest must be a whole command."""
    if is_partly_for_now(request):
        return None
    context = replace(request.context, asked=None)
    for frame in frames:
        if not (when := when_of(frame.slots["when"], request.house.calendar.today)):
            continue
        words = frame.slots["command"]
        command = replace(request.sentence, words=words, doubtful=False)
        found = command_in(request.part(command, context))
        if found is None and when.lasts:  # "Sprinklers for ten minutes."
            switched_on = request.part(command.with_words(("turn", "on", *words)), context)
            found = switched_on.read(Group.FOR_NOW)
        if found and isinstance(found.intent, FixedReply):
            return Interpretation(found.intent, frame, found.frames)
        if found and isinstance(what := found.intent, _Runnable):
            unsure = "clauses" in frame.slots and _are_commands(frame.slots["clauses"], what)
            # In "to 40 in 10 minutes, no, 50", either number may be the one taken back.
            has_a_number = any(numbers_at(words, at) for at in range(len(words)))
            unsure = unsure or (has_a_number and is_corrected(frame.slots["when"]))
            return Interpretation(RunLater(what, when, unsure=unsure), frame, found.frames)
    return None


def pair(frames: Iterable[Frame], request: Request) -> Interpretation | None:
    """Two commands with a time each, or one for now and one for later."""
    if is_partly_for_now(request):
        return next((Interpretation(_ONE_AT_A_TIME, frame) for frame in frames), None)
    context = replace(request.context, asked=None)
    for frame in frames:
        start = request.part(request.sentence.with_words(frame.slots["first"]).plain(), context)
        if not start.sentence.words:
            continue
        found = start.read(FrameKind.TIMED_COMMAND) or command_in(start)
        first = found.intent if found else None
        if isinstance(first, RunCommands | WhichDevice):
            first = RunLater(first, When())
        if not (found and isinstance(first, RunLater) and frame.slots["second"]):
            continue
        end = request.part(request.sentence.with_words(frame.slots["second"]), context)
        if intent := followed_by(first, end):
            return Interpretation(intent, frame, found.frames)
    return None


def is_partly_for_now(request: Request) -> bool:
    """Whether one device is wanted now and another at a time: "lamp on now and the fan at 7"."""
    if not _NOW.search(text := request.sentence.text):
        return False
    for_now, for_later = set[str](), set[str]()
    for clause in _JOIN.split(text):
        words = words_of(clause)
        nouns = (it for it in words if it not in _NAMES_NOTHING)
        named = {it for it in nouns if request.targets.names_devices((it,))}
        if is_timely(words):
            for_later |= named
        elif _NOW.search(clause) and _TELLS_HOW_IT_IS.isdisjoint(words):
            for_now |= named
    return bool(for_now and for_later - for_now)


def followed_by(first: RunLater, end: Request) -> RunLater | FixedReply | None:
    if not (start := _as_commands(first.what)):
        return None
    words, today = end.sentence.words, end.house.calendar.today
    leaning = end.part(end.sentence, SpeakerContext(end.context.room, recent=start))
    second = leaning.read(FrameKind.TIMED_COMMAND)
    when = when_of(words, today) or when_of(("at", *words), today)
    if when and when.has_a_time and first.when.has_a_time:  # "At seven and at five."
        return _paired(first, start, RunLater(start, when))
    if second and isinstance(second.intent, RunLater):
        return _paired(first, start, second.intent)
    if second and isinstance(second.intent, FixedReply):
        return second.intent
    untimed = end.read(Group.FOR_NOW)
    is_a_command = untimed and isinstance(untimed.intent, RunCommands | WhichDevice)
    return _ONE_AT_A_TIME if is_a_command and first.when != When() else None


def command_in(request: Request) -> Interpretation | None:
    """The command, as it stands or reworded. Failing that, why it cannot be done as it stands."""
    found = request.read(Group.FOR_NOW)
    if found and isinstance(found.intent, _Runnable):
        return found
    for frame in request.frames(PartKind.PLAIN_COMMAND):
        plain = request.part(request.sentence.with_words(frame.slots["command"]))
        if (other := plain.read(Group.FOR_NOW)) and isinstance(other.intent, _Runnable):
            return other
    return found if found and isinstance(found.intent, FixedReply) else None


def _are_commands(clauses: Words, what: Intent) -> bool:
    """Whether the later clauses are commands of their own, and not just more devices."""
    actions = {it.tool.action.name for it in what.commands} if isinstance(what, RunCommands) else ()
    return len(actions) > 1 or not VERBS.isdisjoint(clauses)


def _as_commands(what: Intent) -> RunCommands | None:
    if isinstance(what, WhichDevice):
        return RunCommands(what.options)
    return what if isinstance(what, RunCommands) else None


def _paired(first: RunLater, start: RunCommands, second: RunLater) -> RunLater | FixedReply:
    end = second.what if isinstance(second.what, RunCommands) else NO_COMMANDS
    opposites = {(it.device, it.tool.action.ends_with) for it in start.commands}
    undoes = opposites == {(it.device, it.tool.action.name) for it in end.commands}
    when = first.when
    if second.when.days and not (when.days or when.day or when.is_now):
        when, second = (
            when.on_the_days_of(second.when),
            replace(second, when=second.when.on_the_days_of(When())),
        )
    is_plain = not any(it.lasts or it.until for it in (when, second.when))
    if undoes and is_plain and not second.when.days and second.when.has_a_time:
        return replace(first, when=replace(when, until=second.when))
    if (
        isinstance(first.what, RunCommands)
        and end.commands
        and not (when.is_now or second.when.is_now)
        and is_plain
    ):
        return replace(first, when=when, then=second)
    return _ONE_AT_A_TIME
