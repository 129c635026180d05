"""What a reminder's time comes to on the house's clock, or what must be asked first."""

from dataclasses import replace
from datetime import datetime, time, timedelta

from dobby.readings.latest import View
from dobby.reminders.reminder import USUAL_FOLLOW_UP
from dobby.reminders.triggers import Crossing, Monthly, Trigger, presence_of
from dobby.reminders.validation import cannot_see
from dobby.schedules.timing import Timing
from dobby.understanding.english.reminder_times import ReminderTime
from dobby.understanding.english.time_phrases import When
from dobby.understanding.english.time_words import NoSuchDate
from dobby.understanding.resolve.periods import Calendar
from dobby.understanding.resolve.schedule_timing import (
    Unclear,
    following,
    settled,
    within_its_dates,
)
from dobby.values.hours import EVERY_DAY
from dobby.wording import say

_USUAL_HOURS = {"morning": "08:00", "afternoon": "14:00", "evening": "18:00", "night": "20:00"}
_EARLIEST, _LATEST = time(5), time(22)  # Outside these, a bare hour is taken for the other one.


def trigger_for(said: ReminderTime, calendar: Calendar, view: View) -> Trigger | Unclear:
    """`said.crosser` is a person's id by now. Raises `NoSuchDate` if it can never come."""
    when = said.when
    if said.early:
        found = trigger_for(replace(said, early=0), calendar, view)
        return found if isinstance(found, Unclear) else shifted(found, -said.early, calendar)
    if said.crosser:
        return _crossing(said, said.crosser, calendar, view)
    if said == ReminderTime():
        return Unclear(say("When?"), (say("In 1 hour"), say("Tomorrow morning")))
    if when.irregular:
        raise NoSuchDate(
            say(
                "A reminder can repeat on days, as in “every Monday at 9 am”, “every other day”,"
                " “the 1st of every month” or “every year on 3 May”."
            )
        )
    if when.part and not when.has_a_time:
        when = _at_its_usual_hour(when, calendar)
    if not said.day_of_month:
        return _timing(when, calendar)
    daily = _timing(replace(when, days=EVERY_DAY), calendar)
    if isinstance(daily, Unclear):
        return daily
    if daily.sun:
        raise NoSuchDate(say("A monthly or yearly reminder needs a time on the clock."))
    return Monthly(day=said.day_of_month, month=said.month, at=daily.at)


def moved(old: Trigger, said: ReminderTime, calendar: Calendar) -> ReminderTime:
    """The new time, with the day or the hour of the old one where it gives none."""
    when, locale = said.when, calendar.locale
    if said.crosser or when.delay or isinstance(old, Crossing):
        return said
    once = old.once if isinstance(old, Timing) else None
    hour = once.astimezone(locale.zone).time() if once else old.at
    if not (when.has_a_time or when.part):
        is_by_the_sun = isinstance(old, Timing) and old.sun
        when = when if is_by_the_sun else replace(when, clock=f"{hour:%H:%M}:00")
    elif when.clock and not when.part and when.clock.replace(":", "").isdigit():
        is_bare = not when.clock.startswith("0") and int(when.clock.partition(":")[0]) < 12
        if is_bare and when.clock.count(":") < 2:
            when = replace(when, clock=f"{when.clock} {'am' if hour.hour < 12 else 'pm'}")
    if when.day or said.recurs:
        return replace(said, when=when)
    if isinstance(old, Monthly):
        return replace(said, when=when, day_of_month=old.day, month=old.month)
    day = locale.date(once) if once and once > calendar.now else None
    when = replace(when, day=day, days=old.days)
    when = replace(when, every_days=old.dates.every_days, every_weeks=old.dates.every_weeks)
    return replace(said, when=within_its_dates(when, old, calendar.today))


def shifted(old: Trigger, seconds: float, calendar: Calendar) -> Trigger:
    """Later or earlier by so long. One that has come up already is counted from now."""
    by = timedelta(seconds=seconds)
    if isinstance(old, Timing) and old.once:
        return Timing(once=max(old.once, calendar.now) + by)
    if isinstance(old, Timing) and old.sun and abs(by) < timedelta(hours=12):
        return replace(old, offset=old.offset + seconds)
    if not isinstance(old, Crossing):
        new = datetime.combine(calendar.today, old.at) + by
        if new.date() == calendar.today:
            return replace(old, at=new.time())
    raise NoSuchDate(say("Give that reminder's new time in full."))


def follow_up_for(by: When | None, trigger: Trigger, calendar: Calendar) -> timedelta | None:
    """How long after the reminder its author is to be told."""
    if by is None or by == When():
        return None if by is None else USUAL_FOLLOW_UP
    if by.delay is not None:
        return timedelta(seconds=by.delay)
    if isinstance(trigger, Crossing):
        raise NoSuchDate(say("Say how long I should wait, such as “within 30 minutes”."))
    first = next(trigger.firings(calendar.now, None, calendar.locale), None)
    due = max(first.at, calendar.now) if first else calendar.now
    return following(by, replace(calendar, now=due)) - due


def snooze_end(said: ReminderTime, calendar: Calendar) -> datetime | None:
    when = said.when
    if said.crosser or said.recurs:
        raise NoSuchDate(say("Snooze it for a length of time, or until a time."))
    if when == When():
        return None
    if not when.has_a_time:
        when = _at_its_usual_hour(replace(when, part=when.part or "morning"), calendar)
    return following(when, calendar)


def _crossing(said: ReminderTime, person: str, calendar: Calendar, view: View) -> Crossing:
    if not (device := presence_of(person, view)):
        raise NoSuchDate(cannot_see(view.house.people[person].name))
    when = said.when
    is_from_now = when == When() or (when.day in (None, calendar.today) and not when.has_a_time)
    if not when.has_a_time:  # Somebody who is home early has still come home "tonight".
        when = replace(when, part=None)
    return Crossing(
        person=person,
        device=device,
        leaving=said.leaving,
        every_time=said.every_time,
        not_before=None if is_from_now else following(when, calendar),
    )


def _at_its_usual_hour(when: When, calendar: Calendar) -> When:
    """For "tomorrow morning". If this evening's usual hour has gone, the hour is left open."""
    usual = _USUAL_HOURS[when.part or "morning"]
    is_past = calendar.locale.at(calendar.today, time.fromisoformat(usual)) <= calendar.now
    if when.day == calendar.today and is_past and not when.weekly:
        return when
    return replace(when, clock=f"{usual}:00", part=None)


def _timing(when: When, calendar: Calendar) -> Timing | Unclear:
    """A bare hour is the next one today, or the only one at which people are up."""
    found = settled(when, calendar)
    if not (isinstance(found, Unclear) and when.clock):
        return found
    zone, awake = calendar.locale.zone, list[Timing]()
    for half in ("am", "pm"):
        timing = settled(replace(when, clock=f"{when.clock} {half}"), calendar)
        if isinstance(timing, Timing):
            hour = timing.once.astimezone(zone).time() if timing.once else timing.at
            is_today = timing.once and calendar.locale.date(timing.once) == calendar.today
            if is_today and hour >= _EARLIEST:
                return timing
            is_at_bedtime = timing.days and hour.hour == _LATEST.hour
            awake += [timing] if _EARLIEST <= hour < _LATEST or is_at_bedtime else []
    return awake[0] if len(awake) == 1 else found
