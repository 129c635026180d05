"""The add-on's life, from reading its options to the copy that it leaves when it stops."""

import logging
import os
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from functools import partial
from importlib.metadata import version
from pathlib import Path

from dobby.channels.web import restoring
from dobby.channels.web.ingress import Ingress, IngressListener
from dobby.channels.web.server import listen, served
from dobby.cli import serve
from dobby.cli.add_on import record_copy
from dobby.cli.add_on.options import Options
from dobby.cli.add_on.supervisor_api import Identity, SupervisorApi
from dobby.cli.add_on.voice_offer import VoiceOffer, with_voice
from dobby.cli.locations import Locations
from dobby.cli.process import to_its_end, until_stopped
from dobby.hass.session import HassEndpoint
from dobby.host.folders import DataFolder
from dobby.host.secrets import take_supervisors_token
from dobby.values.clock import Clock
from dobby.values.failures import Failure
from dobby.values.loops import NamedLoops

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Network:
    """Where the Supervisor is, whom the add-on lets in, and its ports."""

    supervisor: str
    ingress_peer: str
    voice_peer: str
    port: int
    ingress_port: int


@dataclass(frozen=True)
class _NewHouse(Locations):
    """Adds voice to the house file that set-up writes."""

    voice_peer: str

    def write_house(self, content: bytes) -> None:
        super().write_house(with_voice(content, self.voice_peer))


def run_add_on(data: DataFolder, options: Path, network: Network) -> None:
    api = SupervisorApi(network.supervisor, take_supervisors_token())
    os.environ.update(Options.read(options).environment())
    log.info("Starting Dobby %s.", version("dobby"))
    until_stopped(run_house(data, api, network))
    # The Supervisor asks a stopped add-on for nothing before it backs it up.
    to_its_end(record_copy.write(data))


async def run_house(data: DataFolder, api: SupervisorApi, network: Network) -> None:
    """Restore the house or set it up, if either is needed, and run it until cancelled."""
    identity, clock = await _identity(api), Clock()
    ingress = Ingress(network.ingress_port, network.ingress_peer, identity.slug)
    core = HassEndpoint(f"{api.url}/core", api.token, is_supervisors=True)
    if record_copy.awaits_restore(data):
        with data.claimed():
            async with _restoring_page(ingress):
                await record_copy.restore(data)
    locations = Locations(data.house, data)
    if locations.has_no_house and data.has_held_a_house:
        raise Failure(
            "The add-on's config folder has lost its house.yaml: put it back, restore a backup, or"
            " uninstall the add-on and install it again to set up a new house."
        )
    data.make()
    loops: NamedLoops = {
        "voice_offer": VoiceOffer(api, identity.hostname, data, clock).run,
        "backup_copy": partial(record_copy.follow_the_nightly, data, clock),
    }
    if locations.has_no_house:
        locations = _NewHouse(data.house, data, network.voice_peer)
        await serve.set_up_and_run(locations, network.port, ingress, core, loops)
    else:
        await serve.run(locations, network.port, ingress, core, loops)


async def _identity(api: SupervisorApi) -> Identity:
    """A Supervisor that is restarting must not keep the house from starting."""
    try:
        return await api.identity()
    except Failure as failure:
        log.warning("%s Dobby goes by its host name.", failure)
        hostname = socket.gethostname()
        return Identity(slug=hostname.replace("-", "_"), hostname=hostname)


@asynccontextmanager
async def _restoring_page(ingress: Ingress) -> AsyncIterator[None]:
    """With the ingress port shut, the watchdog would restart a long restore again and again."""
    with listen(ingress.interface, ingress.port) as listener:
        async with served(restoring.application(IngressListener(ingress, listener)), [listener]):
            yield
