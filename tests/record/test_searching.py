SAID = ("see you at the Café", "the red door sticks", "the door is red", "100% it's_done", "naïve")
FOUND = {
    "cafe": [0],
    "CAFÉ": [0],
    "red door": [1, 2],
    '"red door"': [1],
    "“door is” red": [2],
    "robin": [0],
    "robin door": [],
    "0% it’s_": [3],
    "1_0": [],
    "naive": [4],
}


async def test_a_search_finds_speakers_phrases_and_words_without_their_accents(rig):
    robin = await rig.mint("robin")
    for text in SAID:
        await rig.say(text, token=robin if "Café" in text else None)
    found = {}
    for typed in FOUND:
        lines = (await rig.get("/api/thread", params={"q": typed}))["lines"]
        found[typed] = [SAID.index(it["text"]) for it in lines if it["text"] in SAID]
    assert found == FOUND
    reply = (await rig.say('search for "red door"'))["reply"]
    assert (SAID[1] in reply, SAID[2] in reply) == (True, False)
