"""Answers, times, timers and reminders in German, French, Spanish and Dutch."""

from dataclasses import replace
from datetime import time, timedelta

import pytest

from dobby.understanding import own_language
from dobby.understanding.english.time_phrases import when_in
from dobby.understanding.intents import FixedReply, NotUnderstood, RunLater, SpeakerContext
from dobby.understanding.languages import time_pieces
from tests.rig.talker import whole_talker


@pytest.fixture(scope="module")
def interpreter():
    return whole_talker().interpreter


@pytest.fixture
def meaning(interpreter):
    return lambda code, text: interpreter.understand(text, SpeakerContext(language=code))


@pytest.fixture
def noon(interpreter):
    calendar = interpreter.surroundings().calendar
    return replace(calendar, now=calendar.locale.at(calendar.today, time(12)))


def time_in(code, said, calendar):
    language = own_language.load(code)
    passage = language.said(said).plain
    pieces = time_pieces.pieces_in(passage, language, language.command_times)
    assert time_pieces.without(passage, pieces).text == ""
    return when_in(time_pieces.in_english(pieces, calendar), calendar.today)


def each(by_language):
    return [
        (language, *row)
        for language, rows in by_language.items()
        for row in (rows.items() if isinstance(rows, dict) else zip(rows))
    ]


TIMES = {
    "de": {
        "um halb acht": "at 7:30",
        "um fünf vor halb eins": "at 12:25",
        "um dreiviertel sieben abends": "at 6:45 in the evening",
        "um 7.30 Uhr": "at 7:30 am",
        "heute Abend um 8:15": "this evening at 8:15",
        "morgen früh um sechs": "tomorrow in the morning at 6:00",
        "in fuenfundzwanzig Minuten": "in 25 minutes",
        "für 1,5 Stunden": "for 90 minutes",
        "für 2.500 Sekunden": "for 2500 seconds",
        "zweieinhalb Stunden lang": "for 150 minutes",
        "Freitagabend": "on friday in the evening",
        "montags und freitags um 19 Uhr": "every monday and friday at 7:00 pm",
        "um 7:00 jeden Tag außer Sonntag": "every day except sunday at 7:00 am",
        "am 3.1. um Mitternacht": "on 3 january at midnight",
        "20 Minuten vor Sonnenuntergang": "20 minutes before sunset",
        "von 18 bis 23 Uhr": "at 6:00 pm until 11:00 pm",
    },
    "fr": {
        "à 7h": "at 7:00 am",
        "ce soir à 8h": "this evening at 8:00",
        "à midi moins le quart": "at 11:45 am",
        "à vingt et une heures quinze": "at 9:15 pm",
        "dans trois quarts d'heure": "in 45 minutes",
        "pendant 1h30": "for 90 minutes",
        "le lundi à 19h": "every monday at 7:00 pm",
        "lundi à 19h": "on monday at 7:00 pm",
        "du lundi au jeudi au lever du soleil": "every monday to thursday at sunrise",
        "jusqu'à minuit": "until midnight",
    },
    "es": {
        "mañana por la mañana a las siete y media": "tomorrow in the morning at 7:30",
        "a la una menos cuarto de la tarde": "at 12:45 in the afternoon",
        "pasado mañana al mediodía": "the day after tomorrow at noon",
        "dentro de hora y media": "in 90 minutes",
        "durante treinta y cinco minutos": "for 35 minutes",
        "los sábados y domingos al amanecer": "weekends at sunrise",
        "el 3 de mayo a las 22:00": "on 3 may at 10:00 pm",
    },
    "nl": {
        "om half acht 's avonds": "at 7:30 in the evening",
        "om tien over half negen": "at 8:40",
        "over een kwartiertje": "in 15 minutes",
        "anderhalf uur": "for 90 minutes",
        "maandag t/m vrijdag om 6:45": "weekdays at 6:45 am",
        "morgenavond tot 23 uur": "tomorrow in the evening until 11:00 pm",
    },
}


@pytest.mark.parametrize(("code", "said", "english"), each(TIMES))
def test_a_time_comes_to_what_its_english_does(noon, code, said, english):
    assert time_in(code, said, noon) == when_in(english, noon.today) is not None


def test_an_hour_is_on_the_24_hour_clock_unless_the_evenings_is_near(noon):
    evening = replace(noon, now=noon.now + timedelta(hours=6))
    assert time_in("de", "um 7 Uhr", noon).clock == "7:00 am"
    assert time_in("de", "um 7 Uhr", evening).clock == "7:00"
    assert time_in("de", "morgen um 7 Uhr", evening).clock == "7:00 am"
    assert time_in("de", "heute um 7 Uhr", noon).clock == "7:00"
    assert time_in("de", "bis 10 Uhr", evening).until.clock == "10:00"


