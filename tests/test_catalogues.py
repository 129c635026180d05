"""The translations, and the languages that are made from them."""

from datetime import date, time

import pytest
from babel.messages import Catalog
from home_assistant_intents import get_languages

from dobby.values.locale import Locale, shown_date, weekday_name
from dobby.wording import ENGLISH, Language, grouped, number, say, say_plural
from dobby.wording.catalogues import compiled, language_for, read_catalogue
from dobby.wording.language_codes import OWN_NAMES, known_code, nearest_code
from dobby.wording.translation_faults import faults_of
from script import catalogues
from tests.rig.house import ROOT
from tests.rig.pseudo_language import extracted_catalogue

LAMPS = ("{count} lamp in {room}", "{count} lamps in {room}")


def catalogue_of(text, translation, **options):
    catalogue = Catalog("de")
    catalogue.add(text, translation, **options)
    return catalogue


@pytest.mark.parametrize("code", ["de", "es", "fr", "nl"])
def test_each_of_the_four_has_a_sound_translation_of_every_message(code):
    catalogue = read_catalogue(code)
    own, wanted = (
        {(it.context, it.id) for it in each} for each in (catalogue, extracted_catalogue())
    )
    assert wanted ^ own == set(), "Run script/messages update."
    assert catalogues.faults_in(catalogue) == []


@pytest.mark.parametrize(
    ("text", "translation", "fault"),
    [
        ("Locking {device}.", "", "it has no translation"),
        ("Locking {device}.", "Ich schließe ab.", "it lacks {device}"),
        ("Hello.", "Hallo {name}.", "{name} is not one of its placeholders"),
        ("{device}", "{device} {device.text}", "{device.text} is not one of its placeholders"),
        ("{device}", "{device} {device:>9}", "{device:>9} is not one of its placeholders"),
        ("Locking {device}.", "Ich schließe {device ab.", "its braces do not pair up"),
        ("Run `dobby`.", "Starte dobby.", "its markup or line breaks differ from the English"),
        ("Save", "<b>Sichern</b>", "its markup or line breaks differ from the English"),
        ("Shall I?", "Soll ich.", "it is a question, and has no question mark"),
        (LAMPS, ("Eine Lampe in {room}", ""), "it needs 2 plural forms"),
        (LAMPS, ("Eine Lampe in {room}", "Lampen in {room}"), "it lacks {count}"),
    ],
)
def test_a_faulty_translation_is_named_and_falls_back_to_english(text, translation, fault):
    catalogue = catalogue_of(text, translation)
    assert faults_of(catalogue[text], 2) == [fault]
    message = say_plural(*text, 2, room="hall") if text == LAMPS else say(text, device="front door")
    assert message.render(Language("de", compiled(catalogue))) == str(message)


def test_a_translation_that_is_marked_fuzzy_is_not_shown():
    german = Language("de", compiled(catalogue_of("Save", "Sichern", flags=["fuzzy"])))
    assert say("Save").render(german) == "Save"


@pytest.mark.parametrize(
    ("translation", "shown"),
    [("¿{device} ya?", "¿Luz ya?"), ("Dijo « no. » {device} sigue?", "Dijo « no. » Luz sigue?")],
)
def test_a_name_that_opens_a_translated_sentence_gets_a_capital(translation, shown):
    language = Language("es", compiled(catalogue_of("Is {device} on?", translation)))
    assert say("Is {device} on?", device="luz").render(language) == shown


def test_updating_keeps_translations_and_follows_the_source(tmp_path, monkeypatch):
    monkeypatch.setattr("dobby.wording.catalogues.LOCALES", tmp_path)
    before, source = catalogue_of("Save", "Sichern"), catalogue_of("Save", None)
    before.add("Gone", "Weg")
    before.header_comment = "# watch: Wächter"
    source.add("New", None)
    catalogues.write(before, path := catalogues.catalogue_path("de"))
    catalogues.update("de", source)
    assert {it.id: it.string for it in read_catalogue("de") if it.id} == {
        "Save": "Sichern",
        "New": "",
    }
    assert "Date" not in path.read_text()
    assert path.read_text().startswith("# watch: Wächter\n")


def test_the_manual_has_the_table_of_languages():
    assert catalogues.table() in (ROOT / "docs/languages.md").read_text()


def test_every_language_that_home_assistant_has_sentences_for_can_be_chosen():
    assert set(OWN_NAMES) == set(get_languages())


@pytest.mark.parametrize(
    ("written", "code"),
    [
        *[("DE", "de"), ("de_at", "de-AT"), ("en-GB", "en-GB"), ("es-419", "es-419")],
        *[("sr-latn", "sr-Latn"), ("zh-Hans", "zh-CN"), ("no", "nb")],
        *[("German", None), ("de-XX", None), ("xx", None), ("../de", None), ("", None)],
    ],
)
def test_a_code_is_read_however_it_is_written(written, code):
    assert known_code(written) == code


def test_an_unknown_region_of_home_assistants_still_gives_its_language():
    assert [nearest_code(it) for it in ("de-XX", "*", None)] == ["de", None, None]


@pytest.mark.parametrize(
    ("code", "shown"),
    [
        ("en-GB", ["21.5", "2,500", "Monday", "Monday 5 January 2026", "7:00 PM"]),
        ("de", ["21,5", "2.500", "Montag", "Montag, 5. Januar 2026", "19:00"]),
        ("de-CH", ["21.5", "2'500", "Montag", "Montag, 5. Januar 2026", "19:00"]),
        ("da", ["21,5", "2.500", "Monday", "Monday 5 January 2026", "7:00 PM"]),
    ],
)
def test_numbers_and_dates_follow_the_reader(code, shown):
    day, evening = (
        shown_date(date(2026, 1, 5), "yMMMMEEEEd"),
        Locale(is_12_hour=True).clock(time(19)),
    )
    messages = number(21.5), grouped(2500), weekday_name(0), day, evening
    assert [it.render(language_for(code)) for it in messages] == shown


def test_a_region_reads_its_languages_catalogue_and_an_untranslated_language_english():
    assert language_for("de-AT").catalogue is language_for("de").catalogue
    assert language_for("sv").catalogue is ENGLISH.catalogue
