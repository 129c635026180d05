"""Teaching, changing and forgetting a phrase outright, in the thread or on its page."""

from dataclasses import dataclass, replace
from typing import NamedTuple
from uuid import UUID

from dobby.house import rights
from dobby.readings.latest import Readings, View
from dobby.record.writer import Record
from dobby.services.phrasebook.capture import NotRepeatable, captured, readings_by_room
from dobby.services.phrasebook.meanings import Managing, Meaning, selections_in
from dobby.services.phrasebook.phrases import LONGEST, MOST_OWN, MOST_SHARED, Phrase, Phrasebook
from dobby.services.phrasebook.spelling import spelling
from dobby.services.phrasebook.wording import described
from dobby.services.standing import StandingItems
from dobby.standing.edits import Edit
from dobby.thread.batch_wording import some
from dobby.understanding import intents
from dobby.understanding.device_search import private_devices_in
from dobby.understanding.frames import FrameKind, Interpretation
from dobby.understanding.intents import Intent, SpeakerContext
from dobby.understanding.interpreter import Interpreter
from dobby.understanding.own_language import is_reserved
from dobby.understanding.parsers.grammar.phrasebook_phrases import unquoted
from dobby.values.audience import AUTHOR_ONLY, EVERYONE
from dobby.values.clock import Clock
from dobby.values.decisions import Refusal
from dobby.values.requests import Asker
from dobby.wording import Message, say, sentences

NOT_A_PERSON = Refusal(
    say("Only a person can change the phrasebook, and no voice, agent or read-only token."),
    "role",
)
_NOT_THEIRS = Refusal(
    say("That phrase is the household's, so only an adult can change it."), "role"
)
_ONE_OCCASION = say(
    "A phrase can stand for a command, a scene, a question, a schedule or a watch,"
    " and not for one date or one occasion."
)


class ChangedPhrase(NamedTuple):
    """The id of a phrase that has been changed, and Dobby's reply."""

    id: UUID
    reply: Message


@dataclass(frozen=True, slots=True)
class Objection:
    """A refusal, and the field that is at fault: "text", "means" or neither."""

    refusal: Refusal
    field: str | None = None


def is_a_miss(found: Interpretation) -> bool:
    """Whether the grammar failed to read the sentence whole. A "Did you mean …?" is a miss too."""
    intent = found.intent
    if isinstance(intent, intents.NotUnderstood):
        return True
    if isinstance(intent, intents.Confirm) and intent.is_a_guess:
        return True
    is_a_refusal = isinstance(intent, intents.FixedReply)
    is_unread = found.frame.kind is FrameKind.UNREAD or bool(found.frame.unread)
    return is_unread and not is_a_refusal


