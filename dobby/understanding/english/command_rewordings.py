"""Everyday ways to give a command, put into the forms that device types declare.

These hold for any type of device. Words that suit only one belong with its phrases.
"""

import re

_START = r"(?:^|(?<=, )|(?<= and )|(?<= then ))"
_END = r"(?=$|,| and | then )"
_THING = r"((?:(?!and |then )[^ ,]+ ){0,5}?(?!and |then )[^ ,]+)"
_OBJECT = r"(?=(?:the|my|our|all) )"
_HELPER = r"(?:assistant|computer|system)"
_SETTING = r"(?:volume|brightness|speed|temperature)"
_LIGHTS = r"((?:(?!and |then )\w+ ){0,3}(?:lights?|lamps?)(?: in(?: \w+){1,3})?)"
_POWER_TO = r"(?:the )?power (?:to|of|for) "
_STEPS = r"(?:increase|decrease|raise|lower|reduce|dim|brighten|darken)"
_DONE = {
    "dimmed": "dim", "brightened": "brighten", "lowered": "lower", "raised": "raise",
    "increased": "increase", "decreased": "decrease", "reduced": "reduce", "started": "start",
    "stopped": "stop", "paused": "pause", "muted": "mute", "turned": "turn", "switched": "switch",
    "changed": "change", "set": "set", "cleaned": "clean", "vacuumed": "vacuum",
    "hoovered": "hoover", "mowed": "mow",
}  # fmt: skip
_PARTS = {"third": 3, "quarter": 4, "fourth": 4, "fifth": 5, "tenth": 10}
_COUNTS = {"a": 1, "one": 1, "two": 2, "three": 3, "four": 4}
_FRACTION = re.compile(
    rf"\b(?P<before>to |(?<!\d )(?=\w+ (?:/ )?\w+ (?:{_SETTING}|power|open)\b)|^open \D+ )"
    rf"(?:(?P<count>[1-9]) / (?P<parts>[2-8]|10)"
    rf"|(?P<spelled>{'|'.join(_COUNTS)}) (?P<part>{'|'.join(_PARTS)})s?)"
    rf"(?: of the way| way| power)?(?=$|,| (?:and|in|{_SETTING}|open)\b)"
)

