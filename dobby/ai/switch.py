"""Switching the AI on and off, and ending what a change to its settings no longer allows."""

from dataclasses import dataclass

from dobby.ai.gateway import ModelGateway
from dobby.ai.tool_selection import ToolSelector
from dobby.control.trust import Trust
from dobby.house.house_file import HouseFile
from dobby.outside.clients import ToolClients
from dobby.readings.latest import Readings
from dobby.record.writer import Record
from dobby.standing.edits import Edit
from dobby.values.clock import Clock
from dobby.values.failures import Failure
from dobby.values.requests import Asker
from dobby.wording import say, sentences

_OFF_FOR_NOW = say("The AI is off, but only until Dobby restarts.")


@dataclass(frozen=True, kw_only=True)
class AiSwitch:
    """The owner's switch for the AI."""

    gateway: ModelGateway
    trust: Trust
    tool_clients: ToolClients
    tool_selector: ToolSelector
    house_file: HouseFile
    readings: Readings
    record: Record
    clock: Clock

    async def turn(self, owner: Asker, *, on: bool) -> None:
        """Off takes hold before the house file is touched, and even if that cannot be written."""
        gateway = self.gateway
        gateway.halted |= not on
        self.apply_settings()
        async with gateway.switching:
            gateway.halted = not on
            try:
                if (model := self.readings.house.model) and model.enabled != on:
                    await self.house_file.edit({"model": {"enabled": None if on else False}})
            except Failure as failure:
                raise Failure(sentences(None if on else _OFF_FOR_NOW, failure.message)) from None
            gateway.halted = False  # The file now says it.
        done = say("Switched the AI on.") if on else say("Switched the AI off.")
        self.record.enqueue(Edit(done).by(owner, self.clock.now()))

    def apply_settings(self) -> None:
        """End the runs, trust windows and connections that are no longer allowed."""
        self.gateway.recheck()
        self.trust.recheck()
        self.tool_clients.recheck()
        self.tool_selector.forget()
        if self.gateway.off:
            self.trust.end(self.trust.windows)
