"""What each action makes of a kitchen timer, or why it cannot be done. Nothing here does I/O."""

from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta
from typing import assert_never

from dobby.kitchen_timers import wording
from dobby.kitchen_timers.timer import (
    FURTHEST_ALARM,
    LONGEST,
    LONGEST_NAME,
    SHORTEST,
    USUAL_SNOOZE,
    KitchenTimer,
    TimerAction,
    TimerChange,
)
from dobby.schedules.timing import NO_LOCATION, Timing
from dobby.values.decisions import Refusal
from dobby.values.locale import Locale, short_date
from dobby.wording import Message, capitalised, duration, say, sentences

_OUT_OF_RANGE = Refusal(
    say(
        "A timer runs for {shortest} to {longest}.",
        shortest=duration(SHORTEST.total_seconds()),
        longest=duration(LONGEST.total_seconds()),
    ),
    "range",
)
_HAS_PASSED = Refusal(say("That time has passed."), "range")


@dataclass(frozen=True)
class Changed:
    """A timer as it would be, with the words for asking first and for telling afterwards."""

    timer: KitchenTimer
    proposal: Message  # As an imperative: "pause the timer".
    report: Message


def tidied_name(name: str) -> str | Refusal:
    """Dobby's lines quote a name, which must not be able to end the quotation."""
    name = " ".join(name.replace("“", "").replace("”", "").replace('"', "").split())
    if len(name) > LONGEST_NAME:
        too_long = say("A timer's name has at most {most} characters.", most=LONGEST_NAME)
        return Refusal(too_long, "range")
    return name


def counting_down(timer: KitchenTimer, seconds: float, now: datetime) -> KitchenTimer | Refusal:
    if not SHORTEST.total_seconds() <= seconds <= LONGEST.total_seconds():
        return _OUT_OF_RANGE
    running = timer.running_until(now + timedelta(seconds=seconds))
    return replace(running, length=seconds, timing=None, is_snoozed=False)


def set_for(
    timer: KitchenTimer, timing: Timing, now: datetime, locale: Locale
) -> KitchenTimer | Refusal:
    alarm = replace(timer, timing=timing, length=0, last_day=None).at_its_next_time(now, locale)
    if not alarm.live:
        return Refusal(NO_LOCATION) if timing.sun and not locale.place else _HAS_PASSED
    if alarm.due > now + FURTHEST_ALARM:
        return Refusal(say("An alarm can be set up to a year ahead."), "range")
    return alarm


