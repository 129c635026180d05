"""Other words for a brightness, a volume or a colour, and for changing one."""

import re

from dobby.devices import colours
from dobby.understanding.english.clause_patterns import (
    END,
    LIGHTS,
    NAMING,
    PLACE,
    SETTING,
    START,
    THING,
    applied,
    table,
)

COMPARED = r"(?:brighter|dimmer|darker|louder|quieter|softer|higher|lower|warmer|cooler)"
_STEPS = r"(?:increase|decrease|raise|lower|reduce|boost|dim|brighten|darken|turn (?:up|down))"
_MEDIA = r"(?:music|song|track|audio|sound|media|playback)"
_LEVELLED = rf"(?:{SETTING}|lights?|lamps?|lighting|music|sound)\b"
_LEVEL = r"(?:low|medium|high|full|max|maximum)"
_COLOUR = rf"(?:{'|'.join(colours.NAMES)})"
_TINT = r"(?:light|dark|deep|pale|soft|nice|warm|cool)"
_SHADES = {
    "red": "crimson|scarlet", "orange": "amber", "yellow": "gold|golden", "green": "lime|emerald",
    "turquoise": "cyan|aqua|teal", "blue": "navy|azure", "purple": "violet|lavender|lilac",
}  # fmt: skip
_PARTS = {"third": 3, "quarter": 4, "fourth": 4, "fifth": 5, "tenth": 10}
_COUNTS = {"a": 1, "one": 1, "two": 2, "three": 3, "four": 4}
_FRACTION = re.compile(
    rf"\b(?P<before>to |(?<!\d )(?=\w+ (?:/ )?\w+ (?:{SETTING}|power|open)\b)|^open \D+ )"
    rf"(?:(?P<count>[1-9]) / (?P<parts>[2-8]|10)"
    rf"|(?P<spelled>{'|'.join(_COUNTS)}) (?P<part>{'|'.join(_PARTS)})s?)"
    rf"(?: of the way| way| power)?(?=$|,| (?:and|in|{SETTING}|open)\b)"
)

