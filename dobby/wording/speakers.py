"""Who spoke, as a reader sees it.

The record holds a speaker as English text, which the API and the export give as it is.
"""

import re

from dobby.wording.compose import say, say_in, verbatim
from dobby.wording.messages import Message

_VOICE = re.compile(r"Voice \((.+)\)")


def speaker_label(speaker: str) -> Message:
    """A person's name as it is, and Dobby's own label for a voice or an agent as a message."""
    if speaker == "Voice":
        return say_in("who spoke", "Voice")
    if in_a_room := _VOICE.fullmatch(speaker):
        return say_in("who spoke", "Voice ({room})", room=in_a_room[1])
    if speaker.endswith("'s agent"):
        return say("{person}'s agent", person=speaker.removesuffix("'s agent"))
    return verbatim(speaker)
