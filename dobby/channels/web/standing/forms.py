"""The two forms: what each shows of an item, and the draft that comes of what was typed."""

from functools import partial
from typing import Any

from multidict import MultiDict
from pydantic import ValidationError

from dobby.channels.web.admin.forms import device_labels, step_targets
from dobby.channels.web.admin.inputs import Input, Shape, step_row
from dobby.channels.web.forms.errors import plain_errors
from dobby.channels.web.forms.state import FormState
from dobby.devices.fields import TIME
from dobby.house.model import House
from dobby.house.sections import SceneStep
from dobby.readings.latest import View
from dobby.schedules.schedule import Schedule
from dobby.talk.drafts.parts import Unreadable
from dobby.talk.drafts.schedules import ScheduleDraft
from dobby.talk.drafts.watches import WatchDraft, of_terms
from dobby.talk.phrases.periods import Calendar
from dobby.values.text import capital
from dobby.values.units import spoken_duration
from dobby.watches.watch import Watch

_input = partial(Input, applies=None)  # They are not in the house file.
_NAME = _input(("name",), "Name", hint="Left empty, it is named after the device")


class Form(FormState):
    def __init__(self, house: House, inputs: list[Input], shown: dict[str, Any]) -> None:
        super().__init__(shown)
        self.house, self.inputs = house, inputs

    def fill_in(self, fields: MultiDict[str]) -> bool:
        """Take what was typed, and return whether it may be saved."""
        return self.take({it.name: it.typed(fields) for it in self.inputs}, fields)

    def draft(self, *, is_new: bool) -> ScheduleDraft | WatchDraft:
        """Of an item that is there already, only what was changed."""
        given = {key: it for key, it in self.values.items() if is_new or it != self.shown[key]}
        if "steps" in given or "scene" in given:
            rows = next(it for it in self.inputs if it.name == "steps").written(
                self.values["steps"], self.house
            )
            assert isinstance(rows, list)
            steps = [
                {"device": it.pop("device"), "action": it.pop("action"), "arguments": it}
                for it in rows
            ]
            given |= {"scene": self.values.get("scene"), "steps": steps}
        try:
            return (WatchDraft if "condition" in self.values else ScheduleDraft).model_validate(
                given
            )
        except ValidationError as error:
            name, sentence = next(iter(plain_errors(error).items()))
            raise Unreadable(name or "", sentence) from None


def schedule_form(view: View, calendar: Calendar, old: Schedule | None) -> Form:
    house = view.house
    scenes = {"": "None"} | {key: capital(it.name) for key, it in house.scenes.items()}
    times = (
        "Such as: weekdays at 06:30, tomorrow at 7 pm, in 10 minutes, every day 30 minutes before"
        " sunset"
    )
    inputs = [
        _input(("when",), "When", hint=f"{times}. With “by 08:00”, a thermostat starts in time"),
        _input(
            ("steps",),
            "Do this",
            Shape.STEPS,
            "Some actions take a value, such as 70",
            step_targets(house),
        ),
        *(
            [_input(("scene",), "Or run a scene", Shape.SELECT, options=scenes)]
            * bool(house.scenes)
        ),
        _input(
            ("for",),
            "For how long",
            hint="Such as 20 minutes, if Dobby should end it. With no “When”, it starts now",
        ),
        _NAME,
    ]
    if old is None:
        return Form(house, inputs, {"when": "", "steps": [], "scene": "", "for": "", "name": ""})
    task, locale = old.task, calendar.locale
    word = "by" if task.ahead else "at"
    when = task.timing.in_words(locale, calendar.now, word)
    if task.until:
        when += f" until {task.until.time_of_day}"
    if task.timing.once:
        when = f"{task.timing.once.astimezone(locale.zone):%Y-%m-%d {word} %H:%M}"
    steps = (
        SceneStep(
            device=it.device,
            action=it.action,
            **{k: v for k, v in it.arguments.items() if (k, v) != ("unit", locale.scale)},
        )
        for it in task.steps
    )
    shown = {
        "when": when,
        "steps": [step_row(it, house) for it in steps],
        "scene": task.scene or "",
        "for": spoken_duration(task.lasts) if task.lasts else "",
        "name": old.name,
    }
    return Form(house, inputs, shown)


def conditions(view: View) -> dict[str, list[str]]:
    """For each device, some that it can be watched for."""
    found = {}
    for key, device in view.house.devices.items():
        reading, own = view[key], list[str]()
        for each in device.kind.fields:
            value, name = reading.state.get(each.name), each.name.replace("_", " ")
            if isinstance(value, str):
                by_values = reversed(each.vocabulary(reading.report).items())
                own += reversed({values: word for word, values in by_values}.values())
            elif value is not None and reading.units.get(each.name) != TIME:
                shown = each.show(value, reading.units.get(each.name), view.locale)
                own += [f"{name} {way} {shown}" for way in ("above", "below")]
        found[key] = [*dict.fromkeys(own), "unchanged"]
    return found


def watch_form(view: View, old: Watch | None) -> Form:
    house = view.house
    people = {
        key: it.name + " (no phone)" * (not it.notify)
        for key, it in house.people.items()
        if not it.shared or it.notify or (old and key in old.tell) or key == view.person
    }
    inputs = [
        _input(("device",), "Device", Shape.SELECT, options={"": "Choose…"} | device_labels(house)),
        _input(
            ("condition",),
            "When it is",
            hint="Such as: open, unlocked, above 2 kW, humidity below 30, no motion, unchanged",
        ),
        _input(("for",), "For how long", hint="Such as 10 minutes. Left empty, at once"),
        _input(
            ("hours",), "Only during", hint="Such as 22:00 to 06:00, or 9 am to 5 pm on weekdays"
        ),
        _input(
            ("tell",), "Tell", Shape.TICKS, "On their phones. The thread is always told", people
        ),
        _input(("urgent",), "Even in quiet hours", Shape.SWITCH),
        _NAME,
    ]
    empty = {
        **dict.fromkeys(("name", "device", "condition", "for", "hours"), ""),
        "tell": [view.person],
        "urgent": False,
    }
    return Form(house, inputs, of_terms(old.terms) if old else empty)
