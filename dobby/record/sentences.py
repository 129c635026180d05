"""A message in a row: its English in a text column, and its stored form in `message`."""

from typing import Any

from dobby.wording import Message, from_stored, to_stored


def message_columns(text_column: str, message: Message) -> dict[str, Any]:
    """Somebody's own words need no stored form, so `message` is null for them."""
    stored = to_stored(message)
    return {text_column: str(message), "message": None if isinstance(stored, str) else stored}


def message_from(text: str, stored: Any) -> Message:
    """The message in those two columns. With no stored form, its text stays as it is."""
    return from_stored(text if stored is None else stored)
