"""Sentences that pass somebody's own words to another person, as "tell Robin I'm late" does."""

import re
from collections.abc import Iterator
from functools import lru_cache

from dobby.understanding.english.caveats import VERBS
from dobby.understanding.english.slips import is_a_slip_for, one_slip_from
from dobby.understanding.english.words import QUOTES, Sentence
from dobby.understanding.frames import Frame, FrameKind, KnownNames
from dobby.understanding.parsers.grammar.free_text_phrases import without_its_opening

_MOST_NAME_WORDS, _LONGEST_LOOSE = 7, 300
_TELL = (
    r"tell|text|txt|message|msg|dm|sms|notify|inform|ping|buzz|warn|alert|update|contact"
    r"|write(?: to)?|reply to|say to|mention to|get (?:word|a message) to|wish"
    r"|(?:pass|relay|forward|send) (?:(?:it|this|that) )?(?:on |along )?to"
)
_SEND = r"(?:send|drop|shoot|give|leave|write|pass(?: on| along)?|relay|fire(?: off)?|get|push)"
_A_NOTE = (
    r"(?:(?:an?|this|the following) )?(?:(?:quick|short|little|new|urgent|text|push|phone) ){0,2}"
    r"(?:message|msg|text|note|line|heads[- ]up|notification|alert|shout|ping|word)"
)
_URGENTLY = r"urgent(?:ly)?|(?:it['’]?s|it is) urgent|right (?:now|away)|straight away|asap"
_COURTESY = rf"(?:,? (?:for me|from me|please|pls|quickly|(?:on|by) (?:\w+ )?phone|{_URGENTLY}))*"
_THEM = r"(?:him|her|them)"
_SAYING = (
    rf"(?:,? (?:(?:and |to )?(?:say(?:ing)?|tell(?:ing)? {_THEM}|let(?:ting)? {_THEM} know)"
    r"|(?:that|which) says|(?P<asks>(?:and |to )?ask(?:ing)?(?: (?:him|her|them))?)))?"
)
_WORDS = (
    rf"(?P<lead>{_COURTESY}{_SAYING}(?:,? that(?! (?:is|was)\b)| this(?=:))?(?: ?[:,;.]| [-–—])?)"
)
_KNOWS = r" (?:knows|is (?:told|aware)|hears|gets the message)"


def _pattern(shape: str) -> re.Pattern[str]:
    return re.compile(shape, re.IGNORECASE)


