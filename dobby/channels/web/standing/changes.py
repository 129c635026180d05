"""What the API and the forms share: finding the item in a path, and passing a change on."""

from datetime import date, datetime, timedelta
from typing import Any

from aiohttp import web
from pydantic import BaseModel, Field

from dobby.channels.web.bodies import id_in_path, idempotency_key
from dobby.channels.web.command_routes import run_commands
from dobby.channels.web.middleware import ASKER
from dobby.channels.web.problems import Problem, unless_refused
from dobby.channels.web.services import SERVICES
from dobby.schedules.schedule import Schedule
from dobby.services.drafts.parts import Short, Unreadable, length_in, moment_from, when_from
from dobby.services.standing_changes import Attempt, Saved, WantedSchedule, WantedWatch
from dobby.standing.service import StandingService
from dobby.understanding.resolve.periods import Calendar
from dobby.watches.watch import Breach, Watch
from dobby.wording import Message, say

_NO_SUCH = {
    "schedules": say("There is no schedule with that id."),
    "watches": say("There is no watch with that id."),
}
_ENDED = {
    "schedules": say("That schedule has ended or been removed."),
    "watches": say("That watch has ended or been removed."),
}


class Span(BaseModel, extra="forbid", populate_by_name=True):
    """When a pause or a snooze ends, or which day to skip."""

    until: Short | None = None
    lasts: Short | None = Field(None, alias="for")
    day: Short | None = None

    def end(self, calendar: Calendar) -> datetime | None:
        if self.lasts:
            return calendar.now + timedelta(seconds=length_in(self.lasts))
        return moment_from(self.until, calendar) if self.until else None

    def day_to_skip(self, calendar: Calendar) -> date | None:
        if not self.day:
            return None
        if (day := when_from(self.day, calendar, "day").day) is None:
            raise Unreadable("day", say("Write the day like “tomorrow” or “2027-01-31”."))
        return day


def service_of(request: web.Request) -> StandingService[Any]:
    """Return the schedules or the watches, whichever the path names."""
    services = request.app[SERVICES]
    return services.schedules if request.match_info["kind"] == "schedules" else services.watches


async def item_in(request: web.Request, *, ended_too: bool = False) -> Schedule | Watch:
    """Return the schedule or the watch in the path, if the asker may see it."""
    service, kind = service_of(request), request.match_info["kind"]
    key = id_in_path(request, "item", _NO_SUCH[kind])
    item: Schedule | Watch | None = await service.store.find(key)
    if item is None or not service.sees(request[ASKER].person, item):
        raise Problem(404, _NO_SUCH[kind])
    if not (item.live or ended_too):
        raise Problem(404, _ENDED[kind])
    return item


async def breach_in(request: web.Request) -> Breach:
    """Return the breach in the path, if the asker may see it."""
    breaches = request.app[SERVICES].breaches
    breach = await breaches.store.find(id_in_path(request, "breach"))
    if breach is None or not breaches.sees(request[ASKER].person, breach):
        raise Problem(404, say("There is no breach with that id."))
    return breach


def attempt_of(request: web.Request) -> Attempt:
    asker = request[ASKER]
    key = asker.identify(f"{request.method} {request.path}", idempotency_key(request))
    return Attempt(asker, key)


async def save(request: web.Request, wanted: WantedSchedule | WantedWatch) -> Saved | web.Response:
    """Save a schedule or a watch. A timed command for now is run, and answered as a tap is."""
    changes = request.app[SERVICES].standing_changes
    if isinstance(wanted, WantedWatch):
        return unless_refused(await changes.save_watch(attempt_of(request), wanted))
    if wanted.starts_now:
        commands = unless_refused(changes.timed_commands(request[ASKER], wanted))
        return await run_commands(request, commands, "timed")
    return unless_refused(await changes.save_schedule(attempt_of(request), wanted))


async def change(
    request: web.Request, verb: str, span: Span, picked_end: datetime | None = None
) -> Message:
    """Pause, resume, skip or remove the item in the path, and return Dobby's reply."""
    if earlier := await earlier_reply(request):
        return earlier
    services, attempt, item = request.app[SERVICES], attempt_of(request), await item_in(request)
    changes, calendar = services.standing_changes, services.standing.calendar
    match verb:
        case "pause":
            reply = await changes.pause(attempt, item, span.end(calendar) or picked_end)
        case "resume":
            reply = await changes.resume(attempt, item)
        case "skip" if isinstance(item, Schedule):
            reply = await changes.skip(attempt, item, span.day_to_skip(calendar))
        case "remove":
            reply = await changes.remove(attempt, item)
        case _:
            raise Problem(404, say("There is nothing at that address."))
    return unless_refused(reply)


async def answer_breach(request: web.Request, span: Span) -> Message:
    """Snooze or acknowledge the breach in the path, and return Dobby's reply."""
    if earlier := await earlier_reply(request):
        return earlier
    services, attempt, breach = request.app[SERVICES], attempt_of(request), await breach_in(request)
    if request.match_info["verb"] == "snooze":
        until = span.end(services.standing.calendar)
        return unless_refused(await services.standing_changes.snooze(attempt, breach, until))
    return unless_refused(await services.standing_changes.acknowledge(attempt, breach))


async def earlier_reply(request: web.Request) -> Message | None:
    """Return the reply that a request with this idempotency key has had already."""
    if not idempotency_key(request):
        return None
    changes = request.app[SERVICES].standing_changes
    return unless_refused(await changes.earlier_reply(attempt_of(request)))
