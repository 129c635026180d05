"""The weekly report, written by code. The whole family reads it, so it names no private device."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from dobby.house import rights
from dobby.house.model import House
from dobby.house.visibility import rooms_of
from dobby.readings.latest import Readings
from dobby.record import totals
from dobby.record.connections import Queries
from dobby.record.lines import Reader
from dobby.thread.wording import CHANNELS, MARKS, told_apart
from dobby.values.locale import Locale
from dobby.values.periods import Period
from dobby.values.requests import Channel, Outcome
from dobby.values.text import capital, counted, listing
from dobby.wording import rough_duration

_MOST_NAMED, _LONGEST_SENTENCE = 5, 80
_CHATTY = 1000  # Changes a day.
_LEAST_DROPOUTS, _LEAST_AWAY = 3, 3600
_ENDED = {
    Outcome.CONFIRMED: "confirmed",
    Outcome.REFUSED: "refused",
    Outcome.SUPERSEDED: "replaced",
    Outcome.UNVERIFIABLE: "sent with no way to confirm",
}


@dataclass(frozen=True)
class Bill:
    turns: int = 0
    tokens: int = 0

    def __add__(self, other: "Bill") -> "Bill":
        return Bill(self.turns + other.turns, self.tokens + other.tokens)

    def __str__(self) -> str:
        return f"{counted(self.turns, 'turn')} and {self.tokens:,} tokens"


@dataclass(frozen=True)
class Unreliable:
    failed: int  # Commands that ended HELD or NOT KNOWN.
    dropouts: int
    seconds_away: float


@dataclass(frozen=True, kw_only=True)
class Report:
    period: Period
    commands: Mapping[str, Mapping[str, int]]  # By channel, and then by outcome.
    messages: int
    without_a_model: int  # Of those that were understood.
    not_understood: int
    bills: Mapping[str, Bill]  # By person. Dobby's own nightly pass is under "".
    unreliable: Mapping[str, Unreliable]
    chatty: Mapping[str, int]
    sentences: Mapping[str, int]


async def gathered(
    queries: Queries, readings: Readings, period: Period, reader: Reader | None
) -> Report:
    """It counts only what `reader` may see, or with None, everything."""
    house = readings.house
    public = [key for key, it in house.devices.items() if it.visible_to is None]
    commands, failed = defaultdict[str, Counter[str]](Counter), Counter[str]()
    for channel, outcome, device, count in await totals.commands(queries, period, reader):
        commands[channel][outcome] += count
        if device and outcome in (Outcome.HELD, Outcome.NOT_KNOWN):
            failed[device] += count
    bills = defaultdict[str, Bill](Bill)
    for it in await totals.turns(queries, period, _bill_readers(house, reader)):
        bills[it.person] += Bill(1, it.prompt_tokens + it.completion_tokens)
    dropouts = await totals.dropouts(queries, period)
    replies = await totals.replies(queries, period, reader)
    troubles = {
        key: Unreliable(failed[key], *dropouts.get(key, (0, 0)))
        for key in public
        if not house.devices[key].often_offline
    }
    worst = sorted(troubles, key=lambda it: (-troubles[it].failed, -troubles[it].dropouts))
    changes = await totals.reports(queries, period, public)
    sentences = await totals.puzzles(queries, period, readings.public_reader.ever_hidden)
    return Report(
        period=period,
        commands={it: dict(commands[it].most_common()) for it in sorted(commands)},
        messages=replies.total(),
        without_a_model=replies[Channel.PHRASES],
        not_understood=replies["puzzled"],
        bills=dict(sorted(bills.items(), key=lambda it: -it[1].tokens)),
        unreliable={key: troubles[key] for key in worst if _is_notable(troubles[key])},
        chatty={k: n for k, n in changes.most_common() if n >= _CHATTY * period.seconds / 86400},
        sentences=dict(sentences.most_common(_MOST_NAMED * 2)),
    )


def family(house: House) -> tuple[str, ...]:
    """Those who have the whole house, and so read the report in the thread."""
    return tuple(it for it in house.people if rooms_of(house, it) is None)


def _bill_readers(house: House, reader: Reader | None) -> tuple[str, ...]:
    """Those from whom a turn must hide nothing, to be counted. An owner pays for every turn."""
    if reader is None or rights.is_an_owner(reader.person, house):
        return ()
    return (reader.person,) if reader.person else family(house)


def _is_notable(it: Unreliable) -> bool:
    return bool(it.failed) or it.dropouts >= _LEAST_DROPOUTS or it.seconds_away >= _LEAST_AWAY


def worded(report: Report, house: House, locale: Locale) -> str:
    total = sum(sum(it.values()) for it in report.commands.values())
    lines = [f"The house's report, {locale.span(report.period)}.", f"Commands: {total or 'none'}."]
    for channel, outcomes in report.commands.items():
        ends = (f"{count} {_ending(outcome)}" for outcome, count in outcomes.items())
        lines.append(f"• {CHANNELS.get(channel, channel)}: {', '.join(ends)}")
    lines += [_messages(report), f"AI: {sum(report.bills.values(), Bill())}."]
    for person, bill in report.bills.items():
        name = house.askers[person].name if person in house.askers else person or "Nightly pass"
        lines.append(f"• {name}: {bill}")
    unreliable = {key: listing(_faults(it)) for key, it in report.unreliable.items()}
    lines += _devices("Unreliable devices", unreliable, house)
    lines += _devices(
        "Chatty devices", {k: f"{n:,} changes" for k, n in report.chatty.items()}, house
    )
    lines.append(f"Not understood: {report.not_understood or 'none'}.")
    for text, count in report.sentences.items():
        short = " ".join(text.split())[:_LONGEST_SENTENCE]
        lines.append(f"• “{short}”" + f" ({count} times)" * (count > 1))
    return "\n".join(lines)


def _ending(outcome: str) -> str:
    return (
        "still open"
        if outcome == "pending"
        else _ENDED.get(Outcome(outcome), MARKS[Outcome(outcome)])
    )


def _messages(report: Report) -> str:
    if not report.messages:
        return "Messages: none."
    share = report.without_a_model / report.messages
    return (
        f"Messages: {report.messages}, of which {report.without_a_model} ({share:.0%}) needed no"
        " model."
    )


def _faults(it: Unreliable) -> Iterator[str]:
    if it.failed:
        yield f"{counted(it.failed, 'command')} not confirmed"
    if it.dropouts:
        yield f"{counted(it.dropouts, 'drop-out')} ({rough_duration(it.seconds_away)})"


def _devices(title: str, remarks: Mapping[str, str], house: House) -> list[str]:
    keys = list(remarks)[:_MOST_NAMED]
    named = zip(told_apart(house, keys), keys, strict=True)
    return [
        f"{title}: {len(remarks) or 'none'}.",
        *(f"• {capital(name)}: {remarks[key]}" for name, key in named),
    ]
