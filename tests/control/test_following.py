"""Following the registries of a real Home Assistant."""

import socket

import pytest

from dobby.cli.locations import Locations
from dobby.hass.session import HassEndpoint
from dobby.host.folders import DataFolder
from tests.rig.forms import Visitor
from tests.rig.house import eventually

LAMP = {"floor_lamp": None, "robin": None, "lamp": {"type": "light", "entity": "light.floor_lamp"}}
PEOPLE = {"alex": {"role": "owner"}, "sam": {"role": "guest", "rooms": ["kitchen"]}}


@pytest.fixture
async def update(world):
    def update(**keys):
        return world.command("config/entity_registry/update", entity_id="light.floor_lamp", **keys)

    was = await world.command("config/entity_registry/get", entity_id="light.floor_lamp")
    yield update
    await update(**{key: was[key] for key in ("name", "aliases", "area_id", "hidden_by")})


async def follow(idle, data, *, on=True):
    changes = {"devices": dict(LAMP), "people": PEOPLE, "groups": {}, "scenes": {}}
    rig = await idle.start(data=data, follow_home_assistant=on, **changes)
    await eventually(lambda: rig.services.house_file.known or not on)
    return rig


def lamp(rig):
    return rig.services.readings.house.devices["lamp"]


async def sees_the_lamp(rig, token):
    return "lamp" in [it["id"] for it in (await rig.get("/api/devices", token=token))["devices"]]


async def test_a_change_shows_widens_nothing_and_outlasts_a_restart(idle, update, tmp_path):
    rig = await follow(idle, data := DataFolder(tmp_path))
    actor, guest = rig.running.supervisor.runners["lamp"].bridge, await rig.mint("sam")
    await update(name="Tall lantern", aliases=["glow worm"], area_id="kitchen", hidden_by="user")
    await eventually(lambda: lamp(rig).name.casefold() == "tall lantern")
    assert rig.running.supervisor.runners["lamp"].bridge is actor
    board = (await rig.send("GET", "/"))[1]
    assert ('data-key="reading_lamp"' in board, 'data-key="lamp"' in board) == (True, False)
    await rig.done("turn on the glow worm")
    (proposal,) = await eventually(rig.proposals)
    assert proposal["title"].casefold() == "let sam see and use the tall lantern."

    known = lamp(rig)
    await rig.stop()
    assert Locations(rig.path, data).running_house().devices["lamp"] == known
    await rig.start(data=data)
    assert lamp(rig) == known
    assert not await sees_the_lamp(rig, guest)
    assert await rig.proceed(proposal, token=guest) != 200
    assert await rig.proceed(proposal) == 200
    assert await sees_the_lamp(rig, guest)

    await rig.stop()
    data.knowledge.unlink()
    await rig.start(data=data)
    await eventually(rig.proposals)
    assert not await sees_the_lamp(rig, guest)


async def test_admin_turns_following_on_and_writes_only_what_differs(idle, update):
    await update(name="Tall lantern", aliases=["glow worm"], hidden_by="user")
    rig = await follow(idle, None, on=False)
    owner, path = Visitor(rig, rig.token), "/admin/edit/devices?id=lamp"
    await owner.submit("/admin/edit/house", follow_home_assistant="on")
    await eventually(lambda: lamp(rig).hidden)
    typed = {"aliases": ", ".join((*lamp(rig).aliases, "beacon"))}
    fields = (await owner.open(path)).form(path).filled(typed)
    await owner.post(path, [it for it in fields if it[0] != "hidden"])
    own = rig.services.house_file.written
    assert (own.devices["lamp"].aliases, own.devices["lamp"].room) == (("beacon",), None)
    assert not own.gives_name("devices", "lamp")
    assert not lamp(rig).hidden


async def test_a_start_without_home_assistant_keeps_names_rooms_and_holds(idle, update, tmp_path):
    rig = await follow(idle, data := DataFolder(tmp_path))
    guest = await rig.mint("sam")
    await update(name="Tall lantern", area_id="kitchen")
    await eventually(rig.proposals)
    known = lamp(rig)
    await rig.stop()
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        away = HassEndpoint(f"http://127.0.0.1:{closed.getsockname()[1]}", "unused")
        await rig.start(data=data, door=away)
        assert (lamp(rig), known.room.casefold()) == (known, "kitchen")
        assert "tall lantern" in (await rig.say("is the tall lantern on?"))["reply"].casefold()
        assert not await sees_the_lamp(rig, guest)
        (proposal,) = await rig.proposals()
        assert await rig.proceed(proposal) == 200
        assert await sees_the_lamp(rig, guest)
