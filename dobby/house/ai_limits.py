"""What the house file lets the AI do."""

import re
from collections.abc import Iterable

from dobby.house.device import Device
from dobby.house.model import House
from dobby.house.scalars import did_you_mean
from dobby.house.sections import Caps, Preset
from dobby.wording import Message, say, sentences

_PRESETS = list(Preset)
SWITCHED_OFF = say("The AI is switched off.")
# Home Assistant lets anything be shown as a light or a fan, and then its name is the only clue.
_HOT_OR_WET = re.compile(
    r"heat|hot|radiator|boiler|furnace|stove|oven|kettle|blanket|sauna|fire|water|valve|pump"
    r"|sprinkler|motor|opener"
)


def unknown_preset(house: House) -> Message | None:
    named = {"model": house.model.preset} if house.model else {}
    named |= {f"people → {key}": it.preset for key, it in house.people.items() if it.preset}
    for place, preset in named.items():
        if preset not in _PRESETS:
            stopped = say(
                "All AI is stopped: under {key}, “{preset}” is not a preset.",
                key=place,
                preset=preset,
            )
            return sentences(stopped, did_you_mean(preset, _PRESETS))
    return None


def why_no_ai(house: House) -> Message | None:
    if house.model is None:
        return say("This house has no AI.")
    return unknown_preset(house) or (None if house.model.enabled else SWITCHED_OFF)


def preset_for(house: House, people: Iterable[str]) -> Preset:
    """The strictest of the house's preset and these people's."""
    if house.model is None or unknown_preset(house):
        return Preset.ADVISE
    own = (house.askers[it].preset if it in house.askers else Preset.ADVISE for it in people)
    return min(map(Preset, filter(None, (house.model.preset, *own))), key=_PRESETS.index)


def caps_for(house: House, person: str) -> Caps:
    own = house.people[person].caps if person in house.people else Caps()
    usual = house.model.caps_each if house.model else Caps()
    return usual.model_copy(update=own.model_dump(exclude_none=True))


def sounds_hot_or_wet(name: str) -> bool:
    return bool(_HOT_OR_WET.search(name.casefold()))


def is_routine(device: Device, action: str) -> bool:
    """Whether a trust window may cover this action on this device."""
    declared = device.kind.action(action)
    names = " ".join((device.name, device.entity, *device.aliases))
    return (
        device.kind.routine
        and not (
            device.destructive or declared is None or declared.destructive or declared.is_speech
        )
        and not sounds_hot_or_wet(names)
    )
