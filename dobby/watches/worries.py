"""The conditions that a device's type declares to be worth watching."""

from functools import partial

from dobby.devices.declaration import Worry
from dobby.devices.sensors import BATTERY, LOW, LOW_BELOW, LOW_FOR, is_low
from dobby.readings.latest import View
from dobby.watches.condition import Check, Condition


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


def is_a_danger(condition: Condition, view: View) -> bool:
    """Whether the condition is worth waking somebody for, as a leak or a fire is."""
    kind = view.house.devices[condition.device].kind
    words = kind.fields[0].vocabulary(view[condition.device].report)
    dangers = {
        value
        for worry in kind.worries
        if worry.urgent
        for value in (worry.reading, *words.get(str(worry.reading), ()))
    }
    return condition.check is Check.IS and not dangers.isdisjoint(condition.values)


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
