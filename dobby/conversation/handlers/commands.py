"""Commands and scenes for now."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from dobby.conversation.exchange import Exchange
from dobby.conversation.handlers import replies
from dobby.readings.latest import Readings
from dobby.record.entries import Line
from dobby.services.command_lists import command_list_for, left_unlocked
from dobby.services.scene_saving import NameTaken, SceneSaver
from dobby.understanding.intents import Confirm, DeviceQuestion, RunCommands, RunScene, SaveScene
from dobby.values.decisions import Refusal
from dobby.values.requests import Command
from dobby.wording import say


@dataclass(frozen=True, kw_only=True)
class CommandHandler:
    """Sends commands, runs scenes and saves them."""

    scene_saver: SceneSaver
    readings: Readings

    async def run(
        self, exchange: Exchange, intent: RunCommands | RunScene, only: Sequence[Command] = ()
    ) -> Line:
        """Send its commands, or `only` some of them."""
        if only and isinstance(intent, RunCommands):
            intent = replace(
                intent, commands=tuple(it for it in intent.commands if it.command in only)
            )
        commands = command_list_for(intent, exchange.view, self.readings.house)
        if isinstance(intent, RunScene):
            _, reply = await exchange.send(replace(commands, commands=only or commands.commands))
            return reply
        unlocked = left_unlocked(intent, exchange.text, exchange.view)
        remarks, about = (*commands.remarks, *unlocked.values()), (*commands.about, *unlocked)
        decisions, reply = await exchange.send(replace(commands, remarks=remarks, about=about))
        # A device may refuse with a question of its own, such as "Heat or cool?"
        questions = [
            (command, decision.refusal.answers)
            for command, decision in zip(intent.commands, decisions, strict=True)
            if decision.refusal and decision.refusal.answers
        ]
        asked = None
        if questions:
            asked = DeviceQuestion(tuple(command for command, _ in questions), questions[0][1])
        given = replace(intent, sent=any(decision.is_sent for decision in decisions))
        put = exchange.proposals[-1] if exchange.proposals and not asked else reply.key
        exchange.close_question(asked=asked, put=put, recent=given if decisions else None)
        return reply

    async def save_scene(self, exchange: Exchange, intent: SaveScene) -> Line:
        await exchange.write_utterance()
        saved = await self.scene_saver.save(intent, exchange.asker, exchange.view)
        if isinstance(saved, NameTaken):
            question = say("There is a scene called {scene} already. Replace it?", scene=saved.name)
            return await replies.ask(exchange, Confirm(question, replace(intent, replacing=True)))
        exchange.close_question()
        if isinstance(saved, Refusal):
            return await exchange.tell(saved.reason)
        return await exchange.tell(saved.text, saved.devices)