# What comes before the name, and what comes between the name and the words.
_AROUND_THE_NAME = [
    (_pattern(before), _pattern(rf"{after}{_WORDS}(?:(?: |(?<=:))(?P<text>.+))?[.!?]*"))
    for before, after in (
        (rf"(?:{_SEND} )?{_A_NOTE} (?:to|for) ", ""),
        (rf"(?:{_TELL}|(?P<asks>ask|check with)) |@", ""),
        (r"let ", " (?:know|kno|no)"),
        (rf"{_SEND} ", rf" {_A_NOTE}"),
        (r"(?:make sure|see|ensure)(?: that)? ", _KNOWS),
        (r"(?:i |we )?(?:want|need|would like) ", " to know"),
        (r"(?:get|have) ", r"(?= (?:to )?(?:call|ring|phone|text|come (?:down|up))\b| to )"),
        (r"", r" (?:needs to|should|ought to|has to|must) (?:know|be told)(?! better| how)"),
    )
]
_NAME_LAST = _pattern(
    rf"(?:say|send|text|message|pass(?: on)?) (?:{_A_NOTE} (?:saying |that says )?)?"
    rf"(?P<text>.+?),? to (?P<who>[^,.!?]+?){_COURTESY}[.!?]*"
)
_WORDS_FIRST = _pattern(
    r"(?P<text>.+?)(?:[,.;!]| [-–—]| so| (?=(?:can|could) you|please|let))"
    r" ?(?:so )?(?:(?:can|could|would|will) you )?(?:please )?"
    rf"(?:tell|text|message|let|pass (?:that|it|this) on to) (?P<who>[^,.!?]+?)(?: know)?"
    rf"(?: that)?{_COURTESY}(?:,? thanks)?[.!?]*"
)
_LOOSE = _pattern(
    rf"(?:[^,:]*\b(?:{_TELL}|let|send|note|know|word|touch|hold|reach)\b[^,:]*? )?(?P<who>[^\W\d]+)"
    r"(?:['’]s phone)?"
    r"(?: (?:know|(?:a|the) \w+|and \w+ (?:him|her|them)(?: know)?))?"
    r"(?::| that| saying| and say) (?P<text>.+)"
)
_NO_REQUEST = _pattern(
    r"(?:do|does|did|has|have|is|was|what|who|when|why|how|if|remind)\b|.*(?:n['’]?t|not|never) "
    rf"(?:\w+ )?(?:{_TELL}|let|send)\b|.*\be-?mail"
)
_URGENT_LEAD = _pattern(rf"(?:{_URGENTLY})[,:!]? ")
_URGENT_TAIL = _pattern(r"(?:[,.]? urgently|,? \(?(?:it['’]?s |it is )?urgent\)?)[.!]*$")
_IF = r"(?:if|when|whenever|once|as soon as|(?:any|every|each|next|the next) ?time|in case)"
# These ask for a watch or a reminder.
_FOR_LATER = _pattern(
    rf"(?:{_IF}|about|of|should|the (?:moment|minute|second)|(?:at|in) (?:\d|an? |half|noon)"
    r"|every|(?:tomorrow|tonight|later|on \w+day|this \w+)(?= (?:at|to|that|about)\b))"
    r"(?:\b|(?<=\d))"
)
# The words may end before the sentence does.
_MAY_GO_ON = _pattern(rf"\b{_IF} (?!(?:i|we|you|u|im|ur)\b)")
_MAY_BE_A_TIME = _pattern(r"(?:before|after|until|unless|later|next|at|in)\b")
_BY_PHONE = _pattern(r"te?xt|message|msg|sms|dm|notif|phone|ping")
_ANY_TALK = ("", "update ", "contact ", "wish ", "get ", "have ")  # These open other talk too.
_A_COMMAND = rf"(?:{'|'.join(sorted(VERBS))})\b"
_THEN_A_COMMAND = _pattern(rf"\b(?:and|then) (?:also )?(?:{_A_COMMAND}|(?:tell|remind|ask)\b)")
_THANKS = _pattern(
    r"(?:,? (?:please|pls|dobby)|[,.] (?:thanks|thank you|(?:will|would) you))+[.!?]*$"
)
_GERUNDS = {
    "telling": "tell", "texting": "text", "letting": "let", "sending": "send", "asking": "ask",
    "messaging": "message",
}  # fmt: skip
_GERUND = _pattern(f"^(?:{'|'.join(_GERUNDS)})(?= )")  # After "would you mind".
_AS_A_REQUEST = _pattern(r"\b(?:can|could|would|will) (?:you|u)\b")
_CALLED_OFF = _pattern(r"(?:no\W*)?(?:never ?mind|nothing|cancel|stop|forget it|no|undo)\W*")


def messages(sentence: Sentence, _names: KnownNames) -> Iterator[Frame]:
    """Only the house knows where a name ends, so each cut is a frame, the longest name first."""
    whole, said = " ".join(sentence.original.split()), without_its_opening(sentence)
    if _AS_A_REQUEST.search(whole.removesuffix(said)):
        said = said.rstrip("?")
    said = (
        _GERUND.sub(lambda it: _GERUNDS.get(it[0].casefold(), it[0]), said)
        if said != whole
        else said
    )
    plain = _URGENT_LEAD.sub("", said, 1) if _URGENT_LEAD.match(said) else said
    is_urgent = plain != said
    yield from _with_the_name_first(plain, is_urgent=is_urgent)
    if (mended := _with_its_verb_mended(plain)) != plain:
        yield from map(_in_doubt, _with_the_name_first(mended, is_urgent=is_urgent))
    if len(whole) > _LONGEST_LOOSE or _NO_REQUEST.match(plain):
        return
    if found := _NAME_LAST.fullmatch(plain):
        is_plain = found["text"][0] in QUOTES or plain.casefold().startswith("say")
        yield _frame(found["who"], found["text"], is_loose=True, unsure=not is_plain)
    for found in filter(None, (_WORDS_FIRST.fullmatch(whole), _LOOSE.fullmatch(plain))):
        if not _MAY_GO_ON.search(found["text"]):
            yield _frame(found["who"], found["text"], is_loose=True, unsure=True)


