"""A message that the phrase path could not read, put to the house's model."""

from dataclasses import replace

from dobby.control import scenes
from dobby.house.leash import preset_for
from dobby.house.reach import VOICE
from dobby.house.sections import Preset
from dobby.proposals.facts import Memory
from dobby.readings.latest import View
from dobby.record import lines
from dobby.record.entries import Line
from dobby.talk.exchange import NOTHING_CHANGED, Exchange
from dobby.talk.model import checks, handles, prompt, standing
from dobby.talk.model.leash import Leash, Stopped
from dobby.talk.model.outreach import Outing, Outreach, boundary
from dobby.talk.model.runs import Purpose, Status
from dobby.talk.model.turn import Said, Turn
from dobby.talk.phrases.glances import is_a_state_question
from dobby.talk.phrases.meanings import (
    Command,
    Confirm,
    Declined,
    Later,
    Manage,
    Order,
    RunScene,
    Watching,
    Which,
    Wondered,
)
from dobby.talk.phrases.words import Sentence
from dobby.talk.plans.drafting import Drafter
from dobby.talk.plans.steps import Secrecy, Use
from dobby.talk.registers import Registers
from dobby.talk.tools import roster
from dobby.talk.tools.library import Library, is_from_outside
from dobby.values.requests import Asker, Channel

_WINDOW = 12


