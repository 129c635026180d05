"""Questions about the house's electricity: its use, its solar yield and its cost."""

from collections.abc import Iterator

from dobby.readings.energy import EnergyTopic
from dobby.understanding.english.words import Sentence
from dobby.understanding.frames import Frame, FrameKind, Lexicon
from dobby.understanding.parsers.grammar.history_phrases import without_a_period
from dobby.understanding.parsers.templates import Rules, Template

_NOW, _PAST, _AGAIN = "<tense=now>", "<tense=past>", "<tense=again>"
_POWER = "(power|electricity|energy|electric|juice)"
_HOW_MUCH = f"(how much [{_POWER}]|how many (watts|kilowatts|kw|kwh|kilowatt hours|units)|what)"
_HOUSE = "(the|our|my|this) [whole|entire] (house|home|household|flat|apartment)"
_WE = f"(we|i|{_HOUSE})"
_OUR = "[the|our|my] [current|total] [whole] [house|houses|home|household] [total]"
_WHAT_IS = "[what is|what are|how is|how high is|tell me|show [me]|check|get]"
_WHAT_WAS = "(what (was|were)|what has been|how (much|high) was)"
_IS, _DID = "(is|are|am)", "(did|have|has)"
_USING = "(using|drawing|pulling|consuming|burning)"
_USED = "(use|used|draw|drawn|consume|consumed|burn|(get|got|go|gone) through|been using)"
_SOLAR = "[the|our|my] (solar [panels|panel|system|array|power]|panels|pv|inverter)"
_MAKING = "(making|producing|generating|giving [us]|putting out|yielding|doing)"
_MADE = "(make|made|produce|produced|generate|generated|yield|yielded|(give|given) [us]|do|done)"
_YIELD = "[the|our|my] [current|total] (solar|pv) (yield|production|generation|output|energy|power)"
_GRID = "the (grid|mains)"
_BILL = f"([the|our|my] {_POWER} (cost|costs|bill)|the cost of [the|our] {_POWER})"
_THINGS = "[device|devices|appliance|appliances|thing|things|one]"
_MOST = f"([the] most|so much|all [the|our|that]|a lot of) [{_POWER}]"
_AT_PRESENT = (("at", "the", "moment"), ("at", "present"), ("in", "total"), ("altogether",))

