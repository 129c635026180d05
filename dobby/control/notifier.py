"""Sending notifications from the outbox to phones, and taking answered ones off again.

Unlike a command, a notification may be sent twice: one not known to have arrived is tried again.
"""

import asyncio
from contextlib import suppress
from dataclasses import replace
from datetime import datetime, timedelta
from uuid import UUID

from dobby.control import reasons
from dobby.control.button_presses import action_for
from dobby.hass.link import Link
from dobby.hass.phones import PhoneAlert
from dobby.hass.session import Unreachable
from dobby.hass.wire import MALFORMED
from dobby.house.pictures import why_no_picture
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
BUTTONS_LAST = timedelta(days=7)
# The phone fetches the picture as it is on arrival, so a late one would show something else.
PICTURE_LASTS = timedelta(minutes=2)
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
        self._store = outbox.store
        self._link = link
        self._readings = readings
        self._record = record
        self._clock = clock
        self._own_url = None if panel else own_url  # No phone can reach a container's address.
        self._panel = panel

    async def run(self) -> None:
        tasks = Tasks()  # A phone that hangs must not hold up another.
        with (
            self._store.changed.subscribe(self._note),
            self._readings.changed.subscribe(self._recheck_all),
        ):
            self._recheck_all(None)
            try:
                while True:
                    for key in await self.due_queue.due():
                        with self.due_queue.attending_to(key):
                            if delivery := self._ready(key):
                                self.sending.add(key)
                                work = self._take_back if delivery.withdrawn else self._deliver
                                tasks.start(work(delivery))
            finally:
                await tasks.cancel()

    def _recheck_all(self, device: str | None) -> None:
        """With no device named, the link or the house file has changed."""
        for delivery in self._store.live.values() if device is None else ():
            self._note(delivery)

    def _note(self, delivery: Delivery) -> None:
        self.due_queue.note(delivery.id, _due(delivery) if delivery.live else None)

    def _ready(self, key: UUID) -> Delivery | None:
        """The delivery, if it can be sent or taken back now. Otherwise it is noted again later."""
        delivery, now = self._store.live.get(key), self._clock.now()
        if delivery is None or key in self.sending or not self._store.is_settled(key):
            return None
        if delivery.withdrawn:
            return delivery if self._link.up else None
        if now < _due(delivery):
            self._note(delivery)
        elif delivery.progress is Progress.SENT:  # Its buttons have lapsed.
            self._record.enqueue(self._store.put(replace(delivery, live=False)))
        elif not self._outbox.is_welcome(delivery):
            why = say("Not sent to {phone}: the house file has changed.", phone=delivery.target)
            self._give_up(delivery, why, aloud=bool(delivery.sender))
        elif delivery.stale_at and delivery.stale_at <= now:
            why = say("It could not go out in time to be of use.")
            self._give_up(delivery, _could_not_send(delivery, why), aloud=bool(delivery.sender))
        elif (quiet_until := self._quiet_until(delivery, now)) or not self._link.up:
            self.due_queue.note(
                key, min(filter(None, (quiet_until, delivery.stale_at)), default=None)
            )
        else:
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
            self._sent(await self._as_it_is_now(delivery))
        elif current := self._store.live.get(delivery.id):
            self._put_off(current, why)

    async def _as_it_is_now(self, delivery: Delivery) -> Delivery:
        """It may have been answered, replaced or redacted on its way."""
        with suppress(RecordDown):
            delivery = await self._store.find(delivery.id) or delivery
        return self._store.live.get(delivery.id) or replace(delivery, withdrawn=True)

    async def _take_back(self, delivery: Delivery) -> None:
        """It is tried once. If it stays on the phone, its buttons say that they are out of date."""
        try:
            # With no buttons on it, it may as well stay there to be read.
            if self._link.hears_presses and not self._outbox.is_replaced(delivery):
                with suppress(Unreachable, TimeoutError, *MALFORMED):
                    async with asyncio.timeout(_PATIENCE):
                        await self._link.clear_notification(delivery.target, str(delivery.occasion))
        finally:
            self.sending.discard(delivery.id)
        if current := self._store.live.get(delivery.id):
            self._record.enqueue(self._store.put(replace(current, live=False)))

    async def _await_the_record(self) -> None:
        """Wait for its page to exist, unless the record is down: a leak cannot wait."""
        if not self._record.trouble:
            with suppress(RecordDown):
                await self._record.flush()

    async def _send(self, delivery: Delivery) -> Message | None:
        """Why it was not taken, or None if it was."""
        try:
            async with asyncio.timeout(_PATIENCE):
                rejection = await self._link.notify(delivery.target, self._alert(delivery))
        except (Unreachable, TimeoutError, *MALFORMED):
            return say("Home Assistant did not answer.")
        if rejection is None:
            return None
        return reasons.home_assistant_said(rejection.message or rejection.code)

    def _alert(self, delivery: Delivery) -> PhoneAlert:
        house = self._readings.house
        base = house.web.public_url or self._own_url
        is_known = delivery.person in house.people  # They may have left it a moment ago.
        readings = self._readings
        language = readings.view(delivery.person).language if is_known else readings.language
        is_their_own = house.who_names_phone(delivery.target) == [delivery.person]
        buttons = delivery.buttons if is_their_own and self._link.hears_presses else ()
        return PhoneAlert(
            capitalised(delivery.title).render(language),
            delivery.message.render(language),
            url=base and base + delivery.page,
            urgent=delivery.urgent,
            path_in_app=self._panel and self._panel + delivery.page,
            tag=str(delivery.occasion),
            buttons={action_for(it, delivery): it.label.render(language) for it in buttons},
            picture_entity=self._picture_entity(delivery),
        )

    def _picture_entity(self, delivery: Delivery) -> str | None:
        house = self._readings.house
        device, viewers = house.devices.get(delivery.device), house.who_names_phone(delivery.target)
        is_fresh = self._clock.now() < delivery.made + PICTURE_LASTS
        if device and delivery.with_picture and is_fresh and viewers:
            return None if why_no_picture(house, viewers, device) else device.picture_entity
        return None

    def _sent(self, delivery: Delivery) -> None:
        sent = replace(delivery, progress=Progress.SENT, live=bool(delivery.buttons))
        text = say("Home Assistant took it for {phone}.", phone=delivery.target)
        self._record.enqueue(self._store.put(sent), self._happening(sent, Progress.SENT, text))
        self._outbox.settled.emit(sent)

    def _put_off(self, delivery: Delivery, why: Message) -> None:
        now, tries = self._clock.now(), delivery.tries + 1
        later = now + timedelta(seconds=back_off(tries + 2, longest=_LONGEST_WAIT))
        delivery = replace(delivery, tries=tries, not_before=later)
        if tries >= _SAYS_SO_AFTER and now > delivery.made + GIVES_UP_AFTER:
            text = sentences(_could_not_send(delivery, why), say("I have given up."))
            self._give_up(delivery, text, aloud=True)
            return
        self._record.enqueue(self._store.put(delivery))
        if tries == _SAYS_SO_AFTER:
            text = sentences(_could_not_send(delivery, why), self._how_long_it_is_tried(delivery))
            happened = self._happening(delivery, Progress.NOT_SENT, text)
            self._record.enqueue(happened, self._notice(delivery, text))

    def _how_long_it_is_tried(self, delivery: Delivery) -> Message:
        if delivery.stale_at is None or delivery.stale_at >= delivery.made + GIVES_UP_AFTER:
            return say("I'll keep trying for a day.")
        time = self._readings.locale.until(delivery.stale_at, self._clock.now())
        return say("I'll keep trying until {when}.", when=time)

    def _give_up(self, delivery: Delivery, text: Message, *, aloud: bool) -> None:
        unsent = replace(delivery, progress=Progress.NOT_SENT, live=False)
        self._record.enqueue(
            self._store.put(unsent),
            self._happening(unsent, Progress.NOT_SENT, text),
            *([self._notice(unsent, text)] if aloud else []),
        )
        self._outbox.settled.emit(unsent)

    def _happening(self, delivery: Delivery, what: Progress, text: Message) -> Happening:
        return Happening(delivery.item, self._clock.now(), what, text, delivery.devices)

    def _notice(self, delivery: Delivery, text: Message) -> Line:
        """The owners hear only of one about a device. Any other's title may be private."""
        owners = self._readings.house.owners if delivery.device else ()
        return Line(
            at=self._clock.now(),
            kind=LineKind.NOTICE,
            text=text,
            author=delivery.sender or delivery.person,
            devices=delivery.devices,
            audience=Audience.only(filter(None, (delivery.person, delivery.sender, *owners))),
        )


def _due(delivery: Delivery) -> datetime:
    if delivery.withdrawn:
        return delivery.made
    if delivery.progress is Progress.SENT:
        return delivery.made + BUTTONS_LAST
    next_try = delivery.not_before or delivery.made
    return min(next_try, delivery.stale_at or next_try)


def _could_not_send(delivery: Delivery, why: Message) -> Message:
    what = say("I couldn't send “{title}” to {phone}.", title=delivery.title, phone=delivery.target)
    return sentences(what, why)
