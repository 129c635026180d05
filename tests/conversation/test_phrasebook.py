"""Phrases that are taught outright or learnt from a guess, with no Home Assistant."""

import json
from dataclasses import replace
from datetime import timedelta

import pytest

from dobby.services.phrasebook.capture import captured, readings_by_room
from dobby.services.phrasebook.recall import recalled
from dobby.services.phrasebook.spelling import spelling
from dobby.services.phrasebook.wording import described
from dobby.understanding.guesses import Candidate
from dobby.understanding.intents import RunCommands, SpeakerContext, TeachPhrase, devices_in
from dobby.values.audience import Audience
from dobby.values.requests import Asker
from tests.rig.house import demo_house
from tests.rig.talker import Talker, whole_talker

MISSED, VAGUE = "didn't understand", "zorble the wug"


@pytest.fixture(scope="module")
def talker():
    return Talker(demo_house())


def phrases(house):
    return [phrase.text for phrase in house.app.phrasebook.store.live.values()]


def guessing(house, sentence):
    """Have any miss guessed as this plain sentence."""
    pipeline = house.app.pipeline

    def guesser(_text, surroundings, context):
        interpreter = pipeline.grammar.interpreter(surroundings.view)
        return [Candidate(interpreter.interpret(sentence, context), 0.9)]

    house.app.pipeline = replace(pipeline, guesses=replace(pipeline.guesses, guesser=guesser))


async def change_devices(house, change):
    path = house.app.house_file.path
    document = json.loads(path.read_text())
    change(document["devices"])
    path.write_text(json.dumps(document))
    await house.app.house_file.catch_up()
    assert house.app.house_file.trouble is None


@pytest.mark.parametrize(
    "sentence",
    [
        "When I say movie time, turn on the fan",
        "when i say movie time turn on the fan",
        'Whenever we say "movie time" turn on the fan',
        "from now on, if I say movie time then turn on the fan",
        "remember that when I say movie time, I mean turn on the fan",
        "“movie time” means turn on the fan",
        "movie time means turn on the fan",
        "turn on the fan when I say movie time",
    ],
)
def test_a_phrase_is_taught_in_many_ways(talker, sentence):
    assert talker.understand(sentence) == TeachPhrase("movie time", "turn on the fan")


@pytest.mark.parametrize(
    "sentence", ["it is hot which means turn on the fan", "remember that red means stop"]
)
def test_talk_of_meaning_teaches_nothing(talker, sentence):
    assert not isinstance(talker.understand(sentence), TeachPhrase)


def test_a_spelling_drops_case_and_punctuation_and_keeps_numbers_apart():
    assert spelling(" Movie-TIME! ") == "movie time"
    assert len({spelling(it) for it in ("2.5", "25", "-25", "2 5", "दिन", "दान")}) == 6


@pytest.mark.parametrize("phrase", ["movie time", "映画の時間", "время кино", "🍿"])
async def test_a_taught_phrase_acts_at_once_until_it_is_forgotten(house, phrase):
    reply = await house.say(f"When I say {phrase}, turn on the floor lamp and the coffee maker")
    assert reply.startswith(f"“{phrase}” now means: turn on the floor lamp")
    assert await house.calls() == []
    await house.say(f"{phrase}?")
    assert await house.calls() == []
    await house.say(f"{phrase.upper()}, please!", who="robin")
    assert len(await house.calls()) == 2
    assert phrase in await house.say("list my phrases")
    assert "I have forgotten" in await house.say(f"forget the phrase {phrase}")
    await house.say(phrase)
    assert len(await house.calls()) == 2


async def test_a_phrase_is_forgotten_by_its_words_alone(house):
    await house.say("when I say twinkle, floor lamp on")
    assert "I have forgotten" in await house.say("forget twinkle")
    assert phrases(house) == []


def test_a_phrase_that_follows_its_speaker_is_not_worded_as_for_the_whole_house():
    whole = whole_talker()
    house = whole.interpreter.surroundings()

    def read(room):
        return whole.interpreter.understand("light off", SpeakerContext(room))

    by_room = readings_by_room(read, house.view.house)
    meaning = captured(read(house.view.house.room_key("kitchen")), by_room, "light off", house)
    words = str(described(meaning, house.view)).lower()
    assert "depending on the speaker's room" in words
    assert not ("kitchen light" in words and "porch light" in words)


