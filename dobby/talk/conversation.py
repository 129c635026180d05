"""A message, to its reply: by the phrase path if it can be read whole, else by the model."""

import asyncio
import importlib
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any
from uuid import uuid5

from dobby.control import scenes
from dobby.control.dispatcher import Batch, Decision, Dispatcher, Errand, Wish
from dobby.control.undo import undoing
from dobby.host.secrets import model_key
from dobby.house.sections import Model
from dobby.readings.latest import Readings, View
from dobby.record import batches, lines
from dobby.record.entries import Kind, Line
from dobby.record.writer import Record, Repeat
from dobby.talk import answers
from dobby.talk.context import Contexts
from dobby.talk.housekeeping import Housekeeping
from dobby.talk.phrases import meanings
from dobby.talk.phrases.interpreter import Interpreter
from dobby.talk.phrases.meanings import Meaning, Order, Plain, Setting
from dobby.talk.tools.help import suggest
from dobby.values.clock import Clock
from dobby.values.requests import Asker, Cause, Channel
from dobby.values.tasks import Once

if TYPE_CHECKING:
    from dobby.talk.model.turn import Adviser

NOTHING_CHANGED = "Nothing was changed."
_WINDOW = 12


@dataclass(frozen=True)
class _Turn:
    asker: Asker
    message: Line
    view: View
    setting: Setting


