"""Everyday ways to give a command, put into the forms that device types declare.

Levels and colours are in `level_rewordings`, and drinks and cleaning in `chore_rewordings`.
"""

import re

from dobby.devices import colours
from dobby.understanding.english.caveats import has_a_time
from dobby.understanding.english.chore_rewordings import with_plain_chores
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
from dobby.understanding.english.level_rewordings import COMPARED, with_plain_levels
from dobby.understanding.english.words import words_of

_OBJECT = r"(?=(?:the|my|our|all) )"
_HELPER = r"(?:assistant|computer|system)"
_PLUG = rf"({NAMING}(?:plug|socket|outlet|wemo)s?)"
_POWER_TO = (
    r"(?:the )?(?:power(?: supply)?|supply|electricity|current|juice) (?:to|of|for|on|from|at) "
)
_CUT = r"(?:kill|stop|end|remove|disable|disconnect|cut(?: off)?|(?:turn|switch|shut) off)"
_COLOUR = rf"(?:{'|'.join(colours.NAMES)})"
_STEP = r"(?:increase|decrease|reduce)"
# What a sentence starts with if it is about a device, and is no question, report or denial.
_SUBJECT = (
    r"(?!(?:is|are|did|do|does|why|when|how|what|which|who|if|i|we|you|no|not|nothing|none)\b)"
    rf"{THING}"
)
_MUST = r"(?:should|needs? to|(?:is|are) to)"  # "It must be turned off" may be a deduction.
_DONE = {
    "dimmed": "dim", "brightened": "brighten", "lowered": "lower", "raised": "raise",
    "increased": "increase", "decreased": "decrease", "reduced": "reduce", "started": "start",
    "stopped": "stop", "paused": "pause", "muted": "mute", "turned": "turn", "switched": "switch",
    "changed": "change", "set": "set", "cleaned": "clean", "vacuumed": "vacuum",
    "hoovered": "hoover", "mowed": "mow", "activated": "activate", "deactivated": "deactivate",
    "powered": "power",
}  # fmt: skip

