"""A calendar. What its events say is somebody's text, and only ever read out."""

from datetime import UTC, date, datetime, timedelta
from typing import Any

from dobby.devices.declaration import DeviceType, Outlook, Situation
from dobby.devices.fields import TIME, Field, as_time, by_english, text_of
from dobby.values.decisions import Call
from dobby.values.locale import Locale, short_date
from dobby.values.periods import Period
from dobby.values.reports import Report, Value
from dobby.values.text import scrub
from dobby.values.units import Scale
from dobby.wording import Message, say, say_in, say_plural
from dobby.wording.messages import Series

DIARY = Field(
    "diary",
    say_in("reading", "diary"),
    words=by_english(
        say_in("state of a calendar", "busy"),
        say_in("state of a calendar", "free now"),
    ),
)
EVENT = Field(
    "event",
    say_in("reading", "event"),
    says=lambda value: say_in("after “It is”", "with “{value}”", value=value),
    verbatim=True,
    measured=True,
)
STARTS = Field(
    "starts",
    say_in("reading", "starts"),
    says=lambda value: say_in("when an event starts", "from {time}", time=value),
    unit=TIME,
    measured=True,
)
_MOST_EVENTS = 12


def read(report: Report, _scale: Scale) -> dict[str, Value | None]:
    if report.state not in ("on", "off"):
        return {}
    return {
        DIARY.name: "busy" if report.state == "on" else "free now",
        EVENT.name: text_of(report, "message"),
        STARTS.name: as_time(report.word("start_time"), report.zone),
    }


def ask(_report: Report, period: Period) -> Call:
    ends = {"start_date_time": period.start.isoformat(), "end_date_time": period.end.isoformat()}
    return Call("get_events", ends)


def describe(answer: Any, period: Period, situation: Situation[Any], locale: Locale) -> Message:
    one_day = locale.date(period.start) == locale.date(period.end - timedelta(seconds=1))
    # Not every calendar sorts its events, and the first ones are those that are read out.
    ordered = sorted(answer["events"], key=lambda event: _instant(event["start"], locale))
    events = [_event(event, period, locale, one_day=one_day) for event in ordered[:_MOST_EVENTS]]
    if (more := len(answer["events"]) - _MOST_EVENTS) > 0:
        events.append(say_plural("and {count} more", "and {count} more", more))
    when, device = locale.span(period), situation.name
    if not events:
        return say("{when}, {device} has nothing.", when=when, device=device)
    return say(
        "{when}, {device} has {events}.",
        when=when,
        device=device,
        events=Series(tuple(events), "; "),
    )


def _instant(stamp: str, locale: Locale) -> datetime:
    if "T" in stamp:
        return datetime.fromisoformat(stamp).astimezone(UTC)
    return locale.at(date.fromisoformat(stamp))


def _when(event: Any, period: Period, locale: Locale, *, one_day: bool) -> Message:
    start, end = _instant(event["start"], locale), _instant(event["end"], locale)
    began_earlier = locale.date(start) < locale.date(period.start)
    if "T" in event["start"]:
        if began_earlier:
            ends_that_day = one_day and locale.date(end) == locale.date(period.start)
            return say("until {time}", time=locale.time(end) if ends_that_day else locale.when(end))
        if one_day:
            return say("at {time}", time=locale.time(start))
        return say("on {date}", date=locale.when(start))
    first, last = locale.date(start), locale.date(end) - timedelta(days=1)  # The end is exclusive.
    if one_day:
        return say("all day")
    if last > first:
        return say("from {start} to {end}", start=short_date(first), end=short_date(last))
    return say("on {date}, all day", date=short_date(first))


def _event(event: Any, period: Period, locale: Locale, *, one_day: bool) -> Message:
    when = _when(event, period, locale, one_day=one_day)
    summary = scrub(event.get("summary") or "", 120)
    title = say("“{text}”", text=summary) if summary else say("an untitled event")
    if event.get("status") == "tentative":
        title = say("{event} (tentative)", event=title)
    if place := scrub(event.get("location") or "", 80):
        return say("{event} {when}, at {place}", event=title, when=when, place=place)
    return say("{event} {when}", event=title, when=when)


_ON_IT = "(on|in) <name>"
_EVENTS = "(events|appointments|meetings|plans)"
_PLANNED = "[on|planned|scheduled|going on|coming up|booked]"
TYPES = [
    DeviceType(
        name="calendar",
        label=say_in("type of device", "calendar"),
        plural=say_in("type of device", "calendars"),
        icon="M4 6h16v14H4zM4 11h16M8 3v5M16 3v5",
        domains=("calendar",),
        takes_the_rest=True,
        nouns=("calendar", "diary", "agenda"),
        topics=r"\b(meetings?|appointments?|events?|plans|planned|visit(ing|ors?)?|classes|booked"
        r"|(am i|are we) \w+ing)\b",
        fields=(DIARY, EVENT, STARTS),
        read=read,
        outlook=Outlook(
            call=ask,
            describe=describe,
            asks=(
                "(what is [next|coming up]|[is there] anything|(what do|do) (i|we) have"
                f" [anything]|what <_:text> (is|are|do (i|we) have)) {_ON_IT}",
                f"(do (i|we) have|have (i|we) got|are there) any [upcoming] {_EVENTS} [{_ON_IT}]",
                f"(what|when) is (my|our|the) next (event|appointment|meeting) [{_ON_IT}]",
                "what is coming up|(read|show) [me] <name>|what does <name> look like",
            ),
            asks_with_a_time=(
                f"what [<_:text>] (do (i|we) have|have (i|we) got) {_PLANNED}",
                f"(do (i|we) have|have (i|we) got|is there) anything {_PLANNED}|anything on",
                "what is (on|happening|planned|[on] (my|our|the) schedule)|check <name>",
                "(am i|are we) (free|busy)|what (am i|are we) doing",
            ),
            usual_days=7,
        ),
    )
]
