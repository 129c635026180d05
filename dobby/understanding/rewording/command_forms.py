"""Plain commands that may lie in what is left of a sentence once its time is taken out."""

import re
from collections.abc import Iterator

from dobby.understanding.english.caveats import VERBS
from dobby.understanding.english.time_phrases import When
from dobby.understanding.english.words import ARTICLES, Words
from dobby.understanding.rewording.attempt import Attempt, apart, taken

_ONLY_THE_DEVICE = re.compile(r"^(get|give|do|run|let) (me |us )?(of )?|^of |\b(of|run|go|going)$")
_WISHES = re.compile(
    r"\b(see|sure|ensure|check|should|must|needs?|wants?|like|love|have|has|gets?|be|keep|leave"
    r"|goes|comes)\b"
)
_BECOMING = re.compile(
    r"(in here )?"
    r"((is|are|should|must|can|will|needs?|has|have|ought|to|be|being|gets?|go|goes|going|comes?"
    r"|coming|stays?|staying|turns?|turned|turning|switch|switche[sd]|switching|put|itself|back"
    r"|left|kept|all) )*(?P<state>\w+)"
)
_VERB_FOR = {
    **dict.fromkeys(("on", "lit", "running", "going"), "turn on"),
    **dict.fromkeys(("off", "stopped"), "turn off"),
    **dict.fromkeys(("shut", "closed", "shutting", "closing"), "close"),
    **dict.fromkeys(("open", "opened", "opening"), "open"),
    **dict.fromkeys(("locked", "locking"), "lock"),
    "armed": "arm",
    "muted": "mute",
}
_TO_A_TEMPERATURE = re.compile(
    r"\b(cooled|warmed|heated|warm|cool|toasty)( up| down)? (to|at) (?P<level>\d\d)( degrees| °)?$"
)
_IT_SHOULD_BE = re.compile(
    r"(it (should|must|needs to|has to) be|get it( to| at)?) (?P<level>\d\d)( degrees| °)?( in)?"
    r" (?P<place>[a-z ]+)"
)
_ON_AT_A_LEVEL = re.compile(r"(to |should )?(\w+ )?on (at|to) (?P<level>\d+) (%|percent)")
_NO_PREAMBLE = VERBS - {"set", "make", "put", "add"} | {"on", "off", "up", "down"}


def plain_forms(words: Words, when: When, attempt: Attempt) -> Iterator[Words]:
    """The words themselves come first."""
    yield words
    if when.lasts or when.until:  # "Half an hour of the fountain."
        yield ("turn", "on", *_ONLY_THE_DEVICE.sub("", " ".join(words)).split())
    if found := _IT_SHOULD_BE.fullmatch(" ".join(words)):
        yield ("set", *found["place"].split(), "temperature", "to", found["level"], "degrees")
    if not (names := apart(attempt.names_in(words))):
        return
    yield from _as_wished(words, names)
    if found := _ON_AT_A_LEVEL.fullmatch(" ".join(words[names[-1].stop :])):
        yield ("set", "the", *words[names[0].start : names[-1].stop], "to", found["level"], "%")
    if found := _TO_A_TEMPERATURE.search(" ".join(words[names[-1].stop :])):
        name = words[names[0].start : names[-1].stop]
        yield ("set", "the", *name, "temperature", "to", found["level"], "degrees")
    # "Make a regular thing of it to lock the door."
    for at in range(1, names[-1].start):
        preamble = " ".join(words[:at]).replace("set up", "")
        if words[at] in VERBS and _NO_PREAMBLE.isdisjoint(preamble.split()):
            yield words[at:]


def _as_wished(words: Words, names: list[range]) -> Iterator[Words]:
    """For "see that the lamp is off", which says how it should be and not how it is."""
    before, name = words[: names[0].start], words[names[0].start : names[-1].stop]
    after = " ".join(words[names[-1].stop :])
    found = _BECOMING.fullmatch(after)
    is_wished = _WISHES.search(" ".join((*before, after)))
    if found and is_wished and _NO_PREAMBLE.isdisjoint(before) and found["state"] in _VERB_FOR:
        yield (*_VERB_FOR[found["state"]].split(), "the", *name)


def with_it_named(request: Words, reasons: Words, attempt: Attempt) -> Words:
    """The request, with the one device that its reasons name in place of "it"."""
    pronouns = [at for at, it in enumerate(request) if it in ("it", "them")]
    if len(pronouns) != 1 or attempt.names_in(request):
        return request
    if len(names := apart(attempt.names_in(reasons))) != 1:
        return request
    name = (it for it in taken(reasons, *names) if it not in ARTICLES)
    return (*request[: pronouns[0]], "the", *name, *request[pronouns[0] + 1 :])
