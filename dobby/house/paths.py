"""Paths that the house file names."""

from pathlib import Path

from dobby.values.failures import Failure
from dobby.wording import Message, identifier, say


def named_path(house_file: Path, named: str) -> Path:
    """The path, with `~` expanded. A relative one starts at the house file's folder."""
    if why := why_unusable(named):
        raise Failure(say("{path} cannot be used: {why}.", path=identifier(named), why=why))
    return house_file.parent / Path(named).expanduser()


def why_unusable(named: str) -> Message | None:
    try:
        Path(named).expanduser()
    except (RuntimeError, ValueError):
        return say(
            "{home} means a user's home folder, and this machine has no such user."
            " Write the whole path, or start with ~/ for your own home",
            home=named.partition("/")[0],
        )
    return None
