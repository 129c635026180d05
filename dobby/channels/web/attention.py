"""What needs attention, the most pressing first."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from markupsafe import Markup

from dobby.channels.web.cards import Tone, headline, tone
from dobby.channels.web.rendering import fragment
from dobby.readings.latest import View
from dobby.thread.wording import MARKS
from dobby.values.requests import Outcome
from dobby.values.text import capital
from dobby.watches.watch import Breach

_BREACH = "breach"
_ORDER = (Tone.DANGER, _BREACH, Tone.HEED, Outcome.HELD, Outcome.NOT_KNOWN, Tone.UNKNOWN)
_MOST_UNKNOWN, _MOST = 3, 24


@dataclass(frozen=True)
class Concern:
    why: str
    says: str
    name: str
    device: str = ""
    breach: str = ""


def _concern(key: str, view: View) -> Concern | None:
    device, reading = view.house.devices[key], view[key]
    reasons = {tone(device, reading), *(it.outcome for it in reading.asked)}
    if (why := next((it for it in _ORDER if it in reasons), None)) is None:
        return None
    says = f"Command {MARKS[why]}" if isinstance(why, Outcome) else headline(key, view)
    return Concern(why, says, capital(device.name), key)


class Attention:
    """One person's. It looks again only at the devices that it is told have changed."""

    def __init__(self, view: View) -> None:
        self._view = view
        self._concerns: dict[str, Concern] = {}
        self.note(view.house.devices)

    def note(self, devices: Iterable[str]) -> bool:
        """Whether that has changed anything."""
        changed = False
        for key in devices:
            concern = _concern(key, self._view)
            if concern != self._concerns.get(key):
                changed = True
                self._concerns.pop(key, None)
                self._concerns |= {key: concern} if concern else {}
        return changed

    def html(self, breaches: Sequence[Breach]) -> Markup:
        house = self._view.house
        own = [self._concerns[key] for key in house.devices if key in self._concerns]
        own.sort(key=lambda it: not house.devices[it.device].kind.secures)
        for breach in (it for it in breaches if not it.cleared):
            same = self._concerns.get(breach.device)
            if (
                same and same in own and same.why in (Tone.DANGER, Tone.HEED)
            ):  # One open door is one thing.
                why = min(same.why, _BREACH, key=_ORDER.index)
                own[own.index(same)] = replace(same, why=why, says=f"{same.says} · BREACH")
            else:
                own.append(Concern(_BREACH, "BREACH", capital(breach.name), breach=str(breach.id)))
        count, unknown = len(own), [it for it in own if it.why == Tone.UNKNOWN]
        if len(unknown) > _MOST_UNKNOWN:
            own = [it for it in own if it.why != Tone.UNKNOWN]
            own.append(Concern(Tone.UNKNOWN, "NOT KNOWN", f"{len(unknown)} devices"))
        own.sort(key=lambda it: _ORDER.index(it.why))
        return fragment(
            "attention.html", concerns=own[:_MOST], count=count, more=len(own[_MOST:]), house=house
        )
