"""One utterance and its reply. However it is answered, each is written to the thread once."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any
from uuid import UUID, uuid5

from dobby.ai.tool_selection import ToolSession
from dobby.control.dispatcher import Batch, CommandList, Decision, Dispatcher
from dobby.conversation.dialogue import (
    AnswerPressed,
    CalledOff,
    Dialogue,
    Dialogues,
    Replied,
    Subject,
)
from dobby.conversation.explanation import Explanation
from dobby.house.voice_and_tools import VOICE
from dobby.readings.latest import Readings, View
from dobby.record import lines
from dobby.record.entries import Line, LineKind
from dobby.record.writer import Record
from dobby.services.plans.steps import Secrecy
from dobby.standing.edits import Edit
from dobby.standing.items import Editor
from dobby.thread.batch_wording import some
from dobby.understanding.device_search import private_devices_in
from dobby.understanding.intents import Guess, OpenQuestion, RecentItems, SpeakerContext, devices_in
from dobby.values.audience import AUTHOR_ONLY, EVERYONE, Audience
from dobby.values.clock import Clock
from dobby.values.failures import BadInput
from dobby.values.requests import Asker, Cause, Channel
from dobby.wording import NOTHING, Message, say, sentences, verbatim

NEVER_MIND = say("Never mind")


@dataclass(frozen=True, kw_only=True)
class Exchanges:
    """Begins exchanges, and holds what each needs to write its lines."""

    dispatcher: Dispatcher
    dialogues: Dialogues
    readings: Readings
    record: Record
    clock: Clock

    def begin(
        self,
        asker: Asker,
        text: str,
        room: str | None = None,
        key: str | None = None,
        explanation: Explanation | None = None,
    ) -> "Exchange":
        view = self.readings.view(asker.person)
        utterance = Line(
            key=asker.identify("message", key),
            at=self.clock.now(),
            kind=LineKind.MESSAGE,
            author=asker.person,
            speaker=asker.speaker,
            text=verbatim(text),
        )
        context = SpeakerContext(
            view.house.room_key(room or view.usual_room), language=self.readings.spoken_by(asker)
        )
        explanation = explanation or Explanation()
        return Exchange(
            self, asker, text, utterance, view, context, explanation, is_room_given=bool(room)
        )


@dataclass
class Exchange:
    """An utterance on its way to a reply, with what has been learnt of it so far."""

    _shared: Exchanges
    asker: Asker
    text: str
    utterance: Line
    view: View
    context: SpeakerContext
    explanation: Explanation
    is_room_given: bool = False  # Otherwise the context's is only their usual one.
    via: Channel = Channel.PHRASES
    tool_session: ToolSession = field(default_factory=lambda: ToolSession({}))
    pressed: int | None = None  # The place of the button that gave it, if one did.
    subject: tuple[str, ...] = ()  # The devices that a question was guessed to be about.
    postscript: Message = NOTHING  # For the end of a reply that only tells.
    closing: Message = NOTHING  # For the end of any reply.
    proposals: Sequence[UUID] = ()  # Those that `closing` tells of,
    proposed_for: tuple[str, ...] = ()  # and the devices that it names.
    audience: Audience = EVERYONE  # Narrower if it has outside tools, or is about a brief.
    secrecy: Secrecy = field(default_factory=Secrecy)  # For any plan that comes of it.
    is_outward: bool = False  # Its reply may hold an outside server's words.
    _is_written: bool = False
    _settles_a_guess: bool = False

    @property
    def key(self) -> UUID:
        return self.utterance.key

    @property
    def is_spoken(self) -> bool:
        return self.asker.person == VOICE

    @property
    def editor(self) -> Editor:
        return Editor(self.asker, by_hand=False)

    @cached_property
    def private_devices(self) -> list[str]:
        """An utterance that names one is private, whether or not it is understood."""
        return private_devices_in(self.view, self.text)

    # The speaker's dialogue.

    @property
    def dialogue(self) -> Dialogue:
        return self._shared.dialogues.of(self.asker)

    def close_question(
        self,
        *,
        asked: OpenQuestion | None = None,
        put: UUID | None = None,
        recent: Subject | None = None,
    ) -> None:
        """End whatever was open, and leave these for the next sentence to lean on."""
        self._shared.dialogues.note(self.asker, Replied(asked, put, recent))

    def claim_question(self, line: UUID) -> bool:
        """Whether the open question is the one in that line. Of two presses, only one gets it."""
        is_open = self.dialogue.asked is not None and self.dialogue.put == line
        if is_open:
            self._shared.dialogues.note(self.asker, AnswerPressed())
        return is_open

    async def press(self, line: UUID, button: int) -> None:
        """Take the words of one of that line's buttons, in place of the text that was sent."""
        question = await lines.keyed(self._shared.record.queries, line)
        answers = question.detail.get("answers", ()) if question else ()
        if button >= len(answers):
            raise BadInput(say("That question has no such answer, so this did nothing."))
        self.pressed, self.text = button, str(answers[button])
        self.utterance = replace(self.utterance, text=answers[button])

    def return_to(self, sentence: str) -> None:
        """Go on with an earlier sentence, which this utterance has answered a guess about."""
        self._settles_a_guess = True
        named = private_devices_in(self.view, sentence)
        self.text, self.private_devices = sentence, [*self.private_devices, *named]

    def call_off(self) -> None:
        self._shared.dialogues.note(self.asker, CalledOff())

    # The ways of replying.

    async def write_utterance(self, devices: tuple[str, ...] = ()) -> None:
        """Call this before anything slow or lasting. A repeat, or a record that is down, raises."""
        await self._shared.record.commit(*self._take_utterance(devices))

    async def tell(
        self, text: Message, devices: tuple[str, ...] = (), *, private: bool = False, **detail: Any
    ) -> Line:
        """Reply, and change nothing."""
        devices = self._with_the_private(devices)
        if self.subject:
            about = some(self.view.house, self.subject)
            text = sentences(say("I take that as a question about {devices}.", devices=about), text)
        reply = self.reply_line(sentences(text, self.postscript, self.closing), **detail)
        reply = replace(reply, devices=devices, audience=AUTHOR_ONLY if private else self.audience)
        await self._shared.record.commit(*self._take_utterance(devices), reply)
        return reply

    async def ask(
        self,
        text: Message,
        answers: Sequence[Message],
        asked: OpenQuestion,
        devices: tuple[str, ...] | None = None,
    ) -> Line:
        """Reply with a question and its buttons. The next sentence may answer it."""
        about = devices_in(asked) if devices is None else devices
        guessed: dict[str, Any] = {"guessed": True} if isinstance(asked, Guess) else {}
        reply = await self.tell(text, about, answers=list(answers), **guessed)
        self.close_question(asked=asked, put=reply.key)
        return reply

    async def ask_again(self, preface: Message) -> Line | None:
        """Put the open question a second time, if there is one. It is never put a third."""
        asked, put = self.dialogue.asked, self.dialogue.put
        first = await lines.keyed(self._shared.record.queries, put) if asked and put else None
        if first is None or "answers" not in first.detail or "again" in first.detail:
            return None
        text, answers = sentences(preface, first.text), first.detail["answers"]
        reply = await self.tell(text, first.devices, answers=answers, again=True, understood=False)
        self.close_question(asked=asked, put=reply.key)
        return reply

    async def commit(self, edit: Edit) -> Line:
        """Commit a change together with the reply that tells of it."""
        is_new = all(item.id not in store.live for store, item in edit.documents)
        devices = self._with_the_private(edit.devices)
        audience = self.audience & edit.audience
        text = sentences(edit.text, self.closing)
        reply = replace(self.reply_line(text), devices=devices, audience=audience)
        await edit.commit(self._shared.record, *self._take_utterance(devices), reply)
        items = tuple(item.id for _, item in edit.documents)
        seen = tuple(key for key in edit.devices if key in self.view.house.devices)
        self.close_question(recent=RecentItems(items, seen, new=is_new and bool(items)))
        return reply

    async def send(self, command_list: CommandList) -> tuple[list[Decision], Line]:
        """Dispatch commands. The utterance and the reply share their commit."""
        if not command_list.commands:
            return [], await self.tell(command_list.worded(), tuple(command_list.about))
        if self.closing:
            remarks, about = (
                (*command_list.remarks, self.closing),
                (*command_list.about, *self.proposed_for),
            )
            command_list = replace(command_list, remarks=remarks, about=about)
        cause = command_list.cause or Cause("message", self.key)
        batch = Batch(
            id=self.key,
            asker=self.asker,
            channel=self.via,
            command_list=replace(command_list, cause=cause),
            asked_at=self.utterance.at if self.via is Channel.MODEL else None,
        )
        named = (command.device for command in command_list.commands)
        utterance = self._take_utterance(tuple(filter(self.view.house.devices.__contains__, named)))
        done = await self._shared.dispatcher.dispatch(batch, self.reply_line(NOTHING), *utterance)
        self.close_question()
        return done

    async def earlier_reply(self) -> Line | None:
        """The reply that this utterance got when it was first sent."""
        return await lines.standing_answer(self._shared.record.queries, uuid5(self.key, "reply"))

    def reply_line(self, text: Message, **detail: Any) -> Line:
        if self._settles_a_guess:
            detail["settled"] = True
        if self.proposals:
            detail["proposals"] = list(self.proposals)
        return Line(
            key=uuid5(self.key, "reply"),
            at=self._shared.clock.now(),
            kind=LineKind.REPLY,
            author=self.utterance.author,
            text=text,
            audience=self.audience,
            detail={"via": self.via, **detail} | ({"outside": True} if self.is_outward else {}),
        )

    def _with_the_private(self, devices: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(dict.fromkeys((*devices, *self.subject, *self.private_devices)))

    def _take_utterance(self, devices: tuple[str, ...]) -> list[Line]:
        """Its line, the first time that this is called."""
        if self._is_written:
            return []
        self._is_written = True
        audience = self.utterance.audience & self.audience
        return [replace(self.utterance, devices=self._with_the_private(devices), audience=audience)]
