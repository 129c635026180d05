"""A kitchen timer, or a change to one, as a form, the API or a tool gives it."""

from typing import Annotated

from pydantic import Field

from dobby.devices.declaration import Arguments
from dobby.house.model import House
from dobby.kitchen_timers.timer import TimerAction, TimerChange
from dobby.schedules.timing import Timing
from dobby.services.drafts.parts import Short, Unreadable, blaming, length_in, when_from
from dobby.understanding.resolve.periods import Calendar
from dobby.understanding.resolve.schedule_timing import Unclear, settled
from dobby.wording import say

Length = Annotated[Short, Field(description="A length of time, such as: 10 minutes")]
Time = Annotated[Short, Field(description="An alarm's time, such as: weekdays at 06:30")]


class TimerDraft(Arguments):
    """A countdown has a `length`, and an alarm a `when`. It rings aloud if it has a `room`."""

    length: Length = ""
    when: Time = ""
    name: Short = ""
    room: Short = ""


class TimerChangeDraft(Arguments):
    """What an action needs. To `add` a `length` with a minus sign is to take it off."""

    length: Length = ""
    when: Time = ""
    name: Short = ""


def length_or_time(draft: TimerDraft | TimerChangeDraft, calendar: Calendar) -> float | Timing:
    if bool(draft.length) == bool(draft.when):
        raise Unreadable("length", say("Give a length for a timer, or a time for an alarm."))
    if draft.length:
        return length_in(draft.length)
    if (when := when_from(draft.when, calendar)).lasts or when.until:
        raise Unreadable("when", say("An alarm has one time, and no end."))
    with blaming("when"):
        timing = settled(when, calendar)
    if isinstance(timing, Unclear):
        raise Unreadable("when", timing.question)
    return timing


def room_from(draft: TimerDraft, house: House) -> str | None:
    if (room := house.room_key(draft.room)) is None and draft.room:
        raise Unreadable("room", say("There is no room called “{room}”.", room=draft.room))
    return room


def change_from(action: TimerAction, draft: TimerChangeDraft, calendar: Calendar) -> TimerChange:
    match action:
        case TimerAction.ADD:
            if not draft.length:
                raise Unreadable("length", say("Say how much time to add, such as 2 minutes."))
            sign = -1 if draft.length.startswith("-") else 1
            return TimerChange(action, sign * length_in(draft.length.removeprefix("-")))
        case TimerAction.SNOOZE if draft.length:
            return TimerChange(action, length_in(draft.length))
        case TimerAction.MOVE:
            new = length_or_time(draft, calendar)
            if isinstance(new, Timing):
                return TimerChange(action, timing=new)
            return TimerChange(action, new)
        case TimerAction.SKIP if draft.when:
            if (day := when_from(draft.when, calendar).day) is None:
                raise Unreadable("when", say("Say which day to skip, such as “tomorrow”."))
            return TimerChange(action, day=day)
    return TimerChange(action, name=draft.name)
