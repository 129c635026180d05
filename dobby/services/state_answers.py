"""Answers to questions about how things stand, written by code from the readings."""

from dataclasses import replace

from dobby.devices.surroundings import PLACE
from dobby.devices.travel import POSITION
from dobby.house.device import Device
from dobby.readings.latest import View
from dobby.thread.batch_wording import some
from dobby.thread.wording import reads
from dobby.understanding.intents import AskState, FieldQuestion, QuestionForm
from dobby.values.reports import as_number
from dobby.wording import Message, all_of, say, say_plural, sentences, verbatim

_MOST_NAMED, _MOST_READ_OUT = 8, 12
_FULLY_OPEN = 95  # Percent. An end stop is seldom set exactly.
_YES, _NO = say("Yes."), say("No.")


def answer(question: AskState, view: View) -> Message:
    no_lock = passed_by = None
    if question.lacks_a_lock:
        no_lock = say("I can see no lock there.")
    if question.passed_by:
        passed_by = say("That leaves out {devices}.", devices=some(view.house, question.passed_by))
    return sentences(no_lock, _of_the_devices(question, view), passed_by)


def _of_the_devices(question: AskState, view: View) -> Message:
    parts, is_of_each = question.looks, question.form is QuestionForm.EACH
    if parts[0].claim and (not is_of_each or len(parts) > _MOST_READ_OUT):
        return _tally(question, view)
    if not is_of_each:
        names = some(view.house, question.devices, _MOST_READ_OUT * 3)
        return say_plural(
            "There is {count}: {devices}.",
            "There are {count}: {devices}.",
            len(parts),
            devices=names,
        )
    said = [_read_out(part, view, alone=len(parts) == 1) for part in parts[:_MOST_READ_OUT]]
    if more := len(parts) - len(said):
        said.append(
            say_plural(
                "There is {count} more: name a room or a device.",
                "There are {count} more: name a room or a device.",
                more,
            )
        )
    return sentences(_opening_for_each(question, view), *said)


def _opening_for_each(question: AskState, view: View) -> Message | None:
    """Yes or no, before several devices are read out one by one."""
    if not question.yes_if or len(question.looks) == 1:
        return None
    verdicts = [_holds(part, view) for part in question.looks]
    return _opening(question.yes_if, *map(verdicts.count, (True, False, None)))


def answered(question: AskState, view: View) -> AskState:
    """After "which lights are on?", "them" is those that are."""
    if not question.looks[0].claim or question.form in (QuestionForm.EACH, QuestionForm.ALL):
        return question
    return replace(question, found=tuple(it.device for it in question.looks if _holds(it, view)))


def _holds(part: FieldQuestion, view: View) -> bool | None:
    reading, field = view[part.device], view.house.devices[part.device].kind.field(part.field or "")
    if not (field and part.claim and field.name in reading.state):
        return None
    if reading.is_guessed(field.name) or field.name in reading.doubted or _is_left_open(part, view):
        return None
    if verdict := field.verdicts.get(part.claim):
        return verdict.holds(reading.state[field.name], reading.units.get(field.name, ""))
    if part.fully:
        return (as_number(reading.state.get(POSITION.name)) or 0) >= _FULLY_OPEN
    if field is PLACE and part.claim not in field.claims:
        return _is_at(part.claim, str(reading.state[field.name]))
    if part.function and not part.function.is_on(reading.state):
        return part.claim in ("off", "idle")
    return reading.state[field.name] in field.meaning(reading.report).claims.get(part.claim, ())


def _is_at(zone: str, place: str) -> bool | None:
    """Somebody who is out may be there, though Home Assistant has another name for it or none."""
    return True if place.casefold() == zone else False if place == "home" else None


def _is_left_open(part: FieldQuestion, view: View) -> bool:
    """Whether the device has a reading, and that settles the claim neither way."""
    reading, field = view[part.device], view.house.devices[part.device].kind.field(part.field or "")
    if reading.state and part.field in reading.secondary and part.field not in reading.state:
        return True  # The device is known, and only its part is not.
    if not (field and part.claim and field.name in reading.state):
        return False
    if verdict := field.verdicts.get(part.claim):
        return verdict.holds(reading.state[field.name], reading.units.get(field.name, "")) is None
    return field.meaning(reading.report).is_silent_on(part.claim, reading.state[field.name])


def _whether_it_is_there(part: FieldQuestion, view: View) -> Message | None:
    device, reading = view.house.devices[part.device], view[part.device]
    field = device.kind.field(part.field or "")
    has_its_values = 0 in reading.state.values() or any(":" in it for it in reading.state)
    if not (part.sought and field and field.finds and has_its_values):
        return None
    if found := field.finds(reading.state, part.sought):
        return sentences(_YES, _has(device, found[:_MOST_NAMED]))
    if any(":" in key for key in reading.doubted):
        return say(
            "{device} last reported no “{item}”, but has not answered a request since.",
            device=device.called,
            item=part.sought,
        )
    return sentences(_NO, _lacks(device, part.sought))


