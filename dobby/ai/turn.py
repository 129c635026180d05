"""A model's turn. It may look things up for several steps, and its first intents end it."""

import asyncio
import json
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, TypeAlias

from dobby.ai.completion import Completion, ModelFailed, ToolCall
from dobby.ai.dialects import LONGEST_CALL, whole_arguments
from dobby.ai.markup import is_a_printed_call, without_thoughts
from dobby.ai.prompt import Prompt, function
from dobby.services.lookups import LookupResult
from dobby.thread.ai_words import quotable
from dobby.understanding.intents import Intent
from dobby.values.audience import EVERYONE, Audience
from dobby.values.failures import BadInput
from dobby.values.text import scrub
from dobby.wording import say, say_plural

_MOST_CALLS, _MOST_NESTED = 50, 300
_LONGEST_RESULT = 4000


@dataclass(frozen=True)
class ModelProse:
    """The model's own words. They reach a line only through `ai_words.quote`."""

    text: str
    is_a_question: bool = False


# An intent is only collected. Whoever began the turn decides what comes of it.
Result: TypeAlias = LookupResult | Intent | ModelProse


@dataclass(frozen=True)
class ModelTool:
    """A tool that a model may call, with the function that answers the call."""

    description: str
    schema: dict[str, Any]
    run: Callable[[dict[str, Any]], Awaitable[Result]]
    offered: bool = True
    verbatim: bool = False  # Otherwise an empty argument counts as left out.


@dataclass
class Turn:
    """A prompt, its tools, and all that has been sent and read since."""

    prompt: Prompt
    tools: Mapping[str, ModelTool]
    on_result: Callable[[ToolCall, LookupResult | BadInput], None] = lambda _call, _result: None
    audience: Audience = EVERYONE  # Narrower if it has outside tools.
    read: list[LookupResult] = field(default_factory=list)
    messages: list[dict[str, Any]] = field(init=False)  # The transcript, which is kept.
    to_send: list[dict[str, Any]] = field(init=False)  # The same, with the server's reasoning.

    def __post_init__(self) -> None:
        self.messages = list(self.prompt.messages)
        self.to_send = list(self.prompt.messages)

    @property
    def definitions(self) -> list[dict[str, Any]]:
        """The offered tools, as they are sent. Some servers fail on one with no description."""
        return [
            function(name, tool.description.strip() or name.replace("_", " "), tool.schema)
            for name, tool in self.tools.items()
            if tool.offered
        ]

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
    ) -> ModelProse | list[Intent]:
        for _ in range(most_steps):
            completion = await complete()
            self.messages.append(_transcribed(completion))
            if completion.cut_off:
                raise ModelFailed(say("The model was cut off before it had finished."))
            if not completion.calls:
                return ModelProse(self.readable(completion.prose))
            if len(completion.calls) > _MOST_CALLS:
                raise ModelFailed(
                    say("The model asked for more than {most} things at once.", most=_MOST_CALLS)
                )
            results = [await self._call(call) for call in completion.calls]
            if said := next((it for it in results if isinstance(it, ModelProse)), None):
                # In doubt about any part, it does none.
                return replace(said, text=self.readable(said.text))
            wanted = [it for it in results if isinstance(it, Intent)]
            if wanted and not any(isinstance(it, BadInput) for it in results):
                return [it for at, it in enumerate(wanted) if it not in wanted[at + 1 :]]
            answers = _tool_messages(completion.calls, results)
            self.to_send += [completion.message, *answers]
            self.messages += (it | {"tool_call_id": scrub(it["tool_call_id"])} for it in answers)
        raise ModelFailed(
            say_plural(
                "The model could not settle on anything in {count} step.",
                "The model could not settle on anything in {count} steps.",
                most_steps,
            )
        )

    def readable(self, prose: str) -> str:
        """The prose without its thoughts. Fails if that leaves nothing, or a call in print."""
        prose = without_thoughts(prose)
        if not prose or is_a_printed_call(prose, self.tools):
            raise ModelFailed(say("The model gave no usable answer."))
        return prose

    async def _call(self, call: ToolCall) -> Result | BadInput:
        # A stop must not cut into a tool, which may be waiting for the record's one writer.
        result = await asyncio.shield(self._try(call))
        if isinstance(result, LookupResult):
            self.read.append(result)
        if isinstance(result, LookupResult | BadInput):
            self.on_result(call, result)
        return result

    async def _try(self, call: ToolCall) -> Result | BadInput:
        if call.arguments is None:
            return BadInput("The arguments were not a JSON object.")
        if len(text := json.dumps(call.arguments)) > LONGEST_CALL:
            return BadInput(f"The arguments were over {LONGEST_CALL} characters.")
        if text.count("[") + text.count("{") > _MOST_NESTED:
            return BadInput("The arguments had too many parts.")
        if call.name not in self.tools:
            return BadInput("There is no such tool now.")
        tool = self.tools[call.name]
        given = dict(call.arguments)
        if not tool.verbatim:
            given = {
                name: _with_quotable_text(it) for name, it in given.items() if it not in (None, "")
            }
        try:
            return await tool.run(given)
        except BadInput as error:
            return error


def _with_quotable_text(argument: Any) -> Any:
    """Dobby's lines quote an item or a title, which must not be able to end the quotation."""
    if isinstance(argument, dict):
        return {name: _with_quotable_text(it) for name, it in argument.items()}
    if isinstance(argument, list):
        return [_with_quotable_text(it) for it in argument]
    return quotable(argument) if isinstance(argument, str) else argument


def _transcribed(completion: Completion) -> dict[str, Any]:
    """An answer in one storable shape, without its thoughts and signatures."""
    message: dict[str, Any] = {"role": "assistant", "content": completion.prose}
    if completion.calls:
        message["tool_calls"] = [
            {
                "id": scrub(call.id),
                "type": "function",
                "function": {"name": call.name, "arguments": whole_arguments(call)},
            }
            for call in completion.calls[:_MOST_CALLS]
        ]
    return message


def _tool_messages(calls: list[ToolCall], results: list[Result | BadInput]) -> list[dict[str, Any]]:
    return [
        {"role": "tool", "tool_call_id": call.id, "content": scrub(_text(result), _LONGEST_RESULT)}
        for call, result in zip(calls, results, strict=True)
    ]


def _text(result: Result | BadInput) -> str:
    if isinstance(result, Intent):
        return "Not run, because another call was wrong. Make all the calls again."
    return str(result if isinstance(result, BadInput) else result.text)
