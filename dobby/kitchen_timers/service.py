"""Setting, finding and changing kitchen timers, for every channel."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from uuid import UUID

from dobby.house import rights
from dobby.kitchen_timers import changes, wording
from dobby.kitchen_timers.changes import Changed, Changing
from dobby.kitchen_timers.timer import (
    MOST_FOR_A_CHILD_OR_GUEST,
    MOST_IN_A_HOUSE,
    KitchenTimer,
    Place,
    TimerAction,
    TimerChange,
    TimerState,
)
from dobby.readings.latest import Readings, View
from dobby.record.documents import DocumentStore
from dobby.record.entries import Entry
from dobby.record.writer import Record
from dobby.schedules.timing import Timing
from dobby.standing.absences import Absences
from dobby.standing.edits import Edit
from dobby.standing.notifications import Button, Press
from dobby.standing.outbox import Outbox
from dobby.values.clock import Clock
from dobby.values.decisions import Refusal
from dobby.values.requests import Asker
from dobby.wording import (
    NOTHING,
    Message,
    all_of,
    capitalised,
    say,
    say_in,
    say_plural,
    sentences,
    speaker_label,
)

NOTIFICATION_KIND = "kitchen timer"
GONE = say("That timer has ended, or has been cancelled.")
_READ_ONLY = Refusal(say("This token is read-only, so it cannot set or stop a timer."), "read_only")
_MOST_NAMED = 5


@dataclass(frozen=True)
class NewTimer:
    """A countdown of so many seconds, or else an alarm."""

    when: float | Timing
    name: str = ""
    place: Place = field(default_factory=Place)
    devices: tuple[str, ...] = ()  # Private ones that its name gives away.
    sleeper: str | None = None


@dataclass(frozen=True)
class TimerEdit:
    """A change that has been checked, and how to put it as a question."""

    edit: Edit
    proposal: Message
    timers: tuple[KitchenTimer, ...]


class KitchenTimers:
    """Holds them all. A change is returned, to be committed with the line that reports it."""

    def __init__(
        self,
        *,
        absences: Absences,
        outbox: Outbox,
        readings: Readings,
        record: Record,
        clock: Clock,
    ) -> None:
        self.store = DocumentStore(record, "kitchen_timers", KitchenTimer)
        self._absences = absences
        self._outbox = outbox
        self._readings = readings
        self._record = record
        self._clock = clock
        outbox.press_handlers[NOTIFICATION_KIND] = self._pressed

    # Who sees what, and where it rings.

    def sees(self, view: View, timer: KitchenTimer) -> bool:
        if view.person in (timer.author.person, timer.sleeper):
            return True
        return not view.reader.own_only and all(it in view.house.devices for it in timer.devices)

    def seen_by(self, person: str) -> list[KitchenTimer]:
        """Oldest first."""
        view = self._readings.view(person)
        return [it for it in self.store.live.values() if self.sees(view, it)]

    def sounds_for(self, person: str, timer: KitchenTimer) -> bool:
        """Whether this person's open pages make a noise while it rings."""
        return timer.is_ringing and (timer.rings_for == person or timer.is_unheard)

    def has_a_phone(self, person: str) -> bool:
        return self._outbox.has_a_phone(person)

    def is_silenced(self, timer: KitchenTimer) -> bool:
        """Whether it is a repeating alarm that was set for home, and is due while all are away."""
        if not timer.repeats or timer.is_snoozed or timer.state is not TimerState.RUNNING:
            return False
        if rights.reads_only_their_own(timer.rings_for, self._readings.house):
            return False  # A guest may be staying on.
        return self._absences.covers(timer.due) and not self._absences.covers(timer.at)

    def status(self, timer: KitchenTimer) -> Message:
        status = wording.status(timer, self._readings.locale, self._clock.now())
        if self.is_silenced(timer):
            return sentences(status, say("It stays silent while everybody is away."))
        return status

    def may_change(self, asker: Asker, timer: KitchenTimer, action: TimerAction) -> bool:
        house = self._readings.house
        silences = timer.is_ringing and action in (TimerAction.STOP, TimerAction.SNOOZE)
        return rights.may_use_timers(asker, house) and (
            silences
            or asker.person == timer.sleeper
            or rights.may_change_timer(asker, timer.author, house)
        )

    def summary(self, timers: Sequence[KitchenTimer], most: int = _MOST_NAMED) -> Message:
        """What the soonest of them are doing."""
        named = (self.status(it) for it in soonest_first(timers)[:most])
        others = len(timers) - most
        more = say_plural("There is {count} more.", "There are {count} more.", others)
        return sentences(*named, more if others > 0 else NOTHING)

    # Changes.

    def set(self, asker: Asker, wanted: Sequence[NewTimer]) -> TimerEdit | Refusal:
        """All of them, or none."""
        if refusal := self._no_room_for(asker, len(wanted)):
            return refusal
        locale, now, made = self._readings.locale, self._clock.now(), list[KitchenTimer]()
        for new in wanted:
            if isinstance(timer := self._made(asker, new, now), Refusal):
                return timer
            made.append(replace(timer, name=self._unused(timer, made)))
        what = all_of(wording.to_be_set(it, locale, now) for it in made)
        edit = Edit(
            say_in("Dobby has set them", "Set {timers}.", timers=what),
            devices=tuple(key for it in made for key in it.devices),
            documents=tuple((self.store, it) for it in made),
        )
        return TimerEdit(edit, say("set {timers}", timers=what), tuple(made))

    def change(
        self, asker: Asker, keys: Iterable[UUID], change: TimerChange
    ) -> TimerEdit | Refusal:
        """Of several, those that cannot be changed are named, and the rest are changed."""
        if not rights.may_use_timers(asker, self._readings.house):
            return _READ_ONLY
        view = self._readings.view(asker.person)
        timers = [it for it in self.store.among(keys) if self.sees(view, it)]
        results = [(it, self._changed(asker, it, change)) for it in timers]
        done = [(old, it) for old, it in results if isinstance(it, Changed)]
        refusals = [it for _, it in results if isinstance(it, Refusal)]
        if not done:
            return refusals[0] if refusals else Refusal(GONE, "state")
        report = sentences(
            _at_most([it.report for _, it in done], _and_more_changed),
            _at_most([it.reason for it in refusals], _and_more_left),
        )
        proposals = [it.proposal for _, it in done[:_MOST_NAMED]]
        if others := len(done) - len(proposals):
            proposals.append(say_plural("{count} more", "{count} more", others))
        pairs = [(old, it.timer) for old, it in done]
        edit = Edit(report) + self.replacing(pairs)
        return TimerEdit(edit, all_of(proposals), tuple(new for _, new in pairs))

    def move_one_day(self, asker: Asker, alarm: KitchenTimer, to: Timing) -> TimerEdit | Refusal:
        """A repeating alarm skips that day, and one that rings once takes its place."""
        assert to.once
        skip = TimerChange(TimerAction.SKIP, day=self._readings.locale.date(to.once))
        if isinstance(skipped := self.change(asker, [alarm.id], skip), Refusal):
            return skipped
        new = NewTimer(to, alarm.name, alarm.place, alarm.devices, alarm.sleeper)
        if isinstance(made := self.set(asker, [new]), Refusal):
            return made
        proposal = all_of([skipped.proposal, made.proposal])
        return TimerEdit(made.edit + skipped.edit, proposal, made.timers + skipped.timers)

    def replacing(self, pairs: Sequence[tuple[KitchenTimer, KitchenTimer]]) -> Edit:
        """Store each new one in place of its old. What no longer rings comes off the phones."""
        silenced = (old for old, new in pairs if old.is_ringing and not _rings(new))
        withdrawn = (it for old in silenced for it in self._outbox.withdraw(old.occasion).documents)
        return Edit(
            devices=tuple(dict.fromkeys(key for _, new in pairs for key in new.devices)),
            documents=(*((self.store, new) for _, new in pairs), *withdrawn),
        )

    async def commit(self, asker: Asker, edit: Edit, key: UUID | None = None) -> None:
        """Commit an edit that was made outside a conversation, with a line in the thread."""
        line = edit.by(asker, self._clock.now(), key)
        timer = edit.documents[0][1]
        await edit.commit(self._record, replace(line, detail={"timer": str(timer.id)}))

    # Upkeep.

    def detached(self, people: Collection[str]) -> Iterator[Entry]:
        """End the timers of these ids, which now stand for other people."""
        for timer in list(self.store.live.values()):
            if any(it in people for it in (*timer.author.people, timer.sleeper)):
                for store, document in self.replacing([(timer, timer.ended())]).documents:
                    yield store.put(document)

    async def named_in(self, text: str, since: datetime) -> list[KitchenTimer]:
        """Those whose name is in the text, and which are live or were set since then."""
        recent = {it.id: it for it in await self.store.holding("", since)} | self.store.live
        words = f" {' '.join(_words(text))} "
        return [
            it for it in recent.values() if it.name and f" {' '.join(_words(it.name))} " in words
        ]

    async def unname(self, timers: Sequence[KitchenTimer]) -> None:
        """They go on ringing at their times, and no copy of their names is kept."""
        for timer in timers:
            nameless = replace(self.store.live.get(timer.id, timer), name="")
            self._record.enqueue(self.store.put(nameless))
            left = wording.ring(nameless, self._readings.locale)
            (await self._outbox.redaction(timer.id, left)).enqueue(self._record)

    def _made(self, asker: Asker, new: NewTimer, now: datetime) -> KitchenTimer | Refusal:
        if isinstance(name := changes.tidied_name(new.name), Refusal):
            return name
        sleeper = None if new.sleeper == asker.person else new.sleeper
        if sleeper and not rights.are_adults(asker.people, self._readings.house):
            return Refusal(say("Only an adult can set an alarm for somebody else."), "role")
        blank = KitchenTimer(
            author=asker,
            at=now,
            due=now,
            name=name,
            place=new.place,
            devices=new.devices,
            sleeper=sleeper,
        )
        if isinstance(new.when, Timing):
            return changes.set_for(blank, new.when, now, self._readings.locale)
        return changes.counting_down(blank, new.when, now)

    def _unused(self, timer: KitchenTimer, beside: Sequence[KitchenTimer]) -> str:
        """Its name, with a number if its setter can see another of that name."""
        if not timer.name:
            return ""
        taken = {it.name.casefold() for it in (*self.seen_by(timer.author.person), *beside)}
        names = (timer.name, *(f"{timer.name} {it}" for it in range(2, len(taken) + 2)))
        return next(it for it in names if it.casefold() not in taken)

    def _no_room_for(self, asker: Asker, count: int) -> Refusal | None:
        house, live = self._readings.house, self.store.live.values()
        if not rights.may_use_timers(asker, house):
            return _READ_ONLY
        if len(live) + count > MOST_IN_A_HOUSE:
            text = say(
                "A house can have {most} timers and alarms at once. Cancel one first.",
                most=MOST_IN_A_HOUSE,
            )
            return Refusal(text, "limit")
        own = sum(it.author.people == asker.people for it in live)
        if own + count > MOST_FOR_A_CHILD_OR_GUEST and not rights.are_adults(asker.people, house):
            text = say(
                "You can have {most} timers and alarms at once. Cancel one first.",
                most=MOST_FOR_A_CHILD_OR_GUEST,
            )
            return Refusal(text, "limit")
        return None

    def _changed(self, asker: Asker, timer: KitchenTimer, change: TimerChange) -> Changed | Refusal:
        locale = self._readings.locale
        if self.may_change(asker, timer, change.action):
            return Changing(timer, self._clock.now(), locale).by(change)
        text = say(
            "{timer} was set by {person}, so only they or an adult may change it.",
            timer=capitalised(wording.called(timer, locale)),
            person=speaker_label(timer.author.speaker),
        )
        return Refusal(text, "role")

    def _pressed(self, press: Press) -> Edit | Refusal:
        timer = self.store.live.get(press.item)
        if not (timer and timer.is_ringing and timer.occasion == press.occasion):
            return Refusal(say("That is no longer ringing."), "state")
        action = TimerAction.SNOOZE if press.button is Button.SNOOZE else TimerAction.STOP
        done = self.change(press.asker, [timer.id], TimerChange(action))
        return done if isinstance(done, Refusal) else done.edit


def soonest_first(timers: Iterable[KitchenTimer]) -> list[KitchenTimer]:
    """Those that ring come first, and those that are paused last."""
    return sorted(timers, key=lambda it: (not it.is_ringing, it.is_paused, it.due))


def _rings(timer: KitchenTimer) -> bool:
    return timer.live and timer.is_ringing


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text.casefold())


def _at_most(texts: Sequence[Message], and_more: Callable[[int], Message]) -> Message:
    others = len(texts) - _MOST_NAMED
    return sentences(*texts[:_MOST_NAMED], and_more(others) if others > 0 else NOTHING)


def _and_more_changed(count: int) -> Message:
    return say_plural("The same goes for {count} more.", "The same goes for {count} more.", count)


def _and_more_left(count: int) -> Message:
    return say_plural("I left {count} more as it was.", "I left {count} more as they were.", count)
