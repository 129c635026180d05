"""A sentence that was spoken aloud and would change something. Nobody knows who said it."""

from datetime import timedelta
from uuid import UUID

from dobby.conversation.dialogue import STANDS_FOR
from dobby.conversation.exchange import NOTHING_CHANGED, Exchange
from dobby.conversation.handlers.schedules import Planner
from dobby.record.entries import Line
from dobby.services.plans.drafting import PlanDrafter
from dobby.services.plans.steps import Secrecy
from dobby.services.standing import StandingItems
from dobby.understanding import intents
from dobby.understanding.intents import (
    Intent,
    ManageStanding,
    RunCommands,
    RunLater,
    RunScene,
    SimpleIntent,
    StandingAction,
)
from dobby.understanding.resolve.schedule_timing import Unclear

TYPE_IT = f"I can't tell who is speaking, so that has to be typed in the thread. {NOTHING_CHANGED}"
_HELP = (
    "Ask me how anything in the house is, or what has happened. If you give me a command, I put it"
    " in the thread for somebody to press Proceed."
)
_PROPOSABLE = (
    StandingAction.PAUSE,
    StandingAction.RESUME,
    StandingAction.SKIP,
    StandingAction.REMOVE,
)


class Aloud:
    def __init__(self, standing: StandingItems, drafter: PlanDrafter) -> None:
        self._proposals = standing.proposals
        self._planner = Planner(standing)
        self._drafter = drafter

    async def take(self, exchange: Exchange, intent: Intent) -> Line | None:
        """None if it only asks, or is still to be asked about."""
        match intent:
            case (
                RunCommands(commands=())
                | RunLater(what=RunCommands(commands=()))
                | ManageStanding(action=StandingAction.LIST)
            ):
                return None
            case RunCommands() | RunScene():
                return await self._propose(exchange, intent)
            case RunLater(what=RunCommands() | RunScene() as what):
                tasks = not intent.when.is_now and self._planner.tasks_for(exchange, intent, what)
                if isinstance(tasks, Unclear):
                    return await exchange.wonder(tasks.question, tasks.answers, intent)
                return await self._propose(exchange, intent)
            case ManageStanding(items=(item,)) if (
                intent.action in _PROPOSABLE and item.noun is not intents.StandingKind.BREACH
            ):
                return await self._propose(exchange, intent)
            case intents.AnswerProposal(key, agree=False):
                return await self._take_back(exchange, key)
            case SimpleIntent.NEVER_MIND if not exchange.context.asked and (
                last := self._last(exchange)
            ):
                return await self._take_back(exchange, last)
            case SimpleIntent.HELP:
                return await exchange.tell(_HELP)
            case intents.NotUnderstood(near=None, instead=instead, hint=hint):
                said = instead or f"I didn't understand that. {hint}".strip()
                return await exchange.tell(said, understood=False)
            case ManageStanding() | intents.StartWatch() | intents.SaveScene() | SimpleIntent.UNDO:
                return await exchange.tell(TYPE_IT)
        return None

    def _last(self, exchange: Exchange) -> UUID | None:
        """What was proposed from this room a moment ago."""
        since = exchange.message.at - timedelta(seconds=STANDS_FOR)
        own = [
            it.id
            for it in self._drafter.plans.asked_by(exchange.asker)
            if it.at > since and it.payload["asker"]["speaker"] == exchange.asker.speaker
        ]
        return own[-1] if own else None

    async def _take_back(self, exchange: Exchange, proposal: UUID) -> Line:
        await self._proposals.withdraw([proposal])
        return await exchange.tell("All right. I have taken that proposal back.")

    async def _propose(self, exchange: Exchange, intent: Intent) -> Line:
        await exchange.write(intents.devices_in(intent))
        return await self._drafter.propose(exchange, [intent], exchange.message.text, Secrecy())
