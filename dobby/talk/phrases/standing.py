"""Where a sentence about time or watching is told from one for now."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from dobby.readings.latest import View
from dobby.talk.phrases import grammar, timings
from dobby.talk.phrases.chores import Chores, names_one
from dobby.talk.phrases.conditions import Conditions
from dobby.talk.phrases.laters import Laters, is_timely
from dobby.talk.phrases.meanings import (
    Agreement,
    Clarify,
    Confirm,
    Declined,
    Inquiry,
    Kept,
    Later,
    Listed,
    Manage,
    Meaning,
    NotUnderstood,
    Order,
    Plain,
    Question,
    RunScene,
    Setting,
    Watching,
    Which,
)
from dobby.talk.phrases.names import Names
from dobby.talk.phrases.periods import Calendar
from dobby.talk.phrases.replies import answer_to
from dobby.talk.phrases.targets import Targets
from dobby.talk.phrases.templates import Template
from dobby.talk.phrases.watching import Watchings, may_ask_for_one
from dobby.talk.phrases.words import Sentence

_AGREES = Template(
    "[yes] (agreed|i agree|proceed|confirm|confirmed|start it|start watching|watch it|sounds"
    " good|do that|do)"
)


@dataclass(frozen=True)
class Standing:
    view: View
    names: Names
    calendar: Calendar
    listed: Callable[[], Sequence[Listed]]
    for_now: Callable[[Sentence, Setting], Meaning | None]

    def meaning(self, sentence: Sentence, setting: Setting) -> Meaning | None:
        """A reading for now wins, unless the words plainly speak of something that stands."""
        words, targets = sentence.words, Targets(self.names, setting)
        chores = Chores(self.listed, targets, self.calendar.today)
        if answer := self._answer(sentence, setting, chores) or chores.more_time(sentence):
            return answer
        is_about_one = (
            names_one(words)
            or (words[0] == "skip" and is_timely(words))
            or isinstance(setting.recent, Kept)
        )
        chore = chores.read(sentence) if is_about_one else None
        if isinstance(chore, Manage) and (
            names_one(words) or words[0] not in ("turn", "switch", "set")
        ):
            return chore
        now = self.for_now(sentence, setting)
        if now and not isinstance(now, Inquiry | NotUnderstood | Declined):
            return now
        if found := self._watch(sentence, setting, now):
            return found
        if isinstance(now, Inquiry):
            return chores.about_a_timer(words) or now
        if isinstance(later := self._later(sentence, setting), Later):
            return later
        chore = chore if is_about_one else chores.read(sentence)
        if isinstance(chore, Manage):
            return chore
        other = later or self._automation(sentence, setting) or chore
        return other or chores.about_a_timer(words) or now

    def _later(self, sentence: Sentence, setting: Setting) -> Later | Declined | None:
        laters = Laters(self.calendar.today, replace(setting, asked=None), self.for_now)
        return laters.meaning(sentence) if is_timely(sentence.words) else None

    def _watchings(self, setting: Setting) -> Watchings:
        conditions = Conditions(self.view, Targets(self.names, setting), self.calendar.today)
        return Watchings(
            conditions, lambda it: self.for_now(it, setting) or self._later(it, setting)
        )

    def _watch(self, sentence: Sentence, setting: Setting, now: Meaning | None) -> Meaning | None:
        if not may_ask_for_one(sentence.words):
            return None
        found = self._watchings(setting).asked_for(sentence)
        # "Tell me if the garage is open" asks how it is.
        words = set(sentence.words)
        is_for_now = (
            isinstance(now, Question)
            and sentence.words[0] in ("tell", "let", "know")
            and "if" in words
            and words.isdisjoint(("left", "ever"))
        )
        return (
            None
            if is_for_now or (isinstance(now, Inquiry) and not isinstance(found, Watching))
            else found
        )

    def _automation(self, sentence: Sentence, setting: Setting) -> Meaning | None:
        is_one = may_ask_for_one(sentence.words) and not sentence.doubtful
        return self._watchings(setting).automation(sentence) if is_one else None

    def _answer(self, sentence: Sentence, setting: Setting, chores: Chores) -> Meaning | None:
        words, asked = sentence.words, setting.asked
        if isinstance(asked, Manage) and len(asked.items) > 1 and not asked.every:
            return chores.chosen(asked, words)
        if isinstance(asked, Later) and (inner := _question_in(asked)):
            what = answer_to(inner, words, chores.targets)
            if isinstance(what, Order | RunScene | Which | Confirm):
                return replace(asked, what=what, answers=None)
            return None
        if isinstance(asked, Later | Manage) and asked.when:
            when = timings.answered(asked.when, words, self.calendar.today)
            return replace(asked, when=when) if when else None
        if setting.offered and not asked and not sentence.doubtful:
            if grammar.YES.fits(words) or _AGREES.fits(words):
                return Agreement(setting.offered)
            meant = next((it for _, (it, *_) in grammar.PLAIN.matches(words)), None)
            if meant is Plain.NEVER_MIND and not setting.recent:
                return Agreement(setting.offered, agree=False)
        return None


def _question_in(later: Later) -> Which | Confirm | Clarify | None:
    if later.answers and isinstance(later.what, Order):
        return Clarify(later.what.commands, later.answers)
    return later.what if isinstance(later.what, Which | Confirm) else None
