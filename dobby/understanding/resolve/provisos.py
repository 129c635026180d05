"""From words such as "nobody is home" or "the patio door is shut" to a proviso."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

from dobby.standing.proviso import Proviso, whereabouts
from dobby.standing.state_check import Check, StateCheck
from dobby.understanding.english.words import Words, words_of
from dobby.understanding.frames import Frame
from dobby.understanding.parsers.templates import Rules
from dobby.understanding.resolve.conditions import ConditionResolver
from dobby.understanding.resolve.unwatchable import Unwatchable
from dobby.wording import Message, say, sentences

_NOBODY = "(nobody|no one|noone|none of us|neither of us|no body|nobodys|no ones|noones)"
_SOMEBODY = "(somebody|someone|anybody|anyone|any of us|one of us|somebodys|someones|anyones)"
_EVERYBODY = "(everybody|everyone|all of us|the [whole] family|everybodys|everyones)"
_WE = "(we are|were|we)"
_HOME = "([at] home|in [the house]|here|there|around|about|back [home]|present)"
_AWAY = (
    "(away [from home]|out [of the house|of town]|gone [out]|not [at] home|not in|not here"
    "|at work|on (holiday|vacation))"
)
_LEFT = (
    "(has left|have left|leaves|leave|left|has gone|have gone|goes out|go out) [home|the house|out]"
)
_ARRIVES = "((gets|get|comes|come|arrives|arrive|returns|return) (home|back [home]|in)|arrives)"
_I = "i am"
# Each gives whether people are home, and whether one of them is enough.
_WHEREABOUTS: Rules[tuple[bool, bool]] = Rules(
    [
        (f"[there is|theres] {_NOBODY} [is|are] [left] {_HOME}", (False, False)),
        (f"({_EVERYBODY} [is|are]|{_WE}) [all|both] ({_AWAY}|{_LEFT})", (False, False)),
        ("(we have|weve) [all|both] (left|gone [out])", (False, False)),
        (f"we (arent|are not) {_HOME}", (False, False)),
        ("(the|our) (house|home|place|flat|apartment) is (empty|unoccupied)", (False, False)),
        (f"the last (person|one) {_LEFT}", (False, False)),
        (f"([there is|theres] {_SOMEBODY} [is]|{_WE}|people are) [still] {_HOME}", (True, True)),
        ("(the|our) (house|home|place) is (occupied|not empty)", (True, True)),
        (f"({_EVERYBODY} [is|are|gets]|{_WE} (all|both)) {_HOME}", (True, False)),
        (f"{_SOMEBODY} ([is] {_AWAY}|{_LEFT})", (False, True)),
        (f"({_SOMEBODY}|the first (person|one)) {_ARRIVES}", (True, True)),
    ]
)
_OWN_PLACE: Rules[bool] = Rules(
    [
        (f"{_I} [still] {_HOME}|i {_ARRIVES}", True),
        (f"{_I} [still] {_AWAY}|i {_LEFT}", False),
    ]
)
_OPPOSITES = {
    Check.IS: Check.IS_NOT,
    Check.ABOVE: Check.BELOW,
    Check.BETWEEN: Check.OUTSIDE,
}
_OPPOSITES |= {second: first for first, second in _OPPOSITES.items()}
_ANY = ("any", "a", "an", "either", "one")

VOCABULARY = _WHEREABOUTS.vocabulary | _OWN_PLACE.vocabulary


def opposite_of(proviso: Proviso) -> Proviso:
    """For "unless". A reading that is exactly on a threshold meets neither."""
    checks = tuple(replace(it, check=_OPPOSITES.get(it.check, it.check)) for it in proviso.checks)
    return Proviso(checks, any_one=not proviso.any_one and len(checks) > 1)


@dataclass(frozen=True)
class ProvisoResolver:
    """Reads the words after "while" or "if". "It" is the `device` of `conditions`."""

    conditions: ConditionResolver
    frames: Callable[[Words], Iterable[Frame]]  # The condition frames of some words.

    def resolve(self, words: Words) -> Proviso | Unwatchable | None:
        if isinstance(whole := self.about_people(words) or self._about_devices(words), Proviso):
            return whole
        for at, word in enumerate(words):
            if word in ("and", "or", "but") and (both := self._joined(words, at)):
                return both
        return whole

    def about_people(self, words: Words) -> Proviso | Unwatchable | None:
        view = self.conditions.view
        for _, (meaning, *_) in _WHEREABOUTS.matches(words):
            home, any_one = meaning
            nobody = say("I can't tell who is home, as I see nobody's whereabouts.")
            return whereabouts(view, home=home, any_one=any_one) or _untracked(nobody)
        for _, (home, *_) in _OWN_PLACE.matches(words):
            everybody = whereabouts(view, home=home, any_one=False)
            own = [it for it in (everybody.checks if everybody else ()) if self.is_the_speaker(it)]
            return (
                Proviso(tuple(own[:1]))
                if own
                else _untracked(say("I can't tell when you are home."))
            )
        return None

    def is_the_speaker(self, check: StateCheck) -> bool:
        house, key = self.conditions.view.house, self.conditions.view.people[-1]
        name = words_of(house.people[key].name) if key in house.people else ()
        return check.device == key or words_of(house.devices[check.device].name) == name

    def _about_devices(self, words: Words) -> Proviso | Unwatchable | None:
        is_of_none = words[:1] in (("no",), ("none",), ("neither",))
        found = self.conditions.resolve(self.frames(words))
        if is_of_none and not (found and isinstance(found[0], tuple)):
            some = self._about_devices(("any", *words[1:]))
            return opposite_of(some) if isinstance(some, Proviso) else some
        if found is None:
            return None
        if not isinstance(conditions := found[0], tuple):
            return conditions
        slots = found[1].slots
        if "lasts" in slots or "hours" in slots or any(it.is_of_any_device for it in conditions):
            return None
        is_of_some = words[0] in _ANY or "or" in words or not slots.get("device")
        any_one = is_of_some and "no" not in words and len(conditions) > 1
        return Proviso(tuple(it.bare() for it in conditions), any_one)

    def _joined(self, words: Words, at: int) -> Proviso | None:
        any_one = words[at] == "or"
        first = self.about_people(words[:at]) or (self._about_devices(words[:at]) if at else None)
        rest = (
            self.resolve(words[at + 1 :])
            if isinstance(first, Proviso) and words[at + 1 :]
            else None
        )
        if not (isinstance(first, Proviso) and isinstance(rest, Proviso)):
            return None
        if any(it.checks[1:] and it.any_one != any_one for it in (first, rest)):
            return None  # A mix of "all" and "any" is more than a proviso can hold.
        return Proviso(first.checks + rest.checks, any_one)


def _untracked(reason: Message) -> Unwatchable:
    advice = say("An owner can add people from Home Assistant under Admin.")
    return Unwatchable(
        "", sentences(reason, advice), sentences(reason, advice, say("I did nothing."))
    )
