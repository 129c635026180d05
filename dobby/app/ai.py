"""Wires the model's gateway, and all that uses it."""

from dobby.ai.briefs import Briefs
from dobby.ai.gateway import ModelGateway
from dobby.ai.open_turns import OpenTurns
from dobby.ai.parser import ModelParser
from dobby.ai.reviews import Reviews
from dobby.ai.switch import AiSwitch
from dobby.ai.tool_selection import ToolSelector
from dobby.app.plans import WithPlans
from dobby.proposals.facts import Facts
from dobby.services.lookups import Lookups
from dobby.understanding.device_search import names_a_private_device


class WithAi(WithPlans):
    """Adds turns, facts, briefs and reviews."""

    async def load_ai(self) -> None:
        """Whatever the last stop cut off is ended, and said to be."""
        self.gateway = ModelGateway(readings=self.readings, record=self.record, clock=self.clock)
        self._stack.push_async_callback(self.gateway.close)
        self.lookups = Lookups(record=self.record, hass_queries=self.hass_queries, clock=self.clock)
        self.facts = Facts(
            proposals=self.proposals,
            readings=self.readings,
            record=self.record,
            clock=self.clock,
            names_a_secret=lambda person, text: names_a_private_device(
                self.readings.view(person), text
            ),
        )
        self.tool_selector = ToolSelector(tool_clients=self.tool_clients, clock=self.clock)
        self.open_turns = OpenTurns(
            gateway=self.gateway, readings=self.readings, record=self.record, clock=self.clock
        )
        self.model_parser = ModelParser(
            reminders=self.reminders,
            kitchen_timers=self.kitchen_timers,
            gateway=self.gateway,
            tool_selector=self.tool_selector,
            tool_clients=self.tool_clients,
            lookups=self.lookups,
            standing=self.standing,
            facts=self.facts,
            readings=self.readings,
            record=self.record,
        )
        self.briefs = Briefs(
            proposals=self.proposals,
            schedules=self.schedules,
            gateway=self.gateway,
            tool_selector=self.tool_selector,
            readings=self.readings,
            record=self.record,
            clock=self.clock,
        )
        self._stack.push_async_callback(self.briefs.tasks.cancel)
        self._stack.enter_context(self.schedules.brief_due.subscribe(self.briefs.start))
        self.reviews = Reviews(
            gateway=self.gateway,
            lookups=self.lookups,
            standing=self.standing,
            plans=self.plans,
            step_runner=self.step_runner,
            facts=self.facts,
            readings=self.readings,
            record=self.record,
            clock=self.clock,
        )
        self._stack.push_async_callback(self.reviews.tasks.cancel)
        self.ai_switch = AiSwitch(
            gateway=self.gateway,
            trust=self.trust,
            tool_clients=self.tool_clients,
            tool_selector=self.tool_selector,
            house_file=self.house_file,
            readings=self.readings,
            record=self.record,
            clock=self.clock,
        )
        await self.facts.load()
        cut_off = await self.gateway.load()
        self.reviews.report_downtime(cut_off)
        self.briefs.report_downtime(cut_off)
        await self.open_turns.close_those_cut_off()
