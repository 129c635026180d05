"""Why a device cannot be watched for what was asked."""

from collections.abc import Sequence
from dataclasses import dataclass

from dobby.devices.fields import Field
from dobby.readings.latest import View
from dobby.understanding.resolve.thresholds import Amount, unit_of
from dobby.values.quantities import is_a_unit
from dobby.wording import Message, all_of, one_of, say, sentences

_MOST_STATES = 8


@dataclass(frozen=True)
class Unwatchable:
    """A condition that was understood and that its device cannot meet."""

    device: str
    error: Message  # For a form's field.
    reply: Message  # For the thread, where it also says that nothing was proposed.


def wrong_unit(key: str, amount: Amount, gauges: Sequence[Field], view: View) -> Unwatchable | None:
    """Why the amount suits none of these fields. None if its unit is no unit at all."""
    if amount.unit and not is_a_unit(amount.unit):
        return None
    device = view.house.devices[key]
    units = dict.fromkeys(filter(None, (unit_of(it, view[key], view.locale) for it in gauges)))
    if amount.doubtful:
        return _with_advice(
            key,
            say("“{number}” could be read two ways.", number=amount.doubtful),
            say(
                "“{number}” could be read two ways, so I proposed nothing.", number=amount.doubtful
            ),
            say("Write it like 1.5 or 1,500."),
        )
    parts: dict[str, Message | str] = {"device": device.called, "amount": amount.typed}
    if not units:
        return _with_advice(
            key,
            say("{device} has given no unit to turn “{amount}” into.", **parts),
            say(
                "{device} has given no unit to turn “{amount}” into, so I proposed nothing.",
                **parts,
            ),
            say("Give the number alone, as the device reads it."),
        )
    parts["units"] = all_of(units)
    if device.is_plural:
        return Unwatchable(
            key,
            say("{device} read in {units}, which I can't turn “{amount}” into.", **parts),
            say(
                "{device} read in {units}, which I can't turn “{amount}” into, so I proposed"
                " nothing.",
                **parts,
            ),
        )
    return Unwatchable(
        key,
        say("{device} reads in {units}, which I can't turn “{amount}” into.", **parts),
        say(
            "{device} reads in {units}, which I can't turn “{amount}” into, so I proposed nothing.",
            **parts,
        ),
    )


def no_time_left(key: str, view: View) -> Unwatchable:
    """For a device that reports when it will finish, and not how long that is."""
    device = view.house.devices[key].called
    return _with_advice(
        key,
        say("{device} gives a finish time and not the time left.", device=device),
        say(
            "{device} gives a finish time and not the time left, so I proposed nothing.",
            device=device,
        ),
        say("I can watch for when it is done."),
    )


def no_such_reading(key: str, said: str, gauges: Sequence[Field], view: View) -> Unwatchable:
    """`said` is the reading that was asked for, and is empty if any number would have done."""
    device, offer = view.house.devices[key].called, _what_can_be_watched(key, gauges, view)
    if not said:
        return _with_advice(
            key,
            say("{device} has no reading that is a number.", device=device),
            say("{device} has no reading that is a number, so I proposed nothing.", device=device),
            offer,
        )
    parts: dict[str, Message | str] = {"device": device, "reading": said[:60]}
    return _with_advice(
        key,
        say("{device} has no reading “{reading}”.", **parts),
        say("{device} has no reading “{reading}”, so I proposed nothing.", **parts),
        offer,
    )


def _what_can_be_watched(key: str, gauges: Sequence[Field], view: View) -> Message:
    words = {
        values: field.word(word)
        for field in view.house.devices[key].kind.fields
        for word, values in reversed(field.vocabulary(view[key].report).items())
    }
    states = one_of(list(words.values())[:_MOST_STATES])
    readings = one_of(field.label for field in gauges)
    if states and readings:
        return say(
            "I can watch for when it is {states}; or when its {readings} is above or below a"
            " number; or when it is unchanged.",
            states=states,
            readings=readings,
        )
    if states:
        return say("I can watch for when it is {states}; or when it is unchanged.", states=states)
    if readings:
        return say(
            "I can watch for when its {readings} is above or below a number; or when it is"
            " unchanged.",
            readings=readings,
        )
    return say("I can watch for when it is unchanged.")


def _with_advice(key: str, error: Message, reply: Message, advice: Message) -> Unwatchable:
    return Unwatchable(key, sentences(error, advice), sentences(reply, advice))
