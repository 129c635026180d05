"""The pages. They are whole without scripts, which then keep them live."""

from aiohttp import web
from markupsafe import Markup

from dobby.channels.web.api import LONGEST_MESSAGE, find_story, whole_number
from dobby.channels.web.cards import board
from dobby.channels.web.context import CONTEXT
from dobby.channels.web.guard import ASKER, open_to_all
from dobby.channels.web.health import troubles
from dobby.channels.web.rendering import line_html, page
from dobby.record import lines, passes
from dobby.record.connections import RecordDown
from dobby.talk.tools.help import examples
from dobby.thread.wording import described
from dobby.values.failures import BadInput
from dobby.values.reports import State

_PAGE = 50
_SPENT = "has been used or has run out. Ask for a new one with `dobby link`."

routes = web.RouteTableDef()


@routes.get("/")
async def home(request: web.Request) -> web.Response:
    context, asker = request.app[CONTEXT], request[ASKER]
    try:
        thread = await lines.before(context.record.queries, asker.person, None, _PAGE)
    except RecordDown:
        thread = []  # The feed brings it once the record is back.
    response = page(
        "home.html",
        house=context.readings.house,
        asker=asker,
        rooms=board(context.readings),
        thread=[Markup(line_html(line, context.readings, asker.person)) for line in thread],
        more=len(thread) == _PAGE,
        examples=examples(context.readings)[:4],
        trouble=" ".join(troubles(context).values()),
        longest=LONGEST_MESSAGE,
    )
    context.access.renew(request, response)
    return response


@routes.get("/thread")
async def earlier_lines(request: web.Request) -> web.Response:
    context, person = request.app[CONTEXT], request[ASKER].person
    before = whole_number(request, "before", 0, lines.LAST_ID)
    thread = await lines.before(context.record.queries, person, before, _PAGE)
    html = "".join(line_html(line, context.readings, person) for line in thread)
    return web.Response(text=html, content_type="text/html")


@routes.get("/commands/{command}")
async def command(request: web.Request) -> web.Response:
    readings, story = request.app[CONTEXT].readings, await find_story(request)
    device = readings.house.devices.get(story.intended.device)

    def in_words(state: State) -> str:
        known = described(device, state, *state) if device else ""
        return known or ", ".join(f"{name} {value}" for name, value in state.items())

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
        return _see_home()
    return page("sign_in.html", status=410, problem=f"That link {_SPENT}")


@routes.post("/sign-in/{link}")
@open_to_all
async def spend_link(request: web.Request) -> web.Response:
    access, response = request.app[CONTEXT].access, _see_home()
    if await access.sign_in(request, request.match_info["link"], response):
        return response
    return page("sign_in.html", status=410, problem=f"That link {_SPENT}")


@routes.post("/sign-in")
@open_to_all
async def spend_code(request: web.Request) -> web.Response:
    try:
        code = passes.as_typed(str((await request.post()).get("code", "")))
    except (ValueError, LookupError):
        raise BadInput("That form cannot be read.") from None
    if await request.app[CONTEXT].access.sign_in(request, code, response := _see_home()):
        return response
    return page("sign_in.html", status=401, problem=f"That code is mistyped, {_SPENT}")


@routes.post("/sign-out")
async def sign_out(request: web.Request) -> web.Response:
    await request.app[CONTEXT].access.sign_out(request, response := _see_home())
    return response


def _see_home() -> web.Response:
    return web.Response(status=303, headers={"Location": "/"})
