"""Guesses for a question about how things are, the past, electricity or the weather."""

import re

from dobby.readings.energy import EnergyTopic
from dobby.readings.history_request import HistoryKind
from dobby.understanding.english.caveats import has_a_condition, has_a_time
from dobby.understanding.english.time_words import period_spans
from dobby.understanding.english.words import Words
from dobby.understanding.frames import Frame, FrameKind, Interpretation
from dobby.understanding.guesses import Candidate
from dobby.understanding.intents import AskOutlook
from dobby.understanding.parsers.grammar.history_phrases import CLAIMS
from dobby.understanding.parsers.templates import Slots
from dobby.understanding.resolve import energy_questions, history_questions, questions
from dobby.understanding.rewording.attempt import READ_IN_PART, Attempt, guessed, taken, without
from dobby.understanding.work_limit import spend

_LEAST_LIKE, _STEPS_TO_READ_A_PERIOD = 0.6, 200
_STATE, _WEATHER, _OTHER = "state", "weather", "other"
# "The device" stands for any name.
_EXAMPLES: dict[HistoryKind | EnergyTopic | str, str] = {
    _STATE: "is the device on|what is the device doing|what is the status of the device"
    "|did i leave the device open|any idea whether the device is locked|how is the device looking"
    "|what does the device say|check whether the device is still running|is the device done yet"
    "|what is the device set to|give me the reading from the device|is the device closed",
    HistoryKind.WHO: "who turned on the device|who was it that opened the device|who messed with"
    " the device|which of us left the device on|how come the device is off",
    HistoryKind.WHEN: "when was the device last opened|what time did the device come on|when did"
    " the device last run|how long since the device was used|what time did the device get home",
    HistoryKind.COUNT: "how many times was the device opened|how often does the device come on"
    "|number of times the device ran|count how often the device was used",
    HistoryKind.DURATION: "how long was the device on|how many hours did the device run|total time"
    " the device was open|how much time has the device spent running",
    HistoryKind.LOWEST: "what was the lowest the device got|how far did the device drop"
    "|what was the minimum of the device|how cold did it get in the device",
    HistoryKind.HIGHEST: "what was the highest the device got|what did the device peak at"
    "|what was the maximum of the device|how hot did it get in the device",
    HistoryKind.MEAN: "what was the average of the device|what did the device typically read",
    HistoryKind.HAPPENED: "what has the device been up to|anything happen with the device"
    "|show the activity of the device|give me the log for the device",
    EnergyTopic.USE: "how much electricity are we using|what is our power consumption"
    "|how much energy did the device use|are we burning a lot of power"
    "|how many kwh did we get through",
    EnergyTopic.SOLAR: "how much are the solar panels making|how is our solar production"
    "|did we get much from the panels",
    EnergyTopic.COST: "what is our electricity costing|how much did we spend on power"
    "|how bad is the electric bill|what does the device cost to run",
    EnergyTopic.MOST: "what is using the most power|which appliance is the energy hog"
    "|why is our electricity use so high",
    EnergyTopic.IMPORT: "how much are we taking from the grid|how much power did we buy",
    EnergyTopic.EXPORT: "how much are we sending to the grid|how much power did we sell",
    _WEATHER: "what is the weather like|is it going to rain|do i need an umbrella|should i take a"
    " coat|will it be sunny|what is the forecast|is it a good day to hang out the washing"
    "|will there be frost|how windy will it be|is snow expected|do i need sunscreen"
    "|am i going to need a brolly|should i wear a jacket|is it t shirt weather",
    _OTHER: "can you turn on the device|could you open the device|how do i fix the device"
    "|how does the device work|where can i buy the device|who makes the device|what time is it"
    "|how much does a new device cost|what is the news|who is the president|how is the traffic"
    "|what is electricity|what is the stock price|how are you|what should i cook|tell me a joke"
    "|is it bad to leave the device on|what song is this|how do solar panels work"
    "|what is my schedule",
}
_ASKS = re.compile(
    r"(am i|is|are|was|were|did|does|do|has|have|will|should|what|when|which|who|how|why|any|check"
    r"|show|tell me|know|wonder\w*|i (am )?wonder\w*)\b"
)
_ASKING = re.compile(
    r"^when\b|\b(know|check|see|tell me|wonder\w*|idea|remember) (if|when)\b|how many \w+"
)
_FIGURES = (HistoryKind.LOWEST, HistoryKind.HIGHEST, HistoryKind.MEAN)
_OF_THE_PAST = frozenset({"did", "was", "were", "used", "spent", "bill"})


