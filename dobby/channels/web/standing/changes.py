"""Changing a schedule, a watch or a breach by hand. The API and the forms both come here."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import Any
from uuid import UUID, uuid4

from aiohttp import web
from pydantic import BaseModel, Field

from dobby.channels.web.bodies import id_in_path, idempotency_key
from dobby.channels.web.command_routes import run_commands
from dobby.channels.web.middleware import ASKER, view_of
from dobby.channels.web.problems import Problem, unless_refused
from dobby.channels.web.services import SERVICES
from dobby.channels.web.standing.end_steps import DraftWithEndSteps, with_end_steps
from dobby.control import scenes
from dobby.control.dispatcher import CommandList
from dobby.house.scalars import as_key
from dobby.record import lines
from dobby.record.entries import Line
from dobby.record.writer import Repeat
from dobby.schedules.revising import is_a_running_timer
from dobby.schedules.schedule import Schedule, Task
from dobby.services.drafts.parts import Short, Unreadable, length_in, moment_from, when_from
from dobby.services.drafts.schedules import ScheduleDraft, task_from
from dobby.services.drafts.watches import WatchDraft, condition_from
from dobby.standing.edits import Edit
from dobby.standing.items import Editor
from dobby.standing.service import StandingService
from dobby.values.decisions import Refusal
from dobby.watches.watch import Breach, Watch, WatchTerms


class Span(BaseModel, extra="forbid", populate_by_name=True):
    """For a pause, a skip or a snooze."""

    until: Short | None = None
    lasts: Short | None = Field(None, alias="for")
    day: Short | None = None


@dataclass(frozen=True)
class Saved:
    reply: str
    id: UUID
    is_proposed: bool = False  # Then the id is a proposal's.


def register_of(request: web.Request) -> StandingService[Any]:
    services = request.app[SERVICES]
    return services.schedules if request.match_info["kind"] == "schedules" else services.watches


async def item_in(request: web.Request, *, ended_too: bool = False) -> Any:
    service = register_of(request)
    item = await service.store.find(id_in_path(request, "item", service.noun))
    if item is None or not service.sees(request[ASKER].person, item):
        raise Problem(404, f"There is no {service.noun} with that id.")
    if not (item.live or ended_too):
        raise Problem(404, f"That {service.noun} has ended or been removed.")
    return item


async def breach_in(request: web.Request) -> Breach:
    breaches = request.app[SERVICES].breaches
    breach = await breaches.store.find(id_in_path(request, "breach"))
    if breach is None or not breaches.sees(request[ASKER].person, breach):
        raise Problem(404, "There is no breach with that id.")
    return breach


async def save(
    request: web.Request, draft: ScheduleDraft | WatchDraft, old: Any
) -> Saved | web.Response:
    if isinstance(draft, WatchDraft):
        return await _save_watch(request, draft, old)
    return await _save_schedule(request, draft, old)


async def _save_schedule(
    request: web.Request, draft: ScheduleDraft, old: Schedule | None
) -> Saved | web.Response:
    """A timed command for now is answered as a tap is."""
    services, key = request.app[SERVICES], _key(request)
    if earlier := await _earlier(request, key):
        return Saved(earlier.text, old.id if old else UUID(earlier.detail.get("saved", str(key))))
    task = task_of(request, draft, old)
    if not (task.timing.once or task.timing.days):
        return await run_commands(request, timed_errand(request, task, draft.name), "timed")
    await services.schedules.preheat.study(task)
    if old and old.id not in services.schedules.store.live:
        raise Problem(409, "That schedule has just ended or been removed.")
    if old and task == old.task and draft.name and draft.name != old.name:
        edit = services.schedules.rename(
            editor_of(request), services.schedules.store.live[old.id], draft.name
        )
    else:
        # A program may replace a schedule by posting the new one, and then deleting the old.
        as_given = not (draft.until or isinstance(draft, DraftWithEndSteps))
        edit = services.schedules.make(
            editor_of(request), task, draft.name, key=old.id if old else key, as_given=as_given
        )
    saved = (
        unless_refused(edit).documents[0][1].id
    )  # An end may go to a start that was there already.
    return Saved(await _commit(request, edit, key, saved=saved), saved)


def task_of(request: web.Request, draft: ScheduleDraft, old: Schedule | None) -> Task:
    """Return the task that a draft asks for."""
    view, calendar = view_of(request), request.app[SERVICES].standing.calendar
    was, is_a_timer = (old.task, is_a_running_timer(old)) if old else (None, False)
    return with_end_steps(task_from(draft, view, calendar, was, is_a_timer=is_a_timer), draft, view)


async def _save_watch(request: web.Request, draft: WatchDraft, old: Watch | None) -> Saved:
    """An agent's is only proposed, as any watch that comes as words is."""
    services, asker, key = request.app[SERVICES], request[ASKER], _key(request)
    if earlier := await _earlier(request, key):
        proposed = earlier.detail.get("proposals")
        return Saved(
            earlier.text, UUID(proposed[0]) if proposed else old.id if old else key, bool(proposed)
        )
    terms = terms_from(request, draft, old, key)
    if asker.agent:
        proposal, edit = unless_refused(await services.watch_proposals.propose(asker, [terms]))
        return Saved(
            await _commit(request, edit, key, proposals=[proposal.id]),
            proposal.id,
            is_proposed=True,
        )
    started = unless_refused(await services.watches.start(editor_of(request), [terms]))
    return Saved(
        await _commit(request, started + Edit(services.watches.caveats(terms)), key), terms.id
    )


