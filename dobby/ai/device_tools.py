"""A model's tools for reading and commanding devices, in one fixed order."""

from functools import cache, partial
from typing import Any, TypeVar

from pydantic import ValidationError

from dobby.ai.turn import ModelProse, ModelTool
from dobby.devices.declaration import Arguments
from dobby.house.scalars import as_key
from dobby.readings.latest import View
from dobby.services.lookups import READERS, Lookups
from dobby.understanding.intents import BoundCommand, RunCommands, RunScene
from dobby.understanding.tools import TOOLS, Tool, schema_of
from dobby.values.failures import BadInput
from dobby.values.text import Text, first_problem

_LONGEST_SAID = 500
_EXPLAINED = ("change", "temperature", "low", "high", "query", "colour")
Shape = TypeVar("Shape", bound=Arguments)


class TextArguments(Arguments):
    """The arguments of `ask` and `cannot`."""

    text: Text


class SceneArguments(Arguments):
    """The arguments of `scene_run`."""

    scene: Text


def reading(lookups: Lookups, view: View) -> dict[str, ModelTool]:
    tools = {
        name: ModelTool(
            tool.description, schema_of(tool.arguments), partial(lookups.use, view, name)
        )
        for name, tool in READERS.items()
    }
    return tools | {
        "ask": ModelTool(
            "Ask the person a short question", schema_of(TextArguments), partial(_prose, True)
        ),
        "cannot": ModelTool(
            "Say why you cannot do that", schema_of(TextArguments), partial(_prose, False)
        ),
    }


def writing(view: View, *, offered: bool) -> dict[str, ModelTool]:
    """Every command's tool. One that is not offered can still be called, and refused on record."""
    present = {
        f"{device.type}_{action.name}"
        for key, device in view.house.devices.items()
        for action in view[key].offered(device)
    }
    tools = {
        name: ModelTool(
            tool.action.does,
            _terse(name),
            partial(_command, view, tool),
            offered and name in present,
        )
        for name, tool in TOOLS.items()
    }
    scenes = ModelTool(
        "Run a scene",
        schema_of(SceneArguments),
        partial(_scene, view),
        offered and bool(view.house.scenes),
    )
    return tools | {"scene_run": scenes}


@cache
def _terse(name: str) -> dict[str, Any]:
    """A tool's schema, without the descriptions that its name or the rules already give."""
    schema = TOOLS[name].schema()
    properties = {
        key: {"type": it["type"]} if key in _EXPLAINED or it.get("description") == "Percent" else it
        for key, it in schema["properties"].items()
    }
    # Where the device is all that there is to give, saying so again costs tokens for nothing.
    return {**(schema if len(properties) > 1 else {"type": "object"}), "properties": properties}


def parsed(shape: type[Shape], arguments: dict[str, Any]) -> Shape:
    try:
        return shape.model_validate(arguments)
    except ValidationError as error:
        raise BadInput(f"That cannot be read: {first_problem(error)}.") from None


async def _prose(is_a_question: bool, arguments: dict[str, Any]) -> ModelProse:
    return ModelProse(parsed(TextArguments, arguments).text[:_LONGEST_SAID], is_a_question)


async def _command(view: View, tool: Tool, arguments: dict[str, Any]) -> RunCommands:
    command = tool.command(view.house, arguments.pop("device", None), arguments)
    return RunCommands((BoundCommand(command.device, tool, command.arguments),))


async def _scene(view: View, arguments: dict[str, Any]) -> RunScene:
    if (key := as_key(str(arguments.get("scene")))) not in view.house.scenes:
        raise BadInput("There is no such scene.")
    return RunScene(key)
