"""The one check that every command passes, from every channel, before its device decides."""

from dataclasses import replace
from datetime import date

from dobby.house import rights
from dobby.house.ai_limits import is_routine, preset_for, why_no_ai
from dobby.house.model import House
from dobby.house.sections import Device, Preset
from dobby.house.visibility import NO_PLACE, belongs, narrowed, sees
from dobby.values.decisions import UNSEEN, Refusal
from dobby.values.requests import Channel, Request
from dobby.values.text import capital

NO_DEVICE = Refusal("That device is no longer in the house file.", "no_device")


def check(
    request: Request, house: House, today: date, *, trusted: bool = False
) -> Request | Refusal:
    """A request that passes carries the asker's own limits on to the device's decision."""
    people = request.asker.people
    if (device := house.devices.get(request.device)) is None:
        return NO_DEVICE
    if not all(sees(house, person, device) for person in people if person in house.askers):
        return Refusal("That device is not one of yours to command. Ask an owner.", UNSEEN)
    if not all(belongs(house, person, today) for person in people):
        return NO_PLACE
    if refusal := _by_role(request, device, house) or _by_channel(request, device):
        return refusal
    if request.channel is Channel.MODEL and (
        refusal := _by_preset(request, device, house, trusted)
    ):
        return refusal
    keys: set[str] = set()
    for person in people:
        if limits := house.askers[person].limits.get(request.device):
            keys |= limits.model_fields_set
            device = narrowed(house, person, request.device, device)
    action = device.kind.action(request.action)
    if keys and action and action.escapes_limits:
        return Refusal(
            f"You have your own range for {device.called}, and that could get round it."
            " Choose a number in your range, or ask an adult.",
            "narrowed",
        )
    return replace(request, limits={key: getattr(device, key) for key in keys})


def _by_role(request: Request, device: Device, house: House) -> Refusal | None:
    if not rights.may_command(request.asker.people, device, house):
        return Refusal(f"Only an adult of the house may command {device.called}. Ask one.", "role")
    return None


def _by_channel(request: Request, device: Device) -> Refusal | None:
    if not rights.may_change_things(request.asker):
        return Refusal(
            f"This token is read-only, so it cannot command {device.called}. Use a full one.",
            "read_only",
        )
    if device.hands_only and request.as_words:
        return Refusal(
            f"{capital(device.called)} is hands-only, so words cannot change it. Use its card.",
            "hands_only",
        )
    if device.destructive and request.asker.agent and request.channel is not Channel.PROPOSAL:
        return Refusal(f"An agent needs a Proceed to command {device.called}.", "agent")
    return None


def _by_preset(request: Request, device: Device, house: House, trusted: bool) -> Refusal | None:
    preset = preset_for(house, request.asker.people)
    if preset is Preset.ADVISE or why_no_ai(house):
        whose = "for you" if preset_for(house, ()) is not preset else "in this house"
        return Refusal(
            f"The AI may only advise {whose}, so it cannot command {device.called}."
            " Say it as a plain command, or use its card.",
            "preset",
        )
    if needs_proceed(device, request.action, preset, trusted=trusted):
        return Refusal(
            f"The AI needs a Proceed to command {device.called}. Ask again, or use its card.",
            "preset",
        )
    return None


def needs_proceed(device: Device, action: str, preset: Preset, *, trusted: bool) -> bool:
    if preset is Preset.ACT:
        return device.destructive
    return not (trusted and is_routine(device, action))
