"""`dobby report`. It works whether or not the daemon is running."""

from datetime import timedelta

from pydantic_core import to_json

from dobby.cli.locations import Locations
from dobby.cli.sign_ins import its_record
from dobby.house.parsing import load_house
from dobby.readings.latest import Readings
from dobby.readings.pinning import pinned_locale
from dobby.record import identities, runs
from dobby.record.connections import visit
from dobby.thread.report import gathered, worded
from dobby.values.clock import Clock
from dobby.values.periods import Period


async def show(places: Locations, days: int, *, as_json: bool) -> None:
    house, now = load_house(places.house), Clock().now()
    async with its_record(places) as server, visit(server) as queries:
        locale, _ = pinned_locale(house, await runs.pins(queries))
        readings = Readings(house, locale)
        readings.identify(await identities.load(queries))
        report = await gathered(queries, readings, Period(now - timedelta(days), now), None)
    print(to_json(report, indent=2).decode() if as_json else worded(report, house, locale))
