"""Whether people in a country, or in a time zone, read a 12-hour clock."""

import re
from functools import lru_cache

from babel import Locale, UnknownLocaleError
from babel.core import get_global

_NO_COUNTRY = "ZZ"  # Where Unicode puts a zone such as UTC.


@lru_cache(maxsize=16)
def reads_12_hours(country: str | None, zone: str) -> bool:
    """By the country's code, or without one, by the zone's country. False if neither is known."""
    country = country or _country_of(zone)
    if not (country and re.fullmatch("[A-Z]{2}", country)) or country == _NO_COUNTRY:
        return False
    try:
        pattern = Locale.parse(f"und_{country}").time_formats["short"].pattern
    except (UnknownLocaleError, ValueError):
        return False
    return bool(re.search("[hK]", re.sub("'.*?'", "", pattern)))  # Quoted letters are only text.


def _country_of(zone: str) -> str | None:
    territories = get_global("zone_territories")
    found = territories.get(zone) or territories.get(get_global("zone_aliases").get(zone, ""))
    return str(found) if found else None
