"""How punctually a kitchen timer rings, with 1,000 others set."""

import re
import time
from datetime import datetime
from pathlib import Path
from typing import Any

from dobby.demo.home_assistant import pretend_home
from evals.bench import Dobby, dobby_running, in_scratch, large_house, print_times

OTHERS, RINGINGS, TOGETHER, ALLOWED = 1000, 100, 10, 0.25


async def post(dobby: Dobby, path: str, **draft: str) -> Any:
    async with dobby.http.post(path, json=draft) as answer:
        assert answer.ok, await answer.text()
        return await answer.json()


async def lateness(
    dobby: Dobby, drafts: list[dict[str, str]], name: str
) -> tuple[list[float], list[float]]:
    """From each timer's time to an open page's being sent its line, and its ringing countdown."""
    due, to_the_line, to_the_sound = {}, list[float](), dict[str, float]()
    for number, draft in enumerate(drafts):
        timer = await post(dobby, "/api/timers", name=f"{name} {number}", **draft)
        due[str(number)] = timer["id"], datetime.fromisoformat(timer["rings_at"]).timestamp()
    times = dict(due.values())
    async with dobby.http.ws_connect("/feed") as feed:
        await feed.receive_json()
        assert time.time() < min(times.values())
        while len(to_the_line) < len(drafts):
            news, now = await feed.receive_json(timeout=60), time.time()
            for number in re.findall(rf"“{name} (\d+)” \w+ is (?:up|ring)", str(news.get("lines"))):
                to_the_line.append(now - due[number][1])
            for key in re.findall(r'data-key="([\w-]+)" data-sounds', news.get("countdowns", "")):
                if key not in to_the_sound:
                    to_the_sound[key] = now - times[key]
                    if len(drafts) > TOGETHER:
                        await post(dobby, f"/api/timers/{key}/stop")
    return to_the_line, list(to_the_sound.values())


async def main(folder: Path) -> None:
    async with pretend_home(folder / "home", "--extra-lights", "10") as booted:
        (folder / "house.yaml").write_text(large_house(10, booted.url))
        async with dobby_running(folder, booted) as dobby:
            for number in range(OTHERS):
                await post(dobby, "/api/timers", length=f"{3600 + number} seconds")
            lengths = [{"length": f"{10 + it * 0.3:.1f} seconds"} for it in range(RINGINGS)]
            lines, sounds = await lateness(dobby, lengths, "apart")
            soon = time.strftime("at %H:%M:%S", time.gmtime(time.time() + 5))
            together, _ = await lateness(dobby, [{"when": soon}] * TOGETHER, "together")
    print_times(
        {
            "A timer's time to its page's sound": sounds,
            "A timer's time to its line on that page": lines,
            f"The same, for {TOGETHER} at one instant": together,
        }
    )
    if max(*sounds, *lines, *together) > ALLOWED:
        raise SystemExit(f"A timer rang more than {ALLOWED * 1000:.0f} ms late.")


if __name__ == "__main__":
    in_scratch(main)
