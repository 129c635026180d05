"""The JSON routes for schedules, watches and breaches."""

from typing import Any

from aiohttp import web

from dobby.channels.web.bodies import as_json, body, id_in_path, idempotency_key
from dobby.channels.web.forms.errors import as_sentence
from dobby.channels.web.middleware import ASKER, view_of
from dobby.channels.web.problems import Problem, unless_refused
from dobby.channels.web.services import SERVICES, Services
from dobby.channels.web.standing import changes
from dobby.channels.web.standing.changes import Span
from dobby.schedules import wording
from dobby.schedules.revising import is_a_running_timer
from dobby.schedules.schedule import Schedule
from dobby.services.drafts.schedules import ScheduleDraft, task_from
from dobby.services.drafts.watches import WatchDraft, condition_from, of_terms
from dobby.services.standing_changes import Saved, WantedSchedule, WantedWatch
from dobby.watches.watch import Breach, Watch
from dobby.wording import say

_KIND = "/api/{kind:schedules|watches}"

routes = web.RouteTableDef()


def _item_json(item: Schedule | Watch, request: web.Request) -> dict[str, Any]:
    services = request.app[SERVICES]
    schedules, watches = services.schedules, services.watches
    hidden = view_of(request).reader.hidden
    if isinstance(item, Schedule):
        description, status = schedules.description(item), schedules.status(item)
        own: dict[str, Any] = {
            "next": schedules.next_firing(item) if item.live else None,
            "recurring": bool(item.task.timing.days),
            "ends_a_timed_command": bool(item.guards),
            "steps": item.task.steps,
            "scene": item.task.scene,
            "brief": item.task.brief,
            "lasts": item.task.lasts,
            "end": _end_json(item, request),
            "skips": item.skips,
            "only_if": item.task.only_if,
            "every_days": item.task.timing.dates.every_days,
            "every_weeks": item.task.timing.dates.every_weeks,
            "first_day": item.task.timing.dates.first,
            "last_day": item.task.timing.dates.last,
        }
    else:
        description, status = watches.description(item), watches.status(item)
        own = {
            "condition": item.condition,
            "tell": item.tell,
            "urgent": item.urgent,
            "news": item.news,
            "since": item.watch_state.since,
            "breached": any(
                it.watch_state.breached and it.breach and it.condition.device not in hidden
                for it in item.of_each_device()
            ),
            "blind": bool(item.watch_state.blind_since),
        }
    return {
        "id": item.id,
        "name": item.name,
        "author": item.author.person,
        "description": as_sentence(description),
        "status": status if item.live else say("It has ended."),
        "made": item.made,
        "live": item.live,
        "paused": item.is_paused(services.clock.now()),
        "until": item.until,
        "devices": [it for it in item.devices(services.readings.house) if it not in hidden],
        **own,
    }


def _end_json(item: Schedule, request: web.Request) -> dict[str, Any] | None:
    services = request.app[SERVICES]
    if item.task.end_time is None:
        return None
    second = item.task.second_half(services.readings.house)
    return {
        "at": wording.end_time(item.task, services.readings.locale),
        "next": services.schedules.next_end(item) if item.live else None,
        "steps": second.steps if second else (),
    }


async def _schedule_with_this_end(request: web.Request) -> Schedule | None:
    """Return the schedule whose end has the id in the path.

    An earlier version gave a schedule's end an id of its own, which a script may still hold.
    """
    if request.match_info["kind"] != "schedules" or "item" not in request.match_info:
        return None
    schedules = request.app[SERVICES].schedules
    whole = await schedules.whole_of(
        id_in_path(request, "item", say("There is no schedule with that id."))
    )
    return whole if whole and schedules.sees(request[ASKER].person, whole) else None


async def _refuse_the_id_of_an_end(request: web.Request) -> None:
    """What was meant for the end alone must not be done to the start."""
    if (whole := await _schedule_with_this_end(request)) and whole.live:
        raise Problem(
            409,
            say(
                "That is now the end of “{name}”, so nothing was changed. Use {path}, where"
                " “until” is its end.",
                name=whole.name,
                path="/api/schedules/" + str(whole.id),
            ),
        )


def _breach_json(breach: Breach, services: Services) -> dict[str, Any]:
    names = (
        "id",
        "watch",
        "name",
        "device",
        "at",
        "text",
        "cleared",
        "snoozed_until",
        "acknowledged",
        "acknowledged_by",
    )
    return {
        **{name: getattr(breach, name) for name in names},
        "status": services.breaches.status(breach),
    }


