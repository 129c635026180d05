"""What a schedule does, in words."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date, datetime, timedelta

from dobby.devices.speech import ANNOUNCE
from dobby.house.model import House
from dobby.schedules.task import Task
from dobby.thread.batch_wording import imperatives
from dobby.values.locale import Locale, short_date
from dobby.values.requests import Command
from dobby.wording import NOTHING, Message, all_of, duration, say, say_in, the, verbatim

_MOST_NAMED = 8
SOON = timedelta(hours=6)  # What fires once within this is a timer, and counts down on its card.


def asks(house: House, commands: Sequence[Command]) -> Message:
    """What the commands ask for, such as "turn on the fan"."""
    return imperatives(
        house, ((it.device, it.action, it.arguments) for it in commands), _MOST_NAMED
    )


def does(house: House, task: Task, locale: Locale) -> Message:
    """What the task does and how it ends, such as "turn on the fan until 22:00"."""
    action, time = _start(house, task), _end(task, locale)
    if not time and task.lasts:
        return say("{action} for {length}", action=action, length=duration(task.lasts))
    if not time:
        return action
    if not (task.end and task.end.steps and (second := task.second_half(house))):
        return say("{action} until {time}", action=action, time=time)
    actions = {"action": action, "next_action": _start(house, second)}
    if second.ahead:
        return say("{action}, then {next_action} by {time}", time=time, **actions)
    if by_the_sun := None if second.timing.once else second.timing.by_the_sun(locale):
        return say(
            "{action}, then {next_action} {time_by_the_sun}", time_by_the_sun=by_the_sun, **actions
        )
    return say("{action}, then {next_action} at {time}", time=time, **actions)


def end_time(task: Task, locale: Locale) -> str:
    """When the task ends, as the API's `until` takes it. Empty if it has no such time."""
    return str(_end(task, replace(locale, is_12_hour=False)))


def worded(house: House, task: Task, locale: Locale, now: datetime) -> Message:
    """When the task runs and what it does, as a clause."""
    when = task.timing.in_words(locale, now, ahead=task.ahead)
    action = does(house, task, locale)
    if task.only_if is None:
        return say("{when}, {action}", when=when, action=action)
    condition = task.only_if.in_words(house, locale)
    return say(
        "{when}, {action}, only if {condition}", when=when, action=action, condition=condition
    )


def dates(days: Sequence[date]) -> Message:
    return all_of(map(short_date, days))


def brief_name(topic: str) -> str:
    return f"{topic[:48].strip()} brief"


def usual_name(house: House, task: Task, now: datetime) -> Message:
    """The name for a schedule that was given none."""
    if task.brief:
        return verbatim(brief_name(task.brief))  # Redaction finds it by this name.
    key = task.scene or task.steps[0].device
    named = house.scenes.get(key) if task.scene else house.groups.get(key) or house.devices.get(key)
    label: Message | str = named.name if named else key
    if len({it.device for it in task.steps}) > 1:
        kinds = {
            house.devices[it.device].kind.label
            for it in task.commands(house)
            if it.device in house.devices
        }
        label = kinds.pop() if len(kinds) == 1 else say_in("in a default name", "house")
    if all(it.action == ANNOUNCE for it in task.steps) and not task.scene:
        return say_in("a default name", "announcement")
    is_soon = task.timing.once and task.timing.once - now < SOON
    return timer_name(label) if is_soon else say_in("a default name", "{name} schedule", name=label)


def end_name(name: str) -> Message:
    return say_in("a default name", "{name} (end)", name=name[:46])


def timer_name(label: Message | str) -> Message:
    return say_in("a default name", "{name} timer", name=label)


def _end(task: Task, locale: Locale) -> Message:
    if task.end_time is None:
        return NOTHING
    end, start = task.end_time.once, task.timing.once
    if end is None:
        return task.end_time.time_of_day(locale)
    if start and timedelta() < end - start < timedelta(hours=23):
        return locale.time(end)
    return say("{date} at {time}", date=locale.date(end).isoformat(), time=locale.time(end))


def _start(house: House, task: Task) -> Message:
    if task.brief:
        return say("post a brief on “{topic}”", topic=task.brief)
    if task.scene:
        scene = house.scenes.get(task.scene)
        return say("run {scene}", scene=scene.name if scene else task.scene)
    commands = task.commands(house)
    if len(task.steps) == 1 and (group := house.groups.get(task.steps[0].device)):
        first = commands[0]
        if action := house.devices[first.device].kind.action(first.action):
            return action.imperative(the(group.name), first.arguments)
    return asks(house, commands)
