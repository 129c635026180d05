"""One request to an OpenAI-compatible server. Its answer is not trusted to have any shape."""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import openai
from pydantic import BaseModel, Field, ValidationError

from dobby.house.sections import Model
from dobby.talk.model.completion import Completion, ModelFailed, ToolCall, Usage, guessed_tokens
from dobby.values.text import scrub

_LONGEST_PROSE, _LISTED_WITHIN = 2000, 10


class _Function(BaseModel):
    name: str
    arguments: Any = None


class _Call(BaseModel):
    function: _Function


class _Message(BaseModel):
    content: str | None = None
    tool_calls: list[_Call] | None = None


class _Choice(BaseModel):
    message: _Message
    finish_reason: str | None = None


class _Response(BaseModel):
    usage: Any = None
    choices: list[_Choice] = Field(min_length=1)


class _Listed(BaseModel):
    id: str


class _Listing(BaseModel):
    data: list[_Listed]


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except openai.APIStatusError as error:
        # Its body is left out: some servers quote the key back.
        hint = ": check DOBBY_MODEL_KEY" if error.status_code in (401, 403) else ""
        raise ModelFailed(f"server answered HTTP {error.status_code}{hint}") from error
    except openai.APITimeoutError:
        raise TimeoutError from None
    except openai.OpenAIError as error:
        raise ModelFailed("server is unreachable") from error
    except ValidationError as error:
        raise ModelFailed("server's answer could not be read") from error


def _arguments(raw: object) -> dict[str, Any] | None:
    try:
        parsed = json.loads(raw or "{}") if isinstance(raw, str | None) else raw
    except (ValueError, RecursionError):
        return None
    return parsed if isinstance(parsed, dict) else None


class Client:
    def __init__(self, model: Model, key: str | None) -> None:
        self._model = model
        # The client insists on a key, and would otherwise send OPENAI_API_KEY to this server.
        self._openai = openai.AsyncOpenAI(
            base_url=model.base_url,
            api_key=key or "none",
            max_retries=0,
            timeout=max(model.timeout, model.review_timeout),
        )

    async def close(self) -> None:
        await self._openai.close()

    async def names(self) -> list[str]:
        """The models that its server has. Nothing of the house is sent."""
        with _explained():
            raw = await self._openai.models.with_raw_response.list(timeout=_LISTED_WITHIN)
            return [it.id for it in _Listing.model_validate_json(raw.content).data]

    async def complete(self, messages: Sequence[Any], tools: Sequence[Any]) -> Completion:
        with _explained():
            raw = await self._openai.chat.completions.with_raw_response.create(
                model=self._model.name,
                messages=messages,
                tools=tools or openai.omit,
                extra_body=self._model.extra_body,
            )
            response = _Response.model_validate_json(raw.content)
        choice = response.choices[0]
        try:
            usage = Usage.model_validate(response.usage)
        except ValidationError:  # Some servers do not count. A cap must still hold with them.
            usage = Usage(
                prompt_tokens=guessed_tokens([messages, tools]),
                completion_tokens=min(len(raw.content) // 4, 2**20),
            )
        calls = [
            ToolCall(
                scrub(call.function.name, 64),
                _arguments(call.function.arguments),
                str(call.function.arguments),
            )
            for call in choice.message.tool_calls or ()
        ]
        prose = (choice.message.content or "").rpartition("</think>")[2].strip()
        return Completion(
            scrub(prose, _LONGEST_PROSE), calls, usage, choice.finish_reason == "length"
        )
