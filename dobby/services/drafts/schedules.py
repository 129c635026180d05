"""A schedule in named parts."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from pydantic import BaseModel, Field

from dobby.house.device import Device
from dobby.house.model import House
from dobby.house.scalars import as_key
from dobby.readings.latest import View
from dobby.schedules import revising
from dobby.schedules.task import Task
from dobby.schedules.timing import Timing
from dobby.services.drafts.parts import (
    Short,
    Unreadable,
    blaming,
    day_from,
    end_from,
    length_in,
    when_from,
)
from dobby.services.drafts.provisos import proviso_from
from dobby.standing.proviso import Proviso
from dobby.understanding.english.time_phrases import When
from dobby.understanding.resolve import schedule_timing
from dobby.understanding.resolve.periods import Calendar
from dobby.understanding.tools import Tool
from dobby.values.failures import BadInput
from dobby.values.requests import Command
from dobby.values.text import Text
from dobby.wording import Message, all_of, say, sentences

_MOST_STEPS = 50


class Step(BaseModel, extra="forbid"):
    """One command of a drafted schedule."""

    device: Short  # Or a group.
    action: Short
    arguments: dict[Text, Any] = {}


class ScheduleDraft(BaseModel, extra="forbid", populate_by_name=True):
    """A schedule, or a change to one, with its times in words."""

    name: Short | None = None
    when: Short | None = None
    lasts: Short | None = Field(None, alias="for")
    until: Short | None = None  # The time of its end.
    first_day: Short | None = None
    last_day: Short | None = None
    only_if: Short | None = None  # Such as "it is open" or "somebody is home".
    scene: Short | None = None
    steps: list[Step] | None = Field(None, max_length=_MOST_STEPS)
    # One step may be given without the list.
    device: Short | None = None
    action: Short | None = None
    arguments: dict[Text, Any] | None = None


def steps_from(draft: ScheduleDraft, view: View, old: Task | None = None) -> tuple[Command, ...]:
    steps = list(draft.steps or ())
    if draft.device or draft.action or draft.arguments is not None:
        was = old.steps[0] if old and len(old.steps) == 1 else Command("", "", {})
        kept = was.arguments if draft.action in (None, was.action) else {}
        arguments = dict(kept) if draft.arguments is None else draft.arguments
        device, action = draft.device or was.device, draft.action or was.action
        steps.append(Step(device=device, action=action, arguments=arguments))
    try:
        return tuple(_command(it, view.house) for it in steps)
    except BadInput as error:
        raise Unreadable("steps", error.message) from None


def _command(step: Step, house: House) -> Command:
    commands = []
    for key in filter(house.devices.__contains__, house.members(step.device)):
        device = house.devices[key]
        if not (action := device.kind.action(step.action.removeprefix(f"{device.type}_"))):
            raise BadInput(_no_such_action(device, step.action[:64]))
        commands.append(Tool(device.kind, action).command(house, key, step.arguments))
    if not commands:
        raise BadInput(
            say("This house has no device or group with the id “{id}”.", id=step.device[:64])
        )
    return replace(commands[0], device=step.device)


def _no_such_action(device: Device, action: str) -> Message:
    wrong = say("{device} has no action “{action}”.", device=device.called, action=action)
    if actions := all_of(each.name for each in device.kind.actions):
        return sentences(wrong, say("It has {actions}.", actions=actions))
    return sentences(wrong, say("It has none."))


def task_from(
    draft: ScheduleDraft,
    view: View,
    calendar: Calendar,
    old: Task | None = None,
    *,
    is_a_timer: bool = False,
) -> Task:
    """The draft's task. What it leaves out is as in `old`. With no time, it is for now."""
    task = _what(draft, view, old)
    when = when_from(draft.when, calendar) if draft.when and draft.when != "now" else When()
    if draft.lasts and draft.until:
        raise Unreadable("until", say("Give a length or an end, and not both."))
    clears_the_end = draft.until == "" or (draft.lasts == "" and draft.until is None)
    if clears_the_end and task.end_time:
        task = task.without_end()
    if draft.lasts or (draft.lasts == "" and task.lasts):
        task = task.lasting(length_in(draft.lasts) if draft.lasts else None)
    with blaming("when"):
        if not when.is_now:
            when = schedule_timing.within_its_dates(when, task.timing, calendar.today)
            when = (
                replace(when, **_days_given(draft, calendar))
                if when.days or when.has_dates
                else when
            )
            timing = schedule_timing.settled(when, calendar, draft.name or "")
            if isinstance(timing, schedule_timing.Unclear):
                hint = say("Write it like 06:30 or 7 pm.")
                raise Unreadable("when", sentences(timing.question, hint))
            task = replace(revising.moved(task, timing, calendar.locale), ahead=when.by)
            task = schedule_timing.timed(task, when, calendar)
        elif when.until:
            task = _ending(task, when.until, calendar, is_a_timer=is_a_timer)
        elif when.lasts:
            task = task.lasting(when.lasts)
    if days := _days_given(draft, calendar):
        task = _with_dates(task, days, calendar)
    if draft.until:
        end = end_from(draft.until, calendar)
        with blaming("until"):
            task = _ending(task, end, calendar, is_a_timer=is_a_timer)
    if draft.when == "" if old else when.is_now and task.lasts is None:
        raise Unreadable("when", say("Say when, such as “weekdays at 06:30”."))
    return _with_its_condition(task, draft, view, calendar)


