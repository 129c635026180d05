"""The commands that the real encoder guesses, and the words that keep it from guessing one."""

import pytest

from dobby.devices.registry import TYPES
from dobby.readings.history_request import AskHistory
from dobby.understanding import work_limit
from dobby.understanding.encoder_guesser import EncoderGuesser
from dobby.understanding.english.words import Sentence
from dobby.understanding.frames import Source
from dobby.understanding.intents import Confirm, FixedReply, RunCommands, SpeakerContext
from dobby.understanding.interpreter import LONGEST
from dobby.understanding.parsers.encoder.catalogue import meanings
from dobby.understanding.parsers.encoder.directions import Way, direction_of
from dobby.understanding.parsers.encoder.sentence_encoder import SentenceEncoder
from dobby.understanding.tools import Tool
from tests.rig.house import whole_house
from tests.rig.talker import Talker


@pytest.fixture(scope="module")
def talker():
    player = {"supported_features": 2**22 - 1, "volume_level": 0.3}
    heating = "heat", {"hvac_modes": ["off", "heat", "cool"], "temperature": 68}
    return Talker(
        whole_house(),
        kitchen_speaker=("playing", player),
        tv=("on", player),
        downstairs=heating,
        heat_pump=heating,
        floor_lamp=("on", {"supported_color_modes": ["hs"], "brightness": 128}),
    )


@pytest.fixture
def guess(talker, encoder):
    def candidates(text, after=None, encoder=encoder):
        room = talker.view.house.room_key("living room")
        context = SpeakerContext(room, None, after and talker.understand(after))
        return EncoderGuesser(lambda _: encoder)(text, talker.interpreter.surroundings(), context)

    return candidates


def offered(candidates):
    """Each choice that is commands, written as "lamp set_brightness 40; fan turn_on"."""
    intents = [it.meaning.intent for it in candidates]
    return ["; ".join(map(written, it.commands)) for it in intents if isinstance(it, RunCommands)]


def written(command):
    values = [it for name, it in command.arguments.items() if name != "bound"]
    shown = [f"{it:g}" if isinstance(it, float) else str(it) for it in values]
    return " ".join([command.device, command.tool.action.name, *shown])


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("fire up the fountain", "fountain turn_on"),
        ("the fountain can go off now", "fountain turn_off"),
        ("the floor lamp is on and i want it off", "floor_lamp turn_off"),
        ("get the reading lamp down to 30", "reading_lamp set_brightness 30"),
        ("floor lamp low", "floor_lamp set_brightness down"),
        ("i want the floor lamp glowing violet", "floor_lamp set_colour purple"),
        ("swap the floor lamp from red to green", "floor_lamp set_colour green"),
        ("the mower can come home", "mower dock"),
        ("knock 2 degrees off the heat pump", "heat_pump set_temperature -2"),
        ("get the blinds halfway", "left_blind set_position 50; right_blind set_position 50"),
        ("kill the telly and get the floor lamp going", "tv turn_off; floor_lamp turn_on"),
        ("fire up the fountian", "fountain turn_on"),
        ("i could really use an espresso", "coffee_maker turn_on"),
        ("the grass is a jungle", "mower start"),
        ("we are running low on dog food", "shopping_list add dog food"),
        ("get the garage shut, it is raining", "garage_door close"),
        ("my guests are here so get the porch light on", "porch_light turn_on"),
        (
            "the baby is asleep so get the kitchen speaker quieter",
            "kitchen_speaker set_volume down",
        ),
    ],
)
def test_a_loose_request_is_guessed_with_its_names_and_values_bound(guess, text, meant):
    candidates = guess(text)
    assert offered(candidates)[:1] == [meant]
    assert candidates[0].meaning.frame.source is Source.ENCODER


def test_a_room_may_be_called_by_a_like_name(encoder):
    house = whole_house()
    house["devices"]["kitchen_light"] |= {"name": "Pendant", "room": "hall"}
    talker = Talker(house)
    candidates = EncoderGuesser(lambda _: encoder)(
        "get the foyer light going", talker.interpreter.surroundings(), SpeakerContext()
    )
    assert offered(candidates)[0] == "kitchen_light turn_on"


