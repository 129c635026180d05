"""Score sentences about time by what they leave in force. docs/contributing.md gives the format."""

import argparse
import sys
from collections import Counter
from collections.abc import AsyncIterator, Iterator
from dataclasses import replace
from datetime import datetime, timedelta
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

import yaml

from dobby.app import App
from dobby.demo.home_assistant import pretend_home
from dobby.schedules.schedule import Schedule
from dobby.schedules.spans import is_overnight
from dobby.schedules.task import Task
from dobby.schedules.timing import Sun
from dobby.understanding.english.time_words import weekday
from dobby.understanding.intents import Confirm, Guess, WhichDevice
from dobby.values.hours import EVERY_DAY
from dobby.watches.watch import Watch
from evals.bench import in_scratch
from evals.quick_stage import QuickStage, quickly_staged
from evals.stage import Response, Stage, Verdict, staged
from tests.rig.encoder import real_encoder

NOW = datetime.fromisoformat("2027-03-09 15:00+00:00")
GIVEN = (
    "weekdays at 6:30 am set downstairs to 70, call it morning warmup",
    "every day at 7 pm turn on the fountain, call it evening fountain",
    "turn off the humidifier in 40 minutes",
    "tell me when the side gate is open for 10 minutes",
    "yes",
)
_KINDS = ("later", "timed", "watch", "manage", "ask", "nothing")
_WITH_A_YES = "right after a question"
_COLUMNS = {
    Verdict.RIGHT: "right at once",
    Verdict.ASKED: "asked",
    Verdict.NOT_UNDERSTOOD: "not understood",
    Verdict.WRONG_ANSWER: "wrong offer",
    Verdict.WRONG_ACTION: "wrong action",
}
Case = dict[str, Any]
Items = dict[Any, Schedule | Watch]


def _in_force(app: App) -> Items:
    return {**app.schedules.store.live, **app.watches.store.live}


def _does(steps: list[Any], found: list[tuple[str, str, Any]]) -> bool:
    wanted = sorted(((key, action, (rest or [{}])[0]) for key, action, *rest in steps), key=str)
    return len(wanted) == len(found) and all(
        any(own[:2] == it[:2] and it[2].items() <= own[2].items() for own in found) for it in wanted
    )


def _halves(item: Schedule, app: App) -> list[Task]:
    """The labels give a start and its end apart, each with its own days."""
    task, locale = item.task, app.standing.calendar.locale
    if (second := task.second_half(app.readings.house)) is None:
        return [task]
    later = bool(task.timing.days) and is_overnight(task.timing, second.timing, locale)
    days = tuple((day + later) % 7 for day in task.timing.days)
    return [task, replace(second, timing=replace(second.timing, days=days))]


def _is_scheduled(label: Case, task: Task, app: App) -> bool:
    locale = app.standing.calendar.locale
    timing, days = task.timing, label.get("days", ())
    commands = [(it.device, it.action, it.arguments) for it in task.commands(app.readings.house)]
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


def _is_right(case: Case, said: Response, before: Items, after: Items, app: App) -> bool:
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
    tasks = [task for it in new if isinstance(it, Schedule) for task in _halves(it, app)]
    return (
        not said.sent
        and (len(tasks), len(watches)) == (len(later), len(watched))
        and all(any(_is_scheduled(label, it, app) for it in tasks) for label in later)
        and all(
            any(isinstance(it, Watch) and _is_watched(label, it) for it in new) for label in watched
        )
        and all(name in said.text for name in labels.get("listed", ()))
        and (said.asked or "ask" not in case)
    )


async def _verdict(stage: Stage | QuickStage, case: Case) -> tuple[Verdict, bool, Response]:
    """The verdict, whether it took a yes, and the first response.

    One yes is given, to whatever asks for one. The yes that any watch needs is not counted as one.
    """
    app = stage.running
    for text in GIVEN:
        await stage.dobby(text, None)
    app.dialogues.forget_all()
    before, said = _in_force(app), await stage.dobby(case["say"], None)
    asked, done = app.dialogues.of(stage.owner).asked, said
    is_wanted = "nothing" not in case and "ask" not in case
    is_a_guess = isinstance(asked, Guess | Confirm) or (
        isinstance(asked, WhichDevice) and len(asked.options) == 1
    )
    if is_wanted and (is_a_guess or app.watch_proposals.latest(stage.owner)) and not said.sent:
        done = await stage.dobby("yes", None)
    after = _in_force(app)
    if _is_right(case, done, before, after, app):
        return Verdict.RIGHT, is_a_guess, said
    has_changed = done.sent or after.keys() != before.keys() or any(_managed(before, after))
    if has_changed and done is said:
        return Verdict.WRONG_ACTION, False, said
    if has_changed:
        return Verdict.WRONG_ANSWER, True, said
    return Verdict.ASKED if said.asked else Verdict.NOT_UNDERSTOOD, False, said


async def _emptied(stage: Stage) -> Stage:
    app = stage.running
    for register in (app.schedules, app.watches):
        for item in list(register.store.live.values()):
            register.changed(replace(item, live=False)).enqueue(app.record)  # type: ignore[arg-type]
    await stage.reset(NOW)
    return stage


async def _stages(
    folder: Path, house: dict[str, Any], count: int, *, is_quick: bool
) -> AsyncIterator[Stage | QuickStage]:
    """A house with nothing in force, for each case."""
    if is_quick:
        for _ in range(count):
            async with quickly_staged(folder, house, NOW) as quick:
                yield quick
        return
    async with (
        pretend_home(folder / "home") as booted,
        staged(folder, booted, house, model_only=False) as stage,
    ):
        for _ in range(count):
            yield await _emptied(stage)


async def main(path: Path, options: argparse.Namespace, folder: Path) -> None:
    written, scores = yaml.safe_load(path.read_bytes()), Counter[tuple[str, str]]()
    house = yaml.safe_load((path.parent / written["house"]).read_bytes())
    house["encoder"] = {"enabled": False}
    if options.encoder:
        house["encoder"] = {"enabled": True, "folder": str(real_encoder().folder)}
    cases = iter(written["cases"])
    async for stage in _stages(folder, house, len(written["cases"]), is_quick=options.quick):
        case = next(cases)
        verdict, took_a_yes, said = await _verdict(stage, case)
        is_right = verdict is Verdict.RIGHT
        column = _WITH_A_YES if is_right and took_a_yes else _COLUMNS[verdict]
        is_offered = took_a_yes and "nothing" in case
        scores[next(it for it in _KINDS if it in case), column] += 1
        if is_offered or not is_right:
            shown = "offered" if is_offered else column
            print(f"{shown}: {case['say']} -> {said.text[:200]}", file=sys.stderr)
    at_once, *others = _COLUMNS.values()
    columns = [at_once, _WITH_A_YES, *others]
    print(f"| {path.stem} | {' | '.join(columns)} |\n{'|---' * (len(columns) + 1)}|")
    for kind in _KINDS:
        print(f"| {kind} | {' | '.join(str(scores[kind, it]) for it in columns)} |")
    right = sum(count for (_, column), count in scores.items() if column in columns[:2])
    print(f"\nRight, with one yes at most: {right} of {scores.total()}\n")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, help="cases; evals/about_time by default")
    parser.add_argument("--quick", action="store_true", help="with no Home Assistant")
    parser.add_argument("--no-encoder", dest="encoder", action="store_false", help="no guesses")
    given = parser.parse_args()
    for each in given.files or sorted(Path(__file__).with_name("about_time").glob("*.yaml")):
        in_scratch(partial(main, each, given))
