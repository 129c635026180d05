"""A message from one person to others, as in "tell Robin I'm late": to their thread and phones."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from uuid import UUID, uuid4

from dobby.house import rights
from dobby.house.model import House
from dobby.house.visibility import belongs
from dobby.readings.latest import Readings
from dobby.record import lines
from dobby.record.entries import Line, LineKind
from dobby.record.writer import Record
from dobby.standing.edits import Edit
from dobby.standing.notifications import Notification
from dobby.standing.outbox import Outbox
from dobby.understanding.intents import TellPeople
from dobby.values.audience import AUTHOR_ONLY
from dobby.values.clock import Clock
from dobby.values.decisions import Refusal
from dobby.values.requests import Asker
from dobby.values.tasks import Once
from dobby.values.text import scrub
from dobby.wording import NOTHING, Message, all_of, one_of, say, sentences

LONGEST, MOST_AN_HOUR = 500, 30
WORTH_SENDING_FOR = timedelta(hours=12)  # From the end of any quiet hours.
_HOUR = 3600


def in_exact_words(asked: TellPeople, house: House) -> Message:
    """What would be sent, as an imperative."""
    people = all_of(house.people[it].name if it in house.people else it for it in asked.people)
    if asked.is_urgent:
        return say("tell {people} “{words}”, even in quiet hours", people=people, words=asked.text)
    return say("tell {people} “{words}”", people=people, words=asked.text)


@dataclass(frozen=True, kw_only=True)
class PersonalMessages:
    """Only its sender and those whom it is for can read one."""

    outbox: Outbox
    is_linked: Callable[[], bool]  # To Home Assistant.
    readings: Readings
    record: Record
    clock: Clock
    _under_way: Once[Line | Refusal] = field(default_factory=Once)
    # When each person's latest were sent, on the steady clock.
    _sent_at: dict[str, list[float]] = field(default_factory=lambda: defaultdict(list))

    def recipients(self) -> dict[str, str]:
        """The name of each person who can be told, by id. A shared screen is nobody."""
        house, today = self.readings.house, self.readings.locale.date(self.clock.now())
        return {
            key: person.name
            for key, person in house.people.items()
            if not person.shared and belongs(house, key, today)
        }

    def objection(self, asker: Asker, asked: TellPeople) -> Refusal | None:
        known = self.recipients()
        if not rights.may_change_things(asker):
            return Refusal(say("This token is read-only, so it cannot send one."), "read_only")
        if not asked.people:
            return Refusal(say("Say who the message is for."), "recipient")
        if strangers := [scrub(it, 64) for it in asked.people if it not in known]:
            why = say(
                "I know nobody called {name}, so I sent nothing. I can tell {people}.",
                name=one_of(strangers[:3]),
                people=one_of(known.values()),
            )
            return Refusal(why, "recipient")
        if not asked.text.strip():
            return Refusal(say("The message has no words."), "range")
        if len(asked.text) > LONGEST:
            why = say("A message can be at most {most} characters. Shorten it.", most=LONGEST)
            return Refusal(why, "range")
        if len(self._of_the_last_hour(asker)) >= MOST_AN_HOUR:
            why = say("You can send {most} messages an hour. Try again later.", most=MOST_AN_HOUR)
            return Refusal(why, "too_often")
        return None

    def send(self, asker: Asker, asked: TellPeople) -> Edit | Refusal:
        """The edit must be committed: it counts towards the hour's limit."""
        if refusal := self.objection(asker, asked):
            return refusal
        self._sent_at[asker.person] = [*self._of_the_last_hour(asker), self.clock.steady()]
        key, people = uuid4(), list(dict.fromkeys(asked.people))
        text = say("Message for {people}: “{words}”.", people=self._names(people), words=asked.text)
        edit = Edit(sentences(text, self._way_to(people, asked)), audience=AUTHOR_ONLY)
        return sum((self._to_one(person, asker, asked, key) for person in people), edit)

    async def send_by_hand(
        self, asker: Asker, asked: TellPeople, idempotency_key: str | None = None
    ) -> Line | Refusal:
        """Send it from a page or the API. A repeat under one key gets the first one's line."""
        key = asker.identify("personal message", idempotency_key)

        async def commit() -> Line | Refusal:
            if idempotency_key and (first := await lines.standing_answer(self.record.queries, key)):
                return first
            if isinstance(edit := self.send(asker, asked), Refusal):
                return edit
            await edit.commit(self.record, line := edit.by(asker, self.clock.now(), key))
            return line

        return await self._under_way.do(key, commit)

    def _to_one(self, person: str, asker: Asker, asked: TellPeople, key: UUID) -> Edit:
        now, speaker = self.clock.now(), asker.speaker
        text = say("{speaker} says: “{words}”", speaker=speaker, words=asked.text)
        if asked.is_a_question:
            text = say("{speaker} asks: “{words}”", speaker=speaker, words=asked.text)
        # Its reader is its author, since a guest reads no other lines.
        line = Line(
            at=now,
            kind=LineKind.NOTICE,
            text=text,
            author=person,
            audience=AUTHOR_ONLY,
            detail={"told": key, "sender": asker.person},
        )
        time = self.readings.locale.time(now)  # It may arrive much later.
        notification = Notification(
            kind="personal_message",
            item=key,
            occasion=key,
            title=say("From {speaker} at {time}", speaker=speaker, time=time),
            message=text,
            breaks_quiet_hours=asked.is_urgent,
            stale_at=(self._held_until(person, asked) or now) + WORTH_SENDING_FOR,
            sender=asker.person,
        )
        return Edit(entries=(line,)) + self.outbox.send(notification, [person])

    def _way_to(self, people: Sequence[str], asked: TellPeople) -> Message:
        """What Dobby is doing about each one's phone. It never learns that a message was seen."""
        phoned = [it for it in people if self.outbox.has_a_phone(it)]
        held = {it: until for it in phoned if (until := self._held_until(it, asked))}
        said = [say("It is in their thread.")]
        if unreachable := [it for it in people if it not in phoned]:
            said.append(say("I have no phone for {people}.", people=self._names(unreachable)))
        said += (
            say(
                "It is quiet hours for {person}, so their phone gets it at {time}.",
                person=self._names([person]),
                time=self.readings.locale.time(until),
            )
            for person, until in held.items()
        )
        said.append(say("To send it now, say it again with “urgent”.") if held else NOTHING)
        if (prompt := [it for it in phoned if it not in held]) and self.is_linked():
            said.append(say("I'm sending it to {people} by phone.", people=self._names(prompt)))
        elif prompt:
            said.append(
                say("Home Assistant is out of reach, so no phone gets it until it is back.")
            )
        if asked.may_be_a_reminder:
            names = " and ".join(self.readings.house.people[it].name for it in people)
            example = f"remind {names} to {asked.text}"  # The grammar reads it, so it is English.
            said.append(say("To have it come up at that time, say “{example}”.", example=example))
        return sentences(*said)

    def _held_until(self, person: str, asked: TellPeople) -> datetime | None:
        return None if asked.is_urgent else self.outbox.quiet_until(person, self.clock.now())

    def _names(self, people: Sequence[str]) -> Message:
        return all_of(self.readings.house.people[it].name for it in people)

    def _of_the_last_hour(self, asker: Asker) -> list[float]:
        return [it for it in self._sent_at[asker.person] if it > self.clock.steady() - _HOUR]