def test_it_means_what_was_last_spoken_of(guess):
    assert offered(guess("fire it up", after="turn off the fountain"))[0] == "fountain turn_on"


@pytest.mark.parametrize(
    ("text", "opposite"),
    [
        ("my toes are numb, bump the heating a bit", (" down", " -", "off")),
        ("knock 2 degrees off the heat pump", ("up", " 2")),
        ("the floor lamp is far too bright for me", (" up", "turn_on")),
        ("kitchen speaker volume high", ("down", "mute")),
        ("somebody left the fountain on", ("turn_on",)),
        ("make the room gloomy", (" up", "turn_on")),
        ("illuminate the floor lamp for my jigsaw", ("set_colour", "turn_off")),
    ],
)
def test_no_choice_goes_against_the_words(guess, text, opposite):
    choices = offered(guess(text))
    assert choices
    assert not [it for it in choices if any(word in it for word in opposite)]


@pytest.mark.parametrize(
    "text",
    [
        "never fire up the fountain",
        "i'd rather you didn't fire up the fountain",
        "fire up the fountain, just kidding",
        "keep the porch light from coming on",
        "mach die floor lamp nicht an",
        "fire up the fountain on my birthday",
        "fire up the fountain in a jiffy",
        "fire up the fountain at half six",
        "fire up the fountain tmrw",
        "fire up the fountain provided it is sunny",
        "get every light off other than the porch light",
        "is the fountain going",
        "i turned the fountain off",
        "the fountain is lovely",
        "juggle the floor lamp",
        "lock the front door and text my brother",
        "get the attic light going",
        "get the toaster going",
        "get me a taxi to the harbour",
        "ring the green grocer",
    ],
)
def test_no_command_is_guessed_from_words_that_do_not_ask_for_it_now(guess, text):
    assert offered(guess(text)) == []


@pytest.mark.parametrize(
    "text",
    [
        "get the front door unlocked",
        "ulock the front door",
        "get the garage open",
        "let the plumber in through the side gate",
        "get the alarm off",
    ],
)
def test_a_wish_to_let_somebody_in_is_never_taken_for_securing(guess, text):
    assert offered(guess(text)) == []


def test_nothing_is_guessed_without_the_encoder_or_past_the_longest_message(guess, tmp_path):
    text = "fire up the fountain"
    assert guess(text, encoder=None) == []
    assert guess(text, encoder=SentenceEncoder(tmp_path, tmp_path)) == []
    assert guess(text.ljust(LONGEST + 1, "!")) == []


def test_every_action_in_the_registry_has_examples():
    known = {it.name.split()[0] for it in meanings() if it.examples}
    tools = (Tool(kind, it) for kind in TYPES.values() for it in kind.actions)
    assert {it.name for it in tools if not it.action.is_speech} <= known  # Guessed by its lead-in.


@pytest.mark.parametrize(
    ("text", "allowed"),
    [
        ("shut the lamp down", {Way.OFF}),
        ("lamp less bright", {Way.DOWN}),
        ("the lamp is too dim", {Way.ON, Way.UP}),
        ("make the lamp bright", {Way.ON, Way.UP}),
        ("the lamp is still on", {Way.OFF, Way.DOWN}),
        ("lamp up and down", set()),
    ],
)
def test_the_words_decide_the_direction(text, allowed):
    own = {Way.ON, Way.OFF, Way.UP, Way.DOWN}
    direction = direction_of(Sentence.of(text).words)
    assert {it for it in own if direction.allows(it, own)} == allowed


@pytest.mark.parametrize(
    "sentence",
    [
        "paint the floor lamp",
        "wash the kitchen light",
        "replace the kitchen light",
        "replace the thermostat",
        "frobnicate the floor lamp",
        "turn the kitchen light on now and then",
        "sometimes the lights dim",
        "the vacuum should be stopped by now",
    ],
)
def test_a_chore_or_a_habit_gets_no_command(guess, sentence):
    assert not [it for it in guess(sentence) if isinstance(it.meaning.intent, RunCommands)]


