"""Units of measurement: which are the same kind of quantity, and how one becomes another."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from typing import NamedTuple


class Unit(NamedTuple):
    """A number in this unit, times `size` and plus `zero`, is in its kind's base unit."""

    kind: str
    size: float
    zero: float = 0


class Conversion(NamedTuple):
    """How a number in one unit becomes a number in another."""

    factor: float = 1
    offset: float = 0

    def of(self, number: float) -> float:
        """The converted number, without the noise that would put it past an equal threshold."""
        if self == (1, 0):
            return number
        return float(f"{round(number * self.factor + self.offset, 12):.12g}")

    def of_a_difference(self, number: float) -> float:
        """A gap of 5°C is one of 9°F, and not 41°F."""
        return Conversion(self.factor).of(number)


_PREFIXES = {
    "μ": ("micro", 1e-6),
    "m": ("milli", 1e-3),
    "c": ("centi", 1e-2),
    "h": ("hecto", 1e2),
    "k": ("kilo", 1e3),
    "M": ("mega", 1e6),
    "G": ("giga", 1e9),
    "T": ("tera", 1e12),
}
_INCH, _GALLON, _POUND, _BTU = 0.0254, 3.785411784, 453.59237, 1055.05585262
_CUBIC_FOOT = 1000 * (12 * _INCH) ** 3

# For each kind: Home Assistant's symbol and then other names, the size, and any metric prefixes.
_KINDS: dict[str, list[tuple[str, float, str]]] = {
    "power": [("W watt", 1, "mkMGT"), ("BTU/h", _BTU / 3600, "")],
    "apparent power": [("VA voltamp", 1, "mk")],
    "reactive power": [("var", 1, "mk")],
    "reactive energy": [("varh", 1, "k")],
    "energy": [
        ("Wh watthour", 3600, "mkMGT"),
        ("J joule", 1, "kMG"),
        ("cal calorie", 4.184, "kMG"),
        ("thm therm", 1e5 * _BTU, ""),
    ],
    "current": [("A amp ampere", 1, "μm")],
    "voltage": [("V volt", 1, "μmkM")],
    "frequency": [("Hz hertz", 1, "mkMG")],
    "conductance": [("S siemens", 1, "μm")],
    "time": [
        ("s sec second", 1, "μm"),
        ("min m minute", 60, ""),
        ("h hr hour", 3600, ""),
        ("d day", 86400, ""),
        ("w week", 604800, ""),
    ],
    "length": [
        ("m metre meter", 1, "mck"),
        ("in inch inches", _INCH, ""),
        ("ft foot feet", 12 * _INCH, ""),
        ("yd yard", 36 * _INCH, ""),
        ("mi mile", 1609.344, ""),
        ("nmi nauticalmile", 1852, ""),
    ],
    "area": [
        ("m² squaremetre squaremeter", 1, ""),
        ("mm²", 1e-6, ""),
        ("cm²", 1e-4, ""),
        ("km²", 1e6, ""),
        ("in²", _INCH**2, ""),
        ("ft² squarefeet", (12 * _INCH) ** 2, ""),
        ("yd²", (36 * _INCH) ** 2, ""),
        ("mi²", 1609.344**2, ""),
        ("ac acre", 4046.8564224, ""),
        ("ha hectare", 1e4, ""),
    ],
    "volume": [
        ("L litre liter", 1, "m"),
        ("m³ cubicmetre cubicmeter", 1000, ""),
        ("ft³ cubicfoot cubicfeet", _CUBIC_FOOT, ""),
        ("CCF", 100 * _CUBIC_FOOT, ""),
        ("MCF", 1000 * _CUBIC_FOOT, ""),
        ("gal gallon", _GALLON, ""),  # The US gallon, as in Home Assistant.
        ("floz fluidounce", _GALLON / 128, ""),
    ],
    "mass": [
        ("g gram", 1, "μmk"),
        ("kg kilo", 1000, ""),
        ("μg ug", 1e-6, ""),
        ("oz ounce", _POUND / 16, ""),
        ("lb pound", _POUND, ""),
        ("st stone", 14 * _POUND, ""),
    ],
    "pressure": [
        ("Pa pascal", 1, "mhk"),
        ("bar", 1e5, "mc"),
        ("mmHg", 133.322387415, ""),
        ("inHg", 3386.389, ""),
        ("inH₂O", 249.08891, ""),
        ("psi", 6894.757293168, ""),
        ("atm atmosphere", 101325, ""),
    ],
    "data": [
        ("B byte", 8, "kMGT"),
        ("bit", 1, "kMG"),
        *((f"{prefix}iB", 8 * 1024**power, "") for power, prefix in enumerate("KMGT", 1)),
    ],
    "percentage": [("% percent pct", 1, "")],
    "parts": [("ppm", 1, ""), ("ppb", 1e-3, "")],
    "illuminance": [("lx lux", 1, "")],
    "loudness": [("dB decibel", 1, ""), ("dBA", 1, "")],
    "signal": [("dBm", 1, "")],
    "angle": [("° degree", 1, "")],
    "Bq": [("Bq becquerel", 1, ""), ("pCi", 0.037, "")],
}
# No currency turns into another. Each has its names, and those of its hundredth.
_CURRENCIES = {
    **dict.fromkeys(("USD", "CAD", "AUD", "NZD"), ("$ dollar", "¢ c cent")),
    "EUR": ("€ euro", "ct c cent"),
    "GBP": ("£ pound", "p pence penny"),
    **dict.fromkeys(("SEK", "NOK", "DKK"), ("kr krona krone kronor kroner", "öre øre ore")),
}
_TEMPERATURES = {
    "°C C celsius centigrade degreeC degreesC degreescelsius °celsius": Unit("temperature", 1),
    "°F F fahrenheit degreeF degreesF degreesfahrenheit °fahrenheit": Unit(
        "temperature", 5 / 9, -160 / 9
    ),
    "K kelvin": Unit("temperature", 1, -273.15),
}
_SHORT_FOR = {
    "mph": "mi/h",
    "kph": "km/h",
    "kmh": "km/h",
    **dict.fromkeys(("kn", "knot", "knots"), "nmi/h"),
    "gpm": "gal/min",
    "cfm": "ft³/min",
    "kbps": "kbit/s",
    "mbps": "Mbit/s",
    "gbps": "Gbit/s",
}
# In a speed, a small b is bits and a capital is bytes. "MBPS" says nothing by its capitals.
_DATA_RATE = re.compile(r"(?P<prefix>[kKmMgG])(?P<unit>[bB])(ps|/s)")
_BARE_DEGREES = ("°", "degree", "degrees")


