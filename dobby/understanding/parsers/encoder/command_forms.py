"""The forms that each action takes, with examples, read from the phrases that it declares."""

from collections import defaultdict
from collections.abc import Mapping
from random import Random
from typing import Any, NamedTuple

from dobby.devices.declaration import Dial
from dobby.understanding.parsers.encoder.mentions import noun_for
from dobby.understanding.parsers.templates import Quoted, Template
from dobby.understanding.tools import Tool

CHANGE = "change"
_TRIES_A_PHRASE, _MOST_EXAMPLES = 8, 5


class Form(NamedTuple):
    """How an action gets its arguments. With nothing set, it takes none."""

    change: str = ""  # "up" or "down".
    numbers: tuple[str, ...] = ()  # The arguments that the sentence's numbers fill, in order.
    option: str = ""  # The argument that is one of the device's options.
    text: str = ""  # The argument that is the speaker's own words.
    fixed: tuple[tuple[str, str], ...] = ()

    @property
    def label(self) -> str:
        """Such as "up", "number" or "mode=off", by which written examples are filed."""
        kinds = {"number": self.numbers, "option": self.option, "text": self.text}
        given = [name for name, it in kinds.items() if it] or map("=".join, self.fixed)
        return self.change or " ".join(given)


def forms_of(tool: Tool) -> dict[Form, list[str]]:
    """Each form with a few short sentences, which are the same in every run."""
    found: dict[Form, list[str]] = defaultdict(list)
    for phrase in tool.action.phrases:
        template, chance = Template(phrase), Random(phrase)
        own: dict[Form, list[str]] = defaultdict(list)
        for _ in range(_TRIES_A_PHRASE * (1 + phrase.count("="))):
            text, slots = template.sample(chance, f"the {noun_for(tool.kind.name)}")
            own[_form(tool, slots)].append(text)
        for form, texts in own.items():
            named = [it for it in texts if noun_for(tool.kind.name) in it] or texts
            found[form].append(min(named, key=len))
    return {form: list(dict.fromkeys(texts))[:_MOST_EXAMPLES] for form, texts in found.items()}


def percent_argument(tool: Tool) -> str | None:
    dials = (it for it in tool.action.controls if isinstance(it, Dial))
    return next((it.argument for it in dials if it.follows.unit == "%"), None)


def _form(tool: Tool, slots: Mapping[str, Any]) -> Form:
    if (change := slots.get(CHANGE)) is not None:
        is_down = change == "down" or str(change).startswith("-")  # A phrase may fix a step.
        return Form("down" if is_down else "up")
    for name, value in slots.items():
        if isinstance(value, Quoted):
            return Form(option=name) if value.form == "option" else Form(text=name)
    percent = percent_argument(tool)
    numbers = tuple(name for name, it in slots.items() if isinstance(it, int) or name == percent)
    return Form(numbers=numbers) if numbers else Form(fixed=tuple(slots.items()))
