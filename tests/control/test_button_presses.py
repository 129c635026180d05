"""Buttons and pictures on notifications, through a real Home Assistant's own events."""

import json
from contextlib import suppress
from datetime import timedelta
from uuid import uuid4

import aiohttp
import pytest

from dobby.hass.phone_buttons import PressReport
from dobby.hass.phones import PhoneAlert
from dobby.hass.session import HassEndpoint
from dobby.standing.notifications import Notification, Progress
from dobby.wording import verbatim
from tests.rig.house import demo_house, eventually
from tests.rig.process import dobby, serving

PHONE = "notify.mobile_app_pretend_phone"


def people(**changes):
    usual = demo_house()["people"]
    return {key: it | {"notify": []} | changes.get(key, {}) for key, it in usual.items()}


async def as_an_administrator(idle, **changes):
    door = HassEndpoint(idle.link.url, idle.world.booted.admin_token)
    return await idle.start(door=door, quiet_hours=None, **changes)


async def nth_sent(rig, number):
    """What the phone was sent, counting from 1, once Home Assistant has answered."""
    await eventually(lambda: len(rig.link.calls) >= number and not rig.running.notifier.sending)
    await rig.settle()
    return rig.link.calls[number - 1]["service_data"]


async def breach(rig, **more):
    watch = {"device": "patio_door", "condition": "open", **more}
    assert (await rig.send("POST", "/api/watches", watch))[0] == 201
    await rig.world.change("binary_sensor.patio_door", is_on=True)


def buttons(sent):
    return {it["title"]: it["action"] for it in sent["data"].get("actions", ())}


async def press(rig, action):
    await rig.world.request(
        "POST", "/api/events/mobile_app_notification_action", {"action": action}
    )


async def standing(rig):
    return (await rig.get("/api/breaches"))["breaches"]


async def test_a_button_outlives_a_restart_and_is_good_once_for_its_own_message(idle):
    rig = await as_an_administrator(idle)
    await breach(rig)
    first = buttons(await nth_sent(rig, 1))
    await rig.stop()
    await as_an_administrator(rig)
    for action in ("SILENCE", f"DOBBY_ACKNOWLEDGE_{uuid4().hex.upper()}", *[first["Snooze"]] * 2):
        await press(rig, action)
    await press(rig, first["Acknowledge"])
    assert "“Acknowledge” did nothing. It has been answered" in (await nth_sent(rig, 2))["message"]
    assert sum("Snoozed" in line for line in await rig.thread()) == 1

    await rig.advance(3601)
    again = buttons(await nth_sent(rig, 3))
    assert set(again.values()).isdisjoint(first.values())
    await press(rig, again["Acknowledge"])
    await rig.hears("Acknowledged")
    assert await standing(rig) == []
    assert {call["domain"] for call in rig.link.calls} == {"notify"}


@pytest.mark.real_date
async def test_a_button_and_an_unsent_message_both_outlive_a_kill(idle, tmp_path):
    (tmp_path / "house.yaml").write_text(json.dumps(idle.house_file() | {"quiet_hours": None}))
    token = idle.world.booted.admin_token
    secrets = {"DOBBY_HA_TOKEN": token, "DOBBY_DATABASE_URL": idle.database.url}
    async with serving(tmp_path / "log", "run", "--data", tmp_path, **secrets) as process:
        idle.url = process.url
        idle.token = (await dobby("token", "robin", "--data", tmp_path, **secrets)).out.strip()
        await breach(idle, tell=["alex"])
        await eventually(lambda: idle.link.calls)
        idle.link.on_send = lambda it: process.kill() if "I'm late" in str(it) else it
        with suppress(aiohttp.ClientError):
            await idle.say("tell Alex I'm late")
        await eventually(lambda: process.returncode == -9)

    idle.link.mend()
    before = len(idle.link.calls)
    rig = await as_an_administrator(idle)
    await eventually(lambda: "I'm late" in str(rig.link.calls[before:]))
    await press(rig, buttons(rig.link.calls[0]["service_data"])["Acknowledge"])
    await rig.hears("Acknowledged")


