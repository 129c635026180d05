"""From "we're away until Sunday" to the period that is meant."""

import re
from collections.abc import Iterable
from dataclasses import replace
from datetime import datetime, timedelta

from dobby.understanding.english import date_phrases, time_words
from dobby.understanding.english.time_phrases import When, when_of
from dobby.understanding.english.words import Words, words_of
from dobby.understanding.frames import Frame, FrameKind, Interpretation
from dobby.understanding.intents import ManageStanding, RunCommands, StandingAction
from dobby.understanding.resolve.periods import Calendar
from dobby.understanding.resolve.request import Request, first_bound
from dobby.understanding.resolve.schedule_timing import following
from dobby.values.periods import Period

_JOINT = re.compile(
    r"(?:^| )(?:(?P<whole>through|thru)|(?P<length>for)|until|till|til|to|before"
    r"|(?:and |but )?(?:(?:we |were |well )?(?:are |will )?(?:be |get |come |coming |getting )?"
    r"(?:not |wont be )?(?:back|home)|return(?:ing)?)(?: until| till| by)?) "
)
_VAGUE = re.compile(
    r"(for|over) (christmas|xmas|easter|thanksgiving|new years?)|(until|till) after .+|"
    r"for (a (few|number of)|some|several) \w+|for a (while|bit)|for the holidays"
)
_DAYS_IN = {"night": 1, "week": 7, "fortnight": 14, "month": 30, "year": 365}
_PAST_EVERY_LIMIT = 10_000  # Days.
_AN_EVENING_OUT = timedelta(hours=12)


def absence(frames: Iterable[Frame], request: Request) -> Interpretation | None:
    calendar = request.house.calendar

    def bind(frame: Frame) -> ManageStanding | RunCommands | None:
        action, slots = StandingAction(frame.means[0]), frame.slots
        asked = ManageStanding(action, every="every" in slots, unsure="unsure" in slots)
        if asked.action is StandingAction.LIST:
            return replace(asked, asks_if_away=True)
        if request.sentence.doubtful:
            return None
        if "shy" in frame.slots and not request.context.is_away:
            return None  # "We're home" may be a phrase of the household's own.
        words = frame.slots["when"].words if "when" in frame.slots else ()
        words = ("until", *frame.slots["end"].words) if "end" in frame.slots else words
        if not words and (switch := _switch_so_called(request, action)):
            return switch
        if not words or _VAGUE.fullmatch(" ".join(words)):
            return None if asked.unsure else asked  # "I'm off" is only a goodbye.
        if (period := period_of(words, calendar)) is None:
            return None
        is_until_a_day = period.end == calendar.locale.at(calendar.locale.date(period.end))
        is_brief = period.end - period.start < _AN_EVENING_OUT and not is_until_a_day
        return replace(asked, period=period, unsure=asked.unsure or is_brief)

    return first_bound(frames, bind)


def _switch_so_called(request: Request, action: StandingAction) -> RunCommands | None:
    """A house's own "Holiday mode" is what those words mean, as it is after "turn on"."""
    words = request.sentence.words
    if words[-1] != "mode" or action is not StandingAction.AWAY:
        return None
    if not request.house.names.is_a_name(words[-2:]):
        return None
    turning_on = request.sentence.with_words(("turn", "on", *words[-2:]))
    found = request.part(turning_on).read(FrameKind.COMMAND)
    return found.intent if found and isinstance(found.intent, RunCommands) else None


def answered(asked: ManageStanding, words: Words, calendar: Calendar) -> ManageStanding | None:
    """With the answer to "Until when?"."""
    ways = (("until", *words), words, ("for", *words))
    period = next(filter(None, (period_of(it, calendar) for it in ways)), None)
    return replace(asked, period=period) if period else None


def period_of(words: Words, calendar: Calendar) -> Period | None:
    """A day of return is outside the period, so that the house is ready for it."""
    text, locale = time_words.in_digits(words), calendar.locale
    dates = date_phrases.two_dates(text, calendar.today)
    if dates and date_phrases.opens_with_two_dates(re.sub("^(from|between) (the )?", "", text)):
        return Period(locale.at(dates["first"]), locale.at(dates["last"]))
    for joint in _JOINT.finditer(re.sub(r"^(between .+?) and ", r"\1 to ", text)):
        before, after = joint.string[: joint.start()], joint.string[joint.end() :]
        start = _start(before, calendar) if before else calendar.now
        if start and (end := _end(after, joint, replace(calendar, now=max(start, calendar.now)))):
            return Period(start, end)
    return _whole_days(text, calendar)


def _start(text: str, calendar: Calendar) -> datetime | None:
    text = re.sub(r"^(from|between|starting( from)?|as of|leaving) ", "", text)
    if text in ("now", "today"):
        return calendar.now
    when = _moment(text, calendar)
    return following(when, calendar) if when else None


def _end(text: str, joint: re.Match[str], calendar: Calendar) -> datetime | None:
    """`calendar` stands at the time of leaving."""
    if joint["length"]:
        seconds = _length(text)
        return calendar.now + timedelta(seconds=seconds) if seconds else None
    if found := re.fullmatch(r"(?:the )?(end of )?(.+)", text):
        days = date_phrases.period_in(found[2], calendar.today)
        if days and (found[1] or joint["whole"]):
            return calendar.locale.at(days[1] + timedelta(1))
        if days and days[0] > calendar.today:
            return calendar.locale.at(days[0])
    if (when := _moment(text, calendar)) is None:
        return None
    if joint["whole"] and when.day and not (when.has_a_time or when.part):
        when = replace(when, day=when.day + timedelta(1))
    return following(when, calendar)


def _length(text: str) -> float | None:
    text = re.sub("^(the next|about|around|another) ", "", text)
    found = re.fullmatch(rf"(?:(\d{{1,4}}|a|a couple of) )?({'|'.join(_DAYS_IN)})s?", text)
    if found is None:
        return time_words.length(text)
    count = {None: 1, "a": 1, "a couple of": 2}.get(found[1]) or int(found[1])
    return min(count * _DAYS_IN[found[2]], _PAST_EVERY_LIMIT) * 86400


def _moment(text: str, calendar: Calendar) -> When | None:
    words = words_of(text)
    when = when_of(words, calendar.today) or when_of(("at", *words), calendar.today)
    if when and not (when.days or when.lasts or when.until or when.irregular or when.has_dates):
        return when
    day = date_phrases.day_in(text, calendar.today)
    return When(day=day) if day else None


def _whole_days(text: str, calendar: Calendar) -> Period | None:
    """From "this weekend", "all next week", "tomorrow" or "for a week from Monday"."""
    swapped = re.fullmatch(r"(for .+) ((?:from|starting) (?!now).+)", text)
    if swapped:
        return period_of(words_of(f"{swapped[2]} {swapped[1]}"), calendar)
    text = re.sub(r"^(for |over |during |in )?(all (of )?|the (rest|whole) of )?", "", text)
    day = date_phrases.day_in(re.sub("^day ", "", text), calendar.today)
    days = date_phrases.period_in(text, calendar.today) or (day and (day, day))
    if not days:
        return None
    return Period(calendar.locale.at(days[0]), calendar.locale.at(days[1] + timedelta(1)))
