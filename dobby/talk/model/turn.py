"""A model's turn. It may look as often as it has steps for, and its first commands end it."""

import asyncio
import json
from collections.abc import Sequence
from typing import Any

from dobby.control.dispatcher import Wish
from dobby.house.sections import Model, Preset
from dobby.readings.latest import View
from dobby.record.entries import Line
from dobby.talk.model import prompt
from dobby.talk.model.client import Client, ModelFailed, ToolCall
from dobby.talk.tools.catalogue import TOOLS, tools_for
from dobby.thread.wording import reads
from dobby.values.failures import BadInput
from dobby.values.units import spoken_duration

_MOST_STEPS = 4
_MOST_CALLS = 50


class Adviser:
    def __init__(self, model: Model, key: str | None) -> None:
        self.model = model
        self._client = Client(model, key)

    async def close(self) -> None:
        await self._client.close()

    async def consult(
        self,
        view: View,
        message: Line,
        earlier: Sequence[Line],
        room: str | None,
        *,
        read_only: bool,
    ) -> str | list[Wish]:
        """Prose, or wishes that have yet to pass the checkpoint. A failure is prose too."""
        may_act = self.model.preset is Preset.ACT and not read_only
        tools = prompt.tool_list(tools_for(view.house) if may_act else [])
        messages = prompt.messages(view, earlier, message, room, may_act=may_act)
        try:
            # The client's own timeout is for each read, so a dripping answer would outlast it.
            async with asyncio.timeout(self.model.timeout):
                return await self._converse(view, messages, tools)
        except TimeoutError:
            return f"The model did not answer within {spoken_duration(self.model.timeout)}."
        except ModelFailed as failure:
            return str(failure)

    async def _converse(
        self, view: View, messages: list[dict[str, Any]], tools: list[dict[str, Any]]
    ) -> str | list[Wish]:
        for step in range(_MOST_STEPS):
            completion = await self._client.complete(messages, tools)
            if not completion.calls:
                if not completion.prose or _is_a_printed_call(completion.prose):
                    raise ModelFailed("gave no usable answer")
                return completion.prose
            if len(completion.calls) > _MOST_CALLS:
                raise ModelFailed(f"asked for more than {_MOST_CALLS} things at once")
            results = [self._try(view, call) for call in completion.calls]
            wishes = [result for result in results if isinstance(result, Wish)]
            if wishes and not any(isinstance(result, BadInput) for result in results):
                return [wish for at, wish in enumerate(wishes) if wish not in wishes[at + 1 :]]
            messages += _exchange(step, completion.calls, results)
        raise ModelFailed("could not settle on anything that this house can do")

    def _try(self, view: View, call: ToolCall) -> Wish | str | BadInput:
        house = view.house
        if call.arguments is None:
            return BadInput("The arguments were not a JSON object.")
        arguments = dict(call.arguments)
        device = arguments.pop("device", None)
        if call.name == prompt.READ and isinstance(device, str) and device in house.devices:
            return reads(house.devices[device], view[device], view.locale)
        # A tool that it was not offered goes on all the same: the checkpoint refuses it, on record.
        if tool := TOOLS.get(call.name):
            try:
                return tool.wish(house, device, arguments)
            except BadInput as error:
                return error
        return BadInput(f"There is no such {'device' if call.name == prompt.READ else 'tool'}.")


def _is_a_printed_call(prose: str) -> bool:
    return "<tool_call" in prose or ("{" in prose and any(name in prose for name in TOOLS))


def _exchange(
    step: int, calls: list[ToolCall], results: list[Wish | str | BadInput]
) -> list[dict[str, Any]]:
    """The calls and their results, as history. Some servers give no ids, so these are ours."""
    ids = [f"call{step}{index:04}" for index in range(len(calls))]
    asked = [
        {
            "id": key,
            "type": "function",
            "function": {"name": call.name, "arguments": json.dumps(call.arguments or {})},
        }
        for key, call in zip(ids, calls, strict=True)
    ]
    unrun = "Not run, because another call was wrong. Make all the calls again."
    told = [
        {"role": "tool", "tool_call_id": key, "content": unrun if isinstance(it, Wish) else str(it)}
        for key, it in zip(ids, results, strict=True)
    ]
    return [{"role": "assistant", "content": "", "tool_calls": asked}, *told]
