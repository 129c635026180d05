"""Watching a machine finish, where only its power shows that."""

from dobby.devices.sensors import POWER_DRAW
from dobby.readings.latest import View
from dobby.standing.state_check import Check
from dobby.understanding.english.kinds import feeds_a_machine
from dobby.understanding.english.words import words_of
from dobby.understanding.resolve import thresholds
from dobby.watches.condition import Condition


def finishing(key: str, view: View) -> Condition | None:
    """None unless the device meters its power. The idle level and the wait are learnt later."""
    field = view.house.devices[key].kind.field(POWER_DRAW.name)
    level = field and thresholds.level(thresholds.Amount(0, "W"), field, view[key], view.locale)
    if not (field and level):
        return None
    return Condition(device=key, field=field.name, check=Check.FINISHED, unit=level[1])


def is_a_machine(key: str, view: View) -> bool:
    """Whether it is a washer's plug or the like, whose being on says nothing of the washer."""
    device = view.house.devices[key]
    return feeds_a_machine(device, words_of(device.name))
