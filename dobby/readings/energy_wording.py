"""The words for the house's electricity. Each answer says what it could not see."""

from collections.abc import Iterable, Sequence

from dobby.house.energy import Energy
from dobby.house.model import House
from dobby.readings.energy import Balance, Consumer, EnergyTopic, Ranking
from dobby.readings.history_wording import gaps
from dobby.values.locale import Locale
from dobby.values.periods import Period, merged
from dobby.wording import NOTHING, Message, all_of, grouped, money, say, say_plural, sentences
from dobby.wording.figures import rounded

NO_METERS = say(
    "I have no meter for the whole house. An owner can choose one in Admin, under Energy, or name"
    " it under “energy” in the house file."
)
NOT_SHARED = say("The whole house's electricity is not shared with you. Ask an owner.")
NO_PRICE = say("I have no price for electricity. An owner can add one in Admin, under Energy.")
MOST_RANKED = 5
_WORTH_SAYING = 60  # Seconds unobserved. In less, no figure would change.


def power(kilowatts: float) -> Message:
    if (watts := rounded(kilowatts * 1000, 0, 2)) < 1000:
        return say("{watts} W", watts=round(watts, 1))
    return say("{kilowatts} kW", kilowatts=rounded(kilowatts, 1, 3))


def amount(figure: float, period: Period | None, *, is_estimate: bool = False) -> Message:
    """A power now, or an energy over a period."""
    if period is None:
        return power(figure)
    shown = grouped(round(figure)) if figure >= 100 else round(rounded(figure, 1, 2), 3)
    return _about(say("{amount} kWh", amount=shown), is_estimate)


def price_of(figure: float, energy: Energy, *, is_estimate: bool = False) -> Message:
    return _about(money(figure, energy.currency or ""), is_estimate)


def _about(figure: Message, is_estimate: bool) -> Message:
    return say("about {amount}", amount=figure) if is_estimate else figure


def unobserved(blind: Iterable[Period], locale: Locale) -> Message:
    periods = merged(blind)
    if sum(it.seconds for it in periods) < _WORTH_SAYING:
        return NOTHING
    return say("The figures leave some time out: {gaps}.", gaps=gaps(periods, locale))


class BalanceWording:
    """Sentences about one balance."""

    def __init__(self, balance: Balance, period: Period | None, energy: Energy) -> None:
        self._balance = balance
        self._period = period
        self._energy = energy

    def about(self, topic: EnergyTopic) -> Message:
        match topic:
            case EnergyTopic.SOLAR:
                return self._solar()
            case EnergyTopic.IMPORT:
                return self._imported()
            case EnergyTopic.EXPORT:
                return self._exported()
            case EnergyTopic.COST:
                return self._cost()
        return self._everything()

    def caveat(self) -> Message:
        """Why the house's use is missing, or may be too high."""
        balance, energy = self._balance, self._energy
        if balance.use is None and not (energy.grid or energy.use):
            return NO_METERS
        if balance.use is None and self._period is None:
            return say("I cannot tell the house's power just now from what its meters report.")
        if balance.use is None:
            return say("I cannot tell the house's use from what I recorded of its meters.")
        if balance.solar and not (energy.export or energy.use or balance.exported):
            is_buying = self._period is None and balance.imported
            if not is_buying:
                return say("No meter shows any export, so all of the solar counts as used.")
        return NOTHING

    def _amount(self, figure: float) -> Message:
        return amount(figure, self._period, is_estimate=self._balance.is_estimate)

    def _everything(self) -> Message:
        balance, energy, use = self._balance, self._energy, NOTHING
        if balance.use is not None and self._period:
            use = say("The house used {energy}.", energy=self._amount(balance.use))
        elif balance.use is not None:
            use = say("The house is using {power}.", power=self._amount(balance.use))
        has_sources = energy.solar or energy.battery or balance.use is None
        return sentences(
            use or self.caveat(),
            self._solar() if balance.solar is not None else None,
            self._imported() if has_sources and balance.imported else None,
            self._exported() if balance.exported else None,
            self._cost() if self._period and balance.cost is not None else None,
            use and self.caveat(),
        )

    def _solar(self) -> Message:
        if not self._energy.solar:
            return say("I have no solar meter. An owner can choose one in Admin, under Energy.")
        if (made := self._balance.solar) is None:
            return self._unread()
        if self._period:
            return say("The solar panels made {energy}.", energy=self._amount(made))
        return say("The solar panels are making {power}.", power=self._amount(made))

    def _imported(self) -> Message:
        if (taken := self._balance.imported) is None:
            return self._no_grid_figure()
        if self._period:
            return say("The grid supplied {energy}.", energy=self._amount(taken))
        return say("The grid is supplying {power}.", power=self._amount(taken))

    def _exported(self) -> Message:
        if (sent := self._balance.exported) is None:
            return self._no_grid_figure()
        if not (sent or self._energy.export):
            return say("The grid's meter shows no export, and I have no export meter.")
        if self._period:
            return say("The house sent {energy} to the grid.", energy=self._amount(sent))
        return say("The house is sending {power} to the grid.", power=self._amount(sent))

    def _cost(self) -> Message:
        balance, energy = self._balance, self._energy
        if energy.price is None:
            return NO_PRICE
        if balance.cost is None:
            return self._unread() if energy.use and not energy.solar else self._no_grid_figure()
        cost = _at_the_price(balance.cost, self._period, energy, balance.is_estimate)
        if not (balance.earned and self._period):
            return cost
        earned = price_of(balance.earned, energy, is_estimate=balance.is_estimate)
        return sentences(cost, say("Export earned {money}.", money=earned))

    def _no_grid_figure(self) -> Message:
        if self._energy.grid:
            return self._unread()
        return say("I have no grid meter. An owner can choose one in Admin, under Energy.")

    def _unread(self) -> Message:
        if self._period:
            return say("I have no readings from the meter for that time.")
        return say("The meter gives no reading of its power just now.")


