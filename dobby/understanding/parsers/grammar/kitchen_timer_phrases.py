"""Sentences that set, change or ask about kitchen timers and alarms.

A time or a room can stand anywhere in a request for a new one, so its resolver takes those out,
and asks what the rest comes to.
"""

from collections.abc import Iterator

from dobby.kitchen_timers.timer import TimerAction
from dobby.understanding.english.slips import is_a_slip_for, one_slip_from
from dobby.understanding.english.words import Sentence, Words
from dobby.understanding.frames import Frame, FrameKind, KnownNames, PartKind
from dobby.understanding.parsers.templates import Rules, Template

ASK, TAKE_BACK = "ask", "take back"  # What a frame may mean, beside a `TimerAction`.
TIMER_NOUNS = frozenset({"timer", "timers", "countdown", "countdowns"})
ALARM_NOUNS = frozenset({"alarm", "alarms"})
NOUNS = TIMER_NOUNS | ALARM_NOUNS
_OTHER_CUES = frozenset({"wake", "woken", "wakeup", "awake", "up", "time", "count", "buzz", "beep"})
_OTHER_CUES |= {"ring", "ding", "chime", "clock"}
_LONGEST = 28  # Words.

_SLIPS = {
    slip: word
    for word in ("timer", "timers", "alarm", "alarms", "minutes", "seconds", "snooze", "cancel")
    for slip in one_slip_from(word)
    if is_a_slip_for(slip, word)
}
_NO_SLIPS = NOUNS | {"time", "times", "timed", "tiger", "tigers", "tier", "tiers", "timber"}
_NO_SLIPS |= {"tamer", "tiler", "cancer", "minute", "second", "minuses", "snoozed", "timbers"}
_SHORT_FOR = {"minuts": "minutes", "mns": "minutes", "mn": "minutes"}
_COMPOUNDS = {
    ("alarm", "clock"): "alarm",
    ("wakeup", "call"): "alarm",
    ("wakeup", "alarm"): "alarm",
    ("wake", "up", "call"): "alarm",
    ("wake", "up", "alarm"): "alarm",
    ("count", "down", "timer"): "timer",
    ("countdown", "timer"): "timer",
    ("a", "count", "down"): "countdown",
}

_START = (
    "[set [up]|setup|start [up]|create|make|add|put [on]|run|begin|get|do|schedule|need|want"
    "|pop|stick|throw|kick off|fire up|program|turn on|have] [me|us] [up] [on]"
)
_A = "[a|an|the <the=yes>|my|our|another|one more|1 more] [new|second|2 nd|third|quick|little]"
_TIMER = "(timer|countdown|alarm <alarm=yes>)"
_NAMED = (
    "[and] (called|named|labelled|labeled|titled|(call|name|label) it|with the (name|label))"
    " <title:any> <is_given=yes>"
)
_PURPOSE = (
    "(for|on|to|so [that] (i|we) (can|remember to|dont forget [to])|to remind (me|us) (to|about|of)"
    "|:) <title:any>"
)
_ME = "(me|us)"
_NEW = Template(
    f"{_START} {_A} [<title:any>] {_TIMER} [set|going|running|on|up] [for {_ME}]"
    f" [to (go off|ring|sound)|that (goes off|rings)|to wake {_ME} [up] <wakes=yes>]"
    f" [{_NAMED}|{_PURPOSE}]"
    f"|(wake {_ME} [up]|wake up|get {_ME} (up|out of bed)|(get|make sure) (i am|we are) (up|awake)"
    "|make sure (i|we) (wake|get) up|[(i|we) (have|need|got|have got|must|should|gotta) [to]]"
    " (be (up|awake|woken [up])|(get|wake) up))"
    f" <alarm=yes> <wakes=yes> <timed=yes> [{_PURPOSE}]"
    f"|wake {_ME} [up] <alarm=yes> <wakes=yes>"
    "|(wake [up] <sleepers:any>|(wake|get) <sleepers:any> up|get <sleepers:any> out of bed"
    "|make sure <sleepers:any> ((is|are) (up|awake)|(gets|get|wakes|wake) up))"
    f" <alarm=yes> <wakes=yes> <timed=yes> [{_PURPOSE}]"
    f"|(count down|countdown) [{_PURPOSE}] <timed=yes>"
    f"|time [{_ME}|<title:any>] [{_PURPOSE}] <timed=yes> <length=yes>"
    f"|((buzz|beep|ring|ding|chime) [{_ME}]|ring (a|the) bell) <timed=yes> [{_PURPOSE}]"
    f"|([put] on|start|set) the (timer|clock) <timed=yes> <length=yes> [{_PURPOSE}]"
)
_FOR_A_LENGTH = Template(
    "(tell (me|us)|let (me|us) know) (when|once|after) <length:any>"
    " ((is|are) (up|over|done)|(has|have) (passed|gone by|elapsed))"
    "|(tell (me|us)|let (me|us) know) when (it has|its) been <length:any>"
)

