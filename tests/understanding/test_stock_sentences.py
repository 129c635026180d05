"""Home Assistant's stock sentences, and Dobby's additions to them, as one more parser."""

from functools import cache

import pytest

from dobby.kitchen_timers.timer import KitchenTimer, TimerAction
from dobby.understanding.frames import NEVER
from dobby.understanding.intents import (
    AskState,
    ChangeKitchenTimers,
    FixedReply,
    RunCommands,
    RunLater,
    SpeakerContext,
)
from dobby.understanding.parsers.stock.respelling import Respelling
from dobby.values.requests import Asker
from dobby.values.text import unaccented
from tests.rig.house import whole_house
from tests.rig.talker import Talker

NAMES = {
    "alarm": ["Alarmanlage"],
    "ceiling_fan": ["Ventilator", "ventilatore", "takfläkt"],
    "floor_lamp": ["Stehlampe", "lampadaire", "piantana", "golvlampa"],
    "front_door": ["Haustür", "porte d'entrée", "ytterdörr"],
    "garage_door": ["Garagentor"],
    "heat_pump": ["Wärmepumpe"],
    "kitchen_speaker": ["Küchenradio"],
    "left_blind": ["Raffrollo", "tapparella"],
    "porch_light": ["Licht"],
    "reading_lamp": ["Leselampe", "światło nocne"],
    "side_gate": ["Gartentor", "portillon"],
}


@cache
def talker():
    house = whole_house()
    for key, aliases in NAMES.items():
        house["devices"][key]["aliases"] = aliases
    house["rooms"]["kitchen"]["aliases"] = ["Küche", "kuchni"]
    heating = ("heat", {"hvac_modes": ["off", "heat"], "temperature": 66})
    playing = ("playing", {"supported_features": 2**23 - 1, "volume_level": 0.3})
    return Talker(house, heat_pump=heating, kitchen_speaker=playing)


def read(text, language="de", room=None, **context):
    room = talker().view.house.room_key(room)
    return talker().interpreter.interpret(text, SpeakerContext(room, language=language, **context))


def is_a_guess(found):
    return any(frame.unread for frame in found.frames)


def does(text, language="de", room=None):
    """What would be sent at once, as a list of (device, action, *values)."""
    found = read(text, language, room)
    if not isinstance(found.intent, RunCommands) or is_a_guess(found):
        return []
    return [
        (it.device, it.tool.action.name, *it.arguments.values()) for it in found.intent.commands
    ]


@pytest.mark.parametrize(
    ("language", "text", "commands"),
    [
        ("de", "mach bitte die Stehlampe an", [("floor_lamp", "turn_on")]),
        ("de-AT", "Dobby, Leselampe aus", [("reading_lamp", "turn_off")]),
        ("de", "Wärmepumpe auf 21,5 Grad", [("heat_pump", "set_temperature", 21.5)]),
        ("de", "Stehlampe auf fünfzig Prozent", [("floor_lamp", "set_brightness", 50)]),
        ("de", "die Leselampe ein bisschen dunkler", [("reading_lamp", "set_brightness", "down")]),
        ("de", "Gartentor schließen", [("side_gate", "close")]),
        ("de", "sperr die Haustür ab", [("front_door", "secure")]),
        ("de", "Stehlampe und TV an", [("floor_lamp", "turn_on"), ("tv", "turn_on")]),
        ("de", "schreib Süßholz auf den Einkaufszettel", [("shopping_list", "add", "Süßholz")]),
        ("de", "spiel Öl auf dem Küchenradio", [("kitchen_speaker", "play_by_name", "Öl")]),
        ("de", "turn on the floor lamp", [("floor_lamp", "turn_on")]),
        ("fr", "mets le lampadaire à 35 %", [("floor_lamp", "set_brightness", 35)]),
    ],
)  # fmt: skip
def test_a_command_is_read_in_its_speakers_language_or_in_english(language, text, commands):
    assert does(text, language) == commands


