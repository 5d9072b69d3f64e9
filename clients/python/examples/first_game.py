"""Plays a whole game against level 2, following the server's own hints."""

from queenstone import Client

with Client() as client, client.new_game(level=2) as game:
    while not game.state.over:
        game.move(game.hint(level=4).move)
    print(game)
    print("Winner:", game.state.winner)
