"""The limits that hold for a device, as one person may be told them."""

from collections.abc import Iterator, Sequence

from dobby.channels.web.admin.inputs import as_typed
from dobby.devices.declaration import Dial, Limits, Settings
from dobby.house import rights
from dobby.house.model import House
from dobby.house.sections import Device
from dobby.readings.reading import Reading
from dobby.values.text import capital, listing
from dobby.wording import duration


def limits(
    key: str, house: House, people: Sequence[str], reading: Reading
) -> Iterator[tuple[str, str]]:
    """Each with its label. `people` are the viewers, and only an adult is shown other people's."""
    device = house.devices[key]
    kind = device.kind
    if isinstance(device, Limits):
        yield from _figures(device, device, "the household")
        for other, it in house.people.items():
            if key in it.limits and (other in people or rights.are_adults(people, house)):
                yield from _figures(
                    it.limits[key], device, "you" if other == people[-1] else it.name
                )
    if not kind.actions:
        yield "Read-only", "Dobby reads it, and cannot command it."
    if kind.never:
        yield "One way only", kind.never.answer
    if device.hands_only:
        yield "Hands-only", "Its card works. Words do not, whether typed or from an AI."
    if device.destructive:
        yield "Destructive", "The AI never commands it without a Proceed."
    if kind.for_adults:
        yield "For adults", "Only an adult of the house may command it."
    if device.visible_to is not None:
        names = listing(house.people[it].name for it in device.visible_to)
        yield "Private", f"Only {names} can see it."
    if kind.actions:
        patience = duration(reading.deadline(device))
        yield "Deadline", f"A command that it has not confirmed in {patience} is NOT KNOWN."


def _figures(settings: Settings, device: Device, whose: str) -> Iterator[tuple[str, str]]:
    controls = (control for action in device.kind.actions for control in action.controls)
    unit = next((it.follows.unit for it in controls if isinstance(it, Dial)), "")
    for name in device.kind.settings.model_fields:
        if (value := getattr(settings, name)) is not None:
            yield f"{capital(name.replace('_', ' '))} for {whose}", as_typed(value) + unit
