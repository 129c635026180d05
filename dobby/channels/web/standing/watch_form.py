"""The form for a watch: what it shows, and what comes of the choices."""

from dataclasses import replace
from typing import Any

from multidict import MultiDict

from dobby.channels.web.forms.errors import validated
from dobby.channels.web.standing.forms import CHOICES, Form
from dobby.channels.web.standing.pickers import conditions, provisos, times
from dobby.readings.latest import View
from dobby.services.drafts.parts import Unreadable
from dobby.services.drafts.watches import WatchDraft, condition_from
from dobby.services.standing_changes import WantedWatch
from dobby.standing.state_check import Check
from dobby.understanding.resolve.periods import Calendar
from dobby.watches.condition import ANY_DEVICE, Condition
from dobby.watches.watch import Watch
from dobby.watches.worries import is_plain_news
from dobby.wording import say


class WatchForm(Form):
    """The form for a watch: its device, its condition, its hours and whom it tells."""

    def __init__(self, view: View, calendar: Calendar, old: Watch | None, asker: str) -> None:
        self._old = old
        condition, tell = (old.condition, old.tell) if old else (None, (asker,))
        self._proviso = condition.proviso if condition else None
        shown = {
            "device": condition.device if condition else "",
            "condition": conditions.show(condition),
            "for": times.show_length(condition.lasts if condition else None),
            "hours": times.show_watched_times(condition),
            "while": provisos.show(self._proviso, view),
            "once": bool(condition and condition.once),
            "news": bool(old and old.news),
            "tell": [key for key in view.house.people if key in tell],
            "urgent": bool(old and old.urgent),
            "name": old.name if old else "",
        }
        super().__init__(shown, view, calendar, is_new=old is None)

    def read(self, fields: MultiDict[str]) -> dict[str, Any]:
        return {
            "device": fields.get("device", ""),
            "condition": times.read(fields, "condition", conditions.show(None)),
            "for": times.read(fields, "for", times.show_length(None)),
            "hours": times.read(fields, "hours", times.show_watched_times(None)),
            "while": times.read(fields, "while", provisos.BLANK),
            "once": "next_time" in fields,  # Every form has a hidden field called "once".
            "news": "news" in fields,
            "tell": fields.getall("tell", []),
            "urgent": "urgent" in fields,
            "name": fields.get("name", ""),
        }

    def start_with(self, device: str) -> None:
        self.values["device"] = device

    def complete(self) -> dict[str, Any]:
        options = self._options()
        picked = self.values["condition"] = conditions.drawn(self.values["condition"], options)
        self.values["while"], choices = provisos.drawn(
            self.values["while"], self.view, self._proviso
        )
        people = {
            key: person.name if person.notify else say("{name} (no phone)", name=person.name)
            for key, person in self.view.house.people.items()
            if not person.shared or person.notify or key in self.shown["tell"]
        }
        return CHOICES | {
            "targets": {
                **conditions.targets(self.view),
                say("The whole house"): {ANY_DEVICE: say("Any device")},
            },
            "proviso_choices": choices,
            "conditions": options,
            "chosen": next((it for it in options if it.key == picked.get("is")), None),
            "people": people,
        }

    def wanted(self) -> WantedWatch:
        if not self.values["device"]:
            raise Unreadable("device", say("Choose a device."))
        plain = ("device", "tell", "urgent", "once", "news", "name")
        given = {name: self.values[name] for name in plain if self._changed(name)}
        draft = validated(WatchDraft, given | self._typed("condition", "for", "hours", "while"))
        condition = condition_from(draft, self.view, self._calendar, self._picked_condition())
        is_picked_afresh = self.is_new and not self._typed("condition")
        if is_picked_afresh and not draft.urgent and is_plain_news(condition, self.view):
            draft = draft.model_copy(update={"news": True})
        return WantedWatch(condition, draft, self._old)

    def _options(self) -> list[conditions.ConditionOption]:
        old = self._old.condition if self._old else None
        return conditions.offered(self.values["device"], self.view, old)

    def _picked_condition(self) -> Condition:
        """Return the stored condition, with what was picked on top. Text is read after this."""
        values = self.values
        blank = Condition(device=values["device"], field="", check=Check.IS)
        condition = old = self._old.condition if self._old else blank
        lasts, hours, at, proviso = old.lasts, old.hours, old.at, old.proviso
        is_known = values["device"] in (
            ANY_DEVICE,
            *self.view.house.devices,
        )  # Or the draft says so.
        if is_known and self._changed("device", "condition") and "text" not in values["condition"]:
            condition = conditions.condition_of(values["condition"], self._options())
        if self._is_newly_picked("for"):
            lasts = times.length_of(values["for"]) or 0
        if self._is_newly_picked("hours"):
            hours, at = times.watched_times_of(values["hours"])
        if self._is_newly_picked("while"):
            proviso = provisos.proviso_of(values["while"], "while", self.view, proviso)
        return replace(
            condition,
            lasts=lasts,
            hours=hours,
            at=at,
            proviso=proviso,
            once=old.once,
            ends=old.ends,
        )
