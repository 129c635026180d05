"""Sentences that ask for a watch, or for an automation, which Dobby does not make."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from dobby.understanding.english.caveats import VERBS
from dobby.understanding.english.words import Sentence, Words, pauses_after, words_of
from dobby.understanding.intents import (
    Confirm,
    FixedReply,
    Intent,
    RunCommands,
    RunLater,
    RunScene,
    StartWatch,
    WhichDevice,
)
from dobby.understanding.parsers.templates import Rules, Template
from dobby.understanding.resolve.conditions import RULES, ConditionResolver, Found
from dobby.understanding.resolve.hour_ranges import hours_in
from dobby.understanding.resolve.targets import closest
from dobby.values.quantities import UNIT_WORDS
from dobby.wording import say, sentences

NO_AUTOMATIONS = say(
    "I don't act on what a device does: that is a job for an automation in Home Assistant"
    " (Settings, then Automations & scenes)."
)
_IF = (
    "(if|when|whenever|once|as soon as|any time|anytime|every time|each time|next time|in"
    " case|should)"
)
_TELL = (
    "((tell|notify|alert|warn|text|message|ping|remind|wake|buzz|call|nag|nudge) <who:any> [up]|let"
    " <who:any> know"
    "|(send|give) <who:any> (a|an) (notification|message|alert|text|warning|heads up|shout|ping)"
    "|send (a|an) (notification|message|alert|warning) [to <who:any>]"
    "|(i|we) (want|need|would like) to (know|be (told|notified|alerted|warned))"
    "|get [to] (know|(a|an) (alert|notification|warning|heads up|shout|ping))|know"
    "|be (told|notified|alerted|warned)"
    "|notify|alert|warn|shout|heads up)"
)
_A_WATCH = "[set up|set|add|create|make|start] [a|an] [new] (watch|alert) [out]"
_LOOK_AT = "(watch|monitor|keep an eye on)"
_ASKS: Rules[None] = Rules(
    (it, None)
    for it in (
        f"{_TELL} ({_IF}|about|of) <what:any>",
        f"{_IF} <what:any> [then] {_TELL}",
        f"{_LOOK_AT} <device> [and] {_TELL} {_IF} <what:any>",
        f"({_A_WATCH}|keep an eye out|look out|{_LOOK_AT}) [for|that|whether|:"
        f"|{_IF}|for {_IF}] <what:any>",
    )
)
_URGENT = Template(
    "[and] (even (at night|overnight|(in|during) [the] (night|quiet hours))|day or night|at any"
    " (hour|time)|urgently"
    "|[its|it is|make it|mark it] urgent|(break|breaking|ignore|ignoring|override) quiet hours"
    "|wake me [up] [if need be])"
)
_LEADS = frozenset(
    {
        "if",
        "when",
        "whenever",
        "once",
        "soon",
        "time",
        "anytime",
        "case",
        "should",
        "watch",
        "alert",
        "warn",
        "notify",
        "monitor",
        "eye",
        "look",
    }
)
_CONDITIONAL: Rules[None] = Rules(
    [(f"{_IF} <what:any> [then] <do:any>", None), (f"<do:any> {_IF} <what:any>", None)]
)
_EVERYONE = (
    ("us",),
    ("everyone",),
    ("everybody",),
    ("us", "all"),
    ("the", "family"),
    ("the", "adults"),
)
WATCH_WORDS = _ASKS.vocabulary | RULES.vocabulary | UNIT_WORDS | {"us", "everyone"}
_MOST_TRIES = 6


def may_ask_for_one(words: Words) -> bool:
    return not _LEADS.isdisjoint(words)


@dataclass(frozen=True)
class WatchResolver:
    conditions: ConditionResolver
    command: Callable[[Sentence], Intent | None]

    def asked_for(self, sentence: Sentence) -> StartWatch | FixedReply | None:
        words, urgent, declined = sentence.words, "wake" in sentence.words[:1], None
        if at := next((at for at in range(2, len(words)) if _URGENT.fits(words[at:])), None):
            words, urgent = words[:at], True
        first = next((at for at in range(1, len(words)) if pauses_after(words[at - 1])), 0)
        if first and hours_in(words[:first], self.conditions.today):  # "At night, tell me if ..."
            words = (*words[first:], *words[:first])
        for slots, _ in _ASKS.matches(words):
            if (tell := self._people(slots["who"].words if "who" in slots else ("me",))) is None:
                continue
            for found in filter(
                None, (it.read(slots["what"].words) for it in self._about(slots.get("device")))
            ):
                if isinstance(found, tuple):
                    return StartWatch(found, tell, urgent)
                declined = declined or FixedReply(found.reply, (found.device,))
        return declined

    def automation(self, sentence: Sentence) -> StartWatch | FixedReply | None:
        splits = [
            (it["what"].words, it["do"].words) for it, _ in _CONDITIONAL.matches(sentence.words)
        ]
        splits.sort(key=lambda it: it[1][0] not in VERBS)
        for what, do in splits[:_MOST_TRIES]:
            if isinstance(
                self.command(replace(sentence, words=do).plain()),
                RunCommands | RunScene | WhichDevice | Confirm | RunLater,
            ):
                found = self.conditions.read(what)
                if isinstance(found, tuple):
                    return StartWatch(found, instead=True)
                if "if" not in sentence.words:
                    offer = say("I can watch a device and tell you instead: say “tell me when …”.")
                    return FixedReply(sentences(NO_AUTOMATIONS, offer, say("I did nothing.")))
        return self._about_it(splits)

    def _about_it(self, splits: list[tuple[Words, Words]]) -> StartWatch | None:
        """In "when the garage is open, close it", the command leans on the condition."""
        for what, do in splits[:_MOST_TRIES]:
            found: Found | None = self.conditions.read(what) if do[0] in VERBS else None
            if isinstance(found, tuple):
                return StartWatch(found, instead=True)
        return None

    def _about(self, named: Words | None) -> Iterator[ConditionResolver]:
        parts = self.conditions.targets.named(named, None) if named else []
        if named is None:
            yield self.conditions
        elif len(parts) == 1:
            yield from (
                replace(self.conditions, device=it.key) for it in closest(parts[0].fits)[:3]
            )

    def _people(self, words: Words) -> tuple[str, ...] | None:
        if words in _EVERYONE:
            return ("everyone",)
        house = self.conditions.view.house
        known = {
            " ".join(words_of(it)): key
            for key, person in house.people.items()
            for it in (key, person.name)
        }
        said = " ".join(words).split(" and ")
        said = said if all(it in known for it in said) else [it for it in words if it != "and"]
        found = [known.get(it) or ("me" if it in ("me", "i") else "") for it in said]
        return tuple(found) if found and all(found) else None
