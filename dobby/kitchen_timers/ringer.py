"""Ringing each kitchen timer at its time: in the thread, on a phone and on a speaker."""

import asyncio
from dataclasses import replace
from datetime import timedelta
from uuid import UUID

from dobby.control.loudspeakers import Loudspeakers
from dobby.house import rights
from dobby.house.visibility import belongs
from dobby.kitchen_timers import wording
from dobby.kitchen_timers.service import NOTIFICATION_KIND, KitchenTimers
from dobby.kitchen_timers.timer import RINGS_FOR, KitchenTimer, Place, TimerState
from dobby.readings.latest import Readings
from dobby.record.entries import LineKind
from dobby.record.writer import Record
from dobby.standing.edits import Edit
from dobby.standing.notifications import Button, Notification
from dobby.standing.outbox import Outbox
from dobby.values.clock import A_JUMP, Clock
from dobby.values.due_queue import DueQueue
from dobby.values.requests import Asker
from dobby.wording import (
    Message,
    capitalised,
    duration,
    rough_duration,
    say,
    sentences,
    speaker_label,
)

PAGE = "/timers"
SPOKEN_EVERY = 20  # Seconds.
_MOST_SPOKEN = 3
_DATE_CHECKED_EVERY = 5  # Seconds.
_LATE = timedelta(seconds=5)
_UNTIL_COMMITTED = timedelta(milliseconds=50)


