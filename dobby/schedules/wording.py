"""What a schedule does, in words."""

from collections.abc import Sequence
from datetime import date, datetime, timedelta

from dobby.house.model import House
from dobby.schedules.task import Task
from dobby.thread.batch_wording import imperatives
from dobby.values.locale import Locale, short_date
from dobby.values.requests import Command
from dobby.values.text import listing
from dobby.wording import duration, the

_MOST_NAMED = 8
SOON = timedelta(hours=6)  # What fires once within this is a timer, and counts down on its card.


def asks(house: House, commands: Sequence[Command]) -> str:
    return imperatives(
        house, ((it.device, it.action, it.arguments) for it in commands), _MOST_NAMED
    )


def does(house: House, task: Task, locale: Locale) -> str:
    start, end = _start(house, task), end_time(task, locale)
    if not end:
        return start + (f" for {duration(task.lasts)}" if task.lasts else "")
    if task.end and task.end.steps and (second := task.second_half(house)):
        lead = "by " if second.ahead else "" if second.timing.offset else "at "
        return f"{start}, then {_start(house, second)} {lead}{end}"
    return f"{start} until {end}"


def end_time(task: Task, locale: Locale) -> str:
    """When it ends, as a form shows it and `until` takes it. Empty if it has no such time."""
    if task.end_time is None or task.end_time.once is None:
        return task.end_time.time_of_day if task.end_time else ""
    end, start = task.end_time.once, task.timing.once
    if start and timedelta() < end - start < timedelta(hours=23):
        return locale.time(end)
    return f"{end.astimezone(locale.zone):%Y-%m-%d at %H:%M}"


def worded(house: House, task: Task, locale: Locale, now: datetime) -> str:
    when = task.timing.in_words(locale, now, "by" if task.ahead else "at")
    return f"{when}, {does(house, task, locale)}"


def dates(days: Sequence[date], word: str = "and") -> str:
    return listing(map(short_date, days), word)


def brief_name(topic: str) -> str:
    return f"{topic[:48].strip()} brief"


def usual_name(house: House, task: Task, now: datetime) -> str:
    if task.brief:
        return brief_name(task.brief)
    key = task.scene or task.steps[0].device
    named = house.scenes.get(key) if task.scene else house.groups.get(key) or house.devices.get(key)
    label = named.name if named else key
    if len({it.device for it in task.steps}) > 1:
        kinds = {
            house.devices[it.device].kind.label
            for it in task.commands(house)
            if it.device in house.devices
        }
        label = kinds.pop() if len(kinds) == 1 else "house"
    is_soon = task.timing.once and task.timing.once - now < SOON
    return f"{label} {'timer' if is_soon else 'schedule'}"


def _start(house: House, task: Task) -> str:
    if task.brief:
        return f"post a brief on “{task.brief}”"
    if task.scene:
        return f"run {house.scenes[task.scene].name if task.scene in house.scenes else task.scene}"
    commands = task.commands(house)
    if len(task.steps) == 1 and (group := house.groups.get(task.steps[0].device)):
        first = commands[0]
        if action := house.devices[first.device].kind.action(first.action):
            return action.imperative(the(group.name), first.arguments)
    return asks(house, commands)
