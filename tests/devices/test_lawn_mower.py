async def test_everyday_words_reach_the_mower_and_undo_never_starts_it(idle):
    rig = await idle.start_whole()
    for text, activity in [("mow the lawn", "mowing"), ("stop the mower", "paused")]:
        await rig.done(text)
        await rig.reads("mower", activity=activity)
    assert (await rig.say("undo"))["commands"] == []
    await rig.done("send the mower home")
    await rig.reads("mower", activity="docked")
    await rig.done("water the lawn")
    services = [it["service"] for it in rig.link.calls]
    assert services == ["start_mowing", "pause", "dock", "open_valve"]
