"""The forms for a schedule and a watch: what each shows, and what comes of the choices."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import time
from typing import Any

from multidict import MultiDict

from dobby.channels.web.forms.errors import validated
from dobby.channels.web.forms.state import FormState
from dobby.channels.web.standing.pickers import dates, provisos, steps, times
from dobby.readings.latest import View
from dobby.schedules import revising
from dobby.schedules.schedule import Schedule
from dobby.schedules.task import End, Task
from dobby.schedules.timing import Timing
from dobby.services.drafts.parts import Unreadable, blaming
from dobby.services.drafts.schedules import ScheduleDraft, steps_from, task_from
from dobby.services.standing_changes import WantedSchedule, WantedWatch
from dobby.understanding.resolve import schedule_timing
from dobby.understanding.resolve.periods import Calendar
from dobby.values.hours import EVERY_DAY
from dobby.values.locale import weekday_name
from dobby.values.requests import Command
from dobby.wording import say

_USUAL_START = Timing(days=EVERY_DAY, at=time(7))
CHOICES = {
    "day_names": [(weekday_name(day), weekday_name(day, short=True)) for day in EVERY_DAY],
    "units": times.UNITS,
    "offsets": times.offsets,
}


class Form(FormState):
    """A form made of pickers. A post may give any picker's value as text, as the API does."""

    def __init__(
        self, shown: Mapping[str, Any], view: View, calendar: Calendar, *, is_new: bool
    ) -> None:
        super().__init__(shown)
        self.view, self.is_new, self._calendar = view, is_new, calendar

    def read(self, fields: MultiDict[str]) -> dict[str, Any]:
        """Return the values that a post gives."""
        raise NotImplementedError

    def start_with(self, device: str) -> None:
        """Choose this device on a new form."""
        raise NotImplementedError

    def complete(self) -> dict[str, Any]:
        """Make a first choice wherever one is missing, and return what the pickers offer."""
        raise NotImplementedError

    def wanted(self) -> WantedSchedule | WantedWatch:
        """Return what the form asks for. What was left alone stays exactly as it is stored."""
        raise NotImplementedError

    def blame(self, error: Unreadable) -> None:
        """Put an error beside the picker that it is about."""
        part = {"scene": "steps", "until": "for"}.get(error.part, error.part)
        self.errors[part if part in self.values else None] = error.message

    def _changed(self, *names: str) -> bool:
        return self.is_new or any(self.values[name] != self.shown[name] for name in names)

    def _typed(self, *names: str) -> dict[str, str]:
        """Return those of these values that were changed, and were posted as text."""
        changed = {name: self.values[name] for name in names if self._changed(name)}
        return {name: value["text"] for name, value in changed.items() if "text" in value}

    def _is_newly_picked(self, name: str) -> bool:
        return self._changed(name) and "text" not in self.values[name]


