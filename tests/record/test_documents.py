from dataclasses import dataclass, replace
from uuid import UUID, uuid4

from dobby.record.documents import DocumentStore


@dataclass(frozen=True)
class Counter:
    id: UUID
    count: int = 0
    live: bool = True


async def test_two_overlapping_changes_that_both_fail_are_both_taken_back(rig):
    store, counter = DocumentStore(rig.services.record, "outbox", Counter), Counter(uuid4())
    rig.services.record.enqueue(store.put(counter))
    changes = [store.staged(replace(counter, count=it)) for it in (1, 2)]
    for change in changes:
        await rig.services.record.commit(change.__enter__())
    for change in changes:
        assert not change.__exit__(OSError, OSError(), None)
    await rig.settle()
    await store.load()
    assert store.live == {counter.id: counter}
