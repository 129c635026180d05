from contextlib import AsyncExitStack

import pytest

from tests.rig.offline import offline_house


@pytest.fixture
async def start(tmp_path, monkeypatch):
    """Starts the demo house with these changes to its file."""
    async with AsyncExitStack() as stack:
        yield lambda **changes: stack.enter_async_context(
            offline_house(tmp_path, monkeypatch, **changes)
        )


@pytest.fixture
async def house(start):
    return await start()
