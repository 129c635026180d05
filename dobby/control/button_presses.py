"""Acting on the buttons of a notification. Each is good once, for its person and its message.

A button's action holds its delivery's random id, which is sent to that one phone and shown nowhere.
"""

import asyncio
import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta
from uuid import UUID, uuid5

from dobby.hass.link import Link
from dobby.hass.phone_buttons import PressReport
from dobby.house.model import House
from dobby.readings.latest import Readings
from dobby.record.connections import RecordDown
from dobby.record.writer import Record
from dobby.standing.notifications import Button, Delivery, Notification, Press
from dobby.standing.outbox import Outbox
from dobby.values.clock import Clock
from dobby.values.decisions import Refusal
from dobby.values.requests import Asker
from dobby.wording import Message, say, sentences, speaker_label

_ACTION = re.compile(rf"DOBBY_({'|'.join(it.name for it in Button)})_([0-9A-F]{{32}})")
_MOST_WAITING = 100
_REFUSAL_IS_NEWS_FOR = timedelta(minutes=10)
_OUT_OF_DATE = say("It has been answered already, or is out of date.")


def action_for(button: Button, delivery: Delivery) -> str:
    """In capitals, since some versions of the iPhone's app give it back so."""
    return f"DOBBY_{button.name}_{delivery.id.hex.upper()}"


@dataclass(frozen=True, kw_only=True)
class ButtonPresses:
    """Hands each press to the service that sent the button, or tells the phone why not."""

    outbox: Outbox
    link: Link
    readings: Readings
    record: Record
    clock: Clock

    async def run(self) -> None:
        """One at a time, so that of two presses the second finds the button spent."""
        waiting = asyncio.Queue[PressReport](_MOST_WAITING)

        def note(report: PressReport) -> None:
            with suppress(asyncio.QueueFull):
                waiting.put_nowait(report)

        with self.link.pressed.subscribe(note):
            while True:
                await self.attend_to(await waiting.get())

    async def attend_to(self, report: PressReport) -> None:
        if not (action := _ACTION.fullmatch(report.action)):
            return  # It is some automation's own.
        button, delivery = Button[action[1]], await self._find(UUID(action[2]))
        if delivery is None or button not in delivery.buttons or button is delivery.pressed:
            return
        if self.outbox.is_welcome(delivery) and (why := await self._act(delivery, button, report)):
            self._refuse(delivery, button, why)

    async def _find(self, key: UUID) -> Delivery | None:
        with suppress(RecordDown):
            return await self.outbox.store.find(key)
        return None

    async def _act(self, delivery: Delivery, button: Button, report: PressReport) -> Message | None:
        """Why nothing was done, or None if it was."""
        house, handler = self.readings.house, self.outbox.press_handlers.get(delivery.kind)
        if not delivery.live or delivery.withdrawn or handler is None:
            return _OUT_OF_DATE
        asker = Asker(delivery.person, house.people[delivery.person].name)
        if _is_somebody_else(report.user, asker.person, house):
            return say(
                "It is for {person}, and the app is signed in to Home Assistant as somebody else."
                " Open this to answer in Dobby.",
                person=speaker_label(asker.speaker),
            )
        answer = handler(Press(asker, button, delivery.item, delivery.occasion))
        if isinstance(answer, Refusal):
            return answer.reason
        edit = self.outbox.spending(delivery, button, answer)
        lines = [answer.by(asker, self.clock.now())] if answer.text else []
        try:
            await edit.commit(self.record, *lines)
        except RecordDown:
            return say("I can't write to my record just now. Open this to try again.")
        return None

    def _refuse(self, delivery: Delivery, button: Button, why: Message) -> None:
        """The app puts a notification away when it is pressed, which looks like success."""
        refusal = Notification(
            kind="refusal",
            item=delivery.item,
            occasion=uuid5(delivery.occasion, "refusal"),
            title=delivery.title,
            message=sentences(say("“{button}” did nothing.", button=button.label), why),
            route=delivery.page,
            device=delivery.device,
            breaks_quiet_hours=True,
            stale_at=self.clock.now() + _REFUSAL_IS_NEWS_FOR,
        )
        self.outbox.send(refusal, [delivery.person], only=delivery.target).enqueue(self.record)


def _is_somebody_else(user: str | None, person: str, house: House) -> bool:
    """As far as the house file tells: with no `ha_user`, holding the phone is the only proof."""
    if own := house.people[person].ha_user:
        return user != own
    return user is not None and house.person_with(user) is not None
