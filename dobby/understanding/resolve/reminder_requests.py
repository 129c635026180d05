"""From a frame that sets a reminder, or answers a question about one, to its intent."""

import re
from collections.abc import Iterable
from dataclasses import replace

from dobby.house.model import House
from dobby.house.sections import Role
from dobby.reminders.reminder import LONGEST_TEXT
from dobby.reminders.validation import unknown_person
from dobby.understanding.english.reminder_times import ReminderTime, reminder_time_of
from dobby.understanding.english.time_phrases import When
from dobby.understanding.english.time_words import NoSuchDate
from dobby.understanding.english.words import QUOTES, Sentence, Words, words_of
from dobby.understanding.frames import Frame, FrameKind, Interpretation
from dobby.understanding.intents import (
    Inquiry,
    NotUnderstood,
    RunCommands,
    SimpleIntent,
    StartWatch,
    WhichDevice,
)
from dobby.understanding.reminder_intents import EVERYBODY, SPEAKER, ManageReminders, SetReminder
from dobby.understanding.resolve import schedule_timing
from dobby.understanding.resolve.request import Group, Request, first_bound
from dobby.values.text import folded
from dobby.wording import NOTHING, say

_ONESELF = frozenset({"me", "myself", "i", "self"})
_ALL = re.compile(r"us( all| both)?|we|every(one|body)|(all|both) of us|(the|my|our) family")
_CHILDREN = re.compile(r"(the|my|our|all the|both) (kids|children)")
_THE_ONE_REMINDED = frozenset({"he", "she", "they", "hes", "shes", "theyre", "you"})
_A_CONDITION = re.compile(r"(?i)\b(if|when|whenever|once|after|before|unless)\b")


def person_called(word: str, house: House) -> str | None:
    """By id, by name, or by a first name that only one person has."""
    people = house.people.items()
    whole = [key for key, it in people if folded(word) in (folded(key), folded(it.name))]
    first = [key for key, it in people if folded(word) == folded(it.name.split()[0])]
    return (whole or first)[0] if whole or len(first) == 1 else None


def time_said(words: Words, people: tuple[str, ...], request: Request) -> ReminderTime:
    """With whoever is to come home as an id. Raises `NoSuchDate` if it cannot be used."""
    said = reminder_time_of(words, request.house.calendar.today) if words else None
    return with_a_known_crosser(said, people, request.house.view.house) if said else ReminderTime()


def with_a_known_crosser(said: ReminderTime, people: tuple[str, ...], house: House) -> ReminderTime:
    word = said.crosser
    if word is None:
        return said
    if word in _ONESELF or word == "we":
        return replace(said, crosser=SPEAKER)
    if word in _THE_ONE_REMINDED:
        if len(people) > 1 or people == (EVERYBODY,):
            raise NoSuchDate(say("People come home at different times, so set one for each."))
        return replace(said, crosser=people[0])
    if person := person_called(word, house) or person_called(word.removesuffix("s"), house):
        return replace(said, crosser=person)
    raise NoSuchDate(unknown_person(word.capitalize()))


def set_reminder(frames: Iterable[Frame], request: Request) -> Interpretation | None:
    return first_bound(frames, lambda frame: _reminder(frame, request))


def answer(
    asked: SetReminder | ManageReminders, frames: Iterable[Frame], request: Request
) -> Interpretation | None:
    """The time or the words that a reminder was waiting for."""
    worded = (frame for frame in frames if frame.slots.get("words"))
    return first_bound(worded, lambda frame: _completed(asked, frame.slots["words"], request))


def _reminder(frame: Frame, request: Request) -> SetReminder | None:
    slots = frame.slots
    if not (slots["when"] and slots["text"]) and _is_about_the_house(
        slots["text"], slots["joiner"], request
    ):
        return None
    if slots.get("is_loose") and not slots["when"] and _is_a_command(slots["text"], request):
        return None  # "Don't forget to turn off the fan" is more likely meant for Dobby.
    left_out = slots["left_out"]
    asked = SetReminder(
        slots["text"],
        unsure=bool(left_out or slots.get("is_loose")),
        remark=say("That leaves out “{words}”.", words=left_out[:80]) if left_out else NOTHING,
    )
    if slots["has_two_times"]:
        return replace(asked, problem=say("A reminder has one time of day, so set one for each."))
    try:
        people = _people(_antecedent(slots["who"], slots["when"], request), request)
        time = replace(time_said(slots["when"], people, request), early=slots["early"])
        asked = replace(
            asked, people=people, time=time if time.is_exact else replace(time, early=0)
        )
        if "follow_up" in slots:
            asked = replace(asked, follow_up=time_said(slots["follow_up"], people, request).when)
    except NoSuchDate as impossible:
        is_of_somebody_else = not slots["is_plain"] or asked.unsure
        return None if is_of_somebody_else else replace(asked, problem=impossible.message)
    if not slots["when"] and _A_CONDITION.search(asked.text):
        remark = say("I can remind at a time, or when somebody gets home or leaves.")
        return replace(asked, remark=asked.remark or remark)
    return asked


