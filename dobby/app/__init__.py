"""The only wiring. Parts start in order, and stop in reverse, even from half-way.

Each module is one step, and its class extends that of the step before. So a part cannot be given
one from a later step.
"""

import socket
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial

from dobby.app.channels import WithChannels
from dobby.channels.web.ingress import IngressListener
from dobby.channels.web.server import serving
from dobby.control import heartbeat
from dobby.control.button_presses import ButtonPresses
from dobby.control.notifier import Notifier
from dobby.hass.dates import compare_clocks
from dobby.hass.session import BadToken, HassEndpoint
from dobby.host.folders import DataFolder
from dobby.house.ai_limits import unknown_preset
from dobby.house.house_file import HouseFile
from dobby.maintenance.clock_monitor import ClockMonitor
from dobby.maintenance.house_changes import HouseChanges
from dobby.maintenance.leftovers import Leftovers
from dobby.maintenance.nightly import ONE_ROUND, Nightly
from dobby.maintenance.periodic_jobs import PeriodicJobs
from dobby.record.connections import Server
from dobby.services.language_loading import load_languages
from dobby.standing.downtime import report_downtime
from dobby.values.checked_clock import CheckedClock
from dobby.values.clock import Clock


@asynccontextmanager
async def running(
    house_file: HouseFile,
    endpoint: HassEndpoint,
    database: Server,
    listener: socket.socket,
    clock: Clock,
    data: DataFolder | None = None,
    ingress: IngressListener | None = None,
    *,
    fetch_encoder: bool = False,
) -> AsyncIterator["App"]:
    """Home Assistant may be away at the start: after a power cut it is often the slower one."""
    async with AsyncExitStack() as stack:
        app = App(stack, house_file, endpoint, database, clock, data)
        await app.open_record()
        await app.start_devices()
        await app.load_schedules_and_watches()
        await app.load_plans()
        await app.load_ai()
        app.wire_conversation()
        await app.wire_channels(listener)
        await app.follow_the_house_file()
        if fetch_encoder:
            app.services.encoder_download.start()
        await app.serve(listener, ingress)
        await app.keep_time()
        yield app


class App(WithChannels):
    """Every part of a running Dobby, and the loops that keep it going."""

    async def follow_the_house_file(self) -> None:
        leftovers = Leftovers(
            reminders=self.reminders,
            kitchen_timers=self.kitchen_timers,
            schedules=self.schedules,
            watches=self.watches,
            breaches=self.breaches,
            proposals=self.proposals,
            facts=self.facts,
            phrasebook=self.phrasebook,
            favourites=self.favourites,
            readings=self.readings,
            record=self.record,
            clock=self.clock,
        )
        await leftovers.detach(self._changed_meanwhile)
        changes = HouseChanges(
            house_file=self.house_file,
            started_with=self.house_file.house,
            identities=self.identities,
            leftovers=leftovers,
            forget_devices=self.supervisor.forget,
            restart_devices=self.supervisor.apply_house,
            sign_out_the_departed=self.sign_ins.drop_the_departed,
            ai_switch=self.ai_switch,
            dialogues=self.dialogues,
            notices=self.notices,
            readings=self.readings,
        )
        self.house_file.handlers.insert(0, lambda house: load_languages(house.languages))
        self.house_file.handlers += [changes.apply, lambda _house: self.voice_server.follow()]
        self._stack.enter_context(self.house_file.troubled.subscribe(changes.tell_of_the_file))
        if self.house_file.trouble:
            changes.tell_of_the_file()

    async def serve(self, listener: socket.socket, ingress: IngressListener | None) -> None:
        """Start the loops and the servers that need nothing of Home Assistant."""
        await load_languages(self.readings.house.languages)
        await self.voice_server.follow()
        self._stack.push_async_callback(self._tasks.cancel)
        self._stack.enter_context(self.loops.began_failing.subscribe(self.notices.loop_failed))
        # The record's loop and the link's began before anyone listened.
        for name in self.loops.restarts:
            self.notices.loop_failed(name)
        self.notifier = Notifier(
            self.outbox,
            self.link,
            self.readings,
            self.record,
            self.clock,
            self.url,
            ingress.settings.panel if ingress else None,
        )
        self.supervise("house_file", self.house_file.follow)
        self.supervise("renamed_entities", self.bindings.run)
        self.supervise("home_assistant_names", self.follower.run)
        self.supervise("watches", self.watcher.run)
        self.supervise("notifications", self.notifier.run)
        self.button_presses = ButtonPresses(
            outbox=self.outbox,
            link=self.link,
            readings=self.readings,
            record=self.record,
            clock=self.clock,
        )
        self.supervise("phone_buttons", self.button_presses.run)
        if isinstance(self.clock, CheckedClock):
            compare = partial(compare_clocks, self._endpoint, self.clock)
            self.supervise(
                "clock", ClockMonitor(self.clock, compare, self.record, self.notices.tell).run
            )
        await self._stack.enter_async_context(serving(self.services, listener, ingress))

    async def keep_time(self) -> None:
        """Once Home Assistant has been tried, so that a late firing finds its devices known."""
        readings, record, clock = self.readings, self.record, self.clock
        await self.link.tried.wait()
        if isinstance(self.link.trouble, BadToken):
            raise self.link.trouble
        await self.supervisor.caught_up()
        missed, late = self.missed_firings.count()
        watches = len(self.watches.store.live)
        await report_downtime(readings, record, clock, missed=missed, late=late, watches=watches)
        self.periodic_jobs = PeriodicJobs(
            self.gateway, self.facts, self.phrasebook, readings, record, clock
        )
        self.supervise("schedules", self.scheduler.run)
        self.supervise("reminders", self.reminder_runner.run)
        self.supervise("kitchen_timers", self.ringer.run)
        self.supervise("setpoints", self.setpoints.run)
        self.supervise("heartbeat", partial(heartbeat.beat, self.link, readings, record, clock))
        self.supervise("periodic_jobs", self.periodic_jobs.run)
        if self._data:
            nightly = Nightly(
                self._database, self.house_file.path, self._data, readings, clock, self.notices.tell
            )
            self._tasks.start(self.loops.supervise("backups", nightly.run, well_after=ONE_ROUND))
        if mistake := unknown_preset(readings.house):
            self.notices.tell(mistake)

    def supervise(self, name: str, loop: Callable[[], Awaitable[None]]) -> None:
        """Run a loop until Dobby stops. A fault restarts it, and shows in health."""
        self._tasks.start(self.loops.supervise(name, loop))
