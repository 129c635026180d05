"""Changing reminders from a page or through the API."""

from dataclasses import dataclass, replace
from uuid import UUID

from dobby.readings.latest import View
from dobby.record import lines
from dobby.record.writer import Record, Repeat
from dobby.reminders.reminder import Reminder, Terms
from dobby.reminders.service import Reminders, terms_of
from dobby.services.drafts.parts import Unreadable, blaming
from dobby.services.drafts.reminders import ReminderDraft, request_from, wait_from
from dobby.services.reminder_terms import terms_for
from dobby.standing.edits import Edit
from dobby.understanding.resolve.periods import Calendar
from dobby.understanding.resolve.schedule_timing import Unclear
from dobby.values.clock import Clock
from dobby.values.requests import Asker
from dobby.wording import Message, say, sentences


@dataclass(frozen=True, kw_only=True)
class ReminderChanges:
    """Reads drafts, and commits each change with its line in the thread."""

    reminders: Reminders
    record: Record
    clock: Clock

    def terms_from(
        self, draft: ReminderDraft, asker: Asker, view: View, old: Reminder | None = None
    ) -> Terms:
        calendar = Calendar(self.clock.now(), view.locale)
        if old and not draft.people:
            draft = draft.model_copy(update={"people": [old.person]})
        asked = request_from(draft, view, calendar)
        if old and not draft.when:
            people = tuple(
                it if it in view.house.people else asker.people[-1] for it in asked.people
            )
            terms = replace(terms_of(old), people=people, follow_up=wait_from(draft))
        else:
            with blaming("when"):
                found = terms_for(asked, asker, calendar, view)
            if isinstance(found, Unclear):
                why = say("Give the whole time, such as “tomorrow at 7 pm”.")
                raise Unreadable("when", sentences(found.question, why))
            terms = found
        if old is None:
            return terms
        follow_up = old.follow_up if draft.tell_me_after is None else terms.follow_up
        return replace(terms, text=asked.text or old.text, follow_up=follow_up)

    async def earlier_reply(self, attempt: UUID) -> Message | None:
        line = await lines.keyed(self.record.queries, attempt)
        return line.text if line else None

    async def commit(self, asker: Asker, edit: Edit, attempt: UUID | None = None) -> Message:
        """Return what the thread says of it."""
        line = edit.by(asker, self.clock.now(), attempt)
        try:
            await edit.commit(self.record, line)
        except Repeat:  # The same attempt has been committed meanwhile.
            return await self.earlier_reply(line.key) or line.text
        return line.text
