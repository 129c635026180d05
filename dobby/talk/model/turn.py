"""A model's turn. It may look as often as it has steps for, and its first commands end it."""

import asyncio
import json
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeAlias

from dobby.talk.model.completion import Completion, ModelFailed, ToolCall
from dobby.talk.model.prompt import Prompt, function
from dobby.talk.tools.library import Told
from dobby.values.failures import BadInput
from dobby.values.text import counted, scrub

_MOST_CALLS = 50
_LONGEST_RESULT, LONGEST_CALL = 4000, 8000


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
    verbatim: bool = False  # Otherwise an empty argument counts as left out.


@dataclass
class Turn:
    prompt: Prompt
    handles: Mapping[str, Handle]
    on_look: Callable[[ToolCall, Told | BadInput], None] = lambda _call, _result: None
    circle: tuple[str, ...] | None = None  # Its only readers, if it has outside tools.
    read: list[Told] = field(default_factory=list)
    messages: list[dict[str, Any]] = field(init=False)  # All that was sent, and all that came back.

    def __post_init__(self) -> None:
        self.messages = list(self.prompt.messages)

    @property
    def tools(self) -> list[dict[str, Any]]:
        offered = ((name, it) for name, it in self.handles.items() if it.offered)
        return [function(name, it.description, it.schema) for name, it in offered]

    @property
    def devices(self) -> tuple[str, ...]:
        """Whatever the model says may speak of any of these."""
        read = (key for it in self.read for key in it.devices)
        return tuple(dict.fromkeys((*self.prompt.devices, *read)))

    @property
    def private(self) -> bool:
        return self.prompt.private or any(it.private for it in self.read)

    async def take(
        self, complete: Callable[[], Awaitable[Completion]], most_steps: int
    ) -> Said | list[object]:
        for step in range(1, most_steps + 1):
            completion = await complete()
            ids = [f"c{step:03}{index:05}" for index in range(len(completion.calls))]
            self.messages.append(_answered(completion, ids[:_MOST_CALLS]))
            if completion.cut_off:
                raise ModelFailed("was cut off before it had finished")
            if not completion.calls:
                if not completion.prose or self._is_a_printed_call(completion.prose):
                    raise ModelFailed("gave no usable answer")
                return Said(completion.prose)
            if len(completion.calls) > _MOST_CALLS:
                raise ModelFailed(f"asked for more than {_MOST_CALLS} things at once")
            results = [await self._look(call) for call in completion.calls]
            if said := next((it for it in results if isinstance(it, Said)), None):
                return said  # In doubt about any part, it does none.
            wanted = [it.what for it in results if isinstance(it, Wanted)]
            if wanted and not any(isinstance(it, BadInput) for it in results):
                return [it for at, it in enumerate(wanted) if it not in wanted[at + 1 :]]
            self.messages += _told(ids, results)
        raise ModelFailed(f"could not settle on anything in {counted(most_steps, 'step')}")

    async def _look(self, call: ToolCall) -> Result | BadInput:
        # A stop must not cut into a tool, which may be waiting for the record's one writer.
        result = await asyncio.shield(self._try(call))
        if isinstance(result, Told):
            self.read.append(result)
        if isinstance(result, Told | BadInput):
            self.on_look(call, result)
        return result

    async def _try(self, call: ToolCall) -> Result | BadInput:
        if call.arguments is None:
            return BadInput("The arguments were not a JSON object.")
        if len(json.dumps(call.arguments)) > LONGEST_CALL:
            return BadInput(f"The arguments were over {LONGEST_CALL} characters.")
        if call.name not in self.handles:
            return BadInput("There is no such tool now.")
        handle = self.handles[call.name]
        given = {
            k: it for k, it in call.arguments.items() if handle.verbatim or it not in (None, "")
        }
        try:
            return await handle.run(given)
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


def _answered(completion: Completion, ids: list[str]) -> dict[str, Any]:
    """As history. Some servers give no ids, so these are ours."""
    calls = [
        {
            "id": key,
            "type": "function",
            "function": {"name": call.name, "arguments": _bounded(call)},
        }
        for key, call in zip(ids, completion.calls, strict=False)
    ]
    return {"role": "assistant", "content": completion.prose} | (
        {"tool_calls": calls} if calls else {}
    )


def _bounded(call: ToolCall) -> str:
    """Always a whole object, since a server chokes on half of one in the history."""
    text = json.dumps(call.arguments)
    if call.arguments is not None and len(text) <= LONGEST_CALL:
        return text
    return json.dumps({"unread": call.raw[:LONGEST_CALL]})


def _told(ids: list[str], results: list[Result | BadInput]) -> list[dict[str, Any]]:
    unrun = "Not run, because another call was wrong. Make all the calls again."
    texts = (
        it.text if isinstance(it, Told) else unrun if isinstance(it, Wanted) else str(it)
        for it in results
    )
    return [
        {"role": "tool", "tool_call_id": key, "content": scrub(text, _LONGEST_RESULT)}
        for key, text in zip(ids, texts, strict=True)
    ]