async def test_a_phrase_takes_over_nothing(house):
    for word in ("yes", "no", "undo", "stop", "OK", "the first one"):
        assert "cannot be a phrase" in await house.say(f"when I say {word}, turn on the fan")
    for words in ("good night", "floor lamp off", "help", "thanks", "unlock the front door"):
        assert "already means" in await house.say(f"when I say “{words}”, turn on the fan")
    assert MISSED in await house.say("when I say kino, frobnicate the fan")
    assert "one date" in await house.say("when I say kino, turn on the fan on 3 March at 9am")
    await house.say("when I say kino, unlock the front door")
    assert phrases(house) == []


async def test_in_here_follows_the_speaker_and_a_named_device_does_not(house):
    await house.say(
        "when I say lumos, turn on the lights in here and the coffee maker", room="kitchen"
    )
    await house.say("lumos", room="bedroom")
    assert sorted(await house.calls()) == ["light.bedroom turn_on", "switch.coffee_maker turn_on"]


@pytest.mark.parametrize(
    "sentence",
    [
        "make the floor lamp brighter",
        "turn on the fan in ten minutes",
        "turn on the fan tomorrow at 7am",
        "turn on the fan on friday at 7am for an hour",
        "was the patio door open yesterday",
        "is the front door locked",
        "tell me if the patio door is open for 10 minutes",
        "list the schedules",
        "good night",
    ],
)
async def test_days_later_a_meaning_is_what_its_sentence_would_mean(house, sentence):
    app = house.app
    interpreter = app.phrase_teacher.interpreter(app.readings.view("alex"))
    meaning = captured(interpreter.understand(sentence), {}, sentence, interpreter.surroundings())
    later = house.clock.now() + timedelta(days=9)
    interpreter._clock = type("Later", (), {"now": staticmethod(lambda: later)})
    assert recalled(meaning, interpreter.surroundings(), None) == interpreter.understand(sentence)


async def test_a_phrase_survives_a_rename_and_says_when_its_device_is_gone(house):
    await house.say("when I say wakey, turn on the coffee maker")
    await change_devices(house, lambda it: it["coffee_maker"].update(name="percolator", aliases=[]))
    assert "percolator" in await house.say("wakey")
    await change_devices(house, lambda it: it.pop("coffee_maker"))
    assert "no longer in the house" in await house.say("wakey")
    assert len(await house.calls()) == 1


async def test_a_reused_id_inherits_no_phrase(house):
    await house.say("when I say wakey, turn on the coffee maker")
    await house.say("when I say lumos, turn on the lights in here", room="kitchen")
    await house.say("when I say twinkle, turn on the floor lamp", who="maya")
    house.record.enqueue(
        *house.app.phrasebook.detached({"coffee_maker", "kitchen_light"}, {"maya"})
    )
    assert "no longer in the house" in await house.say("wakey")
    await house.say("lumos", room="kitchen")
    await house.say("twinkle", who="maya")
    assert await house.calls() == []


async def test_a_childs_phrase_is_her_own_and_an_adults_gives_her_no_right(house):
    assert "only for you" in await house.say("when I say twinkle, floor lamp on", who="maya")
    await house.say("twinkle")
    await house.say("when I say toasty, set downstairs to 74")
    assert "72" in await house.say("toasty", who="maya")
    assert "only an adult" in await house.say("forget the phrase toasty", who="maya")
    assert await house.calls() == []
    await house.say("twinkle", who="maya")
    assert len(await house.calls()) == 1


async def test_a_phrase_never_reveals_a_hidden_device(house):
    await change_devices(house, lambda it: it["coffee_maker"].update(visible_to=["alex"]))
    unknown = await house.say("wakey", who="robin")
    taught = await house.reply_to("when I say wakey, turn on the coffee maker")
    assert "coffee_maker" in taught.devices
    assert await house.say("wakey", who="robin") == unknown
    assert "wakey" not in await house.say("list my phrases", who="robin")
    assert "no such phrase" in await house.say("forget the phrase wakey", who="robin")


async def test_only_a_person_teaches(house):
    for asker in (
        Asker("alex", "Alex", read_only=True),
        Asker("alex", "Alex's agent", agent=True),
    ):
        assert "Only a person" in await house.say("when I say kino, fan on", who=asker)
    assert phrases(house) == []


