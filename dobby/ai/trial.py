"""One small request with a tool, to see whether a model is set up rightly."""

import asyncio
from dataclasses import dataclass
from typing import Any

from dobby.ai.completion import Completion, ModelFailed, ServerBusy
from dobby.ai.gateway import ModelGateway, client_for
from dobby.house.scalars import did_you_mean
from dobby.house.sections import Model
from dobby.readings.latest import Readings
from dobby.wording import NOTHING, Message, duration, say, sentences

_LONGEST_WAIT = 30  # Seconds. Somebody is looking at a page that has not come yet.
_MESSAGES = [{"role": "user", "content": "Call the ping tool with the word hello."}]
_TOOL: dict[str, Any] = {
    "name": "ping",
    "description": "Show that tools work",
    "parameters": {
        "type": "object",
        "properties": {"word": {"type": "string"}},
        "required": ["word"],
    },
}


@dataclass(frozen=True)
class Trial:
    """How a trial went. The text may quote the server, so it is for owners."""

    text: Message
    passed: bool = False
    failed: bool = False  # With neither, it may work, and is worth a look.


async def try_model(model: Model) -> Trial:
    """Try the model, sending nothing of the house. The caller has seen that the AI is on."""
    answer, served = await asyncio.gather(_ping(model), _served(model))
    missing = NOTHING
    if served and {model.name, f"{model.name}:latest", f"models/{model.name}"}.isdisjoint(served):
        mend = did_you_mean(model.name, served) or say("Load it there, or mend model.name.")
        missing = sentences(say("Its server does not list {model}.", model=model.name), mend)
    if isinstance(answer, ModelFailed):
        advice = missing or (None if answer.cause else say("Check it, and model.base_url."))
        text = sentences(answer.message, answer.cause, advice)
        return Trial(text, failed=not isinstance(answer, ServerBusy))
    if missing:
        return Trial(missing)
    if answer is None:
        return Trial(
            say(
                "The model {model} did not answer a short request within {length}."
                " If it was still loading, try again.",
                model=model.name,
                length=duration(_wait_for(model)),
            )
        )
    if not any(call.name == _TOOL["name"] for call in answer.calls):
        return Trial(
            say(
                "The model {model} answers, but did not call the tool that it was asked to, so it"
                " may never look anything up or act. Choose a model that can call tools, and turn"
                " them on in its server (llama.cpp: --jinja; vLLM: --enable-auto-tool-choice).",
                model=model.name,
            )
        )
    passed = say("The model {model} answers, and can call a tool.", model=model.name)
    return Trial(passed, passed=True)


def _wait_for(model: Model) -> float:
    return min(model.timeout, _LONGEST_WAIT)


async def _ping(model: Model) -> Completion | ModelFailed | None:
    """The model's answer or its failure, or None if it took too long."""
    try:
        async with client_for(model) as client, asyncio.timeout(_wait_for(model)):
            return await client.complete(_MESSAGES, [{"type": "function", "function": _TOOL}])
    except ModelFailed as failure:
        return failure
    except TimeoutError:
        return None


async def _served(model: Model) -> list[str]:
    """The models that the server lists. Some servers that work well list none."""
    try:
        async with client_for(model) as client, asyncio.timeout(_wait_for(model)):
            return await client.names()
    except (ModelFailed, TimeoutError):
        return []


class ModelTrials:
    """Tries the model when its form is saved, and remembers how it did."""

    def __init__(self, *, gateway: ModelGateway, readings: Readings) -> None:
        self._gateway = gateway
        self._readings = readings
        self._tried: tuple[Model, Trial] | None = None

    @property
    def last(self) -> Trial | None:
        """The last trial, unless the model has been changed since."""
        model, trial = self._tried or (None, None)
        return trial if _connection(model) == _connection(self._readings.house.model) else None

    async def try_if_due(self, before: Model | None) -> None:
        """Try the model if it is another one now, or did not pass last time."""
        model, last = self._readings.house.model, self.last
        is_due = _connection(model) != _connection(before) or (last and not last.passed)
        if model and is_due and not self._gateway.off:
            self._tried = model, await try_model(model)


def _connection(model: Model | None) -> object:
    """The settings that a trial puts to the test."""
    return (model.base_url, model.name, model.extra_body) if model else None
