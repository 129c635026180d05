"""A reminder in words. A sent reminder is never said to have been seen."""

from collections.abc import Iterable
from datetime import datetime

from dobby.house.model import House
from dobby.reminders.reminder import Reminder, Result
from dobby.reminders.triggers import Crossing, Trigger, repeats
from dobby.values.locale import Locale
from dobby.wording import NOTHING, Message, all_of, duration, say, sentences, speaker_label


def name_of(person: str, house: House) -> str:
    return house.people[person].name if person in house.people else person


def quoted(reminders: Iterable[Reminder]) -> Message:
    texts = dict.fromkeys(it.text for it in reminders)
    return all_of(say("“{text}”", text=text) for text in texts)


def when(
    trigger: Trigger, house: House, locale: Locale, now: datetime, reader: str | None = None
) -> Message:
    if isinstance(trigger, Crossing):
        name = None if trigger.person == reader else name_of(trigger.person, house)
        return trigger.in_words(name, locale, now)
    return trigger.in_words(locale, now)


def announcement(reminder: Reminder, house: House) -> Message:
    """What the thread says when it comes up."""
    person, text = name_of(reminder.person, house), reminder.text
    if reminder.is_own:
        return say("Reminder for {person}: “{text}”.", person=person, text=text)
    return say(
        "Reminder for {person}, from {author}: “{text}”.",
        person=person,
        author=speaker_label(reminder.author.speaker),
        text=text,
    )


def follow_up_promise(reminder: Reminder) -> Message:
    if not reminder.follow_up:
        return NOTHING
    return say(
        "I'll tell {author} if it is not marked done within {length}.",
        author=speaker_label(reminder.author.speaker),
        length=duration(reminder.follow_up.total_seconds()),
    )


def status(reminder: Reminder, house: House, locale: Locale, now: datetime) -> Message:
    """When it comes up, and whether it was done."""
    said, occasion = [], reminder.occasion
    if not reminder.finished and (repeats(reminder.trigger) or not occasion):
        said.append(say("Set for: {when}.", when=when(reminder.trigger, house, locale, now)))
    if occasion:
        said.append(say("Due {when}, and not marked done.", when=locale.near(occasion.due, now)))
        if occasion.snoozed_until:
            time = locale.until(occasion.snoozed_until, now)
            said.append(say("Snoozed until {when}.", when=time))
    elif reminder.result:
        said.append(_result(reminder.result, locale, now))
    return sentences(*said)


def summary(reminder: Reminder, house: House, locale: Locale, now: datetime) -> Message:
    heading = say(
        "For {person}: “{text}”.", person=name_of(reminder.person, house), text=reminder.text
    )
    return sentences(heading, status(reminder, house, locale, now))


def _result(result: Result, locale: Locale, now: datetime) -> Message:
    at = locale.near(result.at, now)
    if result.done_by:
        return say("{person} marked it done {when}.", person=result.done_by, when=at)
    return say("It came up {when}, and nobody marked it done.", when=at)
