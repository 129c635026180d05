"""From an intent for later to the tasks of a schedule."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import date, datetime, timedelta
from functools import reduce

from dobby.house.model import House
from dobby.schedules import pairs
from dobby.schedules.task import Task
from dobby.schedules.timing import Timing
from dobby.services.command_lists import commands_in
from dobby.understanding.english.time_phrases import When
from dobby.understanding.intents import RunCommands, RunLater, RunScene
from dobby.understanding.resolve import schedule_timing
from dobby.understanding.resolve.periods import Calendar
from dobby.understanding.resolve.schedule_timing import Unclear
from dobby.values.text import folded
from dobby.wording import Message, say


def tasks_for(
    later: RunLater, what: RunCommands | RunScene, said: str, house: House, calendar: Calendar
) -> list[Task] | Unclear:
    """One task with its end, or two if a second command keeps days of its own."""
    task = untimed_task(what, said, house)
    timing = schedule_timing.settled(later.when, calendar, f"{later.name or ''} {task.scene or ''}")
    if isinstance(timing, Unclear):
        return timing
    task, then = (
        replace(task, timing=timing, ahead=later.when.by, only_if=later.only_if),
        later.then,
    )
    if not (then and isinstance(then.what, RunCommands)):
        return [schedule_timing.timed(task, later.when, calendar).settled(house)]
    second = replace(
        untimed_task(then.what, said, house),
        timing=schedule_timing.second(timing, then.when, calendar),
        ahead=then.when.by,
        only_if=later.only_if,
    )
    whole = pairs.joined_task(task, second, house, calendar.locale)
    return [whole] if whole else [task, second]


def untimed_task(what: RunCommands | RunScene, said: str, house: House) -> Task:
    """A group that was named stays a group, so that it takes in whatever joins it."""
    if isinstance(what, RunScene):
        return Task(timing=Timing(), scene=what.scene)
    steps = list(commands_in(what, house))
    for key, group in house.groups.items():
        is_named = any(folded(name) in folded(said) for name in (group.name, *group.aliases))
        if is_named and steps == [replace(steps[0], device=member) for member in group.devices]:
            steps = [replace(steps[0], device=key)]
    return Task(timing=Timing(), steps=tuple(steps))


def as_one_clause(tasks: Iterable[Message]) -> Message:
    """The descriptions of tasks that are made together."""
    return reduce(lambda one, other: say("{first}; and {second}", first=one, second=other), tasks)


def seconds_until_its_end(when: When, calendar: Calendar) -> float:
    """For a command that starts now."""
    return (schedule_timing.following(when.until or when, calendar) - calendar.now).total_seconds()


def days_in(when: When | None, today: date) -> list[date]:
    """The date or dates that were named, or the named weekdays of the coming week."""
    if when is None:
        return []
    if when.first and when.last:
        between = (when.first + timedelta(it) for it in range((when.last - when.first).days + 1))
        return [day for day in between if day.weekday() in when.days]
    week = (today + timedelta(days) for days in range(7))
    return [when.day] if when.day else [day for day in week if day.weekday() in when.days]


def pause_end(when: When, calendar: Calendar) -> datetime:
    if when.day:  # "Pause it today."
        return calendar.locale.at(when.day + timedelta(1))
    return schedule_timing.following(when.until or when, calendar)
