"""Every form that is posted, walked for what all of them must do."""

import asyncio
import re
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from pathlib import Path

import pytest
from playwright.async_api import expect

from dobby.channels import web
from dobby.channels.web.openapi import operations
from dobby.channels.web.server import application
from tests.rig.forms import Page, Visitor
from tests.rig.house import demo_house, eventually

FAN = {"when": "every day at 06:30", "device": "ceiling_fan", "action": "turn_on"}
DOOR = {"device": "patio_door", "condition": "open"}
VALIDATORS_WORDS = re.compile(
    r"(?i)input should|string should|unable to parse|valid \w+|value error"
)


@dataclass
class Case:
    page: str  # Where the form is.
    action: str = ""  # Where it is posted, if not there.
    typed: dict[str, str] = field(default_factory=dict)
    wrong: dict[str, str] = field(default_factory=dict)  # One field, with a value that is refused.
    meanwhile: Callable[[], Awaitable[object]] | None = None  # Another person's change.
    as_text: bool = False  # Its pickers are left out, and its text fields are posted.
    signs: str = ""  # "in" or "out", for a form that is about the screen and not its speaker.


async def made(rig, kind, draft):
    status, answer = await rig.send("POST", f"/api/{kind}", draft)
    assert status < 300, answer
    return f"/{kind}/{answer['id']}"


def renaming(rig, path):
    return lambda: rig.send("PATCH", f"/api{path}", {"name": f"Renamed {path[-6:]}"})


def new_item(kind, typed, wrong):
    async def case(_rig):
        return Case(f"/{kind}/new", typed=typed, wrong=wrong, as_text=True)

    return case


def edited_item(kind, draft, typed, wrong):
    async def case(rig):
        path = await made(rig, kind, draft)
        return Case(f"{path}/edit", "", typed, wrong, renaming(rig, path), as_text=True)

    return case


def item_button(kind, draft, verb):
    async def case(rig):
        path = await made(rig, kind, draft)
        if verb == "resume":
            await rig.send("POST", f"/api{path}/pause")
        wrong = {"until": "whenever"} if verb == "pause" else {}
        return Case(path, f"{path}/{verb}", {}, wrong, renaming(rig, path), as_text=True)

    return case


def breach_button(verb, typed):
    async def case(rig):
        await made(rig, "watches", DOOR | {"name": verb})
        await rig.world.change("binary_sensor.patio_door", is_on=True)

        async def breached():
            await rig.advance(1)
            breaches = (await rig.get("/api/breaches"))["breaches"]
            return next((it for it in breaches if it["name"] == verb), None)

        path = f"/breaches/{(await eventually(breached))['id']}"
        return Case(path, f"{path}/{verb}", typed)

    return case


def fixed(*arguments, **keywords):
    async def case(_rig):
        return Case(*arguments, **keywords)

    return case


async def fact(rig):
    path = (await made(rig, "facts", {"text": "we sleep at 66"})).removeprefix("/facts")
    return Case(
        "/memory",
        f"/memory{path}",
        {"text": "we sleep at 65"},
        {"text": "we slept at 65 last night"},
        lambda: rig.send("PUT", f"/api/facts{path}", {"text": "we sleep at 64"}),
    )


async def phrase(rig):
    _, taught = await rig.send("POST", "/api/phrases", {"text": "kino", "means": "fan on"})
    return Case(
        "/phrasebook",
        f"/phrasebook/{taught['id']}",
        {"text": "cinema time"},
        {"text": "undo"},
        lambda: rig.send("PUT", f"/api/phrases/{taught['id']}", {"text": "kinoabend"}),
    )


async def reminder(rig):
    draft = {"text": "feed the cat", "when": "tomorrow at 9am", "people": ["robin"]}
    (made,) = (await rig.send("POST", "/api/reminders", draft))[1]["reminders"]
    path = f"/reminders/{made['id']}"
    return Case(
        path,
        typed={"text": "feed the fish"},
        wrong={"text": "x" * 201},
        meanwhile=lambda: rig.send("PUT", f"/api{path}", {"when": "tomorrow at 10am"}),
    )


