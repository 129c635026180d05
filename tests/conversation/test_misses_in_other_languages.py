"""What a speaker of German, French, Spanish or Dutch is told when Dobby does not understand."""

import re

import pytest

from dobby.conversation.misses import is_an_emergency
from dobby.services.help import suggest_about
from dobby.wording.catalogues import language_for

EMERGENCIES = [
    "Hilfe, es brennt!", "es brennt in der Küche", "ruf bitte die Feuerwehr", "es riecht nach Gas",
    "au feu !", "appelle les pompiers", "ça sent le gaz", "il y a un incendie",
    "¡fuego!", "llama a una ambulancia", "huele a gas", "papá no respira",
    "bel 112", "er is brand", "ik ruik gas", "bel de politie",
]  # fmt: skip
NO_EMERGENCIES = [
    "es brennt noch Licht im Flur", "sag Bescheid, wenn es brennt", "allume le feu",
    "préviens-moi s'il y a un incendie", "avísame si huele a gas", "baja el fuego",
    "waarschuw me als er brand is", "de lamp brandt", "which brand is the lamp",
]  # fmt: skip


def test_an_emergency_is_known_for_one_and_a_supposed_one_is_not():
    assert list(filter(is_an_emergency, EMERGENCIES + NO_EMERGENCIES)) == EMERGENCIES


@pytest.mark.parametrize(
    ("code", "emergency", "watch"),
    [
        ("de", "es brennt!", "sag mir Bescheid, wenn front door offen ist"),
        ("fr", "appelle le 112", "préviens-moi quand floor lamp s'allume"),
        ("es", "hay un incendio", "avísame cuando se abra garage door"),
        ("nl", "bel een ambulance", "laat me weten als floor lamp aan gaat"),
    ],
)
async def test_a_miss_points_to_something_that_works(start, code, emergency, watch):
    house = await start(language=code, encoder={"enabled": False})
    assert "I can't call for help" in await house.say(emergency)
    assert "Watches page" in await house.say(watch)

    view, language = house.app.readings.view("alex"), language_for(code)
    one_of_each = {it.type: key for key, it in view.house.devices.items()}
    for kind in ("light", "fan", "switch", "shade", "lock", "garage_door", "thermostat", "vacuum"):
        suggestion = suggest_about(view, [one_of_each[kind]])
        examples = re.findall(r"[„«“]\s?(.+?)\s?[“»”]", suggestion.render(language))
        assert examples
        for example in examples:
            assert example not in str(suggestion)
            reply = await house.reply_to(example)
            assert reply.detail.get("understood", True), example
