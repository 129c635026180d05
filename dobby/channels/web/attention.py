"""What needs attention, the most pressing first."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from markupsafe import Markup

from dobby.channels.web.card_parts import has_a_low_battery, low_battery_words
from dobby.channels.web.cards import NOT_KNOWN, Tone, headline, tone
from dobby.channels.web.rendering import fragment
from dobby.devices.sensors import BATTERY
from dobby.readings.latest import View
from dobby.thread.wording import MARKS
from dobby.values.requests import Outcome
from dobby.watches.watch import Breach
from dobby.wording import Message, capitalised, say, say_plural

_BREACH = "breach"
_WORST_FIRST = (Tone.DANGER, _BREACH, Tone.HEED, Outcome.HELD, Outcome.NOT_KNOWN, Tone.UNKNOWN)
_MOST_UNKNOWN, _MOST = 3, 24


@dataclass(frozen=True)
class Concern:
    """One entry of the strip: a device, a breach, or all the devices that are not known."""

    reason: str  # One of `_WORST_FIRST`.
    says: Message
    name: Message
    device: str = ""
    breach: str = ""
    part: str = ""  # The field of a part, if it is about that and not the device.


def _concern(key: str, view: View) -> Concern | None:
    device, reading = view.house.devices[key], view[key]
    reasons = {tone(device, reading), *(asked.outcome for asked in reading.asked)}
    if (reason := next((it for it in _WORST_FIRST if it in reasons), None)) is None:
        return None
    if isinstance(reason, Outcome):
        says = say("Command {outcome}", outcome=MARKS[reason])
    else:
        says = headline(key, view)
    return Concern(reason, says, capitalised(device.name), key)


def _battery_concern(key: str, view: View) -> Concern | None:
    if not has_a_low_battery(view[key]):
        return None
    name = capitalised(view.house.devices[key].name)
    return Concern(Tone.HEED, low_battery_words(view[key]), name, key, part=BATTERY.name)


class Attention:
    """One person's "Needs attention" strip. Only the devices given to `note` are checked again."""

    def __init__(self, view: View) -> None:
        self._view = view
        self._concerns: dict[str, Concern] = {}
        self._batteries: dict[str, Concern] = {}
        self.note(view.house.devices)

    def note(self, devices: Iterable[str]) -> bool:
        """Check these devices again, and return whether the strip has changed."""
        changed = False
        for key in devices:
            for known, find in ((self._concerns, _concern), (self._batteries, _battery_concern)):
                concern = find(key, self._view)
                if concern != known.get(key):
                    changed = True
                    known.pop(key, None)
                    known |= {key: concern} if concern else {}
        return changed

    def html(self, breaches: Sequence[Breach]) -> Markup:
        concerns = self._with_breaches([breach for breach in breaches if not breach.cleared])
        count = len(concerns)
        known = [concern for concern in concerns if concern.reason != Tone.UNKNOWN]
        if (unknown := count - len(known)) > _MOST_UNKNOWN:
            devices = say_plural("{count} device", "{count} devices", unknown)
            concerns = [*known, Concern(Tone.UNKNOWN, NOT_KNOWN, devices)]
        concerns.sort(key=lambda concern: _WORST_FIRST.index(concern.reason))
        return fragment(
            "attention.html",
            concerns=concerns[:_MOST],
            count=count,
            more=len(concerns[_MOST:]),
            house=self._view.house,
        )

    def _with_breaches(self, breaches: Sequence[Breach]) -> list[Concern]:
        """A breach joins its device's entry, so that one open door is listed once."""
        devices = self._view.house.devices
        concerns = [self._concerns[key] for key in devices if key in self._concerns]
        concerns.sort(key=lambda concern: not devices[concern.device].kind.secures)
        concerns += [self._batteries[key] for key in devices if key in self._batteries]
        for breach in breaches:
            same = self._its_entry(breach)
            if same and same in concerns and same.reason in (Tone.DANGER, Tone.HEED):
                concerns[concerns.index(same)] = replace(
                    same,
                    reason=min(same.reason, _BREACH, key=_WORST_FIRST.index),
                    says=say("{state} · BREACH", state=same.says),
                )
            else:
                name = capitalised(breach.name)
                concerns.append(Concern(_BREACH, say("BREACH"), name, breach=str(breach.id)))
        return concerns

    def _its_entry(self, breach: Breach) -> Concern | None:
        """A breach of a lock's battery is no news about its bolt."""
        if breach.reading not in self._view[breach.device].secondary:
            return self._concerns.get(breach.device)
        return self._batteries.get(breach.device) if breach.reading == BATTERY.name else None
