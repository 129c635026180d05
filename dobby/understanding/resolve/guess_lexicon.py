"""Answering the encoder's questions about spans, from one house."""

from collections import Counter
from collections.abc import Collection
from functools import cached_property

from dobby.devices.declaration import Choice
from dobby.understanding.english.words import Words, stem
from dobby.understanding.parsers.encoder.mentions import Named
from dobby.understanding.resolve.device_words import NOUNS
from dobby.understanding.resolve.lexicon import HouseLexicon
from dobby.understanding.resolve.names import Closeness
from dobby.understanding.resolve.targets import closest
from dobby.understanding.tools import Tool


class HouseGuessLexicon(HouseLexicon):
    """The `GuessLexicon` of one house and one speaker."""

    def knows(self, word: str) -> bool:
        return self._house.names.knows(word)

    @property
    def vocabulary(self) -> Collection[str]:
        return self._house.names.vocabulary

    def named(self, words: Words) -> Named | None:
        names = self._house.names
        fits = names.fits(words, None) if all(map(names.may_use, map(stem, words))) else []
        is_exact = any(it.closeness is Closeness.EXACT for it in fits)
        if not is_exact and "".join(names.spell(words)) in self._house.scenes:
            return Named(("scene",), is_firm=True, is_a_scene=True)
        if not is_exact and (members := names.group(words)):
            fits = names.these(members, Closeness.EXACT, None)
        firm = [it for it in fits if it.headed and it.closeness is not Closeness.PLACED]
        meant = firm or [it for it in fits if it.distinct]
        meant.sort(key=lambda it: (-it.closeness, not it.device.kind.actions))
        types = tuple(dict.fromkeys(it.device.type for it in meant))
        is_whole = any(it.closeness is Closeness.EXACT for it in fits)
        is_a_stray = len(words) == 1 and not is_whole and stem(words[0]) not in NOUNS
        return Named(types, bool(firm), is_a_stray=is_a_stray) if types else None

    def is_part_of_a_place(self, word: str) -> bool:
        return self._house.names.is_part_of_a_place(word)

    def is_unique(self, words: Words) -> bool:
        fits = [it for it in self._house.names.fits(words, None) if it.device.kind.actions]
        return len(closest(fits)) == 1 if fits else False

    def options(self, tool: Tool) -> Collection[str]:
        if tool.name not in self._options:
            self._options[tool.name] = self._find_options(tool)
        return self._options[tool.name]

    @cached_property
    def _options(self) -> dict[str, set[str]]:
        return {}

    def _find_options(self, tool: Tool) -> set[str]:
        view = self._house.view
        choices = [it for it in tool.action.controls if isinstance(it, Choice)]
        keys = [key for key, it in view.house.devices.items() if it.type == tool.kind.name]
        reports = filter(None, (view[key].report for key in keys))
        return {option for report in reports for it in choices for option in it.options(report)}

    def count(self, kind: str) -> int:
        return self._counts[kind]

    @property
    def recent_types(self) -> Collection[str]:
        recent, devices = self._targets.context.recent, self._house.view.house.devices
        return {devices[key].type for key in (recent.devices if recent else ()) if key in devices}

    @cached_property
    def _counts(self) -> Counter[str]:
        return Counter(it.type for it in self._house.view.house.devices.values())
