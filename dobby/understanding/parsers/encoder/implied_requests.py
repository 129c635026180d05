"""The request within a wish, a complaint or a refusal, which the word checks would rule out.

"We don't need the lamp" has a negation and "why is it so loud" is a question, yet each asks for
something. Only a whole sentence is restated, so "we don't need the lamp tomorrow" is left alone.
"""

import re

from dobby.devices import colours
from dobby.understanding.english.caveats import has_a_condition, has_a_time
from dobby.understanding.english.clause_patterns import table
from dobby.understanding.english.words import Sentence, stem, with_pauses, words_of
from dobby.understanding.parsers.encoder.command_examples import TOPICS
from dobby.understanding.parsers.encoder.command_values import OTHER_NAMES
from dobby.understanding.parsers.encoder.directions import QUALITIES
from dobby.understanding.parsers.encoder.lead_ins import without_lead_ins
from dobby.understanding.parsers.encoder.mentions import GuessLexicon

_DETERMINER = r"(?:the|my|our|this|that|these|those|any|its) "
_NAME = rf"(?:{_DETERMINER})?(?P<name>\w+(?: \w+){{0,5}}?)"  # It must name something in the house.
_SUBJECT = rf"(?P<subject>it|them|{_DETERMINER}\w+(?: \w+){{0,3}}?)"
_UNWANTED = (
    r"(?:(?:i|we) (?:really )?(?:dont|do not|no longer)(?: think (?:i|we))? (?:need|want|require)"
    r"|(?:the )?\w+(?: room)? (?:doesnt|does not) need"
    r"|(?:i|we) would (?:rather|prefer) not(?: to)? have"
    r"|(?:i am not|we are not|we arent|nobody is|nobodys) using"
    r"|(?:nobody|no one) (?:needs|wants))"
)
_CANT_WITH = r"(?:(?:i|we) )?(?:cant|can not|can hardly|can barely)(?: \w+){1,3} with"
_NEEDLESS = r"(?:(?:does|do)(?:nt| not) (?:need|have) to|(?:need|should|must)(?:nt| not))"
_IN_USE = r"(?: (?:to be |switched |turned |left )?(?:on|running|going|lit))"
_SURE_NOT = rf"(?:make sure|ensure|see)(?: that)? {_NAME} (?:is|are)(?:nt| not)(?: still| left)?"
_NO_LONGER = r"(?: any ?more| any longer)"
_SO_MUCH = (
    rf"(?:quite )?(?:so|as|this|that|too) (?P<quality>{QUALITIES})(?P<where> in \w+(?: \w+)?)?"
)
_WELCOME = (
    r"(?:nicer?|good|better|best|great|lovely|wonderful|brilliant|awesome|amazing|fantastic|perfect"
    r"|ideal|cool|neat|grand|super|sweet|fun|fab|splendid|excellent|helpful|handy|useful|easier"
    r"|safer|cos(?:y|ier)|coz(?:y|ier)|pleasant|convenient|appreciated|kind)"
)
_WISH = (
    rf"(?:(?:i|we) (?:do |really )?wish|if only|(?:it|that) would (?:be {_WELCOME}|help) if"
    r"|(?:i|we) would (?:be (?:glad|happy|grateful)|(?:like|love|prefer|appreciate) it) if)"
    r"(?: that)?"
)
_PAST = r"(?P<verb>turn|switch|open|lower|start|brighten|clean|vacuum|hoover|brew|lock)ed"
_COLOUR = rf"(?:{'|'.join((*colours.NAMES, *OTHER_NAMES))})"
_SUPPLY = r"(?:power|electricity|current)"
_ROBOT = r"(?:vacuum|hoover|roomba|robot|mower)"
_NO_CONDITION = re.compile(rf"{_WISH}|\bonce (?:more|again|over)\b")

