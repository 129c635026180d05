"""Questions about how things are now."""

import re
from collections.abc import Iterator

from dobby.devices.binary_sensors import BY_CLASS
from dobby.devices.lock import BOLT
from dobby.devices.registry import TYPES
from dobby.devices.sensors import BATTERY, PRESSURE
from dobby.devices.surroundings import PLACE
from dobby.devices.weather import SKY
from dobby.understanding.english.caveats import VERBS
from dobby.understanding.english.question_rewordings import rewordings
from dobby.understanding.english.question_words import HOW_TO, QUESTION_WORDS
from dobby.understanding.english.words import (
    Sentence,
    Words,
    bare,
    pauses_after,
    without_a_joiner,
    words_of,
)
from dobby.understanding.frames import Frame, FrameKind, KnownNames
from dobby.understanding.intents import QuestionForm
from dobby.understanding.parsers.grammar.places import Cut, cuts
from dobby.understanding.parsers.templates import Rules, Slots, Template, target_in

_FIELDS = [field for kind in TYPES.values() for field in kind.fields]
_FIELDS += [PRESSURE]  # Only a part gives it.
_ALL_CLAIMS = sorted(
    {claim for field in _FIELDS for claim in (*field.claims, *field.entity_claims)}
)
_BE = "(is|are)"
_WHO = "(i|we|you|someone|somebody|anyone|anybody)"
_STILL = "[still|currently|definitely] [turned|switched|left]"
_TELL = "(tell me|let me know|do you know|i want to know|show me|list|get|remind me)"
_CHECK = f"(({_TELL}|see|find out) (if|whether)|[double] check [if|whether|that])"

