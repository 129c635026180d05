"""The weather now, and its forecast."""

from collections import Counter, defaultdict
from dataclasses import replace
from datetime import UTC, date, datetime, time, timedelta
from typing import Any

from dobby.devices.declaration import DeviceType, Outlook, Situation
from dobby.devices.fields import Field, Verdict, as_time, by_english
from dobby.devices.sensors import HUMIDITY, TEMPERATURE, percentage
from dobby.devices.setpoints import degrees
from dobby.values.decisions import Call
from dobby.values.locale import Locale, weekday_name
from dobby.values.periods import Period
from dobby.values.reports import Report, Value, as_number
from dobby.values.text import scrub
from dobby.values.units import Scale, with_unit
from dobby.wording import Message, comma_list, say, say_in, sentences

_OUT = "[[it] [like]] [out|outside|out there]"
_KINDS_OF_SKY = {
    "rainy": ("rainy", "pouring", "lightning and rainy", "snowy and rainy"),
    "snowy": ("snowy", "snowy and rainy"),
    "cloudy": ("cloudy", "windy and cloudy"),
    "windy": ("windy", "windy and cloudy"),
    "sunny": ("sunny",),
    "fog": ("fog",),
}


def _one_of(clause: Message, *skies: str) -> Verdict:
    return Verdict(lambda sky, _unit: any(it in str(sky) for it in skies), clause)


SKY = Field(
    "sky",
    say_in("reading", "sky"),
    measured=True,
    sums_up=True,
    words=by_english(
        say_in("weather", "clear"),
        say_in("weather", "cloudy"),
        say_in("weather", "fog"),
        say_in("weather", "hail"),
        say_in("weather", "lightning"),
        say_in("weather", "lightning and rainy"),
        say_in("weather", "partly cloudy"),
        say_in("weather", "pouring"),
        say_in("weather", "rainy"),
        say_in("weather", "severe"),
        say_in("weather", "snowy"),
        say_in("weather", "snowy and rainy"),
        say_in("weather", "sunny"),
        say_in("weather", "windy"),
        say_in("weather", "windy and cloudy"),
    ),
    values=lambda _report: _KINDS_OF_SKY,
    verdicts={
        "raining": _one_of(say_in("weather", "rainy"), "rainy", "pouring"),
        "snowing": _one_of(say_in("weather", "snowy"), "snowy"),
        "sunny": _one_of(say_in("weather", "sunny"), "sunny"),
        "foggy": _one_of(say_in("weather", "fog"), "fog"),
    },
    asks=(
        f"[what is|how is] [the] [current] weather [doing|looking] [like] {_OUT}",
        f"(what|which) [(kind|sort|type) of] weather (is it|do we have|have we got) {_OUT}",
        "what is it like (out|outside|out there)",
        "is it (raining|snowing|sunny|cloudy|nice|windy|foggy|overcast) [or (raining|sunny"
        "|cloudy)] [out|outside]",
    ),
)
_SKIES = {
    "partlycloudy": "partly cloudy",
    "clear-night": "clear",
    "exceptional": "severe",
    "windy-variant": "windy and cloudy",
}
_FORECASTS = {1: "daily", 4: "twice_daily", 2: "hourly"}  # By feature, the handiest first.
_MOST_DAYS = 7


def _sky(condition: str) -> str:
    return _SKIES.get(condition, scrub(condition, 40)).replace("-", " and ")


def read(report: Report, scale: Scale) -> dict[str, Value | None]:
    return {
        SKY.name: None if report.state == "unknown" else _sky(report.state),
        TEMPERATURE.name: degrees(report, "temperature", scale),
        HUMIDITY.name: percentage(report.number("humidity")),
    }


def _forecast_type(report: Report) -> str | None:
    return next((name for feature, name in _FORECASTS.items() if report.supports(feature)), None)


def ask(report: Report, _period: Period) -> Call | None:
    kind = _forecast_type(report)
    return Call("get_forecasts", {"type": kind}) if kind else None


