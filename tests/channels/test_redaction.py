import json

from playwright.async_api import expect

from tests.rig.model import says

SECRET = 'I think that the code for the little grey\tsafe is "4711"' + ", and so on" * 30


async def line_with(rig, words, **options):
    return (await rig.get(f"/api/thread?q={words}", **options))["lines"][0]["id"]


async def test_a_redacted_line_leaves_the_thread_and_every_transcript(idle, model):
    rig = await idle.start(model=model.settings("advise"))
    model.script = [says("Noted."), says("Hello again.")]
    await rig.say(SECRET)
    await rig.say("ponder the meaning of lamps")
    everything = "SELECT t::text FROM thread t UNION ALL SELECT t::text FROM transcripts t"
    assert sum("4711" in it for (it,) in await rig.rows(everything)) == 3

    line = await line_with(rig, "4711")
    for _ in range(2):
        assert (await rig.send("DELETE", f"/api/thread/{line}"))[0] == 200
    kept = json.dumps(await rig.rows(everything))
    assert "4711" not in kept
    assert "so on" not in kept
    assert kept.count("meaning of lamps") == 2  # In the thread, and as what its run was about.
    first, *_, last, notice = await rig.thread()
    assert (first, last) == (
        "Redacted by Alex.",
        "The AI says: “Hello again.” Nothing was changed.",
    )
    assert notice.startswith("Alex redacted a line from")


async def test_a_short_line_takes_only_the_transcripts_that_quote_it(idle, model):
    rig = await idle.start(model=model.settings("advise"))
    model.script = [says("It is on."), says("Your pin is 4711.")]
    await rig.say("ponder the floor lamp, and go on")
    await rig.say("on")
    ((line,),) = await rig.rows("SELECT id FROM thread WHERE text = 'on'")
    await rig.send("DELETE", f"/api/thread/{line}")
    last, first = await rig.services.gateway.runs.newest(2)
    assert (last.about, len(last.messages)) == ("Redacted", 1)
    assert "and go on" in str(first.messages)
    assert "4711" not in str(await rig.thread())


async def test_searches_and_reports_that_quoted_a_line_lose_it_even_in_private(rig):
    robin = await rig.mint("robin")
    await rig.say("my wifi password is zebrafish" + " and so on" * 25)
    for text in ("search for wifi", "weekly report"):
        assert "zebrafish" in (await rig.say(text, token=robin))["reply"]
    await rig.send("DELETE", f"/api/thread/{await line_with(rig, 'zebrafish')}")
    assert "zebrafish" not in str(await rig.rows("SELECT text FROM thread"))
    assert "Redacted" not in (await rig.say("weekly report"))["reply"]
    notice = await line_with(rig, "redacted a line")
    assert (await rig.send("DELETE", f"/api/thread/{notice}"))[0] == 409


async def test_a_command_outlives_its_redacted_message(rig):
    (command,) = (await rig.say("turn on the kitchen light"))["commands"]
    await rig.send("DELETE", f"/api/thread/{await line_with(rig, 'kitchen')}")
    story = await rig.ends(command, "confirmed")
    assert (story["intended"]["action"], story["intended"]["message"]) == ("turn_on", None)


async def test_an_owner_cannot_redact_or_read_what_is_private_to_another(rig):
    robin = await rig.mint("robin")
    await rig.say("search the thread for presents", token=robin)
    ((line,),) = await rig.rows("SELECT id FROM thread WHERE audience = '{}'")
    assert (await rig.send("DELETE", f"/api/thread/{line}"))[0] == 404
    assert (await rig.send("GET", f"/admin/redact/{line}"))[0] == 404


async def test_a_line_is_redacted_from_a_search_and_leaves_other_pages_at_once(rig, visit):
    await rig.say("my password is swordfish")
    owner, other = await visit("alex"), await visit("robin")
    for page in (owner, other):
        await page.get_by_label("Search the thread").fill("password")
        await expect(page.locator("#found .message")).to_have_count(1)
    await expect(other.get_by_role("link", name="Redact")).to_have_count(0)
    await owner.locator("#found .message").get_by_role("link", name="Redact").click()
    await owner.get_by_role("button", name="Redact").click()
    await expect(owner.locator("#lines .message")).to_contain_text("Redacted by Alex.")
    await expect(other.locator(".message .text")).to_have_text(["Redacted.", "Redacted."])
    assert "swordfish" not in await other.content() + str(await rig.thread())
