"""Devices as rows of data for a model, and which of them some words are likeliest to be about."""

import json
import re
from collections import Counter
from functools import lru_cache

from dobby.readings.latest import View
from dobby.understanding.english.kinds import CLASSED
from dobby.understanding.english.words import stem, words_of
from dobby.understanding.resolve.names import Names
from dobby.understanding.resolve.part_names import having_part

MOST = 12
_LONGEST_STATE = 120


def names_in(view: View) -> Names:
    """The index of the names that this person may see, by the classes last reported."""
    reports = [view[key].report for key in _classed(view)]
    return _names(view, tuple([report and report.device_class for report in reports]))


@lru_cache(maxsize=16)
def _classed(view: View) -> list[str]:
    return [key for key, device in view.house.devices.items() if device.type in CLASSED]


@lru_cache(maxsize=16)
def _names(view: View, classes: tuple[str | None, ...]) -> Names:
    return Names(view.house, dict(zip(_classed(view), classes, strict=True)), view.people[-1])


def private_devices_in(view: View, text: str) -> list[str]:
    """The private devices in this view that the text names."""
    if not _has_private_devices(view):
        return []
    unelided = words_of(re.sub("['’]", " ", text))  # "L'alarme" names the "alarme".
    return names_in(view).private_in((*words_of(text), *unelided))


@lru_cache(maxsize=16)
def _has_private_devices(view: View) -> bool:
    return any(device.visible_to is not None for device in view.house.devices.values())


def as_data(*values: object) -> str:
    """JSON, so that nothing in a name or a title can pass for the prompt's own lines."""
    return json.dumps(values, ensure_ascii=False, separators=(",", ":"))


def identity(view: View, key: str) -> list[str]:
    """A device's id, type, names and room."""
    device = view.house.devices[key]
    return [key, device.type, " / ".join((device.name, *device.aliases[:3])), device.room or ""]


def state(view: View, key: str) -> str:
    """A device's reading in English, for a model."""
    reading, kind = view[key], view.house.devices[key].kind
    clauses = kind.describe(reading.state, reading.units, view.locale, with_parts=True)
    said = ", ".join(map(str, clauses))
    caveat = "assumed " if reading.assumed else "unconfirmed, was " if reading.doubted else ""
    return (caveat + said)[:_LONGEST_STATE] if said else "not known"


def row(view: View, key: str) -> str:
    return as_data(*identity(view, key), state(view, key))


def likeliest(view: View, text: str) -> list[str]:
    """The devices that the text names, likeliest first. A rare word counts for more."""
    names, scores = names_in(view), dict[str, float]()
    for word in Counter(map(stem, words_of(text))):
        keys = [fit.key for fit in names.fits((word,), None)]
        keys += [key for key in having_part(word, view) if key not in keys]
        for key in keys:
            scores[key] = scores.get(key, 0) + 1 / len(keys)
    return sorted(scores, key=lambda key: -scores[key])


def names_a_private_device(view: View, text: str) -> bool:
    """Only devices in this view count, so that a refusal never shows that another exists."""
    named = private_devices_in(view, text)
    # Where somebody is may be private, and their name is not.
    return any(not view.house.devices[key].kind.is_somebody for key in named)
