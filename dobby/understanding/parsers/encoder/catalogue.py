"""Every meaning that the encoder knows."""

from collections.abc import Sequence
from functools import cache

from dobby.devices.registry import TYPES
from dobby.understanding.parsers.encoder.command_meanings import command_meanings
from dobby.understanding.parsers.encoder.meanings import Frames, Meaning
from dobby.understanding.parsers.encoder.other_talk import SOMETHING_ELSE
from dobby.understanding.parsers.encoder.purposes import PURPOSES
from dobby.understanding.parsers.encoder.several_commands import several_commands

# Frames that are found by their words, and whose parts the encoder then reads: "… at seven".
# The first that resolves wins, before any meaning is ranked.
OUTER_FRAMES: Sequence[Frames] = (several_commands,)


@cache
def meanings() -> Sequence[Meaning]:
    commands = (it for kind in TYPES.values() for it in command_meanings(kind))
    return (*commands, *PURPOSES, SOMETHING_ELSE)
