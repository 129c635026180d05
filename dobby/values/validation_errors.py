"""A validator's complaint, in a person's words."""

from pydantic_core import ErrorDetails

from dobby.wording.figures import figure

_NUMBER = "write a plain number, such as 72 or 21.5"
_WHOLE_NUMBER = "write a whole number, such as 20"
_CLAUSES = {
    "missing": "this is needed",
    "string_too_short": "this is needed",
    "too_short": "choose at least {min_length}",
    "too_long": "choose at most {max_length}",
    "string_too_long": "use at most {max_length} characters",
    "float_parsing": _NUMBER,
    "float_type": _NUMBER,
    "finite_number": _NUMBER,
    "int_parsing": _WHOLE_NUMBER,
    "int_from_float": _WHOLE_NUMBER,
    "int_type": _WHOLE_NUMBER,
    "greater_than": "it must be more than {gt}",
    "greater_than_equal": "it must be at least {ge}",
    "less_than": "it must be less than {lt}",
    "less_than_equal": "it must be at most {le}",
    "enum": "choose {expected}",
    "literal_error": "choose {expected}",
    "bool_parsing": "write yes or no",
    "bool_type": "write yes or no",
    "extra_forbidden": "that is not asked for here",
}


def complaint(error: ErrorDetails) -> str:
    """Return what is wrong with a value, as a clause."""
    details = error.get("ctx", {})
    if error["type"] == "value_error":  # Dobby's own words.
        return str(details["error"])
    words = {
        name: figure(it) if isinstance(it, float) else str(it).replace("'", "")
        for name, it in details.items()
    }
    is_text = isinstance(error["input"], str) and error["type"] in ("too_short", "too_long")
    kind = f"string_{error['type']}" if is_text else error["type"]
    return _CLAUSES.get(kind, "that cannot be used here").format(**words)
