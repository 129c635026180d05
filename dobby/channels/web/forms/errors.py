"""A validator's complaints, as sentences for a person."""

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from dobby.values.text import capital
from dobby.values.units import figure

_NUMBER, _WHOLE_NUMBER = "Write a number, such as 20.", "Write a whole number, such as 20."
_SENTENCES = {
    "missing": "This is needed.",
    "string_too_short": "This is needed.",
    "too_short": "Choose at least {min_length}.",
    "too_long": "Choose at most {max_length}.",
    "string_too_long": "Use at most {max_length} characters.",
    "float_parsing": _NUMBER,
    "float_type": _NUMBER,
    "finite_number": _NUMBER,
    "int_parsing": _WHOLE_NUMBER,
    "int_from_float": _WHOLE_NUMBER,
    "int_type": _WHOLE_NUMBER,
    "greater_than": "It must be more than {gt}.",
    "greater_than_equal": "It must be at least {ge}.",
    "less_than": "It must be less than {lt}.",
    "less_than_equal": "It must be at most {le}.",
    "enum": "Choose {expected}.",
    "literal_error": "Choose {expected}.",
    "bool_parsing": "Choose yes or no.",
    "extra_forbidden": "That is not asked for here.",
}


def plain_errors(error: ValidationError) -> dict[str | None, str]:
    """Return one sentence for each field that is wrong, under None if it is about no one field."""
    found: dict[str | None, str] = {}
    for each in error.errors():
        found.setdefault(str(each["loc"][0]) if each["loc"] else None, _plain(each))
    return found


def _plain(error: ErrorDetails) -> str:
    details = error.get("ctx", {})
    if error["type"] == "value_error":  # Dobby's own words.
        return capital(str(details["error"]).rstrip(".")) + "."
    words = {
        name: figure(it) if isinstance(it, float) else str(it).replace("'", "")
        for name, it in details.items()
    }
    return _SENTENCES.get(error["type"], "That cannot be used here.").format(**words)