def words_of_a_message(sentence: Sentence, _names: KnownNames) -> Iterator[Frame]:
    """The answer to "What shall I tell Robin?"."""
    text = re.sub(
        rf"(?i)^(?:tell {_THEM} (?:that )?|say |that (?=(?:i|we)\b))", "", sentence.original
    )
    if not _CALLED_OFF.fullmatch(text):
        is_a_command = bool(sentence.words) and sentence.words[0] in VERBS
        yield Frame(FrameKind.WORDS_TO_TELL, {"text": _unquoted(text), "unsure": is_a_command})


def _with_the_name_first(said: str, *, is_urgent: bool) -> Iterator[Frame]:
    for before, after in _AROUND_THE_NAME:
        if not (opening := before.match(said)):
            continue
        rest = said[opening.end() :]
        ends = [word.end() for word in re.finditer(r"\w[\w'’-]*", rest[:200])]
        for end in reversed(ends[:_MOST_NAME_WORDS]):
            if (found := after.fullmatch(rest, end)) and (
                frame := _cut(opening, rest[:end], found, is_urgent=is_urgent)
            ):
                yield frame


def _cut(
    opening: re.Match[str], who: str, after: re.Match[str], *, is_urgent: bool
) -> Frame | None:
    """The frame for one place where the name may end, unless that asks for something later."""
    text = after["text"] or ""
    around = opening[0] + after[0].removesuffix(text)
    asks = bool(opening.groupdict().get("asks") or after["asks"])
    is_quoted, is_a_task = text.startswith(tuple(QUOTES)), text.casefold().startswith("to ")
    is_set_off = is_quoted or bool(re.search(r"(?i):|say|that", after["lead"]))
    if not (asks or is_set_off) and _FOR_LATER.match(text):
        return None
    is_loose = opening[0].casefold() in _ANY_TALK
    may_go_on = _MAY_GO_ON.search(text, int(asks)) or (
        not is_a_task and _THEN_A_COMMAND.search(text)
    )
    may_be_other_talk = not is_set_off and (is_loose or _MAY_BE_A_TIME.match(text))
    return _frame(
        who,
        text[3:] if is_a_task else text,
        asks=asks,
        is_a_task=is_a_task,
        is_urgent=is_urgent or "urgent" in around.casefold(),
        is_by_phone=bool(_BY_PHONE.search(around)),
        is_loose=is_loose,
        unsure=bool(may_go_on or may_be_other_talk) and not is_quoted,
    )


def _frame(who: str, text: str, **flags: bool) -> Frame:
    words = _THANKS.sub("", text) or text
    if _URGENT_TAIL.search(words):
        flags["is_urgent"] = True
    return Frame(FrameKind.TELL, {"who": who, "text": _unquoted(words), **flags})


def _unquoted(text: str) -> str:
    """Without a closing full stop, or quotation marks that hold all of it."""
    text = re.sub(r"(?<![.])\.$", "", text.strip())
    is_quoted = len(text) > 1 and text[0] in QUOTES and text[-1] in QUOTES
    return text[1:-1] if is_quoted else text


def _with_its_verb_mended(said: str) -> str:
    typed, _, rest = said.partition(" ")
    verb = _verb_meant_by(typed) if len(typed) < 10 else None
    return f"{verb} {rest}" if verb else said


@lru_cache(maxsize=256)  # It is asked of every sentence's first word.
def _verb_meant_by(typed: str) -> str | None:
    near = one_slip_from(typed.casefold())
    for verb in ("tell", "text", "message", "send", "notify", "inform", "let"):
        if verb in near and (is_a_slip_for(typed.casefold(), verb) or verb.startswith(typed)):
            return verb
    return None


def _in_doubt(frame: Frame) -> Frame:
    return frame._replace(slots={**frame.slots, "unsure": True, "is_loose": True})