def _with_its_condition(task: Task, draft: ScheduleDraft, view: View, calendar: Calendar) -> Task:
    if draft.only_if is not None:
        task = replace(task, only_if=only_if_from(draft.only_if, task.steps, view, calendar))
    if task.only_if and not (task.timing.once or task.timing.days):
        raise Unreadable("only_if", say("A condition is for a time to come. Choose when."))
    return task


def only_if_from(
    text: str, steps: Sequence[Command], view: View, calendar: Calendar
) -> Proviso | None:
    """The condition in this text, if there is any. "It" is the one device of the steps."""
    if not (text := re.sub(r"(?i)^(only )?if ", "", text)):
        return None
    devices = {key for step in steps for key in view.house.members(step.device)}
    it = devices.pop() if len(devices) == 1 and devices <= view.house.devices.keys() else None
    return proviso_from(text, "only_if", view, calendar, it)


def _days_given(draft: ScheduleDraft, calendar: Calendar) -> dict[str, Any]:
    """The first and the last day, of those that the draft gives. "" takes one away."""
    given = {"first": draft.first_day, "last": draft.last_day}
    return {
        end: day_from(text, calendar, f"{end}_day") if text else None
        for end, text in given.items()
        if text is not None
    }


def _with_dates(task: Task, days: dict[str, Any], calendar: Calendar) -> Task:
    timing = task.timing
    if not timing.days:
        if given := [end for end, day in days.items() if day]:
            why = say("Only a schedule that repeats has a first or a last day.")
            raise Unreadable(f"{given[0]}_day", why)
        return task
    dates = replace(timing.dates, **days)
    if dates.has_gaps:  # They are counted from a first day, so one is always kept.
        dates = replace(dates, first=dates.first or timing.dates.first or calendar.today)
        dates = dates.from_its_first(timing.days)
    return replace(task, timing=replace(timing, dates=dates))


def _ending(task: Task, end: When, calendar: Calendar, *, is_a_timer: bool) -> Task:
    if task.timing.once or task.timing.days:
        return schedule_timing.with_end(task, end, calendar, is_a_timer=is_a_timer)
    return task.lasting((schedule_timing.following(end, calendar) - calendar.now).total_seconds())


def _what(draft: ScheduleDraft, view: View, old: Task | None) -> Task:
    task, steps = old or Task(timing=Timing()), steps_from(draft, view, old)
    if draft.scene and steps:
        raise Unreadable("scene", say("Give a scene or steps, and not both."))
    if draft.scene and as_key(draft.scene) not in view.house.scenes:
        raise Unreadable("scene", say("This house has no scene “{name}”.", name=draft.scene[:64]))
    if draft.scene or steps:
        return replace(task, steps=steps, scene=as_key(draft.scene) if draft.scene else None)
    if not old or draft.steps == []:
        raise Unreadable("steps", say("Say what it should do: a device and an action, or a scene."))
    return task