_RESTATED = table(
    # Too much of something, or too little.
    (rf"(?:why (?:is|are)|(?:why )?(?:does|do|must|need)(?=.* be )|{_CANT_WITH}) {_SUBJECT}"
     rf"(?:(?: really)?(?: have to| need to)? be| always| still)? {_SO_MUCH}",
     r"\g<subject> is too \g<quality>\g<where>"),
    (rf"{_SUBJECT} {_NEEDLESS} be {_SO_MUCH}", r"\g<subject> is too \g<quality>\g<where>"),
    (rf"{_WISH} {_SUBJECT} (?:was|were)(?:nt| not) {_SO_MUCH}",
     r"\g<subject> is too \g<quality>\g<where>"),
    (rf"(?:(?:{_UNWANTED}|i (?:dont|do not) like"
     r"|(?:dont|do not|no need to) (?:make|keep|have|play))"
     rf" {_SUBJECT}(?: to be)?) {_SO_MUCH}", r"\g<subject> is too \g<quality>\g<where>"),
    (rf"(?:(?:sh+|oi|whoa),? )?(?:not|(?:dont|do not|no need to) be|stop being) {_SO_MUCH}",
     r"it is too \g<quality>\g<where>"),
    (rf"(?:(?:make|get|keep|have) )?(?:the |my |our )?(?P<subject>\w+(?: \w+){{0,3}}?)"
     rf"(?<! is)(?<! are)(?<!its),? not {_SO_MUCH}",
     r"the \g<subject> is too \g<quality>\g<where>"),
    (rf"(?:{_UNWANTED}|not|no need for) (?:so|this|that|as) much (\w+)", r"too much \1"),
    (r"(?:dont|do not|no need to) blast (?:it|the music)", "it is too loud"),
    (r"there (?:is no|isnt any|is not any) light( in .+)", r"turn on the lights\1"),
    (r"there (?:isnt|is not) enough (light.*)|(?:some )?(light) (?:is )?needed( in .+)?",
     r"get more \1\2\3"),
    (r"(?:why (?:are we|am i)|(?:i|we) (?:dont|do not) (?:want to|like)|dont (?:leave|keep))"
     r"(?: \w+){0,2}"
     r" (?:in the dark(?:ness)?|with(?:out| no) (?:any |the |a )?lights?(?: on)?)",
     "turn on the lights"),
    (rf"{_CANT_WITH} {_NAME} (?:switched |turned )?off", r"turn on the \g<name>"),
    # What is not needed.
    (rf"{_UNWANTED} (?={_DETERMINER}|lights?$|.* (?:on|running)$){_NAME}{_IN_USE}?{_NO_LONGER}?",
     r"turn off the \g<name>"),
    (rf"(?:(?:there is |(?:i|we) have )?no (?:more )?(?:need|use|reason|point) (?:for|of|in having)"
     rf"|(?:i|we) (?:can|could) (?:do|manage|live) without) {_NAME}{_IN_USE}?{_NO_LONGER}?",
     r"turn off the \g<name>"),
    (rf"{_NAME} (?:is|are)(?:nt| not| no longer) (?:needed|wanted|necessary|required)"
     rf"(?P<where> in \w+ \w+(?: room)?)?{_NO_LONGER}?", r"turn off the \g<name>\g<where>"),
    (rf"(?:(?:dont|do not|not) (?:leave|keep|have)|{_CANT_WITH}) {_NAME}"
     rf"{_IN_USE}", r"turn off the \g<name>"),
    (rf"{_NAME} (?:{_NEEDLESS} (?:still )?(?:be|stay){_IN_USE}|(?:doesnt|does not) need {_SUPPLY})"
     rf"{_NO_LONGER}?", r"turn off the \g<name>"),
    (rf"{_NAME} (?:is|are) (?:still )?on(?: for (?:nothing|no reason)"
     r"|,? (?:and|but) (?:it|they) should(?:nt| not) be)", r"turn off the \g<name>"),
    (rf"{_NAME} (?:should(?:nt| not) be off"
     r"|(?:is|are) (?:still )?off,? (?:and|but) (?:it|they) should(?:nt| not) be)",
     r"turn on the \g<name>"),
    (rf"(?:no more|get no|zero|not (?:one|a single)) (?:{_SUPPLY} (?:to|for|at|in) )?{_NAME}"
     rf"{_IN_USE}?(?: at all)?(?P<where> in .+)?", r"turn off the \g<name>\g<where>"),
    (r"no more (?!dust|dirt|mess|crumbs)(\w+)"
     r"|(?:get )?no ((?:lights?|lamps?)$|(?<=get no )lights? in .+)",
     r"turn off the \1\2"),
    (rf"{_SURE_NOT}{_IN_USE}", r"turn off the \g<name>"),
    (rf"{_SURE_NOT} off", r"turn on the \g<name>"),
    (rf"{_SURE_NOT} open", r"close the \g<name>"),
    # Wishes. One about what "had" happened comes too late.
    (rf"{_WISH} (?:there (?:was|were)|(?:i|we) had) ((?:an?|some|more|less) .+)", r"get \1"),
    (rf"{_WISH} (?:you|somebody|someone) (?:would |could |{_PAST} |(?=put |shut |set ))"
     r"(?!nt|not)(.+)", r"\g<verb> \2"),
    (rf"{_WISH} {_SUBJECT} (?:was|were|(?:would|could) (?:be|go|come|get)|came|went|got) (.+)",
     r"make \1 \2"),
    (rf"{_WISH} {_SUBJECT} (?:{_PAST}|would|could)\b(.*)", r"make \1 \2\3"),
    # One thing in place of another.
    (rf"(.*\b{_COLOUR}),? (?:and )?(?:not|instead of|rather than) {_COLOUR}\b(.*)", r"\1\2"),
    (rf"(?:not|no more|instead of|rather than) {_COLOUR},? (.*\b{_COLOUR}\b.*)", r"\1"),
    (r"((?>.*?\b(?:down|low|dim|\w+er)\b).*?),? (?:but|and) (?:(?:leave|keep) (?:it|them) on"
     r"|(?:not|(?:dont|do not) \w+ (?:it|them)) (?:\w+ ){0,3}(?:off|out))", r"\1"),
    (rf"{_NAME} (?:is|are) on,? but not (?:\w+ )?enough", r"turn up the \g<name>"),
    (rf"(?:not (?:on|off|out|up|down|{QUALITIES}|(?!ever|later)\w+er)"
     r"|(?:dont|do not) (?!do )\w+ (?:it|them)(?: off)?), (.*\b(?:down|up|dim|\w+er)\b.*)", r"\1"),
    # A purpose denies nothing of the request.
    (r"(.+?),? so (?:that )?(?:i|we|it|its|they|the \w+) (?:(?:is |am |are |will )?not|isnt|arent"
     r"|dont|doesnt|wont) (?:be |get )?(?:so |too )?\w+", r"\1"),
    # Clipped phrases.
    (r"(?:the|my|our) [\w ]+ (?:asleep|sleeping|napping), keep it down", "turn the volume down"),
    (r"(?:(?:cut|shut|turn|switch) )?power (?:off|down)", "switch off the power"),
    (r"(?:(?:turn|switch) )?power (?:on|up)", "switch on the power"),
    (r"(?:turn|crank|bring) (up|down)", r"turn it \1"),
    (r"increase|raise|higher", "turn it up"),
    (r"decrease|reduce|lower", "turn it down"),
    (rf"(.* )?set (?:the |my )?({_ROBOT})(?: \w+)? off", r"\1start the \2"),
    (rf"(?:the |my )?({_ROBOT})(?: \w+)?, set it off", r"start the \1"),
)  # fmt: skip
_AROUND_THE_HOUSE = frozenset(
    map(stem, " ".join((*TOPICS.values(), "it them room house place brightness")).split())
)


