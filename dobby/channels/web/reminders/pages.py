"""The Reminders page, its form, and the reminders that stand above the thread."""

from aiohttp import web
from markupsafe import Markup

from dobby.channels.web.bodies import form, see
from dobby.channels.web.forms.state import FormState
from dobby.channels.web.layout import framed
from dobby.channels.web.middleware import ASKER, view_of
from dobby.channels.web.problems import status_for
from dobby.channels.web.reminders import form as pickers
from dobby.channels.web.reminders.api import reminder_in_path
from dobby.channels.web.rendering import fragment
from dobby.channels.web.services import SERVICES, Services
from dobby.house import rights
from dobby.reminders import wording
from dobby.reminders.reminder import LONGEST_TEXT, Reminder
from dobby.reminders.triggers import presence_of, repeats
from dobby.services.drafts.parts import Unreadable
from dobby.standing.edits import Edit
from dobby.values.decisions import Refusal
from dobby.values.hours import EVERY_DAY
from dobby.values.locale import weekday_name
from dobby.values.requests import Asker
from dobby.wording import duration, say

_MOST_ABOVE_THE_THREAD = 3
_WAITS = (900, 1800, 3600, 3 * 3600, 86400)  # Seconds.

routes = web.RouteTableDef()


def due_html(services: Services, asker: Asker) -> Markup:
    due = services.reminders.due_for(asker)
    return fragment("reminders/due.html", due=due, most=_MOST_ABOVE_THE_THREAD)


@routes.get("/reminders")
async def show_reminders(request: web.Request) -> web.Response:
    reminders, asker = request.app[SERVICES].reminders, request[ASKER]
    seen, house = reminders.seen_by(asker), view_of(request).house
    return framed(
        request,
        "reminders/list.html",
        due=[it for it in seen if it.occasion],
        to_come=[it for it in seen if not (it.occasion or it.finished)],
        finished=[it for it in seen if it.finished],
        status_of=reminders.status,
        follow_up_of=wording.follow_up_promise,
        name_of=lambda it: wording.name_of(it.person, house),
        may_change=lambda it: rights.may_change_item(asker, it.author, house),
        repeats=repeats,
    )


@routes.get("/reminders/new")
@routes.get("/reminders/{reminder}")
async def show_form(request: web.Request) -> web.Response:
    old = _edited(request)
    return _form_page(request, old, _state_of(request, old))


@routes.post("/reminders/new")
@routes.post("/reminders/{reminder}")
async def save_form(request: web.Request) -> web.Response:
    services, fields = request.app[SERVICES], await form(request)
    old, typed = _edited(request), pickers.typed_in(fields)
    state = _state_of(request, old)
    if old is None:  # Its defaults move with the date, which is nobody's change.
        state.values = typed
    elif not state.take(typed | {"people": [old.person]}, fields):
        return _form_page(request, old, state, 409)
    try:
        edit = _edit(request, old, state, is_cancelled="cancel" in fields)
    except Unreadable as unreadable:
        state.errors[unreadable.part] = unreadable.message
        return _form_page(request, old, state, 422)
    if isinstance(edit, Refusal):
        state.errors["when" if edit.rule == "range" else None] = edit.reason
        return _form_page(request, old, state, status_for(edit.rule))
    await services.reminder_changes.commit(request[ASKER], edit)
    return see("/reminders")


def _edit(
    request: web.Request, old: Reminder | None, state: FormState, *, is_cancelled: bool
) -> Edit | Refusal:
    services, asker = request.app[SERVICES], request[ASKER]
    reminders, today = services.reminders, services.standing.calendar.today
    if old and is_cancelled:
        return reminders.cancel(asker, [old])
    terms = pickers.terms_from(state.values, view_of(request), old, today)
    return reminders.change(asker, old, terms) if old else reminders.make(asker, terms)


def _edited(request: web.Request) -> Reminder | None:
    return reminder_in_path(request) if "reminder" in request.match_info else None


def _state_of(request: web.Request, old: Reminder | None) -> FormState:
    today = request.app[SERVICES].standing.calendar.today
    if old:
        return FormState(pickers.shown(old, view_of(request), today))
    return FormState(pickers.blank(request[ASKER].people[-1], today))


def _form_page(
    request: web.Request, old: Reminder | None, state: FormState, status: int = 200
) -> web.Response:
    asker, view, now = request[ASKER], view_of(request), request.app[SERVICES].clock.now()
    house = view.house
    people = {key: it.name for key, it in house.people.items()}
    own_wait = [round(old.follow_up.total_seconds())] if old and old.follow_up else []
    waits = {
        str(it): say("After {length}", length=duration(it)) for it in sorted({*_WAITS, *own_wait})
    }
    is_kept = old and state.shown["how"] == pickers.KEPT
    return framed(
        request,
        "reminders/form.html",
        status=status,
        old=old,
        state=state,
        longest=LONGEST_TEXT,
        people={key: it for key, it in people.items() if rights.may_remind(asker, key, house)},
        followed={key: it for key, it in people.items() if presence_of(key, view)},
        kept=wording.when(old.trigger, house, view.locale, now) if old and is_kept else None,
        day_names=[(weekday_name(it), weekday_name(it, short=True)) for it in EVERY_DAY],
        waits={"": say("No"), **waits},
    )