# Each is applied in turn, to what those before it have left.
_REWORDINGS = [
    (re.compile(pattern), plain)
    for pattern, plain in (
        # Words that add nothing, wherever they stand.
        (rf"^(?:(?:hey|ok|okay) )?{_HELPER}, |, {_HELPER}$", ""),
        (r"(?<!from)(?<!til)(?<!till)(?<!not)(?<!by)(?<!for) (?:right )?now\b(?! on$)", ""),
        (r" (?:for (?:me|us)|immediately|right away|at once)\b", ""),
        (r" if (?:possible|you please)$", ""),
        (r"\b(the|my|to) \1\b", r"\1"),
        (r"\bthe all\b", "all the"),
        (
            r"\b(?:smart|robotic|automatic) (?=light|lamp|bulb|plug|socket|speaker|vacuum|coffee)",
            "",
        ),
        (r" dobby\b,?", ","),
        (r",+(?=,|$)", ""),
        (rf"{_START}(?:help (?:me|us)(?: to)?|try (?:to|and)|go and|proceed to|hurry up and) ", ""),
        # Other verbs.
        (r"\b(turn|switch|shut|power)(on|off|up|down)\b", r"\1 \2"),
        (r"^(turn|activate|start|increase|decrease|reduce|dim|brighten|change)s (?=\w+ )", r"\1 "),
        (rf"{_START}shut of ", "shut off "),
        (rf"{_START}(?:begin|initiate|commence|engage|kick off) ", "start "),
        (rf"{_START}start (?:to (?:operate|run|use)|operating|running|using) ", "start "),
        (rf"{_START}(?:cease|halt|quit) ", "stop "),
        (rf"{_START}(?:operate|launch) (?=(?:the |my )?(?:robot|vacuum|coffee|fan))", "start "),
        (rf"{_START}(?:close|shut|stop) {_LIGHTS}{_END}", r"turn off \1"),
        (rf"{_START}open {_LIGHTS}{_END}", r"turn on \1"),
        (rf"{_START}(?:kill|cut(?: off)?|(?:turn|switch|shut) off) {_POWER_TO}", "turn off "),
        (rf"{_START}(?:restore|(?:turn|switch) on) {_POWER_TO}", "turn on "),
        (rf"{_START}(?:get|put|set) {_THING} (?:to work|working){_END}", r"start \1"),
        (rf"{_START}(?:make|let|have) {_THING} (start|stop){_END}", r"\2 \1"),
        (r"^let there be light$", "turn on the lights"),
        (rf"{_START}lighten ", "brighten "),
        (rf"{_START}stop (?:operating|running|using) ", "turn off "),
        (rf"{_START}(?:deactive|de activate|inactivate|extinguish) ", "turn off "),
        (rf"{_START}(?:rise|heighten|amplify|elevate) (?=(?:the )?(?:{_SETTING}|light))", "raise "),
        (rf"{_START}(?:lessen|diminish|soften|tone down) ", "reduce "),
        (rf"{_START}(?:cut|ease) (?:down|back)(?: on)? (?=(?:the )?{_SETTING})", "reduce "),
        (rf"{_START}(?:alter|modify|adjust|shift) ", "change "),
        (rf"{_START}(on|off) {_OBJECT}", r"turn \1 "),
        (rf"{_START}down (?={_OBJECT}|{_SETTING})", "lower "),
        (rf"{_START}(?:make|have) {_THING} (on|off){_END}", r"turn \1 \2"),
        (rf"{_START}(?:maximi[sz]e) {_THING}{_END}", r"set \1 to maximum"),
        # A direction that is said twice.
        (rf"{_START}(lower|reduce|decrease) (?:down {_THING}|{_THING} down){_END}", r"\1 \2\3"),
        (rf"{_START}(raise|increase|boost) (?:up {_THING}|{_THING} up){_END}", r"\1 \2\3"),
        # Other words for a level.
        (r"\bmore (bright|loud|quiet|dark|warm|cool)(?:er)?\b", r"\1er"),
        (r"\bmore dim(?:mer)?\b|\bless brighter\b", "dimmer"),
        (r"\bless (?:dark|dim)\b", "brighter"),
        (r"\b(?:by )?(?:a|one|1) (?:level|notch|step)$|\bby a (?:little|bit|little bit)$", "a bit"),
        (r"\bless (?:loud|noisy)\b", "quieter"),
        (rf"\b({_SETTING}) levels?\b(?! \d)", r"\1"),
        (r"\b(?:sound|audio|noise) (?:level|volume)\b|\bloudness\b|\bvol\b", "volume"),
        (rf"((?:{_STEPS}|turn (?:up|down)) (?:\w+ ){{0,3}})sound\b(?! system| bar)", r"\1volume"),
        (r"\b(lights?|lighting|lamps?) (?:levels?|intensity)\b(?! \d)", r"\1 brightness"),
        (rf"({_STEPS} (?:\w+ ){{0,3}}(?:lights?|lamps?)) power\b", r"\1 brightness"),
        (r"\b(?:intensity|luminosity|bright) (?=of (?:\w+ ){0,3}(?:light|lamp))", "brightness "),
        # Other nouns.
        (r"\b(?:music|audio) player\b|\bsound system\b|\bloudspeaker\b", "speaker"),
        (r"\b(?:power|electric|electrical) (socket|outlet|plug)\b|\b(plug) point\b", r"\1\2"),
        (r"\billumination\b", "brightness"),
        (r"\bviolet$", "purple"),
        (r"\b(?:cyan|aqua)$", "turquoise"),
        (r"\birobot\b", "roomba"),
        (r"\b(the|my|our) (?:cleaning|vacuuming) (?:robot|bot)\b", r"\1 vacuum"),
        # Other orders.
        (rf"{_START}(?:get|have|make|let) {_THING} (?:to )?be (?!\w+ed\b)", r"make \1 "),
        *(
            (rf"{_START}(?:get|have) {_THING} (?:to be )?{done}\b", rf"{verb} \1")
            for done, verb in _DONE.items()
        ),
        (rf"{_START}(?:have) {_THING} (?=\w+er{_END})", r"make \1 "),
        (
            r"^(?!(?:is|are|did|do|does|why|when|how)\b)"
            r"(\w+ (?:\w+ )?\w+s|\w+s) (dim|brighten|darken)$",
            r"\2 \1",
        ),
        (rf"^((?:the )?(?:\w+ )?{_SETTING}) (increase|decrease|reduce)\b", r"\2 \1"),
        (rf"^{_THING} (turn|switch) (on|off|up|down)$", r"\2 \3 \1"),
        (
            rf"{_START}((?:change|switch|turn) {_THING}) from [a-z]+ (?:to|into) (?=[a-z]+$)",
            r"\1 to ",
        ),
        (rf"{_START}((?:change|switch|turn) {_THING}) into ", r"\1 to "),
        # A place before its devices.
        (r"\b(?:all )?(?:the|my|our) (?:whole )?(?:house|home) lights\b", "all the lights"),
        (r"\bthis rooms? (lights?|lamps?|fans?|blinds|curtains)\b", r"the \1 in this room"),
    )
]

