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
from evals.drill.testbed import Testbed


async def _a_while(testbed: Testbed, longest: float) -> None:
    await asyncio.sleep(testbed.rng.uniform(longest / 4, longest))


async def kill_dobby(testbed: Testbed) -> None:
    with suppress(ProcessLookupError):
        testbed.dobby.kill()
    await testbed.dobby.wait()


async def restart_home_assistant(testbed: Testbed) -> None:
    async with testbed.turns["home_assistant"]:
        await testbed.stop_home_assistant(kill=testbed.rng.random() < 0.5)
        await testbed.start_home_assistant()


async def cut_the_socket(testbed: Testbed) -> None:
    testbed.relay.cut()


async def leave_it_half_open(testbed: Testbed) -> None:
    async with asyncio.timeout(60):
        await asyncio.gather(*(it.wait_closed() for it in testbed.relay.freeze()))


async def delay_frames(testbed: Testbed) -> None:
    testbed.relay.delay = testbed.rng.choice([0.2, 1, 5])
    await _a_while(testbed, 4)
    testbed.relay.delay = 0


async def drop_frames(testbed: Testbed) -> None:
    async with testbed.turns["frames"]:
        testbed.relay.loss = testbed.rng.choice([0.2, 0.5, 1])
        await _a_while(testbed, 3)
        testbed.relay.loss = 0


def _signal(processes: list[psutil.Process], number: int) -> None:
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            process.send_signal(number)


async def kill_postgres(testbed: Testbed) -> None:
    """Kill every PostgreSQL process, only the main one, or one of its children."""
    every = testbed.postgres()
    _signal(testbed.rng.choice([every, every[:1], every[-1:]]), signal.SIGKILL)


async def freeze_postgres(testbed: Testbed) -> None:
    _signal(frozen := testbed.postgres(), signal.SIGSTOP)
    await _a_while(testbed, 9)
    _signal(frozen, signal.SIGCONT)


async def fill_the_disk(testbed: Testbed) -> None:
    """Half the time PostgreSQL needs a new file for its log at once, which it cannot survive."""
    needs_a_file, filler = testbed.rng.random() < 0.5, testbed.fill_disk()
    with suppress(IndexError, *LOST):  # Another fault may be killing PostgreSQL just now.
        sockets = (testbed.disk / "postgres/postmaster.pid").read_text().splitlines()[4]
        if needs_a_file:
            it = await asyncpg.connect(host=sockets, user="dobby", database="postgres", timeout=2)
            try:
                await it.execute("SELECT pg_switch_wal()", timeout=2)
            finally:
                it.terminate()
    await _a_while(testbed, 8)
    filler.unlink()


async def step_the_clock(testbed: Testbed) -> None:
    size = testbed.rng.choice([30, 3600, 26 * 3600]) * testbed.rng.uniform(0.5, 1.5)
    async with testbed.turns["date"]:
        testbed.step_clock(testbed.offsets[-1][1] + size * testbed.rng.choice([-1, 1]))
        await _a_while(testbed, 2)


async def _boot_behind(testbed: Testbed, seconds: float) -> None:
    """Dobby's machine alone has the wrong date, which is set right once it has run a while."""
    async with testbed.turns["date"]:
        await kill_dobby(testbed)
        began, offset = time.time(), testbed.offsets[-1][1]
        testbed.tell_daemon("offset", offset - seconds)
        await testbed.until_healthy()
        await _a_while(testbed, 6)
        testbed.tell_daemon("offset", offset)
        await asyncio.sleep(2)  # For Dobby to notice, before the date can be stepped again.
        testbed.wrong_boots.append((began, time.time()))


async def boot_in_1970(testbed: Testbed) -> None:
    await _boot_behind(testbed, time.time() - 30 * 86400)


async def boot_in_last_week(testbed: Testbed) -> None:
    await _boot_behind(testbed, 7 * 86400)


async def hang_the_model(testbed: Testbed) -> None:
    testbed.is_model_hanging = True
    await _a_while(testbed, 6)
    testbed.is_model_hanging = False


# How many of each there are in 250.
FAULTS: dict[Callable[[Testbed], Coroutine[None, None, None]], int] = {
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