def questions_asked(attempt: Attempt) -> list[Candidate]:
    """A question, if the house has what it asks about and any time in it is bound."""
    sentence = attempt.request.sentence
    if not (sentence.doubtful or _ASKS.match(" ".join(sentence.words))):
        return []
    words, slots = _without_a_period(sentence.words, attempt)
    beyond_the_asking = tuple(_ASKING.sub("", " ".join(words)).split())
    if has_a_time(beyond_the_asking) or has_a_condition(beyond_the_asking):
        return []
    name = next(iter(attempt.names_in(words)), None)
    said = words
    if name:
        slots = {**slots, "device": taken(words, name)}
        said = (*words[: name.start], "device", *words[name.stop :])
        if claim := next(
            filter(None, (CLAIMS.get((it,)) for it in reversed(without(words, name)))), None
        ):
            slots = {**slots, "claim": claim}
    readings = [(*attempt.ranked(said, _EXAMPLES)[0], slots)]
    if name:  # "Power" and "weather" are names too.
        unnamed = {key: it for key, it in slots.items() if key == "period"}
        readings.append((*attempt.ranked(words, _EXAMPLES)[0], unnamed))
    for meaning, likeness, own in sorted(readings, key=lambda it: -it[1]):
        if meaning == _OTHER or likeness < _LEAST_LIKE:
            break
        if found := _bound(meaning, own, words, attempt):
            return [guessed(found.intent, found.frame, min(likeness, READ_IN_PART))]
    return []


def _without_a_period(words: Words, attempt: Attempt) -> tuple[Words, Slots]:
    calendar = attempt.request.house.calendar
    for span, rest in period_spans(words):
        spend(_STEPS_TO_READ_A_PERIOD)
        if calendar.period(span) or calendar.period(span, ahead=True):
            return rest, {"period": span}
    return words, {}


def _bound(meaning: str, slots: Slots, words: Words, attempt: Attempt) -> Interpretation | None:
    request = attempt.request
    if isinstance(meaning, EnergyTopic):
        tense = "now" if _OF_THE_PAST.isdisjoint(words) else "past"
        frame = Frame(FrameKind.ENERGY, {**slots, "tense": tense}, (meaning,))
        has_meters = request.house.view.house.energy.meters or "device" in slots
        return energy_questions.question([frame], request) if has_meters else None
    if meaning == _WEATHER:
        return _forecast(slots, words, attempt)
    if "device" not in slots:
        return None
    if isinstance(meaning, HistoryKind):
        is_of_heat = meaning in _FIGURES and request.targets.is_a_place(slots["device"])
        fields = ("temperature",) if is_of_heat else ()
        frame = Frame(FrameKind.HISTORY, {**slots, "asks": meaning}, fields)
        return history_questions.history([frame], request)
    if "period" in slots:
        return None
    frames = [Frame(FrameKind.QUESTION, it) for it in (slots, {"device": slots["device"]})]
    return questions.question(frames, request)


def _forecast(slots: Slots, words: Words, attempt: Attempt) -> Interpretation | None:
    """None for the weather somewhere else, as "in Paris" is."""
    house = attempt.request.house
    devices = tuple(key for key, it in house.view.house.devices.items() if it.type == _WEATHER)
    period = house.calendar.period(slots["period"], ahead=True) if "period" in slots else None
    if not devices or "in" in words or "at" in words or ("period" in slots and not period):
        return None
    return Interpretation(AskOutlook(devices, period), Frame(FrameKind.OUTLOOK, slots, (_WEATHER,)))
