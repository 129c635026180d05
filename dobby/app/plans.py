"""Wires plans, and whatever their steps can run."""

from dobby.app.timekeeping import WithTimekeeping
from dobby.outside.clients import ToolClients
from dobby.services.personal_messages import PersonalMessages
from dobby.services.plans.approval import Plans
from dobby.services.plans.drafting import PlanDrafter
from dobby.services.plans.plan_runner import PlanRunner
from dobby.services.plans.step_runner import StepRunner


class WithPlans(WithTimekeeping):
    """Adds drafting, approving and running a plan."""

    async def load_plans(self) -> None:
        self.tool_clients = ToolClients(
            proposals=self.proposals, readings=self.readings, record=self.record, clock=self.clock
        )
        self._stack.push_async_callback(self.tool_clients.close)
        self.personal_messages = PersonalMessages(
            outbox=self.outbox,
            is_linked=lambda: self.link.up,
            readings=self.readings,
            record=self.record,
            clock=self.clock,
        )
        self.step_runner = StepRunner(
            personal_messages=self.personal_messages,
            away=self.away,
            dispatcher=self.dispatcher,
            schedules=self.schedules,
            timers=self.timers,
            watches=self.watches,
            tool_clients=self.tool_clients,
        )
        self.plan_runner = PlanRunner(
            step_runner=self.step_runner,
            dispatcher=self.dispatcher,
            tool_clients=self.tool_clients,
            readings=self.readings,
            record=self.record,
            clock=self.clock,
        )
        self._stack.push_async_callback(self.plan_runner.tasks.cancel)
        self.plans = Plans(
            proposals=self.proposals,
            step_runner=self.step_runner,
            plan_runner=self.plan_runner,
            schedules=self.schedules,
            watches=self.watches,
            trust=self.trust,
            readings=self.readings,
            record=self.record,
            clock=self.clock,
        )
        self.drafter = PlanDrafter(
            plans=self.plans,
            step_runner=self.step_runner,
            schedules=self.schedules,
            watches=self.watches,
            watch_proposals=self.watch_proposals,
            readings=self.readings,
            clock=self.clock,
        )
        await self.plan_runner.load()
