"""Two bots meet in a game with clocks. Each could as well be a program of its own."""

import asyncio

from queenstone import AsyncClient, AsyncGame


async def bot(client: AsyncClient, game: AsyncGame, level: int) -> None:
    while not (state := await game.wait_turn()).over:
        best = await client.analyze(state, level=level)
        await game.move(best.move)


async def main() -> None:
    async with AsyncClient() as one, AsyncClient() as other:
        host = await one.new_game(opponent="human", name="strong", clock={"initial_ms": 300_000})
        guest = await other.join_game(host.id, host.invite, name="weak")
        await asyncio.gather(bot(one, host, level=4), bot(other, guest, level=1))
        print(await one.write_record(host, "sgf"))


asyncio.run(main())
