"""What can be wrong with one entry of a gettext catalogue."""

import re
from string import Formatter

from babel.messages import Message as Entry

_MARKUP = re.compile(r"</?\w+[^<>]*>|&\w+;|`|\n")


def faults_of(entry: Entry, plural_forms: int) -> list[str]:
    """Why the entry's translation cannot be shown. With none, it is safe to render."""
    originals, translations = _forms(entry.id), _forms(entry.string or "")
    if not any(translations):
        return ["it has no translation"]
    if entry.fuzzy:
        return ["it is marked fuzzy"]
    needed = plural_forms if entry.pluralizable else 1
    if len(translations) != needed or not all(translations):
        return [f"it needs {needed} plural forms"]
    allowed = {name for original in originals for name in _placeholders(original)}
    if entry.pluralizable:
        allowed.add("count")
    faults = []
    for place, translation in enumerate(translations):
        original = originals[min(place, len(originals) - 1)]
        # The form for one may spell its number out.
        optional = {"count"} if entry.pluralizable and place == 0 else set()
        faults += _faults_of_form(original, translation, allowed, optional)
    return faults


def _faults_of_form(
    original: str, translation: str, allowed: set[str], optional: set[str]
) -> list[str]:
    try:
        used = _placeholders(translation)
    except ValueError:
        return ["its braces do not pair up"]
    faults = [f"it lacks {{{name}}}" for name in sorted(_placeholders(original) - optional - used)]
    faults += [f"{{{name}}} is not one of its placeholders" for name in sorted(used - allowed)]
    if sorted(_MARKUP.findall(original)) != sorted(_MARKUP.findall(translation)):
        faults.append("its markup or line breaks differ from the English")
    if original.endswith("?") and "?" not in translation:
        faults.append("it is a question, and has no question mark")
    return faults


def _forms(text: str | tuple[str, ...] | list[str]) -> tuple[str, ...]:
    return (text,) if isinstance(text, str) else tuple(text)


def _placeholders(template: str) -> set[str]:
    """All that stands between each pair of braces."""
    return {
        name + (f"!{conversion}" if conversion else "") + (f":{form}" if form else "")
        for _, name, form, conversion in Formatter().parse(template)
        if name is not None
    }
