"""Text that is safe to keep, and the small grammar of Dobby's sentences."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from typing import Annotated

from pydantic import AfterValidator, ValidationError

# PostgreSQL stores neither of these.
_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")
# The same in JSON. An escaped backslash and a whole pair are matched so as to be passed over.
_UNSTORABLE_ESCAPE = re.compile(
    r"\\\\|\\ud[89ab]..\\ud[c-f]..|(\\u0000|\\ud[89a-f]..)", re.IGNORECASE
)


def _storable(text: str) -> str:
    if found := _UNSTORABLE.search(text):
        what = "a NUL character" if found[0] == "\x00" else "broken Unicode"
        raise ValueError(f"it contains {what}")
    return text


Text = Annotated[str, AfterValidator(_storable)]


def scrub(text: str, longest: int = 255) -> str:
    """Make another program's text storable. People's text is refused instead: see `Text`."""
    return _UNSTORABLE.sub("\ufffd", text[:longest])


def scrub_json(document: str) -> str:
    """Make every key and string in a JSON document storable, without parsing it."""
    if "\\u" not in document:
        return document
    return _UNSTORABLE_ESCAPE.sub(lambda found: r"\ufffd" if found[1] else found[0], document)


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def listing(items: Iterable[str], word: str = "and") -> str:
    *rest, last = list(items) or [""]
    return f"{', '.join(rest)} {word} {last}" if rest else last


@lru_cache(maxsize=1024)
def folded(text: str) -> str:
    """For telling whether two spellings are one name: "HDMI 1", "hdmi_1" and "hdmi1" are."""
    text = unicodedata.normalize("NFKC", text).casefold()
    return re.sub(r"[\s_/'’.,!-]", "", text) or text


def first_problem(error: ValidationError) -> str:
    """Why some JSON was not accepted, as a clause."""
    problem = error.errors()[0]
    name = scrub(".".join(map(str, problem["loc"])), 60)
    match problem["type"]:
        case "json_invalid":
            return f"it is not valid JSON ({problem['ctx']['error']})"
        case "missing":
            return f"“{name}” is missing"
        case "extra_forbidden":
            return f"there is no “{name}” here"
        case "model_type" | "dict_type" if not name:
            return "it should be a JSON object"
    why = problem["msg"].removeprefix("Value error, ").replace("Input should", "it should")
    return f"“{name}” is wrong: {why[:1].lower()}{why[1:]}" if name else why


def counted(count: int, noun: str) -> str:
    return (
        f"{count} {noun}{'' if count == 1 else 'es' if noun.endswith(('ch', 'sh', 's')) else 's'}"
    )


def has_phrase(text: str, phrase: str) -> bool:
    """Whether the phrase's words are in the text, in order, whatever their case and punctuation."""
    whole, part = (" ".join(re.findall(r"\w+", it.casefold())) for it in (text, phrase))
    return bool(part) and f" {part} " in f" {whole} "
