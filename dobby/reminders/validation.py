"""Why a reminder cannot be set as it was asked for."""

from datetime import datetime

from dobby.house import rights
from dobby.house.visibility import belongs
from dobby.readings.latest import Readings
from dobby.reminders.reminder import (
    FURTHEST_AHEAD,
    LONGEST_FOLLOW_UP,
    LONGEST_TEXT,
    SHORTEST_FOLLOW_UP,
    Terms,
)
from dobby.reminders.triggers import Crossing
from dobby.reminders.wording import name_of
from dobby.schedules.timing import NO_LOCATION, Timing
from dobby.values.decisions import Refusal
from dobby.values.requests import Asker
from dobby.wording import Message, say

TOO_LONG = say("A reminder can be at most {most} characters.", most=LONGEST_TEXT)


def unknown_person(name: str) -> Message:
    return say("I don't know anybody called {name} in this house.", name=name[:40])


def cannot_see(name: str) -> Message:
    """The same words whether there is no such device or it is hidden."""
    return say(
        "I can't tell when {person} comes and goes: that takes a presence device of that name.",
        person=name,
    )


def objection_to(
    terms: Terms, asker: Asker, readings: Readings, now: datetime, *, is_timed_already: bool
) -> Refusal | None:
    house, today = readings.house, readings.locale.date(now)
    if not terms.text:
        return Refusal(say("Say what the reminder is about."), "range")
    if len(terms.text) > LONGEST_TEXT:
        return Refusal(TOO_LONG, "range")
    if not terms.people:
        return Refusal(say("Say who the reminder is for."), "range")
    for person in terms.people:
        if not rights.may_remind(asker, person, house):
            return Refusal(say("A guest can set reminders only for themselves."), "role")
        if person not in house.people or not belongs(house, person, today):
            return Refusal(unknown_person(name_of(person, house)), "range")
    if terms.follow_up is not None and not (
        SHORTEST_FOLLOW_UP <= terms.follow_up <= LONGEST_FOLLOW_UP
    ):
        why = say("I can wait from a minute to 3 days for a reminder to be marked done.")
        return Refusal(why, "range")
    if is_timed_already:
        return None
    why_not = _never_comes(terms, asker, readings, now)
    return Refusal(why_not, "range") if why_not else None


def _never_comes(terms: Terms, asker: Asker, readings: Readings, now: datetime) -> Message | None:
    trigger, house = terms.trigger, readings.house
    if isinstance(trigger, Crossing):
        name = name_of(trigger.person, house)
        for person in (asker.person, *terms.people):
            if not may_learn_of(trigger, person, readings):
                if person == asker.person:
                    return cannot_see(name)
                return say(
                    "{reader} may not see when {person} comes and goes.",
                    reader=name_of(person, house),
                    person=name,
                )
        return None
    first = next(trigger.firings(now, None, readings.locale), None)
    if isinstance(trigger, Timing) and trigger.sun and readings.locale.place is None:
        return NO_LOCATION
    if first is None or first.at <= now:
        return say("That time has passed.")
    if first.at > now + FURTHEST_AHEAD:
        return say("A reminder can be set up to 5 years ahead.")
    return None


def may_learn_of(crossing: Crossing, person: str, readings: Readings) -> bool:
    """A reminder that comes up shows that somebody came home, so its readers must see that."""
    if person == crossing.person:
        return crossing.device in readings.house.devices
    return crossing.device in readings.view(person).house.devices
