"""Controls that configure a device, and whose integration has not marked them so."""

import re

from dobby.hass.inventory import Item
from dobby.hass.name_words import lowered, own_words, split_name

_SETTING = re.compile(
    r"\b((child|key|keypad|button|panel|control) ?lock|kindersicherung|permit join|pairing"
    r"|(open )?window (detection|check)|open window|(status|indicator|network) (led|light)"
    r"|led (indicator|ring|enable|disabled?)|indicator|auto (update|off|lock|relock)|calibrat\w+"
    r"|do not disturb|power (on|outage) (behaviou?r|memory|state)|identify|reboot|restart"
    r"|firmware|pre release|safe mode|wake word|remote access)\b"
)
# These could be a device's own name ("LED", "Display"), and so count only after its hardware's.
_SETTING_OF_SOMETHING = re.compile(
    r"led|(display|panel|screen|ir|infrared)( \w+)?|backlight|beep\w*|buzzer|mute|sound|segment \d+"
    r"|.*\b(mode|enabled?|detection|protection|reverse|invert\w*|sync \w+)|nightlight"
)


def is_a_setting(item: Item) -> bool:
    if item.domain not in ("switch", "light", "lock") or item.aliases:
        return False
    rest = lowered(split_name(item)[1])
    if item.domain == "light" and rest == "nightlight":
        return False
    return bool(_SETTING.search(own_words(item)) or _SETTING_OF_SOMETHING.fullmatch(rest))
