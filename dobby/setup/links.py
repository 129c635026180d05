"""The links that claim a house that is not set up. Only their hashes are kept."""

import secrets
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from dobby.host.files import replace_file
from dobby.host.folders import DataFolder
from dobby.host.ownership import make_folder
from dobby.record.credentials import INVITATION_LASTS, digest


@dataclass(frozen=True)
class SetUpLinks:
    """One file for each link, so that `dobby link` can add one while Dobby is running."""

    data: DataFolder

    @property
    def addresses(self) -> list[str]:
        """Where set-up was last served."""
        try:
            return (self.data.set_up / "addresses").read_text().split()
        except FileNotFoundError:
            return []

    def announce(self, addresses: list[str]) -> None:
        make_folder(self.data.set_up, 0o700)
        replace_file(self.data.set_up / "addresses", "\n".join(addresses).encode())

    def make(self, now: datetime) -> str:
        """Return a new link's secret."""
        secret = secrets.token_urlsafe(24)
        make_folder(self.data.set_up, 0o700)
        replace_file(self._file(secret), (now + INVITATION_LASTS).isoformat().encode())
        return secret

    def is_open(self, secret: str, now: datetime) -> bool:
        try:
            return now < datetime.fromisoformat(self._file(secret).read_text())
        except (FileNotFoundError, ValueError):
            return False

    def spend_all(self) -> None:
        """Each start prints a link, and an earlier one may still be in a log."""
        for file in self.data.set_up.glob("*.link"):
            file.unlink(missing_ok=True)

    def _file(self, secret: str) -> Path:
        return self.data.set_up / f"{digest(secret).hex()}.link"
