"""Who a line is for.

Reading the thread also leaves out what is hidden from the reader today. The audience is written
down as well, so that taking a private device out of the house file does not publish its past.
"""

from dataclasses import replace

from dobby.house.model import House
from dobby.house.visibility import confidants
from dobby.house.voice_and_tools import VOICE
from dobby.record.entries import Line
from dobby.values.audience import AUTHOR_ONLY, EVERYONE, Audience


def addressed(line: Line, house: House) -> Line:
    """The line, with its audience narrowed to those who may see each of its devices."""
    is_a_private_voice = line.author == VOICE and line.audience == AUTHOR_ONLY
    audience = confidants(house, VOICE) if is_a_private_voice else line.audience
    return replace(line, audience=audience & _audience_of_its_devices(line, house))


def is_confidential(line: Line, house: House) -> bool:
    """Whether it has fewer readers than its devices alone would give it."""
    return line.audience not in (EVERYONE, _audience_of_its_devices(line, house))


def _audience_of_its_devices(line: Line, house: House) -> Audience:
    audience = EVERYONE
    for key in line.devices:
        if key in house.devices:
            audience &= Audience.of(house.devices[key].visible_to)
    return audience