def test_a_text_that_goes_round_in_circles_is_not_guessed_at(guess):
    assert guess("i want the floor lamp glowing violet")
    assert not guess("i want the floor lamp glowing violet " * 3)


@pytest.mark.parametrize(
    "sentence",
    [
        "fix the thermostat",
        "service the vacuum",
        "sell the mower",
        "descale the coffee maker",
        "I have coffee",
        "I had a coffee",
        "she makes good coffee",
        "the coffee is cold",
    ],
)
def test_work_on_a_device_or_news_of_what_it_makes_gets_no_guess(guess, sentence):
    assert not guess(sentence)


@pytest.mark.parametrize(
    ("sentence", "item"),
    [
        ("we're out of washing up liquid", "washing up liquid"),
        ("we're out of coffee", "coffee"),
        ("we're nearly out of light bulbs", "light bulbs"),
        ("no milk left", "milk"),
        ("there's no more Marmite", "Marmite"),
        ("we need bin bags", "bin bags"),
    ],
)
def test_what_has_run_out_is_offered_for_the_shopping_list_alone(guess, sentence, item):
    assert offered(guess(sentence)) == [f"shopping_list add {item}"]


@pytest.mark.parametrize(
    "sentence", ["I'm out of ideas", "we're out of time", "are we out of milk", "we need a plumber"]
)
def test_what_no_shop_sells_or_is_only_asked_about_stays_off_the_list(guess, sentence):
    assert not guess(sentence)


@pytest.mark.parametrize(
    "sentence",
    [
        "fountain on now and the porch light at 7",
        "turn on the porch light at 7 pm and the fountain right away",
        "turn on the fountain now and turn off the porch light at 7 pm",
    ],
)
def test_one_device_now_and_another_later_are_asked_for_one_at_a_time(guess, talker, sentence):
    assert isinstance(talker.understand(sentence), FixedReply)
    assert not guess(sentence)


def test_every_kind_of_guess_draws_on_one_allowance_of_work(guess, monkeypatch):
    assert guess("fire up the fountain at 7 pm")
    monkeypatch.setattr(work_limit, "_MOST_STEPS_TO_GUESS", 0)
    monkeypatch.setattr(work_limit, "_STEPS_A_DEVICE", 0)
    assert not guess("fire up the fountain at 7 pm")
    assert not guess("fire up the fountain")


@pytest.mark.parametrize(
    "sentence", ["turn on the hot tub", "kids lights out", "let the cleaner in"]
)
def test_nothing_is_offered_in_place_of_what_the_house_lacks(guess, sentence):
    assert not guess(sentence)


@pytest.mark.parametrize(
    ("sentence", "meant"),
    [
        ("no more fountain", "fountain turn_off"),
        ("not so bright, please", "floor_lamp set_brightness down"),
        ("get the left blind out of the way", "left_blind open"),
        ("I'm out of here so kill the fountain", "fountain turn_off"),
    ],
)
def test_an_idiom_points_the_way_that_it_means(guess, sentence, meant):
    assert offered(guess(sentence))[0].startswith(meant)


@pytest.mark.parametrize(
    ("code", "text"), [("de", "floor lamp seit 10 Minuten an"), ("fr", "pas floor lamp on")]
)
def test_a_speaker_of_another_language_gets_a_guess_only_at_english(talker, encoder, code, text):
    guesser, context = EncoderGuesser(lambda _: encoder), SpeakerContext(language=code)
    house = talker.interpreter.surroundings()
    assert guesser(text, house, context) == []
    assert offered(guesser("fire up the fountain", house, context))[0] == "fountain turn_on"


def test_the_only_such_device_is_offered_for_a_room_without_one_and_the_question_says_so(guess):
    (candidate,) = guess("get the fountain in the kitchen going")
    asked = candidate.meaning.intent
    assert isinstance(asked, Confirm)
    assert [written(it) for it in asked.intent.commands] == ["fountain turn_on"]
    assert "none in the room that you named" in str(asked.question)