class ScheduleForm(Form):
    """The form for a schedule: its steps, its start, its end and its name."""

    def __init__(self, view: View, calendar: Calendar, old: Schedule | None) -> None:
        task = old.task if old else Task(timing=_USUAL_START)
        self._old = old
        self._only_if = task.only_if
        self._is_a_timer = bool(old and revising.is_a_running_timer(old))
        shown = {
            "steps": steps.show(task.steps, task.scene, view),
            "when": times.show_start(task.timing, calendar, ahead=task.ahead),
            "dates": dates.show(task.timing.dates),
            "only_if": provisos.show(task.only_if, view),
            "for": times.show_end(task, calendar),
            "then": steps.show(task.end.steps if task.end else (), None, view),
            "name": old.name if old else "",
        }
        super().__init__(shown, view, calendar, is_new=old is None)

    def read(self, fields: MultiDict[str]) -> dict[str, Any]:
        is_picked = times.is_picked(fields, "for")
        end = times.read(fields, "for", self.shown["for"]) if is_picked else None
        then = steps.read(fields, "then", self.view) if end else self.shown["then"]
        return {
            "steps": steps.read(fields, "steps", self.view),
            "when": times.read(fields, "when", self.shown["when"] | {"repeat": "now"}),
            "dates": times.read(fields, "dates", self.shown["dates"]),
            "only_if": times.read(fields, "only_if", self.shown["only_if"]),
            "for": end or {"text": fields.get("for", "")},
            "then": steps.following(then, steps.replaced(fields, "steps"), self.view),
            "name": fields.get("name", ""),
        }

    def start_with(self, device: str) -> None:
        self.values["steps"] = steps.show([Command(device, "", {})], None, self.view)

    def complete(self) -> dict[str, Any]:
        rows = {name: steps.drawn(self.values[name], self.view) for name in ("steps", "then")}
        self.values |= {name: [it.picked for it in own] for name, own in rows.items()}
        self.values["only_if"], choices = provisos.drawn(
            self.values["only_if"], self.view, self._only_if
        )
        return CHOICES | {
            "proviso_choices": choices,
            "rows": rows,
            "spare_row": steps.spare_row,
            "is_a_timer": self._is_a_timer,
            "targets": steps.targets(self.view),
            "takes_time": steps.takes_time(rows["steps"], self.view),
            "scenes": steps.scenes(self.view),
            "suns": times.SUNS,
            "knows_the_sun": bool(self.view.locale.place),
        }

    def wanted(self) -> WantedSchedule:
        draft = self._draft()
        task = self._old.task if self._old else Task(timing=Timing())
        task = self._with_picked_condition(self._with_picked_start(self._with_picked_length(task)))
        task = task_from(draft, self.view, self._calendar, task, is_a_timer=self._is_a_timer)
        if self.values["for"].get("how") == "at":
            task = self._with_end_steps(self._with_picked_end(task))
        wanted = WantedSchedule(task, draft.name, self._old)
        if wanted.starts_now and task.lasts is None:
            raise Unreadable(
                "when", say("Choose when it starts, or give it an end to start it now.")
            )
        return wanted

    def _draft(self) -> ScheduleDraft:
        """Return the steps, the name, and whatever else was posted as text."""
        given: dict[str, Any] = self._typed("when", "for", "only_if")
        if self._changed("steps"):
            given |= steps.in_draft(self.values["steps"], self.view)
        if self._changed("name"):
            given["name"] = self.values["name"]
        if self._old and self.values["when"].get("repeat") == "now":
            given["when"] = ""  # Which is refused, since only a new schedule can start now.
        return validated(ScheduleDraft, given)

    def _with_picked_length(self, task: Task) -> Task:
        end = self.values["for"]
        if not self._is_newly_picked("for") or end["how"] == "at":
            return task
        if end["how"] != "after":
            return task.without_end()
        if (seconds := times.length_of(end)) is None:
            raise Unreadable("for", say("Fill in how long it lasts."))
        return task.lasting(seconds)

    def _with_picked_start(self, task: Task) -> Task:
        picked, own_dates = self.values["when"], self.values["dates"]
        if "text" in picked or not self._changed("when", "dates") or picked["repeat"] == "now":
            return task
        if own_dates.get("how") == "days":  # The days of the week are hidden then.
            picked = picked | {"days": [str(day) for day in EVERY_DAY]}
        start = times.start_of(picked)
        if start.days and "text" not in own_dates:
            start = dates.narrowed(start, own_dates)
        with blaming("when"):
            timing = schedule_timing.settled(start, self._calendar)
        assert isinstance(timing, Timing)  # A picked time leaves nothing to ask.
        return replace(revising.moved(task, timing, self._calendar.locale), ahead=start.by)

    def _with_picked_condition(self, task: Task) -> Task:
        if self.values["when"].get("repeat") == "now" or not self._is_newly_picked("only_if"):
            return task
        only_if = provisos.proviso_of(self.values["only_if"], "only_if", self.view, self._only_if)
        return replace(task, only_if=only_if)

    def _with_picked_end(self, task: Task) -> Task:
        picked, calendar = self.values["for"], self._calendar
        if not (self._changed("for") or (self._changed("when") and picked["day"])):
            return task
        end = times.end_of(picked, repeats=self.values["when"].get("repeat") == "weekly")
        with blaming("for"):
            if task.timing.once or task.timing.days:
                return schedule_timing.with_end(task, end, calendar, is_a_timer=self._is_a_timer)
            ends = schedule_timing.following(end, calendar)
        return task.lasting((ends - calendar.now).total_seconds())

    def _with_end_steps(self, task: Task) -> Task:
        """Return the task with the steps chosen for its end. With none, the start is undone."""
        if task.end_time is None or not self._changed("for", "then"):
            return task
        try:
            given = {"steps": steps.in_steps(self.values["then"], self.view, "then")}
            commands = steps_from(validated(ScheduleDraft, given), self.view)
        except Unreadable as error:
            raise Unreadable("then", error.message) from None
        if task.end:
            return replace(task, end=replace(task.end, steps=commands))
        if commands:
            return replace(task.without_end(), end=End(timing=task.end_time, steps=commands))
        return task
