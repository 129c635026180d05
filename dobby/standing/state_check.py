"""A check on one reading of one device, and how that is said. Watches and schedules share it."""

from dataclasses import dataclass, fields
from enum import StrEnum

from dobby.devices.fields import Field, by_english
from dobby.devices.registry import TYPES
from dobby.house.model import House
from dobby.readings.reading import Reading
from dobby.values.locale import Locale
from dobby.values.quantities import converted
from dobby.values.reports import Unknown, Value
from dobby.wording import Message, say, say_in

OFFLINE, ONLINE = "offline", "online"
# Every device has this, though no type declares it: whether Home Assistant can reach the device.
AVAILABILITY = Field(
    "availability",
    say_in("reading", "availability"),
    claims={OFFLINE: (OFFLINE,), ONLINE: (ONLINE,)},
    words=by_english(say_in("a device's state", "offline"), say_in("a device's state", "online")),
)
# Any other reason for a gap, such as Home Assistant being down, says nothing of the device.
AVAILABILITY_IN_A_GAP = {
    Unknown.UNAVAILABLE: OFFLINE,
    Unknown.MISSING: OFFLINE,
    Unknown.NO_STATE: ONLINE,
}
# A check is judged without the house, so these are found by the field's name alone.
_FIELDS = [field for kind in TYPES.values() for field in kind.fields]
_MATCHES = {field.name: field.matches for field in _FIELDS if field.matches}
_STAMPS = {field.name: field.stamped_by for field in _FIELDS if field.stamped_by}


class Check(StrEnum):
    """How a reading is judged. The last two need its past, so only a watch can use them."""

    IS = "is"
    IS_NOT = "is not"
    ABOVE = "above"
    BELOW = "below"
    BETWEEN = "between"
    OUTSIDE = "outside"
    UNCHANGED = "unchanged"
    FINISHED = "finished"  # A machine drew power for a while, and is now below `number`.


