"""Wires the pages, the API, MCP and voice to their services."""

import socket
from functools import partial

from dobby.ai.trial import ModelTrials
from dobby.app.conversation import WithConversation
from dobby.channels.mcp.tools import AgentTools
from dobby.channels.rate_limiter import RateLimiter
from dobby.channels.voice.server import VoiceServer
from dobby.channels.web.access import Access
from dobby.channels.web.card_revisions import CardRevisions
from dobby.channels.web.server import local_url
from dobby.channels.web.services import Services
from dobby.control.probe import probe
from dobby.host import encoder_files
from dobby.maintenance.ai_controls import AiControls
from dobby.maintenance.doctor import Doctor
from dobby.maintenance.encoder_upkeep import EncoderDownload
from dobby.maintenance.house_editor import HouseEditor
from dobby.maintenance.invitations import Invitations
from dobby.maintenance.redaction import Redactor
from dobby.record.connections import described
from dobby.record.favourites import Favourites
from dobby.services.fact_changes import FactChanges
from dobby.services.proposal_answers import ProposalAnswers
from dobby.services.reminder_changes import ReminderChanges
from dobby.services.sign_ins import SignIns
from dobby.services.standing_changes import StandingChanges
from dobby.services.standing_previews import StandingPreviews
from dobby.services.taps import Taps
from dobby.values.checked_clock import CheckedClock


class WithChannels(WithConversation):
    """Adds the ways to reach Dobby. None is served yet."""

    async def wire_channels(self, listener: socket.socket) -> None:
        address, port = listener.getsockname()[:2]
        self.url = local_url(address, port)
        self.sign_ins = SignIns(
            queries=self.record.queries, readings=self.readings, clock=self.clock
        )
        self.favourites = Favourites(self.record.queries)
        await self.sign_ins.load()
        await self.favourites.load()
        rate_limiter = RateLimiter(readings=self.readings, clock=self.clock)
        self.voice_server = VoiceServer(
            readings=self.readings,
            pipeline=self.pipeline,
            hass_queries=self.hass_queries,
            rate_limiter=rate_limiter,
            tell_owners=self.notices.tell,
            loudspeakers=self.loudspeakers,
            ended=self.dispatcher.ended,
            clock=self.clock,
        )
        self._stack.push_async_callback(self.voice_server.close)
        model_trials = ModelTrials(gateway=self.gateway, readings=self.readings)
        standing_changes = StandingChanges(
            away=self.away,
            schedules=self.schedules,
            timers=self.timers,
            watches=self.watches,
            watch_proposals=self.watch_proposals,
            breaches=self.breaches,
            readings=self.readings,
            record=self.record,
            clock=self.clock,
        )
        encoder_download = EncoderDownload(encoder_files.download_folder(self._data))
        self._stack.push_async_callback(encoder_download.tasks.cancel)
        self.services = Services(
            reminders=self.reminders,
            reminder_changes=ReminderChanges(
                reminders=self.reminders, record=self.record, clock=self.clock
            ),
            loudspeakers=self.loudspeakers,
            kitchen_timers=self.kitchen_timers,
            hass_queries=self.hass_queries,
            standing_changes=standing_changes,
            away=self.away,
            standing_previews=StandingPreviews(
                changes=standing_changes, schedules=self.schedules, watches=self.watches
            ),
            fact_changes=FactChanges(facts=self.facts, record=self.record, clock=self.clock),
            phrasebook=self.phrasebook,
            phrase_teacher=self.phrase_teacher,
            ai_controls=AiControls(
                reviews=self.reviews,
                open_turns=self.open_turns,
                plan_runner=self.plan_runner,
                trust=self.trust,
                breaches=self.breaches,
                record=self.record,
                clock=self.clock,
            ),
            house_editor=HouseEditor(
                house_file=self.house_file,
                bindings=self.bindings,
                model_trials=model_trials,
                schedules=self.schedules,
                watches=self.watches,
                record=self.record,
            ),
            invitations=Invitations(readings=self.readings, record=self.record, clock=self.clock),
            readings=self.readings,
            record=self.record,
            clock=self.clock,
            house_file=self.house_file,
            started_with=self.house_file.house,
            access=Access(sign_ins=self.sign_ins, readings=self.readings, port=port),
            sign_ins=self.sign_ins,
            join_requests=self.join_requests,
            taps=Taps(
                dispatcher=self.dispatcher,
                favourites=self.favourites,
                record=self.record,
                clock=self.clock,
            ),
            proposal_answers=ProposalAnswers(
                proposals=self.proposals, plans=self.plans, trust=self.trust, readings=self.readings
            ),
            rate_limiter=rate_limiter,
            right_of_way=self.right_of_way,
            card_revisions=self._stack.enter_context(
                CardRevisions(self.readings, self.clock).kept()
            ),
            favourites=self.favourites,
            pipeline=self.pipeline,
            dialogues=self.dialogues,
            dispatcher=self.dispatcher,
            proposals=self.proposals,
            bindings=self.bindings,
            standing=self.standing,
            schedules=self.schedules,
            timers=self.timers,
            watches=self.watches,
            breaches=self.breaches,
            watch_proposals=self.watch_proposals,
            gateway=self.gateway,
            ai_switch=self.ai_switch,
            model_parser=self.model_parser,
            model_trials=model_trials,
            open_turns=self.open_turns,
            reviews=self.reviews,
            plans=self.plans,
            plan_runner=self.plan_runner,
            trust=self.trust,
            facts=self.facts,
            tool_clients=self.tool_clients,
            agent_tools=AgentTools(
                reminders=self.reminders,
                reminder_handler=self.pipeline.handlers.reminders,
                kitchen_timers=self.kitchen_timers,
                kitchen_timer_handler=self.pipeline.handlers.kitchen_timers,
                policy=self.policy,
                exchanges=self.pipeline.exchanges,
                proposal_handler=self.pipeline.handlers.proposals,
                dispatcher=self.dispatcher,
                standing=self.standing,
                lookups=self.lookups,
                readings=self.readings,
                record=self.record,
                clock=self.clock,
            ),
            lookups=self.lookups,
            reports=self.reports,
            personal_messages=self.personal_messages,
            redactor=Redactor(
                proposals=self.proposals,
                outbox=self.outbox,
                reminders=self.reminders,
                kitchen_timers=self.kitchen_timers,
                gateway=self.gateway,
                open_turns=self.open_turns,
                tool_selector=self.tool_selector,
                facts=self.facts,
                phrasebook=self.phrasebook,
                briefs=self.briefs,
                readings=self.readings,
                record=self.record,
                clock=self.clock,
            ),
            doctor=self._doctor(),
            encoder_download=encoder_download,
            loops=self.loops,
        )

    def _doctor(self) -> Doctor:
        # It examines the machine's own clock, and not the one that Dobby has corrected.
        machine_clock = self.clock.machine if isinstance(self.clock, CheckedClock) else self.clock
        return Doctor(
            partial(probe, self._endpoint, machine_clock),
            partial(described, self._database),
            self.house_file.path,
            self._data,
            self.clock,
            self.loops,
        )
