"""Sending notifications from the outbox to phones.

Unlike a command, a notification may be sent twice: one not known to have arrived is tried again.
"""

import asyncio
from contextlib import suppress
from dataclasses import replace
from datetime import datetime, timedelta
from uuid import UUID

from dobby.control import reasons
from dobby.hass.link import Link
from dobby.hass.phones import PhoneAlert
from dobby.hass.session import Unreachable
from dobby.hass.wire import MALFORMED
from dobby.house.visibility import belongs, sees
from dobby.readings.latest import Readings
from dobby.record.connections import RecordDown
from dobby.record.entries import Happening, Line, LineKind
from dobby.record.writer import Record
from dobby.standing.notifications import Delivery, Progress
from dobby.standing.outbox import Outbox
from dobby.values.audience import Audience
from dobby.values.clock import Clock, back_off
from dobby.values.due_queue import DueQueue
from dobby.values.tasks import Tasks
from dobby.wording import Message, capitalised, say, sentences

GIVES_UP_AFTER = timedelta(hours=24)
_PATIENCE, _LONGEST_WAIT = 20, 900
_SAYS_SO_AFTER = 3  # Tries.


class Notifier:
    """Sends each delivery in its reader's language, outside their quiet hours."""

    def __init__(
        self,
        outbox: Outbox,
        link: Link,
        readings: Readings,
        record: Record,
        clock: Clock,
        own_url: str,
        panel: str | None = None,
    ) -> None:
        """`panel` is Dobby's path within Home Assistant, if it runs as an add-on."""
        self.due_queue = DueQueue(clock)
        self.sending: set[UUID] = set()
        self._outbox = outbox
        self._link = link
        self._readings = readings
        self._record = record
        self._clock = clock
        self._own_url = None if panel else own_url  # No phone can reach a container's address.
        self._panel = panel

    async def run(self) -> None:
        tasks = Tasks()  # A phone that hangs must not hold up another.
        with (
            self._outbox.store.changed.subscribe(self._note),
            self._readings.changed.subscribe(self._recheck_all),
        ):
            self._recheck_all(None)
            try:
                while True:
                    for key in await self.due_queue.due():
                        with self.due_queue.attending_to(key):
                            if (delivery := self._ready(key)) and key not in self.sending:
                                self.sending.add(key)
                                tasks.start(self._deliver(delivery))
            finally:
                await tasks.cancel()

    def _recheck_all(self, device: str | None) -> None:
        """With no device named, the link or the house file has changed."""
        for delivery in self._outbox.store.live.values() if device is None else ():
            self._note(delivery)

    def _note(self, delivery: Delivery) -> None:
        self.due_queue.note(
            delivery.id, (delivery.not_before or delivery.made) if delivery.live else None
        )

    def _ready(self, key: UUID) -> Delivery | None:
        if (delivery := self._outbox.store.live.get(key)) is None:
            return None
        house, now = self._readings.house, self._clock.now()
        person, device = house.people.get(delivery.person), house.devices.get(delivery.device)
        is_welcome = belongs(house, delivery.person, self._readings.locale.date(now))
        if not (person and is_welcome and delivery.target in person.notify) or (
            device and not sees(house, delivery.person, device)
        ):
            why = say("Not sent to {phone}: the house file has changed.", phone=delivery.target)
            self._end(delivery, Progress.NOT_SENT, why)
        elif quiet_until := self._quiet_until(delivery, now):
            self.due_queue.note(key, quiet_until)
        elif self._link.up:  # Otherwise it is noted again when the link is back.
            return delivery
        return None

    def _quiet_until(self, delivery: Delivery, now: datetime) -> datetime | None:
        if delivery.urgent or delivery.breaks_quiet_hours:
            return None
        return self._outbox.quiet_until(delivery.person, now)

    async def _deliver(self, delivery: Delivery) -> None:
        try:
            await self._await_the_record()
            why = await self._send(delivery)
        finally:
            self.sending.discard(delivery.id)
        if why is None:
            self._end(
                delivery,
                Progress.SENT,
                say("Home Assistant took it for {phone}.", phone=delivery.target),
            )
        elif current := self._outbox.store.live.get(delivery.id):
            self._put_off(current, why)

    async def _await_the_record(self) -> None:
        """Wait for the breach's page to exist, unless the record is down: a leak cannot wait."""
        if not self._record.trouble:
            with suppress(RecordDown):
                await self._record.flush()

    async def _send(self, delivery: Delivery) -> Message | None:
        """Why it was not taken, or None if it was."""
        base = self._readings.house.web.public_url or self._own_url
        route = delivery.page
        language = self._readings.view(delivery.person).language
        title = capitalised(delivery.title).render(language)
        alert = PhoneAlert(
            title,
            delivery.message.render(language),
            url=base and base + route,
            urgent=delivery.urgent,
            path_in_app=self._panel and self._panel + route,
        )
        try:
            async with asyncio.timeout(_PATIENCE):
                rejection = await self._link.notify(delivery.target, alert)
        except (Unreachable, TimeoutError, *MALFORMED):
            return say("Home Assistant did not answer.")
        if rejection is None:
            return None
        return reasons.home_assistant_said(rejection.message or rejection.code)

    def _put_off(self, delivery: Delivery, why: Message) -> None:
        now, tries = self._clock.now(), delivery.tries + 1
        is_the_last = tries >= _SAYS_SO_AFTER and now > delivery.made + GIVES_UP_AFTER
        later = now + timedelta(seconds=back_off(tries + 2, longest=_LONGEST_WAIT))
        entries = [
            self._outbox.store.put(
                replace(delivery, tries=tries, not_before=later, live=not is_the_last)
            )
        ]
        if tries == _SAYS_SO_AFTER or is_the_last:
            text = sentences(
                say(
                    "I couldn't send “{title}” to {phone}.",
                    title=delivery.title,
                    phone=delivery.target,
                ),
                why,
                say("I have given up.") if is_the_last else say("I'll keep trying for a day."),
            )
            audience = Audience.only([delivery.person, *self._readings.house.owners])
            entries += [
                Happening(delivery.item, now, "not sent", text, delivery.devices),
                Line(
                    at=now,
                    kind=LineKind.NOTICE,
                    text=text,
                    devices=delivery.devices,
                    audience=audience,
                ),
            ]
        self._record.enqueue(*entries)

    def _end(self, delivery: Delivery, what: Progress, text: Message) -> None:
        happened = Happening(delivery.item, self._clock.now(), what, text, delivery.devices)
        ended = replace(delivery, progress=what, live=False)
        self._record.enqueue(self._outbox.store.put(ended), happened)
        self._outbox.settled.emit(ended)
