"""One typed tool for each action in the registry."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

from pydantic import BaseModel, ValidationError

from dobby.devices.declaration import Action, DeviceType
from dobby.devices.registry import TYPES
from dobby.house.model import House
from dobby.values.failures import BadInput
from dobby.values.requests import Command
from dobby.values.text import first_problem, scrub
from dobby.wording import say


@dataclass(frozen=True)
class Tool:
    """One action of one device type, as a model, MCP and the API call it."""

    kind: DeviceType
    action: Action

    @property
    def name(self) -> str:
        return f"{self.kind.name}_{self.action.name}"

    @property
    def description(self) -> str:
        return f"For a {self.kind.label}: {self.action.does[0].lower()}{self.action.does[1:]}."

    def schema(self) -> dict[str, Any]:
        """`device` has no enum: enforcing one turns an unknown lamp into a known one."""
        own = schema_of(self.action.arguments)
        properties = {"device": {"type": "string"}, **own["properties"]}
        return {**own, "properties": properties, "required": ["device", *own["required"]]}

    def command(self, house: House, device: object, arguments: Mapping[str, Any]) -> Command:
        if device is None:
            raise BadInput(say("Give the {type}'s id as “device”.", type=self.kind.label))
        found = house.devices.get(device) if isinstance(device, str) else None
        if not isinstance(device, str) or found is None or found.type != self.kind.name:
            raise BadInput(
                say(
                    "There is no {type} with the id “{id}”.",
                    type=self.kind.label,
                    id=scrub(str(device), 64),
                )
            )
        try:
            return Command(device, self.action.name, self.action.parse(arguments))
        except ValidationError as error:
            raise BadInput(
                say("That request cannot be read: {problem}.", problem=first_problem(error))
            ) from None


@cache
def schema_of(arguments: type[BaseModel]) -> dict[str, Any]:
    own = arguments.model_json_schema()
    fields = {name: _plain(it, own.get("$defs", {})) for name, it in own["properties"].items()}
    return {"type": "object", "properties": fields, "required": own.get("required", [])}


def _plain(field: dict[str, Any], definitions: dict[str, Any]) -> dict[str, Any]:
    """A property with no references or unions, which small models and their servers mishandle."""
    first = field.get("anyOf", [field])[0]
    named = definitions.get(first.get("$ref", "").rpartition("/")[2], {})
    merged = {**named, **first, **field}
    return {key: merged[key] for key in ("type", "enum", "description") if key in merged}


TOOLS: Mapping[str, Tool] = {
    tool.name: tool
    for tool in (Tool(kind, action) for kind in TYPES.values() for action in kind.actions)
}


def tools_for(house: House) -> list[Tool]:
    present = {device.type for device in house.devices.values()}
    return [tool for tool in TOOLS.values() if tool.kind.name in present]
