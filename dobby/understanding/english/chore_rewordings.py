"""Asking for what a machine makes or does, such as a coffee or a clean floor."""

import re

from dobby.understanding.english.clause_patterns import END, START, applied, table

_DRINK = (
    r"(?:coffees?|espressos?|lattes?|cappuccinos?|(?:caff?e )?americanos?|mochas?|flat whites?"
    r"|macchiatos?|decaf|(?<=of )(?:joe|java))"
)
_STYLE = (
    r"(?:fresh|hot|nice|good|quick|morning|usual|favou?rite|strong|mild|black|double|large|big"
    r"|small|regular|new|filter|decaf|sweet|very|really|extra|(?:dark|light|medium)(?: roast)?"
    r"|strongest|best|warm|single|plain|iced|cold|brewed|freshly|tasty|delicious)"
)
_SERVING = (
    rf"(?:(?:an?|some|my|our|the|another|one|two|three|four|[1-9]) )?(?:more )?(?:{_STYLE},? )*"
)
_CUP = rf"(?:(?:cups?|mugs?|pots?|shots?) (?:of )?{_SERVING})"
_EXTRA = (
    r"(?:no |some |extra |less |more |(?:a )?little |one |two )?"
    r"(?:milk|sugars?|cream|sweeteners?|foam)"
)
_MAKING = (
    r"(?:make|brew|prepare|fix|cook|pour|serve|(?:brew|whip|rustle|knock) up|sort(?: me| us)? out"
    r"|(?:do|bring)(?= me| us)|start to (?:make|brew|prepare)"
    r"|(?:start|get) (?:making|brewing|preparing))(?: me| us)?"
)
_MACHINE = r"(?:the |my |our )?(?:coffee )?(?:machine|maker|pot)"
_COFFEE = (
    rf"{_SERVING}{_CUP}?{_DRINK}(?: with(?:out)? {_EXTRA}(?: and {_EXTRA})?|,? (?:black|strong"
    r"|small|large))?"
    r"(?: for (?:(?:two|three|four)(?: people| of us)?|everyone|everybody))?"
    rf"(?: (?:from|with|in|on|using) {_MACHINE})?"
)
_A_BREW = rf"(?:{_MAKING} {_COFFEE}|brew(?: (?:me |us )?{_SERVING}(?:cup|pot))?)"
_BREWING = (
    rf"(?:get|tell|ask|have|set|use|let|make) {_MACHINE} (?:to )?{_A_BREW}"
    rf"|{_MAKING} {_COFFEE}|brew {_SERVING}pot"
    rf"|(?:(?:start|run|turn on|activate) {_MACHINE}|turn {_MACHINE} on) and {_A_BREW}"
    rf"|^{_MACHINE},? {_MAKING} {_COFFEE}"
    rf"|let (?:me|us) (?:get|have) (?=an? ){_COFFEE}"
    rf"|(?:i will|ill) (?:have|take) (?=an? |my ){_COFFEE}|^need (?=an? ){_COFFEE}"
    rf"|(?:(?:is there )?any chance of|i (?:fancy|feel like)) (?=an? |some ){_COFFEE}"
    rf"|^{_COFFEE} would be (?:nice|lovely|great|good)|put (?:a|the) coffee pot on"
    rf"|get (?:me|us) {_COFFEE}|put on {_COFFEE}|run {_COFFEE}"
    rf"|(?:get|put|have|make) {_COFFEE} (?:ready|going|brewing|brewed|made|prepared|started|on)"
    rf"|start {_COFFEE}(?: (?:pot |machine |maker )?brewing| making)?|start brewing"
    r"|^(?:its |it is )?coffee time"
)

_ROBOT = r"(?:the |my |our )?(?:robot vacuum|vacuum|robot|roomba|hoover|cleaner)(?: cleaner)?"
_FLOORS = (
    r"(?:all )?(?:the |my |our |this )?(?:whole |entire |dirty |dusty )?"
    r"(?:floors?|carpets?|rugs?|house|home|place|apartment|flat|rooms)"
)
_CLEAN = r"(?:clean|vacuum|hoover|sweep)(?: up)?"
_CLEANING = r"(?:cleaning|vacuuming|hoovering|sweeping)"
_A_CLEAN = r"a (?:quick |good )?(?:clean|vacuum|hoover|sweep)"
_JOB = rf"(?:{_CLEAN}|(?:start|do) (?:the |some )?{_CLEANING})(?: {_FLOORS})?"
# The robot keeps the words that it was called by, which may tell it from another.
_SENDING = (
    r"(?:(?:have|let|make|get|tell|ask|send|use|start|run|activate|turn on) )?"
    rf"(?P<robot>{_ROBOT}),?"
    r" (?:out )?(?:to |and )?(?:go (?:and )?)?"
    rf"(?:{_JOB}|{_CLEANING}|(?:start|do) (?:your|its) (?:job|work|thing)|get to work)"
    rf"|(?:make|get) (?P<made>{_ROBOT}) (?:to )?work"
    rf"|{_JOB} (?:with|using) (?P<tool>{_ROBOT})|wake up (?P<woken>{_ROBOT})"
)
_ENDS = rf"(?:{END}|(?= (?:at|in|tomorrow|every)\b))"
_CHORES = table(
    (rf"{START}(?:{_BREWING}){_ENDS}", "start the coffee maker"),
    (rf"{START}(?:{_MAKING} {_SERVING}{_CUP}?tea|boil (?:some |the )?water){_ENDS}",
     "start the kettle"),
    (rf"{START}(?!vacuum (?:clean|vacuum))(?:{_SENDING}){END}",
     r"start \g<robot>\g<made>\g<tool>\g<woken>"),
    (rf"{START}(?:{_CLEAN} {_FLOORS}|(?:activate|turn on|enable) (?:the )?{_CLEANING}(?: mode)?"
     rf"|give {_FLOORS} {_A_CLEAN}|do {_A_CLEAN}|do the (?:floors?|carpets?)|get {_CLEANING}"
     r"|(?:vacuum|hoover) (?:up|everywhere|(?:up )?(?:the|this) (?:dust|dirt|crumbs|mess))"
     rf"|^{_FLOORS} (?:needs?|could do with) (?:{_CLEANING}|{_A_CLEAN})){END}", "start the vacuum"),
)  # fmt: skip
# Words that are an order only beside one such as "please". "We need coffee" and "get some coffee"
# may be for the shopping list.
_ORDERS = [
    (re.compile(said), re.compile(typed, re.IGNORECASE), plain)
    for said, typed, plain in (
        (
            r"(?:get |have |drink |(?:its |it is )?time for |how about |i could (?:use|do with) )?"
            + _COFFEE,
            r"^(?!.*\b(?:we need|get) (?:some |more )*coffee|.*\bneed (?:some )?more\b"
            r"|\W*i need (?:some )?coffee\W*$)"
            r".*\b(?:want|(?:would|d) (?:like|love)|have|give|please|need|time|how about|could|now"
            r"|can (?:i|we) get)\b",
            "start the coffee maker",
        ),
        (r"vacuum|hoover", r"\b(?:please|you|time to|now)\b", "start the vacuum"),
    )
]


def with_plain_chores(said: str) -> str:
    return applied(_CHORES, said)


def as_an_order(said: str, typed: str) -> str:
    """The command for "a latte, please" and the like, or else `said` as it is."""
    fitting = (it for what, how, it in _ORDERS if what.fullmatch(said) and how.search(typed))
    return next(fitting, said)
