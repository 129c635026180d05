"""The pages. They are whole without scripts, which then keep them live."""

from collections.abc import Mapping

from aiohttp import web

from dobby.channels.web.api import LONGEST_MESSAGE, find_story
from dobby.channels.web.bodies import form, searched_for, see, whole_number
from dobby.channels.web.cards import outlook
from dobby.channels.web.context import CONTEXT
from dobby.channels.web.guard import ASKER, open_to_all, view_of
from dobby.channels.web.health import banner
from dobby.channels.web.rendering import board_html, breaches_html, line_html, page
from dobby.control.checkpoint import may_keep_house
from dobby.record import batches, lines, passes
from dobby.record.connections import RecordDown
from dobby.talk.tools.help import examples
from dobby.thread.wording import described
from dobby.values.reports import Value

_PAGE = 50
_SPENT = "has been used or has run out. Ask an owner for a new one."

routes = web.RouteTableDef()


@routes.get("/")
async def home(request: web.Request) -> web.Response:
    context, asker = request.app[CONTEXT], request[ASKER]
    try:
        thread = await lines.before(context.record.queries, view_of(request).reader, None, _PAGE)
    except RecordDown:
        thread = []  # The feed brings it once the record is back.
    view = view_of(request)
    response = page(
        "home.html",
        house=view.house,
        asker=asker,
        person=view.house.people[asker.person],
        outlook=outlook(view),
        keeps_house=may_keep_house(asker, view.house),
        board=board_html(view),
        breaches=breaches_html(context, asker.person),
        thread=[line_html(line, context, asker) for line in thread],
        more=len(thread) == _PAGE,
        examples=examples(view)[:4],
        trouble=banner(context, asker),
        longest=LONGEST_MESSAGE,
    )
    context.access.renew(request, response)
    return response


@routes.get("/thread")
async def earlier_lines(request: web.Request) -> web.Response:
    context, before = request.app[CONTEXT], whole_number(request, "before", 0)
    thread = await lines.before(
        context.record.queries, view_of(request).reader, before, _PAGE, searched_for(request)
    )
    html = "".join(line_html(line, context, request[ASKER]) for line in thread)
    return web.Response(text=html, content_type="text/html")


@routes.get("/batches/{command}")
async def batch(request: web.Request) -> web.Response:
    queries, story = request.app[CONTEXT].record.queries, await find_story(request)
    members, view = await batches.members(queries, [story.intended.batch]), view_of(request)
    shown = [member for member in members if member.device not in view.reader.hidden]
    return page(
        "batch.html", story=story, members=shown, devices=view.house.devices, locale=view.locale
    )


@routes.get("/commands/{command}")
async def command(request: web.Request) -> web.Response:
    readings, story = request.app[CONTEXT].readings, await find_story(request)
    device = readings.house.devices.get(story.intended.device)

    def in_words(state: Mapping[str, Value | None]) -> str:
        known = described(device, state, *state) if device else ""
        return known or ", ".join(
            f"{name} {'gone' if it is None else it}" for name, it in state.items()
        )

    action = device.kind.action(story.intended.action) if device else None
    return page(
        "command.html",
        story=story,
        name=device.name if device else story.intended.device,
        does=action.does if action else story.intended.action,
        locale=readings.locale,
        in_words=in_words,
    )


@routes.get("/sign-in")
@open_to_all
async def ask_for_code(_request: web.Request) -> web.Response:
    return page("sign_in.html")


@routes.get("/sign-in/{link}")
@open_to_all
async def offer_link(request: web.Request) -> web.Response:
    """Spends nothing: chat apps fetch links to make previews."""
    context = request.app[CONTEXT]
    house, link = context.readings.house, request.match_info["link"]
    invited = await passes.invited(context.record.queries, link, context.clock.now())
    if person := house.people.get(invited or ""):
        return page("sign_in.html", person=person, house=house)
    if await context.access.asker(request):
        return see("/")
    return page("sign_in.html", status=410, problem=f"That link {_SPENT}")


@routes.post("/sign-in/{link}")
@open_to_all
async def spend_link(request: web.Request) -> web.Response:
    access, response = request.app[CONTEXT].access, see("/")
    if await access.sign_in(request, request.match_info["link"], response):
        return response
    return page("sign_in.html", status=410, problem=f"That link {_SPENT}")


@routes.post("/sign-in")
@open_to_all
async def spend_code(request: web.Request) -> web.Response:
    code = passes.as_typed((await form(request)).get("code", ""))
    if await request.app[CONTEXT].access.sign_in(request, code, response := see("/")):
        return response
    return page("sign_in.html", status=401, problem=f"That code is mistyped, {_SPENT}")


@routes.post("/sign-out")
async def sign_out(request: web.Request) -> web.Response:
    await request.app[CONTEXT].access.sign_out(request, response := see("/"))
    return response
