"""A language with no Latin letter in it, so that any English that escapes the catalogue shows.

Its catalogue is made from what Babel extracts from the source, so a sentence that Babel cannot find
stays in English too. Its lists, dates and lengths are Greek.
"""

import re
from functools import cache
from gettext import GNUTranslations
from io import BytesIO
from string import ascii_letters

from babel.messages.mofile import write_mo

from dobby.wording import Language
from dobby.wording.language_codes import OWN_NAMES
from script.catalogues import extracted

# Names, a value of the house file's, and the errors of a pretend device and of an HTTP client.
_FROM_ELSEWHERE = """Dobby, Home Assistant, propose, The device is busy and turned the command down,
    Server disconnected without sending a response"""
_GREEK = str.maketrans(ascii_letters, "αβψδεφγηιξκλμνοπϙρστθωςχυζΑΒΨΔΕΦΓΗΙΞΚΛΜΝΟΠϘΡΣΤΘΩϚΧΥΖ")
_PLACEHOLDER_OR_WORD = re.compile(r"({\w+})|\w+")
_QUOTED = re.compile("“[^“”]*”")
_LANGUAGE_NAME = re.compile("|".join(map(re.escape, sorted(OWN_NAMES.values(), reverse=True))))
_LATIN_WORDS = re.compile(r"[A-Za-z][A-Za-z_'’-]*(?: [A-Za-z][A-Za-z_'’-]*)*")


def _disguised(text):
    return _PLACEHOLDER_OR_WORD.sub(lambda found: found[1] or found[0].translate(_GREEK), text)


@cache
def extracted_catalogue():
    return extracted("el")


@cache
def pseudo_language():
    catalogue, compiled = extracted_catalogue(), BytesIO()
    for entry in catalogue:
        if entry.id:
            is_plural = entry.pluralizable
            entry.string = tuple(map(_disguised, entry.id)) if is_plural else _disguised(entry.id)
    write_mo(compiled, catalogue, use_fuzzy=True)
    return Language("el", GNUTranslations(BytesIO(compiled.getvalue())))


def _plain(text):
    return re.sub(r"[\W_]+", " ", text).casefold().strip()


def escaped_english(shown, not_dobbys):
    """Return each run of Latin words in `shown` that is not to be found in `not_dobbys`.

    That is all the text which is rightly never translated: names, and what people and devices say.
    A single letter is taken for a unit. Quotation marks hold a name, or words to type.
    """
    known = f" {_plain(not_dobbys)} | {_plain(_FROM_ELSEWHERE)} "
    shown = _LANGUAGE_NAME.sub("", _QUOTED.sub("", shown))
    runs = (run for run in _LATIN_WORDS.findall(shown) if len(run) > 1)
    return [run for run in runs if f" {_plain(run)} " not in known]
