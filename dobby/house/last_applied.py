"""A copy of the house file as it was last applied, so that a start can tell if it was cut off."""

from contextlib import suppress
from pathlib import Path

from pydantic import BaseModel, ConfigDict, ValidationError

from dobby.host.files import replace_file
from dobby.values.failures import Failure


class LastApplied(BaseModel):
    """The house file's path, inode and bytes when it was last applied."""

    model_config = ConfigDict(frozen=True, ser_json_bytes="base64", val_json_bytes="base64")

    path: Path
    inode: int
    raw: bytes

    @classmethod
    def load(cls, copy: Path) -> "LastApplied | None":
        try:
            return cls.model_validate_json(copy.read_bytes())
        except (OSError, ValidationError):
            return None

    def save(self, copy: Path) -> None:
        """A full disk must not stop an edit from applying, so a failure leaves the older copy."""
        if self != self.load(copy):
            with suppress(Failure):
                replace_file(copy, self.model_dump_json().encode())
