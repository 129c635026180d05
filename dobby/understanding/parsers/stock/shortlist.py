"""The few of a language's sentences that could match a text, so that hassil tries no others."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from typing import NamedTuple

import home_assistant_intents
from hassil import Intents, TextSlotList
from hassil.intents import Intent, IntentData
from hassil.util import fold_case, normalize_for_matching


class _Block(NamedTuple):
    """Some sentences for one intent, and the names that a text must hold to match any of them."""

    intent: str
    data: IntentData
    needs: frozenset[str]  # Of "name", "area" and "floor".
    domains: frozenset[str]  # The name must be of one of these, if there are any.


class Shortlist:
    """It never drops a sentence that would have matched."""

    def __init__(self, intents: Intents) -> None:
        self._intents = intents
        self._blocks = [
            _block(name, data) for name, intent in intents.intents.items() for data in intent.data
        ]

    def for_text(self, text: str, lists: Mapping[str, TextSlotList]) -> Intents:
        present = {slot for slot, names in lists.items() if names.values}
        domains = {it.value_out.domain for it in lists["name"].values}
        plain, rules = fold_case(normalize_for_matching(text).text), self._intents.expansion_rules

        @cache
        def is_met(clause: frozenset[str]) -> bool:
            # With no spaces between words, skipping one can join two pieces of a fragment.
            return self._intents.settings.ignore_whitespace or any(it in plain for it in clause)

        kept: dict[str, Intent] = {}
        for block in self._blocks:
            if not block.needs <= present or (block.domains and block.domains.isdisjoint(domains)):
                continue
            if any(all(map(is_met, it.get_required_clauses(rules))) for it in block.data.sentences):
                kept.setdefault(block.intent, Intent(block.intent)).data.append(block.data)
        return replace(self._intents, intents=kept)


def _block(intent: str, data: IntentData) -> _Block:
    metadata = data.metadata or {}
    combination = (intent, metadata.get("slot_combination"))
    slots = metadata.get("needs") or _slots_by_combination().get(combination, ())
    # A timer's name is free text, and no device's.
    needs = frozenset(slots) & ({"area"} if "Timer" in intent else {"name", "area", "floor"})
    domains = data.requires_context.get("domain", ()) if "name" in needs else ()
    return _Block(
        intent, data, needs, frozenset([domains] if isinstance(domains, str) else domains)
    )


@cache
def _slots_by_combination() -> dict[tuple[str, str | None], tuple[str, ...]]:
    return {
        (intent, name): tuple(combination["slots"])
        for intent, info in (home_assistant_intents.get_intent_info() or {}).items()
        for name, combination in info["slot_combinations"].items()
    }
