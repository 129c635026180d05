"""What comes of the changes that a model asked for: a command, a question or a proposal."""

from dataclasses import replace

from dobby.ai import checks
from dobby.ai.briefs import Briefs, Topic
from dobby.ai.doubts import without_words_of
from dobby.ai.questions import UtteranceKind, what_it_asks
from dobby.ai.tool_selection import ToolSession
from dobby.ai.turn import Turn
from dobby.control import scenes
from dobby.conversation.exchange import NOTHING_CHANGED, Exchange
from dobby.house.ai_limits import preset_for
from dobby.house.sections import Preset
from dobby.readings.latest import Readings
from dobby.record.entries import Line
from dobby.services.plans.drafting import PlanDrafter
from dobby.services.plans.steps import Secrecy, ToolStep
from dobby.understanding import device_search
from dobby.understanding.english.words import Sentence, words_of
from dobby.understanding.intents import (
    BoundCommand,
    Confirm,
    FixedReply,
    ManageStanding,
    RunCommands,
    RunLater,
    RunScene,
    StartWatch,
    WhichDevice,
)

_ONE_AT_A_TIME = f"Ask for those one at a time. {NOTHING_CHANGED}"


class Heeder:
    def __init__(self, readings: Readings, drafter: PlanDrafter, briefs: Briefs) -> None:
        self._readings = readings
        self._drafter = drafter
        self._briefs = briefs

    def preset(self, exchange: Exchange) -> Preset:
        """A voice is read-only too, but what it asks for is put to somebody who is not."""
        if exchange.asker.read_only and not exchange.is_spoken:
            return Preset.ADVISE
        return preset_for(self._readings.house, exchange.asker.people)

    async def _reach_out(
        self,
        wanted: list[object],
        text: str,
        exchange: Exchange,
        turn: Turn,
        tool_session: ToolSession,
    ) -> Line | FixedReply:
        """What comes of a voice, of outside words or of an outside write waits for Proceed."""
        asker, plans = exchange.asker, self._drafter.plans
        secrecy = _secrecy(turn, exchange, tool_session)
        uses = [it for it in wanted if isinstance(it, ToolStep)]
        if self.preset(exchange) is Preset.ADVISE:
            return FixedReply(
                f"That would need a Proceed, and the AI may only advise. {NOTHING_CHANGED}",
                turn.devices,
            )
        is_routine = len(uses) == len(wanted) and all(map(tool_session.is_routine, uses))
        is_trusted = plans.step_runner.dispatcher.trust.covers(asker)
        if is_routine and is_trusted and _plainly_asks_for(uses, text, exchange):
            return await plans.run_on_trust(asker, uses, secrecy, exchange.reply(""))
        return await self._drafter.propose(exchange, wanted, text, secrecy)

    async def heed(
        self,
        wanted: list[object],
        text: str,
        exchange: Exchange,
        turn: Turn,
        tool_session: ToolSession,
    ) -> Line | RunLater | StartWatch | ManageStanding | FixedReply:
        """By the preset as it is now, which may have changed while the model thought."""
        view, preset = exchange.view, self.preset(exchange)
        wanted = [_without_a_made_up_name(it, text) for it in wanted]
        if asked := next((it for it in wanted if isinstance(it, Topic)), None):
            if len(wanted) > 1 or not all(it.web for it in tool_session.servers.values()):
                return FixedReply(_ONE_AT_A_TIME)
            return await self._briefs.propose(
                exchange, asked.topic, turn.devices, private=turn.private, by_ai=True
            )
        # A server's descriptions of its tools are its words too, so being offered them counts.
        if exchange.is_spoken or exchange.is_outward:
            return await self._reach_out(wanted, text, exchange, turn, tool_session)
        only_tells = all(isinstance(it, StartWatch) for it in wanted)
        if preset is Preset.ADVISE and any(
            isinstance(it, RunLater | ManageStanding) for it in wanted
        ):
            return FixedReply(f"The AI may only advise now. {NOTHING_CHANGED}")
        # Somebody's text, which it has read, may have told it what to do.
        is_swayed = any(it.holds_text(view) for it in turn.read)
        if (
            preset is not Preset.ADVISE
            and not only_tells
            and self._drafter.must_wait(wanted, exchange.asker, preset)
        ):
            return await self._drafter.propose(
                exchange, wanted, text, _secrecy(turn, exchange, tool_session)
            )
        if lasting := _lasting(wanted):
            return lasting
        ruling = _ruling(wanted, text, exchange, preset, is_swayed=is_swayed)
        if isinstance(ruling, RunCommands):
            return await exchange.order(ruling)
        if isinstance(ruling, RunScene):
            return (await exchange.run(scenes.running(self._readings.house, ruling.scene)))[1]
        if preset is Preset.PROPOSE:  # Trust covers what was plainly meant, and no doubt.
            return await self._drafter.propose(
                exchange, wanted, text, _secrecy(turn, exchange, tool_session)
            )
        return await exchange.ask(ruling, NOTHING_CHANGED)


