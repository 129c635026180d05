"""The one way to an outside tool. Whatever the house file does not list is refused here."""

import asyncio
from collections import defaultdict
from typing import TYPE_CHECKING

from dobby.house import rights
from dobby.house.voice_and_tools import Level, Server
from dobby.outside.fingerprints import ToolFingerprints
from dobby.outside.tools import Call, Result, Tool, Unanswered, Unreached
from dobby.proposals.service import Proposals
from dobby.readings.latest import Readings
from dobby.record.writer import Record
from dobby.values.clock import Clock
from dobby.values.decisions import Refusal
from dobby.values.requests import Asker
from dobby.values.tasks import Tasks, imported
from dobby.wording import Message, say, sentences

if TYPE_CHECKING:
    from dobby.outside.connection import Connection


async def offered_by(server: Server) -> set[str]:
    """The names of the server's tools. It is started for this alone, and then stopped."""
    module = await imported("dobby.outside.connection")
    connection: Connection = module.Connection(server)
    try:
        return set(await connection.definitions())
    finally:
        connection.holding.cancel()
        await asyncio.wait([connection.holding])


class ToolClients:
    """The connections to outside servers, each opened when it is first needed."""

    def __init__(
        self, proposals: Proposals, readings: Readings, record: Record, clock: Clock
    ) -> None:
        self.fingerprints = ToolFingerprints(proposals, readings, record, clock)
        self.troubles: dict[str, Message] = {}
        self._readings = readings
        self._connections: dict[str, Connection] = {}
        self._locks: dict[str, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._closing = Tasks()
        self._is_closed = False

    def open_to(self, asker: Asker) -> dict[str, Server]:
        servers = self._readings.house.outside
        return {key: it for key, it in servers.items() if it.is_for(asker.people)}

    def objection(self, asker: Asker, key: str, tool: str) -> Refusal | None:
        if (server := self.open_to(asker).get(key)) is None:
            return Refusal(say("That outside tool is not one of yours. Ask an owner."), "role")
        if tool not in server.levels:
            return Refusal(
                say("The house file does not allow that tool of {server}.", server=server.name),
                "role",
            )
        if not rights.may_change_things(asker) and server.levels[tool] is not Level.READ:
            return Refusal(say("This token is read-only."), "read_only")
        return None

    async def tools(self, key: str) -> list[Tool]:
        """The server's allowed tools that have not changed. The server is started if need be."""
        module = await imported("dobby.outside.connection")
        if (server := self._readings.house.outside.get(key)) is None:
            raise Unreached(say("That server is no longer in the house file."))
        if self._is_closed:
            raise Unreached(say("Dobby is stopping."))
        was_running = key in self._connections
        if not was_running:
            self._connections[key] = module.Connection(server)
        connection = self._connections[key]
        try:
            definitions = await connection.definitions()
        except Unreached as failure:
            why = self._fail(key, connection, failure.message)
            if was_running:  # It may have died while it was idle, and nothing has been sent.
                return await self.tools(key)
            raise Unreached(why) from None
        self.troubles.pop(key, None)
        async with self._locks[key]:
            unchanged = await self.fingerprints.unchanged(key, server, definitions)
        return [Tool(key, server, name, definitions[name]) for name in unchanged]

    async def use(self, asker: Asker, call: Call) -> Result:
        """Call the tool. The call is never retried."""
        self._permit(asker, call)
        tools = await self.tools(call.key)
        self._permit(asker, call)  # The house file may have changed while the server started.
        connection = self._connections.get(call.key)
        if not (
            connection
            and any((it.name, it.fingerprint) == (call.tool, call.fingerprint) for it in tools)
        ):
            raise Unreached(say("That tool has changed since it was asked for."))
        try:
            return await connection.call(call.tool, call.arguments)
        except Unanswered as failure:
            raise Unanswered(self._fail(call.key, connection, failure.message)) from None

    def recheck(self) -> None:
        """Close the connection to each server whose entry in the house file has changed."""
        for key, connection in list(self._connections.items()):
            if connection.server != self._readings.house.outside.get(key):
                self._drop(key)

    async def close(self) -> None:
        self._is_closed = True
        for key in list(self._connections):
            self._drop(key)
        await self._closing.finish()

    def _permit(self, asker: Asker, call: Call) -> None:
        if refusal := self.objection(asker, call.key, call.tool):
            raise Unreached(refusal.reason)

    def _fail(self, key: str, connection: "Connection", why: Message) -> Message:
        said = say("{server} is out of reach: {why}.", server=connection.server.name, why=why)
        if self._connections.get(key) is connection:
            self._drop(key)
            if self.troubles.get(key) != said:
                later = say("I will try it again when it is next needed.")
                self.fingerprints.tell_owners(sentences(said, later))
            self.troubles[key] = said
        return said

    def _drop(self, key: str) -> None:
        holding = self._connections.pop(key).holding

        async def wind_up() -> None:
            await asyncio.wait([holding])

        holding.cancel()
        self._closing.start(wind_up())
