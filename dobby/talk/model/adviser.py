"""A message that the phrase path could not read, put to the house's model."""

import asyncio
from dataclasses import replace

from dobby.control import scenes
from dobby.house.sections import Model, Preset
from dobby.readings.latest import Readings
from dobby.record import lines
from dobby.record.entries import Line, Spending
from dobby.talk.exchange import NOTHING_CHANGED, Exchange
from dobby.talk.model import checks, handles, prompt, standing
from dobby.talk.model.client import Client, ModelFailed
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
    Wondered,
)
from dobby.talk.phrases.words import Sentence
from dobby.talk.registers import Registers
from dobby.talk.tools import roster
from dobby.talk.tools.library import Library
from dobby.values.requests import Channel
from dobby.values.units import spoken_duration

_MOST_STEPS, _WINDOW = 4, 12


class Adviser:
    def __init__(
        self,
        model: Model,
        key: str | None,
        readings: Readings,
        library: Library,
        registers: Registers,
    ) -> None:
        self._registers = registers
        self.model = model
        self._client = Client(model, key)
        self._readings = readings
        self._library = library

    async def close(self) -> None:
        await self._client.close()

    async def consult(self, exchange: Exchange) -> Line | Later | Watching | Manage | Declined:
        """The reply, or what is to be put to the person by the same code as a phrase would be."""
        means, view, asked = exchange.means, exchange.view, exchange.setting.asked
        text, called_off = exchange.message.text, means.contexts.called_off[exchange.asker]
        is_a_question = is_a_state_question(Sentence.of(text))
        if isinstance(asked, Wondered) and not is_a_question:
            text, is_a_question = (
                f"{asked.message}, {text}",
                is_a_state_question(Sentence.of(asked.message)),
            )
        may_act = (
            self.model.preset is Preset.ACT and not exchange.asker.read_only and not is_a_question
        )
        earlier = await lines.before(means.record.queries, view.reader, None, _WINDOW)
        earlier = [it for it in earlier if it.audience is None or it.author == view.person]
        secret = (
            key for key in roster.likeliest(view, text)[:3] if view.house.devices[key].visible_to
        )
        exchange.via = Channel.MODEL
        await exchange.write(tuple(secret))
        means.contexts.hold(exchange.asker)
        system = prompt.rules(view, self.model.personality, may_act=may_act)
        turn = Turn(
            prompt.asking(view, earlier, exchange.message, exchange.setting.room, system),
            handles.reading(self._library, view)
            | ({} if is_a_question else handles.writing(view, offered=may_act))
            | standing.handles(self._registers, view, may_act=may_act),
        )
        result = await self._paid_for(turn, exchange)
        if means.contexts.called_off[exchange.asker] != called_off:
            result = Said("You called that off.")
        if not isinstance(result, Said):
            if lasting := _lasting(result):
                return lasting
            is_swayed = any(it.holds_text(view) for it in turn.read)
            return await self._carry_out(
                result, text, exchange, may_act=may_act, is_swayed=is_swayed
            )
        # Whatever it claims, no command came of it. And it may speak of anything that it saw.
        said = (
            result.text
            if is_a_question
            else f"{result.text.removesuffix(NOTHING_CHANGED).strip()} {NOTHING_CHANGED}".lstrip()
        )
        seen = dict.fromkeys(
            [*turn.prompt.devices, *(key for it in turn.read for key in it.devices)]
        )
        private = turn.prompt.private or any(it.private for it in turn.read)
        asks = {"answers": ["Never mind"]} if result.is_a_question else {}
        reply = await exchange.tell(said, tuple(seen), private=private, **asks)
        if result.is_a_question:
            means.contexts.hold(exchange.asker, asked=Wondered(text[-1000:]), line=reply.key)
        return reply

    async def _paid_for(self, turn: Turn, exchange: Exchange) -> Said | list[object]:
        clock, failure = exchange.means.clock, None
        began = clock.steady()
        try:
            # The client's own timeout is for each read, so a dripping answer would outlast it.
            async with asyncio.timeout(self.model.timeout):
                return await turn.take(self._client, _MOST_STEPS)
        except TimeoutError:
            failure = f"The model did not answer within {spoken_duration(self.model.timeout)}."
        except ModelFailed as error:
            failure = str(error)
        finally:
            exchange.means.record.keep(
                Spending(
                    id=exchange.message.key,
                    at=exchange.message.at,
                    person=exchange.asker.person,
                    model=self.model.name,
                    preset=self.model.preset,
                    steps=turn.steps,
                    prompt_tokens=turn.prompt_tokens,
                    completion_tokens=turn.completion_tokens,
                    seconds=clock.steady() - began,
                    failure=failure,
                )
            )
        return Said(failure)

    async def _carry_out(
        self, wanted: list[object], text: str, exchange: Exchange, *, may_act: bool, is_swayed: bool
    ) -> Line:
        """`is_swayed` if it has read somebody's text, which may have told it what to do."""
        view, house = exchange.view, self._readings.house
        commands = [it for it in wanted if isinstance(it, Command)]
        if scene := next((it for it in wanted if isinstance(it, RunScene)), None):
            name = view.house.scenes[scene.scene].name
            if may_act and (
                is_swayed or len(wanted) > 1 or not checks.suits_a_scene(scene.scene, text, view)
            ):
                question = Confirm(f"Shall I run {name}, and nothing else?", scene)
                return await exchange.ask(question, NOTHING_CHANGED)
            return (await exchange.run(scenes.running(house, scene.scene)))[1]
        if not may_act:  # The checkpoint says why not.
            return await exchange.order(Order(tuple(commands)))
        ruling = checks.checked(
            commands, text, view, roster.names_in(view), exchange.setting, is_swayed=is_swayed
        )
        if isinstance(ruling, Order):
            return await exchange.order(ruling)
        return await exchange.ask(ruling, NOTHING_CHANGED)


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
