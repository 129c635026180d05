"""A watch in named parts."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from pydantic import BaseModel, Field

from dobby.readings.latest import View
from dobby.services.drafts.parts import Short, Unreadable, blaming, length_in
from dobby.understanding.english.time_phrases import undashed
from dobby.understanding.english.words import words_of
from dobby.understanding.fragments import condition_in
from dobby.understanding.resolve.hour_ranges import hours_in
from dobby.understanding.resolve.periods import Calendar
from dobby.understanding.resolve.unwatchable import Unwatchable
from dobby.understanding.work_limit import TooTangled, bounded
from dobby.values.hours import Hours
from dobby.values.locale import Locale
from dobby.watches.condition import Check, Condition
from dobby.watches.watch import WatchTerms
from dobby.wording import duration, say
from dobby.wording.figures import figure


class WatchDraft(BaseModel, extra="forbid", populate_by_name=True):
    """A watch, or a change to one, with its condition in words."""

    name: Short | None = None
    device: Short | None = None
    condition: Short | None = None
    lasts: Short | None = Field(None, alias="for")
    hours: Short | None = None
    tell: list[Short] | None = Field(None, max_length=100)
    urgent: bool | None = None


def condition_from(
    draft: WatchDraft, view: View, calendar: Calendar, old: Condition | None = None
) -> Condition:
    """The draft's condition. What it leaves out is as in `old`, and "" clears a part."""
    if not (key := draft.device or (old.device if old else "")):
        raise Unreadable("device", say("Choose a device."))
    if key not in view.house.devices:
        raise Unreadable("device", say("This house has no device with the id “{id}”.", id=key[:64]))
    lasts, hours = (old.lasts, old.hours) if old else (0, None)
    if draft.lasts is not None:
        lasts = length_in(draft.lasts) if draft.lasts else 0
    if draft.hours is not None:
        hours = _hours(draft.hours, calendar) if draft.hours else None
    if old and draft.condition is None and key == old.device:
        return replace(old, lasts=lasts, hours=hours)
    text = condition_in_words(old) if old and draft.condition is None else draft.condition or ""
    read = _read(text, key, view, calendar)
    return replace(read, lasts=read.lasts or lasts, hours=read.hours or hours)


def _read(text: str, key: str, view: View, calendar: Calendar) -> Condition:
    words, found = words_of(undashed(text).replace(">", " above ").replace("<", " below ")), None
    with blaming("condition"), suppress(TooTangled), bounded(len(view.house.devices)):
        found = condition_in(words, key, view, calendar) if words else None
    if not isinstance(found, tuple) and (own := _in_its_own_words(text, key, view)):
        return own
    if isinstance(found, Unwatchable):
        raise Unreadable("condition", found.error)
    if not found or [it.device for it in found] != [key]:
        raise Unreadable(
            "condition", say("Write it like “open”, “above 10”, “no motion” or “unchanged”.")
        )
    return found[0]


def _in_its_own_words(text: str, key: str, view: View) -> Condition | None:
    """A device's state may be any text, such as "trash in 2 days", which no grammar reads."""
    word = text.casefold().removeprefix("not ")
    check = Check.IS if word == text.casefold() else Check.IS_NOT
    for field in view.house.devices[key].kind.fields:
        if values := field.vocabulary(view[key].report).get(word):
            return Condition(device=key, field=field.name, check=check, word=word, values=values)
    return None


def _hours(text: str, calendar: Calendar) -> Hours:
    with blaming("hours"):
        if hours := hours_in(words_of(undashed(text)), calendar.today):
            return hours
    raise Unreadable(
        "hours", say("Write them like “22:00 to 06:00” or “9 am to 5 pm on weekdays”.")
    )


def condition_in_words(condition: Condition, number: str = "") -> str:
    """Return words that read back as this condition. `number` stands in for a threshold's own."""
    field, unit = condition.field.replace("_", " "), condition.unit
    space = "" if unit[:1] in ("", "%", "°") else " "
    said = {
        Check.IS: condition.word,
        Check.IS_NOT: f"not {condition.word}",
        Check.UNCHANGED: f"{field} unchanged",
    }
    return said.get(
        condition.check,
        f"{field} {condition.check} {number or figure(condition.number)}{space}{unit}",
    )


def of_terms(terms: WatchTerms) -> dict[str, Any]:
    """A draft that reads back as these terms. It is in English, which the grammar reads."""
    condition = terms.condition
    return {
        "name": terms.name or "",
        "device": condition.device,
        "condition": condition_in_words(condition),
        "for": str(duration(condition.lasts)) if condition.lasts else "",
        "hours": str(condition.hours.in_words(Locale())) if condition.hours else "",
        "tell": list(terms.tell),
        "urgent": terms.urgent,
    }