_ASKING = Template("(tell (me|us)|do you know|let (me|us) know|check|say) <question:any>")
_A_QUESTION = Template("(what|which|where|how (long|much|many|is|are)|is|are|has|any) <rest:any>")
_IT, _LENGTH, _WHEN = "<item:any>", "<length:any>", "<when:any>"
_LEFT = "(left|remaining|to go|remains)"
_HOW_LONG = "how (long|much (time|longer|more time)|much|many (minutes|seconds|more minutes))"
_RULES: Rules[str] = Rules(
    [
        (
            "never mind|nevermind|cancel [that|it]|undo [that|it]|forget (it|that)|scratch that",
            TAKE_BACK,
        ),
        (
            "(stop [it|that|stop|ringing|beeping|the (noise|ringing|beeping|racket|sound)]|shut up"
            "|[be] quiet|hush|shush|shh|silence|dismiss|[that is] enough [already]|off|cancel|done"
            "|(turn|shut|switch) (it|that [thing]) off|turn off|make it stop|i am (up|awake)|got it"
            "|i (heard|hear) (it|you)|i know) <ringing=yes>",
            TimerAction.STOP,
        ),
        (
            f"{_HOW_LONG} [is|are] [there|still] {_LEFT} [(on|for|in|of|until|till|before) {_IT}]"
            f"|{_HOW_LONG} (do|have) (i|we) [still] (have|got) [{_LEFT}] [(on|for) {_IT}]"
            f"|{_HOW_LONG} (does|has|do|have) {_IT} (have|got|need) [{_LEFT}]"
            f"|{_HOW_LONG} [is] (on|for|until|till|til|before) {_IT}"
            " [(is|are) (done|ready|up)|goes off|rings|ends|finishes]"
            f"|how much longer|how long now|[what is the|whats the] time {_LEFT} [(on|for) {_IT}]"
            f"|what is {_LEFT} (on|for) {_IT}|[what is the] remaining time [(on|for) {_IT}]"
            f"|{_IT} (status|time left|time remaining)|[what is the] status (of|on) {_IT}"
            f"|how (is|are) {_IT} (doing|going|looking)|(where|what) is {_IT} at"
            f"|(when|what time) (is|are|does|do|will) {_IT} [going to]"
            " [set [for|to]|go off|going off|ring|end|finish|due|[be] (done|up|ready)] [<when:any>]"
            f"|(is|are) {_IT} [still|nearly|almost] (set|on|running|going|done|up|ready|finished)"
            " [yet|<when:any>]",
            ASK,
        ),
        (
            f"(list|show [me]|check [on]|read [out]|tell me [about]|what (is|are)|any|get) {_IT}"
            " [set [for|to]|running] <noun=yes>"
            f"|((are|is) there|do (i|we) have|have (i|we) (got|set)|did (i|we) set) {_IT}"
            " [set|running|going|on|active] [<when:any>] <noun=yes>"
            f"|(what|which|how many) {_IT} (do (i|we) have|have (i|we) (got|set)|did (i|we) set"
            "|(are|is) [there|currently|still]) [set|running|going|on|active]"
            " [<when:any>] <noun=yes>|[my|our] (timers|alarms <alarms=yes>) <all=yes>"
            "|(what time|when) (are you waking|will you wake) (me|us) [up] <alarms=yes>"
            " [<when:any>]",
            ASK,
        ),
        (
            f"snooze [{_IT}] [[for] {_LENGTH}]|(hit|press) snooze"
            f"|(let me sleep|give me|get) [for] {_LENGTH} <ringing=yes>"
            f"|wake me [up] again in {_LENGTH}",
            TimerAction.SNOOZE,
        ),
        (
            f"(add [on]|put|stick|bung|pop|throw|tack [on]) {_LENGTH} [[on] (to|on|onto|for) {_IT}]"
            f"|(extend|increase|lengthen|bump [up]|delay) [{_IT}] [by|for] {_LENGTH}"
            f"|give {_IT} {_LENGTH}|(plus|+) {_LENGTH}"
            f"|[get|need] {_LENGTH} [(on|for|to) {_IT}] <more=yes>"
            f"|{_IT} (needs|need) {_LENGTH} <more=yes>"
            f"|(push|put|move) {_IT} (back|forward <sign=-1>|up <sign=-1>) [by] {_LENGTH}"
            f"|(make|move|set|push) {_IT} {_LENGTH} (later|(earlier|shorter|sooner) <sign=-1>)"
            f"|make {_IT} {_LENGTH} longer"
            f"|(take [off|away]|knock [off]|cut|remove|subtract|shave|minus) {_LENGTH}"
            f" [(off [of]|from|away from) [{_IT}]] <sign=-1>"
            f"|(shorten|reduce|decrease|cut) [{_IT}] by {_LENGTH} <sign=-1>",
            TimerAction.ADD,
        ),
        (
            f"(pause|hold|freeze|suspend|disable <off=yes>|deactivate <off=yes>) {_IT}"
            " [for a (moment|sec|second|minute|bit|while)]"
            f"|put {_IT} on (hold|pause)|pause <recent=yes>|{_IT} pause",
            TimerAction.PAUSE,
        ),
        (
            f"(resume|unpause|un pause|continue|unfreeze|carry on [with]|(enable|reenable|re enable"
            f"|reactivate|(turn|switch) on) <off=yes>) {_IT} [again]"
            f"|(turn|switch|put) {_IT} on [again] <off=yes>|(keep|get) {_IT} going [again]"
            f"|start {_IT} [back] [up] [again] <paused=yes>|{_IT} resume"
            "|(resume|unpause|continue|carry on) <recent=yes>",
            TimerAction.RESUME,
        ),
        (
            f"(restart|reset|redo|repeat) {_IT}"
            f"|start {_IT} (over|again|from the (start|beginning|top))",
            TimerAction.RESTART,
        ),
        (
            f"skip ({_IT} [{_WHEN}]|{_WHEN} {_IT})"
            f"|(cancel|no|(turn|switch) off|(i|we) dont (need|want)) ({_IT} {_WHEN}|{_WHEN} {_IT})"
            f"|(turn|switch) {_IT} off {_WHEN}"
            f"|(dont|do not) wake (me|us) [up] [{_WHEN}] <alarms=yes>",
            TimerAction.SKIP,
        ),
        (
            "(cancel|delete|remove|clear|kill|scrap|drop|ditch|erase|abort|get rid of"
            "|forget [about]"
            f"|never mind [about]|no more|(i|we) (dont|do not|no longer) (need|want)) {_IT}"
            f" [anymore|any more|after all]|{_IT} cancel",
            TimerAction.CANCEL,
        ),
        (
            f"(stop|end|silence|dismiss|mute|(turn|switch|shut) off) {_IT} [ringing|beeping]"
            f" <off=yes>|(turn|switch|shut) {_IT} off <off=yes>|{_IT} (off|stop) <off=yes>",
            TimerAction.STOP,
        ),
        (
            f"rename {_IT} (to|as) <text:any>|(call|name|label) (it|that) <text:any> <recent=yes>"
            "|(call|name|label) (the|that|my) (timer|alarm <alarms=yes>) <text:any>",
            TimerAction.RENAME,
        ),
        (
            f"(change|move|switch|reset|update|adjust|reschedule|push [back]) {_IT}"
            " [back] [from <was:any>] (to|for) <time:any> [instead]"
            f"|make {_IT} [for] <time:any> [instead]|set {_IT} (to|for) <time:any> instead"
            f"|set {_IT} to <time:any>"
            "|([no|sorry|wait] (i meant|i said|make (it|that))|no|sorry) <time:any> [instead]"
            " <recent=yes>",
            TimerAction.MOVE,
        ),
    ]
)


