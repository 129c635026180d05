"""The only wiring. Parts start in order, and stop in reverse, even from half-way."""

import socket
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial

from dobby.ai.briefs import Briefs
from dobby.ai.gateway import ModelGateway
from dobby.ai.open_turns import OpenTurns
from dobby.ai.parser import ModelParser
from dobby.ai.reviews import Reviews
from dobby.ai.switch import AiSwitch
from dobby.ai.tool_selection import ToolSelector
from dobby.ai.trial import ModelTrials
from dobby.channels.mcp.tools import AgentTools
from dobby.channels.rate_limiter import RateLimiter
from dobby.channels.voice.server import VoiceServer
from dobby.channels.web.access import Access
from dobby.channels.web.card_revisions import CardRevisions
from dobby.channels.web.ingress import IngressListener
from dobby.channels.web.server import local_url, serving
from dobby.channels.web.services import Services
from dobby.control import heartbeat
from dobby.control.button_presses import ButtonPresses
from dobby.control.discovery import Discovery
from dobby.control.dispatcher import Dispatcher
from dobby.control.following import Follower
from dobby.control.hass_queries import HassQueries
from dobby.control.loudspeakers import Loudspeakers
from dobby.control.notifier import Notifier
from dobby.control.outcome_writer import OutcomeWriter
from dobby.control.probe import probe
from dobby.control.supervisor import Supervisor
from dobby.control.trust import Trust
from dobby.conversation.dialogue import Dialogues
from dobby.conversation.exact_words import ExactWords
from dobby.conversation.exchange import Exchanges
from dobby.conversation.grammar_reader import GrammarReader
from dobby.conversation.guess_reader import GuessReader
from dobby.conversation.handlers.ai_activity import AiActivityHandler
from dobby.conversation.handlers.briefs import BriefHandler
from dobby.conversation.handlers.commands import CommandHandler
from dobby.conversation.handlers.device_edits import DeviceEditHandler
from dobby.conversation.handlers.dispatch import Handlers
from dobby.conversation.handlers.facts import FactHandler
from dobby.conversation.handlers.kitchen_timers import KitchenTimerHandler
from dobby.conversation.handlers.personal_messages import PersonalMessageHandler
from dobby.conversation.handlers.phrases import PhraseHandler
from dobby.conversation.handlers.pictures import PictureHandler
from dobby.conversation.handlers.proposals import ProposalHandler
from dobby.conversation.handlers.questions import QuestionHandler
from dobby.conversation.handlers.reminders import ReminderHandler
from dobby.conversation.handlers.schedules import ScheduleHandler
from dobby.conversation.handlers.standing import StandingHandler
from dobby.conversation.handlers.taking_back import TakingBackHandler
from dobby.conversation.handlers.watches import WatchHandler
from dobby.conversation.learning import Learner
from dobby.conversation.model_reader import ModelReader
from dobby.conversation.offers import Offers
from dobby.conversation.pipeline import Pipeline
from dobby.conversation.policy import Policy
from dobby.hass.dates import compare_clocks
from dobby.hass.link import Link
from dobby.hass.session import BadToken, HassEndpoint
from dobby.host import encoder_files
from dobby.host.folders import DataFolder
from dobby.house.ai_limits import unknown_preset
from dobby.house.house_file import HouseFile
from dobby.kitchen_timers.ringer import Ringer
from dobby.kitchen_timers.service import KitchenTimers
from dobby.maintenance.ai_controls import AiControls
from dobby.maintenance.clock_monitor import ClockMonitor
from dobby.maintenance.doctor import Doctor
from dobby.maintenance.encoder_upkeep import EncoderDownload
from dobby.maintenance.house_changes import HouseChanges
from dobby.maintenance.house_editor import HouseEditor
from dobby.maintenance.identities import IdentityTracker
from dobby.maintenance.invitations import Invitations
from dobby.maintenance.leftovers import Leftovers
from dobby.maintenance.nightly import ONE_ROUND, Nightly
from dobby.maintenance.periodic_jobs import PeriodicJobs
from dobby.maintenance.redaction import Redactor
from dobby.outside.clients import ToolClients
from dobby.proposals.bindings import Bindings
from dobby.proposals.facts import Facts
from dobby.proposals.room_moves import RoomMoves
from dobby.proposals.service import Proposals
from dobby.readings.latest import Readings
from dobby.record.connections import Server, described
from dobby.record.documents import DocumentStore
from dobby.record.favourites import Favourites
from dobby.record.writer import Record
from dobby.reminders.runner import ReminderRunner
from dobby.reminders.service import Reminders
from dobby.schedules.away import Away
from dobby.schedules.countdowns import Countdowns
from dobby.schedules.firing import FiringRunner
from dobby.schedules.manual_override import ManualOverride
from dobby.schedules.missed_firings import MissedFirings
from dobby.schedules.preheat import Preheat
from dobby.schedules.schedule import Schedule
from dobby.schedules.scheduler import Scheduler
from dobby.schedules.service import Schedules
from dobby.schedules.setpoints import Setpoints
from dobby.schedules.timers import Timers
from dobby.schedules.validation import TaskValidator
from dobby.services.device_edits import DeviceEditor
from dobby.services.fact_changes import FactChanges
from dobby.services.join_requests import JoinRequests
from dobby.services.language_loading import load_languages
from dobby.services.lookups import Lookups
from dobby.services.owner_notices import OwnerNotices
from dobby.services.personal_messages import PersonalMessages
from dobby.services.phrasebook.phrases import Phrasebook
from dobby.services.phrasebook.teaching import PhraseTeacher
from dobby.services.plans.approval import Plans
from dobby.services.plans.drafting import PlanDrafter
from dobby.services.plans.plan_runner import PlanRunner
from dobby.services.plans.step_runner import StepRunner
from dobby.services.proposal_answers import ProposalAnswers
from dobby.services.reminder_changes import ReminderChanges
from dobby.services.reports import Reports
from dobby.services.scene_saving import SceneSaver
from dobby.services.sign_ins import SignIns
from dobby.services.standing import StandingItems
from dobby.services.standing_changes import StandingChanges
from dobby.services.standing_previews import StandingPreviews
from dobby.services.taps import Taps
from dobby.standing.absences import Absences
from dobby.standing.downtime import report_downtime
from dobby.standing.outbox import Outbox
from dobby.thread.audience import addressed
from dobby.understanding.device_search import names_a_private_device
from dobby.understanding.encoder_guesser import EncoderGuesser
from dobby.understanding.parsers.encoder.source import EncoderSource
from dobby.values.checked_clock import CheckedClock
from dobby.values.clock import Clock
from dobby.values.locale import Locale
from dobby.values.loops import Loops
from dobby.values.right_of_way import RightOfWay
from dobby.values.tasks import Tasks
from dobby.watches.breaches import Breaches
from dobby.watches.notices import WatchNotices
from dobby.watches.proposals import WatchProposals
from dobby.watches.service import Watches
from dobby.watches.watcher import Watcher


