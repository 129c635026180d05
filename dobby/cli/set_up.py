"""`dobby run` with no house file: serving the set-up pages, and handing over to the house."""

import logging
import sys
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from functools import partial

from dobby.channels.setup.server import application
from dobby.channels.web.ingress import IngressListener
from dobby.channels.web.server import listen, local_url, served
from dobby.cli.locations import Locations
from dobby.cli.process import is_journalled
from dobby.hass.session import HassEndpoint
from dobby.host.folders import DataFolder
from dobby.host.network import own_address
from dobby.host.secrets import database_url
from dobby.house.model import House
from dobby.record import credentials
from dobby.record.connections import Queries, open_for_command
from dobby.record.private import database_server
from dobby.setup.draft import Draft, discard_draft
from dobby.setup.links import SetUpLinks
from dobby.setup.people import OWNER
from dobby.setup.wizard import Wizard
from dobby.values.clock import Clock
from dobby.values.failures import Failure

log = logging.getLogger(__name__)


async def refuse_an_existing_record(locations: Locations) -> None:
    """A new house would sign the old one's people out, and drop its schedules and watches."""
    data = locations.data
    if data.has_held_a_house:
        last = data.daemon()
        ran = f" It last ran with {last.house}." if last else ""
        raise Failure(
            f"{data.path} holds a house's record, but no house file.{ran} Name the file with"
            " --house, bring it back with `dobby restore`, or write another with `dobby init`."
            " To set up a new house in a browser, give `dobby run` another --data."
        )
    if not database_url():
        return
    async with database_server(data, locations.house) as server, open_for_command(server) as record:
        if await credentials.ever_signed_in(record):
            raise Failure(
                "DOBBY_DATABASE_URL holds a house's record, but there is no house file. Name the"
                " file with --house, or write another with `dobby init`. To set up a new house in"
                " a browser, give `dobby run` an empty database."
            )


@asynccontextmanager
async def pages(
    locations: Locations, port: int, ingress: IngressListener | None, known: HassEndpoint | None
) -> AsyncIterator[Wizard]:
    """Serve on loopback and on the home network, since Dobby's machine may have no screen.

    With ingress and a known Home Assistant, serve only there: its administrators need no link.
    """
    data, clock = locations.data, Clock()
    make_wizard = partial(
        Wizard, data=data, write_house=locations.write_house, clock=clock, known=known
    )
    async with AsyncExitStack() as stack:
        # A copy, since a server closes its sockets, and the house goes on with this one.
        for_ingress = [stack.enter_context(ingress.socket.dup())] if ingress else []
        if ingress and known:
            wizard = make_wizard(port=port)
            await stack.enter_async_context(
                served(application(wizard, clock, ingress), for_ingress)
            )
            log.info("There is no house yet. To set one up, open Dobby in Home Assistant.")
            yield wizard
            return
        listeners = [stack.enter_context(listen("127.0.0.1", port))]
        port = listeners[0].getsockname()[1]
        if address := own_address():
            with suppress(Failure):  # Loopback is enough to go on with.
                listeners.append(stack.enter_context(listen(address, port)))
        SetUpLinks(data).announce([local_url(*it.getsockname()[:2]) for it in listeners])
        wizard = make_wizard(port=port)
        app = application(wizard, clock, ingress)
        await stack.enter_async_context(served(app, [*listeners, *for_ingress]))
        log.info("There is no house file yet. Set one up in a browser, or with `dobby init`.")
        if is_journalled(sys.stdout):  # A link is a secret, and a journal is kept.
            log.info("For the set-up link, run: dobby link --data %s", data.path)
        else:
            print_link(data)
        yield wizard


def is_waiting(data: DataFolder) -> bool:
    """Whether a running Dobby is serving the set-up pages."""
    return bool(SetUpLinks(data).addresses) and data.is_claimed() and not data.house.exists()


def print_link(data: DataFolder) -> None:
    links = SetUpLinks(data)
    secret = links.make(Clock().now())
    here, *elsewhere = (f"{address}/set-up/{secret}" for address in links.addresses)
    lines = ["", "To set up Dobby, open this link:", "", f"  {here}", ""]
    for link in elsewhere:
        lines += ["Or, from a phone or another computer on your network:", "", f"  {link}", ""]
    lines.append("It works once, within a day. Whoever uses it becomes the house's owner.")
    if Draft.load(data).browser:
        lines.append("The browser that began set-up can carry on without it.")
    print("\n".join(lines), end="\n\n", flush=True)


async def sign_in_the_owner(data: DataFolder, house: House, queries: Queries, clock: Clock) -> None:
    """Make the cookie that set the house up its owner's session, and clear set-up away."""
    draft = Draft.load(data)
    if draft.browser and draft.is_finished and OWNER in house.owners:
        hashed = bytes.fromhex(draft.browser.cookie_hash)
        await credentials.add_session(queries, hashed, OWNER, clock.now(), draft.browser.label)
    discard_draft(data)
