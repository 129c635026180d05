"""A message, to its reply: by the phrase path if it can be read whole, else by the model."""

import re
from dataclasses import replace
from datetime import timedelta
from functools import partial
from uuid import UUID, uuid5

from dobby.control import scenes
from dobby.control.undo import undoing
from dobby.readings.history import Past
from dobby.readings.latest import Readings
from dobby.record import batches, lines
from dobby.record.entries import Kind, Line
from dobby.record.writer import Repeat
from dobby.talk import answers
from dobby.talk.aloud import Aloud
from dobby.talk.briefing import Briefing
from dobby.talk.exchange import NOTHING_CHANGED, Exchange, Means
from dobby.talk.housekeeping import Housekeeping
from dobby.talk.mind import Mind
from dobby.talk.minding import Minding
from dobby.talk.model import briefs
from dobby.talk.model.outreach import Outing
from dobby.talk.phrases import meanings
from dobby.talk.phrases.interpreter import Interpreter
from dobby.talk.phrases.meanings import Inquiry, Meaning, Plain, Wondered
from dobby.talk.phrases.times import NoSuchDate
from dobby.talk.planning import Planner
from dobby.talk.plans import approval
from dobby.talk.proposing import Proposer
from dobby.talk.registers import Registers
from dobby.talk.tools.help import BEYOND_COMMANDS, suggest
from dobby.talk.tools.library import Library, Told
from dobby.talk.tools.roster import likeliest
from dobby.talk.upkeep import Upkeep
from dobby.values.failures import Failure
from dobby.values.requests import Asker
from dobby.values.tasks import Once
from dobby.values.text import listing


