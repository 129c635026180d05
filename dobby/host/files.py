"""Writing a file whole or not at all."""

import os
import shutil
import tempfile
from contextlib import suppress
from pathlib import Path

from dobby.host.ownership import give_to_owner_of
from dobby.values.failures import Failure
from dobby.wording import say


def replace_file(path: Path, content: bytes, *, only_if: bytes | None = None) -> bool:
    """Write the file, or return False if it does not hold `only_if`. A new file is private."""
    path = path.resolve()  # A link into somebody's repository stays a link.
    try:
        with tempfile.TemporaryDirectory(dir=path.parent, prefix=f".{path.name}.") as folder:
            draft = Path(folder) / path.name
            draft.touch(mode=0o600)
            with draft.open("wb") as file:
                file.write(content)
                file.flush()
                os.fsync(file)
            if not path.exists():
                give_to_owner_of(path.parent, draft)
            with suppress(FileNotFoundError, PermissionError):
                shutil.copymode(path, draft)
                os.chown(draft, path.stat().st_uid, path.stat().st_gid)
            if only_if is not None and path.read_bytes() != only_if:
                return False
            draft.replace(path)
    except OSError as error:
        raise Failure(
            say("Dobby cannot write {path}: {error}.", path=str(path), error=str(error.strerror))
        ) from None
    return True
