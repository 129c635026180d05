"""`dobby link` and `dobby token`. Both work whether or not the daemon is running."""

import sys

import segno

from dobby.cli.places import Places
from dobby.house.file import load_house
from dobby.house.model import House
from dobby.house.scalars import as_key
from dobby.record import passes
from dobby.record.connections import visit
from dobby.record.private import database_server
from dobby.values.clock import Clock
from dobby.values.failures import Failure
from dobby.values.text import listing


def _person(house: House, named: str) -> str:
    if (person := as_key(named)) in house.people:
        return person
    raise Failure(f"This house has nobody with the id “{named}”. It has {listing(house.people)}.")


def print_invitation(
    name: str, url: str, invitation: passes.Invitation, *, qr: bool = False
) -> None:
    address = f"{url}/sign-in/{invitation.link}"
    print(f"\nSign in as {name}:\n\n  {address}\n")
    if qr:
        segno.make(address).terminal(sys.stdout, compact=True)
    print(
        f"Or type the code {invitation.code} on the sign-in page. Each works once, within a day.\n",
        flush=True,
    )


async def link(places: Places, named: str) -> None:
    house = load_house(places.house)
    person, daemon = _person(house, named), places.data.daemon()
    async with database_server(places.data) as server, visit(server) as queries:
        invitation = await passes.invite(queries, person, Clock().now())
    url = house.web.public_url or (daemon.url if daemon else "http://127.0.0.1:4000")
    print_invitation(house.people[person].name, url, invitation, qr=True)


async def token(places: Places, named: str, *, agent: bool, read_only: bool) -> None:
    holder = passes.Pass(_person(load_house(places.house), named), agent, read_only)
    async with database_server(places.data) as server, visit(server) as queries:
        print(await passes.mint(queries, holder, Clock().now()))
