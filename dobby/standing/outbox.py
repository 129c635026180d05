"""Notifications that wait to go to phones. Services add them, and the notifier sends them."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import fields, replace
from datetime import datetime
from uuid import UUID

from dobby.house.visibility import belongs, sees
from dobby.readings.latest import Readings
from dobby.record.documents import DocumentStore
from dobby.record.writer import Record
from dobby.standing.edits import Edit
from dobby.standing.notifications import Button, Delivery, Notification, Press, Progress
from dobby.values.clock import Clock
from dobby.values.decisions import Refusal
from dobby.values.signals import Signal
from dobby.wording import Message, sentences

PressHandler = Callable[[Press], Edit | Refusal]
_MOST_LISTED, _MOST_REDACTED = 100, 100_000


class Outbox:
    """A change is returned as an `Edit`, so that it is committed with whatever caused it."""

    def __init__(self, *, readings: Readings, record: Record, clock: Clock) -> None:
        self.store = DocumentStore(record, "outbox", Delivery)
        # By kind of notification. A handler's edit is committed as the presser's tap.
        self.press_handlers: dict[str, PressHandler] = {}
        self.settled: Signal[Delivery] = Signal()  # It has been sent, or never will be.
        self._readings = readings
        self._clock = clock

    def has_a_phone(self, person: str) -> bool:
        found = self._readings.house.people.get(person)
        return bool(found and found.notify)

    def quiet_until(self, person: str, now: datetime) -> datetime | None:
        """When the person's quiet hours end, if they have begun."""
        house = self._readings.house
        hours = house.people[person].quiet_hours or house.quiet_hours
        return hours.end_of(now, self._readings.locale) if hours else None

    def is_welcome(self, delivery: Delivery) -> bool:
        """Whether the house file still lets this phone be told."""
        house, today = self._readings.house, self._readings.locale.date(self._clock.now())
        device = house.devices.get(delivery.device)
        return (
            delivery.person in house.who_names_phone(delivery.target)
            and belongs(house, delivery.person, today)
            and (device is None or sees(house, delivery.person, device))
        )

    def is_replaced(self, delivery: Delivery) -> bool:
        """Whether a newer one has taken its place on the phone, or is about to."""
        others = self._of(delivery.occasion)
        return any(it.target == delivery.target and not it.withdrawn for it in others)

    def send(
        self, notification: Notification, people: Iterable[str], *, only: str | None = None
    ) -> Edit:
        """Deliver it to each phone of these people, in place of any of the same occasion.

        `only` names one of those phones, to leave out the rest.
        """
        known, now = self._readings.house.people, self._clock.now()
        content = {it.name: getattr(notification, it.name) for it in fields(Notification)}
        people = [it for it in people if it in known]
        deliveries = {
            target: Delivery(**content, person=person, target=target, made=now)
            for person in people
            for target in known[person].notify
            if only in (None, target)
        }
        replaced = [replace(it, live=False) for it in self._of(notification.occasion, people)]
        return self._storing([*replaced, *deliveries.values()])

    def withdraw(self, occasion: UUID, people: Collection[str] | None = None) -> Edit:
        """Drop what is unsent, and take what has buttons off the phones. By default, everyone's."""
        return self._storing(map(_withdrawn, self._of(occasion, people)))

    def spending(self, delivery: Delivery, button: Button, answer: Edit) -> Edit:
        """The answer to a press, after which that person's buttons work on none of their phones."""
        others = self.withdraw(delivery.occasion, [delivery.person])
        spent = replace(delivery, pressed=button, progress=Progress.SENT, live=False)
        return others + answer + self._storing([spent])

    async def redaction(self, item: UUID, left: Message) -> Edit:
        """Put `left` in place of the words of all the item's notifications, and send no more."""
        found = await self.store.newest(_MOST_REDACTED, watch=str(item))
        return self._storing(
            replace(_withdrawn(self.store.live.get(it.id, it)), title=left, message=left)
            for it in found
        )

    def add_to_unsent(self, occasion: UUID, remark: Message) -> Edit:
        return self._storing(
            replace(it, message=sentences(it.message, remark))
            for it in self._of(occasion)
            if it.progress is Progress.WAITING
        )

    async def deliveries(self, occasion: UUID) -> list[Delivery]:
        """What has become of the occasion's notifications, newest first."""
        return await self.store.newest(_MOST_LISTED, breach=str(occasion))

    def _of(self, occasion: UUID, people: Collection[str] | None = None) -> list[Delivery]:
        return [
            it
            for it in self.store.live.values()
            if it.occasion == occasion and (people is None or it.person in people)
        ]

    def _storing(self, deliveries: Iterable[Delivery]) -> Edit:
        return Edit(documents=tuple((self.store, it) for it in deliveries))


def _withdrawn(delivery: Delivery) -> Delivery:
    """One that is on a phone stays live until the notifier has taken it off."""
    is_on_a_phone = delivery.live and delivery.progress is Progress.SENT
    return replace(delivery, withdrawn=True, live=is_on_a_phone)
