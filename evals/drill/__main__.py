"""Real Home Assistant, PostgreSQL and Dobby suffer faults under traffic, and then an audit.

It needs Linux, where it mounts a small disk of its own to fill. The seed settles the faults and
their order. How they fall among the commands is left to chance.
"""

import argparse
import asyncio
import os
import random
import shutil
import subprocess
import sys
import time
from collections import Counter
from contextlib import AsyncExitStack
from functools import partial
from pathlib import Path

import aiohttp
from aiohttp import web
from websockets.asyncio.server import serve

from dobby.record import credentials
from dobby.record.connections import open_queries
from dobby.record.private import PrivateServer
from dobby.values.clock import Clock
from evals.bench import in_scratch
from evals.drill.audit import Audit
from evals.drill.daemon import GUARDS, PlantedBug
from evals.drill.faults import FAULTS
from evals.drill.ports import free_port
from evals.drill.relay import Relay
from evals.drill.result import Result
from evals.drill.testbed import Testbed
from evals.drill.traffic import Traffic, model

_TOGETHER = 0.25  # How often a fault comes on top of the last.


async def inject_faults(testbed: Testbed, seed: int, count: int, only: list[str]) -> Counter[str]:
    rng = random.Random(seed)
    shares = {it: 1 for it in FAULTS if it.__name__ in only} or FAULTS
    many = [it * -(-count // sum(shares.values())) for it in shares.values()]
    waiting = rng.sample(list(shares), count, counts=many)
    tally = Counter(it.__name__.replace("_", " ") for it in waiting)
    while waiting:
        now = [waiting.pop()]
        if waiting and waiting[-1] is not now[0] and rng.random() < _TOGETHER:
            now.append(waiting.pop())
        print(time.ctime(), len(waiting), *(it.__name__ for it in now), file=sys.stderr)
        async with asyncio.TaskGroup() as group:
            for fault in now:
                group.create_task(fault(testbed))
                await asyncio.sleep(rng.uniform(0.2, 1))
        await testbed.until_healthy()
        await asyncio.sleep(rng.uniform(0, 1.5))
    return tally


async def set_up(testbed: Testbed, stack: AsyncExitStack) -> None:
    testbed.disk.mkdir()
    mount = ("mount", "-t", "tmpfs", "-o", "size=400m,mode=700", "drill", testbed.disk)
    await asyncio.to_thread(subprocess.check_call, mount)
    stack.callback(subprocess.call, ("umount", "--lazy", testbed.disk))
    relay = await stack.enter_async_context(
        serve(testbed.relay.serve, "127.0.0.1", 0, process_response=testbed.relay.date)
    )
    runner = web.AppRunner(model(testbed), shutdown_timeout=0.1, handler_cancellation=True)
    await runner.setup()
    stack.push_async_callback(runner.cleanup)
    await web.TCPSite(runner, "127.0.0.1", port := free_port()).start()
    relay_port = next(iter(relay.sockets)).getsockname()[1]
    testbed.write_house(f"http://127.0.0.1:{relay_port}", f"http://127.0.0.1:{port}/v1")
    stack.push_async_callback(testbed.stop_home_assistant)
    for _ in range(2):  # It saves its tokens when it stops, and must not be killed before that.
        await testbed.stop_home_assistant()
        await testbed.start_home_assistant()


async def drill(options: argparse.Namespace, folder: Path) -> None:
    rng = random.Random(options.seed)
    testbed = Testbed(folder, rng, Relay(rng), " ".join(options.without))
    async with AsyncExitStack() as stack:
        await set_up(testbed, stack)
        server = PrivateServer(testbed.disk / "postgres")  # Dobby starts it.
        stack.push_async_callback(server.stop_alone)
        restarter = asyncio.create_task(testbed.keep_dobby_running())
        stack.push_async_callback(asyncio.wait, [restarter])
        stack.callback(restarter.cancel)
        if options.keep:
            stack.callback(shutil.copy, folder / "log", options.keep)
        await testbed.until_healthy()
        async with open_queries(server) as queries:
            for person in testbed.house["people"]:
                testbed.tokens[person] = await credentials.mint(
                    queries, credentials.Credential(person), Clock().now()
                )
        bearer = {"Authorization": f"Bearer {testbed.tokens['alex']}"}
        http = await stack.enter_async_context(aiohttp.ClientSession(testbed.url, headers=bearer))
        traffic = Traffic(testbed, http)
        for text in ("tell me if the door is open for 1 second", "yes"):
            await traffic.say(text)
        async with asyncio.TaskGroup() as group:
            group.create_task(traffic.run())
            tally = await inject_faults(testbed, options.seed, options.faults, options.only)
            traffic.is_over = True
        await asyncio.sleep(20)  # For the last schedules, deadlines and late echoes.
        async with http.get("/record") as page:  # Reading the past writes the readings that wait.
            page.raise_for_status()
        async with open_queries(server) as queries:
            findings = await Audit(testbed, traffic, queries).findings()
            outcomes = await queries.rows("SELECT outcome, count(*) FROM outcomes GROUP BY 1")
    faults = (folder / "log").read_text(errors="replace").split("Traceback")[1:]
    own = [it[:3000] for it in faults if PlantedBug.__name__ not in it]
    findings["Dobby hits no fault of its own"] = (tally.total(), own)
    result = Result(
        faults=tally,
        outcomes={row[0]: row[1] for row in outcomes},
        failed_starts=testbed.unasked_exits,
        findings=findings,
    )
    if options.json:
        options.json.write_text(result.model_dump_json())
    result.report()


if __name__ == "__main__":
    parser = argparse.ArgumentParser("evals.drill", description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--faults", type=int, default=sum(FAULTS.values()))
    parser.add_argument("--without", nargs="+", choices=GUARDS, default=[], help="guards to drop")
    parser.add_argument("--keep", type=Path, help="copy Dobby's log to this file")
    parser.add_argument("--json", type=Path, help="write the result to this file too")
    names = [it.__name__ for it in FAULTS]
    parser.add_argument("--only", nargs="+", choices=names, default=[], help="no other faults")
    options = parser.parse_args()
    if "DRILL_MOUNTS" not in os.environ:  # Nothing outside the drill sees what it mounts.
        as_user = ("--map-current-user", "--keep-caps") if os.geteuid() else ()
        command = ["unshare", *as_user, "--mount", sys.executable, *sys.orig_argv[1:]]
        os.execvpe("unshare", command, {**os.environ, "DRILL_MOUNTS": "own"})
    in_scratch(partial(drill, options))
