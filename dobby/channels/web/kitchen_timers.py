"""Kitchen timers and alarms: their countdowns, their page and their JSON routes."""

from collections.abc import Mapping
from datetime import timedelta
from typing import Any
from uuid import UUID

from aiohttp import web
from markupsafe import Markup
from pydantic import BaseModel

from dobby.channels.web.bodies import as_json, body, form, id_in_path, idempotency_key, see
from dobby.channels.web.forms.state import FormState
from dobby.channels.web.layout import framed
from dobby.channels.web.middleware import ASKER, view_of
from dobby.channels.web.problems import Problem, status_for, unless_refused
from dobby.channels.web.rendering import fragment
from dobby.channels.web.services import SERVICES, Services
from dobby.house import rights
from dobby.kitchen_timers import wording
from dobby.kitchen_timers.service import GONE, NewTimer, TimerEdit, soonest_first
from dobby.kitchen_timers.timer import LONGEST_NAME, KitchenTimer, Place, TimerAction
from dobby.record import lines
from dobby.record.writer import Repeat
from dobby.services.drafts.kitchen_timers import (
    TimerChangeDraft,
    TimerDraft,
    change_from,
    length_or_time,
    room_from,
)
from dobby.services.drafts.parts import Unreadable
from dobby.understanding.device_search import private_devices_in
from dobby.understanding.english.time_words import WEEKDAYS
from dobby.values.decisions import Refusal
from dobby.values.locale import weekday_name
from dobby.values.requests import Asker
from dobby.values.text import scrub
from dobby.wording import say

_ACTIONS = list(TimerAction)
_UNITS = ("hours", "minutes", "seconds")
_MOST_ABOVE_THE_THREAD, _MOST_ON_THE_PAGE, _LONGEST_TYPED = 3, 100, 200
_NEAR = timedelta(hours=1)  # An alarm counts down above the thread from then.

BODIES: Mapping[str, type[BaseModel]] = {
    "/api/timers": TimerDraft,
    **{f"/api/timers/{{timer}}/{it}": TimerChangeDraft for it in _ACTIONS},
}

routes = web.RouteTableDef()


def countdowns_html(services: Services, asker: Asker) -> Markup:
    """Return the timers that ring or end soonest. The page's script does the counting."""
    timers, now = services.kitchen_timers, services.clock.now()
    current = [
        it
        for it in soonest_first(timers.seen_by(asker.person))
        if not it.is_an_alarm or (not it.is_paused and it.due - now <= _NEAR)
    ]
    current.sort(key=lambda it: not timers.sounds_for(asker.person, it))
    shown = current[:_MOST_ABOVE_THE_THREAD]
    return _cards(services, asker, shown, total=len(current), whole=False)


def _cards(services: Services, asker: Asker, shown: list[KitchenTimer], **values: Any) -> Markup:
    return fragment(
        "countdowns.html",
        shown=shown,
        timers=services.kitchen_timers,
        asker=asker,
        wording=wording,
        status=services.kitchen_timers.status,
        actions=TimerAction,
        locale=services.readings.locale,
        now=services.clock.now(),
        **values,
    )


def _set(request: web.Request, draft: TimerDraft) -> TimerEdit | Refusal:
    services, view = request.app[SERVICES], view_of(request)
    new = NewTimer(
        length_or_time(draft, services.standing.calendar),
        draft.name,
        Place(room_from(draft, view.house)),
        tuple(private_devices_in(view, draft.name)),
    )
    return services.kitchen_timers.set(request[ASKER], [new])


# The page.


def _blank_form(request: web.Request) -> FormState:
    view = view_of(request)
    is_shared = view.house.people[view.person].shared
    room = view.house.room_key(view.usual_room) if is_shared else None
    texts = dict.fromkeys((*_UNITS, "time", "name"), "")
    return FormState({**texts, "days": [], "room": room or ""})


def _page(
    request: web.Request, status: int = 200, posted: Mapping[str, FormState] = {}
) -> web.Response:
    services, asker, house = request.app[SERVICES], request[ASKER], view_of(request).house
    seen = soonest_first(services.kitchen_timers.seen_by(asker.person))
    can_speak = services.loudspeakers.can_speak
    rooms = {key: it.name for key, it in house.all_rooms.items() if can_speak(asker, room=key)}
    return framed(
        request,
        "timers.html",
        status=status,
        cards=_cards(services, asker, seen[:_MOST_ON_THE_PAGE], total=len(seen), whole=True),
        is_empty=not seen,
        may_set=rights.may_use_timers(asker, house),
        forms={"timer": _blank_form(request), "alarm": _blank_form(request), **posted},
        problem=next((state.problem for state in posted.values()), ""),
        rooms=rooms,
        weekdays={name: weekday_name(at, short=True) for at, name in enumerate(WEEKDAYS)},
        longest=LONGEST_NAME,
    )


@routes.get("/timers")
async def show_timers(request: web.Request) -> web.Response:
    return _page(request)


