"""A watch in named parts."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from pydantic import BaseModel, Field

from dobby.readings.latest import View
from dobby.services.drafts.parts import Short, Unreadable, blaming, length_in
from dobby.services.drafts.provisos import condition_words, proviso_from
from dobby.standing.state_check import Check, StateCheck
from dobby.understanding.english.time_phrases import undashed
from dobby.understanding.english.words import words_of
from dobby.understanding.fragments import condition_in
from dobby.understanding.resolve.check_times import check_time_in
from dobby.understanding.resolve.hour_ranges import hours_in
from dobby.understanding.resolve.periods import Calendar
from dobby.understanding.resolve.unwatchable import Unwatchable
from dobby.understanding.work_limit import TooTangled, bounded
from dobby.values.hours import Hours
from dobby.values.locale import Locale
from dobby.watches.condition import ANY_DEVICE, CheckTime, Condition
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
    at: Short | None = None
    proviso: Short | None = Field(None, alias="while")
    once: bool | None = None
    news: bool | None = None
    tell: list[Short] | None = Field(None, max_length=100)
    urgent: bool | None = None


def condition_from(
    draft: WatchDraft, view: View, calendar: Calendar, old: Condition | None = None
) -> Condition:
    """The draft's condition. What it leaves out is as in `old`, and "" clears a part."""
    if not (key := draft.device or (old.device if old else "")):
        raise Unreadable("device", say("Choose a device."))
    if key not in view.house.devices and key != ANY_DEVICE:
        raise Unreadable("device", say("This house has no device with the id “{id}”.", id=key[:64]))
    given = _with_its_parts(
        old or Condition(device=key, field="", check=Check.IS), draft, view, calendar
    )
    if old and draft.condition is None and key == old.device:
        return given
    text = condition_in_words(old) if old and draft.condition is None else draft.condition or ""
    read = _read(text, key, view, calendar)
    # The wait that "low" or "offline" implies gives way to one that the draft gives.
    is_implied = read.is_of_any_device and draft.lasts is not None
    return replace(
        read,
        lasts=given.lasts if is_implied else read.lasts or given.lasts,
        hours=read.hours or given.hours,
        at=read.at or given.at,
        proviso=read.proviso or given.proviso,
        ends=read.ends or given.ends,
        once=read.once or given.once,
    )


def _with_its_parts(old: Condition, draft: WatchDraft, view: View, calendar: Calendar) -> Condition:
    """The condition with whatever the draft gives beside its check."""
    new = old if draft.once is None else replace(old, once=draft.once)
    if draft.lasts is not None:
        new = replace(new, lasts=length_in(draft.lasts) if draft.lasts else 0)
    if draft.hours is not None:
        new = replace(new, hours=_hours(draft.hours, calendar) if draft.hours else None)
    if draft.at is not None:
        new = replace(new, at=_check_time(draft.at, calendar) if draft.at else None)
    if draft.proviso is not None:
        read = proviso_from(draft.proviso, "while", view, calendar) if draft.proviso else None
        new = replace(new, proviso=read)
    return new


def _read(text: str, key: str, view: View, calendar: Calendar) -> Condition:
    words, found = condition_words(text), None
    if key == ANY_DEVICE and words:
        is_of_batteries = words[0] in ("battery", "batteries")
        words = ("any", *words) if is_of_batteries else ("any", "device", "is", *words)
    with blaming("condition"), suppress(TooTangled), bounded(len(view.house.devices)):
        device = None if key == ANY_DEVICE else key
        found = condition_in(words, device, view, calendar) if words else None
    if key == ANY_DEVICE and not (isinstance(found, tuple) and found[0].is_of_any_device):
        raise Unreadable(
            "condition",
            say("For any device, write “offline”, “battery low” or “battery below 20%”."),
        )
    if not isinstance(found, tuple) and (own := _in_its_own_words(text, key, view)):
        return own
    if isinstance(found, Unwatchable):
        raise Unreadable("condition", found.error)
    if not found or [it.device for it in found] != [key]:
        raise Unreadable(
            "condition", say("Write it like “open”, “above 10”, “no motion” or “unchanged”.")
        )
    return found[0]


def _check_time(text: str, calendar: Calendar) -> CheckTime:
    words = words_of(undashed(text))
    with blaming("at"):
        for said in (words, ("at", *words)):
            if at := check_time_in(said, calendar, may_be_a_delay=True):
                return at
    raise Unreadable("at", say("Write it like “10 pm”, “22:00 on weekdays” or “tonight at 11”."))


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


def condition_in_words(condition: StateCheck, number: str = "") -> str:
    """Return words that read back as this check. `number` stands in for each of its numbers."""
    field, unit = condition.field.replace("_", " "), condition.unit
    space = "" if unit[:1] in ("", "%", "°") else " "
    low, high = (number or figure(it) for it in (condition.number, condition.upper))
    said = {
        Check.IS: condition.word,
        Check.IS_NOT: f"not {condition.word}",
        Check.BETWEEN: f"{field} between {low} and {high}{space}{unit}",
        Check.OUTSIDE: f"{field} outside {low} to {high}{space}{unit}",
        Check.UNCHANGED: f"{field} unchanged",
        Check.FINISHED: "done",
    }
    return said.get(condition.check, f"{field} {condition.check} {low}{space}{unit}")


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
