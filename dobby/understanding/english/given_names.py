"""The name that somebody gives a schedule or a watch, taken out of their sentence."""

import re

from dobby.understanding.english.words import QUOTES

_NAME = r"(?P<name>[\"“'‘][^\"“”]+[\"”'’]|[^,;:?!\"“”]+?)"
_LAST = re.compile(
    r"(?i)[\s,;.]+(?:and )?(?:(?:call|name|label) (?:it|this|that)(?:"
    rf" one)?|called|named)\s+{_NAME}"
    r"(?:,? (?:please|thanks|thank you))?[.!\s]*$"
)
_FIRST = re.compile(
    r"(?i)(?:(?:please )?(?:create|make|add|set up|start) )?(?:an? )?(?:new"
    r" )?(?:schedule|timer|watch|alert)"
    rf" (?:called|named) {_NAME}(?:[:,]| that| to| which)\s+"
)
# More of the request, and no name.
_MORE = re.compile(r"(?i)\b(except|unless|if|but|not|until|then|(at|in|for) \d|(call|name) it)")


def unnamed(text: str) -> tuple[str, str | None]:
    found = _LAST.search(text) or _FIRST.match(text)
    if not found or (found["name"][0] not in QUOTES and _MORE.search(found["name"])):
        return text, None
    return text[: found.start()] + text[found.end() :], found["name"].strip(QUOTES) or None
