"""Somebody changes a device while Dobby is stopped and Home Assistant is not."""


async def test_a_change_by_hand_while_dobby_is_down_is_found_and_left_alone(rig):
    command = await rig.tap("downstairs", "set_temperature", temperature=72)
    await rig.ends(command, "confirmed")
    await rig.stop()
    await rig.world.change("climate.downstairs", native_target_temperature=64)
    rig.clock.stepped += 600
    await rig.start()
    await rig.reads("downstairs", setpoint=64)
    assert await rig.rows(
        """SELECT number, cause FROM observed
           WHERE device = 'downstairs' AND field = 'setpoint' ORDER BY at"""
    ) == [(68, "found"), (72, "dobby"), (64, "found")]
    assert await rig.outcomes(command) == ["confirmed"]
    assert "Not observed: 10 minutes" in await rig.get("/devices/downstairs")

    _, undone = await rig.send("POST", f"/api/commands/{command}/undo")
    assert "Something has changed the downstairs thermostat since" in str(undone)
    await rig.settle()
    assert len(rig.link.calls) == 1
