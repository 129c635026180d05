"""Answers to questions about how things stand, written by code from the readings."""

from dataclasses import replace

from dobby.readings.latest import View
from dobby.thread.batch_wording import some
from dobby.thread.wording import reads
from dobby.understanding.intents import (
    AskState,
    FieldQuestion,
    QuestionForm,
)
from dobby.values.text import capital, counted, listing

_MOST_NAMED, _MOST_READ_OUT = 8, 12


def answer(question: AskState, view: View) -> str:
    looks = question.looks
    if looks[0].claim and (question.form is not QuestionForm.EACH or len(looks) > _MOST_READ_OUT):
        return _tally(question, view)
    if question.form is not QuestionForm.EACH:
        names = some(view.house, question.devices, _MOST_READ_OUT * 3)
        return f"There {'is' if len(looks) == 1 else 'are'} {len(looks)}: {names}."
    said = [_look(look, view, alone=len(looks) == 1) for look in looks[:_MOST_READ_OUT]]
    if len(looks) > _MOST_READ_OUT:
        said.append(f"There are {len(looks) - _MOST_READ_OUT} more: name a room or a device.")
    return " ".join(said)


def answered(question: AskState, view: View) -> AskState:
    """After "which lights are on?", "them" is those that are."""
    if not question.looks[0].claim or question.form in (QuestionForm.EACH, QuestionForm.ALL):
        return question
    return replace(question, found=tuple(it.device for it in question.looks if _holds(it, view)))


def _holds(look: FieldQuestion, view: View) -> bool | None:
    reading, field = view[look.device], view.house.devices[look.device].kind.field(look.field or "")
    if not (field and look.claim and field.name in reading.state):
        return None
    if reading.assumed or field.name in reading.doubted or _is_left_open(look, view):
        return None
    if look.function and not look.function.is_on(reading.state):
        return look.claim in ("off", "idle")
    return reading.state[field.name] in field.meaning(reading.report).claims.get(look.claim, ())


def _is_left_open(look: FieldQuestion, view: View) -> bool:
    """Whether the device has a reading, and that settles the claim neither way."""
    reading, field = view[look.device], view.house.devices[look.device].kind.field(look.field or "")
    if not (field and look.claim and field.name in reading.state):
        return False
    return field.meaning(reading.report).is_silent_on(look.claim, reading.state[field.name])


def _whether_it_is_there(look: FieldQuestion, view: View) -> str | None:
    device, reading = view.house.devices[look.device], view[look.device]
    field = device.kind.field(look.field or "")
    has_its_values = 0 in reading.state.values() or any(":" in it for it in reading.state)
    if not (look.sought and field and field.finds and has_its_values):
        return None
    name = capital(device.called)
    if found := field.finds(reading.state, look.sought):
        return f"Yes. {name} {device.verb} {listing(f'“{it}”' for it in found[:_MOST_NAMED])}."
    if any(":" in it for it in reading.doubted):
        return f"{name} last reported no “{look.sought}”, but has not answered a request since."
    return f"No. {name} {device.verb} no “{look.sought}”."


def _look(look: FieldQuestion, view: View, *, alone: bool) -> str:
    reading, function = view[look.device], look.function
    if whether := _whether_it_is_there(look, view):
        return whether
    fields = function.fields if function else (look.field,)
    sentence = reads(view.house.devices[look.device], reading, view.locale, *fields)
    if not (alone and look.claim and look.field) or (holds := _holds(look, view)) is None:
        return sentence
    # A door that is closing counts as open, and yet "Yes. It is closing." would read oddly.
    is_moving = str(reading.state[look.field]) in ("closing", "opening", "locking")
    # Heating that is switched on and idle is on in one sense, and off in another.
    is_waiting = function and function.is_on(reading.state) and function.is_waiting(reading.state)
    if is_moving or (is_waiting and look.claim in ("on", "off")):
        return sentence
    return f"{'Yes' if holds else 'No'}. {sentence}"


def _tally(question: AskState, view: View) -> str:
    """Yes or no is said only when no device that is not known could change it."""
    claim, total = question.looks[0].claim, len(question.looks)
    yes, no, unknown = (
        [look.device for look in question.looks if _holds(look, view) is it]
        for it in (True, False, None)
    )

    def are(keys: list[str]) -> str:
        names = capital(some(view.house, keys, _MOST_READ_OUT * 2))
        return f"{names} {'is' if len(keys) == 1 else 'are'}"

    these = (
        f"{are(yes)} {claim}." if yes else f"None {'that I can see ' * bool(unknown)}is {claim}."
    )
    match question.form:
        case QuestionForm.ALL if no and yes:
            said = f"No. {are(no)} not {claim}. {these}"
        case QuestionForm.ALL | QuestionForm.ANY if not yes and not unknown:
            said = f"No. {these}"
        case QuestionForm.ALL if no:
            said = f"No. {these}"
        case QuestionForm.ALL if not unknown:
            said = f"Yes. {these}"
        case QuestionForm.ANY if yes:
            said = f"Yes. {these}"
        case QuestionForm.COUNT:
            said = f"{len(yes)} of {counted(total, 'device') if unknown else total}. {these}"
        case _:
            said = these
    read_out = [look for look in question.looks if _is_left_open(look, view)][:_MOST_READ_OUT]
    sentences = [said, *(_look(look, view, alone=False) for look in read_out)]
    if unread := [key for key in unknown if all(look.device != key for look in read_out)]:
        sentences.append(f"{are(unread)} NOT KNOWN.")
    return " ".join(sentences)
