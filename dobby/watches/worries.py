"""The conditions that a device's type declares to be worth watching."""

from functools import partial

from dobby.devices.declaration import Worry
from dobby.devices.sensors import BATTERY, LOW, LOW_BELOW, LOW_FOR, is_low
from dobby.devices.surroundings import BELL, PLACE
from dobby.readings.latest import View
from dobby.standing.state_check import AVAILABILITY, ONLINE, Check
from dobby.watches.condition import Condition

_DONE = ("done", "finished")


def worry_about(key: str, view: View) -> Condition | None:
    """The first condition worth watching on this device, if its type declares one."""
    found = (_condition(key, it, view) for it in view.house.devices[key].kind.worries)
    return next(filter(None, found), None)


def low_battery(key: str, view: View) -> Condition | None:
    """The condition that the device's battery is low, if it has one as a part that can say so."""
    field, reading = view.house.devices[key].kind.field(BATTERY.name), view[key]
    charge, unit = reading.state.get(BATTERY.name), reading.units.get(BATTERY.name, "")
    if not (field and field.secondary) or charge is None or is_low(charge, unit) is None:
        return None
    condition = partial(Condition, device=key, field=field.name, lasts=LOW_FOR)
    if isinstance(charge, str):
        return condition(check=Check.IS, word="low", values=(LOW,))
    return condition(check=Check.BELOW, number=LOW_BELOW, unit=unit)


def availability(key: str, word: str) -> Condition:
    """The condition that the device is offline, or online."""
    return Condition(device=key, field=AVAILABILITY.name, check=Check.IS, word=word, values=(word,))


def is_a_danger(condition: Condition, view: View) -> bool:
    """Whether the condition is worth waking somebody for, as a leak or a fire is."""
    if condition.is_of_any_device:
        return False
    kind = view.house.devices[condition.device].kind
    words = kind.fields[0].vocabulary(view[condition.device].report)
    dangers = {
        value
        for worry in kind.worries
        if worry.urgent
        for value in (worry.reading, *words.get(str(worry.reading), ()))
    }
    return condition.check is Check.IS and not dangers.isdisjoint(condition.values)


def is_plain_news(condition: Condition, view: View) -> bool:
    """Whether it is an ordinary event, such as somebody coming home, and nothing to put right."""
    if condition.at or condition.is_of_any_device or is_a_danger(condition, view):
        return False
    if condition.check is Check.FINISHED or condition.word in _DONE:
        return condition.check is not Check.IS_NOT and not (condition.word and condition.lasts)
    if condition.lasts:
        return False
    if condition.is_of_availability:
        return condition.holds(ONLINE)
    is_a_plain_next_time = condition.once and not (condition.proviso or condition.is_of_a_number)
    if condition.field == PLACE.name:
        return condition.proviso is None or condition.is_of_everybody
    return condition.field == BELL.name or is_a_plain_next_time


def _condition(key: str, worry: Worry, view: View) -> Condition | None:
    field, reading = view.house.devices[key].kind.fields[0], view[key]
    condition = partial(Condition, device=key, field=field.name, lasts=worry.lasts)
    if isinstance(worry.reading, str):
        values = field.vocabulary(reading.report).get(worry.reading)
        return condition(check=Check.IS, word=worry.reading, values=values) if values else None
    if not isinstance(reading.state.get(field.name), int | float):
        return None
    if (unit := reading.units.get(field.name, "")) not in ("", "%"):  # 15 is no limit in volts.
        return None
    return condition(check=Check.BELOW, number=worry.reading, unit=unit)
