"""Proposals to adopt an entity, and to follow one that was renamed."""

import asyncio
import html

import pytest

from tests.rig.house import eventually


async def proposals(rig, **options):
    return {it["subject"]: it for it in (await rig.get("/api/proposals", **options))["proposals"]}


def answer(rig, proposal, how="proceed", **options):
    return rig.send("POST", f"/api/proposals/{proposal['id']}/{how}", **options)


async def test_discovery_only_proposes_and_warns_of_what_it_cannot_see(rig):
    before = rig.path.read_bytes()
    await rig.say("what's new?")
    found = await proposals(rig)
    assert found["cover.side_gate"]["payload"]["type"] == "gate"
    assert found["sensor.fridge_temperature"]["payload"]["entities"] == {
        "door": "binary_sensor.fridge_door"
    }
    for opaque in ("script.let_them_in", "button.bird_scarer"):
        assert "cannot see what it does" in found[opaque]["title"]
    assert "cannot see" not in found["scene.candlelight"]["title"]
    assert "scene.party" not in found  # It holds a lock.
    assert not {"sensor.front_door_battery", "light.kitchen"} & found.keys()
    assert rig.path.read_bytes() == before


async def test_a_house_that_follows_is_proposed_what_set_up_would_tick(rig):
    await rig.services.house_file.edit({"follow_home_assistant": True})
    await rig.say("what's new?")
    found, survey = await proposals(rig), await rig.services.bindings.look()
    assert survey.clutter
    assert found.keys().isdisjoint(survey.clutter)
    _, page = await rig.send("GET", "/admin/discovery")
    folded_away = html.unescape(page.partition("more that Dobby would leave out")[2])
    assert all(it in folded_away and str(why) in folded_away for it, why in survey.clutter.items())
    await answer(rig, found["valve.sprinklers"])
    written = rig.services.house_file.written.devices["sprinklers"]
    assert written.room is None
    assert written.for_adults or written.kind.for_adults


async def test_only_an_owner_by_hand_adopts_and_two_presses_adopt_once(rig):
    await rig.say("what's new?")
    valve = (await proposals(rig))["valve.sprinklers"]
    for token in (await rig.mint("robin"), await rig.mint("alex", agent=True)):
        assert (await answer(rig, valve, token=token))[0] == 403
        assert await proposals(rig, token=token) == {}
    presses = await asyncio.gather(answer(rig, valve), answer(rig, valve))
    assert sorted(status for status, _ in presses) == [200, 409]
    await rig.reads("sprinklers", openness="closed")


async def test_a_proposal_outlives_a_restart_and_one_declined_is_not_made_again(rig):
    await rig.say("what's new?")
    await rig.restart()
    await answer(rig, (await proposals(rig))["valve.sprinklers"], "decline")
    await rig.say("what's new?")
    assert "valve.sprinklers" not in await proposals(rig)


async def test_promise_3_a_relay_beside_a_garage_is_adopted_only_singly_and_hands_only(rig):
    def adopt(*entities):
        return rig.send("POST", "/admin/discovery", data=[("entity", it) for it in entities])

    status, page = await adopt("switch.garage_relay", "valve.sprinklers")
    assert (status, "can only be added by itself" in page) == (409, True)
    assert (await adopt("switch.garage_relay"))[0] == 200
    assert rig.services.readings.house.devices["garage_relay"].hands_only


@pytest.fixture
async def rename(world):
    def rename(old, new):
        return world.command("config/entity_registry/update", entity_id=old, new_entity_id=new)

    yield lambda: rename("light.kitchen", "light.galley")
    await rename("light.galley", "light.kitchen")
    await eventually(lambda: world.has("light.kitchen"))


async def test_an_entity_renamed_in_home_assistant_is_rebound_with_one_tap(rig, rename):
    await eventually(lambda: rig.rows("SELECT FROM pins WHERE name = 'registry:light.kitchen'"))
    await rename()
    (rebind,) = (await eventually(lambda: proposals(rig))).values()
    assert rebind["title"] == "Rebind the kitchen light to light.galley"
    assert not (await rig.device("kitchen_light"))["known"]
    await answer(rig, rebind)
    await rig.reads("kitchen_light", power="off")
    assert "light.galley" in rig.path.read_text()
