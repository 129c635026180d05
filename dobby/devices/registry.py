"""Every device type, found in the modules beside this one."""

import importlib
import pkgutil
from collections.abc import Iterator, Mapping

import dobby.devices
from dobby.devices.declaration import DeviceType


def _declared() -> Iterator[DeviceType]:
    for found in pkgutil.iter_modules(dobby.devices.__path__, "dobby.devices."):
        if found.name != __name__:
            yield from getattr(importlib.import_module(found.name), "TYPES", ())


TYPES: Mapping[str, DeviceType] = {
    each.name: each for each in sorted(_declared(), key=lambda each: each.name)
}
