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
from dobby.services import join_requests
from dobby.services.plans import approval
from dobby.thread import ai_words
from dobby.values.requests import Asker, Outcome
from dobby.wording import NOTHING, Message, all_of, say_plural, sentences, verbatim
from dobby.wording.messages import Argument, Template, Verbatim
from dobby.wording.structure import parts_of

PAGE = 50
_AROUND = 6
# No picture is kept, so an older line would show the present under its own time.
_PICTURE_LASTS = timedelta(minutes=1)
_UNEVENTFUL = (Outcome.CONFIRMED, Outcome.SUPERSEDED, Outcome.UNVERIFIABLE)

routes = web.RouteTableDef()


def _is_quiet(line: Line) -> bool:
    """Whether the line may be folded away. Nothing that went wrong may be."""
    if line.kind is LineKind.OUTCOME:
        return line.detail.get("outcome") in _UNEVENTFUL
    is_whole = not (line.detail.get("refused") or line.detail.get("partly"))
    return (
        line.kind in (LineKind.TAP, LineKind.FIRING)
        and is_whole
        and not line.detail.get("proposals")
    )


def _mark_and_reason(text: Message) -> tuple[Argument, Message]:
    """Split an outcome's text into the mark that leads it, if any, and the rest."""
    if isinstance(text, Verbatim):  # A line that was stored as English text alone.
        mark, _, reason = text.text.partition(": ")
        return mark, verbatim(reason)
    first, *rest = parts_of(text)
    match first:
        case Template(arguments={"mark": leading, "reason": Message() as why}):
            return leading, sentences(why, *rest)
    return NOTHING, text


def line_html(line: Line, services: Services, asker: Asker) -> Markup:
    view, detail = services.readings.view(asker.person), line.detail
    is_own, offered_proposals = line.author == asker.person, detail.get("proposals") or ()
    outcome = None if detail.get("redacted") else detail.get("outcome")
    mark, reason = _mark_and_reason(line.text) if outcome else (NOTHING, NOTHING)

    def until(offered: object, lasts: timedelta) -> datetime | None:
        return line.at + lasts if offered and services.clock.now() < line.at + lasts else None

    return fragment(
        "line.html",
        line=line,
        people=view.house.people,
        own=is_own,
        outcome=outcome,
        mark=mark,
        reason=reason,
        parts=ai_words.split(line),
        quiet=_is_quiet(line),
        pictures={
            key: view.house.devices[key]
            for key in detail.get("pictures", ())
            if key in view.house.devices
        },
        is_recent=services.clock.now() < line.at + _PICTURE_LASTS,
        cards=[
            card_html(key, view) for key in detail.get("cards", ()) if key in view.house.devices
        ],
        proposals=waiting_for(services, asker, offered_proposals) if offered_proposals else [],
        proposal_notes=notes_on(services, asker, offered_proposals),
        undo_until=until(detail.get("undoable"), UNDO_WITHIN),
        answer_until=until(is_own and detail.get("answers"), timedelta(seconds=REMEMBERED_FOR)),
        locale=view.locale,
    )


def breaches_html(services: Services, person: str) -> Markup:
    """Return the standing breaches: the urgent first, and the cleared last."""
    breaches = services.breaches
    standing = sorted(
        breaches.unsnoozed_for(person), key=lambda breach: (bool(breach.cleared), not breach.urgent)
    )
    return fragment("breaches.html", standing=standing, breaches=breaches, most=3)


def ai_activity_html(services: Services, asker: Asker) -> Markup:
    """Return the trust windows, reviews and plans under way, each with a button that ends it."""
    reviews = [
        run
        for run in services.reviews.running_for(asker.person)
        if services.reviews.may_stop(asker, run)
    ]
    kinds = Counter(proposal.kind for proposal in services.proposals.waiting_for(asker))
    counts = {
        approval.KIND: say_plural("{count} plan", "{count} plans", kinds[approval.KIND]),
        facts.KIND: say_plural("{count} fact", "{count} facts", kinds[facts.KIND]),
    }
    return fragment(
        "ai_activity.html",
        reviews=reviews,
        windows=services.trust.within_reach_of(asker),
        plans=services.plan_runner.within_reach_of(asker),
        waiting=all_of(count for kind, count in counts.items() if kinds[kind]),
        join_requests=kinds[join_requests.KIND],
        locale=services.readings.locale,
    )


def working_html(services: Services, asker: Asker) -> Markup:
    """A sign for each message that the AI is working on, with Stop for whoever may."""
    open_turns = services.open_turns
    turns = [(turn, open_turns.may_stop(asker, turn)) for turn in open_turns.seen_by(asker.person)]
    return fragment("working.html", turns=turns)


@routes.get("/thread")
async def some_lines(request: web.Request) -> web.Response:
    """Answer with a page of earlier lines, a page of a search, or the few lines around one."""
    services, reader = request.app[SERVICES], view_of(request).reader
    queries, before = services.record.queries, whole_number(request, "before", 0)
    if around := whole_number(request, "around", 1):
        found = await lines.before(queries, reader, around, _AROUND)
        found += await lines.after(queries, reader, around - 1, _AROUND + 1)
    else:
        found = await lines.before(queries, reader, before, PAGE, searched_for(request))
    html = "".join(line_html(line, services, request[ASKER]) for line in found)
    return web.Response(text=html, content_type="text/html")
