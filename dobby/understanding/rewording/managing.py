"""Guesses for a change to a schedule, a timer or a watch that exists already."""

import re
from dataclasses import replace

from dobby.understanding.english import time_words
from dobby.understanding.english.caveats import has_a_condition, has_a_time, is_hearsay
from dobby.understanding.english.time_phrases import When, when_of
from dobby.understanding.english.words import QUOTES, Words, stem, words_of
from dobby.understanding.frames import Frame, FrameKind
from dobby.understanding.guesses import Candidate
from dobby.understanding.intents import ManageStanding, StandingAction, StandingItem, StandingKind
from dobby.understanding.parsers.grammar.standing_phrases import NOUNS
from dobby.understanding.parsers.grammar.timed_phrases import is_timely
from dobby.understanding.resolve.standing_names import alike, called
from dobby.understanding.rewording.attempt import (
    READ_IN_PART,
    Attempt,
    guessed,
    spans_of,
    taken,
    without,
)
from dobby.understanding.rewording.reasons import requests_in
from dobby.understanding.rewording.schedules import length_in, times_in

_LEAST_LIKE, _LONGEST_NAME = 0.5, 6
_ACTIONS = {
    StandingAction.LIST: "what schedules are there|show me the schedule|when does the schedule run"
    "|how long is left on the schedule|read me the schedule|is the schedule still set"
    "|what have you got lined up|what is planned|what are you keeping an eye on"
    "|remind me what the schedule is set to|which schedules are active|what are you monitoring",
    StandingAction.PAUSE: "pause the schedule|put the schedule on hold|suspend the schedule"
    "|give the schedule a rest|disable the schedule|turn off the schedule for a while"
    "|hold off on the schedule|silence the schedule|freeze the schedule|snooze the schedule"
    "|take a break from the schedule|stop the schedule temporarily",
    StandingAction.RESUME: "resume the schedule|turn the schedule back on|bring back the schedule"
    "|start the schedule up again|reactivate the schedule",
    StandingAction.REMOVE: "delete the schedule|get rid of the schedule|cancel the schedule"
    "|i dont need the schedule anymore|ditch the schedule|kill the schedule|bin the schedule"
    "|we are done with the schedule|stop the schedule for good|take the schedule away"
    "|no more of the schedule|you can stop the schedule|call off the schedule|scrap the schedule",
    StandingAction.SKIP: "skip the schedule|no schedule|dont run the schedule|miss out the schedule"
    "|leave out the schedule this once|we dont need the schedule|dont bother with the schedule"
    "|cancel the schedule|give the schedule a miss|hold off on the schedule",
    StandingAction.MOVE: "move the schedule|change the schedule to|have the schedule start instead"
    "|the schedule should run|reschedule the schedule|make the schedule|the schedule",
    StandingAction.EXTEND: "extend the schedule|give the schedule more|push the schedule back"
    "|make the schedule earlier|start the schedule later|take off the schedule|add to the schedule"
    "|bring the schedule forward|the schedule needs longer",
    StandingAction.CHANGE: "change the schedule to degrees|make the schedule instead"
    "|the schedule should be set to|lower the schedule to|raise the schedule to",
    None: "make a new schedule|set a timer|who made the schedule|i like the schedule"
    "|why did the schedule not run|did the schedule run|what is a schedule|what is on my calendar"
    "|schedule a meeting|what is the train schedule|watch a movie|set an alert"
    "|the schedule is great",
}
_OTHER_NOUNS = {
    **dict.fromkeys(("routine", "automation", "program", "scheduled"), "schedule"),
    **dict.fromkeys(("shutoff", "cutoff"), "timer"),
    **dict.fromkeys(("reminder", "monitoring", "watching"), "watch"),
}
_NAMED_AFRESH = re.compile(r"(?:call|name|rename|label|retitle) (?:the |my )?schedule (?:as |to )?")
_KEEPS_IT = re.compile(r" (but|and|just) (dont|do not) (delete|remove) it| instead of .*| not \d.*")
_DENIES = re.compile(
    r"\b(dont|do not|never|not)( ever)? (delete|remove|cancel|pause|skip|stop|move|change)"
)
_TELLING = (
    r"(tell|told|watch|monitor|notif|warn|alert|bug|ping|nag|know|hear|texting|keeping an eye)"
)
_NO_MORE_TELLING = re.compile(
    rf"(?<!dont )\b(stop|quit|no longer( \w+){{0,3}}) {_TELLING}|\b{_TELLING}.* any ?more\b"
)
# Words that speak of a device's schedule without calling it one, each with the plain way.
_OF_A_DEVICE = {
    re.compile(
        r"\b(dont|do not) (want|need) .*(\wing (on|off)|running|to (come|go|turn|run)).* any ?more"
        r"|^stop .*\b(\wing (on|off)|running) (every|each|in the \w+s|by itself|automatically)"
    ): "delete the schedule",
    re.compile(
        r"^(when|what time) (does|will|is) (?!.*\blast\b).*\b(on|off|start|stop|run|due)\b"
        r"|^how (much (longer|time)|long (until|till?|before|is left|left))"
    ): "which schedule is set",
}
_OF_A_SET_TIME = re.compile(
    r"\b(move|shift|reschedule|postpone|delay|push|earlier|sooner|instead|extend|skip|thing"
    r"|(minutes?|mins?|hours?) (later|longer|more)|(more|extra) (minutes?|mins?))\b"
)
# Words that settle the action, whatever the encoder makes of the rest. The first to fit wins.
_PLAIN_SIGNS = {
    StandingAction.LIST: re.compile(
        r"^(what|whats|which|any|anything|how many|(is|are) there|do (i|we) have|have (i|we) got"
        r"|show|list)\b"
        r"(?! (is|are) an? ).*\b(schedule|set up|planned|lined up|programmed|queued"
        r"|automatically)\b"
    ),
    StandingAction.PAUSE: re.compile(
        r"\b(for a (bit|while)|temporarily|for the (time being|moment)|further notice|on hold)\b"
        r"|\b(turn|switch) (the schedule )?off\b|\bfor the (winter|summer|season|holidays?)\b"
    ),
    StandingAction.REMOVE: re.compile(
        r"\b(for good|permanently|altogether|wipe|erase|axe)\b|^(drop|lose|nix|delete|remove) the"
    ),
    StandingAction.EXTEND: re.compile(r"\b(earlier|sooner|longer|extend|postpone|delay|extra)\b"),
    StandingAction.MOVE: re.compile(r"\b(move|shift|reschedule|instead|make it)\b"),
    StandingAction.CHANGE: re.compile(r"\b(instead|change|make it)\b"),
    StandingAction.SKIP: re.compile(r"\bskip\b"),
}
_OF_A_REST = re.compile(r"\b(pause|snooze|mute|silence|hold|suspend|stop|off|quiet|disable)\b")
_FOR_A_WHILE = re.compile(r"\bfor a while\b")
_ONE_DAY = re.compile(r"\b(no|not|dont|skip|miss|without)\b")
_SOONER = frozenset({"earlier", "sooner", "forward", "shorter", "shorten", "less", "off", "cut"})
_MOVES_IT_WHOLE = frozenset({"earlier", "sooner", "forward", "later", "back", "delay", "postpone"})