@dataclass(frozen=True, kw_only=True)
class PhraseTeacher:
    """Checks and words each change to the phrasebook."""

    phrasebook: Phrasebook
    standing: StandingItems
    readings: Readings
    record: Record
    clock: Clock

    def interpreter(self, view: View) -> Interpreter:
        return Interpreter(view, self.clock, lambda: self.standing.listed(view.person))

    def drafted(
        self, asker: Asker, text: str, meaning: Meaning | None, only_in: str | None = None
    ) -> Phrase:
        """A phrase of the asker's. It takes the place of one of theirs with the same words."""
        item = meaning.item if isinstance(meaning, Managing) else None
        managed = [it for it in self.standing.listed(asker.person) if it.id == item]
        is_shared = (
            rights.may_decide_for_the_family(asker, self.readings.house)
            and self.standing.audience(managed) == EVERYONE  # Its words may tell of a brief.
        )
        phrase = Phrase(
            text=text,
            meaning=meaning,
            people=asker.people,
            speaker=asker.speaker,
            at=self.clock.now(),
            is_shared=is_shared,
            room=only_in,
            private=tuple(private_devices_in(self.readings.view(asker.person), text)),
        )
        same = (it for it in self.phrasebook.spelled(text, asker) if only_in in (None, it.room))
        old = next((it for it in same if self.phrasebook.may_change(asker, it)), None)
        return replace(phrase, id=old.id) if old else phrase

    def teach(
        self, asker: Asker, text: str, means: str, room: str | None, old: Phrase | None = None
    ) -> Edit | Objection:
        """Give `text` the meaning of the sentence `means`. With none, `old` keeps its own."""
        if not rights.may_agree(asker):
            return Objection(NOT_A_PERSON)
        if old and not self.phrasebook.may_change(asker, old):
            return Objection(_NOT_THEIRS)
        view, text = self.readings.view(asker.person), unquoted(" ".join(text.split()))
        interpreter = self.interpreter(view)
        speaker = SpeakerContext(room, language=self.readings.spoken_by(asker))
        if fault := self._fault_in(text, interpreter, speaker):
            return Objection(Refusal(fault, "range"), "text")
        meaning = (
            old.meaning if old and not means.strip() else _meaning(means, interpreter, speaker)
        )
        if isinstance(meaning, Message):
            return Objection(Refusal(meaning, "range"), "means")
        phrase = self.drafted(asker, text, meaning)
        replaced = self.phrasebook.store.live.get(phrase.id)
        if old and replaced and replaced.id != old.id and spelling(old.text) != spelling(text):
            return Objection(Refusal(say("Another phrase has those words."), "range"), "text")
        if old:
            phrase = replace(phrase, id=old.id, room=None if means.strip() else old.room)
        if not self.phrasebook.has_room_for(phrase):
            full = say(
                "I keep at most {most} of these phrases. Forget one on the Phrasebook page first.",
                most=MOST_SHARED if phrase.is_shared else MOST_OWN,
            )
            return Objection(Refusal(full, "full"))
        said = sentences(
            say("“{phrase}” now means: {meaning}.", phrase=text, meaning=described(meaning, view)),
            say("That replaces its old meaning.") if replaced and not old else None,
            None if phrase.is_shared else say("It works only for you."),
        )
        return self._stored(phrase, said, about=phrase)

    def forget(self, asker: Asker, phrase: Phrase) -> Edit | Objection:
        if not self.phrasebook.may_change(asker, phrase):
            return Objection(_NOT_THEIRS if rights.may_agree(asker) else NOT_A_PERSON)
        said = say("I have forgotten the phrase “{phrase}”.", phrase=phrase.text)
        return self._stored(phrase.forgotten(), said, about=phrase)

    async def commit(self, asker: Asker, edit: Edit) -> ChangedPhrase:
        """Commit an edit that was made outside a conversation, with a line in the thread."""
        await edit.commit(self.record, edit.by(asker, self.clock.now()))
        return ChangedPhrase(edit.documents[0][1].id, edit.text)

    def _stored(self, phrase: Phrase, said: Message, *, about: Phrase) -> Edit:
        selections = selections_in(about.meaning)
        devices = (*about.private, *(key for it in selections for key in it.devices))
        return Edit(
            said,
            tuple(dict.fromkeys(devices)),
            documents=((self.phrasebook.store, phrase),),
            audience=EVERYONE if about.is_shared else AUTHOR_ONLY,
        )

    def _fault_in(
        self, text: str, interpreter: Interpreter, speaker: SpeakerContext
    ) -> Message | None:
        if not spelling(text):
            return say("Give the words of the phrase, such as “movie time”.")
        if len(text) > LONGEST:
            return say("A phrase has at most {most} characters. Make it shorter.", most=LONGEST)
        if is_reserved(text, {speaker.language, *self.readings.house.languages}):
            return say(
                "I need “{phrase}” for answering questions and for stopping things,"
                " so it cannot be a phrase. Choose other words.",
                phrase=text,
            )
        places = (replace(speaker, room=it) for it in {speaker.room, None})
        if not all(is_a_miss(interpreter.interpret(text, it)) for it in places):
            return say(
                "“{phrase}” already means something to me, and a phrase cannot change that."
                " Choose other words.",
                phrase=text,
            )
        return None


def _meaning(sentence: str, interpreter: Interpreter, speaker: SpeakerContext) -> Meaning | Message:
    """What the sentence means from any room, or why it cannot be a phrase's meaning."""
    if not sentence.strip():
        return say("Say what the phrase should do, such as “turn off all the lights”.")

    def read(place: str | None) -> Intent:
        found = interpreter.interpret(sentence, replace(speaker, room=place))
        return intents.NotUnderstood() if is_a_miss(found) else found.intent

    house, intent = interpreter.view.house, read(speaker.room)
    by_room = readings_by_room(read, house)
    if isinstance(intent, intents.NotUnderstood | intents.FixedReply):
        # "In here" means nothing from a room with no such device, and may from another.
        intent = next(filter(_is_usable, by_room.values()), intent)
    if isinstance(intent, intents.NotUnderstood):
        return say(
            "I didn't understand “{words}”, so I learnt nothing. Say it more plainly.",
            words=sentence[:LONGEST],
        )
    if isinstance(intent, intents.FixedReply):
        return intent.answer
    asked = intent.what if isinstance(intent, intents.RunLater) else intent
    try:
        meaning = captured(intent, by_room, sentence, interpreter.surroundings())
    except NotRepeatable:
        return _ONE_OCCASION
    if isinstance(asked, intents.WhichDevice) and not _is_settled_by_a_room(asked, meaning):
        return say(
            "That could be any of {devices}, so I learnt nothing. Name the one that you mean.",
            devices=some(house, asked.devices),
        )
    return meaning


def _is_usable(intent: Intent) -> bool:
    return not isinstance(intent, intents.NotUnderstood | intents.FixedReply)


def _is_settled_by_a_room(asked: intents.WhichDevice, meaning: Meaning) -> bool:
    local = {key for selection in selections_in(meaning) for key in selection.local}
    return not local.isdisjoint(asked.devices)
