"""Which of the speaker's reminders a sentence is about."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from dobby.reminders.reminder import Reminder
from dobby.understanding import device_search
from dobby.understanding.english.reminder_times import ReminderTime
from dobby.understanding.english.time_words import NoSuchDate, times_of_day
from dobby.understanding.english.words import Words, stem, words_of
from dobby.understanding.frames import Answer, Frame, Interpretation
from dobby.understanding.intents import Inquiry, RecentItems, StandingKind
from dobby.understanding.parsers.grammar.reminder_phrases import spelled, time_in
from dobby.understanding.reminder_intents import SPEAKER, ManageReminders, ReminderAction
from dobby.understanding.resolve.reminder_requests import person_called, time_said
from dobby.understanding.resolve.request import Group, Request, first_bound
from dobby.wording import say

_IDLE = frozenset({
    "the", "my", "our", "a", "an", "that", "this", "it", "me", "us", "i", "we", "you", "to",
    "for", "of", "on", "at", "in", "one", "reminder", "reminders", "all", "every", "any", "both",
    "do", "does", "did", "done", "have", "has", "got", "is", "are", "was", "been", "there", "set",
    "yet", "already", "up", "out", "coming", "upcoming", "pending", "active", "current", "list",
    "left", "her", "his", "their", "your", "and", "with", "what", "mark", "marked", "as", "get",
    "still", "now", "just", "due", "off", "made", "scheduled", "outstanding", "last", "next",
    "latest", "she", "he", "they", "finish", "finished", "complete", "completed", "them", "about",
})  # fmt: skip
_IRREGULAR = {
    "took": "take", "taken": "take", "fed": "feed", "paid": "pay", "rang": "ring", "rung": "ring",
    "bought": "buy", "sent": "send", "brought": "bring", "gave": "give", "given": "give",
    "wrote": "write", "written": "write", "ate": "eat", "eaten": "eat", "hung": "hang",
}  # fmt: skip
_DOUBTS = frozenset({
    "not", "never", "havent", "hasnt", "didnt", "dont", "cant", "wont", "isnt", "arent", "will",
    "need", "should", "must", "forgot", "going", "want", "nearly", "almost",
})  # fmt: skip
_ANSWERS = (ReminderAction.DONE, ReminderAction.SNOOZE)


def change(frames: Iterable[Frame], request: Request) -> Interpretation | None:
    def bind(frame: Frame) -> ManageReminders | None:
        try:
            return _change(frame, request)
        except NoSuchDate as impossible:
            return ManageReminders(ReminderAction(frame.means[0]), problem=impossible.message)

    return first_bound(frames, bind)


def choice(
    asked: ManageReminders, frames: Iterable[Frame], request: Request
) -> Interpretation | None:
    """The answer to "which reminder?"."""
    known = {it.id: it for it in request.context.reminders}
    offered = [known[key] for key in asked.reminders if key in known]

    def chosen(frame: Frame) -> ManageReminders | None:
        found: Sequence[Reminder] = ()
        if frame.means[0] in (Answer.ALL, Answer.BOTH):
            found = offered
        elif frame.means[0] is Answer.ORDINAL:
            found = offered[frame.slots["position"] - 1 :][:1]
        elif frame.means[0] is Answer.OTHER and _keywords(words := frame.slots["words"]):
            same = [it for it in offered if words_of(it.text) == words_of(request.sentence.text)]
            found = same or _fitting(words, offered, request)
            return replace(asked, reminders=tuple(it.id for it in found)) if found else None
        return replace(asked, reminders=tuple(it.id for it in found), every=True) if found else None

    return first_bound(frames, chosen)


def _change(frame: Frame, request: Request) -> ManageReminders | None:
    slots, action = frame.slots, ReminderAction(frame.means[0])
    which, is_named = tuple(spelled(slots["which"]).split()), slots.get("is_named", False)
    if request.sentence.doubtful and action is not ReminderAction.LIST and not is_named:
        return None
    if slots["report"]:
        return _reported(action, slots["report"], request)
    pool = [it for it in request.context.reminders if _could_be_meant(it, action)]
    every = not {"all", "every", "both", "reminders"}.isdisjoint(which or request.sentence.words)
    found: Sequence[Reminder]
    if action is ReminderAction.LIST or every or _keywords(which):
        found = _fitting(which, pool, request)
    else:
        found = _meant_by_it(action, pool, request, is_named=is_named)
    if (
        not found
        and is_named
        and action is ReminderAction.LIST
        and (who := _other_person(which, request))
    ):
        none = say(
            "You have set no such reminder for {person}. Any others are private.", person=who
        )
        return ManageReminders(action, problem=none)
    if not found and (not is_named or _names_a_watch(which, request)):
        return None
    asked = ManageReminders(action, tuple(it.id for it in found), every, text=slots.get("text", ""))
    if action is ReminderAction.CANCEL and every and len(found) > 1:
        asked = replace(asked, unsure=True)
    people = tuple(dict.fromkeys(it.person for it in found)) or (SPEAKER,)
    time = time_said(slots["when"], people, request)
    return replace(asked, time=time, shift=slots.get("shift", 0))


def _could_be_meant(reminder: Reminder, action: ReminderAction) -> bool:
    return not reminder.finished or action is ReminderAction.LIST


def _meant_by_it(
    action: ReminderAction, pool: Sequence[Reminder], request: Request, *, is_named: bool
) -> Sequence[Reminder]:
    """With no words to go by: the speaker's own that are due, or the one just spoken of."""
    recent = [it for it in _just_spoken_of(request) if it in pool]
    if action in _ANSWERS:
        own = [it for it in pool if it.occasion and it.id in request.context.own_reminders]
        due = [it for it in own if it.is_due] or [it for it in own if it in recent]
        if action is ReminderAction.DONE or is_named:
            due = due or own
        if due and (is_named or not _may_answer_something_else(request, is_recent=bool(recent))):
            return due
        return (recent or pool) if is_named else ()
    if is_named and not {"last", "latest"}.isdisjoint(request.sentence.words):
        return [it for it in pool if it.made == max(each.made for each in pool)]
    return recent or (pool if is_named else ())