def changes(attempt: Attempt) -> list[Candidate]:
    """A change to the items that the sentence names, or a list of them."""
    whole = attempt.request.sentence.words
    if not attempt.request.house.listed():
        return []
    if found := _change(whole, attempt):
        return found
    # In "we're away all week, so pause it", the time is the reason's alone. The offer says so.
    for request, reasons in requests_in(whole):
        found = _change(request, attempt) if reasons and has_a_time(reasons) else []
        is_a_pause = found and found[0].meaning.frame.means == (StandingAction.PAUSE,)
        if found and (is_a_pause or not times_in(reasons, attempt)):
            return found
    return []


def _change(sentence: Words, attempt: Attempt) -> list[Candidate]:
    if not (found := _items_in(sentence, attempt)):
        return []
    words, items, is_sure = found
    if renamed := _renamed(words, items, attempt):
        return renamed
    said = _KEEPS_IT.sub("", " ".join(words))
    if _DENIES.search(said) or is_hearsay(words):
        return []
    words = words[: len(said.split())]
    spans = times_in(words, attempt)
    today = attempt.request.house.calendar.today
    when = when_of(taken(words, *spans), today) if spans else None
    rest = without(words, *spans)
    if spans and not when:
        return []
    if when and when.delay and "later" in words:  # It counts from the schedule's time.
        rest, when = words, None
    is_a_watch = all(it.noun is StandingKind.WATCH for it in items)
    if is_a_watch and (length := length_in(words)) and not _OF_A_REST.search(said):
        change = ManageStanding(StandingAction.CHANGE, text=" ".join(taken(words, length)))
        return _likeliest(without(words, length), {change.action: change}, items, attempt)
    rest, takes = _what_the_time_allows(rest, when, attempt)
    if not is_sure:  # Only its device was named, as in "no fountain tonight".
        takes = {
            key: it
            for key, it in takes.items()
            if key is StandingAction.SKIP and it.when and _ONE_DAY.search(said)
        }
    beyond = tuple(_FOR_A_WHILE.sub("", " ".join(rest)).split())
    if not takes or has_a_time(beyond) or has_a_condition(beyond):
        return []
    return _likeliest(rest, takes, items, attempt)


