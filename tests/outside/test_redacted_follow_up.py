from tests.rig.model import says


async def test_a_follow_up_is_not_sent_a_redacted_line(start, model):
    rig = await start("advise")
    model.script = [says("Nothing there."), says("Still nothing.")]
    await rig.say("check the notes for zebrafish")
    ((line,),) = await rig.rows("SELECT id FROM thread WHERE text LIKE '%zebrafish'")
    assert (await rig.send("DELETE", f"/api/thread/{line}"))[0] == 200
    await rig.say("ponder some more")
    assert len(model.requests) == 2
    assert "zebrafish" not in str(model.requests[1])
