import pytest
from hypothesis import given
from hypothesis import strategies as st

from dobby.host.folders import shipped
from dobby.house.file_warnings import warnings_about
from dobby.house.parsing import BadHouse, load_house, parse_house
from dobby.values.failures import Failure

CLEAN = """\
name: Café
units: F
home_assistant:
  url: http://ha.local:8123
people:
  kim: {role: owner}
devices:
  hall:
    type: thermostat
    entity: climate.hall
    aliases: [the heat]
    range: [60, 78]
    hands_only: true
    confirm_within: 90s
"""


def edited(old, new):
    assert old in CLEAN
    return parse_house(CLEAN.replace(old, new).encode())


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("true", "yes"),
        ("true", "On"),
        ("type: thermostat", "Type: Thermostat"),
        ("units: F", "units: °f"),
        ("units: F", "units: Fahrenheit"),
        (":8123", ":8123/"),
        ("owner", "Owner"),
        ("kim", "Kim"),
        ("[the heat]", "the heat"),
        ("[60, 78]", "60-78"),
        ("[60, 78]", "60° to 78°"),
        ("90s", "1m 30s"),
        ("90s", "1.5 minutes"),
        ("climate.hall", "Climate.Hall"),
        ("Café", "“Café”"),
        ("Café", "Cafe\u0301"),
        ("name: Café", "---\nname: Café"),
        ("people:", "model:\npeople:"),
        ("hands_only", "hands only"),
        ("{role: owner}", "{<<: {role: owner}}"),
    ],
)
def test_what_people_type_reads_as_meant(old, new):
    assert edited(old, new) == parse_house(CLEAN.encode())


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_by_notepad_reads_the_same(encoding):
    assert parse_house(CLEAN.replace("\n", "\r\n").encode(encoding)) == parse_house(CLEAN.encode())


@pytest.mark.parametrize("name", ["No", "101", "off", "22:30", "007", "1e3", "2026-01-01"])
def test_a_name_stays_the_text_that_was_written(name):
    assert edited("Café", name).name == name


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        (
            "range:",
            "rnage:",
            "line 12: devices.hall.rnage: there is no such key here. Did you mean range?",
        ),
        ("units:", "unit:", "line 2: unit: there is no such key here. Did you mean units?"),
        (
            "thermostat",
            "thermostst",
            "line 9: devices.hall.type: “thermostst” is not known here. Did you mean",
        ),
        (
            "    hands_only",
            "    range: [1, 2]\n    hands_only",
            "line 13: devices.hall.range: this key is repeated; it is also on line 12",
        ),
        ("    entity: climate.hall\n", "", "line 8: devices.hall.entity: this key is missing"),
        (
            "climate.hall",
            "lock.hall",
            "line 10: devices.hall.entity: lock.hall cannot be a thermostat",
        ),
        (
            "[60, 78]",
            "[78, 60]",
            "line 12: devices.hall.range: the lowest comes first: write [60, 78]",
        ),
        ("[60, 78]", "[60, nan]", "line 12: devices.hall.range: write a plain number"),
        ("[60, 78]", "[60, 78", "line 12: this is not valid YAML"),
        ("range: [60, 78]", "range:", "line 12: devices.hall.range: this has no value"),
        ("hands_only: true", "hands_only:", "line 13: devices.hall.hands_only: this has no value"),
        ("true", "maybe", "line 13: devices.hall.hands_only: write yes or no"),
        ("90s", "90", "line 14: devices.hall.confirm_within: write a length of time with its unit"),
        ("    type", "\ttype", "line 9: this is not valid YAML"),
        ("owner", "adult", "line 5: people: a house needs an owner"),
        ("http://ha", "ha", "line 4: home_assistant.url: write a whole address"),
        (
            "people:",
            "  token: abc\npeople:",
            "line 5: home_assistant.token: the house file holds no secret",
        ),
        ("units: F", "timezone: new york", "Did you mean America/New_York?"),
        ("Café", "!secret name", "line 1: name: Dobby does not read tags"),
        ("Café", '"a\\0b"', "line 1: name: it contains a NUL character"),
        (
            "devices:",
            "devices:\n  twin: {type: thermostat, entity: climate.hall}",
            "already belongs to twin",
        ),
        ("devices:", "---\ndevices:", "line 8: a second document starts here"),
    ],
)
def test_a_mistake_is_reported_with_its_line_its_key_and_a_hint(old, new, told):
    with pytest.raises(BadHouse) as raised:
        edited(old, new)
    assert told in str(raised.value)
    assert len(raised.value.mistakes) == 1


def test_an_older_encoding_is_refused_and_not_guessed_at():
    with pytest.raises(BadHouse, match=r"line 1: .* Save the file as UTF-8"):
        parse_house(CLEAN.encode("cp1252"))


def test_a_huge_or_missing_file_is_refused(tmp_path):
    with pytest.raises(Failure, match="No such file"):
        load_house(tmp_path / "house.yaml")
    (tmp_path / "house.yaml").write_bytes(b"#" * 2_000_001)
    with pytest.raises(Failure, match="over 2 MB"):
        load_house(tmp_path / "house.yaml")


