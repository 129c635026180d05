"""The weekly report, written by code. The whole family reads it, so it names no private device."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass

from dobby.house import rights
from dobby.house.model import House
from dobby.house.visibility import rooms_of
from dobby.readings.energy import Balance, EnergyTopic, Meters
from dobby.readings.energy_wording import BalanceWording, unobserved
from dobby.readings.latest import Readings
from dobby.record import totals
from dobby.record.connections import Queries
from dobby.record.lines import Reader
from dobby.thread.wording import CHANNELS, told_apart
from dobby.values.locale import Locale
from dobby.values.periods import Period
from dobby.values.requests import Channel, Outcome
from dobby.wording import (
    Message,
    all_of,
    capitalised,
    comma_list,
    grouped,
    lines,
    rough_duration,
    say,
    say_in,
    say_plural,
    sentences,
)

_MOST_NAMED, _LONGEST_SENTENCE = 5, 80
_CHATTY = 1000  # Changes a day.
_LEAST_DROPOUTS, _LEAST_AWAY = 3, 3600
_ENDED: Mapping[str, Callable[[int], Message]] = {
    Outcome.CONFIRMED: lambda count: say("{count} confirmed", count=count),
    Outcome.REFUSED: lambda count: say("{count} refused", count=count),
    Outcome.HELD: lambda count: say("{count} HELD", count=count),
    Outcome.NOT_KNOWN: lambda count: say("{count} NOT KNOWN", count=count),
    Outcome.SUPERSEDED: lambda count: say("{count} replaced", count=count),
    Outcome.UNVERIFIABLE: lambda count: say("{count} sent with no way to confirm", count=count),
    "pending": lambda count: say("{count} still open", count=count),
}


@dataclass(frozen=True)
class Bill:
    """How much the AI was used."""

    turns: int = 0
    tokens: int = 0

    def __add__(self, other: "Bill") -> "Bill":
        return Bill(self.turns + other.turns, self.tokens + other.tokens)

    @property
    def in_words(self) -> Message:
        return say_plural(
            "{count} turn and {tokens} tokens",
            "{count} turns and {tokens} tokens",
            self.turns,
            tokens=grouped(self.tokens),
        )


@dataclass(frozen=True)
class Unreliable:
    """How often one device let the house down."""

    failed: int  # Commands that ended HELD or NOT KNOWN.
    dropouts: int
    seconds_away: float


@dataclass(frozen=True, kw_only=True)
class Report:
    """The figures of one period's report."""

    period: Period
    commands: Mapping[str, Mapping[str, int]]  # By channel, and then by outcome.
    messages: int
    without_a_model: int  # Of those that were understood.
    not_understood: int
    bills: Mapping[str, Bill]  # By person. Dobby's own nightly pass is under "".
    unreliable: Mapping[str, Unreliable]
    chatty: Mapping[str, int]
    sentences: Mapping[str, int]
    energy: Balance | None = None


async def gathered(
    queries: Queries,
    readings: Readings,
    period: Period,
    reader: Reader | None,
    is_taught: Callable[[str], bool] = lambda _sentence: False,
) -> Report:
    """The report of what `reader` may see, or with None, of everything."""
    house = readings.house
    public = [key for key, it in house.devices.items() if it.visible_to is None]
    commands, failed = defaultdict[str, Counter[str]](Counter), Counter[str]()
    for channel, outcome, device, count in await totals.commands(queries, period, reader):
        commands[channel][outcome] += count
        if device and outcome in (Outcome.HELD, Outcome.NOT_KNOWN):
            failed[device] += count
    bills = defaultdict[str, Bill](Bill)
    for turn in await totals.turns(queries, period, _bill_readers(house, reader)):
        bills[turn.person] += Bill(1, turn.prompt_tokens + turn.completion_tokens)
    dropouts = await totals.dropouts(queries, period)
    replies = await totals.replies(queries, period, reader)
    troubles = {
        key: Unreliable(failed[key], *dropouts.get(key, (0, 0)))
        for key in public
        if not house.devices[key].often_offline
    }
    worst = sorted(troubles, key=lambda it: (-troubles[it].failed, -troubles[it].dropouts))
    changes = await totals.reports(queries, period, public)
    puzzles = await totals.puzzles(queries, period, readings.public_reader.ever_hidden)
    puzzles = Counter({text: count for text, count in puzzles.items() if not is_taught(text)})
    has_meters = house.energy.meters and set(house.energy.meters) <= set(public)
    return Report(
        period=period,
        commands={it: dict(commands[it].most_common()) for it in sorted(commands)},
        messages=replies.total(),
        without_a_model=replies[Channel.PHRASES],
        not_understood=replies["puzzled"],
        bills=dict(sorted(bills.items(), key=lambda it: -it[1].tokens)),
        unreliable={key: troubles[key] for key in worst if _is_notable(troubles[key])},
        chatty={k: n for k, n in changes.most_common() if n >= _CHATTY * period.seconds / 86400},
        sentences=dict(puzzles.most_common(_MOST_NAMED * 2)),
        energy=await Meters(queries, readings).balance(period) if has_meters else None,
    )


