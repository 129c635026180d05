"""Watches that a device's type suggests, such as for a leak sensor."""

from functools import partial

from dobby.devices.declaration import Worry
from dobby.house.visibility import adults_who_see
from dobby.readings.latest import View
from dobby.watches.condition import Check, Condition
from dobby.watches.service import Watches
from dobby.watches.watch import WatchTerms


def suggested(watches: Watches, person: str) -> list[WatchTerms]:
    """Those that are not there yet. They tell every adult who can see the device."""
    view, house = watches.readings.view(person), watches.readings.house
    conditions = (it.condition for it in watches.store.live.values())
    watched = {(it.device, it.check, it.values) for it in conditions}
    found = []
    for key, device in view.house.devices.items():
        condition = worry_about(key, view)
        if condition and (key, condition.check, condition.values) not in watched:
            tell = tuple(adults_who_see(house, device))
            found.append(
                WatchTerms(condition=condition, tell=tell, urgent=is_a_danger(condition, view))
            )
    return found


def worry_about(key: str, view: View) -> Condition | None:
    found = (_condition(key, it, view) for it in view.house.devices[key].kind.worries)
    return next(filter(None, found), None)


def is_a_danger(condition: Condition, view: View) -> bool:
    """A leak or a fire is worth waking for, however it was asked about."""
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
