"""The loop that runs every watch. It only writes: to the thread, and to the outbox."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from uuid import UUID

from dobby.readings.latest import Readings
from dobby.record.writer import Record
from dobby.standing.edits import Edit
from dobby.values.clock import A_JUMP, Clock
from dobby.values.due_queue import DueQueue
from dobby.values.periods import Period
from dobby.watches.breaches import Breaches
from dobby.watches.notices import WatchNotices
from dobby.watches.service import Watches
from dobby.watches.watch import Breach, Watch
from dobby.watches.watch_state import Due, Event
from dobby.wording import say


class Watcher:
    """Shows each reading to its watches, and reports their events when they fall due."""

    def __init__(
        self,
        *,
        watches: Watches,
        breaches: Breaches,
        notices: WatchNotices,
        readings: Readings,
        record: Record,
        clock: Clock,
    ) -> None:
        self._watches = watches
        self._breaches = breaches
        self._notices = notices
        self._readings = readings
        self._record = record
        self._clock = clock
        self.due_queue = DueQueue(clock)
        self._by_device: dict[str, set[UUID]] = defaultdict(set)
        self._house_and_locale: tuple[object, ...] = ()
        self._stopped: datetime | None = None  # When this loop last failed.
        self._started, self._jumped = clock.now(), clock.jumped()

    async def load(self) -> None:
        for store in (self._watches.store, self._breaches.store):
            await store.load()

    async def run(self) -> None:
        watches, now = self._watches, self._clock.now()
        last_seen = self._stopped or (self._record.away.start if self._record.away else now)
        self._house_and_locale = ()
        for watch in list(watches.store.live.values()):
            # Home Assistant is often slower to come back, so the wait for it starts afresh.
            watch_state = watch.watch_state.seeing(watch.condition, None, last_seen)
            watches.changed(
                replace(watch, watch_state=replace(watch_state, patient_since=now))
            ).enqueue(self._record)
            self._by_device[watch.condition.device].add(watch.id)
        with (
            watches.store.changed.subscribe(self._note),
            self._breaches.store.changed.subscribe(self._note_snooze),
            self._readings.changed.subscribe(self._on_reading),
        ):
            self._on_reading(None)
            for breach in self._breaches.store.live.values():
                self._note_snooze(breach)
            try:
                while True:
                    self._attend(await self.due_queue.due())
            finally:
                self._stopped = self._clock.now()

    def _on_reading(self, device: str | None) -> None:
        if device:
            for key in list(self._by_device.get(device, ())):
                self._show_reading(key)
        elif self._house_and_locale != (current := (self._readings.house, self._readings.locale)):
            self._house_and_locale = current
            for key in list(self._watches.store.live):
                self._show_reading(key)
                self._note(self._watches.store.live[key])
            self._watches.report_faults()

    def _follow_the_date(self) -> None:
        """Move the watches' times along with a jump of the date, so that the jump breaches none."""
        seconds = self._clock.jumped() - self._jumped
        if abs(seconds) < A_JUMP:
            return
        jump = timedelta(seconds=seconds)
        before = Period(self._started, self._clock.now() - jump + timedelta(seconds=1))
        self._started, self._jumped = self._started + jump, self._jumped + seconds
        for watch in list(self._watches.store.live.values()):
            watch_state = watch.watch_state.after_a_jump(jump, before)
            self._watches.changed(replace(watch, watch_state=watch_state)).enqueue(self._record)

    def _show_reading(self, key: UUID) -> None:
        self._follow_the_date()
        if (watch := self._watches.store.live.get(key)) is None:
            return
        now, condition = self._clock.now(), watch.condition
        # What fell due a moment ago came before this reading, however late the timer is.
        if (due := self._due(watch)) and due.at <= now and due.event is not Event.BLIND:
            watch = self._report(watch, due)
        value = condition.value_in(self._readings[condition.device])
        if (
            watch_state := watch.watch_state.seeing(condition, value, now)
        ) is not watch.watch_state:
            sees_again = watch.watch_state.said_blind and not watch_state.said_blind
            edit = self._watches.changed(
                replace(watch, watch_state=watch_state),
                "seeing" if sees_again else "",
                say("It can see again."),
            )
            edit.enqueue(self._record)

    def _due(self, watch: Watch) -> Due | None:
        due = watch.watch_state.due(watch.condition, self._readings.locale)
        is_off = watch.paused or watch.trouble or not self._watches.store.is_settled(watch.id)
        return None if is_off and due and due.event is not Event.CLEARED else due

    def _note(self, changed: Watch) -> None:
        if (watch := self._watches.store.live.get(changed.id)) is None:
            self._by_device[changed.condition.device].discard(changed.id)
            self.due_queue.note(changed.id, None)
            return
        if watch.id not in self._by_device[watch.condition.device]:
            self._by_device[watch.condition.device].add(watch.id)
            self._show_reading(
                watch.id
            )  # Its device may have changed while it was being committed.
            watch = self._watches.store.live[watch.id]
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
                if breach := self._breaches.store.live.get(key):
                    self._end_snooze(breach, self._clock.now())
                elif (watch := self._watches.store.live.get(key)) and (
                    watch := self._advance(watch)
                ):
                    visible_to = self._readings.house.devices[watch.condition.device].visible_to
                    why = self._watches.why_blind(watch.condition)
                    blind[watch.author.person, visible_to, why].append(watch)
        for (_, _, why), watches in blind.items():
            with self.due_queue.attending_to(watches[0].id):
                self._notices.blind(watches, why).enqueue(self._record)

    def _advance(self, watch: Watch) -> Watch | None:
        """Report what is due. A watch that is blind is returned instead, to share a line."""
        watch = self._watches.resume_if_due(watch)
        if not (due := self._due(watch)) or self._clock.now() < due.at:
            self._note(watch)
        elif due.event is Event.BLIND:
            return watch
        else:
            self._report(watch, due)
        return None

    def _report(self, watch: Watch, due: Due) -> Watch:
        if due.event is Event.BREACHED:
            edit = self._notices.breached(watch, due.at)
        else:
            edit = self._notices.cleared(watch)
        edit.enqueue(self._record)
        return self._watches.store.live[watch.id]

    def _end_snooze(self, breach: Breach, now: datetime) -> None:
        if not breach.snoozed_until or now < breach.snoozed_until:
            self._note_snooze(breach)
            return
        breach, watch = (
            replace(breach, snoozed_until=None),
            self._watches.store.live.get(breach.watch),
        )
        if breach.cleared or not watch or watch.breach != breach.id:
            edit = Edit(documents=((self._breaches.store, breach),))
        else:
            when = self._readings.locale.until(breach.at, now)
            text = say("Not cleared since {time}: {text}", time=when, text=breach.text)
            edit = self._breaches.posted(breach, text)
        edit.enqueue(self._record)
