"""The household's small memory. A fact is only ever text for the model: no check reads one."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from uuid import UUID, uuid4

from dobby.house import rights
from dobby.house.visibility import adults_who_see
from dobby.proposals.secrets import gives_a_secret
from dobby.proposals.service import ProposalKind, Proposals
from dobby.readings.latest import Readings
from dobby.record.documents import DocumentStore
from dobby.record.entries import Line, LineKind
from dobby.record.proposals import Proposal
from dobby.record.writer import Record
from dobby.standing.edits import Edit
from dobby.values.audience import Audience
from dobby.values.clock import Clock
from dobby.values.decisions import Refusal
from dobby.values.failures import Failure
from dobby.values.requests import Asker
from dobby.values.text import folded, has_phrase
from dobby.wording import Message, say, sentences, speaker_label

KIND = "fact"
MOST, LONGEST = 20, 140
FULL = "full"  # The rule that refuses one too many.
_EXPIRES_AFTER = timedelta(days=7)
_DAY = (
    r"((mon|tues|wednes|thurs|fri|satur|sun)day|week(end)?|month|morning|afternoon|evening|night)"
)
_AN_EVENT = re.compile(
    rf"\b(yesterday|today|tonight|tomorrow|ago|earlier|just now|(?<!the )(last|next|this) {_DAY}"
    r"|on the \d+(st|nd|rd|th)(?! of (each|every))|in (an?|\w+) (day|week|month)s?\b"
    r"|\d{4}-\d\d-\d\d|(was|were|got) (just )?(left|opened|closed|locked|unlocked|turned|switched)"
    r"|(opened|closed|locked|unlocked|left|came|went|rang|arrived|turned|switched)\b.* at \d)",
    re.IGNORECASE,
)
_A_HABIT = re.compile(r"(?i)\b(is|are|be|stays?|always|never|usually|every)\b")


@dataclass(frozen=True, kw_only=True)
class Fact:
    """Something that stays true of the household, in the words of whoever said it."""

    text: str
    speaker: str
    at: datetime
    id: UUID = field(default_factory=uuid4)
    live: bool = True

    @property
    def is_personal(self) -> bool:
        return bool(re.search(r"(?i)\b(i|me|my|mine)\b", self.text))

    def is_by(self, name: str) -> bool:
        """Whether this person said it: themselves, at a shared screen or through an agent."""
        return self.speaker in (name, f"{name}'s agent") or self.speaker.startswith(f"{name} (")

    @property
    def attributed(self) -> str:
        """The text for a prompt, with the speaker's name if it says “I”."""
        return f"{self.speaker} says: {self.text}" if self.is_personal else self.text


