"""What must hold of the policy's table, whichever cell is edited."""

import pytest

from dobby.conversation.effects import Effect
from dobby.conversation.policy import TABLE, Origin, Verdict

MODELS = [origin for origin in Origin if origin.name.startswith(("MODEL", "EXPOSED"))]


def test_every_origin_has_a_verdict_for_every_effect():
    assert all(TABLE[origin].keys() == set(Effect) for origin in Origin)


@pytest.mark.parametrize("origin", [origin for origin in Origin if origin is not Origin.TYPED])
def test_only_a_typed_sentence_makes_a_schedule_at_once(origin):
    assert TABLE[origin][Effect.SCHEDULE] >= Verdict.ASK


@pytest.mark.parametrize("origin", Origin)
def test_no_outside_write_goes_without_a_proposal(origin):
    assert TABLE[origin][Effect.OUTSIDE] >= Verdict.PROPOSE


@pytest.mark.parametrize("origin", [it for it in MODELS if it is not Origin.MODEL_ADVISE])
def test_a_models_command_is_never_taken_unchecked(origin):
    assert TABLE[origin][Effect.COMMAND] >= Verdict.CHECK


@pytest.mark.parametrize("effect", Effect)
def test_a_voice_never_acts_on_what_is_not_listed(effect):
    assert TABLE[Origin.SPOKEN][effect] >= Verdict.PROPOSE
