"""All that has to do with the AI, put together."""

from datetime import datetime, timedelta

from dobby.control.dispatcher import Dispatcher
from dobby.house.sections import Model
from dobby.house.sight import rooms_of
from dobby.outside.hands import Hands
from dobby.proposals.facts import Memory
from dobby.record.entries import Line
from dobby.talk.model.adviser import Adviser
from dobby.talk.model.briefs import Briefs
from dobby.talk.model.heeding import Heeder
from dobby.talk.model.leash import Leash
from dobby.talk.model.open_turns import OpenTurns
from dobby.talk.model.outreach import Outreach
from dobby.talk.model.reviews import Reviews
from dobby.talk.model.trial import Trial, try_model
from dobby.talk.phrases.words import words_of
from dobby.talk.plans.approval import Plans
from dobby.talk.plans.drafting import Drafter
from dobby.talk.plans.performing import Performer
from dobby.talk.plans.running import Runner
from dobby.talk.registers import Registers
from dobby.talk.rounds import Rounds
from dobby.talk.tools.library import Library
from dobby.talk.tools.roster import names_in
from dobby.thread.report import Report, gathered, worded
from dobby.values.periods import Period
from dobby.values.plans import Refusal


class Mind:
    def __init__(self, dispatcher: Dispatcher, registers: Registers, library: Library) -> None:
        book = registers.book
        around = book.readings, book.record, book.clock
        self.hands = Hands(registers.desk, *around)
        performer = Performer(dispatcher, registers, self.hands)
        outreach = Outreach(self.hands, book.clock)
        self._readings, self._record, self._clock = around
        self.trust = dispatcher.trust
        self.leash = Leash(*around)
        self.memory = Memory(registers.desk, *around, self._names_a_secret)
        self.plans = Plans(registers.desk, performer, Runner(performer))
        self.briefs = Briefs(registers.desk, book, self.leash, outreach)
        self.drafter = Drafter(self.plans)
        heeder = Heeder(book.readings, self.drafter, self.briefs)
        self.open_turns = OpenTurns(self.leash, *around)
        self.adviser = Adviser(
            self.leash, library, registers, heeder, self.memory, outreach, self.open_turns
        )
        self.reviews = Reviews(self.leash, library, self.plans, self.memory)
        self.rounds = Rounds(self.leash, self.memory, *around)
        self._tried: tuple[Model, Trial] | None = None

    async def load(self) -> None:
        """Whatever the last stop cut off is ended, and said to be."""
        await self.memory.load()
        self.reviews.own_up(cut_off := await self.leash.load())
        self.briefs.own_up(cut_off)
        await self.plans.runner.load()
        await self.open_turns.close_those_cut_off()

    @property
    def last_trial(self) -> Trial | None:
        """How the model did when its form was saved, unless it has been changed since."""
        model, trial = self._tried or (None, None)
        return trial if _connection(model) == _connection(self._readings.house.model) else None

    async def try_saved_model(self, before: Model | None) -> None:
        """Try the model if it is another one now, or did not pass last time."""
        model, last = self._readings.house.model, self.last_trial
        is_due = _connection(model) != _connection(before) or (last and not last.passed)
        if model and is_due and not self.leash.off:
            self._tried = model, await try_model(model)

    def recheck(self) -> None:
        """After the house file or the switch has changed."""
        self.leash.recheck()
        self.trust.recheck()
        self.hands.recheck()
        self.adviser.outreach.forget()
        if self.leash.off:
            self.trust.end(self.trust.windows)

    async def forget_words(self, line: Line, since: datetime) -> None:
        """Drops every copy of a redacted line that a later turn could be sent.

        What it gave Dobby to keep was made no earlier than `since`.
        """
        self.adviser.outreach.forget()
        await self.memory.forget_quoted_in(line.text, since)
        await self.briefs.stop(await self.briefs.topics_in(line.text, since))

    async def last_week(self, person: str) -> tuple[Report, str] | Refusal:
        """The report for the seven days up to now, and its words."""
        if rooms_of(self._readings.house, person) is not None:
            return Refusal("The report is about the whole house. Ask an owner for it.", "role")
        await self._record.flush()
        house, now = self._readings.house, self._clock.now()
        week, reader = Period(now - timedelta(7), now), self._readings.view(person).reader
        report = await gathered(self._record.queries, self._readings, week, reader)
        return report, worded(report, house, self._readings.locale)

    def _names_a_secret(self, person: str, text: str) -> bool:
        """Of what they can see: a refusal must not tell anyone else that it exists."""
        view = self._readings.view(person)
        named = names_in(view).private_in(words_of(text))
        # Where somebody is may be private, and their name is not.
        return any(not view.house.devices[it].kind.is_somebody for it in named)

    async def close(self) -> None:
        await self.reviews.tasks.cancel()
        await self.plans.runner.tasks.cancel()
        await self.briefs.tasks.cancel()
        await self.hands.close()
        await self.leash.close()


def _connection(model: Model | None) -> object:
    """The settings that a trial puts to the test."""
    return (model.base_url, model.name, model.extra_body) if model else None
