"""Asking a parser for frames in the order of precedence, and handing each kind to its resolver."""

from collections.abc import Callable, Iterable
from functools import cache
from itertools import chain
from typing import TypeAlias, assert_never

from dobby.understanding.english.words import Sentence, Words
from dobby.understanding.frames import Frame, FrameKind, Interpretation, Parser, PartKind
from dobby.understanding.intents import SpeakerContext
from dobby.understanding.resolve import (
    absences,
    announcements,
    answers,
    clauses,
    conditional_commands,
    device_commands,
    device_edits,
    energy_questions,
    free_text,
    history_questions,
    kitchen_timer_changes,
    loose_questions,
    near_misses,
    new_kitchen_timers,
    phrase_requests,
    pictures,
    questions,
    reminder_changes,
    reminder_requests,
    room_cleaning,
    scenes,
    simple_requests,
    standing_requests,
    telling,
    timed_commands,
    watch_requests,
)
from dobby.understanding.resolve.lexicon import HouseLexicon
from dobby.understanding.resolve.precedence import PRECEDENCE
from dobby.understanding.resolve.request import Group, Request, Surroundings
from dobby.understanding.resolve.targets import Targets

Resolve: TypeAlias = Callable[[Iterable[Frame], Request], Interpretation | None]


class Resolver:
    """The `Request` for one sentence in one context. It remembers what each kind came to."""

    def __init__(
        self, parser: Parser, house: Surroundings, sentence: Sentence, context: SpeakerContext
    ) -> None:
        self.sentence = sentence
        self.context = context
        self.house = house
        self.targets = Targets(house.names, context)
        self._parser = parser
        self._lexicon = HouseLexicon(house, self.targets)
        self._found: dict[FrameKind | Group, Interpretation | None] = {}

    def frames(self, kind: FrameKind | PartKind, words: Words | None = None) -> Iterable[Frame]:
        sentence = self.sentence if words is None else self.sentence.with_words(words)
        return self._parser(kind, sentence, self._lexicon)

    def read(self, what: FrameKind | Group) -> Interpretation | None:
        if what not in self._found:
            self._found[what] = self._winner(what) if isinstance(what, Group) else self._bound(what)
        return self._found[what]

    def part(self, sentence: Sentence, context: SpeakerContext | None = None) -> "Resolver":
        return Resolver(self._parser, self.house, sentence, context or self.context)

    def _winner(self, group: Group) -> Interpretation | None:
        request = self
        if group is Group.FOR_NOW:
            request = self.part(self.sentence, clauses.with_a_sure_room(self))
        for reads, only_if, giving in PRECEDENCE[group]:
            if only_if is None or only_if(request):
                found = request.read(reads)
                if found and (giving is None or giving(found.intent)):
                    return found
        return None

    def _bound(self, kind: FrameKind) -> Interpretation | None:
        frames = iter(self._parser(kind, self.sentence, self._lexicon))
        first = next(frames, None)
        return _resolver_for(kind)(chain((first,), frames), self) if first else None


@cache
def _resolver_for(kind: FrameKind) -> Resolve:  # noqa: C901
    match kind:
        case FrameKind.COMMAND:
            return device_commands.command
        case FrameKind.COMMAND_RUN | FrameKind.CLAUSES:
            return clauses.several
        case FrameKind.COMMAND_AGAIN:
            return device_commands.follow_up
        case FrameKind.RUN_SCENE:
            return scenes.run
        case FrameKind.CLEAN_ROOM:
            return room_cleaning.clean
        case FrameKind.ANNOUNCE:
            return announcements.announce
        case FrameKind.PICTURE:
            return pictures.show
        case FrameKind.SAVE_SCENE:
            return scenes.save
        case FrameKind.QUESTION:
            return questions.question
        case FrameKind.QUESTION_AGAIN:
            return questions.follow_up
        case FrameKind.LOOSE_QUESTION:
            return loose_questions.question
        case FrameKind.HISTORY:
            return history_questions.history
        case FrameKind.HISTORY_AGAIN:
            return history_questions.follow_up
        case FrameKind.OUTLOOK:
            return history_questions.outlook
        case FrameKind.ENERGY:
            return energy_questions.question
        case FrameKind.TIMED_COMMAND:
            return timed_commands.one
        case FrameKind.TIMED_PAIR:
            return timed_commands.pair
        case FrameKind.CONDITIONAL_COMMAND:
            return conditional_commands.conditional
        case FrameKind.NEW_CONDITION:
            return conditional_commands.new_condition
        case FrameKind.ABSENCE:
            return absences.absence
        case FrameKind.WATCH:
            return watch_requests.watch
        case FrameKind.AUTOMATION:
            return watch_requests.automation
        case FrameKind.MANAGE:
            return standing_requests.manage
        case FrameKind.MORE_TIME:
            return standing_requests.more_time
        case FrameKind.TIMER_QUESTION:
            return standing_requests.timer_question
        case FrameKind.NEW_KITCHEN_TIMER:
            return new_kitchen_timers.new_timers
        case FrameKind.KITCHEN_TIMER:
            return kitchen_timer_changes.change
        case FrameKind.KITCHEN_TIMER_ANSWER:
            return kitchen_timer_changes.answer
        case FrameKind.ANSWER:
            return answers.answer
        case FrameKind.SIMPLE | FrameKind.AI_REQUEST:
            return simple_requests.simple
        case FrameKind.SEARCH:
            return simple_requests.search
        case FrameKind.COURTESY:
            return simple_requests.courtesy
        case FrameKind.REMEMBER:
            return free_text.remember
        case FrameKind.PHRASEBOOK:
            return phrase_requests.request_about_phrases
        case FrameKind.REMIND:
            return reminder_requests.set_reminder
        case FrameKind.MANAGE_REMINDERS:
            return reminder_changes.change
        case FrameKind.FORGET | FrameKind.DROP_FACT:
            return free_text.forget
        case FrameKind.REVIEW:
            return free_text.review
        case FrameKind.START_BRIEF | FrameKind.STOP_BRIEF:
            return free_text.brief
        case FrameKind.EDIT_DEVICE | FrameKind.PERHAPS_EDIT_DEVICE:
            return device_edits.edit
        case FrameKind.TELL:
            return telling.tell
        case FrameKind.WORDS_TO_TELL:
            return telling.words_to_tell
        case FrameKind.UNREAD:
            return near_misses.unread
        case _:
            assert_never(kind)
