import asyncio

import psutil
import pytest

from buddy_shared.bus.client import Bus
from buddy_shared.contracts.base import Model, Request
from buddy_shared.errors import BuddyError, InvalidError, NotFoundError, UnavailableError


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


async def test_an_invalid_request_is_told_which_field_is_wrong(bus):
    with pytest.raises(InvalidError, match="text: Field required"):
        await bus.ask(Echo.model_construct(times=1))


async def test_a_missing_service_is_named(bus):
    with pytest.raises(UnavailableError, match="The nobody service is not running"):
        await bus.ask(Unheard())


async def test_requests_are_answered_side_by_side(bus):
    replies = await asyncio.gather(*(bus.ask(Echo(text="meet")) for _ in range(5)))
    assert replies == [Echoed(text="meet")] * 5


async def test_a_service_that_is_stopping_answers_what_it_has_begun(settings):
    begun = asyncio.Event()

    async def slow(request):
        begun.set()
        await asyncio.sleep(0.2)
        return Echoed(text=request.text)

    server = Bus("echo", settings)
    server.answer(Echo, slow)
    async with Bus("caller", settings) as caller:
        async with server:
            asking = asyncio.create_task(caller.ask(Echo(text="last words")))
            await begun.wait()
        assert await asking == Echoed(text="last words")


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
    store = str(settings.data.parent / "broker")
    children = psutil.Process().children(recursive=True)
    (server,) = [each for each in children if store in each.cmdline() and "nats" in each.name()]
    async with Bus("caller", settings) as bus:
        blobs = bus.blobs
        server.suspend()
        try:
            calls = blobs.put("a", b"text"), blobs.read("a"), blobs.delete("a"), blobs.all()
            faults = await asyncio.gather(*calls, bus.dead_letters(), return_exceptions=True)
        finally:
            server.resume()
    assert {type(fault) for fault in faults} == {UnavailableError}
    assert all("The broker did not answer" in str(fault) for fault in faults)
