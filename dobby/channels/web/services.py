"""The services that request handlers call. `dobby/app/channels.py` makes them."""

from dataclasses import dataclass

from aiohttp import web

from dobby.ai.gateway import ModelGateway
from dobby.ai.open_turns import OpenTurns
from dobby.ai.parser import ModelParser
from dobby.ai.reviews import Reviews
from dobby.ai.switch import AiSwitch
from dobby.ai.trial import ModelTrials
from dobby.channels.mcp.tools import AgentTools
from dobby.channels.rate_limiter import RateLimiter
from dobby.channels.web.access import Access
from dobby.channels.web.card_revisions import CardRevisions
from dobby.control.dispatcher import Dispatcher
from dobby.control.hass_queries import HassQueries
from dobby.control.loudspeakers import Loudspeakers
from dobby.control.trust import Trust
from dobby.conversation.dialogue import Dialogues
from dobby.conversation.pipeline import Pipeline
from dobby.house.house_file import HouseFile
from dobby.house.model import House
from dobby.kitchen_timers.service import KitchenTimers
from dobby.maintenance.ai_controls import AiControls
from dobby.maintenance.doctor import Doctor
from dobby.maintenance.encoder_upkeep import EncoderDownload
from dobby.maintenance.house_editor import HouseEditor
from dobby.maintenance.invitations import Invitations
from dobby.maintenance.redaction import Redactor
from dobby.outside.clients import ToolClients
from dobby.proposals.bindings import Bindings
from dobby.proposals.facts import Facts
from dobby.proposals.service import Proposals
from dobby.readings.latest import Readings
from dobby.record.favourites import Favourites
from dobby.record.writer import Record
from dobby.reminders.service import Reminders
from dobby.schedules.away import Away
from dobby.schedules.service import Schedules
from dobby.schedules.timers import Timers
from dobby.services.fact_changes import FactChanges
from dobby.services.join_requests import JoinRequests
from dobby.services.lookups import Lookups
from dobby.services.personal_messages import PersonalMessages
from dobby.services.phrasebook.phrases import Phrasebook
from dobby.services.phrasebook.teaching import PhraseTeacher
from dobby.services.plans.approval import Plans
from dobby.services.plans.plan_runner import PlanRunner
from dobby.services.proposal_answers import ProposalAnswers
from dobby.services.reminder_changes import ReminderChanges
from dobby.services.reports import Reports
from dobby.services.sign_ins import SignIns
from dobby.services.standing import StandingItems
from dobby.services.standing_changes import StandingChanges
from dobby.services.standing_previews import StandingPreviews
from dobby.services.taps import Taps
from dobby.values.clock import Clock
from dobby.values.loops import Loops
from dobby.values.right_of_way import RightOfWay
from dobby.watches.breaches import Breaches
from dobby.watches.proposals import WatchProposals
from dobby.watches.service import Watches


@dataclass(frozen=True, kw_only=True)
class Services:
    """Every service that a route may use. None is reached through another."""

    readings: Readings
    record: Record
    clock: Clock
    house_file: HouseFile
    house_editor: HouseEditor
    invitations: Invitations
    started_with: House
    access: Access
    sign_ins: SignIns
    join_requests: JoinRequests
    taps: Taps
    proposal_answers: ProposalAnswers
    rate_limiter: RateLimiter
    right_of_way: RightOfWay
    card_revisions: CardRevisions
    favourites: Favourites
    pipeline: Pipeline
    dialogues: Dialogues
    dispatcher: Dispatcher
    hass_queries: HassQueries
    proposals: Proposals
    bindings: Bindings
    standing: StandingItems
    standing_changes: StandingChanges
    standing_previews: StandingPreviews
    schedules: Schedules
    away: Away
    timers: Timers
    kitchen_timers: KitchenTimers
    loudspeakers: Loudspeakers
    watches: Watches
    breaches: Breaches
    reminders: Reminders
    reminder_changes: ReminderChanges
    watch_proposals: WatchProposals
    gateway: ModelGateway
    ai_switch: AiSwitch
    ai_controls: AiControls
    model_parser: ModelParser
    model_trials: ModelTrials
    open_turns: OpenTurns
    reviews: Reviews
    plans: Plans
    plan_runner: PlanRunner
    trust: Trust
    facts: Facts
    personal_messages: PersonalMessages
    phrasebook: Phrasebook
    fact_changes: FactChanges
    phrase_teacher: PhraseTeacher
    tool_clients: ToolClients
    agent_tools: AgentTools
    lookups: Lookups
    reports: Reports
    redactor: Redactor
    doctor: Doctor
    encoder_download: EncoderDownload
    loops: Loops


SERVICES = web.AppKey("services", Services)