_FIELD_QUESTIONS = Rules(
    (f"[{_TELL}|check] ({phrase})", field.name) for field in _FIELDS for phrase in field.asks
)
_CLAIM = f"{_STILL} <claim:claim>"
_CLAIMS = Rules(
    [
        (f"({_BE} <device>|{_CHECK} <device> {_BE}) {_CLAIM}", QuestionForm.EACH),
        (
            f"(did|have|has) {_WHO} (leave|left) <device> {_CLAIM}",
            QuestionForm.EACH,
        ),
        (
            f"({_BE} [there] (any|a|an) [of] <device> [that {_BE}]"
            f"|{_CHECK} any <device> {_BE}) {_CLAIM}",
            QuestionForm.ANY,
        ),
        (
            f"((did|have|has) {_WHO} (leave|left)|do (i|we) have) (any|a|an) <device> {_CLAIM}",
            QuestionForm.ANY,
        ),
        (f"any <device> {_CLAIM}", QuestionForm.ANY),
        (f"({_BE} there any|do (i|we) have any) <claim:claim> <device>", QuestionForm.ANY),
        (
            f"[{_TELL}] (which|what) [[of] <device>] ({_BE}|did (i|we) leave) {_CLAIM}",
            QuestionForm.WHICH,
        ),
        (
            f"{_TELL} (<device> that {_BE} {_CLAIM}|[all] [the] <claim:claim> <device>)",
            QuestionForm.WHICH,
        ),
        (
            f"[{_TELL}] how many [of] <device> ({_BE} [there]|do (i|we) have) {_CLAIM}",
            QuestionForm.COUNT,
        ),
    ]
)
_DOUBTFUL_CLAIMS = Rules([(f"<device> [is|are] {_CLAIM}", QuestionForm.EACH)])
CLAIM_WORDS = {tuple(claim.split()): claim for claim in _ALL_CLAIMS}
_STATUS = Rules(
    [
        (
            f"[what is|{_TELL}|check] ([the] [current] (status|state|value) of <device>"
            "|<device> (status|state))"
            f"|check [on] <device>|(what|how) {_BE} <device> [doing|at|reading]"
            "|what does <device> (say|read|show)"
            f"|[{_BE}] <device> (on or off|off or on|open or (closed|shut)|(closed|shut) or open"
            "|locked or unlocked|unlocked or locked)"
            "|is <device> [set] (at|to|on) <level> [%|percent|°|degrees]",
            QuestionForm.EACH,
        ),
        (
            "(what|which) <name> ((are we|am i|is it|is the house) (on|in|using|set to)"
            "|is (selected|chosen|active|in use))",
            QuestionForm.EACH,
        ),
        ("how many <device> (do (i|we) have|are there)", QuestionForm.COUNT),
        ("(what|which) <device> (do (i|we) have|are there)|list <device>", QuestionForm.WHICH),
    ]
)
_RUN_DOWN = "(low|flat|dead|dying|empty)"
_NEW_ONES = "(need|needs) ([a] (new|fresh)|a change of) (battery|batteries)"
_REPLACING = "(need|needs) (replacing|changing|charging|to be (replaced|changed|charged))"
_LOW_BATTERIES = Rules(
    [
        (
            f"[{_TELL}] (which|what) (battery|batteries) ({_BE} [running|getting] {_RUN_DOWN}"
            f"|{_REPLACING})|[{_TELL}] [the] {_RUN_DOWN} batteries"
            f"|(what|which [devices|ones|sensors]|what (devices|sensors)) ({_NEW_ONES}"
            f"|(has|have) [a] {_RUN_DOWN} (battery|batteries)|{_BE} [running] low on battery)",
            QuestionForm.WHICH,
        ),
        (
            f"[{_BE} there|do (i|we) have] any {_RUN_DOWN} (battery|batteries)"
            f"|{_BE} any [of the] (battery|batteries) [running|getting] {_RUN_DOWN}"
            f"|(do|does) (any [of the] (battery|batteries) {_REPLACING}|anything {_NEW_ONES})"
            "|is anything [running] low on battery",
            QuestionForm.ANY,
        ),
        (
            f"does <device> ({_NEW_ONES}|have a {_RUN_DOWN} battery)"
            f"|is <device> ([running] low on battery|battery [running|getting] {_RUN_DOWN})",
            QuestionForm.EACH,
        ),
    ]
)
_SOMEBODY = "(anyone|anybody|someone|somebody)"
_AT = "(in|on|at|by|near|under|behind|around)"
_AT_HOME = "[still] ([at|back] home|in [the house]|back)"
# Questions with a yes or a no, in which no word is the claim. Each means a field and a claim, and
# how many devices it takes to make the answer yes.
_WHETHER = Rules(
    [
        (f"[is [there]] {_SOMEBODY} {_AT_HOME}", (PLACE.name, "home", QuestionForm.ANY)),
        (f"[is] (everyone|everybody) {_AT_HOME}", (PLACE.name, "home", QuestionForm.ALL)),
        (
            "is ((everyone|everybody) (out|away|gone)|the house empty)",
            (PLACE.name, "away", QuestionForm.ALL),
        ),
        (
            "(is the house|are we) [all] (locked|secure)",
            (BOLT.name, "locked", QuestionForm.ALL),
        ),
        (
            f"is [there] {_SOMEBODY} (in|on) <device>"
            f"|([is there] any|is there) (motion|movement) [detected] [{_AT}] <device>",
            ("occupancy", "occupied", QuestionForm.ANY),
        ),
        (
            f"({_BE} there [a|any]|any|do we have (a|any)) [water] (leak|leaks)"
            f" [{_AT} <device>]|is there [any] water (in|under) <device>|is anything leaking",
            ("leak", "wet", QuestionForm.ANY),
        ),
        ("is there [any] smoke", ("smoke", "detecting smoke", QuestionForm.ANY)),
        *(
            (f"is it [still] {claim} [out|outside|out there]", (SKY.name, claim, QuestionForm.ANY))
            for claim in SKY.verdicts
        ),
    ]
)
_FULLY_OPEN = Template(f"{_BE} <device> [still] open to the top")
_AT_A_ZONE = Template("is <device> [still] at [the] <zone:text>")
# Nothing else that a device reads stands in for these: a car that is locked may be unplugged.
OF_A_CHARGER = frozenset({*BY_CLASS["battery_charging"].claims(), "plugged in", "unplugged"})
_WHAT_ABOUT = Template("[and] (what|how) about [in] <device>|and [in] <device>")
_ASKS = re.compile(r"(is|are|has|have|does|do (i|we|you know)|what|how|any|check|tell me)\b")
_INDIRECT = re.compile(
    r"(tell me|let me know|do you know|i want to know|check|know) (?=wh|how|is |are )"
)
_STATES = words_of(
    "ok okay alright fine good bad normal working off done finished ready running busy full empty"
    " low high charged charging charge stuck up down online offline connected open closed shut"
    " locked armed warm hot cold cool dry wet humid bright dark loud fast detected detecting"
    " triggered sounding active clear safe mode speed volume brightness percent percentage position"
    " cycle enough out"
)
_OF_USE = words_of("used did been so many")

VOCABULARY = frozenset[str]().union(
    _FIELD_QUESTIONS.vocabulary, _CLAIMS.vocabulary, _STATUS.vocabulary, *CLAIM_WORDS
)


def questions(sentence: Sentence, names: KnownNames) -> Iterator[Frame]:
    words = sentence.words if sentence.doubtful else without_a_joiner(sentence.words)
    for way in rewordings(words, doubtful=sentence.doubtful):
        yield from questions_in(way, names, doubtful=sentence.doubtful)


