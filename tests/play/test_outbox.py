import pytest

from dave.play.outbox import Close, Outbox


async def test_a_slow_reader_gets_every_message_and_the_newest_frame():
    outbox = Outbox()
    outbox.send("state")
    for frame in (b"old", b"new"):
        outbox.show(frame)
    outbox.close(Close.NORMAL)
    assert [message async for message in outbox] == ['{"type":"state"}', b"new"]


@pytest.mark.parametrize(("messages", "size"), [(501, 1), (4, 5 << 20)])
async def test_a_reader_who_falls_far_behind_is_let_go(messages, size):
    outbox = Outbox()
    for _ in range(messages):
        outbox.send("pilot_log", text="x" * size)
    assert outbox.closed == Close.TRY_AGAIN
    assert [message async for message in outbox] == []


async def test_a_reader_who_keeps_up_may_have_any_amount():
    outbox = Outbox()
    messages = aiter(outbox)
    for _ in range(4):
        outbox.send("pilot_log", text="x" * (5 << 20))
        outbox.show(b"frame")
        assert [len(await anext(messages)) > 5 << 20, await anext(messages)] == [True, b"frame"]
    await messages.aclose()
