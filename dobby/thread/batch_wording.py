"""One reply and one outcome line for a request that reaches many devices."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any
from uuid import UUID

from dobby.house.model import House
from dobby.record.entries import Ending
from dobby.thread.wording import marked, told_apart
from dobby.values.decisions import UNREACHABLE, UNSEEN, Instruction, Refusal
from dobby.values.requests import Outcome
from dobby.wording import (
    Message,
    all_of,
    capitalised,
    full_stop,
    say,
    say_plural,
    sentences,
    the,
    verbatim,
)
from dobby.wording.structure import substituted

_MOST_LISTED, _MOST_EXPLAINED, _MOST_NAMED = 4, 4, 30
_WORST_FIRST = (Outcome.HELD, Outcome.NOT_KNOWN, Outcome.REFUSED, Outcome.CONFIRMED)
_ANY_DEVICE = verbatim("\0")  # Stands for a name while wordings are compared. No name holds a NUL.


def some(house: House, keys: Sequence[str], most: int = _MOST_LISTED) -> Message:
    """The devices' names, or how many of what type if there are more than `most`."""
    keys = list(dict.fromkeys(keys))
    if not all(key in house.devices for key in keys):
        return all_of(the(key.replace("_", " ")) for key in keys)
    if len(keys) <= most:
        return all_of(told_apart(house, keys))
    kind, *others = (house.devices[key].kind for key in keys)
    if all(other.name == kind.name for other in others):
        return kind.counted(len(keys))
    return say_plural("{count} device", "{count} devices", len(keys))


def intentions(house: House, verdicts: Sequence[tuple[str, Instruction | Refusal]]) -> Message:
    """Instructions that differ only in their device share a sentence. The refusals follow."""
    if len(verdicts) == 1:
        only = verdicts[0][1]
        return only.says if isinstance(only, Instruction) else only.reason
    alike: dict[Message, list[str]] = defaultdict(list)
    refused: list[tuple[str, Refusal]] = []
    for key, verdict in verdicts:
        if isinstance(verdict, Refusal):
            refused.append((key, verdict))
        elif verdict.call and key in house.devices:
            alike[substituted(verdict.says, house.devices[key].called, _ANY_DEVICE)].append(key)
        else:
            alike[verdict.says].append(key)
    return sentences(*_with_names(house, alike, _MOST_LISTED), *_refusals(house, refused))


def _with_names(house: House, alike: Mapping[Message, list[str]], most: int) -> list[Message]:
    return [
        substituted(wording, _ANY_DEVICE, some(house, keys, most))
        for wording, keys in alike.items()
    ]


def _refusals(house: House, refused: Sequence[tuple[str, Refusal]]) -> list[Message]:
    unseen = {key for key, refusal in refused if refusal.rule == UNSEEN}
    away = [key for key, it in refused if it.rule == UNREACHABLE and _often_offline(house, key)]
    rest = [(key, refusal) for key, refusal in refused if key not in (*unseen, *away)]
    said = list(dict.fromkeys(refusal.reason for _, refusal in rest[:_MOST_EXPLAINED]))
    if more := [key for key, _ in rest[_MOST_EXPLAINED:]]:
        said.append(say("Nor did I change {devices}.", devices=some(house, more, _MOST_NAMED)))
    if away:
        said.append(_offline_as_usual(some(house, away)))
    if unseen:
        said.append(
            say_plural(
                "I left out {count} device that you may not command.",
                "I left out {count} devices that you may not command.",
                len(unseen),
            )
        )
    return said


def summary(
    house: House, devices: Mapping[UUID, str], endings: Sequence[Ending]
) -> tuple[Outcome, Message]:
    """The worst outcome, and a line that leads with it and names every exception."""
    groups: dict[Outcome | None, list[Ending]] = defaultdict(list)
    for ending in endings:
        silent = ending.outcome is Outcome.NOT_KNOWN or ending.rule == UNREACHABLE
        usual = silent and _often_offline(house, devices[ending.command])
        groups[None if usual else ending.outcome].append(ending)
    outcomes = [it for it in dict.fromkeys((*_WORST_FIRST, *Outcome)) if it in groups]

    def named(outcome: Outcome | None, most: int) -> Message:
        return some(house, [devices[ending.command] for ending in groups[outcome]], most)

    parts = []
    for outcome in outcomes:
        if outcome is Outcome.CONFIRMED:
            reason = full_stop(named(outcome, _MOST_LISTED))
        elif outcome is not Outcome.REFUSED and len(groups[outcome]) <= 2:
            first, *others = (ending.reason for ending in groups[outcome])
            reason = sentences(first, *map(capitalised, others))
        else:
            reason = full_stop(named(outcome, _MOST_NAMED))
        parts.append(marked(outcome, reason))
    if None in groups:
        parts.append(_offline_as_usual(named(None, _MOST_LISTED)))
    return (outcomes[0] if outcomes else Outcome.UNVERIFIABLE), sentences(*parts)


def _offline_as_usual(devices: Message) -> Message:
    return say("Offline as usual: {devices}.", devices=devices)


def _often_offline(house: House, key: str) -> bool:
    return key in house.devices and house.devices[key].often_offline


def imperatives(
    house: House, steps: Iterable[tuple[str, str, Mapping[str, Any]]], most: int = _MOST_NAMED
) -> Message:
    """Exactly what some devices, actions and arguments ask for. Alike ones share their words."""
    alike: dict[Message, list[str]] = defaultdict(list)
    for key, name, arguments in steps:
        if key in house.devices and (action := house.devices[key].kind.action(name)):
            wording = action.imperative(_ANY_DEVICE, arguments)
        else:  # Only the action's recorded name is known.
            wording = say("{action} {device}", action=name.replace("_", " "), device=_ANY_DEVICE)
        alike[wording].append(key)
    return all_of(_with_names(house, alike, most))
