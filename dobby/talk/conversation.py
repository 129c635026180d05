"""A message, to its reply: by the phrase path if it can be read whole, else by the model."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING
from uuid import UUID, uuid5

from dobby.control.dispatcher import Batch, Decision, Dispatcher, Wish
from dobby.readings.latest import Readings
from dobby.record import lines
from dobby.record.entries import Kind, Line
from dobby.record.writer import Record, Repeat
from dobby.talk.answers import answer
from dobby.talk.phrases.interpreter import Interpreter
from dobby.talk.phrases.meanings import Command, NotUnderstood, Which
from dobby.values.clock import Clock
from dobby.values.requests import Asker, Cause, Channel

if TYPE_CHECKING:
    from dobby.talk.model.turn import Adviser

QUESTION_STANDS = 120
NOTHING_CHANGED = "Nothing was changed."
_WINDOW = 12


class Conversation:
    def __init__(
        self,
        dispatcher: Dispatcher,
        readings: Readings,
        record: Record,
        clock: Clock,
        adviser: "Adviser | None",
    ) -> None:
        self._dispatcher = dispatcher
        self._readings = readings
        self._record = record
        self._clock = clock
        self._adviser = adviser
        self._interpreter = Interpreter(readings.house)
        self._asked: dict[Asker, tuple[Which, float]] = {}
        self._under_way: dict[UUID, asyncio.Task[Line]] = {}

    async def hear(
        self, asker: Asker, text: str, room: str | None = None, key: str | None = None
    ) -> Line:
        """The reply. A message sent again under the same `key` gets the first one's."""
        message = Line(
            key=asker.identify("message", key),
            at=self._clock.now(),
            kind=Kind.MESSAGE,
            author=asker.person,
            speaker=asker.speaker,
            text=text,
        )
        if message.key not in self._under_way:
            turn = self._under_way[message.key] = asyncio.create_task(
                self._once(asker, message, room)
            )
            turn.add_done_callback(lambda _: self._under_way.pop(message.key))
        return await self._under_way[message.key]

    async def _once(self, asker: Asker, message: Line, room: str | None) -> Line:
        asked, until = self._asked.pop(asker, (None, 0))
        try:
            return await self._turn(
                asker, message, room, asked if self._clock.steady() < until else None
            )
        except Repeat:
            if asked:
                self._asked[asker] = asked, until
            if reply := await lines.keyed(self._record.queries, uuid5(message.key, "reply")):
                return reply
            text = f"I was cut off before I could answer that. {NOTHING_CHANGED}"
            return await self._say(self._reply(message, text, Channel.PHRASES))

    async def _turn(
        self, asker: Asker, message: Line, room: str | None, asked: Which | None
    ) -> Line:
        meaning = self._interpreter.understand(message.text, room, asked)
        if isinstance(meaning, Command):
            wish = meaning.tool.wish(self._readings.house, meaning.device, meaning.arguments)
            return await self._command(asker, message, [wish], Channel.PHRASES)
        if isinstance(meaning, NotUnderstood) and self._adviser:
            return await self._consult(self._adviser, asker, message, room)
        reply = self._reply(message, answer(meaning, self._readings), Channel.PHRASES)
        if isinstance(meaning, NotUnderstood):
            reply = replace(reply, detail={**reply.detail, "understood": False})
        await self._record.commit(message, reply)
        if isinstance(meaning, Which):
            self._asked[asker] = meaning, self._clock.steady() + QUESTION_STANDS
        return reply

    async def _consult(
        self, adviser: "Adviser", asker: Asker, message: Line, room: str | None
    ) -> Line:
        earlier = await lines.before(self._record.queries, asker.person, None, _WINDOW)
        await self._record.commit(message)
        result = await adviser.consult(message, earlier, room, read_only=asker.read_only)
        if isinstance(result, str):  # Whatever it claims, no command came of it.
            prose = result.removesuffix(NOTHING_CHANGED).strip()
            text = f"{prose} {NOTHING_CHANGED}".lstrip()
            return await self._say(self._reply(message, text, Channel.MODEL))
        return await self._command(asker, message, result, Channel.MODEL)

    async def _command(
        self, asker: Asker, message: Line, wishes: Sequence[Wish], via: Channel
    ) -> Line:
        def reply(decisions: list[Decision]) -> Line:
            return self._reply(message, " ".join(decision.says for decision in decisions), via)

        cause = Cause("message", message.key)
        batch = Batch(id=message.key, asker=asker, channel=via, wishes=wishes, cause=cause)
        unwritten = [message] if via is Channel.PHRASES else []  # It shares the first commit.
        _, line = await self._dispatcher.dispatch(batch, reply, *unwritten)
        return line

    async def _say(self, reply: Line) -> Line:
        await self._record.commit(reply)
        return reply

    def _reply(self, message: Line, text: str, via: Channel) -> Line:
        return Line(
            key=uuid5(message.key, "reply"),
            at=self._clock.now(),
            kind=Kind.REPLY,
            author=message.author,
            text=text,
            detail={"via": via},
        )