def _compact(text: str) -> str:
    """One spelling for "m³" and "m 3", and for "miles per hour" and "miles/hour"."""
    text = unicodedata.normalize("NFKC", text.replace("º", "°"))
    text = re.sub(r"(?i)(?<=\S) (per|an?) (?=\S)", "/", text)
    return re.sub(r"[\s.-]", "", text)


def _declared() -> Iterator[tuple[list[str], Unit]]:
    for kind, rows in _KINDS.items():
        for names, size, prefixes in rows:
            symbol, *others = names.split()
            yield [symbol, *others], Unit(kind, size)
            for prefix in prefixes:
                word, times = _PREFIXES[prefix]
                spelled = (word + name for name in others or [symbol])
                yield [prefix + symbol, *spelled], Unit(kind, size * times)
    for code, (whole, hundredth) in _CURRENCIES.items():
        yield [code, *whole.split()], Unit(code, 1)
        yield hundredth.split(), Unit(code, 0.01)
    for names, unit in _TEMPERATURES.items():
        yield names.split(), unit


def _indexed() -> tuple[dict[str, list[Unit]], dict[str, list[Unit]]]:
    by_symbol, by_name = defaultdict(list), defaultdict(list)
    for names, unit in _declared():
        by_symbol[_compact(names[0])].append(unit)
        for name in names:
            by_name[_compact(name).casefold()].append(unit)
    return dict(by_symbol), dict(by_name)


_BY_SYMBOL, _BY_NAME = _indexed()
UNIT_WORDS = frozenset(
    word for name in _BY_NAME if name[2:] and name.isalpha() for word in (name, f"{name}s")
)


def _units(text: str, *, loosely: bool) -> list[Unit]:
    """The units that the text could be. An exact symbol is only itself, unless `loosely`."""
    if rate := _DATA_RATE.fullmatch(text):
        prefix = rate["prefix"].upper().replace("K", "k")
        text = f"{prefix}{'bit' if rate['unit'] == 'b' else 'B'}/s"
    text = _SHORT_FOR.get(text.casefold(), text)
    exact, name = _BY_SYMBOL.get(text, []), text.casefold()
    if exact and not loosely:
        return exact
    if named := _BY_NAME.get(name) or _BY_NAME.get(name.removesuffix("s")):
        return named
    if text.count("/") != 1:
        return []
    above, below = (_units(part, loosely=loosely) for part in text.split("/"))
    return [
        Unit(f"{top.kind}/{bottom.kind}", top.size / bottom.size)
        for top, bottom in product(above, below)
    ]


def _between(sources: list[Unit], targets: list[Unit]) -> Conversion | None:
    found = {
        Conversion(source.size / target.size, (source.zero - target.zero) / target.size)
        for source, target in product(sources, targets)
        if source.kind == target.kind
    }
    return found.pop() if len(found) == 1 else None


@lru_cache(maxsize=256)
def conversion(source: str, target: str) -> Conversion | None:
    """From one sensor's unit to another's. None if they measure different things."""
    source, target = _compact(source), _compact(target)
    if source == target:
        return Conversion()
    return _between(_units(source, loosely=False), _units(target, loosely=False))


def converted(
    number: float, source: str, target: str, *, is_a_difference: bool = False
) -> float | None:
    """The number in the target unit, or None if that measures something else."""
    if source == target:
        return number
    if (way := conversion(source, target)) is None:
        return None
    return way.of_a_difference(number) if is_a_difference else way.of(number)


def conversion_as_said(said: str, target: str) -> Conversion | None:
    """From a unit as a person wrote it. None if it is of another kind, or could be two units."""
    said, target = _compact(said), _compact(target)
    if said.casefold() in _BARE_DEGREES and (target.startswith("°") or target == "K"):
        return Conversion()
    price, _, per = target.partition("/")
    is_a_price = any(unit.kind in _CURRENCIES for unit in _units(price, loosely=False))
    if is_a_price and per and "/" not in said:  # "30 cents" is for each of whatever is sold.
        target = price
    targets = _units(target, loosely=False)
    if not targets and said.casefold() == target.casefold():
        return Conversion()
    return conversion(said, target) or _between(_units(said, loosely=True), targets)


def is_a_unit(said: str) -> bool:
    return bool(_units(_compact(said), loosely=True))
