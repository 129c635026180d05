"""Sentences about the schedules, timers, watches and breaches that exist already."""

from collections.abc import Iterator

from dobby.understanding.english.words import Sentence, Words, stem
from dobby.understanding.frames import Frame, FrameKind, KnownNames
from dobby.understanding.intents import StandingAction, StandingKind
from dobby.understanding.parsers.templates import Rules, Template

_ITEM, _WHEN = "<item:any>", "<when:any>"
_WATCHING = f"watching [for] {_ITEM} <noun=watch>"
_RULES: Rules[StandingAction] = Rules(
    [
        (
            "what is (scheduled|planned|coming up) [<when:any>] <noun=schedule> <all=yes>"
            "|what (have|did) (i|we|you) (scheduled|schedule) <noun=schedule> <all=yes>",
            StandingAction.LIST,
        ),
        ("what are (you|we) watching [for] <noun=watch> <all=yes>", StandingAction.LIST),
        (
            "(list|show [me]|what (is|are)|tell me [about]|(are|is) there [any|a]|do (i|we) have"
            f" [any|a]|any) {_ITEM} [set|running] <shy=yes>",
            StandingAction.LIST,
        ),
        (
            f"(what|which) {_ITEM} (do (i|we) have|(are|is) (there|set|running|active|standing))"
            " [set] <shy=yes>",
            StandingAction.LIST,
        ),
        (
            f"(when|what time) (is|does|will) {_ITEM} [next] [run|fire|due|end|start|come on]"
            " [next] <shy=yes>",
            StandingAction.LIST,
        ),
        (
            f"how (long|much (time|longer)) [is] [left] (on|for|until) {_ITEM} <shy=yes>",
            StandingAction.LIST,
        ),
        (
            "(schedules <noun=schedule>|timers <noun=timer>|watches"
            " <noun=watch>|(breaches|alerts) <noun=breach>) <all=yes>",
            StandingAction.LIST,
        ),
        (
            "(suggest|recommend) [some|any|a] (watches|watch|alerts)"
            "|what should (i|we|you) (watch|be watching) [for]|[any|show] suggested watches",
            StandingAction.SUGGEST,
        ),
        (
            f"(pause|suspend|disable|hold|mute|deactivate) ({_ITEM}|{_WATCHING}) [{_WHEN}]"
            f"|put {_ITEM} on (hold|pause) [{_WHEN}]",
            StandingAction.PAUSE,
        ),
        (
            "(resume|unpause|enable|reenable|re enable|reactivate|unskip|restart|(turn|switch)"
            f" on) ({_ITEM}|{_WATCHING}) [again]|(turn|switch) {_ITEM} on [again]",
            StandingAction.RESUME,
        ),
        (
            f"skip [[the] next] [{_ITEM}] [{_WHEN}|once|this time|next time|this once] [only]"
            f"|skip {_WHEN} {_ITEM}|skip [the] next (one|run|time) [of {_ITEM}]",
            StandingAction.SKIP,
        ),
        (
            f"((dont|do not) (run|do)|cancel|no) ({_ITEM} {_WHEN}|{_WHEN} {_ITEM})",
            StandingAction.SKIP,
        ),
        (
            "(remove|delete|cancel|scrap|drop|forget [about]|get rid of|clear|unschedule)"
            f" {_ITEM}|(stop|quit|forget about) {_WATCHING}",
            StandingAction.REMOVE,
        ),
        (
            f"((stop|end|(turn|switch) off) {_ITEM}|(turn|switch) {_ITEM} off) [{_WHEN}]",
            StandingAction.STOP,
        ),
        (
            f"rename {_ITEM} (to|as) <text:any>|(call|name) (it|that) <text:any> <recent=yes>",
            StandingAction.RENAME,
        ),
        (
            f"(move|reschedule|shift|push [back]) {_ITEM} [back] (to|for|until) <time:any>"
            f"|(change|set|make|switch) {_ITEM} [to] {_WHEN} [instead]",
            StandingAction.MOVE,
        ),
        (f"make {_ITEM} <text:any> instead [of <was:any>]", StandingAction.CHANGE),
        (
            f"(make|move|push|shift|start) {_ITEM} [back] <more:any> (later|earlier <sign=-1>)"
            " <whole=yes>",
            StandingAction.EXTEND,
        ),
        ("(add|another|extend [it] by) <more:any> <recent=yes>", StandingAction.EXTEND),
        (f"make {_ITEM} <text:any> <length=yes>", StandingAction.CHANGE),
        (
            "(no [i meant|make it|make that]|i meant|make (it|that)) <time:any> [instead]"
            " <recent=yes>",
            StandingAction.MOVE,
        ),
        (
            f"stop (telling|alerting|warning) (me|us) about {_ITEM} <noun=watch>",
            StandingAction.REMOVE,
        ),
        (
            f"(is [there] anything|what is) scheduled for {_ITEM} <noun=schedule> <all=yes>",
            StandingAction.LIST,
        ),
        (
            f"((push|put) {_ITEM} back|delay {_ITEM}) [by] <more:any> <whole=yes>",
            StandingAction.EXTEND,
        ),
        (
            f"(make|have|let|set|change) {_ITEM} [to] (end|finish|stop|go off|turn off) <end:any>"
            f"|(move|change|set) the end (of|for) {_ITEM} to <end:any>"
            f"|extend {_ITEM} (to|until|till) <end:any>",
            StandingAction.MOVE,
        ),
        (
            f"(make|have|let) {_ITEM} (end|finish|stop) <more:any> (later|earlier <sign=-1>)"
            f"|(make|let) {_ITEM} [run|last] <more:any> (longer|shorter <sign=-1>)"
            f"|shorten {_ITEM} by <more:any> <sign=-1>",
            StandingAction.EXTEND,
        ),
        (f"never mind [about] {_ITEM}", StandingAction.REMOVE),
        (
            "(show [me]|list) (everything|what) [that] is scheduled <noun=schedule> <all=yes>",
            StandingAction.LIST,
        ),
        (f"extend {_ITEM} (by|for) <more:any>|add <more:any> to {_ITEM}", StandingAction.EXTEND),
        (
            f"(change|set|make|edit|update) {_ITEM} to <text:any> [instead [of <was:any>]]",
            StandingAction.CHANGE,
        ),
        (
            f"(acknowledge|acknowledged|ack|dismiss) [{_ITEM}]|clear {_ITEM} <shy=yes>"
            "|(got it|noted|seen it|i know) <shy=yes>",
            StandingAction.ACKNOWLEDGE,
        ),
        (f"snooze [{_ITEM}] [{_WHEN}|<more:any>]", StandingAction.SNOOZE),
    ]
)
NOUNS = {
    "schedule": (StandingKind.SCHEDULE, StandingKind.TIMER),
    "timer": (StandingKind.TIMER,),
    "countdown": (StandingKind.TIMER,),
    "watch": (StandingKind.WATCH,),
    "alert": (StandingKind.WATCH, StandingKind.BREACH),
    "warning": (StandingKind.WATCH, StandingKind.BREACH),
    "notification": (StandingKind.WATCH, StandingKind.BREACH),
    "breach": (StandingKind.BREACH,),
}
_WHEN_IT_ENDS = Template(
    "how (long|much (time|longer)) [is] left [(on|for) <device>]"
    "|when (will|does|is) <device> [going to] ((turn|go|switch|come) (on|off|back)|stop)"
    "|how (long|much (time|longer)) (has|does) <device> (got|have) [left|to go]"
)
_MORE = frozenset({"another", "more", "longer", "extra", "additional"})
_MORE_TIME = Template(  # Without the word that says "more".
    f"[(keep|leave|give|run|let|turn) {_ITEM} [stay|run] [on <way=on>|running <way=on>"
    "|going <way=on>|off <way=off>]] [for] <more:any>"
    f"|(keep|leave|turn) (on <way=on>|off <way=off>) {_ITEM} [for] <more:any>"
    f"|{_ITEM} (on <way=on>|off <way=off>) [for] <more:any>"
    f"|<more:any> (on|for) {_ITEM}"
)
_EXTEND = Template(f"extend {_ITEM} [by|for] <more:any>|add <more:any> (to|on) {_ITEM}")


def names_a_kind(words: Words) -> bool:
    """Whether there is a word such as "timer" or "watch"."""
    return any(stem(word) in NOUNS for word in words)


def changes(sentence: Sentence, _names: KnownNames) -> Iterator[Frame]:
    for slots, (action, *_) in _RULES.matches(sentence.words):
        if not sentence.doubtful or action in (StandingAction.LIST, StandingAction.SUGGEST):
            yield Frame(FrameKind.MANAGE, slots, (action,))


def more_time(sentence: Sentence, _names: KnownNames) -> list[Frame]:
    """For "keep the fan on ten more minutes"."""
    words = tuple(word for word in sentence.words if word not in _MORE)
    found = _EXTEND.matches(words) if words[:1] in (("extend",), ("add",)) else []
    if words and words != sentence.words:
        found += _MORE_TIME.matches(words)
    return [Frame(FrameKind.MORE_TIME, slots) for slots in found]


def timer_questions(sentence: Sentence, _names: KnownNames) -> list[Frame]:
    """For "when will the fan turn off?"."""
    found = _WHEN_IT_ENDS.matches(sentence.words)
    return [Frame(FrameKind.TIMER_QUESTION, slots) for slots in found]
