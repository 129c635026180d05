"""Setting, listing, answering and changing reminders in words."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from dobby.conversation.exchange import NEVER_MIND, Exchange
from dobby.record.entries import Line
from dobby.reminders import wording
from dobby.reminders.reminder import LONGEST_TEXT, Reminder, Terms
from dobby.reminders.service import Reminders, readers_of, terms_of
from dobby.reminders.validation import TOO_LONG
from dobby.services.reminder_terms import terms_for, trigger_from
from dobby.standing.edits import Edit
from dobby.understanding.english.time_words import NoSuchDate
from dobby.understanding.intents import Confirm, RecentItems
from dobby.understanding.reminder_intents import ManageReminders, ReminderAction, SetReminder
from dobby.understanding.resolve import reminder_timing
from dobby.understanding.resolve.periods import Calendar
from dobby.understanding.resolve.schedule_timing import Unclear
from dobby.values.audience import AUTHOR_ONLY
from dobby.values.clock import Clock
from dobby.values.decisions import Refusal
from dobby.wording import Message, all_of, lines, say, say_plural, sentences, verbatim

_MOST_LISTED, _MOST_OFFERED = 10, 5
_NOT_SET = say("I set no reminder.")


@dataclass(frozen=True, kw_only=True)
class ReminderHandler:
    """Every exchange is its speaker's alone, until it has changed somebody else's reminder."""

    reminders: Reminders
    clock: Clock

    async def handle(self, exchange: Exchange, asked: SetReminder | ManageReminders) -> Line:
        if isinstance(asked, SetReminder):
            return await self._set(exchange, asked)
        return await self._manage(exchange, asked)

    async def _set(self, exchange: Exchange, asked: SetReminder) -> Line:
        shared, exchange.audience = exchange.audience, AUTHOR_ONLY
        if problem := asked.problem or (len(asked.text) > LONGEST_TEXT and TOO_LONG):
            return await _decline(exchange, sentences(problem, _NOT_SET))
        if not asked.text:
            return await exchange.ask(say("What is the reminder about?"), [NEVER_MIND], asked)
        calendar = self._calendar(exchange)
        try:
            terms = terms_for(asked, exchange.asker, calendar, exchange.view)
        except NoSuchDate as impossible:
            return await _decline(exchange, sentences(impossible.message, _NOT_SET))
        if isinstance(terms, Unclear):
            about = say("A reminder: “{text}”.", text=asked.text)
            question = sentences(about, asked.remark, terms.question)
            return await exchange.ask(question, [*terms.answers, NEVER_MIND], asked)
        edit = self.reminders.make(exchange.asker, terms, exchange.key)
        if isinstance(edit, Refusal):
            return await _decline(exchange, sentences(edit.reason, _NOT_SET))
        if asked.unsure:
            question = _offer(exchange, terms, calendar)
            return await _confirm(exchange, sentences(question, asked.remark), asked)
        exchange.audience = shared & edit.audience
        return await exchange.commit(edit)

    async def _manage(self, exchange: Exchange, asked: ManageReminders) -> Line:
        shared, exchange.audience = exchange.audience, AUTHOR_ONLY
        known = {it.id: it for it in self.reminders.seen_by(exchange.asker)}
        meant = [known[key] for key in asked.reminders if key in known]
        if asked.problem:
            return await _decline(exchange, asked.problem)
        if not meant:
            exchange.close_question()
            return await exchange.tell(_none_fits(exchange, has_others=bool(known)))
        if asked.action is ReminderAction.LIST:
            return await self._list(exchange, meant)
        if not asked.every and len({(it.text, it.made) for it in meant}) > 1:
            return await self._ask_which(exchange, asked, meant)
        try:
            edit = self._changed(exchange, asked, meant)
        except NoSuchDate as impossible:
            return await _decline(exchange, impossible.message)
        if isinstance(edit, Unclear):
            waiting = replace(asked, every=True)
            return await exchange.ask(edit.question, [*edit.answers, NEVER_MIND], waiting)
        if isinstance(edit, Refusal):
            return await _decline(exchange, edit.reason)
        if asked.unsure:
            return await _confirm(exchange, _question(asked.action, meant), asked)
        exchange.audience = shared & readers_of(meant)
        return await exchange.commit(edit)

    def just_set(self, exchange: Exchange) -> ManageReminders | None:
        """The request that takes back what the speaker has only just set, if they have."""
        recent = exchange.context.recent
        new = recent.items if isinstance(recent, RecentItems) and recent.new else ()
        keys = tuple(it.id for it in self.reminders.store.among(new))
        return ManageReminders(ReminderAction.CANCEL, keys, every=True) if keys else None

    def _changed(
        self, exchange: Exchange, asked: ManageReminders, meant: Sequence[Reminder]
    ) -> Edit | Refusal | Unclear:
        asker, calendar = exchange.asker, self._calendar(exchange)
        if asked.action is ReminderAction.CANCEL:
            return self.reminders.cancel(asker, meant)
        if asked.action is ReminderAction.DONE:
            return self.reminders.mark_done(asker, meant)
        if asked.action is ReminderAction.SNOOZE:
            until = reminder_timing.snooze_end(asked.time, calendar)
            return self.reminders.snooze(asker, meant, until)
        whole = Edit()
        for old in meant:
            terms = replace(terms_of(old), text=asked.text or old.text)
            if asked.action is ReminderAction.FOLLOW_UP:
                wait = reminder_timing.follow_up_for(asked.time.when, old.trigger, calendar)
                terms = replace(terms, follow_up=wait)
            elif asked.shift:
                later = reminder_timing.shifted(old.trigger, asked.shift, calendar)
                terms = replace(terms, trigger=later)
            elif asked.action is ReminderAction.MOVE:
                said = reminder_timing.moved(old.trigger, asked.time, calendar)
                trigger = trigger_from(said, asker, calendar, exchange.view)
                if isinstance(trigger, Unclear):
                    return trigger
                terms = replace(terms, trigger=trigger)
            if isinstance(edit := self.reminders.change(asker, old, terms), Refusal):
                return edit
            whole += edit
        return whole

    async def _list(self, exchange: Exchange, meant: Sequence[Reminder]) -> Line:
        shown, more = meant[:_MOST_LISTED], len(meant) - _MOST_LISTED
        rest = say_plural(
            "{count} more is on the Reminders page.",
            "{count} more are on the Reminders page.",
            more,
        )
        text = lines(*map(self.reminders.summary, shown), rest if more > 0 else None)
        reply = await exchange.tell(text)
        exchange.close_question(recent=RecentItems(tuple(it.id for it in shown)))
        return reply

    async def _ask_which(
        self, exchange: Exchange, asked: ManageReminders, meant: Sequence[Reminder]
    ) -> Line:
        shown = meant[:_MOST_OFFERED]
        text = lines(say("Which reminder?"), *map(self.reminders.summary, shown))
        labels = [verbatim(it.text) for it in shown]
        if len(set(labels)) < len(labels):
            labels = [say("Number {place}", place=at) for at in range(1, len(shown) + 1)]
        everything = [say("All of them")] if len(shown) == len(meant) else []
        return await exchange.ask(text, [*labels, *everything, NEVER_MIND], asked)

    def _calendar(self, exchange: Exchange) -> Calendar:
        return Calendar(self.clock.now(), exchange.view.locale)


async def _decline(exchange: Exchange, why: Message) -> Line:
    reply = await exchange.tell(why, refused=True)
    exchange.close_question()
    return reply


async def _confirm(
    exchange: Exchange, question: Message, asked: SetReminder | ManageReminders
) -> Line:
    waiting = Confirm(question, replace(asked, unsure=False))
    return await exchange.ask(question, (say("Yes"), say("No")), waiting)


def _none_fits(exchange: Exchange, *, has_others: bool) -> Message:
    if exchange.is_spoken:
        return say("Reminders are private, and I can't tell who is speaking.")
    if has_others:
        return say("No reminder of yours fits that. Say “my reminders” to see them all.")
    return say("You have no reminders. To set one, start with “remind me”.")


def _offer(exchange: Exchange, terms: Terms, calendar: Calendar) -> Message:
    house, speaker = exchange.view.house, exchange.asker.people[-1]
    when = wording.when(terms.trigger, house, calendar.locale, calendar.now, speaker)
    if terms.people == (speaker,):
        return say("Shall I remind you {when}: “{text}”?", when=when, text=terms.text)
    people = all_of(wording.name_of(it, house) for it in terms.people)
    return say(
        "Shall I remind {people} {when}: “{text}”?", people=people, when=when, text=terms.text
    )


def _question(action: ReminderAction, meant: Sequence[Reminder]) -> Message:
    texts = wording.quoted(meant[:_MOST_LISTED])
    if action is ReminderAction.DONE:
        return say("Shall I mark {texts} as done?", texts=texts)
    return say_plural(
        "Shall I cancel the reminder {texts}?",
        "Shall I cancel {count} reminders, including {texts}?",
        len(meant),
        texts=texts,
    )
