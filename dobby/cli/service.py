"""`dobby service`: a systemd unit that runs the house as its owner."""

import getpass
import os
import pwd
import sys

from dobby.cli.locations import Locations
from dobby.cli.process import REFUSED
from dobby.house.parsing import load_house

_UNIT = """\
[Unit]
Description=Dobby
Wants=network-online.target
After=network-online.target time-sync.target

[Service]
User={user}
ExecStart={command}
EnvironmentFile=-{environment}
SyslogIdentifier=dobby
Restart=always
RestartSec=10
# Trying a refused token again could get this machine's address banned by Home Assistant.
RestartPreventExitStatus={refused}
# Dobby stops its PostgreSQL itself, after its last words are on record.
KillMode=mixed
NoNewPrivileges=yes
UMask=0077

[Install]
WantedBy=multi-user.target
"""


def unit(locations: Locations, port: int) -> str:
    load_house(locations.house)
    where = ("--house", locations.house.absolute(), "--data", locations.data.path, "--port", port)
    return _UNIT.format(
        user=_user(locations),
        command=" ".join(map(_quoted, (sys.executable, "-m", "dobby", "run", *where))),
        environment=str(locations.data.environment).replace("%", "%%"),
        refused=REFUSED,
    )


def _user(locations: Locations) -> str:
    """Whoever asks, except that root leaves a house to the user who owns its data folder."""
    if os.geteuid() != 0 or not locations.data.path.exists():
        return getpass.getuser()
    owner = locations.data.path.stat().st_uid
    try:
        return pwd.getpwuid(owner).pw_name
    except KeyError:
        return str(owner)


def _quoted(word: object) -> str:
    """As systemd.service(5) has it, which is not as a shell would."""
    marks = {"\\": "\\\\", '"': '\\"', "\n": "\\n", "%": "%%", "$": "$$"}
    return f'"{str(word).translate(str.maketrans(marks))}"'