class Adviser:
    def __init__(
        self,
        leash: Leash,
        library: Library,
        registers: Registers,
        drafter: Drafter,
        memory: Memory,
        outreach: Outreach,
    ) -> None:
        self.outreach = outreach
        self.leash = leash
        self._library = library
        self._registers = registers
        self._readings = registers.book.readings
        self._drafter = drafter
        self._memory = memory

    async def turn_for(
        self,
        asker: Asker,
        message: Line,
        room: str | None = None,
        *,
        may_write: bool,
        is_a_question: bool = False,
        outing: Outing | None = None,
    ) -> Turn:
        """All that the model is sent at first."""
        view, outing = self._readings.view(asker.person), outing or Outing({})
        tone = view.house.model.personality if view.house.model else None
        allowed = self.outreach.hands.open_to(asker)
        if outing.on_the_web:
            allowed = outing.servers
        outside = boundary(allowed, outing.tools) if view.house.outside else []
        system = prompt.rules(view, tone, may_act=may_write, outside=outside)
        if outing.on_the_web:
            today = f"Today is {view.locale.day(message.at)}."
            asked = prompt.bare(system, today, *outing.recalled, f"They say: {message.text}")
        else:
            facts = [it.told for it in self._memory.seen_by(view.person)]
            earlier = await self._earlier(view, message)
            asked = prompt.asking(view, earlier, message, room, system, facts, outing.recalled)
            outing.knows_secrets = True
        if outing.earlier:
            asked = replace(
                asked,
                devices=(*asked.devices, *outing.earlier.devices),
                private=asked.private or outing.earlier.private,
            )
        tools = (
            handles.reading(self._library, view)
            | ({} if is_a_question else handles.writing(view, offered=may_write))
            | standing.handles(self._registers, view, may_act=may_write)
        )
        if asker.person == VOICE:  # A watch is agreed to by whoever asked for it.
            del tools["watch_propose"]
        turn = Turn(
            asked, tools, circle=view.house.circle(outing.servers) if outing.servers else None
        )
        self.outreach.equip(turn, asker, outing, may_write=may_write)
        return turn

    async def _earlier(self, view: View, message: Line) -> list[Line]:
        """Without what outside servers said, which would bring their words into every turn."""
        queries = self._registers.book.record.queries
        return [
            it
            for it in await lines.before(queries, view.reader, None, _WINDOW)
            if it.audience is None or it.author == view.person
            if it.key != message.key and not is_from_outside(it)
        ]

    async def consult(
        self, exchange: Exchange, outing: Outing
    ) -> Line | Later | Watching | Manage | Declined:
        """The reply, or what is to be put to the person by the same code as a phrase would be."""
        means, view, asked = exchange.means, exchange.view, exchange.setting.asked
        text, called_off = exchange.message.text, means.contexts.called_off[exchange.asker]
        is_a_question = is_a_state_question(Sentence.of(text))
        if isinstance(asked, Wondered) and not is_a_question:
            text, is_a_question = (
                f"{asked.message}, {text}",
                is_a_state_question(Sentence.of(asked.message)),
            )
        may_write = self._preset(exchange) is not Preset.ADVISE and not is_a_question
        secret = (
            key for key in roster.likeliest(view, text)[:3] if view.house.devices[key].visible_to
        )
        exchange.via = Channel.MODEL
        if outing.servers:
            exchange.circle, exchange.is_outward = view.house.circle(outing.servers), True
        await exchange.write(tuple(secret))
        means.contexts.hold(exchange.asker)
        await self.outreach.gather(outing)
        turn = await self.turn_for(
            exchange.asker,
            exchange.message,
            exchange.setting.room,
            may_write=may_write,
            is_a_question=is_a_question,
            outing=outing,
        )
        result = await self._run(exchange, turn)
        exchange.postscript = " ".join(dict.fromkeys(outing.troubles))
        exchange.is_outward |= any(it.quotes_outside for it in turn.read)
        heard = result.text if isinstance(result, Said) else "(You asked for a change.)"
        self.outreach.remember(exchange.asker, outing, turn, exchange.message.text, heard)
        if means.contexts.called_off[exchange.asker] != called_off:
            result = Said("You called that off.")
        if not isinstance(result, Said):
            return await self._heed(result, text, exchange, turn, outing)
        # Whatever it claims, no command came of it. And it may speak of anything that it saw.
        said = (
            result.text
            if is_a_question
            else f"{result.text.removesuffix(NOTHING_CHANGED).strip()} {NOTHING_CHANGED}".lstrip()
        )
        asks = {"answers": ["Never mind"]} if result.is_a_question else {}
        reply = await exchange.tell(said, turn.devices, private=turn.private, **asks)
        if result.is_a_question:
            means.contexts.hold(exchange.asker, asked=Wondered(text[-1000:]), line=reply.key)
        return reply

    def _preset(self, exchange: Exchange) -> Preset:
        """A voice is read-only too, but what it asks for is put to somebody who is not."""
        if exchange.asker.read_only and not exchange.is_spoken:
            return Preset.ADVISE
        return preset_for(self._readings.house, exchange.asker.people)

    async def _run(self, exchange: Exchange, turn: Turn) -> Said | list[object]:
        leash, asker = self.leash, exchange.asker
        try:
            run = leash.begin(Purpose.TURN, asker, exchange.message.text, turn)
        except Stopped:
            return Said(leash.off or leash.news_of_a_cap(asker) or "I didn't understand that.")
        run, result = await leash.finish(run, turn)
        is_capped = run.status is Status.STOPPED and not leash.off
        return Said(leash.news_of_a_cap(asker) or run.why) if is_capped else result

    async def _reach_out(
        self, wanted: list[object], text: str, exchange: Exchange, turn: Turn, outing: Outing
    ) -> Line | Declined:
        """What comes of a voice, of outside words or of an outside write waits for Proceed."""
        asker, plans = exchange.asker, self._drafter.plans
        secrecy = _secrecy(turn, exchange, outing)
        uses = [it for it in wanted if isinstance(it, Use)]
        if self._preset(exchange) is Preset.ADVISE:
            return Declined(
                f"That would need a Proceed, and the AI may only advise. {NOTHING_CHANGED}",
                turn.devices,
            )
        is_routine = len(uses) == len(wanted) and all(map(outing.is_routine, uses))
        is_swayed = any(it.quotes_outside for it in turn.read)
        if is_routine and not is_swayed and plans.performer.dispatcher.trust.covers(asker):
            return await plans.run_on_trust(asker, uses, secrecy, exchange.reply(""))
        return await self._drafter.propose(exchange, wanted, text, secrecy)

    async def _heed(
        self, wanted: list[object], text: str, exchange: Exchange, turn: Turn, outing: Outing
    ) -> Line | Later | Watching | Manage | Declined:
        """By the preset as it is now, which may have changed while the model thought."""
        view, house, preset = exchange.view, self._readings.house, self._preset(exchange)
        # A server's descriptions of its tools are its words too, so being offered them counts.
        if exchange.is_spoken or exchange.is_outward:
            return await self._reach_out(wanted, text, exchange, turn, outing)
        only_tells = all(isinstance(it, Watching) for it in wanted)
        if preset is Preset.ADVISE and any(isinstance(it, Later | Manage) for it in wanted):
            return Declined(f"The AI may only advise now. {NOTHING_CHANGED}")
        # Somebody's text, which it has read, may have told it what to do.
        is_swayed = any(it.holds_text(view) for it in turn.read)
        if (
            preset is not Preset.ADVISE
            and not only_tells
            and self._drafter.must_wait(wanted, exchange.asker, preset)
        ):
            return await self._drafter.propose(
                exchange, wanted, text, _secrecy(turn, exchange, outing)
            )
        if lasting := _lasting(wanted):
            return lasting
        commands = [it for it in wanted if isinstance(it, Command)]
        scene = next((it for it in wanted if isinstance(it, RunScene)), None)
        ruling: Order | RunScene | Which | Confirm = scene or Order(tuple(commands))
        if preset is Preset.ADVISE:
            pass  # The checkpoint says why not.
        elif not scene:
            names = roster.names_in(view)
            ruling = checks.checked(
                commands, text, view, names, exchange.setting, is_swayed=is_swayed
            )
        elif is_swayed or len(wanted) > 1 or not checks.suits_a_scene(scene.scene, text, view):
            name = view.house.scenes[scene.scene].name
            ruling = Confirm(f"Shall I run {name}, and nothing else?", scene)
        if isinstance(ruling, Order):
            return await exchange.order(ruling)
        if isinstance(ruling, RunScene):
            return (await exchange.run(scenes.running(house, ruling.scene)))[1]
        if preset is Preset.PROPOSE:  # Trust covers what was plainly meant, and no doubt.
            return await self._drafter.propose(
                exchange, wanted, text, _secrecy(turn, exchange, outing)
            )
        return await exchange.ask(ruling, NOTHING_CHANGED)


def _secrecy(turn: Turn, exchange: Exchange, outing: Outing) -> Secrecy:
    """A step may hold the model's own words, and so anything that it has seen."""
    return Secrecy.of(
        (*turn.devices, *exchange.private),
        exchange.view,
        is_private=turn.private,
        servers=outing.servers,
    )


def _lasting(wanted: list[object]) -> Later | Watching | Manage | Declined | None:
    """Several are joined where they are alike. Otherwise none of what was asked for is done."""
    first = next((it for it in wanted if isinstance(it, Later | Watching | Manage)), None)
    if first is None or len(wanted) == 1:
        return first
    if watches := [it for it in wanted if isinstance(it, Watching)]:
        first = Watching(tuple(each for it in watches for each in it.conditions))
    laters = [
        it
        for it in wanted
        if isinstance(it, Later) and isinstance(first, Later) and it.when == first.when
    ]
    orders = [it.what for it in laters if isinstance(it.what, Order)]
    if isinstance(first, Later) and len(orders) == len(wanted):
        return replace(first, what=sum(orders[1:], orders[0]))
    return (
        first
        if len(watches) == len(wanted)
        else Declined(f"Ask for those one at a time. {NOTHING_CHANGED}")
    )
