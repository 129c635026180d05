"""The wiring: start in order, and stop in reverse, even from half-way."""

import logging
import socket
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import dataclass
from functools import partial

from dobby.channels.pace import Pace
from dobby.channels.voice.ear import Ear
from dobby.channels.web.access import Access
from dobby.channels.web.context import Context
from dobby.channels.web.revisions import Revisions
from dobby.channels.web.server import local_url, serving
from dobby.control import heartbeat
from dobby.control.dispatcher import Dispatcher
from dobby.control.lookout import Lookout
from dobby.control.notifier import Notifier
from dobby.control.scout import Scout
from dobby.control.supervisor import Supervisor
from dobby.control.visit import visit
from dobby.hass.dates import compare_clocks
from dobby.hass.link import Link
from dobby.hass.session import BadToken, Door
from dobby.host.folders import DataFolder
from dobby.house.leash import unknown_preset
from dobby.house.model import House
from dobby.house.steward import Steward, awaiting_restart
from dobby.keeping.clock_monitor import ClockMonitor
from dobby.keeping.doctor import Doctor
from dobby.keeping.identities import IdentityTracker
from dobby.keeping.leftovers import Leftovers
from dobby.keeping.nightly import ONE_ROUND, Nightly
from dobby.proposals.bindings import Bindings
from dobby.proposals.desk import Desk
from dobby.readings.latest import Readings
from dobby.record.connections import RecordDown, Server, described
from dobby.record.entries import Kind, Line
from dobby.record.favourites import Favourites
from dobby.record.shelves import Shelf
from dobby.record.writer import Record
from dobby.schedules import arrears
from dobby.schedules.book import Book
from dobby.schedules.timekeeper import Timekeeper
from dobby.standing.absence import own_up
from dobby.standing.outbox import Delivery
from dobby.talk.agents import Agents
from dobby.talk.context import Contexts
from dobby.talk.conversation import Conversation
from dobby.talk.exchange import Means
from dobby.talk.housekeeping import Housekeeping
from dobby.talk.mind import Mind
from dobby.talk.registers import Registers
from dobby.talk.tools.library import Library
from dobby.thread.audience import addressed
from dobby.values.checked_clock import CheckedClock
from dobby.values.clock import Clock
from dobby.values.locale import Locale
from dobby.values.loops import Loops, in_words
from dobby.values.tasks import Tasks
from dobby.values.text import listing, scrub
from dobby.watches.breaches import Breaches
from dobby.watches.offers import Offers
from dobby.watches.roll import Roll
from dobby.watches.watcher import Watcher

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Running:
    context: Context
    supervisor: Supervisor
    link: Link
    url: str
    timekeeper: Timekeeper
    watcher: Watcher
    notifier: Notifier
    identities: IdentityTracker
    leftovers: Leftovers

    async def move_into(self, house: House) -> None:
        context, old = self.context, self.context.readings.house
        change = await self.identities.follow(house)
        await self.leftovers.detach(change)
        self.supervisor.forget(change.reused.devices)
        await self.supervisor.move_into(house)
        context.mind.recheck()
        context.conversation.forget()
        if (mistake := unknown_preset(house)) and mistake != unknown_preset(old):
            self.tell_owners(mistake)
        if old.people.keys() - house.people.keys():
            with suppress(RecordDown):  # They are shut out already, and the next start ends them.
                await context.access.drop_the_departed()
        if keys := [
            it
            for it in awaiting_restart(old, house)
            if it in awaiting_restart(context.started_with, house)
        ]:
            self.tell_owners(f"The change to {listing(keys)} applies after a restart.")

    def file_troubled(self, _: None) -> None:
        trouble = self.context.steward.trouble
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
        now, owners = self.context.clock.now(), tuple(self.context.readings.house.owners)
        self.context.record.keep(
            Line(at=now, kind=Kind.NOTICE, text=scrub(text, 2000), audience=owners)
        )


