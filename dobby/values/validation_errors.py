"""A validator's complaint, in a person's words."""

import re
from collections.abc import Callable, Mapping
from typing import Any

from pydantic_core import ErrorDetails

from dobby.wording import Message, one_of, say, verbatim

_NEEDED = say("this is needed")
_NUMBER = say("write a plain number, such as 72 or 21.5")
_WHOLE_NUMBER = say("write a whole number, such as 20")
_YES_OR_NO = say("write yes or no")
_FIXED = {
    **dict.fromkeys(("missing", "string_too_short"), _NEEDED),
    **dict.fromkeys(("float_parsing", "float_type", "finite_number"), _NUMBER),
    **dict.fromkeys(("int_parsing", "int_from_float", "int_type"), _WHOLE_NUMBER),
    **dict.fromkeys(("bool_parsing", "bool_type"), _YES_OR_NO),
    "extra_forbidden": say("that is not asked for here"),
}
# Each is given the error's context.
_WITH_A_LIMIT: Mapping[str, Callable[[Mapping[str, Any]], Message]] = {
    "too_short": lambda limit: say("choose at least {count}", count=limit["min_length"]),
    "too_long": lambda limit: say("choose at most {count}", count=limit["max_length"]),
    "string_too_long": lambda limit: say(
        "use at most {count} characters", count=limit["max_length"]
    ),
    "greater_than": lambda limit: say("it must be more than {limit}", limit=limit["gt"]),
    "greater_than_equal": lambda limit: say("it must be at least {limit}", limit=limit["ge"]),
    "less_than": lambda limit: say("it must be less than {limit}", limit=limit["lt"]),
    "less_than_equal": lambda limit: say("it must be at most {limit}", limit=limit["le"]),
}


def complaint(error: ErrorDetails) -> Message:
    """What is wrong with a value, as a clause."""
    if own := own_complaint(error):
        return own
    kind, context = error["type"], error.get("ctx", {})
    if isinstance(error["input"], str) and kind in ("too_short", "too_long"):
        kind = f"string_{kind}"
    if kind in ("enum", "literal_error"):
        # Pydantic gives the choices only as an English list: 'a', 'b' or 'c'.
        choices = re.split(r", | or ", context["expected"].replace("'", ""))
        return say("choose {choices}", choices=one_of(choices))
    if kind in _WITH_A_LIMIT:
        return _WITH_A_LIMIT[kind](context)
    return _FIXED.get(kind) or say("that cannot be used here")


def own_complaint(error: ErrorDetails) -> Message | None:
    """What one of Dobby's validators gave its `ValueError`, or None for an error of pydantic's."""
    if error["type"] != "value_error":
        return None
    raised = error["ctx"]["error"]
    given = next(iter(getattr(raised, "args", ())), None)
    return given if isinstance(given, Message) else verbatim(str(raised))
