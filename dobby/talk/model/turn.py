"""A model's turn. It may look as often as it has steps for, and its first commands end it."""

import json
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeAlias

from dobby.talk.model.client import Client, ModelFailed, ToolCall
from dobby.talk.model.prompt import Prompt, function
from dobby.talk.tools.library import Told
from dobby.values.failures import BadInput

_MOST_CALLS = 50
_LONGEST_RESULT = 4000


@dataclass(frozen=True)
class Wanted:
    """A write. It is only collected here: whoever began the turn decides what comes of it."""

    what: object


@dataclass(frozen=True)
class Said:
    text: str
    is_a_question: bool = False


Result: TypeAlias = Told | Wanted | Said


@dataclass(frozen=True)
class Handle:
    description: str
    schema: dict[str, Any]
    run: Callable[[dict[str, Any]], Awaitable[Result]]
    offered: bool = True


@dataclass
class Turn:
    prompt: Prompt
    handles: Mapping[str, Handle]
    steps: int = 0
    prompt_tokens: int = 0
    completion_tokens: int = 0
    read: list[Told] = field(default_factory=list)

    async def take(self, client: Client, most_steps: int) -> Said | list[object]:
        messages = self.prompt.messages
        tools = [
            function(name, it.description, it.schema)
            for name, it in self.handles.items()
            if it.offered
        ]
        while self.steps < most_steps:
            self.steps += 1
            completion = await client.complete(messages, tools)
            self.prompt_tokens += completion.usage.prompt_tokens
            self.completion_tokens += completion.usage.completion_tokens
            if completion.cut_off:
                raise ModelFailed("was cut off before it had finished")
            if not completion.calls:
                if not completion.prose or self._is_a_printed_call(completion.prose):
                    raise ModelFailed("gave no usable answer")
                return Said(completion.prose)
            if len(completion.calls) > _MOST_CALLS:
                raise ModelFailed(f"asked for more than {_MOST_CALLS} things at once")
            results = [await self._try(call) for call in completion.calls]
            self.read += (it for it in results if isinstance(it, Told))
            if said := next((it for it in results if isinstance(it, Said)), None):
                return said  # In doubt about any part, it does none.
            wanted = [it.what for it in results if isinstance(it, Wanted)]
            if wanted and not any(isinstance(it, BadInput) for it in results):
                return [it for at, it in enumerate(wanted) if it not in wanted[at + 1 :]]
            messages += _exchange(self.steps, completion.calls, results)
        raise ModelFailed("could not settle on anything that this house can do")

    async def _try(self, call: ToolCall) -> Result | BadInput:
        if call.arguments is None:
            return BadInput("The arguments were not a JSON object.")
        if call.name not in self.handles:
            return BadInput("There is no such tool now.")
        given = {name: it for name, it in call.arguments.items() if it not in (None, "")}
        try:
            return await self.handles[call.name].run(given)
        except BadInput as error:
            return error

    def _is_a_printed_call(self, prose: str) -> bool:
        marks = ("<tool_call", "<function", "[TOOL_CALLS]", '"arguments"', '"name"')
        named = any(
            f"{name}(" in prose or ("{" in prose and name in prose)
            for name in self.handles
            if "_" in name
        )
        return named or any(mark in prose for mark in marks)


def _exchange(
    step: int, calls: list[ToolCall], results: list[Result | BadInput]
) -> list[dict[str, Any]]:
    """The calls and their results, as history. Some servers give no ids, so these are ours."""
    ids = [f"c{step:03}{index:05}" for index in range(len(calls))]
    asked = [
        {
            "id": key,
            "type": "function",
            "function": {"name": call.name, "arguments": json.dumps(call.arguments or {})},
        }
        for key, call in zip(ids, calls, strict=True)
    ]
    unrun = "Not run, because another call was wrong. Make all the calls again."
    texts = (
        it.text if isinstance(it, Told) else unrun if isinstance(it, Wanted) else str(it)
        for it in results
    )
    told = [
        {"role": "tool", "tool_call_id": key, "content": text[:_LONGEST_RESULT]}
        for key, text in zip(ids, texts, strict=True)
    ]
    return [{"role": "assistant", "content": "", "tool_calls": asked}, *told]
