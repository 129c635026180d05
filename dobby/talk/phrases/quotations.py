"""The household's own words inside a command: a title to play, or items for a list."""

import re
from dataclasses import replace

from dobby.talk.phrases.meanings import Command, Order
from dobby.talk.phrases.templates import Quoted
from dobby.values.text import folded

QUOTES = "\"'“”‘’ "
# They may hold anything, so a time, a condition or a second command would go unnoticed.
_A_COMMAND = (
    r"\b(and|then) (turn|switch|set|put|add|play|close|open|lock|dim|start|stop|pause|remove)\b"
    r"|^(some ?thing|anything|everything|it|that|this|them|stuff|things?|an item)$|"
    r" (as well|too|again|instead)$"
)
_NOT_NOW = (
    r"\b(tomorrow|tonight|later|when|if|unless|until|after|before|every|except|not|dont|then"
    r"|(at|in|for) (\d+|an?|half|noon|midnight)|seconds?|minutes?|hours?|oclock|[ap]m"
    r"|(mon|tues|wednes|thurs|fri|satur|sun)days?|this (morning|afternoon|evening))\b"
)
_A_PLACE = (
    r"\b(in|on|to|onto|from|at|with|through|upstairs|downstairs|outside|degrees?|percent)\b|[%°]"
)
_UNFIT = {
    "text": re.compile(_A_COMMAND),
    "title": re.compile(f"{_A_COMMAND}|{_NOT_NOW}"),
    "alone": re.compile(f"{_A_COMMAND}|{_NOT_NOW}|{_A_PLACE}|^add "),
}
_ONE_THING = re.compile(r"mac(aroni)? and cheese|fish and chips|half and half|salt and vinegar")
_LONGEST_ITEM = 2  # Words. "Wash and dry the car" is one job.


def is_fit(quoted: Quoted) -> bool:
    return not _UNFIT[quoted.form].search(" ".join(quoted.words))


def itemised(order: Order, typed: str) -> Order:
    """Rice and onions are two things, unless they stand in quotation marks."""
    if re.search('["“”]', typed):
        return order
    return replace(order, commands=tuple(each for it in order.commands for each in _items(it)))


def _items(command: Command) -> list[Command]:
    name = command.tool.action.itemises
    if not name or _ONE_THING.search(folded(text := command.arguments[name])):
        return [command]
    items = re.split(r",? (?:and|&) |, ", text, flags=re.IGNORECASE)
    longest = _LONGEST_ITEM * (2 if ", " in text else 1)
    if not all(0 < len(item.split()) <= longest for item in items):
        return [command]
    return [replace(command, arguments={name: item.strip()}) for item in dict.fromkeys(items)]