def implied_request(sentence: Sentence, lexicon: GuessLexicon) -> Sentence | None:
    """The sentence as a plain request, or None if it has none of these shapes."""
    said = with_pauses(sentence.words)
    meant = _restated(said, lexicon)
    if not meant and (meant := without_lead_ins(said)) != said:
        meant = _restated(with_pauses(Sentence.of(meant).words), lexicon) or meant
    if not meant or meant == said or (_is_for_later(said) and not _is_for_later(meant)):
        return None
    return Sentence.of(meant)


def _is_for_later(said: str) -> bool:
    """Whether it has a time or a condition, which a pattern's "any word" could swallow."""
    words = words_of(_NO_CONDITION.sub("", said))
    return has_a_time(words) or has_a_condition(words)


def _restated(said: str, lexicon: GuessLexicon) -> str | None:
    for pattern, meant in _RESTATED:
        if found := pattern.fullmatch(said):
            name, subject = map(found.groupdict().get, ("name", "subject"))
            is_named = not name or lexicon.names_devices(words_of(name))
            if is_named and (not subject or _is_of_the_house(subject.split()[-1], lexicon)):
                return found.expand(meant)
    return None


def _is_of_the_house(noun: str, lexicon: GuessLexicon) -> bool:
    return stem(noun) in _AROUND_THE_HOUSE or lexicon.knows(noun) or lexicon.names_devices((noun,))
