"""Where a sentence about time or watching is told from one for now."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from dobby.readings.latest import View
from dobby.understanding.english.words import Sentence
from dobby.understanding.intents import (
    AnswerProposal,
    AskState,
    Confirm,
    DeviceQuestion,
    FixedReply,
    Inquiry,
    Intent,
    ManageStanding,
    NotUnderstood,
    RecentItems,
    RunCommands,
    RunLater,
    RunScene,
    SimpleIntent,
    SpeakerContext,
    StandingItem,
    StartWatch,
    WhichDevice,
)
from dobby.understanding.parsers import grammar
from dobby.understanding.parsers.templates import Template
from dobby.understanding.resolve import schedule_timing
from dobby.understanding.resolve.answers import answer_to
from dobby.understanding.resolve.conditions import ConditionResolver
from dobby.understanding.resolve.names import Names
from dobby.understanding.resolve.periods import Calendar
from dobby.understanding.resolve.standing_requests import StandingResolver, names_one
from dobby.understanding.resolve.targets import Targets
from dobby.understanding.resolve.timed_commands import TimedCommandResolver, is_timely
from dobby.understanding.resolve.watch_requests import WatchResolver, may_ask_for_one

_AGREES = Template(
    "[yes] (agreed|i agree|proceed|confirm|confirmed|start it|start watching|watch it|sounds"
    " good|do that|do)"
)


@dataclass(frozen=True)
class Precedence:
    view: View
    names: Names
    calendar: Calendar
    listed: Callable[[], Sequence[StandingItem]]
    for_now: Callable[[Sentence, SpeakerContext], Intent | None]

    def meaning(self, sentence: Sentence, context: SpeakerContext) -> Intent | None:
        """A reading for now wins, unless the words plainly speak of something that stands."""
        words, targets = sentence.words, Targets(self.names, context)
        chores = StandingResolver(self.listed, targets, self.calendar.today)
        if answer := self._answer(sentence, context, chores) or chores.more_time(sentence):
            return answer
        is_about_one = (
            names_one(words)
            or (words[0] == "skip" and is_timely(words))
            or isinstance(context.recent, RecentItems)
        )
        action = chores.read(sentence) if is_about_one else None
        if isinstance(action, ManageStanding) and (
            names_one(words) or words[0] not in ("turn", "switch", "set")
        ):
            return action
        now = self.for_now(sentence, context)
        if now and not isinstance(now, Inquiry | NotUnderstood | FixedReply):
            return now
        if found := self._watch(sentence, context, now):
            return found
        if isinstance(now, Inquiry):
            return chores.about_a_timer(words) or now
        if isinstance(later := self._later(sentence, context), RunLater):
            return later
        action = action if is_about_one else chores.read(sentence)
        if isinstance(action, ManageStanding):
            return action
        other = later or self._automation(sentence, context) or action
        return other or chores.about_a_timer(words) or now

    def _later(self, sentence: Sentence, context: SpeakerContext) -> RunLater | FixedReply | None:
        laters = TimedCommandResolver(
            self.calendar.today, replace(context, asked=None), self.for_now
        )
        return laters.meaning(sentence) if is_timely(sentence.words) else None

    def _watchings(self, context: SpeakerContext) -> WatchResolver:
        conditions = ConditionResolver(self.view, Targets(self.names, context), self.calendar.today)
        return WatchResolver(
            conditions, lambda it: self.for_now(it, context) or self._later(it, context)
        )

    def _watch(
        self, sentence: Sentence, context: SpeakerContext, now: Intent | None
    ) -> Intent | None:
        if not may_ask_for_one(sentence.words):
            return None
        found = self._watchings(context).asked_for(sentence)
        # "Tell me if the garage is open" asks how it is.
        words = set(sentence.words)
        is_for_now = (
            isinstance(now, AskState)
            and sentence.words[0] in ("tell", "let", "know")
            and "if" in words
            and words.isdisjoint(("left", "ever"))
        )
        return (
            None
            if is_for_now or (isinstance(now, Inquiry) and not isinstance(found, StartWatch))
            else found
        )

    def _automation(self, sentence: Sentence, context: SpeakerContext) -> Intent | None:
        is_one = may_ask_for_one(sentence.words) and not sentence.doubtful
        return self._watchings(context).automation(sentence) if is_one else None

    def _answer(
        self, sentence: Sentence, context: SpeakerContext, chores: StandingResolver
    ) -> Intent | None:
        words, asked = sentence.words, context.asked
        if isinstance(asked, ManageStanding) and len(asked.items) > 1 and not asked.every:
            return chores.chosen(asked, words)
        if isinstance(asked, RunLater) and (inner := _question_in(asked)):
            what = answer_to(inner, words, chores.targets)
            if isinstance(what, RunCommands | RunScene | WhichDevice | Confirm):
                return replace(asked, what=what, answers=None)
            return None
        if isinstance(asked, RunLater | ManageStanding) and asked.when:
            when = schedule_timing.answered(asked.when, words, self.calendar.today)
            return replace(asked, when=when) if when else None
        if context.offered and not asked and not sentence.doubtful:
            if grammar.YES.fits(words) or _AGREES.fits(words):
                return AnswerProposal(context.offered)
            meant = next((it for _, (it, *_) in grammar.PLAIN.matches(words)), None)
            if meant is SimpleIntent.NEVER_MIND and not context.recent:
                return AnswerProposal(context.offered, agree=False)
        return None


def _question_in(later: RunLater) -> WhichDevice | Confirm | DeviceQuestion | None:
    if later.answers and isinstance(later.what, RunCommands):
        return DeviceQuestion(later.what.commands, later.answers)
    return later.what if isinstance(later.what, WhichDevice | Confirm) else None
