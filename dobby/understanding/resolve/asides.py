"""What people say beside a request: why they want it, or which thing they have in mind.

Only what is listed here is passed over. Anything else might be "I'm joking".
"""

from collections.abc import Iterator
from dataclasses import replace

from dobby.devices.registry import TYPES
from dobby.understanding.english.caveats import VERBS
from dobby.understanding.english.politeness import plainly
from dobby.understanding.english.words import Sentence, Words, pauses_after
from dobby.understanding.intents import AskState, FieldQuestion, SpeakerContext
from dobby.understanding.parsers.templates import Rules, Slots, Template
from dobby.understanding.resolve.names import Closeness, Names
from dobby.understanding.resolve.targets import Reach, Targets, closest

_VERY = (
    "[still|getting|feeling] [way|far|much|ever|a bit|a little|a tad] [too|so|really|very|kind of"
    "|kinda|rather|pretty|quite|absolutely]"
)
_FELT = (
    "(cold|freezing|chilly|nippy|hot|boiling|roasting|sweltering|sweating|warm|stuffy|humid|dry"
    "|dark|pitch black|gloomy|dim|bright|blinding|sunny|raining|loud|noisy|deafening|quiet|fast"
    "|slow|high|low|late|tired|sleepy|dusty|dirty|filthy|a mess|annoying|enough|better|fine)"
)
_WE_ARE = "(i am|we are)"
_DO = "(see|hear|sleep|nap|think|read|work|cook|concentrate|remember|watch (tv|a (film|movie)))"
_WHERE = "[[in|out|up|down] here|outside|out|today|[in] <room:place>] [now]"
_REASON = (
    f"({_WE_ARE}|its|it is|that is|they are|my (feet|hands|toes) are) {_VERY} {_FELT} {_WHERE}"
    f"|{_WE_ARE} [all] (home|back|in|up|awake|done|finished|leaving|off|(going|heading) out"
    "|in bed"
    "|(off|going|heading) [up] to (bed|sleep|work|school)|on (the phone|a call)|in a meeting"
    f"|(trying|going) to {_DO}|reading|cooking|working|watching (tv|a (film|movie))) [now]"
    f"|(i|we) (cant|can (barely|hardly)) {_DO} [it|a thing|anything|myself think] {_WHERE}"
    "|the (sun is|suns) (in my eyes|too bright|blinding me|out|up|going down|setting)"
    "|the (babys|(baby|kids|children) (is|are)) (asleep|sleeping|napping|in bed)"
    "|(nobody|no one) is (watching|using it|in there|there|home)"
    "|[its|it is] (bedtime|time for (bed|dinner)|(movie|dinner) time)|dinner is ready"
    f"|<thing> (is|are) {_VERY} ({_FELT}|on|off|open|unlocked|running|playing)"
    "|(i|we) (forgot [about] <thing>|left <thing> (on|open|unlocked|running))"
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
_PARTED = Template(f"{_VERY} {_FELT} [in here]")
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


def is_one(words: Words) -> bool:
    return any(not slots for slots, _ in _ANYWHERE.matches(words))


def without(
    sentence: Sentence, context: SpeakerContext, names: Names
) -> Iterator[tuple[Sentence, SpeakerContext]]:
    """The sentence with one aside less each time, and with what those asides pointed at."""
    for size in range(len(sentence.words) - 1, 0, -1)[-_LONGEST:]:
        if _ASKS.fits(sentence.words[-size:]):
            yield (
                (sentence := replace(sentence, words=sentence.words[:-size], doubtful=True)),
                context,
            )
            break
    earlier = context.recent
    while found := next(_shorter(sentence.words, context, names), None):
        if context.recent not in (earlier, None, found[1].recent):
            return  # A second thing is pointed at, and "them" would leave the first behind.
        sentence, context = replace(sentence, words=found[0]).plain(), found[1]
        if sentence.words:
            yield sentence, context


def _shorter(
    words: Words, context: SpeakerContext, names: Names
) -> Iterator[tuple[Words, SpeakerContext]]:
    is_parted = len(words) > 1 and (
        pauses_after(words[0]) or (words[0] == "no" and words[1] in VERBS)
    )
    if is_parted and words[0] in _FIRST_AND_PARTED:
        yield words[1:], replace(context, asked=None)
    for size in range(min(_LONGEST, len(words) - 1), 0, -1):
        ends = (
            (words[:size], words[size:], words[size - 1], _FIRST),
            (words[-size:], words[:-size], words[-size - 1], _LAST),
        )
        for aside, rest, joint, own in ends:
            if any(map(pauses_after, aside[:-1])):
                continue
            if own.fits(aside) or (pauses_after(joint) and _PARTED.fits(aside)):
                yield rest, after_complaint(aside, rest, context, names)
            for slots, _ in _ANYWHERE.matches(aside):
                pointed = _pointed(slots, context, names)
                if pointed and "thing" in slots:
                    yield rest, pointed
                elif pointed:
                    yield rest, after_complaint(aside, rest, pointed, names)
        # "The porch light, turn it off."
        is_taken_up = pauses_after(words[size - 1]) and _takes_it_up(words[size:])
        if is_taken_up and (pointed := _pointed({"thing": words[:size]}, context, names)):
            yield words[size:], pointed


def after_complaint(
    aside: Words, rest: Words, context: SpeakerContext, names: Names
) -> SpeakerContext:
    """After "it's cold", "it" is something that warms, and not whatever was last spoken of."""
    kinds = {name for name, kind in TYPES.items() if not set(kind.relieves).isdisjoint(aside)}
    if not kinds or "it" not in rest:
        return context
    recent = names.these(context.recent.devices if context.recent else (), Closeness.EXACT, None)
    # A plug may feed anything, and a fan may be too cold or too loud.
    if recent and all(it.device.type in (*kinds, "switch", "fan") for it in recent):
        return context
    able = [it for it in names.these(None, Closeness.PART, None) if it.device.type in kinds]
    return replace(
        context, recent=AskState(tuple(FieldQuestion(it.key) for it in able)) if able else None
    )


def _takes_it_up(rest: Words) -> bool:
    return plainly(rest)[0][1:2] in (("it",), ("them",))


def _pointed(slots: Slots, context: SpeakerContext, names: Names) -> SpeakerContext | None:
    if not slots:
        return context
    words = slots["room"].words if "room" in slots else slots["thing"]
    if where := names.place(words, context.room):
        return SpeakerContext(min(where.rooms)) if len(where.rooms) == 1 else None
    parts = Targets(names, context).named(words, None) if "thing" in slots else []
    if len(parts) != 1 or not (parts[0].reach is Reach.ONE or parts[0].settled):
        return None
    fits = closest(parts[0].fits)
    return SpeakerContext(
        context.room, recent=AskState(tuple(FieldQuestion(it.key) for it in fits))
    )
