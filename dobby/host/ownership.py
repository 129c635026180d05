"""Keeping a house's files its owner's when root runs a command on them, as `sudo` does."""

import os
from contextlib import suppress
from pathlib import Path


def give_to_owner_of(folder: Path, path: Path) -> None:
    """As root, give a file of root's to whoever owns `folder`. For anyone else, do nothing."""
    if os.geteuid() != 0:
        return
    with suppress(OSError):  # Not every file system has owners.
        owner = folder.stat()
        if owner.st_uid != 0 and path.lstat().st_uid == 0:
            # Never through a link, which the folder's owner could point at any of root's files.
            os.lchown(path, owner.st_uid, owner.st_gid)


def inherit_owner(path: Path) -> None:
    """As root, give a file of root's to whoever owns the folder that it is in."""
    give_to_owner_of(path.parent, path)


def make_folder(path: Path, mode: int = 0o777) -> None:
    """Make a folder and any that are missing above it. Each inherits its parent's owner."""
    if path.is_dir():
        return
    if not path.parent.exists():
        make_folder(path.parent)
    path.mkdir(mode, exist_ok=True)
    inherit_owner(path)
