"""One step, rehearsed or carried out through the same doors as anything else."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any
from uuid import UUID, uuid4

from dobby.control.dispatcher import Batch, Dispatcher, Errand
from dobby.outside.hands import Hands
from dobby.schedules.schedule import Schedule
from dobby.standing.edits import Edit
from dobby.standing.items import Editor
from dobby.standing.register import Register
from dobby.talk.phrases.meanings import Chore
from dobby.talk.plans.steps import Alter, Do, Keep, Step, Use
from dobby.talk.registers import Registers
from dobby.values.plans import UNSEEN, Refusal
from dobby.values.requests import Asker, Cause, Channel
from dobby.watches.watch import Watch

# Rules about who asks, as opposed to how a device happens to be.
RIGHTS = ("person", "role", "narrowed", "range", "read_only", "hands_only", UNSEEN)


class Performer:
    def __init__(self, dispatcher: Dispatcher, registers: Registers, hands: Hands) -> None:
        self.hands = hands
        self.dispatcher = dispatcher
        self.registers = registers

    def objections(self, steps: Sequence[Step], asker: Asker) -> list[Refusal | None]:
        """What each would meet with, once those before it had run. Nothing is recorded or sent."""
        return [self._objection(step, steps[:at], asker) for at, step in enumerate(steps)]

    def _objection(self, step: Step, earlier: Sequence[Step], asker: Asker) -> Refusal | None:
        if isinstance(step, Use):
            return self.hands.objection(asker, step.call.key, step.call.tool)
        if not isinstance(step, Do):  # It will be made by a person, even if an agent asked.
            asker = replace(asker, agent=False)
            return edit if isinstance(edit := self.edit(step, asker), Refusal) else None
        if isinstance(batch := self.batch(step, asker, uuid4(), uuid4()), Refusal):
            return batch
        wishes = [
            it.wish for it in earlier if isinstance(it, Do) and it.wish.device == step.wish.device
        ]
        verdict = self.dispatcher.rehearse(replace(batch, errand=Errand([*wishes, step.wish])))[-1]
        return verdict if isinstance(verdict, Refusal) else None

    def batch(
        self, step: Do, asker: Asker, proposal: UUID, key: UUID, about: Sequence[str] = ()
    ) -> Batch | Refusal:
        errand = Errand([step.wish], cause=Cause("proposal", proposal), about=about)
        if step.lasts:
            editor = Editor(asker, by_hand=False)
            timed = self.registers.timers.timed(editor, errand, step.lasts, None, uuid4())
            if isinstance(timed, Refusal):
                return timed
            errand = timed
        return Batch(id=key, asker=asker, channel=Channel.PROPOSAL, errand=errand)

    def edit(self, step: Keep | Alter, asker: Asker) -> Edit | Refusal:
        editor, book = Editor(asker, by_hand=False), self.registers.book
        if isinstance(step, Keep):
            return book.make_together(editor, step.tasks, step.name)
        register: Register[Any] = book if step.item in book.shelf.live else self.registers.roll
        item = register.shelf.live.get(step.item)
        if item and not register.sees(asker.person, item):
            return Refusal(f"That {register.noun} is not one of yours.", UNSEEN)
        if item is None or substance(item) != step.was:
            return Refusal("It has been changed or removed since that was proposed.")
        match step.chore:
            case Chore.PAUSE:
                return register.pause(editor, [item], step.until)
            case Chore.RESUME:
                return register.resume(editor, [item])
            case Chore.SKIP:
                return book.skip(editor, [item], step.days)
        return register.remove(editor, [item])


def substance(item: Schedule | Watch) -> str:
    return repr(item.task if isinstance(item, Schedule) else item.terms)