_QUESTIONS = Rules(
    (phrase, topic)
    for topic, phrases in {
        EnergyTopic.USE: (
            f"{_HOW_MUCH} ({_IS} {_WE} {_USING}|is being used) {_NOW}",
            f"{_HOW_MUCH} ({_DID} {_WE} {_USED}|(was|has been) used|were we {_USING}) {_PAST}",
            f"{_WHAT_IS} {_OUR} {_POWER} (use|usage|consumption|draw|load|demand) [like] {_NOW}",
            f"{_WHAT_WAS} {_OUR} [{_POWER}] (use|usage|consumption) [been] {_PAST}",
            f"[the] {_POWER} (used|report|summary) {_PAST}",
            f"{_IS} {_WE} {_USING} (much|a lot of) {_POWER} {_NOW}",
            f"[and] (what|how) about {_HOUSE} {_AGAIN}",
            f"{_HOW_MUCH} {_IS} <device> {_USING} {_NOW}",
            f"{_HOW_MUCH} {_DID} <device> {_USED} {_PAST}",
        ),
        EnergyTopic.SOLAR: (
            f"({_HOW_MUCH} {_IS} {_SOLAR} {_MAKING}|how {_IS} {_SOLAR} [doing]) {_NOW}",
            f"({_HOW_MUCH}|how) {_DID} {_SOLAR} {_MADE} {_PAST}",
            f"how much solar [{_POWER}] [{_IS} {_WE} ({_MAKING}|getting)|is there] {_NOW}",
            f"how much solar [{_POWER}] {_DID} {_WE} ({_MADE}|get|got|have|had) {_PAST}",
            f"{_HOW_MUCH} {_IS} {_WE} (generating|producing|getting from {_SOLAR}) {_NOW}",
            f"{_HOW_MUCH} {_DID} {_WE} (generate|generated|produce|produced"
            f"|(get|got) from {_SOLAR}) {_PAST}",
            f"({_WHAT_IS} {_YIELD}|{_IS} {_SOLAR} {_MAKING} [anything|much]) {_NOW}",
            f"{_WHAT_WAS} ({_YIELD}|{_SOLAR}) {_PAST}|{_WHAT_IS} [the|our] solar [at] {_NOW}",
            f"(and|[and] (what|how) about) {_SOLAR} {_AGAIN}",
        ),
        EnergyTopic.IMPORT: (
            f"{_HOW_MUCH} {_IS} {_WE} (importing|(buying|taking|importing|getting|{_USING})"
            f" from {_GRID}) {_NOW}",
            f"{_HOW_MUCH} {_DID} {_WE} (import|imported|(buy|bought|take|taken|import|imported"
            f"|get|{_USED}) from {_GRID}) {_PAST}",
            f"how much {_POWER} {_DID} {_WE} (buy|bought) {_PAST}",
            f"{_HOW_MUCH} (is coming from {_GRID} {_NOW}|came from {_GRID} {_PAST})",
            f"{_IS} {_WE} (importing [{_POWER}]|{_USING} [{_POWER}] from {_GRID}) {_NOW}",
        ),
        EnergyTopic.EXPORT: (
            f"[{_HOW_MUCH}] {_IS} {_WE} (exporting [{_POWER}|anything]|(exporting|sending|selling"
            f"|feeding) [back] (to|into) {_GRID}) {_NOW}",
            f"{_HOW_MUCH} {_DID} {_WE} (export|exported|(export|exported|send|sent|sell|sold|feed"
            f"|fed) [back] (to|into) {_GRID}|(sell|sold) back) {_PAST}",
            f"{_HOW_MUCH} (is going [back] to {_GRID} {_NOW}|went [back] to {_GRID} {_PAST})",
        ),
        EnergyTopic.COST: (
            f"[and] (what|how much) (did|does|has|is|will) (that|it|this) (cost|costing) [us|me]"
            f" {_AGAIN}",
            f"(and|[and] (what|how) about|[and] what (is|was)) the cost [of that] {_AGAIN}",
            f"[and] (what|how much) (is|was) that in (money|pounds|euros|dollars) {_AGAIN}",
            f"(what|how much) {_DID} [the|our|my] {_POWER} cost [us|me] {_PAST}",
            f"(what|how much) is [the|our|my] {_POWER} costing [us|me] {_NOW}",
            f"(what|how much) {_DID} {_WE} (spend|spent|pay|paid) (on|for) {_POWER} {_PAST}",
            f"(what|how much) {_IS} {_WE} (spending|paying) (on|for) {_POWER} {_NOW}",
            f"({_WHAT_IS}|{_WHAT_WAS}|how much is) {_BILL} {_PAST}",
            f"(what|how much) {_DID} [running] <device> cost [us|me] [to run] {_PAST}",
            f"(what|how much) (is <device> costing|does <device> cost) [us|me] [to run] {_NOW}",
        ),
        EnergyTopic.MOST: (
            f"(what|which) {_THINGS} ((is|are) ({_USING}|eating)|uses|use|draws|consumes) {_MOST}"
            f" {_NOW}",
            f"(what|which) {_THINGS} (is|are) {_USING} [the] {_POWER} {_NOW}",
            f"(what|which) {_THINGS} [has|have] (used|consumed|drew|been using) {_MOST} {_PAST}",
            f"{_WHAT_IS} [the|our] (biggest|top|largest) ([{_POWER}] (consumer|consumers)"
            f"|{_POWER} (user|users|hog|hogs)) {_NOW}",
            f"where is [all] (the|our) {_POWER} going {_NOW}",
            f"where did [all] (the|our) {_POWER} go {_PAST}",
        ),
    }.items()
    for phrase in phrases
)
_ANOTHER_TIME = Template("[and] [(what|how) about]")
# All but the shortest questions hold one of these words, so a command is spared the search.
_SIGNS = Template(f"how|what|which|where|and|{_IS}|{_POWER}|solar|pv").vocabulary


def questions(sentence: Sentence, lexicon: Lexicon) -> Iterator[Frame]:
    words = tuple(word for word in sentence.words if word != "currently")
    for ending in _AT_PRESENT:
        words = words[: -len(ending)] if words[-len(ending) :] == ending else words
    if _SIGNS.isdisjoint(words) and len(words) > 3:
        return
    for rest, period in without_a_period(words, lexicon, ahead=False):
        for slots, topics in _QUESTIONS.matches(rest):
            yield Frame(FrameKind.ENERGY, {**slots, **period}, tuple(topics))
        # Politeness takes the "now" from "and now?".
        is_now = "now" in sentence.text.casefold()
        if (period or is_now) and _ANOTHER_TIME.fits(rest):
            yield Frame(FrameKind.ENERGY, {**period, "tense": "now"})
