"""All that has to do with the AI, put together."""

from datetime import datetime, timedelta

from dobby.ai.briefs import Briefs
from dobby.ai.gateway import ModelGateway
from dobby.ai.open_turns import OpenTurns
from dobby.ai.parser import ModelParser
from dobby.ai.reviews import Reviews
from dobby.ai.tool_selection import ToolSelector
from dobby.ai.trial import Trial, try_model
from dobby.control.dispatcher import Dispatcher
from dobby.conversation.policy import Heeder
from dobby.house.sections import Model
from dobby.house.visibility import rooms_of
from dobby.maintenance.periodic_jobs import PeriodicJobs
from dobby.outside.clients import ToolClients
from dobby.proposals.facts import Facts
from dobby.record.entries import Line
from dobby.services.lookups import Lookups
from dobby.services.plans.approval import Plans
from dobby.services.plans.drafting import PlanDrafter
from dobby.services.plans.plan_runner import PlanRunner
from dobby.services.plans.step_runner import StepRunner
from dobby.services.standing import StandingItems
from dobby.thread.report import Report, gathered, worded
from dobby.understanding.device_search import names_in
from dobby.understanding.english.words import words_of
from dobby.values.decisions import Refusal
from dobby.values.periods import Period


class Mind:
    def __init__(self, dispatcher: Dispatcher, standing: StandingItems, lookups: Lookups) -> None:
        schedules = standing.schedules
        around = schedules.readings, schedules.record, schedules.clock
        self.tool_clients = ToolClients(standing.proposals, *around)
        step_runner = StepRunner(dispatcher, standing, self.tool_clients)
        tool_selector = ToolSelector(self.tool_clients, schedules.clock)
        self._readings, self._record, self._clock = around
        self.trust = dispatcher.trust
        self.gateway = ModelGateway(*around)
        self.facts = Facts(standing.proposals, *around, self._names_a_secret)
        self.plans = Plans(standing.proposals, step_runner, PlanRunner(step_runner))
        self.briefs = Briefs(standing.proposals, schedules, self.gateway, tool_selector)
        self.drafter = PlanDrafter(self.plans)
        heeder = Heeder(schedules.readings, self.drafter, self.briefs)
        self.open_turns = OpenTurns(self.gateway, *around)
        self.model_parser = ModelParser(
            self.gateway, lookups, standing, heeder, self.facts, tool_selector, self.open_turns
        )
        self.reviews = Reviews(self.gateway, lookups, self.plans, self.facts)
        self.rounds = PeriodicJobs(self.gateway, self.facts, *around)
        self._tried: tuple[Model, Trial] | None = None

    async def load(self) -> None:
        """Whatever the last stop cut off is ended, and said to be."""
        await self.facts.load()
        self.reviews.report_downtime(cut_off := await self.gateway.load())
        self.briefs.report_downtime(cut_off)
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
        if model and is_due and not self.gateway.off:
            self._tried = model, await try_model(model)

    def recheck(self) -> None:
        """After the house file or the switch has changed."""
        self.gateway.recheck()
        self.trust.recheck()
        self.tool_clients.recheck()
        self.model_parser.tool_selector.forget()
        if self.gateway.off:
            self.trust.end(self.trust.windows)

    async def forget_words(self, line: Line, since: datetime) -> None:
        """Drops every copy of a redacted line that a later turn could be sent.

        What it gave Dobby to keep was made no earlier than `since`.
        """
        self.model_parser.tool_selector.forget()
        await self.facts.forget_quoted_in(line.text, since)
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
        await self.tool_clients.close()
        await self.gateway.close()


def _connection(model: Model | None) -> object:
    """The settings that a trial puts to the test."""
    return (model.base_url, model.name, model.extra_body) if model else None
