"""The wiring: start in order, and stop in reverse, even from half-way."""

import logging
import socket
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import dataclass
from functools import partial

from dobby.channels.mcp.tools import AgentTools
from dobby.channels.rate_limiter import RateLimiter
from dobby.channels.voice.server import VoiceServer
from dobby.channels.web.access import Access
from dobby.channels.web.card_revisions import CardRevisions
from dobby.channels.web.server import local_url, serving
from dobby.channels.web.services import Services
from dobby.control import heartbeat
from dobby.control.discovery import Discovery
from dobby.control.dispatcher import Dispatcher
from dobby.control.hass_queries import HassQueries
from dobby.control.notifier import Notifier
from dobby.control.probe import probe
from dobby.control.supervisor import Supervisor
from dobby.conversation.dialogue import Contexts
from dobby.conversation.exchange import Means
from dobby.conversation.handlers.house_setup import Housekeeping
from dobby.conversation.mind import Mind
from dobby.conversation.pipeline import Conversation
from dobby.hass.dates import compare_clocks
from dobby.hass.link import Link
from dobby.hass.session import BadToken, HassEndpoint
from dobby.host.folders import DataFolder
from dobby.house.ai_limits import unknown_preset
from dobby.house.house_file import HouseFile, awaiting_restart
from dobby.house.model import House
from dobby.maintenance.clock_monitor import ClockMonitor
from dobby.maintenance.doctor import Doctor
from dobby.maintenance.identities import IdentityTracker
from dobby.maintenance.leftovers import Leftovers
from dobby.maintenance.nightly import ONE_ROUND, Nightly
from dobby.proposals.bindings import Bindings
from dobby.proposals.service import Proposals
from dobby.readings.latest import Readings
from dobby.record.connections import RecordDown, Server, described
from dobby.record.documents import DocumentStore
from dobby.record.entries import Line, LineKind
from dobby.record.favourites import Favourites
from dobby.record.writer import Record
from dobby.schedules import missed_firings
from dobby.schedules.scheduler import Scheduler
from dobby.schedules.service import Schedules
from dobby.services.lookups import Lookups
from dobby.services.standing import StandingItems
from dobby.standing.downtime import report_downtime
from dobby.standing.outbox import Delivery
from dobby.thread.audience import addressed
from dobby.values.checked_clock import CheckedClock
from dobby.values.clock import Clock
from dobby.values.locale import Locale
from dobby.values.loops import Loops, in_words
from dobby.values.tasks import Tasks
from dobby.values.text import listing, scrub
from dobby.watches.breaches import Breaches
from dobby.watches.proposals import WatchProposals
from dobby.watches.service import Watches
from dobby.watches.watcher import Watcher

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Running:
    services: Services
    supervisor: Supervisor
    link: Link
    url: str
    scheduler: Scheduler
    watcher: Watcher
    notifier: Notifier
    identities: IdentityTracker
    leftovers: Leftovers

    async def apply_house(self, house: House) -> None:
        services, old = self.services, self.services.readings.house
        change = await self.identities.follow(house)
        await self.leftovers.detach(change)
        self.supervisor.forget(change.reused.devices)
        await self.supervisor.apply_house(house)
        services.mind.recheck()
        services.conversation.forget()
        if (mistake := unknown_preset(house)) and mistake != unknown_preset(old):
            self.tell_owners(mistake)
        if old.people.keys() - house.people.keys():
            with suppress(RecordDown):  # They are shut out already, and the next start ends them.
                await services.access.drop_the_departed()
        if keys := [
            it
            for it in awaiting_restart(old, house)
            if it in awaiting_restart(services.started_with, house)
        ]:
            self.tell_owners(f"The change to {listing(keys)} applies after a restart.")

    def file_troubled(self, _: None) -> None:
        trouble = self.services.house_file.trouble
        mended = "The house file is in order again."
        self.tell_owners(
            f"The house runs as it was, since its file cannot be used. {trouble}"
            if trouble
            else mended
        )

    def loop_failed(self, name: str) -> None:
        self.tell_owners(
            f"{in_words(name)} hit a fault, so I am restarting it."
            " Admin → Doctor says whether it is running again."
        )

    def tell_owners(self, text: str) -> None:
        log.warning("%s", text)
        now, owners = self.services.clock.now(), tuple(self.services.readings.house.owners)
        self.services.record.enqueue(
            Line(at=now, kind=LineKind.NOTICE, text=scrub(text, 2000), audience=owners)
        )


