"""The house file's `announcements` section."""

import re
from typing import Annotated

from pydantic import AfterValidator, BeforeValidator

from dobby.house import scalars
from dobby.house.sections import Section
from dobby.wording import say


def _an_engine(entity: object) -> object:
    if not str(entity).lower().startswith("tts."):
        raise ValueError(say("name a text-to-speech entity, such as tts.piper"))
    return entity


def _a_language(code: str) -> str:
    if not re.fullmatch(r"[A-Za-z]{2,3}([-_][A-Za-z0-9]{2,8}){0,2}", code):
        raise ValueError(say("write a language as the engine lists it, such as en_GB or de"))
    return code


class Announcements(Section):
    """How speakers speak, and when nothing does. A satellite has its own pipeline's voice."""

    engine: Annotated[scalars.Entity, BeforeValidator(_an_engine)] | None = None
    language: Annotated[scalars.Name, AfterValidator(_a_language)] | None = None
    quiet_hours: scalars.QuietHours | None = None  # In place of the house's.
