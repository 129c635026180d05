"""The Announce page, and its JSON route."""

from aiohttp import web

from dobby.channels.web.bodies import body, form, see
from dobby.channels.web.command_routes import run_commands
from dobby.channels.web.forms.state import FormState
from dobby.channels.web.layout import framed
from dobby.channels.web.middleware import ASKER, view_of
from dobby.channels.web.problems import status_for
from dobby.channels.web.services import SERVICES
from dobby.control.quiet_hours import QUIET, why_quiet
from dobby.devices.speech import LONGEST_ANNOUNCEMENT
from dobby.house import rights
from dobby.readings.latest import View
from dobby.readings.speakers import NO_SPEAKER, able_to_speak, speakers_for
from dobby.services.announcements import AnnouncementDraft, announcing
from dobby.values.requests import Channel
from dobby.values.text import scrub
from dobby.wording import Message, say

_LONGEST_TYPED = 1000
_TICK_ANYWAY = say(
    "It is quiet hours, so nothing was announced. To go ahead, tick “Announce anyway”."
)

routes = web.RouteTableDef()


def _page(request: web.Request, state: FormState, status: int = 200) -> web.Response:
    services, view = request.app[SERVICES], view_of(request)
    return framed(
        request,
        "announce.html",
        status=status,
        form=state,
        speakers=[(key, view.house.devices[key], view[key]) for key in able_to_speak(view)],
        no_speaker=NO_SPEAKER,
        longest=LONGEST_ANNOUNCEMENT,
        why_quiet=why_quiet(view.house, services.clock.now(), view.locale),
        may_insist=rights.may_break_quiet_hours(request[ASKER], view.house),
    )


@routes.get("/announce")
async def show_form(request: web.Request) -> web.Response:
    view = view_of(request)
    usual = [key for key in speakers_for(view) if view.house.devices[key].is_reached_by_all]
    return _page(request, FormState({"message": "", "devices": usual, "anyway": False}))


def _errors(message: str, devices: list[str], view: View) -> dict[str | None, Message]:
    errors: dict[str | None, Message] = {}
    if not message:
        errors["message"] = say("Type what to say.")
    elif len(message) > LONGEST_ANNOUNCEMENT:
        errors["message"] = say("Keep it to {most} characters.", most=LONGEST_ANNOUNCEMENT)
    if not devices:
        errors["devices"] = say("Tick at least one speaker.")
    elif not set(devices) <= set(able_to_speak(view)):
        errors["devices"] = say("One of those speakers is gone. Check the list, and try again.")
    return errors


@routes.post("/announce")
async def announce_from_form(request: web.Request) -> web.Response:
    fields, view = await form(request), view_of(request)
    message, devices = (
        scrub(fields.get("message", ""), _LONGEST_TYPED),
        fields.getall("devices", []),
    )
    state = FormState({"message": message, "devices": devices, "anyway": "anyway" in fields})
    if errors := _errors(message, devices, view):
        state.errors = errors | {None: say("Nothing was announced. See what is marked below.")}
        return _page(request, state, 400)
    commands = announcing(AnnouncementDraft.model_validate(state.values), view)
    taps, asker = request.app[SERVICES].taps, request[ASKER]
    line = await taps.run(asker, Channel.CARD, commands, "announce", None)
    if rule := line.detail["refused"]:
        is_theirs_to_insist = rule == QUIET and rights.may_break_quiet_hours(asker, view.house)
        state.errors[None] = _TICK_ANYWAY if is_theirs_to_insist else line.text
        return _page(request, state, status_for(rule))
    return see("/")


@routes.post("/api/announcements")
async def announce(request: web.Request) -> web.Response:
    draft = await body(request, AnnouncementDraft)
    commands = announcing(draft, view_of(request))
    return await run_commands(request, commands, f"announce/{draft.model_dump_json()}")
