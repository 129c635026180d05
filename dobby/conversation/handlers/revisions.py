"""What "move it to seven" or "change it to 68" makes of a schedule or a watch."""

import re
from dataclasses import replace

from dobby.readings.reading import Reading
from dobby.schedules import revising
from dobby.schedules.schedule import Schedule
from dobby.schedules.task import Task
from dobby.schedules.timing import Timing
from dobby.understanding.english import time_words
from dobby.understanding.english.time_phrases import When
from dobby.understanding.english.words import words_of
from dobby.understanding.intents import ManageStanding, StandingAction
from dobby.understanding.resolve import schedule_timing, thresholds
from dobby.understanding.resolve.periods import Calendar
from dobby.understanding.resolve.schedule_timing import Unclear
from dobby.values.decisions import Refusal
from dobby.watches.watch import Watch, WatchTerms
from dobby.wording import Message, say

_FIGURE = re.compile(r"(-?\d+(?:\.\d+)?)( (?:°|degrees|%|percent))?")


def of_a_schedule(
    old: Schedule, asked: ManageStanding, calendar: Calendar
) -> Task | Refusal | Unclear:
    task, when, said = old.task, asked.when, time_words.in_digits(words_of(asked.text))
    if task.brief and (not when or when.lasts or when.until or when.day):
        return Refusal(
            say("A brief can only be moved, such as to “Mondays at 8am”. Its topic is fixed.")
        )
    if asked.only_if:
        return replace(task, only_if=asked.only_if if asked.only_if.checks else None)
    if when and asked.action is StandingAction.EXTEND:
        if when.delay:
            return revising.shifted(task, when.delay)
        return revising.extended(task, when.lasts or 0)
    is_a_timer = revising.is_a_running_timer(old)
    if seconds := time_words.length(said) or (when.lasts if when and when.is_now else None):
        if not is_a_timer and task != task.without_end():
            return task.lasting(seconds)
        when = When(delay=seconds)
    if when and when.until and when.is_now:
        return schedule_timing.with_end(task, when.until, calendar, is_a_timer=is_a_timer)
    if when:
        return _moved(old, when, calendar)
    return _with_another_number(task, said)


def _with_another_number(task: Task, said: str) -> Task | Refusal:
    """The task with the number that was said, if all its steps share one numeric argument."""
    names = [
        name
        for step in task.steps
        for name, value in step.arguments.items()
        if isinstance(value, int | float)
    ]
    if (
        (found := _FIGURE.fullmatch(said))
        and len(set(names)) == 1
        and len(names) == len(task.steps)
    ):
        figure, unit = found.groups()
        if not unit and 1 <= float(figure) <= 12:
            return Refusal(
                say("Say “{hour} am” or “{hour} pm” for a time, or give its unit.", hour=figure)
            )
        changed = {names[0]: float(figure)}
        steps = (replace(step, arguments={**step.arguments, **changed}) for step in task.steps)
        return replace(task, steps=tuple(steps))
    return Refusal(
        say("In words I can change its time or its number. For more, use the Schedules page.")
    )


def _moved(old: Schedule, when: When, calendar: Calendar) -> Task | Refusal | Unclear:
    """The task at its new time. What is not said stays as it was."""
    task, was = old.task, old.task.timing
    if was.days and (when.day or when.delay):
        return Refusal(
            say("That schedule repeats. Skip a day of it, and make another for that once.")
        )
    if was.days:
        when = _on_its_days(when, was, calendar)
    if was.once and not when.has_a_time:
        when = replace(when, clock=f"{was.once.astimezone(calendar.locale.zone):%H:%M:%S}")
    if was.once and not (when.days or when.day or when.delay or when.has_dates):
        when = replace(when, day=calendar.locale.date(was.once))
    timing = schedule_timing.settled(when, calendar, old.name)
    if isinstance(timing, Unclear):
        return timing
    task = replace(revising.moved(task, timing, calendar.locale), ahead=when.by or task.ahead)
    return schedule_timing.timed(task, when, calendar)


def _on_its_days(when: When, was: Timing, calendar: Calendar) -> When:
    """A change to a schedule that repeats, with whatever it does not mention."""
    if not when.has_a_time and (when.days or when.has_dates):
        clock = None if was.sun else f"{was.at:%H:%M:%S}"
        when = replace(when, clock=clock, sun=was.sun, offset=was.offset, part=None)
    if when.every_weeks != 1 and not when.days and was.dates.every_days == 1:
        when = replace(when, days=was.days)
    elif when.every_weeks == 1 and (when.days_are_implied or not when.days):
        dates = was.dates
        when = replace(
            when, days=was.days, every_days=dates.every_days, every_weeks=dates.every_weeks
        )
    return schedule_timing.within_its_dates(when, was, calendar.today)


def of_a_watch(old: Watch, asked: ManageStanding, reading: Reading) -> WatchTerms | Refusal:
    said, condition = time_words.in_digits(words_of(asked.text)), old.condition
    seconds = time_words.length(said)
    if condition.is_a_threshold and not (seconds and condition.lasts):
        amount = thresholds.lone_amount(words_of(asked.text))
        is_a_difference = reading.is_a_difference
        number = amount.in_unit(condition.unit, is_a_difference=is_a_difference) if amount else None
        if number is not None:
            return replace(old.terms, condition=replace(condition, number=number))
        if amount and not seconds:
            return Refusal(_in_the_wrong_unit(amount.typed, condition.unit))
    if seconds:
        return replace(old.terms, condition=replace(condition, lasts=seconds))
    return Refusal(
        say(
            "In words I can change its length of time or its number."
            " For more, use the Watches page."
        )
    )


def _in_the_wrong_unit(typed: str, unit: str) -> Message:
    if not unit:
        return say(
            "That watch is in bare numbers, and I can't read “{typed}” as that.", typed=typed
        )
    return say(
        "That watch is in {unit}, and I can't read “{typed}” as that.", unit=unit, typed=typed
    )
