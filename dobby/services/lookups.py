"""Questions that only read. People, the model and outside agents all ask here."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from pydantic import Field as Described
from pydantic import ValidationError

from dobby.control.hass_queries import HassQueries
from dobby.devices.actions import Words
from dobby.devices.declaration import Arguments
from dobby.readings.energy import AskEnergy, EnergyTopic
from dobby.readings.energy_answers import EnergyAnswers, EnergyFigures
from dobby.readings.history import HistoryAnswers
from dobby.readings.history_request import AskHistory, HistoryKind, Subject
from dobby.readings.latest import View
from dobby.record import lines
from dobby.record.connections import RecordDown
from dobby.record.entries import Line, LineKind
from dobby.record.writer import Record
from dobby.thread.wording import reads
from dobby.understanding import device_search
from dobby.understanding.english.time_words import NoSuchDate
from dobby.understanding.english.words import QUOTES, Sentence, words_of
from dobby.understanding.intents import AskOutlook
from dobby.understanding.parsers.grammar import SEARCH
from dobby.understanding.resolve.periods import Calendar
from dobby.values.clock import Clock
from dobby.values.decisions import Refusal
from dobby.values.failures import BadInput
from dobby.values.periods import Period
from dobby.values.requests import Channel
from dobby.values.text import first_problem, listing
from dobby.wording import Message, say, sentences, speaker_label
from dobby.wording import lines as on_separate_lines

_MOST_FOUND, _MOST_SIFTED, _MOST_AHEAD = 8, 100, 4


@dataclass(frozen=True)
class LookupResult:
    """What a tool that only reads gives back to a model or an agent."""

    text: Message | str
    devices: tuple[str, ...] = ()  # Those that it is about, which decides who may read it.
    private: bool = False  # It may hold lines that only the asker can see.
    outside: bool = False  # It is an outside server's own answer.
    quotes_outside: bool = False  # It may hold what one once said.

    def holds_text(self, view: View) -> bool:
        """Whether it may quote somebody: an event, an item, a title or the thread."""
        kinds = (view.house.devices[key].kind for key in self.devices)
        return self.private or any(field.verbatim for kind in kinds for field in kind.fields)


@dataclass(frozen=True)
class Answer(LookupResult):
    """A result that is worded for a person to read, too."""

    text: Message


class Read(Arguments):
    """The arguments of `device_read`."""

    device: Words
    period: Words | None = Described(None, description="For a forecast or a calendar, as said")


class Find(Arguments):
    """The arguments of a search."""

    words: Words


class History(Arguments):
    """The arguments of `history`."""

    asks: HistoryKind
    device: Words | None = Described(None, description="Leave out for the whole house")
    state: Words | None = Described(None, description="Such as on, open or humidity")
    period: Words | None = Described(None, description="As said: last night, since Tuesday")


class Electricity(Arguments):
    """The arguments of `energy`."""

    asks: EnergyTopic
    period: Words | None = Described(None, description="As said. Leave out for right now")


class Lookups:
    """Reads the past, what is to come, the thread and the devices, as one person may see them."""

    def __init__(self, record: Record, hass_queries: HassQueries, clock: Clock) -> None:
        self._record = record
        self._hass_queries = hass_queries
        self._clock = clock

    async def past(self, view: View, past: AskHistory) -> Answer:
        await self._record.flush()
        history = HistoryAnswers(self._record.queries, view, self._clock.now())
        return Answer(await history.answer(past), past.devices)

    async def energy(self, view: View, asked: AskEnergy) -> Answer:
        return Answer(*await (await self._energy_answers(view, asked.period)).answer(asked))

    async def energy_figures(self, view: View, when: str | None) -> EnergyFigures | Refusal:
        """For a period in words, or with None, for this moment."""
        period = self._period(view, when, ahead=False) if when else None
        if period and period.start > self._clock.now():
            raise BadInput(say("That period has not begun yet."))
        return await (await self._energy_answers(view, period)).figures(period)

    async def _energy_answers(self, view: View, period: Period | None) -> EnergyAnswers:
        if period:
            await self._record.flush()
        return EnergyAnswers(self._record.queries, view, self._clock.now())

    async def ahead(self, view: View, asked: AskOutlook) -> Answer:
        now, said = self._clock.now(), []
        for key in asked.devices[:_MOST_AHEAD]:
            outlook = view.house.devices[key].kind.outlook
            last = view.locale.date(now) + timedelta(outlook.usual_days if outlook else 1)
            period = asked.period or Period(now, view.locale.at(last))
            said.append(await self._hass_queries.ahead(view, key, period))
        return Answer(sentences(*said), asked.devices)

    async def search(self, view: View, words: str) -> Answer:
        found = await lines.before(self._record.queries, view.reader, None, _MOST_SIFTED, words)
        found = [it for it in found if _is_worth_finding(it)]
        quoted = [_quoted(line, view) for line in found[-_MOST_FOUND:]]
        heading = (
            say("The newest {count}:", count=_MOST_FOUND) if len(found) > len(quoted) else None
        )
        nothing = say("Nothing in the thread has “{words}”.", words=words.strip(QUOTES))
        return Answer(
            on_separate_lines(heading, *quoted) or nothing,
            private=True,
            quotes_outside=any(map(is_from_outside, found)),
        )

    async def use(self, view: View, name: str, arguments: Mapping[str, Any]) -> LookupResult:
        tool = READERS[name]
        try:
            return await tool.run(self, view, tool.arguments.model_validate(arguments))
        except ValidationError as error:
            raise BadInput(f"That request cannot be read: {first_problem(error)}.") from None
        except RecordDown as failure:
            return Answer(failure.message)

    async def _read(self, view: View, asked: Read) -> LookupResult:
        key = known(view, asked.device)
        if asked.period and view.house.devices[key].kind.outlook:
            return await self.ahead(
                view, AskOutlook((key,), self._period(view, asked.period, ahead=True))
            )
        said = reads(view.house.devices[key], view[key], view.locale, with_parts=True)
        return Answer(said, (key,))

    async def _find(self, view: View, asked: Find) -> LookupResult:
        keys = device_search.likeliest(view, asked.words)
        shown = tuple(keys[: device_search.MOST])
        rows = [device_search.row(view, key) for key in shown]
        if more := len(keys) - len(shown):
            rows.append(f"{more} more fit. Give more words.")
        return LookupResult("\n".join(rows) or "No device fits those words.", shown)

    async def _history(self, view: View, asked: History) -> LookupResult:
        period = self._period(view, asked.period, ahead=False) if asked.period else None
        if asked.device is None and asked.asks is not HistoryKind.HAPPENED:
            raise BadInput("Name the device.")
        if asked.device is None:
            return await self.past(
                view, AskHistory(asked.asks, tuple(map(Subject, view.house.devices)), period)
            )
        key, state = known(view, asked.device), (asked.state or "").casefold()
        fields = view.house.devices[key].kind.fields
        subjects = {it.name: Subject(key, it.name) for it in fields}
        subjects |= {
            claim: Subject(key, field.name, claim)
            for field in fields
            for claim in field.meaning(view[key].report).claims
        }
        if state and state not in subjects:
            raise BadInput(f"For that device, “state” is {listing(subjects, 'or')}.")
        return await self.past(
            view, AskHistory(asked.asks, (subjects.get(state, Subject(key)),), period)
        )

    async def _energy(self, view: View, asked: Electricity) -> LookupResult:
        is_now = (asked.period or "now").casefold() in ("now", "right now")
        period = None if is_now else self._period(view, asked.period or "", ahead=False)
        return await self.energy(view, AskEnergy(asked.asks, period))

    async def _search(self, view: View, asked: Find) -> LookupResult:
        return await self.search(view, asked.words[:100])

    def _period(self, view: View, said: str, *, ahead: bool) -> Period:
        try:
            period = Calendar(self._clock.now(), view.locale).period(words_of(said), ahead=ahead)
        except NoSuchDate as impossible:
            raise BadInput(impossible.message) from None
        if period is None:
            raise BadInput(
                say("Give a period such as “today”, “last night” or “the last 3 hours”.")
            )
        return period


def _quoted(line: Line, view: View) -> Message:
    """The line as it was stored and searched, which is the text that a redaction looks for."""
    time, text = view.locale.when(line.at), str(line.text)[:200]
    return say(
        "{date}, {person}: “{text}”", date=time, person=speaker_label(line.speaker), text=text
    )


def is_from_outside(line: Line) -> bool:
    return line.kind is not LineKind.MESSAGE and bool(
        line.detail.get("outside") or line.kind is LineKind.BRIEF
    )


def _is_worth_finding(line: Line) -> bool:
    """False for a search, an agent's call, and whatever Dobby only read out or suggested."""
    if line.detail.get("call") or line.detail.get("redacted"):
        return False
    if line.kind is LineKind.REPLY:
        return bool(line.commands) or line.detail.get("via") == Channel.MODEL
    is_a_message = line.kind is LineKind.MESSAGE
    return not (is_a_message and SEARCH.fits(Sentence.of(str(line.text)[:300]).words))


def known(view: View, key: str) -> str:
    if key not in view.house.devices:
        raise BadInput(f"There is no device with the id “{key[:64]}”. Use device_find.")
    return key


@dataclass(frozen=True)
class ReadingTool:
    """A lookup, as it is offered to a model or an agent."""

    description: str
    arguments: type[Arguments]
    run: Callable[[Lookups, View, Any], Awaitable[LookupResult]]


READERS = {
    "device_read": ReadingTool("What a device reads now", Read, Lookups._read),
    "device_find": ReadingTool("Look devices up by name, room or type", Find, Lookups._find),
    "history": ReadingTool("The recorded past", History, Lookups._history),
    "energy": ReadingTool("The whole house's electricity", Electricity, Lookups._energy),
    "thread_search": ReadingTool("Earlier messages with these words", Find, Lookups._search),
}
