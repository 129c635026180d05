"""A remark beside a command, known by its shape: a clause with a subject, or a tail that says why.

No list of jokes is complete, so a remark is plain only if its verb is one of everyday life.
Any other is merely probable, and one with a time, a condition or a retraction is no remark at all.
"""

import re
from collections.abc import Iterator

from dobby.understanding.english.caveats import VERBS, has_a_caveat
from dobby.understanding.english.words import Sentence, Word, Words, numbers_at, pauses_after
from dobby.understanding.frames import Frame, Lexicon, PartKind

_LONGEST = 12
_WHY = ("because", "cause", "cuz", "cos", "coz", "since")
_TAILS = (*_WHY, "so", "while", "for", "to")
_KIN = (
    r"mom|mum|dad|grandma|grandpa|nana|company|everyone|everybody|someone|somebody|nobody|no one"
    r"|people|guests"
)
_OWNED = r"(the|my|our|his|her|this|that) \w+( \w+)?"
_SUBJECT = rf"(i|we|he|she|they|it|that|there|dinner|lunch|breakfast|{_KIN}|{_OWNED})"
_IS = r"('s| am| is| are| has| have)( (all|still|already|finally|almost|nearly))?"
_DOING = (
    r"(eat|cook|bak|grill|fry|mak|read|work|study|clean|vacuum|mopp|wash|fold|paint|fix|mow|water"
    r"|garden|shower|sleep|napp|rest|watch|listen|walk|feed|lett|bring|carry|unload|tak|putt|gett"
    r"|go(?!ing to (?!the |bed|school|work))|head|leav|com|arriv"
    r"|pull(?=ing (in|into|up|out)\b)|sitt"
    r"|do(?=ing (\w+ )?(dishes|laundry|homework|yoga|chores))|hav|us|runn|exercis|practic|start"
    r"|chopp|decorat|pack|shav|iron|wrapp|sew|drink|relax|host|grabb"
    r"|park|wak|visit|play(?=ing (outside|cards))"
    r"|rain|snow|pour|freez|burn|melt|shiver|sweat|cry|bark|shin|sett|look(?=ing for))ing"
)
_DO = (
    r"(eat|cook|bake|read|work|study|clean|vacuum|mop|wash|paint|fix|change|mow|shower|watch|see"
    r"|hear|find|talk|take|make|do|get|go|leave|head|start|sit|have|rain|snow|storm|focus|breathe"
    r"|grab|unload|carry|bring|look|check|finish|wake|relax)"
)
_BEING = (
    r"((getting|so|too|really|very|way|pretty|kinda|kind of|super|a bit|a little|like) )*"
    r"(here|home|back|outside|inside|ready|done|finished|asleep|awake|up|gone|empty|late|dark|cold"
    r"|chilly|freezing|hot|warm|stuffy|humid|muggy|steamy|smoky|windy|sunny|bright|loud|noisy|wet"
    r"|dry|dirty|tired|exhausted|sleepy|scared|sick|dusty|filthy|messy|charged|flat|full|dying"
    r"|a (mess|sauna|headache|migraine|call|meeting)|an oven|glare"
    r"|(on|in) (a|the) (call|meeting|phone|zoom|shower|bath|tub)|at the door|in bed|crumbs)"
)
_PLAIN = re.compile(
    rf"({_SUBJECT}({_IS} ({_DOING}|{_BEING}|(about|going|trying|ready) to ({_DO}|sleep|nap))"
    rf"| (cant|can barely|can hardly|need to|needs to|have to|has to|want to) ({_DO}|sleep)"
    r"| left (it|them) (on|open|unlocked|running)| (got|came) (home"
    r"|back|in|here)|( is| are| am|'s)? not (using|watching)"
    r"| (love|like) this (song|track|tune)| (hurts?|aches?)$| (has|have) (guests|visitors|company)"
    r"| (stinks|smells|looks like rain|spilled|burned|burnt|woke up|fell asleep))"
    rf"|so( that)? {_SUBJECT} (can|cant|dont|doesnt|wont) \w+"
    r"|to ((charge|connect|plug in) (my|our|the|a) \w+|save (power|energy|electricity)$"
    r"|(make|brew) (me |us )?(some |a )?(coffee|tea)$)"
    rf"|while (i {_DO}|i am (cook|clean|read|shower|bak)ing))\b"
    rf"|({_KIN}|they){_IS} (in|out)$"
    rf"|for ({_KIN}|he|(the|my|our) (\w+ )?(kids?|baby|dogs?|cats?|guests?|guy|driver|sitter"
    r"|mom|mum|dad|sister|brother|wife|husband|son|daughter|friends?))$"
)
_PROBABLE = re.compile(
    rf"((i|we|he|she|they|it|there|that is) \w+|{_SUBJECT}{_IS} \w+"
    r"|\w+'s \w+ (is|are) \w+"
    rf"|{_OWNED} (\w+ed|was|were|keeps?|needs?|left|got|went)|so( that)? {_SUBJECT} \w+|for \w+)\b"
)
# The negations that are about something other than the command.
_HARMLESS = re.compile(
    r"^while (?!.*\b(out|away|gone|asleep|sleep\w*|at)\b)|\bno one\b|\bnot (?=using|watching)"
    r"|(?<=^so )(\w+ ){1,4}(dont|doesnt|wont)\b"
)
_UNDOES = re.compile(
    r"\b(jok\w+|kidd\w+|jk|lol|ha(ha)+|teas\w+|mess(ing|ed)|sarcas\w+|lying|lied|pretend\w*|test\w*"
    r"|thoughts|mickey|piss|(it|this|that|things|stuff) up|story|trick\w*"
    r"|pranks?|leg|fun|laugh|example|instance|hypothetical\w*|mind"
    r"|mean|meant|mistake|wrong|wait|cancel"
    r"|forget|ignore|scratch|(that|it) back|actually|but|or|except"
    r"|instead|rather|maybe|might|perhaps"
    r"|think|guess|wonder\w*|wish|would|should|could|whether|say\w*|tell\w*|ask\w*|quot\w+|yell\w*"
    r"|shout\w*|wrote|typed|was like|myself|yet|soon|next|earlier|ill|will|(is|are|was|does)nt"
    r"|morning|afternoon|evening|week|month|year|day|days|half|winter"
    r"|summer|(do|doing|got) (it|that|this))\b"
)
_MAY_POINT_ELSEWHERE = re.compile(
    r"\b(you|your|with me|only|other|way home|my way|our way|shortly)\b"
)
_ENDS_WHOLE = re.compile(rf"\b({_DOING}|{_BEING})$")
_OPENERS = frozenset({"i", "we", "its", "it", "the"})
_ASKERS = frozenset({*VERBS, "can", "could", "would", "kill"})


