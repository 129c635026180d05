from dobby.record.entries import Observation
from dobby.values.decisions import Refusal
from tests.rig.device import Bench


def test_locking_is_on_the_way_and_is_dobbys_doing():
    lock = Bench("lock").hear("unlocked")
    command = lock.command("secure")
    assert lock.hear("locking").outcomes(command) == []
    assert lock.hear("locked").outcomes(command) == ["confirmed"]
    assert [each.cause for each in lock.of(Observation)] == ["found", "dobby", "dobby"]


def test_a_jam_from_before_does_not_hold_a_new_try():
    lock = Bench("lock").hear("jammed")
    command = lock.command("secure")
    assert lock.hear("jammed", battery=80).outcomes(command) == []
    assert lock.hear("locking").hear("jammed").outcomes(command) == ["held"]


def test_a_lock_that_reads_locked_gets_the_call_anyway():
    assert Bench("lock").hear("locked").decide("secure").call.service == "lock"


def test_a_lock_is_not_thrown_while_someone_is_unlocking_it():
    assert isinstance(Bench("lock").hear("unlocking").decide("secure"), Refusal)
