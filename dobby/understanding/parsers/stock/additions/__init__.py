"""Dobby's own sentences for what the stock ones leave out, such as "a bit brighter".

There is one file to a language, in hassil's template syntax. It has:

    courtesies  words to skip, which also make a question a request
    fillers     other words to skip
    asides      regular expressions for a speaker's reasons, which may open or close a sentence
    because     words that may lead to a closing aside
    rules       as hassil's expansion rules. Their names cannot clash with the stock ones.
    lists       for each list, a template for each of its values
    sentences   each with an `intent`, and its templates under `say`. `for` lists the domains that
                a {name} may have, and `slots` the values that the words leave unsaid.

In a template, `<where>` stands for a room, a floor or nothing, which is the speaker's room. A
room may follow any {name}. {rise} and {fall} are a number of degrees, up or down.
"""

import re
from collections.abc import Iterator
from importlib import resources
from typing import Any

import yaml

_OWN = "dobby_"
_NUMBERS = {
    "rise": {"range": {"from": 1, "to": 10}},
    "fall": {"range": {"from": 1, "to": 10, "multiplier": -1}},
    "tenths": {"range": {"from": 0, "to": 160, "fractions": "tenths", "words": False}},
}
_A_RULE = re.compile(r"<(?!where>)")


def own_file(language: str) -> dict[str, Any]:
    """Empty for a language that has none."""
    path = resources.files(__name__) / f"{language}.yaml"
    return yaml.safe_load(path.read_bytes()) if path.is_file() else {}


def add_to(data: dict[str, Any], language: str) -> list[str]:
    """Add to a language's stock data in place, and return its fillers."""
    if not (own := own_file(language)):
        return []
    data["skip_words"] += own["courtesies"]
    data["expansion_rules"] |= {_OWN + name: _own(it) for name, it in own["rules"].items()}
    data["lists"] |= _NUMBERS
    for name, values in own["lists"].items():
        data["lists"][name] = {"values": [{"in": it, "out": out} for out, it in values.items()]}
    for sentences in own["sentences"]:
        intent = data["intents"].setdefault(sentences["intent"], {"data": []})
        intent["data"] += _blocks(sentences)
    return list(own["fillers"])


def _own(template: str) -> str:
    template = template.replace("{name}", "{name}[ <in> {area:area}]")
    template = template.replace("{temperature}", "({temperature}|{tenths:temperature})")
    return _A_RULE.sub(f"<{_OWN}", template)


def _blocks(sentences: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """One for each way of saying where, since each needs other names to be in the text."""
    domains = {"domain": sentences["for"]} if "for" in sentences else {}
    for template in map(_own, sentences["say"]):
        ways = [(template, domains)]
        if "<where>" in template:
            ways = [
                (template.replace("<where>", f"<{_OWN}in> {{area}}"), domains),
                (template.replace("<where>", f"[<{_OWN}in>] {{floor}}"), domains),
                (
                    template.replace("<where>", f"[<{_OWN}here>]"),
                    domains | {"area": {"slot": True}},
                ),
            ]
        for way, context in ways:
            yield {
                "sentences": [way],
                "slots": sentences.get("slots", {}),
                "requires_context": context,
                "response": sentences.get("form"),
                "metadata": {"needs": re.findall(r"\{(name|area|floor)(?::except)?\}", way)},
            }
