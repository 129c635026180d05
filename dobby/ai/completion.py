"""What comes back from a model. It is apart from the client, which is slow to import."""

import json
from dataclasses import dataclass
from typing import Any

from pydantic import BaseModel, Field

from dobby.values.failures import Failure
from dobby.wording import NOTHING, Message


class Usage(BaseModel):
    """The tokens that one request cost."""

    prompt_tokens: int = Field(gt=0, lt=2**24)
    completion_tokens: int = Field(ge=0, lt=2**24)


class ModelFailed(Failure):
    """The model gave no usable answer. `cause` may name an account, so only owners see it."""

    def __init__(self, why: Message, cause: Message = NOTHING) -> None:
        super().__init__(why)
        self.cause = cause


class ServerBusy(ModelFailed):
    """A refusal that will pass. `wait` is the seconds that the server asked for, if it did."""

    def __init__(self, why: Message, cause: Message, wait: float | None) -> None:
        super().__init__(why, cause)
        self.wait = wait


@dataclass(frozen=True)
class ToolCall:
    """A model's call of one tool."""

    id: str
    name: str
    arguments: dict[str, Any] | None  # None if they were not a JSON object.
    raw: str


@dataclass(frozen=True)
class Completion:
    """A model's answer to one request."""

    prose: str
    calls: list[ToolCall]
    usage: Usage
    cut_off: bool  # A call that is cut short can still parse, as another call.
    message: dict[str, Any]  # To send back at the next step, with the server's reasoning state.


def guessed_tokens(sent: object) -> int:
    return len(json.dumps(sent)) // 4
