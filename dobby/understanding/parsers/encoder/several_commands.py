"""Several commands in one sentence, of which any may need a guess."""

from collections.abc import Iterator

from dobby.understanding.frames import Frame, Source
from dobby.understanding.parsers.encoder.command_checks import may_be_a_command
from dobby.understanding.parsers.encoder.mentions import Mentions
from dobby.understanding.parsers.grammar.clause_phrases import clauses

_MOST_PIECES = 4  # Each may cost a turn of the encoder.


def several_commands(said: Mentions) -> Iterator[Frame]:
    if "and" in said.words and said.devices and may_be_a_command(said.rest):
        for frame in clauses(said.sentence, said.lexicon):
            if len(frame.slots["pieces"]) <= _MOST_PIECES and not frame.unread:
                yield frame._replace(source=Source.ENCODER)
