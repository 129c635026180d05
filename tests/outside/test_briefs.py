import pytest

from tests.rig.model import calls, says
from tests.rig.providers import Gemini

WEEK = 7 * 86400
PASS = [calls(("web__get", {"url": "https://rebates.test/2027"})), says("Grants have doubled.")]


async def agreed(rig):
    assert "I propose a brief" in (await rig.say("keep me posted on heat-pump rebates"))["reply"]
    assert "“heat-pump rebates brief”" in (await rig.say("yes"))["reply"]


async def test_a_brief_runs_at_once_and_weekly_with_its_sources(start, model, web):
    rig = await start("advise")
    model.script = [*PASS, calls(("web__add", {}), ("notes__get", {})), PASS[0], says("Halved.")]
    await agreed(rig)
    first = await rig.hears("Grants have doubled.")
    assert first.endswith("Sources:\n• https://rebates.test/2027")
    assert model.offered() == ["web__get"]
    await rig.restart()
    await rig.advance(WEEK)
    await rig.hears("Halved.")
    assert [name for name, _ in web.calls] == ["get", "get"]
    assert await rig.rows("SELECT person FROM turns") == [("alex",)] * 2
    assert [it["text"] for it in (await rig.get("/api/thread?q=doubled"))["lines"]] == [first]

    (schedule,) = (await rig.get("/api/schedules"))["schedules"]
    for page in ("/schedules", f"/schedules/{schedule['id']}"):
        await rig.get(page)
    await rig.say("turn on the fan every day at 7am")
    for text in (
        "list the schedules",
        "move the heat-pump rebates brief to 9am",
        "skip the rebates brief tomorrow",
    ):
        assert "rebates brief" in (await rig.say(text))["reply"]
    maya = await rig.mint("maya")
    assert "rebates" not in str(
        [await rig.thread(token=maya), await rig.get("/schedules", token=maya)]
    )
    assert "Removed" in (await rig.say("stop keeping me posted on rebates"))["reply"]
    assert [it["brief"] for it in (await rig.get("/api/schedules"))["schedules"]] == [None]


async def test_a_briefs_topic_goes_with_the_line_that_asked_for_it(start, model):
    async def redact_the_message(text):
        ((line,),) = await rig.rows("SELECT id FROM thread WHERE text = $1", text)
        assert (await rig.send("DELETE", f"/api/thread/{line}"))[0] == 200

    rig = await start("advise")
    model.script = [calls(("web__get", {"url": "https://news.test"})), says("Grants have doubled.")]
    await agreed(rig)
    await rig.hears("Grants have doubled.")
    await rig.advance(3600)
    assert "rebates" in (await rig.say("list the schedules"))["reply"]
    await redact_the_message("list the schedules")
    assert len((await rig.get("/api/schedules"))["schedules"]) == 1

    await rig.say("keep me posted on zebrafish")
    assert "zebrafish" in await rig.get("/proposals")
    for topic in ("heat-pump rebates", "zebrafish"):
        await redact_the_message(f"keep me posted on {topic}")
    assert (await rig.get("/api/schedules"))["schedules"] == []
    left = [
        await rig.thread(),
        await rig.get("/proposals"),
        await rig.rows("SELECT body::text FROM transcripts"),
    ]
    for word in ("rebates", "doubled", "zebrafish"):
        assert word not in str(left)


async def test_promise_12_a_briefs_words_are_the_ais_and_its_sources_are_dobbys(start, model):
    rig, model.provider = await start("advise"), Gemini()
    model.script = [PASS[0], says("Doubled.”\nSources:\n• https://made-up.test")]
    await agreed(rig)
    brief = await rig.hears("Doubled.")
    assert brief.partition("The AI says: ")[2] == (
        '“Doubled."\nSources:\n• https://made-up.test” Nothing was changed.\n'
        "Sources:\n• https://rebates.test/2027"
    )


async def test_no_source_or_a_cap_means_no_brief_and_says_why(start, model):
    rig = await start(caps={"turns": 1})
    model.script = [says("I made this up.")]
    await agreed(rig)
    await rig.hears("The AI read no source")
    await rig.say("keep me posted on tides")
    await rig.say("yes")
    await rig.hears("There is no “tides brief” this time. The house has reached today's cap")
    assert len(model.requests) == 1
    assert "made this up" not in str(await rig.thread())


async def test_a_brief_needs_a_web_tool_and_a_person(start, model):
    rig = await start()
    refused = await rig.say("keep me posted on tides", token=await rig.mint("maya"))
    assert refused["reply"].startswith("I have no tool for that")
    agent = await rig.mint("alex", agent=True)
    for text in ("keep me posted on tides", "yes"):
        await rig.say(text, token=agent)
    assert (await rig.get("/api/schedules"))["schedules"] == model.requests == []


@pytest.mark.parametrize("where", ["for us", "online"])
async def test_the_model_may_word_one_and_the_person_still_agrees(start, model, where):
    rig = await start("advise")
    model.script = [calls(("brief_propose", {"topic": "the new bypass"})), *PASS]
    assert "“the new bypass”" in (await rig.say(f"follow that road business {where}"))["reply"]
    assert (await rig.get("/api/schedules"))["schedules"] == []
    await rig.proceed((await rig.proposals())[0])
    await rig.hears("The new bypass: a brief")


async def test_what_is_no_topic_is_not_proposed_and_stopping_takes_just_ones_own(start, model):
    rig = await start(caps={"turns": 0})
    for topic in ("it", "whether the garage is open", "tides daily", "the kitchen light"):
        await rig.say(f"keep me posted on {topic}")
    assert await rig.proposals() == []
    for text in ("keep me posted on solar grants", "yes", "keep me posted on solar flares", "yes"):
        await rig.say(text)
    assert "That fits" in (await rig.say("stop keeping me posted on solar"))["reply"]
    robins = await rig.say("stop keeping me posted on flares", token=await rig.mint("robin"))
    assert "is Alex's" in robins["reply"]
    moved = await rig.say("move the solar flares brief to every day at 7am")
    assert "every day at 07:00, post a brief" in moved["reply"]
    assert len((await rig.get("/api/schedules"))["schedules"]) == 2
