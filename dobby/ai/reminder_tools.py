"""A model's or an agent's tools for reminders. Neither can say that one was done."""

import re
from typing import Any

from dobby.ai.device_tools import parsed
from dobby.ai.turn import ModelTool
from dobby.devices.declaration import Arguments
from dobby.readings.latest import View
from dobby.reminders.service import Reminders
from dobby.services.drafts.parts import Short
from dobby.services.drafts.reminders import ReminderDraft, request_from
from dobby.services.lookups import LookupResult
from dobby.understanding.device_search import as_data
from dobby.understanding.english.reminder_times import ReminderTime
from dobby.understanding.reminder_intents import ManageReminders, ReminderAction, SetReminder
from dobby.understanding.resolve.periods import Calendar
from dobby.understanding.tools import schema_of
from dobby.values.failures import BadInput
from dobby.values.requests import Asker
from dobby.values.text import has_phrase

_MOST_LISTED = 50
_ABOUT_REMEMBERING = re.compile(r"(?i)\b(remind|remember|forg[eo]t|nudge|nag|memory|slips?\b)")


class NewReminder(Arguments):
    """The arguments of `reminder_add`."""

    text: Short
    when: Short
    person: Short = "me"
    tell_me_after: Short = ""


class WhichReminder(Arguments):
    """The arguments of `reminder_cancel`."""

    text: Short
    person: Short = ""


def may_be_wanted(message: str) -> bool:
    """The tools would lengthen every prompt, so only a message that may need them gets them."""
    return bool(_ABOUT_REMEMBERING.search(message))


def tools(
    reminders: Reminders, asker: Asker, view: View, calendar: Calendar, *, may_act: bool
) -> dict[str, ModelTool]:
    async def list_all(_arguments: dict[str, Any]) -> LookupResult:
        shown = reminders.seen_by(asker)[:_MOST_LISTED]
        rows = "\n".join(as_data(str(reminders.summary(it))) for it in shown)
        return LookupResult(rows or "There are none.", private=True)

    async def add(arguments: dict[str, Any]) -> SetReminder:
        given = parsed(NewReminder, arguments)
        draft = ReminderDraft(people=[given.person], **given.model_dump(exclude={"person"}))
        asked = request_from(draft, view, calendar)
        if not asked.text or asked.time == ReminderTime():
            raise BadInput("Give the reminder's `text`, and its time in `when`.")
        return asked

    async def cancel(arguments: dict[str, Any]) -> ManageReminders:
        given = parsed(WhichReminder, arguments)
        found = [
            it
            for it in reminders.seen_by(asker)
            if not it.finished
            and has_phrase(it.text, given.text)
            and given.person.casefold() in ("", it.person)
        ]
        if len({(it.text, it.made) for it in found}) != 1:
            raise BadInput("That must fit exactly one reminder. Use reminder_list for their texts.")
        return ManageReminders(ReminderAction.CANCEL, tuple(it.id for it in found), every=True)

    listed = "This person's reminders, and whether each was marked done"
    reading = {"reminder_list": ModelTool(listed, schema_of(Arguments), list_all)}
    adds = "Remind somebody. `when` is in words: tomorrow at 7pm, when I get home."
    writing = {
        "reminder_add": ModelTool(adds, schema_of(NewReminder), add),
        "reminder_cancel": ModelTool("Cancel a reminder", schema_of(WhichReminder), cancel),
    }
    return reading | writing if may_act else reading
