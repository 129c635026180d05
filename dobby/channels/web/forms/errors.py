"""What is wrong with a form, as a sentence for the field at fault."""

from collections.abc import Mapping
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from dobby.services.drafts.parts import Unreadable
from dobby.values.validation_errors import complaint
from dobby.wording import Message, say

Shape = TypeVar("Shape", bound=BaseModel)


def validated(shape: type[Shape], given: Mapping[str, Any]) -> Shape:
    """Return the values as a model, or raise `Unreadable` for the first field that is wrong."""
    try:
        return shape.model_validate(given)
    except ValidationError as error:
        raise Unreadable(*first_error(error)) from None


def first_error(error: ValidationError) -> tuple[str, Message]:
    """Return the first field that is wrong, and why. The field is "" if no one is at fault."""
    first = error.errors()[0]
    return str(first["loc"][0]) if first["loc"] else "", as_sentence(complaint(first))


def as_sentence(clause: Message) -> Message:
    """Return a clause with a capital and a full stop."""
    return say("{clause}.", clause=clause)
