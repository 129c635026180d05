"""Rendering the messages within data that is about to become JSON."""

from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from typing import Any

from dobby.wording.language import Language
from dobby.wording.messages import Message

_PLAIN = frozenset({str, int, float, bool, type(None)})  # Most values, which need no other test.


def with_messages_rendered(data: Any, language: Language) -> Any:
    """A copy in which each message is text. Dataclasses become dictionaries."""
    if type(data) in _PLAIN:
        return data
    if isinstance(data, Message):
        return data.render(language)
    if isinstance(data, Mapping):
        return {key: with_messages_rendered(value, language) for key, value in data.items()}
    if isinstance(data, list | tuple):
        return [with_messages_rendered(value, language) for value in data]
    if is_dataclass(data):
        names = (field.name for field in fields(data))
        return {name: with_messages_rendered(getattr(data, name), language) for name in names}
    return data
