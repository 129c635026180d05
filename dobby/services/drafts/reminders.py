"""A reminder as the API, a model or an agent gives it."""

import re
from contextlib import suppress
from datetime import timedelta
from typing import Annotated

from pydantic import BaseModel, Field, StringConstraints

from dobby.readings.latest import View
from dobby.reminders.reminder import LONGEST_TEXT
from dobby.reminders.validation import unknown_person
from dobby.services.drafts.parts import Short, Unreadable, blaming, length_in, when_from
from dobby.understanding.english.reminder_times import ReminderTime, reminder_time_of
from dobby.understanding.english.time_phrases import When
from dobby.understanding.english.words import words_of
from dobby.understanding.reminder_intents import EVERYBODY, SPEAKER, SetReminder
from dobby.understanding.resolve.periods import Calendar
from dobby.understanding.resolve.reminder_requests import person_called, with_a_known_crosser
from dobby.values.text import Text
from dobby.wording import say

_WORDS_FOR_PEOPLE = {"me": SPEAKER, "everyone": EVERYBODY}
_MOST_PEOPLE = 50


class ReminderDraft(BaseModel, extra="forbid"):
    """A reminder. Its times are in words, and in an edit, what is left out stays as it is."""

    text: Annotated[Text, StringConstraints(strip_whitespace=True, max_length=LONGEST_TEXT)] = ""
    when: Short = ""
    people: Annotated[list[Short], Field(max_length=_MOST_PEOPLE)] = []
    tell_me_after: Short | None = None


def request_from(draft: ReminderDraft, view: View, calendar: Calendar) -> SetReminder:
    people = tuple(_person(it, view) for it in draft.people) or (SPEAKER,)
    wait = wait_from(draft)
    with blaming("when"):
        time = with_a_known_crosser(_time_from(draft.when, calendar), people, view.house)
    return SetReminder(
        " ".join(draft.text.split()),
        people,
        time,
        None if wait is None else When(delay=wait.total_seconds()),
    )


def wait_from(draft: ReminderDraft) -> timedelta | None:
    return timedelta(seconds=length_in(draft.tell_me_after)) if draft.tell_me_after else None


def _person(name: str, view: View) -> str:
    if person := _WORDS_FOR_PEOPLE.get(name) or person_called(name, view.house):
        return person
    raise Unreadable("people", unknown_person(name))


def _time_from(text: str, calendar: Calendar) -> ReminderTime:
    """As for a schedule, 10:30 is on the 24-hour clock."""
    if not text:
        return ReminderTime()
    with suppress(Unreadable):
        when = when_from(text, calendar)
        if not (when.lasts or when.until or when.irregular):
            return ReminderTime(when)
    exact = re.sub(r"(?i)(?<![\d:])(\d\d:\d\d)(?! ?[ap]\.?m|:)", r"\1:00", text)
    if said := reminder_time_of(words_of(exact), calendar.today):
        return said
    when_from(text, calendar)  # If it is an impossible date, that is the better reason.
    raise Unreadable("when", say("A reminder comes at one moment, and has no length."))
