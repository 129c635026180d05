"""What is wrong with an answer that was typed."""

from pydantic import TypeAdapter, ValidationError

from dobby.house.scalars import Name
from dobby.values.failures import Failure
from dobby.wording import Message, say

_NAME: TypeAdapter[str] = TypeAdapter(Name)


class WrongField(Failure):
    """What was given for one field does not work."""

    def __init__(self, field: str, sentence: Message) -> None:
        super().__init__(sentence)
        self.field = field


def wrong_with_name(name: str) -> Message | None:
    try:
        _NAME.validate_python(name)
    except ValidationError:
        return say("Write a name of up to 100 characters.")
    return None
