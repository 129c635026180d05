"""The limits that hold for a device, as one person may see them."""

from collections.abc import Iterator, Sequence

from dobby.devices.declaration import Dial, Limits, Settings
from dobby.house import rights
from dobby.house.adoption import OPAQUE_WARNING
from dobby.house.device import Device
from dobby.house.model import House
from dobby.readings.reading import Reading
from dobby.wording import Message, all_of, duration, say, say_in


def limits(
    key: str, house: House, people: Sequence[str], reading: Reading
) -> Iterator[tuple[Message, Message]]:
    """Yield each limit's label and text. Of the viewers, `people`, only adults see others' own."""
    device = house.devices[key]
    kind = device.kind
    if isinstance(device, Limits):
        for setting, value in _settings(device, device, reading):
            yield say("{setting} for the household", setting=setting), value
        yield from _personal_limits(key, house, people, reading)
    if not kind.actions:
        yield say("Read-only"), say("Dobby reads it, and cannot command it.")
    if kind.never:
        yield say("One way only"), kind.never.answer
    if device.hands_only:
        yield say("Hands-only"), say("Its card works. Words do not, whether typed or from an AI.")
    if device.destructive:
        yield say("Destructive"), say("The AI never commands it without a Proceed.")
    yield from _cautions(device)
    if any(rights.a_voice_may_command(device, it.name, house) for it in kind.actions):
        yield say("Voice"), say("Anybody who speaks to a satellite may command it.")
    if device.visible_to is not None:
        names = all_of(house.people[person].name for person in device.visible_to)
        yield say("Private"), say("Only {people} can see it.", people=names)
    if kind.actions:
        wait = duration(reading.deadline(device))
        text = say("A command that it has not confirmed in {duration} is NOT KNOWN.", duration=wait)
        yield say("Deadline"), text


def _cautions(device: Device) -> Iterator[tuple[Message, Message]]:
    kind = device.kind
    if kind.opaque:
        yield say("Cannot be checked"), OPAQUE_WARNING
    if kind.has_members:
        yield (
            say("Checked at each run"),
            say("It is refused if it holds a lock, or would get round a limit."),
        )
    if device.for_adults and device.picture_entity:
        yield say("For adults"), say("Only an adult of the house may see its picture.")
    elif device.for_adults or kind.for_adults:
        yield say("For adults"), say("Only an adult of the house may command it.")


def _personal_limits(
    key: str, house: House, viewers: Sequence[str], reading: Reading
) -> Iterator[tuple[Message, Message]]:
    sees_everyones = rights.are_adults(viewers, house)
    for whose, person in house.askers.items():
        if key not in person.limits or not (sees_everyones or whose in viewers):
            continue
        for setting, value in _settings(person.limits[key], house.devices[key], reading):
            if whose == viewers[-1]:
                yield say("{setting} for you", setting=setting), value
            else:
                yield say("{setting} for {person}", setting=setting, person=person.name), value


def _settings(
    settings: Settings, device: Device, reading: Reading
) -> Iterator[tuple[Message, Message]]:
    """Yield the label and the value of each setting that is given."""
    controls = (control for action in device.kind.actions for control in action.controls)
    unit = next((it.follows.unit_of(reading.units) for it in controls if isinstance(it, Dial)), "")
    for name in device.kind.settings.model_fields:
        if (value := getattr(settings, name)) is not None:
            yield device.kind.settings.caption(name).label, _with_unit(value, unit)


def _with_unit(value: float | tuple[float, float], unit: str) -> Message:
    amount = (
        say("{low} to {high}", low=value[0], high=value[1]) if isinstance(value, tuple) else value
    )
    return say_in("an amount and its unit", "{amount}{unit}", amount=amount, unit=unit)
