"""The board: favourites, scenes, and the cards by room."""

from collections.abc import Sequence

from markupsafe import Markup

from dobby.channels.web.cards import card
from dobby.channels.web.rendering import digest, fragment
from dobby.house import rights
from dobby.readings.latest import View
from dobby.values.text import capital


def rooms(view: View) -> dict[str, list[str]]:
    """In the house file's order, but with a person's usual room first, and sensors last."""
    house = view.house
    found: dict[str | None, list[str]] = {house.room_key(view.usual_room): []}
    for key, device in house.devices.items():
        found.setdefault(house.room_key(device.room), []).append(key)
    for keys in found.values():
        keys.sort(key=lambda it: not house.devices[it].kind.actions)
    nowhere = found.pop(None, None)
    named = {
        capital(house.room_of(house.devices[keys[0]]) or ""): keys
        for keys in found.values()
        if keys
    }
    if nowhere:
        named.setdefault("Elsewhere", []).extend(nowhere)
    return named


def layout(view: View, favourites: Sequence[str]) -> str:
    """Changes when the board does, as opposed to a card on it."""
    scenes = [(key, scene.name) for key, scene in view.house.scenes.items()]
    return digest(rooms(view), scenes, favourites)


def card_html(key: str, view: View, *, whole: bool = False) -> Markup:
    return fragment("card.html", card=card(key, view), whole=whole)


def board_html(view: View, favourites: Sequence[str]) -> Markup:
    cards = {key: card_html(key, view) for key in view.house.devices}
    return fragment(
        "board.html",
        rooms=rooms(view),
        cards=cards,
        aliases={capital(it.name): " ".join(it.aliases) for it in view.house.all_rooms.values()},
        favourites=[key for key in favourites if key in cards],
        scenes=view.house.scenes,
        layout=layout(view, favourites),
        is_owner=rights.is_an_owner(view.person, view.house),
    )
