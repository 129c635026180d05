"""Sentences about the schedules, watches and breaches that there are already."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import date

from dobby.talk.phrases import grammar
from dobby.talk.phrases.meanings import Chore, Declined, Kept, Listed, Manage, Noun
from dobby.talk.phrases.names import Closeness, Fit
from dobby.talk.phrases.quotations import QUOTES
from dobby.talk.phrases.replies import by_ordinal
from dobby.talk.phrases.targets import Reach, Targets
from dobby.talk.phrases.templates import Rules, Slots, Template, target_in
from dobby.talk.phrases.times import in_digits, length
from dobby.talk.phrases.whens import When, when_of
from dobby.talk.phrases.words import Sentence, Words, stem, words_of
from dobby.values.text import folded

_ITEM, _WHEN = "<item:any>", "<when:any>"
_WATCHING = f"watching [for] {_ITEM} <noun=watch>"
_RULES: Rules[Chore] = Rules(
    [
        (
            "what is (scheduled|planned|coming up) [<when:any>] <noun=schedule> <all=yes>"
            "|what (have|did) (i|we|you) (scheduled|schedule) <noun=schedule> <all=yes>",
            Chore.LIST,
        ),
        ("what are (you|we) watching [for] <noun=watch> <all=yes>", Chore.LIST),
        (
            "(list|show [me]|what (is|are)|tell me [about]|(are|is) there [any|a]|do (i|we) have"
            f" [any|a]|any) {_ITEM} [set|running] <shy=yes>",
            Chore.LIST,
        ),
        (
            f"(what|which) {_ITEM} (do (i|we) have|(are|is) (there|set|running|active|standing))"
            " [set] <shy=yes>",
            Chore.LIST,
        ),
        (
            f"(when|what time) (is|does|will) {_ITEM} [next] [run|fire|due|end|start|come on]"
            " [next] <shy=yes>",
            Chore.LIST,
        ),
        (f"how (long|much (time|longer)) [is] [left] (on|for|until) {_ITEM} <shy=yes>", Chore.LIST),
        (
            "(schedules <noun=schedule>|timers <noun=timer>|watches"
            " <noun=watch>|(breaches|alerts) <noun=breach>) <all=yes>",
            Chore.LIST,
        ),
        (
            "(suggest|recommend) [some|any|a] (watches|watch|alerts)"
            "|what should (i|we|you) (watch|be watching) [for]|[any|show] suggested watches",
            Chore.SUGGEST,
        ),
        (
            f"(pause|suspend|disable|hold|mute|deactivate) ({_ITEM}|{_WATCHING}) [{_WHEN}]"
            f"|put {_ITEM} on hold [{_WHEN}]",
            Chore.PAUSE,
        ),
        (
            "(resume|unpause|enable|reenable|re enable|reactivate|unskip|restart|(turn|switch)"
            f" on) ({_ITEM}|{_WATCHING}) [again]|(turn|switch) {_ITEM} on [again]",
            Chore.RESUME,
        ),
        (
            f"skip [[the] next] [{_ITEM}] [{_WHEN}|once|this time|next time|this once] [only]"
            f"|skip {_WHEN} {_ITEM}|skip [the] next (one|run|time) [of {_ITEM}]",
            Chore.SKIP,
        ),
        (f"((dont|do not) (run|do)|cancel|no) ({_ITEM} {_WHEN}|{_WHEN} {_ITEM})", Chore.SKIP),
        (
            "(remove|delete|cancel|scrap|drop|forget [about]|get rid of|clear|unschedule)"
            f" {_ITEM}|(stop|quit) {_WATCHING}",
            Chore.REMOVE,
        ),
        (f"((stop|end|(turn|switch) off) {_ITEM}|(turn|switch) {_ITEM} off) [{_WHEN}]", Chore.STOP),
        (
            f"rename {_ITEM} (to|as) <text:any>|(call|name) (it|that) <text:any> <recent=yes>",
            Chore.RENAME,
        ),
        (
            f"(move|reschedule|shift|push [back]) {_ITEM} [back] (to|for|until) <time:any>"
            f"|(change|set|make|switch) {_ITEM} [to] {_WHEN} [instead]",
            Chore.MOVE,
        ),
        (f"make {_ITEM} <text:any> instead [of <was:any>]", Chore.CHANGE),
        (
            f"(make|move|push|shift|start) {_ITEM} [back] <more:any> (later|earlier <sign=-1>)"
            " <whole=yes>",
            Chore.EXTEND,
        ),
        ("(add|another|extend [it] by) <more:any> <recent=yes>", Chore.EXTEND),
        (f"make {_ITEM} <text:any> <length=yes>", Chore.CHANGE),
        (
            "(no [i meant|make it|make that]|i meant|make (it|that)) <time:any> [instead]"
            " <recent=yes>",
            Chore.MOVE,
        ),
        (f"stop (telling|alerting|warning) (me|us) about {_ITEM} <noun=watch>", Chore.REMOVE),
        (
            f"(is [there] anything|what is) scheduled for {_ITEM} <noun=schedule> <all=yes>",
            Chore.LIST,
        ),
        (f"((push|put) {_ITEM} back|delay {_ITEM}) [by] <more:any> <whole=yes>", Chore.EXTEND),
        (
            f"(make|have|let|set|change) {_ITEM} [to] (end|finish|stop|go off|turn off) <end:any>"
            f"|(move|change|set) the end (of|for) {_ITEM} to <end:any>"
            f"|extend {_ITEM} (to|until|till) <end:any>",
            Chore.MOVE,
        ),
        (
            f"(make|have|let) {_ITEM} (end|finish|stop) <more:any> (later|earlier <sign=-1>)"
            f"|(make|let) {_ITEM} [run|last] <more:any> (longer|shorter <sign=-1>)"
            f"|shorten {_ITEM} by <more:any> <sign=-1>",
            Chore.EXTEND,
        ),
        (f"never mind [about] {_ITEM}", Chore.REMOVE),
        (
            "(show [me]|list) (everything|what) [that] is scheduled <noun=schedule> <all=yes>",
            Chore.LIST,
        ),
        (f"extend {_ITEM} (by|for) <more:any>|add <more:any> to {_ITEM}", Chore.EXTEND),
        (
            f"(change|set|make|edit|update) {_ITEM} to <text:any> [instead [of <was:any>]]",
            Chore.CHANGE,
        ),
        (
            f"(acknowledge|acknowledged|ack|dismiss) [{_ITEM}]|clear {_ITEM} <shy=yes>"
            "|(got it|noted|seen it|i know) <shy=yes>",
            Chore.ACKNOWLEDGE,
        ),
        (f"snooze [{_ITEM}] [{_WHEN}|<more:any>]", Chore.SNOOZE),
    ]
)
_NOUNS = {
    "schedule": (Noun.SCHEDULE, Noun.TIMER),
    "timer": (Noun.TIMER,),
    "countdown": (Noun.TIMER,),
    "watch": (Noun.WATCH,),
    "alert": (Noun.WATCH, Noun.BREACH),
    "warning": (Noun.WATCH, Noun.BREACH),
    "notification": (Noun.WATCH, Noun.BREACH),
    "breach": (Noun.BREACH,),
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
_SCHEDULES = (Noun.SCHEDULE, Noun.TIMER)
_TAKES = {
    **dict.fromkeys((Chore.SKIP, Chore.MOVE, Chore.EXTEND), _SCHEDULES),
    **dict.fromkeys((Chore.ACKNOWLEDGE, Chore.SNOOZE), (Noun.BREACH,)),
    Chore.LIST: tuple(Noun),
}
_OWN_VERBS = (Chore.SKIP, Chore.RENAME, Chore.ACKNOWLEDGE, Chore.SNOOZE)  # No device takes these.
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
class Chores:
    listed: Callable[[], Sequence[Listed]]
    targets: Targets
    today: date

    def read(self, sentence: Sentence) -> Manage | Declined | None:
        declined = None
        for slots, (chore, *_) in _RULES.matches(sentence.words):
            if sentence.doubtful and chore not in (Chore.LIST, Chore.SUGGEST):
                continue
            when = self._when(slots, chore)
            if when is None and not {"when", "time", "more", "end"}.isdisjoint(slots):
                continue
            if "length" in slots and not length(in_digits(slots["text"].words)):
                continue
            found = Manage(chore) if chore is Chore.SUGGEST else self._items(sentence, slots, chore)
            if isinstance(found, Manage):
                text = sentence.quote(slots["text"].words).strip(QUOTES) if "text" in slots else ""
                return replace(found, when=when, text=text)
            declined = found or declined
        return declined

    def more_time(self, sentence: Sentence) -> Manage | None:
        """For "keep the fan on ten more minutes", if a timer is running for it."""
        words = tuple(it for it in sentence.words if it not in _MORE)
        found = list(_EXTEND.matches(words)) if words[:1] in (("extend",), ("add",)) else []
        if words and words != sentence.words:
            found += _MORE_TIME.matches(words)
        for slots in found:
            if sentence.doubtful or not (when := self._when(slots, Chore.EXTEND)):
                continue
            # "Keep it on" is not about a timer that is to turn it on.
            contrary = f"turn_{slots.get('way', '')}"
            timers = [it for it in self.listed() if it.ends_with and contrary not in it.ends_with]
            if timers := self._meant(slots["item"].words if "item" in slots else (), timers):
                return Manage(Chore.EXTEND, tuple(timers), when=when)
        return None

    def _meant(self, words: Words, timers: Sequence[Listed]) -> list[Listed]:
        recent = self.targets.setting.recent
        if words and words not in _IT:
            rest = tuple(it for it in words if stem(it) not in ("timer", "countdown"))
            return _called(words, timers) or self._alike(rest, timers, by_device=True)
        if isinstance(recent, Kept):
            return [it for it in timers if it.id in recent.items]
        return [] if recent else list(timers)

    def about_a_timer(self, words: Words) -> Manage | None:
        """For "when will the fan turn off?", if it has one."""
        for slots in _WHEN_IT_ENDS.matches(words):
            timers = [it for it in self.listed() if it.noun is Noun.TIMER]
            named = target_in(slots)[1]
            if timers := self._alike(named, timers, by_device=True) if named else timers:
                return Manage(Chore.LIST, tuple(timers))
        return None

    def chosen(self, asked: Manage, words: Words) -> Manage | None:
        if grammar.ALL_OF_THEM.fits(words):
            return replace(asked, every=True)
        items = (
            by_ordinal(asked.items, words)
            or _called(words, asked.items)
            or self._alike(words, asked.items, by_device=True)
        )
        return replace(asked, items=tuple(items)) if items else None

    def _when(self, slots: Slots, chore: Chore) -> When | None:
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
        if when is None or chore is Chore.MOVE:
            return when
        if chore in (Chore.SKIP, Chore.LIST):
            return when if not when.has_a_time and not when.lasts and not when.until else None
        return (
            when
            if when.is_now
            or (chore is Chore.PAUSE and when == When(day=when.day, weekly=when.weekly))
            else None
        )

    def _items(self, sentence: Sentence, slots: Slots, chore: Chore) -> Manage | Declined | None:
        words, recent = slots["item"].words if "item" in slots else (), self.targets.setting.recent
        if words[:1] in (("a",), ("an",)) and chore is not Chore.LIST:  # "Set a timer to ..."
            return None
        takes = _TAKES.get(chore, (*_SCHEDULES, Noun.WATCH))
        said = [it for word in words for it in _NOUNS.get(stem(word), ())] or _NOUNS.get(
            slots.get("noun", ""), ()
        )
        if chore in (Chore.ACKNOWLEDGE, Chore.SNOOZE) and Noun.WATCH in said:
            said = takes
        nouns = [it for it in said if it in takes]
        able = [it for it in self.listed() if it.noun in takes]
        if Noun.BREACH in nouns and any(it.noun is Noun.BREACH for it in able):
            nouns = [Noun.BREACH]
        if exact := _called(words, able):
            return Manage(chore, tuple(exact))
        if said and not nouns:
            return None
        able = [it for it in able if it.noun in (nouns or takes)]
        rest = tuple(it for it in words if it not in _IDLE | _ALL and stem(it) not in _NOUNS)
        is_plural = (
            "all" in slots
            or not _ALL.isdisjoint(words)
            or any(it != stem(it) and stem(it) in _NOUNS for it in words)
        )
        is_sure = bool(nouns) or (chore in _OWN_VERBS and "shy" not in slots)
        if words in _IT or not rest:
            spoken = [it for it in able if isinstance(recent, Kept) and it.id in recent.items]
            if spoken and not is_plural:
                return Manage(chore, tuple(spoken), every=True)
            is_meant = (is_sure and "recent" not in slots) or (
                chore is Chore.ACKNOWLEDGE and able and not words
            )
            return Manage(chore, tuple(able), is_plural, (nouns or takes)[0]) if is_meant else None
        if found := self._alike(rest, able, by_device=is_sure):
            return Manage(chore, tuple(found), is_plural, (nouns or takes)[0])
        if nouns and len(rest) < 5:
            return Declined(
                f"I have no {nouns[0]} like “{sentence.quote(words)[:80]}”, so I changed nothing."
            )
        return None

    def _alike(self, words: Words, items: Sequence[Listed], *, by_device: bool) -> list[Listed]:
        """Without a word such as "timer", "stop the fan" must never be about the fan's timer."""
        parts = [it for it in self.targets.named(words, None) if it.reach is not Reach.IT]
        devices = {fit.key for part in parts for fit in (*_as_named(part.fits), *part.in_place)}
        if devices and not by_device:
            return []
        wanted = {stem(it) for it in words if it not in _IDLE}
        named = [it for it in items if wanted and wanted <= set(map(stem, words_of(it.name)))]
        return [it for it in items if it in named or not devices.isdisjoint(it.devices)]


def _as_named(fits: list[Fit]) -> list[Fit]:
    """A device's whole name means that device, and no other of its kind or on its floor."""
    return [fit for fit in fits if fit.closeness is Closeness.EXACT] or fits


def _called(words: Words, items: Sequence[Listed]) -> list[Listed]:
    bare = [it for it in words if it not in QUOTES]
    ways = [bare, bare[1:] if bare[:1] in (["the"], ["my"], ["our"]) else bare]
    ways += [it[:-1] for it in ways if it and it[-1] in _NOUNS]
    for name in dict.fromkeys(folded("".join(it)) for it in ways if it):
        if found := [it for it in items if folded(it.name) == name]:
            return found
    return []
