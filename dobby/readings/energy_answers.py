"""One person's questions about electricity, answered in words or as a page's figures."""

from dataclasses import dataclass
from datetime import datetime

from dobby.readings import energy_wording
from dobby.readings.energy import AskEnergy, Balance, EnergyTopic, Meters, Ranking, sees_the_meters
from dobby.readings.energy_wording import NO_METERS, NOT_SHARED, BalanceWording, unobserved
from dobby.readings.latest import View
from dobby.record.connections import Queries
from dobby.values.decisions import Refusal
from dobby.values.periods import Period
from dobby.wording import Message, say, sentences


@dataclass(frozen=True)
class EnergyFigures:
    """The whole house and its devices, now or over a period."""

    period: Period | None
    balance: Balance
    ranking: Ranking
    text: Message
    caveats: Message  # Those that a table of the figures needs beside it.


class EnergyAnswers:
    """Answers as of `now`, with nothing that is hidden from the view."""

    def __init__(self, queries: Queries, view: View, now: datetime) -> None:
        self._meters = Meters(queries, view, now)
        self._view = view
        self._now = now

    async def answer(self, asked: AskEnergy) -> tuple[Message, tuple[str, ...]]:
        """The words, and the devices that they draw on."""
        house, locale = self._view.house, self._view.locale
        if asked.period and asked.period.start >= self._now:
            start = locale.near(asked.period.start, self._now)
            return say("That has not happened yet: it starts {when}.", when=start), ()
        period = self._so_far(asked.period)
        span = say("That is {period}.", period=locale.span(period)) if period else None
        if asked.devices or asked.topic is EnergyTopic.MOST:
            ranking = await self._meters.ranking(period, asked.devices)
            keys = (*(it.device for it in ranking.consumers), *ranking.unread)
            if asked.devices:
                priced = asked.topic is EnergyTopic.COST
                said = energy_wording.of_devices(ranking, period, house, priced=priced)
                missed = unobserved((it for c in ranking.consumers for it in c.unobserved), locale)
            else:
                said = energy_wording.of_the_most(ranking, period, house)
                missed = energy_wording.partly_unobserved(ranking)
            return sentences(said, span if keys else None, missed), keys
        if not sees_the_meters(self._view):
            return NOT_SHARED, ()
        if not house.energy.meters:
            return NO_METERS, ()
        balance = await self._meters.balance(period, asked.topic)
        said = BalanceWording(balance, period, house.energy).about(asked.topic)
        return sentences(said, span, unobserved(balance.unobserved, locale)), house.energy.meters

    async def figures(self, period: Period | None) -> EnergyFigures | Refusal:
        if not sees_the_meters(self._view):
            return Refusal(NOT_SHARED, "role")
        house, period = self._view.house, self._so_far(period)
        balance, ranking = await self._meters.balance(period), await self._meters.ranking(period)
        wording = BalanceWording(balance, period, house.energy)
        missed = unobserved(balance.unobserved, self._view.locale)
        return EnergyFigures(
            period,
            balance,
            ranking,
            sentences(wording.about(EnergyTopic.USE), missed),
            sentences(wording.caveat(), missed),
        )

    def _so_far(self, period: Period | None) -> Period | None:
        return period and Period(period.start, min(period.end, self._now))
