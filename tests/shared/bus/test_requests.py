import asyncio
from contextlib import AsyncExitStack

import psutil
import pytest

from buddy_shared.bus.client import Bus
from buddy_shared.bus.exchange import AT_ONCE
from buddy_shared.contracts.base import Model, Request
from buddy_shared.errors import BuddyError, InvalidError, NotFoundError, UnavailableError
from tests.support.processes import broker_process
from tests.support.waiting import eventually


class Echoed(Model):
    text: str


class Echo(Request[Echoed]):
    topic = "echo.say"

    text: str
    times: int = 1


class Unheard(Request[Echoed]):
    topic = "nobody.home"


@pytest.fixture
async def bus(settings):
    together = asyncio.Barrier(5)

    async def echo(request):
        if request.text == "missing":
            raise NotFoundError("There is no such thing.")
        if request.text == "bug":
            raise KeyError("the user's secret")
        if request.text == "cancelled":
            raise asyncio.CancelledError
        if request.text == "meet":
            await together.wait()
        return Echoed(text=request.text * request.times)

    server = Bus("echo", settings, warnings=lambda: ["Hoarse."])
    server.answer(Echo, echo)
    async with server, Bus("caller", settings) as caller:
        yield caller


async def test_a_reply_comes_back_typed(bus):
    assert await bus.ask(Echo(text='é𝑥"')) == Echoed(text='é𝑥"')


async def test_a_reply_larger_than_the_brokers_limit_comes_whole(bus):
    assert (await bus.ask(Echo(text="abc", times=1_000_000))).text == "abc" * 1_000_000


async def test_a_named_error_is_raised_again_in_the_caller(bus):
    with pytest.raises(NotFoundError, match="There is no such thing"):
        await bus.ask(Echo(text="missing"))


async def test_a_bug_is_reported_without_its_details(bus):
    with pytest.raises(BuddyError, match="Echo failed with KeyError") as raised:
        await bus.ask(Echo(text="bug"))
    assert "secret" not in str(raised.value)


async def test_work_that_was_cancelled_under_a_handler_is_reported(bus):
    with pytest.raises(BuddyError, match="Echo failed with CancelledError"):
        await bus.ask(Echo(text="cancelled"))


async def test_an_invalid_request_is_told_which_field_is_wrong(bus):
    with pytest.raises(InvalidError, match="text: Field required"):
        await bus.ask(Echo.model_construct(times=1))


async def test_a_missing_service_is_named(bus):
    with pytest.raises(UnavailableError, match="The nobody service is not running"):
        await bus.ask(Unheard())


async def test_requests_are_answered_side_by_side(bus):
    replies = await asyncio.gather(*(bus.ask(Echo(text="meet")) for _ in range(5)))
    assert replies == [Echoed(text="meet")] * 5


async def test_a_service_that_is_stopping_answers_all_that_has_come(settings):
    stopping, begun = asyncio.Event(), []

    async def held(request):
        begun.append(request)
        await stopping.wait()
        return Echoed(text=request.text)

    server = Bus("echo", settings)
    server.answer(Echo, held)
    async with AsyncExitStack() as serving:
        await serving.enter_async_context(server)
        async with Bus("caller", settings) as caller:
            asking = asyncio.gather(*(caller.ask(Echo(text="bye")) for _ in range(AT_ONCE + 9)))
            await eventually(lambda: len(begun) == AT_ONCE)
            await caller.pulse("echo")
            asyncio.get_running_loop().call_later(0.1, stopping.set)
            await serving.aclose()
            assert await asking == [Echoed(text="bye")] * (AT_ONCE + 9)


async def test_a_pulse_carries_the_services_warnings(bus):
    assert (await bus.pulse("echo")).warnings == ["Hoarse."]


async def test_a_saved_blob_is_never_replaced_and_a_deleted_one_is_missing(bus):
    await bus.blobs.save("a/b", Echoed(text="first"))
    await bus.blobs.save("a/b", Echoed(text="second"))
    assert (await bus.blobs.load("a/b", Echoed)).text == "first"
    await bus.blobs.delete("a/b")
    assert await bus.blobs.all() == []
    with pytest.raises(NotFoundError):
        await bus.blobs.read("a/b")


async def test_a_broker_that_hangs_is_named_as_the_cause(settings, broker, monkeypatch):
    monkeypatch.setattr("buddy_shared.bus.client.PUBLISH_SECONDS", 3)
    server = broker_process(settings.data.parent / "broker")
    async with Bus("caller", settings) as bus:
        blobs = bus.blobs
        server.suspend()
        try:
            await eventually(lambda: server.status() == psutil.STATUS_STOPPED)
            calls = blobs.put("a", b"text"), blobs.read("a"), blobs.delete("a"), blobs.all()
            faults = await asyncio.gather(*calls, bus.dead_letters(), return_exceptions=True)
        finally:
            server.resume()
    assert {type(fault) for fault in faults} == {UnavailableError}
    assert all("The broker did not answer" in str(fault) for fault in faults)


async def test_a_service_stops_quietly_while_the_broker_is_away(settings, broker):
    async with Bus("echo", settings) as bus:
        await asyncio.to_thread(broker.stop)
        await eventually(lambda: not bus._connection.is_connected)
    assert bus._connection.is_closed