def _may_answer_something_else(request: Request, *, is_recent: bool) -> bool:
    """A bare "later" or "ten more minutes" goes to whatever was spoken of last."""
    context, words = request.context, request.sentence.words
    if any(timer.is_ringing for timer in context.timers):
        return True
    if not {"done", "snooze", "remind"}.isdisjoint(words):
        return False
    return bool(context.asked or context.offered or (context.recent and not is_recent))


def _reported(action: ReminderAction, words: Words, request: Request) -> ManageReminders | None:
    """For "I took the bins out" and "did Robin take the bins out?", which never say "reminder"."""
    reminders, is_a_question = request.context.reminders, action is ReminderAction.LIST
    if not reminders or not _DOUBTS.isdisjoint(words):
        return None
    pool = reminders if is_a_question else [it for it in reminders if not it.finished]
    names = [it for it in words if _person(it, request)]
    if _keywords(words) - _keywords(tuple(names)):
        found = _fitting(words, pool, request)
    else:  # "Has Robin done it?"
        is_about_doing = is_a_question and not {"do", "done"}.isdisjoint(words)
        found = _fitting(words, pool, request) if names else _just_spoken_of(request)
        found = found if is_about_doing else []
    house = request.read(Group.FOR_NOW) if found else None
    is_observable = house and isinstance(house.intent, Inquiry)  # Such as "did I lock the door?".
    if not found or (
        is_observable and device_search.likeliest(request.house.view, " ".join(words))
    ):
        return None
    due = [it for it in found if it.occasion and it.id in request.context.own_reminders]
    found = found if is_a_question else due or found
    is_sure = is_a_question or (due and all(_says_it_was_done(words, it, request) for it in due))
    return ManageReminders(action, tuple(it.id for it in found), unsure=not is_sure)


def _says_it_was_done(words: Words, reminder: Reminder, request: Request) -> bool:
    """Of "empty the washer", "the washer is done" and "I am emptying it" say no such thing."""
    said = request.sentence.words
    if any(word.endswith("ing") for word in words[:1]) or "am" in said or "are" in said[:2]:
        return not {"done", "finished"}.isdisjoint(said[:3])
    has_its_verb = _keywords(words_of(reminder.text)[:1]) <= _keywords(words)
    return has_its_verb or (said[-1] == words[-1] and not {"did", "done"}.isdisjoint(said[:3]))


def _just_spoken_of(request: Request) -> list[Reminder]:
    recent = request.context.recent
    keys = recent.items if isinstance(recent, RecentItems) else ()
    return [it for it in request.context.reminders if it.id in keys]


def _root(word: str) -> str:
    """One form for "take", "takes", "taking" and "took"."""
    word = stem(_IRREGULAR.get(word, word))
    return re.sub(r"(.)\1$", r"\1", re.sub(r"(?<=...)(ing|ed|e)$", "", word))


def _keywords(words: Words) -> set[str]:
    return {_root(word) for word in words if word not in _IDLE and word.isalnum()}


def _person(word: str, request: Request) -> str | None:
    house = request.house.view.house
    return person_called(word, house) or person_called(word.removesuffix("s"), house)


def _other_person(words: Words, request: Request) -> str | None:
    """The name of somebody among the words, other than the speaker."""
    view = request.house.view
    keys = (_person(it, request) for it in words)
    return next((view.house.people[it].name for it in keys if it and it != view.person), None)


def _fitting(words: Words, pool: Sequence[Reminder], request: Request) -> list[Reminder]:
    """Those that account for every word, by their text, their person or their time."""
    if found := [it for it in pool if _fits(words, it, request)]:
        return found
    for size in range(min(len(words), 5), 0, -1):
        for at in range(len(words) - size + 1):
            said, rest = words[at : at + size], (*words[:at], *words[at + size :])
            if time_in(said):
                time = time_said(said, (SPEAKER,), request)
                timely = (it for it in pool if _is_at(time, it, request))
                return [it for it in timely if _fits(rest, it, request)]
    return []


def _fits(words: Words, reminder: Reminder, request: Request) -> bool:
    others = tuple(it for it in words if _person(it, request) != reminder.person)
    return _keywords(others) <= _keywords(words_of(reminder.text))


def _is_at(said: ReminderTime, reminder: Reminder, request: Request) -> bool:
    at = reminder.occasion.due if reminder.occasion else reminder.next_at
    if at is None:
        return said.crosser is not None
    local, when = at.astimezone(request.house.calendar.locale.zone), said.when
    hours = times_of_day(when.clock, when.part) if when.clock else [local.time()]
    is_on_the_day = when.day in (None, local.date()) and local.weekday() in (when.days or range(7))
    return said.crosser is None and is_on_the_day and local.time() in hours


def _names_a_watch(words: Words, request: Request) -> bool:
    """A watch that was asked for with "remind me if" may be called a reminder too."""
    watches = (it for it in request.house.listed() if it.noun is StandingKind.WATCH)
    sought = _keywords(words)
    return bool(sought) and any(sought & _keywords(words_of(it.name)) for it in watches)
