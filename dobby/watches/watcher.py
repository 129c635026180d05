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
from dobby.watches.condition import ANY_DEVICE, Condition
from dobby.watches.notices import WatchNotices
from dobby.watches.service import Watches
from dobby.watches.watch import Breach, Watch
from dobby.watches.watch_state import Due, Event, WatchState
from dobby.watches.wording import unseen_check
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

        def blinded(condition: Condition, watch_state: WatchState) -> WatchState:
            # Home Assistant is often slower to come back, so the wait for it starts afresh.
            return replace(watch_state.seeing(condition, None, last_seen), patient_since=now)

        for watch in list(watches.store.live.values()):
            watches.changed(watch.with_each_state(blinded)).enqueue(self._record)
            self._index(watch)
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
            for key in [*self._by_device.get(device, ()), *self._by_device.get(ANY_DEVICE, ())]:
                self._show_reading(key, device)
        elif self._house_and_locale != (current := (self._readings.house, self._readings.locale)):
            self._house_and_locale = current
            self._watches.report_faults()
            for watch in list(self._watches.store.live.values()):
                self._show_reading(watch.id)
                self._note(watch)

    def _follow_the_date(self) -> None:
        """Move the watches' times along with a jump of the date, so that the jump breaches none."""
        seconds = self._clock.jumped() - self._jumped
        if abs(seconds) < A_JUMP:
            return
        jump = timedelta(seconds=seconds)
        before = Period(self._started, self._clock.now() - jump + timedelta(seconds=1))
        self._started, self._jumped = self._started + jump, self._jumped + seconds
        for watch in list(self._watches.store.live.values()):
            moved = watch.with_each_state(lambda _, state: state.after_a_jump(jump, before))
            self._watches.changed(moved).enqueue(self._record)

    def _show_reading(self, key: UUID, device: str | None = None) -> None:
        """Show a watch the readings as they stand. `device` is the only one that has changed."""
        self._follow_the_date()
        if (watch := self._watches.store.live.get(key)) is None:
            return
        if not watch.condition.is_of_any_device:
            self._show(key, watch.condition.device)
            return
        is_of_one = device is not None and device not in watch.condition.devices
        devices = (
            [device] if device and is_of_one else {*self._readings.house.devices, *watch.members}
        )
        if (whole := self._watches.with_members(watch, devices)) is not watch:
            self._watches.changed(whole).enqueue(self._record)
        for member in whole.members.keys() & devices:
            self._show(key, member)

    def _show(self, key: UUID, device: str) -> None:
        watch = self._latest(key, device)
        # What fell due a moment ago came before this reading, however late the timer is.
        while watch and (due := self._due(watch)) and self._is_ready(due):
            self._notices.of(watch, due).enqueue(self._record)
            watch = self._latest(key, device)
        if watch is None:
            return
        old = watch.watch_state
        if (new := self._watches.seeing_now(watch.condition, old)) is not old:
            what = "seeing" if old.said_blind and not new.said_blind else ""
            edit = self._watches.changed(
                replace(watch, watch_state=new), what, say("It can see again.")
            )
            edit.enqueue(self._record)

    def _is_ready(self, due: Due) -> bool:
        """Whether its time has come, and no reading could spare it as one spares blindness."""
        return due.at <= self._clock.now() and due.event not in (Event.BLIND, Event.NOT_CHECKED)

    def _latest(self, key: UUID, device: str) -> Watch | None:
        watch = self._watches.store.live.get(key)
        return watch.of(device) if watch else None

    def _due(self, watch: Watch) -> Due | None:
        due = watch.watch_state.due(watch.condition, self._readings.locale)
        if due is None or (watch.members and due.event is Event.BLIND):
            return None  # A watch of any device would say it of every phone that is switched off.
        is_off = watch.paused or watch.trouble or not self._watches.store.is_settled(watch.id)
        return None if is_off and due.event not in (Event.CLEARED, Event.ENDED) else due

    def _index(self, watch: Watch) -> bool:
        """File it under its devices. True if it is new to any of them."""
        filed = [self._by_device[it] for it in (watch.condition.device, *watch.condition.devices)]
        is_new = any(watch.id not in watches for watches in filed)
        for watches in filed:
            watches.add(watch.id)
        return is_new

    def _note(self, changed: Watch) -> None:
        if (watch := self._watches.store.live.get(changed.id)) and self._index(watch):
            self._show_reading(watch.id)  # Its devices may have changed while it was committed.
            watch = self._watches.store.live.get(watch.id)
        if watch is None:
            for device in (changed.condition.device, *changed.condition.devices):
                self._by_device[device].discard(changed.id)
            self.due_queue.note(changed.id, None)
            return
        times = (due.at for it in watch.of_each_device() if (due := self._due(it)))
        self.due_queue.note(watch.id, min(filter(None, (watch.until, *times)), default=None))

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
                    devices = self._readings.house.devices
                    visible_to = frozenset(devices[it].visible_to for it in watch.condition.devices)
                    unseen = unseen_check(watch.condition, self._readings)
                    why = unseen.why_unknown(self._readings[unseen.device], self._readings.house)
                    blind[watch.author.person, visible_to, why].append(watch)
        for (_, _, why), watches in blind.items():
            with self.due_queue.attending_to(watches[0].id):
                self._notices.blind(watches, why).enqueue(self._record)

    def _advance(self, watch: Watch) -> Watch | None:
        """Report what is due. A watch that is blind is returned instead, to share a line."""
        whole = self._watches.resume_if_due(watch)
        for device in whole.members or [whole.condition.device]:
            own = self._latest(whole.id, device)
            if own is None or own.condition.is_of_any_device:
                break
            if (due := self._due(own)) and due.at <= self._clock.now():
                if due.event is Event.BLIND:
                    return own
                self._notices.of(own, due).enqueue(self._record)
        self._note(whole)
        return None

    def _end_snooze(self, breach: Breach, now: datetime) -> None:
        if not breach.snoozed_until or now < breach.snoozed_until:
            self._note_snooze(breach)
            return
        breach = replace(breach, snoozed_until=None)
        if breach.is_the_last:
            when = self._readings.locale.until(breach.at, now)
            edit = self._breaches.posted(
                breach, say("At {when}: {news}", when=when, news=breach.text)
            )
        elif breach.cleared or not self._watches.that_raised(breach):
            edit = Edit(documents=((self._breaches.store, breach),))
        else:
            when = self._readings.locale.until(breach.at, now)
            text = say("Not cleared since {when}: {text}", when=when, text=breach.text)
            edit = self._breaches.posted(breach, text)
        edit.enqueue(self._record)
