"""Watches that a device's type suggests, such as for a leak sensor."""

from dobby.house.visibility import adults_who_see
from dobby.watches.service import Watches
from dobby.watches.watch import WatchTerms
from dobby.watches.worries import is_a_danger, worry_about


def suggested(watches: Watches, person: str) -> list[WatchTerms]:
    """Those that are not there yet. They tell every adult who can see the device."""
    view, house = watches.readings.view(person), watches.readings.house
    conditions = (it.condition for it in watches.store.live.values())
    watched = {(it.device, it.check, it.values) for it in conditions}
    found = []
    for key, device in view.house.devices.items():
        condition = worry_about(key, view)
        if condition and (key, condition.check, condition.values) not in watched:
            tell = tuple(adults_who_see(house, device))
            found.append(
                WatchTerms(condition=condition, tell=tell, urgent=is_a_danger(condition, view))
            )
    return found
