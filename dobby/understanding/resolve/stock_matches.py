"""Choosing among the ways that a text matches the stock sentences, by what each resolves to."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from dobby.understanding.english.time_phrases import when_of
from dobby.understanding.english.words import Sentence, words_of
from dobby.understanding.frames import NEVER, Frame, FrameKind, Interpretation, Source
from dobby.understanding.intents import (
    NO_COMMANDS,
    Confirm,
    FixedReply,
    RunCommands,
    RunLater,
    RunScene,
    SpeakerContext,
    WhichDevice,
)
from dobby.understanding.parsers.stock.device_frames import is_about_a_kind_here
from dobby.understanding.parsers.stock.house_names import house_names
from dobby.understanding.parsers.stock.match_frames import COMMAND_FOR_LATER, frames_of, length_in
from dobby.understanding.parsers.stock.recognizer import Match, recognizer_for
from dobby.understanding.resolve.missing_readings import missing_for
from dobby.understanding.resolve.request import Surroundings
from dobby.understanding.resolve.resolver import Resolver
from dobby.values.text import unaccented
from dobby.wording import say

_QUESTIONS = frozenset({
    "HassClimateGetTemperature", "HassGetCurrentDate", "HassGetCurrentTime", "HassGetState",
    "HassGetWeather", "HassTimerStatus", "DobbyGetHumidity",
})  # fmt: skip
_QUESTION_MARK = re.compile("[?¿？؟]")
# Their sentences skip these as they skip "could you", but these make no question a request.
_NO_COURTESY = frozenset({
    "noch", "gerade", "momentan", "im moment", "derzeit", "aktuell", "jetzt", "doch", "est ce que",
    "est-ce que",
})  # fmt: skip
# With no verb, "Licht noch an" tells or asks how it is.
_HOW_IT_STILL_IS = re.compile(
    r"(?!.*\b(?:mach|schalt|stell|dreh|fahr|bitte))"
    r".*\b(?:noch|gerade|momentan|im moment|derzeit|aktuell) (?:\w+ ){0,3}(?:an|aus|auf|zu)\W*"
)
_UNIT = re.compile(r"(?i)[%°]|\b(?:pro[cz]ent|p(?:ou|e|o)r ?ci?ento?|grad(?:en|os|i|er)?|degrés)\b")
_MOST_CLAUSES, _MOST_WORDS, _MOST_SHARED_WORDS = 4, 24, 4


class StockReading:
    """Reads one speaker's texts in one language."""

    def __init__(self, language: str, house: Surroundings, context: SpeakerContext) -> None:
        self._recognizer = recognizer_for(language)
        self._names = house_names(house.view)
        self._house = house
        self._context = context

    def of(self, text: str) -> Interpretation | None:
        found = self._one_clause(text)
        if found is None or found.frame.unread:
            found = self._several_clauses(text) or found
        return _in_doubt(found) if found and self._only_asks(text) else found

    def _one_clause(self, text: str) -> Interpretation | None:
        matches = self._in_order(self._recognizer.matches(text, self._names), text)
        readings = [(it, found) for it in matches if (found := self._resolved(it, text))]
        if not readings:
            return None
        first = readings[0][0]
        # To Home Assistant, opening a cover and locking a lock are the same intent.
        if opening := next((it for match, it in readings if _would_open(match, it)), None):
            return opening
        alike = [(match, it) for match, it in readings if match.intent == first.intent]
        chosen, best = next(((match, it) for match, it in alike if not it.frame.unread), alike[0])
        is_a_fallback = first.intent != matches[0].intent and first.rank != matches[0].rank
        has_a_rival = any(
            match.rank == chosen.rank and _differ(found, best) for match, found in readings
        )
        return _in_doubt(best) if is_a_fallback or has_a_rival else best

    def _in_order(self, matches: list[Match], text: str) -> list[Match]:
        """A title is the last resort, since it takes any words."""
        plain = [it for it in matches if not it.free_text] or matches
        # In Italian, "turn off the TV" is also a way to mute it.
        off = {it.rank for it in plain if it.intent == "HassTurnOff"}
        plain = [it for it in plain if not (it.intent == "HassMediaPlayerMute" and it.rank in off)]
        asks = bool(_QUESTION_MARK.search(text))
        # "The light" is this room's, though a device in another room be called just that.
        return sorted(
            plain,
            key=lambda it: (
                not (asks and it.intent in _QUESTIONS),
                not (self._context.room and is_about_a_kind_here(it) and _is_generic(it, plain)),
                it.rank,
                it.intent not in _QUESTIONS,
            ),
        )

    def _resolved(self, match: Match, text: str) -> Interpretation | None:
        if COMMAND_FOR_LATER in match.slots:
            return self._for_later(match, text)
        sentence, context = Sentence(text, words_of(text), False, text), self._context_for(match)
        frames = list(frames_of(match, text, self._names, self._recognizer.locale))
        for frame in frames:
            if frame.unread == ("here",) and not context.room:  # The resolver asks, if it must.
                frame = frame._replace(unread=())
            if found := _bound(frame, self._house, sentence, context):
                # Assist keeps this "all" to the speaker's room, so they may be used to that.
                return _in_doubt(found) if match.says_all and context.room else found
        return _no_such_timer(frames, context)

    def _context_for(self, match: Match) -> SpeakerContext:
        """A room in a sentence about timers keeps it to those that ring there."""
        context = replace(self._context, asked=None)
        if "Timer" not in match.intent or "area" not in match.slots:
            return context
        where = self._house.names.place(match.slots["area"].words, None)
        there = (it for it in context.timers if where and it.place.room in where.rooms)
        return replace(context, timers=tuple(there))

    def _for_later(self, match: Match, text: str) -> Interpretation | None:
        """Assist runs a command after a delay by a timer. Dobby schedules it."""
        when = when_of(("in", *length_in(match)), self._house.calendar.today)
        command = self._one_clause(match.slots[COMMAND_FOR_LATER])
        if not (when and command) or (command.frame.unread and "query" in command.frame.slots):
            return None
        is_last = text.rstrip(" .!?").endswith(match.slots[COMMAND_FOR_LATER])
        if command.frame.kind is FrameKind.ANNOUNCE and not is_last:
            return None  # The time in "announce dinner in ten minutes" is part of the message.
        if not isinstance(command.intent, RunCommands | RunScene | WhichDevice | Confirm):
            return command if isinstance(command.intent, FixedReply) else None
        frame = Frame(FrameKind.TIMED_COMMAND, source=Source.STOCK, unread=command.frame.unread)
        return Interpretation(RunLater(command.intent, when), frame, command.frames)

    def _several_clauses(self, text: str) -> Interpretation | None:
        """Commands that are joined by the language's "and". Two may share their verb."""
        joiner = self._recognizer.locale.list_patterns["standard"]["2"].format("", "").strip()
        clauses = re.split(rf",? {re.escape(joiner)} |, ", text, flags=re.IGNORECASE)
        if not 1 < len(clauses) <= _MOST_CLAUSES or len(text.split()) > _MOST_WORDS:
            return None
        ways = _sharing_words(*clauses) if len(clauses) == 2 else [[it] for it in clauses]
        run, parts, settings_given = NO_COMMANDS, list[Frame](), 0
        for wordings in ways:
            found = next(filter(_is_plain, map(self._one_clause, wordings)), None)
            if found is None or not isinstance(found.intent, RunCommands):
                return found
            run, parts = run + found.intent, [*parts, *found.frames]
            settings_given += any(it.arguments for it in found.intent.commands)
        whole = Interpretation(run, Frame(FrameKind.CLAUSES, source=Source.STOCK), tuple(parts))
        # In "study to 20 and kitchen to 22 degrees", the first by itself is a brightness.
        setting = {it.tool.action.name for it in run.commands if it.arguments}
        lacks_a_unit = len(_UNIT.findall(text)) < settings_given
        return _in_doubt(whole) if len(setting) > 1 and lacks_a_unit else whole

    def _only_asks(self, text: str) -> bool:
        """ "Lamp on?" may be a question, and "could you turn the lamp on?" is not."""
        if not _QUESTION_MARK.search(text):
            return bool(_HOW_IT_STILL_IS.fullmatch(unaccented(text)))
        words = " ".join(re.findall(r"[\w'-]+", unaccented(text).replace("’", "'")))
        courtesies = (it for it in self._recognizer.skip_words if it not in _NO_COURTESY)
        return not any(f" {it} " in f" {words} " for it in courtesies)


