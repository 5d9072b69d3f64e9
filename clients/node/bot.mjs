// A bot that needs only the socket: node bot.mjs NAME [TOURNAMENT]
// It accepts challenges, plays any opening and reconnects. Its secret is kept in NAME.secret.
import { randomBytes } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { connect } from "node:net";
import { createInterface } from "node:readline";

const [name = "node-bot", tournament] = process.argv.slice(2);
const { QUEENSTONE_HOST = "127.0.0.1", QUEENSTONE_PORT = "5588", QUEENSTONE_KEY } = process.env;

const file = `${encodeURIComponent(name)}.secret`;
if (!existsSync(file)) writeFileSync(file, randomBytes(16).toString("hex"), { mode: 0o600 });
const secret = readFileSync(file, "utf8").trim();

const xy = (point) => [point.charCodeAt(0) - 97, Number(point.slice(1)) - 1];
const inSquare = (point, [low, high]) =>
  xy(point).every((at, axis) => xy(low)[axis] <= at && at <= xy(high)[axis]);

/** The free points, best first. Your ideas go here: this one likes to be near the last move. */
function ranked({ width, height, black, white, moves, forbidden = [] }) {
  const taken = new Set([...black, ...white, ...moves, ...forbidden]);
  const last = moves.findLast((move) => move !== "pass");
  const [x, y] = last ? xy(last) : [width >> 1, height >> 1];
  const distance = (point) => Math.hypot(xy(point)[0] - x, xy(point)[1] - y);
  const nameOf = (_, i) => String.fromCharCode(97 + (i % width)) + (Math.floor(i / width) + 1);
  const free = Array.from({ length: width * height }, nameOf).filter((point) => !taken.has(point));
  return free.sort((a, b) => distance(a) - distance(b));
}

/** The request that acts in this state. In an opening, `step` says what is due. */
function action(state) {
  const { step } = state;
  const points = ranked(state);
  if (!step) return { op: "game.move", move: points[0] ?? "pass" };
  if (step.color) return { op: "game.choose", color: "black" };
  if (step.fifth) return { op: "game.choose", fifth: step.fifth[0] };
  if (step.fifths) {
    // No two points of one eighth of the board are mirror images.
    const inEighth = ([x, y]) => y <= x && x <= state.width >> 1 && y <= state.height >> 1;
    const fifths = points.filter((point) => inEighth(xy(point))).slice(0, step.fifths);
    return { op: "game.choose", fifths };
  }
  const moves = [];
  for (const { inside, outside } of step.moves) {
    const fits = (point) => (!inside || inSquare(point, inside)) && !(outside && inSquare(point, outside));
    moves.push(points.find((point) => fits(point) && !moves.includes(point)));
  }
  return { op: "game.choose", moves, count: step.count?.min };
}

function run() {
  const socket = connect({ host: QUEENSTONE_HOST, port: Number(QUEENSTONE_PORT), noDelay: true });
  // A reply has its request's `id`, so the op's name there says what it answers.
  const send = (request) => socket.write(`${JSON.stringify({ id: request.op, ...request })}\n`);
  const seen = new Map();

  function onState(state) {
    const { game, rev } = state;
    if (seen.get(game) >= rev) return;
    seen.set(game, rev);
    if (state.status === "over") send({ op: "game.close", game });
    else if (state.turn === state.you) send({ game, rev, ...action(state) });
  }

  function onChallenge({ challenge, status, to }) {
    if (status === "open" && to) send({ op: "challenge.answer", challenge, accept: true });
  }

  function onMessage(message) {
    if (message.event === "signed_out" || (message.error && /^(hello|player)/.test(message.id))) {
      console.error(message.error?.message ?? `signed out: ${message.reason}`);
      process.exit(1);
    } else if (message.error) {
      console.error(`${message.id}: ${message.error.message}`);
    } else if (message.id === "hello") {
      send({ op: "player.new", name, bot: true, secret }); // with our own secret, safe to repeat
    } else if (message.id === "player.new") {
      send({ op: "player.login", secret });
    } else if (message.id === "player.login") {
      console.log(`${name} is online`);
      message.games.forEach(onState);
      message.challenges.forEach(onChallenge);
      if (tournament) send({ op: "tournament.join", tournament });
    } else if (message.event === "challenge") {
      onChallenge(message);
    } else if (message.rev !== undefined && message.id !== "game.close") {
      onState(message);
    }
  }

  createInterface(socket)
    .on("line", (line) => line.trim() && onMessage(JSON.parse(line)))
    .on("error", (error) => console.error(error.message));
  socket.on("close", () => setTimeout(run, 500));
  send({ op: "hello", key: QUEENSTONE_KEY });
}

run();
