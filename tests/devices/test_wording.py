"""Everything that a device type declares for a reader can be translated."""

from gettext import NullTranslations

import pytest

from dobby.devices.registry import TYPES
from dobby.values.locale import Locale
from dobby.wording import Language
from tests.rig.device import Bench


class Bracketing(NullTranslations):
    """A catalogue that puts brackets round each entry."""

    def gettext(self, message):
        return f"[{message}]"

    def pgettext(self, _context, message):
        return f"[{message}]"


BRACKETED = Language("de", Bracketing())


def is_translated(message):
    return message.render(BRACKETED).startswith("[")


@pytest.mark.parametrize("kind", TYPES.values(), ids=TYPES)
def test_every_label_is_translated(kind):
    labels = [kind.label, kind.plural, *(field.label for field in kind.fields)]
    for action in kind.actions:
        labels += [action.ability, *(control.label for control in action.controls)]
    labels += [kind.settings.caption(key).label for key in kind.settings.model_fields]
    assert [label for label in labels if not is_translated(label)] == []


@pytest.mark.parametrize("kind", TYPES.values(), ids=TYPES)
def test_every_claim_and_the_values_that_it_means_are_translated(kind):
    for field in kind.fields:
        values = {value for values in field.claims.values() for value in values}
        words = {*field.claims, *field.entity_claims, *values, *field.lively, *field.heed}
        assert [word for word in words if not is_translated(field.word(word))] == []


def test_a_devices_own_word_is_not_translated():
    source = TYPES["tv"].field("source")
    assert source.clause("off", None, Locale()).render(BRACKETED) == "[on off]"


def test_a_reading_has_its_readers_decimal_sign():
    temperature = TYPES["temperature"].fields[0]
    assert temperature.show(21.5, "°C").render(Language("de")) == "21,5°C"


@pytest.mark.parametrize(
    ("kind", "action", "arguments", "words"),
    [
        ("lock", "secure", {}, "lock it"),
        ("light", "set_brightness", {"brightness": 40}, "set it to 40%"),
        ("light", "set_brightness", {"change": -5}, "turn the brightness of it down by 5%"),
        ("fan", "set_speed", {"speed": 2, "counted_in": "steps"}, "set it to speed 2"),
        ("alarm", "arm", {}, "arm it in any mode"),
        ("thermostat", "set_temperature", {"temperature": 70, "unit": "F"}, "set it to 70°F"),
        (
            "thermostat",
            "set_temperature",
            {"temperature": 70, "bound": "low", "mode": "heat"},
            "heat it to 70°",
        ),
        (
            "thermostat",
            "set_temperature",
            {"temperature": 70, "mode": "cool"},
            "set it to 70°, in cool mode",
        ),
        ("thermostat", "set_range", {"low": 60, "high": 75}, "set it: low 60 and high 75"),
        (
            "thermostat",
            "set_temperature",
            {"speed": 3},
            "set the temperature to hold for it: speed 3",
        ),
    ],
)
def test_a_request_is_put_into_words(kind, action, arguments, words):
    assert str(TYPES[kind].action(action).imperative("it", arguments)) == words


def test_a_question_has_a_button_for_each_answer():
    question = Bench("alarm").hear("disarmed", supported_features=1 | 2).decide("arm")
    assert [str(choice) for choice in question.choices] == ["Home", "Away"]
    assert list(question.answers.values()) == [{"mode": "home"}, {"mode": "away"}]
