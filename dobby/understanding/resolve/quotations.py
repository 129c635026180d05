"""The household's own words inside a command: a title to play, or items for a list."""

import re
from dataclasses import replace

from dobby.understanding.english.caveats import VERBS, has_a_caveat
from dobby.understanding.english.words import pauses_after
from dobby.understanding.intents import BoundCommand, Intent, RunCommands, RunLater
from dobby.understanding.parsers.templates import Quoted

# Quoted words may hold anything, so a time, a condition or a second command would go unnoticed.
_A_COMMAND = (
    rf"\b(and|then) ({'|'.join(sorted(VERBS))})\b|\b(no|sorry|oops|actually|wait)\b"
    r"|^(some ?thing|anything|everything|nothing|it|that|this|them|stuff|things?|an item)$"
    r"| (as well|too|again|instead|and|or)$"
)
_NO_TITLE = r"\b(except|but|then|is|(at|in|for) (\d+|an?|half))\b| (on|off)$"
_A_PLACE = r"\b(in|on|to|onto|from|at|with|through|(up|down)stairs|outside|degrees?|percent)\b|[%°]"
_UNFIT = {
    "text": re.compile(_A_COMMAND),
    "title": re.compile(f"{_A_COMMAND}|{_NO_TITLE}"),
    "alone": re.compile(f"{_A_COMMAND}|{_NO_TITLE}|{_A_PLACE}|^add "),
}
_ONE_THING = re.compile(r"mac(aroni)? and cheese|fish and chips|half and half|salt and vinegar")
_A_NAME = re.compile(r"\b[A-Z]\S* & [A-Z]")
# It does not count towards an item's length: "a loaf of bread" is one word's worth.
_AN_AMOUNT = re.compile(
    r"(?i)^(an?|some|half an?|\d+|two|three|four|five|six|ten|twelve) (\w+ (\w+ )?of )?"
)
_LONGEST_ITEM = 2  # Words. "Wash and dry the car" is one job.


def is_fit(quoted: Quoted) -> bool:
    """Whether the words can safely be taken as a title or an item."""
    words = quoted.words
    if [at for at, word in enumerate(words) if word in '"“”'] == [0, len(words) - 1]:
        return True
    if quoted.form != "text" and (has_a_caveat(words) or any(map(pauses_after, words[:-1]))):
        return False
    return not _UNFIT[quoted.form].search(" ".join(words))


def itemised(intent: Intent, typed: str) -> Intent:
    """With a command for each item: rice and onions are two, unless they are in quotation marks."""
    if isinstance(intent, RunLater) and isinstance(intent.what, RunCommands):
        return replace(intent, what=_one_by_one(intent.what, typed))
    return _one_by_one(intent, typed) if isinstance(intent, RunCommands) else intent


def _one_by_one(run: RunCommands, typed: str) -> RunCommands:
    if not any(it.tool.action.itemises for it in run.commands) or re.search('["“”]', typed):
        return run
    return replace(run, commands=tuple(item for it in run.commands for item in _items(it)))


def _items(command: BoundCommand) -> list[BoundCommand]:
    name = command.tool.action.itemises
    if not name or _ONE_THING.search((text := command.arguments[name]).casefold()):
        return [command]
    # Between just two words, an ampersand makes a name: "Ben & Jerry's".
    joins = "and|&" if ", " in text and not _A_NAME.search(text) else "and"
    items = re.split(f",? (?:{joins}) |, ", text, flags=re.IGNORECASE)
    longest = _LONGEST_ITEM * (2 if ", " in text else 1)
    if not all(0 < len(_AN_AMOUNT.sub("", item).split()) <= longest for item in items):
        return [command]
    return [replace(command, arguments={name: item.strip()}) for item in dict.fromkeys(items)]
