"""Keeping every watch. All that it can do is write: to the thread, and to the outbox."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from uuid import UUID

from dobby.standing.edits import Edit
from dobby.values.clock import A_JUMP
from dobby.values.due_queue import DueQueue
from dobby.values.periods import Period
from dobby.watches import notices
from dobby.watches.breaches import Breaches
from dobby.watches.service import Watches
from dobby.watches.watch import Breach, Watch
from dobby.watches.watch_state import Due, Event


class Watcher:
    def __init__(self, watches: Watches, breaches: Breaches) -> None:
        self.watches = watches
        self.breaches = breaches
        self.due_queue = DueQueue(watches.clock)
        self._readings = watches.readings
        self._by_device: dict[str, set[UUID]] = defaultdict(set)
        self._outlook: tuple[object, ...] = ()
        self._stopped: datetime | None = None  # When this loop last failed.
        self._started, self._jumped = watches.clock.now(), watches.clock.jumped()

    async def load(self) -> None:
        for store in (self.watches.store, self.breaches.store, self.breaches.outbox):
            await store.load()

    async def run(self) -> None:
        watches, now = self.watches, self.watches.clock.now()
        last_seen = self._stopped or (watches.record.away.start if watches.record.away else now)
        self._outlook = ()
        for watch in list(watches.store.live.values()):
            # Home Assistant is often slower to come back, so the wait for it starts afresh.
            watch_state = watch.watch_state.seeing(watch.condition, None, last_seen)
            watches.changed(
                replace(watch, watch_state=replace(watch_state, patient_since=now))
            ).enqueue(watches.record)
            self._by_device[watch.condition.device].add(watch.id)
        with (
            watches.store.changed.subscribe(self._note),
            self.breaches.store.changed.subscribe(self._note_snooze),
            self._readings.changed.subscribe(self._hear),
        ):
            self._hear(None)
            for breach in self.breaches.store.live.values():
                self._note_snooze(breach)
            try:
                while True:
                    self._attend(await self.due_queue.due())
            finally:
                self._stopped = watches.clock.now()

    def _hear(self, device: str | None) -> None:
        if device:
            for key in list(self._by_device.get(device, ())):
                self._look(key)
        elif self._outlook != (outlook := (self._readings.house, self._readings.locale)):
            self._outlook = outlook
            for key in list(self.watches.store.live):
                self._look(key)
                self._note(self.watches.store.live[key])
            self.watches.review()

    def _follow_the_date(self) -> None:
        """A date that is set is not time that has passed, so it must breach no watch."""
        seconds = self.watches.clock.jumped() - self._jumped
        if abs(seconds) < A_JUMP:
            return
        jump = timedelta(seconds=seconds)
        before = Period(self._started, self.watches.clock.now() - jump + timedelta(seconds=1))
        self._started, self._jumped = self._started + jump, self._jumped + seconds
        for watch in list(self.watches.store.live.values()):
            watch_state = watch.watch_state.after_a_jump(jump, before)
            self.watches.changed(replace(watch, watch_state=watch_state)).enqueue(
                self.watches.record
            )

    def _look(self, key: UUID) -> None:
        self._follow_the_date()
        if (watch := self.watches.store.live.get(key)) is None:
            return
        now, condition = self.watches.clock.now(), watch.condition
        # What fell due a moment ago came before this reading, however late the timer is.
        if (due := self._due(watch)) and due.at <= now and due.event is not Event.BLIND:
            watch = self._happen(watch, due)
        value = condition.value_in(self._readings[condition.device])
        if (
            watch_state := watch.watch_state.seeing(condition, value, now)
        ) is not watch.watch_state:
            what = "seeing" * (watch.watch_state.said_blind and not watch_state.said_blind)
            edit = self.watches.changed(
                replace(watch, watch_state=watch_state), what, "It can see again."
            )
            edit.enqueue(self.watches.record)

    def _due(self, watch: Watch) -> Due | None:
        due = watch.watch_state.due(watch.condition, self._readings.locale)
        is_off = watch.paused or watch.trouble or not self.watches.store.is_settled(watch.id)
        return None if is_off and due and due.event is not Event.CLEARED else due

    def _note(self, changed: Watch) -> None:
        if (watch := self.watches.store.live.get(changed.id)) is None:
            self._by_device[changed.condition.device].discard(changed.id)
            self.due_queue.note(changed.id, None)
            return
        if watch.id not in self._by_device[watch.condition.device]:
            self._by_device[watch.condition.device].add(watch.id)
            self._look(watch.id)  # Its device may have changed while it was being committed.
            watch = self.watches.store.live[watch.id]
        due = self._due(watch)
        self.due_queue.note(
            watch.id, min(filter(None, (watch.until, due and due.at)), default=None)
        )

    def _note_snooze(self, breach: Breach) -> None:
        self.due_queue.note(breach.id, breach.snoozed_until if breach.live else None)

    def _attend(self, keys: Sequence[UUID]) -> None:
        self._follow_the_date()
        blind = defaultdict(list)
        for key in keys:
            with self.due_queue.attending_to(key):
                if breach := self.breaches.store.live.get(key):
                    self._wake(breach, self.watches.clock.now())
                elif (watch := self.watches.store.live.get(key)) and (
                    watch := self._advance(watch)
                ):
                    visible_to = self._readings.house.devices[watch.condition.device].visible_to
                    why = self.watches.why_blind(watch.condition)
                    blind[watch.author.person, visible_to, why].append(watch)
        for (_, _, why), watches in blind.items():
            with self.due_queue.attending_to(watches[0].id):
                notices.blind(self.watches, watches, why).enqueue(self.watches.record)

    def _advance(self, watch: Watch) -> Watch | None:
        """It is handed back if it has been blind for too long."""
        watch = self.watches.resume_if_due(watch)
        if not (due := self._due(watch)) or self.watches.clock.now() < due.at:
            self._note(watch)
        elif due.event is Event.BLIND:
            return watch
        else:
            self._happen(watch, due)
        return None

    def _happen(self, watch: Watch, due: Due) -> Watch:
        if due.event is Event.BREACHED:
            edit = notices.breached(self.watches, self.breaches, watch, due.at)
        else:
            edit = notices.cleared(self.watches, self.breaches, watch)
        edit.enqueue(self.watches.record)
        return self.watches.store.live[watch.id]

    def _wake(self, breach: Breach, now: datetime) -> None:
        if not breach.snoozed_until or now < breach.snoozed_until:
            self._note_snooze(breach)
            return
        breach, watch = (
            replace(breach, snoozed_until=None),
            self.watches.store.live.get(breach.watch),
        )
        if breach.cleared or not watch or watch.breach != breach.id:
            edit = Edit(documents=((self.breaches.store, breach),))
        else:
            when = self._readings.locale.until(breach.at, now)
            edit = self.breaches.posted(breach, f"Not cleared since {when}: {breach.text}")
        edit.enqueue(self.watches.record)