@routes.get(_KIND)
async def get_items(request: web.Request) -> web.Response:
    items = changes.service_of(request).seen_by(request[ASKER].person)
    return as_json({request.match_info["kind"]: [_item_json(it, request) for it in items]})


@routes.get("/api/watches/suggested")
async def get_suggested(request: web.Request) -> web.Response:
    watches = request.app[SERVICES].watches
    found = [
        {"description": as_sentence(watches.worded(it)), "draft": of_terms(it)}
        for it in watches.suggested(request[ASKER].person)
    ]
    return as_json({"suggested": found})


@routes.get(f"{_KIND}/{{item}}")
async def get_item(request: web.Request) -> web.Response:
    item = await _schedule_with_this_end(request) or await changes.item_in(request, ended_too=True)
    history = await changes.service_of(request).history(item, request[ASKER].person, 1000)
    shown = [
        {name: getattr(happening, name) for name in ("at", "what", "text", "due", "commands")}
        for happening in history
    ]
    return as_json({**_item_json(item, request), "history": shown})


def _wanted(
    request: web.Request, draft: ScheduleDraft | WatchDraft, old: Schedule | Watch | None
) -> WantedSchedule | WantedWatch:
    """Read a draft's text. What the draft leaves out stays as it is in `old`."""
    view, calendar = view_of(request), request.app[SERVICES].standing.calendar
    if isinstance(draft, WatchDraft):
        assert not isinstance(old, Schedule)
        condition = condition_from(draft, view, calendar, old.condition if old else None)
        return WantedWatch(condition, draft, old)
    assert not isinstance(old, Watch)
    is_a_timer = bool(old and is_a_running_timer(old))
    task = task_from(draft, view, calendar, old.task if old else None, is_a_timer=is_a_timer)
    # A program may replace a schedule by posting the new one, and then deleting the old.
    return WantedSchedule(task, draft.name, old, as_given=not draft.until)


async def _saved_earlier(request: web.Request, old: Schedule | Watch | None) -> Saved | None:
    if not idempotency_key(request):
        return None
    service = request.app[SERVICES].standing_changes
    return unless_refused(await service.saved_earlier(changes.attempt_of(request), old))


@routes.post(_KIND)
@routes.patch(f"{_KIND}/{{item}}")
async def save_item(request: web.Request) -> web.Response:
    is_new, is_a_watch = "item" not in request.match_info, request.match_info["kind"] == "watches"
    draft = await (body(request, WatchDraft) if is_a_watch else body(request, ScheduleDraft))
    await _refuse_the_id_of_an_end(request)
    old = None if is_new else await changes.item_in(request)
    earlier = await _saved_earlier(request, old)
    saved = earlier or await changes.save(request, _wanted(request, draft, old))
    if not isinstance(saved, Saved):
        return saved
    if saved.is_proposed:
        return as_json({"proposal": saved.id, "reply": saved.reply}, 202)
    item = await changes.service_of(request).store.find(saved.id)
    shown = _item_json(item, request) if item else {"id": saved.id}
    return as_json({**shown, "reply": saved.reply}, 201 if is_new else 200)


@routes.delete(f"{_KIND}/{{item}}")
@routes.post(f"{_KIND}/{{item}}/{{verb:pause|resume|skip}}")
async def change_item(request: web.Request) -> web.Response:
    span = await body(request, Span)
    await _refuse_the_id_of_an_end(request)
    return as_json(
        {"reply": await changes.change(request, request.match_info.get("verb", "remove"), span)}
    )


@routes.get("/api/breaches")
async def get_breaches(request: web.Request) -> web.Response:
    services = request.app[SERVICES]
    every = services.breaches.seen_by(request[ASKER].person)
    return as_json(
        {
            "breaches": [_breach_json(it, services) for it in every if not it.snoozed_until],
            "snoozed": [_breach_json(it, services) for it in every if it.snoozed_until],
        }
    )


@routes.get("/api/breaches/{breach}")
async def get_breach(request: web.Request) -> web.Response:
    return as_json(_breach_json(await changes.breach_in(request), request.app[SERVICES]))


@routes.post("/api/breaches/{breach}/{verb:acknowledge|snooze}")
async def answer_breach(request: web.Request) -> web.Response:
    return as_json({"reply": await changes.answer_breach(request, await body(request, Span))})
