"""What is said of a watch: what it does, how it judges, and how it stands."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from functools import reduce
from itertools import groupby

from dobby.devices.sensors import BATTERY
from dobby.house.model import House
from dobby.readings.latest import Readings
from dobby.standing.state_check import Check, StateCheck
from dobby.watches.condition import Condition
from dobby.watches.watch import Watch, WatchTerms
from dobby.watches.watch_state import Event
from dobby.wording import NOTHING, Message, all_of, duration, one_of, say, say_in, sentences


def usual_name(condition: Condition, house: House) -> Message:
    if condition.is_of_any_device and condition.field == BATTERY.name:
        return say_in("a default name", "battery watch")
    if condition.is_of_any_device:
        return say_in("a default name", "offline watch")
    if condition.is_of_everybody:
        return say_in("a default name", "household watch")
    return say_in("a default name", "{name} watch", name=house.devices[condition.device].name)


def what_they_do(terms: Sequence[WatchTerms], readings: Readings) -> Message:
    """One clause. Watches that differ only in what they look for are said together."""
    alike = groupby(terms, key=lambda it: (it.tell, it.urgent, _manner(it.condition)))
    return reduce(
        lambda first, second: say("{first}; {second}", first=first, second=second),
        (_what_alike_ones_do(list(group), readings) for _, group in alike),
    )


def _manner(condition: Condition) -> tuple[bool, bool]:
    return condition.at is not None, condition.once


def _what_alike_ones_do(terms: Sequence[WatchTerms], readings: Readings) -> Message:
    house, first = readings.house, terms[0]
    people = all_of(house.people[key].name for key in first.tell if key in house.people)
    *others, last = (it.condition for it in terms)
    if all((it.proviso, it.at) == (last.proviso, last.at) for it in others):  # Said once for all.
        others = [replace(it, proviso=None, at=None) for it in others]
    parts = {
        "people": people or say("the thread"),
        "condition": one_of(it.in_words(house, readings.locale) for it in (*others, last)),
    }
    if first.condition.once:
        does = say("tell {people} the next time {condition}", **parts)
    elif first.condition.at:
        does = say("tell {people} if {condition}", **parts)
    else:
        does = say("tell {people} when {condition}", **parts)
    return say("{does}, even in quiet hours", does=does) if first.urgent else does


def how_it_is_judged(condition: Condition, readings: Readings) -> Message:
    """What its description leaves out, in sentences. It is usually empty."""
    if condition.is_of_any_device and condition.is_of_availability:
        return say("That takes in devices that are added later, but none marked as often offline.")
    if condition.is_of_any_device:
        return say("That takes in batteries that are added later, and those that say only “low”.")
    if condition.check is not Check.FINISHED or not (condition.number and condition.lasts):
        return NOTHING
    field = condition.declared(readings.house)
    return say(
        "It is done when it has run, and its power then stays under {power} for {length}.",
        power=field.show(condition.number, condition.unit, readings.locale),
        length=duration(condition.lasts),
    )


def unseen_check(condition: Condition, readings: Readings) -> StateCheck:
    """The check whose device cannot be seen, which is the condition's own unless a proviso's is."""
    checks = (condition, *(condition.proviso.checks if condition.proviso else ()))
    return next((it for it in checks if it.value_in(readings[it.device]) is None), condition)


def why_blind(condition: Condition, readings: Readings) -> Message:
    """Why the condition cannot be judged, as a clause."""
    reading = readings[condition.device]
    if condition.proviso and condition.value_in(reading) is not None:
        return condition.proviso.why_unknown(readings)
    return condition.why_unknown(reading, readings.house)


def outlook(watch: Watch, readings: Readings, now: datetime) -> Message:
    """How a watch that is in force stands, in sentences."""
    return sentences(how_it_is_judged(watch.condition, readings), _progress(watch, readings, now))


def _progress(watch: Watch, readings: Readings, now: datetime) -> Message:
    condition, watch_state, locale = watch.condition, watch.watch_state, readings.locale
    if condition.is_of_any_device:
        return NOTHING  # Its breaches say, each to those who may see its device.
    if watch_state.blind_since:
        return say("It cannot see: {why}.", why=why_blind(condition, readings))
    if watch_state.breached and watch.breach:
        return say("It is in breach.")
    if condition.at:
        when = locale.soon(max(now, condition.at.next_after(now, locale)), now)
        return say("It checks {when}.", when=when)
    if watch_state.busy_since and not watch_state.since:
        return say("It is running now.")
    if watch_state.breached:
        is_over = watch_state.momentary or watch_state.clear_since or not watch_state.since
        return NOTHING if is_over else say("That is so now, so it waits for the next time.")
    due = watch_state.due(condition, locale)
    if due is None or due.event is not Event.BREACHED:
        return NOTHING
    if due.at <= now:
        return say("That is so already.")
    if watch.news:
        return say("As things stand, it will have news {when}.", when=locale.soon(due.at, now))
    return say("As things stand, it breaches {when}.", when=locale.soon(due.at, now))
