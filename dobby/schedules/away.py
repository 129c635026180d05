"""Putting the household's routine on hold while everybody is away."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import timedelta

from dobby.devices.surroundings import PLACE
from dobby.house import rights
from dobby.house.model import House
from dobby.readings.latest import Readings
from dobby.schedules.schedule import Schedule
from dobby.schedules.service import Schedules
from dobby.standing.absences import Absence, Absences
from dobby.standing.edits import Edit
from dobby.standing.items import Editor
from dobby.standing.service import LONGEST_PAUSE, signed
from dobby.standing.state_check import Check
from dobby.values.clock import Clock
from dobby.values.decisions import Refusal
from dobby.values.locale import Locale
from dobby.values.periods import Period
from dobby.wording import NOTHING, Message, say, sentences

_MOST_NAMED = 8
_MOST_NAMED_AS_PAUSED = 50  # One that matters must be seen among them.
_JUST_NOW = timedelta(minutes=1)
_SWITCHING_OFF = ("turn_off", "close")
_NEEDED_MORE_WHEN_AWAY = ("valve",)  # Nobody is there to water the garden.
_OF_A_LEVEL = (Check.ABOVE, Check.BELOW, Check.BETWEEN, Check.OUTSIDE)
_THE_REST = say(
    "Repeating alarms stay silent. Other alarms, reminders and watches carry on, and no device is"
    " changed."
)


def is_routine(schedule: Schedule, period: Period, house: House, locale: Locale) -> bool:
    """Whether it is for a house with people in it. What looks after an empty one is not."""
    task, last = schedule.task, schedule.task.timing.dates.last
    if task.timing.once or task.brief:
        return False
    if rights.reads_only_their_own(schedule.author.person, house):
        return False  # A guest may be staying on.
    if last and last <= locale.date(period.end):
        return False  # It ends during the trip, so it was very likely made for it.
    checks = task.only_if.checks if task.only_if else ()
    if any(it.field == PLACE.name or it.check in _OF_A_LEVEL for it in checks):
        return False  # It minds who is home by itself, or answers frost, heat or damp.
    commands = task.all_commands(house)
    kinds = [house.devices[it.device].kind for it in commands if it.device in house.devices]
    if any(kind.secures or kind.name in _NEEDED_MORE_WHEN_AWAY for kind in kinds):
        return False
    return task != task.without_end() or any(it.action not in _SWITCHING_OFF for it in commands)


def _heating_switched_off_by(schedules: Sequence[Schedule], house: House) -> set[str]:
    """With the schedules that bring it back on paused, it could be off for the whole trip."""
    return {
        command.device
        for schedule in schedules
        if not schedule.task.timing.once
        for command in schedule.task.all_commands(house)
        if (device := house.devices.get(command.device)) and device.type == "thermostat"
        if command.arguments.get("mode") == "off"
    }


@dataclass(frozen=True, kw_only=True)
class Away:
    """Begins and ends an absence. A change is returned as an `Edit`, which the caller commits."""

    absences: Absences
    schedules: Schedules
    readings: Readings
    clock: Clock

    def planned(self, person: str) -> Absence | None:
        """The absence that this person may know of. A guest is not told when the house is empty."""
        if rights.reads_only_their_own(person, self.readings.house):
            return None
        return self.absences.planned(self.clock.now())

    def in_words(self, period: Period) -> Message:
        """Such as "until Sun 20 Dec at 00:00"."""
        now, locale = self.clock.now(), self.readings.locale
        end = locale.until(period.end, now)
        if period.start <= now + _JUST_NOW:
            return say("until {when}", when=end)
        return say("from {start} until {end}", start=locale.until(period.start, now), end=end)

    def status(self, absence: Absence) -> Message:
        return say("Everybody is away {when}.", when=self.in_words(absence.period))

    def on_hold(self, person: str) -> list[Schedule]:
        now = self.clock.now()
        return [it for it in self.schedules.seen_by(person) if it.away and now < it.away.end]

    def barred(self, editor: Editor) -> Refusal | None:
        if refusal := self.schedules.unfit(editor.asker):
            return refusal
        if not rights.may_decide_for_the_family(editor.asker, self.readings.house):
            return Refusal(say("Only an adult can say that everybody is away, or back."), "role")
        return None

    def leave(self, editor: Editor, period: Period, *, every: bool = False) -> Edit | Refusal:
        """Hold the routine schedules, or every one, for this period in place of any earlier."""
        now, schedules = self.clock.now(), self.schedules
        period = Period(max(period.start, now), period.end)
        if refusal := self.barred(editor):
            return refusal
        if period.end <= period.start:
            return Refusal(say("The return must be still to come, and after the leaving."), "range")
        if period.end > now + LONGEST_PAUSE:
            return Refusal(say("The return can be up to a year from now."), "range")
        seen = schedules.seen_by(editor.asker.person)
        due = [it for it in seen if self._is_due(it, period)]
        wanted = due if every else self._routine_among(due, period)
        held = [it for it in wanted if not schedules.barred(editor, it)]
        when, keys = self.in_words(period), {it.id for it in held}
        kept = [it for it in due if it.id not in keys]
        edit = Edit(self._reply(period, held, kept), self._devices(due))
        edit += self._ended(editor, but=held)
        account = signed(editor.asker, say("On hold while everybody is away, {when}.", when=when))
        for schedule in held:
            edit += schedules.changed(replace(schedule, away=period), "paused", account)
        if (earlier := self._overlapped_by(period)) and period.start == now:
            period = Period(min(earlier.start, now), period.end)  # It is still the same trip.
        return edit + Edit(documents=((self.absences.store, Absence(period=period)),))

    def come_back(self, editor: Editor) -> Edit | Refusal:
        """End the absence now, or call off one that is still to come."""
        if refusal := self.barred(editor):
            return refusal
        if (absence := self.planned(editor.asker.person)) is None:
            return Edit(say("I didn't have you down as away, so nothing was on hold."))
        has_begun = absence.period.start <= self.clock.now()
        said = [say("Welcome back.") if has_begun else say("I've called off the time away.")]
        if held := self.on_hold(editor.asker.person):
            said.append(say("Resumed {names}.", names=self.schedules.named(held, _MOST_NAMED)))
        said.append(say("Repeating alarms ring as usual."))
        return Edit(sentences(*said), self._devices(held)) + self._ended(editor)

    def _routine_among(self, due: Sequence[Schedule], period: Period) -> list[Schedule]:
        house, locale = self.readings.house, self.readings.locale
        heating, earlier = _heating_switched_off_by(due, house), self._overlapped_by(period)
        return [
            it
            for it in due
            if is_routine(it, period, house, locale)
            and heating.isdisjoint(it.commanded(house))
            and not (earlier and self._was_kept_going(it, earlier))
        ]

    def _overlapped_by(self, period: Period) -> Period | None:
        """The time of the trip that is planned, if this period only changes its dates."""
        planned = self.absences.planned(self.clock.now())
        if planned and planned.period.start < period.end and period.start < planned.period.end:
            return planned.period
        return None

    def _was_kept_going(self, schedule: Schedule, trip: Period) -> bool:
        """Whether it fires during the trip and is not on hold: it was resumed, or made since."""
        firing = next(schedule.task.timing.firings(trip.start, None, self.readings.locale), None)
        return not schedule.away and firing is not None and firing.at < trip.end

    def _is_due(self, schedule: Schedule, period: Period) -> bool:
        """Whether it would start something during the period."""
        if schedule.guards or schedule.task.brief:
            return False
        firings = replace(schedule, away=None).upcoming(self.readings.locale)
        first = next((it for it in firings if it.at >= period.start and not it.is_end), None)
        return first is not None and first.at < period.end

    def _ended(self, editor: Editor, but: Sequence[Schedule] = ()) -> Edit:
        """An edit that ends every absence and its holds. It says and gives away nothing."""
        store, now, keys = self.absences.store, self.clock.now(), {it.id for it in but}
        edit = Edit(documents=tuple((store, replace(it, live=False)) for it in store.live.values()))
        account = signed(editor.asker, say("It is no longer on hold."))
        for old in self.schedules.store.live.values():
            if old.away and now < old.away.end and old.id not in keys:
                resumed = self.schedules.changed(replace(old, away=None), "resumed", account)
                edit += Edit(documents=resumed.documents, entries=resumed.entries)
        return edit

    def _reply(self, period: Period, held: Sequence[Schedule], kept: Sequence[Schedule]) -> Message:
        schedules, now = self.schedules, self.clock.now()
        said = [say("Everybody is away {when}.", when=self.in_words(period))]
        if earlier := self.absences.planned(now):
            said.append(say("That replaces “{when}”.", when=self.in_words(earlier.period)))
        if held:
            names = schedules.named(held, _MOST_NAMED_AS_PAUSED)
            said.append(say("Paused for that time: {names}.", names=names))
        else:
            said.append(say("No schedule needs pausing."))
        if kept:
            said.append(say("Still running: {names}.", names=schedules.named(kept, _MOST_NAMED)))
        is_under_way = any(it.awaited_end(self.readings.locale) for it in held)
        said.append(say("What has started still ends on time.") if is_under_way else NOTHING)
        advice = say("Say “we're back” if you return early.")
        if held:
            advice = say(
                "Say “resume {name}” to keep one going, and “we're back” if you return early.",
                name=held[0].name,
            )
        return sentences(*said, _THE_REST, advice)

    def _devices(self, schedules: Sequence[Schedule]) -> tuple[str, ...]:
        house = self.readings.house
        keys = (key for it in schedules for key in it.devices(house) if key in house.devices)
        return tuple(dict.fromkeys(keys))