async def speaker_settings(rig):
    return Case(
        "/admin/edit/devices?id=kitchen_speaker",
        typed={"aliases": "wireless"},
        wrong={"max_volume": "140"},
        meanwhile=lambda: rig.services.house_file.edit(
            {"devices": {"kitchen_speaker": {"destructive": True}}}
        ),
    )


async def time_away(rig):
    def meanwhile():
        return rig.send("POST", "/api/away", {"from": "2026-12-19", "until": "2026-12-27"})

    return Case("/away", "", {"until": "2026-12-30"}, {"until": ""}, meanwhile)


async def revocation(rig):
    await rig.mint("sam")
    ((number,),) = await rig.rows("SELECT max(id) FROM passes")
    return Case("/admin/sign-ins", f"/admin/sign-ins/{number}/revoke")


async def redaction(rig):
    await rig.say("help")
    ((line,),) = await rig.rows("SELECT max(id) FROM thread WHERE kind = 'message'")
    return Case(f"/admin/redact/{line}")


async def link(rig):
    return Case(f"/sign-in/{(await rig.invite('robin')).link}", signs="in")


async def code(rig):
    typed = {"code": (await rig.invite("robin")).code}
    return Case("/sign-in", typed=typed, wrong={"code": "AAAA-AAAA"}, signs="in")


A_SCHEDULE = {
    "when": "weekdays at 07:00",
    "steps.device": "floor_lamp",
    "steps.action": "turn_on",
    "steps.value": "",
}
A_WATCH = DOOR | {"for": "2 hours"}
FORMS = {
    "/schedules/new": new_item("schedules", A_SCHEDULE, {"when": "whenever"}),
    "/watches/new": new_item("watches", A_WATCH, {"condition": "purple"}),
    "/schedules/{item}/edit": edited_item(
        "schedules", FAN, A_SCHEDULE | {"when": "weekends at 08:00"}, {"when": "whenever"}
    ),
    "/watches/{item}/edit": edited_item(
        "watches", DOOR | {"for": "9h"}, DOOR | {"for": "8 hours"}, {"condition": "purple"}
    ),
    **{
        f"/schedules/{{item}}/{verb}": item_button("schedules", FAN | {"when": when}, verb)
        for verb, when in {
            "pause": "every day at 14:00",
            "resume": "every day at 15:00",
            "skip": "every day at 16:00",
            "remove": "every day at 17:00",
        }.items()
    },
    **{
        f"/watches/{{item}}/{verb}": item_button("watches", DOOR | {"for": f"1{hours}h"}, verb)
        for hours, verb in enumerate(("pause", "resume", "remove"))
    },
    "/breaches/{breach}/acknowledge": breach_button("acknowledge", {}),
    "/breaches/{breach}/snooze": breach_button("snooze", {"for": "1 hour"}),
    "/memory": fixed("/memory", typed={"text": "we have a cat"}, wrong={"text": "?"}),
    "/memory/{fact}": fact,
    "/away": time_away,
    "/away/back": fixed("/away", "/away/back"),
    "/announce": fixed(
        "/announce", typed={"message": "Soup"}, wrong={"message": "la " * 70 + "la"}
    ),
    "/phrasebook": fixed(
        "/phrasebook", typed={"text": "siesta", "means": "fan on"}, wrong={"means": "frobnicate"}
    ),
    "/phrasebook/{phrase}": phrase,
    "/personal-messages": fixed(
        "/personal-messages", typed={"to": "maya", "text": "bins"}, wrong={"text": "n" * 501}
    ),
    "/reminders/new": fixed(
        "/reminders/new", typed={"text": "bins", "time": "19:00"}, wrong={"text": "x" * 201}
    ),
    "/reminders/{reminder}": reminder,
    "/timers": fixed("/timers", typed={"minutes": "90"}, wrong={"minutes": "soon"}),
    "/timers/alarms": fixed("/timers", "/timers/alarms", {"time": "06:30"}, {"time": "25:61"}),
    "/admin/edit/{part}": speaker_settings,
    "/admin/discovery": fixed("/admin/discovery", typed={"entity": "climate.heat_pump"}),
    "/admin/invitations": fixed("/admin/sign-ins", "/admin/invitations", {"person": "robin"}),
    "/admin/tokens": fixed("/admin/tokens", typed={"name": "Notes"}, wrong={"name": "n" * 61}),
    "/admin/sign-ins/{id}/revoke": revocation,
    "/admin/redact/{line}": redaction,
    "/admin/ai/switch": fixed("/admin/ai", "/admin/ai/switch", {"use": "off"}),
    "/sign-in/{link}": link,
    "/sign-in": code,
    "/sign-out": fixed("/memory", "/sign-out", signs="out"),
}
# The encoder's is drawn only while its files are missing: test_encoder_download.py has it.
NO_FORM = {"/mcp", "/watches/{item}/skip", "/admin/encoder"}