def _likeliest(
    words: Words,
    takes: dict[StandingAction, ManageStanding],
    items: list[StandingItem],
    attempt: Attempt,
) -> list[Candidate]:
    clauses = [it for it, _ in requests_in(words) if "schedule" in it or "it" in it] or [words]
    best = [
        next(it for it in attempt.ranked(clause, _ACTIONS) if it[0] is None or it[0] in takes)
        for clause in dict.fromkeys(attempt.part(it).sentence.words for it in clauses)
    ]
    action, likeness = max(best, key=lambda it: it[1])
    said = " ".join(words)
    if signed := [key for key, it in _PLAIN_SIGNS.items() if key in takes and it.search(said)]:
        action, likeness = signed[0], READ_IN_PART
    if action is None or likeness < _LEAST_LIKE:
        return []
    if action in (StandingAction.SKIP, StandingAction.MOVE, StandingAction.EXTEND):
        items = [it for it in items if it.noun is not StandingKind.WATCH]
    is_every = action is StandingAction.LIST or not {"all", "both"}.isdisjoint(words)
    if not items or not ("schedule" in words or action is StandingAction.LIST):
        return []
    change = replace(takes[action], items=tuple(items), every=is_every, noun=items[0].noun)
    return [guessed(change, Frame(FrameKind.MANAGE, means=(action,)), min(likeness, READ_IN_PART))]


def _items_in(words: Words, attempt: Attempt) -> tuple[Words, list[StandingItem], bool] | None:
    """The words with "schedule" for the name, the items, and whether they were surely meant."""
    listed = [it for it in attempt.request.house.listed() if it.noun is not StandingKind.BREACH]
    for span in spans_of(words, _LONGEST_NAME) if listed else ():
        if items := called(taken(words, span), listed):
            return (*words[: span.start], "the", "schedule", *words[span.stop :]), items, True
    for span in spans_of(words, 2):
        if items := _with_the_word("".join(taken(words, span)), listed, attempt):
            start = span.start - (words[span.start - 1 : span.start] == ("the",))
            rest = (it for it in words[span.stop :] if stem(it) not in NOUNS)
            return (*words[:start], "the", "schedule", *rest), items, True
    nouns = [at for at, it in enumerate(words) if _OTHER_NOUNS.get(stem(it), stem(it)) in NOUNS]
    if nouns and words[nouns[0] - 1] in ("a", "an", "new"):
        return None
    if nouns:
        noun = stem(words[nouns[0]])
        listed = [it for it in listed if it.noun in NOUNS[_OTHER_NOUNS.get(noun, noun)]]
        words = (*words[: nouns[0]], "schedule", *words[nouns[0] + 1 :])
    if names := [it for it in attempt.names_in(words) if "schedule" not in taken(words, it)]:
        items = alike(taken(words, names[0]), listed, attempt.request.targets)
        mark = () if nouns else ("schedule",)
        marked = (*words[: names[0].start], *mark, *words[names[0].stop :])
        if not nouns and _NO_MORE_TELLING.search(" ".join(words)) and not has_a_time(words):
            watches = [it for it in items if it.noun is StandingKind.WATCH]
            return (("delete", "the", "schedule"), watches, True) if watches else None
        scheduled = [it for it in items if it.noun is not StandingKind.WATCH]
        for signs, plainly in _OF_A_DEVICE.items() if scheduled and not nouns else ():
            if signs.search(" ".join(words)):
                return tuple(plainly.split()), scheduled, True
        is_sure = bool(nouns or _OF_A_SET_TIME.search(" ".join(words)))
        return (marked, items, is_sure) if items else None
    return (words, listed, True) if listed else None


