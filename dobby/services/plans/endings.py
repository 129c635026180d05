"""Waiting for commands to end."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from uuid import UUID

from dobby.control.dispatcher import Batch, Dispatcher
from dobby.record.entries import Ending


@contextmanager
def endings_of(
    batch: Batch, dispatcher: Dispatcher
) -> Iterator[dict[UUID, asyncio.Future[Ending]]]:
    """Each command's ending. Dispatch inside the block, since one can end before that returns."""
    loop = asyncio.get_running_loop()
    endings = {
        batch.command(it): loop.create_future() for it in range(len(batch.command_list.commands))
    }

    def note(ending: Ending) -> None:
        # NOT KNOWN can be followed by a second outcome.
        if (awaited := endings.get(ending.command)) and not awaited.done():
            awaited.set_result(ending)

    with dispatcher.ended.subscribe(note):
        yield endings
