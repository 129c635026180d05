"""Text that is safe to store, comparing names, and English for the CLI, logs and prompts."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from typing import Annotated

from pydantic import AfterValidator, ValidationError

from dobby.values.validation_errors import own_complaint
from dobby.wording import Message, say, verbatim

# PostgreSQL stores neither of these.
_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")
# The same in JSON. An escaped backslash and a whole pair are matched so as to be passed over.
_UNSTORABLE_ESCAPE = re.compile(
    r"\\\\|\\ud[89ab]..\\ud[c-f]..|(\\u0000|\\ud[89a-f]..)", re.IGNORECASE
)
# Only on Latin and Greek letters. In other scripts a mark makes another letter, or is a vowel.
_ACCENTS = re.compile("(?<=[a-zα-ω])[\u0300-\u036f]+")
_PLAIN_LETTERS = str.maketrans(
    {"ł": "l", "ø": "o", "đ": "d", "ð": "d", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th", "ё": "е"}
)
_DIGRAPHS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ø": "oe", "å": "aa"})


def _storable(text: str) -> str:
    if found := _UNSTORABLE.search(text):
        is_nul = found[0] == "\x00"
        raise ValueError(
            say("it contains a NUL character") if is_nul else say("it contains broken Unicode")
        )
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


def unaccented(text: str) -> str:
    """In lower case, as it is typed on a keyboard with no accents: "Światło" is "swiatlo"."""
    if text.isascii():
        return text.lower()
    letters = unicodedata.normalize("NFD", text.casefold().translate(_PLAIN_LETTERS))
    return unicodedata.normalize("NFC", _ACCENTS.sub("", letters))


def plain_spellings(text: str) -> set[str]:
    """The ways to type it with no accents: "Küche" is "kuche" or "kueche"."""
    spelled_out = unicodedata.normalize("NFC", text.casefold()).translate(_DIGRAPHS)
    return {unaccented(text), unaccented(spelled_out)}


def first_problem(error: ValidationError) -> Message:
    """Why some JSON was not accepted, as a clause."""
    problem = error.errors()[0]
    name = scrub(".".join(map(str, problem["loc"])), 60)
    match problem["type"]:
        case "json_invalid":
            return say("it is not valid JSON ({error})", error=str(problem["ctx"]["error"]))
        case "missing":
            return say("“{name}” is missing", name=name)
        case "extra_forbidden":
            return say("there is no “{name}” here", name=name)
        case "model_type" | "dict_type" if not name:
            return say("it should be a JSON object")
    theirs = problem["msg"].replace("Input should", "it should")  # Pydantic has only English.
    why = own_complaint(problem) or verbatim(theirs[:1].lower() + theirs[1:])
    return say("“{name}” is wrong: {why}", name=name, why=why) if name else why


def counted(count: int, noun: str) -> str:
    return (
        f"{count} {noun}{'' if count == 1 else 'es' if noun.endswith(('ch', 'sh', 's')) else 's'}"
    )


def has_phrase(text: str, phrase: str) -> bool:
    """Whether the phrase's words are in the text, in order, whatever their case and punctuation."""
    whole, part = (" ".join(re.findall(r"\w+", it.casefold())) for it in (text, phrase))
    return bool(part) and f" {part} " in f" {whole} "
