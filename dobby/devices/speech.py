"""Saying something aloud, on a speaker or on a voice satellite."""

from collections.abc import Callable
from typing import Annotated, Any

from pydantic import Field as Described
from pydantic import StringConstraints

from dobby.devices.declaration import Action, Arguments, Situation, Typed
from dobby.values.decisions import Instruction, Refusal
from dobby.values.text import Text
from dobby.wording import Message, say, say_in

ANNOUNCE = "announce"
LONGEST_ANNOUNCEMENT = 200  # Characters, which take about 15 seconds to say.

SpokenText = Annotated[
    Text, StringConstraints(strip_whitespace=True, min_length=1, max_length=LONGEST_ANNOUNCEMENT)
]


class Announcement(Arguments):
    """What to say aloud."""

    message: SpokenText = Described(description="The exact words to say")
    anyway: bool | None = Described(None, description="Even in quiet hours. Only if asked for")


def announcing(message: str, device: Message) -> Message:
    return say("Announcing “{message}” on {device}.", message=message, device=device)


def _in_words(device: Message | str, asked: Announcement) -> Message:
    if asked.anyway:
        return say_in(
            "request",
            "announce “{message}” on {device}, even in quiet hours",
            message=asked.message,
            device=device,
        )
    return say_in(
        "request", "announce “{message}” on {device}", message=asked.message, device=device
    )


def announce_action(
    decide: Callable[[Situation[Any], Announcement], Instruction | Refusal], **rest: Any
) -> Action:
    """It has no phrases: an announcement may hold any words, so the grammar reads it apart."""
    return Action(
        name=ANNOUNCE,
        ability=say_in("ability", "say something aloud"),
        decide=decide,
        arguments=Announcement,
        controls=(Typed(say_in("button", "Announce"), "message"),),
        phrases=(),
        example="announce lunch is on the table on {}",
        in_words=_in_words,
        is_speech=True,
        **rest,
    )