class Ringer:
    """The loop that starts each ringing, and ends one that nobody has stopped."""

    def __init__(
        self,
        *,
        timers: KitchenTimers,
        outbox: Outbox,
        loudspeakers: Loudspeakers,
        readings: Readings,
        record: Record,
        clock: Clock,
    ) -> None:
        self.due_queue = DueQueue(clock)
        self._timers = timers
        self._outbox = outbox
        self._loudspeakers = loudspeakers
        self._readings = readings
        self._record = record
        self._clock = clock
        # Each place that is being spoken in, with the event that has it spoken in at once.
        self._speaking: dict[tuple[Place, Asker], asyncio.Event] = {}
        # For each countdown that was started in this run, how far the date had been moved by then.
        self._jumped: dict[UUID, float] = {}

    async def run(self) -> None:
        store = self._timers.store
        self._speaking.clear()
        with store.changed.subscribe(self._note_change):
            async with asyncio.TaskGroup() as self._tasks:
                for timer in list(store.live.values()):
                    self._note(timer)
                    if timer.is_ringing and not self._is_due(timer):
                        self._speak_of(timer)
                self._tasks.create_task(self._keep_following_the_date())
                await self.due_queue.serve(self._attend)

    def _note_change(self, timer: KitchenTimer) -> None:
        if timer.live and timer.state is TimerState.RUNNING and not timer.is_an_alarm:
            self._jumped.setdefault(timer.id, self._clock.jumped())
        else:
            self._jumped.pop(timer.id, None)
        self._note(timer)

    async def _keep_following_the_date(self) -> None:
        """A date that is set back brings nothing due, so it has to be looked for."""
        while True:
            await self._clock.sleep(_DATE_CHECKED_EVERY)
            for key in list(self._jumped):
                self._follow_the_date(key)

    def _follow_the_date(self, key: UUID) -> None:
        """Ten minutes stay ten minutes when the machine's clock is set."""
        store, jumped = self._timers.store, self._clock.jumped()
        seconds = jumped - self._jumped.get(key, jumped)
        if abs(seconds) >= A_JUMP and (timer := store.live.get(key)) and store.is_settled(key):
            self._jumped[key] = jumped
            moved = replace(timer, due=timer.due + timedelta(seconds=seconds))
            self._record.enqueue(store.put(moved))

    def _note(self, timer: KitchenTimer) -> None:
        self.due_queue.note(timer.id, timer.needs_attention_at)

    def _is_due(self, timer: KitchenTimer) -> bool:
        return (at := timer.needs_attention_at) is not None and at <= self._clock.now()

    async def _attend(self, key: UUID) -> None:
        self._follow_the_date(key)
        store, now = self._timers.store, self._clock.now()
        house, today = self._readings.house, self._readings.locale.date(now)
        if (timer := store.live.get(key)) is None:
            return
        if not store.is_settled(key):
            self.due_queue.note(key, now + _UNTIL_COMMITTED)
        elif not self._is_due(timer):
            self._note(timer)
        elif not all(belongs(house, it, today) for it in timer.author.people):
            self._drop(timer)
        elif timer.sleeper and timer.sleeper not in self._readings.house.people:
            text = say(
                "{alarm} was for somebody who has left the house, so I cancelled it.",
                alarm=self._name(timer),
            )
            self._apply(timer, timer.ended(), text)
        elif timer.is_ringing:
            self._give_up(timer)
        elif self._timers.is_silenced(timer):
            self._stay_silent(timer)
        elif now - timer.due > RINGS_FOR:
            self._miss(timer)
        else:
            self._ring(timer)

    def _ring(self, timer: KitchenTimer) -> None:
        now, ringing = self._clock.now(), timer.ringing(self._clock.now())
        text = wording.ring(timer, self._readings.locale)
        if (late := now - timer.due) > _LATE:
            length = rough_duration(late.total_seconds())
            text = sentences(text, say("It was due {length} ago.", length=length))
        notification = replace(
            self._notification(timer, text),
            buttons=(Button.STOP, Button.SNOOZE),
            urgent=timer.is_an_alarm and not timer.author.agent,
            breaks_quiet_hours=True,
            stale_at=now + RINGS_FOR,
        )
        self._apply(timer, ringing, text, self._outbox.send(notification, [timer.rings_for]))
        self._speak_of(ringing)

    def _stay_silent(self, timer: KitchenTimer) -> None:
        text = say("{alarm} stayed silent, since everybody is away.", alarm=self._name(timer))
        self._apply(timer, timer.at_its_next_time(timer.due, self._readings.locale), text)

    def _miss(self, timer: KitchenTimer) -> None:
        locale, now = self._readings.locale, self._clock.now()
        text = say(
            "{timer} did not ring {when}, because I was not running.",
            timer=self._name(timer),
            when=locale.near(timer.due, now),
        )
        people = sorted({timer.author.person, timer.rings_for})
        told = self._outbox.send(self._notification(timer, text), people)
        # A later day's ringing may still be worth starting late.
        self._apply(timer, timer.at_its_next_time(now - RINGS_FOR, locale), text, told)

    def _give_up(self, timer: KitchenTimer) -> None:
        text = say(
            "{timer} was not stopped within {length}, so I stopped it.",
            timer=self._name(timer),
            length=duration(RINGS_FOR.total_seconds()),
        )
        after = timer.at_its_next_time(self._clock.now() - RINGS_FOR, self._readings.locale)
        self._apply(timer, after, text)

    def _drop(self, timer: KitchenTimer) -> None:
        text = say(
            "{timer} was set by {person}, who has left the house, so I cancelled it.",
            timer=self._name(timer),
            person=speaker_label(timer.author.speaker),
        )
        self._apply(timer, timer.ended(), text)

    def _apply(
        self, old: KitchenTimer, new: KitchenTimer, text: Message, more: Edit | None = None
    ) -> None:
        """It takes effect at once, and so a timer rings even while the record is down."""
        edit = Edit(text) + self._timers.replacing([(old, new)]) + (more or Edit())
        line = edit.to(old.author, self._clock.now(), LineKind.NOTICE)
        replace(edit, entries=(*edit.entries, line)).enqueue(self._record)

    def _notification(self, timer: KitchenTimer, text: Message) -> Notification:
        return Notification(
            kind=NOTIFICATION_KIND,
            item=timer.id,
            occasion=timer.occasion,
            title=say("Alarm") if timer.is_an_alarm else say("Timer"),
            message=text,
            route=PAGE,
        )

    def _name(self, timer: KitchenTimer) -> Message:
        return capitalised(wording.called(timer, self._readings.locale))

    def _speak_of(self, timer: KitchenTimer) -> None:
        if timer.place == Place():
            return
        if (key := (timer.place, timer.author)) not in self._speaking:
            self._speaking[key] = asyncio.Event()
            self._tasks.create_task(self._keep_speaking(*key))
        self._speaking[key].set()

    async def _keep_speaking(self, place: Place, author: Asker) -> None:
        another_rang = self._speaking[place, author]
        while ringing := self._ringing_at(place, author):
            another_rang.clear()
            spoken = await self._loudspeakers.speak(
                self._aloud(ringing),
                asker=author,
                room=place.room,
                satellite=place.satellite,
                breaks_quiet_hours=rights.are_adults(author.people, self._readings.house)
                or place.satellite is not None,
            )
            if not spoken.was_sent:
                self._fall_back(self._ringing_at(place, author), spoken.why_not)
            await self._clock.sleep(SPOKEN_EVERY, until=another_rang)
        del self._speaking[place, author]

    def _ringing_at(self, place: Place, author: Asker) -> list[KitchenTimer]:
        live = self._timers.store.live.values()
        return [it for it in live if it.is_ringing and (it.place, it.author) == (place, author)]

    def _aloud(self, ringing: list[KitchenTimer]) -> Message:
        """A name that gives a private device away is not spoken."""
        fit = (replace(it, name="") if it.devices else it for it in ringing[-_MOST_SPOKEN:])
        return sentences(*(wording.ring(it, self._readings.locale) for it in fit))

    def _fall_back(self, ringing: list[KitchenTimer], why_not: Message) -> None:
        for timer in (it for it in ringing if not it.is_unheard):
            text = sentences(
                say(
                    "{timer} could not ring aloud, so it rings on every open page.",
                    timer=self._name(timer),
                ),
                why_not,
            )
            self._apply(timer, replace(timer, is_unheard=True), text)
