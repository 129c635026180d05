"""What a watch looks for, and how that is said."""

from dataclasses import dataclass
from datetime import date, datetime, time, timedelta

from dobby.devices.sensors import BATTERY
from dobby.devices.surroundings import PLACE
from dobby.house.model import House
from dobby.standing.proviso import Proviso
from dobby.standing.state_check import Check, StateCheck
from dobby.values.hours import EVERY_DAY, Hours, days_in_words
from dobby.values.locale import Locale
from dobby.values.reports import Value
from dobby.wording import Message, duration, say

ANY_DEVICE = "*"  # In place of an id: every device that has the field, now or later.
_BANDS = {"°F": 2, "°C": 1, "%": 3}
_BAND = 0.05  # Of the threshold, in any other unit.
_QUICKEST_CLEAR, _SLOWEST_CLEAR = 10, 60


@dataclass(frozen=True)
class CheckTime:
    """The time of day at which a watch looks, on some days of the week or on one date."""

    time: time
    days: tuple[int, ...] = EVERY_DAY
    day: date | None = None

    def next_after(self, at: datetime, locale: Locale) -> datetime:
        """For one date, that is its time even if it has passed."""
        if self.day:
            return locale.at(self.day, self.time)
        days = (locale.date(at) + timedelta(offset) for offset in range(9))
        times = (locale.at(day, self.time) for day in days if day.weekday() in self.days)
        return next(it for it in times if it > at)

    def in_words(self, locale: Locale) -> Message:
        if self.day:
            return say("on {date}", date=locale.when(locale.at(self.day, self.time)))
        clock = locale.clock(self.time, with_seconds=self.time.second > 0)
        return say("at {time} {days}", time=clock, days=days_in_words(self.days))


@dataclass(frozen=True, kw_only=True)
class Condition(StateCheck):
    """A check, with how long it must hold, when it counts, and what else must be so."""

    lasts: float = 0
    hours: Hours | None = None
    at: CheckTime | None = None  # It counts only at this time.
    proviso: Proviso | None = None
    ends: datetime | None = None  # For "tonight". Its watch ends then.
    once: bool = False  # Only the next time.

    @property
    def is_of_any_device(self) -> bool:
        return self.device == ANY_DEVICE

    @property
    def is_dated(self) -> bool:
        """Whether it is about one particular day."""
        return bool(self.ends or (self.at and self.at.day))

    @property
    def is_of_everybody(self) -> bool:
        """Whether it is that several people are all home, or all away."""
        if self.proviso is None or self.proviso.any_one:
            return False
        asked = {(it.field, it.check, it.word) for it in (self, *self.proviso.checks)}
        return asked == {(PLACE.name, Check.IS, self.word)}

    @property
    def devices(self) -> tuple[str, ...]:
        own = () if self.is_of_any_device else (self.device,)
        return tuple(dict.fromkeys((*own, *(self.proviso.devices if self.proviso else ()))))

    def is_well_clear(self, value: Value) -> bool:
        """Whether the value ends a breach. A number needs a margin, since one may hover."""
        if not (self.is_a_threshold or self.is_a_range):
            return not self.holds(value)
        band = _BANDS.get(self.unit, max(abs(self.number), abs(self.upper)) * _BAND)
        if self.is_a_range:  # There must be room to come back into a narrow one.
            band = min(band, (self.upper - self.number) / 4)
        elif self.unit == "%":  # It cannot come back further than 0 or 100.
            band = min(band, abs(self.number if self.check is Check.ABOVE else 100 - self.number))
        return self.past_by(value) <= -band

    @property
    def clears_after(self) -> float:
        """Seconds for which the condition must stay clear. One sign of life ends an absence."""
        is_an_absence = self.check is Check.UNCHANGED or (self.check is Check.IS_NOT and self.lasts)
        if is_an_absence or self.check is Check.FINISHED:
            return 0
        return min(self.lasts or _QUICKEST_CLEAR, _SLOWEST_CLEAR)

    def subject(self, house: House) -> tuple[Message, bool]:
        if self.is_of_any_device:
            return say("any battery") if self.field == BATTERY.name else say("any device"), False
        return super().subject(house)

    def in_words(self, house: House, locale: Locale) -> Message:
        """The whole condition, as a clause."""
        clause = self.as_news(house, locale)
        when = self.at or self.hours
        if when and (times := when.in_words(locale)):
            clause = say("{condition} {hours}", condition=clause, hours=times)
        if self.ends:
            return say("{condition}, until {time}", condition=clause, time=locale.when(self.ends))
        return clause

    def as_news(self, house: House, locale: Locale) -> Message:
        """The condition without its hours, as a clause."""
        own = self._for_its_length(house, locale)
        if self.proviso is None:
            return own
        if self.is_of_everybody and not self.lasts:
            return Proviso((self.bare(), *self.proviso.checks)).in_words(house, locale)
        proviso = self.proviso.in_words(house, locale)
        return say("{condition} while {proviso}", condition=own, proviso=proviso)

    def _for_its_length(self, house: House, locale: Locale) -> Message:
        if not self.lasts or self.check is Check.FINISHED:
            return self.as_a_clause(house, locale)
        subject, is_plural = self.subject(house)
        parts = {"subject": subject, "state": self.state(house, locale)}
        parts["length"] = duration(self.lasts)
        if self.check is Check.IS_NOT:
            parts["state"] = self.shown_word(house)
            if is_plural:
                return say("{subject} have not been {state} for {length}", **parts)
            return say("{subject} has not been {state} for {length}", **parts)
        if is_plural:
            return say("{subject} have been {state} for {length}", **parts)
        return say("{subject} has been {state} for {length}", **parts)

    def as_cleared(self, house: House, locale: Locale, at: datetime) -> Message:
        """That the condition stopped holding, as a clause."""
        (subject, is_plural), time = self.subject(house), locale.time(at)
        if self.check is Check.FINISHED:
            return say("{subject} started again at {time}", subject=subject, time=time)
        if self.check is Check.UNCHANGED:
            return say("{subject} changed at {time}", subject=subject, time=time)
        if self.check is Check.IS_NOT:
            state = self.shown_word(house)
            if is_plural:
                return say(
                    "{subject} were {state} at {time}", subject=subject, state=state, time=time
                )
            return say("{subject} was {state} at {time}", subject=subject, state=state, time=time)
        state = self.state(house, locale)
        return say(
            "{subject} stopped being {state} at {time}", subject=subject, state=state, time=time
        )
