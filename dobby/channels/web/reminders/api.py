"""The JSON routes for reminders."""

from typing import Any
from uuid import uuid5

from aiohttp import web
from pydantic import BaseModel

from dobby.channels.web.bodies import as_json, body, id_in_path, idempotency_key
from dobby.channels.web.middleware import ASKER, view_of
from dobby.channels.web.problems import Problem, unless_refused
from dobby.channels.web.services import SERVICES, Services
from dobby.reminders import wording
from dobby.reminders.reminder import Reminder
from dobby.reminders.service import GONE
from dobby.reminders.triggers import repeats
from dobby.services.drafts.parts import Short, moment_from
from dobby.services.drafts.reminders import ReminderDraft
from dobby.standing.edits import Edit
from dobby.values.decisions import Refusal

routes = web.RouteTableDef()


class Snooze(BaseModel, extra="forbid"):
    """A length or a time, in words. Ten minutes if there is none."""

    until: Short = ""


def reminder_in_path(request: web.Request) -> Reminder:
    """Somebody else's is answered as if there were none."""
    reminders = request.app[SERVICES].reminders
    found = reminders.store.live.get(id_in_path(request, "reminder", GONE))
    if found is None or not reminders.sees(request[ASKER], found):
        raise Problem(404, GONE)
    return found


def _state(reminder: Reminder) -> str:
    if reminder.occasion:
        return "due" if reminder.is_due else "snoozed"
    if not reminder.finished:
        return "waiting"
    return "done" if reminder.result and reminder.result.done_by else "not_done"


def _json(reminder: Reminder, services: Services) -> dict[str, Any]:
    readings, occasion, result = services.readings, reminder.occasion, reminder.result
    return {
        "id": reminder.id,
        "text": reminder.text,
        "person": reminder.person,
        "author": reminder.author.speaker,
        "when": wording.when(
            reminder.trigger, readings.house, readings.locale, services.clock.now()
        ),
        "repeats": repeats(reminder.trigger),
        "state": _state(reminder),
        "status": services.reminders.status(reminder),
        "next": reminder.next_at,
        "due": occasion.due if occasion else None,
        "snoozed_until": occasion.snoozed_until if occasion else None,
        "done": {"at": result.at, "by": result.done_by} if result and result.done_by else None,
        "tell_me_after": reminder.follow_up.total_seconds() if reminder.follow_up else None,
    }


async def _committed(request: web.Request, edit: Edit | Refusal) -> web.Response:
    changes = request.app[SERVICES].reminder_changes
    return as_json({"reply": await changes.commit(request[ASKER], unless_refused(edit))})


@routes.get("/api/reminders")
async def get_reminders(request: web.Request) -> web.Response:
    services = request.app[SERVICES]
    seen = services.reminders.seen_by(request[ASKER])
    return as_json({"reminders": [_json(it, services) for it in seen]})


@routes.get("/api/reminders/{reminder}")
async def get_reminder(request: web.Request) -> web.Response:
    return as_json(_json(reminder_in_path(request), request.app[SERVICES]))


@routes.post("/api/reminders")
async def add_reminder(request: web.Request) -> web.Response:
    services, asker = request.app[SERVICES], request[ASKER]
    changes, draft = services.reminder_changes, await body(request, ReminderDraft)
    attempt = asker.identify("reminder", idempotency_key(request))
    if not (reply := await changes.earlier_reply(attempt)):
        terms = changes.terms_from(draft, asker, view_of(request))
        edit = unless_refused(services.reminders.make(asker, terms, attempt))
        reply = await changes.commit(asker, edit, attempt)
    made = services.reminders.store.among(
        uuid5(attempt, it) for it in services.readings.house.people
    )
    return as_json({"reply": reply, "reminders": [_json(it, services) for it in made]}, 201)


@routes.put("/api/reminders/{reminder}")
async def change_reminder(request: web.Request) -> web.Response:
    services, asker = request.app[SERVICES], request[ASKER]
    draft, old = await body(request, ReminderDraft), reminder_in_path(request)
    terms = services.reminder_changes.terms_from(draft, asker, view_of(request), old)
    return await _committed(request, services.reminders.change(asker, old, terms))


@routes.delete("/api/reminders/{reminder}")
async def cancel_reminder(request: web.Request) -> web.Response:
    reminders = request.app[SERVICES].reminders
    return await _committed(request, reminders.cancel(request[ASKER], [reminder_in_path(request)]))


@routes.post("/api/reminders/{reminder}/done")
async def mark_done(request: web.Request) -> web.Response:
    reminders, found = request.app[SERVICES].reminders, reminder_in_path(request)
    return await _committed(request, reminders.mark_done(request[ASKER], [found]))


@routes.post("/api/reminders/{reminder}/snooze")
async def snooze(request: web.Request) -> web.Response:
    services, said = request.app[SERVICES], (await body(request, Snooze)).until
    until = moment_from(said, services.standing.calendar) if said else None
    edit = services.reminders.snooze(request[ASKER], [reminder_in_path(request)], until)
    return await _committed(request, edit)
