"""The sentence under a form: what saving it would do, or why that would be refused.

It asks the same code that saving does, and commits nothing.
"""

from dataclasses import dataclass
from typing import Literal
from uuid import uuid4

from aiohttp import web

from dobby.channels.web.context import CONTEXT
from dobby.channels.web.guard import ASKER
from dobby.channels.web.problems import Refused, unless_refused
from dobby.channels.web.standing import changes
from dobby.channels.web.standing.forms import Form
from dobby.schedules.schedule import Schedule, Task
from dobby.schedules.vetting import NOTHING_SCHEDULED
from dobby.talk.drafts.parts import Unreadable
from dobby.talk.drafts.schedules import ScheduleDraft
from dobby.talk.drafts.watches import WatchDraft
from dobby.values.plans import Refusal
from dobby.values.text import capital
from dobby.watches.watch import Watch


@dataclass(frozen=True)
class Preview:
    verdict: Literal["ready", "unfinished", "refused"]
    sentence: str
    remarks: str = ""


async def preview(request: web.Request, form: Form, old: Schedule | Watch | None) -> Preview:
    try:
        draft = form.draft()
        if isinstance(draft, WatchDraft):
            return _of_watch(request, draft, old if isinstance(old, Watch) else None)
        return await _of_schedule(request, draft, old if isinstance(old, Schedule) else None)
    except Unreadable as error:
        return Preview("unfinished", str(error))
    except Refused as refused:
        reason = str(refused).replace(NOTHING_SCHEDULED, "").replace("Nothing was sent.", "")
        return Preview("refused", " ".join(reason.split()))


async def _of_schedule(request: web.Request, draft: ScheduleDraft, old: Schedule | None) -> Preview:
    book, editor = request.app[CONTEXT].registers.book, changes.editor_of(request)
    task = changes.task_of(request, draft, old)
    if not (task.timing.once or task.timing.days):
        return _of_timed_command(request, task, draft.name)
    await book.leads.study(task)
    edit = unless_refused(book.make(editor, task, draft.name, key=old.id if old else None))
    new: Schedule = edit.things[0][1]
    remarks = edit.text.partition(f"{book.description(new)}.")[2]
    if old is None and new.id in book.shelf.live:
        remarks = f"This sets the end of “{new.name}”, which starts then already.{remarks}"
    return Preview("ready", f"{capital(book.description(new))}.", remarks.strip())


def _of_timed_command(request: web.Request, task: Task, name: str | None) -> Preview:
    book = request.app[CONTEXT].registers.book
    errand = changes.timed_errand(request, task, name)
    verdicts = book.vetter.rehearsed(changes.editor_of(request), errand.wishes)
    refusals = [it for it in verdicts if isinstance(it, Refusal)]
    if refusals and len(refusals) == len(verdicts):
        raise Refused(refusals[0])
    remarks = f"Part of it would be refused: {refusals[0].reason}" if refusals else ""
    return Preview("ready", f"Now, {book.does(task)}.", remarks)


def _of_watch(request: web.Request, draft: WatchDraft, old: Watch | None) -> Preview:
    roll = request.app[CONTEXT].registers.roll
    wanted = changes.terms_from(request, draft, old, uuid4())
    (terms,) = unless_refused(roll.vetted(changes.editor_of(request), [wanted]))
    remarks = [roll.caveats(terms)]
    if twin := roll.twin_of(request[ASKER].person, terms):
        remarks.append(f"“{twin.name}” does that already.")
    return Preview("ready", f"{capital(roll.worded(terms))}.", " ".join(remarks).strip())
