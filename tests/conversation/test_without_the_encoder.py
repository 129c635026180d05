"""With the encoder off, missing or damaged, the house works and only guesses less."""

import pytest

NEEDS_A_GUESS = "the kitchen is terribly gloomy and I can hardly see"


@pytest.mark.parametrize(
    "encoder", [{"enabled": False}, {"folder": "missing"}, {"folder": "damaged"}], ids=str
)
async def test_a_guess_comes_back_with_the_encoder_and_commands_never_went(
    start, tmp_path, encoder
):
    (tmp_path / "damaged").mkdir()
    (tmp_path / "damaged/tokenizer.json").write_text("{")
    house = await start(encoder=encoder)
    assert "Shall I" not in await house.say(NEEDS_A_GUESS)
    await house.say("turn on the floor lamp")
    assert len(await house.calls()) == 1
    await house.app.house_file.edit({"encoder": {"enabled": True, "folder": None}})
    assert "Shall I" in await house.say(NEEDS_A_GUESS)