def _has(device: Device, found: list[str]) -> Message:
    items = all_of(say("“{name}”", name=item) for item in found)
    if device.is_plural:
        return say("{device} have {items}.", device=device.called, items=items)
    return say("{device} has {items}.", device=device.called, items=items)


def _lacks(device: Device, item: str) -> Message:
    if device.is_plural:
        return say("{device} have no “{item}”.", device=device.called, item=item)
    return say("{device} has no “{item}”.", device=device.called, item=item)


def _read_out(part: FieldQuestion, view: View, *, alone: bool) -> Message:
    reading, function = view[part.device], part.function
    if whether := _whether_it_is_there(part, view):
        return whether
    device = view.house.devices[part.device]
    field = device.kind.field(part.field or "")
    if field and field.is_a_wait and reading.state and field.name not in reading.state:
        untold = say("I have no reading of how long is left.")
        return sentences(untold, reads(device, reading, view.locale))
    fields: tuple[str | None, ...] = function.fields if function else (part.field,)
    fields += (POSITION.name,) if part.fully else ()
    sentence = reads(device, reading, view.locale, *fields)
    if not (alone and part.claim and part.field) or (holds := _holds(part, view)) is None:
        return sentence
    # A door that is closing counts as open, and yet "Yes. It is closing." would read oddly.
    is_moving = str(reading.state[part.field]) in ("closing", "opening", "locking")
    # Heating that is switched on and idle is on in one sense, and off in another.
    is_waiting = function and function.is_on(reading.state) and function.is_waiting(reading.state)
    if is_moving or (is_waiting and part.claim in ("on", "off")):
        return sentence
    return sentences(_YES if holds else _NO, sentence)


def _tally(question: AskState, view: View) -> Message:
    """The answer for many devices. It is yes or no only if no unknown one could change that."""
    parts = question.looks
    yes, no, unknown = (
        [part.device for part in parts if _holds(part, view) is verdict]
        for verdict in (True, False, None)
    )
    state = _claimed(parts[0], view)

    def names(keys: list[str]) -> Message:
        return some(view.house, keys, _MOST_READ_OUT * 2)

    def count(keys: list[str]) -> int:
        """For the verb: "the blinds" are one device."""
        return len(keys) + (len(keys) == 1 and view.house.devices[keys[0]].is_plural)

    if yes:
        these = say_plural(
            "{devices} is {state}.",
            "{devices} are {state}.",
            count(yes),
            devices=names(yes),
            state=state,
        )
    elif unknown:
        these = say("None that I can see is {state}.", state=state)
    else:
        these = say("None is {state}.", state=state)
    others = None
    if question.form is QuestionForm.ALL and yes and no:
        others = say_plural(
            "{devices} is not {state}.",
            "{devices} are not {state}.",
            count(no),
            devices=names(no),
            state=state,
        )
    left_open = [part for part in parts if _is_left_open(part, view)][:_MOST_READ_OUT]
    not_known = None
    if unread := [key for key in unknown if all(part.device != key for part in left_open)]:
        not_known = say_plural(
            "{devices} is NOT KNOWN.",
            "{devices} are NOT KNOWN.",
            count(unread),
            devices=names(unread),
        )
    return sentences(
        _opening(question.yes_if or question.form, len(yes), len(no), len(unknown)),
        *((these, others) if question.yes_if is QuestionForm.ANY else (others, these)),
        *(_read_out(part, view, alone=False) for part in left_open),
        not_known,
    )


def _opening(form: QuestionForm, yes: int, no: int, unknown: int) -> Message | None:
    """Yes, no or the count, from how many devices gave each answer."""
    total = yes + no + unknown
    match form:
        case QuestionForm.ALL if no:
            return _NO
        case QuestionForm.ALL if not unknown:
            return _YES
        case QuestionForm.ANY if yes:
            return _YES
        case QuestionForm.ANY if not unknown:
            return _NO
        case QuestionForm.COUNT if unknown:
            return say_plural(
                "{some} of {count} device.", "{some} of {count} devices.", total, some=yes
            )
        case QuestionForm.COUNT:
            return say("{some} of {total}.", some=yes, total=total)
    return None


def _claimed(part: FieldQuestion, view: View) -> Message:
    """The state that was asked about. With no such field, it is the asker's own word."""
    field, claim = view.house.devices[part.device].kind.field(part.field or ""), part.claim or ""
    if part.fully:
        return say("fully open")
    if field and field.secondary and claim in field.verdicts:
        return field.verdicts[claim].clause
    return field.word(claim) if field else verbatim(claim)
