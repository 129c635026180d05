"""`dobby report`. It works whether or not the daemon is running."""

from datetime import timedelta

from pydantic_core import to_json

from dobby.cli.locations import Locations
from dobby.cli.sign_ins import record_server
from dobby.readings.latest import Readings
from dobby.readings.pinning import pinned_locale
from dobby.record import identities, runs
from dobby.record.connections import open_for_command
from dobby.record.writer import Record
from dobby.services.phrasebook.phrases import Phrasebook
from dobby.thread.report import gathered, worded
from dobby.values.clock import Clock
from dobby.values.periods import Period
from dobby.wording import ENGLISH, with_messages_rendered


async def show(locations: Locations, days: int, *, as_json: bool) -> None:
    house, now = locations.running_house(), Clock().now()
    async with record_server(locations) as server, open_for_command(server) as queries:
        locale, _ = pinned_locale(house, await runs.pins(queries))
        readings = Readings(house, locale)
        readings.identify(await identities.load(queries))
        phrasebook = Phrasebook(readings=readings, record=Record(server, queries, Clock()))
        await phrasebook.load()
        period = Period(now - timedelta(days), now)
        report = await gathered(queries, readings, period, None, phrasebook.is_taught)
    if as_json:
        print(to_json(with_messages_rendered(report, ENGLISH), indent=2).decode())
    else:
        print(worded(report, house, locale))
