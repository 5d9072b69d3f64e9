"""Reviews a game, and looks for the forced win where it turned."""

from queenstone import Client

with Client() as client:
    game = client.read_record("h8 h9 i8 i9 j8 a1 g8 f8 k8").games[0]
    for number, ply in enumerate(client.review(game, nodes=20_000).plies, 1):
        print(f"{number}. {ply.move}: {ply.verdict}")

    proof = client.prove(game, moves=game.moves[:6], method="vcf")
    print(f"After six moves: {proof.result} by", *proof.pv)
