"""Wires the pipeline from a sentence to its reply."""

from dobby.app.ai import WithAi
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
from dobby.services.device_edits import DeviceEditor
from dobby.services.phrasebook.teaching import PhraseTeacher
from dobby.services.reports import Reports
from dobby.services.scene_saving import SceneSaver
from dobby.understanding.encoder_guesser import EncoderGuesser


class WithConversation(WithAi):
    """Adds the readers of a sentence, the policy and the handlers."""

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
