"""`dobby run` and `dobby demo`."""

import asyncio
import logging
import shutil
import socket
from contextlib import AsyncExitStack
from pathlib import Path

from tzlocal import get_localzone_name

from dobby import daemon
from dobby.channels.web.server import listen
from dobby.cli.passes import print_invitation
from dobby.cli.places import Places
from dobby.demo.home_assistant import pretend_home
from dobby.host.folders import Daemon, DataFolder, shipped
from dobby.host.secrets import home_assistant_token
from dobby.house.file import load_house
from dobby.house.model import HomeAssistant, House
from dobby.record import passes
from dobby.record.connections import Server
from dobby.record.private import database_server
from dobby.values.clock import Clock
from dobby.values.failures import Failure

_TOUR = """\
Then try:
  set downstairs to 72
  turn on the porch light     it never answers: NOT KNOWN
  turn on the fountain        it answers late
  turn on the coffee maker    it refuses: HELD
Ctrl-C stops everything."""

log = logging.getLogger(__name__)


async def run(places: Places, port: int) -> None:
    house, token = load_house(places.house), home_assistant_token(places.data.token)
    with places.data.claimed(), listen(house.web.listen, port) as listener:
        async with database_server(places.data) as database:
            await _serve(places, house, token, database, listener)


async def demo(house_file: Path | None, data: Path | None, port: int) -> None:
    folder = DataFolder(data.absolute()) if data else DataFolder.default(demo=True)
    home = folder.pretend_home
    if (folder.postgres.exists() or folder.daemon()) and not folder.is_demo:
        raise Failure(f"{folder.path} holds a real house's record. Give the demo another --data.")
    async with AsyncExitStack() as stack:
        stack.enter_context(folder.claimed())
        home.mkdir(exist_ok=True)
        if not house_file and not folder.house.exists():
            shutil.copyfile(shipped("house.yaml"), folder.house)
        places = Places(house_file or folder.house, folder)
        house = load_house(places.house)
        listener = stack.enter_context(listen(house.web.listen, port))
        log.info("Starting PostgreSQL.")
        database = await stack.enter_async_context(database_server(folder))
        zone = get_localzone_name() or "UTC"
        booted = await stack.enter_async_context(pretend_home(home, "--time-zone", zone))
        house = house.model_copy(update={"home_assistant": HomeAssistant(url=booted.url)})
        await _serve(places, house, booted.token, database, listener, tour=_TOUR)


async def _serve(
    places: Places,
    house: House,
    token: str,
    database: Server,
    listener: socket.socket,
    tour: str | None = None,
) -> None:
    clock = Clock()
    async with daemon.running(house, token, database, listener, clock) as running:
        url, queries = house.web.public_url or running.url, running.context.record.queries
        key, house_file = running.context.access.run_key, places.house.absolute()
        places.data.announce(Daemon(url=running.url, house=house_file, key=key))
        log.info("Dobby is running %s at %s.", house.name, url)
        if tour or not await passes.any_signed_in(queries, house.owners):
            invitation = await passes.invite(queries, house.owners[0], clock.now())
            print_invitation(house.people[house.owners[0]].name, url, invitation)
        if tour:
            print(tour, flush=True)
        try:
            await asyncio.Future()
        finally:
            log.info("Stopping.")
