"""The two forms: what each shows of an item, and the draft that comes of what was chosen."""

from calendar import day_name
from collections.abc import Mapping
from datetime import time
from typing import Any, TypeVar

from multidict import MultiDict
from pydantic import BaseModel, ValidationError

from dobby.channels.web.forms.errors import plain_errors
from dobby.channels.web.forms.state import FormState
from dobby.channels.web.standing.end_steps import DraftWithEndSteps
from dobby.channels.web.standing.pickers import conditions, steps, times
from dobby.readings.latest import View
from dobby.schedules.revising import is_a_running_timer
from dobby.schedules.schedule import Schedule
from dobby.schedules.task import Task
from dobby.schedules.timing import Sun, Timing
from dobby.services.drafts.parts import Unreadable
from dobby.services.drafts.schedules import ScheduleDraft
from dobby.services.drafts.watches import WatchDraft
from dobby.understanding.resolve.periods import Calendar
from dobby.values.hours import EVERY_DAY
from dobby.values.requests import Command
from dobby.watches.watch import Watch

Draft = TypeVar("Draft", bound=BaseModel)

_USUAL_START = Timing(days=EVERY_DAY, at=time(7))
_CHOICES = {"day_names": list(day_name), "units": times.UNITS, "offsets": times.offsets}


class Form(FormState):
    """Its values are by picker. A post may give any of them as text instead, as the API does."""

    def __init__(self, shown: Mapping[str, Any], view: View, *, is_new: bool) -> None:
        super().__init__(shown)
        self.view, self.is_new = view, is_new

    def read(self, fields: MultiDict[str]) -> dict[str, Any]:
        """Return the values that a post gives."""
        raise NotImplementedError

    def start_with(self, device: str) -> None:
        raise NotImplementedError

    def complete(self) -> dict[str, Any]:
        """Make a first choice wherever one is missing, and return what the pickers offer."""
        raise NotImplementedError

    def draft(self) -> ScheduleDraft | WatchDraft:
        """Of an item that is there already, only what was changed."""
        raise NotImplementedError

    def blame(self, error: Unreadable) -> None:
        part = {"scene": "steps", "until": "for"}.get(error.part, error.part)
        self.errors[part if part in self.values else None] = str(error)

    def _changed(self, *names: str) -> bool:
        return self.is_new or any(self.values[it] != self.shown[it] for it in names)


class ScheduleForm(Form):
    def __init__(self, view: View, calendar: Calendar, old: Schedule | None) -> None:
        task = old.task if old else Task(timing=_USUAL_START)
        self._is_a_timer = bool(old and is_a_running_timer(old))
        shown = {
            "steps": steps.show(task.steps, task.scene, view),
            "when": times.show_start(task.timing, calendar, ahead=task.ahead),
            "for": times.show_end(task, calendar),
            "then": steps.show(task.end.steps if task.end else (), None, view),
            "name": old.name if old else "",
        }
        super().__init__(shown, view, is_new=old is None)

    def read(self, fields: MultiDict[str]) -> dict[str, Any]:
        is_picked = times.is_picked(fields, "for")
        end = times.read(fields, "for", self.shown["for"]) if is_picked else None
        then = steps.read(fields, "then", self.view) if end else self.shown["then"]
        return {
            "steps": steps.read(fields, "steps", self.view),
            "when": times.read(fields, "when", self.shown["when"] | {"repeat": "now"}),
            "for": end or {"text": fields.get("for", "")},
            "then": steps.following(then, steps.replaced(fields, "steps"), self.view),
            "name": fields.get("name", ""),
        }

    def start_with(self, device: str) -> None:
        self.values["steps"] = steps.show([Command(device, "", {})], None, self.view)

    def complete(self) -> dict[str, Any]:
        rows = {name: steps.drawn(self.values[name], self.view) for name in ("steps", "then")}
        self.values |= {name: [it.picked for it in own] for name, own in rows.items()}
        return _CHOICES | {
            "rows": rows,
            "spare_row": steps.spare_row,
            "is_a_timer": self._is_a_timer,
            "targets": steps.targets(self.view),
            "takes_time": steps.takes_time(rows["steps"], self.view),
            "suns": list(Sun) if self.view.locale.place else [],
        }

    def draft(self) -> ScheduleDraft:
        given: dict[str, Any] = {}
        if self._changed("steps"):
            given |= steps.in_draft(self.values["steps"], self.view)
        if self._changed("when"):
            given["when"] = times.start_in_words(self.values["when"])
        repeat, end = self.values["when"].get("repeat"), self.values["for"]
        if self._changed("for") or (self._changed("when") and end.get("day")):
            given |= times.end_in_words(end, repeats=repeat == "weekly")
        if end.get("how") == "at" and repeat != "now" and self._changed("for", "then"):
            given["then"] = steps.in_steps(self.values["then"], self.view, "then")
        if self._changed("name"):
            given["name"] = self.values["name"]
        if self.is_new and not any(given.get(it) for it in ("when", "for", "until")):
            raise Unreadable("when", "Choose when it starts, or give it an end to start it now.")
        return _validated(DraftWithEndSteps, given)


class WatchForm(Form):
    def __init__(self, view: View, old: Watch | None, asker: str) -> None:
        self._old = old
        condition, tell = (old.condition, old.tell) if old else (None, (asker,))
        shown = {
            "device": condition.device if condition else "",
            "condition": conditions.show(condition),
            "for": times.show_length(condition.lasts if condition else None),
            "hours": times.show_hours(condition.hours if condition else None),
            "tell": [key for key in view.house.people if key in tell],
            "urgent": bool(old and old.urgent),
            "name": old.name if old else "",
        }
        super().__init__(shown, view, is_new=old is None)

    def read(self, fields: MultiDict[str]) -> dict[str, Any]:
        return {
            "device": fields.get("device", ""),
            "condition": times.read(fields, "condition", conditions.show(None)),
            "for": times.read(fields, "for", times.show_length(None)),
            "hours": times.read(fields, "hours", times.show_hours(None)),
            "tell": fields.getall("tell", []),
            "urgent": "urgent" in fields,
            "name": fields.get("name", ""),
        }

    def start_with(self, device: str) -> None:
        self.values["device"] = device

    def complete(self) -> dict[str, Any]:
        old = self._old.condition if self._old else None
        options = conditions.offered(self.values["device"], self.view, old)
        picked = self.values["condition"] = conditions.drawn(self.values["condition"], options)
        people = {
            key: person.name if person.notify else f"{person.name} (no phone)"
            for key, person in self.view.house.people.items()
            if not person.shared or person.notify or key in self.shown["tell"]
        }
        return _CHOICES | {
            "targets": conditions.targets(self.view),
            "conditions": options,
            "chosen": next((it for it in options if it.key == picked.get("is")), None),
            "people": people,
        }

    def draft(self) -> WatchDraft:
        if not self.values["device"]:
            raise Unreadable("device", "Choose a device.")
        plain = ("device", "tell", "urgent", "name")
        given = {name: self.values[name] for name in plain if self._changed(name)}
        if self._changed("device", "condition"):
            given["condition"] = conditions.in_words(self.values["condition"])
        if self._changed("for"):
            given["for"] = times.length_in_words(self.values["for"])
        if self._changed("hours"):
            given["hours"] = times.hours_in_words(self.values["hours"])
        return _validated(WatchDraft, given)


def _validated(shape: type[Draft], given: Mapping[str, Any]) -> Draft:
    try:
        return shape.model_validate(given)
    except ValidationError as error:
        name, sentence = next(iter(plain_errors(error).items()))
        raise Unreadable(name or "", sentence) from None
