"""How much of the AI has been used, as the pages say it."""

from dobby.wording import Message, grouped, say_plural


def turns(used: int, cap: int | None = None) -> Message:
    """Such as "3 turns" or "3 of 200 turns"."""
    if cap is None:
        return say_plural("{used} turn", "{used} turns", used, used=grouped(used))
    return say_plural(
        "{used} of {cap} turn", "{used} of {cap} turns", cap, used=grouped(used), cap=grouped(cap)
    )


def tokens(used: int, cap: int | None = None) -> Message:
    """Such as "1,200 tokens" or "1,200 of 500,000 tokens"."""
    if cap is None:
        return say_plural("{used} token", "{used} tokens", used, used=grouped(used))
    return say_plural(
        "{used} of {cap} token",
        "{used} of {cap} tokens",
        cap,
        used=grouped(used),
        cap=grouped(cap),
    )
