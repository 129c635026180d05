"""From the frames of a watch's condition to devices, fields, thresholds and hours."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import date

from dobby.devices.fields import TIME, Field
from dobby.devices.parts import COMMON_PARTS
from dobby.devices.registry import TYPES
from dobby.devices.sensors import BATTERY, TEMPERATURE
from dobby.readings.latest import View
from dobby.standing.state_check import OFFLINE, ONLINE, Check
from dobby.understanding.english import time_words
from dobby.understanding.english.words import Words
from dobby.understanding.frames import Frame
from dobby.understanding.parsers.templates import Slots, Template
from dobby.understanding.resolve import thresholds, unwatchable
from dobby.understanding.resolve.direction import function_named
from dobby.understanding.resolve.hour_ranges import hours_in
from dobby.understanding.resolve.machines import finishing
from dobby.understanding.resolve.names import Closeness, Fit
from dobby.understanding.resolve.part_names import battery_owner, gives_its_own
from dobby.understanding.resolve.targets import Reach, Targets, closest, plainest
from dobby.understanding.resolve.unwatchable import Unwatchable
from dobby.watches.any_device import ANY_DEVICE_OFFLINE, ANY_LOW_BATTERY
from dobby.watches.condition import Condition
from dobby.watches.worries import availability, low_battery, worry_about

_MEASURES = {
    "temp": "temperature",
    "power": "draw",
    "usage": "",
    "use": "",
    "consumption": "",
    "level": "",
    "reading": "",
    "sensor": "",
    "charge": "battery",
    "time": "",
    "left": "remaining",
}
_BE = frozenset({"is", "are", "stays", "gets", "goes", "been", "becomes", "turns"})
_FIELDS = frozenset(field.name for kind in TYPES.values() for field in kind.fields)
_FIELDS |= {part.field.name for part in COMMON_PARTS.values()}
_ANYTHING = Template(
    "anything|something|(any|a|an|any of (the|my|our)|one of (the|my|our)) [smart] (device|devices"
    "|gadget|gadgets)"
)
_ANYWHERE = re.compile(
    r"(?: anywhere| at all| (?:that )?(?:i|we) (?:have|own)| at home"
    r"| (?:in|around|round|throughout|across|of) (?:(?:the|my|our|this) )?(?:whole |entire )?"
    r"(?:house|home|flat|apartment|place))+$"
)
_ANY_DEVICES_OWN = re.compile(r"(?<=^any )(?:device|sensor|gadget)s? (?=batter)")

Found = tuple[Condition, ...] | Unwatchable


def _goes_without_saying(field: Field, amount: thresholds.Amount) -> bool:
    """Whether the amount alone can mean this field. "Below 20%" is never about a part's battery."""
    if field.unit == "K":  # Nor is "above 80 degrees" about the warmth of a lamp's white.
        return amount.unit.casefold() in ("k", "kelvin")
    if not field.secondary or field.name == TEMPERATURE.name:
        return True
    return bool(amount.unit) and field.name != BATTERY.name


def _of_any_device(named: Words, slots: Slots, check: Check) -> Condition | None:
    """For "any battery is low" and "anything goes offline", which take in later devices too."""
    if "where" in slots:
        named = (*named, "in", *slots["where"].words)
    said = _ANYWHERE.sub("", " " + " ".join(named)).strip()
    if "where" in slots and "in" in said.split():
        return None
    named = tuple(_ANY_DEVICES_OWN.sub("", said).split())
    if _ANYTHING.fits(named):
        return ANY_DEVICE_OFFLINE if (slots.get("meant"), check) == (OFFLINE, Check.IS) else None
    if "batteries" not in slots and (battery_owner(named) != () or named[:2] == ("the", "battery")):
        return None
    if "alarm" in slots:
        return ANY_LOW_BATTERY
    if check is Check.BELOW and slots["amount"].unit in ("", "%", "percent"):
        return replace(ANY_LOW_BATTERY, number=slots["amount"].number, lasts=0)
    return None