async def stored(rig):
    """All that a form can change: the thread, the house file and the sign-ins."""
    # A message's reader gets a copy, and a command's outcome comes in its own time.
    lines = await rig.rows(
        "SELECT speaker || ': ' || text FROM thread"
        " WHERE NOT detail ? 'told' AND kind <> 'outcome' ORDER BY id"
    )
    sign_ins = await rig.rows("SELECT id, ended FROM passes ORDER BY id")
    return [line for (line,) in lines], rig.path.read_text(), sign_ins


async def walk(rig, case):
    action = case.action or case.page
    is_for_owners = action.startswith("/admin")
    screen = Visitor(rig, await rig.mint("tablet"), speaker="robin")
    visitor = Visitor(rig, await rig.mint("alex")) if is_for_owners else screen
    if case.signs == "in":
        visitor = Visitor(rig, None)

    def filled(form, typed):
        return [*form.hidden, *typed.items()] if case.as_text else form.filled(typed)

    form = (await visitor.open(case.page)).form(action)
    assert case.wrong or not form.typed_into, "a form with text needs a wrong value to try"
    assert bool(case.meanwhile) == ("was" in dict(form.fields)) or action.endswith("/new")

    if case.wrong:  # It keeps what was typed, and says what is wrong beside it.
        before, ((name, value),) = await stored(rig), case.wrong.items()
        answer = await visitor.post(action, filled(form, case.typed | case.wrong))
        again = Page(case.page, answer.text).form(action)
        assert 400 <= answer.status < 500
        assert (name, value) in again.fields
        assert case.as_text or case.typed.items() - again.fields <= {(name, case.typed.get(name))}
        assert not VALIDATORS_WORDS.search(again.errors[name])
        assert await stored(rig) == before

    if case.meanwhile:  # It notices another person's change.
        await case.meanwhile()
        before = await stored(rig)
        answer = await visitor.post(action, filled(form, case.typed))
        assert (answer.status, "meanwhile" in answer.text) == (409, True)
        assert await stored(rig) == before
        form = Page(case.page, answer.text).form(action)
        assert case.as_text or case.typed.items() <= set(form.fields)

    if is_for_owners:  # Naming an owner on a shared screen adds no right.
        named_owner = Visitor(rig, await rig.mint("tablet"), speaker="alex")
        assert (await named_owner.post(action, filled(form, case.typed))).status == 403

    # It acts once, whether the second tap comes during the first or after it.
    before, fields = await stored(rig), filled(form, case.typed)
    first, second = await asyncio.gather(*(visitor.post(action, fields) for _ in range(2)))
    after = await stored(rig)
    assert first.status < 400, first.text
    assert first == second == await visitor.post(action, fields)
    assert before != after == await stored(rig)
    new_lines = after[0][len(before[0]) :]
    assert len(new_lines) <= 1

    if not (is_for_owners or case.signs):  # It carries the speaker.
        assert "Robin (Kitchen tablet)" in new_lines[0]


