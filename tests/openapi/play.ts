// Plays a whole game through the generated client, whose types the compiler checks this against.
import { gameHint, gameMove, gameNew, recordReview } from "./client";
import { client } from "./client/client.gen";

declare const process: { argv: string[] };

async function play() {
    client.setConfig({ baseUrl: process.argv[2] });
    const opened = await gameNew({ body: { level: 1, seed: 1 }, throwOnError: true });
    const seat = { game: opened.data.game, token: opened.data.token };

    let state: { status: string; winner: string | null; moves: string[] } = opened.data;
    while (state.status === "playing") {
        const hint = await gameHint({ body: { ...seat, level: 6 }, throwOnError: true });
        state = (await gameMove({ body: { ...seat, move: hint.data.move }, throwOnError: true })).data;
    }

    const late = await gameMove({ body: { ...seat, move: "a1" } });
    const review = await recordReview({ body: { game: seat.game, nodes: 500 }, throwOnError: true });
    const reviewed = "plies" in review.data && review.data.plies.length === state.moves.length;
    console.log(state.winner, late.error?.error.code, reviewed);
}

void play();
