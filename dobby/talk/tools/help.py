"""What Dobby can do in this house, in sentences that work here."""

from dobby.readings.latest import Readings
from dobby.talk.tools.catalogue import Tool, tools_for
from dobby.values.text import listing
from dobby.values.units import Scale


def example(tool: Tool, readings: Readings) -> str | None:
    for key, device in readings.house.devices.items():
        fits = device.kind is tool.kind and tool.action in readings[key].offered(device)
        if fits and not device.hands_only:
            degrees = 21 if readings.locale.scale is Scale.C else 70
            return tool.action.example.format(device.called, degrees=degrees)
    return None


def examples(readings: Readings) -> list[str]:
    """One for each action that the house has, and a question."""
    by_action = {
        tool.action.name: sentence
        for tool in reversed(tools_for(readings.house))
        if (sentence := example(tool, readings))
    }
    first = next(iter(readings.house.devices.values()), None)
    return [*by_action.values(), *([f"check {first.called}"] if first else [])]


def suggest(readings: Readings, most: int = 12) -> str:
    if sentences := examples(readings)[:most]:
        return f"Try {listing((f'“{sentence}”' for sentence in sentences), 'or')}."
    return "This house has no devices yet. Add some to its house file."
