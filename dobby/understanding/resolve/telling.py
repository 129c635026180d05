"""From the frames of a personal message to its intent: who is meant, and whether that is sure."""

import re
from collections.abc import Iterable
from dataclasses import replace

from dobby.house.sections import Role
from dobby.readings.latest import View
from dobby.understanding.english.caveats import has_a_time
from dobby.understanding.english.slips import one_slip_from
from dobby.understanding.english.words import words_of
from dobby.understanding.frames import Frame, Interpretation
from dobby.understanding.intents import TellPeople
from dobby.understanding.parsers import grammar
from dobby.understanding.resolve.request import Request, first_bound
from dobby.values.text import folded

_FAMILY = (Role.OWNER, Role.ADULT, Role.CHILD)
_EVERYONE = r"every(one|body)( else)?|(the|my|our) (whole )?family|the others"
_GROUPS = {
    _EVERYONE: _FAMILY,
    r"(the|my|our) (kids|children)": (Role.CHILD,),
    r"the (adults|grown-?ups)|(my|the) parents": (Role.OWNER, Role.ADULT),
}
_KIN = re.compile(r"(?i)(my|our) \w+|m[uo]m(my)?|dad(dy)?|gran(ny|dma|dpa|dad)?|nan")
_NOBODY = re.compile(
    r"(?i)me|us|myself|you|your\w*|him|her|them|it|dobby|alexa|siri|google|\w+(one|body|thing)"
)
_A_STATEMENT = re.compile(r"(?i)(i|we|im|she|he)\b|.*(\b(is|are|will)|\w['’]s) ")
_LONGEST_NAME = 30


def tell(frames: Iterable[Frame], request: Request) -> Interpretation | None:
    if request.context.names_a_tool:
        return None
    frames = list(frames)
    return (
        first_bound(frames, lambda frame: _message(frame, request, loosely=False))
        or first_bound(frames, lambda frame: _message(frame, request, loosely=True))
        or first_bound(frames, lambda frame: _for_a_stranger(frame, request))
    )


def words_to_tell(frames: Iterable[Frame], request: Request) -> Interpretation | None:
    if not isinstance(asked := request.context.asked, TellPeople):
        return None
    return first_bound(frames, lambda frame: replace(asked, **frame.slots))


def _message(frame: Frame, request: Request, *, loosely: bool) -> TellPeople | None:
    slots, view = frame.slots, request.house.view
    names = re.split(r"(?i),? (?:and|&) |, ", slots["who"])
    if len(names) > 1 and not re.search(r"(?i) (and|&) ", slots["who"]):
        return None  # "Tell Robin, Maya is ill."
    found = [_called(name, view) or (_nearly(name, request) if loosely else []) for name in names]
    if not all(found):
        return None
    if another := re.match(r"(?i)(?:and|&) ((?:my )?\w+)", slots["text"]):
        is_a_slip = _nearly(another[1], request)
        is_a_stranger = not (is_a_slip or _NOBODY.fullmatch(another[1]))
        return _to_nobody(another[1], slots["text"]) if is_a_stranger else None
    may_be_an_announcement = re.fullmatch(_EVERYONE, names[0].casefold()) and not slots.get(
        "is_by_phone"
    )
    return TellPeople(
        tuple(dict.fromkeys(person for people in found for person in people)),
        slots["text"],
        is_a_question=slots.get("asks", False),
        is_urgent=slots.get("is_urgent", False),
        may_be_a_reminder=slots.get("is_a_task", False) and has_a_time(words_of(slots["text"])),
        unsure=loosely or bool(may_be_an_announcement) or slots.get("unsure", False),
    )


def _called(name: str, view: View) -> list[str]:
    people = {key: it for key, it in view.house.people.items() if not it.shared}
    for pattern, roles in _GROUPS.items():
        if re.fullmatch(pattern, name.casefold()):
            return [key for key, it in people.items() if it.role in roles and key != view.person]
    name = folded(re.sub(r"(?i)['’]s (phone|mobile|cell)$", "", name))
    exact = [key for key, it in people.items() if name in (folded(key), folded(it.name))]
    by_first_name = [key for key, it in people.items() if name == folded(it.name.split()[0])]
    return exact[:1] or (by_first_name if len(by_first_name) == 1 else [])


def _nearly(name: str, request: Request) -> list[str]:
    """The one person whose name is a slip away."""
    if not _may_be_a_name(name, request):
        return []
    near, people = one_slip_from(folded(name)), request.house.view.house.people
    found = [key for key, it in people.items() if folded(it.name) in near and not it.shared]
    return found if len(found) == 1 else []


def _for_a_stranger(frame: Frame, request: Request) -> TellPeople | None:
    """Only where it is plainly a person: "tell jokes" and "tell the vacuum to stop" name none."""
    name, text = frame.slots["who"], frame.slots["text"]
    if frame.slots.get("is_loose") or frame.slots.get("asks"):
        return None
    if _KIN.fullmatch(name) and not request.targets.names_devices(words_of(name)[-1:]):
        is_a_person = " " not in name or _A_STATEMENT.match(text) or frame.slots.get("is_a_task")
    else:
        is_a_statement = _A_STATEMENT.match(text) and not frame.slots.get("is_a_task")
        is_a_person = _may_be_a_name(name, request) and (name.istitle() or is_a_statement)
    return _to_nobody(name, text) if is_a_person else None


def _may_be_a_name(name: str, request: Request) -> bool:
    if not name.isalpha() or len(name) > _LONGEST_NAME or _NOBODY.fullmatch(name):
        return False
    words = words_of(name)
    return grammar.VOCABULARY.isdisjoint(words) and not request.house.names.may_use(words[0])


def _to_nobody(name: str, text: str) -> TellPeople:
    """The service refuses it by name. It is unsure, so that any other reading comes first."""
    return TellPeople((name,), text, unsure=True)
