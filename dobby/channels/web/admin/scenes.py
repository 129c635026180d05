"""A scene's form, whose steps are chosen with the same picker as a schedule's."""

import sys
from collections.abc import Set
from typing import Any

from multidict import MultiDict

from dobby.channels.web.admin.entry_form import EntryForm, in_step
from dobby.channels.web.admin.inputs import Input, Shape, step_row
from dobby.channels.web.standing.pickers import steps
from dobby.channels.web.standing.pickers.actions import split_key
from dobby.channels.web.standing.pickers.times import Picked
from dobby.house.editing import Patch
from dobby.house.sections import SceneStep
from dobby.readings.latest import Readings, View
from dobby.readings.reading import Reading
from dobby.services.drafts.parts import Unreadable
from dobby.values.requests import Command
from dobby.values.units import Scale
from dobby.wording import say

_STEPS = Input(("steps",), say("Steps"), Shape.STEPS)


class _HouseFileView(View):
    """Every device in the house file, with the readings of only those that the owner may see."""

    def __init__(self, readings: Readings, person: str) -> None:
        super().__init__(readings, person)
        self._visible, self.house = self.house.devices, readings.house

    def __getitem__(self, device: str) -> Reading:
        return super().__getitem__(device) if device in self._visible else Reading()


class SceneForm(EntryForm):
    """The form for a scene. Its values hold each step as text, as a step can also be posted."""

    def __init__(self, readings: Readings, person: str, key: str | None) -> None:
        super().__init__(readings.house, readings.locale, "scenes", key)
        self._view = _HouseFileView(readings, person)
        self._posted: list[Picked] | None = None

    def typed(self, fields: MultiDict[str]) -> dict[str, Any]:
        typed = super().typed(fields)
        if "steps.row" in fields:
            self._posted = self.rows_in(fields)
            stored = list(zip(self.shown["steps"], self._as_rows(self.shown["steps"]), strict=True))
            typed["steps"] = [self._as_text(row, stored) for row in self._posted]
        return typed

    def patch(self, past_people: Set[str], scale: Scale | None) -> Patch | None:
        try:
            steps.in_steps(self._posted or (), self._view, "steps")
        except Unreadable as error:
            self.errors["steps"] = error.message
        for at, row in enumerate(self._posted or ()):
            is_new = self.values["steps"][at] not in self.shown["steps"]
            if is_new and (advice := steps.out_of_range(row, self._view)):
                self.errors.setdefault("steps", in_step(at, advice))
        if not self.values["steps"]:
            self.errors["steps"] = say("Choose at least one device.")
        return super().patch(past_people, scale)

    def rows_in(self, fields: MultiDict[str]) -> list[Picked]:
        return steps.read(fields, "steps", self._view, most=sys.maxsize)

    def picker(self, rows: list[Picked] | None = None) -> dict[str, Any]:
        """Return what `admin/steps.html` draws: these rows, or else the form's own."""
        rows = self._as_rows(self.values["steps"]) if rows is None else rows
        return {
            "rows": {"steps": steps.drawn(rows, self._view)},
            "spare_row": steps.spare_row,
            "targets": steps.targets(self._view),
            "scenes": {},
        }

    def _as_rows(self, texts: list[list[str]]) -> list[Picked]:
        written = _STEPS.written(texts, self.house)
        assert isinstance(written, list)
        commands = [Command(it.pop("device"), it.pop("action"), it) for it in written]
        rows = steps.show(commands, None, self._view)
        for row, drawn in zip(rows, steps.drawn(rows, self._view), strict=True):
            for each in drawn.chosen.inputs if drawn.chosen else ():
                if each.is_a_number and each.argument in row["values"]:  # The file may say "70%".
                    row["values"][each.argument] = row["values"][each.argument].rstrip("%° ")
        return rows

    def _as_text(self, row: Picked, stored: list[tuple[list[str], Picked]]) -> list[str]:
        """A step that was left alone keeps the spelling that it has in the house file."""
        for text, old in stored:
            if {**old, "id": row["id"]} == row:
                return text
        action, fixed = split_key(row["action"])
        arguments = fixed | {name: it for name, it in row["values"].items() if it}
        step: dict[str, Any] = {**arguments, "device": row["device"], "action": action}
        return step_row(SceneStep.model_construct(**step), self.house)