REQUESTS = {
    "de": {
        "mach in zehn Minuten floor lamp aus": "turn off floor lamp in 10 minutes",
        "floor lamp um 18 Uhr an und um 22 Uhr wieder aus": "floor lamp on 6:00 pm to 10:00 pm",
        "Kannst du mich morgen um halb sieben wecken?": "wake me tomorrow at 6:30",
        "Nudeltimer acht Minuten": "set a timer for 8 minutes called Nudel",
        "erinnere Robin um 17 Uhr an Klavier üben": "remind Robin at 5:00 pm to Klavier üben",
        "mach das rückgängig": "undo",
        "huch, stell es wieder wie vorher": "undo",
    },
    "fr": {
        "peux-tu allumer floor lamp pendant une heure ?": "turn on floor lamp for an hour",
        "mets un minuteur d'un quart d'heure": "set a timer for 15 minutes",
        "rappelle-moi d'appeler Zoé à 18h": "remind me to appeler Zoé at 6:00 pm",
        "mets un minuteur d'ici 10 minutes": "set a timer in 10 minutes",
        "que sais-tu faire ?": "help",
        "mince, remets-le comme avant": "oops, put it back as it was",
    },
    "es": {
        "deja floor lamp encendida hasta las 23:00": "turn on floor lamp until 11:00 pm",
        "ponme una alarma entre semana a las siete": "wake me on weekdays at 7:00",
        "recuérdame en una hora sacar el pan": "remind me in an hour to sacar el pan",
    },
    "nl": {
        "doe floor lamp om 22.30 uur uit": "turn off floor lamp at 10:30 pm",
        "zet een timer voor 2 uur": "set a timer for 2 hours",
        "herinner me morgen om twee broden te kopen": "remind me tomorrow: twee broden te kopen",
        "herinner me eraan om morgen te bellen": "remind me tomorrow: bellen",
    },
}


@pytest.mark.parametrize(("code", "said", "english"), each(REQUESTS))
def test_a_request_means_what_its_english_does(meaning, code, said, english):
    expected = meaning("en", english)
    assert not isinstance(expected, NotUnderstood)
    assert meaning(code, said) == meaning(code, english) == expected


UNREAD = {
    "de": [
        "mach floor lamp nicht um 19 Uhr an",
        "mach floor lamp nächsten Monat um 19 Uhr an",
        "mach floor lamp um 10 heller",
        "stell keinen Timer auf 5 Minuten",
        "erinnere mich morgen nicht an den Müll",
        "erinnere mich nächsten Monat um 19 Uhr an die Miete",
    ],
    "fr": ["n'allume pas floor lamp à 19h", "allume floor lamp après le dîner"],
    "es": ["no enciendas floor lamp a las 19:00", "avísame cuando termine la lavadora"],
    "nl": ["doe floor lamp straks uit", "zet de wekker niet om 7 uur"],
}


@pytest.mark.parametrize(("code", "said"), each(UNREAD))
def test_a_negation_or_a_time_that_is_not_read_stops_the_sentence(meaning, code, said):
    assert isinstance(meaning(code, said), NotUnderstood)


@pytest.mark.parametrize(("code", "said"), [("de", "jawohl"), ("fr", "oui"), ("nl", "ja hoor")])
def test_a_yes_to_nothing_is_told_that_no_question_is_open(meaning, code, said):
    assert "no question open" in str(meaning(code, said).instead)


def test_a_time_does_not_get_round_a_refusal(meaning):
    refusal = meaning("de", "öffne garage door um 19 Uhr")
    assert isinstance(refusal, FixedReply)
    assert "never open" in str(refusal.answer)


def test_a_time_that_cannot_be_is_named(meaning):
    assert "no such time as 25:00" in str(meaning("fr", "allume floor lamp à 25h").answer)


@pytest.mark.parametrize(
    ("code", "said"),
    [
        ("de", "schalte floor lamp ein und reading lamp um 15 Uhr aus"),
        ("nl", "zet floor lamp 22 uur uit"),
        ("de", "floor lamp um 19 Uhr an?"),
    ],
)
def test_a_time_that_could_be_meant_otherwise_is_asked_about(meaning, code, said):
    later = meaning(code, said)
    assert isinstance(later, RunLater)
    assert later.unsure


@pytest.mark.parametrize(
    ("code", "second", "evening", "no"),
    [
        ("de", "die zweite", "abends", "nee, lass mal"),
        ("fr", "la deuxième", "du soir", "non merci"),
        ("es", "la segunda", "de la tarde", "mejor no"),
        ("nl", "de tweede", "'s avonds", "laat maar"),
    ],
)
async def test_a_question_is_answered_in_either_language(start, code, second, evening, no):
    house = await start(language=code)
    for answers in ((second, evening), ("the second", "7 pm")):
        await house.say("turn on the lamp at 7")
        await house.say(answers[0])
        assert "at 19:00, turn on the floor lamp" in await house.say(answers[1])
    await house.say("turn on the lamp")
    assert await house.say(no) == "All right. I did nothing."
    assert await house.calls() == []


@pytest.mark.parametrize(
    ("code", "yes"), [("de", "ja, gerne"), ("fr", "oui vas-y"), ("es", "sí"), ("nl", "doe maar")]
)
async def test_a_yes_carries_out_what_was_offered(start, code, yes):
    house = await start(language=code)
    await house.say("turn on the floor lamp and turn off the reading lamp at 7 pm")
    assert (await house.say(yes)).startswith("Scheduled")


