"""What the words that say when come to on the house's clock, or what must be asked first."""

import re
from dataclasses import dataclass, replace
from datetime import date, datetime, time, timedelta

from dobby.schedules.dates import MOST_DAYS_APART, MOST_WEEKS_APART, Dates
from dobby.schedules.task import Task
from dobby.schedules.timing import NO_LOCATION, Sun, Timing
from dobby.understanding.english import time_words
from dobby.understanding.english.time_phrases import When, when_of
from dobby.understanding.english.time_words import NoSuchDate
from dobby.understanding.english.words import Words
from dobby.understanding.resolve.periods import Calendar
from dobby.wording import Message, say

_PLAINLY_NEXT = timedelta(hours=2)  # At half past five, "at six" needs no question.
_HINTS = {
    "morning": r"morning|wake|breakfast|sunrise",
    "afternoon": r"afternoon|lunch",
    "evening": r"evening|dinner|supper",
    "night": r"night|bed ?time|sleep",
}
_BEGINS = {"morning": time(6), "afternoon": time(12), "evening": time(17), "night": time(21)}
_SMALL_HOURS = time(6)
_NOT_THAT_DAY = {
    Sun.DAWN: say("There is no dawn here on that day."),
    Sun.SUNRISE: say("There is no sunrise here on that day."),
    Sun.SUNSET: say("There is no sunset here on that day."),
    Sun.DUSK: say("There is no dusk here on that day."),
}


@dataclass(frozen=True)
class Unclear:
    """A question to put before a time can be settled, with answers for buttons."""

    question: Message
    answers: tuple[Message, ...] = ()


def settled(when: When, calendar: Calendar, hint: str = "") -> Timing | Unclear:
    """`hint` is a name, such as "morning warmup", that may say which half of the day is meant."""
    if when.irregular:
        raise NoSuchDate(
            say(
                "A schedule can repeat on days of the week, or every so many days or weeks, but not"
                " like that."
            )
        )
    if when.every_weeks != 1 and not when.days:
        when = replace(when, days=((when.first or calendar.today).weekday(),))
    if when.delay is not None:
        return Timing(once=calendar.now + timedelta(seconds=when.delay))
    if not when.has_a_time:
        return Unclear(say("At what time?"))
    hinted = [part for part, words in _HINTS.items() if re.search(words, hint.casefold())]
    if len(found := _candidates(when, calendar)) > 1 and len(hinted) == 1:
        found = _candidates(replace(when, part=hinted[0]), calendar) or found
    if not found:
        raise NoSuchDate(_why_not(when, calendar))
    soon = [it for it in found if it.once and it.once <= calendar.now + _PLAINLY_NEXT]
    if len(found) == 1 or soon:
        return _with_dates((soon or found)[0], when, calendar)
    early, late = (f"{it:%I:%M}".lstrip("0").removesuffix(":00") for it in sorted(_times(when)))
    return Unclear(
        say("Is that {early} am or {late} pm?", early=early, late=late),
        (say("{hour} am", hour=early), say("{hour} pm", hour=late)),
    )


def _with_dates(timing: Timing, when: When, calendar: Calendar) -> Timing:
    """With the first day that its gaps count from, and its last."""
    if not when.has_dates:
        return timing
    if not (1 <= when.every_days <= MOST_DAYS_APART and 1 <= when.every_weeks <= MOST_WEEKS_APART):
        raise NoSuchDate(
            say(
                "Its days can be from 1 to {days} days apart, or up to {weeks} weeks.",
                days=MOST_DAYS_APART,
                weeks=MOST_WEEKS_APART,
            )
        )
    # The small hours of "Friday night" are Saturday's.
    later = timedelta(when.part == "night" and not timing.sun and timing.at < _SMALL_HOURS)
    dates = Dates(
        first=when.first and when.first + later,
        last=when.last and when.last + later,
        every_days=when.every_days,
        every_weeks=when.every_weeks,
    )
    if not dates.has_gaps and when.for_days is None:
        return replace(timing, dates=dates)
    if (first := dates.from_its_first(timing.days).first) is None:
        soonest = next(timing.firings(calendar.now, None, calendar.locale), None)
        first = soonest.day if soonest else calendar.today
    last = dates.last if when.for_days is None else first + timedelta(when.for_days - 1)
    return replace(timing, dates=replace(dates, first=first, last=last))


def within_its_dates(when: When, old: Timing, today: date) -> When:
    """A new time for a schedule that repeats. It keeps a first or last day that is not replaced."""
    dates = old.dates
    if not (when.days or when.every_weeks != 1):
        return when
    keeps_its_gaps = (when.every_days, when.every_weeks) == (dates.every_days, dates.every_weeks)
    first = dates.first if dates.first and (keeps_its_gaps or dates.first > today) else None
    last = dates.last if when.for_days is None else None
    if when.for_days is not None and first and first < today:
        first = None  # "For five more days" is not counted from a day that has gone.
    return replace(when, first=when.first or first, last=when.last or last)


def following(when: When, calendar: Calendar) -> datetime:
    """The first such moment after the calendar's now: an end is never asked about."""
    if when.delay is not None or when.lasts is not None:
        return calendar.now + timedelta(seconds=when.delay or when.lasts or 0)
    if not when.has_a_time:
        when = replace(when, clock=f"{_BEGINS.get(when.part or '', time.min):%H:%M:%S}", part=None)
    if not (found := [it.once for it in _candidates(replace(when, days=()), calendar) if it.once]):
        raise NoSuchDate(_why_not(when, calendar))
    return min(found)


