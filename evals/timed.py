"""Score sentences about time by what they leave in force. docs/contributing.md gives the format."""

import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime, timedelta
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

import yaml

from dobby.channels.web.services import Services
from dobby.demo.home_assistant import pretend_home
from dobby.schedules.schedule import Schedule
from dobby.schedules.spans import is_overnight
from dobby.schedules.task import Task
from dobby.schedules.timing import Sun
from dobby.understanding.english.time_words import weekday
from dobby.values.hours import EVERY_DAY
from dobby.watches.watch import Watch
from evals.bench import in_scratch
from evals.stage import Response, Stage, Verdict, staged

NOW = datetime.fromisoformat("2027-03-09 15:00+00:00")
GIVEN = (
    "weekdays at 6:30 am set downstairs to 70, call it morning warmup",
    "every day at 7 pm turn on the fountain, call it evening fountain",
    "turn off the humidifier in 40 minutes",
    "tell me when the side gate is open for 10 minutes",
    "yes",
)
_KINDS = ("later", "timed", "watch", "manage", "ask", "nothing")
Case = dict[str, Any]
Items = dict[Any, Schedule | Watch]


def _in_force(services: Services) -> Items:
    return {**services.schedules.store.live, **services.watches.store.live}


def _does(steps: list[Any], found: list[tuple[str, str, Any]]) -> bool:
    wanted = sorted(((key, action, (rest or [{}])[0]) for key, action, *rest in steps), key=str)
    return len(wanted) == len(found) and all(
        any(own[:2] == it[:2] and it[2].items() <= own[2].items() for own in found) for it in wanted
    )


def _halves(item: Schedule, services: Services) -> list[Task]:
    """The labels give a start and its end apart, each with its own days."""
    task, locale = item.task, services.standing.calendar.locale
    if (second := task.second_half(services.readings.house)) is None:
        return [task]
    later = bool(task.timing.days) and is_overnight(task.timing, second.timing, locale)
    days = tuple((day + later) % 7 for day in task.timing.days)
    return [task, replace(second, timing=replace(second.timing, days=days))]


def _is_scheduled(label: Case, task: Task, services: Services) -> bool:
    locale = services.standing.calendar.locale
    timing, days = task.timing, label.get("days", ())
    commands = [
        (it.device, it.action, it.arguments) for it in task.commands(services.readings.house)
    ]
    if "sun" in label and timing.once:
        daily = replace(
            timing,
            once=None,
            days=EVERY_DAY,
            sun=Sun(label["sun"]),
            offset=60 * label.get("offset", 0),
        )
        is_on_time = timing.once in (it.at for it in islice(daily.firings(NOW, None, locale), 2))
    elif "sun" in label:
        is_on_time = (timing.sun, timing.offset) == (label["sun"], 60 * label.get("offset", 0))
    else:
        is_on_time = label["at"] == (
            f"{timing.once:%Y-%m-%d %H:%M}" if timing.once else f"{timing.at:%H:%M}"
        )
    return (
        is_on_time
        and _does(label["do"], commands)
        and set(timing.days) == set(EVERY_DAY if days == "all" else map(weekday, days))
        and (task.lasts or 0, task.ahead) == (60 * label.get("minutes", 0), label.get("by", False))
    )


def _is_watched(label: Case, item: Watch) -> bool:
    it, check = item.condition, item.condition.check.replace(" ", "_")
    hours = [f"{it.hours.start:%H:%M}", f"{it.hours.end:%H:%M}"] if it.hours else None
    said = (
        {True: "on", False: "off"}.get(label[check])
        if isinstance(label.get(check), bool)
        else label.get(check)
    )
    return (it.device, it.lasts, hours) == (
        label["device"],
        60 * label.get("minutes", 0),
        label.get("hours"),
    ) and said in (it.word, *it.values, it.number)


