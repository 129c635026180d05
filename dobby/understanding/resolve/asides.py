"""Setting aside what people say beside a request, and keeping what it pointed at."""

from collections.abc import Iterator
from dataclasses import replace

from dobby.devices.registry import TYPES
from dobby.understanding.english.words import Words
from dobby.understanding.frames import PartKind
from dobby.understanding.intents import AskState, FieldQuestion, SpeakerContext
from dobby.understanding.parsers.templates import Slots
from dobby.understanding.resolve.names import Closeness, Names
from dobby.understanding.resolve.request import Request
from dobby.understanding.resolve.targets import Reach, Targets, closest


def without_asides(request: Request) -> Iterator[Request]:
    """The request with one aside fewer each time, and with what those asides pointed at."""
    if tag := next(iter(request.frames(PartKind.QUESTION_TAG)), None):
        request = request.part(replace(request.sentence, words=tag.slots["rest"], doubtful=True))
        yield request
    earlier = request.context.recent
    while found := next(_shorter(request), None):
        rest, context = found
        if request.context.recent not in (earlier, None, context.recent):
            return  # A second thing is pointed at, and "them" would leave the first behind.
        request = request.part(request.sentence.with_words(rest).plain(), context)
        if request.sentence.words:
            yield request


def _shorter(request: Request) -> Iterator[tuple[Words, SpeakerContext]]:
    names = request.house.names
    for slots in (frame.slots for frame in request.frames(PartKind.ASIDE)):
        rest = slots["rest"]
        if "reply" in slots:
            yield rest, replace(request.context, asked=None)
        elif "leaver" in slots and not is_somebody(slots["leaver"].words, names):
            continue
        elif "person" in slots:
            if owned := _with_their_name(slots["person"].words, rest, request):
                yield owned, request.context
        elif context := _pointed(slots, request.context, names):
            is_named = "thing" in slots and not names.place(slots["thing"], context.room)
            yield (
                rest,
                context if is_named else after_complaint(slots["aside"], rest, context, names),
            )


def _with_their_name(person: Words, rest: Words, request: Request) -> Words | None:
    """After "Emma's asleep", "her light" is Emma's. None unless that is somebody in this house."""
    if not is_somebody(person, request.house.names) or not {"it", "them"}.isdisjoint(rest):
        return None
    return tuple(person[0] if word in ("her", "his") else word for word in rest)


def is_somebody(words: Words, names: Names) -> bool:
    """Whether it is the name of somebody whom the house tracks, or who has a room."""
    return len(words) == 1 and (
        any(it.device.kind.is_somebody for it in names.fits(words, None))
        or bool(names.place((*words, "bedroom"), None))
    )


def after_complaint(
    aside: Words, rest: Words, context: SpeakerContext, names: Names
) -> SpeakerContext:
    """After "it's cold", "it" is something that warms, and not whatever was last spoken of.

    In a house with no such thing, "it" is nothing at all.
    """
    kinds = {name for name, kind in TYPES.items() if not set(kind.relieves).isdisjoint(aside)}
    if not kinds or "it" not in rest:
        return context
    recent = names.these(context.recent.devices if context.recent else (), Closeness.EXACT, None)
    # A plug may feed anything, and a fan may be too cold or too loud.
    if recent and all(it.device.type in (*kinds, "switch", "fan") for it in recent):
        return context
    able = [it for it in names.these(None, Closeness.PART, None) if it.device.type in kinds]
    return replace(context, recent=AskState(tuple(FieldQuestion(it.key) for it in able)))


def _pointed(slots: Slots, context: SpeakerContext, names: Names) -> SpeakerContext | None:
    """The context, with the room or the device that an aside names. None if it is not here."""
    if "room" not in slots and "thing" not in slots:
        return context
    words = slots["room"].words if "room" in slots else slots["thing"]
    if where := names.place(words, context.room):
        return SpeakerContext(min(where.rooms)) if len(where.rooms) == 1 else None
    parts = Targets(names, context).named(words, None) if "thing" in slots else []
    if len(parts) != 1 or not (parts[0].reach is Reach.ONE or parts[0].settled):
        return None
    fits = closest(parts[0].fits)
    # A door's contact may have the door's very name, and its lock only part of it.
    doors = {it.room for it in fits if it.device.type == "contact"}
    locks = (it for it in parts[0].fits if it.device.type == "lock" and it.room in doors)
    fits = fits + [it for it in locks if it not in fits]
    return SpeakerContext(
        context.room, recent=AskState(tuple(FieldQuestion(it.key) for it in fits))
    )