@pytest.mark.parametrize(
    "sentence",
    [
        "get the kitchen blind shut",
        "get the side gate in the kitchen shut",
        "never get the fountain in the kitchen going",
    ],
)
def test_no_door_and_none_of_several_stands_in_for_one_in_another_room(guess, sentence):
    assert not guess(sentence)


@pytest.mark.parametrize(("sentence", "way"), [("crank up!", " up"), ("reduce please", " down")])
def test_a_direction_alone_is_guessed_at_and_keeps_its_way(guess, sentence, way):
    choices = offered(guess(sentence))
    assert choices
    assert all(it.endswith(way) for it in choices)


@pytest.mark.parametrize(
    "sentence",
    [
        "get Joe for me",
        "look up floor lamp",
        "let me know if something is on in the local media",
        "you don't have to alert me when the patio door opens",
        "you needn't tell me when the patio door opens",
        "at 10 pm arm the alarm in party mode",
    ],
)
def test_a_namesake_a_denial_or_an_unknown_mode_gets_no_guess(guess, sentence):
    assert not guess(sentence)


def test_a_count_of_steps_is_no_hour(guess):
    candidates = guess("nudge the kitchen speaker volume down by 4 points")
    assert offered(candidates)[0].startswith("kitchen_speaker set_volume")


@pytest.mark.parametrize(
    ("sentence", "meant"),
    [
        ("I wish the floor lamp were green", "floor_lamp set_colour green"),
        ("we'd be happy if the fountain came on", "fountain turn_on"),
        ("I wish the kitchen speaker wasn't so loud", "kitchen_speaker set_volume down"),
        ("we don't want the fountain running any longer", "fountain turn_off"),
        ("don't leave the fountain running", "fountain turn_off"),
        ("we aren't using the fountain", "fountain turn_off"),
        ("make sure the fountain isn't on", "fountain turn_off"),
        ("see that the fountain is not off", "fountain turn_on"),
        ("I can't sleep with the fountain on", "fountain turn_off"),
        ("fire up the fountain so the fish don't suffer", "fountain turn_on"),
        ("the fountain is no longer needed", "fountain turn_off"),
        ("the fountain is off, but it shouldn't be", "fountain turn_on"),
        ("the floor lamp needn't be that harsh", "floor_lamp set_brightness down"),
        ("why is the floor lamp so feeble?", "floor_lamp set_brightness up"),
        ("why isn't the fountain going? fire it up", "fountain turn_on"),
        ("I don't like that fountain, kill it", "fountain turn_off"),
        ("the floor lamp ought to be red, not blue", "floor_lamp set_colour red"),
    ],
)
def test_a_wish_or_a_grumble_is_offered_as_the_request_within_it(guess, sentence, meant):
    assert offered(guess(sentence))[:1] == [meant]


@pytest.mark.parametrize(
    "sentence",
    [
        "I wish I had turned off the fountain",
        "I wish you wouldn't turn off the fountain",
        "I wish the evenings were brighter",
        "we don't need the fountain tomorrow",
        "we don't need the fountain turned off",
        "I don't want the floor lamp green",
        "don't leave the fountain on overnight",
        "don't fire up the fountain so the fish don't suffer",
        "she said we don't need the fountain",
        "I don't want you to do this, fire up the fountain",
        "when it isn't raining, fire up the fountain",
        "the fountain isn't working, call a plumber",
        "why is the moon so bright",
        "order a spare floor lamp",
        "translate fire up the fountain into Welsh",
        "write a limerick on espresso",
        "get the coffee stain off my tie",
    ],
)
def test_a_regret_a_ban_or_an_errand_gets_no_command(guess, sentence):
    assert offered(guess(sentence)) == []


