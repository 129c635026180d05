"""The house file's `energy` section: which devices meter the whole house, and the price."""

import re
from enum import StrEnum
from typing import Annotated

from babel.numbers import is_currency
from pydantic import AfterValidator, BeforeValidator, model_validator

from dobby.devices.sensors import POWER_DRAW
from dobby.house.device import Device
from dobby.house.scalars import References
from dobby.house.sections import Section
from dobby.wording import say

_OF_TODAY = re.compile(
    r"(?!.*(average|avg|forecast|remaining|yesterday|previous|(\d|per|prev|last|next)_day))"
    r".*([._](todays?|daily)(_|$)|_day$)"
)


class Flow(StrEnum):
    """What a meter measures. Each is a key of the section."""

    GRID = "grid"  # From the grid. Below zero, it is export.
    EXPORT = "export"
    SOLAR = "solar"
    BATTERY = "battery"  # From a home battery. Below zero, it is charging.
    CHARGING = "charging"
    USE = "use"  # All that the house uses, wherever it came from.


def _price(value: object) -> float:
    text = str(value).strip()
    could_be_thousands = re.fullmatch(r"[1-9][0-9]{0,2},[0-9]{3}", text)
    if could_be_thousands or not re.fullmatch(r"[0-9]{1,6}([.,][0-9]{1,8})?|\.[0-9]{1,8}", text):
        raise ValueError(say("write the price of one kWh as a plain number, such as 0.28"))
    return float(text.replace(",", "."))


def _currency(text: str) -> str:
    if not is_currency(code := text.strip().upper()):
        raise ValueError(say("write a currency's three letters, such as EUR, GBP or USD"))
    return code


Price = Annotated[float, BeforeValidator(_price)]


class Energy(Section):
    """The devices that meter each flow, and what a kWh costs. Several meters add up."""

    grid: References = ()
    export: References = ()
    solar: References = ()
    battery: References = ()
    charging: References = ()
    use: References = ()
    price: Price | None = None
    export_price: Price | None = None
    currency: Annotated[str, AfterValidator(_currency)] | None = None

    @model_validator(mode="after")
    def _prices_have_a_currency(self) -> "Energy":
        if self.currency is None and (self.price, self.export_price) != (None, None):
            raise ValueError(say("a price needs its currency, such as EUR, GBP or USD"))
        return self

    def meters_of(self, flow: Flow) -> tuple[str, ...]:
        meters: tuple[str, ...] = getattr(self, flow)
        return meters

    @property
    def meters(self) -> tuple[str, ...]:
        return tuple(key for flow in Flow for key in self.meters_of(flow))


def power_field(device: Device) -> str | None:
    """The field that holds the device's power, if it reports any."""
    has_power = device.type == "power" or not device.entities.keys().isdisjoint(("power", "draw"))
    return POWER_DRAW.name if has_power else None


def total_field(device: Device) -> str | None:
    """The field that holds the device's running total of energy, if it reports any."""
    return "energy" if device.type == "energy" or "energy" in device.entities else None


def counts_each_day(device: Device) -> bool:
    """Whether its total starts again at midnight. Only the entity's id says so."""
    field = total_field(device)
    return bool(field and _OF_TODAY.match(device.entities.get(field, device.entity)))


def is_metered(device: Device) -> bool:
    return bool(power_field(device) or total_field(device))
