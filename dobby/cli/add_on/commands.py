"""`dobby add-on run` and `dobby add-on backup`. The Supervisor runs them, and no person does."""

from pathlib import Path
from typing import Annotated

from cyclopts import App, Parameter

from dobby.cli.process import to_its_end
from dobby.host.folders import DataFolder

app = App(name="add-on", help="What Home Assistant's Supervisor runs.", show=False)

# The Supervisor mounts these two folders. config.yaml names the same two ports.
_DATA, _CONFIG = Path("/data"), Path("/config")
PORT, INGRESS_PORT = 4000, 8099


@app.command
def run(
    *,
    supervisor: Annotated[str, Parameter(help="The Supervisor's address.")],
    ingress_peer: Annotated[str, Parameter(help="Where ingress comes from.")] = "172.30.32.2",
    voice_peer: Annotated[str, Parameter(help="Where Home Assistant calls from.")] = "172.30.32.1",
    port: int = PORT,
    ingress_port: int = INGRESS_PORT,
    data: Path = _DATA,
    config: Path = _CONFIG,
) -> None:
    """Run the house, after setting it up or restoring it if need be."""
    from dobby.cli.add_on.start import Network, run_add_on

    network = Network(supervisor.rstrip("/"), ingress_peer, voice_peer, port, ingress_port)
    run_add_on(_folder(data, config), data / "options.json", network)


@app.command
def backup(*, data: Path = _DATA, config: Path = _CONFIG) -> None:
    """Write the copy of the record that Home Assistant's backup is about to take."""
    from dobby.cli.add_on import record_copy

    to_its_end(record_copy.write(_folder(data, config)))


def _folder(data: Path, config: Path) -> DataFolder:
    return DataFolder(data.absolute() / "dobby", config.absolute() / "house.yaml")
