"""A plain question that no device can answer: saying so, where another reading would mislead."""

from dobby.devices.appliances import REMAINING
from dobby.devices.sensors import BATTERY, GAUGES, PRESSURE, TEMPERATURE
from dobby.understanding.english.question_words import QUESTION_WORDS, is_a_state_question
from dobby.understanding.english.words import Words, bare
from dobby.understanding.frames import AREA, Frame, FrameKind
from dobby.understanding.parsers.grammar.question_phrases import OF_A_CHARGER, is_of_arming
from dobby.understanding.parsers.templates import target_in
from dobby.understanding.resolve.request import Request
from dobby.wording import Message, say, the

_GAUGES = {
    field.name: field
    for field in (TEMPERATURE, BATTERY, PRESSURE, *(field for field, _ in GAUGES.values()))
}
_LONGEST_NAME = 3


def missing_reading(request: Request) -> Message | None:
    """What Dobby cannot read, for a sentence whose frames as a question were all left unbound."""
    if not is_a_state_question(request.sentence):
        return None
    found = (missing_for(frame, request) for frame in request.frames(FrameKind.QUESTION))
    return next(filter(None, found), None)


def missing_for(frame: Frame, request: Request) -> Message | None:
    words, claim = target_in(frame.slots)[1], frame.slots.get("claim")
    field = next((_GAUGES[it] for it in frame.means if it in _GAUGES), None)
    place = words or frame.slots.get(AREA, ())
    where = request.house.names.place(place, request.context.room) if place else None
    if field and where and len(where.rooms) == 1:
        room = the(request.house.view.house.all_rooms[min(where.rooms)].name)
        if field is TEMPERATURE:
            return say("I know of no thermometer in {room}.", room=room)
        return say("I have no {field} reading for {room}.", field=field.label, room=room)
    if is_of_arming(frame.slots):
        return say("I know of no alarm that can be armed.")
    if not _could_be_a_name(words):
        return None
    name = request.sentence.quote(words)
    if claim in OF_A_CHARGER:
        return say("I have no reading of whether “{name}” is plugged in or charging.", name=name)
    if REMAINING.name in frame.means:
        return say("I have no reading of how long is left on “{name}”.", name=name)
    if field and not _is_named_for_it(request):
        return say("I have no {field} reading for “{name}”.", field=field.label, name=name)
    return None


def _could_be_a_name(words: Words) -> bool:
    said = bare(words)
    return 0 < len(said) <= _LONGEST_NAME and not any(word in QUESTION_WORDS for word in said)


def _is_named_for_it(request: Request) -> bool:
    """Whether a device has all the words in its name, as a plain sensor "pool temperature" does."""
    said = tuple(word for word in request.sentence.words if word not in QUESTION_WORDS)
    return any(fit.device.type == "sensor" for fit in request.house.names.fits(said, None))
