"""An id's next holder gets nothing of the last one's, and what was private stays so."""

import pytest

from tests.rig.forms import Visitor
from tests.rig.house import demo_house
from tests.rig.model import says

PEOPLE = {"alex": {"role": "owner"}, "robin": {"role": "owner"}, "maya": {"role": "child"}}
FIRST, SECOND = (demo_house()["devices"][key]["entity"] for key in ("floor_lamp", "kitchen_light"))


def house(entity=None, people=PEOPLE, **settings):
    """A house whose device `nook` has this entity, or that has no such device."""
    devices = {key: None for key in demo_house()["devices"] if key != "porch_light"}
    if entity:
        devices["nook"] = {"type": "light", "entity": entity, "name": "nook lamp", **settings}
    return {"devices": devices, "people": people, "groups": {}, "scenes": {}, "rooms": {}}


async def give_it_a_past(rig):
    """The command that was sent, and the pages of the schedule and the watch that were made."""
    await rig.reads("nook")
    command = await rig.tap("nook", "set_brightness", brightness=37)
    await rig.ends(command, "confirmed")
    await rig.say("turn on the nook lamp every day at 7am")
    await rig.say("tell me if the nook lamp is on for 10 minutes")
    await rig.say("yes")
    assert (await rig.send("PUT", "/api/favourites/nook"))[0] == 200
    return command, [f"/{kind}/{it['id']}" for kind, (it,) in (await items(rig)).items()]


async def items(rig, **options):
    kinds = ("schedules", "watches")
    return {kind: (await rig.get(f"/api/{kind}", **options))[kind] for kind in kinds}


async def forget_identities(rig):
    """Leaves the record as a Dobby that stored none would have written it."""
    await rig.stop()
    await rig.sql.execute("DELETE FROM pins WHERE name ~ '^(device|person):'")


async def assert_hidden(rig, person, command, pages):
    token = await rig.mint(person)
    for path in (f"/api/commands/{command}", f"/commands/{command}", f"/batches/{command}", *pages):
        assert (await rig.send("GET", path, token=token))[0] == 404, path
    assert await items(rig, token=token) == {"schedules": [], "watches": []}
    assert not [it for it in await rig.thread(token=token) if "nook" in it.lower()]
    assert command not in await rig.get("/record.csv", token=token)


@pytest.mark.parametrize("how", ["running", "stopped", "upgraded"])
async def test_a_different_device_under_an_old_id_has_no_past(idle, how):
    rig = await idle.start(**house(FIRST, visible_to=["alex"]))
    command, pages = await give_it_a_past(rig)
    await rig.reload(**house())
    if how == "upgraded":
        await forget_identities(rig)
        await rig.start(**house())
    for person in ("robin", "maya"):
        await assert_hidden(rig, person, command, pages)

    await (rig.restart if how == "stopped" else rig.reload)(**house(SECOND))
    assert not (await rig.reads("nook"))["favourite"]
    assert await items(rig) == {"schedules": [], "watches": []}
    await rig.hears("was for a device that has been replaced, so I removed it.")
    if how == "running":
        await rig.restart(**house(SECOND))
        await rig.reads("nook")
    for person in ("robin", "maya"):
        await assert_hidden(rig, person, command, pages)
    assert (await rig.story(command))["outcome"] == "confirmed"
    assert command not in await rig.get("/record.csv") + await rig.get("/devices/nook")
    assert "I have not seen" in (await rig.say("who turned on the nook lamp?"))["reply"]

    own = await rig.tap("nook", "set_brightness", brightness=55)
    await rig.ends(own, "confirmed")
    assert own in await rig.get("/record.csv", token=await rig.mint("maya"))


async def test_a_schedule_goes_when_the_device_in_its_condition_is_replaced(idle):
    rig = await idle.start(**house(FIRST))
    await rig.reads("nook")
    reply = (await rig.say("porch light on every day at 7am if the nook lamp is on"))["reply"]
    assert reply.startswith("Scheduled")
    await rig.reload(**house())
    await rig.reload(**house(SECOND))
    await rig.hears("was for a device that has been replaced, so I removed it.")
    assert (await items(rig))["schedules"] == []


