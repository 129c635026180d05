"""A model's tool for a personal message. What it words is put to the person first."""

from functools import partial
from typing import Any

from dobby.ai.device_tools import parsed
from dobby.ai.turn import ModelTool
from dobby.devices.declaration import Arguments
from dobby.readings.latest import View
from dobby.services.drafts.parts import Short
from dobby.understanding.intents import TellPeople
from dobby.understanding.tools import schema_of
from dobby.values.failures import BadInput
from dobby.values.text import Text, folded


class MessageArguments(Arguments):
    """The arguments of `person_tell`."""

    person: Short
    text: Text


def tools(view: View) -> dict[str, ModelTool]:
    """None for somebody who lives alone."""
    if sum(not it.shared for it in view.house.people.values()) < 2:
        return {}
    tool = ModelTool("Message a person's phone", schema_of(MessageArguments), partial(_tell, view))
    return {"person_tell": tool}


async def _tell(view: View, arguments: dict[str, Any]) -> TellPeople:
    asked = parsed(MessageArguments, arguments)
    people = {key: it.name for key, it in view.house.people.items() if not it.shared}
    found = [key for key, name in people.items() if folded(asked.person) in (key, folded(name))]
    if not found:
        raise BadInput(f"There is no such person. There are: {', '.join(people.values())}.")
    if not asked.text.strip():
        raise BadInput("Give the message in `text`.")
    return TellPeople((found[0],), asked.text)
