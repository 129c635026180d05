"""The picker for what a watch looks for, from the fields that its device reports."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from dobby.channels.web.forms.decimal_comma import as_the_reader_writes, with_plain_numbers
from dobby.channels.web.standing.pickers.devices import Targets, by_room
from dobby.channels.web.standing.pickers.times import Picked
from dobby.devices.fields import Field
from dobby.readings.latest import View
from dobby.readings.reading import Reading
from dobby.services.drafts.parts import Unreadable
from dobby.services.drafts.watches import condition_in_words
from dobby.standing.state_check import OFFLINE, ONLINE, Check
from dobby.understanding.resolve import thresholds
from dobby.understanding.resolve.machines import finishing, is_a_machine
from dobby.values.reports import as_number
from dobby.watches.any_device import ANY_DEVICE_OFFLINE, ANY_LOW_BATTERY
from dobby.watches.condition import ANY_DEVICE, Condition
from dobby.watches.worries import availability, low_battery
from dobby.wording import NOTHING, Message, capitalised, say
from dobby.wording.figures import figure

_NUMBER = "{}"  # In an option's key, where the number goes.


@dataclass(frozen=True)
class ConditionOption:
    """One entry in the menu of what to look for."""

    key: str  # The value that the menu posts: "open", or "temperature below {}°F".
    label: Message
    condition: Condition
    now: Message = NOTHING  # What its field reads, if that is a number.


def targets(view: View) -> Targets:
    """Return the devices that can be watched, by room."""
    devices = view.house.devices
    return by_room(
        (key for key in devices if view[key].secondary or not view[key].assumed), view.house
    )


def offered(key: str, view: View, old: Condition | None = None) -> list[ConditionOption]:
    """Return what a device can be watched for, with what a watch of it looks for already."""
    if key == ANY_DEVICE:
        return [_option(it, view) for it in (ANY_LOW_BATTERY, ANY_DEVICE_OFFLINE)]
    if key not in view.house.devices:
        return []
    states = list(_states(key, view))
    found = [*states, *_thresholds(key, view), *(replace(it, check=Check.IS_NOT) for it in states)]
    if (battery := low_battery(key, view)) and not battery.is_a_threshold:
        found.append(replace(battery, lasts=0))
    if finished := finishing(key, view):
        found.insert(0 if is_a_machine(key, view) else len(found), finished)
    fields = view.house.devices[key].kind.fields
    headline = next((it for it in fields if it.name in view[key].state), fields[0])
    found.append(Condition(device=key, field=headline.name, check=Check.UNCHANGED))
    found = [it for it in found if not view[key].is_guessed(it.field)]
    found += [availability(key, word) for word in (OFFLINE, ONLINE)]
    if old and old.device == key:
        found.append(old)
    options: dict[str, ConditionOption] = {}
    for condition in found:  # Of two fields with one word, the first is the one that is meant.
        options.setdefault(_key(condition), _option(condition, view))
    return list(options.values())


def show(condition: Condition | None) -> Picked:
    return {
        "is": _key(condition) if condition else "",
        "number": _shown(condition.number) if condition and _takes_a_number(condition) else "",
        "upper": _shown(condition.upper) if condition and condition.is_a_range else "",
    }


def drawn(picked: Picked, options: list[ConditionOption]) -> Picked:
    """Return what to draw, with a first choice wherever none has been made yet."""
    if "text" in picked or not options:
        return picked
    chosen = next((it for it in options if it.key == picked["is"]), None)
    if chosen is None:
        first = options[0].condition
        return show(first) if first.number else show(None) | {"is": options[0].key}
    return {
        "is": chosen.key,
        "number": picked["number"] if _takes_a_number(chosen.condition) else "",
        "upper": picked["upper"] if chosen.condition.is_a_range else "",
    }


def condition_of(picked: Picked, options: list[ConditionOption]) -> Condition:
    """Return the condition that was picked from these options, with its number."""
    condition = next((option.condition for option in options if option.key == picked["is"]), None)
    if condition is None:
        raise Unreadable("condition", say("Choose what to look for."))
    if not _takes_a_number(condition):
        return condition
    if (number := as_number(with_plain_numbers(picked["number"]))) is None:
        raise Unreadable("condition", say("Fill in the number."))
    if not condition.is_a_range:
        return replace(condition, number=number)
    if (upper := as_number(with_plain_numbers(picked["upper"]))) is None:
        raise Unreadable("condition", say("Fill in both numbers."))
    return replace(condition, number=min(number, upper), upper=max(number, upper))


def _shown(number: float) -> str:
    return as_the_reader_writes(figure(number))


def _takes_a_number(condition: Condition) -> bool:
    return condition.is_a_threshold or condition.is_a_range


def _key(condition: Condition) -> str:
    return condition_in_words(condition, _NUMBER)


def _option(condition: Condition, view: View) -> ConditionOption:
    reading, field = view[condition.device], condition.declared(view.house)
    value, now = reading.state.get(condition.field), NOTHING
    if condition.is_of_a_number and value is not None:
        now = field.show(value, reading.units.get(condition.field), view.locale)
    return ConditionOption(_key(condition), capitalised(_label(condition, view)), condition, now)


def _label(condition: Condition, view: View) -> Message:
    field = condition.declared(view.house)
    measure = field.label
    match condition.check:
        case Check.IS if field.secondary and condition.values:
            return field.clause(condition.values[0], None, view.locale)
        case Check.ABOVE:
            return say("{measure} above…", measure=measure)
        case Check.BELOW:
            return say("{measure} below…", measure=measure)
        case Check.BETWEEN:
            return say("{measure} between…", measure=measure)
        case Check.OUTSIDE:
            return say("{measure} outside a range…", measure=measure)
        case Check.FINISHED:
            return say("done, going by its power")
        case Check.UNCHANGED:
            return say("{measure} unchanged", measure=measure)
    return condition.state(view.house, view.locale)


def _states(key: str, view: View) -> Iterator[Condition]:
    """Yield one condition for each set of a field's values. Notable ones come first."""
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
        for check in (Check.ABOVE, Check.BELOW, Check.BETWEEN, Check.OUTSIDE):
            yield Condition(device=key, field=field.name, check=check, unit=unit)
