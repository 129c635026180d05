"""Wires whatever waits: proposals, schedules, watches, reminders and kitchen timers."""

from dobby.app.devices import WithDevices
from dobby.control.following import Follower
from dobby.kitchen_timers.ringer import Ringer
from dobby.kitchen_timers.service import KitchenTimers
from dobby.proposals.bindings import Bindings
from dobby.proposals.room_moves import RoomMoves
from dobby.proposals.service import Proposals
from dobby.record.documents import DocumentStore
from dobby.reminders.runner import ReminderRunner
from dobby.reminders.service import Reminders
from dobby.schedules.away import Away
from dobby.schedules.countdowns import Countdowns
from dobby.schedules.firing import FiringRunner
from dobby.schedules.manual_override import ManualOverride
from dobby.schedules.missed_firings import MissedFirings
from dobby.schedules.preheat import Preheat
from dobby.schedules.schedule import Schedule
from dobby.schedules.scheduler import Scheduler
from dobby.schedules.service import Schedules
from dobby.schedules.setpoints import Setpoints
from dobby.schedules.timers import Timers
from dobby.schedules.validation import TaskValidator
from dobby.services.join_requests import JoinRequests
from dobby.services.phrasebook.phrases import Phrasebook
from dobby.services.standing import StandingItems
from dobby.standing.absences import Absences
from dobby.watches.breaches import Breaches
from dobby.watches.notices import WatchNotices
from dobby.watches.proposals import WatchProposals
from dobby.watches.service import Watches
from dobby.watches.watcher import Watcher


class WithTimekeeping(WithDevices):
    """Adds what the household has left in force, loaded from the record."""

    async def load_schedules_and_watches(self) -> None:
        self.proposals = Proposals(record=self.record, clock=self.clock)
        self.bindings = Bindings(
            discovery=self.discovery,
            proposals=self.proposals,
            house_file=self.house_file,
            readings=self.readings,
            record=self.record,
            clock=self.clock,
        )
        self.join_requests = JoinRequests(
            proposals=self.proposals,
            house_file=self.house_file,
            readings=self.readings,
            record=self.record,
            clock=self.clock,
        )
        room_moves = RoomMoves(self.proposals, self.house_file, self.record, self.clock)
        self.follower = Follower(
            link=self.link,
            house_file=self.house_file,
            ask_the_owners=room_moves.propose,
            readings=self.readings,
            record=self.record,
            clock=self.clock,
        )
        self._wire_schedules()
        self._wire_watches()
        await self._load_reminders()
        await self._load_kitchen_timers()
        self.standing = StandingItems(
            schedules=self.schedules,
            watches=self.watches,
            breaches=self.breaches,
            readings=self.readings,
            clock=self.clock,
        )
        self.phrasebook = Phrasebook(readings=self.readings, record=self.record)
        for part in (self.proposals, self.absences, self.scheduler, self.watcher, self.phrasebook):
            await part.load()

    def _wire_schedules(self) -> None:
        readings, record, clock = self.readings, self.record, self.clock
        store = DocumentStore(record, "schedules", Schedule)
        validator = TaskValidator(dispatcher=self.dispatcher, readings=readings, store=store)
        preheat = Preheat(readings=readings, record=record, clock=clock)
        self.schedules = schedules = Schedules(
            store=store,
            validator=validator,
            preheat=preheat,
            readings=readings,
            record=record,
            clock=clock,
        )
        self.absences = Absences(record=record)
        self.away = Away(
            absences=self.absences, schedules=schedules, readings=readings, clock=clock
        )
        self.timers = Timers(
            schedules=schedules, validator=validator, readings=readings, clock=clock
        )
        self.setpoints = Setpoints(readings=readings, record=record, clock=clock)
        self.missed_firings = MissedFirings(
            schedules=schedules, readings=readings, record=record, clock=clock
        )
        self.scheduler = Scheduler(
            schedules=schedules,
            firing_runner=FiringRunner(
                schedules=schedules,
                dispatcher=self.dispatcher,
                timers=self.timers,
                setpoints=self.setpoints,
                validator=validator,
                missed_firings=self.missed_firings,
                readings=readings,
                record=record,
                clock=clock,
            ),
            missed_firings=self.missed_firings,
            manual_override=ManualOverride(
                schedules=schedules, readings=readings, record=record, clock=clock
            ),
            countdowns=Countdowns(readings=readings),
            setpoints=self.setpoints,
            preheat=preheat,
            readings=readings,
            record=record,
            clock=clock,
        )

    def _wire_watches(self) -> None:
        readings, record, clock = self.readings, self.record, self.clock
        self.watches = watches = Watches(readings=readings, record=record, clock=clock)
        self.breaches = Breaches(
            watches=watches, outbox=self.outbox, readings=readings, record=record, clock=clock
        )
        notices = WatchNotices(
            watches=watches, breaches=self.breaches, readings=readings, clock=clock
        )
        self.watcher = Watcher(
            watches=watches,
            breaches=self.breaches,
            notices=notices,
            readings=readings,
            record=record,
            clock=clock,
        )
        self.watch_proposals = WatchProposals(
            watches=watches, proposals=self.proposals, readings=readings, clock=clock
        )

    async def _load_reminders(self) -> None:
        outbox, readings, record, clock = self.outbox, self.readings, self.record, self.clock
        self.reminders = Reminders(outbox=outbox, readings=readings, record=record, clock=clock)
        self.reminder_runner = ReminderRunner(
            reminders=self.reminders, outbox=outbox, readings=readings, record=record, clock=clock
        )
        await self.reminders.store.load()

    async def _load_kitchen_timers(self) -> None:
        readings, record, clock = self.readings, self.record, self.clock
        self.kitchen_timers = KitchenTimers(
            absences=self.absences,
            outbox=self.outbox,
            readings=readings,
            record=record,
            clock=clock,
        )
        self.ringer = Ringer(
            timers=self.kitchen_timers,
            outbox=self.outbox,
            loudspeakers=self.loudspeakers,
            readings=readings,
            record=record,
            clock=clock,
        )
        await self.kitchen_timers.store.load()
