"""The wiring: start in order, and stop in reverse, even from half-way."""

import socket
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass

from dobby.channels.web.access import Access
from dobby.channels.web.context import Context
from dobby.channels.web.server import local_url, serving
from dobby.control.dispatcher import Dispatcher
from dobby.control.supervisor import Supervisor
from dobby.hass.link import Link
from dobby.hass.session import BadToken
from dobby.host.secrets import model_key
from dobby.house.model import House
from dobby.readings.latest import Readings
from dobby.record.connections import Server
from dobby.record.writer import Record
from dobby.talk.conversation import Conversation
from dobby.values.clock import Clock
from dobby.values.locale import Locale


@dataclass(frozen=True)
class Running:
    context: Context
    supervisor: Supervisor
    link: Link
    url: str


@asynccontextmanager
async def running(
    house: House, token: str, database: Server, listener: socket.socket, clock: Clock
) -> AsyncIterator[Running]:
    """Home Assistant may be away at the start: after a power cut it is often the slower one."""
    async with AsyncExitStack() as stack:
        record = await stack.enter_async_context(Record.open(database, clock))
        readings = Readings(house, Locale())
        link = Link(house.home_assistant.url, token, clock)
        supervisor = await stack.enter_async_context(
            Supervisor.running(readings, record, link, clock)
        )
        dispatcher = Dispatcher(supervisor, readings, record, clock)

        adviser = None
        if house.model:
            from dobby.talk.model.turn import Adviser  # A house with no model never loads openai.

            adviser = Adviser(house.model, model_key(), readings)
            stack.push_async_callback(adviser.close)
        conversation = Conversation(dispatcher, readings, record, clock, adviser)

        address, port = listener.getsockname()[:2]
        access = Access(record.queries, readings, clock, port)
        await access.load()
        context = Context(readings, record, dispatcher, conversation, access, clock)
        await stack.enter_async_context(serving(context, listener))

        await link.tried.wait()
        if isinstance(link.trouble, BadToken):
            raise link.trouble
        await supervisor.caught_up()
        yield Running(context, supervisor, link, local_url(address, port))
