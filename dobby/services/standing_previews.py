"""What saving a schedule or a watch would do, or why it would be refused.

A preview asks the same code that saving does, and commits nothing.
"""

from dataclasses import dataclass
from typing import Literal
from uuid import uuid4

from dobby.schedules.schedule import Schedule
from dobby.schedules.service import Schedules
from dobby.schedules.validation import NOTHING_SCHEDULED
from dobby.services.standing_changes import StandingChanges, WantedSchedule, WantedWatch, editor_for
from dobby.values.decisions import Refusal
from dobby.values.requests import Asker
from dobby.watches.service import Watches
from dobby.wording import NOTHING, Message, say, sentences
from dobby.wording.structure import parts_of


@dataclass(frozen=True)
class Preview:
    """The sentence under a form, with anything else that is worth knowing before saving."""

    verdict: Literal["ready", "unfinished", "refused"]
    sentence: Message
    remarks: Message = NOTHING


@dataclass(frozen=True, kw_only=True)
class StandingPreviews:
    """Makes the preview of a schedule, a timed command or a watch."""

    changes: StandingChanges
    schedules: Schedules
    watches: Watches

    async def of(self, asker: Asker, wanted: WantedSchedule | WantedWatch) -> Preview:
        if isinstance(wanted, WantedWatch):
            preview = self._of_watch(asker, wanted)
        elif wanted.starts_now:
            preview = self._of_timed_command(asker, wanted)
        else:
            preview = await self._of_schedule(asker, wanted)
        if isinstance(preview, Preview):
            return preview
        reasons = (part for part in parts_of(preview.reason) if part != NOTHING_SCHEDULED)
        return Preview("refused", sentences(*reasons))

    async def _of_schedule(self, asker: Asker, wanted: WantedSchedule) -> Preview | Refusal:
        await self.schedules.study(wanted.task)
        key = wanted.old.id if wanted.old else None
        edit = self.schedules.make(editor_for(asker), wanted.task, wanted.name, key=key)
        if isinstance(edit, Refusal):
            return edit
        new: Schedule = edit.documents[0][1]
        _announcement, *rest = parts_of(edit.text)
        remarks = sentences(*rest)
        if wanted.old is None and new.id in self.schedules.store.live:
            joins = say("This sets the end of “{name}”, which starts then already.", name=new.name)
            remarks = sentences(joins, remarks)
        return Preview("ready", say("{clause}.", clause=self.schedules.description(new)), remarks)

    def _of_timed_command(self, asker: Asker, wanted: WantedSchedule) -> Preview | Refusal:
        if isinstance(timed := self.changes.timed_commands(asker, wanted), Refusal):
            return timed
        verdicts = self.schedules.rehearsed(editor_for(asker), timed.commands)
        refusals = [verdict for verdict in verdicts if isinstance(verdict, Refusal)]
        sentence = say("Now, {action}.", action=self.schedules.does(wanted.task))
        if not refusals:
            return Preview("ready", sentence)
        if len(refusals) == len(verdicts):
            return refusals[0]
        remarks = say("Part of it would be refused: {reason}", reason=refusals[0].reason)
        return Preview("ready", sentence, remarks)

    def _of_watch(self, asker: Asker, wanted: WantedWatch) -> Preview | Refusal:
        vetted = self.watches.vetted(editor_for(asker), [wanted.terms(asker, uuid4())])
        if isinstance(vetted, Refusal):
            return vetted
        (terms,) = vetted
        remarks = self.watches.caveats(terms)
        if twin := self.watches.twin_of(asker.person, terms):
            remarks = sentences(remarks, say("“{name}” does that already.", name=twin.name))
        return Preview("ready", say("{clause}.", clause=self.watches.worded(terms)), remarks)
