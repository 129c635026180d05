import asyncio

from dobby.control.bridge import Mailbox


async def test_a_fault_in_one_of_several_steps_loses_none_of_the_others(caplog):
    mailbox, heard = Mailbox(), []
    mailbox.post_each(lambda number: heard.append(6 / number), [(1,), (0,), (2,)])
    mailbox.post(heard.append, "last")
    await asyncio.sleep(0)
    assert heard == [6, 3, "last"]
    assert "ZeroDivisionError" in caplog.text
    caplog.clear()
