"""`dobby run` and `dobby demo`."""

import asyncio
import gc
import logging
import shutil
import socket
import sys
from contextlib import AsyncExitStack
from pathlib import Path

from tzlocal import get_localzone_name

from dobby import app
from dobby.channels.web.ingress import Ingress, IngressListener
from dobby.channels.web.server import listen, listen_for_ingress
from dobby.cli import encoder_fetch, set_up
from dobby.cli.locations import Locations
from dobby.cli.process import is_journalled
from dobby.cli.sign_ins import print_invitation
from dobby.demo.home_assistant import pretend_home
from dobby.hass.session import HassEndpoint
from dobby.host.folders import Daemon, DataFolder, shipped
from dobby.host.secrets import home_assistant_token, is_add_on
from dobby.house.house_file import HouseFile
from dobby.house.model import House
from dobby.house.paths import named_path
from dobby.record import credentials
from dobby.record.connections import OwnServer, Queries, Server, open_for_command
from dobby.record.private import database_server
from dobby.setup.draft import Draft
from dobby.values.checked_clock import CheckedClock
from dobby.values.clock import Clock
from dobby.values.failures import Failure
from dobby.values.loops import NamedLoops

_TOUR = """\
Then try:
  set downstairs to 72
  good night                  a scene; then say: undo that
  what's new?                 devices that the house has yet to adopt
  turn on the porch light     it never answers: NOT KNOWN
  turn on the fountain        it answers late
  turn on the coffee maker    it refuses: HELD
Ctrl-C stops everything."""

log = logging.getLogger(__name__)


def hass_endpoint(locations: Locations, house: House) -> HassEndpoint:
    theirs = house.home_assistant
    authority = named_path(locations.house, theirs.ca_file) if theirs.ca_file else None
    return HassEndpoint(theirs.url, home_assistant_token(locations.data.token), authority)


async def run(
    locations: Locations,
    port: int,
    ingress: Ingress | None = None,
    known: HassEndpoint | None = None,
    loops: NamedLoops | None = None,
) -> None:
    """`known` replaces the house file's Home Assistant, and the data folder's token.

    `loops` run beside the daemon's own, and are supervised like them.
    """
    house_file = HouseFile(locations.house, locations.data.last_applied)
    endpoint = known or hass_endpoint(locations, house_file.house)
    with (
        locations.data.claimed(),
        listen(house_file.house.web.listen, port) as listener,
        listen_for_ingress(ingress) as second,
    ):
        async with database_server(locations.data, locations.house) as database:
            await _serve(
                locations, house_file, endpoint, database, listener, ingress=second, loops=loops
            )


async def set_up_and_run(
    locations: Locations,
    port: int,
    ingress: Ingress | None = None,
    known: HassEndpoint | None = None,
    loops: NamedLoops | None = None,
) -> None:
    """Serve the set-up pages until there is a house file, and then run it on the same ports."""
    async with AsyncExitStack() as stack:
        stack.enter_context(locations.data.claimed())
        await set_up.refuse_an_existing_record(locations)
        second = stack.enter_context(listen_for_ingress(ingress))
        async with set_up.pages(locations, port, second, known) as wizard:
            await wizard.house_written()
            log.info("The house file is %s.", locations.house)
            house_file = HouseFile(locations.house, locations.data.last_applied)
            # PostgreSQL may need fetching, and the browser should have a page meanwhile.
            database = await stack.enter_async_context(
                database_server(locations.data, locations.house)
            )
        listener = stack.enter_context(listen(house_file.house.web.listen, wizard.port))
        endpoint = known or hass_endpoint(locations, house_file.house)
        await _serve(
            locations, house_file, endpoint, database, listener, ingress=second, loops=loops
        )


async def demo(
    house_file: Path | None, data: Path | None, port: int, *, download: bool = True
) -> None:
    folder = DataFolder(data.absolute()) if data else DataFolder.default(demo=True)
    home = folder.pretend_home
    if (folder.postgres.exists() or folder.daemon()) and not folder.is_demo:
        raise Failure(f"{folder.path} holds a real house's record. Give the demo another --data.")
    async with AsyncExitStack() as stack:
        stack.enter_context(folder.claimed())
        home.mkdir(exist_ok=True)
        if not house_file and not folder.house.exists():
            shutil.copyfile(shipped("house.yaml"), folder.house)
        locations = Locations(house_file or folder.house, folder)
        followed_file = HouseFile(locations.house, folder.last_applied)
        listener = stack.enter_context(listen(followed_file.house.web.listen, port))
        encoder = followed_file.house.encoder
        if download and encoder.enabled and not encoder.folder:
            await encoder_fetch.fetch_or_say_why_not(folder)
        log.info("Starting PostgreSQL.")
        database = await stack.enter_async_context(database_server(folder, locations.house))
        zone = get_localzone_name() or "UTC"
        booted = await stack.enter_async_context(pretend_home(home, "--time-zone", zone))
        await _serve(
            locations,
            followed_file,
            HassEndpoint(booted.url, booted.token),
            database,
            listener,
            tour=_TOUR,
        )


async def _serve(
    locations: Locations,
    followed_file: HouseFile,
    endpoint: HassEndpoint,
    database: Server,
    listener: socket.socket,
    tour: str | None = None,
    ingress: IngressListener | None = None,
    loops: NamedLoops | None = None,
) -> None:
    clock, house = CheckedClock(Clock()), followed_file.house
    draft = Draft.load(locations.data)
    if locations.data.set_up.exists():
        async with open_for_command(database) as queries:
            await set_up.sign_in_the_owner(locations.data, house, queries, clock)
    async with app.running(
        followed_file,
        endpoint,
        database,
        listener,
        clock,
        locations.data,
        ingress,
        fetch_encoder=draft.is_finished and draft.fetches_encoder,
    ) as running:
        for name, loop in (loops or {}).items():
            running.supervise(name, loop)
        url, queries = house.web.public_url or running.url, running.services.record.queries
        key, house_file = running.services.access.run_key, locations.house.absolute()
        locations.data.announce(
            Daemon(
                url=running.url,
                house=house_file,
                key=key,
                own_database=isinstance(database, OwnServer),
            )
        )
        gc.freeze()  # What start-up built stays, and walking it would pause a request.
        if is_add_on():  # Its own address is inside its container.
            log.info("Dobby is running %s. Open it in Home Assistant.", house.name)
        else:
            log.info("Dobby is running %s at %s.", house.name, url)
        if ingress:
            log.info("Ingress is on port %d, for %s alone.", ingress.port, ingress.settings.peer)
        await _show_the_way_in(house, url, queries, clock, ingress, is_demo=bool(tour))
        if tour:
            print(tour, flush=True)
        try:
            await asyncio.Future()
        finally:
            log.info("Stopping.")


async def _show_the_way_in(
    house: House,
    url: str,
    queries: Queries,
    clock: Clock,
    ingress: IngressListener | None,
    *,
    is_demo: bool,
) -> None:
    """Say how to sign in, if no owner can. A link is a secret, so a log that is kept gets none."""
    if ingress and any(house.people[key].ha_user for key in house.owners):
        return
    owner = house.owners[0]
    is_unclaimed = not await credentials.any_signed_in(queries, house.owners)
    if ingress and ingress.settings.slug:
        log.info("No owner has a ha_user. Open Dobby in Home Assistant for the line to add.")
    elif is_unclaimed and is_journalled(sys.stdout):
        log.info("To sign in, run: dobby link %s", owner)
    elif is_unclaimed or is_demo:
        invitation = await credentials.invite(queries, owner, clock.now())
        print_invitation(house.people[owner].name, url, invitation)