@asynccontextmanager
async def running(
    house_file: HouseFile,
    endpoint: HassEndpoint,
    database: Server,
    listener: socket.socket,
    clock: Clock,
    data: DataFolder | None = None,
    ingress: IngressListener | None = None,
    *,
    fetch_encoder: bool = False,
) -> AsyncIterator["App"]:
    """Home Assistant may be away at the start: after a power cut it is often the slower one."""
    async with AsyncExitStack() as stack:
        app = App(stack, house_file, endpoint, database, clock, data)
        await app.open_record()
        await app.start_devices()
        await app.load_schedules_and_watches()
        await app.load_plans()
        await app.load_ai()
        app.wire_conversation()
        await app.wire_channels(listener)
        await app.follow_the_house_file()
        if fetch_encoder:
            app.services.encoder_download.start()
        await app.serve(listener, ingress)
        await app.keep_time()
        yield app


class App:
    """Every part of a running Dobby. Each step makes some, from those of the steps before it."""

    def __init__(
        self,
        stack: AsyncExitStack,
        house_file: HouseFile,
        endpoint: HassEndpoint,
        database: Server,
        clock: Clock,
        data: DataFolder | None,
    ) -> None:
        self._stack = stack
        self._endpoint = endpoint
        self._database = database
        self._data = data
        self._tasks = Tasks()
        self.house_file = house_file
        if data:
            house_file.recall(data.knowledge)
        self.clock = clock
        self.loops = Loops(clock)
        self.readings = Readings(house_file.house, Locale())
        self.link = Link(endpoint, clock)
        self.encoder_of = EncoderSource(house_file.path, data)

    async def open_record(self) -> None:
        """The date is checked first, so that nothing is recorded under a wrong one."""
        if isinstance(self.clock, CheckedClock):
            await compare_clocks(self._endpoint, self.clock)
        self.record = await self._stack.enter_async_context(
            Record.open(self._database, self.clock, self.loops)
        )

    async def start_devices(self) -> None:
        self.record.address = lambda line: addressed(line, self.readings.house)
        self.notices = OwnerNotices(readings=self.readings, record=self.record, clock=self.clock)
        self.outbox = Outbox(readings=self.readings, record=self.record, clock=self.clock)
        await self.outbox.store.load()
        self.discovery = Discovery(link=self.link, readings=self.readings, record=self.record)
        self.identities = IdentityTracker(
            readings=self.readings, record=self.record, discovery=self.discovery, clock=self.clock
        )
        self._changed_meanwhile = await self.identities.load()
        outcome_writer = OutcomeWriter(record=self.record, readings=self.readings)
        self.right_of_way = RightOfWay()
        self.supervisor = await self._stack.enter_async_context(
            Supervisor.running(
                right_of_way=self.right_of_way,
                outcome_writer=outcome_writer,
                readings=self.readings,
                record=self.record,
                link=self.link,
                clock=self.clock,
                loops=self.loops,
            )
        )
        self.trust = Trust(readings=self.readings, clock=self.clock)
        self.dispatcher = Dispatcher(
            link=self.link,
            outcome_writer=outcome_writer,
            supervisor=self.supervisor,
            trust=self.trust,
            readings=self.readings,
            record=self.record,
            clock=self.clock,
        )
        self.hass_queries = HassQueries(link=self.link)
        self.loudspeakers = Loudspeakers(link=self.link, readings=self.readings, clock=self.clock)

    async def load_schedules_and_watches(self) -> None:
        self.proposals = Proposals(record=self.record, clock=self.clock)
        self.bindings = Bindings(
            discovery=self.discovery,
            proposals=self.proposals,
            house_file=self.house_file,
            readings=self.readings,
            record=self.record,
            clock=self.clock,
        )
        self.join_requests = JoinRequests(
            proposals=self.proposals,
            house_file=self.house_file,
            readings=self.readings,
            record=self.record,
            clock=self.clock,
        )
        room_moves = RoomMoves(self.proposals, self.house_file, self.record, self.clock)
        self.follower = Follower(
            link=self.link,
            house_file=self.house_file,
            ask_the_owners=room_moves.propose,
            readings=self.readings,
            record=self.record,
            clock=self.clock,
        )
        self._wire_schedules()
        self._wire_watches()
        await self._load_reminders()
        await self._load_kitchen_timers()
        self.standing = StandingItems(
            schedules=self.schedules,
            watches=self.watches,
            breaches=self.breaches,
            readings=self.readings,
            clock=self.clock,
        )
        self.phrasebook = Phrasebook(readings=self.readings, record=self.record)
        for part in (self.proposals, self.absences, self.scheduler, self.watcher, self.phrasebook):
            await part.load()

    async def _load_kitchen_timers(self) -> None:
        readings, record, clock = self.readings, self.record, self.clock
        self.kitchen_timers = KitchenTimers(
            absences=self.absences,
            outbox=self.outbox,
            readings=readings,
            record=record,
            clock=clock,
        )
        self.ringer = Ringer(
            timers=self.kitchen_timers,
            outbox=self.outbox,
            loudspeakers=self.loudspeakers,
            readings=readings,
            record=record,
            clock=clock,
        )
        await self.kitchen_timers.store.load()

    def _wire_schedules(self) -> None:
        readings, record, clock = self.readings, self.record, self.clock
        store = DocumentStore(record, "schedules", Schedule)
        validator = TaskValidator(dispatcher=self.dispatcher, readings=readings, store=store)
        preheat = Preheat(readings=readings, record=record, clock=clock)
        self.schedules = schedules = Schedules(
            store=store,
            validator=validator,
            preheat=preheat,
            readings=readings,
            record=record,
            clock=clock,
        )
        self.absences = Absences(record=record)
        self.away = Away(
            absences=self.absences, schedules=schedules, readings=readings, clock=clock
        )
        self.timers = Timers(
            schedules=schedules, validator=validator, readings=readings, clock=clock
        )
        self.setpoints = Setpoints(readings=readings, record=record, clock=clock)
        self.missed_firings = MissedFirings(
            schedules=schedules, readings=readings, record=record, clock=clock
        )
        self.scheduler = Scheduler(
            schedules=schedules,
            firing_runner=FiringRunner(
                schedules=schedules,
                dispatcher=self.dispatcher,
                timers=self.timers,
                setpoints=self.setpoints,
                validator=validator,
                missed_firings=self.missed_firings,
                readings=readings,
                record=record,
                clock=clock,
            ),
            missed_firings=self.missed_firings,
            manual_override=ManualOverride(
                schedules=schedules, readings=readings, record=record, clock=clock
            ),
            countdowns=Countdowns(readings=readings),
            setpoints=self.setpoints,
            preheat=preheat,
            readings=readings,
            record=record,
            clock=clock,
        )

    async def _load_reminders(self) -> None:
        outbox, readings, record, clock = self.outbox, self.readings, self.record, self.clock
        self.reminders = Reminders(outbox=outbox, readings=readings, record=record, clock=clock)
        self.reminder_runner = ReminderRunner(
            reminders=self.reminders, outbox=outbox, readings=readings, record=record, clock=clock
        )
        await self.reminders.store.load()

    def _wire_watches(self) -> None:
        readings, record, clock = self.readings, self.record, self.clock
        self.watches = watches = Watches(readings=readings, record=record, clock=clock)
        self.breaches = Breaches(
            watches=watches, outbox=self.outbox, readings=readings, record=record, clock=clock
        )
        notices = WatchNotices(
            watches=watches, breaches=self.breaches, readings=readings, clock=clock
        )
        self.watcher = Watcher(
            watches=watches,
            breaches=self.breaches,
            notices=notices,
            readings=readings,
            record=record,
            clock=clock,
        )
        self.watch_proposals = WatchProposals(
            watches=watches, proposals=self.proposals, readings=readings, clock=clock
        )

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

    def wire_conversation(self) -> None:
        self.dialogues = Dialogues(self.clock)
        self.reports = Reports(
            readings=self.readings, record=self.record, clock=self.clock, phrasebook=self.phrasebook
        )
        self.phrase_teacher = PhraseTeacher(
            phrasebook=self.phrasebook,
            standing=self.standing,
            readings=self.readings,
            record=self.record,
            clock=self.clock,
        )
        self.policy = Policy(readings=self.readings, trust=self.trust)
        handlers = self._handlers()
        self.pipeline = Pipeline(
            exchanges=Exchanges(
                dispatcher=self.dispatcher,
                dialogues=self.dialogues,
                readings=self.readings,
                record=self.record,
                clock=self.clock,
            ),
            grammar=GrammarReader(
                absences=self.absences,
                reminders=self.reminders,
                kitchen_timers=self.kitchen_timers,
                standing=self.standing,
                proposals=self.proposals,
                watch_proposals=self.watch_proposals,
                plans=self.plans,
                tool_selector=self.tool_selector,
                open_turns=self.open_turns,
                clock=self.clock,
                phrasebook=Learner(
                    phrasebook=self.phrasebook,
                    teacher=self.phrase_teacher,
                    record=self.record,
                    clock=self.clock,
                ),
            ),
            guesses=GuessReader(
                offers=self._offers(handlers),
                guesser=EncoderGuesser(self.encoder_of),
            ),
            model=ModelReader(
                parser=self.model_parser,
                gateway=self.gateway,
                tool_selector=self.tool_selector,
                open_turns=self.open_turns,
                readings=self.readings,
            ),
            policy=self.policy,
            handlers=handlers,
            open_turns=self.open_turns,
        )

    def _offers(self, handlers: Handlers) -> Offers:
        exact_words = ExactWords(
            schedules=self.schedules,
            watches=self.watches,
            standing=self.standing,
            standing_handler=handlers.standing,
            kitchen_timer_handler=handlers.kitchen_timers,
            facts=self.facts,
            readings=self.readings,
        )
        return Offers(exact_words=exact_words, policy=self.policy, standing=self.standing)

    def _handlers(self) -> Handlers:
        commands = CommandHandler(
            scene_saver=SceneSaver(house_file=self.house_file), readings=self.readings
        )
        watches = WatchHandler(
            watch_proposals=self.watch_proposals, proposals=self.proposals, readings=self.readings
        )
        standing = StandingHandler(
            away=self.away,
            standing=self.standing,
            schedules=self.schedules,
            watches=self.watches,
            breaches=self.breaches,
            watch_handler=watches,
        )
        proposals = ProposalHandler(
            drafter=self.drafter,
            plans=self.plans,
            proposals=self.proposals,
            bindings=self.bindings,
            standing=self.standing,
        )
        reminders = ReminderHandler(reminders=self.reminders, clock=self.clock)
        return Handlers(
            reminders=reminders,
            commands=commands,
            watches=watches,
            standing=standing,
            proposals=proposals,
            kitchen_timers=KitchenTimerHandler(
                timers=self.kitchen_timers, loudspeakers=self.loudspeakers, standing=self.standing
            ),
            pictures=PictureHandler(readings=self.readings),
            personal_messages=PersonalMessageHandler(messages=self.personal_messages),
            questions=QuestionHandler(
                lookups=self.lookups, reports=self.reports, tool_clients=self.tool_clients
            ),
            schedules=ScheduleHandler(
                commands=commands,
                schedules=self.schedules,
                timers=self.timers,
                readings=self.readings,
                clock=self.clock,
            ),
            device_edits=DeviceEditHandler(
                editor=DeviceEditor(house_file=self.house_file, discovery=self.discovery)
            ),
            facts=FactHandler(facts=self.facts),
            phrases=PhraseHandler(phrasebook=self.phrasebook, teacher=self.phrase_teacher),
            briefs=BriefHandler(briefs=self.briefs, schedules=self.schedules),
            ai_activity=AiActivityHandler(
                reviews=self.reviews,
                open_turns=self.open_turns,
                plan_runner=self.plan_runner,
                trust=self.trust,
            ),
            taking_back=TakingBackHandler(
                reminders=reminders,
                standing=standing,
                proposals=proposals,
                plans=self.plans,
                record=self.record,
                clock=self.clock,
            ),
        )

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

    async def follow_the_house_file(self) -> None:
        leftovers = Leftovers(
            reminders=self.reminders,
            kitchen_timers=self.kitchen_timers,
            schedules=self.schedules,
            watches=self.watches,
            breaches=self.breaches,
            proposals=self.proposals,
            facts=self.facts,
            phrasebook=self.phrasebook,
            favourites=self.favourites,
            readings=self.readings,
            record=self.record,
            clock=self.clock,
        )
        await leftovers.detach(self._changed_meanwhile)
        changes = HouseChanges(
            house_file=self.house_file,
            started_with=self.house_file.house,
            identities=self.identities,
            leftovers=leftovers,
            forget_devices=self.supervisor.forget,
            restart_devices=self.supervisor.apply_house,
            sign_out_the_departed=self.sign_ins.drop_the_departed,
            ai_switch=self.ai_switch,
            dialogues=self.dialogues,
            notices=self.notices,
            readings=self.readings,
        )
        self.house_file.handlers.insert(0, lambda house: load_languages(house.languages))
        self.house_file.handlers += [changes.apply, lambda _house: self.voice_server.follow()]
        self._stack.enter_context(self.house_file.troubled.subscribe(changes.tell_of_the_file))
        if self.house_file.trouble:
            changes.tell_of_the_file()

    async def serve(self, listener: socket.socket, ingress: IngressListener | None) -> None:
        """Start the loops and the servers that need nothing of Home Assistant."""
        await load_languages(self.readings.house.languages)
        await self.voice_server.follow()
        self._stack.push_async_callback(self._tasks.cancel)
        self._stack.enter_context(self.loops.began_failing.subscribe(self.notices.loop_failed))
        # The record's loop and the link's began before anyone listened.
        for name in self.loops.restarts:
            self.notices.loop_failed(name)
        self.notifier = Notifier(
            self.outbox,
            self.link,
            self.readings,
            self.record,
            self.clock,
            self.url,
            ingress.settings.panel if ingress else None,
        )
        self.supervise("house_file", self.house_file.follow)
        self.supervise("renamed_entities", self.bindings.run)
        self.supervise("home_assistant_names", self.follower.run)
        self.supervise("watches", self.watcher.run)
        self.supervise("notifications", self.notifier.run)
        self.button_presses = ButtonPresses(
            outbox=self.outbox,
            link=self.link,
            readings=self.readings,
            record=self.record,
            clock=self.clock,
        )
        self.supervise("phone_buttons", self.button_presses.run)
        if isinstance(self.clock, CheckedClock):
            compare = partial(compare_clocks, self._endpoint, self.clock)
            self.supervise(
                "clock", ClockMonitor(self.clock, compare, self.record, self.notices.tell).run
            )
        await self._stack.enter_async_context(serving(self.services, listener, ingress))

    async def keep_time(self) -> None:
        """Once Home Assistant has been tried, so that a late firing finds its devices known."""
        readings, record, clock = self.readings, self.record, self.clock
        await self.link.tried.wait()
        if isinstance(self.link.trouble, BadToken):
            raise self.link.trouble
        await self.supervisor.caught_up()
        missed, late = self.missed_firings.count()
        watches = len(self.watches.store.live)
        await report_downtime(readings, record, clock, missed=missed, late=late, watches=watches)
        self.periodic_jobs = PeriodicJobs(
            self.gateway, self.facts, self.phrasebook, readings, record, clock
        )
        self.supervise("schedules", self.scheduler.run)
        self.supervise("reminders", self.reminder_runner.run)
        self.supervise("kitchen_timers", self.ringer.run)
        self.supervise("setpoints", self.setpoints.run)
        self.supervise("heartbeat", partial(heartbeat.beat, self.link, readings, record, clock))
        self.supervise("periodic_jobs", self.periodic_jobs.run)
        if self._data:
            nightly = Nightly(
                self._database, self.house_file.path, self._data, readings, clock, self.notices.tell
            )
            self._tasks.start(self.loops.supervise("backups", nightly.run, well_after=ONE_ROUND))
        if mistake := unknown_preset(readings.house):
            self.notices.tell(mistake)

    def supervise(self, name: str, loop: Callable[[], Awaitable[None]]) -> None:
        """Run a loop until Dobby stops. A fault restarts it, and shows in health."""
        self._tasks.start(self.loops.supervise(name, loop))
