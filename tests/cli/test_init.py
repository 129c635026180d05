import re
import stat

import pytest

from dobby.house.parsing import load_house
from tests.rig.process import dobby


@pytest.fixture
def init(world, tmp_path):
    def init(*flags, **options):
        return dobby("init", "--data", tmp_path, *flags, **options)

    return init


async def test_yes_takes_every_recognised_device_with_its_room_and_floor(init, world, tmp_path):
    done = await init("--url", world.booted.url + "/", "--yes", DOBBY_HA_TOKEN=world.booted.token)
    house = load_house(tmp_path / "house.yaml")
    entities = {device.entity: device for device in house.devices.values()}
    assert (done.code, house.owners, house.units) == (0, ["owner"], "F")
    assert entities["cover.garage"].type == "garage_door"
    assert house.floor_of(house.room_key("lounge")).name == "Ground floor"
    assert not {"switch.garage_relay", "sensor.front_door_battery", "scene.party"} & entities.keys()
    assert "Left out Garage Relay" in done.out
    assert not [it for it in entities.values() if it.kind.opaque]
    assert entities["camera.driveway"].for_adults
    written = (tmp_path / "house.yaml").read_text()
    assert "\n# " in written
    assert world.booted.token not in written + done.out + done.err


async def test_it_asks_its_way_to_a_house_and_keeps_the_token_apart(init, world, tmp_path):
    answers = (
        world.booted.url,
        "wrong",
        world.booted.token,
        "Zoë",
        "y",
        "atic",
        "only study, lock",
        "n",
    )
    done = await init(typed="\n".join(answers) + "\n")
    house = load_house(tmp_path / "house.yaml")
    assert 'leave "Administrator" off' in done.out
    assert "refused that token" in done.out
    assert "“atic” is no number" in done.out
    assert (house.people["zoë"].name, house.web.listen) == ("Zoë", "0.0.0.0")
    listed = (tmp_path / "house.yaml").read_text().partition("\ndevices:")[2].split("\n\n  # ")[1:]
    rooms = {it.splitlines()[0] for it in listed if re.search("type: (?!lock)", it)}
    assert rooms == {"Study"}
    assert stat.S_IMODE((tmp_path / "ha-token").stat().st_mode) == 0o600


@pytest.mark.parametrize(("flags", "typed"), [(["--yes"], ""), ([], "\n"), ([], "")])
async def test_it_never_overwrites_a_house_file_unasked(init, world, tmp_path, flags, typed):
    (tmp_path / "house.yaml").write_text("mine")
    done = await init(
        "--url", world.booted.url, *flags, typed=typed, DOBBY_HA_TOKEN=world.booted.token
    )
    assert (done.code, (tmp_path / "house.yaml").read_text()) == (1, "mine")
    assert "Traceback" not in done.err


async def test_suggested_asks_nothing_and_writes_a_house_that_follows(init, world, tmp_path):
    flags = ("--url", world.booted.url, "--suggested", "--no-download")
    done = await init(*flags, DOBBY_HA_TOKEN=world.booted.token)
    house = load_house(tmp_path / "house.yaml")
    entities = {device.entity: device for device in house.devices.values()}
    assert (done.code, house.owners, house.follow_home_assistant) == (0, ["owner"], True)
    assert "encoder" not in done.out
    assert "switch.garage_relay" not in entities
    assert any("sensor.front_door_battery" in it.entities.values() for it in entities.values())
    assert not any(it.room or it.type in ("script", "button") for it in entities.values())


async def test_yes_and_suggested_together_are_refused(init):
    done = await init("--yes", "--suggested")
    assert (done.code, "not both" in done.err) == (1, True)
