"""Telling the words of a name that somebody chose from those that a factory did."""

import re
from collections.abc import Set

from dobby.hass.inventory import Item
from dobby.house.ways_in import says_a_way_in

_MAC = re.compile(r"(?i)(?<![0-9a-z])[0-9a-f]{2}(?:[:_-][0-9a-f]{2}){3,}(?![0-9a-z])")
_ADDRESS = re.compile(r"\d{1,3}(?:[._]\d{1,3}){3}")
_WORD = re.compile(r"[^\s_/\\|()\[\]{}<>:;,\"#*.–—-]+(?:\.\d\b)?")
_SAYABLE_CODE = re.compile(r"(?i)ps[1-5]|[23]d|co2|pm(1|2\.?5|10)|[48]k|\d+(st|nd|rd|th)")
# Said of a product, though they are not always its maker's or its integration's name.
_BRAND = re.compile(
    r"hue|nest|tradfri|trådfri|tasmota|sonoff|shelly|aqara|lumi|tuya|kasa|tapo|wemo|zigbee|zwave"
    r"|esphome|wled|govee|wiz|lifx|eufy|xiaomi"
)
_NO_BRAND = re.compile(
    r"home|smart|light|lighting|the|of|and|my|co|inc|ltd|group|template|sun|generic|custom|third"
    r"|weather|energy|power|solar|garden|house|air|water|waste|demo|shopping|list|person|scene"
    r"|script|calendar|todo|manual|local|ring|fan|switch|lock|baby|pool"
)
_PRODUCT = re.compile(
    r"colou?r|white|ambiance|ambience|extended|dimmable|play|go|plus|pro|max|mini|lite|ultra|one"
    r"|smart|wi-?fi|wireless|gen|series|protect|learning|hub|dot|echo|webos|android|my|device"
    r"|controller|module|node|default|unknown|generic"
)
# Nobody says these of their own things.
_TECHNICAL = re.compile(
    r"poe|dc|th|fritz!dect|rgb\w+|cct|io|rts|zigbee|zwave|[57]00s|800lr|qfsw|\d+lm"
)
# A catalogue's description has no other words: "In-Wall Paddle Switch", "4-in-1 Sensor".
_OF_A_CATALOGUE = re.compile(
    r"z|wave|in|wall|on|off|paddle|toggle|rocker|dimmer|switch|relay|plug|outlet|bulb|multi|sensor"
    r"|multisensor|touchscreen|keypad|deadbolt|lock|matter|thread|scene|with|and|dual|\d+"
)
_ABOUT_THE_HOUSE = re.compile(
    r"front|back|rear|side|left|right|top|bottom|upper|lower|middle|north|south|east|west"
    r"|upstairs|downstairs|inside|outside|indoor|outdoor|ceiling|floor|desk|table|wall|bedside"
    r"|sofa|mirror|night|lawn|garden|patio|porch|deck|drive(way)?|garage|shed|stairs|pool"
    r"|door|window|gate|lamp|spot|strip|curtains?|blinds?|shutters?|awning|heater|pump|fan|kettle"
    r"|fridge|freezer|washer|dryer|dishwasher|oven|printer|purifier|dehumidifier|soundbar|projector"
    r"|(flood|spot)light|air|tower"
)
_WINDOW = re.compile(
    r"\b(windows?|skylights?|velux|\w*fenster|fen[eê]tres?|ventanas?|finestr[ae]|janelas?"
    r"|(\w*(kamer|dak|keuken))?raam|\w*fönster|\w*vindue?|\w*ikkuna|okn[oa]|\w*ablak|pencere\w*"
    r"|fereastr[aă]|окно|вікно|παράθυρο)\b|窓|窗|창문"
)
_COULD_BE_WIRED_TO_ONE = (
    "switch", "button", "select", "number", "input_boolean", "input_number", "input_select",
)  # fmt: skip
_RELAY_NOUN = re.compile(r"switch|plug|relay|socket|outlet|power|schalter|\d+")
_LIGHT = re.compile(
    r"(\w*(?<![fs]))lights?|lamps?|lighting|chandelier|sconces?|lanterns?|\w*licht(er)?|\w*lampe?n?"
    r"|ceiling|pendants?|spots|fluoros?"
    r"|\w*leuchte|\w*beleuchtung|\w*verlichting|lumi[eè]res?|luz|luces|l[aá]mpara|luc[ei]|lampada"
)
_FAN = re.compile(
    r"fans?|extractor|exhaust|\w*l[uü]e?fter|\w*ventilator|ventilat(eur|ore)|ventilador"
)
_NOUN_FIRST = re.compile(
    r"lumi[eè]res?|lampe|licht|luz|luces|l[aá]mpara|luc[ei]|lampada|ventila\w+"
)


def words_of(name: str) -> list[str]:
    """A MAC or an IP address stays one word, so that its pieces do not pass for numbers."""
    for pattern in (_MAC, _ADDRESS):
        name = pattern.sub(lambda found: "0x" + re.sub(r"[\W_]", "", found[0]), name)
    return [word for word in _WORD.findall(name) if word == "&" or re.search(r"\w", word)]


def lowered(name: str) -> str:
    """Its words in lower case with one space between, for a pattern to search."""
    return " ".join(words_of(name)).casefold()


