"""Completing a task before it is kept, so that no firing has a question left to ask."""

from dataclasses import replace

from dobby.readings.latest import Readings
from dobby.schedules import revising
from dobby.schedules.endings import with_unit
from dobby.schedules.preheat import goal_of
from dobby.schedules.schedule import Schedule, Task
from dobby.values.requests import Command


def settled_task(task: Task, old: Schedule | None, readings: Readings, *, as_given: bool) -> Task:
    """The task as it is kept, in place of `old`'s if there is one."""
    if old:
        task = revising.revised(old, task)
    if as_given and not task.end:
        return _tidied(task.by_timer(), readings)
    # One that is put back by a timer goes on so, as a timer of its may be running.
    keeps_its_timer = old and old.task.until and task.until and not task.until.once
    return _tidied(task if keeps_its_timer else task.settled(readings.house), readings)


def _tidied(task: Task, readings: Readings) -> Task:
    """The task with its steps complete. It stays `ahead` only if they all set temperatures."""
    house, scale = readings.house, readings.locale.scale
    steps = tuple(with_unit(_answered(it, readings), house, scale) for it in task.steps)
    goals = [goal_of(it, readings) for it in task.commands(house)]
    if task.end and task.end.steps and (second := task.second_half(house)):
        second = _tidied(second, readings)
        task = replace(task, end=replace(task.end, steps=second.steps, ahead=second.ahead))
    return replace(task, steps=steps, ahead=task.ahead and bool(steps) and all(goals))


def _answered(command: Command, readings: Readings) -> Command:
    """The command, with the answer to any question that its device could ask later."""
    house, answers = readings.house, []
    for key in house.members(command.device):
        device, report = house.devices.get(key), readings[key].report
        if device and report and (action := device.kind.action(command.action)):
            answers.append(action.settle(report, command.arguments))
    agreed = answers[0] if answers and all(it == answers[0] for it in answers) else {}
    return replace(command, arguments={**command.arguments, **agreed})
