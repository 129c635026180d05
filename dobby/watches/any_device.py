"""Which devices a watch of any battery, or of any device, covers as the house stands."""

from dataclasses import replace

from dobby.devices.sensors import BATTERY, LOW, LOW_BELOW, LOW_FOR, is_low
from dobby.readings.latest import View
from dobby.standing.state_check import AVAILABILITY, OFFLINE, Check
from dobby.watches.condition import ANY_DEVICE, Condition

ANY_LOW_BATTERY = Condition(
    device=ANY_DEVICE,
    field=BATTERY.name,
    check=Check.BELOW,
    number=LOW_BELOW,
    unit="%",
    lasts=LOW_FOR,
)
# The wait lets an integration reload without a breach for each of its devices.
ANY_DEVICE_OFFLINE = Condition(
    device=ANY_DEVICE,
    field=AVAILABILITY.name,
    check=Check.IS,
    word=OFFLINE,
    values=(OFFLINE,),
    lasts=300,
)


def can_be_of_any_device(condition: Condition) -> bool:
    if condition.field == BATTERY.name:
        return (condition.check, condition.unit) == (Check.BELOW, "%")
    return condition.is_of_availability and condition.holds(OFFLINE)


def meeting_it_now(condition: Condition, view: View) -> list[str]:
    each = filter(None, (for_device(condition, key, view, None) for key in view.house.devices))
    values = ((it, it.value_in(view[it.device])) for it in each)
    return [it.device for it, value in values if value is not None and it.holds(value)]


def for_device(
    condition: Condition, key: str, view: View, old: Condition | None
) -> Condition | None:
    """The condition as it applies to this device, or None if it does not.

    `old` is how it applied before, which stands while the device reports nothing.
    """
    if (device := view.house.devices.get(key)) is None:
        return None
    own = replace(condition, device=key)
    if condition.is_of_availability:
        return None if device.often_offline else own
    if device.kind.field(BATTERY.name) is None:
        return None
    if (charge := view[key].state.get(BATTERY.name)) is None:
        return old
    if is_low(charge, view[key].units.get(BATTERY.name, "")) is None:
        return None
    if isinstance(charge, str):  # It says only whether it is low.
        return replace(own, check=Check.IS, word="low", values=(LOW,), number=0, unit="")
    return replace(own, unit=view[key].units.get(BATTERY.name, ""))
