"""One visitor cannot stall the others. Work here waits on events, so no test is timed."""

import asyncio
import json
import threading

import pytest
from api_site import connect, eventually, failure, site  # noqa: F401

import deckodds
from deckodds.exact.budget import Budget
from deckodds.model.supervision import SUPERVISOR, checkpoint
from deckodds.sim.progress import WATCHER
from deckodds.web.server.desk import Desk
from deckodds.web.server.errors import Busy
from deckodds.web.server.lanes import Lane

# Far more than any test waits for.
ENDLESS = {
    "query": " or ".join(f"200 land in play by turn {turn}" for turn in range(50, 101)),
    "copies": "500 land",
    "size": 1000,
    "games": 1_000_000,
}


async def until(holds):
    async with asyncio.timeout(180):
        while not holds():
            await asyncio.sleep(0.001)


def slow_work(release):
    def work():
        while not release.wait(0.001):
            checkpoint()
        return "slow"

    return work


def test_those_who_wait_take_turns():
    async def scenario():
        lane, order = Lane(places=1, share=1, queue=9, queue_share=9), []

        async def visit(visitor):
            await lane.enter(visitor)
            order.append(visitor)
            await asyncio.sleep(0)
            lane.leave(visitor)

        await asyncio.gather(*map(visit, "aaaabbc"))
        return "".join(order)

    assert asyncio.run(scenario()) == "aabcaba"


@pytest.mark.parametrize("is_given_a_place", [False, True])
def test_giving_up_leaves_nothing_behind(is_given_a_place):
    async def scenario():
        lane = Lane(places=1, share=1, queue=1, queue_share=1)
        await lane.enter("a")
        waiter = asyncio.create_task(lane.enter("b"))
        await until(lambda: lane.waiting)
        waiter.cancel()
        if not is_given_a_place:
            await asyncio.wait([waiter])
        lane.leave("a")
        await asyncio.wait([waiter])
        assert (lane.running, lane.waiting) == (0, 0)

    asyncio.run(scenario())


def test_a_flood_of_slow_questions_leaves_room_for_others():
    async def scenario():
        desk, release = Desk(0.01, 600, queue_seconds=600), threading.Event()
        flood = [asyncio.create_task(desk.answer("a", slow_work(release))) for _ in range(7)]
        [refused], _ = await asyncio.wait(flood, return_when=asyncio.FIRST_COMPLETED)
        assert refused.exception().status == 429
        await until(lambda: (desk.slow.running, desk.slow.waiting) == (2, 4))
        flood.remove(refused)
        flood.append(asyncio.create_task(desk.answer("b", slow_work(release))))
        await until(lambda: desk.slow.running == 3)
        desk.quick_seconds = 600
        assert [await desk.answer(each, lambda: "quick") for each in "abc"] == ["quick"] * 3
        release.set()
        assert await asyncio.gather(*flood) == ["slow"] * 7
        assert desk.quick.running == desk.slow.running == 0

    asyncio.run(scenario())


def test_a_full_queue_is_503_and_a_full_share_429(site):
    for queue, share, status in [(0, 1, 503), (1, 0, 429)]:
        site.app.state.desk.quick = Lane(places=0, share=0, queue=queue, queue_share=share)
        reply = site.post("/api/sources")
        failure(reply, status)
        assert int(reply.headers["Retry-After"]) > 0
        assert site.get("/healthz").status_code == 200


def test_nobody_waits_for_ever(site):
    desk = site.app.state.desk
    desk.quick, desk.queue_seconds = Lane(places=0, share=0, queue=1, queue_share=1), 0.01
    assert "busy" in failure(site.post("/api/sources"), 503)["message"]
    assert desk.quick.waiting == 0


def test_a_simulation_out_of_time_is_stopped(site):
    site.post("/api/simulate", json={"query": "A", "copies": "4 A"})
    desk = site.app.state.desk
    desk.slow_seconds = 0.1
    reply = site.post("/api/simulate", json=ENDLESS, headers={"X-Forwarded-For": "192.0.2.1"})
    assert "0.1 seconds" in failure(reply, 503)["message"]
    eventually(lambda: desk.slow.running == 0)


def test_work_stops_when_its_client_goes(site):
    desk, body = site.app.state.desk, json.dumps(ENDLESS)
    with connect(site) as connection:
        head = f"POST /api/simulate HTTP/1.1\r\nHost: localhost\r\nContent-Length: {len(body)}"
        connection.sendall(f"{head}\r\n\r\n{body}".encode())
        eventually(lambda: desk.slow.running == 1)
        assert site.post("/api/outs", json={"outs": 9, "drawn": 2}).status_code == 200
    eventually(lambda: desk.slow.running == 0)


@pytest.mark.parametrize(("is_owner", "threads"), [(True, None), (False, 1)])
def test_only_the_owner_gets_every_core(is_owner, threads):
    def work():
        return SUPERVISOR.get().admit({}, ["threads"])

    assert asyncio.run(Desk(600).answer("a", work, is_owner=is_owner)) == {"threads": threads}


def counting():
    budget = Budget(10**15)
    while True:
        budget.spend(1)


def test_endless_work_is_stopped():
    async def scenario():
        desk = Desk(0.01, 0.01)
        with pytest.raises(Busy):
            await desk.answer("a", counting)
        await until(lambda: desk.slow.running == 0)

    asyncio.run(scenario())


def test_a_simulation_waits_for_the_compiler_without_holding_a_place():
    def needs_the_engine():
        WATCHER.get().compiling()
        return "played"

    async def scenario():
        compiled = asyncio.Event()
        desk = Desk(600, warming=asyncio.create_task(compiled.wait()), compile_seconds=0)
        with pytest.raises(Busy, match="being compiled"):
            await desk.answer("a", needs_the_engine)
        desk.compile_seconds = 600
        waiter = asyncio.create_task(desk.answer("a", needs_the_engine))
        await until(lambda: desk.cold.running)
        assert desk.quick.running == desk.slow.running == 0
        assert (await desk.answer("a", lambda: deckodds.outs(13, 1))).probability == 0.25
        compiled.set()
        assert await waiter == "played"

    asyncio.run(scenario())
