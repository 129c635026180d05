"""The board: favourites, scenes, and the cards by room."""

from collections.abc import Sequence
from operator import is_not
from typing import NamedTuple
from weakref import WeakKeyDictionary

from markupsafe import Markup

from dobby.channels.reader import READER_LANGUAGE
from dobby.channels.web.cards import card
from dobby.channels.web.rendering import digest, fragment
from dobby.channels.web.room_summaries import RoomSummaries
from dobby.channels.web.urls import root
from dobby.house import rights
from dobby.readings.latest import View
from dobby.wording import Message, capitalised, say_in

_ELSEWHERE = "Elsewhere"  # The key of the devices that have no room. It appears in addresses.
_MOST_UNFOLDED = 40  # With more cards than this, a phone opens with the rooms folded.
_MOST_PACKED = 120  # With more, rooms go one under another, and are laid out only when in sight.


class _Drawn(NamedTuple):
    source: tuple[object, ...]  # All that the card was made from, beside the view.
    html: Markup


_drawn = WeakKeyDictionary[View, dict[tuple[str, bool, str], _Drawn]]()


def room_label(name: str) -> Message | str:
    """Return what a reader sees for one of the keys of `rooms`."""
    return say_in("not in any room", "Elsewhere") if name == _ELSEWHERE else name


def rooms(view: View) -> dict[str, list[str]]:
    """Return the devices' ids by their room's name.

    The order is the house file's, but with a person's usual room first, and sensors last.
    """
    house = view.house
    found: dict[str | None, list[str]] = {house.room_key(view.usual_room): []}
    for key, device in house.devices.items():
        if not device.hidden:
            found.setdefault(house.room_key(device.room), []).append(key)
    for keys in found.values():
        keys.sort(key=lambda key: not house.devices[key].kind.actions)
    nowhere = found.pop(None, None)
    named = {
        str(capitalised(house.room_of(house.devices[keys[0]]) or "")): keys
        for keys in found.values()
        if keys
    }
    if nowhere:
        named.setdefault(_ELSEWHERE, []).extend(nowhere)
    return named


def layout(view: View, favourites: Sequence[str]) -> str:
    """Return a digest of which cards and scenes the board has, and where."""
    scenes = [(key, scene.name) for key, scene in view.house.scenes.items()]
    return digest(rooms(view), scenes, favourites)


def card_html(key: str, view: View, *, whole: bool = False) -> Markup:
    """Return a device's card. It is drawn once for all of a person's pages, until it changes."""
    drawn = _drawn.setdefault(view, {})
    source = (view[key], view.countdown(key), view.locale, READER_LANGUAGE.get())
    last = drawn.get(which := (key, whole, root()))  # Its links start with the root.
    if last is None or any(map(is_not, last.source, source)):
        last = drawn[which] = _Drawn(
            source, fragment("card.html", card=card(key, view), whole=whole)
        )
    return last.html


def board_html(view: View, favourites: Sequence[str]) -> Markup:
    cards = {key: card_html(key, view) for key in view.house.devices}
    by_room = rooms(view)
    count = sum(map(len, by_room.values()))
    return fragment(
        "board.html",
        rooms=by_room,
        summaries=RoomSummaries(view, by_room),
        is_big=len(by_room) > 1 and count > _MOST_UNFOLDED,
        is_huge=count > _MOST_PACKED,
        cards=cards,
        room_label=room_label,
        aliases={
            str(capitalised(room.name)): " ".join(room.aliases)
            for room in view.house.all_rooms.values()
        },
        favourites=[key for key in favourites if key in cards],
        scenes=view.house.scenes,
        layout=layout(view, favourites),
        is_owner=rights.is_an_owner(view.person, view.house),
    )
