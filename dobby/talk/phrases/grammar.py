"""Every sentence that Dobby knows, gathered from the registry."""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from typing import TypeVar

from dobby.devices.registry import TYPES
from dobby.talk.phrases.templates import Template
from dobby.talk.tools.catalogue import TOOLS

Meant = TypeVar("Meant", bound=Hashable)


def _gathered(phrases: Iterable[tuple[str, Meant]]) -> list[tuple[Template, list[Meant]]]:
    """Types share phrases, and each is matched only once. Any may end by naming a room."""
    meanings: dict[str, list[Meant]] = defaultdict(list)
    for phrase, meant in phrases:
        meanings[phrase].append(meant)
    return [(Template(f"({phrase}) [in <place>]"), meant) for phrase, meant in meanings.items()]


_FIELDS = [field for kind in TYPES.values() for field in kind.fields]
_CHECK = "([can you] tell me|check|see|do you know) (if|whether)"
_STILL = "[still|currently] [turned|switched]"

COMMANDS = _gathered(
    (phrase, name) for name, tool in TOOLS.items() for phrase in tool.action.phrases
)
NEVERS = _gathered(
    (phrase, kind.name) for kind in TYPES.values() if kind.never for phrase in kind.never.phrases
)
FIELD_QUESTIONS = _gathered((phrase, field.name) for field in _FIELDS for phrase in field.asks)
CLAIMS = _gathered(
    (phrase, claim)
    for claim in sorted({claim for field in _FIELDS for claim in field.claims})
    for phrase in (
        f"((is|are) <device>|{_CHECK} <device> (is|are)) {_STILL} {claim}",
        f"did (i|we|someone|anyone) leave <device> {claim}",
    )
)
DOUBTFUL_CLAIMS = _gathered(
    (f"<device> [is|are] [still] {claim}", claim)
    for claim in sorted({claim for field in _FIELDS for claim in field.claims})
)
STATUS = Template(
    "([what is] [the] (status|state) of <device>|[what is] <device> (status|state)"
    "|check [on] <device>|(what|how) is <device> [doing|at|reading]"
    "|what does <device> (say|read|show)"
    "|is <device> (on or off|open or (closed|shut)|locked or unlocked)) [in <place>]"
)
HELP = Template("help [me]|what (can|do) you do|what can i (say|ask [you])")
YES = Template("yes|yeah|yep|yup|sure|correct|do it|that one")
NEVER_MIND = Template("no|nope|neither|none|never mind|nevermind|cancel|forget it|stop")
ANSWER = Template("[i (mean|meant)] [[the] one in|in] <device> [one]")

VOCABULARY = frozenset(
    word
    for template in (
        *(each for rules in (COMMANDS, NEVERS, FIELD_QUESTIONS, CLAIMS) for each, _ in rules),
        STATUS,
        HELP,
    )
    for word in template.vocabulary
)