_VERBS = table(
    (rf"{START}(?:lighten|bright)(?= (?:up )?(?:the|my|this|all) )", "brighten"),
    (rf"{START}(?:rise|heighten|amplify|elevate|enhance|higher)"
     rf" (?=(?:the |my )?(?:{SETTING}|light|sound))", "raise "),
    (rf"{START}(?:lessen|diminish|soften|tone down) ", "reduce "),
    (rf"{START}(?:subdue|weaken|dull) (?={LIGHTS}(?: a bit| a little)?{END})", "dim "),
    (rf"{START}(?:un ?dim|strengthen|intensify) (?={LIGHTS}(?: a bit| a little)?{END})",
     "brighten "),
    (rf"{START}(?:jack|ramp|amp|step|hike|notch|fade)"
     rf" (?=(?:up|down) (?:the |my )?{_LEVELLED}|(?:\w+ ){{0,2}}{_LEVELLED} (?:up|down)\b)",
     "turn "),
    (rf"{START}(?:ease|back) (?:off|up on|off on) (?=the {SETTING}{END})", "reduce "),
    (r"^(brighten|darken) (?:up )?(?:the place|things)(?: up)?\b", r"\1 the lights"),
    (rf"{START}tone {THING} down\b", r"reduce \1"),
    (rf"{START}(?:cut|ease|slow) (?:down|back)(?: on)? (?=(?:\w+ ){{0,2}}{SETTING})", "reduce "),
    (rf"{START}(?:slow|lesser|quieten|drop) (?=(?:the |my )?(?:\w+ )?(?:volume|brightness))",
     "reduce "),
    (rf"{START}(?:turn|make|put|set) ({COMPARED}) (?=the |my ){THING}{END}", r"make \2 \1"),
    (rf"{START}change (?=(?:\w+ ){{0,2}}{_LEVELLED} (?:up|down|higher|lower)\b)", "turn "),
    (rf"^go (up|down) (?:on|with) (?=the {_LEVELLED})", r"turn \1 "),
    (rf"{START}tune (?=(?:up|down) |{THING} (?:up|down){END})", "turn "),
    (rf"{START}maximi[sz]e {THING}{END}", r"set \1 to maximum"),
    (rf"{START}minimi[sz]e {LIGHTS}{END}", r"dim \1 to minimum"),
    (r"^minimi[sz]e (?:the )?brightness$", "set the brightness to minimum"),
    (rf"{START}(lower|reduce|decrease) (?:down {THING}|{THING} down){END}", r"\1 \2\3"),
    (rf"{START}(raise|increase|boost) (?:up {THING}|{THING} up){END}", r"\1 \2\3"),
    (r"^(dim|brighten)(?: up)?(?= a bit$| a little$|$)", r"\1 the lights"),
    (r"^(dim|brighten) (?:up )?(?:all|the (?:whole )?house)$", r"\1 all the lights"),
    (rf"{START}light up {THING} more{END}", r"brighten \1"),
    (r"^keep (it|the (?:music|volume|noise)) down$", "turn the volume down"),
)  # fmt: skip
_NOUNS = table(
    (r"\billumination\b", "brightness"),
    (r"\b(the|my|our) tunes\b", r"\1 music"),
    (rf"\b({SETTING}) levels?\b(?! \d)", r"\1"),
    (r"\b(?:sound|audio|noise) (?:level|volume)\b|\bloudness\b|\bvol\b", "volume"),
    (rf"({_STEPS} (?:\w+ ){{0,3}})sound\b(?! system| bar)", r"\1volume"),
    (rf"\bvolume (?:of|on|for) (?:the |this |my )?{_MEDIA}(?: (?:that is )?playing)?\b", "volume"),
    (rf"\b(the|my|{_STEPS}) {_MEDIA}s? volume\b", r"\1 volume"),
    (r"\b(lights?|lighting|lamps?) (?:levels?|intensity)\b(?! \d)", r"\1 brightness"),
    (rf"({_STEPS} (?:\w+ ){{0,3}}(?:lights?|lamps?)) power\b", r"\1 brightness"),
    (
        r"\b(?:intensity|luminosity|bright|level|glow|shine|(?<=crease the )power)"
        r" (?=of (?:\w+ ){0,3}(?:light|lamp))",
        "brightness ",
    ),
    (r"\b(?:the )?volume (speakers?)\b", r"the \1 volume"),
    (r"\b(?:to|on|at) (?:the |its |their )?(?:lowest|minimum) (?:level|setting)\b", "to minimum"),
    (r"\b(?:to|on|at) (?:the |its |their )?(?:highest|maximum) (?:level|setting)\b", "to maximum"),
    (r"\bto (?:its|their) (?=(?:lowest|highest|brightest|dimmest)$)", "to the "),
    (r"\bamount of light\b", "lights"),
    (r"\bto (?:the |its )?fullest$", "to full"),
)
# A step has one size, however it is stressed. The reply says where it led.
_STEPPING = table(
    (r"\bever so slightly\b|\ba (?:wee bit|teeny bit|smidgen|peg|hair|fraction|click)\b"
     r"|\ba (?:shade|little bit)(?= \w+er$)", "a bit"),
    (rf"^((?:make|turn|get) {LIGHTS} (?:a (?:bit|little) )?)(?:weaker|gentler|fainter|smaller"
     r"|less strong|more (?:weak|gentle|faint|low|dull))$", r"\1dimmer"),
    (rf"^((?:make|turn|get) {LIGHTS} (?:a (?:bit|little) )?)(?:lighter|bigger"
     r"|more (?:strong|high|powerful))$", r"\1brighter"),
    (r"^(make the (?:sound|volume|music) (?:a (?:bit|little) )?)(?:weaker|smaller|more low)$",
     r"\1quieter"),
    (r"^(make the (?:sound|volume|music) (?:a (?:bit|little) )?)(?:stronger|bigger|more high)$",
     r"\1louder"),
    (r"^(?:get )?(?:a (?:bit|little) |some )?(more|less) sound$", r"\1 volume"),
    (r"^((?:the )?(?:volume|brightness)) (?:a (?:bit|little) )?more$", r"raise \1"),
    (r"^((?:the )?(?:volume|brightness)) (?:a (?:bit|little) )?less$", r"lower \1"),
    (r"\bmore (bright|loud|quiet|dark|warm|cool|soft)(?:er)?\b", r"\1er"),
    (r"\bmore dim(?:mer)?\b|\bless brighter\b", "dimmer"),
    (rf"^make {LIGHTS} (?:dull|duller|less intense)$", r"dim \1"),
    (rf"^make {LIGHTS} (?:a (?:bit|little) )?(?:more intense|stronger)$", r"brighten \1"),
    (rf"^{LIGHTS} needs? (dim|brighten)m?ing$", r"\2 \1"),
    (r"^(?:the|this) room needs (?=(?:more|less) light$)", "get "),
    (r"^(dim|brighten) it(?: up| down)? (?=in here$)", r"\1 the lights "),
    (r"^(volume|brightness) plus$|^add (?:some |more )*(volume)$", r"raise the \1\2"),
    (r"^(volume|brightness) minus$", r"lower the \1"),
    (r"^go (?=louder$|quieter$)", "make it "),
    (r"\bless (?:dark|dim)\b", "brighter"),
    (r"\bless (?:loud|noisy)\b", "quieter"),
    (rf"\b(?:much|even|a lot|way|(?<!a )(?<!little )(?<!tiny )(?:little )?bit) (?={COMPARED})", ""),
    (r"\b(?:by )?a (?:few|couple(?: of)?) (?:notches|levels|steps|clicks)$", "a bit"),
    (r"\b(?:by )?(?<!to )(?:two|three|2|3) (?:notches|levels|steps)$", "a bit"),
    (rf"^(?:turn|switch|put) {LIGHTS} on (brighter|dimmer)$", r"make \1 \2"),
    (r"^get (?:an? )?(lower|dimmer|brighter) light(?:s|ing)?$", r"make the lights \1"),
    (r"^get (?:an? )?(lower|higher|louder|quieter) (?:volume|sound)$", r"make the volume \1"),
    (r"^(brighten|dim) (?:some )?more (?=lights?$)", r"\1 the "),
    (rf"\b(?:so|very|lots|far) (?={COMPARED}$)", ""),
    (r"^(?:get |let there be )?(more|less) light(?:ing|(?<=less light)s)?(?=$| in )", r"\1 light"),
    (r"^(?:get )?(louder|quieter|softer) (music|sound)$", r"make the \2 \1"),
    (r"^get (dim|bright) (lights|lighting)$", r"make the \2 \1"),
    (rf"^make {LIGHTS} (?:shine|glow) more$", r"brighten \1"),
    (r"^quiet(?:en)? down$", "make it quieter"),
    (rf"^(make {THING}) not (?:so|as) bright$", r"\1 dimmer"),
    (rf"^(make {LIGHTS}) (?:shine|glow|turn|go|look|become) (?={COMPARED}$|{_COLOUR}$)", r"\1 "),
    (r"^((?:dim|lower|reduce|decrease) .+?)(?: down)? to a lower (?:level|setting)$", r"\1"),
    (r"^((?:brighten|raise|increase) .+?)(?: up)? to a higher (?:level|setting)$", r"\1"),
    (r"^cut the volume a (?:bit|little)$", "lower the volume"),
    (r"\b(?:by )?(?:a|one|1) (?:level|notch|step)$|\bby a (?:little|bit|little bit)$", "a bit"),
    (rf"^((?:{_STEPS}|turn .+ (?:up|down))\b.*?) (?:a lot|(?:even |a bit )?further|little bit"
     r"|(?<! a )little"
     r"|(?<! a )(?<!little )(?<!tiny )bit)(?<! a little bit)$", r"\1"),
    (r"^(?:get )?(?:a bit |a little |some )?more brightness\b", "raise the brightness"),
    (r"^(?:get )?(?:a bit |a little )?less brightness\b", "lower the brightness"),
    (r"^add (?:some |a bit |a little )?(?:more )?brightness$", "raise the brightness"),
    (r"^add (?:some |a bit |a little )?more light(?: to (?=the |this ))?", "get more light in "),
    (r" in $", ""),
    (r"\bup (?:brighter|louder|higher)$", "up"),
    (r"\bdown (?:dimmer|quieter|lower)$", "down"),
    (rf"^(?:set|get|use) an? (higher|lower) ({SETTING})$", r"set the \2 \1"),
    (rf"^(?:change|set|put|turn|switch) {THING} (?:to|on) an? ({COMPARED})"
     r" (?:setting|level|brightness|volume)$",
     r"make \1 \2"),
    (r"^make (the (?:volume|brightness)) less$", r"lower \1"),
    (r"^make (the (?:volume|brightness)) more$", r"raise \1"),
    (r"^bump (?=the volume$)", "raise "),
    (r"^(?:make|turn) this (?=(?:a bit |a little )?(?:louder|quieter)$)", "make it "),
)  # fmt: skip
_SETTING_OUTRIGHT = table(
    (rf"{START}(?:turn|bring) (up|down) {THING} (?=to (?:a )?{_LEVEL}\b)", r"turn \2 \1 "),
    (rf"^(?:get (?:an? )?)?(low|medium|high) (volume|brightness){END}", r"set the \2 to \1"),
    (rf"^((?:dim|brighten) {THING}) at (?=\d+ (?:%|percent)$)", r"\1 to "),
    (r"^((?:set|put) (?:\w+ ){0,3}(?:volume|brightness)(?: of(?: \w+){1,3})?) at (?=[3-9]\d$)",
     r"\1 to "),
    # Several lamps have no number in their name, and no hour is so high.
    (rf"^({NAMING}\w*(?:lights|lamps)) (2[5-9]|[3-9]\d|100)$", r"set \1 to \2 %"),
    (r"^(?:get )?minimum (volume|brightness)$", r"set the \1 to minimum"),
    (r"^(?:get )?full light(?:s|ing)?$", "set the lights to full"),
    (rf"^{LIGHTS} (down low|up high)$", r"turn \1 \2"),
    (rf"^(?:set|put|change|switch) {LIGHTS} (?:to|on) bright$", r"brighten \1"),
    (r"\bto (low|medium|high) brightness$", r"to \1"),
    (rf"^(?:(?:put|set|turn|change|switch) )?{LIGHTS} (?:on|to) (?:a )?dim(?: mode| setting)?$",
     r"dim \1"),
    (rf"^set (?:a )?(low|medium|high) brightness (?:for|on) {LIGHTS}$", r"set \2 to \1"),
    (rf"{START}brighten {THING} (?:all the way(?: up)?|fully){END}", r"brighten \1 to full"),
    (rf"{START}(raise|lower|dim|brighten) {LIGHTS} half ?way{END}", r"\1 \2 to half"),
)  # fmt: skip
# A lamp is given the nearest colour that Dobby has a name for, and the reply names it.
_COLOURING = table(
    *((rf"(?<= )(?:{shades})(?= colou?r$|$)", name) for name, shades in _SHADES.items()),
    (rf"\b(to|lights|it|them) (?:an? )?{_TINT} (?!white)({_COLOUR})\b",
     r"\1 \2"),
    (rf"\b({_COLOUR}) (?:colou?red|in colou?r)$", r"\1"),
    (rf"\ban? (?:nice |light |dark )?(?:shade|hue|tint) of (?={_COLOUR}$)", ""),
    (rf"\b(to {_COLOUR}) mode$", r"\1"),
    (r"\bmood (?=light)", ""),
    (rf"\b(?:the |an? )?({_COLOUR}) colou?r(?:ed)? lights?$", r"\1 lights"),
    (rf"^((?:set|put|turn|switch) {LIGHTS}) on (?={_COLOUR}$)", r"\1 to "),
    (r"^(?:switch|change) to (warm|cool) light(?:s|ing)?$", r"make the lights \1"),
    (rf"\b(?:hue|shade(?= of the (?:light|lamp))) (?=(?:of .+ )?to {_COLOUR}$)", "colour "),
    (r"\b(?:light|lighting)s? (?=colou?r (?:of|in) )", ""),
    (rf"^(?:set|make|change|turn) (?:the )?colou?rs? of {THING} (?:as |to |into )?({_COLOUR})$",
     r"make \1 \2"),
    (rf"^(?:(?:get|put|have|make|set|try|change|turn) )?{LIGHTS} (?:in|as) ({_COLOUR})"
     r"(?: colou?r)?$", r"make \1 \2"),
    (rf"^(?:put(?: on)?|(?:turn|switch) on|go with|try|set|display) (?:some )?({_COLOUR})"
     rf" light(?:s|ing)({PLACE})$", r"make the lights\2 \1"),
    (rf"^(?:colou?r|paint|tint|dye) {LIGHTS} (?:to |in )?({_COLOUR})$", r"make \1 \2"),
    (rf"^{LIGHTS} colou?rs? (?:to )?({_COLOUR})$", r"make \1 \2"),
    (rf"^(?:set|use|put|apply) (?:an? |the )?({_COLOUR}) colou?r (?:for|on|to) {LIGHTS}$",
     r"make \2 \1"),
    (rf"^(?:set|change|make) (?:the |your )?colou?rs? (?:to )?({_COLOUR})$", r"make the lights \1"),
    (rf"^(?:set|change|make) {LIGHTS} colou?rs? (?:the |as |in |into )({_COLOUR})$", r"make \1 \2"),
    (rf"^(?:set|change|make|turn) (?:the )?colou?rs? of ((?:\w+ ){{1,7}}?)(?:to|into) ({_COLOUR})$",
     r"make \1\2"),
    (rf"^(?:use|(?:switch|change) (?:from {_COLOUR} )?to) ({_COLOUR}) light(?:s|ing)?({PLACE})$",
     r"make the lights\2 \1"),
    (rf"^make {LIGHTS} (warm|cool)$", r"make \1 \2 white"),
)  # fmt: skip


def with_plain_levels(said: str) -> str:
    said = _FRACTION.sub(_as_a_percentage, said)
    for rows in (_VERBS, _NOUNS, _STEPPING, _SETTING_OUTRIGHT, _COLOURING):
        said = applied(rows, said)
    return said


def _as_a_percentage(found: re.Match[str]) -> str:
    count = int(found["count"] or _COUNTS[found["spelled"]])
    parts = int(found["parts"] or _PARTS[found["part"]])
    return f"{found['before']}{round(100 * count / parts)} %" if count < parts else found[0]
