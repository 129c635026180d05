"""Sentences about the schedules, watches and breaches that there are already."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import date

from dobby.understanding.english.time_phrases import When, when_of
from dobby.understanding.english.time_words import in_digits, length
from dobby.understanding.english.words import Sentence, Words, stem, words_of
from dobby.understanding.intents import (
    FixedReply,
    ManageStanding,
    RecentItems,
    StandingAction,
    StandingItem,
    StandingKind,
)
from dobby.understanding.parsers import grammar
from dobby.understanding.parsers.templates import Rules, Slots, Template, target_in
from dobby.understanding.resolve.answers import by_ordinal
from dobby.understanding.resolve.names import Closeness, Fit
from dobby.understanding.resolve.quotations import QUOTES
from dobby.understanding.resolve.targets import Reach, Targets
from dobby.values.text import folded
from dobby.wording import Message, say

_ITEM, _WHEN = "<item:any>", "<when:any>"
_WATCHING = f"watching [for] {_ITEM} <noun=watch>"
_RULES: Rules[StandingAction] = Rules(
    [
        (
            "what is (scheduled|planned|coming up) [<when:any>] <noun=schedule> <all=yes>"
            "|what (have|did) (i|we|you) (scheduled|schedule) <noun=schedule> <all=yes>",
            StandingAction.LIST,
        ),
        ("what are (you|we) watching [for] <noun=watch> <all=yes>", StandingAction.LIST),
        (
            "(list|show [me]|what (is|are)|tell me [about]|(are|is) there [any|a]|do (i|we) have"
            f" [any|a]|any) {_ITEM} [set|running] <shy=yes>",
            StandingAction.LIST,
        ),
        (
            f"(what|which) {_ITEM} (do (i|we) have|(are|is) (there|set|running|active|standing))"
            " [set] <shy=yes>",
            StandingAction.LIST,
        ),
        (
            f"(when|what time) (is|does|will) {_ITEM} [next] [run|fire|due|end|start|come on]"
            " [next] <shy=yes>",
            StandingAction.LIST,
        ),
        (
            f"how (long|much (time|longer)) [is] [left] (on|for|until) {_ITEM} <shy=yes>",
            StandingAction.LIST,
        ),
        (
            "(schedules <noun=schedule>|timers <noun=timer>|watches"
            " <noun=watch>|(breaches|alerts) <noun=breach>) <all=yes>",
            StandingAction.LIST,
        ),
        (
            "(suggest|recommend) [some|any|a] (watches|watch|alerts)"
            "|what should (i|we|you) (watch|be watching) [for]|[any|show] suggested watches",
            StandingAction.SUGGEST,
        ),
        (
            f"(pause|suspend|disable|hold|mute|deactivate) ({_ITEM}|{_WATCHING}) [{_WHEN}]"
            f"|put {_ITEM} on hold [{_WHEN}]",
            StandingAction.PAUSE,
        ),
        (
            "(resume|unpause|enable|reenable|re enable|reactivate|unskip|restart|(turn|switch)"
            f" on) ({_ITEM}|{_WATCHING}) [again]|(turn|switch) {_ITEM} on [again]",
            StandingAction.RESUME,
        ),
        (
            f"skip [[the] next] [{_ITEM}] [{_WHEN}|once|this time|next time|this once] [only]"
            f"|skip {_WHEN} {_ITEM}|skip [the] next (one|run|time) [of {_ITEM}]",
            StandingAction.SKIP,
        ),
        (
            f"((dont|do not) (run|do)|cancel|no) ({_ITEM} {_WHEN}|{_WHEN} {_ITEM})",
            StandingAction.SKIP,
        ),
        (
            "(remove|delete|cancel|scrap|drop|forget [about]|get rid of|clear|unschedule)"
            f" {_ITEM}|(stop|quit) {_WATCHING}",
            StandingAction.REMOVE,
        ),
        (
            f"((stop|end|(turn|switch) off) {_ITEM}|(turn|switch) {_ITEM} off) [{_WHEN}]",
            StandingAction.STOP,
        ),
        (
            f"rename {_ITEM} (to|as) <text:any>|(call|name) (it|that) <text:any> <recent=yes>",
            StandingAction.RENAME,
        ),
        (
            f"(move|reschedule|shift|push [back]) {_ITEM} [back] (to|for|until) <time:any>"
            f"|(change|set|make|switch) {_ITEM} [to] {_WHEN} [instead]",
            StandingAction.MOVE,
        ),
        (f"make {_ITEM} <text:any> instead [of <was:any>]", StandingAction.CHANGE),
        (
            f"(make|move|push|shift|start) {_ITEM} [back] <more:any> (later|earlier <sign=-1>)"
            " <whole=yes>",
            StandingAction.EXTEND,
        ),
        ("(add|another|extend [it] by) <more:any> <recent=yes>", StandingAction.EXTEND),
        (f"make {_ITEM} <text:any> <length=yes>", StandingAction.CHANGE),
        (
            "(no [i meant|make it|make that]|i meant|make (it|that)) <time:any> [instead]"
            " <recent=yes>",
            StandingAction.MOVE,
        ),
        (
            f"stop (telling|alerting|warning) (me|us) about {_ITEM} <noun=watch>",
            StandingAction.REMOVE,
        ),
        (
            f"(is [there] anything|what is) scheduled for {_ITEM} <noun=schedule> <all=yes>",
            StandingAction.LIST,
        ),
        (
            f"((push|put) {_ITEM} back|delay {_ITEM}) [by] <more:any> <whole=yes>",
            StandingAction.EXTEND,
        ),
        (
            f"(make|have|let|set|change) {_ITEM} [to] (end|finish|stop|go off|turn off) <end:any>"
            f"|(move|change|set) the end (of|for) {_ITEM} to <end:any>"
            f"|extend {_ITEM} (to|until|till) <end:any>",
            StandingAction.MOVE,
        ),
        (
            f"(make|have|let) {_ITEM} (end|finish|stop) <more:any> (later|earlier <sign=-1>)"
            f"|(make|let) {_ITEM} [run|last] <more:any> (longer|shorter <sign=-1>)"
            f"|shorten {_ITEM} by <more:any> <sign=-1>",
            StandingAction.EXTEND,
        ),
        (f"never mind [about] {_ITEM}", StandingAction.REMOVE),
        (
            "(show [me]|list) (everything|what) [that] is scheduled <noun=schedule> <all=yes>",
            StandingAction.LIST,
        ),
        (f"extend {_ITEM} (by|for) <more:any>|add <more:any> to {_ITEM}", StandingAction.EXTEND),
        (
            f"(change|set|make|edit|update) {_ITEM} to <text:any> [instead [of <was:any>]]",
            StandingAction.CHANGE,
        ),
        (
            f"(acknowledge|acknowledged|ack|dismiss) [{_ITEM}]|clear {_ITEM} <shy=yes>"
            "|(got it|noted|seen it|i know) <shy=yes>",
            StandingAction.ACKNOWLEDGE,
        ),
        (f"snooze [{_ITEM}] [{_WHEN}|<more:any>]", StandingAction.SNOOZE),
    ]
)
_NOUNS = {
    "schedule": (StandingKind.SCHEDULE, StandingKind.TIMER),
    "timer": (StandingKind.TIMER,),
    "countdown": (StandingKind.TIMER,),
    "watch": (StandingKind.WATCH,),
    "alert": (StandingKind.WATCH, StandingKind.BREACH),
    "warning": (StandingKind.WATCH, StandingKind.BREACH),
    "notification": (StandingKind.WATCH, StandingKind.BREACH),
    "breach": (StandingKind.BREACH,),
}
_WHEN_IT_ENDS = Template(
    "how (long|much (time|longer)) [is] left [(on|for) <device>]"
    "|when (will|does|is) <device> [going to] ((turn|go|switch|come) (on|off|back)|stop)"
)
_MORE = frozenset({"another", "more", "longer", "extra", "additional"})
_MORE_TIME = Template(  # Without the word that says "more".
    f"[(keep|leave|give|run|let|turn) {_ITEM} [stay|run] [on <way=on>|running <way=on>"
    "|going <way=on>|off <way=off>]] [for] <more:any>"
    f"|(keep|leave|turn) (on <way=on>|off <way=off>) {_ITEM} [for] <more:any>"
    f"|{_ITEM} (on <way=on>|off <way=off>) [for] <more:any>"
    f"|<more:any> (on|for) {_ITEM}"
)
_EXTEND = Template(f"extend {_ITEM} [by|for] <more:any>|add <more:any> (to|on) {_ITEM}")
_SCHEDULES = (StandingKind.SCHEDULE, StandingKind.TIMER)
_TAKES = {
    **dict.fromkeys((StandingAction.SKIP, StandingAction.MOVE, StandingAction.EXTEND), _SCHEDULES),
    **dict.fromkeys((StandingAction.ACKNOWLEDGE, StandingAction.SNOOZE), (StandingKind.BREACH,)),
    StandingAction.LIST: tuple(StandingKind),
}
_OWN_VERBS = (
    StandingAction.SKIP,
    StandingAction.RENAME,
    StandingAction.ACKNOWLEDGE,
    StandingAction.SNOOZE,
)  # No device takes these.
_IDLE = frozenset(
    {
        "the",
        "my",
        "our",
        "of",
        "for",
        "on",
        "about",
        "called",
        "named",
        "one",
        "that",
        "this",
        "a",
        *QUOTES,
    }
)
_ALL = frozenset({"all", "every", "everything", "both"})
_IT = (("it",), ("that",), ("them",), ("this",), ("that", "one"), ("those",))


def names_one(words: Words) -> bool:
    return any(stem(word) in _NOUNS for word in words)


@dataclass(frozen=True)
class StandingResolver:
    listed: Callable[[], Sequence[StandingItem]]
    targets: Targets
    today: date

    def read(self, sentence: Sentence) -> ManageStanding | FixedReply | None:
        declined = None
        for slots, (action, *_) in _RULES.matches(sentence.words):
            if sentence.doubtful and action not in (StandingAction.LIST, StandingAction.SUGGEST):
                continue
            when = self._when(slots, action)
            if when is None and not {"when", "time", "more", "end"}.isdisjoint(slots):
                continue
            if "length" in slots and not length(in_digits(slots["text"].words)):
                continue
            found = (
                ManageStanding(action)
                if action is StandingAction.SUGGEST
                else self._items(sentence, slots, action)
            )
            if isinstance(found, ManageStanding):
                text = sentence.quote(slots["text"].words).strip(QUOTES) if "text" in slots else ""
                return replace(found, when=when, text=text)
            declined = found or declined
        return declined

    def more_time(self, sentence: Sentence) -> ManageStanding | None:
        """For "keep the fan on ten more minutes", if a timer is running for it."""
        words = tuple(it for it in sentence.words if it not in _MORE)
        found = list(_EXTEND.matches(words)) if words[:1] in (("extend",), ("add",)) else []
        if words and words != sentence.words:
            found += _MORE_TIME.matches(words)
        for slots in found:
            if sentence.doubtful or not (when := self._when(slots, StandingAction.EXTEND)):
                continue
            # "Keep it on" is not about a timer that is to turn it on.
            contrary = f"turn_{slots.get('way', '')}"
            timers = [it for it in self.listed() if it.ends_with and contrary not in it.ends_with]
            if timers := self._meant(slots["item"].words if "item" in slots else (), timers):
                return ManageStanding(StandingAction.EXTEND, tuple(timers), when=when)
        return None

    def _meant(self, words: Words, timers: Sequence[StandingItem]) -> list[StandingItem]:
        recent = self.targets.context.recent
        if words and words not in _IT:
            rest = tuple(it for it in words if stem(it) not in ("timer", "countdown"))
            return _called(words, timers) or self._alike(rest, timers, by_device=True)
        if isinstance(recent, RecentItems):
            return [it for it in timers if it.id in recent.items]
        return [] if recent else list(timers)

    def about_a_timer(self, words: Words) -> ManageStanding | None:
        """For "when will the fan turn off?", if it has one."""
        for slots in _WHEN_IT_ENDS.matches(words):
            timers = [it for it in self.listed() if it.noun is StandingKind.TIMER]
            named = target_in(slots)[1]
            if timers := self._alike(named, timers, by_device=True) if named else timers:
                return ManageStanding(StandingAction.LIST, tuple(timers))
        return None

    def chosen(self, asked: ManageStanding, words: Words) -> ManageStanding | None:
        if grammar.ALL_OF_THEM.fits(words):
            return replace(asked, every=True)
        items = (
            by_ordinal(asked.items, words)
            or _called(words, asked.items)
            or self._alike(words, asked.items, by_device=True)
        )
        return replace(asked, items=tuple(items)) if items else None

    def _when(self, slots: Slots, action: StandingAction) -> When | None:
        if "more" in slots:
            more = when_of(("for", *slots["more"].words), self.today)
            if not (more and more.lasts):
                return None
            # A delay moves the whole schedule, and a length only its end.
            seconds = more.lasts * int(slots.get("sign", 1))
            return When(delay=seconds) if "whole" in slots else When(lasts=seconds)
        if "end" in slots:
            said = slots["end"].words
            end = when_of(said, self.today) or when_of(("at", *said), self.today)
            return When(until=end) if end and end.has_a_time and not end.days else None
        words = next((slots[it].words for it in ("when", "time") if it in slots), ())
        when = (
            when_of(words, self.today)
            or ("time" in slots and when_of(("at", *words), self.today))
            or None
        )
        if when is None or action is StandingAction.MOVE:
            return when
        if action in (StandingAction.SKIP, StandingAction.LIST):
            return when if not when.has_a_time and not when.lasts and not when.until else None
        return (
            when
            if when.is_now
            or (action is StandingAction.PAUSE and when == When(day=when.day, weekly=when.weekly))
            else None
        )

    def _items(
        self, sentence: Sentence, slots: Slots, action: StandingAction
    ) -> ManageStanding | FixedReply | None:
        words, recent = slots["item"].words if "item" in slots else (), self.targets.context.recent
        if (
            words[:1] in (("a",), ("an",)) and action is not StandingAction.LIST
        ):  # "Set a timer to ..."
            return None
        takes = _TAKES.get(action, (*_SCHEDULES, StandingKind.WATCH))
        said = [it for word in words for it in _NOUNS.get(stem(word), ())] or _NOUNS.get(
            slots.get("noun", ""), ()
        )
        if (
            action in (StandingAction.ACKNOWLEDGE, StandingAction.SNOOZE)
            and StandingKind.WATCH in said
        ):
            said = takes
        nouns = [it for it in said if it in takes]
        able = [it for it in self.listed() if it.noun in takes]
        if StandingKind.BREACH in nouns and any(it.noun is StandingKind.BREACH for it in able):
            nouns = [StandingKind.BREACH]
        if exact := _called(words, able):
            return ManageStanding(action, tuple(exact))
        if said and not nouns:
            return None
        able = [it for it in able if it.noun in (nouns or takes)]
        rest = tuple(it for it in words if it not in _IDLE | _ALL and stem(it) not in _NOUNS)
        is_plural = (
            "all" in slots
            or not _ALL.isdisjoint(words)
            or any(it != stem(it) and stem(it) in _NOUNS for it in words)
        )
        is_sure = bool(nouns) or (action in _OWN_VERBS and "shy" not in slots)
        if words in _IT or not rest:
            spoken = [
                it for it in able if isinstance(recent, RecentItems) and it.id in recent.items
            ]
            if spoken and not is_plural:
                return ManageStanding(action, tuple(spoken), every=True)
            is_meant = (is_sure and "recent" not in slots) or (
                action is StandingAction.ACKNOWLEDGE and able and not words
            )
            return (
                ManageStanding(action, tuple(able), is_plural, (nouns or takes)[0])
                if is_meant
                else None
            )
        if found := self._alike(rest, able, by_device=is_sure):
            return ManageStanding(action, tuple(found), is_plural, (nouns or takes)[0])
        if nouns and len(rest) < 5:
            return FixedReply(_none_like(nouns[0], sentence.quote(words)[:80]))
        return None

    def _alike(
        self, words: Words, items: Sequence[StandingItem], *, by_device: bool
    ) -> list[StandingItem]:
        """Without a word such as "timer", "stop the fan" must never be about the fan's timer."""
        parts = [it for it in self.targets.named(words, None) if it.reach is not Reach.IT]
        devices = {fit.key for part in parts for fit in (*_as_named(part.fits), *part.in_place)}
        if devices and not by_device:
            return []
        wanted = {stem(it) for it in words if it not in _IDLE}
        named = [it for it in items if wanted and wanted <= set(map(stem, words_of(it.name)))]
        return [it for it in items if it in named or not devices.isdisjoint(it.devices)]


def _none_like(kind: StandingKind, words: str) -> Message:
    match kind:
        case StandingKind.SCHEDULE:
            return say("I have no schedule like “{words}”, so I changed nothing.", words=words)
        case StandingKind.TIMER:
            return say("I have no timer like “{words}”, so I changed nothing.", words=words)
        case StandingKind.WATCH:
            return say("I have no watch like “{words}”, so I changed nothing.", words=words)
        case StandingKind.BREACH:
            return say("I have no breach like “{words}”, so I changed nothing.", words=words)


def _as_named(fits: list[Fit]) -> list[Fit]:
    """A device's whole name means that device, and no other of its kind or on its floor."""
    return [fit for fit in fits if fit.closeness is Closeness.EXACT] or fits


def _called(words: Words, items: Sequence[StandingItem]) -> list[StandingItem]:
    bare = [it for it in words if it not in QUOTES]
    ways = [bare, bare[1:] if bare[:1] in (["the"], ["my"], ["our"]) else bare]
    ways += [it[:-1] for it in ways if it and it[-1] in _NOUNS]
    for name in dict.fromkeys(folded("".join(it)) for it in ways if it):
        if found := [it for it in items if folded(it.name) == name]:
            return found
    return []