def _with_the_word(word: str, items: list[StandingItem], attempt: Attempt) -> list[StandingItem]:
    """The items that a word of their own names, as "warmup" does: no device's, and no time's."""
    found = [it for it in items if word in words_of(it.name)]
    if not found or len(word) < 4 or stem(word) in NOUNS or is_timely((word,)):
        return []
    return [] if attempt.request.house.names.may_use(word) else found


def _renamed(words: Words, items: list[StandingItem], attempt: Attempt) -> list[Candidate]:
    if len(items) != 1 or not (found := _NAMED_AFRESH.match(" ".join(words))):
        return []
    name = words[len(found[0].split()) :]
    text = attempt.request.sentence.quote(name[:-1] if name[-1] == "instead" else name)
    change = ManageStanding(StandingAction.RENAME, tuple(items), text=text.strip(QUOTES))
    return [guessed(change, Frame(FrameKind.MANAGE, means=(change.action,)), READ_IN_PART)]


def _what_the_time_allows(
    words: Words, when: When | None, attempt: Attempt
) -> tuple[Words, dict[StandingAction, ManageStanding]]:
    """The words without any length or number, and each change that would use all that was said."""

    def each(when: When | None, *actions: StandingAction) -> dict[StandingAction, ManageStanding]:
        return {action: ManageStanding(action, when=when) for action in actions}

    if not when and (length := length_in(words)):
        seconds = time_words.length(time_words.in_digits(taken(words, length))) or 0
        seconds *= 1 if _SOONER.isdisjoint(words) else -1
        more = When(lasts=seconds) if _MOVES_IT_WHOLE.isdisjoint(words) else When(delay=seconds)
        rest = tuple(it for it in without(words, length) if it != "later")
        return rest, each(more, StandingAction.EXTEND)
    if numbers := [it for it in words if it[0].isdigit()]:
        if when or len(numbers) > 1:
            return words, {}
        rest = tuple(it for it in words if it not in numbers)
        hour = when_of(("at", *numbers), attempt.request.house.calendar.today)
        change = ManageStanding(StandingAction.CHANGE, text=numbers[0])
        return rest, each(hour, StandingAction.MOVE) if hour else {change.action: change}
    if when is None:
        untimed = (StandingAction.PAUSE, StandingAction.RESUME, StandingAction.REMOVE)
        return words, each(None, StandingAction.LIST, *untimed, StandingAction.SKIP)
    if when.lasts and when.is_now:
        return words, each(when, StandingAction.PAUSE, StandingAction.EXTEND)
    if when.is_now:
        return words, each(when, StandingAction.PAUSE)
    if when == When(days=when.days, part=when.part):  # It may only say which one is meant.
        named = each(None, StandingAction.LIST, StandingAction.PAUSE, StandingAction.REMOVE)
        moved = each(when, StandingAction.MOVE if when.days else StandingAction.SKIP)
        return words, named | moved
    if when.has_a_time or when.days:
        return words, each(when, StandingAction.MOVE)
    return words, each(when, StandingAction.SKIP, StandingAction.LIST)
