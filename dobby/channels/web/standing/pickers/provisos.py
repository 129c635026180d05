"""The picker for a proviso: who is home, or how one device is."""

from dataclasses import dataclass

from dobby.channels.web.standing.pickers import conditions
from dobby.channels.web.standing.pickers.conditions import ConditionOption
from dobby.channels.web.standing.pickers.devices import Targets
from dobby.channels.web.standing.pickers.times import Picked
from dobby.readings.latest import View
from dobby.services.drafts.parts import Unreadable
from dobby.standing.proviso import Proviso, whereabouts
from dobby.standing.state_check import Check
from dobby.watches.condition import Condition
from dobby.wording import Message, capitalised, say

# No device's id has a colon.
_NOBODY, _SOMEBODY, _AS_IT_IS = "home:nobody", "home:somebody", "as:stored"
BLANK: Picked = {"about": "", **conditions.show(None)}


@dataclass(frozen=True)
class ProvisoChoices:
    """What the picker's menus offer, given what has been picked."""

    general: dict[str, Message]  # The entries above the devices.
    targets: Targets
    options: list[ConditionOption]  # For the chosen device.
    chosen: ConditionOption | None


def show(proviso: Proviso | None, view: View) -> Picked:
    if proviso is None:
        return BLANK
    for key, usual in _about_people(view).items():
        if proviso == usual:
            return BLANK | {"about": key}
    if proviso.checks[1:]:
        return BLANK | {"about": _AS_IT_IS}
    return {"about": proviso.checks[0].device, **conditions.show(_only_check(proviso))}


def drawn(picked: Picked, view: View, old: Proviso | None) -> tuple[Picked, ProvisoChoices]:
    """Return what to draw, with a first choice wherever none has been made yet."""
    options = _options(picked.get("about", ""), view, old)
    picked = picked | conditions.drawn(picked, options)
    labels = {_NOBODY: say("Nobody is home"), _SOMEBODY: say("Somebody is home")}
    general = {key: labels[key] for key in _about_people(view)}
    if old and show(old, view)["about"] == _AS_IT_IS:
        general[_AS_IT_IS] = capitalised(old.in_words(view.house, view.locale))
    chosen = next((it for it in options if it.key == picked.get("is")), None)
    return picked, ProvisoChoices(general, conditions.targets(view), options, chosen)


def proviso_of(picked: Picked, part: str, view: View, old: Proviso | None) -> Proviso | None:
    """Return the proviso that was picked, if any. `part` is the picker to blame."""
    if not (about := picked["about"]):
        return None
    if about == _AS_IT_IS:
        return old
    if usual := _about_people(view).get(about):
        return usual
    try:
        return Proviso((conditions.condition_of(picked, _options(about, view, old)).bare(),))
    except Unreadable as error:
        raise Unreadable(part, error.message) from None


def _about_people(view: View) -> dict[str, Proviso]:
    found = {
        _NOBODY: whereabouts(view, home=False, any_one=False),
        _SOMEBODY: whereabouts(view, home=True, any_one=True),
    }
    return {key: it for key, it in found.items() if it}


def _only_check(proviso: Proviso | None) -> Condition | None:
    return Condition(**vars(proviso.checks[0])) if proviso and not proviso.checks[1:] else None


def _options(device: str, view: View, old: Proviso | None) -> list[ConditionOption]:
    return [
        option
        for option in conditions.offered(device, view, _only_check(old))
        if option.condition.check not in (Check.UNCHANGED, Check.FINISHED)
    ]
