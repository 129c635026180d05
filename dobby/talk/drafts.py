"""A schedule or a watch in named parts, as a form, the API or a model gives it."""

import re
from dataclasses import replace
from datetime import datetime
from typing import Annotated, Any

from pydantic import BaseModel, Field, StringConstraints

from dobby.control.dispatcher import Wish
from dobby.house.scalars import as_key
from dobby.readings.latest import View
from dobby.schedules.schedule import Task
from dobby.schedules.timing import Timing
from dobby.talk.phrases import times, timings
from dobby.talk.phrases.conditions import Conditions
from dobby.talk.phrases.effort import TooTangled, bounded
from dobby.talk.phrases.meanings import Declined, Setting
from dobby.talk.phrases.periods import Calendar
from dobby.talk.phrases.spells import hours_in
from dobby.talk.phrases.targets import Targets
from dobby.talk.phrases.whens import When, undashed, when_in
from dobby.talk.phrases.words import words_of
from dobby.talk.tools.catalogue import Tool
from dobby.talk.tools.roster import names_in
from dobby.values.failures import BadInput
from dobby.values.hours import Hours
from dobby.values.text import Text, capital, listing
from dobby.values.units import figure, spoken_duration
from dobby.watches.condition import Check, Condition
from dobby.watches.watch import Terms

Short = Annotated[Text, StringConstraints(strip_whitespace=True, max_length=200)]
_MOST_STEPS = 50


class Unreadable(BadInput):
    def __init__(self, part: str, why: str) -> None:
        super().__init__(why)
        self.part = part


class Step(BaseModel, extra="forbid"):
    device: Short  # Or a group.
    action: Short
    arguments: dict[Text, Any] = {}


class ScheduleDraft(BaseModel, extra="forbid", populate_by_name=True):
    name: Short | None = None
    when: Short | None = None
    lasts: Short | None = Field(None, alias="for")
    scene: Short | None = None
    steps: list[Step] | None = Field(None, max_length=_MOST_STEPS)
    # One step may be given without the list.
    device: Short | None = None
    action: Short | None = None
    arguments: dict[Text, Any] | None = None


class WatchDraft(BaseModel, extra="forbid", populate_by_name=True):
    name: Short | None = None
    device: Short | None = None
    condition: Short | None = None
    lasts: Short | None = Field(None, alias="for")
    hours: Short | None = None
    tell: list[Short] | None = Field(None, max_length=100)
    urgent: bool | None = None


def length_in(text: str, part: str = "for") -> float:
    said = times.in_digits(words_of(text)).removeprefix("for ")
    if (seconds := times.length(said)) is None:
        raise Unreadable(
            part, f"“{text}” is not a length of time. Write it like 20 minutes, or 2h."
        )
    return min(seconds, 1e10)


def when_from(text: str, calendar: Calendar, part: str = "when") -> When:
    """Here 10:30 is on the 24-hour clock, since nobody is there to be asked."""
    text = re.sub(r"(?<=\d)T(?=\d)", " at ", text)
    try:
        ways = (text, f"at {text}")
        when = next(filter(None, (when_in(it, calendar.today) for it in ways)), None)
    except times.NoSuchDate as impossible:
        raise Unreadable(part, str(impossible)) from None
    if when is None:
        raise Unreadable(
            part,
            f"I can't read “{text}” as a time. Write it like “weekdays at 06:30”, “tomorrow at 7"
            " pm”,"
            " “in 10 minutes” or “every day 30 minutes before sunset”.",
        )
    is_exact = re.fullmatch(r"\d\d:\d\d", when.clock or "") and not when.part
    return replace(when, clock=f"{when.clock}:00") if is_exact else when


def moment_from(text: str, calendar: Calendar, part: str = "until") -> datetime:
    when = when_from(text, calendar, part)
    try:
        return timings.following(when.until or when, calendar)
    except times.NoSuchDate as impossible:
        raise Unreadable(part, str(impossible)) from None


def steps_from(draft: ScheduleDraft, view: View) -> tuple[Wish, ...]:
    house, wishes = view.house, []
    alone = (
        [Step(device=draft.device, action=draft.action or "", arguments=draft.arguments or {})]
        if draft.device
        else []
    )
    for step in (*(draft.steps or ()), *alone):
        members = [it for it in house.members(step.device) if it in house.devices]
        if not members:
            raise Unreadable(
                "steps", f"This house has no device or group with the id “{step.device[:64]}”."
            )
        for key in members:
            device = house.devices[key]
            if not (action := device.kind.action(step.action.removeprefix(f"{device.type}_"))):
                has = listing(it.name for it in device.kind.actions) or "none"
                raise Unreadable(
                    "steps",
                    f"{capital(device.called)} has no action “{step.action[:64]}”. It has {has}.",
                )
            try:
                wish = Tool(device.kind, action).wish(house, key, step.arguments)
            except BadInput as error:
                raise Unreadable("steps", str(error)) from None
        wishes.append(replace(wish, device=step.device))
    return tuple(wishes)


