"""From the frames of a schedule's condition to the proviso that is checked at each firing."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial

from dobby.devices.sensors import TEMPERATURE
from dobby.standing.proviso import Proviso
from dobby.standing.state_check import StateCheck
from dobby.understanding.english.words import Words, words_of
from dobby.understanding.frames import Frame, Interpretation, PartKind
from dobby.understanding.intents import (
    AskState,
    FieldQuestion,
    FixedReply,
    ManageStanding,
    RunLater,
    SpeakerContext,
    StandingAction,
    StandingKind,
    devices_in,
)
from dobby.understanding.resolve.conditions import ConditionResolver
from dobby.understanding.resolve.provisos import ProvisoResolver, opposite_of
from dobby.understanding.resolve.request import Group, Request
from dobby.understanding.resolve.standing_requests import items_named
from dobby.understanding.resolve.targets import Targets
from dobby.understanding.resolve.unwatchable import Unwatchable
from dobby.understanding.resolve.weather_and_dark import weather_or_dark
from dobby.wording import say, sentences
from dobby.wording.structure import parts_of

_IT = frozenset({"it", "its", "they", "theyre", "them"})
_WHOEVER = "(?:i|we|ive|some(?:one|body)s?|any(?:one|body)s?|1 of us|one of us|the kids)"
_LEFT_IT = re.compile(rf"{_WHOEVER}(?: has| have)? (?:left|leaves?) (?:it|them) (?P<state>.+)")
# Doing again what has been done changes nothing, so this needs no check.
_FORGOT = re.compile(rf"{_WHOEVER}(?: has| have)? (?:forgot|forgotten|forgets?)(?: to)?")
_IDLE = frozenset({"still", "already", "yet", "then", "actually", "currently"})


def conditional(frames: Iterable[Frame], request: Request) -> Interpretation | None:
    """The first split that gives a command for later and a condition, or else why not."""
    declined = None
    for frame in frames:
        found = _bound(frame, request)
        if found and isinstance(found.intent, RunLater):
            return found
        declined = declined or found
    return declined


def new_condition(frames: Iterable[Frame], request: Request) -> Interpretation | None:
    """A change to the condition of a schedule. A proviso of no checks takes it away."""
    for frame in frames:
        slots = {"recent": "yes", **frame.slots}
        asked = items_named(slots, StandingAction.MOVE, request)
        if not (isinstance(asked, ManageStanding) and asked.items):
            continue
        if any(it.noun is StandingKind.WATCH for it in asked.items):
            continue
        proviso = _proviso(frame, asked.devices, request) if "condition" in slots else Proviso(())
        if isinstance(proviso, Unwatchable):
            return Interpretation(_declined(proviso), frame)
        if proviso:
            changed = replace(asked, action=StandingAction.CHANGE, only_if=proviso)
            return Interpretation(changed, frame)
    return None


def _bound(frame: Frame, request: Request) -> Interpretation | None:
    words, context = frame.slots["command"], request.context
    proviso = None
    if not _IT.isdisjoint(words) and _IT.isdisjoint(frame.slots["condition"]):
        # In "if the garage is open at 10, close it", the command leans on the condition.
        if not isinstance(proviso := _proviso(frame, (), request), Proviso):
            return None
        looks = tuple(FieldQuestion(key) for key in proviso.devices)
        context = SpeakerContext(context.room, recent=AskState(looks))
    sentence = request.sentence.with_words(words).plain()
    found = request.part(sentence, context).read(Group.FOR_LATER) if sentence.words else None
    if found is None or isinstance(found.intent, FixedReply):
        return found
    later = found.intent
    if not isinstance(later, RunLater) or later.when.is_now:
        return None
    if _FORGOT.fullmatch(" ".join(frame.slots["condition"])) and "unless" not in frame.slots:
        return found
    proviso = proviso or _proviso(frame, devices_in(later.what), request)
    if not isinstance(proviso, Proviso):
        return Interpretation(_declined(proviso), frame, found.frames) if proviso else None
    # "If the door is open, lock up in 5 minutes" and "... when it is open" may mean each time.
    may_be_a_rule = "loose" in frame.slots or (frame.slots["is_first"] and later.when.delay)
    later = replace(later, only_if=proviso, unsure=later.unsure or bool(may_be_a_rule))
    return Interpretation(later, frame, found.frames)


def _proviso(frame: Frame, it: Sequence[str], request: Request) -> Proviso | Unwatchable | None:
    """`it` holds the devices that "it" or "they" means."""
    words = tuple(word for word in frame.slots["condition"] if word not in _IDLE)
    if left := _LEFT_IT.fullmatch(" ".join(words)):
        words = ("it", "is", *words[-len(left["state"].split()) :])
    words = ("it", "is", *words[1:]) if words[:1] in (("its",), ("theyre",)) else words
    if words and words[0] in _IT and it:
        found = _about_these(words, it, request)
        if not isinstance(found, Proviso):
            found = _of_the_weather(words, request) or found
    else:
        found = _resolver(request).resolve(words) if words else None
    if not isinstance(found, Proviso):
        found = weather_or_dark(words, it, _resolver(request)) or found
    return opposite_of(found) if isinstance(found, Proviso) and "unless" in frame.slots else found


def _about_these(
    words: Words, devices: Sequence[str], request: Request
) -> Proviso | Unwatchable | None:
    """Of several devices, one is enough: "close the blinds if they are open"."""
    checks: list[StateCheck] = []
    for key in devices:
        found = _of_its_room(words, key, request) or _resolver(request, key).resolve(words)
        if not isinstance(found, Proviso) or len(devices) == 1:
            return found
        if found.checks[1:] or found.devices != (key,):
            return found  # It is not about the devices one by one.
        checks += found.checks
    return Proviso(tuple(checks), any_one=True)


def _of_the_weather(words: Words, request: Request) -> Proviso | None:
    """In "unless it is below freezing", "it" is no device that the sentence names."""
    devices = request.house.view.house.devices
    for key in (key for key, device in devices.items() if device.type == "weather"):
        if isinstance(found := _resolver(request, key).resolve(words), Proviso):
            return found
    return None


def _of_its_room(words: Words, key: str, request: Request) -> Proviso | Unwatchable | None:
    """A fan that is to start "if it is above 75" is not asked for its speed."""
    house = request.house.view.house
    device = house.devices[key]
    is_a_temperature = words[-1] in ("°", "degrees") or words[-1].lstrip("-").isdigit()
    if not is_a_temperature or device.kind.field(TEMPERATURE.name) or "in" in words:
        return None
    room = house.room_of(device)
    found = _resolver(request).resolve((*words, "in", *words_of(str(room)))) if room else None
    if isinstance(found, Proviso):
        return found
    why = say("Say where it is to be so warm or cold, as in “if it is above 75 outside”.")
    return Unwatchable(key, why, why)


def _resolver(request: Request, it: str | None = None) -> ProvisoResolver:
    house = request.house
    targets = Targets(house.names, SpeakerContext(request.context.room))
    conditions = ConditionResolver(house.view, targets, house.calendar.today, it)
    return ProvisoResolver(conditions, partial(request.frames, PartKind.CONDITION))


def _declined(why: Unwatchable) -> FixedReply:
    reason = parts_of(why.error)[0] if why.device else why.error  # Less its advice on watches.
    reply = sentences(say("I can't check that condition."), reason, say("I did nothing."))
    return FixedReply(reply, (why.device,) if why.device else ())
