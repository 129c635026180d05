"""The record's routes."""

from collections.abc import Mapping

from aiohttp import web
from yarl import URL

from dobby.channels.web.api import find_story
from dobby.channels.web.layout import framed
from dobby.channels.web.middleware import view_of
from dobby.channels.web.record import export, filters
from dobby.channels.web.record.rows import row
from dobby.channels.web.services import SERVICES
from dobby.record import batches, ledger
from dobby.record.commands import Story
from dobby.thread.batch_wording import imperatives
from dobby.thread.wording import CHANNELS, described
from dobby.values.reports import Value
from dobby.values.requests import Channel
from dobby.wording import Message, comma_list, say, speaker_label, verbatim

_PAGE, _EXPORT_PAGE = 50, 500

routes = web.RouteTableDef()


@routes.get("/record")
async def show_record(request: web.Request) -> web.Response:
    services, view = request.app[SERVICES], view_of(request)
    given, before = filters.chosen(request.query, view), request.query.get("before", "")
    wanted = filters.ledger_filter(given, view, services.clock.now())
    await services.record.flush()
    found = await ledger.newest(
        services.record.queries, wanted, _PAGE + 1, filters.place_of(before)
    )
    here = URL("/record").with_query(given)
    return framed(
        request,
        "record/list.html",
        rows=[row(it, view) for it in found[:_PAGE]],
        filters=filters.filters(view),
        given=given,
        export=URL("/record.csv").with_query(given),
        newest=before and here,
        older=found[_PAGE:] and here.update_query(before=filters.cursor(found[_PAGE - 1].place)),
    )


@routes.get("/record.csv")
async def export_record(request: web.Request) -> web.StreamResponse:
    services, view = request.app[SERVICES], view_of(request)
    now = services.clock.now()
    wanted = filters.ledger_filter(filters.chosen(request.query, view), view, now)
    await services.record.flush()
    pages = ledger.pages(services.record.queries, wanted, _EXPORT_PAGE)
    page = await anext(pages, None)  # Before the headers, so that an outage gets its own page.
    response = web.StreamResponse(
        headers={
            "Content-Type": "text/csv; charset=utf-8",
            "Content-Disposition": f'attachment; filename="record-{view.locale.date(now)}.csv"',
        }
    )
    await response.prepare(request)
    try:
        await response.write(export.HEAD)
        while page:
            await response.write(export.encoded((row(it, view) for it in page), view))
            page = await anext(pages, None)
    except BaseException:
        if request.transport:  # A download that fails is better than a file that only looks whole.
            request.transport.abort()
        raise
    return response


@routes.get("/batches/{command}")
async def show_batch(request: web.Request) -> web.Response:
    queries, story = request.app[SERVICES].record.queries, await find_story(request)
    members, view = await batches.members(queries, [story.intended.batch]), view_of(request)
    shown = [member for member in members if member.device not in view.reader.hidden]
    return framed(
        request, "record/batch.html", story=story, who_asked=_who_asked(story), members=shown
    )


@routes.get("/commands/{command}")
async def show_command(request: web.Request) -> web.Response:
    story = await find_story(request)
    house, intended = view_of(request).house, story.intended
    if request.app[SERVICES].readings.identities.is_earlier_device(intended.device, intended.at):
        house = house.model_copy(update={"devices": {}})  # Its id names another device now.
    device = house.devices.get(intended.device)

    locale = view_of(request).locale

    def in_words(state: Mapping[str, Value | None]) -> Message:
        known = described(device, state, *state, locale=locale) if device else None
        return known or comma_list(_as_recorded(name, value) for name, value in state.items())

    return framed(
        request,
        "record/command.html",
        story=story,
        who_asked=_who_asked(story, by_schedule=intended.channel == Channel.SCHEDULE),
        device=device,
        asked=imperatives(house, [(intended.device, intended.action, intended.arguments)]),
        channel=CHANNELS.get(intended.channel, intended.channel),
        in_words=in_words,
    )


def _who_asked(story: Story, *, by_schedule: bool = False) -> Message:
    person, words = speaker_label(story.intended.speaker), story.intended.message
    if by_schedule and words:
        return say("A schedule of {person}'s said “{words}”", person=person, words=words)
    if by_schedule:
        return say("A schedule of {person}'s asked", person=person)
    if words:
        return say("{person} said “{words}”", person=person, words=words)
    return say("{person} asked", person=person)


def _as_recorded(field: str, value: Value | None) -> Message:
    """Return a field and its value in the record's own terms, for where no device words them."""
    if value is None:
        return say("{field} gone", field=field)
    return verbatim(f"{field} {value}")