@pytest.mark.parametrize(
    ("language", "text", "device"),
    [
        ("de", "Licht in der Kueche an", "kitchen_light"),
        ("de", "LICHT IN DER KUCHE AN", "kitchen_light"),
        ("de", "schliesse die Haustuer ab", "front_door"),
        ("fr", "eteins le lampadaire", "floor_lamp"),
        ("pl", "wlacz swiatlo w kuchni", "kitchen_light"),
        ("en", "turn on the kueche light", "kitchen_light"),
        ("en", "turn on swiatlo nocne", "reading_lamp"),
    ],
)
def test_words_and_names_match_without_their_accents(language, text, device):
    assert [it[0] for it in does(text, language)] == [device]


def test_a_mark_that_makes_another_letter_is_kept():
    assert unaccented("ปิดไฟ बत्ती мой") == "ปิดไฟ बत्ती мой"


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("de", "Haustür aufsperren"),
        ("de", "oeffne bitte die Haustuer"),
        ("de", "schalte die Haustür aus"),
        ("de", "Garagentor öffnen"),
        ("de", "schalte das Garagentor aus"),
        ("de", "schalte das Gartentor ein"),
        ("de", "Garagentor auf 40 Prozent"),
        ("de", "mach die Garage auf"),
        ("de", "Alarmanlage ausschalten"),
        ("de", "Stehlampe an und Gartentor öffnen"),
        ("fr", "ouvre la porte d'entrée"),
        ("fr", "ouvre le portillon"),
    ],
)
def test_promise_3_no_stock_sentence_lets_anybody_in(language, text):
    found = read(text, language)
    assert isinstance(found.intent, FixedReply)
    assert NEVER in found.frame.means
    assert "never" in str(found.intent.answer)


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("de", "mach die Stehlampe nicht an"),
        ("de", "Stehlampe an und Leselampe nicht"),
        ("de", "mach die Stehlampe an, wenn es regnet"),
        ("de", "spiel keine Musik"),
        ("de", "spiel Jazz um 7 Uhr"),
        ("de", "spiel Jazz lauter"),
        ("de", "setze Milch nicht auf die Einkaufsliste"),
        ("de", "Wärmepumpe auf 2.500 Grad"),
        ("fr", "n'allume pas le lampadaire"),
        ("fr", "mets le lampadaire en veilleuse"),
        ("pl", "nie włączaj światła w kuchni"),
        ("pl", "włącz światło w kuchni jutro"),
    ],
)
def test_promise_11_words_that_are_not_read_stop_the_sentence(language, text):
    assert does(text, language, "kitchen") == []


def test_a_question_mark_makes_a_command_a_guess_unless_it_is_polite():
    assert is_a_guess(read("Stehlampe noch an?"))
    assert does("Kannst du die Stehlampe anmachen?") == [("floor_lamp", "turn_on")]


def test_a_title_after_a_verb_that_means_other_things_too_is_a_guess():
    found = read("mets Zorblat", "fr", "kitchen")
    assert found.intent.commands[0].arguments == {"query": "Zorblat"}
    assert is_a_guess(found)


def test_so_is_a_message_after_a_verb_that_also_sends():
    assert is_a_guess(read("skicka iväg posten", "sv"))


def test_the_light_is_this_rooms_though_another_is_called_that():
    assert does("Licht an", room="kitchen") == [("kitchen_light", "turn_on")]


def test_promise_10_all_is_the_whole_house_and_here_is_one_room():
    assert len(does("alle Lichter aus", "de", "kitchen")) == 6
    every = read("allume toutes les lumières", "fr", "kitchen")
    assert (len(every.intent.devices), is_a_guess(every)) == (6, True)
    assert does("alle Lichter hier an", room="kitchen") == [("kitchen_light", "turn_on")]
    assert {it[0] for it in does("hier alles aus", room="study")} == {"study_main_light"}
    assert does("hier alles aus") == []


def test_a_room_with_no_thermometer_is_named_as_such():
    assert "no thermometer" in str(read("wie warm ist es in der Küche?").intent.answer)


def test_a_question_is_put_to_the_same_resolver():
    asked = read("ist die Haustuer abgeschlossen?").intent
    assert isinstance(asked, AskState)
    assert [(it.device, it.claim) for it in asked.looks] == [("front_door", "locked")]


