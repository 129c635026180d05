"""Reading a few words by the grammar, for a form's field or to check a model's choice."""

from dataclasses import replace
from functools import partial

from dobby.readings.latest import View
from dobby.standing.proviso import Proviso
from dobby.understanding.device_search import names_in
from dobby.understanding.english.watch_manner import manner_of
from dobby.understanding.english.words import Sentence, Words
from dobby.understanding.intents import Intent, SpeakerContext
from dobby.understanding.parsers.grammar.command_phrases import commands_in
from dobby.understanding.parsers.grammar.condition_phrases import conditions_in
from dobby.understanding.resolve.conditions import ConditionResolver, Found
from dobby.understanding.resolve.device_commands import CommandResolver
from dobby.understanding.resolve.lexicon import HouseLexicon
from dobby.understanding.resolve.periods import Calendar
from dobby.understanding.resolve.provisos import ProvisoResolver
from dobby.understanding.resolve.request import Surroundings
from dobby.understanding.resolve.targets import Targets
from dobby.understanding.resolve.unwatchable import Unwatchable
from dobby.understanding.resolve.watch_conditions import WatchConditionResolver


class CommandReader:
    """Reads stretches of one sentence as commands."""

    def __init__(self, view: View, targets: Targets, sentence: Sentence) -> None:
        self._targets = targets
        self._resolver = CommandResolver(view, targets, sentence)

    def read(self, words: Words) -> Intent | None:
        found = self._resolver.resolve(commands_in(words, self._targets))
        return found.intent if found else None


def condition_in(words: Words, device: str | None, view: View, calendar: Calendar) -> Found | None:
    """The condition that the words put on this device, or why it cannot be watched for."""
    house = Surroundings(view, names_in(view), calendar, listed=tuple, scenes={}, run_by_name={})
    targets = Targets(house.names, SpeakerContext())
    frames = partial(conditions_in, lexicon=HouseLexicon(house, targets))
    conditions = ConditionResolver(view, targets, calendar.today, device)
    words, once, _ = manner_of(words)
    words = words[1:] if once and words[:1] == ("when",) else words
    match WatchConditionResolver(conditions, frames, calendar).resolve(words) if words else None:
        case (tuple() as found, _):
            return tuple(replace(it, once=once) for it in found)
        case (Unwatchable() as why, _):
            return why
    return None


def proviso_in(
    words: Words, device: str | None, view: View, calendar: Calendar
) -> Proviso | Unwatchable | None:
    """The proviso that the words give. `device` is the one that "it" means."""
    house = Surroundings(view, names_in(view), calendar, listed=tuple, scenes={}, run_by_name={})
    targets = Targets(house.names, SpeakerContext())
    frames = partial(conditions_in, lexicon=HouseLexicon(house, targets))
    conditions = ConditionResolver(view, targets, calendar.today, device)
    return ProvisoResolver(conditions, frames).resolve(words)
