"""From an intent to watch something to the terms of each watch."""

from dobby.house.model import House
from dobby.house.visibility import adults_who_see
from dobby.readings.latest import View
from dobby.understanding.intents import StartWatch
from dobby.values.requests import Asker
from dobby.watches.watch import WatchTerms
from dobby.watches.worries import is_a_danger, is_plain_news


def terms_for(asked: StartWatch, asker: Asker, view: View, house: House) -> list[WatchTerms]:
    """One for each condition. `house` is the whole house, which says who else may be told."""
    devices = [house.devices[key] for key in asked.devices if key in house.devices]
    me = asker.named or asker.person
    groups = {"me": [me], "everyone": [me, *adults_who_see(house, *devices)]}
    tell = tuple(dict.fromkeys(key for whom in asked.tell for key in groups.get(whom, [whom])))
    return [
        WatchTerms(
            condition=condition,
            tell=tell,
            urgent=asked.urgent or is_a_danger(condition, view),
            news=is_plain_news(condition, view) if asked.news is None else asked.news,
            name=f"{asked.name} {number}" if asked.name and number > 1 else asked.name,
        )
        for number, condition in enumerate(asked.conditions, 1)
    ]
