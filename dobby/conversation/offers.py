"""From the likeliest meanings of a sentence to the one question that offers them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from dobby.conversation.exact_words import ExactWords, Worded
from dobby.conversation.exchange import Exchange
from dobby.conversation.policy import Policy, Refuse, Understood
from dobby.readings.latest import View
from dobby.services.command_lists import commands_in
from dobby.services.standing import StandingItems
from dobby.understanding.frames import AREA, Interpretation, Source
from dobby.understanding.intents import (
    Confirm,
    Guess,
    Intent,
    ManageStanding,
    RecentItems,
    RunCommands,
    RunLater,
    RunScene,
    WhichDevice,
    devices_in,
)
from dobby.understanding.parsers.templates import target_in
from dobby.values.decisions import Refusal
from dobby.wording import NOTHING, Message, capitalised, say, sentences

_MOST_CHOICES = 2
_POINTING = frozenset({"it", "them", "that", "those", "this", "these", "one"})


@dataclass(frozen=True, kw_only=True)
class Offers:
    """Makes a `Guess` of only such choices as its speaker could have asked for outright."""

    exact_words: ExactWords
    policy: Policy
    standing: StandingItems

    def of(
        self, meanings: Sequence[Interpretation], exchange: Exchange, asked_as: Message = NOTHING
    ) -> Guess | Refusal | None:
        """If the first meaning is refused, no other takes its place.

        `asked_as` is a parser's own question, which is kept if the meaning leaves nothing open.
        """
        first, *others = meanings
        if isinstance(worded := self._worded(first.intent, exchange), Refusal):
            return worded
        if not worded:
            return None
        is_whole = [it.intent for it in worded] == [first.intent]
        choices = [(first, it) for it in worded]
        for other in (it for it in others if not _doubt_in(it.intent)):
            more = self._worded(other.intent, exchange)
            choices += [] if isinstance(more, Refusal) else [(other, it) for it in more]
        distinct = {it.action: (meaning, it) for meaning, it in reversed(choices)}
        actions = [*dict.fromkeys(it.action for _, it in choices)][:_MOST_CHOICES]
        offered = [distinct[action][1] for action in actions]
        which = _device_in_doubt(first.intent)
        question = _question(offered, _doubt_in(first.intent), which)
        intents = [it.intent for it in offered]
        managed = [item for it in intents if isinstance(it, ManageStanding) for item in it.items]
        exchange.audience &= self.standing.audience(managed)
        meant = tuple(replace(distinct[it.action][0], intent=it.intent) for it in offered)
        return Guess(
            exchange.text,
            meant,
            _spelt_out(asked_as, offered[0], exchange) if asked_as and is_whole else question,
            _buttons(actions),
            _devices_named(intents, exchange.view),
            which,
            is_for_once=any(_follows_on(it, exchange.context.recent) for it in meant),
        )

    def _worded(self, intent: Intent, exchange: Exchange) -> list[Worded] | Refusal:
        worded, refusals = list[Worded](), list[Refusal]()
        for each in _settled(intent, exchange.view):
            if len(worded) >= (1 if _is_of_many(intent) else _MOST_CHOICES):
                break
            if not all(key in exchange.view.house.devices for key in devices_in(each)):
                continue
            outright = Understood((each,), Source.GRAMMAR, exchange.text)
            decision = self.policy.decide(outright, exchange.asker, exchange.context)
            found = (
                Refusal(decision.reason)
                if isinstance(decision, Refuse)
                else self.exact_words.of(each, exchange)
            )
            if isinstance(found, Refusal):
                refusals.append(found)
            else:
                worded += found
        return refusals[0] if refusals and not worded else worded


def _settled(intent: Intent, view: View) -> list[Intent]:
    """The intents that the answers to its own question would give, so that one yes is enough."""
    match intent:
        case Confirm():
            return _settled(intent.intent, view)
        case RunLater(what=WhichDevice() | Confirm() as what):
            each = _settled(what, view)
            return [
                replace(intent, what=it) for it in each if isinstance(it, RunCommands | RunScene)
            ]
        case WhichDevice(options=options):
            sets = [RunCommands((option,)) for option in options]
            if intent.many:
                devices = view.house.devices
                reached = tuple(it for it in options if devices[it.device].is_reached_by_all)
                unmarked = tuple(it.device for it in options if it not in reached)
                sets.insert(0, RunCommands(reached, unmarked))
            return [intent.before + it + intent.after for it in sets if it.commands]
    return [intent]


def _follows_on(meaning: Interpretation, recent: object) -> bool:
    """Whether it is about what was just spoken of, and its own words do not name that."""
    if isinstance(intent := meaning.intent, ManageStanding):
        return isinstance(recent, RecentItems) and any(it.id in recent.items for it in intent.items)
    slots = [frame.slots for frame in meaning.frames]
    is_named = any(AREA in it or not _POINTING.issuperset(target_in(it)[1]) for it in slots)
    return not is_named and not set(devices_in(intent)).isdisjoint(devices_in(recent))


def _device_in_doubt(intent: Intent) -> WhichDevice | None:
    match intent:
        case Confirm(intent=inner) | RunLater(what=inner):
            return _device_in_doubt(inner)
    return intent if isinstance(intent, WhichDevice) else None


def _is_of_many(intent: Intent) -> bool:
    which = _device_in_doubt(intent)
    return bool(which and which.many)


def _doubt_in(intent: Intent) -> Message:
    """A resolver's own question about what it would do, such as that 75 is not down."""
    inner = intent.what if isinstance(intent, RunLater) else intent
    return inner.question if isinstance(inner, Confirm) else NOTHING


def _question(offered: Sequence[Worded], doubt: Message, which: WhichDevice | None) -> Message:
    first, *others = offered
    question = say("Shall I {commands}?", commands=first.action)
    if doubt:
        question = sentences(say("I think you want me to {action}.", action=first.action), doubt)
    instead = (
        sentences(say("Or say “the second”, and I will {action}.", action=it.action), it.remark)
        for it in others
    )
    another = NOTHING
    if which and which.many:
        another = say("You can also name one, or a room.")
    elif which and len(which.options) > len({devices_in(it.intent) for it in offered}):
        another = say("You can also name another.")
    return sentences(question, first.remark, *instead, another)


def _spelt_out(asked_as: Message, offered: Worded, exchange: Exchange) -> Message:
    """A quoted sentence may leave unsaid which devices, how much, or what "it" is."""
    commands = offered.intent.commands if isinstance(offered.intent, RunCommands) else ()
    is_plain = len(commands) == 1 and not (commands[0].arguments or exchange.context.recent)
    would = NOTHING if is_plain else say("I would {action}.", action=offered.action)
    return sentences(asked_as, would, offered.remark)


def _buttons(actions: Sequence[Message]) -> tuple[Message, ...]:
    if len(actions) == 1:
        return say("Yes"), say("No")
    return *map(capitalised, actions), say("Neither")


def _devices_named(intents: Sequence[Intent], view: View) -> tuple[str, ...]:
    """Those that the question may name or hint at, which decides who may read it."""
    named = list[str]()
    for intent in intents:
        what = intent.what if isinstance(intent, RunLater) else intent
        named += (*devices_in(what), *(it.device for it in commands_in(what, view.house)))
        named += devices_in(intent)
        if isinstance(what, RunCommands):
            named += (*what.unmarked, *what.unable, *what.unlike)
    return tuple(key for key in dict.fromkeys(named) if key in view.house.devices)
