"""Plays level 3 against level 1 twenty times, all at once, on one connection."""

import asyncio

from queenstone import AsyncClient


async def play(client: AsyncClient, seed: int) -> bool:
    async with await client.new_game(level=1, seed=seed) as game:
        while not game.state.over:
            hint = await game.hint(level=3, seed=seed)
            await game.move(hint.move)
        return game.state.winner == game.state.you


async def main() -> None:
    async with AsyncClient() as client:
        wins = await asyncio.gather(*(play(client, seed) for seed in range(20)))
    print(f"Level 3 won {sum(wins)} of {len(wins)}")


asyncio.run(main())
