"""Cases from a copy of that project's `tests` folder, or drawn at random from its templates."""

import random
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import hassil
import home_assistant_intents
import yaml
from hassil.intents import IntentData

HERE = "Speakers Place"  # The room in which each sentence is said.
_FREE_TEXT = "Zorblat"
_DRAWN_HOME = {"areas": [{"name": "Quixia"}], "floors": [{"name": "Vorland"}]}


@dataclass(frozen=True)
class Case:
    """A sentence, with Home Assistant's intent and slots for it."""

    sentence: str
    intent: str
    slots: Mapping[str, Any]
    home: Mapping[str, Any]  # Its entities, areas and floors.


@cache
def stock_intents(language: str) -> hassil.Intents:
    return hassil.Intents.from_dict(home_assistant_intents.get_intents(language) or {})


def as_assist_reads(
    sentence: str, language: str, home: Mapping[str, Any]
) -> hassil.RecognizeResult | None:
    names = [(it["name"], it["name"], {"domain": it["domain"]}) for it in home.get("entities", ())]
    lists: dict[str, hassil.SlotList] = {
        "name": hassil.TextSlotList.from_tuples(names, allow_template=False),
        "area": hassil.TextSlotList.from_strings(it["name"] for it in home.get("areas", ())),
        "floor": hassil.TextSlotList.from_strings(it["name"] for it in home.get("floors", ())),
    }
    intents = stock_intents(language)
    return hassil.recognize_best(
        sentence, intents, slot_lists=lists, intent_context={"area": HERE}, best_slot_name="name"
    )


def from_tests(folder: Path, language: str) -> Iterator[Case]:
    """A test leaves out the slots that its template fixes, so those come from hassil."""
    for path in sorted((folder / language).glob("*/*.yaml")):
        home, intent = yaml.safe_load(path.read_bytes()), path.parent.name
        for test in home["tests"]:
            for sentence in test["sentences"]:
                read = as_assist_reads(sentence, language, home)
                fixed = _slots(read) if read and read.intent.name == intent else {}
                yield Case(sentence, intent, fixed | test.get("slots", {}), home)


def drawn(language: str, each: int) -> Iterator[Case]:
    """So many for each block of templates, but for any that Assist reads as something else."""
    chance = random.Random(language)
    for intent in stock_intents(language).intents.values():
        for block in intent.data:
            for _ in range(each):
                domains = block.requires_context.get("domain") or ["switch"]
                domain = domains if isinstance(domains, str) else chance.choice(domains)
                home = _DRAWN_HOME | {"entities": [{"name": "Blimbo", "domain": domain}]}
                template = chance.choice(block.sentences).expression
                sentence = " ".join(_Drawing(language, block, chance).text(template).split())
                read = as_assist_reads(sentence, language, home)
                if read and read.intent_data is block and _has_only_drawn_text(read):
                    yield Case(sentence, intent.name, _slots(read), home)


def _slots(read: hassil.RecognizeResult) -> dict[str, Any]:
    return {it.name: it.value.strip() if it.is_wildcard else it.value for it in read.entities_list}


def _has_only_drawn_text(read: hassil.RecognizeResult) -> bool:
    return all(it.value.strip() == _FREE_TEXT for it in read.entities_list if it.is_wildcard)


@dataclass(frozen=True)
class _Drawing:
    language: str
    block: IntentData
    chance: random.Random

    def text(self, part: hassil.Expression) -> str:
        match part:
            case hassil.TextChunk():
                return part.original_text
            case hassil.Alternative():
                return self.text(self.chance.choice(part.items))
            case hassil.Permutation():
                return " ".join(map(self.text, self.chance.sample(part.items, len(part.items))))
            case hassil.Group():
                return "".join(map(self.text, part.items))
            case hassil.RuleReference():
                return self.text(
                    stock_intents(self.language).expansion_rules[part.rule_name].expression
                )
            case hassil.ListReference():
                return self._value(part)
        raise TypeError(part)

    def _value(self, reference: hassil.ListReference) -> str:
        if bounds := reference.get_inline_range():
            return str(self.chance.randrange(bounds[0], bounds[1] + 1, bounds[2]))
        match listed := stock_intents(self.language).slot_lists.get(reference.list_name):
            case hassil.TextSlotList():
                return self.text(self.chance.choice(listed.values).text_in)
            case hassil.RangeSlotList():
                return str(
                    self.chance.randrange(
                        max(listed.start, listed.step), listed.stop + 1, listed.step
                    )
                )
            case hassil.WildcardSlotList():
                return _FREE_TEXT
        return {"name": "Blimbo", "area": "Quixia", "floor": "Vorland"}[reference.list_name]
