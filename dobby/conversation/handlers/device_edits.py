"""Renaming and moving a device in words."""

from dataclasses import dataclass, replace

from dobby.conversation.exchange import Exchange
from dobby.conversation.handlers import replies
from dobby.record.entries import Line
from dobby.services.device_edits import DeviceEditor
from dobby.understanding.intents import Confirm, EditDevice
from dobby.values.decisions import Refusal
from dobby.wording import sentences


@dataclass(frozen=True, kw_only=True)
class DeviceEditHandler:
    """Asks first if there is doubt, makes the edit, and offers whatever follows from it."""

    editor: DeviceEditor

    async def edit(self, exchange: Exchange, intent: EditDevice) -> Line:
        await exchange.write_utterance(intent.devices)
        exchange.close_question()
        if refusal := self.editor.objection(intent, exchange.asker, exchange.view):
            return await exchange.tell(refusal.reason, intent.devices)
        if intent.unsure:
            question = self.editor.question(intent)
            return await replies.ask(exchange, Confirm(question, replace(intent, unsure=False)))
        done = await self.editor.write(intent)
        if isinstance(done, Refusal):
            return await exchange.tell(done.reason, intent.devices)
        if offer := await self.editor.offer_after(intent):
            question = sentences(done, self.editor.question(offer))
            return await replies.ask(exchange, Confirm(question, offer))
        return await exchange.tell(done, intent.devices)