def _plainly_asks_for(uses: list[ToolStep], text: str, exchange: Exchange) -> bool:
    values = (value for use in uses for value in use.call.arguments.values())
    words = without_words_of(values, Sentence.of(text).words)
    is_a_request = what_it_asks(text, exchange.view) is UtteranceKind.FOR_A_CHANGE
    return is_a_request and checks.is_plainly_for_now(words, exchange.view)


def _without_a_made_up_name(wanted: object, text: str) -> object:
    """A schedule's name stands in Dobby's lines from then on, so it is never the model's prose."""
    if isinstance(wanted, RunLater) and wanted.name:
        is_the_speakers = set(words_of(wanted.name)) <= set(words_of(text))
        return wanted if is_the_speakers else replace(wanted, name=None)
    return wanted


def _ruling(
    wanted: list[object], text: str, exchange: Exchange, preset: Preset, *, is_swayed: bool
) -> RunCommands | RunScene | WhichDevice | Confirm:
    view = exchange.view
    commands = [it for it in wanted if isinstance(it, BoundCommand)]
    scene = next((it for it in wanted if isinstance(it, RunScene)), None)
    ruling: RunCommands | RunScene | WhichDevice | Confirm = scene or RunCommands(tuple(commands))
    is_a_request = what_it_asks(text, view) is UtteranceKind.FOR_A_CHANGE
    if preset is Preset.ADVISE:
        pass  # The checkpoint says why not.
    elif not scene:
        names = device_search.names_in(view)
        ruling = checks.checked(
            commands,
            text,
            view,
            names,
            exchange.context,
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


def _secrecy(turn: Turn, exchange: Exchange, tool_session: ToolSession) -> Secrecy:
    """A step may hold the model's own words, and so anything that it has seen."""
    return Secrecy.of(
        (*turn.devices, *exchange.private),
        exchange.view,
        is_private=turn.private,
        servers=tool_session.servers,
    )


def _lasting(wanted: list[object]) -> RunLater | StartWatch | ManageStanding | FixedReply | None:
    """Several are joined where they are alike. Otherwise none of what was asked for is done."""
    first = next(
        (it for it in wanted if isinstance(it, RunLater | StartWatch | ManageStanding)), None
    )
    if first is None or len(wanted) == 1:
        return first
    if watches := [it for it in wanted if isinstance(it, StartWatch)]:
        first = StartWatch(tuple(each for it in watches for each in it.conditions))
    laters = [
        it
        for it in wanted
        if isinstance(it, RunLater) and isinstance(first, RunLater) and it.when == first.when
    ]
    orders = [it.what for it in laters if isinstance(it.what, RunCommands)]
    if isinstance(first, RunLater) and len(orders) == len(wanted):
        return replace(first, what=sum(orders[1:], orders[0]))
    return first if len(watches) == len(wanted) else FixedReply(_ONE_AT_A_TIME)