def _at_the_price(cost: float, period: Period | None, energy: Energy, is_estimate: bool) -> Message:
    given = {
        "price": money(energy.price or 0, energy.currency or "", is_exact=True),
        "cost": price_of(cost, energy, is_estimate=is_estimate),
    }
    if period:
        return say("At {price} a kWh, the electricity cost {cost}.", **given)
    return say("At {price} a kWh, the electricity is costing {cost} an hour.", **given)


def _with_its_use(consumer: Consumer, period: Period | None, house: House) -> Message:
    use = amount(consumer.use, period, is_estimate=consumer.is_estimate)
    return say("{name} ({detail})", name=house.devices[consumer.device].called, detail=use)


def of_the_most(ranking: Ranking, period: Period | None, house: House) -> Message:
    if not (ranking.consumers or ranking.unread):
        return say(
            "No device here measures its own use. An owner can add a device's power or energy"
            " sensor to it in Admin."
        )
    listed = [_with_its_use(it, period, house) for it in ranking.consumers[:MOST_RANKED] if it.use]
    if listed and period:
        said = say("Of the devices that measure it, {device} used the most.", device=listed[0])
    elif listed:
        said = say("Of the devices that measure it, the most goes to {device}.", device=listed[0])
    elif period:
        said = say("No device that I could read used any.")
    else:
        said = say("No device that I can read is using any.")
    rest = say("Next: {devices}.", devices=all_of(listed[1:])) if listed[1:] else None
    return sentences(said if ranking.consumers else None, rest, left_out(ranking.unread, house))


def of_devices(ranking: Ranking, period: Period | None, house: House, *, priced: bool) -> Message:
    """What each of a few devices uses, and perhaps what they cost together."""
    said, energy = [], house.energy
    for it in ranking.consumers:
        name = house.devices[it.device].called
        use = amount(it.use, period, is_estimate=it.is_estimate)
        if period:
            said.append(say("{device} used {energy}.", device=name, energy=use))
        else:
            said.append(say("The power of {device} is {power}.", device=name, power=use))
    if said and priced and energy.price is None:
        said.append(NO_PRICE)
    elif said and priced and energy.price is not None:
        cost = sum(it.use for it in ranking.consumers) * energy.price
        is_estimate = any(it.is_estimate for it in ranking.consumers)
        said.append(_at_the_price(cost, period, energy, is_estimate))
    return sentences(*said, left_out(ranking.unread, house))


def left_out(keys: Sequence[str], house: House) -> Message:
    if len(keys) > MOST_RANKED:
        return say_plural(
            "I have no reading for {count} device.",
            "I have no reading for {count} devices.",
            len(keys),
        )
    names = all_of(house.devices[key].called for key in keys)
    return names and say("I have no reading for {devices}.", devices=names)


def partly_unobserved(ranking: Ranking) -> Message:
    seconds = (sum(gap.seconds for gap in it.unobserved) for it in ranking.consumers)
    if max(seconds, default=0) < _WORTH_SAYING:
        return NOTHING
    return say("Some devices went unobserved for part of that time, and may have used more.")