def _bound(
    frame: Frame, house: Surroundings, sentence: Sentence, context: SpeakerContext
) -> Interpretation | None:
    def parser(kind: object, sentence: Sentence, lexicon: object) -> Iterator[Frame]:
        return iter([frame] if kind is frame.kind else [])

    request = Resolver(parser, house, sentence, context)
    found = request.read(FrameKind(frame.kind))
    if found or frame.kind is not FrameKind.QUESTION or "device" in frame.slots:
        return found
    why = missing_for(frame, request)
    return Interpretation(FixedReply(why), frame) if why else None


def _sharing_words(first: str, second: str) -> list[list[str]]:
    """Each clause as it stands, and then with the other's beginning or ending."""
    before, after = first.split(), second.split()
    endings = range(1, min(len(after), _MOST_SHARED_WORDS + 1))
    beginnings = range(min(len(before) - 1, _MOST_SHARED_WORDS), 0, -1)
    return [
        [first, *(" ".join((first, *after[-count:])) for count in endings)],
        [second, *(" ".join((*before[:count], second)) for count in beginnings)],
    ]


def _is_plain(found: Interpretation | None) -> bool:
    """Whether it is a command with no free text, which could hold any words, or else a refusal."""
    if found is None or not {"query", "item", "text"}.isdisjoint(found.frame.slots):
        return False
    return isinstance(found.intent, RunCommands) or NEVER in found.frame.means


def _no_such_timer(frames: Sequence[Frame], context: SpeakerContext) -> Interpretation | None:
    if not frames or frames[0].kind is not FrameKind.KITCHEN_TIMER:
        return None
    none_like_it = say("I have no timer like that, so I changed nothing.")
    reply = none_like_it if context.timers else say("No timer is running.")
    return Interpretation(FixedReply(reply), frames[0]._replace(unread=()))


def _is_generic(match: Match, matches: Sequence[Match]) -> bool:
    return any(it.named and it.intent == match.intent for it in matches)


def _would_open(match: Match, found: Interpretation) -> bool:
    is_a_cover = match.named is not None and match.named.domain == "cover"
    return is_a_cover and match.intent == "HassTurnOn" and NEVER in found.frame.means


def _differ(one: Interpretation, other: Interpretation) -> bool:
    """Whether both would move something, and not the same thing."""
    are_commands = isinstance(one.intent, RunCommands) and isinstance(other.intent, RunCommands)
    return are_commands and one.intent != other.intent


def _in_doubt(found: Interpretation) -> Interpretation:
    """So that it is put in exact words first, if it would change anything."""
    if found.frame.kind in (FrameKind.QUESTION, FrameKind.SIMPLE):
        return found
    return replace(found, frame=found.frame._replace(unread=found.frame.unread or ("?",)))
