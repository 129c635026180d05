"""What people say beside a request: why they want it, or which thing they have in mind.

What is listed here is passed over beside any request. `remark_phrases` reads the rest by shape.
"""

from collections.abc import Iterator

from dobby.understanding.english.caveats import VERBS
from dobby.understanding.english.politeness import plainly
from dobby.understanding.english.words import Sentence, Words, pauses_after
from dobby.understanding.frames import Frame, KnownNames, PartKind
from dobby.understanding.parsers.templates import Rules, Template

_VERY = (
    "[still|getting|feeling] [way|far|much|ever|a bit|a little|a tad] [too|so|really|very|kind of"
    "|kinda|rather|pretty|quite|absolutely|awfully|terribly|extremely|super]"
)
_FELT = (
    "(cold|freezing|chilly|nippy|hot|boiling|roasting|sweltering|sweating|warm|stuffy|humid|dry"
    "|dark|pitch black|gloomy|dim|bright|blinding|sunny|raining|loud|noisy|deafening|quiet|fast"
    "|slow|high|low|late|tired|sleepy|dusty|dirty|filthy|a mess|annoying|enough|better|fine)"
)
_WE_ARE = "(i am|we are)"
_DO = "(see|hear|sleep|nap|think|read|work|cook|concentrate|remember|watch (tv|a (film|movie)))"
_WHERE = "[[in|out|up|down] here|outside|out|today|[in] <room:place>] [now]"
_OF_SOMEBODY = (
    f"({_VERY} (cold|freezing|hot|boiling)|asleep|sleeping|napping|in bed"
    "|[gone|going] to (bed|sleep|school|work)|at (school|work)|gone out|trying to sleep"
    "|doing [his|her] homework)"
)
_REASON = (
    f"({_WE_ARE}|its|it is|that is|they are|my (feet|hands|toes) are) {_VERY} {_FELT} {_WHERE}"
    f"|{_WE_ARE} [all] (home|back|in|up|awake|done|finished|leaving|off|(going|heading) out"
    "|in bed"
    "|(off|going|heading) [up] to (bed|sleep|work|school)|on (the phone|a call)|in a meeting"
    f"|(trying|going) to {_DO}|reading|cooking|working|watching (tv|a (film|movie))) [now]"
    f"|(i|we) (cant|can (barely|hardly)) {_DO} [it|a thing|anything|myself think] {_WHERE}"
    "|the (sun is|suns) (in my eyes|too bright|blinding me|out|up|going down|setting)"
    "|the (babys|(baby|kids|children) (is|are)) (asleep|sleeping|napping|in bed)"
    f"|(hes|shes|(he|she) (is|has)|they (are|have)) {_OF_SOMEBODY}"
    f"|<person:any> [is|has] {_OF_SOMEBODY}"
    "|(nobody|no one) is (watching|using it|in there|there|home)"
    "|[its|it is] (bedtime|time for (bed|dinner)|(movie|dinner) time)|dinner is ready"
    f"|<thing> (is|are) {_VERY} ({_FELT}|on|off|open|unlocked|running|playing) [again]"
    "|(i|we) (forgot [about] <thing>|left <thing> (on|open|unlocked|running) [again])"
    "|(someone|someones|somebody|somebodys|he|she|they|the kids|<leaver:any>) [has|have] left"
    " <thing> (on|open|unlocked|running) [again]"
)
_ANYWHERE = Rules(
    [
        (f"[because|cause|since] ({_REASON})", None),
        (f"so [that] (i|we) can {_DO} [it|better]", None),
        ("good (morning|evening|night) [dobby]|(morning|evening) dobby", None),
        ("goodnight|night night|by the way", None),
    ]
)
# These could be part of the request, so a comma must part them from it.
_PARTED = Template(
    f"{_VERY} {_FELT} [in here]|[my] (dear|love|darling|friend)|hon|sweetie|pal|bud|dude|man|bro"
)
# After a request, "no" and "wait" take it back.
_FIRST = Template(
    "sorry|wait|yes|yeah|great|good|perfect|right|and|also|then|quick question|one more thing"
)
_FIRST_AND_PARTED = ("no", "morning", "night")  # "No heating on" is no reply.
_LAST = Template("again|too|as well|also|then|instead|first")
_ASKS = Template(
    'yet|at all|at the moment|or not|[(answer|reply|say) [with]] ["] yes ["] or ["] no ["]'
)
_LONGEST = 10


_COMPLAINT = Template(
    f"[its|it is|{_WE_ARE}] {_VERY} ((dark|pitch black|gloomy) <felt=dark>|bright <felt=bright>"
    "|(cold|freezing|chilly) <felt=cold>|(hot|boiling|roasting|sweltering|warm) <felt=hot>"
    "|(loud|noisy) <felt=loud>) [in] <room:place>"
)
# What would help, the likeliest first.
_REMEDIES = {
    "dark": ("turn on the lights",),
    "bright": ("dim the lights",),
    "cold": ("make it warmer",),
    "hot": ("make it cooler", "turn on the fan"),
    "loud": ("turn the volume down",),
}


def remedies(sentence: Sentence, _names: KnownNames) -> Iterator[Frame]:
    """For a complaint about a room that asks for nothing, each command that could answer it."""
    for slots in _COMPLAINT.matches(sentence.words):
        for remedy in _REMEDIES[slots["felt"]]:
            yield Frame(
                PartKind.REMEDY, {"command": tuple(remedy.split()), "room": slots["room"].words}
            )


def is_an_aside(words: Words) -> bool:
    """Whether the words are an aside that points at no device or room."""
    return any(not slots for slots, _ in _ANYWHERE.matches(words))


def question_tags(sentence: Sentence, _names: KnownNames) -> Iterator[Frame]:
    words = sentence.words
    for size in range(len(words) - 1, 0, -1)[-_LONGEST:]:
        if _ASKS.fits(words[-size:]):
            yield Frame(PartKind.QUESTION_TAG, {"rest": words[:-size]})


def asides(sentence: Sentence, _names: KnownNames) -> Iterator[Frame]:
    """Each aside at either end of the sentence, the longest first."""
    words, kind = sentence.words, PartKind.ASIDE
    is_parted = len(words) > 1 and (
        pauses_after(words[0]) or (words[0] == "no" and words[1] in VERBS)
    )
    if is_parted and words[0] in _FIRST_AND_PARTED:
        yield Frame(kind, {"reply": words[:1], "rest": words[1:]})
    for size in range(min(_LONGEST, len(words) - 1), 0, -1):
        ends = (
            (words[:size], words[size:], words[size - 1], _FIRST),
            (words[-size:], words[:-size], words[-size - 1], _LAST),
        )
        for aside, rest, joint, own in ends:
            if any(map(pauses_after, aside[:-1])):
                continue
            if own.fits(aside) or (pauses_after(joint) and _PARTED.fits(aside)):
                yield Frame(kind, {"aside": aside, "rest": rest})
            for slots, _ in _ANYWHERE.matches(aside):
                yield Frame(kind, {**slots, "aside": aside, "rest": rest})
        # "The porch light, turn it off."
        is_parted = pauses_after(words[size - 1]) or (
            words[size] in VERBS and VERBS.isdisjoint(words[:size])
        )
        if is_parted and _has_a_pronoun(words[size:]):
            yield Frame(kind, {"thing": words[:size], "rest": words[size:]})


def _has_a_pronoun(rest: Words) -> bool:
    return plainly(rest)[0][1:2] in (("it",), ("them",))
