"""One reply and one outcome line for a request that reaches many devices."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any
from uuid import UUID

from dobby.house.model import House
from dobby.record.entries import Ending
from dobby.thread.wording import MARKS, told_apart
from dobby.values.decisions import UNREACHABLE, UNSEEN, Instruction, Refusal
from dobby.values.requests import Outcome
from dobby.values.text import capital, counted, listing
from dobby.wording import the

_MOST_LISTED, _MOST_EXPLAINED, _MOST_NAMED = 4, 4, 30
_WORST_FIRST = (Outcome.HELD, Outcome.NOT_KNOWN, Outcome.REFUSED, Outcome.CONFIRMED)


def some(house: House, keys: Sequence[str], most: int = _MOST_LISTED) -> str:
    """Their names, or how many of what if there are more than `most`."""
    keys = list(dict.fromkeys(keys))
    if not all(key in house.devices for key in keys):
        return listing(the(key.replace("_", " ")) for key in keys)
    if len(keys) <= most:
        return listing(told_apart(house, keys))
    labels = {house.devices[key].kind.label for key in keys}
    return counted(len(keys), labels.pop() if len(labels) == 1 else "device")


def intentions(house: House, verdicts: Sequence[tuple[str, Instruction | Refusal]]) -> str:
    """Alike plans share a sentence, and then each refusal is named."""
    if len(verdicts) == 1:
        only = verdicts[0][1]
        return only.says if isinstance(only, Instruction) else only.reason
    alike: dict[tuple[str, str, str], list[str]] = defaultdict(list)
    refused: list[tuple[str, Refusal]] = []
    for key, verdict in verdicts:
        if isinstance(verdict, Refusal):
            refused.append((key, verdict))
        elif verdict.call and key in house.devices:
            start, name, end = verdict.says.rpartition(house.devices[key].called)
            alike[start, "{}" if name else "", end].append(key)
        else:
            alike[verdict.says, "", ""].append(key)
    sentences = [
        start + gap.format(some(house, keys)) + end for (start, gap, end), keys in alike.items()
    ]
    return " ".join([*sentences, *_refusals(house, refused)])


def _refusals(house: House, refused: Sequence[tuple[str, Refusal]]) -> list[str]:
    unseen = [key for key, refusal in refused if refusal.rule == UNSEEN]
    away = [key for key, it in refused if it.rule == UNREACHABLE and _often_offline(house, key)]
    rest = [(key, refusal) for key, refusal in refused if key not in (*unseen, *away)]
    sentences = list(dict.fromkeys(refusal.reason for _, refusal in rest[:_MOST_EXPLAINED]))
    if more := [key for key, _ in rest[_MOST_EXPLAINED:]]:
        sentences.append(f"Nor did I change {some(house, more, _MOST_NAMED)}.")
    if away:
        sentences.append(f"Offline as usual: {some(house, away)}.")
    if unseen:
        sentences.append(
            f"I left out {counted(len(set(unseen)), 'device')} that you may not command."
        )
    return sentences


def summary(
    house: House, devices: Mapping[UUID, str], endings: Sequence[Ending]
) -> tuple[Outcome, str]:
    """The worst outcome, and a line that leads with it and names every exception."""
    groups: dict[Outcome | None, list[Ending]] = defaultdict(list)
    for ending in endings:
        silent = ending.outcome is Outcome.NOT_KNOWN or ending.rule == UNREACHABLE
        usual = silent and _often_offline(house, devices[ending.command])
        groups[None if usual else ending.outcome].append(ending)
    order = [it for it in dict.fromkeys((*_WORST_FIRST, *Outcome)) if it in groups]

    def named(outcome: Outcome | None, most: int) -> str:
        return some(house, [devices[ending.command] for ending in groups[outcome]], most)

    parts = []
    for outcome in order:
        if outcome is Outcome.CONFIRMED:
            what = f"{named(outcome, _MOST_LISTED)}."
        elif outcome is not Outcome.REFUSED and len(groups[outcome]) <= 2:
            first, *others = (ending.reason for ending in groups[outcome])
            what = " ".join([first, *map(capital, others)])
        else:
            what = f"{named(outcome, _MOST_NAMED)}."
        parts.append(f"{MARKS[outcome]}: {what}")
    if None in groups:
        parts.append(f"Offline as usual: {named(None, _MOST_LISTED)}.")
    return (order[0] if order else Outcome.UNVERIFIABLE), " ".join(parts)


def _often_offline(house: House, key: str) -> bool:
    return key in house.devices and house.devices[key].often_offline


def imperatives(
    house: House, steps: Iterable[tuple[str, str, Mapping[str, Any]]], most: int = _MOST_NAMED
) -> str:
    """Exactly what some devices, actions and arguments ask for. Alike ones share their words."""
    alike: dict[str, list[str]] = defaultdict(list)
    for key, name, arguments in steps:
        action = house.devices[key].kind.action(name) if key in house.devices else None
        alike[
            action.imperative("\0", arguments) if action else f"{name.replace('_', ' ')} \0"
        ].append(key)
    return listing(words.replace("\0", some(house, keys, most)) for words, keys in alike.items())