async def test_an_accepted_guess_acts_at_once_the_next_time(house):
    guessing(house, "turn on the lights")
    await house.say(VAGUE, room="kitchen")
    assert (await house.say("yes", room="kitchen")).endswith("Next time I'll know what you mean.")
    await house.say(VAGUE, who="robin", room="bedroom")
    assert await house.calls() == ["light.kitchen turn_on", "light.bedroom turn_on"]


@pytest.mark.parametrize("regret", ["undo", "no, not that"])
async def test_regret_forgets_a_guess_only_straight_after_it(house, regret):
    guessing(house, "kitchen light on")
    for text in (VAGUE, "yes"):
        await house.say(text)
    assert "I have forgotten that wording" in await house.say(regret)
    assert phrases(house) == []
    for text in (VAGUE, "yes", "help", regret):
        await house.say(text)
    assert phrases(house) == [VAGUE]


@pytest.mark.parametrize(
    ("taught", "said"),
    [
        ("ışıkları aç", "IŞIKLARI AÇ"),
        ("iyi geceler", "İYİ GECELER"),
        ("καλό βράδυ", "ΚΑΛΟ ΒΡΑΔΥ"),
        ("всё, спать", "Все спать!"),
        ("لَيْلَة سَعِيدَة", "ليلة سعيدة"),
        ("لَيْلَة", "\u200fليـلة"),
        ("می\u200cخوابم", "ميخوابم"),
        ("לַיְלָה טוֹב", "לילה טוב"),
        ("電気、消して", "電気消して。"),
        ("ｵﾔｽﾐ", "オヤスミ"),
        ("ปิด ไฟ", "ปิดไฟ"),
        ("café", "CAFE\u0301"),
        ("süße Träume", "SÜSSE TRÄUME"),
        ("❤\ufe0f 👍🏽", "❤👍"),
    ],
)
def test_one_phrase_is_spelled_alike_however_its_script_is_typed(taught, said):
    assert spelling(taught) == spelling(said)


def test_marks_that_make_another_word_are_kept():
    words = ("schon", "schön", "má", "mà", "かき", "かぎ", "ไม่", "ไม้", "мой", "мои", "🩷", "🩵")
    assert len({spelling(word) for word in words} - {""}) == len(words)


@pytest.mark.parametrize(
    ("sentence", "phrase"),
    [
        ("when I say 電気、消して, turn on the fan", "電気、消して"),
        ("when I say ну всё, спать, turn on the fan", "ну всё, спать"),
        ("when I say تصبح على خير، turn on the fan", "تصبح على خير"),
        ("when I say 晚安，turn on the fan", "晚安"),
        ("when I say »gute Nacht« turn on the fan", "gute Nacht"),
        ("when I say 『おやすみ』、turn on the fan", "おやすみ"),
        ("when I say l'heure du film,turn on the fan", "l'heure du film"),
        ("when I say time to close up turn on the fan", "time to close up"),
    ],
)
def test_a_phrase_ends_where_its_meaning_begins(talker, sentence, phrase):
    assert talker.understand(sentence) == TeachPhrase(phrase, "turn on the fan")


async def test_half_a_meaning_is_never_taught(house):
    await house.say("when I say kino, dim the gramophone, turn on the fan")
    await house.say("when I say kino dim the gramophone and turn on the fan")
    assert phrases(house) == []


async def test_any_language_is_taught_and_its_question_mark_never_acts(house):
    spoken = {
        "शुभ रात्रि": "शुभ रात्रि?",
        "καληνύχτα": "καληνύχτα;",
        "تصبح على خير": "تصبح على خير؟",
        "晚安": "晚安？",
        "no hay luz": "¿no hay luz",
        "բարի գիշեր": "բարի՞ գիշեր",
        "stop de muziek": "stop de muziek?",
        "fan aus": "fan aus?",
        "잘 자": "잘 자?",
    }
    for phrase, question in spoken.items():
        assert "now means" in await house.say(f"when I say {phrase}, turn on the coffee maker")
        await house.say(question)
    assert await house.calls() == []
    for phrase in spoken:
        assert "coffee maker" in await house.say(phrase)