def plain_words(words: Words) -> Words:
    """With slips mended, and one word for "alarm clock" and the like."""
    plain = [_mended(it) for it in words]
    for compound, word in _COMPOUNDS.items():
        for at in range(len(plain)):
            if tuple(plain[at : at + len(compound)]) == compound:
                plain[at : at + len(compound)] = [word]
    return tuple(plain)


def _mended(word: str) -> str:
    meant = _SHORT_FOR.get(word) or (word not in _NO_SLIPS and _SLIPS.get(word))
    return meant or word


def new_timers(sentence: Sentence, _names: KnownNames) -> Iterator[Frame]:
    """Its slot holds the whole request, or a length and nothing else."""
    if len(sentence.words) > _LONGEST:
        return
    words = plain_words(sentence.words)
    for slots in _FOR_A_LENGTH.matches(words):
        yield Frame(FrameKind.NEW_KITCHEN_TIMER, {"length": slots["length"].words})
    if not (NOUNS.isdisjoint(words) and _OTHER_CUES.isdisjoint(words)):
        yield Frame(FrameKind.NEW_KITCHEN_TIMER, {"words": words})


def without_their_times(sentence: Sentence, _names: KnownNames) -> list[Frame]:
    return [Frame(PartKind.UNTIMED_TIMER, slots) for slots in _NEW.matches(sentence.words)]


def answers(sentence: Sentence, _names: KnownNames) -> Iterator[Frame]:
    if len(sentence.words) <= _LONGEST:
        yield Frame(FrameKind.KITCHEN_TIMER_ANSWER, {"words": plain_words(sentence.words)})


def changes(sentence: Sentence, _names: KnownNames) -> Iterator[Frame]:
    if len(sentence.words) > _LONGEST:
        return
    words = plain_words(sentence.words)
    for slots, (meant, *_) in _RULES.matches(words):
        if meant == ASK or not sentence.doubtful:
            yield Frame(FrameKind.KITCHEN_TIMER, slots, (meant,))
    for asked in _ASKING.matches(words):
        for slots, (meant, *_) in _RULES.matches(asked["question"].words):
            if meant == ASK:
                yield Frame(FrameKind.KITCHEN_TIMER, slots, (ASK,))
    if not TIMER_NOUNS.isdisjoint(words) and _A_QUESTION.fits(words):
        yield Frame(FrameKind.KITCHEN_TIMER, {"loosely": True}, (ASK,))