_AT_ONCE = table(
    (r"(?<!from)(?<!til)(?<!till)(?<!not)(?<!by)(?<!for) (?:right )?now\b(?! on$)", ""),
    (r" (?:immediately|right away|at once)\b", ""),
)
_JOIN = re.compile(r",| (?:and|then|but|or) ")
_IDLE_WORDS = table(
    (rf"^(?:(?:hey|ok|okay) )?{_HELPER}, |, {_HELPER}$", ""),
    (r"^(?:pls|plz|plse),? |,? (?:pls|plz|plse)$|(?<= )(?:pls|plz|plse) ", ""),
    (r"^((?:can|could|will|would) )u\b", r"\1you"),
    (r"^(?:hey |ok |okay )?(?:house|home|robot), (?=(?:can|could|will|would) you )", ""),
    (r" for (?:me|us)\b", ""),
    (rf"^((?:turn|switch|shut) off) (?:any|all|all the|every) {LIGHTS}"
     r" (?:(?:that|which) (?:are|is) )?(?:still |left )+on$", r"\1 all the \2"),
    (r" if possible$", ""),
    (r",? (?:can|could|will|would) you do (?:it|that|this)$", " would you"),
    (r"\b(the|my|to|turn|switch|all|way) \1\b", r"\1"),
    (r"\bboth (?=the \w+(?: \w+)? and )|(?<=\bus )(?:both|all) (?=an? |some )", ""),
    (r"^go (?=vacuum|clean|make|turn|start)", ""),
    (r"\bthe all\b", "all the"),
    (r"\b(?:smart|robotic|automatic) (?=light|lamp|bulb|plug|socket|speaker|vacuum|coffee)", ""),
    (rf"\b(?:current|present) (?=light|room|music|song|track|colou?r|{SETTING})", ""),
    (r" (?:(?:that|which) (?:is|are) )?(?:located |situated |present )?(?=in )", " "),
    (r"(?<=\w) everywhere (?=in the (?:house|home)$)", " "),
    (r"^((?:turn|switch|shut) (?:off .+|.+ off)) for the night$", r"\1"),
    (r"^(?:sleep|(?:it is |its )?time for bed),? so (?=turn|switch)", ""),
    (r"^(slightly|somewhat) (?=\w+ (?:up |down )?(?:the|my) )(.+)", r"\2 a bit"),
    (rf"^((?:the|my|our) {NAMING}(?:lights?|lamps?|lighting|music|sound|{SETTING})) (?:is|are)"
     r" (?:way |far |a bit |a little )?too (?:bright|dim|dark|loud|quiet|low|high),"
     r" (?:so )?(?:(?:can|could) you )?(dim|brighten|lower|raise|reduce|increase|turn) (?:it|them)"
     r"\b", r"\2 \1"),
    (r" dobby\b,?", ","),
    (r",+(?=,|$)", ""),
    (rf"{START}(?:help (?:me|us)(?: to)?|try (?:to|and)|go and|proceed to|hurry up and) ", ""),
    (r"^(?:is it|would it be) possible for you to |^are you able to (?=turn|switch)", "can you "),
    (r"\b(off|on) (?:completely|fully|totally)$|\b(?:completely|totally) (off)$", r"\1\2"),
    (r"^(?:completely|totally) (?=(?:turn|switch|shut) off )", ""),
    (r"^(?:immediately|instantly|promptly|hurriedly|simply) (?=\w+ (?:on|off|the|my) )", ""),
    (r"^((?:turn|switch|put) (on|off) (?:the|my|our)(?: (?!and |then )\w+){1,3}) \2$", r"\1"),
)  # fmt: skip
_NOUNS = table(
    (r"\b(?:music|audio) player\b|\bsound system\b|\bloudspeaker\b", "speaker"),
    (r"\b(?:power|electric|electrical|wall) (socket|outlet|plug)\b|\b(plug) point\b", r"\1\2"),
    (r"\bpower ?point(s?)\b", r"socket\1"),
    (r" (?:to|in|into) (?:the )?(on|off) (?:position|mode|state|condition)$", r" \1"),
    (r" (?:status|state) (?=to (?:on|off)$)", " "),
    (r"\blighting system\b", "lights"),
    (r"\b(red)dish\b|\b(green|pink|yellow)ish\b", r"\1\2"),
    (r"\bbluish\b", "blue"),
    (r"\b(?:robot|robotic) cleaner\b", "vacuum"),
    (r"\b(wemo|plug|socket|vacuum|roomba) (?:device|unit)\b", r"\1"),
    (r"\btube (lights?)\b", r"\1"),
    (r"\b(plug) in$", r"\1"),
    (r"\birobot\b", "roomba"),
    (r"\b(the|my|our) (?:cleaning|vacuuming) (?:robot|bot|machine)\b", r"\1 vacuum"),
    (r"\b(?:all )?(?:the|my|our) (?:whole )?(?:house|home) lights\b", "all the lights"),
    (r"\b(?:in|of) (?:the|my|our) (?:(?:whole|entire) )?(?:home|apartment|flat)$", "in the house"),
    (r"\bthis rooms? (lights?|lamps?|fans?|blinds|curtains)\b", r"the \1 in this room"),
    (r"\bmy rooms? (lights?|lamps?|fans?|blinds|curtains)\b", r"the \1 in my room"),
    (r"^(dim|brighten|darken) (?:up )?my room\b", r"\1 the lights in my room"),
    (r"\b(dining|living|sitting) area\b", r"\1 room"),
    (r"\b(kitchen|bedroom|bathroom|hall|office|garage|porch) area\b", r"\1"),
    (r"\bin this (?:area|space|place)\b", "in this room"),
    (r"\b(lights? (?:on|off)) (?:to|for|of) (?=the |my |our )", r"\1 in "),
)
_VERBS = table(
    (r"\b(turn|switch|shut|power)(on|off|up|down)\b", r"\1 \2"),
    (r"^(turn|activate|start|increase|decrease|reduce|dim|brighten|change)s (?=\w+ )", r"\1 "),
    (rf"{START}(?:stick|bung|whack) (?=(?:on|off) {_OBJECT}|{THING} (?:on|off){END})", "turn "),
    (rf"{START}shut of ", "shut off "),
    (rf"{START}(?:re ?activate|re enable) ", "turn on "),
    (rf"{START}de ?energi[sz]e ", "turn off "),
    (rf"^(on|off) with (?=the )(?=(?:{LIGHTS}|{_PLUG})$)", r"turn \1 "),
    (r"^((?:close|shut|lock) (?:\w+ ){1,3}(?:gates?|doors?|garage)) behind (?:me|us)$", r"\1"),
    (rf"{START}(?:begin|initiate|initiali[sz]e|commence|engage|kick off) ", "start "),
    (rf"{START}start (?:to (?:operate|run|use)|operating|running|using|powering) ", "start "),
    (rf"{START}(?:cease|halt|quit|end) ", "stop "),
    (rf"{START}stop (?:operating|running|using|powering) ", "turn off "),
    (rf"{START}(?:operate|launch|deploy) (?=(?:the |my )?(?:robot|vacuum|roomba|coffee|fan))",
     "start "),
    (r"^((?:open|close) (?:the )?(?:lights?|lamps?)) of (?=the |my )", r"\1 in "),
    (rf"{START}(?:close|shut|stop|douse) {LIGHTS}{END}", r"turn off \1"),
    (rf"{START}(?:open|bring on|(?:light|power)(?= the | my )) {LIGHTS}{END}", r"turn on \1"),
    (rf"{START}shut {_PLUG}{END}", r"turn off \1"),
    (rf"^{_PLUG} power (on|off)$", r"turn \1 \2"),
    (rf"{START}make {_PLUG} (?:active|live){END}", r"turn on \1"),
    (rf"{START}make {_PLUG} inactive{END}", r"turn off \1"),
    (rf"{START}(turn|switch|shut) (?:the )?power (on|off) (?:to|for|at(?= the | my )) ", r"\1 \2 "),
    (rf"{START}{_CUT} {_POWER_TO}", "turn off "),
    (rf"{START}(?:restore|give|supply|enable|(?:turn|switch) on) {_POWER_TO}", "turn on "),
    (rf"{START}(?:{_CUT} {_PLUG} power|(?:disconnect|unplug|unpower) {_PLUG}){END}",
     r"turn off \1\2"),
    (rf"{START}(?:connect|power|energi[sz]e) {_PLUG}{END}", r"turn on \1"),
    (rf"{START}(?:turn|switch) on {_PLUG} (?:power|connection){END}", r"turn on \1"),
    (rf"^(?:{_PLUG} (?:shut|power) down|terminate {_PLUG})$", r"turn off \1\2"),
    (rf"{START}put {THING} to (on|off){END}", r"turn \1 \2"),
    (r"^(?:get|give|provide|put) (?:some |a )?light(?:s|ing)? (?=in (?:here$|the |my |this ))",
     "turn on the lights "),
    (r"^(?:light(?: up)?|illuminate) (?:the|this) (?:room|place)(?: up)?$",
     "turn on the lights in here"),
    (r"^light(?: up)? (my room)$", r"turn on the lights in \1"),
    (rf"{START}(turn|switch) {_PLUG} power (on|off){END}", r"\1 \2 \3"),
    (rf"{START}cut {THING} (off|on){END}", r"turn \1 \2"),
    (rf"{START}(?:get|put|set) {THING} (?:to work|working|going|running){END}", r"start \1"),
    (rf"{START}(?:make|let|have|tell|ask|get) {THING} (?:to )?(start|stop|run){END}", r"\2 \1"),
    (r"^let there be light$", "turn on the lights"),
    (rf"{START}(?:deactive|de activate|inactivate|extinguish) ", "turn off "),
    (rf"{START}(?:alter|modify|adjust|shift|swap|convert) ", "change "),
    # "On the radio" says where, and so does any of these words after another clause.
    (rf"^(off|on(?= (?:{LIGHTS}|{_PLUG}|{NAMING}fans?)$)) {_OBJECT}", r"turn \1 "),
    (rf"^(on|off) (?=(?:lights?|lamps?|fans?|plug|socket|vacuum(?: cleaner)?){PLACE}$)",
     r"turn \1 "),
    (r"^(?:warm|heat) up (?=(?:the |my )?(?:coffee|espresso) (?:machine|maker)$)", "turn on "),
    (rf"^down (?={_OBJECT}|{SETTING})", "lower "),
)  # fmt: skip
# "The oven should be off" may only be what somebody expects, so it is not among these.
_WORD_ORDERS = table(
    (rf"^{_SUBJECT} {_MUST} be (?=(?:{'|'.join(_DONE)})\b(?! (?:by|already)\b))(?!set)",
     r"get \1 "),
    (rf"^{_SUBJECT} {_MUST} be (?=(?:a (?:bit|little) )?{COMPARED}$)", r"make \1 "),
    (rf"^{LIGHTS} {_MUST} (?:be|turn|go|change to) (?={_COLOUR}$)", r"make \1 "),
    (rf"^{_SUBJECT} needs? to (?:be|go|come) (on|off|up|down)\b(?=$| in (?!\d|an? ))",
     r"turn \1 \2"),
    (rf"^{_SUBJECT} needs? (?:turning|switching|putting) (on|off|up|down)$", r"turn \1 \2"),
    (rf"^((?:the )?(?:\w+ )?{SETTING}) (?:{_MUST} )?({_STEP})\b", r"\2 \1"),
    (rf"{START}(?:get|have|make|let) {THING} (?:to )?(?:be|go|come|turn|switch) (on|off){END}",
     r"turn \1 \2"),
    (rf"{START}(?:get|have|make|let) {LIGHTS} (?:to )?(?:turn|go|change) (?:to )?(?={_COLOUR}$)",
     r"make \1 "),
    (rf"{START}(?:get|have|make|let|change|set) {THING} (?:to )?be (?!\w{{2,}}ed\b)", r"make \1 "),
    *(
        (rf"{START}(?:get|have) {THING} (?:to be |be )?{done}\b", rf"{verb} \1")
        for done, verb in _DONE.items()
    ),
    (rf"{START}(?:make|have) {THING} (?:turned |switched )?(on|off){END}", r"turn \1 \2"),
    (rf"^(?:on|for) ((?:the|my|our) {NAMING}(?:speaker|tv|light|lamp)),?"
     rf" (\w+ (?:up |down )?the {SETTING})\b", r"\2 of \1"),
    (rf"{START}have {THING} (?=\w+er{END})", r"make \1 "),
    (r"^(?!(?:is|are|did|do|does|why|when|how)\b)((?:\w+ ){0,2}\w+s) (dim|brighten|darken)$",
     r"\2 \1"),
    (rf"^{_SUBJECT} (turn|switch) (on|off|up|down)$", r"\2 \3 \1"),
    (rf"{START}((?:change|switch|turn) {THING}) from [a-z]+ (?:to|into) (?=[a-z]+$)", r"\1 to "),
    (rf"(?<= )from {_COLOUR} (?:to|into) (?={_COLOUR}$)", "to "),
    (rf"{START}((?:change|switch|turn) {THING}) (?:into|over to) ", r"\1 to "),
)  # fmt: skip


def reworded(said: str) -> str:
    """`said` has its words in lower case, with a comma at each pause."""
    # In "the lamp now and the fan at 7", only "now" keeps the lamp from taking the fan's time.
    if not (_JOIN.search(said) and has_a_time(words_of(said))):
        said = applied(_AT_ONCE, said)
    for rows in (_IDLE_WORDS, _NOUNS, _VERBS, _WORD_ORDERS):
        said = applied(rows, said)
    return with_plain_chores(with_plain_levels(said))
