"""Why some terms cannot be watched."""

from datetime import datetime, timedelta

from dobby.house.visibility import sees
from dobby.readings.latest import Readings
from dobby.standing.service import in_quotes
from dobby.standing.state_check import Check
from dobby.values.decisions import Refusal
from dobby.values.requests import Asker
from dobby.watches.any_device import can_be_of_any_device
from dobby.watches.backtest import LOOKS_BACK
from dobby.watches.condition import Condition
from dobby.watches.watch import WatchTerms
from dobby.wording import Message, duration, say

_FURTHEST_CHECK = timedelta(days=366)


def unsound(terms: WatchTerms, asker: Asker, readings: Readings, now: datetime) -> Refusal | None:
    condition = terms.condition
    if refusal := _out_of_sight(terms, asker, readings):
        return refusal
    if condition.proviso and (refusal := condition.proviso.unsound(asker.people, readings)):
        return refusal
    if not condition.is_of_any_device and condition.is_guessed_in(readings[condition.device]):
        device = readings.house.devices[condition.device].called
        return Refusal(
            say("{device} cannot report its state, so there is nothing to watch.", device=device)
        )
    reason = _never_met(condition, readings) or _wrong_time(condition, readings, now)
    return Refusal(reason, "range") if reason else None


def _out_of_sight(terms: WatchTerms, asker: Asker, readings: Readings) -> Refusal | None:
    house = readings.house
    for key in terms.condition.devices:
        device = house.devices.get(key)
        if device is None or not all(sees(house, it, device) for it in asker.people):
            return Refusal(
                say("That device is not in the house file, or is not one of yours."), "no_device"
            )
        for person in terms.tell:
            if person not in house.people or not sees(house, person, device):
                known = house.people.get(person)
                reason = say(
                    "{person} cannot see {device}, so cannot be told of it.",
                    person=known.name if known else in_quotes(person[:60]),
                    device=device.called,
                )
                return Refusal(reason, "range")
    if stranger := next((it for it in terms.tell if it not in house.people), None):
        return Refusal(
            say("The house file has nobody called “{name}”.", name=stranger[:60]), "range"
        )
    return None


def _never_met(condition: Condition, readings: Readings) -> Message | None:
    if condition.is_of_any_device and not can_be_of_any_device(condition):
        return say("Of every device at once, I can watch for a low battery or for being offline.")
    if not 0 <= condition.lasts <= LOOKS_BACK.total_seconds():
        return say("A watch can wait for up to 30 days.")
    if condition.is_a_range and not condition.number < condition.upper:
        return say("Give two different numbers, the lower first.")
    if condition.check is Check.FINISHED and condition.number < 0:
        return say("A machine cannot draw less than no power.")
    if condition.check is Check.UNCHANGED and condition.lasts < 1:
        return say("Say for how long, such as “for 12 hours”.")
    if condition.check is Check.IS and condition.lasts and _is_a_ring(condition, readings):
        return say(
            "{device} reports only moments, so leave out the length of time.",
            device=readings.house.devices[condition.device].called,
        )
    return None


def _is_a_ring(condition: Condition, readings: Readings) -> bool:
    return condition.check is Check.IS and bool(condition.stamp_in(readings[condition.device]))


def _wrong_time(condition: Condition, readings: Readings, now: datetime) -> Message | None:
    locale = readings.locale
    if hours := condition.hours:
        periods = hours.periods(now, locale)
        if periods and condition.lasts > max(period.seconds for period in periods):
            return say(
                "{length} does not fit {hours}, so it could never fire.",
                length=duration(condition.lasts),
                hours=hours.in_words(locale),
            )
    if condition.ends and condition.ends <= now:
        return say("{time} has passed.", time=locale.when(condition.ends))
    if condition.ends and condition.is_of_any_device:
        return say("A watch of any device stays until it is removed. Leave out the day.")
    if condition.at is None:
        return None
    if condition.is_of_any_device:
        return say("A check at a set time is of one device. Name it, or give some hours.")
    if hours:
        return say("A watch has either some hours or one time to check, and not both.")
    if condition.check is Check.FINISHED or _is_a_ring(condition, readings):
        return say("That happens in a moment, so I can't check it at a set time. Give some hours.")
    if (at := condition.at.next_after(now, locale)) <= now:
        return say("{date} has passed.", date=locale.when(at))
    return say("A watch can check up to a year from now.") if at > now + _FURTHEST_CHECK else None
