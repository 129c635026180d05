"""Numbers in a form's text, for a reader who writes "2.500" and "21,5"."""

import re

from dobby.channels.reader import READER_LANGUAGE

_GROUPED = re.compile(r"(?<![\d.,])[1-9]\d{0,2}(?:[.\s]\d{3})+(?![\d.])")


def uses_a_decimal_comma() -> bool:
    return READER_LANGUAGE.get().decimal_sign == ","


def as_the_reader_writes(text: str) -> str:
    """Return the text with the reader's decimal sign in each of its numbers."""
    return re.sub(r"(?<=\d)\.(?=\d)", ",", text) if uses_a_decimal_comma() else text


def with_plain_numbers(typed: str) -> str:
    """Return the text with "2.500" as 2500 and "21,5" as 21.5, if that is what its writer meant."""
    if not uses_a_decimal_comma():
        return typed
    ungrouped = _GROUPED.sub(lambda found: re.sub(r"\D", "", found[0]), typed)
    return re.sub(r"(?<=\d),(?=\d)", ".", ungrouped)