@dataclass(frozen=True, kw_only=True)
class StateCheck:
    """A check on one field of one device."""

    device: str
    field: str
    check: Check
    word: str = ""  # As it is said: "open".
    values: tuple[str, ...] = ()  # The values that the word means: open, opening and closing.
    number: float = 0
    upper: float = 0  # Of a range, which starts at `number` and includes both ends.
    unit: str = ""

    @property
    def is_a_threshold(self) -> bool:
        return self.check in (Check.ABOVE, Check.BELOW)

    @property
    def is_a_range(self) -> bool:
        return self.check in (Check.BETWEEN, Check.OUTSIDE)

    @property
    def is_of_a_number(self) -> bool:
        return self.is_a_threshold or self.is_a_range or self.check is Check.FINISHED

    @property
    def is_of_availability(self) -> bool:
        return self.field == AVAILABILITY.name

    def bare(self) -> "StateCheck":
        """The check alone, without whatever a subclass adds."""
        return StateCheck(**{it.name: getattr(self, it.name) for it in fields(StateCheck)})

    def is_guessed_in(self, reading: Reading) -> bool:
        return not self.is_of_availability and reading.is_guessed(self.field)

    def value_in(self, reading: Reading) -> Value | None:
        """The value to judge, or None unless the device itself has reported one."""
        if self.is_of_availability:
            return AVAILABILITY_IN_A_GAP.get(reading.unknown) if reading.unknown else ONLINE
        value = None if self.is_guessed_in(reading) else reading.state.get(self.field)
        if value is not None and (stamp := self.stamp_in(reading)):
            return reading.state.get(stamp, 0)
        if not self.is_of_a_number:
            return value
        if isinstance(value, int | float):
            unit = reading.units.get(self.field, "")
            return converted(value, unit, self.unit, is_a_difference=reading.is_a_difference)
        return None

    def stamp_in(self, reading: Reading) -> str | None:
        """The field to follow instead, if the entity reports only moments.

        Most doorbells never read "ringing". They give the time of the last ring.
        """
        stamp = _STAMPS.get(self.field)
        return stamp if stamp and reading.report and reading.report.words("event_types") else None

    def is_a_stamp(self, value: Value) -> bool:
        return self.field in _STAMPS and not isinstance(value, str)

    def holds(self, value: Value) -> bool:
        if self.check is Check.BETWEEN:
            return self.past_by(value) >= 0
        if self.is_of_a_number:
            return self.past_by(value) > 0
        matches = _MATCHES.get(self.field)
        is_so = value in self.values or bool(matches and matches(self.word, value))
        return is_so == (self.check is Check.IS)

    def past_by(self, value: Value) -> float:
        """How far a number is into what is looked for. It is negative if it falls short."""
        if isinstance(value, str):
            return 0
        if self.is_a_range:
            inside = min(value - self.number, self.upper - value)
            return inside if self.check is Check.BETWEEN else -inside
        return value - self.number if self.check is Check.ABOVE else self.number - value

    def why_unknown(self, reading: Reading, house: House) -> Message:
        """Why the reading gives no value to judge, as a clause in which "it" is the device."""
        if reading.unknown:
            return reading.unknown.why()
        if self.is_guessed_in(reading):
            return say("its state is only assumed")
        label = self.declared(house).label
        if self.unit:
            return say("it reports no {reading} in {unit}", reading=label, unit=self.unit)
        return say("it reports no {reading}", reading=label)

    def declared(self, house: House) -> Field:
        if self.is_of_availability:
            return AVAILABILITY
        device = house.devices.get(self.device)
        return (device and device.kind.field(self.field)) or Field(self.field)

    def subject(self, house: House) -> tuple[Message, bool]:
        """What is checked, as a sentence names it, and whether that is a plural."""
        if (device := house.devices.get(self.device)) is None:
            return say("“{name}”", name=self.device), False
        field, kind = self.declared(house), device.kind
        is_the_main_field = self.field == kind.fields[0].name and not (self.unit and kind.actions)
        is_of_a_part = not field.secondary and any(it.field.name == self.field for it in kind.parts)
        is_a_claim = self.word in field.claims and not is_of_a_part
        is_in_the_name = self.field.replace("_", " ") in device.name.casefold()
        if is_the_main_field or is_a_claim or is_in_the_name or self.check is Check.FINISHED:
            return device.called, device.is_plural
        name = device.called_for_a_part if field.secondary else device.called
        return say("{device} {reading}", device=name, reading=field.label), False

    def shown_word(self, house: House) -> Message:
        return self.declared(house).word(self.word)

    def state(self, house: House, locale: Locale) -> Message:
        """Words that complete "It is ...", such as "above 80°F"."""
        if self.check is Check.IS:
            return self.shown_word(house)
        if self.check is Check.IS_NOT:
            return say("not {state}", state=self.shown_word(house))
        field = self.declared(house)
        low, high = (field.show(it, self.unit, locale) for it in (self.number, self.upper))
        return {
            Check.ABOVE: say("above {amount}", amount=low),
            Check.BELOW: say("below {amount}", amount=low),
            Check.BETWEEN: say("between {low} and {high}", low=low, high=high),
            Check.OUTSIDE: say("outside {low} to {high}", low=low, high=high),
            Check.UNCHANGED: say_in("a device's state", "unchanged"),
            Check.FINISHED: say_in("a machine's state", "done"),
        }[self.check]

    def as_a_clause(self, house: House, locale: Locale) -> Message:
        """Such as "the garage door is open"."""
        subject, is_plural = self.subject(house)
        if self.check is Check.FINISHED:  # The device is the plug, and not the machine.
            return say("{subject} shows that a cycle has finished", subject=subject)
        state = self.state(house, locale)
        if is_plural:
            return say("{subject} are {state}", subject=subject, state=state)
        return say("{subject} is {state}", subject=subject, state=state)
