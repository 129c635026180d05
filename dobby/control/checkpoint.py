"""The one check that every command passes, from every channel, before its device decides."""

from dataclasses import replace
from datetime import date

from dobby.house import rights
from dobby.house.ai_limits import is_routine, preset_for, why_no_ai
from dobby.house.device import Device
from dobby.house.model import House
from dobby.house.sections import Preset
from dobby.house.visibility import NO_PLACE, belongs, narrowed, sees
from dobby.house.voice_and_tools import VOICE
from dobby.values.decisions import UNSEEN, Refusal
from dobby.values.requests import Channel, Request
from dobby.wording import say, sentences

NO_DEVICE = Refusal(say("That device is no longer in the house file."), "no_device")


def check(
    request: Request, house: House, today: date, *, trusted: bool = False
) -> Request | Refusal:
    """A refusal, or the request with the asker's own limits added for the device to apply."""
    people = request.asker.people
    if (device := house.devices.get(request.device)) is None:
        return NO_DEVICE
    if not all(sees(house, person, device) for person in people if person in house.askers):
        return Refusal(say("That device is not one of yours to command. Ask an owner."), UNSEEN)
    if not all(belongs(house, person, today) for person in people):
        return NO_PLACE
    if refusal := _by_role(request, device, house) or _by_channel(request, device, house):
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
            say(
                "You have your own range for {device}, and that could get round it."
                " Choose a number in your range, or ask an adult.",
                device=device.called,
            ),
            "narrowed",
        )
    return replace(request, limits={key: getattr(device, key) for key in keys})


def _by_role(request: Request, device: Device, house: House) -> Refusal | None:
    if not rights.may_command(request.asker.people, device, house):
        return Refusal(
            say("Only an adult of the house may command {device}. Ask one.", device=device.called),
            "role",
        )
    return None


def _by_channel(request: Request, device: Device, house: House) -> Refusal | None:
    if not rights.may_change_things(request.asker):
        if request.asker.person == VOICE:
            return _by_voice(request, device, house)
        return Refusal(
            say(
                "This token is read-only, so it cannot command {device}. Use a full one.",
                device=device.called,
            ),
            "read_only",
        )
    if device.hands_only and request.as_words:
        return Refusal(
            say(
                "{device} is hands-only, so words cannot change it. Use its card.",
                device=device.called,
            ),
            "hands_only",
        )
    if device.destructive and request.asker.agent and request.channel is not Channel.PROPOSAL:
        return Refusal(
            say("An agent needs a Proceed to command {device}.", device=device.called), "agent"
        )
    return None


def _by_voice(request: Request, device: Device, house: House) -> Refusal | None:
    """A model's choice never passes. The only schedule that a voice has ends a timed command."""
    is_as_spoken = request.channel in (Channel.PHRASES, Channel.SCHEDULE)
    if is_as_spoken and rights.a_voice_may_command(device, request.action, house):
        return None
    why = say("A voice may not do that to {device}. Use its card.", device=device.called)
    return Refusal(why, "voice")


def _by_preset(request: Request, device: Device, house: House, trusted: bool) -> Refusal | None:
    preset = preset_for(house, request.asker.people)
    if preset is Preset.ADVISE or why_no_ai(house):
        if preset_for(house, ()) is preset:
            why = say(
                "The AI may only advise in this house, so it cannot command {device}.",
                device=device.called,
            )
        else:
            why = say(
                "The AI may only advise for you, so it cannot command {device}.",
                device=device.called,
            )
        return Refusal(sentences(why, say("Say it as a plain command, or use its card.")), "preset")
    if needs_proceed(device, request.action, preset, trusted=trusted):
        return Refusal(
            say(
                "The AI needs a Proceed to command {device}. Ask again, or use its card.",
                device=device.called,
            ),
            "preset",
        )
    return None


def needs_proceed(device: Device, action: str, preset: Preset, *, trusted: bool) -> bool:
    if preset is Preset.ACT:
        return device.destructive
    return not (trusted and is_routine(device, action))