@pytest.mark.parametrize(
    ("sentence", "meant"),
    [
        ("fountian of please", "fountain turn_off"),
        ("I forgot the fountain on", "fountain turn_off"),
        ("shave a little off the floor lamp brightness", "floor_lamp set_brightness down"),
        ("take the fountain offline", "fountain turn_off"),
        ("see to it that the fountain is off", "fountain turn_off"),
        ("get the floor lamp more mellow", "floor_lamp set_brightness down"),
        ("back the floor lamp off a touch", "floor_lamp set_brightness down"),
        ("lay off the kitchen speaker volume", "kitchen_speaker set_volume down"),
        ("the cat is dozing so go soft with the floor lamp", "floor_lamp set_brightness down"),
    ],
)
def test_a_word_that_mostly_points_one_way_may_point_the_other(guess, sentence, meant):
    assert offered(guess(sentence))[:1] == [meant]


@pytest.mark.parametrize(
    ("sentence", "meant"),
    [
        ("you made it far too dim, get the floor lamp up again", "floor_lamp set_brightness up"),
        ("don't be a spoilsport, fire up the fountain", "fountain turn_on"),
        ("who stopped the fountain? fire it up", "fountain turn_on"),
        ("I switched the fountain on by accident, kill it", "fountain turn_off"),
        ("fire up the fountain, the pond was looking stale", "fountain turn_on"),
        ("I hate to nag but the floor lamp is harsh", "floor_lamp set_brightness down"),
        ("we are telling ghost stories so weak floor lamp", "floor_lamp set_brightness down"),
        ("I dropped half my beads, the floor lamp is too dim", "floor_lamp set_brightness up"),
        ("the fountain isn't needed, the party is over", "fountain turn_off"),
        ("you overdid it, bring the kitchen light up", "kitchen_light set_brightness up"),
        ("that was too noisy, ease it down", "kitchen_speaker set_volume down"),
        ("we are in a pink mood, do the floor lamp", "floor_lamp set_colour pink"),
        ("rather than green, get the floor lamp glowing teal", "floor_lamp set_colour turquoise"),
    ],
)
def test_what_another_clause_says_neither_stops_a_guess_nor_steers_it(guess, sentence, meant):
    assert offered(guess(sentence))[:1] == [meant]


@pytest.mark.parametrize(
    "sentence",
    [
        "fire up the fountain, actually don't",
        "fire up the fountain, I don't mean it",
        "fire up the fountain, but not yet",
        "fire up the fountain, no wait",
        "fire up the fountain, I was only joking",
        "do not, I repeat, fire up the fountain",
        "don't you dare, fire up the fountain",
        "I didn't say, fire up the fountain",
        "don't kill the floor lamp, the fountain or the porch light",
        "don't kill the floor lamp and fire up the fountain",
        "the floor lamp is too bright but I don't mind",
        "it isn't dark until six, so get the porch light going",
        "I won't be long, fire up the fountain in a jiffy",
        "it wasn't me, is the fountain going",
        "I wouldn't fire up the fountain",
        "I don't touch coffee, it keeps me up",
        "the floor lamp is too bright, leave it be",
        "I told you not to kill the fountain",
        "the living room is green",
        "the vacuum isn't cheap, but I love it",
        "what I want is for you not to fire up the fountain",
        "hey robot, sing us a shanty",
    ],
)
def test_a_clause_that_cancels_conditions_or_times_a_command_stops_the_guess(guess, sentence):
    assert offered(guess(sentence)) == []


@pytest.mark.parametrize(
    ("sentence", "meant"),
    [
        ("hi robot fire up the fountain", "fountain turn_on"),
        ("what we need is the fountain going", "fountain turn_on"),
        ("all I want is the fountain on", "fountain turn_on"),
        ("what the floor lamp needs is dimming", "floor_lamp set_brightness down"),
        ("might I ask for a bit less floor lamp", "floor_lamp set_brightness down"),
        ("don't you think the fountain should be off", "fountain turn_off"),
        ("isn't the floor lamp rather harsh", "floor_lamp set_brightness down"),
        ("an espresso wouldn't hurt", "coffee_maker turn_on"),
        ("must the kitchen speaker be this loud", "kitchen_speaker set_volume down"),
        ("can't hear the birds with the fountain on", "fountain turn_off"),
        ("we could manage without the fountain", "fountain turn_off"),
        ("the pond needs its fountain on", "fountain turn_on"),
        ("send a little electricity to the fountain", "fountain turn_on"),
        ("floor lamp a shade gentler", "floor_lamp set_brightness down"),
        ("floor lamp has to come on", "floor_lamp turn_on"),
        ("it would be handy if the fountain was on", "fountain turn_on"),
        ("I told you to kill the fountain", "fountain turn_off"),
        ("let's not have the fountain running", "fountain turn_off"),
        ("espresso espresso espresso", "coffee_maker turn_on"),
        ("my nephew wants the floor lamp green", "floor_lamp set_colour green"),
        ("floor lamp lower but don't switch it off", "floor_lamp set_brightness down"),
    ],
)
def test_the_words_around_a_request_are_no_device_question_or_denial(guess, sentence, meant):
    assert offered(guess(sentence))[:1] == [meant]


