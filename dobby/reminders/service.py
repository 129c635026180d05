"""Setting, changing, answering and cancelling reminders. Each change is returned as an `Edit`."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from uuid import UUID, uuid4, uuid5

from dobby.house import rights
from dobby.house.visibility import NO_PLACE, belongs
from dobby.readings.latest import Readings
from dobby.record.documents import DocumentStore
from dobby.record.entries import Entry, Line
from dobby.record.writer import Record
from dobby.reminders import wording
from dobby.reminders.reminder import LONGEST_SNOOZE, MOST_EACH, USUAL_SNOOZE, Reminder, Terms
from dobby.reminders.triggers import Crossing, repeats
from dobby.reminders.validation import objection_to
from dobby.standing.edits import Edit
from dobby.standing.notifications import Button, Press
from dobby.standing.outbox import Outbox
from dobby.values.audience import AUTHOR_ONLY, Audience
from dobby.values.clock import Clock
from dobby.values.decisions import Refusal
from dobby.values.requests import Asker
from dobby.values.text import has_phrase
from dobby.wording import NOTHING, Message, all_of, say, say_plural, sentences, speaker_label

KIND = "reminder"
GONE = say("There is no such reminder. It may have been cancelled.")
_MOST_QUOTED, _MOST_SEARCHED = 3, 5000
_WHILE_ASKING = timedelta(minutes=10)  # Dobby may ask for a reminder's time before it is set.


class Reminders:
    """Every reminder. Only its person and its author ever see one."""

    def __init__(self, *, outbox: Outbox, readings: Readings, record: Record, clock: Clock) -> None:
        self.store = DocumentStore(record, "reminders", Reminder)
        self._outbox = outbox
        self._readings = readings
        self._clock = clock
        outbox.press_handlers[KIND] = self._pressed

    def seen_by(self, asker: Asker) -> list[Reminder]:
        """Those that are due, then those to come with the soonest first, then the finished."""
        now = self._clock.now()
        return sorted(
            (it for it in self.store.live.values() if self.sees(asker, it)),
            key=lambda it: (bool(it.finished), not it.occasion, it.next_at or now),
        )

    def sees(self, asker: Asker, reminder: Reminder) -> bool:
        return rights.sees_reminder(asker, reminder.author, reminder.person)

    def due_for(self, asker: Asker) -> list[Reminder]:
        return [it for it in self.seen_by(asker) if it.is_due and it.person in asker.people]

    def status(self, reminder: Reminder) -> Message:
        readings = self._readings
        return wording.status(reminder, readings.house, readings.locale, self._clock.now())

    def summary(self, reminder: Reminder) -> Message:
        readings = self._readings
        return wording.summary(reminder, readings.house, readings.locale, self._clock.now())

    def make(self, asker: Asker, terms: Terms, key: UUID | None = None) -> Edit | Refusal:
        """Each new reminder's id comes from `key` and its person."""
        if refusal := self._unfit(asker) or self._objection(asker, terms):
            return refusal
        own = [it for it in self.seen_by(asker) if it.author.person == asker.person]
        if sum(not it.finished for it in own) + len(terms.people) > MOST_EACH:
            why = say("One person can set {most} reminders. Cancel some first.", most=MOST_EACH)
            return Refusal(why)
        key, now = key or uuid4(), self._clock.now()
        blank = Reminder(text=terms.text, person="", author=asker, made=now, trigger=terms.trigger)
        made = [
            self._on_terms(replace(blank, person=person, id=uuid5(key, person)), terms)
            for person in terms.people
        ]
        return self._edit(self._promise(asker, made), made)

    def change(self, asker: Asker, old: Reminder, terms: Terms) -> Edit | Refusal:
        """A new trigger starts it afresh. With the same one, it stays due if it was."""
        is_moved = terms.trigger != old.trigger
        if refusal := self._may_not_change(asker, [old]):
            return refusal
        if terms.people != (old.person,):
            return Refusal(say("A reminder stays with its person. Set another for somebody else."))
        if old.finished and not is_moved:
            return Refusal(say("That reminder is finished. Give it a new time to set it again."))
        if refusal := self._objection(asker, terms, is_timed_already=not is_moved):
            return refusal
        if is_moved:
            afresh = replace(old, occasion=None, result=None, finished=None, last_day=None)
            new = self._on_terms(afresh, terms)
            return self._edit(self._promise(asker, [new]), [new]) + self._withdrawn([old])
        new = replace(old, text=terms.text, follow_up=terms.follow_up)
        if old.occasion and terms.follow_up != old.follow_up:
            at = self._clock.now() + terms.follow_up if terms.follow_up else None
            new = replace(new, occasion=replace(old.occasion, follow_up_at=at))
        return self._edit(sentences(self.summary(new), wording.follow_up_promise(new)), [new])

    def cancel(self, asker: Asker, reminders: Sequence[Reminder]) -> Edit | Refusal:
        if refusal := self._may_not_change(asker, reminders):
            return refusal
        text = say_plural(
            "Cancelled the reminder {texts}.",
            "Cancelled {count} reminders: {texts}.",
            len(reminders),
            texts=wording.quoted(reminders),
        )
        if len(reminders) > _MOST_QUOTED:
            text = say_plural(
                "Cancelled {count} reminder.", "Cancelled {count} reminders.", len(reminders)
            )
        ended = [replace(it, live=False) for it in reminders]
        return self._edit(text, ended) + self._withdrawn(reminders)

    def mark_done(self, asker: Asker, reminders: Sequence[Reminder]) -> Edit | Refusal:
        """One that comes only once may be marked before its time, and then it never comes."""
        if refusal := self._may_not_answer(asker):
            return refusal
        ready = [it for it in reminders if it.occasion or not (it.finished or repeats(it.trigger))]
        if not ready:
            return self._not_due(reminders)
        done = [it.closed(self._clock.now(), asker.speaker) for it in ready]
        text = say("Marked {texts} as done.", texts=wording.quoted(done))
        return self._edit(text, done) + self._withdrawn(ready)

    def snooze(
        self, asker: Asker, reminders: Sequence[Reminder], until: datetime | None = None
    ) -> Edit | Refusal:
        """A snooze does not put off telling the author."""
        now = self._clock.now()
        until = until or now + USUAL_SNOOZE
        if refusal := self._may_not_answer(asker):
            return refusal
        if not now < until <= now + LONGEST_SNOOZE:
            return Refusal(say("A reminder can be snoozed for up to 7 days from now."), "range")
        snoozed = [
            replace(it, occasion=replace(it.occasion, snoozed_until=until))
            for it in reminders
            if it.occasion
        ]
        if not snoozed:
            return self._not_due(reminders)
        time = self._readings.locale.until(until, now)
        text = say("Snoozed {names} until {when}.", names=wording.quoted(snoozed), when=time)
        occasions = filter(None, (it.occasion_id for it in snoozed))
        return sum(map(self._outbox.withdraw, occasions), self._edit(text, snoozed))

    def detached(self, devices: Collection[str], people: Collection[str]) -> Iterator[Entry]:
        """End the reminders of ids that now stand for somebody or something else."""
        for reminder in list(self.store.live.values()):
            trigger = reminder.trigger
            if any(it in people for it in (reminder.person, *reminder.author.people)):
                ended = self._edit(NOTHING, [replace(reminder, live=False)])
                for store, document in (ended + self._withdrawn([reminder])).documents:
                    yield store.put(document)
            elif isinstance(trigger, Crossing) and trigger.device in devices:
                # The runner ends it, and says why.
                yield self.store.put(replace(reminder, trigger=replace(trigger, device="")))

    async def set_by(self, line: Line, since: datetime) -> list[Reminder]:
        """The reminders, ended or not, that a line's author set with its words."""
        found = await self.store.newest(_MOST_SEARCHED)
        return [
            it
            for it in found
            if it.author.person == line.author
            and (since <= it.made <= line.at + _WHILE_ASKING or f"“{it.text}”" in str(line.text))
            and has_phrase(str(line.text), it.text)
        ]

    async def erasure(self, reminder: Reminder, left: Message) -> Edit:
        """End it, and leave none of its words in the record or on a phone."""
        notifications = await self._outbox.redaction(reminder.id, left)
        erased = replace(reminder, text="", live=False)
        return notifications + Edit(documents=((self.store, erased),))

    def _pressed(self, press: Press) -> Edit | Refusal:
        found = [it for it in self.store.among([press.item]) if it.occasion_id == press.occasion]
        if not found or not self.sees(press.asker, found[0]):
            return Refusal(say("That reminder has been answered or cancelled already."))
        if press.button is Button.SNOOZE:
            return self.snooze(press.asker, found)
        return self.mark_done(press.asker, found)

    def _on_terms(self, reminder: Reminder, terms: Terms) -> Reminder:
        trigger = terms.trigger
        is_armed = (
            isinstance(trigger, Crossing)
            and trigger.is_across(self._readings[trigger.device]) is False
        )
        return replace(
            reminder, text=terms.text, trigger=trigger, follow_up=terms.follow_up, is_armed=is_armed
        ).timed_from(self._clock.now(), self._readings.locale)

    def _promise(self, asker: Asker, made: Sequence[Reminder]) -> Message:
        """What Dobby will do, with anything that could keep it from being noticed."""
        house, first = self._readings.house, made[0]
        is_for_the_asker = [it.person for it in made] == [asker.people[-1]]
        reader = first.person if is_for_the_asker and first.is_own else None
        when = wording.when(first.trigger, house, self._readings.locale, self._clock.now(), reader)
        if reader:
            said = say("I'll remind you {when}: “{text}”.", when=when, text=first.text)
        else:
            people = all_of(wording.name_of(it.person, house) for it in made)
            said = say(
                "I'll remind {people} {when}: “{text}”.", people=people, when=when, text=first.text
            )
        is_on_show = first.is_own and asker.named is not None
        return sentences(
            said,
            wording.follow_up_promise(first),
            self._about_the_crossing(first),
            *map(self._about_the_phone, made),
            say("Anybody at this screen can read that.") if is_on_show else NOTHING,
        )

    def _about_the_crossing(self, reminder: Reminder) -> Message:
        if reminder.is_armed or not isinstance(crossing := reminder.trigger, Crossing):
            return NOTHING
        name = wording.name_of(crossing.person, self._readings.house)
        if crossing.is_across(self._readings[crossing.device]) is None:
            return say("I can't see where {person} is just now.", person=name)
        if crossing.leaving:
            return say("{person} is out now, so that is after coming back.", person=name)
        return say("{person} is home now, so that is after going out.", person=name)

    def _about_the_phone(self, reminder: Reminder) -> Message:
        name, at = wording.name_of(reminder.person, self._readings.house), reminder.next_at
        if not self._outbox.has_a_phone(reminder.person):
            return say("I have no phone for {person}, so it will only be in Dobby.", person=name)
        if at and not reminder.is_own and (ends := self._outbox.quiet_until(reminder.person, at)):
            return say(
                "That is in quiet hours, so it will not go to {person}'s phone until {time}.",
                person=name,
                time=self._readings.locale.time(ends),
            )
        return NOTHING

    def _objection(
        self, asker: Asker, terms: Terms, *, is_timed_already: bool = False
    ) -> Refusal | None:
        now = self._clock.now()
        return objection_to(terms, asker, self._readings, now, is_timed_already=is_timed_already)

    def _unfit(self, asker: Asker) -> Refusal | None:
        today = self._readings.locale.date(self._clock.now())
        if not all(belongs(self._readings.house, it, today) for it in asker.people):
            return NO_PLACE
        if not rights.may_change_things(asker):
            return Refusal(say("This token can only read reminders."), "read_only")
        return None

    def _may_not_answer(self, asker: Asker) -> Refusal | None:
        if (refusal := self._unfit(asker)) or rights.may_agree(asker):
            return refusal
        why = say("Only a person can answer a reminder, and this is an agent's token.")
        return Refusal(why, "role")

    def _may_not_change(self, asker: Asker, reminders: Sequence[Reminder]) -> Refusal | None:
        if refusal := self._unfit(asker):
            return refusal
        for it in reminders:
            if not rights.may_change_item(asker, it.author, self._readings.house):
                why = say(
                    "{author} set that reminder, so ask them. You can snooze it, or mark it done.",
                    author=speaker_label(it.author.speaker),
                )
                return Refusal(why, "role")
        return None

    def _not_due(self, reminders: Sequence[Reminder]) -> Refusal:
        about = map(self.summary, reminders[:_MOST_QUOTED])
        return Refusal(sentences(say("That reminder is not due now."), *about))

    def _withdrawn(self, reminders: Sequence[Reminder]) -> Edit:
        """Word that one was not done may be waiting out its author's quiet hours."""
        occasions = (key for it in reminders for key in (it.occasion_id, it.follow_up_id) if key)
        return sum(map(self._outbox.withdraw, occasions), Edit())

    def _edit(self, text: Message, reminders: Sequence[Reminder]) -> Edit:
        documents = tuple((self.store, it) for it in reminders)
        return Edit(text, documents=documents, audience=readers_of(reminders))


def readers_of(reminders: Sequence[Reminder]) -> Audience:
    """Who may read a line about these, beside its author: those whom each of its texts concerns."""
    by_request: dict[tuple[str, datetime], set[str]] = {}
    for it in reminders:
        by_request.setdefault((it.text, it.made), set()).update(it.audience.people or ())
    return Audience.only(set.intersection(*by_request.values())) if reminders else AUTHOR_ONLY


def terms_of(reminder: Reminder) -> Terms:
    return Terms(
        text=reminder.text,
        people=(reminder.person,),
        trigger=reminder.trigger,
        follow_up=reminder.follow_up,
    )
