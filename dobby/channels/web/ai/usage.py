"""How much of the AI has been used, as the pages say it."""

from babel.numbers import format_decimal

from dobby.channels.reader import READER_LANGUAGE
from dobby.wording import Message, say_plural


def turns(used: int, cap: int | None = None) -> Message:
    """Such as "3 turns" or "3 of 200 turns"."""
    if cap is None:
        return say_plural("{used} turn", "{used} turns", used, used=_grouped(used))
    return say_plural(
        "{used} of {cap} turn", "{used} of {cap} turns", cap, used=_grouped(used), cap=_grouped(cap)
    )


def tokens(used: int, cap: int | None = None) -> Message:
    """Such as "1,200 tokens" or "1,200 of 500,000 tokens"."""
    if cap is None:
        return say_plural("{used} token", "{used} tokens", used, used=_grouped(used))
    return say_plural(
        "{used} of {cap} token",
        "{used} of {cap} tokens",
        cap,
        used=_grouped(used),
        cap=_grouped(cap),
    )


def _grouped(number: int) -> str:
    return format_decimal(number, locale=READER_LANGUAGE.get().code)
