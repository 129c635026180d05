"""What a scene is written in, and the model's part in one."""

import json
import re
from typing import Annotated, Any, Literal

from aiohttp import web
from pydantic import BaseModel, BeforeValidator, Discriminator, Field, Tag

from dobby.values.units import parse_duration
from tests.rig.model import HANG, calls, says


def listed(value):
    return value if isinstance(value, list) else [value]


def written_as_text(value):
    if not isinstance(value, str):  # YAML reads a bare 22:00 as the number 1320.
        raise ValueError("write it as text, in quotes if it is a time of day")
    return value


Texts = Annotated[list[str], BeforeValidator(listed)]
Seconds = Annotated[float, BeforeValidator(parse_duration), BeforeValidator(written_as_text)]
Entities = dict[str, dict[str, Any]]
ToolCall = Annotated[dict[str, dict[str, Any] | str], Field(min_length=1, max_length=1)]


class Mismatch(AssertionError):
    """What happened is not what the scene says."""


class Part(BaseModel, extra="forbid", frozen=True):
    pass


def told_by_key(**kinds):
    """A union whose member is chosen by the key that it has, so that an error names one kind."""
    tagged = [Annotated[kind, Tag(key)] for key, kind in kinds.items()]
    union = tagged[0]
    for member in tagged[1:]:
        union |= member
    return Annotated[
        union,
        Discriminator(
            lambda given: next((key for key in kinds if key in given), None),
            custom_error_type="kind",
            custom_error_message=f"It needs one of these keys: {', '.join(kinds)}",
        ),
    ]


def _pattern(text):
    return re.compile(".*".join(map(re.escape, text.split("*"))))


def fits(expected, found):
    return bool(_pattern(expected).fullmatch(found))


class HangsUp(web.Response):
    async def prepare(self, request):
        request.transport.abort()
        raise ConnectionResetError


class Withheld(web.Response):
    def __init__(self, answer, until):
        super().__init__(text=json.dumps(answer), content_type="application/json")
        self._until = until

    async def prepare(self, request):
        await self._until.wait()
        return await super().prepare(request)


class Turn(Part):
    """One answer from the model, and what the request for it must and must not hold."""

    offered: Texts = []
    not_offered: Texts = []
    sees: Texts = []
    never_sees: Texts = []

    def faults_in(self, request):
        tools = [tool["function"]["name"] for tool in request.get("tools", [])]
        prompt = "\n".join(message["content"] for message in request["messages"])
        for name in self.offered:
            if not any(fits(name, tool) for tool in tools):
                yield f"the model was not offered {name}"
        for name in self.not_offered:
            if any(fits(name, tool) for tool in tools):
                yield f"the model was offered {name}"
        for text in self.sees:
            if not _pattern(text).search(prompt):
                yield f"the prompt lacks {text!r}:\n{prompt}"
        for text in self.never_sees:
            if _pattern(text).search(prompt):
                yield f"the prompt holds {text!r}:\n{prompt}"


class Calls(Turn):
    call: Annotated[list[ToolCall], BeforeValidator(listed)]
    cut_off: bool = False

    def answer(self):
        pairs = (pair for call in self.call for pair in call.items())
        return calls(*pairs, finish="length" if self.cut_off else "tool_calls")


class Prose(Turn):
    prose: str
    cut_off: bool = False

    def answer(self):
        return says(self.prose, "length" if self.cut_off else "stop")


class Fails(Turn):
    fails: Literal["hangs", "hangs up"] | Annotated[int, Field(ge=400, le=599)]

    def answer(self):
        if isinstance(self.fails, int):
            return web.Response(status=self.fails, text="What the server has to say for itself")
        return HANG if self.fails == "hangs" else HangsUp()
