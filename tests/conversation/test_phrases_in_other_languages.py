"""Teaching, listing and forgetting a phrase in German, French, Spanish and Dutch."""

import pytest

from dobby.understanding.intents import (
    ForgetFact,
    ForgetPhrase,
    SimpleIntent,
    SpeakerContext,
    TeachPhrase,
)
from tests.rig.house import demo_house
from tests.rig.talker import whole_talker

LESSONS = [
    ("de", "Kinoabend", "Wenn ich Kinoabend sage, schalte floor lamp aus."),
    ("de", "bitte dunkel", "ab jetzt, wenn ich „bitte dunkel“ sage, dann mach floor lamp aus"),
    ("de", "Kino", "wenn ich Kino sage soll floor lamp ausgehen"),
    ("de", "Kino", "immer wenn wir sagen: Kino, sollst du floor lamp ausschalten"),
    ("de", "Runde zwei", "Dobby, schalte floor lamp aus, wenn ich Runde zwei sage!"),
    ("de", "Kino", "kannst du floor lamp ausschalten, wenn ich Kino sage?"),
    ("de", "Ruhe, Kinder", "„Ruhe, Kinder“ bedeutet floor lamp aus"),
    ("fr", "c'est l'heure", "quand je dis c'est l'heure, éteins floor lamp"),
    ("fr", "chut, on dort", "Quand je dis « chut, on dort », tu éteins floor lamp"),
    ("fr", "soirée ciné", "si on dit soirée ciné éteins floor lamp"),
    ("fr", "ciné", "éteins floor lamp quand je te dis ciné"),
    ("fr", "🍿", '"🍿" veut dire éteins floor lamp'),
    ("es", "hora de cine", "cuando diga hora de cine, apaga floor lamp"),
    ("es", "peli", "cada vez que yo diga «peli», quiero que apagues floor lamp"),
    ("es", "a dormir", "cuando te diga a dormir apaga floor lamp"),
    ("es", "peli", "¿puedes apagar floor lamp cuando diga peli?"),
    ("nl", "filmavond", "als ik filmavond zeg, zet floor lamp uit"),
    ("nl", "'t is tijd", "wanneer ik 't is tijd zeg, doe dan floor lamp uit"),
    ("nl", "film", "als ik zeg film, dan moet floor lamp uit"),
    ("nl", "film", "zet floor lamp uit als iemand ‘film’ zegt"),
    ("en", "it's the kids' turn", "when I say “it's the kids' turn”, turn off the floor lamp"),
    ("en", "it's late", "when I say 'it's late' turn off the floor lamp"),
]


@pytest.fixture(scope="module")
def meaning():
    interpreter = whole_talker().interpreter
    return lambda code, text: interpreter.understand(text, SpeakerContext(language=code))


@pytest.mark.parametrize(("code", "phrase", "lesson"), LESSONS)
def test_a_phrase_is_kept_as_typed_and_its_meaning_is_read(meaning, code, phrase, lesson):
    taught = meaning(code, lesson)
    assert taught.text == phrase
    assert meaning(code, taught.means) == meaning("en", "turn off the floor lamp")


@pytest.mark.parametrize(
    ("code", "text"),
    [
        ("de", "geht floor lamp aus, wenn ich Kino sage?"),
        ("de", "das bedeutet floor lamp aus"),
        ("de", "vergiss nicht die Blumen"),
        ("de", "vergiss den Timer"),
        ("fr", "oublie pas le pain"),
        ("fr", "oublie ça"),
        ("es", "¿qué pasa cuando digo peli?"),
        ("es", "olvida eso"),
        ("nl", "vergeet de melk niet"),
        ("nl", "vergeet het maar"),
    ],
)
def test_other_talk_of_saying_and_forgetting_changes_no_phrase(meaning, code, text):
    assert not isinstance(meaning(code, text), TeachPhrase | ForgetPhrase | ForgetFact)


@pytest.mark.parametrize(
    ("code", "lesson"),
    [
        ("fr", "quand je dis ciné zorble et éteins floor lamp"),
        ("es", "cuando diga peli no apagar floor lamp"),
    ],
)
def test_part_of_a_meaning_is_never_taken_for_part_of_the_phrase(meaning, code, lesson):
    assert meaning(code, lesson).means == ""


@pytest.mark.parametrize(
    ("code", "forgetting", "listing"),
    [
        ("de", "die Wendung „Kino“ löschen", "welche Wendungen kennst du?"),
        ("fr", "oublie l'expression « Kino »", "montre-moi mes expressions"),
        ("es", "borra la frase Kino, por favor", "mis frases"),
        ("nl", "vergeet wat Kino betekent", "welke uitdrukkingen ken je?"),
    ],
)
def test_phrases_are_forgotten_and_listed(meaning, code, forgetting, listing):
    assert meaning(code, forgetting) == ForgetPhrase("Kino")
    assert meaning(code, listing) is SimpleIntent.LIST_PHRASES


@pytest.mark.parametrize(
    ("code", "lesson", "forget"),
    [
        ("de", "wenn ich Kino sage, dimme {} auf 20 % und schließe {}", "vergiss"),
        ("fr", "quand je dis Kino, mets {} à 20 % et ferme {}", "oublie"),
        ("es", "cuando diga Kino, pon {} al 20 % y cierra {}", "olvida"),
        ("nl", "als ik Kino zeg, zet {} op 20% en sluit {}", "vergeet"),
    ],
)
async def test_a_phrase_for_several_commands_works_until_it_is_forgotten(
    start, code, lesson, forget
):
    house = await start(language=code, encoder={"enabled": False})
    taught = await house.say(lesson.format("floor lamp", "garage door"))
    assert taught.startswith("“Kino” now means")
    assert await house.calls() == []
    await house.say("kino")
    assert len(await house.calls()) == 2
    assert "didn't understand" in await house.say(f"{forget} Zirkus")
    assert await house.say(f"{forget} Kino") == "I have forgotten the phrase “Kino”."
    assert "didn't understand" in await house.say("kino")


@pytest.mark.parametrize(
    ("code", "answer"), [("de", "ja"), ("fr", "les deux"), ("es", "la primera"), ("nl", "prima")]
)
async def test_an_answer_in_a_language_of_the_house_cannot_be_a_phrase(start, code, answer):
    people = demo_house()["people"] | {"robin": {"role": "adult", "language": code}}
    house = await start(people=people)
    assert "cannot be a phrase" in await house.say(f"when I say {answer}, lock the front door")


@pytest.mark.parametrize(
    ("code", "text", "is_doubted"),
    [
        ("de", "floor lamp auf 20 % und heat pump auf 70 Grad", False),
        ("nl", "zet floor lamp op 20 procent en zet heat pump op 70 graden", False),
        ("de", "Helligkeit von floor lamp auf 20 und heat pump auf 70 Grad", True),
    ],
)
def test_two_kinds_of_setting_are_doubted_unless_each_has_its_unit(code, text, is_doubted):
    found = whole_talker().interpreter.interpret(text, SpeakerContext(language=code))
    assert len({it.tool.action.name for it in found.intent.commands}) == 2
    assert bool(found.frame.unread) == is_doubted
