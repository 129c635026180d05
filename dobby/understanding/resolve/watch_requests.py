"""From the frames that ask for a watch, or for an automation, which Dobby does not make."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial

from dobby.readings.latest import View
from dobby.understanding.english.caveats import VERBS
from dobby.understanding.english.words import Words, words_of
from dobby.understanding.frames import Frame, Interpretation, PartKind
from dobby.understanding.intents import (
    Confirm,
    FixedReply,
    RunCommands,
    RunLater,
    RunScene,
    StartWatch,
    WhichDevice,
)
from dobby.understanding.parsers.templates import Template
from dobby.understanding.resolve.conditions import ConditionResolver
from dobby.understanding.resolve.request import Group, Request
from dobby.understanding.resolve.targets import Targets, closest
from dobby.understanding.resolve.unwatchable import Unwatchable
from dobby.understanding.resolve.watch_conditions import WatchConditionResolver
from dobby.wording import say, sentences

NO_AUTOMATIONS = say(
    "I don't act on what a device does: that is a job for an automation in Home Assistant"
    " (Settings, then Automations & scenes)."
)
_EVERYONE = (
    ("us",),
    ("everyone",),
    ("everybody",),
    ("us", "all"),
    ("the", "family"),
    ("the", "adults"),
)
_MOST_DEVICES = 3  # Of those that "watch the door" could mean.
# "Stop telling me when it opens" is about a watch, and is no command to run when it does.
_STOP_TELLING = Template(
    "(stop|quit) (telling|alerting|warning|notifying|texting|messaging|pinging|letting)"
    " (me|us) [know]"
)


def watch(frames: Iterable[Frame], request: Request) -> Interpretation | None:
    conditions, declined = _conditions(request), None
    for frame in frames:
        slots = frame.slots
        if (tell := people_in(slots.get("who", ("me",)), request.house.view)) is None:
            continue
        for resolver in _about(slots.get("device"), conditions):
            match whole_conditions(request, resolver).resolve(slots["condition"]):
                case (tuple() as found, part):
                    found = tuple(replace(it, once="once" in slots) for it in found)
                    news = True if "news" in slots else None
                    started = StartWatch(found, tell, urgent="urgent" in slots, news=news)
                    return Interpretation(started, frame, (part,))
                case (Unwatchable() as why, part) if not declined:
                    reply = FixedReply(why.reply, (why.device,) if why.device else ())
                    declined = Interpretation(reply, frame, (part,))
    return declined


def automation(frames: Iterable[Frame], request: Request) -> Interpretation | None:
    """A watch on the condition instead, if that can be read."""
    conditions = _conditions(request)
    splits = [it for it in frames if not _STOP_TELLING.fits(it.slots["command"])]
    for frame in splits:
        command = request.part(request.sentence.with_words(frame.slots["command"]).plain())
        found = command.read(Group.NOW_OR_LATER) if command.sentence.words else None
        if found and isinstance(
            found.intent, RunCommands | RunScene | WhichDevice | Confirm | RunLater
        ):
            if instead := _watch_instead(frame, conditions, request):
                return instead
            if "if" not in request.sentence.words:
                offer = say("I can watch a device and tell you instead: say “tell me when …”.")
                reply = sentences(NO_AUTOMATIONS, offer, say("I did nothing."))
                return Interpretation(FixedReply(reply), frame)
    # In "when the garage is open, close it", the command cannot be read without the condition.
    leaning = (frame for frame in splits if frame.slots["command"][0] in VERBS)
    return next(filter(None, (_watch_instead(it, conditions, request) for it in leaning)), None)


def _watch_instead(
    frame: Frame, conditions: ConditionResolver, request: Request
) -> Interpretation | None:
    match whole_conditions(request, conditions).resolve(frame.slots["condition"]):
        case (tuple() as found, part):
            return Interpretation(StartWatch(found, instead=True), frame, (part,))
    return None


def whole_conditions(request: Request, conditions: ConditionResolver) -> WatchConditionResolver:
    frames = partial(request.frames, PartKind.CONDITION)
    return WatchConditionResolver(conditions, frames, request.house.calendar)


def _conditions(request: Request) -> ConditionResolver:
    house = request.house
    targets = Targets(house.names, request.context)
    return ConditionResolver(house.view, targets, house.calendar.today)


def _about(named: Words | None, conditions: ConditionResolver) -> list[ConditionResolver]:
    """A resolver for each device that "watch the door and tell me if it opens" could be about."""
    if named is None:
        return [conditions]
    parts = conditions.targets.named(named, None)
    fits = closest(parts[0].fits)[:_MOST_DEVICES] if len(parts) == 1 else []
    return [replace(conditions, device=fit.key) for fit in fits]


def people_in(words: Words, view: View) -> tuple[str, ...] | None:
    if words in _EVERYONE:
        return ("everyone",)
    known = {
        " ".join(words_of(it)): key
        for key, person in view.house.people.items()
        for it in (key, person.name)
    }
    said = " ".join(words).split(" and ")
    said = said if all(it in known for it in said) else [it for it in words if it != "and"]
    found = [known.get(it) or ("me" if it in ("me", "i") else "") for it in said]
    return tuple(found) if found and all(found) else None