def family(house: House) -> tuple[str, ...]:
    """Those who have the whole house, and so read the report in the thread."""
    return tuple(it for it in house.people if rooms_of(house, it) is None)


def _bill_readers(house: House, reader: Reader | None) -> tuple[str, ...]:
    """A turn is counted only if all of these people may see it. An owner pays for every turn."""
    if reader is None or rights.is_an_owner(reader.person, house):
        return ()
    return (reader.person,) if reader.person else family(house)


def _is_notable(device: Unreliable) -> bool:
    is_often_away = device.dropouts >= _LEAST_DROPOUTS or device.seconds_away >= _LEAST_AWAY
    return bool(device.failed) or is_often_away


def worded(report: Report, house: House, locale: Locale) -> Message:
    unreliable = {key: all_of(_faults(it)) for key, it in report.unreliable.items()}
    chatty = {key: say("{count} changes", count=grouped(n)) for key, n in report.chatty.items()}
    return lines(
        say("The house's report, {period}.", period=locale.span(report.period)),
        _electricity(report, house, locale),
        *_commands(report),
        _messages(report),
        *_bills(report, house),
        say("Unreliable devices: {count}.", count=_or_none(len(unreliable))),
        *_devices(unreliable, house),
        say("Chatty devices: {count}.", count=_or_none(len(chatty))),
        *_devices(chatty, house),
        *_not_understood(report),
    )


def _electricity(report: Report, house: House, locale: Locale) -> Message | None:
    if report.energy is None:
        return None
    said = BalanceWording(report.energy, report.period, house.energy).about(EnergyTopic.USE)
    return sentences(said, unobserved(report.energy.unobserved, locale))


def _or_none(count: int) -> Message | int:
    return count or say_in("in place of the number 0", "none")


def _item(name: Message | str, remark: Message) -> Message:
    return say("• {name}: {remark}", name=name, remark=remark)


def _commands(report: Report) -> Iterator[Message]:
    total = sum(sum(outcomes.values()) for outcomes in report.commands.values())
    yield say("Commands: {count}.", count=_or_none(total))
    for channel, outcomes in report.commands.items():
        endings = comma_list(_ENDED[outcome](count) for outcome, count in outcomes.items())
        yield _item(CHANNELS.get(channel, channel), endings)


def _messages(report: Report) -> Message:
    if not report.messages:
        return say("Messages: none.")
    return say(
        "Messages: {count}, of which {plain} ({percent}%) needed no model.",
        count=report.messages,
        plain=report.without_a_model,
        percent=round(100 * report.without_a_model / report.messages),
    )


def _bills(report: Report, house: House) -> Iterator[Message]:
    yield say("AI: {bill}.", bill=sum(report.bills.values(), Bill()).in_words)
    for person, bill in report.bills.items():
        name = house.askers[person].name if person in house.askers else person
        yield _item(name or say("Nightly pass"), bill.in_words)


def _faults(device: Unreliable) -> Iterator[Message]:
    if device.failed:
        yield say_plural(
            "{count} command not confirmed", "{count} commands not confirmed", device.failed
        )
    if device.dropouts:
        yield say_plural(
            "{count} drop-out ({length})",
            "{count} drop-outs ({length})",
            device.dropouts,
            length=rough_duration(device.seconds_away),
        )


def _devices(remarks: Mapping[str, Message], house: House) -> list[Message]:
    keys = list(remarks)[:_MOST_NAMED]
    named = zip(told_apart(house, keys), keys, strict=True)
    return [_item(capitalised(name), remarks[key]) for name, key in named]


def _not_understood(report: Report) -> Iterator[Message]:
    yield say("Not understood: {count}.", count=_or_none(report.not_understood))
    for text, count in report.sentences.items():
        short = " ".join(text.split())[:_LONGEST_SENTENCE]
        if count > 1:
            yield say("• “{sentence}” ({count} times)", sentence=short, count=count)
        else:
            yield say("• “{sentence}”", sentence=short)
    if report.sentences:
        yield say("You can teach me these on the Phrasebook page.")
