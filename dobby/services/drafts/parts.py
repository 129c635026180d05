"""The parts that are times or lengths, and how to say which part is wrong."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import date, datetime, timedelta
from typing import Annotated

from pydantic import StringConstraints

from dobby.understanding.english import date_phrases, time_words
from dobby.understanding.english.time_phrases import When, when_in
from dobby.understanding.english.words import words_of
from dobby.understanding.resolve import schedule_timing
from dobby.understanding.resolve.periods import Calendar
from dobby.values.failures import BadInput
from dobby.values.text import Text
from dobby.wording import Message, say

Short = Annotated[Text, StringConstraints(strip_whitespace=True, max_length=200)]


class Unreadable(BadInput):
    """One part of a draft cannot be read. `part` is its name."""

    def __init__(self, part: str, why: Message) -> None:
        super().__init__(why)
        self.part = part


@contextmanager
def blaming(part: str) -> Iterator[None]:
    try:
        yield
    except time_words.NoSuchDate as impossible:
        raise Unreadable(part, impossible.message) from None


def length_in(text: str) -> float:
    said = time_words.in_digits(words_of(text)).removeprefix("for ")
    if (seconds := time_words.length(said)) is None:
        raise Unreadable(
            "for",
            say("“{text}” is not a length of time. Write it like 20 minutes, or 2h.", text=text),
        )
    return seconds


def when_from(text: str, calendar: Calendar, part: str = "when") -> When:
    """The time in this text. 10:30 is on the 24-hour clock, since nobody is there to be asked."""
    with suppress(ValueError, OverflowError):
        if (instant := datetime.fromisoformat(text)).tzinfo:
            text = f"{instant.astimezone(calendar.locale.zone):%Y-%m-%d at %H:%M:%S}"
    exact = re.sub(
        r"(?i)(?<![\d:])(\d\d:\d\d)(?! ?[ap]\.?m|:| (in the|at night))",
        r"\1:00",
        re.sub(r"(?<=\d)T(?=\d)", " at ", text),
    )
    with blaming(part):
        when = when_in(exact, calendar.today) or when_in(f"at {exact}", calendar.today)
    if when is None:
        raise Unreadable(
            part,
            say(
                "I can't read “{text}” as a time. Write it like “weekdays at 06:30”,"
                " “tomorrow at 7 pm”, “in 10 minutes” or “every day 30 minutes before sunset”.",
                text=text,
            ),
        )
    return when


def end_from(text: str, calendar: Calendar) -> When:
    """The time of a schedule's end, with or without the word "until"."""
    when = when_from(text, calendar, "until")
    end = when.until or when
    if end.days or end.lasts or not (end.has_a_time or end.day or end.part):
        raise Unreadable("until", say("Say when it ends, such as “23:00” or “sunrise”."))
    return end


def day_from(text: str, calendar: Calendar, part: str) -> date:
    with blaming(part):
        day = date_phrases.day_in(time_words.in_digits(words_of(text)), calendar.today)
    if day is None:
        raise Unreadable(part, say("Write the day like “tomorrow” or “2027-01-31”."))
    return day


def moment_from(text: str, calendar: Calendar) -> datetime:
    """Return the moment that a pause or a snooze ends. A length, as "2 weeks", is from now."""
    with suppress(Unreadable):
        return calendar.now + timedelta(seconds=length_in(text))
    when = when_from(text, calendar, "until")
    with blaming("until"):
        return schedule_timing.following(when.until or when, calendar)
