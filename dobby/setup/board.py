"""What is worth having by name, but would crowd the board."""

from collections.abc import Sequence

from dobby.setup.cards import Card, is_called_something
from dobby.setup.clutter import is_a_guest_network, is_a_side_reading, is_a_spare_channel
from dobby.setup.protection import HELPERS


def is_off_the_board(card: Card, together: Sequence[Card], *, is_a_vehicle: bool) -> bool:
    """`together` is all its hardware's cards. An alias shows that a thing is used every day."""
    item = card.item
    if is_called_something(item):
        return False
    if card.occasional:
        return not card.occasional.needs_a_card
    if item.domain in HELPERS:
        return not item.area
    if card.type == "scene":
        return bool(item.hardware)  # A bridge makes several for every room.
    if card.type == "camera":
        return any(it.type == "doorbell" for it in together)  # Whose card has the picture.
    if is_a_vehicle:  # One card stands for a car: its battery, if it has one.
        return any(it.occasional and it.occasional.needs_a_card for it in together)
    is_minor = is_a_side_reading(card, together) or is_a_spare_channel(card, together)
    return is_minor or is_a_guest_network(card)
