"""Which schedules, timers, watches or breaches some words name."""

from collections.abc import Sequence

from dobby.understanding.english.words import QUOTES, Words, stem, words_of
from dobby.understanding.intents import StandingItem
from dobby.understanding.parsers.grammar.standing_phrases import NOUNS
from dobby.understanding.resolve.names import Closeness, Fit
from dobby.understanding.resolve.targets import Reach, Targets
from dobby.values.text import folded

IDLE_WORDS = frozenset({
    "the", "my", "our", "of", "for", "on", "about", "called", "named", "one", "that", "this", "a",
    *QUOTES,
})  # fmt: skip


def called(words: Words, items: Sequence[StandingItem]) -> list[StandingItem]:
    """The items whose whole name these words are."""
    said = [it for it in words if it not in QUOTES]
    ways = [said, said[1:] if said[:1] in (["the"], ["my"], ["our"]) else said]
    ways += [it[:-1] for it in ways if it and it[-1] in NOUNS]
    for name in dict.fromkeys(folded("".join(it)) for it in ways if it):
        if found := [it for it in items if folded(it.name) == name]:
            return found
    return []


def alike(
    words: Words, items: Sequence[StandingItem], targets: Targets, *, by_device: bool = True
) -> list[StandingItem]:
    """The items that have these words in their name, or are about a device that they name.

    Without a word such as "timer", "stop the fan" must never be about the fan's timer: for that,
    `by_device` is false.
    """
    parts = [it for it in targets.named(words, None) if it.reach is not Reach.IT]
    devices = {fit.key for part in parts for fit in (*_as_named(part.fits), *part.in_place)}
    if devices and not by_device:
        return []
    wanted = {stem(it) for it in words if it not in IDLE_WORDS}
    named = [it for it in items if wanted and wanted <= set(map(stem, words_of(it.name)))]
    return [it for it in items if it in named or not devices.isdisjoint(it.devices)]


def _as_named(fits: list[Fit]) -> list[Fit]:
    """A device's whole name means that device, and no other of its kind or on its floor."""
    return [fit for fit in fits if fit.closeness is Closeness.EXACT] or fits
