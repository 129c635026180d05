"""The loop that keeps a house in step with Home Assistant's registries."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from functools import partial

from dobby.hass.inventory import take_inventory
from dobby.hass.knowledge import knowledge_of
from dobby.hass.link import Link
from dobby.hass.session import Session
from dobby.house.house_file import HouseFile
from dobby.readings.latest import Readings
from dobby.record import runs
from dobby.record.entries import Pin
from dobby.record.writer import Record
from dobby.values.clock import Clock
from dobby.values.failures import Failure

_REGISTRIES = ("entity", "device", "area", "floor")
_FOLLOWED = Pin("followed_home_assistant", "yes")
# In seconds. Events come in bursts, and an entity's state takes its new name after the event.
_SETTLE, _TRY_AGAIN = 0.5, 5
_LOOK_EVERY = 900  # An entity that is in no registry changes its name with no event.

log = logging.getLogger(__name__)


class Follower:
    """Reads the registries after each change and each reconnect, while the house file says to."""

    def __init__(
        self,
        *,
        link: Link,
        house_file: HouseFile,
        ask_the_owners: Callable[[], Awaitable[None]],
        readings: Readings,
        record: Record,
        clock: Clock,
    ) -> None:
        """`ask_the_owners` puts to them whatever a change would widen."""
        self._link = link
        self._house_file = house_file
        self._ask_the_owners = ask_the_owners
        self._readings = readings
        self._record = record
        self._clock = clock
        self._woken = asyncio.Event()
        self._session: Session | None = None  # The one whose events are subscribed to.
        self._fresh_until = float("-inf")  # On the steady clock.

    async def run(self) -> None:
        def note(device: str | None) -> None:
            if device is None:
                self._woken.set()

        with self._readings.changed.subscribe(note):
            while True:
                self._woken.clear()
                await self._clock.sleep(await self._catch_up(), until=self._woken)

    async def _catch_up(self) -> float:
        """Take in any change. Returns how long the next look can wait."""
        wait = _LOOK_EVERY
        for step in (self._look, self._ask_the_owners):
            try:
                await step()
            except Failure as failure:  # The link and the record each report their own.
                log.debug("Could not follow Home Assistant: %s", failure)
                wait = _TRY_AGAIN
        return wait if self._is_fresh or not self._should_look else _TRY_AGAIN

    @property
    def _should_look(self) -> bool:
        return self._house_file.written.follow_home_assistant and self._link.up

    @property
    def _is_fresh(self) -> bool:
        return self._clock.steady() < self._fresh_until

    def _note_change(self, _event: object = None) -> None:
        self._fresh_until = float("-inf")
        self._woken.set()

    async def _look(self) -> None:
        if not self._should_look:
            return
        if (session := self._link.session) is not self._session:
            for registry in _REGISTRIES:
                await session.subscribe(
                    "subscribe_events",
                    self._note_change,
                    self._note_change,
                    event_type=f"{registry}_registry_updated",
                )
            self._session = session
        elif self._is_fresh:
            return
        else:
            await asyncio.sleep(_SETTLE)
        self._fresh_until, is_read = self._clock.steady() + _LOOK_EVERY, False
        try:
            is_read = await self._read(session)
        finally:
            if not is_read:
                self._fresh_until = float("-inf")

    async def _read(self, session: Session) -> bool:
        """False if Home Assistant is still starting, when it lacks some of its entities."""
        inventory = await take_inventory(session)
        if not inventory.config.running:
            return False
        # Asking to follow is agreeing to the rooms of that day. The pin tells that day from one
        # on which the data folder's copy was lost.
        is_agreed = self._house_file.known is None and not await runs.pins(
            self._record.queries, _FOLLOWED.name
        )
        if is_agreed:
            await self._record.commit(_FOLLOWED)
        study = partial(knowledge_of, inventory)
        await self._house_file.learn(study, self._clock.now(), is_agreed=is_agreed)
        return True