class Conversation:
    def __init__(
        self,
        dispatcher: Dispatcher,
        readings: Readings,
        record: Record,
        clock: Clock,
        housekeeping: Housekeeping,
    ) -> None:
        self._advisers: dict[Model, Adviser] = {}  # A turn may outlive a change of model.
        self._dispatcher = dispatcher
        self._readings = readings
        self._record = record
        self._clock = clock
        self._housekeeping = housekeeping
        self._contexts = Contexts(clock)
        self._interpreters: dict[str, Interpreter] = {}
        self._turns: Once[Line] = Once()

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
        return await self._turns.do(message.key, lambda: self._once(asker, message, room))

    def house_changed(self) -> None:
        """An open question may be about a device that has gone, or is now hidden."""
        self._interpreters.clear()
        self._contexts.forget()

    async def close(self) -> None:
        for adviser in self._advisers.values():
            await adviser.close()

    async def _adviser(self, model: Model) -> "Adviser":
        # A house with no model never loads openai, and loading it must not stall the others.
        module = await asyncio.to_thread(importlib.import_module, "dobby.talk.model.turn")
        if model not in self._advisers:
            self._advisers[model] = module.Adviser(model, model_key())
        return self._advisers[model]

    async def _once(self, asker: Asker, message: Line, room: str | None) -> Line:
        view = self._readings.view(asker.person)
        own = view.usual_room
        setting = self._contexts.setting(asker, view.house.room_key(room or own))
        if (
            asker.person not in self._interpreters
            or self._interpreters[asker.person].view is not view
        ):
            self._interpreters[asker.person] = Interpreter(view)
        meaning = self._interpreters[asker.person].understand(message.text, setting)
        try:
            return await self._take(_Turn(asker, message, view, setting), meaning)
        except Repeat:
            if reply := await lines.keyed(self._record.queries, uuid5(message.key, "reply")):
                return reply
            reply = self._reply(
                message, f"I was cut off before I could answer that. {NOTHING_CHANGED}"
            )
            await self._record.commit(reply)
            return reply

    async def _take(self, turn: _Turn, meaning: Meaning) -> Line:
        match meaning:
            case Order():
                return await self._order(turn, meaning)
            case meanings.RunScene(key):
                return (await self._run(turn, scenes.running(self._readings.house, key)))[1]
            case Plain.UNDO:
                batch = await batches.latest(self._record.queries, turn.asker)
                return (
                    await self._run(
                        turn, await undoing(self._record, turn.view, batch, self._clock.now())
                    )
                )[1]
            case Plain.WHATS_NEW:
                text, proposals = await self._housekeeping.whats_new(turn.asker)
                return await self._tell(
                    turn, text, private=True, proposals=[it.id for it in proposals]
                )
            case meanings.SaveScene():
                await self._record.commit(
                    turn.message
                )  # No record, no change; and a repeat stops here.
                return await self._answer(
                    turn,
                    await self._housekeeping.save(meaning, turn.asker, turn.view),
                    written=True,
                )
            case meanings.NotUnderstood() if model := turn.view.house.model:
                return await self._consult(await self._adviser(model), turn)
        return await self._answer(turn, meaning)

    async def _answer(self, turn: _Turn, meaning: Meaning, *, written: bool = False) -> Line:
        view, detail = turn.view, {}
        match meaning:
            case meanings.Question():
                text = answers.answer(meaning, view)
            case meanings.Which():
                text = answers.which(meaning, view)
            case meanings.Confirm(text) | meanings.Declined(text):
                pass
            case meanings.NotUnderstood():
                text, detail = answers.puzzled(meaning, view), {"understood": False}
            case _:
                text = suggest(view) if meaning is Plain.HELP else "All right. I did nothing."
        reply = await self._tell(
            turn, text, meanings.devices_in(meaning), written=written, **detail
        )
        if isinstance(meaning, meanings.Which | meanings.Confirm):
            self._contexts.hold(turn.asker, asked=meaning)
        elif not isinstance(meaning, meanings.NotUnderstood):  # A slip leaves the question open.
            self._contexts.hold(
                turn.asker, recent=meaning if isinstance(meaning, meanings.Question) else None
            )
        return reply

    async def _order(self, turn: _Turn, order: Order) -> Line:
        wishes = [Wish(it.device, it.tool.action.name, it.arguments) for it in order.commands]
        remarks, about = answers.remarks_on(order, turn.view), (*order.unmarked, *order.unable)
        decisions, reply = await self._run(turn, Errand(wishes, remarks=remarks, about=about))
        unclear = [
            (command, it.refusal.answers)
            for command, it in zip(order.commands, decisions, strict=True)
            if it.refusal and it.refusal.answers
        ]
        asked = (
            meanings.Clarify(tuple(command for command, _ in unclear), unclear[0][1])
            if unclear
            else None
        )
        self._contexts.hold(turn.asker, asked=asked, recent=order if order.commands else None)
        return reply

    async def _consult(self, adviser: "Adviser", turn: _Turn) -> Line:
        message, view = turn.message, turn.view
        earlier = await lines.before(self._record.queries, view.reader, None, _WINDOW)
        await self._record.commit(message)
        self._contexts.hold(turn.asker)
        room = view.house.all_rooms[turn.setting.room].name if turn.setting.room else None
        result = await adviser.consult(view, message, earlier, room, read_only=turn.asker.read_only)
        if not isinstance(result, str):
            return (await self._run(turn, Errand(result), Channel.MODEL))[1]
        # Whatever it claims, no command came of it. And it may speak of anything that it saw.
        text = f"{result.removesuffix(NOTHING_CHANGED).strip()} {NOTHING_CHANGED}".lstrip()
        return await self._tell(
            turn, text, tuple(view.house.devices), written=True, via=Channel.MODEL
        )

    async def _run(
        self, turn: _Turn, errand: Errand, via: Channel = Channel.PHRASES
    ) -> tuple[list[Decision], Line]:
        message = turn.message
        if not errand.wishes:
            return [], await self._tell(turn, errand.worded(), tuple(errand.about))
        errand = replace(errand, cause=errand.cause or Cause("message", message.key))
        batch, reply = (
            Batch(id=message.key, asker=turn.asker, channel=via, errand=errand),
            self._reply(message, "", via=via),
        )
        if via is Channel.MODEL:
            return await self._dispatcher.dispatch(replace(batch, wished_at=message.at), reply)
        seen = (wish.device for wish in errand.wishes if wish.device in turn.view.house.devices)
        said = replace(message, devices=tuple(dict.fromkeys(seen)))  # It shares the first commit.
        done = await self._dispatcher.dispatch(batch, reply, said)
        self._contexts.hold(turn.asker)
        return done

    async def _tell(
        self,
        turn: _Turn,
        text: str,
        devices: tuple[str, ...] = (),
        *,
        written: bool = False,
        private: bool = False,
        **detail: Any,
    ) -> Line:
        audience = tuple(turn.view.house.owners) if private else None
        reply = replace(
            self._reply(turn.message, text, **detail), devices=devices, audience=audience
        )
        await self._record.commit(
            *([] if written else [replace(turn.message, devices=devices)]), reply
        )
        return reply

    def _reply(self, message: Line, text: str, **detail: Any) -> Line:
        return Line(
            key=uuid5(message.key, "reply"),
            at=self._clock.now(),
            kind=Kind.REPLY,
            author=message.author,
            text=text,
            detail={"via": Channel.PHRASES, **detail},
        )
