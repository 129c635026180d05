"""The rarer politeness around a request, put as "can you …".

`politeness` takes the commonest from every sentence. These are tried only once that has failed, so
a speaker called Alexa keeps its name.
"""

import re

from dobby.understanding.english.clause_patterns import THING, applied, table
from dobby.understanding.english.level_rewordings import COMPARED
from dobby.understanding.english.politeness import GERUNDS

_GOOD = r"(?:nice|good|great|lovely|wonderful|helpful|brilliant|awesome|perfect)"
_PAST = {
    "turned": "turn", "switched": "switch", "dimmed": "dim", "brightened": "brighten",
    "lowered": "lower", "raised": "raise", "opened": "open", "closed": "close", "locked": "lock",
    "started": "start", "stopped": "stop", "made": "make", "put": "put", "set": "set",
    "shut": "shut",
}  # fmt: skip
_GLAD_IF_YOU = (
    rf"(?:(?:it|that) would be (?:really |so )?{_GOOD}|(?:i|we) would"
    r" (?:be (?:very |so |most )?(?:glad|grateful|happy|obliged)|(?:like|love|prefer) it"
    r"|(?:really )?appreciate(?: it)?)) if you"
)
# "Is it possible that you shut it?" may be about the past, and these verbs cannot be.
_PRESENT = r"(?=(?:turn|switch|start|stop|dim|brighten|make|open|close|lock|lower|raise) )"
_ASKING = (
    r"be (?:so |an? )?(?:kind|good|nice|good (?:chap|boy|elf)|angel|darling|pal|star|sport|doll)"
    r"(?: enough)?,? (?:as to|to|and)"
    r"|(?:(?:can|could|may|might) i (?:trouble|ask|bother)|get) you to"
    r"|would it be too much (?:trouble|to ask)(?: for)?(?: you)? to|feel free to"
    r"|wont you(?! be )|would it (?:kill|hurt) you to"
    r"|(?:do the needful|save (?:some )?(?:power|energy|electricity)) and"
    r"|(?:is it|would it be) possible (?:for you to|that you (?:can|could))"
    rf"|is there (?:a|any) way (?:that )?you (?:can|could)|{_GLAD_IF_YOU} (?:can|could|would)"
    r"|(?:i am|i was) (?:hoping|asking) you (?:to|can|could|would)"
)
_FRAMES = table(
    (r"^(?:(?:hiya|howdy|gday|excuse me|pardon me|you know what|listen|right then|alexa|siri"
     r"|jarvis|butler|google(?=,)|(?:hello |hi )?assistant"
     r"|sorry to (?:bother|trouble) you(?:,? but)?),? )+"
     r"(?=(?:can|could|would|will) you |\w+ (?:on|off|up|down|the|my|me)\b)", ""),
    (r"(?:,| (?P<way>on|off|up|down)) (?:love|darling|dear|alexa|siri|google|jarvis|yeah)$",
     r" \g<way>"),
    (r",? (?:shall we|if (?:you would|youd) be so (?:kind|good)|if that is (?:ok|okay|alright)"
     r"|if it is (?:no|not too much) trouble)$", " would you"),
    (rf"^(?:{_ASKING}) ", "can you "),
    (rf"^(?:(?:is it possible that|how about) you|how about we|you may) {_PRESENT}", "can you "),
    *((rf"^{_GLAD_IF_YOU} {past} ", f"can you {verb} ") for past, verb in _PAST.items()),
    (rf"^(?:what about|fancy|(?:(?:would|do) you )?mind (?:awfully|terribly))"
     rf" (?=(?:{'|'.join(GERUNDS)}) )", "how about "),
    (rf"^(?:it would be {_GOOD} to have|(?:i|we) would (?:rather have|prefer(?: to have)?))"
     r" (?=the |my |our )", "can i have "),
    (rf"^(?:can|could) (?=the |my |our |it ){THING} (?:be|go) (?=a (?:bit|little) {COMPARED}$)",
     r"can you make \1 "),
)  # fmt: skip
# With no "please", these may only ask what a device is able to do.
_WITH_A_PLEASE = table(
    (rf"^(?:can|could) (?=the |my |our ){THING} (?:go|come) (?=(?:on|off|up|down)\b)",
     r"can you turn \1 "),
    (rf"^(?:can|could) (?=the |my |our ){THING} (?:be|go) ", r"can i have \1 be "),
    (r"^to (?=(?:turn|switch|put|make|start|stop|dim) )", ""),
)  # fmt: skip
_PLEASE = re.compile(r"\b(please|pls|plz)\b", re.IGNORECASE)


def with_plain_politeness(said: str, typed: str) -> str:
    """`said` has its words in lower case, with a comma at each pause, and no "please"."""
    said = applied(_FRAMES, said).rstrip()
    return applied(_WITH_A_PLEASE, said) if _PLEASE.search(typed) else said
