"""Making and changing schedules and watches, and answering breaches, outside a conversation."""

from dataclasses import dataclass, replace
from datetime import date, datetime
from typing import Any
from uuid import UUID, uuid4

from dobby.control import scenes
from dobby.control.dispatcher import CommandList
from dobby.house.scalars import as_key
from dobby.readings.latest import Readings
from dobby.record import lines
from dobby.record.entries import Line
from dobby.record.writer import Record, Repeat
from dobby.schedules.away import Away
from dobby.schedules.schedule import Schedule
from dobby.schedules.service import Schedules
from dobby.schedules.task import Task
from dobby.schedules.timers import Timers
from dobby.services.drafts.watches import WatchDraft
from dobby.standing.edits import Edit
from dobby.standing.items import Editor
from dobby.standing.service import StandingService
from dobby.values.clock import Clock
from dobby.values.decisions import Refusal
from dobby.values.periods import Period
from dobby.values.requests import Asker
from dobby.watches.breaches import Breaches
from dobby.watches.condition import Condition
from dobby.watches.proposals import WatchProposals
from dobby.watches.service import Watches
from dobby.watches.watch import Breach, Watch, WatchTerms
from dobby.wording import Message, say


@dataclass(frozen=True)
class Attempt:
    """One request for a change. A second with the same key changes nothing more."""

    asker: Asker
    key: UUID


@dataclass(frozen=True)
class WantedSchedule:
    """A schedule as somebody asks for it. `old` is the one that it is to replace."""

    task: Task
    name: str | None
    old: Schedule | None
    as_given: bool = False  # See `Schedules.make`.

    @property
    def starts_now(self) -> bool:
        """Whether it is a timed command, and so no schedule at all."""
        return not (self.task.timing.once or self.task.timing.days)


@dataclass(frozen=True)
class WantedWatch:
    """A watch as somebody asks for it. The draft gives its name, and whom it tells and how."""

    condition: Condition
    draft: WatchDraft
    old: Watch | None

    def terms(self, asker: Asker, key: UUID) -> WatchTerms:
        """Return its terms. A new watch gets `key` as its id, and by default tells the asker."""
        new = WatchTerms(condition=self.condition, tell=(asker.named or asker.person,), id=key)
        base, draft = self.old.terms if self.old else new, self.draft
        return replace(
            base,
            condition=self.condition,
            name=draft.name or base.name,
            tell=base.tell if draft.tell is None else tuple(dict.fromkeys(map(as_key, draft.tell))),
            urgent=base.urgent if draft.urgent is None else draft.urgent,
            news=base.news if draft.news is None else draft.news,
        )


@dataclass(frozen=True)
class Saved:
    """A schedule or a watch that has been saved, with Dobby's reply."""

    reply: Message
    id: UUID
    is_proposed: bool = False  # Then the id is a proposal's.


def editor_for(asker: Asker) -> Editor:
    """Return the asker as an editor. A person's own request is by hand, and an agent's is not."""
    return Editor(asker, by_hand=not asker.agent)


