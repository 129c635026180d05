"""The sentence under a form: what saving it would do, or why that would be refused.

It asks the same code that saving does, and commits nothing.
"""

from dataclasses import dataclass
from typing import Literal
from uuid import uuid4

from aiohttp import web

from dobby.channels.web.middleware import ASKER
from dobby.channels.web.problems import Refused, unless_refused
from dobby.channels.web.services import SERVICES
from dobby.channels.web.standing import changes
from dobby.channels.web.standing.forms import Form
from dobby.schedules.schedule import Schedule, Task
from dobby.schedules.validation import NOTHING_SCHEDULED
from dobby.services.drafts.parts import Unreadable
from dobby.services.drafts.schedules import ScheduleDraft
from dobby.services.drafts.watches import WatchDraft
from dobby.values.decisions import Refusal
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
    schedules, editor = request.app[SERVICES].schedules, changes.editor_of(request)
    task = changes.task_of(request, draft, old)
    if not (task.timing.once or task.timing.days):
        return _of_timed_command(request, task, draft.name)
    await schedules.preheat.study(task)
    edit = unless_refused(schedules.make(editor, task, draft.name, key=old.id if old else None))
    new: Schedule = edit.documents[0][1]
    remarks = edit.text.partition(f"{schedules.description(new)}.")[2]
    if old is None and new.id in schedules.store.live:
        remarks = f"This sets the end of “{new.name}”, which starts then already.{remarks}"
    return Preview("ready", f"{capital(schedules.description(new))}.", remarks.strip())


def _of_timed_command(request: web.Request, task: Task, name: str | None) -> Preview:
    schedules = request.app[SERVICES].schedules
    command_list = changes.timed_errand(request, task, name)
    verdicts = schedules.validator.rehearsed(changes.editor_of(request), command_list.commands)
    refusals = [it for it in verdicts if isinstance(it, Refusal)]
    if refusals and len(refusals) == len(verdicts):
        raise Refused(refusals[0])
    remarks = f"Part of it would be refused: {refusals[0].reason}" if refusals else ""
    return Preview("ready", f"Now, {schedules.does(task)}.", remarks)


def _of_watch(request: web.Request, draft: WatchDraft, old: Watch | None) -> Preview:
    watches = request.app[SERVICES].watches
    wanted = changes.terms_from(request, draft, old, uuid4())
    (terms,) = unless_refused(watches.vetted(changes.editor_of(request), [wanted]))
    remarks = [watches.caveats(terms)]
    if twin := watches.twin_of(request[ASKER].person, terms):
        remarks.append(f"“{twin.name}” does that already.")
    return Preview("ready", f"{capital(watches.worded(terms))}.", " ".join(remarks).strip())
