"""The gettext catalogues in `dobby/locales/`, and the languages that are made from them."""

import logging
from dataclasses import replace
from functools import cache
from gettext import GNUTranslations
from io import BytesIO
from pathlib import Path

from babel.messages import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

from dobby.wording.language import ENGLISH, Language
from dobby.wording.translation_faults import faults_of

log = logging.getLogger(__name__)

LOCALES = Path(__file__).parent.parent / "locales"


def catalogue_path(code: str) -> Path:
    """Where a language's catalogue is, or would be."""
    return LOCALES / code.replace("-", "_") / "LC_MESSAGES" / "dobby.po"


@cache
def translated_codes() -> tuple[str, ...]:
    """The codes of the languages that have a catalogue."""
    paths = LOCALES.glob("*/LC_MESSAGES/dobby.po")
    return tuple(sorted(path.parts[-3].replace("_", "-") for path in paths))


def read_catalogue(code: str) -> Catalog:
    with catalogue_path(code).open("rb") as file:
        return read_po(file, ignore_obsolete=True)


def compiled(catalogue: Catalog) -> GNUTranslations:
    """The catalogue's sound entries. Any other is left out, and so is shown in English."""
    for entry in list(catalogue):
        if entry.id and (faults := faults_of(entry, catalogue.num_plurals)):
            log.debug("%r stays in English: %s", entry.id, faults[0])
            catalogue.delete(entry.id, entry.context)
    binary = BytesIO()
    write_mo(binary, catalogue)
    return GNUTranslations(BytesIO(binary.getvalue()))


def _catalogue_for(code: str) -> str | None:
    """A region with no catalogue of its own uses its language's."""
    return next((it for it in (code, code.partition("-")[0]) if it in translated_codes()), None)


def has_replies(code: str) -> bool:
    """Whether Dobby can answer in this language."""
    return code.partition("-")[0] == "en" or _catalogue_for(code) is not None


@cache
def language_for(code: str) -> Language:
    """What a speaker of `code` reads. With no catalogue, that is English with their own numbers."""
    locale = code.replace("-", "_")
    if translated := _catalogue_for(code):
        return Language(locale, _translations(translated))
    return ENGLISH if has_replies(code) else replace(ENGLISH, number_code=locale)


@cache
def _translations(code: str) -> GNUTranslations:
    return compiled(read_catalogue(code))
