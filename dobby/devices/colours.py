"""Names for colours, and how a lamp's report of one is read."""

import colorsys
import math

from dobby.devices.fields import by_english
from dobby.wording import say_in

WHITE = "white"
# Blue and purple meet at 262, since a Hue bulb's deepest blue reads as 255 to 260.
HUES = {
    "red": 0, "orange": 30, "yellow": 57, "green": 120, "turquoise": 175, "blue": 240,
    "purple": 284, "magenta": 304, "pink": 330,
}  # fmt: skip
NAMES = (*HUES, WHITE)
WORDS = by_english(
    say_in("colour", "red"),
    say_in("colour", "orange"),
    say_in("colour", "yellow"),
    say_in("colour", "green"),
    say_in("colour", "turquoise"),
    say_in("colour", "blue"),
    say_in("colour", "purple"),
    say_in("colour", "magenta"),
    say_in("colour", "pink"),
    say_in("colour", "white"),
)


def name_of(hue: float, saturation: float) -> str:
    if saturation < 20:
        return WHITE
    return min(HUES, key=lambda name: abs((HUES[name] - hue + 180) % 360 - 180))


def neighbours(name: str) -> tuple[str, ...]:
    """What a bulb with a narrow gamut may make of this colour."""
    if name == WHITE:
        return ()
    wheel = list(HUES)
    at = wheel.index(name)
    beside = (wheel[at - 1], wheel[(at + 1) % len(wheel)])
    return (*beside, WHITE) if name == "turquoise" else beside


def as_hex(hue: float, saturation: float) -> str:
    rgb = colorsys.hsv_to_rgb(hue % 360 / 360, saturation / 100, 1)
    return "#" + bytes(round(part * 255) for part in rgb).hex()


def from_hex(code: str) -> tuple[float, float]:
    """The hue and saturation of a colour such as `#ff8800`."""
    hue, saturation, _ = colorsys.rgb_to_hsv(*bytes.fromhex(code[1:]))
    return round(hue * 360, 1), round(saturation * 100, 1)


def kelvin_of(hue: float, saturation: float) -> int | None:
    """The white that this colour stands for, on a lamp that has to mix its whites.

    Home Assistant mixes them with Tanner Helland's curve, in which red is full and blue follows
    the logarithm of the temperature. This is the inverse for blue.
    """
    if not (22 <= hue <= 34 and 5 <= saturation <= 88):
        return None
    blue = 255 * (1 - saturation / 100)
    return round(2 * (math.exp((blue + 305.04) / 138.52) + 10)) * 50
