"""Which handler takes which intent. A new intent is a type error until it has a line here."""

from dataclasses import dataclass
from typing import assert_never

from dobby.conversation.exchange import Exchange
from dobby.conversation.handlers import replies
from dobby.conversation.handlers.ai_activity import AiActivityHandler
from dobby.conversation.handlers.briefs import BriefHandler
from dobby.conversation.handlers.commands import CommandHandler
from dobby.conversation.handlers.device_edits import DeviceEditHandler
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
from dobby.record.entries import Line
from dobby.thread.wording import NOTHING_CHANGED
from dobby.understanding import intents
from dobby.understanding.intents import Intent, SimpleIntent


@dataclass(frozen=True, kw_only=True)
class Handlers:
    """Every handler, and the one switch over intents."""

    commands: CommandHandler
    questions: QuestionHandler
    pictures: PictureHandler
    personal_messages: PersonalMessageHandler
    schedules: ScheduleHandler
    watches: WatchHandler
    standing: StandingHandler
    reminders: ReminderHandler
    kitchen_timers: KitchenTimerHandler
    proposals: ProposalHandler
    device_edits: DeviceEditHandler
    facts: FactHandler
    phrases: PhraseHandler
    briefs: BriefHandler
    ai_activity: AiActivityHandler
    taking_back: TakingBackHandler

    async def handle(self, exchange: Exchange, intent: Intent) -> Line:  # noqa: C901
        match intent:
            case intents.RunCommands() | intents.RunScene():
                return await self.commands.run(exchange, intent)
            case intents.SaveScene():
                return await self.commands.save_scene(exchange, intent)
            case (
                intents.AskState()
                | intents.AskHistory()
                | intents.AskOutlook()
                | intents.AskEnergy()
            ):
                return await self.questions.answer(exchange, intent)
            case intents.EditDevice():
                return await self.device_edits.edit(exchange, intent)
            case intents.TellPeople():
                return await self.personal_messages.tell(exchange, intent)
            case intents.ShowPicture():
                return await self.pictures.show(exchange, intent)
            case intents.SearchThread():
                return await self.questions.search(exchange, intent)
            case intents.NotUnderstood():
                return await self.questions.not_understood(exchange, intent)
            case intents.RunLater():
                return await self.schedules.run_later(exchange, intent)
            case intents.StartWatch():
                return await self.watches.start(exchange, intent)
            case intents.ManageStanding():
                return await self.standing.manage(exchange, intent)
            case intents.SetReminder() | intents.ManageReminders():
                return await self.reminders.handle(exchange, intent)
            case intents.SetKitchenTimers() | intents.ChangeKitchenTimers():
                return await self.kitchen_timers.change(exchange, intent)
            case intents.AskKitchenTimers():
                return await self.kitchen_timers.answer(exchange, intent)
            case intents.AnswerProposal():
                return await self.proposals.answer(exchange, intent)
            case intents.CallTool():
                return await self.proposals.propose(exchange, [intent])
            case intents.RememberFact():
                return await self.facts.remember(exchange, intent)
            case intents.ForgetFact():
                return await self.facts.forget(exchange, intent)
            case intents.TeachPhrase():
                return await self.phrases.teach(exchange, intent)
            case intents.ForgetPhrase():
                return await self.phrases.forget(exchange, intent)
            case intents.StartBrief():
                return await self.briefs.start(exchange, intent)
            case intents.StopBrief():
                return await self.briefs.stop(exchange, intent)
            case intents.StartReview():
                return await self.ai_activity.start_review(exchange, intent)
            case intents.WhichDevice() | intents.Confirm():
                return await replies.ask(exchange, intent)
            case intents.Guess():
                return await exchange.ask(intent.question, intent.buttons, intent)
            case intents.FixedReply():
                return await replies.fixed(exchange, intent)
            case intents.QuoteModel():
                return await replies.quote_model(exchange, intent)
            case SimpleIntent():
                return await self._handle_simple(exchange, intent)
            case _:
                assert_never(intent)

    async def _handle_simple(self, exchange: Exchange, intent: SimpleIntent) -> Line:  # noqa: C901
        match intent:
            case SimpleIntent.HELP:
                return await self.questions.help(exchange)
            case SimpleIntent.TIME:
                return await self.questions.time(exchange)
            case SimpleIntent.WEEKLY_REPORT:
                return await self.questions.weekly_report(exchange)
            case SimpleIntent.WHATS_NEW:
                return await self.proposals.find_new_devices(exchange)
            case SimpleIntent.LIST_FACTS:
                return await self.facts.list_all(exchange)
            case SimpleIntent.LIST_PHRASES:
                return await self.phrases.list_all(exchange)
            case SimpleIntent.UNDO:
                return await self.taking_back.undo(exchange)
            case SimpleIntent.NEVER_MIND:
                return await self.taking_back.never_mind(exchange)
            case SimpleIntent.STOP_AI:
                return await self.ai_activity.stop_ai(exchange)
            case SimpleIntent.STOP_REVIEW:
                return await self.ai_activity.stop_review(exchange)
            case SimpleIntent.STOP_PLAN:
                return await self.ai_activity.stop_plan(exchange)
            case SimpleIntent.END_TRUST:
                return await self.ai_activity.end_trust(exchange)
            case _:
                assert_never(intent)

    async def ask_first(
        self,
        exchange: Exchange,
        question: intents.WhichDevice | intents.Confirm | intents.Rehearsable,
    ) -> Line:
        """For a model's choice that is in doubt. A schedule's handler knows its exact words."""
        if isinstance(question, intents.WhichDevice | intents.Confirm):
            return await replies.ask(exchange, question, NOTHING_CHANGED)
        return await self.handle(exchange, question)
