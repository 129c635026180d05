"""One message and the ways of answering it. Each writes the message, once, and one reply."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any
from uuid import uuid5

from dobby.control.dispatcher import Batch, CommandList, Decision, Dispatcher
from dobby.conversation.dialogue import Contexts
from dobby.conversation.handlers import state_answers
from dobby.house.voice_and_tools import VOICE
from dobby.readings.latest import View
from dobby.record.entries import Line, LineKind
from dobby.record.writer import Record
from dobby.standing.edits import Edit
from dobby.standing.items import Editor
from dobby.understanding.device_search import names_in
from dobby.understanding.english.words import words_of
from dobby.understanding.intents import (
    Confirm,
    DeviceQuestion,
    ManageStanding,
    RecentItems,
    RunCommands,
    RunLater,
    SpeakerContext,
    WhichDevice,
)
from dobby.values.clock import Clock
from dobby.values.requests import Asker, Cause, Channel

NOTHING_CHANGED = "Nothing was changed."


@dataclass(frozen=True)
class Means:
    dispatcher: Dispatcher
    record: Record
    clock: Clock
    contexts: Contexts


@dataclass
class Exchange:
    means: Means
    asker: Asker
    message: Line
    view: View
    context: SpeakerContext
    via: Channel = Channel.PHRASES
    postscript: str = ""  # For the end of a reply that only tells.
    circle: tuple[str, ...] | None = None  # Its only readers, if it has outside tools.
    is_outward: bool = False  # Its reply may hold an outside server's words.
    _written: bool = False

    @property
    def is_spoken(self) -> bool:
        return self.asker.person == VOICE

    @property
    def editor(self) -> Editor:
        return Editor(self.asker, by_hand=False)

    def keep_within(self, *circles: tuple[str, ...]) -> None:
        for circle in circles:
            self.circle = tuple(it for it in circle if self.circle is None or it in self.circle)

    async def write(self, devices: tuple[str, ...] = ()) -> None:
        """Before anything slow or lasting: no record, no change, and a repeat stops here."""
        await self.means.record.commit(*self._unwritten(devices))

    async def tell(
        self, text: str, devices: tuple[str, ...] = (), *, private: bool = False, **detail: Any
    ) -> Line:
        devices = tuple(dict.fromkeys((*devices, *self.private)))
        reply = replace(
            self.reply(f"{text} {self.postscript}".strip(), **detail),
            devices=devices,
            audience=() if private else self.circle,
        )
        await self.means.record.commit(*self._unwritten(devices), reply)
        return reply

    async def make(self, edit: Edit) -> Line:
        new = all(it.id not in store.live for store, it in edit.things)
        devices = tuple(dict.fromkeys((*edit.devices, *self.private)))
        audience = self.circle if edit.audience is None else edit.audience
        reply = replace(self.reply(edit.text), devices=devices, audience=audience)
        await edit.commit(self.means.record, *self._unwritten(devices), reply)
        seen = tuple(it for it in edit.devices if it in self.view.house.devices)
        kept = RecentItems(
            tuple(it.id for _, it in edit.things), seen, new=new and bool(edit.things)
        )
        self.means.contexts.hold(self.asker, recent=kept)
        return reply

    async def wonder(
        self, question: str, options: Sequence[str], about: RunLater | ManageStanding
    ) -> Line:
        reply = await self.tell(question, about.devices, answers=[*options, "Never mind"])
        self.means.contexts.hold(self.asker, asked=about, line=reply.key)
        return reply

    async def ask(
        self, question: WhichDevice | Confirm, ending: str = "", *, holding: RunLater | None = None
    ) -> Line:
        text = (
            question.question
            if isinstance(question, Confirm)
            else state_answers.which(question, self.view)
        )
        options = state_answers.options(question, self.view)
        reply = await self.tell(f"{text} {ending}".strip(), question.devices, answers=options)
        self.means.contexts.hold(self.asker, asked=holding or question, line=reply.key)
        return reply

    def command_list(self, order: RunCommands) -> CommandList:
        commands = [it.command for it in order.commands]
        remarks, about = (
            state_answers.remarks_on(order, self.view),
            (*order.unmarked, *order.unable),
        )
        return CommandList(commands, remarks=remarks, about=about)

    async def order(self, order: RunCommands) -> Line:
        command_list = self.command_list(order)
        unlocked = state_answers.left_unlocked(order, words_of(self.message.text), self.view)
        remarks, about = (
            (*command_list.remarks, *unlocked.values()),
            (*command_list.about, *unlocked),
        )
        decisions, reply = await self.run(replace(command_list, remarks=remarks, about=about))
        unclear = [
            (command, it.refusal.answers)
            for command, it in zip(order.commands, decisions, strict=True)
            if it.refusal and it.refusal.answers
        ]
        asked = (
            DeviceQuestion(tuple(command for command, _ in unclear), unclear[0][1])
            if unclear
            else None
        )
        given = replace(order, sent=any(it.is_sent for it in decisions))
        self.means.contexts.hold(
            self.asker, asked=asked, line=reply.key, recent=given if order.commands else None
        )
        return reply

    async def run(self, command_list: CommandList) -> tuple[list[Decision], Line]:
        message = self.message
        if not command_list.commands:
            return [], await self.tell(command_list.worded(), tuple(command_list.about))
        batch = Batch(
            id=message.key,
            asker=self.asker,
            channel=self.via,
            command_list=replace(
                command_list, cause=command_list.cause or Cause("message", message.key)
            ),
            asked_at=message.at if self.via is Channel.MODEL else None,
        )
        seen = (
            command.device
            for command in command_list.commands
            if command.device in self.view.house.devices
        )
        said = self._unwritten(tuple(dict.fromkeys(seen)))  # It shares their commit.
        done = await self.means.dispatcher.dispatch(batch, self.reply(""), *said)
        self.means.contexts.hold(self.asker)
        return done

    def reply(self, text: str, **detail: Any) -> Line:
        return Line(
            key=uuid5(self.message.key, "reply"),
            at=self.means.clock.now(),
            kind=LineKind.REPLY,
            author=self.message.author,
            text=text,
            audience=self.circle,
            detail={"via": self.via, **detail} | ({"outside": True} if self.is_outward else {}),
        )

    @cached_property
    def private(self) -> list[str]:
        """A message that speaks of a private device is private, whether or not it is understood."""
        return names_in(self.view).private_in(words_of(self.message.text))

    def _unwritten(self, devices: tuple[str, ...]) -> list[Line]:
        devices = tuple(dict.fromkeys((*devices, *self.private)))
        lines, self._written = (
            []
            if self._written
            else [
                replace(
                    self.message,
                    devices=devices,
                    audience=self.message.audience if self.circle is None else self.circle,
                )
            ],
            True,
        )
        return lines
