"""A calendar. What its events say is somebody's text, and only ever read out."""

from datetime import UTC, date, datetime, timedelta
from typing import Any

from dobby.devices.declaration import DeviceType, Outlook, Situation
from dobby.devices.fields import TIME, Field, as_time, text_of
from dobby.values.decisions import Call
from dobby.values.locale import Locale, short_date
from dobby.values.periods import Period
from dobby.values.reports import Report, Value
from dobby.values.text import capital, scrub
from dobby.values.units import Scale

DIARY = Field("diary")
EVENT = Field("event", says="with “{}”", verbatim=True, measured=True)
STARTS = Field("starts", says="from {}", unit=TIME, measured=True)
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


def tell(answer: Any, period: Period, situation: Situation[Any], locale: Locale) -> str:
    one_day = locale.date(period.start) == locale.date(period.end - timedelta(seconds=1))
    # Not every calendar sorts its events, and the first ones are those that are read out.
    ordered = sorted(answer["events"], key=lambda event: _instant(event["start"], locale))
    events = [_event(event, period, locale, one_day=one_day) for event in ordered[:_MOST_EVENTS]]
    if (more := len(answer["events"]) - _MOST_EVENTS) > 0:
        events.append(f"and {more} more")
    return f"{capital(locale.span(period))}, {situation.name} has {'; '.join(events) or 'nothing'}."


def _instant(stamp: str, locale: Locale) -> datetime:
    if "T" in stamp:
        return datetime.fromisoformat(stamp).astimezone(UTC)
    return locale.at(date.fromisoformat(stamp))


def _when(event: Any, period: Period, locale: Locale, *, one_day: bool) -> str:
    start, end = _instant(event["start"], locale), _instant(event["end"], locale)
    began_earlier = locale.date(start) < locale.date(period.start)
    if "T" in event["start"]:
        if began_earlier:
            ends_that_day = one_day and locale.date(end) == locale.date(period.start)
            return f"until {locale.time(end) if ends_that_day else locale.when(end)}"
        return f"at {locale.time(start)}" if one_day else f"on {locale.when(start)}"
    first, last = locale.date(start), locale.date(end) - timedelta(days=1)  # The end is exclusive.
    if one_day:
        return "all day"
    if last > first:
        return f"from {short_date(first)} to {short_date(last)}"
    return f"on {short_date(first)}, all day"


def _event(event: Any, period: Period, locale: Locale, *, one_day: bool) -> str:
    when = _when(event, period, locale, one_day=one_day)
    title = f"“{scrub(event['summary'], 120)}”" if event.get("summary") else "an untitled event"
    if event.get("status") == "tentative":
        title += " (tentative)"
    where = f", at {scrub(event['location'], 80)}" if event.get("location") else ""
    return f"{title} {when}{where}"


_ON_IT = "(on|in) <name>"
_THINGS = "(events|appointments|meetings|plans)"
_PLANNED = "[on|planned|scheduled|going on|coming up|booked]"
TYPES = [
    DeviceType(
        name="calendar",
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
            tell=tell,
            asks=(
                "(what is [next|coming up]|[is there] anything|(what do|do) (i|we) have"
                f" [anything]|what <_:text> (is|are|do (i|we) have)) {_ON_IT}",
                f"(do (i|we) have|have (i|we) got|are there) any [upcoming] {_THINGS} [{_ON_IT}]",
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