async def test_a_device_that_was_picked_in_no_room_is_not_meant_from_another(house):
    pipeline = house.app.pipeline

    def guesser(_text, surroundings, context):
        found = pipeline.grammar.interpreter(surroundings.view).interpret("light on", context)
        picked = tuple(it for it in found.intent.options if it.device == "kitchen_light")
        return [Candidate(replace(found, intent=RunCommands(picked)), 0.9)]

    house.app.pipeline = replace(pipeline, guesses=replace(pipeline.guesses, guesser=guesser))
    for text in (VAGUE, "yes"):
        await house.say(text)
    assert "kitchen light" in await house.say(VAGUE)
    await house.say(VAGUE, room="bedroom")
    assert (await house.calls())[-1] == "light.bedroom turn_on"


@pytest.mark.parametrize(
    "sentence",
    [
        "close the blinds",
        "turn off the lights",
        "turn off all the lights",
        "turn on the lamp",
        "turn on the light and the coffee maker",
    ],
)
async def test_from_every_room_a_phrase_moves_what_its_sentence_would(house, sentence):
    interpreter = house.app.phrase_teacher.interpreter(house.app.readings.view("alex"))
    around = interpreter.surroundings()
    by_room = readings_by_room(
        lambda room: interpreter.understand(sentence, SpeakerContext(room)), around.view.house
    )
    meaning = captured(by_room["living_room"], by_room, sentence, around)

    def moved(intent):
        return set(devices_in(intent)) if isinstance(intent, RunCommands) else set()

    assert {room: moved(recalled(meaning, around, room)) for room in by_room} == {
        room: moved(intent) for room, intent in by_room.items()
    }


async def test_a_phrase_for_the_only_lamps_and_blinds_works_from_any_room(house):
    await house.say("When I say movie time, turn on the lamps and close the blinds")
    await house.say("movie time", room="kitchen")
    assert len(await house.calls()) == 4


async def test_a_guess_that_ignored_here_is_remembered_for_that_room_alone(house):
    guessing(house, "turn on the coffee maker")
    for text in (f"{VAGUE} here", "yes"):
        await house.say(text, room="hall")
    assert (await house.say(f"{VAGUE} here", room="hall")).startswith("Turning on")
    assert (await house.say(f"{VAGUE} here", room="bedroom")).endswith("?")


async def test_a_real_guess_is_learnt_and_then_follows_its_speaker(house):
    for text in ("i can't see a thing", "yes"):
        await house.say(text, room="kitchen")
    await house.say("I can’t see a thing!", who="robin", room="bedroom")
    assert await house.calls() == ["light.kitchen turn_on", "light.bedroom turn_on"]


@pytest.mark.parametrize(
    "turns",
    [["brihgtr"], ["a smidge more oomph"], ["a smidge more oomph", "no, the reading lamp"]],
)
async def test_a_follow_up_is_not_learnt_for_the_device_that_it_followed(house, turns):
    guessing(house, "brighter")
    for text in ["turn on the floor lamp", *turns]:
        await house.say(text)
    assert (await house.say("yes")).startswith("Setting the")
    assert phrases(house) == []


async def test_a_sentence_that_names_the_device_just_used_is_learnt(house):
    guessing(house, "floor lamp off")
    for text in ("turn on the floor lamp", "zorble the floor lamp", "yes"):
        await house.say(text)
    assert phrases(house) == ["zorble the floor lamp"]


async def test_a_guessed_watch_is_learnt_and_then_tells_whoever_says_it(house):
    guessing(house, "tell me when the patio door opens")
    await house.say(VAGUE)
    assert "tell Alex when the patio door is open" in await house.say("yes")
    assert phrases(house) == [VAGUE]
    assert "tell Robin when the patio door is open" in await house.say(VAGUE, "robin")
    assert len(house.app.watches.store.live) == 1  # Robin's waits for a yes, as a typed one would.


async def test_a_phrase_about_a_schedule_that_others_cannot_see_is_its_teacher_s_own(
    house, monkeypatch
):
    await house.say("every day at 7 pm turn on the fountain")
    monkeypatch.setattr(house.app.schedules, "audience", lambda _: Audience.only(["alex"]))
    reply = await house.say("when I say hush the surprise, pause the fountain schedule")
    assert "It works only for you." in reply
    assert "surprise" not in await house.say("list my phrases", "robin")
