"""Working on a message's parts, so that no code has to edit rendered text."""

from dataclasses import replace
from typing import Any

from dobby.wording.messages import Capitalised, Listing, Message, Plural, Series, Template


def substituted(message: Message, old: Message, new: Message) -> Message:
    """The message with `new` wherever the phrase `old` is within it."""

    def inner(part: Any) -> Any:
        return substituted(part, old, new) if isinstance(part, Message) else part

    if message == old:
        return new
    match message:
        case Template() | Plural():
            arguments = {name: inner(value) for name, value in message.arguments.items()}
            return replace(message, arguments=arguments)
        case Series():
            return replace(message, parts=tuple(map(inner, message.parts)))
        case Listing():
            return replace(message, items=tuple(map(inner, message.items)))
        case Capitalised():
            return replace(message, phrase=inner(message.phrase))
    return message


def parts_of(message: Message) -> list[Message]:
    """What `sentences` put in a row, however deeply."""
    if isinstance(message, Series) and message.separator == " ":
        return [inner for part in message.parts for inner in parts_of(part)]
    return [message]
