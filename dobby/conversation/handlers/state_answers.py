"""Replies that change nothing, written by code from the readings."""

from dataclasses import replace

from dobby.devices.lock import BOLT
from dobby.readings.latest import View
from dobby.services.help import suggest
from dobby.thread.batch_wording import some
from dobby.thread.wording import reads, told_apart
from dobby.understanding.english.words import Words
from dobby.understanding.intents import (
    AskState,
    Confirm,
    FieldQuestion,
    NotUnderstood,
    QuestionForm,
    RunCommands,
    WhichDevice,
)
from dobby.understanding.interpreter import LONGEST
from dobby.values.text import capital, counted, listing, the

_MOST_NAMED, _MOST_READ_OUT = 8, 12
_THE_WHOLE_HOUSE = frozenset({"up", "all", "every", "everything", "house", "doors", "locks"})


def puzzled(intent: NotUnderstood, view: View) -> str:
    if intent.too_long:
        return f"That is more than I can follow ({LONGEST} characters), so I did nothing."
    if intent.instead:
        return intent.instead
    what = listing((f"“{words[:80]}”" for words in intent.strange[:4]), "or") or "all of that"
    return f"I didn't understand {what}, so I did nothing. {intent.hint or suggest(view, 3)}"


def remarks_on(order: RunCommands, view: View) -> list[str]:
    remarks = []
    if order.unmarked:
        remarks.append(
            f"I left {some(view.house, order.unmarked)} alone:"
            " “all” reaches only what an owner has marked for it."
        )
    if order.unable:
        remarks.append(f"{capital(some(view.house, order.unable))} can't do that.")
    return remarks or ([] if order.commands else ["That leaves nothing to change."])


def left_unlocked(order: RunCommands, words: Words, view: View) -> dict[str, str]:
    """After "lock up", a remark for each lock sensor that does not read locked, by its id."""
    locks = any(BOLT in command.tool.kind.fields for command in order.commands)
    if not locks or _THE_WHOLE_HOUSE.isdisjoint(words):
        return {}
    remarks = {}
    for key, device in view.house.devices.items():
        reading, field = view[key], device.kind.fields[0]
        is_a_lock_sensor = field.meaning(reading.report).answers_for == BOLT.name
        if is_a_lock_sensor and reading.state.get(field.name) != "locked":
            remarks[key] = f"{reads(device, reading, view.locale)} I can only read its lock."
    return remarks


def which(asked: WhichDevice, view: View) -> str:
    house, keys = view.house, asked.devices
    if len(keys) == 1:
        question = f"Do you mean {told_apart(house, keys)[0]}?"
    elif named := _rooms_to_choose(asked, view):
        question = f"Which room: {listing([*named, f'all {len(keys)} of them'], 'or')}?"
    elif len(keys) > _MOST_NAMED:
        question = (
            f"That could be any of {some(house, keys)}."
            " Which do you mean? Name one, a room, or “all”."
        )
    else:
        options = [*told_apart(house, keys), *(["all of them"] if asked.many else [])]
        question = f"Which one: {listing(options, 'or')}?"
    return f"{asked.preface} {question}".strip()


def _rooms_to_choose(asked: WhichDevice, view: View) -> list[str]:
    house = view.house
    rooms = dict.fromkeys(house.room_key(house.devices[key].room) for key in asked.devices)
    named = [the(house.all_rooms[room].name) for room in rooms if room]
    return named if asked.many and 1 < len(named) <= _MOST_NAMED else []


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


def options(asked: WhichDevice | Confirm, view: View) -> list[str]:
    """Answers that would be understood, for buttons."""
    if isinstance(asked, Confirm) or len(asked.options) == 1:
        return ["Yes", "No"]
    named = _rooms_to_choose(asked, view)
    if not named and len(asked.options) <= _MOST_NAMED:
        named = told_apart(view.house, asked.devices)
    return [*map(capital, named), *["All of them"] * asked.many, "Never mind"]