@asynccontextmanager
async def running(
    house_file: HouseFile,
    endpoint: HassEndpoint,
    database: Server,
    listener: socket.socket,
    clock: Clock,
    data: DataFolder | None = None,
) -> AsyncIterator[Running]:
    """Home Assistant may be away at the start: after a power cut it is often the slower one."""
    async with AsyncExitStack() as stack:
        readings, link = Readings(house_file.house, Locale()), Link(endpoint, clock)
        loops, machine_clock = Loops(clock), clock
        if isinstance(clock, CheckedClock):
            machine_clock = clock.machine  # The doctor examines this one.
            await compare_clocks(endpoint, clock)
        record = await stack.enter_async_context(Record.open(database, clock, loops))
        record.address = lambda line: addressed(line, readings.house)
        discovery = Discovery(link, readings, record)
        identities = IdentityTracker(readings, record, discovery, clock)
        changed_meanwhile = await identities.load()
        supervisor = await stack.enter_async_context(
            Supervisor.running(readings, record, link, clock, loops)
        )
        dispatcher = Dispatcher(supervisor, readings, record, clock)

        proposals = Proposals(record, clock)
        bindings = Bindings(discovery, proposals, house_file, readings, record, clock)
        schedules, watches = (
            Schedules(dispatcher, readings, record, clock),
            Watches(readings, record, clock),
        )
        breaches = Breaches(watches, DocumentStore(record, "outbox", Delivery))
        scheduler, watcher = Scheduler(schedules, dispatcher), Watcher(watches, breaches)
        standing = StandingItems(
            schedules,
            scheduler.timers,
            watches,
            breaches,
            WatchProposals(watches, proposals),
            proposals,
        )
        for part in (proposals, scheduler, watcher):
            await part.load()
        means, hass_queries = Means(dispatcher, record, clock, Contexts(clock)), HassQueries(link)
        lookups = Lookups(record, hass_queries, clock)
        mind = Mind(dispatcher, standing, lookups)
        stack.push_async_callback(mind.close)
        await mind.load()
        stack.enter_context(schedules.brief_due.subscribe(mind.briefs.start))
        conversation = Conversation(
            means, readings, lookups, Housekeeping(house_file, bindings), standing, mind
        )

        address, port = listener.getsockname()[:2]
        access = Access(record.queries, readings, clock, port)
        await access.load()
        await (favourites := Favourites(record.queries)).load()
        leftovers = Leftovers(standing, mind.memory, favourites)
        await leftovers.detach(changed_meanwhile)
        services = Services(
            readings,
            record,
            dispatcher,
            conversation,
            access,
            clock,
            house_file,
            proposals,
            bindings,
            house_file.house,
            standing,
            mind,
            favourites,
            stack.enter_context(CardRevisions(readings, clock).kept()),
            AgentTools(means, standing, lookups, mind.drafter),
            Doctor(
                partial(probe, endpoint, machine_clock),
                partial(described, database),
                house_file.path,
                data,
                clock,
                loops,
            ),
            rate_limiter := RateLimiter(readings, clock),
            loops,
        )
        url, tasks = local_url(address, port), Tasks()
        notifier = Notifier(breaches.outbox, link, readings, record, clock, url)
        daemon = Running(
            services, supervisor, link, url, scheduler, watcher, notifier, identities, leftovers
        )
        voice_server = VoiceServer(
            readings, conversation, hass_queries, rate_limiter, daemon.tell_owners
        )
        stack.push_async_callback(voice_server.close)
        house_file.handlers += [daemon.apply_house, lambda _house: voice_server.follow()]
        await voice_server.follow()
        stack.enter_context(house_file.troubled.subscribe(daemon.file_troubled))
        if house_file.trouble:
            daemon.file_troubled(None)
        stack.push_async_callback(tasks.cancel)
        stack.enter_context(loops.began_failing.subscribe(daemon.loop_failed))
        for name in loops.restarts:  # The record's and the link's began before anyone listened.
            daemon.loop_failed(name)
        tasks.start(loops.supervise("house_file", house_file.follow))
        tasks.start(loops.supervise("renamed_entities", bindings.keep_watch))
        tasks.start(loops.supervise("watches", watcher.run))
        tasks.start(loops.supervise("notifications", notifier.run))
        if isinstance(clock, CheckedClock):
            ask = partial(compare_clocks, endpoint, clock)
            monitor = ClockMonitor(clock, ask, record, daemon.tell_owners)
            tasks.start(loops.supervise("clock", monitor.run))
        await stack.enter_async_context(serving(services, listener))

        await link.tried.wait()
        if isinstance(link.trouble, BadToken):
            raise link.trouble
        await supervisor.caught_up()
        missed, late = missed_firings.counted_up(schedules)
        await report_downtime(
            readings, record, clock, missed=missed, late=late, watches=len(watches.store.live)
        )
        tasks.start(loops.supervise("schedules", scheduler.run))
        tasks.start(loops.supervise("setpoints", scheduler.setpoints.run))
        beat = partial(heartbeat.beat, link, readings, record, clock)
        tasks.start(loops.supervise("heartbeat", beat))
        tasks.start(loops.supervise("periodic_jobs", mind.rounds.run))
        if data:
            nightly = Nightly(database, house_file.path, data, readings, clock, daemon.tell_owners)
            tasks.start(loops.supervise("backups", nightly.run, well_after=ONE_ROUND))
        if mistake := unknown_preset(readings.house):
            daemon.tell_owners(mistake)
        yield daemon
