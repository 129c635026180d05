"""Whom an alarm is to wake, in "wake Maya at 7" or "set an alarm for the kids"."""

from dobby.house.sections import Role
from dobby.readings.latest import View
from dobby.understanding.english.words import ARTICLES
from dobby.understanding.parsers.templates import Slots
from dobby.understanding.resolve.reminder_requests import person_called

_GROUPS = {
    **dict.fromkeys(("kids", "children"), (Role.CHILD,)),
    **dict.fromkeys(("everyone", "everybody", "family"), (Role.OWNER, Role.ADULT, Role.CHILD)),
}


def sleepers_in(slots: Slots, view: View) -> tuple[str, ...] | None:
    """Empty if it is the speaker's own, and None if it is to wake somebody unknown."""
    is_asked_for = "sleepers" in slots
    if not (is_asked_for or ("alarm" in slots and "title" in slots and "is_given" not in slots)):
        return ()
    words = slots["sleepers" if is_asked_for else "title"].words
    each = [_people(it, view) for it in words if it != "and" and it not in ARTICLES]
    if not (each and all(each)):
        return None if is_asked_for else ()
    found = tuple(dict.fromkeys(key for people in each for key in people))
    return () if found == (view.person,) else found


def _people(word: str, view: View) -> list[str]:
    house = view.house
    if word in ("me", "myself"):
        return [view.person]
    named = person_called(word, house) or person_called(word.removesuffix("s"), house)
    return [
        key
        for key, it in house.people.items()
        if not it.shared and (key == named or it.role in _GROUPS.get(word, ()))
    ]
