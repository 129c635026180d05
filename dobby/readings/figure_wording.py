"""A number's past in words: its low, its high, its mean or how much was used."""

from dobby.devices.fields import TIME, Field
from dobby.devices.parts import COMMON_PARTS
from dobby.readings.history_request import HistoryKind
from dobby.readings.history_wording import as_sentence
from dobby.readings.latest import View
from dobby.record.figures import Figures
from dobby.values.quantities import converted
from dobby.wording import Message, all_of, say
from dobby.wording.figures import rounded


def figures_in_words(
    found: Figures | None, view: View, key: str, field: Field, asks: HistoryKind
) -> Message:
    name = view.house.devices[key].called
    if found is None or TIME in found.units:
        return say("{device} reported no {field} as a number.", device=name, field=field.label)
    if field.secondary:
        whole = view.house.devices[key].called_for_a_part
        name = say("{device} {reading}", device=whole, reading=field.label)
    if len(found.units) > 1:
        return say(
            "{device} reported in both {units}, so ask about a shorter time.",
            device=name,
            units=all_of(sorted(found.units)),
        )
    low, high, mean = (
        field.show(number, found.units[0], view.locale)
        for number in (found.low, found.high, rounded(found.mean, 1, 3))
    )
    if asks is HistoryKind.LOWEST:
        clause = say("{device} was lowest at {value}", device=name, value=low)
    elif asks is HistoryKind.HIGHEST:
        clause = say("{device} was highest at {value}", device=name, value=high)
    elif asks is HistoryKind.USED:
        clause = _used(found, view, key, field)
    elif str(low) == str(high):  # Two numbers may differ by less than is shown.
        clause = say("{device} stayed at {value}", device=name, value=low)
    else:
        clause = say(
            "{device} averaged {mean}, between {low} and {high}",
            device=name,
            mean=mean,
            low=low,
            high=high,
        )
    if found.is_rough:
        return say("{answer}, going by whole hours, as readings that old are kept.", answer=clause)
    return as_sentence(clause)


def _used(found: Figures, view: View, key: str, field: Field) -> Message:
    unit, locale, report = found.units[0], view.locale, view[key].report
    name = view.house.devices[key].called
    if (kilowatts := converted(found.mean, unit, "kW")) is not None:
        amount = field.show(rounded(kilowatts * found.seconds / 3600, 1, 2), "kWh", locale)
        return say("{device} used about {amount}, going by its power", device=name, amount=amount)
    # By Home Assistant's rule, a total that names no reset can fall, as with solar export.
    is_net = report and report.word("state_class") == "total" and not report.word("last_reset")
    # Some start again from zero all the same, such as a car charger's session.
    was_reset = 0 <= found.low <= found.high / 100
    change = found.net if is_net and not was_reset else found.rise
    amount = field.show(abs(change), unit, locale)
    if change >= 0 and counts_energy(field):
        return say("{device} used {amount}", device=name, amount=amount)
    if change < 0:
        return say("{device} went down by {amount}", device=name, amount=amount)
    return say("{device} went up by {amount}", device=name, amount=amount)


def counts_energy(field: Field) -> bool:
    return field == COMMON_PARTS["energy"].field