def terms_from(request: web.Request, draft: WatchDraft, old: Watch | None, key: UUID) -> WatchTerms:
    """Return the watch that a draft asks for. A new one gets `key` as its id."""
    services, asker = request.app[SERVICES], request[ASKER]
    condition = condition_from(
        draft, view_of(request), services.standing.calendar, old.condition if old else None
    )
    terms = (
        old.terms
        if old
        else WatchTerms(condition=condition, tell=(asker.named or asker.person,), id=key)
    )
    return replace(
        terms,
        condition=condition,
        name=draft.name or terms.name,
        tell=terms.tell if draft.tell is None else tuple(dict.fromkeys(map(as_key, draft.tell))),
        urgent=terms.urgent if draft.urgent is None else draft.urgent,
    )


async def change(request: web.Request, verb: str, span: Span) -> str:
    if earlier := await _earlier(request, key := _key(request)):
        return earlier.text
    service, services = register_of(request), request.app[SERVICES]
    editor, items = editor_of(request), [await item_in(request)]
    match verb:
        case "pause":
            edit = service.pause(editor, items, _end(request, span))
        case "resume":
            edit = service.resume(editor, items)
        case "skip" if service is services.schedules:
            day = when_from(span.day, services.standing.calendar, "day").day if span.day else None
            if span.day and day is None:
                raise Unreadable("day", "Write the day like “tomorrow” or “2027-01-31”.")
            edit = services.schedules.skip(editor, items, [day] if day else [])
        case "remove":
            edit = service.remove(editor, items)
        case _:
            raise Problem(404, "There is nothing at that address.")
    return await _commit(request, edit, key)


async def answer_breach(request: web.Request, span: Span) -> str:
    if earlier := await _earlier(request, key := _key(request)):
        return earlier.text
    breaches, breach = request.app[SERVICES].breaches, await breach_in(request)
    if not breach.live:
        raise Problem(409, f"{breach.acknowledged_by} has acknowledged that already.")
    if request.match_info["verb"] == "snooze":
        edit = breaches.snooze(request[ASKER], [breach], _end(request, span))
    else:
        edit = breaches.acknowledge(request[ASKER], [breach])
    return await _commit(request, edit, key)


def editor_of(request: web.Request) -> Editor:
    return Editor(request[ASKER], by_hand=not request[ASKER].agent)


def _key(request: web.Request) -> UUID:
    return request[ASKER].identify(f"{request.method} {request.path}", idempotency_key(request))


async def _earlier(request: web.Request, key: UUID) -> Line | None:
    if not idempotency_key(request):
        return None
    line = await lines.standing_answer(request.app[SERVICES].record.queries, key)
    if line and line.key != key:
        raise Problem(409, line.text)
    return line


def _end(request: web.Request, span: Span) -> datetime | None:
    calendar = request.app[SERVICES].standing.calendar
    if span.lasts:
        return calendar.now + timedelta(seconds=length_in(span.lasts))
    return moment_from(span.until, calendar) if span.until else None


async def _commit(request: web.Request, ruling: Edit | Refusal, key: UUID, **detail: Any) -> str:
    services, edit = request.app[SERVICES], unless_refused(ruling)
    line = replace(edit.by(request[ASKER], services.clock.now(), key), detail=detail)
    try:
        await edit.commit(services.record, line)
    except Repeat:  # The first has done it meanwhile.
        line = await _earlier(request, key) or line
    return line.text


def timed_errand(request: web.Request, task: Task, name: str | None) -> CommandList:
    """Return the commands of a task that starts now, with their ending. Nothing is sent yet."""
    house, timers = request.app[SERVICES].readings.house, request.app[SERVICES].timers
    command_list = (
        scenes.running(house, task.scene) if task.scene else CommandList(task.commands(house))
    )
    return unless_refused(
        timers.timed(editor_of(request), command_list, task.lasts or 0, name, uuid4())
    )
