"""Guessing at an utterance that neither the grammar nor the phrasebook could read."""

from dataclasses import dataclass

from dobby.understanding.guesses import Guesser


@dataclass(frozen=True, kw_only=True)
class GuessReader:
    """Asks the guesser, and keeps the choices that its speaker could accept."""

    guesser: Guesser