@asynccontextmanager
async def running(
    steward: Steward,
    door: Door,
    database: Server,
    listener: socket.socket,
    clock: Clock,
    data: DataFolder | None = None,
) -> AsyncIterator[Running]:
    """Home Assistant may be away at the start: after a power cut it is often the slower one."""
    async with AsyncExitStack() as stack:
        readings, link = Readings(steward.house, Locale()), Link(door, clock)
        loops, machine_clock = Loops(clock), clock
        if isinstance(clock, CheckedClock):
            machine_clock = clock.machine  # The doctor examines this one.
            await compare_clocks(door, clock)
        record = await stack.enter_async_context(Record.open(database, clock, loops))
        record.address = lambda line: addressed(line, readings.house)
        scout = Scout(link, readings, record)
        identities = IdentityTracker(readings, record, scout, clock)
        changed_meanwhile = await identities.load()
        supervisor = await stack.enter_async_context(
            Supervisor.running(readings, record, link, clock, loops)
        )
        dispatcher = Dispatcher(supervisor, readings, record, clock)

        desk = Desk(record, clock)
        bindings = Bindings(scout, desk, steward, readings, record, clock)
        book, roll = Book(dispatcher, readings, record, clock), Roll(readings, record, clock)
        breaches = Breaches(roll, Shelf(record, "outbox", Delivery))
        timekeeper, watcher = Timekeeper(book, dispatcher), Watcher(roll, breaches)
        registers = Registers(book, timekeeper.timers, roll, breaches, Offers(roll, desk), desk)
        for part in (desk, timekeeper, watcher):
            await part.load()
        means, lookout = Means(dispatcher, record, clock, Contexts(clock)), Lookout(link)
        library = Library(record, lookout, clock)
        mind = Mind(dispatcher, registers, library)
        stack.push_async_callback(mind.close)
        await mind.load()
        stack.enter_context(book.brief_due.heard_by(mind.briefs.start))
        conversation = Conversation(
            means, readings, library, Housekeeping(steward, bindings), registers, mind
        )

        address, port = listener.getsockname()[:2]
        access = Access(record.queries, readings, clock, port)
        await access.load()
        await (favourites := Favourites(record.queries)).load()
        leftovers = Leftovers(registers, mind.memory, favourites)
        await leftovers.detach(changed_meanwhile)
        context = Context(
            readings,
            record,
            dispatcher,
            conversation,
            access,
            clock,
            steward,
            desk,
            bindings,
            steward.house,
            registers,
            mind,
            favourites,
            stack.enter_context(Revisions(readings, clock).kept()),
            Agents(means, registers, library, mind.drafter),
            Doctor(
                partial(visit, door, machine_clock),
                partial(described, database),
                steward.path,
                data,
                clock,
                loops,
            ),
            pace := Pace(readings, clock),
            loops,
        )
        url, tasks = local_url(address, port), Tasks()
        notifier = Notifier(breaches.outbox, link, readings, record, clock, url)
        daemon = Running(
            context, supervisor, link, url, timekeeper, watcher, notifier, identities, leftovers
        )
        ear = Ear(readings, conversation, lookout, pace, daemon.tell_owners)
        stack.push_async_callback(ear.close)
        steward.handlers += [daemon.move_into, lambda _house: ear.follow()]
        await ear.follow()
        stack.enter_context(steward.troubled.heard_by(daemon.file_troubled))
        if steward.trouble:
            daemon.file_troubled(None)
        stack.push_async_callback(tasks.cancel)
        stack.enter_context(loops.began_failing.heard_by(daemon.loop_failed))
        for name in loops.restarts:  # The record's and the link's began before anyone listened.
            daemon.loop_failed(name)
        tasks.start(loops.supervise("house_file", steward.follow))
        tasks.start(loops.supervise("renamed_entities", bindings.keep_watch))
        tasks.start(loops.supervise("watches", watcher.run))
        tasks.start(loops.supervise("notifications", notifier.run))
        if isinstance(clock, CheckedClock):
            ask = partial(compare_clocks, door, clock)
            monitor = ClockMonitor(clock, ask, record, daemon.tell_owners)
            tasks.start(loops.supervise("clock", monitor.run))
        await stack.enter_async_context(serving(context, listener))

        await link.tried.wait()
        if isinstance(link.trouble, BadToken):
            raise link.trouble
        await supervisor.caught_up()
        missed, late = arrears.counted_up(book)
        await own_up(
            readings, record, clock, missed=missed, late=late, watches=len(roll.shelf.live)
        )
        tasks.start(loops.supervise("schedules", timekeeper.run))
        tasks.start(loops.supervise("setpoints", timekeeper.setpoints.run))
        beat = partial(heartbeat.beat, link, readings, record, clock)
        tasks.start(loops.supervise("heartbeat", beat))
        tasks.start(loops.supervise("periodic_jobs", mind.rounds.run))
        if data:
            nightly = Nightly(database, steward.path, data, readings, clock, daemon.tell_owners)
            tasks.start(loops.supervise("backups", nightly.run, well_after=ONE_ROUND))
        if mistake := unknown_preset(readings.house):
            daemon.tell_owners(mistake)
        yield daemon
