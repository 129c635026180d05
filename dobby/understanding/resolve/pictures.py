"""From "show me the front door" to the cameras and doorbells that can."""

from collections.abc import Iterable

from dobby.understanding.frames import Frame, Interpretation
from dobby.understanding.intents import ShowPicture
from dobby.understanding.resolve.request import Request, first_bound
from dobby.understanding.resolve.targets import closest


def show(frames: Iterable[Frame], request: Request) -> Interpretation | None:
    return first_bound(frames, lambda frame: _intent(frame, request))


def _intent(frame: Frame, request: Request) -> ShowPicture | None:
    """Only what has a picture counts, so a lock that is called "front door" is no rival."""
    words, names = frame.slots["device"], request.house.names
    fits = [it for it in names.fits(words, None) if it.device.picture_entity]
    if not fits and "door" in words[-1:]:
        bells = (
            names.fits(("doorbell",), None) if words[-2:-1] in ((), ("the",), ("front",)) else []
        )
        fits = [it for it in bells if it.device.picture_entity]
    by_entity = {it.device.picture_entity: it.key for it in reversed(closest(fits))}
    return ShowPicture(tuple(reversed(by_entity.values()))) if fits else None
