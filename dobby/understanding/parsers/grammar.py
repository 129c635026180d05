"""Every sentence that Dobby knows, most of them gathered from the registry."""

from dobby.devices.registry import TYPES
from dobby.understanding.intents import QuestionForm, SimpleIntent
from dobby.understanding.parsers.templates import Rules, Template
from dobby.understanding.tools import TOOLS

_FIELDS = [field for kind in TYPES.values() for field in kind.fields]
_CLAIMS = sorted({claim for field in _FIELDS for claim in (*field.claims, *field.entity_claims)})
_BE = "(is|are)"
_STILL = "[still|currently|definitely] [turned|switched|left]"
_TELL = "(tell me|let me know|do you know|i want to know|show me|list|get|remind me)"
_CHECK = f"(({_TELL}|see|find out) (if|whether)|[double] check [if|whether|that])"

COMMANDS = Rules((phrase, name) for name, tool in TOOLS.items() for phrase in tool.action.phrases)
NEVERS = Rules(
    (phrase, kind.name) for kind in TYPES.values() if kind.never for phrase in kind.never.phrases
)
FIELD_QUESTIONS = Rules(
    (f"[{_TELL}|check] ({phrase})", field.name) for field in _FIELDS for phrase in field.asks
)
_CLAIM = f"{_STILL} <claim:claim>"
CLAIMS = Rules(
    [
        (f"({_BE} <device>|{_CHECK} <device> {_BE}) {_CLAIM}", QuestionForm.EACH),
        (
            f"(did|have|has) (i|we|you|someone|anyone|somebody) (leave|left) <device> {_CLAIM}",
            QuestionForm.EACH,
        ),
        (
            f"({_BE} [there] (any|a|an) [of] <device> [that {_BE}]"
            f"|{_CHECK} any <device> {_BE}) {_CLAIM}",
            QuestionForm.ANY,
        ),
        (
            f"((did|have) (i|we) (leave|left)|do (i|we) have) any <device> {_CLAIM}",
            QuestionForm.ANY,
        ),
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
DOUBTFUL_CLAIMS = Rules(
    [
        (f"<device> [is|are] {_CLAIM}", QuestionForm.EACH),
        (f"any <device> {_CLAIM}", QuestionForm.ANY),
    ]
)
CLAIM_WORDS = {tuple(claim.split()): claim for claim in _CLAIMS}
STATUS = Rules(
    [
        (
            f"[what is|{_TELL}|check] ([the] [current] (status|state) of <device>|<device> (status"
            "|state))"
            f"|check [on] <device>|(what|how) {_BE} <device> [doing|at|reading]"
            "|what does <device> (say|read|show)"
            f"|{_BE} <device> (on or off|off or on|open or (closed|shut)|closed or open"
            "|locked or unlocked)"
            "|is <device> [set] (at|to|on) <level> [%|percent|°|degrees]",
            QuestionForm.EACH,
        ),
        ("how many <device> (do (i|we) have|are there)", QuestionForm.COUNT),
        ("(what|which) <device> (do (i|we) have|are there)|list <device>", QuestionForm.WHICH),
    ]
)
PLAIN = Rules(
    [
        (
            "help [me]|what (can|do) you do|what can i (say|ask [you]|do)|what are you able to do",
            SimpleIntent.HELP,
        ),
        ("what (time|day) is it|what is (the (time|date)|todays date)", SimpleIntent.TIME),
        (
            "undo [that|it|this|[the|my] last [one|thing|command|change]]|revert [that|it]|(put"
            "|change) (it|that) back",
            SimpleIntent.UNDO,
        ),
        (
            "what is new|[is there] anything new|[are there] any new devices|(find|discover"
            "|look for) [new] devices",
            SimpleIntent.WHATS_NEW,
        ),
        (
            "never mind|nevermind|cancel [that]|forget (it|that|about it)|leave it|no [never mind]"
            "|nope|neither|none",
            SimpleIntent.NEVER_MIND,
        ),
    ]
)
RUN_SCENE = Template(
    "[activate|run|start|set|play|do|turn on|switch to|its|it is"
    "|time for] [the] [scene] <scene:text> [scene|mode|routine]"
)
SAVE_SCENE = Template("(save|remember) <room:text> as [[a|the] scene [called|named]] <title:text>")
SEARCH = Template(
    "(search [the] (thread|messages|chat|history) for|search for|what did (i|we|anyone) say about"
    "|find (messages|lines) about) <words:text>"
)
YES = Template(
    "(yes|yeah|yep|yup|sure|correct|right|y) [do it|that one|go ahead]|do it|that one|go ahead"
)
ALL_OF_THEM = Template("(all|both) [of them]|them all|everywhere|every room|[the] whole house")
ANSWER = Template("[i (mean|meant)] [only] [[the] (one|ones) in|in] <device> [one|ones|only]")
AGAIN = Template(
    "(and|also|and also|[and] [do] [the] same [thing] (for|in|with|to)) <device> [too|as well|also]"
    "|[do] <device> (too|as well)"
)
WHAT_ABOUT = Template("[and] (what|how) about [in] <device>|and [in] <device>")
JUST_A_LEVEL = Template("<level> (%|percent|°|degrees)")
JUST_A_NUMBER = Template("<level>")
MORE = Template("[do it] again|[a (bit|little|touch)|a little bit|some|even|once|one] more")

VOCABULARY = frozenset[str]().union(
    *(it.vocabulary for it in (COMMANDS, NEVERS, FIELD_QUESTIONS, CLAIMS, STATUS, PLAIN, AGAIN)),
    *CLAIM_WORDS,
    ("all", "both", "every", "everything", "except", "apart", "but", "then", "them", "here"),
)
