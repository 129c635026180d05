"""The words around a request that look like a device, a question, a denial or a time."""

from dobby.understanding.english.caveats import VERBS
from dobby.understanding.english.clause_patterns import MADE_TO, applied, table
from dobby.understanding.parsers.encoder.directions import QUALITIES

_START = r"(?:^|(?<=, )|(?<= so )|(?<= but ))"
_GREETING = r"(?:hey|hi|hiya|hello|yo|oi|ok|okay|dear|listen)"
_ASSISTANT = r"(?:robot|bot|computer|assistant|machine|system|house|alexa|siri|google|jarvis)"
_WISHING = r"(?:want|need|like|love|fancy|use|do with|prefer|after|asking(?: for)?|looking for)"
# Any other word beside a wish may deny it or give it a time.
_BEFORE_WISHING = (
    r"(?:really|just|actually|truly|simply|still|most|all|so|(?:kind|sort) of|would|could|will|do"
    r"|am|are|was|were)"
)
_AFTER_WISHING = (
    r"(?:right|now|here|most|really|then|from you|(?:for )?you|to (?:do|have|see|happen)|done)"
)
_WONT = r"(?:would|wo|could|ca)(?:nt| not)"
_SOMEWHAT = r"(?:a (?:bit|little|touch|tad)(?: too)?|rather|too|awfully|kind of|getting)"

# Only the whole of "robot vacuum" names a device here.
_ADDRESS = table(
    (rf"^{_GREETING},?(?: there,?)? {_ASSISTANT},? (?!vac|hoover|clean|mop|mow|light|lamp)", ""),
    (r",? dobby,? ", ", "),
    (r"^(\w+)(?:,? \1){2,3}$", r"\1"),
)
_LEAD_INS = table(
    # "What I want is ..." asks no question.
    (rf"{_START}(?:what|all|the (?:only )?thing)(?: that)? (?:i|we)"
     rf"(?: {_BEFORE_WISHING}){{0,2}} {_WISHING}(?: {_AFTER_WISHING}){{0,2}},? is,?"
     r" (?:(?P<to>(?:for you )?to )|for |that )?", r"i want \g<to>"),
    (r"^i want for you to ", "i want to "),
    (rf"{_START}what (?!(?:i|we|you) )((?:\w+ ){{1,4}}?)(?:needs?|wants?) is ", r"\1needs "),
    # Nor do these.
    (r"^(?:is there (?:a|any|some) way|are you able|is it (?:ok|okay|alright)) (?:for you )?to ",
     ""),
    (r"^(?:is there )?any chance of ", "get "),
    (r"^shed (?=(?:some|a little|more) light(?! on))", "get "),
    (r"^(?:can|could|may|might) (?:i|we) \w+(?: you)? for ", "get "),
    (rf"^have (?={MADE_TO})", "make "),
    (r"^how about (?=no )", "get "),
    (r"^why (?:is|are) there (?:still )?no ", "get some "),
    # To say it again is no hearsay.
    (r"^i (?:already )?(?:said,?|(?:told|asked) you to) ", ""),
    (rf"^once (?:more|again)(?:, | (?=(?:{'|'.join(sorted(VERBS))}) ))", ""),
    (r"^i asked for ", "get "),
    # A question with a "not" expects a yes.
    (rf"{_START}(?:(?:dont|do not) you (?:think|find|reckon|agree)(?: that)?|{_WONT} you"
     r"|(?:isnt|is not) it (?:about |high )?time(?: to| for| that)?) (?!ever|dare)", ""),
    (r"^shouldnt ((?:the|my|our|it)\b.*?) be ", r"\1 should be "),
    (rf"^(?:isnt|arent) (it|(?:the|this|that|these|those) .+?) {_SOMEWHAT} (?={QUALITIES})",
     r"\1 is too "),
    (r", (?:is|are|was|has|does|do|ca|wo|would)nt (?:it|they|you)(?: think)?(?=,|$)", ""),
    # Two denials make a wish.
    (rf"{_START}(?:(?:i|we) )?wouldnt (?:mind|say no to|object to|refuse) ", "i want "),
    (rf"{_START}([^,]+) {_WONT} (?:go amiss|hurt|be (?:(?:a )?bad(?: \w+)?|unwelcome))$",
     r"i want \1"),
    (rf"{_START}(?:dont|do not) forget to ", ""),
    # An amount is no length of time, and no blind.
    (r"\bfor a (?:little|bit)(?: bit)?(?: of)? (?=more \w|less \w)", "for "),
    (r"\ba shade (?=\w+er\b|more|less|too)", "a bit "),
    (r"\bonce over\b", "going over"),
    (r"^twice as (?:much|(?P<quality>bright|loud|fast))\b", r"more \g<quality>"),
)  # fmt: skip


def unaddressed(said: str) -> str:
    """Without a chant, or the "hey robot" that names a vacuum. A comma marks each pause."""
    return applied(_ADDRESS, said)


def without_lead_ins(said: str) -> str:
    return applied(_LEAD_INS, said)
