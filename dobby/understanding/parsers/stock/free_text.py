"""Whether free text is really a title to play or a message to announce.

In many languages the verb for playing also sets or switches, and that for announcing also sends.
"""

import re
from collections.abc import Mapping

from babel import Locale

from dobby.understanding.parsers.stock.house_names import HouseNames
from dobby.values.text import has_phrase, plain_spellings, unaccented

# How the verbs begin that mean only to play, to listen or to watch. Without their accents.
_PLAYING: Mapping[str, str] = {
    "de": "spiel|abspiel|wiedergeb|anschau|schau|hor|anhor",
    "es": "reproduc|reproduz|toca|toque|escuch",
    "fr": "jou|lis|lire|ecout|regard|diffus",
    "it": "riproduc|riprodur|suon|ascolt|guard",
    "nl": "speel|spelen|afspe|luister|kijk",
    "sv": "spela|lyssna",
}
_ANNOUNCING: Mapping[str, str] = {
    "de": "durchsag|ansag|verkund|ankundig|ausruf|sag .*(allen|durch)",
    "es": "anunci|difund|retransmit|a todos",
    "fr": "annonc|tout le monde",
    "it": "annunci|a tutti",
    "nl": "omroep|roep|kondig|aankondig|iedereen",
    "sv": "meddel|utrop|ropa|annonser",
}
# Words for a player's controls and for the rest of the house, which a request may have been about.
_NO_TITLE: Mapping[str, str] = {
    "de": "lauter leiser laut leise lautstarke nochmal weiter pause nachste nachstes nachsten"
    " vorherige vorheriges licht lichter lampe heizung temperatur grad prozent timer wecker",
    "es": "alto alta bajo baja volumen pausa siguiente anterior vez luz luces lampara calefaccion"
    " temperatura grados ciento temporizador alarma persiana persianas",
    "fr": "fort moins volume pause suivant suivante precedent precedente lumiere lumieres lampe"
    " chauffage temperature degres pourcent minuteur alarme reveil volet volets",
    "it": "alto basso volume pausa successivo successiva precedente luce luci lampada"
    " riscaldamento temperatura gradi percento timer sveglia",
    "nl": "harder zachter luider volume pauze volgende vorige opnieuw licht lichten lamp lampen"
    " verwarming temperatuur graden procent timer wekker",
    "sv": "hogre lagre volym volymen paus nasta foregaende igen lampa lampan lampor ljuset"
    " varmen temperaturen grader procent timer",
}


def is_no_title(words: str, names: HouseNames, locale: Locale) -> bool:
    plain = unaccented(words)
    lists = names.found_in(plain).values()
    own = {" ".join(value.value_out.words) for listed in lists for value in listed.values}
    return (
        any(has_phrase(plain, way) for name in own for way in plain_spellings(name))
        or not {"%", "°"}.isdisjoint(plain)
        or any(has_phrase(plain, it) for it in _NO_TITLE.get(locale.language, "").split())
    )


def has_a_verb_of_playing(text: str, locale: Locale) -> bool:
    return _has_one_of(_PLAYING.get(locale.language), text)


def has_a_verb_of_announcing(text: str, locale: Locale) -> bool:
    return _has_one_of(_ANNOUNCING.get(locale.language), text)


def _has_one_of(beginnings: str | None, text: str) -> bool:
    return bool(beginnings and re.search(rf"\b(?:{beginnings})", unaccented(text)))
