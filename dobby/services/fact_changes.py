"""Adding, rewording and forgetting a fact, outside a conversation."""

from dataclasses import dataclass
from typing import NamedTuple
from uuid import UUID

from dobby.proposals.facts import Fact, Facts
from dobby.record.writer import Record
from dobby.standing.edits import Edit
from dobby.values.clock import Clock
from dobby.values.decisions import Refusal
from dobby.values.requests import Asker
from dobby.wording import Message


class ChangedFact(NamedTuple):
    """The id of a fact that has been changed, and Dobby's reply."""

    id: UUID
    reply: Message


@dataclass(frozen=True, kw_only=True)
class FactChanges:
    """Commits each change to a fact, with a line in the thread."""

    facts: Facts
    record: Record
    clock: Clock

    async def remember(self, asker: Asker, text: str, old: Fact | None) -> ChangedFact | Refusal:
        """Add a fact, or reword `old`."""
        return await self._commit(asker, self.facts.remember(asker, text, old=old))

    async def forget(self, asker: Asker, fact: Fact) -> ChangedFact | Refusal:
        return await self._commit(asker, self.facts.forget(asker, fact))

    async def _commit(self, asker: Asker, edit: Edit | Refusal) -> ChangedFact | Refusal:
        if isinstance(edit, Refusal):
            return edit
        await edit.commit(self.record, edit.by(asker, self.clock.now()))
        return ChangedFact(edit.documents[0][1].id, edit.text)
