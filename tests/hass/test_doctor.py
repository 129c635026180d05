"""What the doctor makes of Home Assistant's version and of the heartbeat's way to it."""

import pytest

from dobby.control.probe import ProbeResult
from dobby.maintenance.alert_checks import check_heartbeat
from tests.rig.house import bare_house, parsed


@pytest.mark.parametrize(
    ("version", "verdict"),
    [("2024.9.3", "fault"), ("0.118.5", "fault"), ("2024.10.0b1", "ok"), ("nightly", "note")],
)
async def test_the_doctor_knows_the_oldest_version_that_works(rig, version, verdict):
    def pretend(message):
        if "unit_system" in (message.get("result") or {}):
            message["result"]["version"] = version
        return message

    rig.link.on_hear = pretend
    findings = (await rig.get("/api/doctor"))["findings"]
    (found,) = [it for it in findings if it["subject"] == "Home Assistant"]
    assert (found["verdict"], "2024.10 or later" in found["text"]) == (verdict, verdict != "ok")


@pytest.mark.parametrize(
    ("addresses", "verdict"),
    [
        (("192.168.1.5", "192.168.1.2"), "ok"),
        (("fd7a::5", "fd7a::2"), "ok"),
        (("100.101.1.5", "100.101.1.2"), "note"),
        (("192.168.1.5", "203.0.113.9"), "note"),
    ],
)
def test_the_doctor_warns_of_an_address_that_local_only_would_shut_out(addresses, verdict):
    seen = ProbeResult("2026.1", False, {}, set(), 0, addresses, {}, has_webhook=True)
    (found,) = check_heartbeat(parsed(bare_house(heartbeat={"webhook": "beat"})), seen)
    assert (found.verdict, "local_only: false" in str(found.text)) == (verdict, verdict == "note")
