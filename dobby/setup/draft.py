"""What the owner has answered so far. It is kept on disk, so that a restart loses nothing."""

import shutil
from pathlib import Path

from pydantic import BaseModel, ValidationError

from dobby.host.files import replace_file
from dobby.host.folders import DataFolder
from dobby.host.ownership import make_folder
from dobby.house.sections import Role


class Browser(BaseModel):
    """The browser that pressed the link's button."""

    cookie_hash: str  # In hexadecimal.
    label: str  # Its user agent.


class Member(BaseModel):
    """One row of the people step. The name is as it was typed, and may be wrong."""

    name: str
    role: Role | None = Role.ADULT  # None leaves them out.


class Draft(BaseModel):
    """The answers. Home Assistant's token is never among them."""

    browser: Browser | None = None
    ha_user: str | None = None  # Whoever is setting up through ingress.
    tried_url: str = ""
    url: str = ""  # Where the token was accepted.
    ca_file: str = ""
    is_token_refused: bool = False  # So only a press may try it again.
    members: dict[str, Member] = {}  # By their entity in Home Assistant, or else a key of ours.
    me: str | None = None  # Among `members`.
    phones: dict[str, str] = {}  # By notify target, whose it is. Empty for nobody's.
    ticks: dict[str, bool] = {}  # By entity, where the owner has changed the suggestion.
    names: dict[str, str] = {}  # Likewise.
    allows_phones: bool = True
    public_url: str | None = None  # As it was typed.
    fetches_encoder: bool = True
    is_finished: bool = False  # The house file is written from these answers.

    @classmethod
    def load(cls, data: DataFolder) -> "Draft":
        try:
            return cls.model_validate_json(_file(data).read_bytes())
        except (FileNotFoundError, ValidationError):
            return cls()

    def save(self, data: DataFolder) -> None:
        make_folder(data.set_up, 0o700)
        replace_file(_file(data), self.model_dump_json().encode())


def discard_draft(data: DataFolder) -> None:
    """Remove the answers, and any link that was not used."""
    shutil.rmtree(data.set_up, ignore_errors=True)


def _file(data: DataFolder) -> Path:
    return data.set_up / "draft.json"
