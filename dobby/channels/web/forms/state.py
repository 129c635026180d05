"""One form being filled in: what is stored, what was typed, and what is wrong."""

import json
from collections.abc import Mapping
from typing import Any

from dobby.channels.web.forms.hidden import WAS
from dobby.wording import NOTHING, Message, say

CHANGED_MEANWHILE = say(
    "Somebody changed this meanwhile, so nothing was done. Check it, and try again."
)
MERGED = say(
    "This was changed meanwhile, so nothing was saved."
    " This now shows that change with yours on top. Check it, and save again."
)


class FormState:
    """A form's values by field name. They must be JSON's own types: lists, and not tuples."""

    def __init__(self, shown: Mapping[str, Any]) -> None:
        self.shown = dict(shown)  # As it is stored now.
        self.values = dict(shown)  # With what the person typed on top.
        self.errors: dict[str | None, Message] = {}  # By field, or under None for the whole form.

    def take(self, typed: Mapping[str, Any], fields: Mapping[str, str]) -> bool:
        """Lay what the person changed over what is stored, and return whether it may be saved.

        It may not if what is stored has changed since their form was drawn. `errors` then says so.
        """
        was = _as_drawn(fields, self.shown)
        self.values = dict(self.shown)
        for name, value in typed.items():
            if name not in was or value == was[name]:
                continue
            self.values[name] = value
            if (stored := self.shown.get(name)) not in (was[name], value):
                self.errors[name] = _changed_to(stored)
        if has_changed(fields, self.shown):
            self.errors[None] = MERGED
        return not self.errors

    @property
    def problem(self) -> Message:
        """The sentence for the top of the page, which is empty if nothing is wrong."""
        if None in self.errors:
            return self.errors[None]
        return say("Nothing was saved. See what is marked below.") if self.errors else NOTHING


def _changed_to(stored: object) -> Message:
    if stored and isinstance(stored, str):
        return say("Somebody changed this to “{value}”. Saving again replaces that.", value=stored)
    return say("Somebody changed this. Saving again replaces that.")


def has_changed(fields: Mapping[str, str], shown: Mapping[str, Any]) -> bool:
    """Return whether the posted form was drawn from anything other than `shown`."""
    was = _as_drawn(fields, shown)
    return any(was[name] != value for name, value in shown.items() if name in was)


def _as_drawn(fields: Mapping[str, str], shown: Mapping[str, Any]) -> Mapping[str, Any]:
    """A post that does not say what its form showed is taken to be up to date."""
    try:
        return dict(json.loads(fields.get(WAS, "")))
    except (ValueError, TypeError):
        return shown