@pytest.mark.parametrize("how", ["put back", "put back after an upgrade", "rebound"])
async def test_the_same_device_keeps_its_past(idle, how):
    rig = await idle.start(**house(FIRST))
    command, _ = await give_it_a_past(rig)
    if how != "rebound":
        await rig.reload(**house())
    if how == "put back after an upgrade":
        await forget_identities(rig)
        await rig.start(**house())
    await rig.reload(**house(SECOND if how == "rebound" else FIRST))
    assert (await rig.reads("nook"))["favourite"]
    assert [len(it) for it in (await items(rig)).values()] == [1, 1]
    assert command in await rig.get("/record.csv", token=await rig.mint("maya"))


async def test_a_new_entity_with_a_deleted_ones_name_is_another_device(idle):
    rig = await idle.start(**house(FIRST))
    command, _ = await give_it_a_past(rig)
    await rig.reload(**house())
    await rig.services.bindings.look()
    await rig.sql.execute("UPDATE pins SET value = 'deleted' WHERE name = $1", f"registry:{FIRST}")
    await rig.reload(**house(FIRST))
    assert command not in await rig.get("/record.csv")


async def test_lines_from_before_a_device_was_made_private_stay_hidden_once_it_is_gone(idle):
    rig = await idle.start(**house(FIRST))
    command, pages = await give_it_a_past(rig)
    await rig.reload(**house(FIRST, visible_to=["alex"]))
    for later in (house(), house(SECOND)):
        await rig.reload(**later)
        await assert_hidden(rig, "maya", command, pages)


async def test_a_schedule_goes_on_for_its_other_devices(idle):
    rig = await idle.start(**house(FIRST, visible_to=["alex"]))
    await rig.reads("nook")
    await rig.say("turn on the nook lamp and the porch light every day at 7pm until 11pm")
    await rig.reload(**house())
    await rig.reload(**house(SECOND))
    (left,) = (await items(rig, token=await rig.mint("maya")))["schedules"]
    assert left["devices"] == ["porch_light"]
    assert "until" in left["description"]
    assert "nook" not in str(left)


@pytest.mark.parametrize(
    ("name", "away", "is_the_same"), [("Sam", 1, True), ("Samira", 1, False), ("Sam", 7200, False)]
)
async def test_a_new_person_under_an_old_id_gets_nothing_of_theirs(
    idle, model, name, away, is_the_same
):
    def with_sam(name):
        people = PEOPLE | ({"sam": {"role": "adult", "name": name}} if name else {})
        return house(FIRST, people) | {"model": model.settings()}

    rig = await idle.start(**with_sam("Sam"))
    await rig.reads("nook")
    sam, model.script = await rig.mint("sam"), [says("Hello.")]
    for text in (
        "weekly report",
        "remember that I sleep at 64",
        "remember that the cat likes the porch",
        "turn on the nook lamp every day at 7am",
        "ponder the meaning of life",
    ):
        await rig.say(text, token=sam)
    await rig.send("PUT", "/api/favourites/nook", token=sam)
    (run,) = await rig.services.gateway.runs.newest(1)
    await rig.reload(**with_sam(None))
    await rig.advance(away)
    await rig.reload(**with_sam(name))
    await rig.restart(**with_sam(name))

    sam = await rig.mint("sam")
    facts = [it["text"] for it in (await rig.get("/api/facts"))["facts"]]
    (schedule,) = (await items(rig))["schedules"]
    assert "the cat likes the porch" in facts
    assert [
        "I sleep at 64" in facts,
        any("house's report" in it for it in await rig.thread(token=sam)),
        (await rig.device("nook", token=sam))["favourite"],
        (await rig.send("GET", f"/runs/{run.id}", token=sam))[0] == 200,
        "no longer has a place" not in schedule["status"],
    ] == [is_the_same] * 5


async def test_discovery_puts_a_private_device_back_as_private(idle):
    rig = await idle.start(**house(FIRST, visible_to=["alex"]))
    await rig.reload(**house())
    proposal = next(it for it in await rig.services.bindings.propose() if it.subject == FIRST)
    assert await rig.proceed({"id": proposal.id}) == 200
    devices = rig.services.readings.house.devices.values()
    assert [it.visible_to for it in devices if it.entity == FIRST] == [("alex",)]


