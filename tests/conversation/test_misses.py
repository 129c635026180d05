"""A miss says what Dobby cannot do, and offers the nearest thing that it can."""

import pytest

from dobby.conversation import misses
from dobby.conversation.miss_topics import TOPICS
from dobby.services.help import name_of_one
from dobby.understanding.intents import Confirm, FixedReply, NotUnderstood, WhichDevice
from tests.rig.talker import Talker, whole_talker

WHOLE = whole_talker()
ABOUT = {
    "get the police, somebody is outside": "I can't call for help.",
    "waarschuw me zodra het regent": "I can set up a watch only from an English sentence.",
    "start an egg timer until they are runny": "I couldn't make that out as a timer.",
    "wake the twins at 7": "I couldn't tell whom to wake.",
    "wake us before the ferry": "I couldn't make out when that alarm is for.",
    "run the school morning script": "I have no scene or script of that name.",
    "fire off an e-mail about the gutter": "I don't send or read email.",
    "stick the puppy picture on Instagram": "I don't use social media.",
    "dig out the vet's phone number": "I don't have your contacts.",
    "ring Grandpa": "I don't make calls",
    "has bitcoin crashed again": "I don't follow markets",
    "who won the derby": "I don't follow the news",
    "are the buses on strike": "I don't know about travel",
    "reorder cat litter": "I don't order things",
    "move the dentist appointment": "I can't change a calendar.",
    "book a table for our anniversary": "I don't know the places",
    "recommend a scary book": "I don't know what is worth watching",
    "got a recipe that uses up quinces": "I don't know any recipes.",
    "fold the towels": "I have no hands",
    "is an umbrella wise": "I have no weather forecast",
    "read out my agenda": "I have no calendar",
    "put leeks on the grocery list": "I have no list",
    "play something by Bartok": "I have nothing to play that on.",
    "pair my new bulb": "I don't set up Home Assistant",
    "seventeen times twelve": "I don't do sums",
    "know any riddles": "I don't tell jokes",
    "translate hedgehog into Welsh": "I have no dictionary.",
    "ask Wikipedia about otters": "I don't search the web.",
    "do you like Mondays": "I am Dobby",
    "who painted the Night Watch": "I can't answer that.",
}


@pytest.fixture
async def house(start):
    """With no encoder, so that no guess comes first."""
    return await start(encoder={"enabled": False})


def one_lamp(name="Desk Lamp", **more):
    lamp = {"type": "light", "name": name, "entity": "light.lamp", "room": "Study"}
    people = {"alex": {"role": "owner"}}
    house = {"home_assistant": {"url": "http://localhost"}, "people": people}
    return Talker(house | {"devices": {"lamp": lamp}} | more)


def topic(text, talker):
    miss = talker.understand(text)
    assert isinstance(miss, NotUnderstood)
    return misses.topic_of(text, miss, talker.view)


def test_every_topic_is_recognised_in_a_house_that_cannot_meet_it():
    house = one_lamp()
    found = {text: topic(text, house) for text in ABOUT}
    assert {text: str(it and it.cannot)[: len(ABOUT[text])] for text, it in found.items()} == ABOUT
    assert set(map(id, found.values())) == set(map(id, TOPICS))


def test_every_example_that_is_offered_is_understood():
    for offer in (it for row in TOPICS for it in row.alternatives):
        name = offer.device_type and name_of_one(offer.device_type, WHOLE.view, None)
        assert bool(name) == bool(offer.device_type), offer.example
        intent = WHOLE.understand(offer.example.format(name))
        assert not isinstance(intent, NotUnderstood | FixedReply | Confirm | WhichDevice), offer


def test_a_topic_gives_way_to_a_device_that_comes_first_or_has_its_name():
    assert topic("jiggle the desk lamp while I do my email", one_lamp()) is None
    assert topic("jiggle the news lamp", one_lamp("News Lamp")) is None
    assert topic("switch the nearest lamp to wibble", one_lamp()) is None
    assert topic("email Bo about the desk lamp", one_lamp())
    assert topic("the desk lamp is smoking, call the fire brigade", one_lamp()).is_urgent


def test_dobby_does_not_deny_what_its_devices_or_its_ai_could_do():
    assert misses.topic_of("is an umbrella wise", NotUnderstood(), WHOLE.view) is None
    with_ai = one_lamp(model={"base_url": "http://localhost/v1", "name": "any"})
    assert topic("know any riddles", with_ai) is None
    assert topic("ring Grandpa", with_ai)


async def test_a_miss_names_its_cause_and_the_nearest_thing(house):
    replies = {
        "reorder cat litter": "I don't order things or track deliveries. I can keep a list."
        " Try “add flour to the shopping list”.",
        "start the sauna": "I know of no device called “sauna”, so I did nothing. I look after"
        " this house's lights, switches and shades. For more, ask “what can you do?”.",
        "close the attic blind": "I know of no device called “attic blind”, so I did nothing."
        " I do know the left blind and the right blind.",
        "polish the front door": "I didn't understand all of that, so I did nothing."
        " With the front door, I can lock it. Try “lock the front door”.",
        "varnish the patio door": "I didn't understand all of that, so I did nothing."
        " I can only tell you about the patio door.",
        "lock the front door and email my landlord": "I didn't understand “email my landlord”,"
        " so I did nothing. I don't send or read email.",
        "put the volume at eleventy": "I didn't understand all of that, so I did nothing.",
        "flibber jabber": "I didn't understand that, so I did nothing. I look after this house's"
        " lights, switches and shades. For more, ask “what can you do?”. To teach me a phrase",
    }
    for text, expected in replies.items():
        reply = await house.reply_to(text)
        assert str(reply.text).startswith(expected)
        assert reply.detail["understood"] is False
        assert "answers" not in reply.detail
        assert await house.say("yes") == "I have no question open, so I did nothing. Ask again."
    assert await house.calls() == []


async def test_promise_11_a_yes_after_another_topic_accepts_no_earlier_guess(house):
    assert (await house.say("turn on the flor lamp")).endswith("?")
    await house.say("ring Grandpa")
    await house.say("yes")
    assert await house.calls() == []


@pytest.mark.parametrize(("who", "is_offered"), [("alex", True), ("maya", False)])
async def test_only_what_the_speaker_may_do_is_offered(house, who, is_offered):
    assert ("remember that" in await house.say("dig out the vet's phone number", who)) is is_offered


async def test_a_guess_leaves_out_no_request_in_silence(start, encoder):
    reply = await (await start()).say("lock the front door and email my landlord")
    assert "“email my landlord”" in reply


def test_an_offer_never_names_a_private_device():
    lamp = {"type": "light", "name": "Secret Lamp", "entity": "light.a", "visible_to": ["alex"]}
    house = one_lamp(devices={"lamp": lamp})
    waking = misses.reply_about(topic("wake us early", house), NotUnderstood(), house.view, None)
    unknown = misses.reply(text := "dim the attic lamp", house.understand(text), house.view, None)
    assert "secret" not in f"{waking} {unknown}".casefold()
    assert "no device called “attic lamp”" in str(unknown)


def test_a_word_of_something_that_has_run_out_names_no_device():
    talker, text = one_lamp("Kitchen Roll Light"), "we have run out of loo roll"
    assert "Roll Light" not in str(misses.reply(text, talker.understand(text), talker.view, None))


def test_a_topic_gives_way_to_what_the_house_can_answer_in_part():
    miss = WHOLE.understand("who am I meeting for lunch?")
    assert miss.near
    assert misses.topic_of("who am I meeting for lunch?", miss, WHOLE.view) is None
