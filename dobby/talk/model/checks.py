"""A model's choice, held against the sentence. A doubt becomes a question, never another choice."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from dobby.readings.latest import View
from dobby.talk.phrases import grammar
from dobby.talk.phrases.meanings import Command, Confirm, Order, Setting, Which
from dobby.talk.phrases.names import Closeness, Fit, Names
from dobby.talk.phrases.targets import closest
from dobby.talk.phrases.times import WEEKDAYS, in_digits
from dobby.talk.phrases.words import Sentence, Words, numbers_at, pauses_after, stem
from dobby.thread.many import imperatives

_NOT_NOW = re.compile(
    r"\b(dont|not|never|didnt|shouldnt|wont|without|if|unless|when|whenever|once|until|after|before"
    rf"|later|tomorrow|tonight|daily|said|says|told|asked|{'s?|'.join(WEEKDAYS)}s?|weekdays|weekends|sunset|sunrise"
    r"|seconds?|secs?|minutes?|mins?|hours?|oclock|\d [ap] ?m|noon|midnight|\d:\d\d|at \d+$"
    r"|every (day|morning|night|evening))\b"
)
_SPARING = re.compile(r"\b(except|apart from|other than|besides|but|leave|keep)\b")
_OPPOSITES = (
    ({"on"}, {"off"}),
    ({"open"}, {"close", "shut"}),
    ({"secure", "lock"}, {"unlock"}),
    ({"arm"}, {"disarm"}),
    ({"mute"}, {"unmute"}),
)
_ALL = frozenset({"all", "both", "every", "everything"})
_HARMLESS = frozenset(
    {"a", "an", "some", "more", "less", "no", "of", "little", "bit", "much", "with"}
)


def is_not_for_now(text: str) -> bool:
    """Whether it holds a negation, a condition, a time or somebody else's words."""
    return bool(_NOT_NOW.search(in_digits(Sentence.of(text).words)))


@dataclass(frozen=True)
class _Mention:
    """A run of words that the house knows."""

    fits: list[Fit]
    plural: bool
    many: bool
    strange: bool  # It is qualified by a word that the house does not know: "the attic lamp".
    spared: bool


def checked(
    commands: Sequence[Command], text: str, view: View, names: Names, setting: Setting
) -> Order | Which | Confirm:
    words = Sentence.of(text).words
    mentions = list(_mentions(words, names, setting))
    named = {
        fit.key
        for it in mentions
        for fit in it.fits
        if fit.closeness > Closeness.PLACED and not it.plural
    }
    is_a_sweep = len(commands) > 1 or not _ALL.isdisjoint(words)
    unmarked = tuple(
        it.device
        for it in commands
        if is_a_sweep
        and it.device not in named
        and not view.house.devices[it.device].reached_by_all()
    )
    commands = [it for it in commands if it.device not in unmarked]
    order = Order(tuple(commands), unmarked)
    if not commands:
        return order
    steps = imperatives(
        view.house, [(it.device, it.tool.action.name, it.arguments) for it in commands]
    )
    if is_not_for_now(text):
        return Confirm(f"I'm not sure that you want this now. Shall I {steps}?", order)
    for command in commands:
        rivals = _rivals(command, order, mentions, setting)
        if rivals is None or _is_reversed(command, words) or _is_bent(command, words, view):
            return Confirm(f"That is not quite what you said. Shall I {steps}?", order)
        if rivals and len(commands) == 1:
            return Which(tuple(Command(it, command.tool, command.arguments) for it in rivals))
        if rivals:
            return Confirm(f"That could mean other devices too. Shall I {steps}?", order)
    return order


def _mentions(words: Words, names: Names, setting: Setting) -> Iterator[_Mention]:
    def is_unknown(at: int) -> bool:
        if not 0 <= at < len(words) or names.knows(word := words[at]):
            return False
        return word.isalpha() and word not in grammar.VOCABULARY and word not in _HARMLESS

    def is_named(word: str) -> bool:
        return names.knows(word) and word not in ("the", "my", "our", "to", "do", "on", "off", "in")

    start = 0
    while start < len(words):
        end = start
        while (
            end < len(words)
            and is_named(words[end])
            and not (end > start and pauses_after(words[end - 1]))
        ):
            end += 1
        run = words[start:end]
        if any(not stem(word).isdigit() for word in run):
            place = names.place(run, setting.room)
            fits = names.these(None, Closeness.PLACED, place) if place else names.fits(run, None)
            fits = fits or names.these(names.group(run), Closeness.EXACT, None)
            where = words[end + 2 : end + 3] if words[end : end + 2] == ("in", "the") else ()
            if where and (
                within := names.place(words[end + 2 : end + 4], None) or names.place(where, None)
            ):
                fits = [fit for fit in fits if names.stands_in(fit.key, within)]
            yield _Mention(
                fits,
                plural=any(stem(it) != it and not stem(it).isdigit() for it in run),
                many=bool(names.group(run))
                or any(stem(it) != it for it in run)
                or not _ALL.isdisjoint(words),
                strange=(is_unknown(start - 1) and words[max(0, start - 2)] in ("the", "my", "our"))
                or (bool(where) and is_unknown(end + 2)),
                spared=bool(_SPARING.search(" ".join(words[max(0, start - 3) : start]))),
            )
        start = max(end, start + 1)


def _rivals(
    command: Command, order: Order, mentions: list[_Mention], setting: Setting
) -> list[str] | None:
    """The devices that the words fit as well as this one. None if the words are against it."""
    own = [it for it in mentions if any(fit.key == command.device for fit in it.fits)]
    if any(it.spared or it.strange for it in own):
        return None
    if not own:  # A vague wish may be met by anything, but words that name something else may not.
        others = [it for it in mentions if not it.spared]
        spoken_for = all(any(fit.key in order.devices for fit in it.fits) for it in others)
        return [] if spoken_for else None
    rivals: list[str] = []
    for mention in own:
        fits = closest([fit for fit in mention.fits if fit.device.kind is command.tool.kind])
        keys = [fit.key for fit in fits]
        here = [fit.key for fit in fits if setting.room and fit.room == setting.room]
        recent = [key for key in keys if setting.recent and key in setting.recent.devices]
        if command.device not in keys:
            return None
        if [command.device] in (keys, here, recent) or (mention.many and len(order.devices) > 1):
            return []
        rivals = keys
    return rivals


def _is_reversed(command: Command, words: Words) -> bool:
    chosen = set(command.tool.action.name.split("_"))
    return any(
        chosen & one and not other.isdisjoint(words) and one.isdisjoint(words)
        for pair in _OPPOSITES
        for one, other in (pair, pair[::-1])
    )


def _is_bent(command: Command, words: Words, view: View) -> bool:
    """A server's grammar turns 120 into the nearest number that it allows."""
    name = view.house.devices[command.device].name
    said = {
        abs(number)
        for at in range(len(words))
        for number, _ in numbers_at(words, at)
        if words[at] != "one"
    }
    said -= {float(it) for it in re.findall(r"\d+", name)}
    chosen = {abs(it) for it in command.arguments.values() if isinstance(it, int | float)}
    return bool(said and chosen - said)
