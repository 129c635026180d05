"""Finding a command's numbers, options and text in a sentence of any shape."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import Any, NamedTuple

from dobby.understanding.english.words import Words, numbers_at, words_of
from dobby.understanding.parsers.encoder.command_forms import CHANGE, Form, percent_argument
from dobby.understanding.parsers.encoder.mentions import Mentions
from dobby.understanding.parsers.templates import Quoted
from dobby.understanding.tools import Tool

_UNITS = frozenset({"%", "percent", "per", "°", "degree", "degrees", "k", "kelvin"})
_SCALES = {"c": "C", "celsius": "C", "centigrade": "C", "f": "F", "fahrenheit": "F"}
_COUNTED = frozenset({"notch", "notches", "step", "steps", "level", "levels", "more", "cups"})
_LEVELS = [
    (re.compile(rf"\b({pattern})\b"), level)
    for pattern, level in (
        (r"max\w*|full|fullest|(high|loud|bright|fast)est|as (high|loud|bright|fast) as", 100),
        (r"three quarters", 75),
        (r"half|halfway|medium|middle|mid", 50),
        (r"quarter", 25),
        (r"min|minimum|(low|quiet|soft|dimm|dark|slow)est|as (low|quiet|dim|slow) as", 10),
    )
]
OTHER_NAMES = {
    "violet": "purple", "lilac": "purple", "lavender": "purple", "indigo": "purple",
    "cyan": "turquoise", "teal": "turquoise", "aqua": "turquoise", "amber": "orange",
    "gold": "yellow", "golden": "yellow", "crimson": "red", "scarlet": "red", "lime": "green",
    "navy": "blue", "rose": "pink", "reddish": "red", "bluish": "blue", "greenish": "green",
    "redder": "red", "bluer": "blue", "greener": "green", "pinker": "pink", "whiter": "white",
    "yellowish": "yellow", "pinkish": "pink",
}  # fmt: skip
# What is said around an item or a title.
_AROUND_TEXT = frozenset(
    """
    im ive weve were short
    i we am are is have has had got get need needs want would like love fancy could can you me us
    the a an some any more my our to on onto in into from of off out for it that this and so do go
    run ran running low almost nearly all add put stick pop write jot note down include buy bought
    pick picked up already done did finished tick check cross mark as remove delete take drop rid
    scratch erase strike play playing hear listen listening mood bit little music by something
    lets with should be goes back list complete completed throw spin blast song songs
    """.split()  # noqa: SIM905
)


class _Number(NamedTuple):
    value: float
    is_a_step: bool  # "By 10".
    is_marked: bool  # A word beside it says that it is a level or a step.


def values_for(tool: Tool, form: Form, said: Mentions) -> dict[str, Any] | None:
    """The slots for this form. None if a value is missing, or one was said that it cannot take."""
    numbers = list(_numbers(said.rest))
    if form.change or form.numbers:
        return _amount(tool, form, said.rest, numbers)
    if any(it.is_marked for it in numbers):
        return None
    if form.option:
        option = option_in(tool, said)
        return {form.option: option} if option else None
    if form.text:
        text = _own_words(said)
        return {form.text: Quoted("text", text)} if text else None
    return None if not form.fixed and _names_a_mode(tool, said) else dict(form.fixed)


def _names_a_mode(tool: Tool, said: Mentions) -> bool:
    """A mode that was asked for is never left out, even if the device lacks it."""
    return "mode" in tool.action.arguments.model_fields and "mode" in said.rest


def option_in(tool: Tool, said: Mentions) -> str | None:
    """The longest option that was said, and of those the last: "from red to green"."""
    text = f" {' '.join(OTHER_NAMES.get(it, it) for it in said.rest)} "
    spelled = {it: " ".join(words_of(it)) for it in sorted(said.lexicon.options(tool))}
    found = [it for it, words in spelled.items() if f" {words} " in text]
    found = [it for it in found if spelled[it] not in ("on", "off", "none", "")]  # Directions.
    return min(
        found, key=lambda it: (-len(spelled[it].split()), -text.rfind(spelled[it])), default=None
    )


def ends_with_an_option(tool: Tool, said: Mentions) -> bool:
    """As "go green" and "pink in the bedroom" do. In "a green salad" it describes a thing."""
    is_last = said.places and said.places[0].stop == len(said.words)
    words = said.words[: said.places[0].start] if is_last else said.words
    last = [OTHER_NAMES.get(it, it) for it in words if it not in ("in", "the", "my")][-1:]
    return any(it in said.lexicon.options(tool) for it in last)


def has_a_level(tool: Tool, words: Words) -> bool:
    return any(it.is_marked for it in _numbers(words)) or _level(tool, words) is not None


def _amount(tool: Tool, form: Form, words: Words, numbers: list[_Number]) -> dict[str, Any] | None:
    takes = tool.action.arguments.model_fields
    scale = next((_SCALES[it] for it in words if it in _SCALES), None)
    unit = {"unit": scale} if scale and numbers and "unit" in takes else {}
    numbers = [it for it in numbers if it.is_marked] or numbers
    if len(form.numbers) > 1:
        values = sorted(it.value for it in numbers)
        is_whole = len(values) == len(form.numbers)
        return dict(zip(form.numbers, values, strict=True)) | unit if is_whole else None
    outright = form.numbers[0] if form.numbers else next(it for it in takes if it != CHANGE)
    is_percent = not {"%", "percent"}.isdisjoint(words)
    if len(numbers) > 1 or (is_percent and "temperature" in outright):
        return None
    if percent_argument(tool) and not {"°", "degree", "degrees", "kelvin"}.isdisjoint(words):
        return None
    if numbers and numbers[0].is_a_step:
        sign = -1 if form.change == "down" else 1
        return {CHANGE: sign * numbers[0].value, **unit} if form.change else None
    if numbers:
        return {outright: numbers[0].value, **unit}
    if (level := _level(tool, words)) is not None:
        return {outright: level}
    return {CHANGE: form.change} if form.change else None


def _level(tool: Tool, words: Words) -> int | None:
    text = " ".join(words)
    levels = (level for pattern, level in _LEVELS if pattern.search(text))
    return next(levels, None) if percent_argument(tool) else None


def _numbers(words: Words) -> Iterator[_Number]:
    at = 0
    while at < len(words):
        value, end = max(numbers_at(words, at), key=lambda it: it[1], default=(None, at + 1))
        before, after = words[:at][-1:], words[end:]
        has_a_unit = not _UNITS.isdisjoint(after[:1])
        is_a_count = not _COUNTED.isdisjoint(after[:1]) or (words[at] == "one" and not has_a_unit)
        if value is not None and not is_a_count:
            is_a_step = before in (("by",), ("another",)) or (
                before != ("to",)
                and (
                    before in (("up",), ("down",))
                    or "off" in after[:2]
                    or any(it.endswith("er") or it in ("more", "less") for it in after[1:2])
                )
            )
            yield _Number(value, is_a_step, has_a_unit or is_a_step or before == ("to",))
        at = end


def _own_words(said: Mentions) -> Words:
    """The one stretch that is neither a name in the house nor the talk around an item."""
    named = {
        at for it in (*said.devices, *said.places) if it.is_firm for at in range(it.start, it.stop)
    }
    own = [at for at, it in enumerate(said.words) if at not in named and it not in _AROUND_TEXT]
    runs = [list(run) for _, run in groupby(enumerate(own), lambda it: it[1] - it[0])]
    if not runs or len(runs) > 2 or named.intersection(range(own[0], own[-1])):
        return ()
    return said.words[own[0] : own[-1] + 1] if own[-1] - own[0] <= len(own) else ()