def _managed(before: Items, after: Items) -> Iterator[tuple[str, str]]:
    for key, old in before.items():
        if (new := after.get(key)) is None or new.paused:
            yield "paused" if new else "removed", old.name
        elif getattr(new, "skips", ()):
            yield "skipped", old.name
        elif any(
            getattr(new, it, None) != getattr(old, it, None) for it in ("name", "task", "condition")
        ):
            yield "changed", old.name


def _is_right(case: Case, said: Response, before: Items, after: Items, services: Services) -> bool:
    new = [it for key, it in after.items() if key not in before]
    schedules, watches = ([it for it in new if isinstance(it, kind)] for kind in (Schedule, Watch))
    labels = case.get("manage", {})
    if sorted(_managed(before, after)) != sorted(
        (how, name) for how, names in labels.items() if how != "listed" for name in names
    ):
        return False
    if "timed" in case:
        sent = [(it.device, it.action, it.arguments) for it in said.sent]
        ends = [it.task.timing.once for it in schedules if isinstance(it, Schedule) and it.guards]
        due = NOW + timedelta(minutes=case["timed"]["minutes"])
        return (
            _does(case["timed"]["do"], sent)
            and len(new) == 1
            and any(it and abs(it - due) < timedelta(seconds=30) for it in ends)
        )
    later, watched = case.get("later", ()), [case["watch"]] if "watch" in case else []
    tasks = [task for it in new if isinstance(it, Schedule) for task in _halves(it, services)]
    return (
        not said.sent
        and (len(tasks), len(watches)) == (len(later), len(watched))
        and all(any(_is_scheduled(label, it, services) for it in tasks) for label in later)
        and all(
            any(isinstance(it, Watch) and _is_watched(label, it) for it in new) for label in watched
        )
        and all(name in said.text for name in labels.get("listed", ()))
        and (said.asked or "ask" not in case)
    )


async def _verdict(stage: Stage, case: Case) -> tuple[Verdict, Response]:
    """A proposal is agreed to only where a watch was wanted."""
    services = stage.running.services
    for register in (services.schedules, services.watches):
        for item in list(register.store.live.values()):
            register.changed(replace(item, live=False)).enqueue(services.record)  # type: ignore[arg-type]
    await stage.reset(NOW)
    for text in GIVEN:
        await stage.dobby(text, None)
    stage.running.services.dialogues.forget_all()
    before, said = _in_force(services), await stage.dobby(case["say"], None)
    if services.watch_proposals.latest(stage.owner) and not {"watch", "manage"}.isdisjoint(case):
        await stage.dobby("yes", None)
    after = _in_force(services)
    if _is_right(case, said, before, after, services):
        return Verdict.RIGHT, said
    if said.sent or after.keys() != before.keys() or any(_managed(before, after)):
        return Verdict.WRONG_ACTION, said
    return Verdict.ASKED if said.asked else Verdict.NOT_UNDERSTOOD, said


async def main(path: Path, folder: Path) -> None:
    written, scores = yaml.safe_load(path.read_bytes()), Counter[tuple[str, Verdict]]()
    house = yaml.safe_load((path.parent / written["house"]).read_bytes())
    async with (
        pretend_home(folder / "home") as booted,
        staged(folder, booted, house, model_only=False) as stage,
    ):
        for case in written["cases"]:
            verdict, said = await _verdict(stage, case)
            scores[next(it for it in _KINDS if it in case), verdict] += 1
            if verdict is not Verdict.RIGHT:
                print(f"{verdict}: {case['say']} -> {said.text[:200]}", file=sys.stderr)
    shown = [it for it in Verdict if it is not Verdict.WRONG_ANSWER]
    print(f"| {path.stem} | {' | '.join(shown)} |\n{'|---' * (len(shown) + 1)}|")
    for kind in _KINDS:
        print(f"| {kind} | {' | '.join(str(scores[kind, it]) for it in shown)} |")


if __name__ == "__main__":
    for each in (
        map(Path, sys.argv[1:])
        if sys.argv[1:]
        else sorted(Path(__file__).with_name("about_time").glob("*.yaml"))
    ):
        in_scratch(partial(main, each))
