"""A message, to its reply: by the phrase path if it can be read whole, else by the model."""

import re
from dataclasses import replace
from datetime import timedelta
from functools import partial
from uuid import UUID, uuid5

from dobby.ai import briefs
from dobby.ai.tool_selection import ToolSession
from dobby.control import scenes
from dobby.control.undo import undoing
from dobby.conversation.exchange import NOTHING_CHANGED, Exchange, Means
from dobby.conversation.handlers import state_answers
from dobby.conversation.handlers.briefs import Briefing
from dobby.conversation.handlers.facts import Minding
from dobby.conversation.handlers.house_setup import Housekeeping
from dobby.conversation.handlers.schedules import Planner
from dobby.conversation.handlers.standing import Upkeep
from dobby.conversation.handlers.voice import Aloud
from dobby.conversation.handlers.watches import Proposer
from dobby.conversation.mind import Mind
from dobby.readings.history import AskHistory
from dobby.readings.latest import Readings
from dobby.record import batches, lines
from dobby.record.entries import Line, LineKind
from dobby.record.writer import Repeat
from dobby.services.help import BEYOND_COMMANDS, suggest
from dobby.services.lookups import LookupResult, Lookups
from dobby.services.plans import approval
from dobby.services.standing import StandingItems
from dobby.understanding import intents
from dobby.understanding.device_search import likeliest
from dobby.understanding.english.time_words import NoSuchDate
from dobby.understanding.intents import Inquiry, Intent, ModelQuestion, SimpleIntent
from dobby.understanding.interpreter import Interpreter
from dobby.values.failures import Failure
from dobby.values.requests import Asker
from dobby.values.tasks import Once
from dobby.values.text import listing


