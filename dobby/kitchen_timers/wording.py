"""How kitchen timers and alarms are spoken of."""

from datetime import datetime
from math import ceil

from dobby.kitchen_timers.timer import KitchenTimer
from dobby.values.locale import Locale
from dobby.wording import Message, capitalised, duration, say, verbatim


def called(timer: KitchenTimer, locale: Locale) -> Message:
    """Such as "the “pasta” timer" or "the alarm for 07:00"."""
    if timer.name and timer.is_an_alarm:
        return say("the “{name}” alarm", name=timer.name)
    if timer.name:
        return say("the “{name}” timer", name=timer.name)
    if timer.is_an_alarm:
        return say("the alarm for {time}", time=time_of_day(timer, locale))
    return say("the timer for {length}", length=duration(timer.length))


def title(timer: KitchenTimer, locale: Locale) -> Message:
    """The heading of its countdown."""
    if timer.name:
        return capitalised(verbatim(timer.name))
    if timer.is_an_alarm:
        return say("Alarm, {time}", time=time_of_day(timer, locale))
    return say("Timer, {length}", length=duration(timer.length))


def time_of_day(alarm: KitchenTimer, locale: Locale) -> Message:
    assert alarm.timing
    once = alarm.timing.once
    return locale.time(once) if once else alarm.timing.time_of_day(locale)


def to_be_set(timer: KitchenTimer, locale: Locale, now: datetime) -> Message:
    """Such as "a timer for 10 minutes", or "an alarm “gym” to ring on weekdays at 06:00"."""
    if timer.timing:
        when = timer.timing.in_words(locale, now)
        if timer.name:
            return say("an alarm, “{name}”, to ring {when}", name=timer.name, when=when)
        return say("an alarm to ring {when}", when=when)
    if timer.name:
        return say(
            "a timer, “{name}”, for {length}", name=timer.name, length=duration(timer.length)
        )
    return say("a timer for {length}", length=duration(timer.length))


def time_left(timer: KitchenTimer, now: datetime) -> Message:
    seconds = ceil(timer.left(now).total_seconds())
    return duration(seconds, units=2)


def status(timer: KitchenTimer, locale: Locale, now: datetime) -> Message:
    """One sentence that says what it is doing."""
    name = capitalised(called(timer, locale))
    if timer.is_ringing:
        return say("{timer} is ringing.", timer=name)
    if timer.is_paused and timer.is_an_alarm:
        return say("{alarm} is switched off.", alarm=name)
    if timer.is_paused:
        return say(
            "{timer} is paused with {length} left.", timer=name, length=time_left(timer, now)
        )
    if timer.is_snoozed:
        until = locale.until(timer.due, now)
        return say("{timer} is snoozed until {when}.", timer=name, when=until)
    if timer.timing and timer.repeats:
        return say(
            "{alarm} rings {days}, and next {when}.",
            alarm=name if timer.name else say("An alarm"),
            days=timer.timing.in_words(locale, now),
            when=locale.near(timer.due, now),
        )
    if timer.is_an_alarm:
        return say("{alarm} rings {when}.", alarm=name, when=locale.soon(timer.due, now))
    return say("{timer} has {length} left.", timer=name, length=time_left(timer, now))


def ring(timer: KitchenTimer, locale: Locale) -> Message:
    """What is written, shown and spoken when its time comes."""
    name = capitalised(called(timer, locale))
    if timer.is_an_alarm:
        return say("{alarm} is ringing.", alarm=name)
    return say("{timer} is up.", timer=name)
