import pytest

from dobby.devices.binary_sensors import BY_CLASS
from dobby.services.command_lists import left_unlocked
from dobby.standing.state_check import Check
from dobby.watches.condition import Condition
from dobby.watches.worries import is_a_danger, worry_about
from tests.rig.sensors import Sensors


def one(kind, device_class, state):
    return Sensors(thing=f"{kind} binary_sensor").report("thing", state, device_class=device_class)


def test_no_word_means_on_in_one_class_and_off_in_another():
    on = {word for wording in BY_CLASS.values() for word in wording.on}
    assert on.isdisjoint(word for wording in BY_CLASS.values() for word in wording.off)


@pytest.mark.parametrize("device_class", BY_CLASS)
def test_every_class_is_shown_asked_about_and_watched_in_its_own_words(device_class):
    wording = BY_CLASS[device_class]
    for state, own, other in (("on", wording.on, wording.off), ("off", wording.off, wording.on)):
        house = one("indicator", device_class, state)
        assert str(house.card("thing").headline).casefold() == own[0].casefold() != state
        for words, is_so in ((own, True), (other, False)):
            for word in words:
                said = house.ask(f"is the thing {word}?")
                assert said == f"{'Yes' if is_so else 'No'}. The thing is {own[0]}."
                assert house.meets(house.watch(f"the thing is {word}")) is is_so
                assert house.meets(house.drafted("thing", word)) is is_so


@pytest.mark.parametrize(
    ("kind", "device_class", "reads", "tone"),
    [
        ("indicator", "lock", "Unlocked", "heed"),
        ("contact", "lock", "Unlocked", "heed"),
        ("network", "problem", "Reporting a problem", "heed"),
        ("battery", "battery_charging", "Charging", "lively"),
        ("washer", "lock", "Unlocked", "heed"),
        ("indicator", "moisture", "Wet", "danger"),
        ("smoke", "carbon_monoxide", "Detecting carbon monoxide", "danger"),
        ("contact", "moisture", "Wet", "danger"),
        ("leak", "opening", "Wet", "danger"),
        ("occupancy", "presence", "Occupied", "lively"),
        ("indicator", None, "On", "lively"),
        ("indicator", "from_a_later_release", "On", "lively"),
    ],
)
def test_the_class_is_heeded_whichever_type_the_house_file_gives(kind, device_class, reads, tone):
    card = one(kind, device_class, "on").card("thing")
    assert (str(card.headline), card.tone) == (reads, tone)


@pytest.mark.parametrize(
    ("kind", "word", "state"),
    [("indicator", "on", "on"), ("indicator", "off", "off"), ("contact", "open", "on")],
)
def test_a_watch_stored_in_the_types_words_goes_on_firing(kind, word, state):
    stored = Condition(device="thing", field=kind, check=Check.IS, word=word, values=(word,))
    assert one(kind, "lock", state).meets(stored) is True
    assert one(kind, "lock", {"on": "off", "off": "on"}[state]).meets(stored) is False


def test_a_watch_for_on_is_proposed_in_the_words_of_the_class():
    assert one("indicator", "lock", "off").watch("the thing turns on").word == "unlocked"


def test_a_sensor_is_not_asked_in_the_words_of_another_class():
    house = one("indicator", "vibration", "off")
    assert (
        house.ask("is the thing locked?") == "I can see no lock there. The thing is not vibrating."
    )
    assert "no reading “locked”" in house.watch("the thing is locked")


@pytest.fixture
def doors():
    house = Sensors(
        front_door="lock lock", shed="indicator binary_sensor", pump="indicator binary_sensor"
    )
    house.report("front_door", "locked").report("pump", "on", device_class="running")
    return house.report("shed", "on", device_class="lock")


@pytest.mark.parametrize(
    "question", ["are the doors locked?", "are all the locks locked", "is everything locked?"]
)
def test_a_lock_sensor_counts_among_the_locks(doors, question):
    assert doors.ask(question) == "No. The shed is not locked. The front door is locked."


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("are any doors unlocked?", "Yes. The shed is unlocked."),
        ("is the house locked?", "No. The front door is locked. The shed is unlocked."),
        ("is the front door locked?", "Yes. The front door is locked."),
        ("is the shed door locked?", "No. The shed is unlocked."),
    ],
)
def test_a_lock_sensor_answers_for_its_own_door(doors, question, answer):
    assert doors.ask(question) == answer


def test_a_lock_sensor_that_has_gone_quiet_leaves_the_answer_open(doors):
    doors.report("shed", "unknown", device_class="lock")
    assert doors.ask("are the doors locked?") == "The front door is locked. The shed is NOT KNOWN."


@pytest.mark.parametrize(
    ("device_class", "word", "urgent"),
    [("glass_break", "detecting breaking glass", True), ("problem", "reporting a problem", False)],
)
def test_a_class_suggests_its_own_watch(device_class, word, urgent):
    view = one("indicator", device_class, "off").view
    condition = worry_about("thing", view)
    assert (condition.word, is_a_danger(condition, view)) == (word, urgent)


def test_a_presence_sensor_keeps_the_values_that_scripts_know_and_gains_its_own_words():
    house = one("occupancy", "presence", "off")
    assert house.view["thing"].state == {"occupancy": "clear"}
    assert house.ask("is the thing away?") == "Yes. The thing is clear."


@pytest.mark.parametrize(
    ("state", "said", "remarks"),
    [
        ("on", "lock up", ["The shed is unlocked. I can only read its lock."]),
        ("on", "lock all the doors", ["The shed is unlocked. I can only read its lock."]),
        ("off", "lock up", []),
        ("on", "lock the front door", []),
    ],
)
def test_locking_up_mentions_a_lock_that_is_only_read(doors, state, said, remarks):
    doors.report("shed", state, device_class="lock")
    found = left_unlocked(doors.understand(said), said, doors.view)
    assert [str(remark) for remark in found.values()] == remarks
