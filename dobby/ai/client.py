"""One request to an OpenAI-compatible server. Its answer is not trusted to have any shape."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import openai
from pydantic import BaseModel, ValidationError

from dobby.ai import server_errors
from dobby.ai.completion import Completion, ModelFailed
from dobby.ai.dialects import completion_from
from dobby.house.sections import Model
from dobby.values.text import scrub
from dobby.wording import say, sentences, verbatim

_LISTED_WITHIN = 10


class _Listed(BaseModel):
    id: str


class _Listing(BaseModel):
    data: list[_Listed]


class Client:
    """A connection to one model's server."""

    def __init__(self, model: Model, key: str | None) -> None:
        self._model = model
        self._key = key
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
        with self._explained():
            raw = await self._openai.models.with_raw_response.list(timeout=_LISTED_WITHIN)
        try:
            return [it.id for it in _Listing.model_validate_json(raw.content).data]
        except ValidationError:
            raise self._unreadable(raw.text) from None

    async def complete(self, messages: list[Any], tools: list[Any]) -> Completion:
        with self._explained():
            raw = await self._openai.chat.completions.with_raw_response.create(
                model=self._model.name,
                messages=messages,
                tools=tools or openai.omit,
                extra_body=self._model.extra_body,
            )
        if error := _error_in_choice(raw.text):
            cause = server_errors.reason_in(error, self._key)
            raise ModelFailed(
                say("The model server failed part of the way through its answer."), cause
            )
        try:
            return completion_from(raw.content, messages, tools)
        except ValidationError:
            raise self._unreadable(raw.text) from None

    def _unreadable(self, body: str) -> ModelFailed:
        """Under HTTP 200, a gateway may send an error, and a wrong address a web page."""
        reason = server_errors.reason_in(body, self._key)
        advice = server_errors.address_advice(self._model.base_url)
        why = say("The model server's answer could not be read.")
        return ModelFailed(why, sentences(reason, advice))

    @contextmanager
    def _explained(self) -> Iterator[None]:
        if self._key and not (self._key.isascii() and self._key.isprintable()):
            raise ModelFailed(
                say(
                    "The model key in DOBBY_MODEL_KEY has a character that cannot be sent, such as"
                    " a curly quote or a line break. Copy it again, and restart Dobby."
                )
            )
        try:
            yield
        except openai.APIStatusError as error:
            answer, address = error.response, self._model.base_url
            raise server_errors.refusal(
                answer.status_code, answer.headers, answer.text, address, self._key
            ) from None
        except openai.APITimeoutError:
            raise TimeoutError from None
        except openai.OpenAIError as error:
            detail = server_errors.without_key(str(error.__cause__ or error), self._key)
            tried = say("Dobby tried {address}.", address=self._model.base_url)
            detail = scrub(detail).rstrip(". ")
            cause = sentences(tried, verbatim(f"{detail}.") if detail else None)
            raise ModelFailed(say("The model server is unreachable."), cause) from None


def _error_in_choice(body: str) -> str | None:
    """The error that OpenRouter sends after half an answer. That half must not be used."""
    try:
        choice = json.loads(body)["choices"][0]
        has_failed = choice.get("error") or choice.get("finish_reason") == "error"
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return None
    return json.dumps(choice.get("error")) if has_failed else None
