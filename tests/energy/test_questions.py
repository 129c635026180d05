"""Sentences about electricity, and the answers that need no record."""

import pytest

from dobby.house.parsing import BadHouse
from dobby.readings.energy import AskEnergy
from dobby.readings.energy_answers import EnergyAnswers
from dobby.readings.reading import Reading
from dobby.understanding.intents import SpeakerContext
from dobby.wording import Language, from_stored, money, to_stored
from tests.rig.house import bare_house, parsed
from tests.rig.pseudo_language import escaped_english, pseudo_language
from tests.rig.talker import Talker

PEOPLE = {"alex": {"role": "owner"}, "maya": {"role": "adult"}, "sam": {"role": "guest"}}
METERS = {"grid": "mains", "solar": "roof", "price": "0.2845", "currency": "gbp"}


def house(energy=METERS, **changes):
    devices = {
        key: {"type": "power", "entity": f"sensor.{key}"}
        for key in ("mains", "roof", "out", "cell")
    } | {
        key: {"type": "switch", "entity": f"switch.{key}", "entities": {"power": f"sensor.{key}"}}
        for key in ("dryer", "kettle", "heater")
    }
    devices["lamp"] = {"type": "light", "entity": "light.lamp"}
    devices = {key: it | changes.get(key, {}) for key, it in devices.items()}
    return bare_house(people=PEOPLE, devices=devices, energy=energy)


def meaning(talker, *sentences):
    recent = None
    for sentence in sentences:
        recent = talker.interpreter.understand(sentence, SpeakerContext(recent=recent))
    return recent


async def answer(*given, **powers):
    return str(await reply(*given, **powers))


async def reply(data, sentence, who="alex", **powers):
    talker = Talker(data)
    for key, power in powers.items():
        number, unit = power.split()
        reading = Reading(unknown=None, state={"draw": float(number)}, units={"draw": unit})
        talker.readings.publish(key, reading)
    answers = EnergyAnswers(None, talker.readings.view(who), talker.clock.now())
    return (await answers.answer(meaning(talker, sentence)))[0]


@pytest.mark.parametrize(
    ("said", "topic", "when"),
    [
        ("how much power are we using?", "use", None),
        ("What's the house drawing at the moment?", "use", None),
        ("what's our current electricity usage", "use", None),
        ("how much electricity did we use yesterday?", "use", "yesterday"),
        ("how many kWh have we used this week", "use", "this week"),
        ("how much energy have we used", "use", "today"),
        ("energy usage last month", "use", "last month"),
        ("how much did the solar make today?", "solar", "today"),
        ("solar today", "solar", "today"),
        ("how are the solar panels doing", "solar", None),
        ("how much did we generate yesterday", "solar", "yesterday"),
        ("how much did we buy from the grid last week", "import", "last week"),
        ("are we exporting?", "export", None),
        ("how much have we spent on electricity this month", "cost", "this month"),
        ("what's using the most power?", "most", None),
        ("what used the most last week?", "most", "last week"),
        ("which appliance uses the most electricity", "most", None),
        ("how much electricity did we use yesterday; what did that cost?", "cost", "yesterday"),
        ("how much did the solar make today; and yesterday?", "solar", "yesterday"),
        ("how much power did we use last week; what about the solar", "solar", "last week"),
        ("what used the most last week; and now?", "most", None),
    ],
)
def test_a_question_gives_its_topic_and_period(said, topic, when):
    talker = Talker(house())
    asked = meaning(talker, *said.split("; "))
    expected = when and meaning(talker, f"how much power did we use {when}").period.start
    assert isinstance(asked, AskEnergy)
    assert (asked.topic, asked.devices, asked.period and asked.period.start) == (
        topic,
        (),
        expected,
    )


@pytest.mark.parametrize(
    "said",
    ["what did the dryer cost today", "how much energy did the dryer use; what did that cost"],
)
def test_a_device_has_a_cost_of_its_own(said):
    asked = meaning(Talker(house()), *said.split("; "))
    assert (asked.topic, asked.devices, bool(asked.period)) == ("cost", ("dryer",), True)


@pytest.mark.parametrize(
    "said", ["what did that cost?", "how much water did we use", "what did the lamp cost today"]
)
def test_other_questions_are_not_taken_for_electricity(said):
    assert not isinstance(meaning(Talker(house()), said), AskEnergy)


@pytest.mark.parametrize(
    ("more", "powers", "said"),
    [
        ({}, {"mains": "-1.5 kW", "roof": "2000 W"}, "The house is using 500 W."),
        ({"export": "out"}, {"mains": "0 W", "out": "1 kW", "roof": "3 kW"}, "using 2 kW."),
        ({"grid": "mains, out"}, {"mains": "900 W", "out": "-200 W", "roof": "0 W"}, "700 W."),
        ({"battery": "cell"}, {"mains": "10 W", "cell": "-2 kW", "roof": "2.4 kW"}, "410 W."),
        ({}, {"mains": "0 W", "roof": "2 kW"}, "all of the solar counts as used"),
        ({}, {"mains": "300 W"}, "I cannot tell the house's power"),
    ],
)
async def test_use_is_what_comes_in_less_what_goes_out(more, powers, said):
    assert said in await answer(house(METERS | more), "how much power are we using", **powers)


async def test_a_hidden_device_is_never_named_or_given_away():
    data = house(heater={"visible_to": "alex"}, roof={"visible_to": "alex"})
    powers = {"heater": "2 kW", "kettle": "900 W", "mains": "3 kW", "roof": "0 W"}
    most = "what's using the most power"
    assert "the heater (2 kW). Next: the kettle (900 W)." in await answer(data, most, **powers)
    assert "heater" not in (said := await answer(data, most, "maya", **powers))
    assert "the kettle (900 W). I have no reading for" in said
    assert "not shared" in await answer(data, "how much power are we using", "maya", **powers)
    assert "not shared" in await answer(house(), "how much power are we using", "sam", **powers)


async def test_with_no_meter_the_answer_says_how_to_add_one():
    assert "in Admin, under Energy" in await answer(bare_house(), "how much power are we using")


@pytest.mark.parametrize(
    ("energy", "why"),
    [
        ({"grid": "main"}, "Did you mean mains"),
        ({"grid": "lamp"}, "neither power nor energy"),
        ({"grid": "mains", "use": "mains"}, "counted twice"),
        ({"price": "0.3"}, "needs its currency"),
        ({"price": "28p", "currency": "GBP"}, "plain number"),
        ({"price": "0.3", "currency": "euros"}, "three letters"),
    ],
)
def test_a_mistake_in_the_section_is_explained(energy, why):
    with pytest.raises(BadHouse, match=why):
        parsed(house(energy))


def test_money_is_written_as_its_reader_writes_it():
    cost = from_stored(to_stored(money(1234.5, "EUR")))
    assert (str(cost), cost.render(Language("de"))) == ("€1,234.50", "1.234,50\xa0€")
    assert str(money(0.2845, "GBP", is_exact=True)) == "£0.2845"


@pytest.mark.parametrize(
    "said",
    [
        "how much power are we using",
        "how are the solar panels doing",
        "are we exporting",
        "what's using the most power",
    ],
)
async def test_no_reply_escapes_the_catalogue(said):
    powers = {"mains": "-1.5 kW", "roof": "2000 W", "kettle": "90 W", "dryer": "2 kW"}
    for data, read in ((house(), powers), (house(), {}), (bare_house(), {})):
        shown = (await reply(data, said, **read)).render(pseudo_language())
        assert shown
        assert not escaped_english(shown, " | ".join(house()["devices"]))
