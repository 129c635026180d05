"""Whose language a sentence is read in, and which one the house speaks aloud."""

from datetime import UTC, datetime

import pytest

from dobby.ai.doubts import has_a_caveat_in
from dobby.hass.wire import Config
from dobby.schedules.timing import Sun, Timing
from dobby.services.help import first_sentences
from dobby.services.language_choice import choose_language
from dobby.values.failures import Failure
from dobby.values.locale import Locale
from dobby.values.requests import Asker
from dobby.wording import say
from dobby.wording.catalogues import language_for
from tests.rig.house import demo_house

NOW = datetime(2026, 12, 16, tzinfo=UTC)
ROBIN = Asker("robin", "Robin")
GERMAN_ROBIN = demo_house()["people"] | {"robin": {"role": "adult", "language": "de"}}


async def test_each_person_is_read_in_their_own_language_and_in_english(start):
    house = await start(people=GERMAN_ROBIN)
    await house.say("schalte floor lamp ein", "alex")
    assert await house.calls() == []
    assert await house.say("schalte floor lamp ein", "robin") == "Turning on the floor lamp."
    assert await house.say("lock the front door", "robin") == "Locking the front door."


async def test_a_shared_screen_follows_whoever_is_at_it_if_they_have_a_language(start):
    house = await start(language="fr", people=GERMAN_ROBIN)
    await choose_language(house.app.house_file, Asker("tablet", "Tablet"), "nl")
    readings = house.app.readings
    at_the_screen = [readings.view("tablet", it).language.code for it in ("robin", "alex", None)]
    assert at_the_screen == ["de", "nl", "nl"]
    assert readings.view("alex").language.code == "fr"


async def test_an_unknown_language_is_an_error_that_lists_the_choices(start):
    with pytest.raises(Failure, match=r"no language “Elvish”. Choose from af, .* de, .* zh-TW"):
        await start(language="Elvish")


async def test_choosing_a_language_leaves_other_peoples_questions_open(house):
    assert "?" in await house.say("turn on the lamp")
    await choose_language(house.app.house_file, ROBIN, "de")
    assert (await house.say("the first")).startswith("Turning on")


@pytest.mark.parametrize("kind", [{"agent": True}, {"read_only": True}])
async def test_only_a_person_chooses_their_language(house, kind):
    assert await choose_language(house.app.house_file, Asker("robin", "Robin", **kind), "de")
    assert house.app.readings.house.languages == {"en"}


async def test_a_phrase_is_taught_in_its_teachers_language_and_works_for_everyone(start):
    house = await start(people=GERMAN_ROBIN)
    taught = await house.say("when I say Lesezeit, schalte floor lamp ein", "robin")
    assert taught.startswith("“Lesezeit” now means")
    assert await house.say("lesezeit", "alex") == "Turning on the floor lamp."
    taken = await house.say("when I say schalte floor lamp aus, lock the front door", "robin")
    assert "already means something" in taken


@pytest.mark.parametrize("code", ["de", "es", "fr", "nl"])
async def test_the_first_examples_are_translated_and_understood(start, code):
    house = await start(language=code, encoder={"enabled": False})
    examples = first_sentences(house.app.readings.view("alex"))
    assert len(examples) == 5
    for example in examples:
        reply = await house.reply_to(sentence := example.render(language_for(code)))
        assert sentence != str(example)
        assert reply.detail.get("understood", True), sentence
        assert "answers" not in reply.detail, sentence


def test_a_word_that_looks_english_can_still_be_a_time_in_its_speakers_language():
    assert has_a_caveat_in("nl-BE", "fan on tot 5")
    assert not has_a_caveat_in("en", "fan on tot 5")


async def test_a_schedule_is_named_in_its_authors_language_and_anybody_can_type_that(start):
    house = await start(people=GERMAN_ROBIN)
    reply = await house.reply_to("turn on the floor lamp every day at 7 pm", "robin")
    assert "Zeitplan floor lamp" in str(reply.text)
    assert (await house.say("pause Zeitplan floor lamp")).startswith("Paused")
    assert (await house.say("resume the floor lamp schedule")).startswith("Resumed")


def test_a_time_by_the_sun_has_its_own_preposition():
    at_sunset = Timing(sun=Sun.SUNSET, days=tuple(range(7))).in_words(Locale(), NOW)
    assert str(at_sunset) == "every day at sunset"
    assert at_sunset.render(language_for("nl")).endswith("bij zonsondergang")


async def test_a_satellite_speaks_its_pipelines_language_and_otherwise_the_houses(start):
    house, words, spoken = await start(language="fr"), say("Nothing was changed."), []

    async def call(_entity, sent):
        spoken.append(sent.data["message"])

    house.app.link.call = call
    for language in ("de", None):
        asker = Asker("alex", "Alex", language=language)
        await house.app.loudspeakers.speak(words, asker=asker, satellite="assist_satellite.hall")
    assert spoken == [words.render(language_for(it)) for it in ("de", "fr")]


@pytest.mark.parametrize(("theirs", "ours"), [("de", "de"), ("zh-Hans", "zh-CN"), ("eo", "en")])
def test_a_new_house_takes_the_nearest_language_to_home_assistants(theirs, ours):
    raw = {"unit_system": {"temperature": "°C"}, "time_zone": "UTC", "language": theirs}
    assert Config.parse(raw).language == ours


@pytest.mark.parametrize("second", ["the second", "die zweite"])
async def test_a_room_that_was_offered_can_be_chosen_by_its_place_in_the_list(start, second):
    devices = {
        key: {"type": "shade", "name": key, "entity": f"cover.{key}", "room": room}
        for key, room in {"north": "Den", "east": "Den", "south": "Loft", "west": "Loft"}.items()
    }
    house = await start(language="de", devices=devices)
    assert "room: the living room, the Den, the Loft" in await house.say("close the blinds")
    reply = await house.reply_to(second)
    assert set(reply.devices) == {"north", "east"}