def questions_in(words: Words, names: KnownNames, *, doubtful: bool = False) -> Iterator[Frame]:
    """With `doubtful`, a statement such as "lamp on" is a question too."""
    for way in (words, *_made_direct(words)):
        for cut in cuts(way, names):
            frames = list(_matched(cut, doubtful=doubtful))
            yield from frames
            # "Is the lamp open?" is still best answered by how the lamp is.
            for slots in (frame.slots for frame in frames):
                if slots.get("claim") and slots.get("form") is QuestionForm.EACH:
                    # A door that reads closed could be taken for locked.
                    is_of_a_lock = slots["claim"] in BOLT.claims
                    named = {"name": target_in(slots)[1], "of a lock": is_of_a_lock}
                    named["of a charger"] = slots["claim"] in OF_A_CHARGER
                    if not is_of_arming(slots):
                        yield Frame(FrameKind.QUESTION, {**named, **cut.taken})


def is_of_arming(slots: Slots) -> bool:
    """Whether it asks if "the alarm" is set, which a smoke alarm cannot answer."""
    is_the_alarm = bare(target_in(slots)[1]) == ("alarm",)
    return is_the_alarm and slots.get("claim") in ("set", "armed", "disarmed")


def _matched(cut: Cut, *, doubtful: bool) -> Iterator[Frame]:
    kind = FrameKind.QUESTION
    for slots, ((field, state, yes_if),) in _WHETHER.matches(cut.words):
        yield Frame(kind, {**slots, **cut.taken, "claim": state, "yes if": yes_if}, (field,))
    for slots in _FULLY_OPEN.matches(cut.words):
        yield Frame(kind, {**slots, **cut.taken, "claim": "open", "fully": True})
    for slots in _AT_A_ZONE.matches(cut.words):
        zone = " ".join(("at", *slots["zone"].words))
        if len(slots["zone"].words) == 1:
            yield Frame(kind, {"device": slots["device"], "claim": zone}, (PLACE.name,))
    for slots, fields in _FIELD_QUESTIONS.matches(cut.words):
        yield Frame(kind, {**slots, **cut.taken}, tuple(fields))
    for slots, (form,) in _LOW_BATTERIES.matches(cut.words):
        yield Frame(kind, {**slots, **cut.taken, "claim": "low", "form": form}, (BATTERY.name,))
    for rules in (_CLAIMS, _DOUBTFUL_CLAIMS) if doubtful else (_CLAIMS,):
        for slots, (form,) in rules.matches(cut.words):
            if claim := CLAIM_WORDS.get(slots["claim"].words):
                yield Frame(kind, {**slots, **cut.taken, "claim": claim, "form": form})
    for slots, (form,) in _STATUS.matches(cut.words):
        yield Frame(kind, {**slots, **cut.taken, "form": form})


def _made_direct(words: Words) -> Iterator[Words]:
    """From "tell me how warm it is", each way to move the verb: one is "how warm is it"."""
    if found := _INDIRECT.match(" ".join(words)):
        rest = words[len(found[0].split()) :]
        for verb in (at for at, word in enumerate(rest[:12]) if word in ("is", "are")):
            yield from (
                (*rest[:at], rest[verb], *rest[at:verb], *rest[verb + 1 :]) for at in (1, 2)
            )
        yield rest


def follow_ups(sentence: Sentence, _names: KnownNames) -> Iterator[Frame]:
    """For "what about upstairs?" and "and the hall", which after a command is no question."""
    for slots in _WHAT_ABOUT.matches(sentence.words):
        yield Frame(FrameKind.QUESTION_AGAIN, {**slots, "only asks": "about" in sentence.words})


def loose_questions(sentence: Sentence, _names: KnownNames) -> Iterator[Frame]:
    """A question in no known form. Reading does no harm, so the order of its words is ignored."""
    words, kind = sentence.words, FrameKind.LOOSE_QUESTION
    yield from _beside_a_remark(words, doubtful=sentence.doubtful)
    if not _ASKS.match(" ".join(words)) or words[:2] in HOW_TO:
        return
    said = tuple(word for word in words if word not in QUESTION_WORDS)
    named = tuple(word for word in said if word not in _STATES)
    yield Frame(kind, {"device": said})
    yield Frame(kind, {"device": named}, unread=tuple(word for word in said if word in _STATES))
    if words[:2] == ("what", "is") and words[-1] == "today":
        yield Frame(kind, {"device": said[:-1]})
    if words[:2] == ("how", "much"):
        yield Frame(kind, {"device": tuple(word for word in said if word not in _OF_USE)})
    if "it" in words and not named:
        yield Frame(kind, {"pronoun": ("it",)}, unread=said)


def _beside_a_remark(words: Words, *, doubtful: bool) -> Iterator[Frame]:
    """For "I'm already in bed, is the door locked?". The remark may neither ask nor tell."""
    for at in (at for at in range(1, len(words)) if pauses_after(words[at - 1])):
        for remark, rest in ((words[:at], words[at:]), (words[at:], words[:at])):
            is_idle = VERBS.isdisjoint(remark) and not _ASKS.match(" ".join(remark))
            if is_idle and (doubtful or rest[0] == "did" or _ASKS.match(" ".join(rest))):
                yield Frame(FrameKind.LOOSE_QUESTION, {"rest": rest}, unread=remark)