@pytest.mark.parametrize("how", ["replaced", "rebound"])
async def test_discovery_remembers_a_private_entity_whose_id_has_gone_to_another(idle, how):
    rig = await idle.start(**house(FIRST, visible_to=["alex"]))
    if how == "replaced":
        await rig.reload(**house())
    await rig.reload(**house(SECOND, visible_to=["alex"]))
    finds = (await rig.services.bindings.look()).finds
    assert [it.visible_to for it in finds if it.entity == FIRST] == [("alex",)]


@pytest.mark.parametrize("how", ["running", "stopped"])
async def test_one_edit_that_swaps_a_private_entity_for_a_public_one_makes_a_new_device(idle, how):
    rig = await idle.start(**house(FIRST, visible_to=["alex"]))
    command, pages = await give_it_a_past(rig)
    await (rig.restart if how == "stopped" else rig.reload)(**house(SECOND))
    await rig.reads("nook")
    assert await items(rig) == {"schedules": [], "watches": []}
    await assert_hidden(rig, "maya", command, pages)
    await rig.ends(await rig.tap("nook", "set_brightness", brightness=55), "confirmed")


@pytest.mark.parametrize("way", ["the device form", "the discovery page", "a proposal"])
async def test_a_namesake_that_an_owner_adopts_has_no_past(idle, way):
    def without(*keys):
        return {"devices": dict.fromkeys(keys), "people": PEOPLE, "groups": {}, "scenes": {}}

    name, old = "kitchen light", without("floor_lamp")
    old["devices"]["kitchen_light"] = {"entity": FIRST, "visible_to": ["alex"]}
    rig = await idle.start(**old)
    await rig.reads("kitchen_light")
    await rig.ends(command := await rig.tap("kitchen_light", "turn_on"), "confirmed")
    await rig.say(f"turn on the {name} every day at 7am")
    assert len((await items(rig))["schedules"]) == 1
    await rig.say(f"tell me if the {name} is on for 10 minutes")
    (waiting,) = (await rig.get("/api/proposals"))["proposals"]
    await rig.reload(**without("floor_lamp", "kitchen_light"))

    owner = Visitor(rig, rig.token)
    if way == "the device form":
        await owner.submit("/admin/edit/devices", name=name, type="light", entity=SECOND)
    elif way == "the discovery page":
        await owner.post("/admin/discovery", [("entity", SECOND)])
    else:
        proposal = next(it for it in await rig.services.bindings.propose() if it.subject == SECOND)
        assert await rig.proceed({"id": proposal.id}) == 200
    assert await rig.proceed(waiting) == 409
    adopted = rig.services.readings.house.devices["kitchen_light"]
    assert (adopted.entity, adopted.visible_to) == (SECOND, None)
    assert (await items(rig))["schedules"] == []
    await assert_hidden(rig, "maya", command, [])


async def test_what_came_of_an_earlier_devices_setpoint_is_not_told_of_the_next(idle):
    def with_den(**settings):
        den = {"type": "thermostat", "entity": "climate.downstairs"}
        shell = house()
        return shell | {"devices": shell["devices"] | {"den": den | settings}}

    rig = await idle.start(**with_den(visible_to=["alex"]))
    await rig.reads("den")
    draft = {"when": "in 1 minute", "device": "den", "action": "set_temperature", "name": "sauna"}
    status, _ = await rig.send("POST", "/api/schedules", draft | {"arguments": {"temperature": 77}})
    assert status == 201
    await rig.advance(61)
    await rig.hears("Confirmed")
    await rig.reload(**house())
    await rig.sql.execute("UPDATE pins SET value = 'gone' WHERE name ~ '^registry:climate'")
    await rig.world.change("climate.downstairs", native_target_temperature=65)
    await rig.reload(**with_den())
    await rig.reads("den")
    await rig.advance(10)
    assert "sauna" not in str(await rig.thread(token=await rig.mint("maya")))
