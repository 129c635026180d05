"""The gettext catalogues in `dobby/locales/`, and the languages that are made from them."""

import logging
from functools import cache
from gettext import GNUTranslations
from io import BytesIO
from pathlib import Path

from babel.messages import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

from dobby.wording.language import ENGLISH, Language
from dobby.wording.translation_faults import faults_of

logger = logging.getLogger(__name__)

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
            logger.debug("%r stays in English: %s", entry.id, faults[0])
            catalogue.delete(entry.id, entry.context)
    binary = BytesIO()
    write_mo(binary, catalogue)
    return GNUTranslations(BytesIO(binary.getvalue()))


def language_for(code: str) -> Language:
    """What a speaker of `code` reads: "de-CH" reads German, and a code with no catalogue English."""
    for candidate in (code, code.partition("-")[0]):
        if candidate in translated_codes():
            return _loaded(candidate)
    return ENGLISH


@cache
def _loaded(code: str) -> Language:
    return Language(code.replace("-", "_"), compiled(read_catalogue(code)))
