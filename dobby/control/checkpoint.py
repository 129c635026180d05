"""Who may ask for what. Every request from every channel passes here, and nowhere else decides."""

from dobby.house.model import House, Preset
from dobby.values.plans import Refusal
from dobby.values.requests import Channel, Request
from dobby.values.text import capital


def check(request: Request, house: House) -> Refusal | None:
    device = house.devices.get(request.device)
    if request.asker.person not in house.people:
        return Refusal("You are no longer in this house's file. Ask an owner to add you.", "person")
    if device is None:
        return Refusal("That device is no longer in the house file.", "no_device")
    if request.asker.read_only:
        return Refusal(
            f"This token is read-only, so it cannot command {device.called}. Use a full one.",
            "read_only",
        )
    if device.hands_only and request.as_words:
        return Refusal(
            f"{capital(device.called)} is hands-only, so words cannot change it. Use its card.",
            "hands_only",
        )
    if request.channel is Channel.MODEL and (not house.model or house.model.preset != Preset.ACT):
        return Refusal(
            f"The AI may only advise in this house, so it cannot command {device.called}."
            " Say it as a plain command, or use its card.",
            "preset",
        )
    return None