def split_name(item: Item) -> tuple[str, str]:
    """The part of its name that is its hardware's, and the rest: "Desk plug" and "Power"."""
    length = len(item.hardware_name)
    is_prefixed = length and item.name.casefold().startswith(item.hardware_name.casefold())
    if is_prefixed and not item.name[length : length + 1].isalnum():
        return item.name[:length], item.name[length:].strip()
    return item.name, ""


def own_words(item: Item) -> str:
    """What it is called within its hardware, by its name and by its integration's key."""
    prefix, rest = split_name(item)
    is_whole = prefix.casefold() != item.hardware_name.casefold()
    return lowered(f"{item.name if is_whole else rest} {item.translation_key or ''}")


def is_serial(word: str) -> bool:
    """Whether it is a serial number, an address or a long model number."""
    digits = sum(map(str.isdigit, word))
    if word.isdigit():
        return digits > 4 or (digits == 4 and not word.startswith(("19", "20")))
    is_hex = re.fullmatch(r"(?i)0x[0-9a-f]{4,}|(?=.*\d)[0-9a-f]{4,}", word)
    is_numbered = re.fullmatch(r"(?i)[a-z]{3,}\d\d?", word)
    is_mixed = digits >= 3 or len(re.findall(r"\d+", word)) > 1 or re.search(r"\w\w\d+\D", word)
    return bool(is_hex or is_mixed) and not is_numbered and not _SAYABLE_CODE.fullmatch(word)


def without_a_closing_model(name: str) -> str:
    """A model in capitals, as ends "Barn Light ZBMINI2", is no part of what people call it."""
    own = re.sub(r" [A-Z]{4,}\d{1,2}$", "", name)
    return name if own.isupper() or len(own.split()) < 2 else own


def is_code(word: str) -> bool:
    """Whether it could be a short model number, such as "S7" or "2PM"."""
    is_mixed = re.fullmatch(r"(?i)[a-z]{1,3}\d+[a-z]*|\d+[a-z]+|(?-i:[a-z]+[A-Z][a-z]+)\d+", word)
    return bool(is_mixed) and not _SAYABLE_CODE.fullmatch(word)


def brands_in(item: Item, words: list[str], household: Set[str]) -> set[str]:
    """Those of the words that name its maker or its integration, in lower case."""
    own = {*lowered(item.maker).split(), item.platform}
    return {
        word
        for word in map(str.casefold, words)
        if (word in own or _BRAND.fullmatch(word))
        and not (word in household or _NO_BRAND.fullmatch(word) or is_about_the_house(word))
    }


def makes_of(item: Item) -> tuple[str, ...]:
    """The words by which people say who made it: its maker's first, and any well-known brand."""
    first = [] if item.is_a_service else lowered(item.maker).split()[:1]
    others = lowered(f"{item.platform or ''} {item.hardware_name} {item.model}").split()
    words = brands_in(item, [*first, *filter(_BRAND.fullmatch, others)], set())
    return tuple(sorted(it for it in words if it.isalpha() and not is_a_product_word(it)))


def without_a_long_maker(item: Item, words: list[str]) -> list[str]:
    """With a leading "IKEA of Sweden" cut to its first word, so that no other passes for a name."""
    maker = lowered(item.maker).split()
    is_leading = maker and [it.casefold() for it in words[: len(maker)]] == maker
    return [words[0], *words[len(maker) :]] if is_leading else words


def is_a_product_word(word: str) -> bool:
    return bool(_PRODUCT.fullmatch(word.casefold()))


def is_from_a_catalogue(words: list[str]) -> bool:
    """Whether a name describes a product, and not its place or its purpose."""
    own = [it.casefold() for it in words]
    is_generic = all(_OF_A_CATALOGUE.fullmatch(it) or _PRODUCT.fullmatch(it) for it in own)
    is_chosen = own[:-1] in (["wall"], ["my"]) or len(own) < 2
    return any(map(_TECHNICAL.fullmatch, own)) or (is_generic and not is_chosen)


def is_about_the_house(word: str) -> bool:
    """Whether it is a place or an everyday thing, and so worth keeping from a factory's name."""
    return bool(_ABOUT_THE_HOUSE.fullmatch(word.casefold()))


def says_window(name: str) -> bool:
    """Whether it names a window, in any major language. A French window is a door."""
    words = lowered(name)
    return bool(_WINDOW.search(words)) and not re.search(r"\b(porte fen|porta fin|french)", words)


def is_named_for_a_way_in(item: Item) -> bool:
    """Whether it is a relay or the like whose name or alias says that it might open a door."""
    names = (item.name, *item.aliases)
    return item.domain in _COULD_BE_WIRED_TO_ONE and any(map(says_a_way_in, names))


def _is_of_a_product(word: str) -> bool:
    return bool(_BRAND.fullmatch(word)) or is_code(word)


def stands_as(name: str) -> str | None:
    """The type, light or fan, that a relay's name says it is. A "fan heater" is neither."""
    words = lowered(without_a_closing_model(name.strip())).split()
    while words and (_RELAY_NOUN.fullmatch(words[-1]) or _is_of_a_product(words[-1])):
        words.pop()
    if not words:
        return None
    for noun in (words[-1], *filter(_NOUN_FIRST.fullmatch, words[:1])):
        if _LIGHT.fullmatch(noun) and not says_window(noun):
            return "light"
        if _FAN.fullmatch(noun):
            return "fan"
    return None
