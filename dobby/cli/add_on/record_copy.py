"""The copy of the record that Home Assistant's backups hold.

They leave PostgreSQL's folder out, since a copy of a live one is not safe, and belongs to one
architecture. So after a restore there is a copy and no database, which is how Dobby knows.
"""

import logging
from contextlib import AbstractAsyncContextManager

from dobby.cli.backup_and_restore import into_a_new_cluster, put_back
from dobby.host.files import replace_file
from dobby.host.folders import DataFolder
from dobby.host.locks import one_at_a_time
from dobby.maintenance import nightly
from dobby.record import backups
from dobby.record.private import database_server
from dobby.values.clock import Clock
from dobby.values.tasks import in_thread

_LOOK_EVERY = 900  # Seconds.

log = logging.getLogger(__name__)


async def write(data: DataFolder) -> None:
    """With no record, as during set-up or a restore, whatever copy there is stays."""
    if data.postgres.exists():
        async with _turn(data), database_server(data, data.house) as server:
            await backups.make(server, data.house, data.record_copy, knowledge=data.knowledge)


def awaits_restore(data: DataFolder) -> bool:
    return data.record_copy.exists() and not data.postgres.exists()


async def restore(data: DataFolder) -> None:
    """A house file that is there stays, since it may have been edited after the copy was made."""
    log.info("Restoring the record from Home Assistant's backup.")
    backup = await in_thread(backups.read, data.record_copy)
    put_back(data.knowledge, backup.knowledge)
    if backup.house is not None and not data.house.exists():
        replace_file(data.house, backup.house)
    await into_a_new_cluster(data.postgres.resolve(), backup)  # Last, as it marks the restore done.
    log.info("Restored the house as it was at %s.", f"{backup.manifest.at.astimezone():%F %H:%M}")


async def follow_the_nightly(data: DataFolder, clock: Clock) -> None:
    """An add-on that is killed writes no copy, so this keeps its last from growing old."""
    while True:
        await take_the_nightly(data)
        await clock.sleep(_LOOK_EVERY)


async def take_the_nightly(data: DataFolder) -> None:
    """Make the newest nightly backup the copy, if it is newer. A link costs the disk nothing."""
    copy = data.record_copy
    async with _turn(data):
        for newest in nightly.kept_in(data.backups)[-1:]:
            if not copy.exists() or newest.stat().st_mtime > copy.stat().st_mtime:
                draft = copy.with_name(f".{copy.name}")
                draft.unlink(missing_ok=True)
                draft.hardlink_to(newest)
                draft.replace(copy)


def _turn(data: DataFolder) -> AbstractAsyncContextManager[None]:
    return one_at_a_time(data.record_copy.with_suffix(".lock"))
