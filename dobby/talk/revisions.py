"""What "move it to seven" or "change it to 68" makes of a schedule or a watch."""

import re
from dataclasses import replace
from datetime import time, timedelta

from dobby.readings.reading import Reading
from dobby.schedules.schedule import Schedule, Task
from dobby.schedules.timing import Timing
from dobby.talk.phrases import thresholds, times, timings
from dobby.talk.phrases.meanings import Chore, Manage
from dobby.talk.phrases.periods import Calendar
from dobby.talk.phrases.timings import Unclear
from dobby.talk.phrases.whens import When
from dobby.talk.phrases.words import words_of
from dobby.values.plans import Refusal
from dobby.watches.watch import Terms, Watch

_FIGURE = re.compile(r"(-?\d+(?:\.\d+)?)( (?:°|degrees|%|percent))?")


def of_a_schedule(old: Schedule, asked: Manage, calendar: Calendar) -> Task | Refusal | Unclear:
    task, when, said = old.task, asked.when, times.in_digits(words_of(asked.text))
    if task.brief and (not when or when.lasts or when.until or when.day):
        return Refusal(
            "A brief can only be moved, such as to “Mondays at 8am”. Its topic is fixed."
        )
    if when and asked.chore is Chore.EXTEND:
        return _shifted(task, when.lasts or 0)
    if seconds := times.length(said) or (when.lasts if when and when.is_now else None):
        when = When(delay=seconds) if old.guards or not task.lasts else None
        if when is None:
            return replace(task, lasts=seconds, until=None)
    if when and not when.until:
        return _moved(old, when, calendar)
    figures = [
        name
        for step in task.steps
        for name, it in step.arguments.items()
        if isinstance(it, int | float)
    ]
    if (
        (found := _FIGURE.fullmatch(said))
        and len(set(figures)) == 1
        and len(figures) == len(task.steps)
    ):
        if not found[2] and 1 <= float(found[1]) <= 12:
            return Refusal(f"Say “{found[1]} am” or “{found[1]} pm” for a time, or give its unit.")
        steps = (
            replace(it, arguments={**it.arguments, figures[0]: float(found[1])})
            for it in task.steps
        )
        return replace(task, steps=tuple(steps))
    return Refusal(
        "In words I can change its time or its number. For more, use the Schedules page."
    )


def _shifted(task: Task, seconds: float) -> Task | Refusal:
    was, by = task.timing, timedelta(seconds=seconds)
    if was.once:
        return replace(task, timing=Timing(once=was.once + by))
    if was.sun and abs(was.offset + seconds) <= 12 * 3600:
        return replace(task, timing=replace(was, offset=was.offset + seconds))
    hour, rest = divmod(
        int(was.at.hour * 3600 + was.at.minute * 60 + was.at.second + seconds), 3600
    )
    if was.sun or not 0 <= hour < 24:
        return Refusal("That would take it into another day. Say the new time instead.")
    return replace(task, timing=replace(was, at=time(hour, *divmod(rest, 60))))


def _moved(old: Schedule, when: When, calendar: Calendar) -> Task | Refusal | Unclear:
    """What is not said stays as it was."""
    task, was = old.task, old.task.timing
    if was.days and (when.day or when.delay):
        return Refusal("That schedule repeats. Skip a day of it, and make another for that once.")
    if was.days and not when.has_a_time and when.days:
        return replace(task, timing=replace(was, days=when.days))
    if was.once and not when.has_a_time:
        when = replace(when, clock=f"{was.once.astimezone(calendar.locale.zone):%H:%M:%S}")
    if not (when.days or when.day or when.delay):
        when = replace(when, days=was.days, day=was.once and calendar.locale.date(was.once))
    timing = timings.settled(when, calendar, old.name)
    if isinstance(timing, Unclear):
        return timing
    return replace(task, timing=timing, lasts=when.lasts or task.lasts, ahead=when.by or task.ahead)


def of_a_watch(old: Watch, asked: Manage, reading: Reading) -> Terms | Refusal:
    said, condition = times.in_digits(words_of(asked.text)), old.condition
    seconds = times.length(said)
    if condition.is_a_threshold and not (seconds and condition.lasts):
        amount = thresholds.lone_amount(words_of(asked.text))
        is_a_difference = reading.is_a_difference
        number = amount.in_unit(condition.unit, is_a_difference=is_a_difference) if amount else None
        if number is not None:
            return replace(old.terms, condition=replace(condition, number=number))
        if amount and not seconds:
            shown = condition.unit or "bare numbers"
            return Refusal(f"That watch is in {shown}, and I can't read “{amount.typed}” as that.")
    if seconds:
        return replace(old.terms, condition=replace(condition, lasts=seconds))
    return Refusal(
        "In words I can change its length of time or its number. For more, use the Watches page."
    )
