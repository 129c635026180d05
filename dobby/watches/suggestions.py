"""Watches that a device's type suggests, such as for a leak sensor."""

from dobby.devices.declaration import Worry
from dobby.house.sight import sees
from dobby.readings.latest import View
from dobby.watches.condition import Check, Condition
from dobby.watches.roll import Roll
from dobby.watches.watch import Terms


def suggested(roll: Roll, person: str) -> list[Terms]:
    """For devices that have no watch yet. They tell every adult who can see the device."""
    view, house = roll.readings.view(person), roll.readings.house
    watched, found = {it.condition.device for it in roll.shelf.live.values()}, []
    for key, device in view.house.devices.items():
        worries = (
            (it, _condition(key, it, view)) for it in device.kind.worries if key not in watched
        )
        worry, condition = next((pair for pair in worries if pair[1]), (None, None))
        if worry and condition:
            tell = tuple(
                name for name, it in house.people.items() if it.grown and sees(house, name, device)
            )
            found.append(Terms(condition=condition, tell=tell, urgent=worry.urgent))
    return found


def _condition(key: str, worry: Worry, view: View) -> Condition | None:
    field, reading = view.house.devices[key].kind.fields[0], view[key]
    if not isinstance(worry.reading, str):
        if not isinstance(reading.state.get(field.name), int | float):
            return None
        unit = reading.units.get(field.name, "")
        return Condition(
            device=key,
            field=field.name,
            check=Check.BELOW,
            number=worry.reading,
            unit=unit,
            lasts=worry.lasts,
        )
    if not (values := field.vocabulary(reading.report).get(worry.reading)):
        return None
    return Condition(
        device=key,
        field=field.name,
        check=Check.IS,
        word=worry.reading,
        values=values,
        lasts=worry.lasts,
    )
