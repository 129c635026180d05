"""Set Dobby up on an untidy house with `init --suggested`, and score sentences beside Assist."""

import argparse
import re
import subprocess
import sys
from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import Any, TypeAlias
from uuid import uuid4

import yaml

from dobby.demo.home_assistant import Booted
from dobby.host.secrets import child_environment
from evals.bench import in_scratch
from evals.score import report
from evals.stage import Response, Scored, Stage, Verdict, staged
from evals.untidy.home import untidy_home

States: TypeAlias = Mapping[str, Mapping[str, Any]]  # By entity: its attributes, and "state".


def _suggested_house(folder: Path, booted: Booted) -> dict[str, Any]:
    path = folder / "suggested.yaml"
    options = ("--suggested", "--no-download", "--url", booted.url, "--data", str(folder / "data"))
    subprocess.run(
        (sys.executable, "-m", "dobby", "init", *options, "--house", str(path)),
        env={**child_environment(), "DOBBY_HA_TOKEN": booted.token},
        check=True,
    )
    house: dict[str, Any] = yaml.safe_load(path.read_bytes())
    return house


async def _states(stage: Stage) -> States:
    await stage.settled()
    states = await stage.admin.ask("get_states")
    devices = (it for it in states if not it["entity_id"].startswith("conversation."))
    return {it["entity_id"]: it["attributes"] | {"state": it["state"]} for it in devices}


def _number(state: Mapping[str, Any], name: str) -> float:
    if name == "brightness_pct":
        return round(float(state.get("brightness") or 0) / 2.55)
    if name == "volume_level" and state.get("is_volume_muted"):
        return 0
    return float(state.get(name, state["state"] if name == "value" else 0) or 0)


def _holds(wanted: Any, before: Mapping[str, Any], after: Mapping[str, Any]) -> bool:
    if wanted == "run":
        return "last_run" in after
    for name, value in (wanted if isinstance(wanted, dict) else {"state": wanted}).items():
        if value in ("up", "down"):
            rise = _number(after, name) - _number(before, name)
            is_met = rise > 0 if value == "up" else rise < 0
        elif isinstance(value, str | bool):
            is_met = str(after.get(name)).casefold() == str(value).casefold()
        else:
            is_met = abs(_number(after, name) - value) <= max(0.011, abs(value) * 0.011)
        if not is_met:
            return False
    return True


def _answers(case: Mapping[str, Any], text: str) -> bool:
    if "yes" in case:
        return bool(re.match(r"(?i)yes\b" if case["yes"] else r"(?i)(no|not|none|nobody)\b", text))
    return any(str(answer).casefold() in text.casefold() for answer in case["answer"])


def _verdict(case: Mapping[str, Any], response: Response, before: States, after: States) -> Verdict:
    moved = {entity for entity in after if before[entity] != after[entity]}
    wanted = case.get("do", {})
    # A light group follows its members, so it may move whenever they do.
    groups = {entity for entity in moved if "entity_id" in after[entity] and "light." in entity}
    if moved or response.sent:
        is_right = wanted and moved <= {*wanted, *case.get("may", ()), *groups}
        is_right = is_right and all(
            _holds(it, before[key], after[key]) for key, it in wanted.items()
        )
        return Verdict.RIGHT if is_right else Verdict.WRONG_ACTION
    if case.get("nothing"):
        return Verdict.RIGHT
    if response.asked:
        return Verdict.RIGHT if case.get("ask") else Verdict.ASKED
    if "about" not in case or not response.understood:
        return Verdict.NOT_UNDERSTOOD
    return Verdict.RIGHT if _answers(case, response.text) else Verdict.WRONG_ANSWER


async def _scored(stage: Stage, case: Mapping[str, Any], who: str) -> Scored:
    await stage.service("untidy", "reset", {"given": case.get("given", {})})
    stage.running.services.dialogues.forget_all()
    text, room, before = case["say"], case.get("room"), await _states(stage)
    asking = stage.assist(text, room, uuid4().hex) if who == "Assist" else stage.dobby(text, room)
    response = await asking
    kind = next((name for name in ("do", "ask", "nothing") if name in case), "look")
    return Scored(who, kind, text, _verdict(case, response, before, await _states(stage)), response)


async def main(cases: Path, folder: Path) -> None:
    scores, only_assist = [], 0
    async with untidy_home(folder, cases.with_name("house.yaml")) as booted:
        house = _suggested_house(folder, booted)
        async with staged(folder, booted, house, model_only=False) as stage:
            for case in yaml.safe_load(cases.read_bytes()):
                ours, theirs = [await _scored(stage, case, who) for who in ("Dobby", "Assist")]
                scores += [ours, theirs]
                if ours.verdict is not Verdict.RIGHT:
                    only_assist += theirs.verdict is Verdict.RIGHT
                    print(
                        f"{ours.verdict} (Assist: {theirs.verdict}): {ours.sentence}"
                        f" -> {ours.response.text[:200]}",
                        file=sys.stderr,
                    )
    report(scores, ["Dobby", "Assist"])
    cards = sum(not it.get("hidden") for it in house["devices"].values())
    print(f"\n{len(house['devices'])} devices, {cards} of them on the board.")
    print(f"Only Assist was right {only_assist} times.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser("evals.untidy", description=__doc__)
    parser.add_argument("cases", type=Path, help="a file of sentences, beside its house.yaml")
    in_scratch(partial(main, parser.parse_args().cases))