async def test_a_press_counts_only_from_the_persons_own_sign_in(idle):
    own = {"notify": PHONE, "ha_user": "a" * 32}
    rig = await as_an_administrator(idle, people=people(alex=own))
    await breach(rig)
    action = buttons(await nth_sent(rig, 1))["Acknowledge"]
    await press(rig, action)
    assert "signed in to Home Assistant as somebody else" in (await nth_sent(rig, 2))["message"]
    assert len(await standing(rig)) == 1
    await rig.running.button_presses.attend_to(PressReport(action, own["ha_user"]))
    assert await standing(rig) == []


async def test_an_answer_elsewhere_takes_the_notification_off_the_phone(idle):
    rig = await as_an_administrator(idle, people=people(alex={"notify": "notify.pretend_phone"}))
    await breach(rig)
    sent = await nth_sent(rig, 2)  # The entity's name was first tried as an action.
    assert list(buttons(sent)) == ["Acknowledge", "Snooze"]
    await rig.say("acknowledge")
    cleared = {"message": "clear_notification", "data": {"tag": sent["data"]["tag"]}}
    assert await nth_sent(rig, 3) == cleared


async def test_a_phone_that_two_people_name_gets_the_link_and_the_doctor_says_so(idle):
    shared = people(alex={"notify": PHONE}, maya={"notify": PHONE})
    rig = await as_an_administrator(idle, people=shared)
    await breach(rig)
    assert not buttons(await nth_sent(rig, 1))
    assert f"{PHONE} carry only a link" in str(await rig.get("/api/doctor"))


async def test_a_token_that_may_not_hear_a_press_sends_the_link_and_no_dead_button(idle):
    rig = await idle.start(quiet_hours=None)
    await breach(rig)
    sent = await nth_sent(rig, 1)
    assert (buttons(sent), "/breaches/" in sent["data"]["url"]) == ({}, True)
    assert "carry a link to their buttons" in str(await rig.get("/api/doctor"))
    assert "mobile_app_notification_action" not in str(rig.link.sent)
    refused = await rig.running.link.session.request(
        "subscribe_events", event_type="mobile_app_notification_action"
    )
    assert refused["error"]["code"] == "unauthorized"


def news(**more):
    words = {"title": verbatim("Doorbell"), "message": verbatim("It rang.")}
    return Notification(kind="news", item=uuid4(), occasion=uuid4(), **words, **more)


async def test_a_picture_goes_by_an_address_with_no_token_and_only_to_who_may_see_it(idle):
    bell = {"type": "doorbell", "entity": "event.doorbell", "picture": "camera.porch"}
    phones = people(alex={"notify": PHONE}, maya={"notify": "notify.mobile_app_mayas"})
    rig = await idle.start(
        quiet_hours=None, people=phones, devices={"bell": bell | {"for_adults": True}}
    )
    ring, outbox = news(device="bell", with_picture=True), rig.running.outbox
    outbox.send(ring, ["alex"]).enqueue(rig.services.record)
    assert (await nth_sent(rig, 1))["data"]["image"] == "/api/camera_proxy/camera.porch"

    late = outbox.send(ring, ["alex"])
    rig.clock.skip(121)
    late.enqueue(rig.services.record)
    assert "image" not in (await nth_sent(rig, 2))["data"]

    outbox.send(ring, ["maya"]).enqueue(rig.services.record)
    assert "image" not in (await nth_sent(rig, 3))["data"]


async def test_one_that_cannot_go_out_in_time_is_dropped_and_only_its_people_are_told(idle):
    rig = await idle.start(quiet_hours="11:00 to 14:00", people=people(maya={"notify": PHONE}))
    brief = news(stale_at=rig.clock.now() + timedelta(minutes=30), sender="robin")
    rig.running.outbox.send(brief, ["maya"]).enqueue(rig.services.record)
    await rig.advance(1801)
    await rig.hears("could not go out in time", token=await rig.mint("robin"))
    assert not any("Doorbell" in line for line in await rig.thread())
    (delivery,) = await rig.running.outbox.deliveries(brief.occasion)
    assert (delivery.progress, rig.link.calls) == (Progress.NOT_SENT, [])


@pytest.mark.parametrize(
    ("text", "sent"),
    [
        ("command_dnd", "command_dnd."),
        ("TTS", "TTS."),
        ("<b>2 < 3</b>", "‹b>2 < 3‹/b>"),
        ("Bins", "Bins"),
    ],
)
def test_the_app_takes_nobodys_words_for_a_command_or_for_markup(text, sent):
    assert PhoneAlert("Title", text, url=None, urgent=False).for_the_app["message"] == sent