class Conversation:
    def __init__(
        self,
        means: Means,
        readings: Readings,
        library: Library,
        housekeeping: Housekeeping,
        registers: Registers,
        mind: Mind,
    ) -> None:
        self._registers = registers
        self._planner = Planner(registers)
        self._proposer = Proposer(registers)
        self._upkeep = Upkeep(registers, self._proposer)
        self._means = means
        self._readings = readings
        self._library = library
        self._housekeeping = housekeeping
        self._mind = mind
        self._minding = Minding(mind)
        self._briefing = Briefing(mind, registers.book)
        self._aloud = Aloud(registers, mind.drafter)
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
            kind=Kind.MESSAGE,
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
                view, self._means.clock, partial(self._registers.listed, person)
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
        setting = self._means.contexts.setting(asker, view.house.room_key(room or view.usual_room))
        setting = replace(setting, offered=self._offered(asker))
        exchange = Exchange(self._means, asker, message, view, setting)
        try:
            return await self._answer(exchange, interpreter.understand(message.text, setting))
        except NoSuchDate as impossible:
            self._means.contexts.hold(asker)
            return await exchange.tell(f"{impossible} I did nothing.")
        except Repeat:
            if reply := await lines.standing_answer(record.queries, uuid5(message.key, "reply")):
                return reply
            return await exchange.tell(
                f"I was cut off before I could answer that. {NOTHING_CHANGED}"
            )

    async def _answer(self, exchange: Exchange, meaning: Meaning) -> Line:
        adviser, is_an_answer = self._mind.adviser, isinstance(exchange.setting.asked, Wondered)
        outing = adviser.outreach.outing_for(
            exchange.asker, exchange.message.text, is_an_answer=is_an_answer
        )
        if reply := await self._briefing.take(exchange, meaning) or await self._minding.take(
            exchange, meaning, names_a_tool=outing.is_named
        ):
            return reply
        if _is_for_the_model(exchange, meaning, outing) and self._has_ai(exchange):
            if isinstance(consulted := await adviser.consult(exchange, outing), Line):
                return consulted
            meaning = consulted
        if exchange.is_spoken and (reply := await self._aloud.take(exchange, meaning)):
            return reply
        return await self._standing(exchange, meaning) or await self._take(exchange, meaning)

    def _offered(self, asker: Asker) -> UUID | None:
        """A yes that was meant for a plan never starts an older watch, and a no that comes later
        is about something else."""
        watch, desk = self._registers.offers.latest(asker), self._registers.desk
        put = self._means.contexts.last_put(asker)
        if put and put in desk.open and desk.open[put].kind == briefs.KIND:
            return put
        plans = self._mind.plans.asked_by(asker)
        if not plans or (watch and desk.open[watch].at > plans[-1].at + timedelta(seconds=1)):
            return watch
        return plans[-1].id if put == plans[-1].id else None

    def _has_ai(self, exchange: Exchange) -> bool:
        """If not, the reply is that of a house with none, and may say why."""
        leash = self._mind.leash
        if self._readings.house.model is None:
            return False
        exchange.postscript = leash.off or leash.news_of_a_cap(exchange.asker)
        return not (leash.off or leash.meter.reached(exchange.asker.people))

    async def _standing(self, exchange: Exchange, meaning: Meaning) -> Line | None:
        recent = exchange.setting.recent
        match meaning:
            case meanings.Later():
                return await self._planner.later(exchange, meaning)
            case meanings.Watching():
                return await self._proposer.watch(exchange, meaning)
            case meanings.Agreement(key, agree=True) if self._is_a_plan(key):
                return await exchange.tell(
                    f"Words cannot run a plan. Press Proceed on it. {NOTHING_CHANGED}",
                    proposals=[key],
                )
            case meanings.Agreement():
                if not meaning.agree:
                    self._means.contexts.call_off(exchange.asker)
                return await self._proposer.agree(exchange, meaning)
            case meanings.Manage():
                return await self._upkeep.manage(exchange, meaning)
            case Plain.UNDO if isinstance(recent, meanings.Kept) and not recent.sent:
                return await self._upkeep.take_back(exchange, recent)
            case Plain.NEVER_MIND if isinstance(recent, meanings.Kept) and recent.new:
                return await self._upkeep.take_back(exchange, recent)
        return None

    def _is_a_plan(self, proposal: UUID) -> bool:
        found = self._registers.desk.open.get(proposal)
        return found is not None and found.kind == approval.KIND

    async def _take(self, exchange: Exchange, meaning: Meaning) -> Line:
        means, asker, view = self._means, exchange.asker, exchange.view
        match meaning:
            case meanings.Order():
                return await exchange.order(meaning)
            case meanings.Which() | meanings.Confirm():
                return await exchange.ask(meaning)
            case meanings.RunScene(key):
                return (await exchange.run(scenes.running(self._readings.house, key)))[1]
            case Plain.UNDO:
                batch = await batches.latest(means.record.queries, asker)
                return (
                    await exchange.run(await undoing(means.record, view, batch, means.clock.now()))
                )[1]
            case Plain.WHATS_NEW:
                text, proposals = await self._housekeeping.whats_new(asker)
                return await exchange.tell(
                    text, private=True, proposals=[it.id for it in proposals]
                )
            case meanings.SaveScene():
                await exchange.write()
                return await self._take(
                    exchange, await self._housekeeping.save(meaning, asker, view)
                )
            case meanings.NotUnderstood(near=near, hint=hint) if near:
                told = await self._told(exchange, near)
                return await exchange.tell(
                    f"I didn't follow all of that. {told.text} {hint}".strip(),
                    told.devices,
                    understood=False,
                )
            case meanings.NotUnderstood():  # A slip leaves any question open.
                return await exchange.tell(answers.puzzled(meaning, view), understood=False)
        told = await self._told(exchange, meaning)
        reply = await exchange.tell(told.text, told.devices, private=told.private)
        if isinstance(meaning, meanings.Question):
            meaning = answers.answered(meaning, view)
        means.contexts.hold(asker, recent=meaning if isinstance(meaning, Inquiry) else None)
        return reply

    async def _told(self, exchange: Exchange, meaning: Meaning) -> Told:
        view = exchange.view
        match meaning:
            case meanings.Question():
                return Told(answers.answer(meaning, view), meaning.devices)
            case Past():
                return await self._library.past(view, meaning)
            case meanings.Ahead():
                return await self._library.ahead(view, meaning)
            case meanings.Search(words):
                return await self._library.search(view, words)
            case meanings.Declined(text, devices):
                return Told(text, devices)
            case Plain.HELP:
                own = self._mind.hands.open_to(exchange.asker).values()
                names = listing((f"“{it.name}”" for it in own), "or")
                outside = f" For an outside tool, name it: {names}." * bool(own)
                return Told(f"{suggest(view)} {BEYOND_COMMANDS}{outside}")
            case Plain.TIME:
                now = exchange.message.at
                return Told(f"It is {view.locale.time(now)} on {view.locale.day(now)}.")
        self._means.contexts.call_off(exchange.asker)
        recent = exchange.setting.recent
        is_sent = isinstance(recent, meanings.Kept | meanings.Order) and recent.sent
        asked = (it for key in meanings.devices_in(recent) for it in view[key].asked)
        is_sent = is_sent or any(it.outcome is None for it in asked)
        if is_sent and not exchange.setting.asked:
            return Told("All right, but that has been sent. Say “undo” to put it back.")
        return Told("All right. I did nothing.")


def _is_for_the_model(exchange: Exchange, meaning: Meaning, outing: Outing) -> bool:
    """Straight after a note has been read, "make it 70" is not about the thermostat."""
    text = exchange.message.text
    if outing.earlier and isinstance(meaning, meanings.Order | meanings.Which):
        return bool(re.search(r"(?i)\b(it|that|them)\b", text)) and not likeliest(
            exchange.view, text
        )
    is_elsewhere = outing.is_named and isinstance(meaning, meanings.Search | meanings.Declined)
    return is_elsewhere or isinstance(meaning, meanings.NotUnderstood)