async def test_the_words_of_a_reminder_are_never_their_gloss(start):
    house = await start(language="de")
    await house.say("erinnere mich um 17 Uhr")
    assert "“fertig”" in await house.say("fertig")
    await house.say("erinnere mich um 18 Uhr")
    assert await house.say("abbrechen") == "All right. I did nothing."


async def test_a_timer_is_found_by_part_of_a_compound(start):
    house = await start(language="de")
    await house.say("Timer 5 Minuten")
    await house.say("stell einen Timer für die Nudeln auf 9 Minuten")
    assert await house.say("lösch den Nudeltimer") == "Cancelled the “Nudeln” timer."


@pytest.mark.parametrize(
    ("code", "said", "english"),
    [
        ("fr", "éteins floor lamp après 22h30", "turn off floor lamp at 10:30 pm"),
        ("fr", "éteins floor lamp d'ici 22h", "turn off floor lamp at 10:00 pm"),
        ("fr", "éteins floor lamp d'ici 2h", "turn off floor lamp in 2 hours"),
        ("de", "floor lamp nach 22h aus", "turn off floor lamp at 22:00"),
        ("nl", "doe floor lamp na 22 uur uit", "turn off floor lamp at 10:00 pm"),
        (
            "es",
            "apaga floor lamp a las 12 de la mañana",
            "floor lamp off at 12:00 in the afternoon",
        ),
    ],
)
def test_an_hour_of_the_day_is_not_taken_for_another_time(meaning, code, said, english):
    assert meaning(code, said) == meaning("en", english)


@pytest.mark.parametrize(
    ("code", "said", "text"),
    [
        ("de", "erinnere mich daran, nicht vor 8 Uhr anzurufen", "nicht vor 8 Uhr anzurufen"),
        ("de", "erinnere mich daran, bis 18 Uhr zu zahlen", "bis 18 Uhr zu zahlen"),
        ("fr", "rappelle-moi de payer avant 18h", "payer avant 18h"),
        ("es", "recuérdame que pague antes de las 18:00", "pague antes de las 18:00"),
        ("nl", "herinner me eraan om niet voor 20:00 te bellen", "niet voor 20:00 te bellen"),
    ],
)  # fmt: skip
def test_a_deadline_stays_in_a_reminders_words(meaning, code, said, text):
    assert meaning(code, said) == replace(meaning("en", "remind me to pay"), text=text)


def test_a_reminder_that_ends_in_a_negation_is_asked_about(meaning):
    plain = meaning("en", "remind me at 6 pm: den Termin nicht")
    assert plain.text == "den Termin nicht"
    assert meaning("de", "erinnere mich an den Termin um 18 Uhr nicht") != plain


async def test_a_spanish_no_with_no_comma_does_not_choose(start):
    house = await start(language="es")
    await house.say("turn on the lamp")
    await house.say("no la primera")
    assert await house.calls() == []
    await house.say("turn on the lamp")
    await house.say("no, la primera")
    assert len(await house.calls()) == 1


@pytest.mark.parametrize(
    ("code", "said"),
    [("de", "nicht jetzt"), ("fr", "pas maintenant"), ("es", "ahora no"), ("nl", "nu niet")],
)
async def test_not_now_declines_what_was_offered(start, code, said):
    house = await start(language=code)
    await house.say("turn on the floor lamp and turn off the reading lamp at 7 pm")
    assert await house.say(said) == "All right. I did nothing."


@pytest.mark.parametrize(
    ("code", "said"),
    [
        ("de", "schalte „floor lamp“ ein"),
        ("de", "schalte »floor lamp« in 10 Minuten ein"),
        ("fr", "allume «\u00a0floor lamp\u00a0»"),
        ("es", "enciende «floor lamp»"),
        ("nl", "zet “floor lamp” aan"),
    ],
)
def test_a_name_may_be_quoted_as_replies_quote_it(meaning, code, said):
    assert meaning(code, said) == meaning("en", "floor lamp on" + " in 10 minutes" * ("10" in said))


@pytest.mark.parametrize("said", ["floor lamp noch an", "coffee maker gerade aus"])
def test_still_on_with_no_verb_is_not_acted_on_at_once(interpreter, said):
    german = SpeakerContext(language="de")
    assert interpreter.interpret(said, german).frame.unread
    assert not interpreter.interpret(f"mach {said}", german).frame.unread


@pytest.mark.parametrize(
    ("code", "said"),
    [("de", "Durchsage Essen in 10 Minuten"), ("fr", "annonce dîner dans 10 minutes")],
)
def test_a_time_after_an_announcement_is_part_of_it(meaning, code, said):
    messages = {it.arguments["message"] for it in meaning(code, said).commands}
    assert messages == {said.partition(" ")[2]}


def test_turning_a_player_off_is_not_taken_for_muting_it(meaning):
    assert meaning("it", "spegni la TV") == meaning("en", "turn off the TV")
