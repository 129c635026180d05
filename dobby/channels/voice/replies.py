"""What a satellite is to say. It is apart from the protocol, which is slow to import."""

from dataclasses import dataclass


@dataclass(frozen=True)
class SpokenReply:
    """Words in the listener's language, and how the conversation stands."""

    text: str
    is_handled: bool = True
    is_a_question: bool = False
