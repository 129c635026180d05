"""What can go wrong. Each returns once its cause is gone, which Dobby may not yet have noticed."""

import asyncio
import signal
import time
from collections.abc import Callable, Coroutine
from contextlib import suppress

import asyncpg
import psutil

from dobby.record.connections import LOST
from evals.drill import watched_faults
from evals.drill.ward import Ward


async def _a_while(ward: Ward, longest: float) -> None:
    await asyncio.sleep(ward.dice.uniform(longest / 4, longest))


async def kill_dobby(ward: Ward) -> None:
    with suppress(ProcessLookupError):
        ward.dobby.kill()
    await ward.dobby.wait()


async def restart_home_assistant(ward: Ward) -> None:
    async with ward.turns["home_assistant"]:
        await ward.stop_home_assistant(kill=ward.dice.random() < 0.5)
        await ward.start_home_assistant()


async def cut_the_socket(ward: Ward) -> None:
    ward.relay.cut()


async def leave_it_half_open(ward: Ward) -> None:
    async with asyncio.timeout(60):
        await asyncio.gather(*(it.wait_closed() for it in ward.relay.freeze()))


async def delay_frames(ward: Ward) -> None:
    ward.relay.delay = ward.dice.choice([0.2, 1, 5])
    await _a_while(ward, 4)
    ward.relay.delay = 0


async def drop_frames(ward: Ward) -> None:
    async with ward.turns["frames"]:
        ward.relay.loss = ward.dice.choice([0.2, 0.5, 1])
        await _a_while(ward, 3)
        ward.relay.loss = 0


def _signal(processes: list[psutil.Process], number: int) -> None:
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            process.send_signal(number)


async def kill_postgres(ward: Ward) -> None:
    """All of it, its head alone, or one of its children."""
    every = ward.postgres()
    _signal(ward.dice.choice([every, every[:1], every[-1:]]), signal.SIGKILL)


async def freeze_postgres(ward: Ward) -> None:
    _signal(frozen := ward.postgres(), signal.SIGSTOP)
    await _a_while(ward, 9)
    _signal(frozen, signal.SIGCONT)


async def fill_the_disk(ward: Ward) -> None:
    """Half the time PostgreSQL needs a new file for its log at once, which it cannot survive."""
    needs_a_file, filler = ward.dice.random() < 0.5, ward.fill_disk()
    with suppress(IndexError, *LOST):  # Another fault may be killing PostgreSQL just now.
        sockets = (ward.disk / "postgres/postmaster.pid").read_text().splitlines()[4]
        if needs_a_file:
            it = await asyncpg.connect(host=sockets, user="dobby", database="postgres", timeout=2)
            try:
                await it.execute("SELECT pg_switch_wal()", timeout=2)
            finally:
                it.terminate()
    await _a_while(ward, 8)
    filler.unlink()


async def step_the_clock(ward: Ward) -> None:
    size = ward.dice.choice([30, 3600, 26 * 3600]) * ward.dice.uniform(0.5, 1.5)
    async with ward.turns["date"]:
        ward.step_clock(ward.offsets[-1][1] + size * ward.dice.choice([-1, 1]))
        await _a_while(ward, 2)


async def _boot_behind(ward: Ward, seconds: float) -> None:
    """Dobby's machine alone has the wrong date, which is set right once it has run a while."""
    async with ward.turns["date"]:
        await kill_dobby(ward)
        began, offset = time.time(), ward.offsets[-1][1]
        ward.tell_patient("offset", offset - seconds)
        await ward.until_well()
        await _a_while(ward, 6)
        ward.tell_patient("offset", offset)
        await asyncio.sleep(2)  # For Dobby to notice, before the date can be stepped again.
        ward.wrong_boots.append((began, time.time()))


async def boot_in_1970(ward: Ward) -> None:
    await _boot_behind(ward, time.time() - 30 * 86400)


async def boot_in_last_week(ward: Ward) -> None:
    await _boot_behind(ward, 7 * 86400)


async def hang_the_model(ward: Ward) -> None:
    ward.is_model_hanging = True
    await _a_while(ward, 6)
    ward.is_model_hanging = False


# How many of each there are in 250.
FAULTS: dict[Callable[[Ward], Coroutine[None, None, None]], int] = {
    kill_dobby: 50,
    restart_home_assistant: 16,
    cut_the_socket: 12,
    leave_it_half_open: 10,
    delay_frames: 18,
    drop_frames: 18,
    kill_postgres: 28,
    freeze_postgres: 8,
    fill_the_disk: 16,
    step_the_clock: 22,
    hang_the_model: 12,
    boot_in_1970: 5,
    boot_in_last_week: 5,
    watched_faults.half_write_the_house_file: 10,
    watched_faults.raise_in_a_loop: 10,
    watched_faults.change_what_cannot_be_sent: 10,
}