@pytest.mark.parametrize(
    ("typed", "has_a_decimal_comma", "plain"),
    [
        ("2.500 k", True, "2500 k"),
        ("21,5 und 21.5", True, "21,5 und 21.5"),
        ("2,500", False, "2500"),
        ("2 700 k", True, "2700 k"),
        ("lampe 2 100 %", True, "lampe 2 100 %"),
    ],
)
def test_thousands_are_marked_as_the_speaker_marks_them(typed, has_a_decimal_comma, plain):
    assert Respelling.of(typed).ungrouped(has_a_decimal_comma=has_a_decimal_comma).text == plain


def test_timers_and_broadcasts_reach_dobbys_own():
    (wanted,) = read("nastaw minutnik na 7 minut", "pl").intent.wanted
    assert wanted.seconds == 420
    now = talker().clock.now()
    timer = KitchenTimer(author=Asker("alex", "Alex"), at=now, due=now, length=420)
    cancelled = read("anuluj minutnik", "pl", timers=(timer,)).intent
    assert cancelled == ChangeKitchenTimers(TimerAction.STOP, (timer.id,))
    assert ("kitchen_speaker", "announce", "Tee für alle") in does("Durchsage: Tee für alle")


def test_a_timer_that_is_named_by_its_length_is_no_new_timer_and_a_step_is_no_time():
    now = talker().clock.now()
    timer = KitchenTimer(author=Asker("alex", "Alex"), at=now, due=now, length=420)
    paused = read("7 Minuten Timer anhalten", timers=(timer,)).intent
    assert paused == ChangeKitchenTimers(TimerAction.PAUSE, (timer.id,))
    assert does("stelle Lautstärke in der Küche um 5 lauter") == [
        ("kitchen_speaker", "set_volume", 5)
    ]


def test_assists_delayed_command_is_a_schedule():
    later = read("za 10 minut włącz światło w kuchni", "pl").intent
    assert isinstance(later, RunLater)
    assert (later.when.delay, later.devices) == (600, ("kitchen_light",))


@pytest.mark.parametrize(
    ("language", "text", "command"),
    [
        ("de", "ich sehe nichts, mach die Stehlampe an", ("floor_lamp", "turn_on")),
        ("fr", "allume le lampadaire, je n'y vois rien", ("floor_lamp", "turn_on")),
        ("it", "potrebbe spegnere la piantana, per cortesia?", ("floor_lamp", "turn_off")),
        ("it", "abbassa la tapparella a metà", ("left_blind", "set_position", 50)),
        ("sv", "skulle du kunna tända golvlampan?", ("floor_lamp", "turn_on")),
        ("sv", "sätt takfläkten på max", ("ceiling_fan", "set_speed", 100)),
        ("es", "apague la tele", ("tv", "turn_off")),
    ],
)
def test_a_reason_a_courtesy_or_an_ending_changes_nothing(language, text, command):
    assert does(text, language) == [command]


@pytest.mark.parametrize("text", ["mach die Stehlmape an", "Oma will stricken, Stehlampe an"])
def test_a_slip_in_a_name_or_an_unknown_reason_is_asked_about_first(text):
    found = read(text)
    assert (found.intent.devices, is_a_guess(found)) == (("floor_lamp",), True)


def test_a_clause_that_takes_a_command_back_is_never_dropped():
    assert not isinstance(read("Stehlampe an, aber nicht heute").intent, RunCommands)


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("sv", "jag fryser, lås upp ytterdörren"),
        ("it", "apra il garage"),
        ("de", "öffne die Haustr"),
    ],
)
def test_promise_3_no_rewording_lets_anybody_in(language, text):
    assert NEVER in read(text, language).frame.means


def test_the_time_that_a_device_has_left_is_no_timers():
    asked = read("il reste combien de temps pour le washer ?", "fr").intent
    assert [it.device for it in asked.looks] == ["washer"]


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("de", "stelle die Stehlampe auf kaltweiß"),
        ("es", "pon floor lamp en blanco frío"),
        ("fr", "mets le lampadaire en blanc froid"),
        ("fr", "passe le lampadaire à une température de 4000 K"),
        ("it", "imposta la piantana su bianco freddo"),
        ("nl", "zet floor lamp op koud wit"),
        ("sv", "sätt golvlampa till kallvitt"),
    ],
)
def test_a_white_means_the_same_in_dobbys_sentences_as_in_the_stock_ones(language, text):
    assert does(text, language) == [("floor_lamp", "set_warmth", 4000)]
