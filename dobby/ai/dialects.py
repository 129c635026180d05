"""A chat completion in any server's dialect, parsed into one shape."""

import json
from typing import Any

from pydantic import BaseModel, Field, ValidationError

from dobby.ai.completion import Completion, ModelFailed, ToolCall, Usage, guessed_tokens
from dobby.ai.markup import without_thoughts
from dobby.values.text import scrub
from dobby.wording import say

LONGEST_CALL = 8000
_LONGEST_PROSE = 2000
_CUT_OFF = ("length", "model_length", "max_tokens")
_ONLY_IN_ANSWERS = ("annotations", "index")  # Some servers refuse these in a request.


class _Open(BaseModel, extra="allow"):
    """Each server keeps its reasoning state under keys of its own, and wants them back."""

    @property
    def unknown_keys(self) -> dict[str, Any]:
        extra = (self.model_extra or {}).items()
        return {key: it for key, it in extra if it is not None and key not in _ONLY_IN_ANSWERS}


class _Function(_Open):
    name: str
    arguments: Any = None


class _Call(_Open):
    id: Any = None
    function: _Function


class _Message(_Open):
    content: str | list[dict[str, Any] | str] | None = None
    refusal: str | None = None
    tool_calls: list[_Call] | None = None

    @property
    def text(self) -> str:
        if not isinstance(self.content, list):
            return self.content or self.refusal or ""
        return "".join(map(_text_of, self.content))


class _Choice(BaseModel):
    message: _Message
    finish_reason: str | None = None


class _Response(BaseModel):
    usage: Any = None
    choices: list[_Choice] = Field(min_length=1)


def completion_from(body: bytes, messages: list[Any], tools: list[Any]) -> Completion:
    """The answer to these messages. Raises `ValidationError` if the body is no completion."""
    response = _Response.model_validate_json(body)
    choice = response.choices[0]
    if choice.finish_reason == "content_filter":
        raise ModelFailed(say("The model server's content filter withheld the answer."))
    try:
        usage = Usage.model_validate(response.usage)
    except ValidationError:  # Some servers do not count. A cap must still hold with them.
        usage = Usage(
            prompt_tokens=guessed_tokens([messages, tools]),
            completion_tokens=min(len(body) // 4, 2**20),
        )
    made = choice.message.tool_calls or []
    calls = [
        ToolCall(
            key,
            scrub(call.function.name, 64),
            _arguments(call.function.arguments),
            str(call.function.arguments),
        )
        for key, call in zip(_ids(made, len(messages)), made, strict=True)
    ]
    return Completion(
        prose=scrub(without_thoughts(choice.message.text), _LONGEST_PROSE),
        calls=calls,
        usage=usage,
        cut_off=choice.finish_reason in _CUT_OFF,
        message=_to_send_back(choice.message, calls),
    )


def whole_arguments(call: ToolCall) -> str:
    """The arguments as a whole JSON object, since servers refuse half of one in the history."""
    try:
        text = json.dumps(call.arguments, allow_nan=False)
    except ValueError:
        text = ""
    if call.arguments is not None and 0 < len(text) <= LONGEST_CALL:
        return text
    return json.dumps({"unread": call.raw[:LONGEST_CALL]})


def _text_of(part: dict[str, Any] | str) -> str:
    """Mistral's content is a list of parts, of which some are thoughts."""
    if isinstance(part, str):
        return part
    text = part.get("text")
    is_text = part.get("type") in ("text", "output_text") and not part.get("thought")
    return text if is_text and isinstance(text, str) else ""


def _arguments(raw: object) -> dict[str, Any] | None:
    try:
        parsed = json.loads(raw or "{}") if isinstance(raw, str | None) else raw
    except (ValueError, RecursionError):
        return None
    return parsed if isinstance(parsed, dict) else None


def _ids(calls: list[_Call], position: int) -> list[str]:
    """The calls' ids. One that is missing or repeated gets nine characters, as Mistral's have."""
    ids: dict[str, None] = {}
    for index, call in enumerate(calls):
        if isinstance(call.id, str) and call.id and call.id not in ids:
            ids[call.id] = None
        else:
            ids[f"c{position:04}{index:04}"] = None
    return list(ids)


def _to_send_back(message: _Message, calls: list[ToolCall]) -> dict[str, Any]:
    """The message as it came, mended only where a server would refuse it."""
    sent_back = []
    for made, call in zip(message.tool_calls or (), calls, strict=True):
        arguments = whole_arguments(call)
        if isinstance(made.function.arguments, str) and _arguments(arguments) == call.arguments:
            arguments = made.function.arguments or arguments
        function = {**made.function.unknown_keys, "name": call.name, "arguments": arguments}
        sent_back.append(
            {**made.unknown_keys, "id": call.id, "type": "function", "function": function}
        )
    own = {"role": "assistant", "content": message.content or "", "tool_calls": sent_back}
    return message.unknown_keys | own
