"""What the pipeline asks of a phrasebook."""

from typing import Protocol

from dobby.conversation.exchange import Exchange
from dobby.understanding.frames import Interpretation


class Learner(Protocol):
    """Remembers the guesses that people accept, and reads those sentences afterwards."""

    def recall(self, exchange: Exchange, read: Interpretation) -> Interpretation | None:
        """What the sentence is known to mean, or None to keep `read`, the grammar's reading."""

    async def learn(self, exchange: Exchange, sentence: str, choice: Interpretation) -> None:
        """Called once the speaker of `exchange` has accepted this guess at `sentence`."""


class NoLearner:
    """Learns nothing."""

    def recall(self, exchange: Exchange, read: Interpretation) -> Interpretation | None:
        return None

    async def learn(self, exchange: Exchange, sentence: str, choice: Interpretation) -> None:
        pass
