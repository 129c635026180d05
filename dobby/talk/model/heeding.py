"""What comes of the changes that a model asked for: a command, a question or a proposal."""

from dataclasses import replace

from dobby.control import scenes
from dobby.house.leash import preset_for
from dobby.house.sections import Preset
from dobby.readings.latest import Readings
from dobby.record.entries import Line
from dobby.talk.exchange import NOTHING_CHANGED, Exchange
from dobby.talk.model import checks
from dobby.talk.model.briefs import Briefs, Topic
from dobby.talk.model.doubts import without_words_of
from dobby.talk.model.outreach import Outing
from dobby.talk.model.questions import Asks, what_it_asks
from dobby.talk.model.turn import Turn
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
)
from dobby.talk.phrases.words import Sentence, words_of
from dobby.talk.plans.drafting import Drafter
from dobby.talk.plans.steps import Secrecy, Use
from dobby.talk.tools import roster

_ONE_AT_A_TIME = f"Ask for those one at a time. {NOTHING_CHANGED}"


class Heeder:
    def __init__(self, readings: Readings, drafter: Drafter, briefs: Briefs) -> None:
        self._readings = readings
        self._drafter = drafter
        self._briefs = briefs

    def preset(self, exchange: Exchange) -> Preset:
        """A voice is read-only too, but what it asks for is put to somebody who is not."""
        if exchange.asker.read_only and not exchange.is_spoken:
            return Preset.ADVISE
        return preset_for(self._readings.house, exchange.asker.people)

    async def _reach_out(
        self, wanted: list[object], text: str, exchange: Exchange, turn: Turn, outing: Outing
    ) -> Line | Declined:
        """What comes of a voice, of outside words or of an outside write waits for Proceed."""
        asker, plans = exchange.asker, self._drafter.plans
        secrecy = _secrecy(turn, exchange, outing)
        uses = [it for it in wanted if isinstance(it, Use)]
        if self.preset(exchange) is Preset.ADVISE:
            return Declined(
                f"That would need a Proceed, and the AI may only advise. {NOTHING_CHANGED}",
                turn.devices,
            )
        is_routine = len(uses) == len(wanted) and all(map(outing.is_routine, uses))
        is_trusted = plans.performer.dispatcher.trust.covers(asker)
        if is_routine and is_trusted and _plainly_asks_for(uses, text, exchange):
            return await plans.run_on_trust(asker, uses, secrecy, exchange.reply(""))
        return await self._drafter.propose(exchange, wanted, text, secrecy)

    async def heed(
        self, wanted: list[object], text: str, exchange: Exchange, turn: Turn, outing: Outing
    ) -> Line | Later | Watching | Manage | Declined:
        """By the preset as it is now, which may have changed while the model thought."""
        view, preset = exchange.view, self.preset(exchange)
        wanted = [_without_a_made_up_name(it, text) for it in wanted]
        if asked := next((it for it in wanted if isinstance(it, Topic)), None):
            if len(wanted) > 1 or not all(it.web for it in outing.servers.values()):
                return Declined(_ONE_AT_A_TIME)
            return await self._briefs.propose(
                exchange, asked.topic, turn.devices, private=turn.private, by_ai=True
            )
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
        ruling = _ruling(wanted, text, exchange, preset, is_swayed=is_swayed)
        if isinstance(ruling, Order):
            return await exchange.order(ruling)
        if isinstance(ruling, RunScene):
            return (await exchange.run(scenes.running(self._readings.house, ruling.scene)))[1]
        if preset is Preset.PROPOSE:  # Trust covers what was plainly meant, and no doubt.
            return await self._drafter.propose(
                exchange, wanted, text, _secrecy(turn, exchange, outing)
            )
        return await exchange.ask(ruling, NOTHING_CHANGED)


def _plainly_asks_for(uses: list[Use], text: str, exchange: Exchange) -> bool:
    values = (value for use in uses for value in use.call.arguments.values())
    words = without_words_of(values, Sentence.of(text).words)
    is_a_request = what_it_asks(text, exchange.view) is Asks.FOR_A_CHANGE
    return is_a_request and checks.is_plainly_for_now(words, exchange.view)


def _without_a_made_up_name(wanted: object, text: str) -> object:
    """A schedule's name stands in Dobby's lines from then on, so it is never the model's prose."""
    if isinstance(wanted, Later) and wanted.name:
        is_the_speakers = set(words_of(wanted.name)) <= set(words_of(text))
        return wanted if is_the_speakers else replace(wanted, name=None)
    return wanted


def _ruling(
    wanted: list[object], text: str, exchange: Exchange, preset: Preset, *, is_swayed: bool
) -> Order | RunScene | Which | Confirm:
    view = exchange.view
    commands = [it for it in wanted if isinstance(it, Command)]
    scene = next((it for it in wanted if isinstance(it, RunScene)), None)
    ruling: Order | RunScene | Which | Confirm = scene or Order(tuple(commands))
    is_a_request = what_it_asks(text, view) is Asks.FOR_A_CHANGE
    if preset is Preset.ADVISE:
        pass  # The checkpoint says why not.
    elif not scene:
        names = roster.names_in(view)
        ruling = checks.checked(
            commands,
            text,
            view,
            names,
            exchange.setting,
            is_swayed=is_swayed,
            may_be_a_question=not is_a_request,
        )
    elif (
        is_swayed
        or len(wanted) > 1
        or not (is_a_request and checks.suits_a_scene(scene.scene, text, view))
    ):
        name = view.house.scenes[scene.scene].name
        ruling = Confirm(f"Shall I run {name}, and nothing else?", scene)
    return ruling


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
    return first if len(watches) == len(wanted) else Declined(_ONE_AT_A_TIME)
