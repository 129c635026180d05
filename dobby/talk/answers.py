"""Replies that change nothing, written by code from the readings."""

from dobby.readings.latest import Readings
from dobby.talk.phrases.interpreter import LONGEST
from dobby.talk.phrases.meanings import Declined, Help, Look, NotUnderstood, Question, Which
from dobby.talk.tools.help import suggest
from dobby.thread.wording import reads
from dobby.values.text import listing

_MOST_NAMED = 8


def answer(meaning: Question | Which | Declined | Help | NotUnderstood, readings: Readings) -> str:
    match meaning:
        case Question(looks):
            return " ".join(_look(look, readings, alone=len(looks) == 1) for look in looks)
        case Which():
            return _which(meaning, readings)
        case Declined(text):
            return text
        case Help():
            return suggest(readings)
        case NotUnderstood(too_long=True):
            return f"That is more than I can follow ({LONGEST} characters), so I did nothing."
        case NotUnderstood(strange):
            what = listing((f"“{word[:30]}”" for word in strange[:4]), "or") or "all of that"
            return f"I didn't understand {what}, so I did nothing. {suggest(readings, 3)}"


def _look(look: Look, readings: Readings, *, alone: bool) -> str:
    device, reading = readings.house.devices[look.device], readings[look.device]
    sentence = reads(device, reading, look.field)
    if not (alone and look.claim and look.field in reading.state) or reading.assumed:
        return sentence
    field = next(field for field in device.kind.fields if field.name == look.field)
    return f"{'Yes' if reading.state[field.name] in field.claims[look.claim] else 'No'}. {sentence}"


def _which(which: Which, readings: Readings) -> str:
    devices = [readings.house.devices[option.device] for option in which.options]
    if len(devices) == 1:
        return f"Do you mean {devices[0].called}?"
    if len(devices) > _MOST_NAMED:
        return f"That could be any of {len(devices)} devices. Which one do you mean?"
    names = [device.name.casefold() for device in devices]
    told_apart = (
        f"{device.called} in the {device.room}"
        if device.room and names.count(device.name.casefold()) > 1
        else device.called
        for device in devices
    )
    return f"Which one: {listing(told_apart, 'or')}?"
