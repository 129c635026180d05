"""Bringing reminders up: by the clock, and as people come and go.

A reminder's new state, its line and its notification are one commit. So a crash leaves it either
still to come, or given.
"""

from dataclasses import replace
from datetime import datetime, timedelta
from uuid import UUID

from dobby.house.visibility import belongs
from dobby.readings.latest import Readings
from dobby.record.entries import Line, LineKind
from dobby.record.writer import Record
from dobby.reminders import wording
from dobby.reminders.reminder import LAPSES_AFTER, Occasion, Reminder
from dobby.reminders.service import KIND, Reminders
from dobby.reminders.triggers import Crossing
from dobby.reminders.validation import may_learn_of
from dobby.standing.edits import Edit
from dobby.standing.notifications import Button, Notification
from dobby.standing.outbox import Outbox
from dobby.values.audience import Audience
from dobby.values.clock import Clock
from dobby.values.due_queue import DueQueue
from dobby.wording import NOTHING, Message, lines, say, sentences, speaker_label, verbatim

_LATE = timedelta(minutes=2)
_AFTER_A_COMMIT = timedelta(seconds=1)
_PAGE = "/reminders"


class ReminderRunner:
    """The loop that takes each reminder's next step when it is due."""

    def __init__(
        self,
        *,
        reminders: Reminders,
        outbox: Outbox,
        readings: Readings,
        record: Record,
        clock: Clock,
    ) -> None:
        self.due_queue = DueQueue(clock)
        self._store = reminders.store
        self._outbox = outbox
        self._readings = readings
        self._record = record
        self._clock = clock
        self._waiting_on: dict[str, set[UUID]] = {}  # By presence device.

    async def run(self) -> None:
        with (
            self._store.changed.subscribe(self._note),
            self._readings.changed.subscribe(self._note_reading),
        ):
            self._note_reading(None)
            await self.due_queue.serve(self._attend)

    def _note(self, reminder: Reminder) -> None:
        if isinstance(reminder.trigger, Crossing):
            waiting = self._waiting_on.setdefault(reminder.trigger.device, set())
            (waiting.add if reminder.awaits_a_crossing else waiting.discard)(reminder.id)
        self.due_queue.note(reminder.id, reminder.wakes_at if reminder.live else None)

    def _note_reading(self, device: str | None) -> None:
        """A crossing is judged at once, since the next report could undo it."""
        if device is None:  # At the start, and whenever the house changes.
            for key in self._store.live:
                self.due_queue.note(key, self._clock.now())
            return
        for reminder in self._store.among(tuple(self._waiting_on.get(device, ()))):
            if self._store.is_settled(reminder.id):
                self._step(reminder).enqueue(self._record)
            else:
                self.due_queue.note(reminder.id, self._clock.now() + _AFTER_A_COMMIT)

    async def _attend(self, key: UUID) -> None:
        if not self._store.is_settled(key):  # Somebody's change to it may yet be taken back.
            self.due_queue.note(key, self._clock.now() + _AFTER_A_COMMIT)
        elif reminder := self._store.live.get(key):
            self._note(reminder)
            self._step(reminder).enqueue(self._record)

    def _step(self, reminder: Reminder) -> Edit:
        """The most pressing step. Storing it brings the reminder back for any other."""
        now, occasion = self._clock.now(), reminder.occasion
        if reminder.finished:
            is_old = reminder.wakes_at is not None and reminder.wakes_at <= now
            return self._stored(replace(reminder, live=False)) if is_old else Edit()
        if why := self._why_it_cannot_go_on(reminder, now):
            return self._dropped(reminder, why)
        if occasion and occasion.follow_up_at and occasion.follow_up_at <= now:
            return self._followed_up(reminder, occasion)
        if reminder.next_at and reminder.next_at <= now:
            return self._brought_up(reminder)
        if occasion and occasion.snoozed_until and occasion.snoozed_until <= now:
            again = replace(occasion, given=now, snoozed_until=None)
            return self._given(replace(reminder, occasion=again), occasion.snoozed_until)
        if occasion and reminder.is_due and occasion.given + LAPSES_AFTER <= now:
            return self._lapsed(reminder)
        return self._crossed(reminder, now)

    def _crossed(self, reminder: Reminder, now: datetime) -> Edit:
        crossing = reminder.trigger
        if not (isinstance(crossing, Crossing) and reminder.awaits_a_crossing):
            return Edit()
        is_across = crossing.is_across(self._readings[crossing.device])
        if is_across is None or is_across != reminder.is_armed:
            return Edit()
        if is_across and not (crossing.not_before and now < crossing.not_before):
            return self._brought_up(reminder)
        return self._stored(replace(reminder, is_armed=not is_across))

    def _brought_up(self, old: Reminder) -> Edit:
        new = old.come_up(self._clock.now(), self._readings.locale)
        if new.occasion is None or new.occasion == old.occasion:
            return self._stored(new)
        edit = self._withdrawn(old)
        if old.occasion and old.occasion.follow_up_at:  # It came round before the author was told.
            edit += self._followed_up(old, old.occasion)
        skipped = old.next_at if old.next_at != new.occasion.due else None
        return edit + self._given(new, new.occasion.due, skipped)

    def _given(self, reminder: Reminder, due: datetime, skipped: datetime | None = None) -> Edit:
        now, locale, late = self._clock.now(), self._readings.locale, NOTHING
        if skipped and now - skipped > _LATE and due - skipped > _LATE:
            since = locale.since(skipped, now)
            late = say("It is late: I could not give it from {when} until now.", when=since)
        elif now - due > _LATE:
            late = say("It is late: it was due {when}.", when=locale.near(due, now))
        title = say("Reminder from {author}", author=speaker_label(reminder.author.speaker))
        notification = Notification(
            kind=KIND,
            item=reminder.id,
            occasion=reminder.occasion_id or reminder.id,
            title=say("Reminder") if reminder.is_own else title,
            message=lines(verbatim(reminder.text), late),
            route=_PAGE,
            buttons=(Button.DONE, Button.SNOOZE),
            breaks_quiet_hours=reminder.is_own,
            sender=reminder.author.people[-1],
        )
        text = sentences(wording.announcement(reminder, self._readings.house), late)
        line = self._line(text, reminder.person, reminder.audience)
        return self._stored(reminder, line) + self._outbox.send(notification, [reminder.person])

    def _followed_up(self, reminder: Reminder, occasion: Occasion) -> Edit:
        now, locale, author = self._clock.now(), self._readings.locale, reminder.author.people[-1]
        text = say(
            "{person} has not marked “{text}” as done. It was due {when}.",
            person=wording.name_of(reminder.person, self._readings.house),
            text=reminder.text,
            when=locale.near(occasion.due, now),
        )
        if occasion.snoozed_until:
            time = locale.until(occasion.snoozed_until, now)
            text = sentences(text, say("Snoozed until {when}.", when=time))
        notification = Notification(
            kind=KIND,
            item=reminder.id,
            occasion=reminder.follow_up_id or reminder.id,
            title=say("Not marked done"),
            message=text,
            route=_PAGE,
        )
        told = replace(reminder, occasion=replace(occasion, follow_up_at=None))
        line = self._line(text, reminder.author.person, Audience.only([author]))
        return self._stored(told, line) + self._outbox.send(notification, [author])

    def _lapsed(self, reminder: Reminder) -> Edit:
        text = say(
            "Nobody marked “{text}” as done in a week, so I have put it away.", text=reminder.text
        )
        line = self._line(text, reminder.person, reminder.audience)
        closed = reminder.closed(self._clock.now(), done_by=None)
        return self._stored(closed, line) + self._withdrawn(reminder)

    def _why_it_cannot_go_on(self, reminder: Reminder, now: datetime) -> Message | None:
        house, today = self._readings.house, self._readings.locale.date(now)
        people = (reminder.person, *reminder.author.people)
        if gone := next((it for it in people if not belongs(house, it, today)), None):
            name = wording.name_of(gone, house)
            return say("{person} no longer has a place in this house.", person=name)
        crossing = reminder.trigger
        if (
            isinstance(crossing, Crossing)
            and reminder.awaits_a_crossing
            and not all(may_learn_of(crossing, it, self._readings) for it in people[:2])
        ):
            name = wording.name_of(crossing.person, house)
            return say("I can no longer tell when {person} comes and goes.", person=name)
        return None

    def _dropped(self, reminder: Reminder, why: Message) -> Edit:
        text = sentences(why, say("So I cancelled the reminder “{text}”.", text=reminder.text))
        line = self._line(text, reminder.author.person, reminder.audience)
        return self._stored(replace(reminder, live=False), line) + self._withdrawn(reminder)

    def _withdrawn(self, reminder: Reminder) -> Edit:
        return self._outbox.withdraw(reminder.occasion_id) if reminder.occasion_id else Edit()

    def _stored(self, reminder: Reminder, *written: Line) -> Edit:
        return Edit(documents=((self._store, reminder),), entries=written)

    def _line(self, text: Message, to: str, audience: Audience) -> Line:
        """A guest reads only lines that are theirs, so each is given to whom it is for."""
        now = self._clock.now()
        return Line(at=now, kind=LineKind.NOTICE, text=text, author=to, audience=audience)