_DRINK = (
    r"(?:coffees?|espressos?|lattes?|cappuccinos?|(?:caff?e )?americanos?|mochas?|flat whites?)"
)
_STYLE = r"(?:fresh|hot|nice|good|quick|morning|usual|strong|black|double|large|small|regular)"
_SERVING = rf"(?:(?:an?|some|my|our|the|another|one|two) )?(?:{_STYLE} )*"
_CUP = rf"(?:(?:cups?|mugs?|pots?) of {_SERVING})"
_MAKING = (
    r"(?:make|brew|prepare|fix|(?:brew|whip) up|start to (?:make|brew)"
    r"|(?:start|get) (?:making|brewing|preparing))(?: me| us)?"
)
_MACHINE = r"(?:the |my |our )?(?:coffee )?(?:machine|maker)"
_COFFEE = rf"{_SERVING}{_CUP}?{_DRINK}(?: (?:from|with|in|using) {_MACHINE})?"
_PURPOSES = [
    (re.compile(rf"{_START}(?:{pattern})(?:{_END}|(?= (?:at|in|tomorrow|every)\b))"), plain)
    for pattern, plain in (
        (
            rf"(?:(?:get|tell|ask|have|set|use) {_MACHINE} (?:to )?)?{_MAKING} {_COFFEE}"
            rf"|(?:start|run|turn on) {_MACHINE} and {_MAKING} {_COFFEE}"
            rf"|^{_MACHINE},? {_MAKING} {_COFFEE}"
            rf"|get (?:me|us) {_COFFEE}|put on {_COFFEE}|run {_COFFEE}"
            rf"|(?:get|put|have|make) {_COFFEE} (?:ready|going|brewing|brewed|made|started|on)"
            rf"|start {_COFFEE}(?: brewing)?|start brewing",
            "start the coffee maker",
        ),
        (rf"{_MAKING} {_SERVING}{_CUP}?tea|boil (?:some |the )?water", "start the kettle"),
    )
]
# Words that are an order only beside one such as "please". "We need coffee" and "get some coffee"
# may be for the shopping list.
_ORDERS = [
    (re.compile(said), re.compile(typed, re.IGNORECASE), plain)
    for said, typed, plain in (
        (
            rf"(?:get |have |drink |time for )?{_COFFEE}",
            r"^(?!.*\b(?:need|get) (?:some )?coffee)"
            r".*\b(?:want|like|love|have|give|please|need|time|(?:can|could) (?:i|we) get)\b",
            "start the coffee maker",
        ),
        (r"vacuum|hoover", r"\b(?:please|you|time to)\b", "start the vacuum"),
    )
]


def reworded(said: str) -> str:
    """`said` has its words in lower case, with a comma at each pause."""
    said = _FRACTION.sub(_as_a_percentage, said)
    for pattern, plain in (*_REWORDINGS, *_PURPOSES):
        said = pattern.sub(plain, said)
    return said


def as_an_order(said: str, typed: str) -> str:
    """The command for "a latte, please" and the like, or else `said` as it is."""
    fitting = (it for what, how, it in _ORDERS if what.fullmatch(said) and how.search(typed))
    return next(fitting, said)


def _as_a_percentage(found: re.Match[str]) -> str:
    count = int(found["count"] or _COUNTS[found["spelled"]])
    parts = int(found["parts"] or _PARTS[found["part"]])
    return f"{found['before']}{round(100 * count / parts)} %" if count < parts else found[0]
