"""A sentence that was spoken aloud and would change something. Nobody knows who said it."""

from datetime import timedelta
from uuid import UUID

from dobby.record.entries import Line
from dobby.talk.context import STANDS_FOR
from dobby.talk.exchange import NOTHING_CHANGED, Exchange
from dobby.talk.phrases import meanings
from dobby.talk.phrases.meanings import Chore, Later, Manage, Meaning, Order, Plain, RunScene
from dobby.talk.phrases.timings import Unclear
from dobby.talk.planning import Planner
from dobby.talk.plans.drafting import Drafter
from dobby.talk.plans.steps import Secrecy
from dobby.talk.registers import Registers

TYPE_IT = f"I can't tell who is speaking, so that has to be typed in the thread. {NOTHING_CHANGED}"
_HELP = (
    "Ask me how anything in the house is, or what has happened. If you give me a command, I put it"
    " in the thread for somebody to press Proceed."
)
_PROPOSABLE = (Chore.PAUSE, Chore.RESUME, Chore.SKIP, Chore.REMOVE)


class Aloud:
    def __init__(self, registers: Registers, drafter: Drafter) -> None:
        self._desk = registers.desk
        self._planner = Planner(registers)
        self._drafter = drafter

    async def take(self, exchange: Exchange, meaning: Meaning) -> Line | None:
        """None if it only asks, or is still to be asked about."""
        match meaning:
            case Order(commands=()) | Later(what=Order(commands=())) | Manage(chore=Chore.LIST):
                return None
            case Order() | RunScene():
                return await self._propose(exchange, meaning)
            case Later(what=Order() | RunScene() as what):
                tasks = not meaning.when.is_now and self._planner.tasks_for(exchange, meaning, what)
                if isinstance(tasks, Unclear):
                    return await exchange.wonder(tasks.question, tasks.answers, meaning)
                return await self._propose(exchange, meaning)
            case Manage(items=(item,)) if (
                meaning.chore in _PROPOSABLE and item.noun is not meanings.Noun.BREACH
            ):
                return await self._propose(exchange, meaning)
            case meanings.Agreement(key, agree=False):
                return await self._take_back(exchange, key)
            case Plain.NEVER_MIND if not exchange.setting.asked and (last := self._last(exchange)):
                return await self._take_back(exchange, last)
            case Plain.HELP:
                return await exchange.tell(_HELP)
            case meanings.NotUnderstood(near=None, instead=instead, hint=hint):
                said = instead or f"I didn't understand that. {hint}".strip()
                return await exchange.tell(said, understood=False)
            case Manage() | meanings.Watching() | meanings.SaveScene() | Plain.UNDO:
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
        await self._desk.withdraw([proposal])
        return await exchange.tell("All right. I have taken that proposal back.")

    async def _propose(self, exchange: Exchange, meaning: Meaning) -> Line:
        await exchange.write(meanings.devices_in(meaning))
        return await self._drafter.propose(exchange, [meaning], exchange.message.text, Secrecy())
