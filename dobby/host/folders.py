"""The folders that Dobby keeps its data and programs in."""

import os
import pwd
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import platformdirs
from pydantic import BaseModel, ValidationError

from dobby.host.files import replace_file
from dobby.host.locks import open_lock, take_alone
from dobby.host.ownership import make_folder
from dobby.values.failures import Failure


def shipped(name: str) -> Path:
    """A file from the top of the repository. The wheel carries these inside the package."""
    package = Path(__file__).parent.parent
    packed = package / "shipped"
    return (packed if packed.is_dir() else package.parent) / name


def programs_folder() -> Path:
    # PostgreSQL will not run as root, and the user it runs as cannot see into root's home.
    if os.geteuid() == 0:
        return platformdirs.site_cache_path("dobby")
    return platformdirs.user_cache_path("dobby")


class Daemon(BaseModel, frozen=True):
    """How the commands find the daemon that last ran from a data folder."""

    url: str  # From this machine.
    house: Path
    key: str  # Good for this run only. Whoever can read it could mint a token anyway.
    own_database: bool = False  # Its record is at DOBBY_DATABASE_URL.


@dataclass(frozen=True)
class DataFolder:
    """The folder that holds one house's record, token, backups and locks."""

    path: Path
    house_elsewhere: Path | None = None  # The add-on's is where its user can edit it.

    @classmethod
    def default(cls, *, demo: bool = False) -> "DataFolder":
        """The user's own. Under `sudo`, that of whoever called it, unless root has one too."""
        own = platformdirs.user_data_path("dobby-demo" if demo else "dobby")
        if os.geteuid() == 0 and not own.exists():
            with suppress(KeyError):
                home = pwd.getpwnam(os.environ["SUDO_USER"]).pw_dir
                if (callers := Path(home, ".local/share", own.name)).is_dir():
                    return cls(callers)
        return cls(own)

    @property
    def house(self) -> Path:
        return self.house_elsewhere or self.path / "house.yaml"

    @property
    def last_applied(self) -> Path:
        return self.path / "last-applied.json"

    @property
    def knowledge(self) -> Path:
        return self.path / "from-home-assistant.json"

    @property
    def token(self) -> Path:
        return self.path / "ha-token"

    @property
    def postgres(self) -> Path:
        return self.path / "postgres"

    @property
    def environment(self) -> Path:
        return self.path / "environment"

    @property
    def backups(self) -> Path:
        return self.path / "backups"

    @property
    def encoder(self) -> Path:
        return self.path / "sentence-encoder"

    @property
    def record_copy(self) -> Path:
        """The backup that Home Assistant's own backups hold, in place of the add-on's database."""
        return self.path / "for-home-assistant.zip"

    @property
    def voice_offer(self) -> Path:
        return self.path / "voice-offer"

    @property
    def set_up(self) -> Path:
        """Holds a set-up that is under way in a browser, and is removed when the house starts."""
        return self.path / "set-up"

    @property
    def pretend_home(self) -> Path:
        return self.path / "pretend-home"

    @property
    def is_demo(self) -> bool:
        return self.pretend_home.exists()

    @property
    def has_held_a_house(self) -> bool:
        return bool(self.daemon()) or self.postgres.exists() or self.last_applied.exists()

    def make(self) -> None:
        try:
            make_folder(self.path, 0o700)
        except OSError as error:
            raise Failure(
                f"The data folder {self.path} cannot be made: {error.strerror}."
            ) from None

    @contextmanager
    def claimed(self) -> Iterator[None]:
        self.make()
        with open_lock(self.path / "daemon.lock") as lock:
            if not take_alone(lock):
                raise Failure(f"Another Dobby is already running from {self.path}. Stop it first.")
            yield

    def is_claimed(self) -> bool:
        if not (self.path / "daemon.lock").exists():
            return False
        with open_lock(self.path / "daemon.lock") as lock:
            return not take_alone(lock)

    def daemon(self) -> Daemon | None:
        try:
            return Daemon.model_validate_json((self.path / "daemon.json").read_bytes())
        except (FileNotFoundError, NotADirectoryError, ValidationError):
            return None

    def announce(self, daemon: Daemon) -> None:
        replace_file(self.path / "daemon.json", daemon.model_dump_json().encode())
