"""“Tell Robin I'm late”, as a conversation."""

from dobby.services.personal_messages import MOST_AN_HOUR
from dobby.values.requests import Asker


def waiting(house):
    return [str(it.message) for it in house.app.outbox.store.live.values()]


async def test_the_reply_says_what_becomes_of_each_phone_and_never_that_it_was_seen(start):
    house = await start(quiet_hours="00:00 to 23:59")
    assert await house.say("tell Alex and Maya I'm late", "robin") == (
        "Message for Alex and Maya: “I'm late”. It is in their thread. I have no phone for Maya."
        " It is quiet hours for Alex, so their phone gets it at 23:59."
        " To send it now, say it again with “urgent”."
    )
    reply = await house.say("tell Alex urgently the dog is out", "robin")
    assert reply.endswith("I'm sending it to Alex by phone.")


async def test_a_message_with_no_words_or_a_doubtful_name_waits_for_an_answer(house):
    assert await house.say("text Alex", "robin") == "What shall I tell Alex?"
    await house.say("never mind", "robin")
    assert await house.say("tell Alx hello", "robin") == "Shall I tell Alex “hello” now?"
    assert waiting(house) == []
    await house.say("yes", "robin")
    await house.say("text Alex", "robin")
    await house.say("the kitchen light is on", "robin")
    assert waiting(house) == ["Robin says: “hello”", "Robin says: “the kitchen light is on”"]
    assert await house.calls() == []


async def test_a_stranger_a_read_only_token_and_each_limit_get_a_plain_no(house):
    assert "nobody called Quentin" in await house.say("text Quentin")
    assert "at most 500" in await house.say(f"tell Alex {'la ' * 200}", "robin")
    assert "read-only" in await house.say("tell Alex hi", Asker("robin", "Robin", read_only=True))
    assert waiting(house) == []
    for number in range(MOST_AN_HOUR + 1):
        reply = await house.say(f"tell Alex number {number}", "maya")
    assert ("an hour" in reply, len(waiting(house))) == (True, MOST_AN_HOUR)
    house.clock.skip(3601)
    assert "Message for Alex" in await house.say("tell Alex sorry", "maya")


async def test_a_task_with_a_time_goes_now_and_the_reply_says_how_to_make_it_a_reminder(house):
    reply = await house.say("tell Alex to feed the cat at 7", "robin")
    assert reply.endswith("say “remind Alex to feed the cat at 7”.")
    for text in ("tell Alex I'm home at 7", "tell Alex to feed the cat"):
        assert "remind" not in await house.say(text, "robin")