class Conversation:
    def __init__(
        self,
        means: Means,
        readings: Readings,
        lookups: Lookups,
        housekeeping: Housekeeping,
        standing: StandingItems,
        mind: Mind,
    ) -> None:
        self._standing = standing
        self._planner = Planner(standing)
        self._proposer = Proposer(standing)
        self._upkeep = Upkeep(standing, self._proposer)
        self._means = means
        self._readings = readings
        self._lookups = lookups
        self._housekeeping = housekeeping
        self._mind = mind
        self._minding = Minding(mind)
        self._briefing = Briefing(mind, standing.schedules)
        self._aloud = Aloud(standing, mind.drafter)
        self.interpreters: dict[str, Interpreter] = {}
        self._turns: Once[Line] = Once()

    async def hear(
        self,
        asker: Asker,
        text: str,
        room: str | None = None,
        key: str | None = None,
        answering: UUID | None = None,
    ) -> Line:
        """The reply. A message sent again under the same `key` gets the first one's.

        With `answering`, it is heard only as the answer to the question in that line.
        """
        message = Line(
            key=asker.identify("message", key),
            at=self._means.clock.now(),
            kind=LineKind.MESSAGE,
            author=asker.person,
            speaker=asker.speaker,
            text=text,
        )
        return await self._turns.do(
            message.key, lambda: self._once(asker, message, room, answering)
        )

    def forget(self) -> None:
        """An open question may be about a device that has gone, or is now hidden."""
        self._means.contexts.forget()

    def interpreter(self, person: str) -> Interpreter:
        view, known = self._readings.view(person), self.interpreters.get(person)
        if known is None or known.view is not view:
            known = self.interpreters[person] = Interpreter(
                view, self._means.clock, partial(self._standing.listed, person)
            )
        return known

    async def _once(
        self, asker: Asker, message: Line, room: str | None, answering: UUID | None
    ) -> Line:
        interpreter, record = self.interpreter(asker.person), self._means.record
        if answering and not self._means.contexts.claim(asker, answering):
            if reply := await lines.standing_answer(record.queries, uuid5(message.key, "reply")):
                return reply
            raise Failure("That question is no longer open, so this did nothing.")
        view = interpreter.view
        context = self._means.contexts.context(asker, view.house.room_key(room or view.usual_room))
        context = replace(context, offered=self._offered(asker))
        exchange = Exchange(self._means, asker, message, view, context)
        try:
            return await self._answer(exchange, interpreter.understand(message.text, context))
        except NoSuchDate as impossible:
            self._means.contexts.hold(asker)
            return await exchange.tell(f"{impossible} I did nothing.")
        except Repeat:
            if reply := await lines.standing_answer(record.queries, uuid5(message.key, "reply")):
                return reply
            return await exchange.tell(
                f"I was cut off before I could answer that. {NOTHING_CHANGED}"
            )

    async def _answer(self, exchange: Exchange, intent: Intent) -> Line:
        model_parser, is_an_answer = (
            self._mind.model_parser,
            isinstance(exchange.context.asked, ModelQuestion),
        )
        tool_session = model_parser.tool_selector.session_for(
            exchange.asker, exchange.message.text, is_an_answer=is_an_answer
        )
        if reply := await self._briefing.take(exchange, intent) or await self._minding.take(
            exchange, intent, names_a_tool=tool_session.is_named
        ):
            return reply
        if _is_for_the_model(exchange, intent, tool_session) and self._has_ai(exchange):
            if isinstance(consulted := await model_parser.consult(exchange, tool_session), Line):
                return consulted
            intent = consulted
        if exchange.is_spoken and (reply := await self._aloud.take(exchange, intent)):
            return reply
        return await self._standing(exchange, intent) or await self._take(exchange, intent)

    def _offered(self, asker: Asker) -> UUID | None:
        """A yes that was meant for a plan never starts an older watch, and a no that comes later
        is about something else."""
        watch, proposals = self._standing.offers.latest(asker), self._standing.proposals
        put = self._means.contexts.last_put(asker)
        if put and put in proposals.open and proposals.open[put].kind == briefs.KIND:
            return put
        plans = self._mind.plans.asked_by(asker)
        if not plans or (watch and proposals.open[watch].at > plans[-1].at + timedelta(seconds=1)):
            return watch
        return plans[-1].id if put == plans[-1].id else None

    def _has_ai(self, exchange: Exchange) -> bool:
        """If not, the reply is that of a house with none, and may say why."""
        gateway = self._mind.gateway
        if self._readings.house.model is None:
            return False
        exchange.postscript = gateway.off or gateway.news_of_a_cap(exchange.asker)
        return not (gateway.off or gateway.budget.reached(exchange.asker.people))

    async def _standing(self, exchange: Exchange, intent: Intent) -> Line | None:
        recent = exchange.context.recent
        match intent:
            case intents.RunLater():
                return await self._planner.later(exchange, intent)
            case intents.StartWatch():
                return await self._proposer.watch(exchange, intent)
            case intents.AnswerProposal(key, agree=True) if self._is_a_plan(key):
                return await exchange.tell(
                    f"Words cannot run a plan. Press Proceed on it. {NOTHING_CHANGED}",
                    proposals=[key],
                )
            case intents.AnswerProposal():
                if not intent.agree:
                    self._means.contexts.call_off(exchange.asker)
                return await self._proposer.agree(exchange, intent)
            case intents.ManageStanding():
                return await self._upkeep.manage(exchange, intent)
            case SimpleIntent.UNDO if isinstance(recent, intents.RecentItems) and not recent.sent:
                return await self._upkeep.take_back(exchange, recent)
            case SimpleIntent.NEVER_MIND if isinstance(recent, intents.RecentItems) and recent.new:
                return await self._upkeep.take_back(exchange, recent)
        return None

    def _is_a_plan(self, proposal: UUID) -> bool:
        found = self._standing.proposals.open.get(proposal)
        return found is not None and found.kind == approval.KIND

    async def _take(self, exchange: Exchange, intent: Intent) -> Line:
        means, asker, view = self._means, exchange.asker, exchange.view
        match intent:
            case intents.RunCommands():
                return await exchange.order(intent)
            case intents.WhichDevice() | intents.Confirm():
                return await exchange.ask(intent)
            case intents.RunScene(key):
                return (await exchange.run(scenes.running(self._readings.house, key)))[1]
            case SimpleIntent.UNDO:
                batch = await batches.latest(means.record.queries, asker)
                return (
                    await exchange.run(await undoing(means.record, view, batch, means.clock.now()))
                )[1]
            case SimpleIntent.WHATS_NEW:
                text, proposals = await self._housekeeping.whats_new(asker)
                return await exchange.tell(
                    text, private=True, proposals=[it.id for it in proposals]
                )
            case intents.SaveScene():
                await exchange.write()
                return await self._take(
                    exchange, await self._housekeeping.save(intent, asker, view)
                )
            case intents.NotUnderstood(near=near, hint=hint) if near:
                told = await self._told(exchange, near)
                return await exchange.tell(
                    f"I didn't follow all of that. {told.text} {hint}".strip(),
                    told.devices,
                    understood=False,
                )
            case intents.NotUnderstood():  # A slip leaves any question open.
                return await exchange.tell(state_answers.puzzled(intent, view), understood=False)
        told = await self._told(exchange, intent)
        reply = await exchange.tell(told.text, told.devices, private=told.private)
        if isinstance(intent, intents.AskState):
            intent = state_answers.answered(intent, view)
        means.contexts.hold(asker, recent=intent if isinstance(intent, Inquiry) else None)
        return reply

    async def _told(self, exchange: Exchange, intent: Intent) -> LookupResult:
        view = exchange.view
        match intent:
            case intents.AskState():
                return LookupResult(state_answers.answer(intent, view), intent.devices)
            case AskHistory():
                return await self._lookups.past(view, intent)
            case intents.AskOutlook():
                return await self._lookups.ahead(view, intent)
            case intents.SearchThread(words):
                return await self._lookups.search(view, words)
            case intents.FixedReply(text, devices):
                return LookupResult(text, devices)
            case SimpleIntent.HELP:
                own = self._mind.tool_clients.open_to(exchange.asker).values()
                names = listing((f"“{it.name}”" for it in own), "or")
                outside = f" For an outside tool, name it: {names}." * bool(own)
                return LookupResult(f"{suggest(view)} {BEYOND_COMMANDS}{outside}")
            case SimpleIntent.TIME:
                now = exchange.message.at
                return LookupResult(f"It is {view.locale.time(now)} on {view.locale.day(now)}.")
        self._means.contexts.call_off(exchange.asker)
        recent = exchange.context.recent
        is_sent = isinstance(recent, intents.RecentItems | intents.RunCommands) and recent.sent
        asked = (it for key in intents.devices_in(recent) for it in view[key].asked)
        is_sent = is_sent or any(it.outcome is None for it in asked)
        if is_sent and not exchange.context.asked:
            return LookupResult("All right, but that has been sent. Say “undo” to put it back.")
        return LookupResult("All right. I did nothing.")


def _is_for_the_model(exchange: Exchange, intent: Intent, tool_session: ToolSession) -> bool:
    """Straight after a note has been read, "make it 70" is not about the thermostat."""
    text = exchange.message.text
    if tool_session.earlier and isinstance(intent, intents.RunCommands | intents.WhichDevice):
        return bool(re.search(r"(?i)\b(it|that|them)\b", text)) and not likeliest(
            exchange.view, text
        )
    is_elsewhere = tool_session.is_named and isinstance(
        intent, intents.SearchThread | intents.FixedReply
    )
    return is_elsewhere or isinstance(intent, intents.NotUnderstood)
