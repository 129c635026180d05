"""The thread's lines as a page shows them, and the breaches that stand above it."""

from collections import Counter
from datetime import datetime, timedelta

from aiohttp import web
from markupsafe import Markup

from dobby.channels.web.board import card_html
from dobby.channels.web.bodies import searched_for, whole_number
from dobby.channels.web.middleware import ASKER, view_of
from dobby.channels.web.proposals import notes_on, waiting_for
from dobby.channels.web.rendering import fragment
from dobby.channels.web.services import SERVICES, Services
from dobby.control.undo import UNDO_WITHIN
from dobby.conversation.dialogue import REMEMBERED_FOR
from dobby.proposals import facts
from dobby.record import lines
from dobby.record.entries import Line, LineKind
from dobby.services.plans import approval
from dobby.thread import ai_words
from dobby.values.requests import Asker, Outcome
from dobby.values.text import counted, listing

PAGE = 50
_AROUND = 6
_UNEVENTFUL = (Outcome.CONFIRMED, Outcome.SUPERSEDED, Outcome.UNVERIFIABLE)
_AWAITED = ((approval.KIND, "plan"), (facts.KIND, "fact"))

routes = web.RouteTableDef()


def _is_quiet(line: Line) -> bool:
    """Only these may be folded away, so that nothing that went wrong ever is."""
    if line.kind is LineKind.OUTCOME:
        return line.detail.get("outcome") in _UNEVENTFUL
    is_whole = not (line.detail.get("refused") or line.detail.get("partly"))
    return (
        line.kind in (LineKind.TAP, LineKind.FIRING)
        and is_whole
        and not line.detail.get("proposals")
    )


def line_html(line: Line, services: Services, asker: Asker) -> Markup:
    view, detail, is_own = (
        services.readings.view(asker.person),
        line.detail,
        line.author == asker.person,
    )

    def until(offered: object, lasts: timedelta) -> datetime | None:
        return line.at + lasts if offered and services.clock.now() < line.at + lasts else None

    return fragment(
        "line.html",
        line=line,
        people=view.house.people,
        own=is_own,
        parts=ai_words.split(line),
        quiet=_is_quiet(line),
        cards=[card_html(it, view) for it in detail.get("cards", ()) if it in view.house.devices],
        proposals=waiting_for(services, asker, detail["proposals"])
        if detail.get("proposals")
        else [],
        proposal_notes=notes_on(services, asker, detail.get("proposals") or ()),
        undo_until=until(detail.get("undoable"), UNDO_WITHIN),
        answer_until=until(is_own and detail.get("answers"), timedelta(seconds=REMEMBERED_FOR)),
        locale=view.locale,
    )


def breaches_html(services: Services, person: str) -> Markup:
    """Those that have not cleared come first, and of those the urgent."""
    breaches = services.breaches
    standing = sorted(
        breaches.unsnoozed_for(person), key=lambda it: (bool(it.cleared), not it.urgent)
    )
    return fragment("breaches.html", standing=standing, breaches=breaches, most=3)


def ai_activity_html(services: Services, asker: Asker) -> Markup:
    """What the AI has leave to do right now, each with the button that ends it."""
    reviews = [
        it
        for it in services.reviews.running_for(asker.person)
        if services.reviews.may_stop(asker, it)
    ]
    kinds = Counter(it.kind for it in services.proposals.waiting_for(asker))
    return fragment(
        "leash.html",
        reviews=reviews,
        windows=services.trust.within_reach_of(asker),
        plans=services.plan_runner.within_reach_of(asker),
        waiting=listing(counted(kinds[kind], noun) for kind, noun in _AWAITED if kinds[kind]),
        locale=services.readings.locale,
    )


def working_html(services: Services, asker: Asker) -> Markup:
    """A sign for each message that the AI is working on, with Stop for whoever may."""
    open_turns = services.open_turns
    turns = [(it, open_turns.may_stop(asker, it)) for it in open_turns.seen_by(asker.person)]
    return fragment("working.html", turns=turns)


@routes.get("/thread")
async def some_lines(request: web.Request) -> web.Response:
    """A page of earlier lines or of a search's, or the few around one."""
    services, reader = request.app[SERVICES], view_of(request).reader
    queries, before = services.record.queries, whole_number(request, "before", 0)
    if around := whole_number(request, "around", 1):
        found = await lines.before(queries, reader, around, _AROUND)
        found += await lines.after(queries, reader, around - 1, _AROUND + 1)
    else:
        found = await lines.before(queries, reader, before, PAGE, searched_for(request))
    html = "".join(line_html(line, services, request[ASKER]) for line in found)
    return web.Response(text=html, content_type="text/html")
