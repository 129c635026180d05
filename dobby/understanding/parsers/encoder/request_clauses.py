"""The one clause of several that asks for something, where the others only explain or grumble.

A denial, a direction or a number in another clause is that clause's own. A time, a condition, a
retraction or a second request is not, and then no clause stands for the sentence.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from dobby.devices import colours
from dobby.understanding.english.caveats import VERBS
from dobby.understanding.english.words import ARTICLES, Sentence, Words, stem, with_pauses, words_of
from dobby.understanding.parsers.encoder.command_checks import is_an_errand, may_be_a_command
from dobby.understanding.parsers.encoder.command_examples import TOPICS
from dobby.understanding.parsers.encoder.command_meanings import may_ask_for_now
from dobby.understanding.parsers.encoder.directions import QUALITIES, direction_of
from dobby.understanding.parsers.encoder.implied_requests import implied_request
from dobby.understanding.parsers.encoder.mentions import GuessLexicon, Mentions, mentions_in

_MOST_CLAUSES = 4
_CUT = re.compile(
    r",? (and|but|because|cos|since) |,(?: so(?! much))? "
    r"|(?<!\bis)(?<!\bare)(?<!\bam)(?<!\bits)(?<!\bbe)(?<!\bnot)(?<!nt) so "
    rf"(?!much|many|(?:{QUALITIES})(?:$|,| in | that | i ))"
)
_DOING = VERBS | {"change", "brew", "vacuum", "hoover", "get", "give", "bring"}
_TOPICS = frozenset(map(stem, " ".join((*TOPICS.values(), "brightness coffee")).split()))
_THINGS = {"volume": set(TOPICS["speaker"].split()), "light": set(TOPICS["light"].split())}
_OBJECTS = re.compile(r"(?<= )(it|them|one)\b")
_HAS_AN_OBJECT = re.compile(r"\b(an?|the|my|our|this|that|these|those|any) (?!bit|little|touch)")
_DENIAL = re.compile(
    r"\b(not|no|never|nothing|none|without|cannot"
    r"|(is|are|was|were|do|does|did|ca|could|would|should|must|need|has|have|had|wo|ai)nt)\b"
)
_HARMLESS_ELSEWHERE = re.compile(
    r"\b(was|were(?! \w+ to )|turned|switched|opened|started|earlier|(?<!as i )(?<!as we )leave)\b"
    r"|^where\b"
)
_QUESTION = re.compile(r"(why|who|what|where|how|is|are|did|does|has|(do|have) (i|we|you))\b")
_STATEMENT = re.compile(
    r"(i|we|you|he|she|they|it|its|there|\w+(body|one)s?) \w"
    r"|\w+ .*\b((is|are|was|were|has|have|had|does|did)(nt)?|am|wont|cant|keeps?)\b"
)
_WISH = re.compile(r"\b(wants?|needs?|like|should|must)\b")
# Such a denial also covers what an "and" joins to it.
_BAN = re.compile(
    r"^(dont|do not) |\b((must|should|need)(nt| not| never)|no need|you (cant|cannot|(can|may) not)"
    r"|(nobody|no one) (must|should|may|can|is to))\b"
)
# A denial that has nothing of its own to deny is about the request.
_EMPTY_DENIAL = re.compile(
    r"(no|not|never)\b(?! (one|\w+ (in|at|for) \w|rush|hurry|offence|worries))"
    r"|(dont|do not)\b(?! (?!you|ever|even|do|under|for|on|in|by|try|bother)\w+ \w)"
    r"|.*\b(to|not|n?ever|\w+nt|do (it|this|that)|sure|ready|yet|know|circumstances)$"
    r"|.*\b(say|mean|ask|tell|want you)\b"
)
_SECOND_THOUGHTS = re.compile(
    r"\b(actually|wait|maybe|perhaps|changed my|second thoughts?|scratch|ignore|only|instead"
    r"|leave)\b"
)
_RETRACTION = re.compile(
    r"^(dont|do not|no|not|never)\b|\b(want|need|mind|care|bother|think|matter|worry|should\w*"
    r"|must\w*|need\w*|have to|now)\b"
)


class RequestClause(NamedTuple):
    """A clause as a sentence of its own."""

    sentence: Sentence
    is_the_point: bool  # The others only lead up to it, so it is a better guide than the whole.
    follows_a_question: bool


class _Clause(NamedTuple):
    joiner: str  # The word before it, if there is one.
    text: str
    said: Mentions  # Without its politeness.

    @property
    def says_what_is_wanted(self) -> bool:
        has_a_colour = any(it in colours.NAMES for it in self.said.rest)
        return has_a_colour or bool(self.said.devices) or direction_of(self.said.rest).is_given

    @property
    def is_told(self) -> bool:
        """Whether it has a subject, or asks a question, and so gives no order."""
        if self.said.words != words_of(self.text) and self.said.words[0] in _DOING:
            return False  # "I want you to ..."
        is_of_another_thing = self.said.words[0] in ARTICLES and not self.said.devices
        return bool(_STATEMENT.match(self.text) or _QUESTION.match(self.text)) or (
            is_of_another_thing and len(self.said.words) > 2
        )


def request_clauses(sentence: Sentence, lexicon: GuessLexicon) -> list[RequestClause]:
    """Each clause that could be the whole request, the likeliest first."""
    clauses = list(_clauses(with_pauses(sentence.words), lexicon))
    is_asked = sentence.doubtful and sentence.text.rstrip().endswith("?")
    if not 1 < len(clauses) <= _MOST_CLAUSES or {"or", "nor"}.intersection(sentence.words):
        return []
    found = []
    for at, clause in reversed(list(enumerate(clauses))):
        before, after = clauses[:at], clauses[at + 1 :]
        if is_asked and not after and clause.said.words == words_of(clause.text):
            break  # It has no "could you".
        are_idle = all(_leads_up_to(it, clause) for it in before) and all(
            _adds_nothing(it, clause) for it in after
        )
        if are_idle and (request := _as_a_request(clause, [*reversed(before), *after], lexicon)):
            is_pointed = direction_of(request.words).is_given or not any(
                it.says_what_is_wanted for it in before
            )
            is_the_point = is_pointed and not after and all(it.is_told for it in before)
            is_an_answer = bool(before and _QUESTION.match(before[0].text))
            found.append(RequestClause(request, is_the_point, is_an_answer))
    return found


def _clauses(said: str, lexicon: GuessLexicon) -> Iterator[_Clause]:
    pieces = ["", *_CUT.split(said)]
    for joiner, text in zip(pieces[::2], pieces[1::2], strict=True):
        if (sentence := Sentence.of(text)).words:
            yield _Clause(joiner or "", text, mentions_in(sentence, lexicon))


def _leads_up_to(clause: _Clause, request: _Clause) -> bool:
    if request.joiner == "and" and _BAN.search(clause.text):
        return False
    if _DENIAL.search(clause.text):
        if _EMPTY_DENIAL.match(clause.text):
            return False
        if clause.text.startswith(("dont ", "do not ")):
            return _binds_nothing(clause) and request.said.words[0] not in ("the", "my", "our")
    return (clause.is_told or request.joiner != "and") and _is_idle(clause, request)


def _adds_nothing(clause: _Clause, request: _Clause) -> bool:
    if _DENIAL.search(clause.text) and (
        clause.joiner == "but"
        or _EMPTY_DENIAL.match(clause.text)
        or _RETRACTION.search(clause.text)
    ):
        return False
    is_more = not clause.is_told and (clause.joiner or any(map(str.isdigit, clause.said.words)))
    is_in_doubt = _QUESTION.match(clause.text) or _SECOND_THOUGHTS.search(clause.text)
    return not (is_more or is_in_doubt or clause.joiner == "but") and _is_idle(clause, request)


def _is_idle(clause: _Clause, request: _Clause) -> bool:
    """Whether nothing that was asked for is lost without it."""
    said, direction = clause.said, direction_of(clause.said.rest)
    if is_an_errand(said.words) or said.words[0] in VERBS or not _binds_nothing(clause):
        return False
    if not clause.is_told:
        return not (said.devices or said.places or direction.ways)
    others = {it.words for it in said.devices if it.is_firm}
    others -= {it.words for it in request.said.devices}
    is_wished = _WISH.search(clause.text) and not _DENIAL.search(clause.text)
    return not (others and request.said.devices and (is_wished or direction.is_given))


def _binds_nothing(clause: _Clause) -> bool:
    """Whether it has no time, condition, exception or hearsay."""
    rest = _HARMLESS_ELSEWHERE.sub("", _DENIAL.sub("", clause.text))
    return may_be_a_command(("so", *rest.split()))


def _as_a_request(clause: _Clause, others: list[_Clause], lexicon: GuessLexicon) -> Sentence | None:
    """With the device and the place that another clause names, if it has none of its own."""
    implied = implied_request(Sentence.of(clause.text), lexicon)
    asked = mentions_in(implied, lexicon) if implied else clause.said
    if not (asked.words and may_ask_for_now(asked)):
        return None
    meant = " ".join(asked.words)
    direction = direction_of(asked.rest)
    is_pointed = asked.words[0] in _DOING or direction.is_given
    is_only_told = clause.is_told and not (implied or _WISH.search(clause.text))
    if is_only_told and not (direction.is_given if asked.devices else direction.sign):
        return None  # As "the lamp is new" and "it keeps me up" are.
    if not asked.devices:
        is_on_topic = not _TOPICS.isdisjoint(map(stem, asked.words))
        if not (is_pointed or is_on_topic or asked.words[-1] in colours.NAMES):
            return None
        lenders = [it.said for it in others if it.said.devices or not is_on_topic]
        if name := next(filter(None, map(_thing_in, lenders)), None):
            meant = _with_an_object(meant, f"the {' '.join(name)}")
    places = (place for it in others for place in it.said.places)
    if not asked.places and (place := next(places, None)):
        meant += f" in {' '.join(place.words)}"
    return Sentence.of(meant)


def _thing_in(said: Mentions) -> Words:
    if said.devices:
        return said.devices[0].words
    return tuple(name for name, topic in _THINGS.items() if topic.intersection(said.words))[:1]


def _with_an_object(request: str, name: str) -> str:
    if _OBJECTS.search(request):
        return _OBJECTS.sub(name, request, count=1)
    return request if _HAS_AN_OBJECT.search(request) else f"{request} {name}"