class Facts(ProposalKind):
    """The facts that Dobby keeps, and the proposals to keep more."""

    only = say("Only an adult of the house can change what I remember, and not through an agent.")

    def __init__(
        self,
        proposals: Proposals,
        readings: Readings,
        record: Record,
        clock: Clock,
        names_a_secret: Callable[[str, str], bool],
    ) -> None:
        self.store = DocumentStore(record, "facts", Fact)
        self._proposals = proposals
        self._names_a_secret = names_a_secret  # Of a person, and a text.
        self._readings = readings
        self._record = record
        self._clock = clock
        proposals.handlers[KIND] = self

    async def load(self) -> None:
        """Load the facts, and forget any secret that an older, weaker check let in.

        The check can be wrong, so the adults are shown what was forgotten.
        """
        await self.store.load()
        for fact in await self._drop(lambda text, _at: gives_a_secret(text)):
            text = say(
                "I have forgotten “{fact}”, which {speaker} told me, since it seems to"
                " hold a code or a password. If it does not, tell me again in other words.",
                fact=fact.text,
                speaker=speaker_label(fact.speaker),
            )
            adults = Audience.only(adults_who_see(self._readings.house))
            self._record.enqueue(
                Line(at=self._clock.now(), kind=LineKind.NOTICE, text=text, audience=adults)
            )

    async def forget_quoted_in(self, text: str, since: datetime) -> None:
        """Forget the facts, kept or proposed, that a redacted line gave.

        A fact from before `since` stays, as the line only listed it.
        """
        await self._drop(lambda fact, at: at >= since and has_phrase(text, fact))

    async def _drop(self, is_unwanted: Callable[[str, datetime], bool]) -> list[Fact]:
        """Forget the unwanted facts and return them. Unwanted proposals are withdrawn."""
        dropped = [it for it in self.store.live.values() if is_unwanted(it.text, it.at)]
        self._record.enqueue(*(self.store.put(replace(it, live=False)) for it in dropped))
        waiting = (
            it for it in self._proposals.of_kind(KIND) if is_unwanted(it.payload["text"], it.at)
        )
        await self._proposals.withdraw([it.id for it in waiting])
        return dropped

    def seen_by(self, person: str) -> list[Fact]:
        """The facts that a person may read. A guest gets none, nor does the model for a guest."""
        is_a_guest = self._readings.view(person).reader.own_only
        return [] if is_a_guest else list(self.store.live.values())

    def may_change(self, asker: Asker) -> bool:
        return rights.may_decide_for_the_family(asker, self._readings.house)

    def vetted(
        self, person: str, text: str, old: Fact | None = None, speaker: str = ""
    ) -> str | Refusal:
        """The text as it would be kept, or why it cannot be."""
        text = " ".join(text.split()).removesuffix(".")
        if not any(map(str.isalnum, text)):
            return Refusal(
                say("Say what to remember, such as “remember that we sleep at 66”."), "range"
            )
        if len(text) > LONGEST:
            return Refusal(
                say("A fact has at most {most} characters. Make it shorter.", most=LONGEST), "range"
            )
        if self._names_a_secret(person, text):
            return Refusal(
                say(
                    "Everyone in the house can read my facts, and that one names something private."
                ),
                "range",
            )
        if gives_a_secret(text):
            return Refusal(
                say("I keep no codes or passwords: the whole family and the AI can read my facts."),
                "range",
            )
        if (event := _AN_EVENT.search(text)) and not (" at " in event[0] and _A_HABIT.search(text)):
            return Refusal(
                say(
                    "That sounds like an event, and I only remember what stays true."
                    " What devices did is in the record, and what was said is in the thread."
                ),
                "range",
            )
        others = (it for it in self.store.live.values() if it is not old)
        own = {folded(text), folded(f"{speaker} says: {text}")}
        if any(folded(it.attributed) in own for it in others):
            return Refusal(say("I remember that already."))
        return text

    def remember(
        self,
        asker: Asker,
        text: str,
        *,
        old: Fact | None = None,
        dropping: Fact | None = None,
        speaker: str = "",
    ) -> Edit | Refusal:
        """Keep a fact. It rewords `old`, or takes the place of `dropping`, if one is given."""
        if not self.may_change(asker):
            return Refusal(self.only, "role")
        speaker = speaker or (old.speaker if old and old.text == text else asker.speaker)
        if isinstance(vetted := self.vetted(asker.person, text, old, speaker), Refusal):
            return vetted
        if len(self.store.live) >= MOST and not (old or dropping):
            return Refusal(
                say("I remember {most} facts already, and that is all I keep.", most=MOST), FULL
            )
        fact = Fact(text=vetted, speaker=speaker, at=self._clock.now())
        said = say("I'll remember: “{fact}”.", fact=vetted)
        edit = self._stored(replace(fact, id=old.id) if old else fact, said)
        return self._forgotten(dropping) + edit if dropping else edit

    def forget(self, asker: Asker, fact: Fact) -> Edit | Refusal:
        return self._forgotten(fact) if self.may_change(asker) else Refusal(self.only, "role")

    async def suggest(self, texts: list[str], by: Asker | None) -> list[Proposal]:
        """Propose each text that could be kept, unless it has been declined before."""
        waiting = sum(map(self._proposals.is_current, self._proposals.of_kind(KIND)))
        vetted = (self.vetted(by.person if by else "", text) for text in texts)
        fit = [text for text in vetted if not isinstance(text, Refusal)]
        return await self._proposals.add(
            [
                Proposal(
                    at=self._clock.now(),
                    kind=KIND,
                    subject=folded(text),
                    title=_suggestion(text, by),
                    payload={"text": text, "speaker": by.speaker if by else "Somebody"},
                )
                for text in fit[: max(0, MOST - waiting)]
            ]
        )

    def is_for(self, asker: Asker, _proposal: Proposal) -> bool:
        return self.may_change(asker)

    def expires(self, proposal: Proposal) -> datetime:
        return proposal.at + _EXPIRES_AFTER

    async def carry_out(self, asker: Asker, proposal: Proposal) -> Edit:
        edit = self.remember(asker, proposal.payload["text"], speaker=proposal.payload["speaker"])
        if isinstance(edit, Refusal):
            advice = say("Forget one on the Memory page.") if edit.rule == FULL else None
            raise Failure(sentences(edit.reason, advice))
        return edit

    def _forgotten(self, fact: Fact) -> Edit:
        said = say("I have forgotten “{fact}”.", fact=fact.text)
        return self._stored(replace(fact, live=False), said)

    def _stored(self, fact: Fact, said: Message) -> Edit:
        return Edit(said, documents=((self.store, fact),))


def _suggestion(text: str, by: Asker | None) -> Message:
    if by is None:
        return say("Remember “{fact}”, as the AI suggests.", fact=text)
    return say(
        "Remember “{fact}”, as {speaker} suggests.", fact=text, speaker=speaker_label(by.speaker)
    )
