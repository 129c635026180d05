"""Words that a stock sentence takes without a trace: an "all", or a "not" in free text."""

import re
from functools import cache

from babel import Locale
from babel.units import format_unit

from dobby.values.text import unaccented

_NEGATIONS = {
    "ca": "no mai ni",
    "cs": "ne nikdy nic",
    "da": "ikke aldrig ingen intet",
    "de": "nicht nie niemals nichts kein keine keinen keinem keiner",
    "es": "no nunca jamás nada ningún ninguna ni",
    "fi": "ei älä koskaan",
    "fr": "ne n pas jamais rien aucun aucune",
    "it": "non mai niente nulla nessun nessuna",
    "nb": "ikke aldri ingen intet",
    "nl": "niet nooit geen niets niks",
    "pl": "nie nigdy nic",
    "pt": "não nunca jamais nada nenhum nenhuma",
    "ro": "nu niciodată nimic",
    "ru": "не нет никогда ничего",
    "sv": "inte ej aldrig ingen inget inga",
    "uk": "не ні ніколи нічого",
}
# Times and conditions. The names of weekdays and of lengths of time come from Babel.
_TIMES = {
    "ca": "demà avui després quan si",
    "cs": "zítra dnes později večer ráno když až",
    "da": "morgen aften senere klokken når hvis",
    "de": "morgen morgens übermorgen heute abend abends später nachher uhr wenn sobald falls bis",
    "es": "mañana hoy noche tarde luego después cuando si hasta",
    "fi": "huomenna tänään illalla myöhemmin kello kun jos",
    "fr": "demain aujourd soir matin midi minuit tard quand lorsque si jusqu",
    "it": "domani oggi stasera stanotte dopo tardi alle quando se fino",
    "nb": "morgen kveld senere klokka klokken når hvis",
    "nl": "morgen overmorgen vandaag vanavond vannacht straks later zodra als wanneer tot",
    "pl": "jutro dziś dzisiaj wieczorem rano później kiedy gdy jeśli",
    "pt": "amanhã hoje noite tarde depois quando se até",
    "ro": "mâine azi diseară târziu când dacă",
    "ru": "завтра сегодня вечером утром потом позже когда если через",
    "sv": "imorgon morgon ikväll kväll senare klockan när",
    "uk": "завтра сьогодні ввечері вранці пізніше коли якщо через",
}
# The words for "all", and those that keep it to the speaker's room. Without their accents.
_ALL_AND_HERE = {
    "da": ("alle|alt", "her|rum|vaerelse"),
    "de": ("alle[nr]?|samtliche|uberall", "hier|raum|zimmer"),
    "es": ("tod[ao]s", "aqui|aca|habitacion|cuarto|sala|estancia"),
    "fr": ("tous|toutes|partout", "ici|piece"),
    "it": ("tutt[ei]", "qui|qua|stanza|area"),
    "nb": ("alle|alt", "her|rom|rommet"),
    "nl": ("alle|overal", "hier|ruimte|kamer"),
    "pl": ("wszystkie|wszedzie", "tu|tutaj|pokoju|pomieszczeniu"),
    "pt": ("tod[ao]s", "aqui|sala|quarto|comodo|divisao"),
    "sv": ("all[at]?", "har|rum|rummet"),
}
_A_CLOCK = re.compile(r"\d(:\d\d|\s?h\b|h\d)")


def can_check(locale: Locale) -> bool:
    """Whether Dobby would know a negation or a time in this language."""
    return locale.language in _NEGATIONS


def has_a_negation(text: str, code: str) -> bool:
    negations = unaccented(_NEGATIONS.get(code.partition("-")[0], "")).split()
    return not set(negations).isdisjoint(_words(unaccented(text)))


def says_all_and_here(text: str, locale: Locale) -> tuple[bool, bool]:
    """Assist takes both "all the lights" and "the lights here" as it takes "the lights"."""
    plain = unaccented(text)
    every, here = _ALL_AND_HERE.get(locale.language, ("(?!)", "(?!)"))
    return bool(re.search(rf"\b({every})\b", plain)), bool(re.search(rf"\b({here})\b", plain))


def has_a_caveat(text: str, locale: Locale) -> bool:
    plain = unaccented(text)
    return bool(_A_CLOCK.search(plain)) or not _caveats(locale).isdisjoint(_words(plain))


@cache
def _caveats(locale: Locale) -> frozenset[str]:
    lengths = (
        format_unit(count, f"duration-{unit}", locale=locale)
        for unit in ("second", "minute", "hour")
        for count in (1, 2, 5)
    )
    own = (_NEGATIONS.get(locale.language, ""), _TIMES.get(locale.language, ""))
    return frozenset(
        _words(unaccented(" ".join((*own, *lengths, *locale.days["format"]["wide"].values()))))
    )


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W\d]+", text)
