"""The choices in a menu of languages."""

from collections.abc import Mapping

from dobby.wording import Message, say, verbatim
from dobby.wording.catalogues import has_replies
from dobby.wording.language_codes import OWN_NAMES, own_name


def language_choices(chosen: str | None, default: str) -> Mapping[str, Message]:
    """Return each language's label by its code. The empty code stands for `default`."""
    codes = sorted({*OWN_NAMES, chosen or "en"}, key=lambda it: (not has_replies(it), own_name(it)))
    unchosen = say("As the house: {language}", language=own_name(default))
    return {"": unchosen} | {code: _label(code) for code in codes}


def _label(code: str) -> Message:
    if has_replies(code):
        return verbatim(own_name(code))
    return say("{language} (replies in English)", language=own_name(code))
