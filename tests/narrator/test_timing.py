import asyncio

from mud.narrator.timing import TurnRateLimiter


async def test_a_crowd_goes_through_singly_and_in_order_though_one_gives_up():
    limiter, through = TurnRateLimiter(), []

    async def arrive(name):
        await limiter.wait()
        through.append(name)

    ada, bo, cy, di = (asyncio.create_task(arrive(name)) for name in ("Ada", "Bo", "Cy", "Di"))
    await asyncio.sleep(0)
    assert through == ["Ada"]
    bo.cancel()
    await asyncio.gather(ada, cy, di)
    assert through == ["Ada", "Cy", "Di"]
