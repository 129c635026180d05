"""What is allowed in the house file, and cannot work with the house as it stands."""

from collections.abc import Iterator
from datetime import datetime

from dobby.readings.latest import Readings
from dobby.values.decisions import Refusal
from dobby.values.reports import Unknown
from dobby.wording import Message, say


def device_warnings(readings: Readings, now: datetime) -> Iterator[Message]:
    house = readings.house
    for key, device in house.devices.items():
        reading = readings[key]
        if reading.unknown is Unknown.MISSING:
            missing = reading.unknown.why(device.entity)
            yield say("{device}: {why}. Mend its entity.", device=device.called, why=missing)
        elif reading.report and (why := device.kind.forbids(reading.report)):
            yield say("Dobby will not move {device}: {why}.", device=device.called, why=why)
    for person in house.people.values():
        if person.until and person.until < readings.locale.date(now):
            yield say(
                "The last day of {person} has passed. Remove them, or give a later one.",
                person=person.name,
            )
    for scene in house.scenes.values():
        for step, key in ((it, key) for it in scene.steps for key in house.members(it.device)):
            device = house.devices[key]
            action, situation = device.kind.action(step.action), readings[key].situation(device)
            if action and situation:
                verdict = action.decide(situation, action.arguments.model_validate(step.arguments))
                if isinstance(verdict, Refusal) and verdict.rule in ("range", "hardware"):
                    yield say("In the scene {scene}: {why}", scene=scene.name, why=verdict.reason)
