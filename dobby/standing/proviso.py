"""What must be so at a moment: a watch's "while nobody is home", a schedule's "if it is open"."""

from dataclasses import dataclass

from dobby.devices.surroundings import PLACE
from dobby.house.model import House
from dobby.house.visibility import sees
from dobby.readings.latest import Readings, View
from dobby.standing.state_check import Check, StateCheck
from dobby.values.decisions import Refusal
from dobby.values.locale import Locale
from dobby.values.reports import Value
from dobby.wording import NOTHING, Message, all_of, one_of, say

MOST_CHECKS = 20


@dataclass(frozen=True)
class Proviso:
    """Some checks, of which all must hold, or else any one."""

    checks: tuple[StateCheck, ...]
    any_one: bool = False

    @property
    def devices(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(it.device for it in self.checks))

    def holds(self, readings: Readings | View) -> bool | None:
        """Whether it is so now. None if that turns on a device that cannot be seen."""
        return self.judge([it.value_in(readings[it.device]) for it in self.checks])

    def judge(self, values: list[Value | None]) -> bool | None:
        """As `holds`, given a value for each check."""
        verdicts = {
            None if value is None else check.holds(value)
            for check, value in zip(self.checks, values, strict=True)
        }
        if self.any_one in verdicts:  # One that holds settles "any", and one that fails "all".
            return self.any_one
        return None if None in verdicts else not self.any_one

    def why_unknown(self, readings: Readings) -> Message:
        """Which device cannot be seen and why, as a clause. Empty if all can."""
        for check in self.checks:
            if check.value_in(reading := readings[check.device]) is None:
                return say(
                    "I can't see {device}, as {why}",
                    device=check.subject(readings.house)[0],
                    why=check.why_unknown(reading, readings.house),
                )
        return NOTHING

    def in_words(self, house: House, locale: Locale) -> Message:
        """As a clause. "Nobody" is followed by its people, since Dobby may not know of everyone."""
        words = {
            it.word if (it.field, it.check) == (PLACE.name, Check.IS) else "" for it in self.checks
        }
        if self.checks[1:] and words in ({"home"}, {"away"}):
            people = all_of(it.subject(house)[0] for it in self.checks)
            return {
                ("home", True): say("somebody is home (going by {people})", people=people),
                ("home", False): say("everybody is home (going by {people})", people=people),
                ("away", True): say("somebody is away (going by {people})", people=people),
                ("away", False): say("nobody is home (going by {people})", people=people),
            }[words.pop(), self.any_one]
        clauses = [it.as_a_clause(house, locale) for it in self.checks]
        return one_of(clauses) if self.any_one else all_of(clauses)

    def unsound(self, people: tuple[str, ...], readings: Readings) -> Refusal | None:
        """Why these people cannot set it, if they cannot."""
        house = readings.house
        if not 0 < len(self.checks) <= MOST_CHECKS:
            reason = say("A condition can be about up to {most} devices.", most=MOST_CHECKS)
            return Refusal(reason, "range")
        for check in self.checks:
            device, reading = house.devices.get(check.device), readings[check.device]
            if device is None or not all(sees(house, it, device) for it in people):
                reason = say("That device is not in the house file, or is not one of yours.")
                return Refusal(reason, "no_device")
            if check.is_guessed_in(reading):
                return Refusal(
                    say(
                        "{device} cannot report its state, so I can't check it.",
                        device=device.called,
                    )
                )
            if check.check in (Check.UNCHANGED, Check.FINISHED) or check.stamp_in(reading):
                reason = say(
                    "I can check how {device} is at a moment, but not what it has done.",
                    device=device.called,
                )
                return Refusal(reason, "range")
        return None


def whereabouts(view: View, *, home: bool, any_one: bool) -> Proviso | None:
    """That everybody, or any one person, is home or away. None if the view has nobody's place."""
    word = "home" if home else "away"
    checks = tuple(
        StateCheck(device=key, field=PLACE.name, check=Check.IS, word=word, values=(word,))
        for key, device in view.house.devices.items()
        if device.kind.field(PLACE.name)
    )
    return Proviso(checks, any_one and len(checks) > 1) if checks else None
