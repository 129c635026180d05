"""Asking the person at the terminal."""

import getpass
import re
import sys
from itertools import groupby

from dobby.devices.registry import TYPES
from dobby.house.adoption import FoundDevice
from dobby.values.failures import Failure
from dobby.values.text import folded

_HOW = """
Press Enter to take them all. Or type what to leave out, by number, room or type, such as
"3, 10-14, attic, sensor". Start with "only" to name what to take instead."""


def _read(prompt: str, *, hidden: bool = False) -> str:
    try:
        return (getpass.getpass if hidden and sys.stdin.isatty() else input)(prompt).strip()
    except EOFError:
        raise Failure(
            "\nThere is nobody to ask, so nothing was written. Use --suggested or --yes."
        ) from None


def text(question: str, usual: str) -> str:
    return _read(f"{question} [{usual}]: ") or usual


def secret(question: str) -> str:
    while not (answer := _read(f"{question}: ", hidden=True)):
        pass
    return answer


def agree(question: str) -> bool:
    while (answer := _read(f"{question} [y/N]: ").casefold()) not in ("", "y", "yes", "n", "no"):
        print("Type y or n.")
    return answer.startswith("y")


def choose(finds: list[FoundDevice]) -> list[FoundDevice]:
    for room, own in groupby(enumerate(finds, 1), lambda pair: pair[1].room or "No room"):
        print(f"\n{room}")
        for number, find in own:
            print(f"  {number:4}  {find.name} ({TYPES[find.type].label})")
    print(_HOW)
    while True:
        answer = _read("Leave out: ")
        only = re.match(r"(?i)only\b", answer)
        terms = re.split(r",|(?<=\d)\s+(?=\d)", answer[only.end() if only else 0 :])
        picked = {term.strip(): _picked(term, finds) for term in terms if term.strip()}
        if strange := [term for term, found in picked.items() if not found]:
            print(f"“{strange[0]}” is no number, room or type in the list.")
            continue
        named = {number for found in picked.values() for number in found}
        return [find for number, find in enumerate(finds, 1) if (number in named) == bool(only)]


def _picked(term: str, finds: list[FoundDevice]) -> list[int]:
    if span := re.fullmatch(r"\s*(\d{1,6})(?:\s*[-–]\s*(\d{1,6}))?\s*", term):
        low, high = int(span[1]), int(span[2] or span[1])
        return list(range(low, high + 1)) if low >= 1 and high <= len(finds) else []
    return [
        number
        for number, find in enumerate(finds, 1)
        if folded(term)
        in (folded(find.room or "no room"), folded(find.type), folded(f"{find.type}s"))
    ]
