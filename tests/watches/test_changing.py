"""A breach never outlives the watch that could clear it."""

import pytest


async def in_breach(rig, **options):
    draft = {"device": "downstairs", "condition": "temperature above 40", "urgent": True}
    _, watch = await rig.send("POST", "/api/watches", draft | {"tell": ["alex"]}, **options)
    await rig.advance(1)
    (breach,) = await breaches_of(rig)
    return f"/api/watches/{watch['id']}", breach


async def breaches_of(rig):
    return (await rig.get("/api/breaches"))["breaches"]


async def test_a_breach_that_the_new_terms_share_is_not_raised_again_and_still_clears(rig):
    path, breach = await in_breach(rig)
    await rig.send("PATCH", path, {"condition": "temperature above 50"})
    await rig.advance(60)
    assert [it["id"] for it in await breaches_of(rig)] == [breach["id"]]
    await rig.world.change("climate.downstairs", native_current_temperature=45)
    await rig.reads("downstairs", temperature=45)
    await rig.advance(60)
    assert [bool(it["cleared"]) for it in await breaches_of(rig)] == [True]


@pytest.mark.parametrize(
    ("method", "body"), [("PATCH", {"condition": "temperature above 95"}), ("DELETE", None)]
)
async def test_a_breach_that_nothing_would_clear_is_acknowledged_by_the_change(rig, method, body):
    path, breach = await in_breach(rig)
    _, answer = await rig.send(method, path, body)
    assert "Its breach is acknowledged." in answer["reply"]
    assert await breaches_of(rig) == []
    assert (await rig.get(f"/api/breaches/{breach['id']}"))["acknowledged_by"] == "Alex"


async def test_a_child_cannot_silence_an_urgent_breach_by_removing_its_watch(rig):
    maya = await rig.mint("maya")
    path, breach = await in_breach(rig, token=maya)
    _, answer = await rig.send("DELETE", path, token=maya)
    assert "stands until an adult acknowledges it" in answer["reply"]
    assert [it["id"] for it in await breaches_of(rig)] == [breach["id"]]
