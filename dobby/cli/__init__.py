"""The `dobby` command. Each subcommand imports what it needs, so the short ones start quickly."""

import gc
import io
import sys
from importlib.metadata import version
from pathlib import Path
from typing import Annotated

from cyclopts import App, Parameter, validators

from dobby.cli.add_on import commands as add_on
from dobby.cli.locations import Locations
from dobby.cli.process import start_log, to_its_end, until_stopped
from dobby.values.failures import Failure

app = App(
    name="dobby",
    help="A household daemon for Home Assistant that never says more than it knows.",
    version=lambda: version("dobby"),
    default_parameter=Parameter(negative=()),
)
app.command(add_on.app)

Port = Annotated[
    int, Parameter(help="The port to serve on.", validator=validators.Number(gte=0, lte=65535))
]
HouseFile = Annotated[
    Path | None,
    Parameter(help="The house file. By default house.yaml in the data folder, or else here."),
]
Data = Annotated[Path | None, Parameter(help="The data folder. By default your user's own.")]
NoDownload = Annotated[bool, Parameter(help="Do not fetch the encoder that makes guesses.")]


@app.command
def demo(
    *,
    port: Port = 4000,
    no_download: NoDownload = False,
    house: HouseFile = None,
    data: Data = None,
) -> None:
    """Run Dobby on a real Home Assistant with pretend devices."""
    from dobby.cli import serve

    until_stopped(serve.demo(house, data, port, download=not no_download))


@app.command
def run(
    *,
    port: Port = 4000,
    wait_if_refused: Annotated[
        bool, Parameter(help="If the token is refused, wait for a new one. For containers.")
    ] = False,
    ingress_port: Annotated[
        int | None,
        Parameter(
            help="A second port, for Home Assistant's ingress.",
            validator=validators.Number(gte=0, lte=65535),
        ),
    ] = None,
    ingress_peer: Annotated[
        str | None, Parameter(help="The one address that may use it. By default 172.30.32.2.")
    ] = None,
    house: HouseFile = None,
    data: Data = None,
) -> None:
    """Run the house. With no house file, print a link that sets one up in a browser."""
    from dobby.channels.web.ingress import SUPERVISOR, Ingress
    from dobby.cli import serve
    from dobby.cli.refused_token import run_without_retrying

    if ingress_port is None and ingress_peer is not None:
        raise Failure("--ingress-peer needs --ingress-port.")
    if ingress_port == port != 0:
        raise Failure("--ingress-port must differ from --port.")
    peer = SUPERVISOR if ingress_peer is None else ingress_peer
    ingress = None if ingress_port is None else Ingress(ingress_port, peer)
    locations = Locations.given(house, data)
    # A --house that is missing is more often a slip, or a disk that is not mounted yet.
    if house is None and locations.has_no_house:
        locations = Locations(locations.data.house, locations.data)
        work = serve.set_up_and_run(locations, port, ingress)
    else:
        work = serve.run(locations, port, ingress)
    run_without_retrying(work, locations, wait=wait_if_refused)


@app.command
def init(
    *,
    url: Annotated[str, Parameter(help="Home Assistant's address.")] = "",
    yes: Annotated[bool, Parameter(help="Ask nothing, and take every recognised device.")] = False,
    suggested: Annotated[
        bool, Parameter(help="Ask nothing, and take what a family would use.")
    ] = False,
    no_download: NoDownload = False,
    ca_file: Annotated[
        Path | None, Parameter(help="Its own certificate authority, if any.")
    ] = None,
    house: Annotated[
        Path | None, Parameter(help="By default house.yaml in the data folder.")
    ] = None,
    data: Data = None,
) -> None:
    """Write a house file from Home Assistant's rooms and devices."""
    from dobby.cli.init import Interview

    if yes and suggested:
        raise Failure("Give --yes or --suggested, and not both.")
    folder = Locations.given(house, data).data
    locations = Locations(house or folder.house, folder)
    Interview(
        locations, ask=not (yes or suggested), takes_everything=yes, download=not no_download
    ).run(url, ca_file)


@app.command
def fetch_encoder(*, house: HouseFile = None, data: Data = None) -> None:
    """Download the encoder that makes guesses, or mend it. A running house needs no restart."""
    from dobby.cli.encoder_fetch import fetch

    to_its_end(fetch(Locations.in_use(house, data).data))


