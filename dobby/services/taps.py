"""What a person does by hand on the board, and a program does through the same routes."""

from functools import partial

from dobby.control.dispatcher import Batch, CommandList, Dispatcher
from dobby.house import rights
from dobby.record import lines
from dobby.record.entries import Line, LineKind
from dobby.record.favourites import Favourites
from dobby.record.writer import Record, Repeat
from dobby.values.clock import Clock
from dobby.values.decisions import Refusal
from dobby.values.failures import Failure
from dobby.values.requests import Asker, Channel
from dobby.values.tasks import Once
from dobby.wording import NOTHING, say

_READ_ONLY = Refusal(say("This token is read-only."), rule="read_only")


class Taps:
    """Runs tapped commands, dismisses outcomes from cards, and marks favourites."""

    def __init__(
        self, *, dispatcher: Dispatcher, favourites: Favourites, record: Record, clock: Clock
    ) -> None:
        self._dispatcher = dispatcher
        self._favourites = favourites
        self._record = record
        self._clock = clock
        self._once: Once[Line | None] = Once()

    async def run(
        self, asker: Asker, channel: Channel, command_list: CommandList, what: str, key: str | None
    ) -> Line:
        """Send the commands, and return the thread's line about them.

        Under one idempotency `key`, the same `what` runs once and gets the same line again.
        """
        batch = Batch(
            id=asker.identify(what, key), asker=asker, channel=channel, command_list=command_list
        )
        if line := await self._once.do(batch.id, partial(self._dispatch, batch)):
            return line
        if command_list.commands:
            raise Failure(say("That was cut off before it was accepted. Ask again."))
        raise Failure(command_list.worded())

    def dismiss(self, asker: Asker, device: str) -> Refusal | None:
        """Take HELD or NOT KNOWN off a device's card."""
        if not rights.may_change_things(asker):
            return _READ_ONLY
        self._dispatcher.dismiss(device, asker)
        return None

    async def mark_favourite(self, asker: Asker, device: str, *, favourite: bool) -> Refusal | None:
        if not rights.may_change_things(asker):
            return _READ_ONLY
        await self._favourites.mark(asker.person, device, favourite=favourite)
        return None

    async def _dispatch(self, batch: Batch) -> Line | None:
        if not batch.command_list.commands:
            return await lines.keyed(self._record.queries, batch.reply)
        unworded = Line(
            key=batch.reply,
            at=self._clock.now(),
            kind=LineKind.TAP,
            author=batch.asker.person,
            speaker=batch.asker.speaker,
            text=NOTHING,
        )
        try:
            _, line = await self._dispatcher.dispatch(batch, unworded)
        except Repeat:
            return await lines.keyed(self._record.queries, batch.reply)
        return line
