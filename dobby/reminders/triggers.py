"""What brings a reminder up: a schedule's timing, a day of the month, or somebody's coming home."""

from calendar import monthrange
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, datetime, time
from itertools import count
from typing import Literal, TypeAlias

from dobby.devices.surroundings import PLACE
from dobby.readings.latest import View
from dobby.readings.reading import Reading
from dobby.schedules.timing import Firing, Timing
from dobby.values.locale import Locale, shown_date
from dobby.values.text import folded
from dobby.wording import Message, say

_A_LEAP_YEAR = 2000


@dataclass(frozen=True, kw_only=True)
class Monthly:
    """One day of every month, or with `month`, of every year. A short month uses its last day."""

    day: int
    at: time
    month: int | None = None
    kind: Literal["monthly"] = "monthly"

    def firings(self, after: datetime, last_day: date | None, locale: Locale) -> Iterator[Firing]:
        today = locale.date(after)
        for months in count(today.year * 12 + today.month - 1):
            year, month = months // 12, months % 12 + 1
            day = date(year, month, min(self.day, monthrange(year, month)[1]))
            is_new = last_day is None or day > last_day
            if self.month in (None, month) and is_new and locale.at(day, self.at) > after:
                yield Firing(locale.at(day, self.at), day)

    def in_words(self, locale: Locale, _now: datetime) -> Message:
        at = locale.clock(self.at)
        if self.month:
            month = shown_date(date(_A_LEAP_YEAR, self.month, 1), "MMMM")
            return say("every year on {day} {month} at {time}", day=self.day, month=month, time=at)
        if self.day == 31:
            return say("on the last day of each month at {time}", time=at)
        return say("on day {day} of each month at {time}", day=self.day, time=at)


@dataclass(frozen=True, kw_only=True)
class Crossing:
    """Somebody comes home, or leaves it."""

    person: str
    device: str  # Their presence.
    leaving: bool = False
    every_time: bool = False
    not_before: datetime | None = None
    kind: Literal["crossing"] = "crossing"

    def is_across(self, reading: Reading) -> bool | None:
        """Whether they are on the side that brings the reminder up. None if that is not known."""
        place = reading.state.get(PLACE.name)
        return None if place is None else (place == "home") != self.leaving

    def in_words(self, name: str | None, locale: Locale, now: datetime) -> Message:
        """With no name, it is said to that person."""
        ways = (
            {
                (False, False): say("when you get home"),
                (False, True): say("each time you get home"),
                (True, False): say("when you leave home"),
                (True, True): say("each time you leave home"),
            }
            if name is None
            else {
                (False, False): say("when {person} gets home", person=name),
                (False, True): say("each time {person} gets home", person=name),
                (True, False): say("when {person} leaves home", person=name),
                (True, True): say("each time {person} leaves home", person=name),
            }
        )
        when = ways[self.leaving, self.every_time]
        if self.not_before and self.not_before > now:
            return say("{event}, from {when}", event=when, when=locale.until(self.not_before, now))
        return when


Trigger: TypeAlias = Crossing | Monthly | Timing


def repeats(trigger: Trigger) -> bool:
    if isinstance(trigger, Crossing):
        return trigger.every_time
    return isinstance(trigger, Monthly) or trigger.once is None


def presence_of(person: str, view: View) -> str | None:
    """The presence device in this view that has the person's id or name, if only one has."""
    names = {folded(person), folded(view.house.people[person].name)}
    found = [
        key
        for key, device in view.house.devices.items()
        if device.kind.is_somebody
        and not names.isdisjoint(map(folded, (key, device.name, *device.aliases)))
    ]
    return found[0] if len(found) == 1 else None