@routes.post("/timers")
@routes.post("/timers/alarms")
async def post_timer(request: web.Request) -> web.Response:
    fields, state = await form(request), _blank_form(request)
    kind = "alarm" if request.path.endswith("/alarms") else "timer"
    state.values = {name: scrub(fields.get(name, ""), _LONGEST_TYPED) for name in state.shown}
    state.values["days"] = [it for it in WEEKDAYS if it in fields.getall("days", [])]
    try:
        done = _set(request, _draft_from(state.values, kind))
    except Unreadable as unreadable:
        state.errors[None if unreadable.part == "room" else "when"] = unreadable.message
        return _page(request, 422, {kind: state})
    if isinstance(done, Refusal):
        is_of_the_name = len(state.values["name"]) > LONGEST_NAME
        field = "name" if is_of_the_name else "when" if done.rule == "range" else None
        state.errors[field] = done.reason
        return _page(request, status_for(done.rule), {kind: state})
    await request.app[SERVICES].kitchen_timers.commit(request[ASKER], done.edit)
    return see("/timers")


def _draft_from(values: Mapping[str, Any], kind: str) -> TimerDraft:
    draft = TimerDraft(name=values["name"], room=values["room"])
    if kind == "alarm":
        if not values["time"]:
            raise Unreadable("when", say("Choose a time."))
        days = f"every {' and '.join(values['days'])} " if values["days"] else ""
        return draft.model_copy(update={"when": f"{days}at {values['time']}"})
    given = {unit: values[unit] for unit in _UNITS if values[unit]}
    if not (given and all(it.isascii() and it.isdigit() for it in given.values())):
        raise Unreadable("length", say("Give its length in whole hours, minutes or seconds."))
    length = " ".join(f"{count} {unit}" for unit, count in given.items())
    return draft.model_copy(update={"length": length})


# The API.


def _timer_in_path(request: web.Request) -> KitchenTimer:
    timers = request.app[SERVICES].kitchen_timers
    timer = timers.store.live.get(id_in_path(request, "timer", GONE))
    if timer is None or not timers.sees(view_of(request), timer):
        raise Problem(404, GONE)
    return timer


def _timer_json(timer: KitchenTimer, request: web.Request) -> dict[str, Any]:
    view, now = view_of(request), request.app[SERVICES].clock.now()
    room = view.house.all_rooms.get(timer.place.room or "")
    return {
        "id": timer.id,
        "kind": "alarm" if timer.is_an_alarm else "timer",
        "name": timer.name,
        "state": timer.state if timer.live else "ended",
        "rings_at": view.locale.stamp(timer.due) if timer.live and not timer.is_paused else None,
        "seconds_left": round(timer.left(now).total_seconds(), 3) if timer.live else 0,
        "repeats": timer.repeats,
        "room": room and room.name,
        "speaker": timer.author.speaker,
        "says": request.app[SERVICES].kitchen_timers.status(timer) if timer.live else None,
    }


def _key_of(request: web.Request) -> UUID:
    """The key of the line that this request writes, which is the same if it is sent again."""
    return request[ASKER].identify(f"timers{request.path}", idempotency_key(request))


async def _as_first_answered(request: web.Request, key: UUID) -> web.Response | None:
    """A request that is sent again under its idempotency key changes nothing more."""
    services = request.app[SERVICES]
    line = await lines.keyed(services.record.queries, key) if idempotency_key(request) else None
    timer = line and await services.kitchen_timers.store.find(UUID(line.detail["timer"]))
    return as_json({**_timer_json(timer, request), "reply": line.text}) if line and timer else None


async def _committed(request: web.Request, done: TimerEdit, key: UUID, status: int) -> web.Response:
    try:
        await request.app[SERVICES].kitchen_timers.commit(request[ASKER], done.edit, key)
    except Repeat:
        if answer := await _as_first_answered(request, key):
            return answer
        raise
    return as_json({**_timer_json(done.timers[0], request), "reply": done.edit.text}, status)


@routes.get("/api/timers")
async def get_timers(request: web.Request) -> web.Response:
    seen = request.app[SERVICES].kitchen_timers.seen_by(request[ASKER].person)
    return as_json({"timers": [_timer_json(it, request) for it in soonest_first(seen)]})


@routes.get("/api/timers/{timer}")
async def get_timer(request: web.Request) -> web.Response:
    return as_json(_timer_json(_timer_in_path(request), request))


@routes.post("/api/timers")
async def set_timer(request: web.Request) -> web.Response:
    draft, key = await body(request, TimerDraft), _key_of(request)
    if answer := await _as_first_answered(request, key):
        return answer
    return await _committed(request, unless_refused(_set(request, draft)), key, 201)


@routes.post(f"/api/timers/{{timer}}/{{action:{'|'.join(_ACTIONS)}}}")
@routes.delete("/api/timers/{timer}")
async def change_timer(request: web.Request) -> web.Response:
    services, draft, key = (
        request.app[SERVICES],
        await body(request, TimerChangeDraft),
        _key_of(request),
    )
    if answer := await _as_first_answered(request, key):
        return answer
    action = TimerAction(request.match_info.get("action", TimerAction.CANCEL))
    timer, change = _timer_in_path(request), change_from(action, draft, services.standing.calendar)
    done = services.kitchen_timers.change(request[ASKER], [timer.id], change)
    return await _committed(request, unless_refused(done), key, 200)