def ending(start: Timing, end: When, calendar: Calendar) -> Timing:
    """The end that follows each start: on Friday at 23:00, and off on Saturday at 01:00."""
    locale = calendar.locale
    if (first := next(start.firings(calendar.now, None, locale), None)) is None:
        return start
    if start.days and end.day:
        raise NoSuchDate(
            say(
                "Give the time at which it ends each day, and its last day apart, as in “at 7 pm"
                " until 11 pm every day through Friday”."
            )
        )
    at = following(end, replace(calendar, now=first.at))
    if start.once:
        return Timing(once=at)
    later = (locale.date(at) - first.day).days
    days = tuple(sorted((it + later) % 7 for it in start.days))
    if end.sun:
        return Timing(days=days, sun=end.sun, offset=end.offset)
    return Timing(
        days=days,
        at=min(
            _times(end),
            key=lambda it: abs(locale.at(locale.date(at), it) - at),
            default=at.astimezone(locale.zone).time(),
        ),
    )


def answered(when: When, words: Words, today: date) -> When | None:
    """With the hour, or the half of the day, that a question asked for."""
    said = time_words.in_digits(words).removeprefix("the ").removesuffix(" one")
    if when.clock and (half := re.fullmatch(r"(?:in the )?([ap]) ?m", said)):
        return replace(when, clock=f"{when.clock} {half[1]}m")
    tokens = tuple(said.split())
    more = when_of(tokens, today) or when_of(("at", *tokens), today)
    if (
        not more
        or more.lasts
        or more.until
        or more.delay is not None
        or not (more.has_a_time or more.part)
    ):
        return None
    if more.has_a_time:
        when = replace(
            when, clock=more.clock, sun=more.sun, offset=more.offset, by=when.by or more.by
        )
    if more.day or more.days:
        when = replace(when, day=more.day, days=more.days, weekly=more.weekly)
        when = when.on_the_days_of(more) if more.day or more.has_dates else when
    return replace(when, part=more.part or when.part)


def _times(when: When) -> list[time]:
    clock = when.clock or ""
    if clock.count(":") == 2 and not when.part and not clock.endswith("m"):  # Nobody says seconds.
        return time_words.on_a_24_hour_clock(clock)
    half = "am" if when.part == "morning" else "pm"
    return time_words.times_of_day(clock, when.part) or time_words.times_of_day(f"{clock} {half}")


def _candidates(when: When, calendar: Calendar) -> list[Timing]:
    if when.sun:
        daily = [(Timing(days=when.days, sun=when.sun, offset=when.offset), 0)]
    else:
        # "Friday night at 1" and "Friday at midnight" are both early on Saturday.
        daily = [
            (
                Timing(days=when.days, at=it),
                int(
                    it < _SMALL_HOURS
                    and (when.part == "night" or (when.clock == "midnight" and not when.days))
                ),
            )
            for it in _times(when)
        ]
    if when.days:
        return [
            replace(it, days=tuple(sorted((day + later) % 7 for day in it.days)))
            for it, later in daily
        ]
    found = (_once(it, later, when, calendar) for it, later in daily)
    return [Timing(once=at) for at in sorted(filter(None, found))]


def _once(daily: Timing, later: int, when: When, calendar: Calendar) -> datetime | None:
    if when.day is None or (later and when.day == calendar.today):
        days = [calendar.today + timedelta(it) for it in range(3)]
    else:
        days = [when.day + timedelta(later + it) for it in ((0, 7) if when.weekly else (0,))]
    moments = (daily.on(day, calendar.locale) for day in days)
    return next((at for at in moments if at and at > calendar.now), None)


def _why_not(when: When, calendar: Calendar) -> Message:
    if when.sun and calendar.locale.place is None:
        return NO_LOCATION
    if when.sun and when.sun.on(when.day or calendar.today, calendar.locale) is None:
        return _NOT_THAT_DAY[when.sun]
    return say("That time has passed.")


def timed(task: Task, when: When, calendar: Calendar) -> Task:
    """With the length or the end that the words give it. Its start is settled already."""
    if when.until is None:
        return task if when.lasts is None else task.lasting(when.lasts)
    if task.timing.days and when.until.day and not when.until.has_a_time:
        dates = replace(task.timing.dates, last=when.until.day)
        return replace(task, timing=replace(task.timing, dates=dates))
    if when.until.delay is not None:
        lasts = when.until.delay - (when.delay or 0)
        return task.lasting(lasts if lasts > 0 else when.until.delay)
    return task.ending_at(ending(task.timing, when.until, calendar))


def with_end(task: Task, end: When, calendar: Calendar, *, is_a_timer: bool = False) -> Task:
    """With a new end for a start that stays. A timer's end is counted from now."""
    if is_a_timer or (end.delay is not None and task.timing.once):
        return task.ending_at(Timing(once=following(end, calendar)))
    return timed(task, When(until=end), calendar)


def second(first: Timing, when: When, calendar: Calendar) -> Timing:
    """The time of a second command in one sentence, which follows the first unless it says not."""
    if not (when.days or when.delay):
        return ending(first, when, calendar)
    if isinstance(own := settled(when, calendar), Unclear):
        raise NoSuchDate(say("Say am or pm with the second time."))
    return own