def test_the_normalised_house_reads_back_as_itself():
    house = load_house(shipped("house.yaml"))
    assert parse_house(house.model_dump_json().encode()) == house


@given(st.integers(0, len(CLEAN)), st.integers(0, 20), st.text("[]{}:,&*!|>-?'\"#\n\t a1~"))
def test_any_typo_gives_a_house_or_a_mistake_with_a_line(at, cut, typed):
    text = CLEAN[:at] + typed + CLEAN[at + cut :]
    try:
        lines = [] if parse_house(text.encode()).owners else [0]
    except BadHouse as bad:
        lines = [mistake.line for mistake in bad.mistakes]
    assert all(1 <= line <= text.count("\n") + 2 for line in lines)


@pytest.mark.parametrize(
    ("section", "meant"),
    [
        ("announcements: {engin: tts.piper}", "engine"),
        ("floors: {'[key]': {alases: [up]}}", "aliases"),
        ("energy: {currancy: EUR}", "currency"),
        ("model: {base_url: 'http://localhost/v1', name: m, caps: {turn: 5}}", "turns"),
        ("voice: {role: child, allow: [localhost], limits: {hall: {rnage: [60, 70]}}}", "range"),
    ],
)
def test_a_misspelt_key_is_compared_with_the_keys_of_its_own_section(section, meant):
    with pytest.raises(BadHouse, match=f"Did you mean {meant}"):
        edited("units: F", section)


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        *[(f"language: {it}", "language: de") for it in ("German", "deutsch", "DE", "ｄｅ")],
        ("language: Francais", "language: fr"),
        ("language: Swiss German", "language: de-CH"),
        ("language: de_DE.UTF-8", "language: de-DE"),
        *[(f"clock: {it}", "clock: 24h") for it in ("24", "24H", "24-hour", "24 hrs")],
        *[
            (f"quiet_hours: {it}", "quiet_hours: 22:00 to 07:00")
            for it in (
                *("10pm-7am", "10 p.m. until 7 a.m.", "10\u202fPM — 7\u202fAM", "10pm to 7:00"),
                *("22-7", "22h-7h00", "2200-0700", "From 22:00:00 TO 07:00:00", "[22.00, 7.00]"),
            )
        ],
        ("quiet_hours: 22.0 to 7:0", "quiet_hours: 22:00 to 07:00"),  # As 0.1.0 read it.
        ("quiet_hours: midnight to noon", "quiet_hours: 00:00 to 12:00"),
        ("quiet_hours: 9:00 to 11:30", "quiet_hours: 09:00 to 11:30"),
        ("quiet_hours: 10am to 7am", "quiet_hours: 10:00 to 07:00"),
        ("rooms: {den, attic}", "rooms: {den: {}, attic: {}}"),
        ("encoder: {enabled: no, folder: }", "encoder: {enabled: false}"),
    ],
)
def test_a_setting_reads_the_same_however_it_is_typed(typed, clean):
    assert edited("units: F", typed) == edited("units: F", clean)


@pytest.mark.parametrize(
    ("typed", "told"),
    [
        *[(f"quiet_hours: {it}", "could be am or pm") for it in ("10 to 7", "9-7am", "1pm to 3")],
        ("quiet_hours: 25:00 to 07:00", "write when they start and end"),
        ("quiet_hours: 13pm to 7am", "write when they start and end"),
        ("energy: {currency: EUR, price: 0,28}", "“28” stands alone"),
        ("energy: { currency: EUR, price: 0,28 }", "“28” stands alone"),
        ("energy: {currency: KRW, price: '1,250'}", "as a plain number"),
        ("announcements: {engine: piper}", "such as tts.piper"),
        ("language: Germna", "there is no language"),
        ("clock: 124", "choose 12h or 24h"),
    ],
)
def test_a_setting_that_could_be_misread_is_refused(typed, told):
    with pytest.raises(BadHouse, match=f"line 2: .*{told}"):
        edited("units: F", typed)


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        ("role: owner", "role: owner, ha_user: kim", "is not a user's id"),
        ("role: owner", f"role: owner, ha_user: {'0a' * 16}", None),
        # Version 0.1.0 opened these three, so they cannot be refused.
        ("units: F", "rooms: {den: {aliases: snug, study}}", "“study” stands alone"),
        ("units: F", "quiet_hours: 10:00 to 7:00", "from 10:00 to 07:00 take most of the day"),
        ("role: owner", "role: owner, quiet_hours: 9:30-7am", "Is a pm missing?"),
        ("units: F", "quiet_hours: 19:00 to 9:00", None),
        ("units: F", "voice: {role: child, may: lights, fans, allow: localhost}", "“fans” stands"),
        ("devices:", "devices:\n  tv: {type: tv, entity: media_player.tv, max_volume: 0.4}", "100"),
    ],
)
def test_a_value_that_is_allowed_but_unlikely_is_pointed_out(old, new, told):
    found = [told in str(it) if told else it for it in warnings_about(edited(old, new))]
    assert found == ([True] if told else [])
