"""Keeping every watch. All that it can do is write: to the thread, and to the outbox."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from uuid import UUID

from dobby.standing.edits import Edit
from dobby.values.agenda import Agenda
from dobby.values.clock import A_JUMP
from dobby.values.periods import Period
from dobby.watches import news
from dobby.watches.breaches import Breaches
from dobby.watches.roll import Roll
from dobby.watches.vigil import Due, Event
from dobby.watches.watch import Breach, Watch


class Watcher:
    def __init__(self, roll: Roll, breaches: Breaches) -> None:
        self.roll = roll
        self.breaches = breaches
        self.agenda = Agenda(roll.clock)
        self._readings = roll.readings
        self._by_device: dict[str, set[UUID]] = defaultdict(set)
        self._outlook: tuple[object, ...] = ()
        self._stopped: datetime | None = None  # When this loop last failed.
        self._started, self._jumped = roll.clock.now(), roll.clock.jumped()

    async def load(self) -> None:
        for shelf in (self.roll.shelf, self.breaches.shelf, self.breaches.outbox):
            await shelf.load()

    async def run(self) -> None:
        roll, now = self.roll, self.roll.clock.now()
        last_seen = self._stopped or (roll.record.away.start if roll.record.away else now)
        self._outlook = ()
        for watch in list(roll.shelf.live.values()):
            # Home Assistant is often slower to come back, so the wait for it starts afresh.
            vigil = watch.vigil.seeing(watch.condition, None, last_seen)
            roll.changed(replace(watch, vigil=replace(vigil, patient_since=now))).keep(roll.record)
            self._by_device[watch.condition.device].add(watch.id)
        with (
            roll.shelf.changed.heard_by(self._note),
            self.breaches.shelf.changed.heard_by(self._note_snooze),
            self._readings.changed.heard_by(self._hear),
        ):
            self._hear(None)
            for breach in self.breaches.shelf.live.values():
                self._note_snooze(breach)
            try:
                while True:
                    self._attend(await self.agenda.due())
            finally:
                self._stopped = roll.clock.now()

    def _hear(self, device: str | None) -> None:
        if device:
            for key in list(self._by_device.get(device, ())):
                self._look(key)
        elif self._outlook != (outlook := (self._readings.house, self._readings.locale)):
            self._outlook = outlook
            for key in list(self.roll.shelf.live):
                self._look(key)
                self._note(self.roll.shelf.live[key])
            self.roll.review()

    def _follow_the_date(self) -> None:
        """A date that is set is not time that has passed, so it must breach no watch."""
        seconds = self.roll.clock.jumped() - self._jumped
        if abs(seconds) < A_JUMP:
            return
        jump = timedelta(seconds=seconds)
        before = Period(self._started, self.roll.clock.now() - jump + timedelta(seconds=1))
        self._started, self._jumped = self._started + jump, self._jumped + seconds
        for watch in list(self.roll.shelf.live.values()):
            vigil = watch.vigil.after_a_jump(jump, before)
            self.roll.changed(replace(watch, vigil=vigil)).keep(self.roll.record)

    def _look(self, key: UUID) -> None:
        self._follow_the_date()
        if (watch := self.roll.shelf.live.get(key)) is None:
            return
        now, condition = self.roll.clock.now(), watch.condition
        # What fell due a moment ago came before this reading, however late the timer is.
        if (due := self._due(watch)) and due.at <= now and due.event is not Event.BLIND:
            watch = self._happen(watch, due)
        value = condition.value_in(self._readings[condition.device])
        if (vigil := watch.vigil.seeing(condition, value, now)) is not watch.vigil:
            what = "seeing" * (watch.vigil.said_blind and not vigil.said_blind)
            edit = self.roll.changed(replace(watch, vigil=vigil), what, "It can see again.")
            edit.keep(self.roll.record)

    def _due(self, watch: Watch) -> Due | None:
        due = watch.vigil.due(watch.condition, self._readings.locale)
        is_off = watch.paused or watch.trouble or not self.roll.shelf.is_settled(watch.id)
        return None if is_off and due and due.event is not Event.CLEARED else due

    def _note(self, changed: Watch) -> None:
        if (watch := self.roll.shelf.live.get(changed.id)) is None:
            self._by_device[changed.condition.device].discard(changed.id)
            self.agenda.note(changed.id, None)
            return
        if watch.id not in self._by_device[watch.condition.device]:
            self._by_device[watch.condition.device].add(watch.id)
            self._look(watch.id)  # Its device may have changed while it was being committed.
            watch = self.roll.shelf.live[watch.id]
        due = self._due(watch)
        self.agenda.note(watch.id, min(filter(None, (watch.until, due and due.at)), default=None))

    def _note_snooze(self, breach: Breach) -> None:
        self.agenda.note(breach.id, breach.snoozed_until if breach.live else None)

    def _attend(self, keys: Sequence[UUID]) -> None:
        self._follow_the_date()
        blind = defaultdict(list)
        for key in keys:
            with self.agenda.attending_to(key):
                if breach := self.breaches.shelf.live.get(key):
                    self._wake(breach, self.roll.clock.now())
                elif (watch := self.roll.shelf.live.get(key)) and (watch := self._advance(watch)):
                    circle = self._readings.house.devices[watch.condition.device].visible_to
                    why = self.roll.why_blind(watch.condition)
                    blind[watch.author.person, circle, why].append(watch)
        for (_, _, why), watches in blind.items():
            with self.agenda.attending_to(watches[0].id):
                news.blind(self.roll, watches, why).keep(self.roll.record)

    def _advance(self, watch: Watch) -> Watch | None:
        """It is handed back if it has been blind for too long."""
        watch = self.roll.resume_if_due(watch)
        if not (due := self._due(watch)) or self.roll.clock.now() < due.at:
            self._note(watch)
        elif due.event is Event.BLIND:
            return watch
        else:
            self._happen(watch, due)
        return None

    def _happen(self, watch: Watch, due: Due) -> Watch:
        if due.event is Event.BREACHED:
            edit = news.breached(self.roll, self.breaches, watch, due.at)
        else:
            edit = news.cleared(self.roll, self.breaches, watch)
        edit.keep(self.roll.record)
        return self.roll.shelf.live[watch.id]

    def _wake(self, breach: Breach, now: datetime) -> None:
        if not breach.snoozed_until or now < breach.snoozed_until:
            self._note_snooze(breach)
            return
        breach, watch = replace(breach, snoozed_until=None), self.roll.shelf.live.get(breach.watch)
        if breach.cleared or not watch or watch.breach != breach.id:
            edit = Edit(things=((self.breaches.shelf, breach),))
        else:
            when = self._readings.locale.until(breach.at, now)
            edit = self.breaches.posted(breach, f"Not cleared since {when}: {breach.text}")
        edit.keep(self.roll.record)
