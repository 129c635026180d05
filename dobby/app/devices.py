"""The first parts: the record, the link to Home Assistant and the devices."""

from contextlib import AsyncExitStack

from dobby.control.discovery import Discovery
from dobby.control.dispatcher import Dispatcher
from dobby.control.hass_queries import HassQueries
from dobby.control.loudspeakers import Loudspeakers
from dobby.control.outcome_writer import OutcomeWriter
from dobby.control.supervisor import Supervisor
from dobby.control.trust import Trust
from dobby.hass.dates import compare_clocks
from dobby.hass.link import Link
from dobby.hass.session import HassEndpoint
from dobby.host.folders import DataFolder
from dobby.house.house_file import HouseFile
from dobby.maintenance.identities import IdentityTracker
from dobby.readings.latest import Readings
from dobby.record.connections import Server
from dobby.record.writer import Record
from dobby.services.owner_notices import OwnerNotices
from dobby.standing.outbox import Outbox
from dobby.thread.audience import addressed
from dobby.understanding.parsers.encoder.source import EncoderSource
from dobby.values.checked_clock import CheckedClock
from dobby.values.clock import Clock
from dobby.values.locale import Locale
from dobby.values.loops import Loops
from dobby.values.right_of_way import RightOfWay
from dobby.values.tasks import Tasks


class WithDevices:
    """A Dobby that can record, see and command."""

    def __init__(
        self,
        stack: AsyncExitStack,
        house_file: HouseFile,
        endpoint: HassEndpoint,
        database: Server,
        clock: Clock,
        data: DataFolder | None,
    ) -> None:
        self._stack = stack
        self._endpoint = endpoint
        self._database = database
        self._data = data
        self._tasks = Tasks()
        self.house_file = house_file
        if data:
            house_file.recall(data.knowledge)
        self.clock = clock
        self.loops = Loops(clock)
        self.readings = Readings(house_file.house, Locale())
        self.link = Link(endpoint, clock)
        self.encoder_of = EncoderSource(house_file.path, data)

    async def open_record(self) -> None:
        """The date is checked first, so that nothing is recorded under a wrong one."""
        if isinstance(self.clock, CheckedClock):
            await compare_clocks(self._endpoint, self.clock)
        self.record = await self._stack.enter_async_context(
            Record.open(self._database, self.clock, self.loops)
        )

    async def start_devices(self) -> None:
        self.record.address = lambda line: addressed(line, self.readings.house)
        self.notices = OwnerNotices(readings=self.readings, record=self.record, clock=self.clock)
        self.outbox = Outbox(readings=self.readings, record=self.record, clock=self.clock)
        await self.outbox.store.load()
        self.discovery = Discovery(link=self.link, readings=self.readings, record=self.record)
        self.identities = IdentityTracker(
            readings=self.readings, record=self.record, discovery=self.discovery, clock=self.clock
        )
        self._changed_meanwhile = await self.identities.load()
        outcome_writer = OutcomeWriter(record=self.record, readings=self.readings)
        self.right_of_way = RightOfWay()
        self.supervisor = await self._stack.enter_async_context(
            Supervisor.running(
                right_of_way=self.right_of_way,
                outcome_writer=outcome_writer,
                readings=self.readings,
                record=self.record,
                link=self.link,
                clock=self.clock,
                loops=self.loops,
            )
        )
        self.trust = Trust(readings=self.readings, clock=self.clock)
        self.dispatcher = Dispatcher(
            link=self.link,
            outcome_writer=outcome_writer,
            supervisor=self.supervisor,
            trust=self.trust,
            readings=self.readings,
            record=self.record,
            clock=self.clock,
        )
        self.hass_queries = HassQueries(link=self.link)
        self.loudspeakers = Loudspeakers(link=self.link, readings=self.readings, clock=self.clock)