@dataclass(frozen=True)
class Changing:
    """One timer at one moment."""

    timer: KitchenTimer
    now: datetime
    locale: Locale

    def by(self, change: TimerChange) -> Changed | Refusal:
        timer = self.timer
        match change.action:
            case TimerAction.STOP if timer.is_ringing or timer.is_snoozed:
                return self._silence()
            case TimerAction.STOP:
                return self._pause() if timer.repeats else self._cancel()
            case TimerAction.CANCEL:
                return self._cancel()
            case TimerAction.PAUSE:
                return self._silence() if timer.is_ringing else self._pause()
            case TimerAction.RESUME:
                return self._resume()
            case TimerAction.RESTART:
                return self._resume() if timer.is_an_alarm else self._move(timer.length, None)
            case TimerAction.SNOOZE:
                return self._snooze(change.seconds)
            case TimerAction.SKIP:
                return self._skip(change.day)
            case TimerAction.ADD:
                return self._add(change.seconds or 0)
            case TimerAction.MOVE:
                return self._move(change.seconds, change.timing)
            case TimerAction.RENAME:
                return self._rename(change.name)
            case _:
                assert_never(change.action)

    @property
    def _name(self) -> Message:
        return wording.called(self.timer, self.locale)

    def _status(self, timer: KitchenTimer) -> Message:
        return wording.status(timer, self.locale, self.now)

    def _as_it_is(self) -> Refusal:
        return Refusal(sentences(self._status(self.timer), say("I changed nothing.")), "state")

    def _silence(self) -> Changed:
        after = self.timer.at_its_next_time(self.now, self.locale)
        report = say("Stopped {timer}.", timer=self._name)
        if after.live:
            again = say("It next rings {when}.", when=self.locale.near(after.due, self.now))
            report = sentences(report, again)
        return Changed(after, say("stop {timer}", timer=self._name), report)

    def _cancel(self) -> Changed:
        return Changed(
            self.timer.ended(),
            say("cancel {timer}", timer=self._name),
            say("Cancelled {timer}.", timer=self._name),
        )

    def _pause(self) -> Changed | Refusal:
        if self.timer.is_paused:
            return self._as_it_is()
        paused = self.timer.paused(self.now)
        if paused.is_an_alarm:
            return Changed(
                paused, say("switch off {alarm}", alarm=self._name), self._status(paused)
            )
        return Changed(paused, say("pause {timer}", timer=self._name), self._status(paused))

    def _resume(self) -> Changed | Refusal:
        timer, now = self.timer, self.now
        if timer.is_ringing or not (timer.is_paused or timer.skipped):
            return self._as_it_is()
        if not timer.is_an_alarm:
            running = timer.running_until(now + timer.left(now))
        elif not (running := replace(timer, skipped=()).at_its_next_time(now, self.locale)).live:
            return _HAS_PASSED
        report = sentences(say("Resumed."), self._status(running))
        return Changed(running, say("resume {timer}", timer=self._name), report)

    def _snooze(self, seconds: float | None) -> Changed | Refusal:
        if not (self.timer.is_ringing or self.timer.is_snoozed):
            reason = say("{timer} is not ringing.", timer=capitalised(self._name))
            return Refusal(reason, "state")
        seconds = USUAL_SNOOZE.total_seconds() if seconds is None else seconds
        if not SHORTEST.total_seconds() <= seconds <= LONGEST.total_seconds():
            return _OUT_OF_RANGE
        snoozed = self.timer.snoozed(self.now, timedelta(seconds=seconds))
        proposal = say("snooze {timer} for {length}", timer=self._name, length=duration(seconds))
        return Changed(snoozed, proposal, self._status(snoozed))

    def _skip(self, day: date | None) -> Changed | Refusal:
        timer, locale = self.timer, self.locale
        if timer.is_ringing or timer.is_snoozed:
            return self._silence() if day is None else self._skip_ahead(day)
        if timer.is_paused:
            return self._as_it_is()
        if not timer.repeats:
            return self._cancel() if day in (None, locale.date(timer.due)) else self._as_it_is()
        return self._skip_ahead(day or timer.day or locale.date(timer.due))

    def _skip_ahead(self, day: date) -> Changed | Refusal:
        timer = self.timer
        if not rings_on(timer, day, self.now, self.locale):
            return self._as_it_is()
        after = replace(timer, skipped=(*timer.skipped, day))
        if not (timer.is_ringing or timer.is_snoozed):
            after = after.at_its_next_time(self.now, self.locale)
        shown = short_date(day)
        report = say("Skipping {alarm} on {date}.", alarm=self._name, date=shown)
        proposal = say("skip {alarm} on {date}", alarm=self._name, date=shown)
        return Changed(after, proposal, sentences(report, self._status(after)))

    def _add(self, seconds: float) -> Changed | Refusal:
        timer, now, length = self.timer, self.now, duration(abs(seconds))
        if timer.is_ringing and timer.is_an_alarm:
            return self._snooze(seconds)
        if not SHORTEST.total_seconds() <= abs(seconds) <= LONGEST.total_seconds():
            return _OUT_OF_RANGE
        more = timedelta(seconds=seconds)
        if timer.timing and not timer.is_snoozed:
            return self._move(None, _shifted(timer.timing, more))
        if (left := timer.left(now) + more) < SHORTEST:
            return self._as_it_is()
        if left > LONGEST:
            return _OUT_OF_RANGE
        after = timer.running_until(now + left)
        after = after.paused(now) if timer.is_paused else after
        if seconds > 0:
            proposal = say("add {length} to {timer}", length=length, timer=self._name)
            report = say("Added {length}.", length=length)
        else:
            proposal = say("take {length} off {timer}", length=length, timer=self._name)
            report = say("Took {length} off.", length=length)
        return Changed(after, proposal, sentences(report, self._status(after)))

    def _move(self, seconds: float | None, timing: Timing | None) -> Changed | Refusal:
        timer, now, locale = self.timer, self.now, self.locale
        if timing:
            after = set_for(timer, timing, now, locale)
        else:
            after = counting_down(timer, seconds or 0, now)
        if isinstance(after, Refusal):
            return after
        if timing:
            when = timing.in_words(locale, now)
            proposal = say("change {alarm} to ring {when}", alarm=self._name, when=when)
        else:
            length = duration(after.length)
            proposal = say("start {timer} again at {length}", timer=self._name, length=length)
        return Changed(after, proposal, self._status(after))

    def _rename(self, text: str) -> Changed | Refusal:
        if isinstance(name := tidied_name(text), Refusal):
            return name
        renamed = replace(self.timer, name=name)
        proposal = say("rename {item} to “{name}”", item=self._name, name=name)
        return Changed(renamed, proposal, self._status(renamed))


def rings_on(timer: KitchenTimer, day: date, now: datetime, locale: Locale) -> bool:
    if not (timer.timing and timer.repeats):
        return locale.date(timer.due) == day
    firings = timer.timing.firings(now, timer.last_day, locale)
    first = next((it.day for it in firings if it.day >= day), None)
    return first == day and day not in timer.skipped


def _shifted(timing: Timing, by: timedelta) -> Timing:
    if timing.once:
        return replace(timing, once=timing.once + by)
    if timing.sun:
        return replace(timing, offset=timing.offset + by.total_seconds())
    before = datetime.combine(date(2001, 1, 1), timing.at)
    later = ((before + by).date() - before.date()).days
    days = tuple(sorted((day + later) % 7 for day in timing.days))
    return replace(timing, at=(before + by).time(), days=days)