@pytest.mark.parametrize(
    "sentence",
    [
        "what I don't want is the fountain on",
        "what I least want is the fountain on",
        "what I want to avoid is the fountain on",
        "what I want tomorrow is the fountain on",
        "it would be unsafe if the coffee maker was on",
        "it would be wrong if you turned on the fountain",
        "don't set the vacuum off",
        "if I leave set the vacuum off",
        "set the vacuum later off",
        "not yet, turn the floor lamp down",
        "not today, dim the floor lamp",
        "don't do it, turn the floor lamp down",
        "dim the floor lamp but not until we go out",
        "tomorrow doesn't need the fountain",
        "once more people arrive, fire up the fountain",
    ],
)
def test_restating_a_sentence_loses_no_denial_time_or_condition(guess, sentence):
    assert offered(guess(sentence)) == []


@pytest.mark.parametrize(
    "sentence",
    [
        "you must not go and kill the fountain",
        "you can't just go and kill the fountain",
        "there is no need to go and kill the fountain",
        "nobody should come in and kill the fountain",
        "you must never, ever, kill the fountain",
        "under no circumstances, kill the fountain",
        "kill the fountain, I take that back",
        "kill the fountain, nah",
        "it might rain, in which case kill the fountain",
        "suppose it rains, kill the fountain",
        "should it rain, kill the fountain",
        "were it to rain, kill the fountain",
        "as I leave, kill the fountain",
        "wait for the rain, fire up the fountain",
    ],
)
def test_a_ban_or_a_condition_reaches_across_clauses(guess, sentence):
    assert offered(guess(sentence)) == []


@pytest.mark.parametrize(
    ("sentence", "meant"),
    [
        ("what nobody wants is the fountain on", "fountain turn_off"),
        ("I can't relax with the fountain off", "fountain turn_on"),
        ("what I would really like right now is the fountain on", "fountain turn_on"),
        ("once again, fire up the fountain", "fountain turn_on"),
        ("go on, set the vacuum cleaner off", "vacuum start"),
        ("not off, floor lamp dimmer", "floor_lamp set_brightness down"),
    ],
)
def test_a_restated_sentence_keeps_its_direction(guess, sentence, meant):
    assert offered(guess(sentence))[:1] == [meant]


def test_a_room_and_a_colour_are_enough(guess):
    assert "floor_lamp set_colour green" in offered(guess("the living room should be green"))[0]


@pytest.mark.parametrize(
    ("sentence", "meant"),
    [
        ("have the fountain come on", "fountain turn_on"),
        ("maximum floor lamp brightness", "floor_lamp set_brightness 100"),
    ],
)
def test_a_request_in_the_words_of_a_question_about_the_past_is_none(
    guess, talker, sentence, meant
):
    assert not isinstance(talker.understand(sentence), AskHistory)
    assert offered(guess(sentence))[:1] == [meant]


@pytest.mark.parametrize(
    "sentence",
    [
        "has the fountain come on",
        "have the blinds come down",
        "have the tv and fountain come on",
        "what was the maximum floor lamp brightness",
        "maximum floor lamp brightness today",
    ],
)
def test_a_question_about_the_past_stays_one(talker, sentence):
    assert isinstance(talker.understand(sentence), AskHistory)