def describe(answer: Any, period: Period, situation: Situation[Any], locale: Locale) -> Message:
    days: dict[date, list[Any]] = defaultdict(list)
    for entry in answer["forecast"] or ():
        day = _date_of(str(entry.get("datetime")), situation.report, locale)
        if day and locale.date(period.start) <= day and locale.at(day) < period.end:
            days[day].append(entry)
    outlooks = ((day, _day(entries, situation)) for day, entries in sorted(days.items()))
    forecasts = [
        say("{weekday}: {weather}.", weekday=weekday_name(day.weekday()), weather=outlook)
        for day, outlook in outlooks
        if outlook
    ]
    return sentences(*forecasts[:_MOST_DAYS]) or say("The forecast does not cover that.")


def _date_of(stamp: str, report: Report, locale: Locale) -> date | None:
    """The day that an entry is about. A daily entry's stamp may be a date and not an instant."""
    if (seconds := as_time(stamp, report.zone)) is None:
        return None
    written = datetime.fromisoformat(stamp)
    local = datetime.fromtimestamp(seconds, UTC).astimezone(locale.zone)
    if _forecast_type(report) != "daily":
        return local.date()
    # Midnight in any zone, UTC included, stands for its date. So does a time in a zone of its own.
    if written.time() == time.min or written.utcoffset() != timedelta(0):
        return written.date()
    # Local midnight, converted at today's offset, is an hour early once the clocks have gone back.
    return local.date() + timedelta(days=1 if local.time() == time(23) else 0)


def _day(entries: list[Any], situation: Situation[Any]) -> Message:
    report, scale = situation.report, situation.scale
    reports = [
        replace(report, attributes={"temperature_unit": report.word("temperature_unit"), **entry})
        for entry in entries
    ]
    temperatures = [
        found
        for part in reports
        for name in ("temperature", "templow")
        if (found := degrees(part, name, scale)) is not None
    ]
    chances = [
        found
        for entry in entries
        if (found := as_number(entry.get("precipitation_probability"))) is not None
    ]
    skies = Counter(_sky(entry["condition"]) for entry in entries if entry.get("condition"))
    parts = [SKY.word(sky) for sky, _ in skies.most_common(1)]
    if temperatures:
        low, high = min(temperatures), max(temperatures)
        highest = with_unit(high, f"°{scale}")
        parts.append(highest if low == high else say("{low} to {high}", low=low, high=highest))
    if chances:
        parts.append(say("{chance} chance of rain or snow", chance=with_unit(max(chances), "%")))
    elif amount := sum(as_number(entry.get("precipitation")) or 0 for entry in entries):
        if unit := scrub(report.word("precipitation_unit") or "", 10):
            parts.append(say("{amount} of rain or snow", amount=with_unit(amount, unit)))
        else:
            parts.append(say("some rain or snow"))
    return comma_list(parts)


_FEELS = "(warm|hot|cold|cool|chilly|nice|sunny|cloudy|rainy|wet|dry|windy|freezing)"
TYPES = [
    DeviceType(
        name="weather",
        label=say_in("type of device", "weather"),
        plural=say_in("type of device", "weather services"),
        icon="M7 19a4 4 0 0 1 0-8 6 6 0 0 1 11.5 1.5A3.3 3.3 0 0 1 18 19z",
        domains=("weather",),
        takes_the_rest=True,
        nouns=("weather", "outside", "forecast"),
        topics=r"\b(sunny|cloudy|windy|stormy?|fog(gy)?|(rain|snow)(y|ing)?|umbrella)\b",
        fields=(SKY, replace(TEMPERATURE, incidental=True), replace(HUMIDITY, incidental=True)),
        read=read,
        outlook=Outlook(
            call=ask,
            describe=describe,
            asks=(
                "[what is|how is|give me|tell me] [the] [weather] forecast [looking] [like]",
                "(will it|is it (going|supposed|meant) to) (rain|snow|freeze"
                f"|(be|get) {_FEELS}) {_OUT}",
                "(do|will|should) (i|we) (need|bring|take) (an umbrella|a coat|a jacket)",
                f"how {_FEELS} (will it|is it going to) (be|get) {_OUT}",
                "what (will the (weather|temperature) be|is the (weather|temperature) going"
                " to (be|do)) [like]",
            ),
            asks_with_a_time=(
                "[what is|how is|tell me] [the] weather [looking] [like] [outside]",
                "what is the (high|low) [temperature]|[is there] any rain|is it (raining|snowing)",
            ),
            usual_days=2,
        ),
    )
]
