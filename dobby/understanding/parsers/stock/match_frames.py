"""From a match to its frames, with any free text in it checked first."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from babel import Locale

from dobby.kitchen_timers.timer import TimerAction
from dobby.understanding.english.words import Words, words_of
from dobby.understanding.frames import Frame, FrameKind, Source
from dobby.understanding.intents import SimpleIntent
from dobby.understanding.parsers.grammar.kitchen_timer_phrases import ASK
from dobby.understanding.parsers.stock import caveats, free_text
from dobby.understanding.parsers.stock.device_frames import device_frames
from dobby.understanding.parsers.stock.house_names import HouseNames
from dobby.understanding.parsers.stock.recognizer import Match
from dobby.understanding.parsers.templates import Quoted

COMMAND_FOR_LATER = "conversation_command"  # The slot of a timer that ends in a command.
_SEARCH = "search_query"
_SECONDS_IN = {"hours": 3600, "minutes": 60, "seconds": 1}
_SIMPLE = {
    "HassGetCurrentDate": SimpleIntent.TIME,
    "HassGetCurrentTime": SimpleIntent.TIME,
    "HassNevermind": SimpleIntent.NEVER_MIND,
}
_ABOUT_A_TIMER = {
    "HassCancelAllTimers": TimerAction.CANCEL,
    "HassCancelTimer": TimerAction.STOP,
    "HassDecreaseTimer": TimerAction.ADD,
    "HassIncreaseTimer": TimerAction.ADD,
    "HassPauseTimer": TimerAction.PAUSE,
    "HassTimerStatus": ASK,
    "HassUnpauseTimer": TimerAction.RESUME,
}
_A_SCALE = re.compile(r"(?:°|\d) ?([cf])\b|\b(c)elsius|\b(f)ahrenheit", re.IGNORECASE)


def frames_of(match: Match, text: str, names: HouseNames, locale: Locale) -> Iterator[Frame]:
    """None if its free text may hide a negation, a time, or a command that was not read."""
    if any(_is_unfit(slot, it, names, locale) for slot, it in match.free_text.items()):
        return
    doubted = tuple(words_of(" ".join(match.free_text.values())))
    unread = doubted if _is_in_doubt(match, text, locale) else ()
    for frame in _frames(match):
        slots = {**frame.slots, **_implied(match, text, names)}
        yield frame._replace(slots=slots, source=Source.STOCK, unread=frame.unread or unread)


def length_in(match: Match, prefix: str = "") -> Words:
    """As the resolver reads a length of time, or no words if it has none."""
    seconds = sum(match.slots.get(prefix + unit, 0) * each for unit, each in _SECONDS_IN.items())
    return (str(round(seconds)), "seconds") if seconds else ()


def _frames(match: Match) -> Iterator[Frame]:
    if match.intent in _SIMPLE:
        yield Frame(FrameKind.SIMPLE, means=(_SIMPLE[match.intent],))
    elif match.intent in _ABOUT_A_TIMER:
        yield Frame(FrameKind.KITCHEN_TIMER, _timer_slots(match), (_ABOUT_A_TIMER[match.intent],))
    elif match.intent == "HassStartTimer":
        slots = {"length": length_in(match), "title": match.slots.get("name", "")}
        yield Frame(FrameKind.NEW_KITCHEN_TIMER, slots)
    elif match.intent == "HassBroadcast":
        # With no words, nothing in the message is taken for English.
        slots = {"text": match.slots["message"], "words": (), "verb": "announce"}
        yield Frame(FrameKind.ANNOUNCE, slots)
    else:
        yield from device_frames(match)


def _timer_slots(match: Match) -> Mapping[str, Any]:
    if match.intent == "HassCancelAllTimers":
        return {"item": Quoted("any", ("all", "timers"))}
    which = tuple(map(str, words_of(match.slots.get("name", "")))) or length_in(match, "start_")
    slots: dict[str, Any] = {"item": Quoted("any", (*which, "timer"))}
    if length := length_in(match):
        sign = -1 if match.intent == "HassDecreaseTimer" else 1
        slots |= {"length": Quoted("any", length), "sign": sign}
    return slots


def _implied(match: Match, text: str, names: HouseNames) -> Mapping[str, Any]:
    """What the sentences say, and put in no slot."""
    if match.intent.startswith("HassShoppingList") and names.shopping_list:
        return {"device": names.shopping_list}
    if match.intent == "HassClimateSetTemperature" and (scale := _A_SCALE.search(text)):
        return {"unit": "".join(filter(None, scale.groups())).upper()}
    return {}


def _is_unfit(slot: str, text: str, names: HouseNames, locale: Locale) -> bool:
    if not text:
        return True
    if slot in ("message", "zone"):
        return False
    return caveats.has_a_caveat(text, locale) or (
        slot == _SEARCH and free_text.is_no_title(text, names, locale)
    )


def _is_in_doubt(match: Match, text: str, locale: Locale) -> bool:
    if match.free_text and not caveats.can_check(locale):
        return True
    if title := match.free_text.get(_SEARCH):
        is_of_a_kind = match.slots.get("media_class", "music") != "music"
        return not (
            is_of_a_kind or free_text.has_a_verb_of_playing(text.replace(title, ""), locale)
        )
    if message := match.free_text.get("message"):
        is_plain = free_text.has_a_verb_of_announcing(text.replace(message, ""), locale)
        return not is_plain or caveats.has_a_caveat(message, locale)
    return False