def _is_about_the_house(text: str, joiner: str, request: Request) -> bool:
    """For "remind me of the temperature", or "remind me about the garage if it is left open"."""
    if joiner == "to" and not _A_CONDITION.search(text):
        return False
    watch = request.read(FrameKind.WATCH)
    if watch and isinstance(watch.intent, StartWatch):
        return True
    found = request.read(Group.FOR_NOW) if joiner in ("", "of") and text else None
    return bool(found and isinstance(found.intent, Inquiry))


def _is_a_command(text: str, request: Request) -> bool:
    sentence = Sentence.of(text[:LONGEST_TEXT])
    found = request.part(sentence).read(Group.ONE_CLAUSE) if sentence.words else None
    return bool(found and isinstance(found.intent, RunCommands | WhichDevice))


def _antecedent(who: Words, when: Words, request: Request) -> Words:
    """The Robin of "when Robin gets home, remind her"."""
    if who not in (("her",), ("him",), ("them",)):
        return who
    crosser = time_said(when, (SPEAKER,), request).crosser
    if crosser in (None, SPEAKER):
        raise NoSuchDate(say("Say who the reminder is for, by name."))
    return (crosser,)


def _people(who: Words, request: Request) -> tuple[str, ...]:
    house, people = request.house.view.house, list[str]()
    for part in filter(None, " ".join(who).split(" and ")):
        if _ALL.fullmatch(part):
            return (EVERYBODY,)
        children = [k for k, it in house.people.items() if it.role is Role.CHILD and not it.shared]
        if _CHILDREN.fullmatch(part) and children:
            people += children
            continue
        found = [SPEAKER if it in _ONESELF else person_called(it, house) for it in part.split()]
        if None in found:
            typed = request.sentence.quote(who) if len(who) == len(part.split()) else part
            raise NoSuchDate(unknown_person(typed))
        people += filter(None, found)
    return tuple(dict.fromkeys(people)) or (SPEAKER,)


def _completed(
    asked: SetReminder | ManageReminders, words: Words, request: Request
) -> SetReminder | ManageReminders | None:
    if isinstance(asked, SetReminder) and not asked.text:
        return _with_its_words(asked, request)
    people = asked.people if isinstance(asked, SetReminder) else (SPEAKER,)
    today, known = request.house.calendar.today, asked.time
    try:
        if known.when != When() and (when := schedule_timing.answered(known.when, words, today)):
            return replace(asked, time=replace(known, when=when), unsure=False)
        for way in (words, ("at", *words), ("in", *words)):
            if (said := time_said(way, people, request)) != ReminderTime():
                if known.day_of_month and not (said.crosser or said.recurs or said.when.day):
                    said = replace(known, when=said.when)
                return replace(asked, time=said, unsure=False)
    except NoSuchDate as impossible:
        return replace(asked, problem=impossible.message)
    return None


def _with_its_words(asked: SetReminder, request: Request) -> SetReminder | None:
    """Anything is an answer to "what about?", unless it is plainly a request of its own."""
    afresh = request.part(request.sentence, replace(request.context, asked=None))
    own = afresh.read(FrameKind.REMIND) or afresh.read(FrameKind.MANAGE_REMINDERS)
    typed = request.sentence.text.strip(QUOTES + ".!")
    if words_of(typed)[:1] not in (("to",), ("about",), ("that",)):
        own = own or afresh.read(Group.FOR_NOW)
    if own and isinstance(own.intent, SimpleIntent | Inquiry | SetReminder | ManageReminders):
        return None
    whole = request.part(Sentence.of(f"remind me {typed}"), afresh.context)
    found = whole.read(FrameKind.REMIND)
    if not (found and isinstance(found.intent, SetReminder) and found.intent.text):
        return None
    is_a_command = bool(own and not isinstance(own.intent, NotUnderstood))
    time = found.intent.time if asked.time == ReminderTime() else asked.time
    text = found.intent.text if asked.time == ReminderTime() else re.sub("(?i)^to ", "", typed)
    return replace(asked, text=text, time=time, unsure=is_a_command)
