"""`dobby link` and `dobby token`. Both work whether or not the daemon is running."""

import logging
import sys
from contextlib import AbstractAsyncContextManager

import segno

from dobby.cli.locations import Locations
from dobby.host.folders import DataFolder
from dobby.host.secrets import database_url
from dobby.house.model import House
from dobby.house.parsing import load_house
from dobby.house.scalars import as_key
from dobby.record import credentials
from dobby.record.connections import Server, open_for_command
from dobby.record.private import database_server
from dobby.values.clock import Clock
from dobby.values.failures import Failure
from dobby.values.text import listing

log = logging.getLogger(__name__)


def _person(house: House, named: str) -> str:
    if (person := as_key(named)) in house.people:
        return person
    if not named:
        raise Failure(f"Name a person. This house has {listing(house.people)}.")
    raise Failure(f"This house has nobody with the id “{named}”. It has {listing(house.people)}.")


def refuse_another_record(data: DataFolder) -> None:
    """Whatever was done to any other record than the daemon's would look good, and do nothing."""
    daemon = data.daemon()
    if daemon and daemon.own_database and not database_url():
        raise Failure("This house keeps its record at DOBBY_DATABASE_URL. Set that here too.")


def record_server(locations: Locations) -> AbstractAsyncContextManager[Server]:
    refuse_another_record(locations.data)
    if not locations.data.path.exists():
        log.warning("There is no data folder at %s yet, so a new one is made.", locations.data.path)
    return database_server(locations.data, locations.house)


def print_invitation(
    name: str, url: str, invitation: credentials.Invitation, *, qr: bool = False
) -> None:
    address = f"{url}/sign-in/{invitation.link}"
    print(f"\nSign in as {name}:\n\n  {address}\n")
    if qr:
        segno.make(address).terminal(sys.stdout, compact=True)
    print(
        f"Or type the code {invitation.code} on the sign-in page. Each works once, within a day.\n",
        flush=True,
    )


async def link(locations: Locations, named: str) -> None:
    house = load_house(locations.house)
    person, daemon = _person(house, named), locations.data.daemon()
    async with record_server(locations) as server, open_for_command(server) as queries:
        invitation = await credentials.invite(queries, person, Clock().now())
    url = house.web.public_url or (daemon.url if daemon else "http://127.0.0.1:4000")
    print_invitation(house.people[person].name, url, invitation, qr=True)


async def token(
    locations: Locations, named: str, *, agent: bool, read_only: bool, name: str = ""
) -> None:
    name = credentials.token_name(name)
    holder = credentials.Credential(_person(load_house(locations.house), named), agent, read_only)
    async with record_server(locations) as server, open_for_command(server) as queries:
        print(await credentials.mint(queries, holder, Clock().now(), name))
