"""Giving the pretend home a language and that language's names, alike for Dobby and for Assist.

A file of cases may have `language`, `units`, and `rooms`, `floors` and `names`. Each of the last
three maps an id in the house file to its name.
"""

import re
from collections.abc import Mapping
from functools import cache
from typing import Any

import home_assistant_intents

from dobby.demo.home_assistant import Booted
from dobby.values.text import folded
from evals.bench import HomeAssistant


def in_the_house(house: dict[str, Any], written: Mapping[str, Any]) -> dict[str, Any]:
    """A thing that is renamed loses its English aliases."""
    house |= {key: written[key] for key in ("language", "units") if key in written}
    for key, name in written.get("names", {}).items():
        house["devices"][key] |= {"name": name, "aliases": []}
    for section, place in (("rooms", "room"), ("floors", "floor")):
        holders = (
            house["devices" if place == "room" else "rooms"].values() if section in written else ()
        )
        known = {folded(it[place]): it[place] for it in holders if place in it}
        for key, name in written.get(section, {}).items():
            if folded(key) not in known:
                raise SystemExit(
                    f"There is no {place} “{key}”. There are: {', '.join(known.values())}"
                )
            own = house.setdefault(section, {}).setdefault(known[folded(key)], {})
            own |= {"name": name, "aliases": []}
    return house


async def in_home_assistant(
    booted: Booted, house: Mapping[str, Any], written: Mapping[str, Any]
) -> None:
    async with HomeAssistant.connected(booted.url, booted.admin_token) as admin:
        for key, name in written.get("names", {}).items():
            entity = house["devices"][key]["entity"]
            await admin.ask(
                "config/entity_registry/update", entity_id=entity, name=name, aliases=[name]
            )
        for section, place in (("rooms", "area"), ("floors", "floor")):
            names = {folded(key): name for key, name in written.get(section, {}).items()}
            for it in await admin.ask(f"config/{place}_registry/list"):
                if name := names.get(folded(it["name"])):
                    which = {f"{place}_id": it[f"{place}_id"]}
                    await admin.ask(
                        f"config/{place}_registry/update", **which, name=name, aliases=[]
                    )


def says_several_fit(reply: str, language: str) -> bool:
    """Whether this is Assist's reply to a name that several devices have."""
    return "multiple" in reply or any(it in reply for it in _words_for_duplicates(language))


@cache
def _words_for_duplicates(language: str) -> list[str]:
    errors = (
        (home_assistant_intents.get_intents(language) or {}).get("responses", {}).get("errors", {})
    )
    templates = (text for name, text in errors.items() if name.startswith("duplicate"))
    return [max(re.split(r"\{[{%].*?[%}]\}", it), key=len).strip() for it in templates]