def task_from(
    draft: ScheduleDraft, view: View, calendar: Calendar, old: Task | None = None
) -> Task:
    """What the draft leaves out is as it was. With no time, it is a timed command for now."""
    task, steps = old or Task(timing=Timing()), steps_from(draft, view)
    if draft.scene and (steps or as_key(draft.scene) not in view.house.scenes):
        why = (
            "Give a scene or steps, and not both."
            if steps
            else f"This house has no scene “{draft.scene[:64]}”."
        )
        raise Unreadable("scene", why)
    if draft.scene or steps:
        task = replace(task, steps=steps, scene=as_key(draft.scene) if draft.scene else None)
    elif not old or draft.steps == []:
        raise Unreadable("steps", "Say what it should do: a device and an action, or a scene.")
    if draft.lasts is not None:
        task = replace(task, lasts=length_in(draft.lasts) if draft.lasts else None)
    when = when_from(draft.when, calendar) if draft.when and draft.when != "now" else When()
    if when.until:
        raise Unreadable(
            "when", "Give a start and a length of time, or make a second schedule for the end."
        )
    task = task if when.lasts is None else replace(task, lasts=when.lasts)
    if when.is_now:
        if (not old and task.lasts is None) or (old and draft.when == ""):
            raise Unreadable("when", "Say when, such as “weekdays at 06:30”.")
        return task
    try:
        timing = timings.settled(when, calendar, draft.name or "")
    except times.NoSuchDate as impossible:
        raise Unreadable("when", str(impossible)) from None
    if isinstance(timing, timings.Unclear):
        raise Unreadable("when", f"{timing.question} Write it like 06:30 or 7 pm.")
    return replace(task, timing=timing, ahead=when.by)


def condition_from(
    draft: WatchDraft, view: View, calendar: Calendar, old: Condition | None = None
) -> Condition:
    key = draft.device or (old.device if old else "")
    if key not in view.house.devices:
        raise Unreadable(
            "device",
            f"This house has no device with the id “{key[:64]}”." if key else "Choose a device.",
        )
    condition = old
    if draft.condition is not None or not old or key != old.device:
        new = _read(draft.condition or "", key, view, calendar)
        condition = (
            replace(new, lasts=new.lasts or old.lasts, hours=new.hours or old.hours) if old else new
        )
    assert condition
    if draft.lasts or (draft.lasts == "" and old and condition.lasts == old.lasts):
        condition = replace(condition, lasts=length_in(draft.lasts) if draft.lasts else 0)
    if draft.hours or (draft.hours == "" and old and condition.hours == old.hours):
        condition = replace(condition, hours=_hours(draft.hours, calendar) if draft.hours else None)
    return condition


def _read(text: str, key: str, view: View, calendar: Calendar) -> Condition:
    conditions = Conditions(view, Targets(names_in(view), Setting()), calendar.today, key)
    try:
        with bounded(len(view.house.devices), times=4):
            found = (
                conditions.read(
                    words_of(undashed(text).replace(">", " above ").replace("<", " below "))
                )
                if text
                else None
            )
    except times.NoSuchDate as impossible:
        raise Unreadable("condition", str(impossible)) from None
    except TooTangled:
        found = None
    if isinstance(found, Declined):
        raise Unreadable("condition", found.answer.replace(", so I proposed nothing", ""))
    if not found or [it.device for it in found] != [key]:
        raise Unreadable(
            "condition",
            "Write what to watch for like “open”, “above 10”, “no motion” or “unchanged”.",
        )
    return found[0]


def _hours(text: str, calendar: Calendar) -> Hours:
    try:
        hours = hours_in(words_of(undashed(text)), calendar.today)
    except times.NoSuchDate as impossible:
        raise Unreadable("hours", str(impossible)) from None
    if hours is None:
        raise Unreadable(
            "hours",
            "Write the hours like “22:00 to 06:00”, “9 am to 5 pm on weekdays” or “weekends”.",
        )
    return hours


def of_terms(terms: Terms) -> dict[str, Any]:
    """A draft that reads back as these terms."""
    it = terms.condition
    number = (
        f"{it.field.replace('_', ' ')} {it.check} {figure(it.number)}{it.unit * bool(it.scale)}"
    )
    said = {
        Check.IS: it.word,
        Check.IS_NOT: f"not {it.word}",
        Check.UNCHANGED: f"{it.field.replace('_', ' ')} unchanged",
    }
    return {
        "name": terms.name or "",
        "device": it.device,
        "condition": said.get(it.check, number),
        "for": spoken_duration(it.lasts) if it.lasts else "",
        "hours": str(it.hours or ""),
        "tell": list(terms.tell),
        "urgent": terms.urgent,
    }
