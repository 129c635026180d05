"""Who a line is for.

Reading the thread also leaves out what is hidden from the reader today. The audience is written
down as well, so that taking a private device out of the house file does not publish its past.
"""

from dataclasses import replace

from dobby.house.model import House
from dobby.house.visibility import confidants
from dobby.house.voice_and_tools import VOICE
from dobby.record.entries import Line


def addressed(line: Line, house: House) -> Line:
    if line.author == VOICE and line.audience == ():
        line = replace(line, audience=confidants(house, VOICE))
    devices = (house.devices[key] for key in line.devices if key in house.devices)
    circles = [
        set(it) for it in (line.audience, *(d.visible_to for d in devices)) if it is not None
    ]
    return replace(line, audience=tuple(sorted(set.intersection(*circles)))) if circles else line


def is_confidential(line: Line, house: House) -> bool:
    """Whether it has fewer readers than its devices alone would give it."""
    return line.audience not in (None, addressed(replace(line, audience=None), house).audience)
