"""What a sentence about reminders can mean."""

from dataclasses import dataclass
from enum import StrEnum
from uuid import UUID

from dobby.understanding.english.reminder_times import ReminderTime
from dobby.understanding.english.time_phrases import When
from dobby.wording import NOTHING, Message

SPEAKER = "(speaker)"  # In place of a person's id. No id can have brackets.
EVERYBODY = "(everybody)"
_NO_TIME = ReminderTime()


@dataclass(frozen=True)
class SetReminder:
    """Remind these people. What it leaves open is asked for."""

    text: str = ""  # As it was typed.
    people: tuple[str, ...] = (SPEAKER,)
    time: ReminderTime = _NO_TIME  # Its `crosser` is a person's id, or `SPEAKER`.
    follow_up: When | None = (
        None  # When to tell the speaker if it is not done. Empty for the usual.
    )
    unsure: bool = False  # It is put to the speaker in exact words first.
    remark: Message = NOTHING  # What was left out, to be said with any question.
    problem: Message = NOTHING  # Why it cannot be set. Saying so must be as private as setting it.


class ReminderAction(StrEnum):
    """What can be done about reminders that exist."""

    LIST = "list"
    DONE = "done"
    SNOOZE = "snooze"
    CANCEL = "cancel"
    MOVE = "move"
    REWORD = "reword"
    FOLLOW_UP = "follow up"


@dataclass(frozen=True)
class ManageReminders:
    """List, answer or change reminders. With none, the words fitted none."""

    action: ReminderAction
    reminders: tuple[UUID, ...] = ()
    every: bool = False  # Otherwise they are the ones that might be meant.
    time: ReminderTime = _NO_TIME
    shift: float = 0  # Seconds by which to move it, in place of a time.
    text: str = ""  # The new words.
    unsure: bool = False
    problem: Message = NOTHING
