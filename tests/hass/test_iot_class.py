import pytest


def made_by_ecobee(message):
    """The pretend thermostat, registered to an integration whose real manifest is then read."""
    result = message.get("result")
    if isinstance(result, dict) and "platform" in (result.get("climate.downstairs") or {}):
        result["climate.downstairs"]["platform"] = "ecobee"
        result["light.kitchen"]["platform"] = "uninstalled"
    return message


def iot_class(rig, key):
    return rig.services.readings[key].report.iot_class


async def test_a_report_has_its_integrations_iot_class(idle):
    idle.link.on_hear = made_by_ecobee
    rig = await idle.start()
    await rig.world.change("climate.downstairs", native_target_temperature=61)
    await rig.reads("downstairs", setpoint=61)
    assert (iot_class(rig, "downstairs"), iot_class(rig, "kitchen_light")) == (
        "cloud_polling",
        None,
    )


async def test_an_entity_that_is_in_no_registry_is_placed_by_its_source(idle):
    def unregistered(message):
        result = message.get("result")
        if isinstance(result, dict) and (entry := result.get("climate.downstairs")):
            result["climate.downstairs"] = None if "platform" in entry else {"domain": "ecobee"}
        return message

    idle.link.on_hear = unregistered
    rig = await idle.start()
    await rig.world.change("climate.downstairs", native_target_temperature=61)
    await rig.reads("downstairs", setpoint=61)
    assert iot_class(rig, "downstairs") == "cloud_polling"


@pytest.mark.parametrize("fate", [{"type": "no_such"}, None], ids=["refused", "unanswered"])
async def test_the_link_comes_up_without_the_manifests(idle, fate):
    idle.link.on_hear = made_by_ecobee
    idle.link.on_send = lambda it: (fate and it | fate) if it["type"] == "manifest/get" else it
    rig = await idle.start()
    assert (await rig.get("/healthz"), iot_class(rig, "downstairs")) == ({"down": []}, None)
