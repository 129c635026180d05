"""What comes back from a model. It is apart from the client, which is slow to import."""

from dataclasses import dataclass
from typing import Any

from pydantic import BaseModel, Field

from dobby.values.failures import Failure


class Usage(BaseModel):
    prompt_tokens: int = Field(ge=0, lt=2**24)
    completion_tokens: int = Field(ge=0, lt=2**24)


class ModelFailed(Failure):
    def __init__(self, why: str) -> None:
        super().__init__(f"The model {why}.")


@dataclass(frozen=True)
class ToolCall:
    name: str
    arguments: dict[str, Any] | None  # None if they were not a JSON object.


@dataclass(frozen=True)
class Completion:
    prose: str
    calls: list[ToolCall]
    usage: Usage
    cut_off: bool  # A call that is cut short can still parse, as another call.
