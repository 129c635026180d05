"""A reminder's pickers: what they show of one, and the terms that they come to."""

from datetime import date, time, timedelta
from typing import Any

from multidict import MultiDict

from dobby.readings.latest import View
from dobby.reminders.reminder import LONGEST_TEXT, Reminder, Terms
from dobby.reminders.triggers import Crossing, Monthly, Trigger, presence_of
from dobby.reminders.validation import TOO_LONG, cannot_see, unknown_person
from dobby.schedules.timing import Timing
from dobby.services.drafts.parts import Unreadable
from dobby.values.hours import EVERY_DAY
from dobby.values.text import scrub
from dobby.wording import say

KEPT = "kept"  # The choice for a time that no picker can show, such as sunset.
_LISTS = ("people", "days")
_TEXTS = ("text", "how", "date", "time", "day_of_month", "crosser", "every_time", "follow_up")
_YEARS = range(2000, 3000)
_LONGEST_TYPED = 1000


def typed_in(fields: MultiDict[str]) -> dict[str, Any]:
    lists = {name: [scrub(it) for it in fields.getall(name, [])] for name in _LISTS}
    return lists | {name: scrub(fields.get(name, ""), _LONGEST_TYPED) for name in _TEXTS}


def blank(person: str, today: date) -> dict[str, Any]:
    return dict.fromkeys(_TEXTS, "") | {
        "people": [person],
        "days": [],
        "how": "once",
        "date": today.isoformat(),
        "day_of_month": str(today.day),
        "crosser": person,
    }


def shown(reminder: Reminder, view: View, today: date) -> dict[str, Any]:
    wait = reminder.follow_up
    return blank(reminder.person, today) | {
        "text": reminder.text,
        "follow_up": str(round(wait.total_seconds())) if wait else "",
        **_pickers_for(reminder.trigger, view),
    }


def terms_from(values: dict[str, Any], view: View, old: Reminder | None, today: date) -> Terms:
    """Raises `Unreadable`, with the name of the picker at fault."""
    if not (text := " ".join(values["text"].split())):
        raise Unreadable("text", say("Say what the reminder is about."))
    if len(text) > LONGEST_TEXT:
        raise Unreadable("text", TOO_LONG)
    if not values["people"]:
        raise Unreadable("people", say("Say who the reminder is for."))
    wait = _number(values["follow_up"])
    trigger = old.trigger if old and values["how"] == KEPT else _trigger(values, view)
    if old and values["how"] != KEPT:  # The pickers show no seconds, which is no reason to move it.
        was = _trigger(before, view) if (before := shown(old, view, today))["how"] != KEPT else None
        trigger = old.trigger if trigger == was else trigger
    return Terms(
        text=text,
        people=tuple(dict.fromkeys(values["people"])),
        trigger=trigger,
        follow_up=timedelta(seconds=wait) if wait else None,
    )


def _pickers_for(trigger: Trigger, view: View) -> dict[str, Any]:
    match trigger:
        case Crossing(leaving=False, not_before=None) if trigger.device in view.house.devices:
            every_time = "on" if trigger.every_time else ""
            return {"how": "home", "crosser": trigger.person, "every_time": every_time}
        case Monthly(month=None):
            return {
                "how": "monthly",
                "day_of_month": str(trigger.day),
                "time": f"{trigger.at:%H:%M}",
            }
        case Timing(once=once) if once:
            local = once.astimezone(view.locale.zone)
            return {"how": "once", "date": local.date().isoformat(), "time": f"{local:%H:%M}"}
        case Timing(days=days, at=at) if trigger == Timing(days=days, at=at):
            return {"how": "weekly", "days": list(map(str, days)), "time": f"{at:%H:%M}"}
    return {"how": KEPT}


def _trigger(values: dict[str, Any], view: View) -> Trigger:
    if values["how"] == "home":
        return _homecoming(values, view)
    try:
        at = time.fromisoformat(values["time"]).replace(tzinfo=None)
    except ValueError:
        raise Unreadable("when", say("Choose a time.")) from None
    if values["how"] == "weekly":
        if not (days := tuple(it for it in EVERY_DAY if str(it) in values["days"])):
            raise Unreadable("when", say("Choose at least one day."))
        return Timing(days=days, at=at)
    if values["how"] == "monthly":
        if not 1 <= (day := _number(values["day_of_month"])) <= 31:
            raise Unreadable("when", say("Choose a day of the month."))
        return Monthly(day=day, at=at)
    return Timing(once=view.locale.at(_date(values["date"]), at))


def _homecoming(values: dict[str, Any], view: View) -> Crossing:
    if (person := values["crosser"]) not in view.house.people:
        raise Unreadable("when", unknown_person(person))
    if not (device := presence_of(person, view)):
        raise Unreadable("when", cannot_see(view.house.people[person].name))
    return Crossing(person=person, device=device, every_time=bool(values["every_time"]))


def _date(text: str) -> date:
    try:
        if (day := date.fromisoformat(text)).year in _YEARS:
            return day
    except ValueError:
        pass
    raise Unreadable("when", say("Choose a day."))


def _number(text: str) -> int:
    return int(text) if text.isascii() and text.isdigit() and len(text) < 9 else 0