@app.command
def check(
    *,
    json: Annotated[bool, Parameter(help="Print it, normalised.")] = False,
    house: HouseFile = None,
    data: Data = None,
) -> None:
    """Check the house file, without starting anything."""
    from dobby.house.ai_limits import unknown_preset
    from dobby.house.file_warnings import warnings_about

    locations = Locations.given(house, data)
    path, read = locations.house, locations.running_house()
    if mistake := unknown_preset(read):
        raise Failure(f"{path}: {mistake} The rest of the house would run.")
    counts = f"devices: {len(read.devices)}, people: {len(read.people)}"
    print(read.model_dump_json(indent=2) if json else f"{path} is in order ({counts}).")
    for warning in warnings_about(read):
        print(f"Note: {warning}", file=sys.stderr)


@app.command
def link(person: str = "", /, *, house: HouseFile = None, data: Data = None) -> None:
    """Print a person's sign-in link, QR code and short code. During set-up, print its link."""
    from dobby.cli import set_up, sign_ins

    if not person and set_up.is_waiting(folder := Locations.given(house, data).data):
        set_up.print_link(folder)
        return
    until_stopped(sign_ins.link(Locations.in_use(house, data), person))


@app.command
def token(
    person: str,
    /,
    *,
    agent: Annotated[bool, Parameter(help="Whatever it asks counts as words.")] = False,
    read_only: Annotated[bool, Parameter(help="It can command nothing.")] = False,
    name: Annotated[str, Parameter(help="What it is for, as Admin will list it.")] = "",
    house: HouseFile = None,
    data: Data = None,
) -> None:
    """Print a bearer token for a person."""
    from dobby.cli import sign_ins

    until_stopped(
        sign_ins.token(
            Locations.in_use(house, data), person, agent=agent, read_only=read_only, name=name
        )
    )


@app.command
def say(
    *text: str,
    person: Annotated[str, Parameter(name="--as", help="By default the first owner.")] = "",
    house: HouseFile = None,
    data: Data = None,
    explain: Annotated[bool, Parameter(negative="", help="Also show how it was read.")] = False,
) -> None:
    """Say something to the running house, and print the reply and its outcomes."""
    from dobby.cli import client

    until_stopped(
        client.say(Locations.in_use(house, data).data, " ".join(text), person, explain=explain)
    )


@app.command
def report(
    *,
    days: Annotated[
        int, Parameter(help="How far back to look.", validator=validators.Number(gte=1, lte=366))
    ] = 7,
    json: Annotated[bool, Parameter(help="Print its figures as JSON.")] = False,
    house: HouseFile = None,
    data: Data = None,
) -> None:
    """Print the weekly report: commands, the AI's bill, and what did not work."""
    from dobby.cli import weekly_report

    until_stopped(weekly_report.show(Locations.in_use(house, data), days, as_json=json))


@app.command
def backup(to: Path | None = None, /, *, house: HouseFile = None, data: Data = None) -> None:
    """Write the record and the house file to a zip: this one, or one in this folder."""
    from dobby.cli import backup_and_restore

    to_its_end(backup_and_restore.back_up(Locations.in_use(house, data), to))


@app.command
def restore(
    file: Path,
    /,
    *,
    replace: Annotated[
        bool, Parameter(help="Move aside a record or house file that is here.")
    ] = False,
    house: Annotated[
        Path | None, Parameter(help="By default the one that last ran, or a new one.")
    ] = None,
    data: Data = None,
) -> None:
    """Bring back the record and the house file from a backup. Stop Dobby first."""
    from dobby.cli import backup_and_restore

    locations = Locations.given(house, data)
    last = locations.data.daemon()
    target = house or (last.house if last and last.house.exists() else locations.data.house)
    to_its_end(backup_and_restore.restore(Locations(target, locations.data), file, replace=replace))


@app.command
def service(*, port: Port = 4000, house: HouseFile = None, data: Data = None) -> None:
    """Print a systemd unit that runs this house as you."""
    from dobby.cli.service import unit

    print(unit(Locations.given(house, data), port), end="")


@app.command
def doctor(*, house: HouseFile = None, data: Data = None) -> None:
    """Check all that the house depends on, and say how to mend what is wrong."""
    from dobby.cli import run_doctor

    to_its_end(run_doctor.show(Locations.in_use(house, data)))


def main() -> None:
    # Imports and floods both pass the usual 700 new objects many times a second, with no garbage.
    gc.set_threshold(10_000)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # Under cron or systemd, the locale may be ASCII.
    start_log()
    try:
        app()
    except KeyboardInterrupt:
        sys.exit("\nStopped.")
    except Failure as failure:
        sys.exit(str(failure))
    except OSError as error:
        if error.filename is None:
            raise
        sys.exit(f"Dobby cannot use {error.filename}: {error.strerror}.")
