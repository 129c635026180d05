"""The picker for what a watch looks for, from the fields that its device reports."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from dobby.channels.web.standing.pickers.devices import by_room
from dobby.channels.web.standing.pickers.times import Picked
from dobby.devices.fields import Field
from dobby.readings.latest import View
from dobby.readings.reading import Reading
from dobby.services.drafts.parts import Unreadable
from dobby.services.drafts.watches import condition_in_words
from dobby.understanding.resolve import thresholds
from dobby.values.reports import as_number
from dobby.values.text import capital
from dobby.watches.condition import Check, Condition
from dobby.wording.figures import figure

_NUMBER = "{}"  # In an option's key, where the number goes.


@dataclass(frozen=True)
class ConditionOption:
    key: str  # The condition in words: "open", or "temperature below {}°F".
    label: str
    condition: Condition
    now: str = ""  # What its field reads, if that is a number.


def targets(view: View) -> dict[str, dict[str, str]]:
    """Return the devices that can be watched, by room."""
    return by_room((key for key in view.house.devices if not view[key].assumed), view.house)


def offered(key: str, view: View, old: Condition | None = None) -> list[ConditionOption]:
    """Return what a device can be watched for, with what a watch of it looks for already."""
    if key not in view.house.devices:
        return []
    states = list(_states(key, view))
    found = [*states, *_thresholds(key, view), *(replace(it, check=Check.IS_NOT) for it in states)]
    fields = view.house.devices[key].kind.fields
    headline = next((it for it in fields if it.name in view[key].state), fields[0])
    found.append(Condition(device=key, field=headline.name, check=Check.UNCHANGED))
    if old and old.device == key:
        found.append(old)
    options: dict[str, ConditionOption] = {}
    for condition in found:  # Of two fields with one word, the first is the one that is meant.
        options.setdefault(_key(condition), _option(condition, view))
    return list(options.values())


def show(condition: Condition | None) -> Picked:
    return {
        "is": _key(condition) if condition else "",
        "number": figure(condition.number) if condition and condition.is_a_threshold else "",
    }


def drawn(picked: Picked, options: list[ConditionOption]) -> Picked:
    """Return what to draw, with a first choice wherever none has been made yet."""
    if "text" in picked or not options:
        return picked
    chosen = next((it for it in options if it.key == picked["is"]), None)
    number = picked["number"] if chosen and _NUMBER in chosen.key else ""
    return {"is": (chosen or options[0]).key, "number": number}


def in_words(picked: Picked) -> str:
    if "text" in picked:
        return str(picked["text"])
    words: str = picked["is"]
    if not words:
        raise Unreadable("condition", "Choose what to look for.")
    if _NUMBER not in words:
        return words
    if (number := as_number(picked["number"])) is None:
        raise Unreadable("condition", "Fill in the number.")
    return words.replace(_NUMBER, figure(number), 1)


def _key(condition: Condition) -> str:
    return condition_in_words(condition, _NUMBER)


def _option(condition: Condition, view: View) -> ConditionOption:
    reading, label = view[condition.device], condition_in_words(condition)
    value = reading.state.get(condition.field)
    if condition.is_a_threshold:
        field, unit = condition.declared(view.house), reading.units.get(condition.field)
        now = "" if value is None else field.show(value, unit, view.locale)
        label = f"{field.name.replace('_', ' ')} {condition.check}…"
        return ConditionOption(_key(condition), capital(label), condition, now)
    return ConditionOption(_key(condition), capital(label), condition)


def _states(key: str, view: View) -> Iterator[Condition]:
    """One word for each set of values, and those that want a look come first."""
    reading, fields = view[key], view.house.devices[key].kind.fields
    for field in fields:
        if field.name in reading.state or not reading.state or field is fields[0]:
            for word, values in _words(field, reading):
                yield Condition(
                    device=key, field=field.name, check=Check.IS, word=word, values=values
                )


def _words(field: Field, reading: Reading) -> list[tuple[str, tuple[str, ...]]]:
    meaning, first = field.meaning(reading.report), dict[tuple[str, ...], str]()
    for word, values in field.vocabulary(reading.report).items():
        first.setdefault(values, meaning.renamed.get(word, word))
    notable = set(meaning.heed or meaning.lively)
    return [(first[values], values) for values in sorted(first, key=notable.isdisjoint)]


def _thresholds(key: str, view: View) -> Iterator[Condition]:
    for field in view.house.devices[key].kind.fields:
        if not thresholds.is_a_number(field, view[key]):
            continue
        _, unit = thresholds.level(thresholds.Amount(0), field, view[key], view.locale) or (0, "")
        for check in (Check.ABOVE, Check.BELOW):
            yield Condition(device=key, field=field.name, check=check, unit=unit)