async def test_every_form_names_its_speaker_acts_once_and_loses_nothing(idle, subtests):
    people = demo_house()["people"]
    people["tablet"]["role"] = "adult"
    rig = await idle.start(people=people, model={"base_url": "http://127.0.0.1:9", "name": "m"})
    posted = {path for method, path in operations(application(rig.services)) if method == "POST"}
    assert {it for it in posted if not it.startswith("/api/")} - NO_FORM == FORMS.keys()
    for route, case in FORMS.items():
        with subtests.test(route):
            await walk(rig, await case(rig))


def test_every_posted_form_in_the_templates_has_the_hidden_fields():
    templates = "".join(it.read_text() for it in Path(web.__file__).parent.rglob("*.html"))
    forms = re.findall(r'(?s)<form [^>]*method="post".*?</form>', templates)
    assert len(forms) > 15
    assert [it for it in forms if "hidden_fields(" not in it] == []


@pytest.mark.own_port
async def test_a_named_child_has_her_own_limits_on_every_page_and_form(rig, visit):
    page = await visit("tablet", path="/devices/downstairs")
    dial = page.locator(".card [type=range]").first
    await expect(dial).to_have_attribute("max", "74")
    await page.get_by_label("Who is speaking").select_option("maya")
    await expect(dial).to_have_attribute("max", "72")
    await expect(page.locator("#rules")).to_contain_text("66 to 72")
    await page.get_by_role("link", name="Add a schedule").click()
    await expect(page.get_by_label("Who is speaking")).to_have_value("maya")
    typed = {"when": "every day at 07:00", "steps.device": "downstairs"}
    typed |= {"steps.action": "set_temperature", "steps.value": "74"}
    answer = await page.request.post(f"{rig.url}/schedules/new", form=typed)
    assert (answer.status, "66" in await answer.text()) == (422, True)
    assert (await rig.get("/api/schedules"))["schedules"] == []

    await page.request.post(f"{rig.url}/api/devices/ceiling_fan/turn_on")
    for person, count in (("maya", 1), ("tablet", 1), ("robin", 0)):
        assert (await rig.get(f"/record.csv?person={person}")).count("Maya (Kitchen") == count


async def test_a_form_that_the_record_could_not_take_can_be_sent_again(rig):
    visitor = Visitor(rig, rig.token)
    fields = (await visitor.open("/memory")).form("/memory").filled({"text": "we have a cat"})
    rig.database.cut(for_good=True)
    answer = await visitor.post("/memory", fields)
    assert answer.status == 503
    assert ("text", "we have a cat") in Page("/memory", answer.text).form("/memory").fields


async def test_what_is_typed_outlives_another_fact_being_saved_or_an_item_being_added(rig, visit):
    for text in ("we sleep at 66", "we have a cat"):
        await made(rig, "facts", {"text": text})
    page = await visit("robin", path="/memory")
    await page.get_by_label("Fact 2", exact=True).fill("we have two cats")
    await page.get_by_label("Fact 1", exact=True).fill("we sleep at 65")
    await page.get_by_role("button", name="Save fact 1").click()
    await expect(page.locator(".facts small")).to_contain_text(["Robin", "Alex"])
    await expect(page.get_by_label("Fact 2", exact=True)).to_have_value("we have two cats")

    await page.goto(f"{rig.url}/devices/shopping_list")
    await page.wait_for_load_state()
    held, box = asyncio.Queue(), page.locator(".card form input")
    await page.route("**/add", held.put)
    await box.fill("eggs")
    await box.press("Enter")
    request = await held.get()
    await box.press_sequentially("jam")
    await request.continue_()
    await expect(page.locator(".card")).to_contain_text("eggs")
    await expect(box).to_have_value("jam")
