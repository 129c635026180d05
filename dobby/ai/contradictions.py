"""Whether a model's command does something else to a device than the words say."""

import re
from collections.abc import Iterator, Sequence

from dobby.readings.latest import View
from dobby.understanding.english.words import Words, numbers_at
from dobby.understanding.fragments import CommandReader
from dobby.understanding.intents import BoundCommand, RunCommands

_OPPOSITES = (
    ({"on"}, {"off"}),
    ({"open"}, {"close", "shut"}),
    ({"secure", "lock"}, {"unlock"}),
    ({"up", "raise", "increase"}, {"down", "lower", "decrease", "reduce"}),
    ({"arm"}, {"disarm"}),
    ({"mute"}, {"unmute"}),
)
_ENDING = ("turn_off", "pause", "stop", "dock", "close", "mute")
_CEASING = re.compile(r"\b(stop|quit|skip|cease) \w+ing\b")
_DESCRIBING = frozenset({"left", "leave", "is", "are", "was", "still", "with", "have", "had"})
_BEFORE, _AFTER = 6, 5  # Words around a name that may be its command.


def contradicts(
    command: BoundCommand,
    choice: RunCommands,
    words: Words,
    near: Sequence[range],
    resolver: CommandReader,
    view: View,
) -> bool:
    """Whether the words ask for something else. `near` is where they name the device."""
    own = [it for it in choice.commands if it.device == command.device]
    said = [it for at in near for it in _as_phrased(command.device, words, at, resolver)]
    if said:
        is_other = not any(_agree(one, other) for one in said for other in own)
    else:
        is_other = _is_reversed(command, words)
    return is_other or _has_another_number(command, words, view)


def _as_phrased(
    device: str, words: Words, at: range, resolver: CommandReader
) -> Iterator[BoundCommand]:
    """What the grammar makes of the longest stretch around a name that it can read."""
    spans = (
        range(start, end)
        for start in range(max(0, at.start - _BEFORE), at.start + 1)
        for end in range(at.stop, min(len(words), at.stop + _AFTER) + 1)
        if _DESCRIBING.isdisjoint(words[max(0, start - 2) : start])
    )
    for span in sorted(spans, key=len, reverse=True):
        if isinstance(found := resolver.read(words[span.start : span.stop]), RunCommands):
            yield from (it for it in found.commands if it.device == device)
            return


def _ends(command: BoundCommand) -> bool:
    values = command.arguments.values()
    return command.tool.action.name in _ENDING or "off" in values or 0 in values


def _is_upward(change: object) -> bool:
    return change == "up" or (isinstance(change, int | float) and change > 0)


def _agree(said: BoundCommand, chosen: BoundCommand) -> bool:
    """Whether the two agree. Words that were not read may refine a plain "on", or a step."""
    if not said.arguments or said.arguments.get("mode") in ("on", "off"):
        is_a_part_way = chosen.tool.action.name == "set_position"
        return _ends(said) == _ends(chosen) or is_a_part_way
    if said.tool is not chosen.tool:
        return False
    if "change" in said.arguments:
        change = chosen.arguments.get("change")
        return change is None or _is_upward(change) == _is_upward(said.arguments["change"])
    wanted = {name: it for name, it in said.arguments.items() if name not in ("item", "query")}
    if "temperature" in wanted:  # The device's own doubt asks, if its mode is against these.
        left_out = {"bound", "mode", "end"} - chosen.arguments.keys()
        wanted = {name: it for name, it in wanted.items() if name not in left_out}
    return all(
        str(chosen.arguments.get(name)).casefold() == str(it).casefold()
        for name, it in wanted.items()
    )


def _is_reversed(command: BoundCommand, words: Words) -> bool:
    if _CEASING.search(" ".join(words)) and not command.arguments and not _ends(command):
        return True
    chosen = set(command.tool.action.name.split("_"))
    if (change := command.arguments.get("change")) is not None:
        chosen.add("up" if _is_upward(change) else "down")
    said = {
        word for at, word in enumerate(words) if _DESCRIBING.isdisjoint(words[max(0, at - 4) : at])
    }
    return any(
        chosen & one and other & said and not one & said
        for pair in _OPPOSITES
        for one, other in (pair, pair[::-1])
    )


def _has_another_number(command: BoundCommand, words: Words, view: View) -> bool:
    """Whether it has a number that was not said. A server may turn 120 into its schema's most."""
    name = view.house.devices[command.device].name
    said = {
        abs(number)
        for at in range(len(words))
        for number, _ in numbers_at(words, at)
        if words[at] != "one"
    }
    said -= {float(it) for it in re.findall(r"\d+", name)}
    chosen = {abs(it) for it in command.arguments.values() if isinstance(it, int | float)}
    return bool(said and chosen - said)