@dataclass(frozen=True)
class ConditionResolver:
    """Binds condition frames."""

    view: View
    targets: Targets
    today: date
    device: str | None = None  # The one that is meant where the words name none.

    def resolve(self, frames: Iterable[Frame]) -> tuple[Found, Frame] | None:
        """The first frame that can be watched for, or else the first that says why not."""
        declined = None
        for frame in frames:
            slots = frame.slots
            found = self._matched(slots, Check(frame.means[0]), slots["words"])
            if isinstance(found, tuple):
                lasts = time_words.length(slots.get("lasts", ""))
                hours = hours_in(slots["hours"], self.today) if "hours" in slots else None
                return tuple(
                    replace(it, lasts=lasts or it.lasts, hours=hours) for it in found
                ), frame
            if found and not declined:
                declined = found, frame
        return declined

    def _matched(self, slots: Slots, check: Check, words: Words) -> Found | None:
        named = tuple("and" if it == "or" else it for it in slots.get("device", ()))
        if check in (Check.ABOVE, Check.BELOW, Check.BETWEEN, Check.OUTSIDE):
            if not (amount := thresholds.amount_in(slots, words)):
                return None
            slots = {**slots, "amount": amount}
        if "other_end" in slots:
            if not (other := thresholds.lone_amount(slots["other_end"].words)):
                return None
            unit = slots["amount"].unit or other.unit  # It is usually said once for both.
            ends = (replace(it, unit=it.unit or unit) for it in (slots["amount"], other))
            slots = {**slots, **dict(zip(("amount", "other_amount"), ends, strict=True))}
        if not self.device and (of_any := _of_any_device(named, slots, check)):
            return (of_any,)
        if "where" in slots:  # "It gets below 60 in the den."
            named = (
                *(it for it in named if it not in ("it", "its", "the")),
                "in",
                *slots["where"].words,
            )
            named = named[1:] if named[0] == "in" else named
        is_general = "meant" in slots and not named
        for fits, label in self._subjects(named, slots.get("amount"), is_general=is_general):
            about = label or slots.get("reading", "")
            found = [(fit, self._condition(fit.key, slots, check, about, named)) for fit in fits]
            meant = [(fit, it) for fit, it in found if it and self._is_its_to_give(fit, it)]
            if able := self._likeliest(meant, named):
                return able
            if "alarm" in slots:
                continue
            is_plain = (
                "word" not in slots or not _BE.isdisjoint(words[len(named) :][:3]) or self.device
            )
            # A plug is no answer about its room, not even to say that it cannot be watched so.
            chosen = [
                fit
                for fit in closest(fits)
                if fit.headed or not gives_its_own(fit.device, [TEMPERATURE.name])
            ]
            if len(chosen) == 1 and (named or self.device) and is_plain:
                return self._unwatchable(chosen[0], slots, about)
        return None

    def _is_its_to_give(self, fit: Fit, condition: Condition) -> bool:
        """A plug's own temperature is watched only if the plug is named, and not for its room."""
        return fit.headed or not gives_its_own(fit.device, [condition.field])

    def _subjects(
        self, words: Words, amount: thresholds.Amount | None, *, is_general: bool
    ) -> Iterator[tuple[list[Fit], str]]:
        """Devices, with the reading that the words name as well, if they do."""
        if self.device and self.view.house.devices[self.device].kind.field(own := "_".join(words)):
            # Its own reading comes before another device of that name, such as a thermometer.
            yield self.targets.names.these([self.device], Closeness.EXACT, None), own
        if not self.device and battery_owner(words) == ():  # "Any battery" takes in every part.
            yield self.targets.names.these(None, Closeness.PART, None), BATTERY.name
        words = words[1:] if words[:2] == ("any", "of") else words
        words = ("all", *words[1:]) if words[:1] in (("any",), ("of",), ("a",), ("an",)) else words
        splits: list[tuple[Words, Words]] = [
            (words, ()),
            (words[:-1], words[-1:]),
            (words[:-2], words[-2:]),
        ]
        splits += [
            (words[at + 1 :], words[:at]) for at, it in enumerate(words) if it in ("of", "in", "on")
        ]
        if words[:1] == ("the",):
            splits.append((words[2:], words[:2]))
        for name, reading in dict.fromkeys(splits):
            label = "_".join(
                filter(None, (_MEASURES.get(it, it) for it in reading if it not in ("the", "its")))
            )
            if reading and label and label not in _FIELDS:
                continue
            if self.device and name in ((), ("it",), ("its",), ("the",), ("they",)):
                fits = self.targets.names.these([self.device], Closeness.EXACT, None)
            elif name in ((), ("the",)) and (is_general or label):
                every = self.targets.names.these(None, Closeness.PART, None)
                fits = [fit for fit in every if not gives_its_own(fit.device, [label])]
            else:
                parts = self.targets.named(name, None) if name else []
                fits = [
                    fit
                    for it in parts
                    if it.reach is not Reach.IT
                    for fit in (*it.fits, *it.in_place)
                ]
            if fits:
                label = label or self._of_a_room(name, amount)
                yield list({fit.key: fit for fit in reversed(fits)}.values())[::-1], label

    def _of_a_room(self, words: Words, amount: thresholds.Amount | None) -> str:
        """The reading that is meant if a room is above or below this, whatever else is in it."""
        place = words[1:] if words[:1] == ("in",) else words
        if not (amount and self.targets.names.place(place, self.targets.context.room)):
            return ""
        if amount.unit in ("%", "percent"):
            return "humidity"
        is_in_degrees = amount.in_unit("°F", is_a_difference=False) is not None
        return "temperature" if is_in_degrees else ""

    def _likeliest(self, found: list[tuple[Fit, Condition]], named: Words) -> tuple[Condition, ...]:
        """Where words fit several, the proposal names each, and the speaker can say no."""
        fits = [fit for fit, _ in found]
        parts = self.targets.named(named, None) if named else []
        is_one = len(parts) == 1 and parts[0].reach is Reach.ONE
        fits = closest(fits) if is_one or (not parts and named[:1] == ("the",)) else plainest(fits)
        chosen = [it for fit, it in found if fit in fits]
        # A machine's own word that it is done is better than its plug's.
        chosen = [it for it in chosen if it.check is not Check.FINISHED] or chosen
        house = self.view.house
        return tuple([it for it in chosen if not it.declared(house).incidental] or chosen)

    def _condition(
        self, key: str, slots: Slots, check: Check, label: str, named: Words
    ) -> Condition | None:
        reading, kind = self.view[key], self.view.house.devices[key].kind
        if "alarm" in slots:  # An alarm that goes off is not off.
            return self._worry(key, slots, label, named)
        fields = [it for it in kind.fields if label in ("", it.name)]
        if check is Check.UNCHANGED:
            reported = [it for it in fields if it.name in reading.state] or fields
            return Condition(device=key, field=reported[0].name, check=check) if reported else None
        if amount := slots.get("amount"):
            # The unit chooses the field: a washer's watts are not its minutes.
            for field in self._gauges(key, label):
                if not (label or self.device or _goes_without_saying(field, amount)):
                    continue
                if level := thresholds.level(amount, field, reading, self.view.locale):
                    number, unit = level
                    found = Condition(
                        device=key, field=field.name, check=check, number=number, unit=unit
                    )
                    if "other_amount" not in slots:
                        return found
                    other = thresholds.level(
                        slots["other_amount"], field, reading, self.view.locale
                    )
                    low, high = sorted((number, other[0] if other else number))
                    return replace(found, number=low, upper=high) if other else None
            return None
        word = slots.get("meant") or " ".join(slots["word"].words)
        if word == "on" and (function := function_named(key, named, self.view)):
            word = function.on_as_a_claim(reading.state)[1]
        for field in fields:
            is_reported = (
                field.name in reading.state or not reading.state or field is kind.fields[0]
            )
            if is_reported and (values := field.vocabulary(reading.report).get(word)):
                word = field.meaning(reading.report).renamed.get(word, word)
                return Condition(
                    device=key, field=field.name, check=check, word=word, values=values
                )
        if word in (OFFLINE, ONLINE) and not label:
            return replace(availability(key, word), check=check)
        is_done = word in ("done", "finished") and check is Check.IS
        return finishing(key, self.view) if is_done else None

    def _worry(self, key: str, slots: Slots, label: str, named: Words) -> Condition | None:
        """What "goes off" or "is low" means for the device, or for its battery if that is meant."""
        is_bare = self.device and not named and "low" in slots["words"]
        if "part" in slots:
            return low_battery(key, self.view)
        if "reading" in slots and not (is_bare or battery_owner(named) is not None):
            return None  # Only a battery goes flat.
        if (label == BATTERY.name or is_bare) and (battery := low_battery(key, self.view)):
            return battery
        own = worry_about(key, self.view)
        return own if own and (label != BATTERY.name or own.field == label) else None

    def _gauges(self, key: str, label: str) -> list[Field]:
        """The device's fields that are numbers, with what it measures before what it is set to."""
        fields = self.view.house.devices[key].kind.fields
        gauges = (it for it in fields if thresholds.is_a_number(it, self.view[key]))
        return sorted(
            (it for it in gauges if label in ("", it.name)),
            key=lambda it: (it.secondary, not it.measured),
        )

    def _unwatchable(self, fit: Fit, slots: Slots, label: str) -> Unwatchable | None:
        reading, fields = self.view[fit.key], fit.device.kind.fields
        if "amount" in slots and (gauges := self._gauges(fit.key, label)):
            return unwatchable.wrong_unit(fit.key, slots["amount"], gauges, self.view)
        waits = [it.name for it in fields if it.is_a_wait and reading.units.get(it.name) == TIME]
        if "amount" in slots and waits and label in ("", *waits):
            return unwatchable.no_time_left(fit.key, self.view)
        said = (
            slots.get("meant")
            or ("word" in slots and " ".join(slots["word"].words))
            or label.replace("_", " ")
        )
        return unwatchable.no_such_reading(fit.key, said, self._gauges(fit.key, ""), self.view)
