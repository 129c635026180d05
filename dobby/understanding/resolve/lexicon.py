"""Answering a parser's questions about spans, from one house."""

from dobby.understanding.english.time_phrases import when_of
from dobby.understanding.english.words import Words
from dobby.understanding.resolve.hour_ranges import hours_in
from dobby.understanding.resolve.request import Surroundings
from dobby.understanding.resolve.targets import Targets


class HouseLexicon:
    """The `Lexicon` of one house and one speaker."""

    def __init__(self, house: Surroundings, targets: Targets) -> None:
        self._house = house
        self._targets = targets

    def is_a_place(self, words: Words, *, loosely: bool = False) -> bool:
        return self._targets.is_a_place(words, loosely=loosely)

    def names_devices(self, words: Words) -> bool:
        return self._targets.names_devices(words)

    def strays(self, words: Words) -> set[str]:
        return self._targets.strays(words)

    def is_a_person(self, word: str) -> bool:
        return word in self._house.view.house.people

    def is_a_time(self, words: Words) -> bool:
        return bool(when_of(words, self._house.calendar.today))

    def is_a_period(self, words: Words, *, ahead: bool) -> bool:
        return bool(self._house.calendar.period(words, ahead=ahead))

    def are_hours(self, words: Words) -> bool:
        return bool(hours_in(words, self._house.calendar.today))