@dataclass(frozen=True, kw_only=True)
class StandingChanges:
    """Checks each change, and commits it with a line in the thread."""

    schedules: Schedules
    away: Away
    timers: Timers
    watches: Watches
    watch_proposals: WatchProposals
    breaches: Breaches
    readings: Readings
    record: Record
    clock: Clock

    async def earlier_reply(self, attempt: Attempt) -> Message | Refusal | None:
        """Return the reply that this attempt has had already, if it has had one."""
        line = await self._earlier_line(attempt)
        return line.text if isinstance(line, Line) else line

    async def saved_earlier(
        self, attempt: Attempt, old: Schedule | Watch | None
    ) -> Saved | Refusal | None:
        """Return what this attempt has saved already, if anything."""
        if not isinstance(line := await self._earlier_line(attempt), Line):
            return line
        if proposed := line.detail.get("proposals"):
            return Saved(line.text, UUID(proposed[0]), is_proposed=True)
        return Saved(line.text, old.id if old else UUID(line.detail.get("saved", str(attempt.key))))

    async def save_schedule(self, attempt: Attempt, wanted: WantedSchedule) -> Saved | Refusal:
        editor, old, task = editor_for(attempt.asker), wanted.old, wanted.task
        await self.schedules.study(task)
        if old and old.id not in self.schedules.store.live:
            return Refusal(say("That schedule has just ended or been removed."))
        if old and task == old.task and wanted.name and wanted.name != old.name:
            edit = self.schedules.rename(editor, self.schedules.store.live[old.id], wanted.name)
        else:
            key = old.id if old else attempt.key
            edit = self.schedules.make(editor, task, wanted.name, key=key, as_given=wanted.as_given)
        if isinstance(edit, Refusal):
            return edit
        saved = edit.documents[0][1].id  # An end may go to a start that was there already.
        return _saved(await self._commit(attempt, edit, saved=saved), saved)

    def timed_commands(self, asker: Asker, wanted: WantedSchedule) -> CommandList | Refusal:
        """Return the commands of a task that starts now, with their ending. Nothing is sent."""
        house, task = self.readings.house, wanted.task
        commands = (
            scenes.running(house, task.scene) if task.scene else CommandList(task.commands(house))
        )
        return self.timers.timed(editor_for(asker), commands, task.lasts or 0, wanted.name, uuid4())

    async def save_watch(self, attempt: Attempt, wanted: WantedWatch) -> Saved | Refusal:
        """Start or change a watch. An agent's is only proposed."""
        terms = wanted.terms(attempt.asker, attempt.key)
        if attempt.asker.agent:
            return await self._propose_watch(attempt, terms)
        edit = await self.watches.start(editor_for(attempt.asker), [terms])
        if isinstance(edit, Refusal):
            return edit
        reply = await self._commit(attempt, edit + Edit(self.watches.caveats(terms)))
        return _saved(reply, terms.id)

    async def pause(
        self, attempt: Attempt, item: Schedule | Watch, until: datetime | None
    ) -> Message | Refusal:
        edit = self._service_of(item).pause(editor_for(attempt.asker), [item], until)
        return await self._commit(attempt, edit)

    async def resume(self, attempt: Attempt, item: Schedule | Watch) -> Message | Refusal:
        edit = self._service_of(item).resume(editor_for(attempt.asker), [item])
        return await self._commit(attempt, edit)

    async def remove(self, attempt: Attempt, item: Schedule | Watch) -> Message | Refusal:
        edit = self._service_of(item).remove(editor_for(attempt.asker), [item])
        return await self._commit(attempt, edit)

    async def skip(self, attempt: Attempt, item: Schedule, day: date | None) -> Message | Refusal:
        """Skip a schedule on this day, or else its next firing."""
        edit = self.schedules.skip(editor_for(attempt.asker), [item], [day] if day else [])
        return await self._commit(attempt, edit)

    async def leave(self, attempt: Attempt, period: Period) -> Message | Refusal:
        """Say that everybody is away for this period."""
        return await self._commit(attempt, self.away.leave(editor_for(attempt.asker), period))

    async def come_back(self, attempt: Attempt) -> Message | Refusal:
        return await self._commit(attempt, self.away.come_back(editor_for(attempt.asker)))

    async def acknowledge(self, attempt: Attempt, breach: Breach) -> Message | Refusal:
        edit = _answered_already(breach) or self.breaches.acknowledge(attempt.asker, [breach])
        return await self._commit(attempt, edit)

    async def snooze(
        self, attempt: Attempt, breach: Breach, until: datetime | None
    ) -> Message | Refusal:
        edit = _answered_already(breach) or self.breaches.snooze(attempt.asker, [breach], until)
        return await self._commit(attempt, edit)

    def _service_of(self, item: Schedule | Watch) -> StandingService[Any]:
        return self.schedules if isinstance(item, Schedule) else self.watches

    async def _propose_watch(self, attempt: Attempt, terms: WatchTerms) -> Saved | Refusal:
        proposed = await self.watch_proposals.propose(attempt.asker, [terms])
        if isinstance(proposed, Refusal):
            return proposed
        proposal, edit = proposed
        reply = await self._commit(attempt, edit, proposals=[proposal.id])
        return _saved(reply, proposal.id, is_proposed=True)

    async def _earlier_line(self, attempt: Attempt) -> Line | Refusal | None:
        line = await lines.standing_answer(self.record.queries, attempt.key)
        was_taken_back = line is not None and line.key != attempt.key
        return Refusal(line.text) if line and was_taken_back else line

    async def _commit(
        self, attempt: Attempt, edit: Edit | Refusal, **detail: Any
    ) -> Message | Refusal:
        if isinstance(edit, Refusal):
            return edit
        line = replace(edit.by(attempt.asker, self.clock.now(), attempt.key), detail=detail)
        try:
            await edit.commit(self.record, line)
        except Repeat:  # The same attempt has been committed meanwhile.
            return await self.earlier_reply(attempt) or line.text
        return line.text


def _saved(reply: Message | Refusal, key: UUID, *, is_proposed: bool = False) -> Saved | Refusal:
    return reply if isinstance(reply, Refusal) else Saved(reply, key, is_proposed)


def _answered_already(breach: Breach) -> Refusal | None:
    if breach.live:
        return None
    return Refusal(
        say("{person} has acknowledged that already.", person=breach.acknowledged_by or "")
    )