def remarks(sentence: Sentence, lexicon: Lexicon) -> Iterator[Frame]:
    """Each way to part the sentence into one remark and the rest, those at a pause first."""
    words = sentence.words
    for at in sorted(range(1, len(words)), key=lambda it: not pauses_after(words[it - 1])):
        before, after = words[:at], words[at:]
        is_marked = pauses_after(before[-1])
        if is_marked or after[0] in _TAILS or after[0] in _OPENERS:
            yield from _judged(after, before, lexicon, is_marked=is_marked or after[0] in _TAILS)
        # With no comma, "I'm going to turn it off" must not lose its first half.
        if (
            is_marked
            or after[0] == "so"
            or (after[0] in _ASKERS and _ENDS_WHOLE.search(" ".join(before)))
        ):
            yield from _judged(before, after, lexicon, is_marked=True)


def _judged(remark: Words, rest: Words, lexicon: Lexicon, *, is_marked: bool) -> Iterator[Frame]:
    if not 1 < len(remark) <= _LONGEST or _hides_the_object(remark, rest, lexicon):
        return
    clause = remark[remark[0] in _WHY :]
    if any(map(pauses_after, remark[:-1])) or _holds_a_command(clause):
        return
    said = " ".join(_as_a_pronoun(word, lexicon) for word in clause)
    is_plain = bool(_PLAIN.match(said))
    if not (is_plain or (is_marked and _PROBABLE.match(said))) or _UNDOES.search(said):
        return
    if has_a_caveat(tuple(_HARMLESS.sub("", said.replace("'", "")).split())):
        return
    if any(word != "one" and numbers_at(clause, at) for at, word in enumerate(clause)):
        return
    is_plain = is_plain and not _MAY_POINT_ELSEWHERE.search(said)
    yield Frame(
        PartKind.REMARK,
        {"rest": rest, "remark": remark, "is_plain": is_plain, "is_marked": is_marked},
    )


def _hides_the_object(remark: Words, rest: Words, lexicon: Lexicon) -> bool:
    """In "I can't sew by this lamp, turn it up", the "it" is named only at the remark's end."""
    points = remark[-2] in ("this", "these") and not {"it", "them"}.isdisjoint(rest[:4])
    return points and lexicon.names_devices(remark[-1:])


def _holds_a_command(clause: Words) -> bool:
    """As "... and close the blinds" does, or "I want the lamp on"."""
    is_wanted = not {"want", "wants", "need", "needs", "like"}.isdisjoint(clause)
    return (is_wanted and not {"on", "off", "open", "closed"}.isdisjoint(clause)) or any(
        word in VERBS and (at == 0 or clause[at - 1] in ("and", "then", "also", "so"))
        for at, word in enumerate(clause)
    )


def _as_a_pronoun(word: str, lexicon: Lexicon) -> str:
    """A person as "he", and a contraction with its apostrophe, which tells it from a plural."""
    if lexicon.is_a_person(word):
        return "he"
    if word.endswith("s") and lexicon.is_a_person(word[:-1]):
        return "he's"
    is_contracted = (
        word.endswith("s") and isinstance(word, Word) and word.typed[-2:-1] in ("'", "’")
    )
    is_short = word in ("its", "hes", "shes") or (is_contracted and word not in ("is", "has"))
    return f"{word[:-1]}'s" if is_short else word
