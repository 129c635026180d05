"""`dobby backup` and `dobby restore`."""

import os
import shutil
from pathlib import Path

from dobby.cli.locations import Locations
from dobby.cli.sign_ins import record_server, refuse_another_record
from dobby.host.files import replace_file
from dobby.host.ownership import give_to_owner_of, inherit_owner
from dobby.record import backups
from dobby.record.backups import Backup
from dobby.record.connections import OwnServer
from dobby.record.private import PrivateServer, has_a_record, own_url
from dobby.values.failures import Failure


async def back_up(locations: Locations, target: Path | None) -> None:
    data = locations.data
    if not has_a_record(data):
        raise Failure(f"There is no record in {data.path} to back up.")
    if not locations.house.is_file():
        raise Failure(f"There is no house file at {locations.house}. Name it with --house.")
    if target is None or target.is_dir():
        target = (target or data.backups) / f"dobby-{backups.stamp()}.zip"
    elif target.suffix != ".zip" or not target.parent.is_dir():
        raise Failure(f"{target} is not a folder that exists, or a .zip file's name in one.")
    if target.exists():
        raise Failure(f"{target} exists already. Choose another name.")
    async with record_server(locations) as server:
        # Root may write into a stranger's folder, and the stranger must not get the record.
        folder = target.parent
        is_ours = not folder.exists() or folder.stat().st_uid == data.path.stat().st_uid
        await backups.make(
            server, locations.house, target, knowledge=data.knowledge, hand_over=is_ours
        )
    print(target)


async def restore(locations: Locations, path: Path, *, replace: bool) -> None:
    """Nothing is deleted: whatever it replaces is moved aside."""
    backup, data, url = backups.read(path), locations.data, own_url(locations.data)
    differs = locations.house.exists() and backup.house not in (None, locations.house.read_bytes())
    refuse_another_record(data)
    with data.claimed():
        if not os.access(locations.house.parent, os.W_OK):
            raise Failure(f"Dobby cannot write in {locations.house.parent}. Nothing was changed.")
        if (differs or (data.postgres.exists() and not url)) and not replace:
            what = locations.house if differs else f"The record in {data.path}"
            raise Failure(f"{what} would be replaced. Add --replace, which moves it aside.")
        if url:
            await backups.load(OwnServer(url), backup)
        else:
            await into_a_new_cluster(data.postgres.resolve(), backup)
        put_back(data.knowledge, backup.knowledge)
        if differs:
            aside = locations.house.with_name(f"{locations.house.name}.before-{backups.stamp()}")
            shutil.copy2(locations.house, aside)
            give_to_owner_of(data.path, aside)
            print(f"The house file that was here is now {aside}.")
        if backup.house is None:
            print("That backup holds no house file.")
        else:
            locations.write_house(backup.house)
            print(f"The house file is {locations.house}.")
    print(f"Restored the house as it was at {backup.manifest.at.astimezone():%Y-%m-%d %H:%M}.")


def put_back(file: Path, content: bytes | None) -> None:
    """A copy from another day is moved aside, since its holds belong with another record."""
    if file.exists() and file.read_bytes() != content:
        file.rename(file.with_name(f"{file.name}.before-{backups.stamp()}"))
    if content is not None:
        replace_file(file, content)


async def into_a_new_cluster(folder: Path, backup: Backup) -> None:
    """The old one may be damaged, or of a major that this machine no longer has."""
    scratch = folder.with_name("restoring")
    draft = scratch / "postgres"
    await PrivateServer(draft).stop_alone()  # That of a restore which was killed.
    shutil.rmtree(scratch)
    try:
        scratch.mkdir(mode=0o700)
        inherit_owner(scratch)
        async with PrivateServer(draft).in_use() as server:
            await backups.load(server, backup)
        await PrivateServer(folder).stop_alone()
        if folder.exists():
            aside = folder.with_name(f"{folder.name}-before-{backups.stamp()}")
            print(f"The record that was here is now in {folder.rename(aside)}.")
        draft.rename(folder)
    finally:
        shutil.rmtree(scratch, ignore_errors=True)
